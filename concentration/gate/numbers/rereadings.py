"""Other ways in which authors mean a calculation. A chain that holds in one raises no alarm."""

import re
from collections.abc import Callable, Iterator
from math import isqrt
from typing import NamedTuple

from concentration.gate.numbers.substitution import LONGEST_FORMULA, tree_of
from concentration.language.syntax.tree import Node

FACTOR = r"[\d.]++!?(?:\^(?:\d++|\{\d++\}))?"
TIMES = r"\s*(?:\\cdot|\\times|[*×·])\s*"
COLUMN = r"\\[dt]?binom\{([^{}]+)\}\{([^{}]+)\}"


class Rereading(NamedTuple):
    name: str
    pattern: str  # over three lines: the calculation, = or ≈, and what it is said to give
    meant: str | Callable[[re.Match[str]], str]
    example: str


REREADINGS = (
    Rereading(
        "all the factors after the slash divide",
        rf"/\s*({FACTOR}(?:{TIMES}{FACTOR})+)",
        r"/(\1)",
        r"1/2 \cdot 3 \cdot 4 = 1/24",
    ),
    Rereading(
        "the function takes all that follows it",
        rf"((?:ln|log(?:_\d|_\{{\d+\}})?|exp)\s+)(-?{FACTOR}(?:(?:{TIMES}|\s*/\s*){FACTOR})+)",
        r"\1(\2)",
        r"\ln 2/0.05 = 3.69",
    ),
    Rereading(
        "the logarithm takes the power too",
        r"(ln|log(?:_\d|_\{\d+\})?)\s*(\([^()]*\)\^(?:\d|\{[^{}]*\}))",
        r"\1(\2)",
        r"\ln(1.05)^{10} = 0.488",
    ),
    Rereading(
        "the 100 only makes a percentage",
        rf"{TIMES}100(?=\n=\n.*(?:/|frac))",
        "",
        r"1/4 = 0.25 \cdot 100",
    ),
    Rereading(
        "square brackets take the whole part",
        r"(?:\\left)?\[([^\[\]]*?)(?:\\right)?\]",
        r"\\lfloor \1 \\rfloor",
        "[100/3] + [100/9] + [100/27] = 47",
    ),
    Rereading(
        "the digits after log are its base",
        r"log(2|10)(?=\(|\\left)",
        r"log_{\1}",
        r"0.5 * log2(8) = 1.5",
    ),
    Rereading("the exponent is a fraction", r"\^(-?\d+/\d+)", r"^{\1}", "64^1/3 = 4"),
    Rereading(
        "the percentage is one of the number before it",
        r"\A([^%\n]+?)([-+−])\s*([\d.]+)\s*\\?%$",
        r"(\1)(1 \2 \3/100)",
        r"100 + 10\% = 110",
    ),
    Rereading("the result is a percentage", r"(%.*\n.\n[\d.]+)\Z", r"\1/100", r"100\% - 5\% = 95"),
    Rereading(
        "the percent signs are left out",
        r"\A.*%(?s:.)*",
        lambda link: re.sub(r"\\?%", "", link[0]),
        r"72/6\% = 12",
    ),
    Rereading(
        "the angles are in degrees",
        r"((?:sin|cos|tan)(?:\^\d)?)\s*(?:\\left)?[({]?([\d.]+)(?:(?:\\right)?[)}])?",
        r"\1(\2 * \\pi/180)",
        r"\sin(45) = 0.707",
    ),
    Rereading(
        "a point groups the thousands",
        r"(?<![\d.])([1-9]\d{0,2})\.(\d{3})(?![\d.])",
        r"\1\2",
        "700 + 500 = 1.200",
    ),
    Rereading(
        "a comma is a decimal point",
        r"(?<![\d,}])([1-9]\d*)\{?,\}?(\d{3})(?![\d,]|\{,)",
        r"\1.\2",
        r"8{,}314 \cdot 0{,}693 = 5{,}76",
    ),
    Rereading(
        "e stands for a power of ten",
        r"(?<=\d)\s*[eE]\^?\{([-+]?\d+)\}",
        r"e\1",
        "1/137 = 7.3e^{-3}",
    ),
    Rereading(
        "the digits in brackets are an uncertainty",
        r"(\.\d{3,})\(\d{1,3}\)",
        r"\1",
        "1/0.3 = 3.333(25)",
    ),
    Rereading(
        "a point on the line multiplies",
        rf"\A(?:(?!{TIMES}|(?<!\d)0?\.).)*$|(?<=\d\n=\n)[1-9][\d.]*\Z",
        lambda line: line[0].replace(".", "*"),
        r"\frac{5.4}{2.1} = 10",
    ),
    Rereading(
        "a whole number before a fraction multiplies it",
        r"(?<![\w^]\^|ac)(\d)(?:\s|\\[,;! ])*(\{?\\[dt]?frac|[¼-¾⅐-⅞])",
        r"\1 * \2",
        r"6\frac{1}{4} = 1.5",
    ),
    Rereading(
        "^ is an exclusive or",
        r"\A(\d{1,20}) ?\^ ?(\d{1,20})$",
        lambda operands: str(int(operands[1]) ^ int(operands[2])),
        "6^3 = 5",
    ),
    Rereading(
        "0s and 1s are binary digits",
        r"(?<![\d.,}_])(?<!\d )([01]+)\.?((?<=\.)[01]+|)(?!\.?\d)",
        lambda bits: f"({int(bits[1] + bits[2], 2)}/{2 ** len(bits[2])})",
        "8 + 4 + 1 = 1101",
    ),
    Rereading(
        "1024 counts as 1000",
        r"\A2\^\{?([1-9])(\d)\}?(?=\n≈)",
        r"1000^\1 * 2^\2",
        r"2^{16} \approx 64000",
    ),
    Rereading(
        "the sum takes all that follows it",
        r"(\\(?:sum|prod)(?:\\limits)?_\{[^{}]*\}\^(?:\{[^{}]*\}|\d))(.+)",
        r"\1(\2)",
        r"\sum_{i=0}^{3} 2i + 1 = 16",
    ),
    Rereading(
        "the columns are vectors with a dot product",
        rf"{COLUMN}{TIMES}{COLUMN}",
        r"((\1)(\3) + (\2)(\4))",
        r"\binom{2}{1} \cdot \binom{3}{2} = 8",
    ),
    Rereading(
        "the columns are vectors",
        COLUMN,
        r"((\1) + 1000003(\2))",  # equal only if both entries are
        r"\binom{2}{1} + \binom{3}{2} = \binom{5}{3}",
    ),
    Rereading(
        "the next step of the calculation follows the result",
        rf"(?<=\n)([\d.]+) ?(?:[-+/÷]|\\div|{TIMES}).*\Z",
        r"\1",
        r"10 \cdot 9 = 90/2",
    ),
    Rereading("the ! ends the sentence", r"(?<=\n)(\d+)!\Z", r"\1", "3 + 3 = 6!"),
    Rereading(
        "the percentage is the growth", r"\A(.+)(?=\n.\n[\d.]+\\?%\Z)", r"\1 - 1", r"110/100 = 10\%"
    ),
)


def _root_by_its_tangent(root: re.Match[str]) -> str:
    near = max(isqrt(int(float(root[1]) + float(root[1]) ** 0.5)), 1)  # the nearest whole root
    return f"{near} + ({root[1]} - {near}^2)/(2 * {near})"


# The approximations that every course teaches. They come close, so a near miss may be one too.
ESTIMATES = (
    Rereading(
        "the root is estimated by its tangent",
        r"\A(?:\\sqrt|√)\ ?\{?(\d{1,6}(?:\.\d{1,6})?)\}?(?=\n≈)",
        _root_by_its_tangent,
        r"\sqrt{26} \approx 5.100",
    ),
    Rereading(
        "the power is estimated by its tangent",
        r"\A\(?(1\.0\d+|0\.9\d+|1 ?[-+] ?0\.\d+)\)?\^\{?([-\d./]+)\}?(?=\n≈)",
        r"1 + (\2)(\1 - 1)",
        r"1.05^{10} \approx 1.5",
    ),
    Rereading(
        "the exponential is estimated by its tangent",
        r"\Ae\^\{(-?0?\.\d+)\}(?=\n≈)",
        r"1 + (\1)",
        r"e^{0.2} \approx 1.20",
    ),
    Rereading(
        "the logarithm is estimated by its tangent",
        r"\A\\?ln ?\(?(1\.[0-2]\d*|0\.[89]\d*)\)?(?=\n≈)",
        r"\1 - 1",
        r"\ln 1.1 \approx 0.100",
    ),
    Rereading(
        "the factorial is estimated by Stirling's formula",
        r"\A(\d+)!(?=\n≈)",
        r"\\sqrt{2 \\pi * \1} (\1/e)^{\1}",
        r"10! \approx 3598696",
    ),
)


def rereadings(
    table: tuple[Rereading, ...], calculation: str, result: str, approximate: bool
) -> Iterator[tuple[str, Node, Node | None]]:
    """Each other reading of two members, with its name. The result is None if it stays as it is."""
    link = f"{calculation}\n{'=≈'[approximate]}\n{result}".replace(" x ", " * ")
    result = link.rpartition("\n")[2]
    for name, pattern, meant, _ in table if len(link) <= 2 * LONGEST_FORMULA else ():
        first, *_, second = (other := re.sub(pattern, meant, link, flags=re.MULTILINE)).split("\n")
        if other != link and (tree := tree_of(first)) and (second == result or tree_of(second)):
            yield name, tree, None if second == result else tree_of(second)
