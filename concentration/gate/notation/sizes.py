"""The rows and the columns that a text gives a matrix, in a formula or in words."""

from contextlib import suppress

from concentration.gate.notation.families import is_capital, names_in
from concentration.gate.notation.passages import Passage
from concentration.language.syntax.parser import ParseError, read_latex
from concentration.language.syntax.tree import Node, Power
from concentration.language.syntax.views import REALS, factors_of
from concentration.patterns import regex

LENGTH = r"((?:\w|\\(?!times)[a-z]+|\([^()]+\)|\{[^{}]+\}|[+^-](?!by))+?)"
BY = r"(?: ?(?:\\times|×) ?|[ -]by[ -]| x | rows and )"
SIZE = rf"(?<![\w\\]){LENGTH}{BY}{LENGTH}(?![\w({{+^]|-\w\b)"
AFTER = regex(
    r"(?:(?:,|,? and) \S+)*?,? (?:is|are|be|has|have|with|of|denotes?|an?) "
    rf"(?:[a-z-]+,? ){{0,6}}?\(?{SIZE}"
)
BEFORE = regex(
    rf"{SIZE}\)?(?:-dimensional)? (?:[a-z-]+ ){{0,2}}matri(?:x|ces),? (?:\S+(?:,|,? and) )*\Z"
)
ANY_SIZE = regex(r"times|×|\sx\s|by[\s-]+(?:\$|\\\()?\w\b|by[\s-]+\d|rows")
DELIMITER, SPACE = regex(r"\$|\\[()]|(?<=[+-])\s+|\s+(?=[+-]\s)"), regex(r"\s+")


def sizes_at(passage: Passage, text: str) -> tuple[Node, ...]:
    """As in "X is an n × p matrix", "the 5 by 3 matrix X" and X ∈ ℝ^{n × p}."""
    for link in passage.links:
        if link.operator == "in" and type(space := link.printed.members[1]) is Power:
            return tuple(factors_of(space.exponent)) if space.base == REALS else ()
    if not any(map(is_capital, names_in(passage.tree))):
        return ()
    start, end = passage.formula.with_delimiters
    for words, is_after in (
        (text[end : end + 120], True),
        (text[max(start - 90, 0) : start], False),
    ):
        if ANY_SIZE.search(words):
            plain = SPACE.sub(" ", DELIMITER.sub("", words))
            if found := AFTER.match(plain) if is_after else BEFORE.search(plain):
                with suppress(ParseError):
                    return tuple(map(read_latex, found.groups()))
    return ()
