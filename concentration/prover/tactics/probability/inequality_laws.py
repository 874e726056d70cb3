"""What holds of each outcome or index holds of the expectation or the sum."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from concentration.prover.kernel import (
    OMEGA,
    E,
    Eq,
    Term,
    Theorem,
    always,
    as_term,
    build,
    function,
    indicator,
    integrable,
    modus_ponens,
)
from concentration.prover.tactics.probability import operator_lemmas as lemmas
from concentration.prover.tactics.probability.citing import Lemma, axiom
from concentration.prover.tactics.probability.congruence import GUESS_STEPS, deeper, guessed
from concentration.prover.tactics.probability.integrability import SOLVERS
from concentration.prover.tactics.probability.linearity import ONE
from concentration.prover.tactics.probability.moves import otherwise
from concentration.prover.tactics.probability.operator_lemmas import X
from concentration.prover.tactics.probability.operators import expectations, pointwise
from concentration.prover.tactics.probability.scope import Scope, evidently
from concentration.prover.terms.views import (
    COMPARISONS,
    as_conjunction,
    as_disjunction,
    as_probability,
    atoms_of,
    gap_of,
    is_random,
    negated,
    term_of,
)
from concentration.prover.terms.walking import replace, with_argument

MAX_RIVALS = 4

_never_zero = expectations(Eq(indicator(~Eq(X, 0)), 1))
mean_positive = Lemma(
    integrable(X),
    always(X > 0),
    claim=E(X) > 0,
    by=[otherwise, axiom("expectation_nonnegative"), axiom("null_of_expectation"), _never_zero],
    solvers=SOLVERS,
)


def _like(binder: Term, x: Term, body: Term) -> Term:
    return with_argument(binder, -1, function(x, body))


def _carried(binder: Term, relation: str, x: Term, low: Term, high: Term, scope: Scope) -> Theorem:
    """⊢ E[low] ≤ E[high], or the same of sums or with =, if it is so for each ``x``."""
    goal = build(relation, _like(binder, x, low), _like(binder, x, high))
    return pointwise(goal, scope, evidently)


def _positive(binder: Term, scope: Scope) -> Theorem:
    """⊢ 0 < binder, if all that stands inside it is positive."""
    x, inner = scope.under(binder)
    members = binder.args[-1]
    one = inner.show(0 < members(x))
    if binder.op == "expectation":
        exists = scope.show(build("integrable", members))
        return mean_positive(exists, scope.generalised(x, one), X=members)
    count = binder.args[0]
    every = scope.for_each(x, count, one)
    return modus_ponens(lemmas.sum_positive(every, n=count, s=members), scope.show(1 <= count))


def signs(atoms: Sequence[Term], scope: Scope) -> list[Theorem]:
    """What is plain of the size of each expectation and sum: Pr is in [0, 1], E[X]² ≤ E[X²]."""
    found = []
    for atom in atoms:
        if atom.op not in ("expectation", "sum"):
            continue
        x, _ = scope.under(atom)
        body, zero = atom.args[-1](x), as_term(0)
        with scope.budget.attempt(GUESS_STEPS):
            found.append(_carried(atom, "<=", x, zero, body, deeper(scope)))
            if body.op == "indicator":
                found.append(_carried(atom, "<=", x, body, ONE, deeper(scope)))
            else:
                found.append(_positive(atom, deeper(scope)))
        is_square = atom.op == "expectation" and body.op == "power" and body.data == 2
        if is_square and (mean := _like(atom, x, body.args[0])) in atoms:
            with scope.budget.attempt(GUESS_STEPS):
                spread = (body.args[0] - mean) ** 2
                found.append(_carried(atom, "<=", x, zero, spread, deeper(scope)))
    return found


def of_events(atoms: Sequence[Term], scope: Scope) -> list[Theorem]:
    """How the probability of "not", "or" and "and" follows from those of their parts."""
    found = []
    for atom in atoms:
        if (event := as_probability(atom)) is None or is_random(atom):
            continue
        own, laws = indicator(event), []
        if pair := as_conjunction(event):
            p, q = pair
            laws = [
                own <= indicator(p),
                own <= indicator(q),
                indicator(p) + indicator(q) - 1 <= own,
            ]
            laws.append(Eq(own + indicator(p & ~q), indicator(p)))
        elif pair := as_disjunction(event):
            laws = [own <= indicator(pair[0]) + indicator(pair[1])]
        elif (denied := negated(event)) is not None:
            laws = [Eq(own, 1 - indicator(denied))]
        for law in laws:
            with scope.budget.attempt(GUESS_STEPS):
                found.append(_carried(atom, law.op, OMEGA, law.args[0], law.args[1], deeper(scope)))
    return found


def _general_comparisons(binder: Term, scope: Scope) -> Iterator[tuple[Term, Term]]:
    """Those that are known for all its outcomes or indices, each with its variable."""
    for fact in scope.facts:
        claim, variables = fact.theorem.conclusion, [*map(term_of, fact.variables)]
        if [v.sort for v in variables] == [binder.args[-1].data] and claim.op in COMPARISONS:
            yield claim, variables[0]


def of_facts(atoms: Sequence[Term], scope: Scope) -> list[Theorem]:
    """Each comparison that is known for all outcomes or indices, under the E or Σ of an atom."""
    found = []
    binders = [atom for atom in atoms if atom.op in ("expectation", "sum")]
    wanted = {s for atom in binders for s in atom.free if s.parameters}
    for binder in {(atom.op, atom.args[:-1]): atom for atom in binders}.values():
        for claim, x in _general_comparisons(binder, scope):
            if not wanted.isdisjoint(claim.free):
                with scope.budget.attempt(GUESS_STEPS):
                    relation, (low, high) = "=" if claim.op == "=" else "<=", claim.args
                    found.append(_carried(binder, relation, x, low, high, deeper(scope)))
    return found


def at_known_bounds(atoms: Sequence[Term], scope: Scope) -> Iterator[Theorem]:
    """How an expectation or a sum compares with what it is where a variable is at its bound."""
    for binder in (atom for atom in atoms if atom.op in ("expectation", "sum")):
        for claim, x in _general_comparisons(binder, scope):
            body = binder.args[-1](x)
            value, bound = claim.args if x.data in claim.args[0].free else claim.args[::-1]
            values = [value, *value.args] if value.op == "abs" else [value]
            extreme = replace(body, dict.fromkeys(values, bound))
            if x.data in bound.free or value is body or extreme is body:
                continue
            for low, high in permutations((body, extreme)):
                found = None
                with scope.budget.attempt(GUESS_STEPS):
                    found = _carried(binder, "<=", x, low, high, deeper(scope, is_hasty=False))
                if found:
                    yield found
                    break


def from_inside(goal: Term, scope: Scope) -> Iterator[Theorem]:
    """A comparison of expectations or sums, from one of what stands inside them.

    Pr(X ≥ c) ≤ E[X]/c is the expectation of 1[X ≥ c] ≤ X/c.
    """
    gap = gap_of(goal)
    groups: dict[object, list[Term]] = {}
    for atom in atoms_of(gap):
        if atom.op in ("expectation", "sum"):
            groups.setdefault((atom.op, atom.args[:-1]), []).append(atom)
    for atoms in groups.values():
        found = None
        with scope.budget.attempt(scope.budget.left // 2):
            if degree(gap, atoms) == 1:
                found = _all_at_once(goal.op, gap, atoms, deeper(scope, is_hasty=False))
        if found:
            yield found
        for low, high in permutations(atoms[:MAX_RIVALS], 2) if len(atoms_of(gap)) > 1 else ():
            found = None
            with scope.budget.attempt(GUESS_STEPS):
                found = pointwise(low <= high, deeper(scope), evidently)
            if found:
                yield found


def _all_at_once(relation: str, gap: Term, atoms: list[Term], scope: Scope) -> Theorem:
    first = atoms[0]
    x = scope.new(first.args[-1].data, gap)
    inside = replace(gap, {atom: atom.args[-1](x) for atom in atoms})
    if first.op == "sum":  # the rest of the gap is shared out among the members
        count, rest = first.args[0], replace(gap, dict.fromkeys(atoms, as_term(0)))
        share = rest / count if guessed(0 < count, scope) else replace(rest, {count: ONE})
        inside = inside - rest + share
    if relation == "<":
        with scope.budget.attempt(scope.budget.left // 2):
            return _positive(_like(first, x, inside), scope)
    return _carried(first, "=" if relation == "=" else "<=", x, as_term(0), inside, scope)


def degree(term: Term, atoms: list[Term]) -> int:
    """The degree of ``term`` in ``atoms``. What is no polynomial in them counts as a square."""
    if term in atoms or set(atoms).isdisjoint(atoms_of(term)):
        return int(term in atoms)
    degrees = [degree(arg, atoms) for arg in term.args]
    return max(degrees) if term.op == "add" else sum(degrees) if term.op == "multiply" else 2
