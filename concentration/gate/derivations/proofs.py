"""Asks the prover about a link at which no counterexample was found."""

from dataclasses import replace

from concentration.gate.derivations.attempts import RANDOM_LENGTH, Attempt, hypotheses_for
from concentration.gate.derivations.trial import Finding
from concentration.gate.notation.context import Context
from concentration.gate.notation.families import names_in
from concentration.gate.notation.links import Link
from concentration.language.syntax.tree import (
    Call,
    Iterated,
    Listing,
    Name,
    Negative,
    Node,
    Number,
    Opaque,
    Power,
    Product,
    Quantified,
    Quotient,
    Relation,
    Sum,
    substitute,
    walk,
)
from concentration.language.syntax.views import ZERO, is_call
from concentration.language.values.scope import Scope

LARGEST_EQUATION, LARGEST_INEQUALITY = 60, 150  # nodes
TOTAL = ("exp", "abs", "max", "min", "cosh", "sinh", "E", "Var", "Cov")
STEPS_FOR_AN_EQUATION = 300


def proof_of(
    link: Link, attempts: list[Attempt], context: Context, scope: Scope
) -> tuple[str, ...] | None:
    """What a certified proof assumes, if one is found within a small budget."""
    attempt = attempts[-1]
    if attempt.follows and attempt.result.finding is not Finding.AGREES:
        attempt = attempts[-2]
    if attempt.kinds.has_matrices and link.operator != "=" and not attempt.kinds.random:
        attempt = _of_numbers(attempt)
    names, is_inequality = names_in(attempt.link), link.operator != "="
    facts = hypotheses_for(link, names, context) if is_inequality else []
    totals = [x for x in facts if x.relation.operators == ("=",) and _has_a_range(x.relation)]
    is_open = is_inequality and (
        attempt.result.finding is Finding.OPEN or bool(totals) or _is_loosely_tried(attempt)
    )
    if not (attempt.result.finding is Finding.AGREES or is_open) or not _is_worth_trying(attempt):
        return None
    from concentration.gate.formulas.declarations import Notation
    from concentration.gate.formulas.proving import SHORT_STEPS, prove_link

    kinds = attempt.kinds
    whole, random = ({name.rstrip("_") for name in names} for names in (kinds.whole, kinds.random))
    notation = Notation(scope.log_base or "e", random=random, whole=whole)
    hypotheses: dict[str, Node] = {
        fact.text: condition
        for fact, condition in zip(attempt.hypotheses, attempt.conditions, strict=True)
    }
    hypotheses |= {fact.text: fact.relation for fact in totals}
    for name in sorted(kinds.positive):
        if "positive" in context.declared(name) and not name.endswith("_"):
            hypotheses[f"{name} > 0"] = Relation((Name(name), ZERO), (">",))
    steps = SHORT_STEPS if is_inequality else STEPS_FOR_AN_EQUATION
    assuming = prove_link(attempt.link, notation, hypotheses, steps=steps)
    if assuming is None and hypotheses and is_inequality and not kinds.random:
        assuming = prove_link(attempt.link, notation, {})  # they may only distract
    if assuming is not None and attempt.follows and link.is_offered:
        earlier = attempt.conditions[-1]  # a size that is too small would follow from it too
        del hypotheses[attempt.hypotheses[-1].text]
        hypotheses[link.text] = attempt.link
        is_enough = prove_link(earlier, notation, hypotheses, steps=steps) is not None
        assuming = assuming if is_enough else None
    if assuming is None:
        return None
    base = ["log is the natural logarithm"] * (kinds.has_log and not scope.log_base)
    return tuple(dict.fromkeys((*(each.text for each in attempt.definitions), *assuming, *base)))


def _has_a_range(tree: Node) -> bool:
    return any(type(x) in (Iterated, Quantified) for x in walk(tree))


def _is_loosely_tried(attempt: Attempt) -> bool:
    """A point keeps |x_i| ≤ R for one member only, and takes the h of "for some h" as it comes."""
    is_on_members = any(name.endswith("_") for x in attempt.hypotheses for name in x.names)
    is_quantified = any(type(x) is Quantified for x in walk(attempt.link))
    return is_quantified or (is_on_members and _has_a_range(attempt.link))


def _of_numbers(attempt: Attempt) -> Attempt:
    """The inequality with a number for each norm and inner product, if no vector is left then."""
    sizes: dict[Node, Node] = {}

    def change(node: Node) -> Node | None:
        if not is_call(node, "norm", "inner") or not names_in(node).isdisjoint(kinds.indices):
            return None
        size = sizes.setdefault(node, Name("size" + "'" * len(sizes)))
        return Call("abs", (size,)) if is_call(node, "norm") else size

    kinds = attempt.kinds
    link, *conditions = (substitute(x, change) for x in (attempt.link, *attempt.conditions))
    if names_in(Listing((link, *conditions))) & kinds.arrays:
        return attempt
    kinds = replace(kinds, has_matrices=False)
    return replace(attempt, link=link, conditions=conditions, kinds=kinds)  # type: ignore[arg-type]


def _is_worth_trying(attempt: Attempt) -> bool:
    """An equation has passed its test, so only algebra, sums and means are worth a proof."""
    nodes = list(walk(attempt.link))
    if (
        attempt.kinds.has_matrices
        or attempt.result.why == RANDOM_LENGTH
        or attempt.equations
        or attempt.customs
        or any(type(x) is Opaque for x in nodes)
    ):
        return False
    if attempt.link.operators != ("=",):
        return len(nodes) <= LARGEST_INEQUALITY
    return len(nodes) <= LARGEST_EQUATION and all(_is_algebra(x, attempt) for x in nodes[1:])


def _is_algebra(node: Node, attempt: Attempt) -> bool:
    if isinstance(node, Power):
        return isinstance(node.exponent, Number)
    if isinstance(node, Quotient):  # the prover must show that it divides by no zero
        return bool(attempt.hypotheses) or isinstance(node.denominator, Number)
    if isinstance(node, Call):
        needs_hypotheses = node.function in ("ln", "sqrt")
        return node.function in TOTAL or (needs_hypotheses and bool(attempt.hypotheses))
    if isinstance(node, Iterated):
        return node.operator == "sum" and len(attempt.kinds.indices) == 1
    return isinstance(node, Name | Number | Sum | Product | Negative | Relation)
