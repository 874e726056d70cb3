"""A maximum is one of its members, and no member is larger."""

from collections.abc import Sequence

from concentration.prover.kernel import (
    NATURAL,
    Eq,
    Max,
    Term,
    Theorem,
    assume,
    discharge,
    each,
    exists,
    fresh,
    modus_ponens,
)
from concentration.prover.tactics.equality import instance, put_back
from concentration.prover.tactics.probability import operator_lemmas as lemmas
from concentration.prover.tactics.probability.citing import Lemma, axiom
from concentration.prover.tactics.probability.congruence import GUESS_STEPS, deeper
from concentration.prover.tactics.probability.moves import Reason, holds, justify, obtain
from concentration.prover.tactics.probability.operator_lemmas import i, j, k, n, s
from concentration.prover.tactics.probability.scope import Scope, Solver
from concentration.prover.terms.views import atoms_of
from concentration.prover.terms.walking import replace

MAX_MAXIMA = 3
_TOP = Max(i, n, s(i))


def _not_all_below(goal: Term, scope: Scope, rest: Solver) -> Theorem:
    """Were no member the maximum, each would be below it."""
    never = goal.args[0]
    reasons: list[Reason] = [lemmas.at_index_j, holds(never, j), axiom("maximum_bounds").at(j=j)]
    below = justify(each(j, n, s(j) < _TOP), scope.assuming(never), reasons)
    return discharge(never, modus_ponens(axiom("maximum_attained").derive(scope), below))


_attained = Lemma(n >= 1, claim=exists(k, (k < n) & Eq(_TOP, s(k))), by=[_not_all_below])
_largest = Lemma(
    Eq(_TOP, s(k)),
    claim=each(j, n, s(j) <= s(k)),
    by=[lemmas.at_index_j, axiom("maximum_bounds").at(j=j)],
)


def by_a_largest_member(goal: Term, scope: Scope) -> Theorem | None:
    """Name the index of a maximum in an inequality, or in the case that it is being proved in."""
    claims = (goal, *scope.assumed[-1:])
    atoms = dict.fromkeys(atom for claim in claims for atom in atoms_of(claim))
    tops = [atom for atom in atoms if atom.op == "maximum" and atom not in scope.pursued]
    if 0 < len(tops) <= MAX_MAXIMA:
        with scope.budget.attempt(3 * scope.budget.left // 4):
            return _at_the_largest(goal, tops[0], scope)
    return None


def _at_the_largest(goal: Term, top: Term, scope: Scope) -> Theorem:
    (count, members), index = top.args, fresh(NATURAL, goal, *scope.assumed)

    def with_the_member(_: Term, inner: Scope) -> Theorem:
        same = inner.show(Eq(top, members(index)))
        known = inner.knowing(_largest(same, n=count, s=members, k=index))
        known = known.but(pursued=scope.pursued | {top}, cited=())
        return put_back(same, goal, known.show(replace(goal, {top: members(index)})))

    return obtain(index, _attained.at(n=count, s=members))(goal, scope, with_the_member)


def of_members(atoms: Sequence[Term], scope: Scope) -> list[Theorem]:
    """A maximum is at least its member at each index in sight, and so may a sum be."""
    places = [x for atom in atoms if atom.op == "symbol" for x in atom.args if x.sort == NATURAL]
    found = []
    for atom in (atom for atom in atoms if atom.op in ("maximum", "sum")):
        count = atom.args[0]
        named = [x.args[0] for x in scope.known if x.op == "<" and x.args[1] is count]
        for place in dict.fromkeys(named + places * (atom.op == "maximum")):
            with scope.budget.attempt(GUESS_STEPS):
                if place.sort == NATURAL:
                    found += _of_a_member(atom, place, deeper(scope))
    return found


def _of_a_member(whole: Term, place: Term, scope: Scope) -> list[Theorem]:
    (count, members), inside = whole.args, scope.show(place < whole.args[0])
    if whole.op == "maximum":
        return [instance("maximum_bounds", inside, j=place, n=count, s=members)]
    law = lemmas.term_below_sum.at(n=count, s=members, k=place).derive(scope)
    found, member = [modus_ponens(law, inside)], members(place)
    for event in member.args if member.op == "indicator" else ():
        found.append(discharge(event, instance("indicator_of_true", assume(event), p=event)))
    return found
