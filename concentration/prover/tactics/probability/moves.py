"""What may follow ``by=``: facts to use, and moves of logic that change the goal.

Reasons apply from left to right. Whatever goal is left at the end goes to `Scope.show`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import reduce
from typing import TypeAlias

from concentration.prover.kernel import (
    FALSE,
    NATURAL,
    OMEGA,
    Operand,
    Term,
    Theorem,
    arith,
    contradiction,
    discharge,
    fresh,
    function,
    generalise,
    modus_ponens,
    rewrite,
    specialise,
    substitute,
    symbol,
    symbol_of,
)
from concentration.prover.tactics import logic
from concentration.prover.tactics.algebra.lemmas import indirectly
from concentration.prover.tactics.budget import NoProof
from concentration.prover.tactics.equality import instance, symmetric
from concentration.prover.tactics.probability.general_facts import General, assume
from concentration.prover.tactics.probability.scope import Ground, Scope, Solver
from concentration.prover.terms.abbreviations import ARGUMENTS
from concentration.prover.terms.matching import match
from concentration.prover.terms.views import as_conditional, example_of
from concentration.prover.terms.walking import subterms

METHODS = {
    "choosing": "naming an example",
    "expectations": "taking expectations",
    "obtain": "naming what exists",
    "otherwise": "contradiction",
    "pointwise": "comparing term by term",
    "routinely": "the laws of sums and expectations",
    "summed": "adding up",
    "via": "inclusion of events",
}


class Source(ABC):
    """A reason that supplies a theorem."""

    @abstractmethod
    def derive(self, scope: Scope) -> Theorem: ...

    def as_fact(self, scope: Scope) -> General:
        return General(self.derive(scope))


Known: TypeAlias = Source | Term  # a bare term is a claim that is evident at that point
Move: TypeAlias = Callable[[Term, Scope, Solver], Theorem]  # the solver proves what is left
Reason: TypeAlias = Known | Move


def derive(known: Known, scope: Scope) -> Theorem:
    return scope.show(known) if isinstance(known, Term) else known.derive(scope)


def justify(goal: Term, scope: Scope, reasons: Sequence[Reason]) -> Theorem:
    """Prove ``goal`` by the ``reasons``."""
    if not reasons:
        return scope.show(goal)
    first, *others = reasons
    if isinstance(first, (Source, Term)):
        fact = scope.show(first) if isinstance(first, Term) else first.as_fact(scope)
        return justify(goal, scope.knowing(fact), others)
    scope.grounds.append(Ground("method", _in_words(first)))
    return first(goal, scope, lambda rest, inner: justify(rest, inner, others))


def _in_words(move: Move) -> str:
    """The name of a move, or of the function that made it."""
    name = getattr(move, "__qualname__", "logic").partition(".")[0].strip("_")
    return METHODS.get(name, name.replace("_", " "))


class holds(Source):
    """A known "for all" claim at the given values. Its conditions must be evident."""

    def __init__(self, general: Known, *values: Operand) -> None:
        self.general, self.values = general, values

    def derive(self, scope: Scope) -> Theorem:
        theorem = reduce(specialise, self.values, derive(self.general, scope))
        while as_conditional(theorem.conclusion):
            theorem = modus_ponens(theorem, scope.show(theorem.conclusion.args[0]))
        return theorem


def cases(*conditions: Term) -> Move:
    """Prove the goal under each of the ``conditions``, one of which must hold."""

    def move(goal: Term, scope: Scope, rest: Solver) -> Theorem:
        denials = scope.as_background().assuming(*[~condition for condition in conditions])
        theorem = contradiction(goal, denials.show(FALSE))
        for condition in conditions:
            theorem = logic.cases(condition, rest(goal, scope.assuming(condition)), theorem)
        return theorem

    return move


def otherwise(goal: Term, scope: Scope, rest: Solver) -> Theorem:
    """Suppose that the goal is false. The reasons that follow lead to a contradiction."""
    if goal.op not in ("<", "<="):
        return contradiction(goal, rest(FALSE, scope.assuming(~goal)))
    return indirectly(goal, lambda it: logic.cut(it, rest(FALSE, scope.assuming(it.conclusion))))


def obtain(variable: Term, existence: Known) -> Move:
    """Give the name ``variable`` to something that is known to exist."""

    def move(goal: Term, scope: Scope, rest: Solver) -> Theorem:
        exists = derive(existence, scope)
        example = example_of(exists.conclusion, variable)
        absurdity = modus_ponens(assume(~goal), rest(goal, scope.assuming(example)))
        never = scope.generalised(variable, discharge(example, absurdity))
        return contradiction(goal, modus_ponens(exists, never))

    return move


def choosing(value: Operand) -> Move:
    """Prove that something exists by naming it."""

    def move(goal: Term, scope: Scope, rest: Solver) -> Theorem:
        never = goal.args[0]
        denial = specialise(assume(never), value)
        return discharge(never, modus_ponens(denial, rest(denial.conclusion.args[0], scope)))

    return move


def rewriting(*equations: Known) -> Move:
    """Put the right side of each equation for its left side in the goal, for any i, ω and x."""

    def move(goal: Term, scope: Scope, rest: Solver) -> Theorem:
        return _rewritten(goal, [derive(e, scope) for e in equations], lambda g: rest(g, scope))

    return move


def _rewritten(
    goal: Term, equations: Sequence[Theorem], prove: Callable[[Term], Theorem]
) -> Theorem:
    if not equations:
        return prove(goal)
    equation = equations[0]
    left, right = equation.conclusion.args
    fixed = {found for claim in equation.hypotheses for found in claim.free}
    variables = [v for v in ARGUMENTS.values() if v.data in left.free - fixed]
    result = NATURAL if left.sort == right.sort == NATURAL else "real"
    hole = symbol("□", *[variable.data.result for variable in variables], result=result)
    template = _with_holes(goal, left, variables, hole)
    backwards = symmetric(equation)
    for variable in reversed(variables):
        backwards, right = generalise(variable, backwards), function(variable, right)
    after = _rewritten(substitute(template, {hole: right}), equations[1:], prove)
    return rewrite(backwards, hole, template, after)


def _with_holes(term: Term, pattern: Term, variables: Sequence[Term], hole: Term) -> Term:
    if not pattern.free - {v.data for v in variables} <= term.free:
        return term
    if term.op == "lambda":
        variable = fresh(term.data, term, pattern)
        return function(variable, _with_holes(term(variable), pattern, variables, hole))
    values = match(pattern, term, [variable.data for variable in variables])
    if values is not None and substitute(pattern, values) is term:
        return hole(*[values[variable] for variable in variables])
    args = tuple(_with_holes(arg, pattern, variables, hole) for arg in term.args)
    return Term(term.op, args, term.data)


def induction(count: Term, smaller: Term) -> Move:
    """Prove the goal with 0 for ``count``, and go from ``smaller`` to one more, up to ``count``.

    Sums and products are unfolded by one term. The reasons that follow are for the inductive step.
    """

    def move(goal: Term, scope: Scope, rest: Solver) -> Theorem:
        empty = _unfoldings(goal, count, "empty")
        longer = _unfoldings(goal, count, "longer", n=smaller)
        return inductively(
            goal,
            scope,
            (count, smaller),
            lambda first, outer: _rewritten(first, empty, outer.show),
            lambda later, inner: _rewritten(later, longer, lambda claim: rest(claim, inner)),
        )

    return move


def inductively(
    goal: Term, scope: Scope, sizes: tuple[Term, Term], start: Solver, go_on: Solver
) -> Theorem:
    """Induction up to the first of ``sizes``. The second is the variable of the inductive step."""
    count, smaller = sizes

    def at(size: Operand) -> Term:
        return substitute(goal, {count: size})

    base = start(at(0), scope)
    step = go_on(at(smaller + 1), scope.assuming(smaller < count, at(smaller)))
    room, so_far = smaller + 1 <= count, (smaller <= count) >> at(smaller)
    below = arith(smaller < count, ("sum", assume(room), 1))
    before = modus_ponens(assume(so_far), arith(smaller <= count, ("sum", assume(room), 1)))
    step = discharge(so_far, discharge(room, logic.cut(before, logic.cut(below, step))))
    premises = discharge(0 <= count, base), scope.generalised(smaller, step)
    whole = instance("induction", *premises, P=function(smaller, so_far), n=count)
    return modus_ponens(whole, arith(count <= count, 0))


def _unfoldings(goal: Term, count: Term, kind: str, **size: Term) -> list[Theorem]:
    """The axiom ``kind`` for each sum and product over ``count`` in ``goal``, also under E."""
    parts = dict.fromkeys(subterms(goal))
    for part in list(parts):
        if part.op in ("expectation", "integrable"):
            parts |= dict.fromkeys(subterms(part.args[0](OMEGA)))
    found = [p for p in parts if p.op in ("sum", "product") and p.args[0] is count]
    if not found:
        raise NoProof(f"the goal has no sum or product of {symbol_of(count).name} terms")
    return [instance(f"{kind}_{part.op}", s=part.args[1], **size) for part in found]
