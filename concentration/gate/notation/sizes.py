"""The rows and the columns that a text gives a matrix, in a formula or in words."""

import re
from contextlib import suppress

from concentration.gate.notation.passages import Passage, Reading
from concentration.language.syntax.parser import ParseError, read_latex
from concentration.language.syntax.tree import Node, Power, Span
from concentration.language.syntax.views import REALS, factors_of
from concentration.patterns import regex

LENGTH = r"(\$[^$]+\$|\d+|[A-Za-z]|two|three|four|five|six|seven|eight|nine|ten)"
SIZE = rf"(?<![\w$]){LENGTH}(?: ?[×x] ?|[ -]by[ -]| rows and ){LENGTH}(?!\w)"
AFTER = regex(
    r"(?:(?:,|,? and) \S+)*?,? (?:is|are|be|has|have|with|of|denotes?|an?) "
    rf"(?:[a-z-]+,? ){{0,6}}?\(?{SIZE}"
)
BEFORE = regex(
    rf"{SIZE}\)?(?:-dimensional)? (?:[a-z-]+ ){{0,2}}matri(?:x|ces),? (?:\S+(?:,|,? and) )*\Z"
)
ANY_SIZE = regex(r"times|×|[\d\s]x[\d\s]|\bby[\s-]+(?:\$|\\\(|\d|\w{1,5}\smatri)|rows")
TIMES = regex(r"\{?(?:\\times\b|×)\}?")


def sizes_at(passage: Passage, reading: Reading) -> tuple[Node, ...]:
    """As in "X is an n × p matrix", "the 5 by 3 matrix X" and X ∈ ℝ^{n × p}."""
    for link in passage.links:
        if link.operator == "in" and type(space := link.printed.members[1]) is Power:
            return tuple(factors_of(space.exponent)) if space.base == REALS else ()
    text, (start, end) = reading.document.text, passage.formula.with_delimiters
    for span in (Span(end, end + 120), Span(max(start - 90, 0), start)):
        if ANY_SIZE.search(text, *span):
            words = _with_one_delimiter(span, reading)
            if found := AFTER.match(words) if span.start == end else BEFORE.search(words):
                with suppress(ParseError):
                    return tuple(read_latex(x.strip("$")) for x in found.groups())
    return ()


def _with_one_delimiter(span: Span, reading: Reading) -> str:
    """Each formula stands between two dollar signs, and n × p is two formulas."""
    text, words, end = reading.document.text, "", span.start
    for formula in reading.formulas_in(span):
        parts = TIMES.split(text[slice(*formula.span)])
        words += text[end : formula.with_delimiters.start]
        words += "×".join(f"${x}$" * bool(x.strip()) for x in parts)
        end = formula.with_delimiters.end
    return re.sub(r"\s+", " ", words + text[end : span.end])
