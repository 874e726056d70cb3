"""The ranges that a text gives with no symbol, as in "we use a loss in [0, 2]"."""

from bisect import bisect_left
from contextlib import suppress

from concentration.language.syntax.parser import ParseError, read_latex
from concentration.language.syntax.tree import Listing, Negative, Span
from concentration.language.syntax.views import ZERO
from concentration.patterns import regex

VARIABLE = r"(?:loss(?:es)?|variables?|values|rewards?|observations?|samples?)"
END = r"[^][,;]{1,20}"
RANGES = regex(
    rf"\b{VARIABLE}(?:\s+[a-z]+){{0,4}}?\s+(?:"
    rf"(?:in|within)\s+(?:the\s+(?:interval|range)\s+)?(?:\$|\\\()?(?:\\left)?\[({END}),({END}?)"
    r"(?:\\right)?\]"
    r"|between\s+(?:\$|\\\()?(-?[\d.]+)(?:\$|\\\))?\s+and\s+"
    r"(?:(?:\$|\\\()([^$]{1,20}?)(?:\$|\\\))|(-?\d+(?:\.\d+)?)\b))"
    rf"|(?<!\\)\[({END}),({END})\](?:\$|\\\))?-(?:valued|bounded)"
    rf"|\\ell\s*(?::|\\colon)[^$]{{1,60}}?\\(?:to|rightarrow)\s*\[({END}),({END})\]"
    r"|\b(0)[-/–]+(1)\$?\sloss"
    r"|\b(?:loss(?:es)?|rewards?)\s+(?:(?:that|which|is|are|of)\s+)*(?:bounded\s+by|at\s+most)\s+"
    r"(?:(?:\$|\\\()([^$]{1,20}?)(?:\$|\\\))|(\d+(?:\.\d+)?))"
)
IN_SIZE = regex(r"\s+in\s+(?:absolute|magnitude|size)")


class UnnamedRanges:
    def __init__(self, text: str) -> None:
        self._text = text
        self._found: list[Listing] = []
        for found in RANGES.finditer(text):
            with suppress(ParseError):  # a loss of at most B starts at 0
                ends = [read_latex(end) for end in found.groups() if end]
                ends.insert(0, Negative(ends[0]) if IN_SIZE.match(text, found.end()) else ZERO)
                self._found.append(Listing(tuple(ends[-2:]), "[]", span=Span(*found.span())))

    def last_in(self, span: Span) -> Listing | None:
        """Mere "values" in a range may be those of anything."""
        found = self.within(span)[-1:]
        return next((x for x in found if not self._text.startswith("values", x.span.start)), None)

    def within(self, span: Span) -> list[Listing]:
        first, last = (bisect_left(self._found, end, key=lambda x: x.span.start) for end in span)
        return self._found[first:last]
