"""Finds in a formula the theorem that its claim names, or what it is said to mean."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import permutations, product

from concentration.gate.formulas import equivalence
from concentration.gate.formulas.citations import Instance
from concentration.gate.formulas.findings import Failure, disagreement
from concentration.gate.formulas.levels import check_level
from concentration.gate.formulas.printing import written
from concentration.gate.formulas.proving import Premises
from concentration.gate.formulas.setting import Meaning, Setting
from concentration.gate.formulas.statements import Link, stated_expansion
from concentration.gate.notation.prose import Prose
from concentration.language.syntax.tree import Node
from concentration.prover.kernel import NATURAL, OMEGA, REAL, Term, Theorem, specialise
from concentration.prover.tactics.logic import conjuncts
from concentration.prover.terms.views import (
    COMPARISONS,
    as_almost_surely,
    as_always,
    as_probability,
    as_range,
    is_count,
    is_for_all,
    is_random,
    negated,
    opposite_of,
    term_of,
)

GLANCE_STEPS = 400
USING_ADVICE = "; if it only follows from that, write 'using {}'"
Compare = Callable[[Term, str, tuple[str, ...]], None]


class Comparison:
    """Each method raises `Failure` unless the two agree."""

    def __init__(self, setting: Setting, prose: Prose, premises: Premises) -> None:
        self.setting, self.statement = setting, setting.statement
        self._prose, self.premises = prose, premises
        self.proofs: dict[Link, Theorem] = {}  # of the links that a theorem gives
        self.matched: dict[Link | Node | None, tuple[str, ...]] = {}  # with the theorems cited

    def find(self, instance: Instance, conclusions: list[Theorem]) -> None:
        """Some part of the formula must be the theorem: a link, a chain, its bound or its event."""
        own, name = self.statement, instance.name
        facts = [part for each in conclusions for part in conjuncts(opened(each))]
        if not facts:
            raise self.setting.fault(f"{name} states nothing")
        first = Link(facts[0].conclusion)
        for node, printed in own.expansions.items():
            if stated := stated_expansion(first.claim, printed.length):
                self._same_terms(printed.value, stated.value, name)
                self._same_terms(printed.start, stated.start, f"the first terms of {name}")
                self.matched[node] = (name,)
                return
        if own.value is None and not own.links:
            raise disagreement(name, self.setting.written(first.claim), "")
        if own.value is not None:
            if not first.operator:
                raise self.setting.fault(f"{name} is not a comparison")
            self._same_value(first.sides[1], f"the bound of {name}", (name,))
            return
        is_sure = as_almost_surely(first.claim) is not None and own.links[0].goal is not own.claim
        if not is_sure and self._is_its_event(first, name, self._same_claim):
            return
        inner = as_almost_surely(first.claim) if is_sure else None
        first = first if inner is None else Link(inner)
        ranked = sorted(
            [*own.links, *own.ends], key=partial(equivalence.kinship, first), reverse=True
        )
        for link in ranked:
            for fact in facts:
                if proof := equivalence.carried(fact, Link(link.goal), self.premises):
                    self.proofs[link] = proof
                    return
        for way, link, fact in product(equivalence.RESTATEMENTS, ranked, facts):
            if proof := way(fact, link.goal, self.premises):
                self.proofs[link] = proof
                return
        link = next(filter(own.links.__contains__, ranked))
        # With no side in common it may be the theorem in another arrangement, unless it is false.
        cause = point = equivalence.falsehood(link, self.premises.given)
        if not (link.sides and first.sides) or equivalence.share_a_side(link, first, self.premises):
            cause = equivalence.difference(link, first, self.premises)
        if not cause and (request := self.setting.lacking(instance)):
            raise Failure(request, is_wrong=False)
        expected = self.setting.written(first.claim)
        if not point:
            expected += USING_ADVICE.format(name)
        raise disagreement(name, expected, cause, link.node)

    def follow(self, instance: Instance, conclusions: list[Theorem]) -> None:
        """What is said to hold with some probability may follow from a theorem's event."""
        if self._prose.level and conclusions and not self.matched:
            bound = Link(conclusions[0].conclusion)
            self._is_its_event(bound, instance.name, self._weaker_claim)

    def _is_its_event(self, bound: Link, name: str, compare: Compare) -> bool:
        """Whether the formula is an event, and the theorem says how likely one is."""
        printed = self.statement.claim
        event = likely_event(bound, of_any_tail=self._prose.level is not None)
        if event is None or not is_random(printed):
            return False
        guard, event = at_index(event, printed)
        if guard is not None and not self.premises.show(guard):
            cause = f"{name} is on {as_index_range(guard)}, and this speaks of others too"
            raise Failure(cause, is_wrong=False)
        compare(event, f"the event of {name}", (name,))
        check_level(self.setting, self._prose, bound, name, self.premises, guard)
        return True

    def _weaker_claim(self, event: Term, source: str, cites: tuple[str, ...]) -> None:
        links = self.statement.links
        if not all(self.premises.implies(event, link.claim, thoroughly=True) for link in links):
            cause = f"this could not be shown to follow from {source}"
            raise Failure(f"{cause}, {self.setting.written(event)}", is_wrong=False)
        self.matched |= dict.fromkeys(links, cites)

    def compare(self, meaning: Meaning) -> None:
        text, meant = meaning
        if self.statement.value is not None or meant.value is not None:
            self._same_value(meant.value, text, ())
            return
        self._same_claim(meant.claim, text, ())
        if not self._may_go_either_way(meant.claim) and self.premises.show(
            ~meant.claim, GLANCE_STEPS
        ):
            raise Failure(f"this never holds, and nor does {text}", is_wrong=True)

    def _may_go_either_way(self, claim: Term) -> bool:
        """As t = √(2/n) may, where nothing else speaks of t."""
        for side, other in permutations(claim.args) if claim.op in COMPARISONS else ():
            is_bare = side.op == "symbol" and side.sort == REAL
            known = (other, *self.premises.given, *self.premises.cited)
            if is_bare and all(side.data not in each.free for each in known):
                return True
        return False

    def _same_value(self, wanted: Term | None, source: str, cites: tuple[str, ...]) -> None:
        value = self.statement.value
        if value is None or wanted is None:
            raise disagreement(source, "", "only one has a relation sign")
        self._same_terms(value, wanted, source)
        self.matched[None] = self.matched.get(None, ()) + cites

    def _same_terms(self, value: Term, wanted: Term, source: str) -> None:
        if not self.premises.equal(value, wanted):
            cause = equivalence.unequal(value, wanted, self.premises.given, "its value")
            raise disagreement(source, self.setting.written(wanted), cause)

    def _same_claim(self, wanted: Term, source: str, cites: tuple[str, ...]) -> None:
        """A theorem's event may be printed with ≤ for its <. Two truths need not say the same."""
        own, premises = self.statement, self.premises
        is_same = len(own.links) == 1 and equivalence.agree(
            own.links[0], Link(wanted), premises, or_weaker=bool(cites)
        )
        may_be_empty = not (is_same or own.claim is wanted or self._may_go_either_way(wanted))
        is_empty = may_be_empty and premises.show(wanted, GLANCE_STEPS)
        forms = dict.fromkeys([wanted, equivalence.closed(wanted) if cites else wanted])
        if not is_same and (is_empty or not any(premises.equivalent(own.claim, x) for x in forms)):
            cause = equivalence.inequivalent(own.claim, wanted, premises.given)
            advice = "".join(map(USING_ADVICE.format, cites))
            raise disagreement(source, self.setting.written(wanted) + advice, cause)
        for link in own.links:
            self.matched[link] = self.matched.get(link, ()) + cites


def opened(fact: Theorem) -> Theorem:
    """What a fact on every outcome says of one."""
    return fact if as_always(fact.conclusion) is None else specialise(fact, OMEGA)


def likely_event(link: Link, *, of_any_tail: bool = False) -> Term | None:
    """A, if the link puts a lower bound on Pr(A), or an upper bound on Pr(not A) that is a δ.

    With ``of_any_tail``, that upper bound may be any expression.
    """
    if link.operator != "<=":
        return None
    low, high = link.sides
    if (event := as_probability(high)) is not None:
        return event
    failure = as_probability(low) if of_any_tail or high.op == "symbol" else None
    if failure is None:
        return None
    if failure.op in equivalence.INEQUALITIES:
        return opposite_of(failure)
    return ~failure if (denied := negated(failure)) is None else denied


def at_index(event: Term, printed: Term) -> tuple[Term | None, Term]:
    """An event on every index, at the one that the printed formula leaves free, with its range."""
    indices = [term_of(s) for s in printed.free - event.free if is_count(s)]
    if not is_for_all(event, NATURAL) or len(indices) != 1:
        return None, event
    member = event.args[0](indices[0])
    return (member.args[0], member.args[1]) if as_range(event) else (None, member)


def index_ranges(setting: Setting) -> list[Term]:
    """That the k of a printed event is among those of which its theorem speaks."""
    printed = setting.statement.claim
    events = (likely_event(Link(each.claim)) for each in setting.cited if is_random(printed))
    guards = (at_index(event, printed)[0] for event in events if event is not None)
    return [guard for guard in guards if guard is not None]


def as_index_range(guard: Term) -> str:
    """The author counts from 1."""
    return " ≤ ".join(map(written, guard.args))
