"""What a term is, by name. The kernel spells "and", "each" and Pr with few operators."""

from collections.abc import Iterator
from functools import lru_cache
from math import comb

from concentration.prover.kernel import (
    FALSE,
    NATURAL,
    OMEGA,
    OUTCOME,
    PROPOSITION,
    REAL,
    TRUE,
    Symbol,
    Term,
    as_term,
    defined,
    symbol,
)
from concentration.prover.kernel.terms import SIGNATURES, Sort
from concentration.prover.terms.walking import all_parts

COMPARISONS = ("<=", "<", "=")
RING_OPERATIONS = ("number", "add", "multiply", "power")
FUNCTIONS = ("exp", "log", "sqrt", "abs")
ARITHMETIC = (*RING_OPERATIONS, "inverse", "pi", *FUNCTIONS)
_ZERO = as_term(0)
_TRANSPARENT = (*ARITHMETIC, *COMPARISONS, "implies", "false")
MAX_DEGREE, MAX_MONOMIALS = 40, 30_000

# Logic


def negated(claim: Term) -> Term | None:
    """p, if ``claim`` is ¬p."""
    return claim.args[0] if claim.op == "implies" and claim.args[1] is FALSE else None


def as_nonzero(claim: Term) -> Term | None:
    """t, if ``claim`` is t ≠ 0."""
    same = negated(claim)
    return same.args[0] if same is not None and same.op == "=" and same.args[1] is _ZERO else None


@lru_cache(maxsize=16384)
def as_conjunction(claim: Term) -> tuple[Term, Term] | None:
    """(p, q), if ``claim`` is p ∧ q."""
    inner = negated(claim)
    if inner is None or inner.op != "implies":
        return None
    right = negated(inner.args[1])
    return None if right is None else (inner.args[0], right)


def as_disjunction(claim: Term) -> tuple[Term, Term] | None:
    """(p, q), if ``claim`` is p ∨ q."""
    if claim.op != "implies" or claim.args[1] is FALSE:
        return None
    left = negated(claim.args[0])
    return None if left is None else (left, claim.args[1])


def as_conditional(claim: Term) -> tuple[Term, Term] | None:
    """(p, q), if ``claim`` reads "if p then q", and is not the spelling of ¬, ∧ or ∨."""
    if claim.op != "implies" or claim.args[1] is FALSE:
        return None
    premise, conclusion = claim.args
    return (premise, conclusion) if negated(premise) is None or as_conjunction(premise) else None


@lru_cache(maxsize=16384)
def parts(claim: Term) -> tuple[Term, ...]:
    """The conjuncts of a claim."""
    if pair := as_conjunction(claim):
        return parts(pair[0]) + parts(pair[1])
    return () if claim is TRUE else (claim,)


def is_for_all(claim: Term, sort: Sort) -> bool:
    return claim.op == "forall" and claim.args[0].data == sort


def as_always(claim: Term) -> Term | None:
    """p at `OMEGA`, if ``claim`` is "p for every outcome"."""
    return claim.args[0](OMEGA) if is_for_all(claim, OUTCOME) else None


def example_of(existence: Term, variable: Term) -> Term:
    """p at ``variable``, where ``existence`` is "p for some value"."""
    return existence.args[0].args[0](variable).args[0]


def as_range(claim: Term) -> tuple[Term, Term] | None:
    """(n, p), if ``claim`` is "p for each index below n". Both still stand under the binder."""
    if not is_for_all(claim, NATURAL):
        return None
    inner = claim.args[0].args[0]
    if inner.op != "implies" or inner.args[0].op != "<":
        return None
    index, count = inner.args[0].args
    is_counted = index.op == "bound" and index.data[0] == 0 and count.sort == NATURAL
    return (count, inner.args[1]) if is_counted and index.data not in count.loose else None


@lru_cache(maxsize=16384)
def is_plain(claim: Term) -> bool:
    """Whether a claim is made of comparisons, derivatives and named events, with no quantifier."""
    if claim.op == "implies":
        return all(map(is_plain, claim.args))
    return claim.op in (*COMPARISONS, "false", "has_derivative", "symbol")


@lru_cache(maxsize=16384)
def is_arithmetic(claim: Term) -> bool:
    """Whether a claim `is_plain`, and has no named event."""
    return is_plain(claim) and all(atom.sort != PROPOSITION for atom in atoms_of(claim))


@lru_cache(maxsize=16384)
def gap_of(comparison: Term) -> Term:
    """The right side less the left side."""
    return comparison.args[1] - comparison.args[0]


def opposite_of(comparison: Term) -> Term:
    """b ≤ a for a < b, and b < a for a ≤ b or a = b."""
    left, right = comparison.args
    return right <= left if comparison.op == "<" else right < left


# Probability


def is_random(term: Term) -> bool:
    return OMEGA.data in term.free


def as_expectation(term: Term) -> Term | None:
    """X at `OMEGA`, if ``term`` is E[X]."""
    return term.args[0](OMEGA) if term.op == "expectation" else None


def as_probability(term: Term) -> Term | None:
    """A at `OMEGA`, if ``term`` is Pr(A)."""
    variable = as_expectation(term)
    return variable.args[0] if variable is not None and variable.op == "indicator" else None


def as_almost_surely(claim: Term) -> Term | None:
    """A at `OMEGA`, if ``claim`` is Pr(¬A) = 0."""
    is_null = claim.op == "=" and claim.args[1] is _ZERO
    event = as_probability(claim.args[0]) if is_null else None
    return None if event is None or as_conjunction(event) else negated(event)


def is_on_integrability(claim: Term) -> bool:
    while claim.op in ("forall", "lambda", "implies"):
        claim = claim.args[-1]
    return claim.op == "integrable"


@lru_cache(maxsize=4096)
def needs(term: Term) -> list[Term]:
    """What must hold for a term to have a value, if the expectations in it exist."""
    return [need for need in parts(defined(term)) if not is_on_integrability(need)]


# Numbers


@lru_cache(maxsize=4096)
def term_of(found: Symbol) -> Term:
    return symbol(found.name, *found.parameters, result=found.result)


def arguments_of(term: Term) -> Iterator[tuple[Term, Sort]]:
    """Each argument of a function or operator, with the sort that its place asks for."""
    sorts = term.data.parameters if term.op == "symbol" else SIGNATURES[term.op]
    return zip(term.args, sorts, strict=False)


def is_count(found: Symbol) -> bool:
    """Whether it is one natural number, such as a length or an index."""
    return found[1:] == ((), NATURAL)


@lru_cache(maxsize=4096)
def has_operator(term: Term, *operators: str) -> bool:
    return any(part.op in operators for part in all_parts(term))


def is_variable(term: Term) -> bool:
    """Whether ``term`` is a real or natural variable."""
    return term.op == "symbol" and not term.args and term.sort in (REAL, NATURAL)


def variables_of(*terms: Term) -> list[Term]:
    """The real and natural variables, in the order in which they first stand."""
    return list(dict.fromkeys(p for term in terms for p in all_parts(term) if is_variable(p)))


@lru_cache(maxsize=16384)
def atoms_of(term: Term) -> tuple[Term, ...]:
    """The outermost parts that arithmetic and logic take as unknowns, such as x, f(x) and E[X]."""
    if term.op == "has_derivative":
        curve, at, slope = term.args
        functions = [term_of(found) for found in sorted(curve.free) if found.parameters]
        return (*atoms_of(curve(at) + slope), *functions)
    if term.op not in _TRANSPARENT:
        return (term,)
    return tuple(dict.fromkeys([atom for arg in term.args for atom in atoms_of(arg)]))


@lru_cache(maxsize=16384)
def leaves_of(term: Term) -> tuple[Term, ...]:
    """The outermost parts that are not sums, products or powers of others."""
    if term.op not in RING_OPERATIONS:
        return (term,)
    return tuple(dict.fromkeys([leaf for arg in term.args for leaf in leaves_of(arg)]))


def factors_of(term: Term) -> list[Term]:
    if term.op == "power":
        return factors_of(term.args[0]) * int(term.data)
    return [f for arg in term.args for f in factors_of(arg)] if term.op == "multiply" else [term]


@lru_cache(maxsize=16384)
def divisors_of(term: Term) -> frozenset[Term]:
    own = [leaf.args[0] for leaf in leaves_of(term) if leaf.op == "inverse"]
    return frozenset(own).union(*map(divisors_of, own))


@lru_cache(maxsize=4096)
def is_elementary(term: Term) -> bool:
    """Whether ``term`` is made of real and natural variables by arithmetic and logic alone."""
    return all(part.op in _TRANSPARENT or is_variable(part) for part in all_parts(term))


@lru_cache(maxsize=4096)
def is_small(*terms: Term) -> bool:
    """Whether these terms are quick to multiply out. `arith` itself has no limit."""
    whole = [part for term in terms for part in (term, *divisors_of(term))]
    unknowns = len({leaf for part in whole for leaf in leaves_of(part) if leaf.op != "inverse"})
    degree = max(map(_degree, terms))
    return degree <= MAX_DEGREE and comb(unknowns + degree, degree) <= MAX_MONOMIALS


@lru_cache(maxsize=16384)
def _degree(term: Term) -> int:
    if term.op not in ("add", "multiply", "power", "inverse"):
        return int(term.op != "number")
    degrees = [_degree(arg) for arg in term.args]
    return max(degrees) if term.op == "add" else sum(degrees) * (term.data or term.op != "power")
