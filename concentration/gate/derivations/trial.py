"""Compares the two sides of a link at random points that meet the hypotheses."""

import math
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import chain, product
from typing import Any

from flint import arb, arb_mat

from concentration.arithmetic.precision import working_bits
from concentration.gate.derivations.chance import Point
from concentration.gate.derivations.draws import Bounds, Draws
from concentration.gate.derivations.sampling import SIGNS, Unreadable, entries_of, vanishes
from concentration.gate.derivations.shapes import Shapes, shapes_of
from concentration.gate.derivations.solving import solve, to_zero
from concentration.gate.notation.families import family
from concentration.gate.notation.kinds import Kinds
from concentration.language.syntax.tree import (
    Call,
    Iterated,
    Listing,
    Name,
    Negative,
    Node,
    Product,
    Relation,
    Sum,
    replaced,
    walk,
)
from concentration.language.syntax.views import (
    ONE,
    ZERO,
    bound_by,
    is_limit,
    is_numeric,
    is_simple,
    minus,
    number,
    values_in,
)
from concentration.language.values.calculus import Divergent
from concentration.language.values.fields import EvaluationError, Imprecise, Quick, Value
from concentration.language.values.scope import Scope

BITS = 192
INSIDE = 0.125  # how far from the open end of a range it is tried
FEWEST_POINTS, POINTS, PIECEWISE_POINTS = 3, 8, 40
SPARE_POINTS = 32  # at which a side may have no value
ENOUGH_STEPS = 800  # after these, the fewest points will do
FAR, FARTHEST = 70, 2000  # whole numbers
FURTHER_STEPS = 6000  # for a point with one
TOO_MUCH = "it takes too much work to evaluate"
NO_VALUE = (EvaluationError, Imprecise, ArithmeticError, ValueError, TypeError)


class Finding(Enum):
    AGREES = auto()
    DIFFERS = auto()
    OPEN = auto()


@dataclass
class Result:
    finding: Finding
    why: str = ""  # of an open one
    point: dict[Hashable, Any] = field(default_factory=dict)  # where the sides differ
    values: tuple[Value, ...] = ()
    count: int = 0  # of the points at which they agree
    is_partial: bool = False  # at some point one side had a value, and the other surely none


@dataclass
class Budget:
    """The steps that are left for one link. Steps, unlike seconds, are the same everywhere."""

    steps: int


class Trial:
    """``equations`` are made true at each point by moving one value. ``conditions`` pick points."""

    def __init__(
        self,
        link: Relation,
        conditions: list[Relation],
        equations: list[Relation],
        kinds: Kinds,
        scope: Scope,
        budget: Budget,
    ) -> None:
        self.link, self.conditions, self.kinds, self.scope = link, conditions, kinds, scope
        self.gaps, self.ties = list(map(_gap, equations)), list(map(_gap, kinds.events))
        self.budget, self.memory = budget, dict[int, Any]()
        self.shapes: Shapes | None = None
        self.bounds: Bounds = {}

    def run(self, *, formally: bool) -> Result:
        with working_bits(BITS):
            try:
                if self.kinds.has_matrices:
                    others = [*self.conditions, *self.gaps]
                    self.shapes = shapes_of(self.link.members, others, self.kinds)
            except EvaluationError as error:
                return Result(Finding.OPEN, str(error))
            self.bounds = dict(self._bounds())
            return self._run(formally)

    def _run(self, formally: bool) -> Result:
        kinds, start = self.kinds, self.budget.steps
        is_piecewise = kinds.is_piecewise or self.link.operators != ("=",)
        is_piecewise |= bool(kinds.events and not formally)
        wanted = PIECEWISE_POINTS if is_piecewise else POINTS
        fewest = 4 * FEWEST_POINTS if is_piecewise and formally else FEWEST_POINTS
        if not kinds.names - kinds.indices and not is_piecewise and not formally:
            wanted = fewest = 1
        enough, hopeless = ENOUGH_STEPS * (1 + 15 * is_piecewise), 30 * ENOUGH_STEPS
        if self.link.operators != ("=",):  # points only spare it the search for a proof
            enough = hopeless = 3 * ENOUGH_STEPS
            fewest = FEWEST_POINTS
        is_lucky = kinds.random and is_piecewise and not formally and self.link.operators == ("=",)
        least = POINTS if is_lucky else fewest  # on a few outcomes, two events may coincide
        least *= 2 if is_lucky and max(kinds.numbers, default=0) > 2 else 1  # or none lie so far
        are_limits = all(map(is_limit, self.link.members))
        may_be_idle = kinds.names - kinds.indices if are_limits and not formally else kinds.names
        count = vanishing = 0
        is_partial = False
        why = "no point was found that meets its hypotheses"
        for seed in range(wanted + SPARE_POINTS):
            spent = start - self.budget.steps
            is_enough = count >= least and seed > 3 and spent > enough
            is_hopeless = not count and seed > 0 and spent > hopeless * (1 if seed > 7 else 3)
            if self.gaps and not count:
                is_hopeless = seed > (3 if spent > 6 * ENOUGH_STEPS else 9)
            if count >= wanted or is_enough or is_hopeless:
                break
            if self.budget.steps <= 0:
                why = TOO_MUCH
                break
            point = self.point(seed, formally)
            try:
                if not self._prepare(point):
                    continue
                values = self._sides_at(point)
                finding = compared(self.link.operators[0], *values)
            except Unreadable as error:
                return Result(Finding.OPEN, str(error))
            except NO_VALUE as error:
                why = str(error) if isinstance(error, EvaluationError) else "a side has no value"
                continue
            finally:
                self.budget.steps = point.field.steps_left
            if finding is Finding.DIFFERS:
                return Result(finding, point=point.draws.values, values=values)
            if finding is Finding.OPEN:
                why = "a side has no value at the points that were tried"
                is_partial |= sum(map(_is_void, values)) == 1
            elif vanishes(values[0]) and may_be_idle and not any(map(_shows_0, self.link.members)):
                vanishing += 1
            else:
                count += 1
        if count >= fewest:
            return self._at_ends(formally, Result(Finding.AGREES, "", {}, (), count, is_partial))
        return Result(
            Finding.OPEN, "both sides are 0 wherever they were tried" if vanishing else why
        )

    def _sides_at(self, point: Point) -> tuple[Value, ...]:
        return tuple(_value_or_nan(point, side) for side in self.link.members)

    def _at_ends(self, formally: bool, result: Result) -> Result:
        """Random points miss the ends of a range and ties, and an equation may fail only there."""
        for x, end, step in self._edges():
            for seed in range(FEWEST_POINTS):
                point = self.point(seed, formally)
                try:
                    if not (self._put(point, x, end, step) and self._prepare(point)):
                        continue
                    values = self._sides_at(point)
                    if compared("=", *values) is Finding.DIFFERS:
                        return Result(Finding.DIFFERS, point=point.draws.values, values=values)
                    voids = sum(map(_is_void, values))  # both sides may take 0 log 0 for 0
                    result.is_partial |= voids == 1 or (voids == 2 and self.kinds.has_calculus)
                except NO_VALUE:
                    result.is_partial |= self._is_open(x, step) and self._diverges(point)
                finally:
                    self.budget.steps = point.field.steps_left
                break
        for point in self._further_points(formally):
            with suppress(*NO_VALUE):
                values = self._sides_at(point)
                if compared("=", *values) is Finding.DIFFERS:
                    return Result(Finding.DIFFERS, point=point.draws.values, values=values)
        return result

    def _further_points(self, formally: bool) -> Iterator[Point]:
        """Ties at each jump, and whole numbers beyond those that are printed.

        Each has a few steps of its own, and is passed over if it needs more.
        """
        kinds = self.kinds
        if self.link.operators != ("=",) or self.gaps:
            return
        is_felt = not (kinds.slopes or (kinds.has_calculus and not kinds.random))
        jumps = [_at_first_terms(x, self.link) for x in dict.fromkeys(kinds.jumps) if is_felt]
        printed = max((x for x in kinds.numbers if x < FARTHEST), default=0)
        sizes = [FAR] * kinds.is_piecewise + [int(printed) + 2] * (printed > 4)
        counts = [x for x in kinds.whole if x[-1] != "_" and x not in kinds.places | kinds.random]
        counts = [x for x in counts if x not in kinds.indices and not kinds.has_matrices]
        wholes = [(x, k) for x in counts for k in sizes + [1] * (x in kinds.unrestricted)]
        moves: list[tuple[Node | tuple[str, int], int]]
        moves = [*product(jumps, range(FEWEST_POINTS)), *product(wholes, [0])]
        for move, seed in moves:
            point = self.point(seed, formally)
            point.field.steps_left = FURTHER_STEPS
            with suppress(*NO_VALUE):
                if not isinstance(move, Node):
                    point.draws.values.update([move])
                elif not solve(point, [move], set()):
                    to_zero(point, move, set())
                if self._prepare(point):
                    yield point

    def _edges(self) -> Iterator[tuple[Name, Node, int]]:
        """Just inside an open end, only an integral or the like can go wrong."""
        kinds = self.kinds
        if self.link.operators != ("=",) or self.gaps:
            return
        for x, end, step in chain(*map(_ends, self.conditions), self._special_values()):
            is_number = family(x) not in kinds.random | kinds.arrays
            if is_number and (kinds.has_calculus or not self._is_open(x, step)):
                yield x, end, step

    def _is_open(self, x: Name, step: int) -> bool:
        return bool(step) and family(x) not in self.kinds.whole

    def _put(self, point: Point, x: Name, end: Node, step: int) -> bool:
        """Whether the symbol can take the value at an end, or a step inside it."""
        value, is_whole = point.value_of(end), family(x) in self.kinds.whole
        value = value + step if is_whole else arb(value) + step * INSIDE
        point.draws.values[point.key(x, {})] = value
        return not is_whole or type(value) is int

    def _diverges(self, point: Point) -> bool:
        with suppress(*NO_VALUE):
            return _is_void(_value_or_nan(point, self.link.members[0]))
        return False

    def _special_values(self) -> Iterator[tuple[Name, Node, int]]:
        """Where a side jumps or may divide by 0. Integrals and slopes do not feel them."""
        kinds = self.kinds
        if kinds.has_calculus or kinds.slopes:
            return
        for border in kinds.borders:
            yield from ((x, end, 0) for x, end, _ in _ends(border))
        if kinds.has_steps or kinds.unrestricted:
            names = [x for x in dict.fromkeys(values_in(self.link)) if is_simple(x)]
            names = [x for x in names if x.name in kinds.names - kinds.whole.keys()]
            for x in (x for x in names if kinds.has_steps or x.name in kinds.unrestricted):
                values = (*map(number, (0, 1, -1)), *(y for y in names if y != x))
                yield from ((x, value, 0) for value in values if x.name not in kinds.positive)

    def has_value(self, part: Node) -> bool:
        """Whether a part of the link, when it is computed, is finite at one of a few points."""
        with working_bits(BITS):
            for seed in (2, 0, 1, 4):
                point = self.point(seed, formally=False)
                try:
                    if self._prepare(point) and arb(point.value_of(part)).is_finite():
                        return True
                except NO_VALUE:
                    pass
                finally:
                    self.budget.steps = point.field.steps_left
        return False

    def point(self, seed: int, formally: bool) -> Point:
        field = Quick(BITS)
        field.steps_left = self.budget.steps
        draws = Draws(seed, self.kinds, self.bounds, self.shapes)
        point = Point(field, self.scope, draws, self.memory)
        point.formally = formally
        return point

    def _bounds(self) -> Iterator[tuple[str, tuple[float, float]]]:
        """The numbers between which each symbol is said to lie, so that few points are wasted."""
        known: Bounds = {}
        for condition in self.conditions:
            for x, end, is_upper in _limits(condition):
                low, high = known.get(family(x), (-math.inf, math.inf))
                try:
                    value = float(self.point(0, True).end(end, {}))
                except NO_VALUE:
                    continue
                known[family(x)] = (low, min(high, value)) if is_upper else (max(low, value), high)
        yield from known.items()

    def _prepare(self, point: Point) -> bool:
        held: set[Hashable] = set()
        if not solve(point, self.gaps, held):
            return False
        for condition in self.conditions if not held else ():
            _meet(point, condition)
        seed = point.draws.seed
        if self.ties and not point.formally and seed % 2:  # or < could pass for ≤
            gap = self.ties[seed // 2 % len(self.ties)]
            if not solve(point, [gap], set(held)) and not isinstance(gap, Sum):
                to_zero(point, gap, held)
        point.is_settled = True
        return all(map(point.is_met, self.conditions))


def _shows_0(side: Node) -> bool:
    if isinstance(side, Product):
        return any(map(_shows_0, side.factors))
    terms = side.terms if isinstance(side, Sum) else ()
    return is_numeric(side) or (len(terms) == 2 and Negative(terms[0]) == terms[1])


def _at_first_terms(part: Node, link: Relation) -> Node:
    """With the first value of each index of the sums around it."""
    firsts: dict[Node, Node] = {}
    for sign in walk(link):
        if type(sign) is Iterated and isinstance(sign.below, Relation) and bound_by(sign):
            index, first = sign.below.members[:2]
            firsts[index] = replaced(first, firsts) if sign.above else ONE
    return replaced(part, firsts)


def _gap(relation: Relation) -> Node:
    left, right = relation.members[:2]
    return left if right == ZERO else minus(left, right)


def _limits(condition: Relation) -> Iterator[tuple[Name, Node, bool]]:
    (left, right), (sign,) = condition.members, condition.operators
    if sign == "in" and isinstance(left, Name) and isinstance(right, Listing):
        ends = zip(right.items, (False, True), strict=True)
        yield from ((left, end, is_upper) for end, is_upper in ends if is_numeric(end))
    elif sign in ("<", "<=", ">", ">="):
        for x, end, is_upper in ((left, right, "<" in sign), (right, left, ">" in sign)):
            if isinstance(x, Name) and is_numeric(end) and not any(values_in(Listing(x.subscript))):
                if not x.subscript:
                    yield x, end, is_upper
            elif isinstance(x, Name) and is_numeric(end):
                yield x, end, is_upper  # what is said of x_i is said of each


def _ends(condition: Relation) -> Iterator[tuple[Name, Node, int]]:
    """Each symbol with its bound, and the step from the bound to a whole number that is allowed."""
    match condition:
        case Relation((Name() as x, Listing((low, high), brackets)), ("in",)):
            yield from ((x, low, brackets[0] == "("), (x, high, -(brackets[1] == ")")))
        case Relation((Call("abs", (Name() as x,)), end), ("<=",)):
            yield from ((x, end, 0), (x, Negative(end), 0))
        case Relation((left, right), ("<" | "<=" | ">" | ">=" as sign,)):
            step = {"<": -1, ">": 1}.get(sign, 0)
            if isinstance(left, Name):
                yield left, right, step
            elif isinstance(right, Name):
                yield right, left, -step


def _meet(point: Point, condition: Relation) -> None:
    """Move a symbol to the right side of its bound, as m in m ≥ 1/ε."""
    (sign,), draws = condition.operators, point.draws
    if sign not in ("<", "<=", ">", ">=") or point.kinds.random or point.is_met(condition):
        return
    for x, bound, way in zip(condition.members, condition.members[::-1], (1, -1), strict=True):
        if (
            isinstance(x, Name)
            and not x.subscript
            and type(draws.values.get(x.name)) is not arb_mat
        ):
            way *= 1 if ">" in sign else -1
            end, room = float(arb(point.value_of(bound))), 3 * draws.chance("room", x.name) ** 2
            if x.name in point.kinds.whole:
                draws.values[x.name] = round(end + way * (0.6 + room))
            else:
                draws.values[x.name] = arb(end + way * room * (abs(end) or 1) / 3)
            return


def _value_or_nan(point: Point, side: Node) -> Value:
    try:
        return point.value_of(side)
    except Divergent:
        return arb("nan")


def _is_void(value: Value) -> bool:
    return type(value) is arb and value.mid().is_nan()


def compared(operator: str, left: Value, right: Value) -> Finding:
    """Balls that overlap agree only if they are tight."""
    lefts, rights = entries_of(left), entries_of(right)
    if len(lefts) != len(rights):
        if not any(type(side) is int and side == 0 for side in (left, right)):
            raise Unreadable("the shapes of its vectors and matrices do not fit")
        lefts, rights = lefts * len(rights), rights * len(lefts)
    if not all(x.is_finite() for x in lefts + rights):
        return Finding.OPEN
    finding = Finding.AGREES
    for x, y in zip(lefts, rights, strict=True):
        gap = x - y
        if not gap.contains(0):
            if (1 if gap > 0 else -1) not in SIGNS[operator]:
                return Finding.DIFFERS
        elif not (gap.rad() < abs(x) * 1e-6 or (vanishes(x) and vanishes(y))):
            finding = Finding.OPEN
        elif 0 not in SIGNS[operator]:
            return Finding.DIFFERS if gap.is_zero() else Finding.OPEN
    return finding
