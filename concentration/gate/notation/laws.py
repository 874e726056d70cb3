"""The named laws whose parameters all books agree on, and how a text names one."""

import re
from typing import NamedTuple

from concentration.gate.notation.marks import FORMULA
from concentration.language.syntax.parser import parse_claim
from concentration.language.syntax.tree import Name, Node, replaced
from concentration.language.syntax.views import is_plain
from concentration.patterns import regex

X = Name("x")


class Law(NamedTuple):
    """Each formula is in the value x and the ``parameters``."""

    names: str
    parameters: str
    is_discrete: bool
    low: str
    high: str
    density: str
    mean: str
    variance: str

    def at(self, formula: str, parameters: tuple[Node, ...], x: Node = X) -> Node:
        given: dict[Node, Node] = dict(zip(map(Name, self.parameters), parameters, strict=True))
        return replaced(parse_claim(formula), {X: x, **given})


# fmt: off
LAWS = {
    "Bernoulli": Law("bernoulli|bern?", "p", True, "0", "1", "p^x * (1-p)^(1-x)", "p", "p * (1-p)"),
    "binomial": Law(
        "binomial|binom|bin", "np", True, "0", "n",
        "binomial(n, x) * p^x * (1-p)^(n-x)", "n * p", "n * p * (1-p)",
    ),
    "Poisson": Law(
        "poisson|poiss?|poi?", "m", True, "0", "infty", "exp(-m) * m^x / factorial(x)", "m", "m"
    ),
    "exponential": Law(
        "exponential|expon?|exp", "r", False, "0", "infty", "r * exp(-r * x)", "1/r", "1/r^2"
    ),
    "uniform": Law("uniform|unif|u", "ab", False, "a", "b", "1/(b-a)", "(a+b)/2", "(b-a)^2/12"),
    "normal": Law(
        "normal|gaussian|norm|n", "mv", False, "-infty", "infty",
        "exp(-(x-m)^2 / (2 * v)) / sqrt(2 * pi * v)", "m", "v",
    ),
    "beta": Law(
        "beta|bet?", "ab", False, "0", "1",
        "x^(a-1) * (1-x)^(b-1) / beta(a, b)", "a/(a+b)", "a * b / ((a+b)^2 * (a+b+1))",
    ),
    "gamma": Law(
        "gamma|gam?", "ar", False, "0", "infty",
        "r^a * x^(a-1) * exp(-r * x) / gamma(a)", "a/r", "a/r^2",
    ),
}
# fmt: on
BY_MEAN = ("poisson", "normal")  # their first parameter is their mean
IN_WORDS = regex(  # before the first parameter
    rf"(?<!negative )(?<!log )(?<!inverse )(?<!discrete )(?<![\w-])({'|'.join(LAWS).lower()})"
    rf"(?:ly)? (?:distribution |distributed |random variables? (?:{FORMULA} (?=with))?)?"
    r"(?:with (?:rate )?parameters? "
    r"|with rate |\( |(?:on|over) (?:the interval )?|(?P<mean>with mean ))?\Z"
)
NAMED_NEXT = regex(  # as before the formula in "X is a N(0, 1) variable"
    rf"{FORMULA} (?:be|is|are|has|have|follows?|(?:be|is|are) (?:an? )?(?:\w+ )?sample from) "
    r"(?:an? |the )?(?:(?:independent|and|identically|distributed|iid|i \. i \. d \.|,) )*\Z"
)
NAMED_LAST = regex(rf"(?:random )?(?:variables?|distribut\w+) |\. |, (?!(?:and |or )?{FORMULA})|\Z")


def law_named(word: str, parameters: tuple[Node, ...]) -> str | None:
    """None where books differ: on a rate or a scale, and on a variance or a deviation."""
    name = next((x for x, law in LAWS.items() if re.fullmatch(law.names, word.lower())), None)
    if name is None or len(parameters) != len(LAWS[name].parameters):
        return None
    last = parameters[-1]
    is_one = getattr(last, "value", None) == 1 or getattr(last, "name", "") in ("I", "bold I")
    if name in ("exponential", "gamma"):
        return name if is_one or getattr(last, "name", "") == "lambda" else None
    if name == "normal":
        return name if is_one or not is_plain(last) else None
    return name
