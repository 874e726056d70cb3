"""Moves the values of a point until the equations that a link may follow from are true."""

from collections.abc import Hashable
from contextlib import suppress

from flint import arb, arb_mat

from concentration.gate.derivations.chance import Point
from concentration.gate.derivations.draws import uniform
from concentration.gate.derivations.sampling import Unreadable, entries_of, vanishes
from concentration.language.syntax.tree import Node
from concentration.language.values.fields import EvaluationError

LARGEST_EQUATION = 600  # steps
MOST_UNKNOWNS, MOST_STEPS = 40, 10_000  # of a system
NUDGE, DOUBT = 2.0**-60, 1e-22


def solve(point: Point, gaps: list[Node], held: set[Hashable]) -> bool:
    """Make each gap 0 by one value of its own, or else all of them together."""
    draws = point.draws
    for gap in gaps:
        draws.touched = {}
        steps, start = point.field.steps_left, point.value_of(gap)
        if steps - point.field.steps_left > LARGEST_EQUATION:
            raise Unreadable("an equation is too large to be solved")
        free = [key for key in draws.touched if key not in held]
        held.update(draws.touched)
        if type(start) is arb_mat or not (vanishes(start) or _by_secants(point, gap, free)):
            return not point.kinds.events and _jointly(point, gaps)
    return True


def to_zero(point: Point, gap: Node, held: set[Hashable]) -> None:
    """After `solve` has failed. A product is 0 where a factor is, which secants do not reach."""
    draws = point.draws
    for key in [x for x in draws.touched if x not in held and x not in point.kinds.positive]:
        draws.values[key] = (old := draws.values[key]) * 0
        with suppress(EvaluationError):
            if vanishes(point.value_of(gap)):
                return
        draws.values[key] = old


def _by_secants(point: Point, gap: Node, free: list[Hashable]) -> bool:
    draws, start = point.draws, point.value_of(gap)
    free = [key for key in free if type(draws.values[key]) is arb]
    free.sort(key=lambda key: uniform("move", key))
    turn = draws.seed % max(len(free), 1)  # each is moved at some point
    for key in (free[turn:] + free[:turn])[:2]:
        old = x = draws.values[key]
        y, step = arb(start).mid(), x / 64
        for _ in range(20):
            draws.values[key] = (x + step).mid()
            value = arb(point.value_of(gap))
            if not value.is_finite():
                step = step / 3
                continue
            x, step, y = (
                draws.values[key],
                (value.mid() * step / (y - value.mid())).mid(),
                value.mid(),
            )
            if abs(x) < 1e-6 and key in point.kinds.names - point.kinds.positive:
                draws.values[key] = arb(0)  # ab = ac says nothing of b here
                if vanishes(point.value_of(gap)):
                    return True
            if not step.is_finite() or abs(x) > 1e4 or abs(x) < 1e-6:
                break
            if abs(step) < abs(x) * DOUBT and abs(y) < 1e-12 * abs(arb(start)):
                draws.values[key] = x + step + arb(0, abs(x) * DOUBT)
                return True
        draws.values[key] = old
    return False


def _jointly(point: Point, gaps: list[Node]) -> bool:
    """Newton's method with the shortest steps, so that the point stays of no special kind."""
    draws = point.draws

    def residues() -> arb_mat:
        point.field.require_steps()
        return arb_mat([[x.mid()] for gap in gaps for x in entries_of(point.value_of(gap))])

    def put(numbers: list[arb]) -> None:
        rest = iter(numbers)
        for key, old in values.items():
            new = [next(rest) for _ in entries_of(old)]
            is_array = type(old) is arb_mat
            draws.values[key] = arb_mat(old.nrows(), old.ncols(), new) if is_array else new[0]

    draws.touched = {}
    error, values, count = residues(), {}, 0
    for key in sorted(draws.touched, key=lambda key: (type(key) is not str, draws.chance(key))):
        if (count := count + len(entries_of(draws.values[key]))) <= MOST_UNKNOWNS:
            values[key] = draws.values[key]
    xs = [x.mid() for value in values.values() for x in entries_of(value)]
    start = point.field.steps_left
    last, steps = arb(0), arb_mat(0, 0)
    for _ in range(20 if xs else 0):
        size = sum(map(abs, error.entries()))
        if size < DOUBT**1.5:
            put([x + arb(0, DOUBT) for x in xs])
            return all(draws.values[x] > 0 for x in point.kinds.positive & values.keys())
        if not size < 1e6 or point.field.steps_left < start - MOST_STEPS:
            break
        if not size < last / 30:
            rows = []
            for place in range(len(xs)):
                put([*xs[:place], xs[place] + NUDGE, *xs[place + 1 :]])
                rows.append(((residues() - error) / NUDGE).entries())
            slopes = arb_mat(rows)
            square = slopes.transpose() * slopes + DOUBT  # some equations may say the same
            steps = (slopes * square.mid().inv()).mid()
        xs = [(x - step).mid() for x, step in zip(xs, (steps * error).entries(), strict=True)]
        put(xs)
        last, error = size, residues()
    return False
