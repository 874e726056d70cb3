"""Reads the range of a sum or a product, from its limits or from the terms beside its dots."""

import math
from collections.abc import Iterator
from fractions import Fraction

from concentration.errors import InputError
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Iterated,
    Listing,
    Name,
    Negative,
    Node,
    Number,
    Power,
    Product,
    Quotient,
    Relation,
    Sum,
    children,
    rebuilt,
    replaced,
    substitute,
    walk,
)
from concentration.language.syntax.views import (
    DOTS,
    INFINITY,
    ONE,
    ZERO,
    factors_of,
    is_numeric,
    is_simple,
    minus,
    number,
    product,
)
from concentration.language.values.fields import EvaluationError, Imprecise, Quick
from concentration.language.values.scope import Scope
from concentration.language.values.walker import Walker

Linear = dict[Node, Fraction]  # the coefficient of each symbol, and of ONE
STEP = Name("its step")


class _NoPattern(Exception):
    pass


def set_apart(terms: tuple[Node, ...]) -> Iterator[Node]:
    """Dots in a sum may lack a plus sign on one side, or be repeated on the next row."""
    for term in terms:
        factors = factors_of(term)
        rest = [factor for factor in factors if factor != DOTS]
        if isinstance(term, Negative) and term.operand != DOTS:
            yield from (x if x == DOTS else Negative(x) for x in set_apart((term.operand,)))
        elif not rest:
            yield DOTS
        elif DOTS not in factors[1:-1] and (factors[0] == DOTS) != (factors[-1] == DOTS):
            yield from (DOTS, product(rest)) if factors[0] == DOTS else (product(rest), DOTS)
        else:
            yield term


def without_dots(operator: str, parts: list[Node]) -> list[Node] | None:
    """The terms or factors with a sum or product for the dots, or None if they show no pattern."""
    if Negative(DOTS) in parts:
        before = parts[: parts.index(Negative(DOTS))]
        if before[1:] and not any(isinstance(part, Negative) for part in before):
            return None  # the minus sign breaks the pattern
        parts = [DOTS if part == Negative(DOTS) else part for part in parts]
    while DOTS in parts:
        place = parts.index(DOTS)
        before, after = parts[:place], parts[place + 1 :]
        try:
            if after[1:] == [DOTS] and (whole := _with_general_term(operator, before, after[0])):
                return whole
            parts = _finite(operator, before, after) if after else _endless(operator, before)
        except _NoPattern:
            return None
    return parts


def _finite(operator: str, before: list[Node], after: list[Node]) -> list[Node]:
    if not before:
        raise _NoPattern
    if rest := _by_last_term(operator, before, after[0]):
        return [*before, rest, *after[1:]]
    sites = _differences(before[-1], after[0])
    if not sites:
        raise _NoPattern
    span = sites[0][1]
    rising = 1 if sum(c for symbol, c in span.items() if symbol != ONE) >= 0 else -1
    step = Fraction(rising if span.keys() - {ONE} or span[ONE] > 0 else -1)
    if strides := _strides(before):
        step = strides[0]
    ratios = [_ratio(difference, span) for _, difference in sites]
    term = _general(before[-1], after[0], [step * ratio for ratio in ratios])
    count = from_linear({symbol: c / step for symbol, c in span.items()})
    return [*before, Iterated(operator, Relation((STEP, ONE), ("=",)), count, term), *after[1:]]


def _with_general_term(operator: str, before: list[Node], term: Node) -> list[Node] | None:
    """In 1 + x + ... + x^n + ..., the terms go on as n does."""
    parts = _finite(operator, before, [term])
    earlier = {x for part in before for x in walk(part)}
    new = {x for x in walk(term) if isinstance(x, Name)} - earlier
    if len(new) != 1:
        return None
    (n,) = new
    later = substitute(term, lambda x: Sum((n, STEP)) if x == n else None)
    return [*parts, Iterated(operator, Relation((STEP, ONE), ("=",)), INFINITY, later)]


def _by_last_term(operator: str, before: list[Node], last: Node) -> Node | None:
    """In 1 + 4 + 9 + ... + n², the last term gives the others, at n = 1, 2 and 3."""
    names = {x for x in walk(last) if isinstance(x, Name)}
    if len(before) < 2 or len(names) != 1 or linear(last) or not all(map(is_numeric, before)):
        return None
    (n,), walker = names, Walker(Quick(64), Scope())

    def is_term(term: Node, place: int) -> bool:
        try:
            gap = walker.number(minus(last, term), {n.name: Fraction(place)})
        except (EvaluationError, Imprecise, ArithmeticError):
            return False
        return bool(abs(gap) < 1e-15)

    for end in range(len(before) - 1, len(before) + 3):
        if all(is_term(term, end - back) for back, term in enumerate(before[::-1])):
            first = Relation((STEP, number(end + 1)), ("=",))
            return Iterated(operator, first, n, replaced(last, {n: STEP}))
    return None


def _endless(operator: str, before: list[Node]) -> list[Node]:
    signs = [isinstance(part, Negative) for part in before[-2:]]
    bare = [part.operand if isinstance(part, Negative) else part for part in before]
    if all(with_factorials := list(map(_with_factorial, bare[-2:]))):
        bare[-2:] = filter(None, with_factorials)
    is_sequence = all(getattr(factors_of(part)[-1], "subscript", ()) for part in bare)
    if len(before) < 3 - is_sequence or not (strides := _strides(bare)):
        raise _NoPattern
    term = _general(bare[-1], bare[-2], strides)
    if signs[0] != signs[1]:
        term = Product((Power(Negative(ONE), STEP), term))
    term = Negative(term) if signs[1] else term
    return [*before, Iterated(operator, Relation((STEP, ONE), ("=",)), INFINITY, term)]


def _with_factorial(term: Node) -> Node | None:
    """The 6 of x³/6 is 3!."""
    exponents = {x.exponent for x in walk(term) if isinstance(x, Power)}
    factorials: dict[Node, Node] = {
        number(math.factorial(k)): Call("factorial", (number(k),))
        for k in range(2, 10)
        if number(k) in exponents
    }
    for x in walk(term):
        if isinstance(x, Quotient) and x.denominator in factorials:
            return replaced(term, {x: Quotient(x.numerator, factorials[x.denominator])})
    return None


def _strides(terms: list[Node]) -> list[Fraction]:
    """By how much each number grows from term to term, as far back as the terms are alike."""
    found: list[list[Fraction]] = []
    for later, earlier in zip(terms[::-1], terms[-2::-1], strict=False):
        try:
            steps = [difference for _, difference in _differences(earlier, later)]
        except _NoPattern:
            break
        if not steps or any(step.keys() != {ONE} for step in steps):
            break
        found.append([step[ONE] for step in steps])
    if any(steps != found[0] for steps in found if len(steps) == len(found[0])):
        raise _NoPattern
    return found[0] if found else []


def _alike(first: Node, second: Node) -> tuple[Node, Node]:
    """x beside x^n is x^1, and r_1 beside c r_2 is c^0 r_1."""
    match first, second:
        case Name(), Quotient(Power(), Call("factorial")):
            return Quotient(first, Call("factorial", (ONE,))), second
        case Quotient(Power(), Call("factorial")), Name():
            return _alike(second, first)[::-1]
        case Name(name, (_, *_)), Product((Name(_, ()) as factor, Name(other))) if name == other:
            return Product((Power(factor, ZERO), first)), second
        case Product((Name(_, ()), Name(other))), Name(name, (_, *_)) if name == other:
            return _alike(second, first)[::-1]
    if isinstance(second, Power) and not isinstance(first, Power):
        return Power(first, ONE), second
    if isinstance(first, Power) and not isinstance(second, Power):
        return first, Power(second, ONE)
    return first, second


def _difference(first: Node, second: Node) -> Linear | None:
    low, high = linear(first), linear(second)
    if low is None or high is None:
        return None
    difference = {s: high.get(s, Fraction()) - low.get(s, Fraction()) for s in (*low, *high)}
    return {symbol: c for symbol, c in difference.items() if c}


def _differences(first: Node, second: Node) -> list[tuple[Node, Linear]]:
    """The places where two terms differ, with the difference at each."""
    if first == second:
        return []
    if difference := _difference(first, second):
        return [(first, difference)]
    first, second = _alike(first, second)
    if rebuilt(first, lambda _: ZERO) != rebuilt(second, lambda _: ZERO) or not children(first):
        raise _NoPattern
    if (
        isinstance(first, Apply)
        and isinstance(second, Apply)
        and first.head.name != second.head.name
    ):
        raise _NoPattern
    pairs = zip(children(first), children(second), strict=True)
    return [site for pair in pairs for site in _differences(*pair)]


def _general(first: Node, second: Node, strides: list[Fraction]) -> Node:
    """The term that comes STEP places after the first."""
    left = iter(strides)

    def general(one: Node, other: Node) -> Node:
        if one == other:
            return one
        if _difference(one, other):
            return Sum((one, from_linear({STEP: next(left)})))
        one, other = _alike(one, other)
        others = iter(children(other))
        return rebuilt(one, lambda part: general(part, next(others)))

    return general(first, second)


def _ratio(difference: Linear, span: Linear) -> Fraction:
    ratios = {difference.get(s, Fraction()) / c for s, c in span.items()}
    if len(ratios) != 1 or difference.keys() != span.keys():
        raise _NoPattern
    return ratios.pop()


def linear(tree: Node) -> Linear | None:
    match tree:
        case Number(value) if abs(value.adjusted()) < 20:
            return {ONE: Fraction(value)}
        case Name(_, ()):
            return {tree: Fraction(1)}
        case Negative(operand) if (inner := linear(operand)) is not None:
            return {symbol: -c for symbol, c in inner.items()}
        case Product((Number(), Number())):
            return None  # as in 2 · 3, where each factor may grow
        case Product((Number() as n, rest)) if (by := linear(n)) and (inner := linear(rest)):
            return {symbol: by[ONE] * c for symbol, c in inner.items()}
        case Sum(terms):
            total: Linear = {}
            for term in terms:
                if (inner := linear(term)) is None:
                    return None
                total |= {symbol: total.get(symbol, 0) + c for symbol, c in inner.items()}
            return total
    return None


def from_linear(linear: Linear) -> Node:
    linear = linear or {ONE: Fraction()}
    scale = max(c.denominator for c in linear.values())
    if any((c * scale).denominator != 1 for c in linear.values()):
        raise _NoPattern
    terms = [
        symbol
        if c * scale == 1
        else number(int(c * scale))
        if symbol == ONE
        else Product((number(int(c * scale)), symbol))
        for symbol, c in linear.items()
    ]
    total = Sum(tuple(terms)) if terms[1:] else terms[0]
    return total if scale == 1 else Quotient(total, number(scale))


def limits(below: Node | None, above: Node | None) -> tuple[str, Node, Node | None]:
    """The index under a sum sign or after a quantifier, its first value, and its last."""
    match below, above:
        case Name(name, ()), _:
            return name, ONE, above
        case Relation((Name(name, ()), first), ("=",)), Node():
            return name, first, above
        case Relation((Name(name, ()), Name(_, ()) as last), ("in",), span=whole), None:
            is_count = whole.end > last.span.end  # only the spans show the brackets of i ∈ [n]
            return name, ONE, last if is_count else Call("abs", (last,))
        case Relation((Name(name, ()), last), ("<=",)), None if is_simple(last):
            return name, ONE, last
        case Relation((Name(name, ()), Name() as last), ("<",)), None:
            return name, ONE, Sum((last, Negative(ONE)))
        case Relation((Name(name, ()), Number() as first), (">=",)), None:
            return name, first, INFINITY
        case Relation((first, Name(name, ()), last), ("<=", "<=")), None:
            return name, first, last
        case Relation((Name(name, ()), Listing((first, Name("..."), last))), ("in",)), None:
            return name, first, last
    raise InputError("write the range of an index as i, as i=1 to n, or as i \\le n")
