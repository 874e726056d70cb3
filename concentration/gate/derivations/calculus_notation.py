"""Spells out what the notation of calculus leaves unsaid: what depends on what, and limits."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

from concentration.gate.notation.context import Context
from concentration.gate.notation.families import CONSTANTS, family, letter
from concentration.gate.notation.links import Link
from concentration.language.syntax.tree import (
    Apply,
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
    Sum,
    children,
    rebuilt,
    substitute,
    walk,
)
from concentration.language.syntax.views import (
    ONE,
    ZERO,
    bound_in,
    is_call,
    is_index,
    is_limit,
    is_statistic,
    minus,
    terms_of,
    values_in,
)
from concentration.patterns import regex

VARYING = regex(r"(?:function of|depend\w* on|involv\w+|posterior of|respect to)\W+([a-z]+)")
OF_BAYES = regex("posterior|prior|bayes")
DEEPEST_CHAIN = 6  # of symbols that depend on each other


def with_dependence(
    sides: tuple[Node, ...], varies: Callable[[Name], bool], shown: tuple[Node, ...] = ()
) -> tuple[Node, ...]:
    """Where dy/dx is printed, y is a function of x throughout, and beside dy/du it is one of u.

    So is a y that the text says ``varies`` or whose slope is ``shown`` nearby, and
    so is the mean of the x_i a function of each.
    """
    depends: dict[Node, list[Node]] = {}
    for node in (node for side in sides for node in walk(side)):
        if not isinstance(node, Derivative):
            continue
        own = getattr(node.variable, "name", "")
        for y in values_in(node.body):
            is_mean = y.name == f"bar {own}" and bool(getattr(node.variable, "subscript", ()))
            is_dependent = y is node.body or is_mean or node.variable in y.subscript or varies(y)
            is_shown = Derivative(y, node.variable) in shown
            is_dependent = (is_dependent and y.name != own) or is_shown
            if is_dependent and node.variable not in depends.setdefault(y, []):
                depends[y].append(node.variable)
    slopes = (node for side in sides for node in walk(side) if isinstance(node, Derivative))
    by = {Name(x.name): x for slope in slopes if isinstance(x := slope.variable, Name)}
    if any(y in depends.get(x, ()) for y, found in depends.items() for x in found):
        depends = {}  # dy/dx beside dx/dy

    def below(y: Node, depth: int = DEEPEST_CHAIN) -> set[Node]:
        found = depends.get(y, []) if depth else []
        return set(found).union(*(below(x, depth - 1) for x in found))

    def changed(node: Node, free: frozenset[Node]) -> Node | None:
        """A ``free`` symbol is the variable of a derivative, and depends on nothing there."""

        def inside(part: Node, more: Iterable[Node] = ()) -> Node:
            return substitute(part, lambda x: changed(x, free.union(more)))

        if isinstance(node, Apply):
            parameters = [by[x] for x in node.head.subscript if x in by]  # the θ of f_θ(x)
            return Apply(node.head, (*map(inside, node.arguments), *parameters))
        if isinstance(node, Derivative) and depends.get(x := node.variable) and x not in free:
            slope = replace(node, body=inside(node.body, [x]))
            return Evaluated(slope, Relation((x, inside(x)), ("=",)))
        if isinstance(node, Name) and (found := depends.get(node)) and node not in free:
            direct = [x for x in found if not any(x in below(other) for other in found)]
            return Apply(node, tuple(inside(x, [node]) for x in direct))
        return None

    return tuple(substitute(x, lambda y: changed(y, frozenset())) for x in sides) if by else sides


def is_by_parts(tree: Node) -> bool:
    """Whether it has ∫ u dv or ∫ v du, whose integrand is no constant."""
    pairs = ({x.body, x.variable} for x in walk(tree) if type(x) is Integral and not x.below)
    return any(pair == {Name("u"), Name("v")} for pair in pairs)


def up_to_a_constant(link: Link, context: Context) -> Link | None:
    """In p(θ | y) ∝ ..., the ratio of the sides stays the same when θ is moved.

    In log p(θ | y) = ... + const, their difference does. To move more is never to pass more.
    """

    def is_constant(x: Node) -> bool:
        if not (isinstance(x, Name) and x.name == "C"):
            return _is_const(x)
        is_free = "fixed" in context.declared(family(x)) and not context.definitions(family(x))
        return is_free and is_call(first, "ln", "log")

    sides, first = (link.left, link.right), (*link.earlier, link.left)[0]
    if link.operator == "propto":
        ratio: Node = Quotient(*sides)
    elif link.operator == "=" and any(map(is_constant, terms_of(link.right))):
        left, right = (_without(x, is_constant) for x in sides)
        ratio = Sum((left, Negative(right), Name("its constant")))
    else:
        return None
    match _under_log(link.opening or first):  # its reading no longer shows which is the variable
        case Apply(Name("script N"), (Conditional((x,), (m, v)),) | (x, m, v)):
            first = Apply(Name("p"), (Conditional((x,), (m, v)),))
    match _under_log(first):
        case Apply(_, (Conditional(parts, given),)):
            parts += _also_varying(given, link, context)
        case Apply(_, parts):
            pass
        case _:
            return None
    if any(type(x) is not Name for x in parts) or {*parts}.isdisjoint(walk(moved := ratio)):
        return None  # as where the sides print only the entries of a vector
    for place, x in enumerate(parts):
        share = Number(Decimal("0.875") ** (place + 1))
        moved = Evaluated(moved, Relation((x, Product((share, x))), ("=",)))
    return replace(link, operator="=", left=ratio, right=moved, first=ratio, starts_chain=False)


def _also_varying(given: tuple[Node, ...], link: Link, context: Context) -> tuple[Node, ...]:
    """The parameters of a likelihood, and those that the sentence names as its variables."""
    words = context.reading.text_at(link.sign.start)
    before = context.document.text[max(context.sentence_start - 80, 0) : context.sentence_start]
    is_likelihood = "likelihood" in words + before and not OF_BAYES.search(words)
    named = VARYING.findall(words)
    names = dict.fromkeys(values_in(Listing(given)))
    return tuple(x for x in names if is_likelihood or letter(x.name).lower() in named)


def _under_log(tree: Node) -> Node:
    return children(tree)[0] if is_call(tree, "ln", "log") and children(tree) else tree


def _without(side: Node, is_constant: Callable[[Node], bool]) -> Node:
    """Only a constant that is added drops out, and not one that is a factor."""
    if isinstance(side, Sum | Negative):
        return rebuilt(side, lambda x: _without(x, is_constant))
    return ZERO if is_constant(side) else side


def _is_const(tree: Node) -> bool:
    """It may be numbered, but one with a letter below it may depend on that letter."""
    is_word = isinstance(tree, Name) and tree.name in ("const", "constant")
    return is_word and all(type(x) is Number for x in children(tree))


def with_constant_gap(left: Node, right: Node) -> tuple[Node, ...] | None:
    """A "+ const" takes up a difference that stays the same when every symbol is drawn anew."""
    if type(right) is not Sum or not _is_const(right.terms[-1]):
        return None

    def other(x: Node) -> Node | None:
        if isinstance(x, Name) and x.name not in CONSTANTS:
            return replace(x, name=f"other {x.name}")
        return None

    gap = _without(minus(left, right), _is_const)
    return tuple(Sum((x, Name("its constant"))) for x in (gap, substitute(gap, other)))


def combined_limits(side: Node) -> Iterator[Node]:
    """The limits and integrals of known functions that a side combines, and what it divides by.

    The laws of limits hold only if each of these has a finite value.
    """

    def is_limiting(node: Node) -> bool:
        return is_limit(node) or (isinstance(node, Integral) and node.above is not None)

    def outermost(tree: Node) -> list[Node]:
        if is_limiting(tree):  # \lim a \cdot \lim b may be parsed as one inside the other
            return [tree, *(x for x in outermost(children(tree)[-1]) if type(x) is Iterated)]
        return [x for part in children(tree) for x in outermost(part)]

    if len(parts := outermost(side)) > 1:
        below = (x.denominator for x in walk(side) if isinstance(x, Quotient))
        parts += [Quotient(ONE, x) for x in below if is_limiting(x)]
        for part in parts:
            bound = bound_in(part)
            is_indexed = any(is_index(x, part) for x in bound if x)
            if not (is_indexed or any(type(x) is Apply or is_statistic(x) for x in walk(part))):
                yield part


def between_two_places(sides: tuple[Node, ...]) -> tuple[Node, ...] | None:
    """The change of each side over an interval, if one has an antiderivative."""
    found = {
        n.variable for side in sides for n in walk(side) if type(n) is Integral and not n.below
    }
    inner = (y for side in sides for x in walk(side) if type(x) is Quotient for y in walk(x))
    if len(found) != 1 or any(type(y) is Integral and not y.below for y in inner):
        return None  # in a fraction it is a total, and no antiderivative
    x, start, end = found.pop(), Name("its start"), Name("its finish")

    def change(node: Node) -> Node | None:
        if isinstance(node, Integral) and not node.below:
            return Integral(node.body, x, start, x)
        return None

    if not all(any(type(n) is Name and n == x for n in walk(side)) for side in sides):
        return None
    return tuple(Evaluated(substitute(s, change), Relation((x, start), ("=",)), end) for s in sides)
