"""The definitions, hypotheses and nouns that have been entered, each with how long it holds."""

from bisect import bisect_right
from collections import deque
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple

from concentration.gate.manuscript.document import Document, Formula
from concentration.gate.notation import nouns
from concentration.gate.notation.cases import NEVER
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
from concentration.gate.notation.families import family, letter, names_in, shown
from concentration.gate.notation.index_ranges import SOME, Extents, extents_of
from concentration.gate.notation.links import Link
from concentration.gate.notation.marks import Reach
from concentration.gate.notation.opposites import is_only_likely
from concentration.gate.notation.passages import Passage, Reading
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Derivative,
    Listing,
    Name,
    Node,
    Product,
    Relation,
)
from concentration.language.syntax.views import (
    bound_in,
    has_statistic,
    is_numeric,
    is_plain,
    is_simple,
    is_statistic,
)
from concentration.patterns import regex

IDENTITY = (Name("I"), Name("bold I"))
LIKELY = regex(r"with (?:high probability|probability (?:at least|\W*1\s*-))")
KEPT = 6  # definitions of one symbol, and hypotheses about it


class Fact(NamedTuple):
    """Something that the text says, with the last sentence in which it is in force."""

    relation: Relation  # as it was read
    text: str
    formula: Formula
    names: frozenset[str]
    sentence: int
    until: int
    extents: Extents = Extents()  # the members for which it holds
    is_only_likely: bool = False


class Knowledge:
    """Lookups are by family of symbols, and give what is in force in the current sentence."""

    def __init__(self, document: Document, *, skims: bool = False) -> None:
        self.document, self.reading = document, Reading(document, skims=skims)
        self.usage, self.in_order = self.reading.usage, self.reading.passages
        self._skimmed: dict[str, tuple[Passage, int]] = {}
        self.sentence = 0
        self.sentence_start = 0  # the place of its first formula in the text
        self.previous: Link | Passage | None = None  # the last equation, unless it was shown
        self.recent: deque[Link] = deque(maxlen=16)  # the last equations that are no identities
        self._cases = {NEVER}  # the last sentence of each special case that is open
        self._latest = NEVER  # that of the case in which what is being entered holds
        self.tried: dict[Hashable, Any] = {}  # what came of each attempt at a link
        self._definitions: dict[str, list[tuple[Definition, int]]] = {}
        self._hypotheses: dict[str, list[Fact]] = {}
        self.introduced: dict[str, int] = {}  # where each symbol last started afresh
        self.kinds_in_use: set[str] = set()  # the nouns that the text has used so far
        self._declared: dict[str, list[Declaration]] = {}

    def _until(self, reach: Reach) -> int:
        if reach is Reach.SENTENCE:
            return self.sentence
        starts = self.reading.starts.get(reach, [])
        place = bisect_right(starts, self.sentence)
        return min(starts[place] - 1 if place < len(starts) else NEVER, self._latest)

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

    def _drop(self, facts: Iterable[Fact]) -> None:
        for fact in [*facts]:
            for known in (self._hypotheses.get(name, []) for name in fact.names):
                known[:] = [each for each in known if each is not fact]

    def _take(self, link: Link, passage: Passage, reach: Reach) -> None:
        """Enter a link that the text marks as given."""
        extents = extents_of(link.printed, passage, self.reading)
        if link.operator == "=" and extents.of_indices != SOME and self.define(link, reach):
            return
        if (said := self.tried.get(key := (id(link.left), link.operator, id(link.right)))) is None:
            relation = Relation((link.left, link.right), (link.operator,))
            said = self.tried[key] = relation, link.text, frozenset(names_in(relation))
        relation, text, names = said
        is_likely = is_only_likely(passage, self.document.text)
        is_likely |= bool(LIKELY.search(self.reading.text_at(passage.formula.span.start)))
        sentences = self.sentence, self._until(reach)
        fact = Fact(relation, text, passage.formula, names, *sentences, extents, is_likely)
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

    def skim(self, passage: Passage) -> bool:
        """Note that a symbol has a value, unless it has a formula that the value must match."""
        key = key_of(passage.tree)
        if self._meaning(key):
            return False
        self.definitions(key)  # an earlier value that is still in force is entered first
        self._skimmed[key], self.previous = (passage, self._until(Reach.PARAGRAPH)), passage
        return True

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
