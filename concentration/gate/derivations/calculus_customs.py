"""The customs of calculus: limits that are left out, differentials and primes."""

from dataclasses import replace
from itertools import permutations

from concentration.gate.derivations.calculus_notation import is_by_parts
from concentration.gate.derivations.densities import Custom, as_custom
from concentration.gate.notation.context import Context
from concentration.gate.notation.definitions import ARITHMETIC, key_of
from concentration.gate.notation.families import family
from concentration.language.records import changed
from concentration.language.syntax.printing import as_latex
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Derivative,
    Evaluated,
    Integral,
    Iterated,
    Listing,
    Name,
    Negative,
    Node,
    Number,
    Power,
    Product,
    Relation,
    children,
    substitute,
    walk,
)
from concentration.language.syntax.views import INFINITY, ONE, bound_by, is_call, number, values_in


def whole_line(sides: Listing, _: Context) -> Custom:
    """An integral with no limits is over all values, if the other side is no function of them."""

    def is_open(node: Node) -> bool:
        return isinstance(node, Integral) and not node.below

    def free(node: Node) -> set[Name]:
        inside = {node} if isinstance(node, Name) else set[Name]().union(*map(free, children(node)))
        return inside - {bound_by(node)} if isinstance(node, Integral) else inside

    def change(node: Node) -> Node | None:
        if not (isinstance(node, Integral) and is_open(node)):
            return None
        return Integral(substitute(node.body, change), node.variable, Negative(INFINITY), INFINITY)

    found = [{bound_by(x) for x in walk(side) if is_open(x)} for side in sides.items]
    is_definite = any(found) and not all(found) and free(sides).isdisjoint(set().union(*found))
    return change, ["an integral with no limits is over all values"] * is_definite


def infinite_limit(sides: Listing, _: Context) -> Custom:
    """What is made of powers and logarithms does not swing, so a few far values show its way."""
    limit, value = sides.items
    way = {INFINITY: ONE, Negative(INFINITY): Negative(ONE)}.get(value)
    if not (way and isinstance(limit, Iterated) and limit.operator == "lim"):
        return as_custom({})
    is_steady = all(
        isinstance(x, (*ARITHMETIC, Name, Number, Power, Evaluated, Relation))
        or is_call(x, "exp", "ln", "log", "log2", "sqrt", "root", "abs")
        for x in walk(limit.body)
    )
    for power in (x for x in walk(limit.body) if isinstance(x, Power)):
        is_steady &= type(power.base) is not Negative
        is_steady &= {*values_in(power.exponent)} <= {bound_by(limit)}  # else a large one may win
    meanings = {limit: Call("growth", (limit,)), value: way}
    return meanings.get, ["it goes on as it does at the far values that were tried"] * is_steady


def by_parts(sides: Listing, context: Context) -> Custom:
    """In ∫ u dv, both are functions of x: those that the text gives, or else any."""
    x, u, v = map(Name, "xuv")
    if not is_by_parts(sides):
        return as_custom({})
    said = [each for y in "uv" for each in context.definitions(y)[:1] if x in walk(each.body)]
    is_general = not said[1:] or x not in walk(sides)
    bodies = {y: Apply(y, (x,)) for y in (u, v)} if is_general else {y.head: y.body for y in said}

    def change(node: Node) -> Node | None:
        if isinstance(node, Integral) and not node.below and node.variable in (u, v):
            slope = Derivative(substitute(node.variable, change), x)
            return Integral(Product((substitute(node.body, change), slope)), x)
        return bodies.get(node)  # type: ignore[call-overload]

    return change, ["u and v are functions of x"] if is_general else [y.text for y in said]


def differentials(sides: Listing, context: Context) -> Custom:
    """After u = g(x), du is g'(x) dx, in an indefinite integral too."""
    integrals = [x for x in walk(sides) if isinstance(x, Integral) and not x.below]
    steps = [replace(x, name=x.name[2:]) for x in values_in(sides) if x.name.startswith("d ")]
    variables = dict.fromkeys((*steps, *(x.variable for x in integrals)))
    for u, x in permutations(variables, 2):
        said = next(iter(context.definitions(key_of(u))), None)
        if said and said.head == u and x in walk(said.body) and isinstance(u, Name):
            break
    else:
        return as_custom({})
    slope = Derivative(said.body, x)

    def change(node: Node) -> Node | None:
        if isinstance(node, Integral) and node.variable == u and not node.below:
            return Integral(Product((substitute(node.body, change), slope)), x)
        if node == replace(u, name=f"d {u.name}"):
            return Product((slope, changed(x, name=f"d {getattr(x, 'name', '')}")))
        return said.body if node == u else None

    return change, [said.text]


def functions_with_primes(sides: Listing, context: Context) -> Custom:
    """Beside (uv)', or where the text calls y a function, y' is its slope by x."""
    names, nodes = set(values_in(sides)), list(walk(sides))
    primed = {x: replace(x, name=x.name.rstrip("'")) for x in names if x.name.endswith("'")}
    is_shown = any(is_call(node, "prime") for node in nodes)
    said = [each for y in primed.values() for each in context.definitions(family(y))[:1]]
    shared = [x for x in map(Name, "xt") if all(x in walk(each.body) for each in said)]
    if said and len(said) == len(primed) and shared:
        bodies = {each.head: each.body for each in said}
        for slope, y in primed.items():
            order = number(slope.name.count("'"))
            bodies[slope] = Derivative(bodies.get(y, y), shared[0], order)
        return bodies.get, [each.text for each in said]
    if not (is_shown or any("varying" in context.declared(family(y)) for y in primed.values())):
        return as_custom({})
    x = next(filter(None, map(bound_by, nodes)), Name("x"))
    functions = {*primed, *primed.values()} - {x}

    def change(node: Node) -> Node | None:
        if isinstance(node, Call) and node.function == "prime":
            return Derivative(substitute(node.arguments[0], change), x)
        return Apply(node, (x,)) if isinstance(node, Name) and node in functions else None

    plain = sorted(map(as_latex, set(primed.values())))
    return change, [f"{y} is a function of {as_latex(x)}" for y in plain]
