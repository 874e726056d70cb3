"""Derived rules for equations, and for the cases of a general theorem."""

from collections.abc import Callable
from functools import cache, lru_cache, partial, reduce

from concentration.prover.kernel import (
    NATURAL,
    REAL,
    Eq,
    Operand,
    Term,
    Theorem,
    arith,
    as_term,
    axiom,
    instantiate,
    modus_ponens,
    rewrite,
    symbol,
)
from concentration.prover.terms.views import term_of
from concentration.prover.terms.walking import replace, with_argument


def instance(theorem: Theorem | str, /, *premises: Theorem, **values: Operand) -> Theorem:
    """A theorem, or the axiom of that name, at ``values``, with its first ``premises`` supplied.

    ``instance("exp_of_log", x_is_positive, a=x)`` proves exp(log(x)) = x.
    """
    general = axiom(theorem) if isinstance(theorem, str) else theorem
    return reduce(modus_ponens, premises, _case(general, **values))


@lru_cache(maxsize=1 << 14, typed=True)
def _case(general: Theorem, /, **values: Operand) -> Theorem:
    by_name = {found.name: found for found in general.conclusion.free}
    return instantiate(general, {term_of(by_name[name]): value for name, value in values.items()})


@lru_cache(maxsize=4096)
def reflexive(term: Operand) -> Theorem:
    """⊢ term = term"""
    return instance(_reflexivity(), x=as_term(term))


@cache
def _reflexivity() -> Theorem:
    return arith(Eq(symbol("x"), symbol("x")), 0)


def hole_for(equation: Theorem) -> Term:
    """What stands in a template for either side of ⊢ a = b, or of ⊢ ∀x a(x) = b(x)."""
    claim, sorts = equation.conclusion, list[str]()
    while claim.op == "forall":
        (body,) = claim.args
        claim, sorts = body.args[0], [*sorts, body.data]
    is_natural = all(side.sort == NATURAL for side in claim.args)
    return symbol("□", *sorts, result=NATURAL if is_natural else REAL)


def rewrite_in(shape: Callable[[Term], Term], equation: Theorem, theorem: Theorem) -> Theorem:
    """From ⊢ a = b and ⊢ shape(a), infer ⊢ shape(b)."""
    hole = hole_for(equation)
    return rewrite(equation, hole, shape(hole), theorem)


def symmetric(equation: Theorem) -> Theorem:
    """From ⊢ a = b, infer ⊢ b = a."""
    left, _ = equation.conclusion.args
    return rewrite_in(lambda x: Eq(x, left), equation, reflexive(left))


def transitive(first: Theorem, second: Theorem) -> Theorem:
    """From ⊢ a = b and ⊢ b = c, infer ⊢ a = c."""
    return rewrite_in(partial(Eq, first.conclusion.args[0]), second, first)


def congruence(shape: Callable[[Term], Term], equation: Theorem) -> Theorem:
    """From ⊢ a = b, infer ⊢ shape(a) = shape(b)."""
    before = shape(equation.conclusion.args[0])
    return rewrite_in(lambda x: Eq(before, shape(x)), equation, reflexive(before))


def in_argument(term: Term, place: int, equation: Theorem) -> Theorem:
    """From ⊢ a = b, where a is that argument of ``term``, infer ⊢ term = the same with b."""
    return rewrite_in(lambda x: Eq(term, with_argument(term, place, x)), equation, reflexive(term))


def rewrite_argument(theorem: Theorem, place: int, equation: Theorem) -> Theorem:
    """From ⊢ a = b, put b for the a that is that argument of the conclusion of ``theorem``."""
    return rewrite_in(partial(with_argument, theorem.conclusion, place), equation, theorem)


def rewrite_all(equation: Theorem, theorem: Theorem) -> Theorem:
    """From ⊢ a = b, put b for every a in the conclusion of ``theorem``."""
    old = equation.conclusion.args[0]
    return rewrite_in(lambda x: replace(theorem.conclusion, {old: x}), equation, theorem)


def put_back(equation: Theorem, goal: Term, theorem: Theorem) -> Theorem:
    """From ⊢ a = b and a proof of ``goal`` with b for every a, infer ⊢ goal."""
    old = equation.conclusion.args[0]
    return rewrite_in(lambda x: replace(goal, {old: x}), symmetric(equation), theorem)


def rewrite_right(equation: Theorem, theorem: Theorem) -> Theorem:
    """From ⊢ a = b and ⊢ c = d, put b for every a in d."""
    old, (left, right) = equation.conclusion.args[0], theorem.conclusion.args
    return rewrite_in(lambda x: Eq(left, replace(right, {old: x})), equation, theorem)
