"""Small questions about trees, and the nodes that every reader of them names."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from concentration.language.syntax.tree import (
    Apply,
    Call,
    Conditional,
    Derivative,
    Evaluated,
    Integral,
    Iterated,
    Listing,
    Name,
    Negative,
    Node,
    Number,
    Product,
    Quotient,
    Relation,
    Span,
    Sum,
    Text,
    children,
    walk,
)

ZERO, ONE = Number(Decimal(0)), Number(Decimal(1))
DOTS, INFINITY, REALS = Name("..."), Name("infty"), Name("blackboard R")
COLON = Text(":")  # in the subscript of x_{1:n}
SET_OPERATORS = ("union", "intersection", "difference")
STATISTICS = ("E", "Var", "Cov", "Pr")


def number(value: int) -> Node:
    return Negative(number(-value)) if value < 0 else Number(Decimal(value))


def product(factors: list[Node]) -> Node:
    return Product(tuple(factors)) if len(factors) > 1 else factors[0] if factors else ONE


def minus(first: Node, second: Node) -> Node:
    return Sum((first, Negative(second)))


def factors_of(tree: Node) -> tuple[Node, ...]:
    return tree.factors if isinstance(tree, Product) else (tree,)


def is_simple(tree: Node) -> bool:
    return isinstance(tree, Name) and not tree.subscript


def is_script(name: str) -> bool:
    """Whether a name is set as books set their sets."""
    return name.startswith(("script ", "curly "))


def is_statistic(tree: Node) -> bool:
    return getattr(tree, "function", getattr(tree, "operator", None)) in STATISTICS


def is_limit(tree: Node) -> bool:
    return type(tree) is Iterated and tree.operator == "lim"


def is_plain(tree: Node) -> bool:
    """A symbol, a number or a fraction of numbers, with any sign."""
    if isinstance(tree, Negative):
        return is_plain(tree.operand)
    if isinstance(tree, Quotient):
        return isinstance(tree.numerator, Number) and isinstance(tree.denominator, Number)
    return isinstance(tree, Name | Number)


def is_counter(tree: Node) -> bool:
    """Whether it is one of the letters that books keep for whole numbers."""
    return isinstance(tree, Name) and tree.name in tuple("ijkmnN")


def is_index(name: Node, tree: Node) -> bool:
    return any(name in node.subscript for node in walk(tree) if type(node) is Name)


def is_numeric(tree: Node) -> bool:
    return all(node.name in ("e", "pi", "...") for node in walk(tree) if type(node) is Name)


def bound_by(tree: Node) -> Name | None:
    """The variable of a sum, an integral, a limit or the like, once it has been read."""
    variable = None
    if isinstance(tree, Integral | Derivative):
        variable = tree.variable
    elif isinstance(tree, Iterated | Evaluated) and isinstance(tree.below, Relation):
        variable = None if is_statistic(tree) else tree.below.members[0]
    return variable if isinstance(variable, Name) else None


def bound_in(tree: Node) -> set[Name]:
    return set(filter(None, map(bound_by, walk(tree))))


def has_statistic(tree: Node) -> bool:
    return any(map(is_statistic, walk(tree)))


def values_in(tree: Node) -> Iterator[Name]:
    """The symbols that stand for values: neither subscripts nor the heads of functions."""
    pending = [tree]
    while pending:
        node = pending.pop()
        if type(node) is Name:
            yield node
        elif type(node) is not Number:
            pending += (node.arguments if isinstance(node, Apply) else children(node))[::-1]


def indices_of(name: Name) -> list[Node]:
    """The subscript of y_{ij} is two indices, and so is that of y_{i1}."""
    return [
        part
        for index in name.subscript
        for part in (factors_of(index) if all(map(is_plain, factors_of(index))) else (index,))
    ]


def runs_in(parts: tuple[Node, ...]) -> dict[int, tuple[Name, Node, Node]]:
    """The x_{a:b}, x_{<b} and x_a, ..., x_b of a list, by their places, each with its ends."""
    runs: dict[int, tuple[Name, Node, Node]] = {}
    for place, part in enumerate(parts):
        match part, parts[max(place - 1, 0) : place + 2]:
            case Name(_, (first, Text(":"), last)) as x, _:
                runs[place] = x, first, last
            case Name(_, (Relation((Text(""), end), ("<",)),)) as x, _:
                runs[place] = x, ONE, Sum((end, Negative(ONE)))
            case Name("..."), (Name(one, (first,)) as x, _, Name(other, (last,))) if one == other:
                if first == number(2) and parts[max(place - 2, 0)] == Name(one, (ONE,)):
                    first = ONE
                runs[place] = (x, first, last) if isinstance(first, Number) else (x, last, first)
    return runs


def counts_up(items: tuple[Node, ...]) -> bool:
    """As 1, 2, …, n does, and 1, 3, …, 9 does not."""
    shown = items[: items.index(DOTS)] if DOTS in items else ()
    steps = pairwise(getattr(x, "value", None) for x in shown)
    return bool(shown) and all(x is not None and x + 1 == y for x, y in steps)


def terms_of(tree: Node) -> list[Node]:
    """The terms of a sum, or the tree itself, without their signs."""
    if isinstance(tree, Sum):
        return [part for term in tree.terms for part in terms_of(term)]
    return terms_of(tree.operand) if isinstance(tree, Negative) else [tree]


def is_call(tree: Node, *functions: str) -> bool:
    return isinstance(tree, Call) and tree.function in functions


def items_of(node: Node) -> tuple[Node, ...]:
    return node.items if isinstance(node, Listing) and not node.brackets else (node,)


def with_conditions(tree: Node) -> tuple[Node, ...]:
    """The x, y and z of x | y, z."""
    return tuple(children(tree)) if isinstance(tree, Conditional) else (tree,)


def clauses_of(whole: Node) -> list[Node]:
    """The items of a list, with ``a, b > 0`` read as ``a > 0, b > 0``."""
    clauses: list[Node] = []
    for item in reversed(items_of(whole)):
        later = clauses[-1] if clauses else None
        if isinstance(item, Name) and isinstance(later, Relation) and _is_shared(later):
            span = Span(item.span.start, later.span.end)
            item = replace(later, members=(item, *later.members[1:]), span=span)
        clauses.append(item)
    return clauses[::-1]


def _is_shared(chain: Relation) -> bool:
    return chain.operators != ("=",) and isinstance(chain.members[0], Name)


def split_chain(chain: Relation) -> list[Relation]:
    """Each relation sign of a chain with its two sides."""
    signs = chain.signs or (chain.span,) * len(chain.operators)
    return [
        Relation(
            sides, (operator,), signs=(sign,), span=Span(sides[0].span.start, sides[1].span.end)
        )
        for operator, sign, sides in zip(
            chain.operators, signs, pairwise(chain.members), strict=True
        )
    ]
