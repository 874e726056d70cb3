"""Enters what words say of a symbol: its kind, its independence, its law and its moments."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from concentration.gate.notation import nouns
from concentration.gate.notation.declarations import Declaration, numbered
from concentration.gate.notation.definitions import Definition, key_of
from concentration.gate.notation.families import family, is_capital, names_in
from concentration.gate.notation.knowledge import KEPT, Knowledge
from concentration.gate.notation.laws import (
    BY_MEAN,
    IN_WORDS,
    LAWS,
    NAMED_LAST,
    NAMED_NEXT,
    law_named,
)
from concentration.gate.notation.marks import FORMULA, Reach
from concentration.gate.notation.passages import Passage
from concentration.gate.notation.sizes import sizes_at
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Listing,
    Name,
    Node,
    Power,
    Relation,
    Span,
    walk,
)
from concentration.language.syntax.views import (
    DOTS,
    ONE,
    ZERO,
    factors_of,
    is_plain,
    items_of,
    number,
    values_in,
)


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


def _reach_of(passage: Passage) -> Reach:
    is_a_case = passage.lead.startswith(("if ", "when ", "for ", "under "))
    return Reach.PARAGRAPH if is_a_case else Reach.SECTION


class Declarer(Knowledge):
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
        sizes = (
            sizes_at(passage, self.reading) if passage.links or any(map(is_capital, names)) else ()
        )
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

    def _take_moments(self, passage: Passage, place: int, earlier: list[Passage]) -> None:
        """In "X has mean μ", the mean is that of the last variable that the sentence names."""
        lead, tree = passage.lead[-80:], passage.tree
        draws = [*_draws(tree)]
        if not (draws or earlier) or nouns.DOUBTING.search(passage.lead):
            return
        for subjects, law in draws:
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
