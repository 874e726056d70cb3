"""The sentences that set the scene for a formula, and their clauses."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from concentration.gate.manuscript.document import Formula
from concentration.gate.notation.families import family, is_capital, names_in
from concentration.gate.notation.links import Link
from concentration.gate.notation.marks import FORMULA, WITHIN, Reach, infers
from concentration.gate.notation.passages import Passage, Reading
from concentration.language.syntax.parser import ParseError, read_latex
from concentration.language.syntax.tree import (
    Apply,
    Evaluated,
    Listing,
    Name,
    Node,
    Opaque,
    Power,
    Relation,
    Span,
    walk,
)
from concentration.language.syntax.views import DOTS, is_numeric, is_script, items_of
from concentration.patterns import regex

MEMORY = 5  # sentences
INDEX = Name("i")
SUPPOSING = regex(  # perhaps after the title of a theorem
    r"(?:.{0,40}? )??(?:let|suppose|assume|fix|take|write|define|consider) |(?:first|second|third),"
)
INTRODUCING = regex(r"\b(?:let|for (?:every|any|all|each)) (?:(?!the )[\w-]+ ){0,3}\Z")  # afresh
SETTING_UP = regex(r"(?:.{0,40}? )??(?:let|suppose|assume|fix|write|define|denote|consider) ")
PRESENTING = regex(r"(?:(?:the|our|each|we (?:observe|draw|sample)) (?:\w+ ){0,2})?")  # a sample
PLACING = regex(  # the words after a sample that give its range or its dependence
    rf"[\s,]*(?:[a-z]+ ){{0,5}}(?:(?:{WITHIN}) (?:[a-z]+ ){{0,3}}(?:{FORMULA}|-?\d)"
    r"|(?:in)?dependent\b|correlated\b)"
)
FOR_LATER = regex(r"(?i)\W*(?:\w+ )?(?:set-?up|setting|preliminar|notation|assumption)")  # a title
FOLLOWING = regex(r"\W*(?:then\b|under (?:these|this|the above) |\Z)")
SEQUEL = regex(
    r"(?:note that )?(?:this|it|that) (?:\w+ )?(?:holds|is true|is valid) "
    rf"|here {FORMULA}|[\w -]+ not (?:needed|required|necessary)\b"
)
STANDING = regex(
    r"Throughout(?: this \w+)?|From now on|In what follows|In this (?:section|chapter)"
    r"|All (?:\w+ ){1,2}in this (?:section|chapter)|Assumption \d+\W+"
)
GOVERNING = regex(
    r"\b(?:let|suppose|assum(?:e|ing)|fix|take|write|define|consider|if|when(?:ever)?|for|given"
    r"|unless|whether|call|denote|set(?:ting)?(?= \S to )"
    rf"|where|here|provided) |{FORMULA} (?:is|are|has|have|may|can|need|lies?|takes?|denotes?) "
    rf"|\b(?:every|any|all|arbitrary|an?) (?:[\w-]+ ){{0,3}}{FORMULA}|\Awith {FORMULA} the "
    rf"|\A(?:it|they) (?!.*\b(?:that|to)\b)|\Awe (?:observe|draw|sample) |{FORMULA} forms? "
    rf"|\A(?:which|each|all) (?:[a-z]+ ){{0,3}}(?:{WITHIN}) "
)
CONCLUDING = regex(r"(?:then|so|hence|thus|therefore|we|by|since|because)\b(?! (?:for|if|when))")
CARRYING = regex(
    r"(?:(?:suppose|assume)(?: that| they)? )?(?:with|which|it|they|each|all|both|having|taking"
    rf"|but|not|be|is|are|has|have)\b(?! {FORMULA}| probability| confidence)"
)
SUBJECTS = regex(rf"{FORMULA}(?: (?:, and|,|and) {FORMULA})*")
EVENT = regex(r"\b(?:probability|chance|event) that ")  # what follows is not supposed
OBJECT = regex(r"\b(?:most|least|than|(?<!denote )by|(?<!one )(?<!each )of|in|on|from|to) \Z")
JOINT = regex(
    rf"\s*(?:[,;:•]|\.(?<!i\.d\.)(?=\s|\Z))\s*(?:and )?|(?<!between {FORMULA}) and (?={FORMULA}"
    r"|(?:that|let|suppose|assume|for|any|every|all|each|the|an?) )| (?=then |we )"
)

Piece = tuple[str, tuple[Formula, ...], tuple[Node, ...]]


class Clause(NamedTuple):
    """Some words that suppose something, with a mark in the place of each formula."""

    words: str
    formulas: tuple[Formula, ...]
    trees: tuple[Node, ...]
    subjects: tuple[Node, ...]

    def tree_at(self, place: int) -> Node:
        """That of the mark at this place in its words."""
        return self.trees[self.words.count(FORMULA, 0, place)]


class Scene(NamedTuple):
    span: Span
    passages: list[Passage]  # without the results that the sentence before it has
    clauses: list[Clause]
    standing: list[Span]  # the sentences before it that open with "Throughout" or the like


def is_supposed(link: Link) -> bool:
    return link.reach is not None or link.operator == "in"


def is_a_premise(link: Link, passage: Passage) -> bool:
    """So is a plain bound that nothing marks, as in "since X ≥ 0", unless it is inferred."""
    is_bound = link.is_plain and link.operator in ("<", "<=", ">", ">=", "!=")
    return is_supposed(link) or (is_bound and not infers(passage.lead.rpartition(FORMULA)[2]))


def subjects_of(tree: Node, left: Node | None = None) -> list[Node]:
    """Of whom "X, Y ∈ ..." or "Z_1, ..., Z_m ∈ ..." speaks, where ``left`` is the last of them."""
    items = items_of(tree)
    names: list[Node] = [item for item in items if isinstance(item, Name)]
    if DOTS in names[1:] and isinstance(names[0], Name):
        return [Name(names[0].name, (*names[0].subscript[:-1], INDEX))]
    is_shared = left is None or (isinstance(left, Name) and len(names) == len(items) - 1)
    return [*(names if is_shared else []), *filter(None, [left])]


def described_by(tree: Node) -> list[Node]:
    """What the words beside a formula speak of: the X of a ≤ X ≤ b, or all of σ²."""
    match tree:  # (X_i)_{i=1}^n
        case Evaluated(Name(name, (_,))) | Power(Evaluated(Name(name, (_,)))):
            return [Name(name, (INDEX,))]
        case Opaque(text, (Name(name), *_)) if text.startswith(f"\\{{ {name} _"):
            return [Name(name, (INDEX,))]
    last = items_of(tree)[-1]
    if not isinstance(last, Relation):
        return subjects_of(tree) or [tree] * (not is_numeric(tree))
    names = [x for x in last.members if isinstance(x, Name) and "in" not in last.operators]
    middle = last.members[(len(last.members) - 1) // 2]
    subject = next((x for x in names if is_capital(x.name) and middle in names), middle)
    is_solved = isinstance(subject, Name) and list(walk(last)).count(subject) == 1
    return subjects_of(tree, subject) * is_solved


def _is_a_range(tree: Node) -> bool:
    last = items_of(tree)[-1]
    signs = getattr(last, "operators", ())
    return signs == ("in",) or (len(signs) == 2 and {*signs} <= {"<", "<="})


def _has_symbolic_ends(tree: Node) -> bool:
    last = items_of(tree)[-1]
    if isinstance(last, Relation):
        ends = last.members[-1:] if "in" in last.operators else last.members[::2]
        return _is_a_range(tree) and any(map(names_in, ends))
    return isinstance(tree, Listing) and bool(tree.brackets and names_in(tree))


def _spoken_of(passage: Passage) -> set[str]:
    tree = passage.tree
    defined = tree.members[:1] if isinstance(tree, Relation) and tree.operators[0] == "=" else ()
    return families_of([*described_by(tree), *defined])


def families_of(subjects: Iterable[Node]) -> set[str]:
    heads = (x.head if isinstance(x, Apply) else x for x in subjects)
    return {family(x) for x in heads if isinstance(x, Name)}


class Scenes:
    """A sentence is known by its number. Ask for a scene once its passages have their links."""

    def __init__(self, reading: Reading) -> None:
        self.document, self._stops = reading.document, reading.stops
        self.words, self._number = reading.words_in, reading.number_at
        self.formulas_in, self.passages_in = reading.formulas_in, reading.passages_in
        self._lists = sorted({item.whole for item in reading.items})
        firsts = {each.sentence: each.formula.span.start for each in reading.passages[::-1]}
        opening = (firsts[x] for x in reading.starts[Reach.PARAGRAPH] if x in firsts)
        self._paragraphs = [0, *(self._stops[self._number(place)] for place in opening)]
        self._passages = reading.by_formula
        self._openings = [(*x.span(), x[0]) for x in STANDING.finditer(self.document.text)]
        self._sections = [0, *reading.starts[Reach.SECTION]]
        self._pieces: dict[Span, list[Piece]] = {}
        self._clauses: dict[tuple[int, int, Formula | None], list[Clause]] = {}
        self._set_ups: dict[str, list[Passage]] = {}
        for each in (x for x in reading.passages if not x.is_denied):
            for name in self._set_up_by(each):
                self._set_ups.setdefault(name, []).append(each)

    def tree_of(self, formula: Formula) -> Node:
        if formula in self._passages:
            return self._passages[formula].tree
        try:
            return read_latex(self.document.text, formula.span)
        except ParseError:
            return Opaque("")

    def _span(self, first: int, last: int | None = None) -> Span:
        return Span(self._stops[first], self._stops[(first if last is None else last) + 1])

    def sentence(self, formula: Formula) -> Span:
        """With the one before, if it opens with "Then" or with the formula."""
        own = self._number(formula.span.start)
        lead = self.words(Span(self._stops[own], formula.with_delimiters.start))
        return self._span(self._before(own) if FOLLOWING.match(lead) else own, own)

    def sentence_before(self, span: Span) -> Span | None:
        own = self._number(span.start)
        return self._span(earlier) if (earlier := self._before(own)) < own else None

    def _before(self, sentence: int) -> int:
        """The last one that has words."""
        earlier = range(sentence - 1, max(sentence - MEMORY, -1), -1)
        return next((x for x in earlier if self.words(self._span(x)).strip(". ")), sentence)

    def shortly_before(self, place: int) -> Span:
        """The last few sentences of its paragraph that have formulas."""
        paragraphs = self._paragraphs
        start = paragraphs[bisect_right(paragraphs, place) - 1]
        sentences = {self._number(x.span.start) for x in self.formulas_in(Span(start, place))}
        recent = sorted(sentences - {self._number(place)})[:-MEMORY]
        return Span(self._stops[recent[-1] + 1] if recent else start, place)

    def around(self, formula: Formula) -> Scene:
        """Its sentence, with those that set the scene before it, and "This holds for ..." after it.

        Any one sentence can set the scene for a "Then". Others must open with "Let" or the like,
        or be a list of hypotheses.
        """
        own = last = self._number(formula.span.start)
        first = self._number(self.sentence(formula).start)
        is_setting = first == own or not self._has_result(self._span(first, own - 1))
        earliest = self._opening(first) if is_setting else first
        if own + 2 < len(self._stops) and SEQUEL.match(self.words(self._span(own + 1))):
            last += 1
        if (whole := self._list_at(self._span(own))) and whole.start >= formula.span.end:
            last = self._number(whole.end - 1)
        span = self._span(earliest, last)
        setting = span if is_setting else self._span(own, last)
        return Scene(
            span,
            self.passages_in(setting),
            self.clauses_in(setting, formula),
            self._standing(span),
        )

    def _set_up_by(self, passage: Passage) -> set[str]:
        """A sample is often presented without a "Let", as in "The Z_i lie in [0, 1]"."""
        if SETTING_UP.match(passage.lead) and not infers(passage.lead):
            return _spoken_of(passage)
        samples = {x for x in _spoken_of(passage) if is_capital(x) and x[-1] == "_"}
        if not samples:
            return samples
        sentence = self._span(self._number(passage.formula.span.start))
        if any(x.display for x in self.formulas_in(sentence)):
            return set()
        if PRESENTING.fullmatch(passage.lead) or _is_a_range(passage.tree):
            return samples
        after = Span(passage.formula.with_delimiters.end, sentence.end)
        return samples if PLACING.match(self.words(after)) else set()

    def set_ups(self, name: str, scene: Scene) -> Iterator[Scene]:
        """The sentences that suppose something of a symbol, back to the one that introduces it."""
        earlier = [x for x in self._set_ups.get(name, ()) if x.formula.span.end < scene.span.start]
        if not earlier or is_script(name):  # a filtration or a class has no range
            return
        if any(INTRODUCING.search(x.lead) and name in _spoken_of(x) for x in scene.passages):
            return
        section = self._sections[bisect_right(self._sections, scene.passages[0].sentence) - 1]
        for each in earlier[::-1][:MEMORY]:
            if each.sentence < section and not self._reaches(each.formula, scene):
                return
            first = last = self._number(each.formula.span.start)
            while self._stops[last + 1] < scene.span.start and CARRYING.match(
                self.words(self._span(last + 1))
            ):
                last += 1  # "They are independent."
            span = self._span(first, last)
            clauses = self.clauses_in(span, scene.passages[0].formula)
            on_it = [x for x in clauses if name in families_of(x.subjects)]
            yield Scene(span, self.passages_in(span), on_it, [])
            if INTRODUCING.search(each.lead):
                return

    def _reaches(self, formula: Formula, scene: Scene) -> bool:
        """A set-up holds in the subsections of its section, and under "Setting" beyond them."""
        titles = [x for x in self.document.headings if x.span < scene.span]
        count = sum(x.span < formula.span for x in titles)
        if count and FOR_LATER.match(self.document.text, *titles[count - 1].span):
            return True
        trees = map(self.tree_of, self.formulas_in(self._span(self._number(formula.span.start))))
        if any(map(_has_symbolic_ends, trees)):
            return False  # a subsection may well be on a special case
        is_in_a_section = 0 < count < len(titles) and titles[count - 1].level > 1
        return is_in_a_section and all(x.level > titles[count - 1].level for x in titles[count:])

    def start_of_section(self, place: int) -> int:
        headings = (x.span.start for x in self.document.headings if x.span.start < place)
        return max(headings, default=0)

    def _standing(self, scene: Span) -> list[Span]:
        section = self.start_of_section(scene.start)
        return [
            self._span(self._number(end))
            for start, end, words in self._openings
            if start < scene.start and (start >= section or "ection" not in words)
        ]

    def _opening(self, first: int) -> int:
        limit = self.shortly_before(self._stops[first]).start
        while not self.words(self._span(first)).startswith("now "):
            if (earlier := self._before(first)) == first:
                break
            span = self._span(earlier)
            if (whole := self._list_at(span)) and whole.end <= self._stops[first + 1]:
                first = min(self._number(whole.start), earlier)
                limit = self.shortly_before(self._stops[first]).start
            elif span.start >= limit and SUPPOSING.match(self.words(span)):
                if self._has_result(span):
                    break
                first = earlier
            else:
                break
        return first

    def _list_at(self, span: Span) -> Span | None:
        count = bisect_left(self._lists, (span.end,))
        return next((x for x in self._lists[count - 1 : count] if span.start < x.end), None)

    def _has_result(self, span: Span) -> bool:
        passages = self.passages_in(span)
        return not all(
            is_a_premise(link, x) for x in passages if not x.is_denied for link in x.links
        )

    def clauses_in(self, whole: Span, own: Formula) -> list[Clause]:
        numbers = self._number(whole.start), self._number(whole.end - 1)
        is_inside = self._span(*numbers).covers(own.span)
        if (key := (*numbers, own if is_inside else None)) not in self._clauses:
            self._clauses[key] = list(self._read_clauses(*key))
        return self._clauses[key]

    def _read_clauses(self, first: int, last: int, own: Formula | None) -> Iterator[Clause]:
        """One that names no symbol, as "which are independent", speaks of the last subject."""
        subjects: tuple[Node, ...] = ()
        for span in map(self._span, range(first, last + 1)):
            is_governed = bool(self._list_at(span))
            for words, formulas, trees in self._apart(span, own):
                is_governed &= not CONCLUDING.match(words)
                if formulas[:1] == (own,):  # it may go on, as with "for a symmetric X"
                    words, formulas, trees, is_governed = words[2:], formulas[1:], trees[1:], False
                is_governed |= bool(GOVERNING.search(words)) and not CONCLUDING.match(words)
                if words and not (subjects and CARRYING.match(words)):
                    count = run[0].count(FORMULA) if (run := SUBJECTS.search(words)) else 0
                    if run and OBJECT.search(words, 0, run.start()) and words[:7] != "denote ":
                        count *= isinstance(items_of(trees[0])[-1], Relation)
                    subjects = tuple(x for tree in trees[:count] for x in described_by(tree))
                if is_governed and words and not EVENT.search(words):
                    yield Clause(words, formulas, trees, subjects)

    def _apart(self, span: Span, own: Formula | None) -> Iterator[Piece]:
        """Its pieces, with one more cut before a formula."""
        if span not in self._pieces:
            self._pieces[span] = list(self._cut(span))
        for words, formulas, trees in self._pieces[span]:
            if own and own in formulas:
                place = formulas.index(own)
                before = FORMULA.join(words.split(FORMULA)[: place + 1])
                yield before.strip(), formulas[:place], trees[:place]
                words, formulas, trees = words[len(before) :], formulas[place:], trees[place:]
            yield words, formulas, trees

    def _cut(self, span: Span) -> Iterator[Piece]:
        """A sentence is not cut inside "Let X and Y be the mean and the variance"."""
        words, formulas = self.words(span), tuple(self.formulas_in(span))
        trees, cuts = tuple(map(self.tree_of, formulas)), [0]
        for joint in JOINT.finditer(words):
            low, place = (words.count(FORMULA, 0, end) for end in (cuts[-1], joint.start()))
            run = SUBJECTS.search(words, cuts[-1])
            is_inside = run and run.start() < joint.start() < run.end()
            is_paired = run and run[0] != FORMULA and words.startswith(" and the", joint.start())
            is_listed = is_inside and all(isinstance(x, Name) for x in trees[low : place + 1])
            if not (
                is_listed
                or (is_paired and place - low == 2 and words[joint.start() - 1] != FORMULA)
            ):
                cuts += joint.span()
        for start, end in list(pairwise([*cuts, len(words)]))[::2]:
            part = slice(*(words.count(FORMULA, 0, at) for at in (start, end)))
            yield words[start:end], formulas[part], trees[part]
