"""Asks the prover about a link at which no counterexample was found."""

from dataclasses import replace

from concentration.gate.derivations.attempts import RANDOM_LENGTH, Attempt, hypotheses_for
from concentration.gate.derivations.goals import Goal, is_membership, under_one_mean, with_members
from concentration.gate.derivations.trial import Finding
from concentration.gate.notation.context import Context
from concentration.gate.notation.families import names_in
from concentration.gate.notation.knowledge import Fact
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
from concentration.language.syntax.views import ZERO, bound_in, has_statistic, is_call
from concentration.language.values.scope import Scope
from concentration.patterns import regex

LARGEST_EQUATION, LARGEST_INEQUALITY = 60, 150  # nodes
TOTAL = ("exp", "abs", "max", "min", "cosh", "sinh", "E", "Var", "Cov")
STEPS_FOR_AN_EQUATION = 300
NEAR = 2  # sentences
RELAXING = regex(r"(?i)\b(?:allow|no longer|not\b|without|improper|un-?normali[sz]ed|drop|relax)")
CHOSEN = regex(r"(?i)\b(?:best|winn|chosen|select|arg ?m[ai][xn]|(?:min|max)imi[sz]er)")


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
    untried = [x for x in facts if _is_untried(x.relation)]
    is_open = is_inequality and (
        attempt.result.finding is Finding.OPEN or bool(untried) or _is_loosely_tried(attempt)
    )
    if not (attempt.result.finding is Finding.AGREES or is_open) or not _is_worth_trying(attempt):
        return None
    if is_inequality and _may_be_chosen(link, attempt, context):
        return None
    kinds, texts = attempt.kinds, [fact.text for fact in attempt.hypotheses]
    hypotheses: dict[str, Node] = dict(zip(texts, attempt.conditions, strict=True))
    hypotheses |= {fact.text: fact.relation for fact in untried}
    ended = {x.text for x in untried if not _still_stands(x, facts, link, context)}
    hypotheses = {text: x for text, x in hypotheses.items() if text not in ended}
    for name in sorted(kinds.positive):
        if "positive" in context.declared(name) and not name.endswith("_"):
            hypotheses[f"{name} > 0"] = Relation((Name(name), ZERO), (">",))
    whole, random = ({name.rstrip("_") for name in names} for names in (kinds.whole, kinds.random))

    def proved(
        claim: Node, given: dict[str, Node], *, is_quick: bool = False
    ) -> tuple[str, ...] | None:
        from concentration.gate.formulas.declarations import Notation
        from concentration.gate.formulas.proving import QUICK_STEPS, SHORT_STEPS, prove_link

        goal = Goal(claim, given, random, whole)
        goal = under_one_mean(with_members(goal, facts)) if is_inequality else goal
        notation = Notation(scope.log_base or "e", random=set(goal.random), whole=set(goal.whole))
        steps = QUICK_STEPS if is_quick else SHORT_STEPS
        steps = steps if is_inequality else STEPS_FOR_AN_EQUATION
        assert isinstance(goal.link, Relation)
        return prove_link(goal.link, notation, goal.hypotheses, steps=steps)

    assuming = proved(attempt.link, hypotheses)
    if assuming is None and hypotheses and is_inequality and not kinds.random:
        assuming = proved(attempt.link, {}, is_quick=True)  # they may only distract
    if assuming is not None and attempt.follows and link.is_offered:
        del hypotheses[texts[-1]]  # a size that is too small would follow from that too
        hypotheses[link.text] = attempt.link
        assuming = None if proved(attempt.conditions[-1], hypotheses) is None else assuming
    if assuming is None:
        return None
    base = ["log is the natural logarithm"] * (kinds.has_log and not scope.log_base)
    return tuple(dict.fromkeys((*(each.text for each in attempt.definitions), *assuming, *base)))


def _is_untried(fact: Relation) -> bool:
    """Points take no heed of weights that add up to 1, of A ⊆ B or of h ∈ H."""
    is_total = fact.operators == ("=",) and _has_a_range(fact)
    return is_total or fact.operators in (("subset",), ("subseteq",)) or is_membership(fact)


def _still_stands(fact: Fact, facts: list[Fact], link: Link, context: Context) -> bool:
    """Weights and members are soon taken anew, by a later premise or by words that allow more."""
    members = {name for name in fact.names if name.endswith("_")}
    is_renewed = any(x.sentence > fact.sentence and x.names & members for x in facts)
    is_old = is_membership(fact.relation) and context.sentence - fact.sentence > NEAR
    is_relaxed = RELAXING.search(context.document.text, fact.formula.span.end, link.sign.start)
    return not (is_renewed or is_old or is_relaxed)


def _may_be_chosen(link: Link, attempt: Attempt, context: Context) -> bool:
    """The index of the best model is random, and a proof would take it as fixed."""
    nodes = (x for x in walk(attempt.link) if type(x) is Name)
    free = {x for y in nodes for x in y.subscript if type(x) is Name} - bound_in(attempt.link)
    if not (has_statistic(attempt.link) and any(x.name in attempt.kinds.whole for x in free)):
        return False
    return bool(CHOSEN.search(context.document.text, link.sign.start - 400, link.sign.start))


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
        if not is_call(node, "norm", "inner") or not names_in(node).isdisjoint(varying):
            return None
        size = sizes.setdefault(node, Name("size" + "'" * len(sizes)))
        return Call("abs", (size,)) if is_call(node, "norm") else size

    kinds = attempt.kinds
    varying = kinds.indices | {x.name + mark for x in bound_in(attempt.link) for mark in ("", "_")}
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
