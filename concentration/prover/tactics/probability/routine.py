"""A goal with no outline: find the laws that it needs, the cheap ones first.

After each kind of law, arithmetic takes a glance at the goal. The long search comes last.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from operator import attrgetter

from concentration.prover.kernel import (
    NATURAL,
    Eq,
    Term,
    Theorem,
    build,
    fresh,
    modus_ponens,
    rewrite,
    substitute,
)
from concentration.prover.tactics.algebra.algebraic_search import Algebra, Glance
from concentration.prover.tactics.algebra.lemmas import either
from concentration.prover.tactics.analysis.short_search import Search
from concentration.prover.tactics.probability.classical_inequalities import bounded_parts
from concentration.prover.tactics.probability.congruence import deeper, equations, part_by_part
from concentration.prover.tactics.probability.general_facts import computed, relevant
from concentration.prover.tactics.probability.inequality_laws import (
    at_known_bounds,
    from_inside,
    of_events,
    of_facts,
    signs,
)
from concentration.prover.tactics.probability.maxima import by_a_largest_member, of_members
from concentration.prover.tactics.probability.moves import inductively
from concentration.prover.tactics.probability.normal_forms import normal_form, normalised
from concentration.prover.tactics.probability.scope import Scope, Stuck, evidently
from concentration.prover.tactics.strategies.long_search import LongSearch
from concentration.prover.terms.fingerprints import look_equal
from concentration.prover.terms.views import (
    COMPARISONS,
    as_conditional,
    as_conjunction,
    atoms_of,
    has_operator,
    is_plain,
    is_variable,
    variables_of,
)

GLANCE_STEPS, ALGEBRA_STEPS = 2_500, 4_000
LONG_STEPS = 100_000  # with fewer, the long search is not begun
MAX_INDUCTIONS = 2


def by_routine(goal: Term, scope: Scope) -> Theorem:
    if not is_plain(goal):
        raise Stuck(goal)
    if goal.op == "=" and look_equal(*goal.args):
        with scope.budget.attempt(scope.budget.left // 2):
            return part_by_part(goal.args[0], goal.args[1], scope)
    if goal.op in ("<=", "<") and (found := by_a_largest_member(goal, scope)):
        return found
    work = _Work(goal, scope)
    if not (work.has_laws or scope.is_hasty):
        if scope.depth or scope.budget.left < LONG_STEPS:
            return work.computed(Search)
        return work.tried(Search, None) or work.computed(LongSearch)
    tried = -1
    for _ in work.stages():
        if len(work.facts) > tried and (found := work.tried(Glance, GLANCE_STEPS)):
            return found
        tried = len(work.facts)
    needs_more = goal.op != "=" or has_operator(goal, "abs", "sqrt")
    if (needs_more or not scope.is_hasty) and (found := work.tried(Algebra, ALGEBRA_STEPS)):
        return found
    if not scope.is_hasty and (found := work.by_induction() or work.tried(Search, None)):
        return found
    raise Stuck(goal)


class _Work:
    """The facts that have been gathered for one goal."""

    def __init__(self, goal: Term, scope: Scope) -> None:
        self.goal, self.scope, self.budget = goal, scope, scope.budget
        self.seeds = [goal, *filter(is_plain, scope.cited)]
        self.facts: dict[Term, Theorem] = {}
        self.own = dict.fromkeys(atoms_of(goal))  # and those of their normal forms
        self._replaced: set[Term] = set()
        known = [t for c, t in scope.known.items() if is_plain(c) and not _is_used_up(c, scope)]
        self._learn(relevant(self.seeds, known, attrgetter("free")))
        self._learn(cases := scope.cases_at(goal))
        for claim in (case.conclusion for case in cases if case.conclusion.op == "="):
            is_member = claim.args[0].op == "symbol"  # as in Z_i = 1 - X_i
            if is_member and any(found.parameters for found in claim.free - goal.free):
                self._learn(scope.cases_at(claim))
        self.has_laws = any(atom.args for atom in self._atoms())

    def stages(self) -> Iterator[None]:
        """Gather more and more facts, and pause whenever the goal is worth a glance."""
        goal, scope = self.goal, self.scope
        if not self.has_laws:
            yield
            return
        if self.own.keys() <= {a for claim in self.facts for a in atoms_of(claim)}:
            yield
        self._learn(equations([], [*self.own, *self._atoms()], scope))
        self._normalise()
        yield
        self._learn(equations(self._left(self.own), self._left(self._atoms()), scope))
        yield
        self._learn(of_facts(self._left(self.own), scope))
        self._normalise()
        self._learn(equations([], self._left(self._atoms()), scope))
        yield
        if goal.op != "=" or not scope.is_hasty:
            self._learn(signs([*self.own], scope))
            self._learn(of_members([*self.own] if goal.op in COMPARISONS else self._atoms(), scope))
            self._normalise()
            yield
        if goal.op in ("<=", "<") and not scope.is_hasty:
            for theorem, form in (x for each in self._forms for x in bounded_parts(each, scope)):
                yield from map(self._take, chain([theorem], from_inside(form, scope)))
        if not scope.is_hasty:
            self._learn(of_events([*self.own], scope))
            self._normalise()
            yield
        if goal.op in COMPARISONS and not scope.is_hasty:
            for form in self._forms:
                yield from map(self._take, from_inside(form, scope))
            beside = [a for a in self._left(self._atoms()) if a.op == "sum" and a not in self.own]
            if bounds := of_facts(beside, scope):  # as for the sum that the union bound brings
                self._learn(bounds)
                self._normalise()
                yield
            if goal.op != "=":
                yield from map(self._take, at_known_bounds(self._left(self._atoms()), scope))

    @cached_property
    def _forms(self) -> list[Term]:
        """The comparison as it stands, and in normal form."""
        sides = [normalised(side, self.scope).conclusion.args[1] for side in self.goal.args]
        return list(dict.fromkeys([self.goal, build(self.goal.op, *sides)]))

    def tried(self, search: type[Algebra], steps: int | None) -> Theorem | None:
        with self.budget.attempt(steps):
            return self.computed(search)
        return None

    def computed(self, search: type[Algebra]) -> Theorem:
        facts = relevant(self.seeds, list(self.facts.values()))
        return computed(self.goal, facts, self.budget, search)

    def by_induction(self) -> Theorem | None:
        """Induction on the count of a sum or product, from 0 or else from 1."""
        counts = [a.args[0] for a in self._left(self.own) if a.op in ("sum", "product")]
        open_ones = [claim for claim in self.scope.pursued if is_variable(claim)]
        for count in variables_of(*counts) if len(open_ones) < 2 * MAX_INDUCTIONS else ():
            if count in open_ones or count.sort != NATURAL:
                continue
            smaller = fresh(NATURAL, self.goal, *self.scope.assumed)
            pursued = self.scope.pursued | {count, smaller}
            inner = deeper(self.scope, is_hasty=False).but(pursued=pursued)
            for method in (_from_zero, _from_one):
                with self.budget.attempt(self.budget.left // 2):
                    return method(self.goal, inner, count, smaller)
        return None

    def _learn(self, theorems: Iterable[Theorem]) -> None:
        for theorem in theorems:
            self.facts.setdefault(theorem.conclusion, theorem)

    def _take(self, theorem: Theorem) -> None:
        """Learn a theorem on new expectations, and how those relate to the known ones."""
        self._learn([theorem])
        self._normalise()
        self._learn(equations([], self._left(self._atoms()), self.scope))

    def _atoms(self) -> list[Term]:
        return list(dict.fromkeys(a for claim in (self.goal, *self.facts) for a in atoms_of(claim)))

    def _left(self, atoms: Iterable[Term]) -> list[Term]:
        """Those of ``atoms`` that are in normal form."""
        return [atom for atom in atoms if atom not in self._replaced]

    def _normalise(self) -> None:
        for atom in self._left(self._atoms()):
            with self.budget.attempt(self.budget.left // 2):
                if equation := normal_form(atom, self.scope):
                    form = equation.conclusion.args[1]
                    self._replaced.add(atom)
                    self._learn([equation])
                    if atom in self.own:
                        self.own |= dict.fromkeys(atoms_of(form))
                        self._learn(self.scope.cases_at(form, self.facts.values()))
                        self._replaced -= set(atoms_of(form))


def _is_used_up(claim: Term, scope: Scope) -> bool:
    """Whether all that ``claim`` says is known by itself: both its parts, or its conclusion."""
    pair = as_conditional(claim)
    return bool(as_conjunction(claim) or (pair and pair[1] in scope.known))


def _from_zero(goal: Term, scope: Scope, count: Term, smaller: Term) -> Theorem:
    return inductively(goal, scope, (count, smaller), evidently, evidently)


def _from_one(goal: Term, scope: Scope, count: Term, smaller: Term) -> Theorem:
    is_long = deeper(scope).show(1 <= count)

    def go_on(later: Term, inner: Scope) -> Theorem:
        at_zero = inner.assuming(smaller < 1)
        first = at_zero.show(substitute(later, {smaller: 0}))
        first = rewrite(at_zero.show(Eq(0, smaller)), smaller, later, first)
        return either(1 <= smaller, inner.assuming(1 <= smaller).show(later), first)

    found = inductively((1 <= count) >> goal, scope, (count, smaller), evidently, go_on)
    return modus_ponens(found, is_long)
