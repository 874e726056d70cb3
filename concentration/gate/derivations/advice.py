"""Why a link is unchecked: a point where it fails and, if the evidence is good, a near miss."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

from flint import arb

from concentration.gate.derivations.attempts import Attempt, try_out
from concentration.gate.derivations.trial import Budget, Finding
from concentration.gate.notation.context import Context
from concentration.gate.notation.definitions import is_head
from concentration.gate.notation.families import names_in, shown, spelled
from concentration.gate.notation.links import STRAY, Link
from concentration.language.syntax.tree import (
    Apply,
    Name,
    Negative,
    Node,
    Number,
    Opaque,
    Power,
    Product,
    Quotient,
    Relation,
    Sum,
    replaced,
    substitute,
    walk,
)
from concentration.language.syntax.views import ONE, is_statistic, number
from concentration.language.values.scope import Scope

SMALLEST_SIDE, LARGEST_SIDE = 4, 80  # nodes
STEPS = 12_000  # for all the edits of one link
SHOWN_SYMBOLS = 6
TWO = number(2)
DOES_NOT_FOLLOW = "it does not follow from the text"
WOULD_HOLD = "it would hold if the right side were"


def what_is_missing(link: Link, attempts: list[Attempt], context: Context, scope: Scope) -> str:
    if link.operator == STRAY:
        return "these terms stand apart, and belong to no side of a relation sign"
    if not attempts:
        return "only =, <, ≤, >, ≥ and ≠ are decided without a claim"
    left, right = (set(filter(_is_unread, walk(side))) for side in (link.left, link.right))
    if unread := sorted(left ^ right, key=lambda node: node.span):
        return f"a part of it is not understood: {getattr(unread[0], 'why', '')}"
    first, last = attempts[0], attempts[-1]
    if last.result.finding is Finding.AGREES:
        return "no counterexample was found, but an inequality must be proved, and this one was not"
    is_new = is_head(link.left) and not names_in(link.left) <= names_in(link.right)
    is_new = is_new and not is_statistic(link.left)
    if link.operator == "=" and is_new and len(attempts) == 1 and link.starts_chain:
        return (
            f"nothing before it says what {spelled(link.left)} is; "
            'if it is a definition, write := or "let"'
        )
    if equation := _solved_by(link, context, scope):
        return f"it is a solution of {equation}, but the text does not rule out another"
    failed = [each for each in attempts if each.result.finding is Finding.DIFFERS]
    if link.operator != "=" and failed and (said := _not_met(last, context)):
        return f"no proof was found, and random points do not meet {said}: it may need a theorem"
    if link.operator != "=":
        failed = [each for each in failed if len(each.definitions) >= len(last.definitions)]
        if not failed and last.kinds.random:
            return "no proof was found: it may need a theorem, which a claim can cite"
    if not failed:
        return first.result.why or last.result.why
    closest = min(failed, key=lambda each: (bool(each.customs), len(_unshared(each.link))))
    hint = near_miss(first, context, scope) if first.result.finding is Finding.DIFFERS else ""
    return _counterexample(first if hint else closest) + hint


def _solved_by(link: Link, context: Context, scope: Scope) -> str:
    """The equation just before, if the link gives one of its roots."""
    x = link.left
    if link.operator != "=" or not isinstance(x, Name) or x in walk(link.right):
        return ""
    for equation in (each.equation for each in context.last_equations()[:1]):
        if x in walk(equation) and x != equation.members[0]:
            sides = tuple(replaced(side, {x: link.right}) for side in equation.members)
            try_out(root := Attempt(Relation(sides, ("=",))), context, scope, Budget(STEPS))
            if root.result.finding is Finding.AGREES:
                return spelled(equation)
    return ""


def _not_met(attempt: Attempt, context: Context) -> str:
    """What the text says of a random variable, and a point would have to meet to refute a bound."""
    kinds = attempt.kinds
    laws = [x for key in ("law", "statistic") for x in context.definitions(key) if x.is_given]
    said = [
        x.text for x in laws if x not in attempt.definitions and names_in(x.head) & kinds.random
    ]
    said += [
        f"that {shown(name)} is {kind}"
        for name in sorted(kinds.random)
        for kind in ("non-negative", "centred", "standard", "independent")
        if kind in context.declared(name) and not (kind == "independent" and kinds.independent)
    ]
    return next(iter(said), "")


def is_suspect(attempt: Attempt, advice: str) -> bool:
    """Whether a small edit mends the link, or it looks like an identity and is none.

    Most other links that do not follow are right, and rest on something that the prose says.
    """
    looks_closed = not (_unshared(attempt.link) - attempt.kinds.indices or _is_general(attempt))
    is_equation = attempt.link.operators == ("=",)
    return WOULD_HOLD in advice or (DOES_NOT_FOLLOW in advice and is_equation and looks_closed)


def _is_general(attempt: Attempt) -> bool:
    return bool(attempt.kinds.random) or any(type(x) is Apply for x in walk(attempt.link))


def _is_unread(node: Node) -> bool:
    return type(node) is Opaque


def _unshared(link: Relation) -> set[str]:
    return names_in(link.members[0]) ^ names_in(link.members[1])


def _counterexample(attempt: Attempt) -> str:
    result = attempt.result
    known = {
        name: value
        for key, value in result.point.items()
        if type(value) in (int, arb) and (name := _symbol(key))
    }
    shown = [f"{name} = {_rounded(value)}" for name, value in list(known.items())[:SHOWN_SYMBOLS]]
    place = f" at {', '.join(shown)}{', …' * (len(known) > SHOWN_SYMBOLS)}" if shown else ""
    if any(type(value) not in (int, arb) for value in result.values):
        return f"its sides differ{place}"
    left, right = map(_rounded, result.values)
    if left == right:
        left, right = (_rounded(value, 15) for value in result.values)
    choice = (
        " for some choice of its functions and random variables" if _is_general(attempt) else ""
    )
    sides = f"the left side is {left} and the right {right}"
    return f"{DOES_NOT_FOLLOW}:{place}{choice} {sides}"


def _symbol(key: Hashable) -> str:
    if isinstance(key, str):
        return "" if key.startswith("its ") else spelled(Name(key))
    if isinstance(key, tuple) and key[0] not in INNER and all(type(k) in (int, str) for k in key):
        below = tuple(number(k) if isinstance(k, int) else Name(k) for k in key[1:])
        return spelled(Name(key[0], below))
    return ""


INNER = (
    "atom",
    "function",
    "density",
    "member",
    "outcome",
    "weight",
    "value",
    "mean",
    "of matrices",
)


def _rounded(value: arb | int, digits: int = 4) -> str:
    return (
        str(value)
        if type(value) is int and abs(value) < 10**9
        else f"{float(arb(value)):.{digits}g}"
    )


def near_miss(attempt: Attempt, context: Context, scope: Scope) -> str:
    """A small edit of the right side that makes an equation hold with no definition."""
    left, right = attempt.link.members
    sizes = [sum(1 for _ in walk(side)) for side in (left, right)]
    is_fit = min(sizes) >= SMALLEST_SIDE and max(sizes) <= LARGEST_SIDE
    free = _unshared(attempt.link) - attempt.kinds.indices - attempt.kinds.whole.keys()
    if attempt.link.operators != ("=",) or not is_fit or len(free) > 1:
        return ""
    budget = Budget(STEPS)
    for old, new in _edits(right):
        edited = substitute(right, lambda node, old=old, new=new: new if node is old else None)  # type: ignore[misc]
        trial = replace(attempt, link=Relation((left, edited), ("=",)))
        budget.steps -= 3 * sum(sizes)
        try_out(trial, context, scope, budget)
        if trial.result.finding is Finding.AGREES:
            is_same = left in (edited, substitute(edited, _without_first_power))
            return "" if is_same else f"; {WOULD_HOLD} {spelled(edited)}"
        if budget.steps <= 0:
            break
    return ""


def _without_first_power(node: Node) -> Node | None:
    return node.base if isinstance(node, Power) and node.exponent == ONE else None


def _edits(side: Node) -> Iterator[tuple[Node, Node]]:
    """A sign, a square, a digit or a factor of two. None drops what may be 0 or 1."""
    yield side, side.operand if isinstance(side, Negative) else Negative(side)
    for node in walk(side):
        if isinstance(node, Sum):
            for place, term in enumerate(node.terms):
                other = term.operand if isinstance(term, Negative) else Negative(term)
                yield node, Sum((*node.terms[:place], other, *node.terms[place + 1 :]))
        elif isinstance(node, Number) and 0 < node.value < 100 and node.value == int(node.value):
            value = int(node.value)
            for changed in sorted({value - 1, value + 1, 2 * value, value // 2} - {0}):
                yield node, number(changed)
        elif isinstance(node, Product | Quotient):
            parts = (
                node.factors if isinstance(node, Product) else (node.numerator, node.denominator)
            )
            yield from ((x, Power(x, TWO)) for x in parts if isinstance(x, Name | Sum))
    yield side, Product((TWO, side))
    yield side, Product((Quotient(ONE, TWO), side))
