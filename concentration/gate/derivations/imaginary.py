"""Splits a formula with the imaginary unit into its real and its imaginary part."""

from functools import reduce

from concentration.gate.notation.definitions import TWO
from concentration.language.records import changed
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Derivative,
    Evaluated,
    Integral,
    Iterated,
    Name,
    Negative,
    Node,
    Power,
    Product,
    Quotient,
    Sum,
    walk,
)
from concentration.language.syntax.views import ONE, ZERO, is_counter, minus

UNIT = Name("its unit")
LARGEST_PART = 2000  # nodes; each complex factor doubles them
Parts = tuple[Node, Node]


class NotSplit(Exception):
    pass


def parts_of(tree: Node) -> Parts:
    """Every other symbol is real."""
    if UNIT not in walk(tree):
        return tree, ZERO
    match tree:
        case Name("its unit"):
            return ZERO, ONE
        case Negative(operand):
            return _times((Negative(ONE), ZERO), parts_of(operand))
        case Sum(terms):
            real, imaginary = zip(*map(parts_of, terms), strict=True)
            return Sum(real), Sum(imaginary)
        case Product(factors):
            return reduce(_times, map(parts_of, factors))
        case Quotient(above, below):
            x, y = z = parts_of(below)
            return _times(parts_of(above), (Quotient(x, _size(z)), Quotient(Negative(y), _size(z))))
        case Call("exp", (inner,)):
            x, y = parts_of(inner)
            return _polar(Call("exp", (x,)), y)
        case Power(base, exponent) if UNIT not in walk(exponent):
            if base == UNIT:
                return _polar(ONE, Product((exponent, Quotient(Name("pi"), TWO))))
            x, y = z = parts_of(base)
            radius = Call("sqrt", (_size(z),))
            half = Call("atan", (Quotient(y, Sum((radius, x))),))
            size: Node = Power(radius, exponent)
            if is_counter(exponent):  # a power of -1 makes it a whole number
                size = Product((size, Power(Negative(ONE), Product((TWO, exponent)))))
            return _polar(size, Product((TWO, exponent, half)))
        case Call("abs", (inner,)):
            return Call("sqrt", (_size(parts_of(inner)),)), ZERO
        case Call("E", (inner,)):
            x, y = parts_of(inner)
            return Call("E", (x,)), Call("E", (y,))
        case Apply(head, arguments):
            values = tuple(part for each in arguments for part in parts_of(each))
            return Apply(head, values), Apply(changed(head, name=f"its {head.name}"), values)
        case (
            Iterated("sum" | "lim", body=body) | Integral(body) | Evaluated(body) | Derivative(body)
        ) if UNIT not in walk(changed(tree, body=ONE)):
            x, y = parts_of(body)
            return changed(tree, body=x), changed(tree, body=y)
    raise NotSplit


def _times(first: Parts, second: Parts) -> Parts:
    def by(x: Node, y: Node) -> Node:
        return ZERO if ZERO in (x, y) else Product((x, y))

    (a, b), (c, d) = first, second
    real = minus(by(a, c), by(b, d)) if ZERO not in (b, d) else by(a, c)
    if sum(1 for _ in walk(real)) > LARGEST_PART:
        raise NotSplit
    return real, Sum((by(a, d), by(b, c))) if (b, d) != (ZERO, ZERO) else ZERO


def _size(z: Parts) -> Node:
    return Sum(tuple(Power(part, TWO) for part in z))


def _polar(radius: Node, angle: Node) -> Parts:
    return Product((radius, Call("cos", (angle,)))), Product((radius, Call("sin", (angle,))))
