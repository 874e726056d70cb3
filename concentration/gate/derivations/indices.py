"""What random points miss about indices: two may be equal, and a limit may be random."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from concentration.gate.notation.context import Context
from concentration.gate.notation.dots import from_linear, linear
from concentration.gate.notation.families import is_capital, letter, names_in, spelled
from concentration.gate.notation.kinds import Kinds, outside_statistics
from concentration.language.syntax.tree import (
    Conditional,
    Iterated,
    Listing,
    Name,
    Node,
    Relation,
    Sum,
    children,
    replaced,
    walk,
)
from concentration.language.syntax.views import (
    ONE,
    ZERO,
    bound_by,
    is_call,
    is_statistic,
    minus,
    values_in,
)

INDICES = {Name(x + prime) for x in "cijklmnrst" for prime in ("", "'")}


def meetings(link: Relation, kinds: Kinds, context: Context) -> Iterator[tuple[Name, Node]]:
    """Each free index, with a value at which it picks the same term as another subscript."""
    is_sensitive = kinds.independent or bool(kinds.slopes)  # else only two plain indices matter
    for name, indices in _subscripts(link):
        is_listed = kinds.independent and name in context.usage.sizes
        for pair in combinations(indices, 2):
            gap = {x: c for x, c in (linear(minus(*pair)) or {}).items() if c}
            has_lag = Sum in map(type, pair)
            for x in (x for x in gap if type(x) is Name and abs(gap[x]) == 1):
                is_free = x in INDICES or has_lag or (is_listed and not is_capital(x.name))
                is_count = x.name in ("m", "n") and gap.keys() <= {x, ONE}  # X_1, ..., X_n are many
                if {*pair} <= INDICES or (is_sensitive and is_free and not is_count):
                    yield x, from_linear({y: -c / gap[x] for y, c in gap.items() if y != x})
                    break


def _subscripts(link: Relation) -> Iterator[tuple[str, list[Node]]]:
    """Those in one place below one letter. The i and the j of x_ij may count other things."""
    nodes = list(walk(link))
    places: dict[tuple[str, int], set[Node]] = {}
    for x in (x for x in nodes if type(x) is Name):
        for axis, index in enumerate(x.subscript):
            places.setdefault((x.name, axis), set()).add(index)
    if entries := [Listing(tuple(children(x)[1:])) for x in nodes if is_call(x, "entry")]:
        places["", 0] = set[Node]().union(*map(values_in, entries), *places.values())
    bound = set(map(bound_by, nodes))
    for (name, _), found in places.items():
        if len(free := [x for x in found if bound.isdisjoint(walk(x))]) > 1:
            yield name, sorted(free, key=spelled)


def with_value(relation: Relation, index: Node, value: Node) -> Relation:
    members = (replaced(x, {index: value}) for x in relation.members)
    return replace(relation, members=tuple(members))


def has_random_length(link: Relation, context: Context) -> bool:
    """Whether a sum has, under a mean that is not conditioned on its limits."""
    for mean in filter(is_statistic, walk(link)):
        given = [y for x in children(mean) if type(x) is Conditional for y in x.conditions]
        known = names_in(Listing(tuple(getattr(x, "members", (x,))[0] for x in given)))
        for sign in (x for x in _own_parts(mean) if type(x) is Iterated and x.above):
            ends = Listing((*getattr(sign.below, "members", ())[1:], sign.above or ZERO))
            if any(_may_be_random(name, context) for name in names_in(ends) - known):
                return True
    return False


def _own_parts(mean: Node) -> Iterator[Node]:
    """Without those of the conditional means in it."""
    for part in children(mean):
        if not (is_statistic(part) and Conditional in map(type, children(part))):
            yield from (part, *_own_parts(part))


def _may_be_random(count: str, context: Context) -> bool:
    """A small letter must be shown to be. For a capital or a τ, a hint is enough."""
    said, usage = context.declared(count), context.usage
    if "fixed" in said:
        return False
    parts = {x for each in context.definitions(count)[:1] for x in outside_statistics(each.body)}
    is_made = any(is_capital(x) and x[-1] == "_" for x in parts)  # of the terms
    if is_made or "distributed" in said or not usage.random.isdisjoint({count, *parts}):
        return True
    moments = (x for key in ("law", "statistic") for x in context.definitions(key))
    is_hinted = count in usage.averaged or any(x.subjects == {count} for x in moments)
    is_hinted |= "independent" in said or "random sums" in usage.topics
    is_process = count in usage.functions
    return (is_capital(count) or letter(count) in ("tau", "nu")) and (is_hinted or is_process)
