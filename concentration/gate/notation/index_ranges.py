"""For which indices the text says something, as in "a_i > 0 for some i"."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from concentration.errors import InputError
from concentration.gate.notation.dots import limits
from concentration.gate.notation.families import family, names_in
from concentration.gate.notation.passages import Passage, Reading
from concentration.language.syntax.tree import (
    Apply,
    Iterated,
    Name,
    Negative,
    Node,
    Number,
    Relation,
    Sum,
    Text,
    walk,
)
from concentration.language.syntax.views import (
    DOTS,
    INFINITY,
    ONE,
    ZERO,
    bound_in,
    is_call,
    is_statistic,
    items_of,
)
from concentration.patterns import regex

UNSPECIFIED = regex(
    r"\b(?:for (?:some|most|even|odd|(?:all )?(?:large|but)|at least one)"
    r"|(?:fix|pick|choose|there (?:is|exists)) an?)(?: \w+){0,2} ?\Z"
)
NARROWED = regex(r"\bfor (?:all|every|each) (?:\w+ ){2}\Z")  # as in "for every bad arm i"
NAMING = regex(r"\b(?:call|say)\b[^.]* if \Z")
MODEL = Name("h")


class Extent(NamedTuple):
    """The first and the last index. The last of a class is its size."""

    first: Node
    last: Node

    @property
    def lacks_an_end(self) -> bool:
        return self.first not in (ZERO, ONE) or _is_less(self.last)


SOME, UNREAD = Extent(Name("some"), DOTS), Extent(Name("unread"), DOTS)


def extent_of(premise: Node, passage: Passage, reading: Reading) -> Extent | None:
    """That which its sentence gives to an index of the premise, if it gives one."""
    nodes = list(walk(premise))
    indices = {x for y in nodes if type(y) is Name for x in y.subscript if _is_a_letter(x)}
    indices |= {MODEL for y in nodes if type(y) is Apply and MODEL in y.arguments}
    if not (indices := indices.difference(bound_in(premise))):
        return None
    if NAMING.search(passage.lead):
        return UNREAD
    sentence = reading.passages_in(reading.sentence_at(passage.formula.span.start))
    found = [x for each in sentence for x in _extents_in(each, indices, premise)]
    return next((x for x in found if x in (SOME, UNREAD)), next(iter(found), None))


def _is_a_letter(node: Node) -> bool:
    return type(node) is Name and len(node.name) == 1 and node.name.islower()


def _extents_in(passage: Passage, indices: set[Node], premise: Node) -> Iterator[Extent]:
    items = items_of(passage.tree)
    for place, item in enumerate(items):
        members = item.members if isinstance(item, Relation) else (item,)
        if indices.isdisjoint(members[:2]) or names_in(item) >= names_in(premise):
            continue
        before = items[place - 1] if place else Text(passage.lead)
        lead = before.text if isinstance(before, Text) else ""
        if UNSPECIFIED.search(lead):
            yield SOME
        elif NARROWED.search(lead):
            yield UNREAD
        elif isinstance(item, Relation):
            is_listed = DOTS in items[place:] and item.operators == ("=",)
            yield _extent(item, items[-1] if is_listed else None) or UNREAD


def _extent(below: Node | None, above: Node | None) -> Extent | None:
    if isinstance(below, Relation) and getattr(below.members[-1], "name", "").startswith("black"):
        return Extent(ONE, INFINITY)
    with suppress(InputError):
        _, first, last = limits(below, INFINITY if above == DOTS else above)
        return Extent(first, last) if last else None
    return None


def _is_less(last: Node, than: Node | None = None) -> bool:
    start, *rest = last.terms if isinstance(last, Sum) else (last,)
    return {*map(type, rest)} == {Negative} and than in (None, start)


def reaches_beyond(extent: Extent | None, names: frozenset[str], link: Node) -> bool:
    """Whether a sum, or the like, may have members of these families outside their extent."""
    binders = (x for x in walk(link) if type(x) is Iterated and not is_statistic(x))
    for each in binders if extent else ():
        if names & _varying_in(each.body):
            own = _extent(each.below, each.above)
            if extent in (SOME, UNREAD) or (extent and own and not _covers(extent, own, link)):
                return True
    return False


def _varying_in(body: Node) -> set[str]:
    called = {family(x.head) for x in walk(body) if type(x) is Apply}
    return called | {name for name in names_in(body) if name.endswith("_")}


def _covers(extent: Extent, own: Extent, link: Node) -> bool:
    """A set that is only named lies among the indices from 1, and so does an outer index."""
    is_from_one = extent.first in (ZERO, ONE) and not is_call(extent.last, "abs")
    if isinstance(extent.first, Number) and isinstance(own.first, Number):
        has_the_start = extent.first.value <= own.first.value
    else:
        has_the_start = is_from_one or extent.first == own.first
    is_inner = is_call(own.last, "abs") or not set(walk(own.last)).isdisjoint(bound_in(link))
    has_the_end = extent.last in (own.last, INFINITY) or _is_less(own.last, extent.last)
    return has_the_start and (has_the_end or (is_from_one and is_inner))
