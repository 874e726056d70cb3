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
    items_of,
)
from concentration.patterns import regex

UNSPECIFIED = regex(
    r"\b(?:for (?:some|most|even|odd|(?:all )?(?:large|but)|at least one)"
    r"|(?:fix|pick|choose|there (?:is|exists)) an?)(?: \w+){0,2} ?\Z"
)
MEMBER = (
    r"(?:training )?(?:ind(?:ex|ices)|hypothes[ie]s|(?:example|point|sample|round|step|time|arm"
    r"|expert|model|classifier|function|coordinate|term|observation|integer)s?)"
)
UNIVERSAL = regex(rf"(?:\A|\b(?:for(?: (?:all|every|each|any))?|whenever)(?: {MEMBER})?) ?\Z")
CHOOSING = regex(r"\b(?:let|fix|for (?:all|every|each)(?: \w+){1,3}) \Z")
RESTRICTING = regex(r"\s+(?:with|such|whose|that|which|for which|satisfying|having|except)\b")
NAMING = regex(r"\b(?:call|say)\b[^.]* if \Z")
OVER_MEMBERS = ("sum", "product", "max", "min", "sup", "inf")


class Extent(NamedTuple):
    """The first and the last index. The last of a class is its size."""

    first: Node
    last: Node

    @property
    def lacks_an_end(self) -> bool:
        return self.first not in (ZERO, ONE) or _is_less(self.last)


SOME, UNREAD = Extent(Name("some"), DOTS), Extent(Name("unread"), DOTS)


class Extents(NamedTuple):
    """A premise on a_i is on every i unless the text narrows it. One on R(h) is on one h."""

    of_indices: Extent | None = None
    of_arguments: tuple[tuple[Name, Extent], ...] = ()


def extents_of(premise: Node, passage: Passage, reading: Reading) -> Extents:
    """Those that its sentence gives."""
    nodes, bound = list(walk(premise)), bound_in(premise)
    indices = {x for y in nodes if type(y) is Name for x in y.subscript if _is_a_letter(x)}
    calls = (x for y in nodes if type(y) is Apply for x in (y.head, *y.arguments))
    arguments = [x for x in dict.fromkeys(calls) if type(x) is Name and _is_a_letter(x)]

    def extent(letters: set[Node]) -> Extent | None:
        if NAMING.search(passage.lead):
            return UNREAD
        sentence = reading.passages_in(reading.sentence_at(passage.formula.span.start))
        text = reading.document.text
        found = [x for each in sentence for x in _extents_in(each, letters, premise, text)]
        return next((x for x in found if x in (SOME, UNREAD)), next(iter(found), None))

    return Extents(
        extent(free) if (free := indices.difference(bound)) else None,
        tuple((x, extent({x}) or UNREAD) for x in arguments if x not in bound),
    )


def _is_a_letter(node: Node) -> bool:
    return type(node) is Name and len(node.name) == 1 and node.name.islower()


def _extents_in(passage: Passage, letters: set[Node], premise: Node, text: str) -> Iterator[Extent]:
    items = items_of(passage.tree)
    for place, item in enumerate(items):
        members = item.members if isinstance(item, Relation) else (item,)
        if letters.isdisjoint(members[:2]) or names_in(item) >= names_in(premise):
            continue
        before = items[place - 1] if place else Text(passage.lead)
        lead = before.text if isinstance(before, Text) else ""
        is_universal = UNIVERSAL.search(lead) and bool(lead or place)
        if UNSPECIFIED.search(lead):
            yield SOME
        elif is_universal and RESTRICTING.match(text, passage.formula.with_delimiters.end):
            yield UNREAD
        elif is_universal and isinstance(item, Relation):
            is_listed = DOTS in items[place:] and item.operators == ("=",)
            yield _extent(item, items[-1] if is_listed else None) or UNREAD
        elif is_universal:
            yield Extent(ONE, INFINITY)
        elif isinstance(item, Relation) or CHOOSING.search(lead):
            yield UNREAD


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


def reaches_beyond(extents: Extents, names: frozenset[str], link: Relation) -> bool:
    """Whether a sum, or the like, may have members of which a premise on these does not speak."""
    binders = (x for x in walk(link) if type(x) is Iterated and x.operator in OVER_MEMBERS)
    for each in binders if any(extents) else ():
        own, inside = _extent(each.below, each.above), list(walk(each.body))
        members = [x for x in inside if type(x) is Name and x.subscript and family(x) in names]
        found = [extent for x, extent in extents.of_arguments if x in walk(each.below or ZERO)]
        for extent in found + [extents.of_indices] * bool(members):
            is_shifted = any(_may_be_later(x) for member in members for x in member.subscript)
            if extent and (extent.last == DOTS or not _covers(extent, own, link, is_shifted)):
                return True
    return False


def _may_be_later(index: Node) -> bool:
    return not (isinstance(index, Name | Number) or _is_less(index))


def _covers(extent: Extent, own: Extent | None, link: Relation, is_shifted: bool) -> bool:
    """An outer index lies among those from 1, and in an equation so does a set that is named."""
    if own is None or (is_shifted and extent.last != INFINITY):
        return not is_shifted
    is_from_one = extent.first in (ZERO, ONE) and not is_call(extent.last, "abs")
    if isinstance(extent.first, Number) and isinstance(own.first, Number):
        has_the_start = extent.first.value <= own.first.value
    else:
        has_the_start = is_from_one or extent.first == own.first
    is_inner = is_call(own.last, "abs") and link.operators == ("=",)
    is_inner |= not set(walk(own.last)).isdisjoint(bound_in(link))
    has_the_end = extent.last in (own.last, INFINITY) or _is_less(own.last, extent.last)
    return has_the_start and (has_the_end or (is_from_one and is_inner))
