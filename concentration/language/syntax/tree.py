"""The expression tree that every notation is parsed into.

Trees are immutable, and equal when they say the same thing, wherever they stand. Brackets that
only group leave no node. Sums and products are flat, so a long one is not a deep one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import field
from decimal import Decimal
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from concentration.language.records import record


class Span(NamedTuple):
    """The characters ``text[start:end]``."""

    start: int
    end: int

    def covers(self, other: Span) -> bool:
        return self.start <= other.start and other.end <= self.end


# Twice as quick as Span(...), for the loops that make most of them.
span_of: Callable[[tuple[int, int]], Span] = partial(tuple.__new__, Span)


@record
class Node:
    span: Span = field(default=Span(0, 0), kw_only=True, compare=False, repr=False)


@record
class Number(Node):
    """An unsigned literal. ``value`` keeps the digits shown: 0.10, 4.59E+14, or 2.90 for 2.90%."""

    value: Decimal
    percent: bool = False


@record
class Name(Node):
    """A variable or constant: ``n``, ``delta``, ``e``, ``pi``, ``infty``, or ``...`` for dots.

    Accents, fonts, primes and stars are part of the name: ``bar Z``, ``bold x``, ``script H``,
    ``varphi''``, ``lambda*``. The upper index of ``y^{(i)}`` ends the subscript of ``y^``.
    """

    name: str
    subscript: tuple[Node, ...] = ()
    before_bracket: bool = field(default=False, kw_only=True, compare=False, repr=False)  # V[X]
    is_total: bool = field(default=False, kw_only=True, compare=False, repr=False)  # X_T, once read


@record
class Text(Node):
    """A quoted string in a claim, or words in a formula."""

    text: str


@record
class Negative(Node):
    operand: Node


@record
class Sum(Node):
    """``a - b`` is the sum of ``a`` and the negative of ``b``."""

    terms: tuple[Node, ...]


@record
class Product(Node):
    factors: tuple[Node, ...]


@record
class Quotient(Node):
    numerator: Node
    denominator: Node


@record
class Power(Node):
    """``before_bracket`` is for ``f^{-1}(x)``, which is a product only if ``f`` is a number."""

    base: Node
    exponent: Node
    before_bracket: bool = field(default=False, kw_only=True, compare=False, repr=False)


@record
class Call(Node):
    """A function by name. A claim can call any name.

    Mathematical notation gives ``sqrt``, ``exp``, ``ln``, ``log`` (no base shown), ``log2``,
    ``log10``, ``abs``, ``floor``, ``ceil``, ``factorial``, ``binomial``, ``min``, ``max``, the
    trigonometric and hyperbolic functions, and ``Pr``, ``E``, ``Var``, ``Cov`` and ``pm``. Of
    vectors it gives ``transpose``, ``det``, ``tr``, ``norm``, ``inner`` and ``entry``, and of sets
    ``union``, ``intersection`` and ``difference``. The target of a one-sided limit is ``above`` or
    ``below`` of a number.
    """

    function: str
    arguments: tuple[Node, ...]
    keywords: tuple[tuple[str, Node], ...] = ()


@record
class Apply(Node):
    """A symbol before brackets, which only the author's notation can explain.

    ``f(x)`` is a function's value and ``q(1-q)`` a product. If it is a product, a power of this
    node belongs to the bracket alone, as in ``n(b-a)^2``.
    """

    head: Name
    arguments: tuple[Node, ...]


@record
class Iterated(Node):
    """A sign with what stands below and above it.

    It is ``sum``, ``product``, ``union``, ``intersection``, ``max``, ``min``, ``sup``, ``inf``,
    ``argmax``, ``argmin``, ``lim``, ``limsup`` or ``liminf``; or ``E``, ``Pr`` or ``Var`` with a
    subscript. A mean in angle brackets is an ``E``.
    """

    operator: str
    below: Node | None
    above: Node | None
    body: Node


@record
class Integral(Node):
    """A region stands ``below``, with nothing above."""

    body: Node
    variable: Node
    below: Node | None = None
    above: Node | None = None


@record
class Derivative(Node):
    """Ordinary or partial. A mixed derivative is one inside another."""

    body: Node
    variable: Node
    order: Node = Number(Decimal(1))


@record
class Evaluated(Node):
    """``[F]_a^b`` and ``F|_{x=a}^b``; with nothing above, the value at a point."""

    body: Node
    below: Node
    above: Node | None = None


@record
class Conditional(Node):
    """``A, B | C, D`` between brackets, and the ``x : x > 0`` of a set."""

    subjects: tuple[Node, ...]
    conditions: tuple[Node, ...]


@record
class Matrix(Node):
    rows: tuple[tuple[Node, ...], ...]


@record
class Cases(Node):
    """Each value with its condition, which may be words such as "otherwise"."""

    rows: tuple[tuple[Node, Node], ...]


@record
class Braced(Node):
    """A part with a brace, whose label says ``body operator label``. Mere words leave no node.

    The operator is empty where the label shows none, and then ``sign`` is the label's place.
    """

    body: Node
    operator: str
    label: Node
    sign: Span = field(default=Span(0, 0), kw_only=True, compare=False, repr=False)


@record
class Opaque(Node):
    """What was not understood. It equals only itself, and may depend on each of its ``names``."""

    text: str
    names: tuple[Name, ...] = ()
    why: str = field(default="", compare=False)


@record
class Quantified(Node):
    """``exists`` or ``forall``, a variable, and a statement about it."""

    quantifier: str
    variable: Node
    body: Node


@record
class Relation(Node):
    """A chain: ``operators[i]`` stands between ``members[i]`` and ``members[i + 1]``.

    Operators are ``=``, ``≈``, ``<``, ``<=``, ``>``, ``>=``, ``==``, ``!=``, ``|``, or the LaTeX
    name of any other, such as ``in`` and ``to``. ``signs`` has the place of each.
    """

    members: tuple[Node, ...]
    operators: tuple[str, ...]
    signs: tuple[Span, ...] = field(default=(), kw_only=True, compare=False, repr=False)


@record
class Listing(Node):
    """A list, interval or set with its two ``brackets``; without any, the clauses of a formula."""

    items: tuple[Node, ...]
    brackets: str = ""


# The commonest nodes, whose fields need not be searched.
PARTS: dict[type, Callable[[Any], Sequence[Node]]] = {
    Number: lambda _: (),
    Name: attrgetter("subscript"),
    Negative: lambda node: (node.operand,),
    Sum: attrgetter("terms"),
    Product: attrgetter("factors"),
    Quotient: attrgetter("numerator", "denominator"),
    Power: attrgetter("base", "exponent"),
    Apply: lambda node: (node.head, *node.arguments),
    Call: lambda node: _searched(node) if node.keywords else node.arguments,
    Relation: attrgetter("members"),
    Listing: attrgetter("items"),
}


def children(node: Node) -> Sequence[Node]:
    """The parts of a node, left to right."""
    return PARTS.get(type(node), _searched)(node)


def _searched(node: Node) -> list[Node]:
    parts: list[Node] = []
    _gather(node.__dict__.values(), parts)
    return parts


def _gather(items: Iterable[Any], parts: list[Node]) -> None:
    for item in items:
        if type(item) is tuple:
            _gather(item, parts)
        elif isinstance(item, Node):
            parts.append(item)


def walk(tree: Node) -> Iterator[Node]:
    """Yield every node of a tree, parents first, left to right."""
    pending = [tree]
    while pending:
        node = pending.pop()
        yield node
        if type(node) is Name:
            if node.subscript:
                pending += node.subscript[::-1]
        elif type(node) is not Number:
            pending += PARTS.get(type(node), _searched)(node)[::-1]


def rebuilt(node: Node, change: Callable[[Node], Node]) -> Node:
    """A node with ``change`` applied to each of its parts."""
    if type(node) is Number or (type(node) is Name and not node.subscript):
        return node
    copy = object.__new__(type(node))
    copy.__dict__ = fields = node.__dict__.copy()
    for key, part in fields.items():
        if type(part) is tuple:
            fields[key] = _changed(part, change)
        elif isinstance(part, Node):
            fields[key] = change(part)
    return copy


def _changed(parts: tuple[Any, ...], change: Callable[[Node], Node]) -> tuple[Any, ...]:
    return tuple(
        [
            change(x) if isinstance(x, Node) else _changed(x, change) if type(x) is tuple else x
            for x in parts
        ]
    )


def substitute(tree: Node, replacement: Callable[[Node], Node | None]) -> Node:
    """Copy a tree, with ``replacement(node)`` for each outermost node where that is not None.

    The name of a function is no value, so only another name can replace it.
    """

    def copy(node: Node) -> Node:
        new = replacement(node) or rebuilt(node, copy)
        if type(new) is Apply and type(new.head) is not Name and type(node) is Apply:
            return Apply(node.head, new.arguments, span=node.span)
        return new

    return copy(tree)


def replaced(tree: Node, meanings: Mapping[Any, Node]) -> Node:
    return substitute(tree, meanings.get)
