"""Expectations, sums and products, multiplied out from the inside by their routine laws.

A law takes an atom, and gives ⊢ atom = something simpler, or None if it has nothing to do.
"""

from collections.abc import Callable
from functools import cache
from math import comb

from flint import fmpq

from concentration.prover.kernel import (
    FALSE,
    NATURAL,
    REAL,
    Eq,
    Sum,
    Term,
    Theorem,
    arith,
    as_term,
    build,
    each,
    fresh,
    function,
    symbol,
)
from concentration.prover.tactics.algebra.polynomials import fraction
from concentration.prover.tactics.algebra.problems import Facts, context_for
from concentration.prover.tactics.equality import (
    in_argument,
    instance,
    reflexive,
    rewrite_right,
    symmetric,
    transitive,
)
from concentration.prover.tactics.probability import operator_lemmas as lemmas
from concentration.prover.tactics.probability.citing import Lemma
from concentration.prover.tactics.probability.congruence import guessed
from concentration.prover.tactics.probability.general_facts import relevant, spelling
from concentration.prover.tactics.probability.limits import limit_value
from concentration.prover.tactics.probability.linearity import ONE, combination, expansion
from concentration.prover.tactics.probability.moves import (
    induction,
)
from concentration.prover.tactics.probability.operator_lemmas import i, m, n
from concentration.prover.tactics.probability.operators import expectation_of_sum
from concentration.prover.tactics.probability.scope import Scope
from concentration.prover.terms.building import product, total
from concentration.prover.terms.views import arguments_of, atoms_of, factors_of, is_small, leaves_of
from concentration.prover.terms.walking import replace, size

Law = Callable[[Term, Scope], Theorem | None]
MAX_WRITTEN_OUT, MAX_POWER = 12, 6
LAW_STEPS = 40


def normalised(term: Term, scope: Scope) -> Theorem:
    """⊢ term = what it is with each atom in its normal form"""
    theorem = reflexive(term)
    for atom in sorted(atoms_of(term), key=size, reverse=True):  # one may stand inside another
        if equation := normal_form(atom, scope):
            theorem = rewrite_right(equation, theorem)
    return theorem


def normal_form(atom: Term, scope: Scope) -> Theorem | None:
    """⊢ atom = its normal form, unless it is in that form."""
    if not atom.args or atom.op not in LAWS:
        return None
    if (key := (atom, scope.assumed)) not in scope.forms:
        found = next(filter(None, (law(atom, scope) for law in LAWS[atom.op])), None)
        if found:
            scope.budget.spend(LAW_STEPS)
            found = transitive(found, normalised(found.conclusion.args[1], scope))
        scope.forms[key] = found
    return scope.forms[key]


def _arguments(atom: Term, scope: Scope) -> Theorem | None:
    """Counts and indices are spelled in one way, and real arguments are in normal form."""
    for place, (old, sort) in enumerate(arguments_of(atom)):
        if sort == REAL:
            same = normalised(old, scope)
        elif sort == NATURAL and old.args and is_small(old):
            same = arith(Eq(old, _counted(old)), 0)
        else:
            continue
        if same.conclusion.args[1] is not old:
            return in_argument(atom, place, same)
    return None


def _counted(number: Term) -> Term:
    """A natural number as a sum of its parts in a fixed order, with the constant last."""
    parts, constant = [], 0
    pending = [number]
    while pending:
        if (part := pending.pop()).op == "add":
            pending += part.args
        elif part.op == "number":
            constant += int(part.data)
        elif part.op == "multiply" and part.args[0].op == "number" and part.args[1].op == "add":
            pending += [part.args[0] * arg for arg in part.args[1].args]
        elif part.op == "multiply" and {arg.op for arg in part.args} == {"number"}:
            constant += int(part.args[0].data * part.args[1].data)
        else:
            parts.append(part)
    rest = total(sorted(parts, key=spelling))
    return as_term(constant) if not parts else rest + constant if constant else rest


def _shortened(atom: Term, scope: Scope) -> Theorem | None:
    """The last member is taken off, if the count is a small number more than something."""
    count, members = atom.args
    last = count.args[1] if count.op == "add" else count
    if last.op != "number" or last.data > MAX_WRITTEN_OUT:
        return None
    if count is as_term(0):
        return instance(f"empty_{atom.op}", s=members)
    fewer = _counted(as_term(last.data - 1) + (count.args[0] if count.op == "add" else 0))
    longer = instance(f"longer_{atom.op}", s=members, n=fewer)
    return transitive(in_argument(atom, 0, arith(Eq(count, fewer + 1), 0)), longer)


def _inside(atom: Term, scope: Scope) -> Theorem | None:
    """What stands under the binder is brought to its normal form."""
    x, inner = scope.under(atom)
    same = normalised(atom.args[-1](x), inner)
    return _with_body(atom, x, same, scope)


def _with_body(atom: Term, x: Term, same: Theorem, scope: Scope) -> Theorem | None:
    """From ⊢ body(x) = other(x), where x is in range, infer ⊢ atom = the atom with that body."""
    old, new = (function(x, side) for side in same.conclusion.args)
    if old is new:
        return None
    if atom.op in ("sum", "product"):
        rule = lemmas.sum_congruent if atom.op == "sum" else lemmas.product_congruent
        return rule(scope.for_each(x, atom.args[0], same), n=atom.args[0], s=old, t=new)
    return in_argument(atom, -1, scope.generalised(x, same))


def _linear(atom: Term, scope: Scope) -> Theorem | None:
    x, _ = scope.under(atom)
    body = atom.args[-1](x)
    if not is_small(body) or _is_monomial(body, x):
        return None
    scope.budget.spend(LAW_STEPS * len(combination(body, x).parts))
    return expansion(atom, scope)


def _is_monomial(body: Term, x: Term) -> bool:
    parts, constant, _ = combination(body, x)
    return len(parts) == 1 and parts[0][0] is ONE and constant is as_term(0)


def _by_algebra(atom: Term, scope: Scope) -> Theorem | None:
    """The laws of exp, log and roots may bring out a fixed factor, as in exp(X - c)."""
    x, inner = scope.under(atom)
    body = atom.args[-1](x)
    if not any(x.data in leaf.free and leaf not in atoms_of(body) for leaf in leaves_of(body)):
        return None
    with scope.budget.attempt(2000):
        facts = relevant([body], [t for c, t in inner.known.items() if _is_sign(c)])
        algebra = context_for(body <= 0, Facts(facts), scope.budget)
        if is_small(plain := algebra.canonical(body)) and not _is_monomial(plain, x):
            return _with_body(atom, x, algebra.equate(body, plain), scope)
    return None


def _is_sign(claim: Term) -> bool:
    return claim.op in ("<", "<=") or (claim.op == "implies" and claim.args[1] is FALSE)


def _of_a_sum(mean: Term, scope: Scope) -> Theorem | None:
    """E[Y Σ Z] = Σ E[Y Z]"""
    x, _ = scope.under(mean)
    body = mean.args[0](x)
    sums = [leaf for leaf in leaves_of(body) if leaf.op == "sum" and x.data in leaf.free]
    if not sums or x.data in sums[0].args[0].free or not is_small(body):
        return None
    (count, members), index = sums[0].args, fresh(NATURAL, body)
    if body is not sums[0]:
        factors = factors_of(body)
        if sums[0] not in factors:
            return None
        factors.remove(sums[0])
        scaled = lemmas.sum_of_multiples(n=count, c=product(factors), s=members)
        same = transitive(arith(Eq(body, scaled.conclusion.args[1]), 0), symmetric(scaled))
        first = _with_body(mean, x, same, scope)
        swap = first and _of_a_sum(first.conclusion.args[1], scope)
        return first and swap and transitive(first, swap)
    family = function(index, function(x, members(index)))
    exist = scope.show(each(index, count, build("integrable", family(index))))
    return expectation_of_sum(exist, n=count, Z=family)


def _of_powers(atom: Term, scope: Scope) -> Theorem | None:
    """Faulhaber's formula for the sum of the k-th powers."""
    count, members = atom.args
    index = fresh(NATURAL, atom)
    factors = factors_of(members(index))
    if set(factors) != {index} or len(factors) > MAX_POWER:
        return None
    closed = _power_sum(len(factors))(n=count)
    same = _with_body(atom, index, arith(Eq(members(index), index ** len(factors)), 0), scope)
    return transitive(same, closed) if same else closed


@cache
def _power_sum(k: int) -> Lemma:
    weights = [fraction(fmpq.bernoulli(r)) * comb(k + 1, r) / (k + 1) for r in range(k + 1)]
    closed = total([weight * n ** (k + 1 - r) for r, weight in enumerate(weights) if weight])
    return Lemma(claim=Eq(Sum(i, n, i**k), closed), by=[induction(n, m)])


def _in_two(atom: Term, scope: Scope) -> Theorem | None:
    """A sum of n + m members is that of the first n, and that of the other m."""
    count, members = atom.args
    if count.op != "add" or not all(part.free for part in count.args):
        return None
    return lemmas.sum_in_two(j=count.args[0], n=count.args[1], s=members)


def _shifted(atom: Term, scope: Scope) -> Theorem | None:
    """A sum of the s(i + 1) is written with that of the s(i), so that differences telescope."""
    index, other = fresh(NATURAL, atom), symbol("#unshifted", result=NATURAL)
    member = atom.args[1](index)
    if member.op != "symbol" or index + 1 not in member.args:
        return None
    unshifted = replace(member, {index + 1: other})
    if index.data in unshifted.free:
        return None
    return lemmas.sum_shifted(n=atom.args[0], s=function(other, unshifted))


def _of_factors(atom: Term, scope: Scope) -> Theorem | None:
    """A product of positive numbers is the exponential of a sum. Others split by their factors."""
    x, inner = scope.under(atom)
    count, body = atom.args[0], atom.args[1](x)
    if positive := guessed(0 < body, inner):
        return lemmas.product_of_positive(
            scope.for_each(x, count, positive), n=count, s=atom.args[1]
        )
    if body.op != "multiply":
        return None
    first, second = (function(x, factor) for factor in body.args)
    return lemmas.product_of_products(n=count, s=first, t=second)


LAWS: dict[str, tuple[Law, ...]] = {
    "symbol": (_arguments,),
    "expectation": (_inside, _linear, _of_a_sum, _by_algebra),
    "sum": (_in_two, _arguments, _shortened, _inside, _linear, _by_algebra, _of_powers, _shifted),
    "product": (_arguments, _shortened, _inside, _of_factors),
    "maximum": (_arguments, _inside),
    "integral": (_inside,),
    "limit": (_inside, limit_value),
}
