"""Parses the formulas of a manuscript, and finds the sentence in which each stands."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from concentration.gate.manuscript.document import Document, Formula
from concentration.gate.notation import marks
from concentration.gate.notation.calculations import is_calculation
from concentration.gate.notation.disambiguation import Reader
from concentration.gate.notation.families import names_in
from concentration.gate.notation.links import Link, links_of, with_shared_bounds
from concentration.gate.notation.lists import item_at, supposed_items
from concentration.gate.notation.marks import FORMULA, Reach
from concentration.gate.notation.usage import Usage
from concentration.language.syntax.parser import ParseError, read_latex
from concentration.language.syntax.tree import (
    Apply,
    Derivative,
    Iterated,
    Listing,
    Node,
    Opaque,
    Relation,
    Span,
    walk,
)
from concentration.language.syntax.views import is_simple
from concentration.patterns import regex

SENTENCE_END = regex(  # the sign comes first, so that the search can skip to it
    r"[.?!•](?:(?<=•)|(?<!\bi\.e.)(?<!\be\.g.)(?<!\bi\.i\.d.)(?<!\bEq.)(?<!\b[Ww]\.p.)(?<!\b[Ww]\.h\.p.)(?<!\bprob.)"
    r"(?=[\s*_)}]|\Z)"
    r"|(?<=i\.i\.d\.)(?=\s+(?:The[a-z]*|Th(?:us|is|at)|Hence|So|We|By|For|If|When|Let|Since"
    r"|Because|As|Its?|In|Now|Note|Using|With|From|Here|Also|But|Clearly|Moreover|An?|To)\b))"
)
NEW_PARAGRAPH = regex(r"\n[ \t]*\n\s*(?=\S)(?![a-z])|\.\s*\n[ \t]*(?=[•*-] )")
SUFFICES = regex(  # from the start of a formula, as in "$n ≥ 5/t$ examples suffice for $...$"
    r"\s*\\?[A-Za-z]+\s*(?:[<>]|\\[lg]eq?\b)(?:[^$\\]|\\[^)]){0,200}+(?:\$|\\\))\s(?:[a-z]+\s)?"
    r"(?:suffices?|(?:is|are)\s(?:enough|sufficient))\sfor\s+(?:\$|\\[(\[b])"
)
MARKUP = regex(r"\\(?:begin|end|label)\{[^{}]*\}|[*_{}]|\\[A-Za-z]+")
WHERE = regex(r"\.?\s*[Ww]here\s")
CASE_ENDS = regex(
    r"\b(?:[Ii]n general|More generally|Otherwise|[Ii]nducti(?:on|ve) step|If not|Else"
    r"|In the other case|Under the alternative)\b"
)
IN_GENERAL = regex(r"\b(?:[Ii]n (?:the |full )?general(?:ity)?|[Mm]ore generally)\b[^.?!]*\Z")
GENERALLY = regex(r",?\s(?:holds\s)?in\sgeneral\b")
LEADS_ON = regex(r"[^.\n]*(?:then|:)\s*[-*•]\s*\Z")  # into a list, whose items it governs
OTHER_CASE = regex(r"[,;]\s(?:and\s|while\s|but\s)?(?:otherwise|if not|else)\b")
DROPPING = regex(r"(?:rop|rop+ing|ithout) (?:this|these|the) assumptions?(?! that| of)")
FIRST_OF_TWO = regex(r",?\sor\s(?:if\s)?(?:\$|\\\()")
NOT_ASSUMED = regex(rf"(?:{FORMULA} (?:, )?or(?: if)?|except (?:if|when|for|at)|even if) \Z")
ENDS_SENTENCE = regex(r"\.(?<!\\right.)(?<!\.\.)(?:\s|\\[,;\\]|\\(?:end|label|tag)\{[^{}]*\})*\Z")
SIGNS_IN_PROSE = {"=": "=", "<": "<", ">": ">", "≤": "<=", "≥": ">=", "≠": "!=", "≈": "≈"}
LEANING = {Iterated, Derivative, Apply, Opaque}  # their reading leans on earlier formulas
SETTING = regex(r"\s*((?:\\(?:hat|bar) )?(?:\\[a-z]+|[A-Za-z]))\s*=(?=\s*[\d\\])")


def _after_sign(tree: Node, operator: str, sign: Span) -> Node:
    """The formula as if it began with a sign that stands in the prose before it."""
    if isinstance(tree, Listing) and not tree.brackets and tree.items:
        return replace(tree, items=(_after_sign(tree.items[0], operator, sign), *tree.items[1:]))
    rest = tree if isinstance(tree, Relation) else Relation((tree,), ())
    members = Opaque("", span=sign), *rest.members
    return Relation(members, (operator, *rest.operators), signs=(sign, *rest.signs), span=tree.span)


@dataclass
class Passage:
    """A formula with what the prose around it says."""

    formula: Formula
    tree: Node
    sentence: int
    lead: str  # the words of its sentence before it
    is_denied: bool  # as after "it is not true that"
    links: list[Link] = field(default_factory=list)
    shift: int = 0  # how far it stands after the copy of it whose spans its tree has
    is_skimmed: bool = False  # as "n = 2 · 50" may be, and then its tree is only the symbol


def is_alternative(passage: Passage, text: str) -> bool:
    """Whether it is one of two hypotheses with "or" between them, or is an exception."""
    is_first = FIRST_OF_TWO.match(text, passage.formula.with_delimiters.end)
    return bool(is_first or NOT_ASSUMED.search(passage.lead[-20:]))


class Reading:
    """With ``skims``, a formula is parsed once however often it is printed, and one that only sets
    a symbol to a number is parsed when its value is asked for.
    """

    def __init__(self, document: Document, *, skims: bool) -> None:
        self.document, self.skims = document, skims
        self.usage = Usage.of(document.text)
        self.starts: dict[Reach, list[int]] = {Reach.PARAGRAPH: [], Reach.SECTION: []}  # sentences
        self.stops = [0]  # where each sentence ends
        self.items = supposed_items(document.text)
        self._trees: dict[str, tuple[Node, int]] = {}  # by their text, each with its place
        self._links: dict[Hashable, list[Link]] = {}  # of those that read the same everywhere
        self._starts = [formula.span.start for formula in document.formulas]
        self._words: dict[Span, str] = {}
        self.passages = list(self._read())
        self.by_formula = {passage.formula: passage for passage in self.passages}
        self.usage.settle()

    def _read(self) -> Iterator[Passage]:
        text, end, sentence, lead = self.document.text, 0, 0, ""
        is_after_display = False
        last_read = -1  # where the last formula with symbols ends
        headings = [heading.span.start for heading in self.document.headings]
        for formula in self.document.formulas:
            prose = text[end : formula.with_delimiters.start]
            is_new_section = bisect_right(headings, end - 1) < bisect_right(
                headings, formula.span.start
            )
            is_new_section |= "assumption" in prose and bool(DROPPING.search(prose))
            is_general = "enera" in prose and IN_GENERAL.search(prose)
            is_new_section |= bool(is_general or GENERALLY.match(text, formula.with_delimiters.end))
            breaks = [each.end() for each in NEW_PARAGRAPH.finditer(prose + "a" * formula.display)]
            stops = [each.end() for each in SENTENCE_END.finditer(prose)]
            breaks += [each.end() for each in OTHER_CASE.finditer(prose)]
            stops += breaks
            if WHERE.match(prose) and is_after_display and not is_new_section:
                opening = prose.lower().index("where")  # it goes on with the sentence
                stops, breaks = ([x for x in each if x > opening] for each in (stops, breaks))
            self.stops += sorted({end + min(stop, len(prose)) for stop in stops})
            if stops or is_new_section:
                sentence, lead = sentence + 1, ""
            breaks = [] if breaks and LEADS_ON.match(prose) else breaks
            if breaks or is_new_section or (stops and CASE_ENDS.search(prose)):
                self.starts[Reach.PARAGRAPH].append(sentence)
            if is_new_section:
                self.starts[Reach.SECTION].append(sentence)
            operator = "\n" not in prose and SIGNS_IN_PROSE.get(prose.strip())
            lead = (lead + marks.words_of(prose[max(stops, default=0) :][-400:]))[-400:]
            item = item_at(self.items, formula.span.start)
            if item and item.span.start >= end and item.span.covers(formula.span):
                words = text[item.span.start : formula.with_delimiters.start]
                lead = "suppose that " + marks.words_of(words)
            elif SUFFICES.match(text, formula.span.start):
                lead = "if "
            printed = text[slice(*formula.span)]
            is_denied = marks.denies(lead) or bool(
                marks.DENIED_AFTER.match(text, formula.with_delimiters.end)
            )
            if operator and end == last_read and not is_calculation(printed):  # as in "$a$ = $b$"
                start = end + prose.index(prose.strip())
                tree = _after_sign(self._parse(formula.span), operator, Span(start, start + 1))
                lead = lead[: lead.rfind(FORMULA)]  # the two are one formula
                yield Passage(formula, tree, sentence, lead, is_denied)
                last_read = formula.with_delimiters.end
            elif not is_calculation(printed):
                last_read = formula.with_delimiters.end
                span, setting = formula.span, SETTING.match(printed) if self.skims else None
                if setting and is_calculation(printed[setting.end() :]):
                    span = Span(span.start + setting.start(1), span.start + setting.end(1))
                tree, shift = self._parsed(span)
                if span != formula.span and (marks.marks_before(lead) or not is_simple(tree)):
                    tree, shift = self._parsed(span := formula.span)
                if span != formula.span:
                    self.usage.values |= names_in(tree)
                is_skimmed = span != formula.span
                yield Passage(formula, tree, sentence, lead, is_denied, [], shift, is_skimmed)
            end, lead = formula.with_delimiters.end, f"{lead}{FORMULA} "
            is_after_display = formula.display
            is_last = ENDS_SENTENCE.search(
                text, max(formula.span.start, end - 80), formula.span.end
            )
            if is_last and not (is_after_display and WHERE.match(text, end)):
                sentence, lead = sentence + 1, ""
                self.stops.append(end)
        ends = (x.end() for each in (SENTENCE_END, NEW_PARAGRAPH) for x in each.finditer(text, end))
        self.stops = sorted({*self.stops, *ends, len(text)})

    def _parsed(self, span: Span) -> tuple[Node, int]:
        printed = self.document.text[slice(*span)]
        if printed not in self._trees or not self.skims:
            self._trees[printed] = self._parse(span), span.start
        tree, first = self._trees[printed]
        return tree, span.start - first

    def _parse(self, span: Span) -> Node:
        try:
            tree = read_latex(self.document.text, span)
        except ParseError as error:
            tree = Opaque(self.document.text[slice(*span)], (), str(error), span=span)
        tree = with_shared_bounds(tree)
        self.usage.note(tree)
        return tree

    def links_of(
        self, passage: Passage, ranges: dict[Node, tuple[Node, Node]], last: Node | None
    ) -> list[Link]:
        tree, found = passage.tree, marks.marks_before(passage.lead)
        key = id(tree), len(self.usage.arrays), *found
        if (links := self._links.get(key)) is None:
            links = links_of(
                tree, self.document.text, Reader(tree, self.usage, ranges), found, last
            )
            if passage.shift and LEANING.isdisjoint(map(type, walk(tree))):
                self._links[key] = links
        return [link.moved(passage.shift) for link in links]

    def read_in_full(self, passage: Passage) -> None:
        passage.tree, passage.shift = self._parsed(passage.formula.span)
        passage.links, passage.is_skimmed = self.links_of(passage, {}, None), False

    def is_continued(self, place: int) -> bool:
        """Whether the next formula may go on from this one, with at most a sign between them."""
        spans = [each.formula.with_delimiters for each in self.passages[place : place + 2]]
        between = self.document.text[spans[0].end : spans[-1].start].strip()
        return len(spans) == 2 and (between in SIGNS_IN_PROSE or not marks.words_of(between[:90]))

    def number_at(self, place: int) -> int:
        """That of a sentence among the ``stops``."""
        return min(bisect_right(self.stops, place), len(self.stops) - 1) - 1

    def sentence_at(self, place: int) -> Span:
        return Span(*self.stops[(number := self.number_at(place)) : number + 2])

    def text_at(self, place: int) -> str:
        """Its sentence in lower case, with its formulas."""
        return self.usage.lowered[slice(*self.sentence_at(place))]

    def sentence_after(self, span: Span) -> Span:
        """The next one that has words, or an empty one."""
        ends = self.stops[(number := self.number_at(span.end - 1)) + 1 : number + 5]
        later = (x for x in map(Span, ends, ends[1:]) if self.words_in(x).strip(". •"))
        return next(later, Span(span.end, span.end))

    def formulas_in(self, span: Span) -> Sequence[Formula]:
        return self.document.formulas[slice(*(bisect_left(self._starts, end) for end in span))]

    def formula_at(self, place: int) -> Formula:
        return self.document.formulas[bisect_right(self._starts, place) - 1]

    def passages_in(self, span: Span) -> list[Passage]:
        return [self.by_formula[x] for x in self.formulas_in(span) if x in self.by_formula]

    def words_in(self, span: Span) -> str:
        """In lower case and without markup, with a mark in the place of each formula."""
        if span not in self._words:
            inner = [end for formula in self.formulas_in(span) for end in formula.with_delimiters]
            ends = [span.start, *inner, span.end]
            pieces = (self.document.text[a:b] for a, b in zip(ends[::2], ends[1::2], strict=True))
            gaps = [f" {FORMULA} "] * (len(inner) // 2)
            prose = "".join(map("".join, zip_longest(pieces, gaps, fillvalue="")))
            self._words[span] = " ".join(MARKUP.sub(" ", prose).lower().split())
        return self._words[span]

    def words_after(self, place: int) -> str:
        text, parts = self.document.text, []
        start = self.passages[place].formula.with_delimiters.end
        for following in self.passages[place + 1 : place + 5]:
            end, after = following.formula.with_delimiters
            parts.append(text[start : min(end, start + 90)])
            if end - start > 9:
                break
            start = after
        else:
            parts.append(text[start : start + 90])
        return marks.words_of(FORMULA.join(parts))
