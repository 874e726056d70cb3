"""Inequalities that a derivation uses without a word, such as Jensen's and Cauchy-Schwarz.

Each bounds a part of the goal, and so leaves a goal that has the bound in the place of that part.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple

from concentration.prover.kernel import (
    NATURAL,
    OMEGA,
    E,
    Eq,
    Sum,
    Term,
    Theorem,
    always,
    each,
    exp,
    fresh,
    function,
    integrable,
    log,
    sqrt,
    symbol,
)
from concentration.prover.tactics.probability import operator_lemmas as lemmas
from concentration.prover.tactics.probability.citing import Lemma
from concentration.prover.tactics.probability.congruence import GUESS_STEPS, deeper
from concentration.prover.tactics.probability.inequality_laws import degree
from concentration.prover.tactics.probability.integrability import SOLVERS
from concentration.prover.tactics.probability.linearity import ONE, linearity
from concentration.prover.tactics.probability.moves import Known, Move, Source, cases, derive
from concentration.prover.tactics.probability.operator_lemmas import X, Y, a, i, n, s, t, x
from concentration.prover.tactics.probability.operators import expectation_of_sum, expectations
from concentration.prover.tactics.probability.scope import Scope, Solver
from concentration.prover.terms.building import product, raised
from concentration.prover.terms.views import atoms_of, factors_of, is_random
from concentration.prover.terms.walking import replace, subterms, with_argument

HIGHEST_POWER = 8
CURVED = ("exp", "log", "inverse", "sqrt", "abs", "power")
w = symbol("w", NATURAL)


class Bound(NamedTuple):
    law: Source
    part: Term
    in_its_place: Term


def bounded_parts(goal: Term, scope: Scope) -> Iterator[tuple[Theorem, Term]]:
    """Each inequality that fits a part of the goal, with the goal that it leaves."""
    atoms = [atom for atom in atoms_of(goal) if not is_random(atom) or atom.op != "expectation"]
    for find in (_by_jensen, _by_cauchy_schwarz, _of_products, _sums_of_means):
        for law, part, in_its_place in find(goal, atoms, scope):
            theorem = None
            with scope.budget.attempt(GUESS_STEPS):
                theorem = law.derive(deeper(scope))
            if theorem:
                yield theorem, replace(goal, {part: in_its_place})


# The laws, each stated once for expectations and for sums


class Average(NamedTuple):
    """How to take it, two things to take it of, and what it needs of those."""

    of: Callable[[Term], Term]
    first: Term
    second: Term
    exists: Callable[[Term], list[Term]]
    everywhere: Callable[[Term], Term]
    taken: Callable[[Known], Move]


def _added_up(comparison: Known, weight: Term) -> Move:
    def move(goal: Term, scope: Scope, rest: Solver) -> Theorem:
        inner = scope.assuming(i < n)
        known = derive(comparison, inner)
        low, high = (weight * side for side in known.conclusion.args)
        every = scope.for_each(i, n, inner.knowing(known).show(low <= high))
        return linearity(goal, scope.knowing(lemmas.sum_monotone(every, s=low, t=high)), rest)

    return move


def _sums(weight: Term, *given: Term) -> Average:
    def of(member: Term) -> Term:
        return Sum(i, n, member if weight is ONE else weight * member)

    taken = partial(_added_up, weight=weight)
    return Average(of, s(i), t(i), lambda _: [*given], partial(each, i, n), taken)


MEANS = Average(E, X, Y, lambda value: [integrable(value)], always, expectations)
SUMS = _sums(ONE)
MIXTURES = _sums(w(i), each(i, n, w(i) >= 0), Eq(Sum(i, n, w(i)), 1))


@cache
def _jensen(average: Average, op: str, k: int | None) -> Lemma | None:
    """Each is the average of a tangent line."""
    y = average.first
    mean, curved = average.of(y), Term(op, (y,), k)
    bent, steps = Term(op, (mean,), k), list[Known]()
    given = [average.everywhere(y > 0), mean > 0]
    if op == "exp":
        given, steps = [], [Lemma(claim=exp(a) * (1 + x - a) <= exp(x)).at(a=mean, x=y)]
    elif op == "log":
        steps = [Lemma(a > 0, x > 0, claim=log(x) <= log(a) + (x - a) / a).at(a=mean, x=y)]
    elif op == "inverse":
        steps = [2 / mean - y / mean**2 <= curved]
    elif op == "sqrt":
        root = average.of(curved)
        given, steps = [average.everywhere(y >= 0)], [0 <= y, 2 * root * sqrt(y) <= y + root**2]
    elif op == "abs":
        given, steps = [], [y <= curved, -y <= curved]
    elif k and 1 < k <= HIGHEST_POWER:
        given, steps = ([average.everywhere(y >= 0)], [0 <= y]) if k % 2 else ([], [])
        steps.append(bent + k * mean ** (k - 1) * (y - mean) <= curved)
    else:
        return None
    claim = average.of(curved) <= bent if op in ("log", "sqrt") else bent <= average.of(curved)
    given += dict.fromkeys([*average.exists(y), *average.exists(curved)])
    return Lemma(*given, claim=claim, by=[*map(average.taken, steps)], solvers=SOLVERS)


@cache
def _cauchy_schwarz(average: Average) -> Lemma:
    u, v = average.first, average.second
    first, second, mixed = map(average.of, members := (u**2, v**2, u * v))
    squares = (second * u - mixed * v, mixed * u - first * v, u + v, u - v, u, v)
    steps = [average.taken(0 <= each**2) for each in squares]
    split = cases(first > 0, second > 0, (first <= 0) & (second <= 0))
    given = [claim for member in members for claim in average.exists(member)]
    return Lemma(*given, claim=mixed**2 <= first * second, by=[split, *steps], solvers=SOLVERS)


_product_below_exp = Lemma(
    each(i, n, s(i) >= 0),
    claim=lemmas.P <= exp(Sum(i, n, s(i) - 1)),
    by=[
        lemmas.product_monotone.at(t=exp(s(i) - 1)),
        lemmas.exp_of_sum.at(s=s(i) - 1),
    ],
)


# Where they fit


def _by_jensen(goal: Term, atoms: list[Term], scope: Scope) -> Iterator[Bound]:
    """For each g(u), where u is linear in some of the expectations, or in sums of one length."""
    for part in subterms(goal):
        inside = atoms_of(part.args[0]) if part.op in CURVED else ()
        inner = [atom for atom in atoms if atom in inside and atom.op in ("expectation", "sum")]
        if not inner or not all(_are_alike(inner[0], other) for other in inner):
            continue
        has_rival = any(_are_alike(inner[0], other) for other in atoms if other not in inner)
        if not has_rival or degree(part.args[0], inner) != 1:
            continue
        if inner[0].op == "expectation":
            value = replace(part.args[0], {mean: mean.args[0](OMEGA) for mean in inner})
            if not is_random(part) and (law := _jensen(MEANS, part.op, part.data)):
                curved = E(with_argument(part, 0, value))
                yield Bound(law.at(X=function(OMEGA, value)), part, curved)
        else:
            yield from _of_sums(part, inner, scope)


def _are_alike(first: Term, second: Term) -> bool:
    return (first.op, first.args[:-1]) == (second.op, second.args[:-1])


def _of_sums(part: Term, sums: list[Term], scope: Scope) -> Iterator[Bound]:
    """The weights are those that are known to add up to 1, or else all the same."""
    count, index = sums[0].args[0], fresh(NATURAL, part, *scope.assumed)
    members = {each: each.args[1](index) for each in sums}
    is_modulus = part.op == "abs" and part.args[0] in sums
    weight = ONE if is_modulus else _weight_of(list(members.values()), count, index, scope)
    if weight is None:
        weight, values = 1 / count, {key: count * member for key, member in members.items()}
    else:
        values = {key: _without(weight, member) for key, member in members.items()}
    if law := _jensen(SUMS if is_modulus else MIXTURES, part.op, part.data):
        value = replace(part.args[0], values)
        weights = {} if is_modulus else {"w": function(index, weight)}
        curved = Sum(index, count, weight * with_argument(part, 0, value))
        yield Bound(law.at(n=count, s=function(index, value), **weights), part, curved)


def _weight_of(members: list[Term], count: Term, index: Term, scope: Scope) -> Term | None:
    for factor in factors_of(members[0]):
        is_common = all(factor in factors_of(member) for member in members)
        if is_common and Eq(Sum(index, count, factor), 1) in scope.known:
            return factor
    return None


def _without(factor: Term, member: Term) -> Term:
    factors = factors_of(member)
    if factor in factors:
        factors.remove(factor)
    return product(factors)


def _by_cauchy_schwarz(goal: Term, atoms: list[Term], scope: Scope) -> Iterator[Bound]:
    """For two averages of squares that are multiplied."""
    binders = (atom for atom in atoms if atom.op in ("expectation", "sum"))
    bodies = ((atom, atom.args[-1].args[0]) for atom in binders)
    squares = [atom for atom, body in bodies if body.op == "power" and body.data % 2 == 0]
    for first, second in combinations(squares[:3], 2):
        if _are_alike(first, second) and max(degree(x, [first, second]) for x in goal.args) > 1:
            variable = fresh(first.args[-1].data, goal)
            u, v = (_root(atom.args[-1](variable)) for atom in (first, second))
            one, other = function(variable, u), function(variable, v)
            if first.op == "sum":
                law = _cauchy_schwarz(SUMS).at(n=first.args[0], s=one, t=other)
            else:
                law = _cauchy_schwarz(MEANS).at(X=one, Y=other)
            yield Bound(law, goal, goal)


def _root(square: Term) -> Term:
    return raised(square.args[0], square.data // 2)


def _of_products(goal: Term, atoms: list[Term], scope: Scope) -> Iterator[Bound]:
    """1 + x ≤ exp(x), for each factor."""
    for atom in (atom for atom in atoms if atom.op == "product"):
        (count, members), index = atom.args, fresh(NATURAL, goal)
        if any(other.op == "sum" and other.args[0] is count for other in atoms):
            above = exp(Sum(index, count, members(index) - 1))
            yield Bound(_product_below_exp.at(n=count, s=members), atom, above)


def _sums_of_means(goal: Term, atoms: list[Term], scope: Scope) -> Iterator[Bound]:
    """Beside another expectation, Σ E[Z] is compared as E[Σ Z]. That gives the union bound."""
    sums = (atom for atom in atoms if atom.op == "sum" and not is_random(atom))
    for atom in sums if any(atom.op == "expectation" for atom in atoms) else ():
        (count, members), index = atom.args, fresh(NATURAL, goal)
        if (mean := members(index)).op == "expectation":
            law = expectation_of_sum.at(n=count, Z=function(index, mean.args[0]))
            yield Bound(law, atom, E(Sum(index, count, mean.args[0](OMEGA))))
