"""The definitions and hypotheses that are in force at each formula."""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product, takewhile
from typing import Any, NamedTuple

from concentration.gate.manuscript.document import Document, Formula
from concentration.gate.notation import nouns
from concentration.gate.notation.cases import NEVER, Cases
from concentration.gate.notation.conditions import is_offered
from concentration.gate.notation.declarations import (
    Declaration,
    are_independent,
    members_of,
    numbered,
)
from concentration.gate.notation.definitions import (
    Definition,
    definition_of,
    is_head,
    key_of,
    shifted,
)
from concentration.gate.notation.disambiguation import Reader
from concentration.gate.notation.families import family, is_capital, letter, names_in, shown
from concentration.gate.notation.laws import (
    BY_MEAN,
    IN_WORDS,
    LAWS,
    NAMED_LAST,
    NAMED_NEXT,
    law_named,
)
from concentration.gate.notation.links import Link
from concentration.gate.notation.marks import FORMULA, Reach
from concentration.gate.notation.passages import Passage, Reading, is_alternative
from concentration.gate.notation.sizes import sizes_at
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Conditional,
    Derivative,
    Listing,
    Name,
    Node,
    Power,
    Product,
    Relation,
    Span,
    walk,
)
from concentration.language.syntax.views import (
    DOTS,
    ONE,
    ZERO,
    bound_in,
    factors_of,
    has_statistic,
    is_numeric,
    is_plain,
    is_simple,
    is_statistic,
    items_of,
    number,
    values_in,
)

IDENTITY = (Name("I"), Name("bold I"))
KEPT = 6  # definitions of one symbol, and hypotheses about it


def _named(tree: Node) -> list[Name]:
    """The symbols that a formula such as "x > 0" or "X, Y" is about."""
    tree = tree.members[0] if isinstance(tree, Relation) else tree
    parts = tree.items if isinstance(tree, Listing) else (tree,)
    return [part for part in parts if isinstance(part, Name)]


def _subjects(tree: Node) -> list[Name]:
    """The variables to the left of the sign in "X_1, ..., X_n ~ law"."""
    parts = tree.items if isinstance(tree, Listing) else (tree,)
    return [name for part in parts for name in _named(part)]


def _draws(tree: Node) -> Iterator[tuple[list[Name], Node]]:
    """Each law of a formula with its own variables, as in "X_1, ..., X_n ~ P, Y ~ Q"."""
    names: list[Name] = []
    for part in items_of(tree):
        names += _named(part)
        if isinstance(part, Relation):
            if part.operators == ("sim",) and isinstance(part.members[0], Name):
                yield names, part.members[1]
            names = []


def _is_moment(link: Link, passage: Passage) -> bool:
    """As in "it is binomial, with variance Var(X) = np(1 - p)", which is a result."""
    is_in_passing = passage.lead.endswith("with ") or nouns.MOMENT.search(passage.lead[-80:])
    is_named = is_plain(getattr(link.right, "base", link.right)) or is_statistic(link.right)
    is_value = link.operator == "=" and is_statistic(link.left) and not is_named
    return is_value and bool(is_in_passing) and link.reach is not Reach.FILE


def _reach_of(passage: Passage) -> Reach:
    is_a_case = passage.lead.startswith(("if ", "when ", "for ", "under "))
    return Reach.PARAGRAPH if is_a_case else Reach.SECTION


class Fact(NamedTuple):
    """Something that the text says, with the last sentence in which it is in force."""

    relation: Relation  # as it was read
    text: str
    formula: Formula
    names: frozenset[str]
    sentence: int
    until: int


class Context:
    """What is in force as the text is read from its start. Lookups are by family of symbols."""

    def __init__(self, document: Document, *, skims: bool = False) -> None:
        self.document, self.reading = document, Reading(document, skims=skims)
        self.usage, self.in_order = self.reading.usage, self.reading.passages
        self._skimmed: dict[str, tuple[Passage, int]] = {}
        self.sentence = 0
        self.sentence_start = 0  # the place of its first formula in the text
        self.previous: Link | Passage | None = (
            None  # the last equation, if it was not shown to hold
        )
        self.recent: deque[Link] = deque(maxlen=16)  # the last equations that are no identities
        self.inequality: Fact | None = None  # the last one that does not hold for all values
        self._case = len(document.text)  # the place of the last sentence that begins with "If"
        self._cases = {NEVER}  # the last sentence of each special case that is open
        self._latest = NEVER  # that of the case in which what is being entered holds
        self.tried: dict[Hashable, Any] = {}  # what came of each attempt at a link
        self._definitions: dict[str, list[tuple[Definition, int]]] = {}
        self._hypotheses: dict[str, list[Fact]] = {}
        self.introduced: dict[str, int] = {}  # where each symbol last started afresh
        self.kinds_in_use: set[str] = set()  # the nouns that the text has used so far
        self._declared: dict[str, list[Declaration]] = {}

    def last_equations(self) -> list[Link]:
        """The last one, and the two before it, which may be the rows of a system."""
        last = self._last_equation()
        found = [last] if last and not (last.is_plain and last.right == ZERO) else []
        earlier = [x for x in self.recent_equations() if not last or x.first is not last.first]
        return found + earlier[:2]

    def recent_equations(self, count: int | None = 4) -> list[Link]:
        """The latest first, without those of which a symbol has since been given a value."""

        def is_fresh(link: Link) -> bool:
            bound = set(map(family, bound_in(link.statement)))
            places = map(self.place_of_value, names_in(link.statement) - bound)
            return all(place is None or place < link.sign.start for place in places)

        return list(filter(is_fresh, islice(reversed(self.recent), count)))

    def inequality_before(self, link: Link) -> Fact | None:
        """One of this sentence or the last, with no other symbols than the link has."""
        fact = self.inequality
        if fact is None or fact.until < self.sentence or fact.text == link.text:
            return None
        return fact if fact.names <= names_in(link.statement) else None

    def remember_inequality(self, link: Link, formula: Formula) -> None:
        names, here = frozenset(names_in(link.statement)), self.sentence
        self.inequality = Fact(link.statement, link.text, formula, names, here, here + 1)

    def set_to_zero(self, link: Link, passage: Passage) -> None:
        """Words such as "setting this to zero" before a formula make an equation of a link."""
        start, end = link.printed.members[1].span.end, passage.formula.span.start
        is_printed = any(x.left == link.first and x.right == ZERO for x in passage.links)
        if is_printed or (
            0 < end - start < 400 and nouns.TO_ZERO.search(self.document.text, start, end)
        ):
            self.previous = replace(link, left=link.right, first=link.right, right=ZERO)
            self.recent.append(self.previous)

    def _last_equation(self) -> Link | None:
        if isinstance(passage := self.previous, Passage):
            self.reading.read_in_full(passage)
            return next((x for x in passage.links[::-1] if x.first is passage.links[0].left), None)
        return passage

    def skim(self, passage: Passage) -> bool:
        """Note that a symbol has a value, unless it has a formula that the value must match."""
        key = key_of(passage.tree)
        if self._meaning(key):
            return False
        self.definitions(key)  # an earlier value that is still in force is entered first
        self._skimmed[key], self.previous = (passage, self._until(Reach.PARAGRAPH)), passage
        return True

    def passages(self) -> Iterator[Passage]:
        """Each formula in turn, while this context says what is in force at it.

        What a sentence gives holds in all of it, since "where" and "for" often come last.
        """
        ranges: dict[Node, tuple[Node, Node]] = {}
        pending: list[Passage] = []
        cases = Cases(self.reading)
        last: Node | None = None
        last_displayed: Node | None = None  # a display may go on from it after some prose
        for place, passage in enumerate([*self.in_order, None]):
            if pending and (passage is None or passage.sentence != self.sentence):
                if pending[1:] and nouns.ANY_REASON.search(pending[-1].lead):
                    pending.sort(key=lambda each: not nouns.is_reason(each.lead))
                self._latest = NEVER
                yield from pending
                pending = []
            if passage is None:
                return
            if not pending:
                self._latest = NEVER
                if min(self._cases) < passage.sentence:
                    self._cases = {x for x in self._cases if x >= passage.sentence}
                    self.previous = None
                    self.recent.clear()
                elif passage.sentence > self._until(Reach.SECTION):
                    self.recent.clear()
                self.sentence, self.sentence_start = passage.sentence, passage.formula.span.start
                if nouns.CASE.match(passage.lead):
                    self._open_case()
            if not isinstance(passage.tree, Name):
                if last is not last_displayed and last_displayed and passage.formula.display:
                    last = last if self.reading.is_continued(place - 1) else last_displayed
                passage.links = self.reading.links_of(passage, ranges, last)
                if passage.links:
                    last = passage.links[-1].right
                    last_displayed = last if passage.formula.display else last_displayed
            if passage.is_skimmed:
                last = None
            elif not passage.links and self.reading.is_continued(place):
                last = Reader(passage.tree, self.usage, ranges).read(passage.tree)
            self._latest = cases.end_of(passage)
            self._cases |= {self._latest}
            if any(x.reach is Reach.PARAGRAPH and x.operator == "=" for x in passage.links):
                self._cases |= {self._until(Reach.PARAGRAPH)} if self._latest < NEVER else set()
            if passage.is_denied:
                passage.links = [replace(link, reach=None) for link in passage.links]
            else:
                self._declare(passage, place)
                self._declare_independence(passage, place)
                self._take_moments(passage, place, pending)
            for link in passage.links:
                if link.operator == "in" and not passage.is_denied:
                    self._end_labels(link)
                if link.reach is None:
                    continue
                is_used = nouns.USED.match(self.document.text, passage.formula.with_delimiters.end)
                if (
                    self._is_derived(link, passage)
                    or _is_moment(link, passage)
                    or (link.operator == "=" and is_offered(link, passage, self.reading))
                    or (is_used and not (link.is_plain or is_head(link.left)))
                ):
                    link.reach = None
                elif not is_alternative(passage, self.document.text):
                    is_case = link.reach is Reach.SECTION and "case where " in passage.lead
                    self._take(link, passage.formula, Reach.PARAGRAPH if is_case else link.reach)
            pending.append(passage)

    def _end_labels(self, link: Link) -> None:
        """After y ∈ {0, 1}, an earlier y ∈ {-1, 1} no longer holds."""
        for fact in [*self._hypotheses.get(key_of(link.left), ())]:
            x, values = fact.relation.members
            is_listed = "{" in getattr(values, "brackets", "") and key_of(x) == key_of(link.left)
            if is_listed and fact.sentence < self.sentence and values != link.right:
                self._drop([fact])

    def _drop(self, facts: Iterable[Fact]) -> None:
        for fact in [*facts]:
            for known in (self._hypotheses.get(name, []) for name in fact.names):
                known[:] = [each for each in known if each is not fact]

    def _open_case(self) -> None:
        """What was found after one "If" does not hold after the next."""
        start, self._case = self._case, self.sentence_start
        for link in [x for x in self.recent if x.sign.start >= start]:
            self.recent.remove(link)
        if isinstance(self.previous, Link) and self.previous.sign.start >= start:
            self.previous = None

    def _until(self, reach: Reach) -> int:
        if reach is Reach.SENTENCE:
            return self.sentence
        starts = self.reading.starts.get(reach, [])
        place = bisect_right(starts, self.sentence)
        return min(starts[place] - 1 if place < len(starts) else NEVER, self._latest)

    def _declare(self, passage: Passage, place: int) -> None:
        names = set(map(family, _subjects(passage.tree)))
        if "matrices" in passage.lead:  # as in "for square matrices we have"
            self.usage.arrays.update(names_in(passage.tree) & {*"ABCD"})
        head = getattr(passage.tree, "head", passage.tree)
        if isinstance(head, Name) and head.name in ("f", "g", "pi", "Q"):
            words = f"{passage.lead}{FORMULA}{FORMULA} {self.reading.words_after(place)}"
            self.usage.distributions.update([head.name] * bool(nouns.DENSITY.search(words)))
        if not names:
            return
        if passage.is_skimmed and not nouns.kinds_beside(passage.lead, ""):
            return  # as in "n = 100"
        lead, after = passage.lead, self.reading.words_after(place)
        if after.startswith("-") and after[1].isalpha():
            return  # the n of a random n-vector
        is_listed = nouns.ALSO_INTRODUCING.search(lead) and nouns.COPULA.match(after)
        is_negative = nouns.NEGATIVE.search(f"{lead[-10:]}{FORMULA} {after[:12]}")
        is_new = not passage.links and bool(
            ((nouns.INTRODUCING.search(lead) or is_listed) and not nouns.AS_BEFORE.match(after))
            or is_negative
        )
        has_new_law = any(link.operator == "sim" for link in passage.links) or (
            any(names & names_in(each.head) for each in self._in_force("law"))
            and nouns.RETAKING.search(lead)
            and nouns.BEING.match(after)
        )
        if is_new or has_new_law:
            self.introduced |= dict.fromkeys(names, self.sentence_start)
            if any(self._in_force(x) for x in names) or any(
                names & x.subjects for x in self._in_force("law")
            ):
                self._forget_results(names)
            for moments in (self._definitions.get(key, []) for key in ("statistic", "law", "F()")):
                moments[:] = [
                    x for x in moments if names.isdisjoint(names_in(x[0].head) | x[0].leans_on)
                ]
        if is_new:
            for name in names:  # the symbol starts afresh
                self._drop(x for x in self._hypotheses.get(name, ()) if x.sentence < self.sentence)
                for known in (self._definitions, self._hypotheses, self._skimmed):
                    known.pop(name, None)
                self._declared[name] = [
                    each
                    for each in self._declared.get(name, [])
                    if each.sentence == self.sentence
                    and not (is_negative and each.kind in nouns.SIGNS)
                ]
        in_signs = ["complex" for link in passage.links if link.right == Name("blackboard C")]
        kinds = dict.fromkeys(in_signs, False) | nouns.kinds_beside(lead, after)
        sizes = sizes_at(passage, self.document.text)
        kinds |= {"oblong": True} if len({*sizes}) == 2 else {}
        for name in names if sizes else ():
            until = self._until(_reach_of(passage))
            self._note(name, Declaration("sized", self.sentence, until, sizes=sizes))
        if not kinds or nouns.DOUBTING.search(lead):
            return
        groups = (x for x in walk(passage.tree) if isinstance(x, Listing) and x.brackets)
        in_pairs = "pairs" in after or any(
            len({y.name for y in _named(x)} - {"..."}) > 1 for x in groups
        )
        is_conditional = any("|" in getattr(x, "operators", ()) for x in items_of(passage.tree))
        for name in names if "formless" in kinds else ():
            earlier = self._declared.get(name, [])
            earlier[:] = [x for x in earlier if x.kind not in nouns.OF_MATRICES]
        for kind in nouns.NOUNS:
            if kind == "independent" and (in_pairs or is_conditional):
                continue  # the pairs are, and the two halves of a pair are not
            if (is_after := kinds.get(kind)) is not None:
                self.kinds_in_use.add(kind)
                group = max(len(nouns.GROUPING.findall(passage.lead)) - (not is_after), 0)
                is_brief = kind in nouns.NARROWING and not is_after and nouns.is_in_passing(lead)
                until = self._until(Reach.SENTENCE if is_brief else _reach_of(passage))
                only = numbered(_subjects(passage.tree))
                said = Declaration(kind, self.sentence, until, group, only)
                if kind == "standard" and "standard " in (after if is_after else lead):
                    self._take_law("normal", (ZERO, ONE), _subjects(passage.tree), passage)
                for name in names:
                    self._note(name, said)
                    is_matrix = kind in ("diagonal", "orthonormal") and is_capital(name)
                    is_matrix |= kind == "orthogonal" and "orthogonal matri" in lead + after
                    if is_matrix or kind in ("array", "symmetric", "idempotent", "random"):
                        (self.usage.random if kind == "random" else self.usage.arrays).add(name)

    def _declare_independence(self, passage: Passage, place: int) -> None:
        """By ⊥, by "iid" on a sign, by "X is independent of Y" and by "by independence"."""
        tree, (start, end) = passage.tree, passage.formula.span
        near = passage.lead + self.document.text[start : end + 160]
        if "ndependen" not in near and "sim" not in near and "perp" not in near:
            return
        text, after = self.document.text, passage.formula.with_delimiters.end
        printed, stop = text[start:end], self.reading.sentence_at(after - 1).end
        rest = self.reading.words_in(Span(after, stop)).partition(FORMULA)[0]
        kinds, reach, names, others = ["independent"], Reach.SECTION, list[Name](), list[Name]()
        if isinstance(tree, Relation) and tree.operators == ("perp",):
            names, others = ([x] if isinstance(x, Name) else [] for x in tree.members)
        elif "sim" in printed and nouns.IID.search(printed):
            said_of = (
                x for x, law in _draws(tree) if nouns.IID.search(text, x[-1].span.end, law.span.end)
            )
            kinds, names = [*kinds, "identical"], next(said_of, [])
        elif "sim" in printed and nouns.INDEPENDENTLY.match(text, after):
            laws = Listing(tuple(law for _, law in _draws(tree)))  # or else only given a parameter
            if names_in(laws).isdisjoint(self.usage.random):
                names = [x for subjects, _ in _draws(tree) for x in subjects]
        elif passage.lead.endswith("independent of ") and isinstance(tree, Name | Apply):
            is_conditional = self.reading.words_after(place).startswith(
                ("given", "conditional", ", given")
            )
            if (words := nouns.INDEPENDENT_OF.search(passage.lead)) and not is_conditional:
                subject = self.in_order[place - words[0].count(FORMULA)].tree
                names, others = [tree.head if isinstance(tree, Apply) else tree], _named(subject)
        elif passage.links and nouns.says_independent(f"{passage.lead}{printed}{rest}"):
            reach, names = Reach.SENTENCE, list(values_in(tree))
        if names and not nouns.DOUBTING.search(passage.lead):
            reach = min(reach, Reach.PARAGRAPH if passage.lead.startswith("if ") else reach)
            group, until = -1 - place * ("identical" not in kinds), self._until(reach)
            is_mutual = not others or {*map(family, names)} == {*map(family, others)}
            parts = [(0, names + others)] if is_mutual else [(1, names), (2, others)]
            for (side, part), kind in product(parts, kinds):
                said = Declaration(kind, self.sentence, until, group, numbered(part), side)
                for name in set(map(family, part)):
                    self._note(name, said)

    def _note(self, name: str, said: Declaration) -> None:
        self._declared[name] = [*self._declared.get(name, [])[-KEPT - 2 :], said]

    def _note_forms(self, link: Link) -> None:
        """What QᵀQ = I and a decomposition say of their matrices."""
        forms: dict[Node, str] = {}
        match link.left, link.right:
            case Product((Call("transpose", (q,)), same)), Name(one) if q == same:
                forms = {q: "orthonormal"} if letter(one) == "I" else {}
            case _, Product((u, d, Call("transpose", (v,)))) if link.starts_chain:
                middle = letter(getattr(d, "name", ""))
                words = self.reading.text_at(link.sign.start)
                if u != v and middle in ("D", "S", "Sigma") and nouns.SINGULAR.search(words):
                    forms = {u: "orthonormal", d: "diagonal", v: "orthonormal"}
                elif u == v and middle in ("D", "Lambda") and nouns.SPECTRAL.search(words):
                    forms = {u: "orthonormal", d: "diagonal"}
        for x, form in forms.items():
            if isinstance(x, Name) and is_simple(x):
                until = self._until(Reach.SECTION if link.reach is None else link.reach)
                self._note(x.name, Declaration(form, self.sentence, until, 0, numbered([x])))

    def _take_moments(self, passage: Passage, place: int, earlier: list[Passage]) -> None:
        """In "X has mean μ", the mean is that of the last variable that the sentence names."""
        lead, tree = passage.lead[-80:], passage.tree
        if nouns.DOUBTING.search(passage.lead):
            return
        for subjects, law in _draws(tree):
            self._take_law_after_sign(subjects, law, passage)
        if not earlier:
            return
        names = self._subject_of(passage, earlier)
        if nouns.CDF.search(lead) and not nouns.ONE_OF_TWO.match(self.reading.words_after(place)):
            self._take_cdf(tree, names, passage)
        elif nouns.CDF_OF.search(lead) and not self._is_altered(passage):
            self._take_cdf(earlier[-1].tree, [tree] if isinstance(tree, Name) else [], passage)
        value = passage.links[0].left if passage.links else tree
        if said := nouns.MOMENT.search(lead):
            value = value if said.lastgroup else Power(value, number(2))
            if is_plain(getattr(value, "base", value)):  # "it has variance np(1 - p)" is a result
                self._take_fact(said.lastgroup or "Var", names, value, passage)
        if NAMED_NEXT.search(lead) and NAMED_LAST.match(self.reading.words_after(place)):
            self._take_law_after_sign(names, tree, passage)
        if (said := IN_WORDS.search(lead)) and (not said["mean"] or said[1] in BY_MEAN):
            values = tree.items if isinstance(tree, Listing) else (value,)
            if getattr(tree, "brackets", "").startswith("\\"):
                return  # a set of values is no list of parameters
            second = "variance " if said["mean"] else "" if "parameters" in said[0] else None
            for after in self.in_order[place + 1 : place + 2] if second is not None else ():
                values += (after.tree,) * after.lead.endswith(f"{said[0]}{FORMULA} and {second}")
            self._take_law(said[1], values, names, passage)

    def _is_altered(self, passage: Passage) -> bool:
        return bool(nouns.ALTERED.match(self.document.text, passage.formula.with_delimiters.end))

    def _take_cdf(self, function: Node, names: list[Name], passage: Passage) -> None:
        head, x = getattr(function, "head", function), Name("x")
        if head == Name("F") and names and is_capital(names[0].name):
            sides = Apply(head, (x,)), Call("Pr", (Relation((names[0], x), ("<=",)),))
            said = Definition(*sides, Relation(sides, ("=",)), passage.formula.span.start)
            said = replace(said, leans_on=frozenset([family(names[0])]))
            self._definitions["F()"] = [(said, self._until(_reach_of(passage)))]

    def _subject_of(self, passage: Passage, earlier: list[Passage]) -> list[Name]:
        """The last variables of its sentence, unless it speaks of what is made of them."""
        for each in reversed(earlier):
            if (names := _named(each.tree)) and self._may_be_random(names[0]):
                between = passage.lead.split(FORMULA, each.lead.count(FORMULA) + 1)[-1]
                is_part = nouns.MADE_OF_THESE.search(each.lead) and nouns.HAVING.match(between)
                later = earlier[earlier.index(each) + 1 :]  # as the 2X of "X, such that 2X is"
                if any(not x.links and names[0] in walk(x.tree) for x in later):
                    return []
                return [] if is_part or nouns.MADE_OF.search(between) else names
        return []

    def _may_be_random(self, name: Name) -> bool:
        kinds = self.declared(family(name))
        return is_capital(name.name) or "random" in kinds or "identical" in kinds

    def _take_law_after_sign(self, subjects: list[Name], law: Node, passage: Passage) -> None:
        *letters, last = factors_of(law)
        if not all(isinstance(x, Name) and len(x.name) == 1 for x in letters):
            return  # as in 2N(0, 1)
        values = getattr(last, "arguments", getattr(last, "items", ()))
        printed = self.document.text[slice(*law.span)]
        word = "".join(re.findall(r"(?<![\\A-Za-z])[A-Za-z]+", re.split(r"[(\[]", printed)[0]))
        self._take_law(word, values, subjects, passage)

    def _take_law(
        self, word: str, values: tuple[Node, ...], names: list[Name], passage: Passage
    ) -> None:
        """A law with a random parameter is only the law given that parameter."""
        name = law_named(word, values)
        others = names_in(Listing(values)) - set(map(family, names))
        if others & {*self.usage.random, *"XYZ"} or self._is_altered(passage):
            return
        words = self.reading.text_at(self.sentence_start)
        has_scale = name in ("exponential", "gamma") and nouns.SCALE.search(words)
        if name and not has_scale and (LAWS[name].is_discrete or "discrete" not in passage.lead):
            law = LAWS[name]
            self._take_fact("law", names, Apply(Name(name), values), passage)
            self._take_fact("E", names, law.at(law.mean, values), passage)
            self._take_fact("Var", names, law.at(law.variance, values), passage)

    def _take_fact(self, kind: str, names: list[Name], value: Node, passage: Passage) -> None:
        """The law, the E or the Var of each variable."""
        for name in names[:1] if DOTS in names else names:
            if name.subscript and DOTS in names:  # it is said of each, and μ_i is that of X_i
                indexed = (x.subscript for x in values_in(value) if x.subscript)
                name = Name(name.name, next(indexed, (Name("i"),)))
            head = name if kind == "law" else Call(kind, (name,))
            relation = Relation((head, value), ("sim" if kind == "law" else "=",))
            said = Definition(head, value, relation, passage.formula.span.start)
            known = self._definitions.setdefault("law" if kind == "law" else key_of(head), [])
            known[:] = [(said, self._until(_reach_of(passage))), *known[: 4 * KEPT]]

    def _is_derived(self, link: Link, passage: Passage) -> bool:
        """After "let u = x²", its sentence cannot also choose what du, u' or u² is, or x from u.

        A later sentence may suppose what they are, but cannot define it.
        """
        left = link.left
        if link.operator != "=" or link.is_plain or link.right == ZERO:
            return False
        match left:
            case Apply(head) if head.name.endswith("'"):
                found = self.function_of(left)
            case Apply(_, arguments) if not any(type(x) in (Name, Conditional) for x in arguments):
                found = [x for x in self.definitions(key_of(left)) if x.applied_to(left)]
                found = [x for x in found if x.parameters and x.head not in walk(x.body)]
                found = [x for x in found if family(left.head) not in x.names]  # no recurrence
            case Power(Name() as base) | Derivative(Name() as base):
                found = self.definitions(key_of(base))
            case Name(name) if name.startswith("d "):
                found = self.definitions(name[2:])
            case Name():
                found = [each for x in sorted(names_in(link.right)) for each in self.definitions(x)]
                found = [each for each in found if each.body == each.said.members[1]]
                found = [each for each in found if family(left) in each.names and is_simple(left)]
            case _:
                names = names_in(link.statement)
                found = [
                    each
                    for x in sorted(names)
                    for each in self.definitions(x)
                    if each.names and names <= {x, *each.names}
                ]
        if is_head(left) and not is_simple(left) and not nouns.SUPPOSING.search(passage.lead):
            return any(x.is_given and x.said.members[0] != left for x in found)
        return any(each.place >= self.sentence_start for each in found)

    def _take(self, link: Link, formula: Formula, reach: Reach) -> None:
        """Enter a link that the text marks as given."""
        if link.operator == "=" and self.define(link, reach):
            return
        if (said := self.tried.get(key := (id(link.left), link.operator, id(link.right)))) is None:
            relation = Relation((link.left, link.right), (link.operator,))
            said = self.tried[key] = relation, link.text, frozenset(names_in(relation))
        relation, text, names = said
        fact = Fact(relation, text, formula, names, self.sentence, self._until(reach))
        is_bound = is_plain(link.left) and is_plain(link.right) and len(names) == 1
        for name in names:
            earlier = self._hypotheses.get(name, [])[-KEPT:]
            if is_bound:  # it replaces the bounds and the values of earlier sentences
                earlier = [f for f in earlier if f.sentence == self.sentence or f.names != names]
                self._skimmed.pop(name, None)
                values = self._definitions.get(name, [])
                values[:] = [each for each in values if not is_numeric(each[0].body)]
            self._hypotheses[name] = [*earlier, fact]

    def _forget_results(self, names: set[str], since: int = 0) -> None:
        """What was found of a symbol, or from it, does not outlast its meaning."""
        for known in self._definitions.values():
            known[:] = [
                (x, until)
                for x, until in known
                if (x.is_given and type(x.head) is not Derivative)  # "we set dz/dt = 0" ends too
                or x.place < since
                or names.isdisjoint(x.subjects | x.leans_on)
            ]
        self.recent.clear()
        self.previous = None

    def define(
        self,
        link: Link,
        reach: Reach = Reach.FILE,
        until: int | None = None,
        used: Sequence[Definition] | None = None,
    ) -> bool:
        """Enter an equation as the meaning of the side that is a mere name, if one is.

        One that was derived has the definitions that it ``used``, and ends with any open case.
        """
        self._note_forms(link)
        pairs = [(link.first, link.right)]
        is_square = getattr(link.right, "base", None) in [*map(Name, "xyzt")]  # it names nothing
        is_value = type(link.right) is Apply and Product in map(type, link.right.arguments)
        is_name = isinstance(link.right, Name | Apply) and not is_value  # as σ(wᵀx) is not
        if is_name or not (is_head(link.first) or is_square):
            pairs.append((link.right, link.left))
        members = (*link.earlier, link.left)
        if members[0] is link.first:  # in S(t) = P(T > t) = ..., the second is named too
            pairs += [(x, link.right) for x in members[1:2] if is_statistic(x) or type(x) is Apply]
        found = [
            d for pair in pairs if (d := definition_of(*pair, link.statement, link.sign.start))
        ]
        if is_plain(link.first) and is_plain(link.right):
            found = found[:1]
        for definition in [*filter(None, map(shifted, found[:1])), *found]:
            is_value = isinstance(definition.head, Name) and is_numeric(definition.body)
            is_tie = all(type(x) is Name and family(x) == letter(x.name) for x in pairs[0])  # a = b
            if (is_value or is_tie) and link.reach is None:
                reach = Reach.PARAGRAPH
            elif reach is Reach.SECTION and not (
                is_value
                or link.is_plain
                or is_statistic(definition.head)
                or definition.head in IDENTITY
            ):
                reach = Reach.FILE
            self.definitions(key_of(definition.head))  # a skimmed value is entered first
            known = self._definitions.setdefault(key_of(definition.head), [])
            old = [x for x, _ in known if x.applied_to(definition.head)]
            if link.reach is not None:  # a new definition ends the old one
                own = getattr(definition.head, "head", definition.head)
                if isinstance(own, Name) and old and old[0].body != definition.body:
                    self._forget_results({family(own)}, since=old[-1].place)
                same = [x for x in old if definition.applied_to(x.head)]
                known[:] = [x for x in known if x[0] not in same and x[0].head != definition.head]
            else:
                sources = [*(used or ()), *(x for x in old if x.said.members[0] is link.first)]
                leans_on = frozenset[str]().union(*(x.leans_on for x in sources))
                leans_on = leans_on.union(*(x.subjects for x in used or ()))
                definition = replace(definition, is_given=False, leans_on=leans_on)
            last = self._until(reach) if until is None else until
            known.insert(0, (definition, last if used is None else min(last, *self._cases)))
            del known[4 * KEPT :]
        return bool(found)

    def definitions(self, key: str) -> list[Definition]:
        """The latest first."""
        if key in self._skimmed:
            passage, until = self._skimmed.pop(key)
            if until >= self.sentence:
                self.reading.read_in_full(passage)
                for link in passage.links:
                    if link.operator == "=":
                        self.define(link, until=until)
        return self._in_force(key)

    def place_of_value(self, key: str) -> int | None:
        """Where a symbol was set to a number, if that is the latest that was said of it."""
        if key in self._skimmed and self._skimmed[key][1] >= self.sentence:
            return self._skimmed[key][0].formula.span.start
        return next((x.place for x in self._in_force(key)[:1] if is_numeric(x.body)), None)

    def _meaning(self, key: str) -> list[Node]:
        return [each.body for each in self._in_force(key)[:1] if not is_numeric(each.body)]

    def _in_force(self, key: str) -> list[Definition]:
        return [each for each, until in self._definitions.get(key, ()) if until >= self.sentence]

    def function_of(self, slope: Apply) -> list[Definition]:
        """The definitions of f, given f'(x)."""
        return self.definitions(key_of(slope).replace("'", ""))

    def hypotheses(self, names: set[str]) -> list[Fact]:
        """Those about any of the symbols, and those about the symbols of these."""
        found: dict[int, Fact] = {}
        for _ in range(2):
            for name in sorted(names):
                facts = self._hypotheses.get(name, ())
                found |= {id(fact): fact for fact in facts if fact.until >= self.sentence}
            names = set().union(*(fact.names for fact in found.values()))
        return sorted(found.values(), key=lambda fact: fact.formula.span)[-2 * KEPT :]

    def grounds_of(self, passage: Passage) -> frozenset[str]:
        """All that the text supposes of the symbols of a formula, in signs and in words."""
        if (known := self.tried.get(id(passage.tree))) is None:
            names = names_in(Listing(tuple(x.statement for x in passage.links) or (passage.tree,)))
            keys = {*names, *(f"{name}()" for name in names), "law", "statistic"}
            known = self.tried[id(passage.tree)] = names, keys, passage.tree
        names, keys = known[0], known[1] & self._definitions.keys()
        given = [each for key in keys for each in self._in_force(key) if each.is_given]
        given = [each for each in given if names & names_in(each.head)]
        names = names.union(*(each.names for each in given))
        texts = {each.text for each in given} | {each.text for each in self.hypotheses(names)}
        return frozenset(texts | {f"{shown(x)}: {k}" for x in names for k in self.declared(x)})

    def state_of(self, name: str) -> Hashable:
        """All that is known of a symbol, apart from the hypotheses about it."""
        usage, meaning = self.usage, self._meaning(name)
        said = (x for x in self._declared.get(name, ()) if x.until >= self.sentence)
        return *said, *meaning, name in usage.random, name in usage.arrays

    def sizes_of(self, name: str) -> tuple[Node, ...]:
        said = (x for x in self._declared.get(name, [])[::-1] if x.until >= self.sentence)
        return next((x.sizes for x in said if x.sizes), ())

    def is_said_of(self, member: Name, kind: str) -> bool:
        """What is said of u_1 and u_2 is not said of u_3."""
        said = self._declared.get(family(member), ())
        return any(x.kind == kind and x.until >= self.sentence and x.covers(member) for x in said)

    def group_of(self, name: str, kind: str) -> tuple[int, int] | None:
        """The same for the symbols that are called independent, or disjoint, together."""
        said = [x for x in self._declared.get(name, ()) if x.until >= self.sentence]
        last = next((x for x in said[::-1] if x.kind in (kind, "dependent")), None)
        return (last.sentence, last.group) if last and last.kind == kind else None

    def are_independent(self, names: Iterable[Name], tree: Node, kind: str = "independent") -> bool:
        """Whether the text calls some variables of a tree so. A sum depends on its terms."""
        members = (member for x in names for member in members_of(x, tree))
        said = {x: self._said_since_dependent(family(x), kind) for x in members}
        if not are_independent(said, bound_in(tree)):
            return False
        families = set(map(family, said))
        return not any(f"bar {name[:-1]}" in families for name in families) and not any(
            each.names & families - {name}
            for name in families
            for each in self.definitions(name)[:1]
            if not has_statistic(each.body)
        )

    def _said_since_dependent(self, name: str, kind: str) -> list[Declaration]:
        said = (x for x in self._declared.get(name, [])[::-1] if x.until >= self.sentence)
        return [x for x in takewhile(lambda x: x.kind != "dependent", said) if x.kind == kind]

    def declared(self, name: str) -> dict[str, int]:
        """What the prose calls a symbol, each with the sentence that says so."""
        said = self._declared.get(name, ())
        return {each.kind: each.sentence for each in said if each.until >= self.sentence}
