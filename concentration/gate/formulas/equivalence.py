"""Whether two links say the same, and if not, where they part."""

from collections.abc import Iterator, Sequence
from functools import partial
from heapq import nlargest
from itertools import permutations, product

from concentration.gate.formulas.proving import Premises
from concentration.gate.formulas.statements import Link
from concentration.prover.kernel import (
    OMEGA,
    OUTCOME,
    Eq,
    Pr,
    Term,
    Theorem,
    arith,
    as_term,
    build,
    function,
    instantiate,
    modus_ponens,
    symbol,
)
from concentration.prover.refutation.unrolling import can_be_tried, counterexample
from concentration.prover.tactics.equality import put_back, symmetric, transitive
from concentration.prover.tactics.logic import cut
from concentration.prover.terms.fingerprints import look_equal
from concentration.prover.terms.views import as_probability, gap_of, is_elementary, opposite_of
from concentration.prover.terms.walking import all_parts, replace, subterms

PARTNERS = 3  # of each link, in a long chain
INEQUALITIES = ("<=", "<")
OTHER_EDGE = {"<=": "<", "<": "<="}


def agree(link: Link, other: Link, premises: Premises, *, or_weaker: bool = False) -> bool:
    return _equations(link, other, premises, or_weaker) is not None


def carried(fact: Theorem, link: Link, premises: Premises) -> Theorem | None:
    """The proof of a link, if it agrees with a proved fact."""
    other = Link(fact.conclusion)
    equations = _equations(link, other, premises, or_weaker=True)
    if not equations:
        return None if equations is None else fact
    if link.operator in INEQUALITIES:
        return arith(link.claim, ("sum", fact, *equations))
    if link.operator == "!=":
        premises.learn(fact, *equations)
        return premises.show(link.claim)
    left, right = equations
    is_crossed = left.conclusion.args[1] is not other.sides[0]
    return transitive(transitive(left, symmetric(fact) if is_crossed else fact), symmetric(right))


def rearranged(fact: Theorem, goal: Term, premises: Premises) -> Theorem | None:
    """The proof of an inequality that is a fact with a divisor moved over, or for a complement."""
    if goal.op not in INEQUALITIES or fact.conclusion.op not in (goal.op, "<"):
        return None
    return _scaled(fact, goal, premises) or _by_complement(fact, goal, premises)


def _scaled(fact: Theorem, goal: Term, premises: Premises) -> Theorem | None:
    known = fact.conclusion
    for factor in (*_inverses(goal), *(each.args[0] for each in _inverses(known)), as_term(1)):
        scaled = factor * gap_of(known)
        equation = premises.equal(scaled, gap_of(goal))
        is_on_events = any(as_probability(side) is not None for side in goal.args)
        if not equation and factor is as_term(1) and is_on_events:
            equation = premises.show(Eq(scaled, gap_of(goal)))
        if equation and (sign := premises.show(factor > 0)):
            return arith(goal, ("sum", ("product", fact, sign), equation))
    return None


def _by_complement(fact: Theorem, goal: Term, premises: Premises) -> Theorem | None:
    """Pr(a < b) is 1 - Pr(b ≤ a), whatever a and b are."""
    a, b = (symbol(name, OUTCOME) for name in ("#a", "#b"))
    for chance, event in _tails(goal):
        order = build(event.op, a(OMEGA), b(OMEGA))
        law = Eq(Pr(order), 1 - Pr(opposite_of(order)))
        if general := Premises.of([]).show(law):
            sides = (function(OMEGA, side) for side in event.args)
            equation = instantiate(general, dict(zip((a, b), sides, strict=True)))
            other = replace(goal, {chance: equation.conclusion.args[1]})
            if proof := carried(fact, Link(other), premises) or _scaled(fact, other, premises):
                return put_back(equation, goal, proof)
    return None


def but_for_the_edge(fact: Theorem, goal: Term, premises: Premises) -> Theorem | None:
    """The proof of Pr(X > c) ≤ b from Pr(X ≥ c) ≤ b, also where it is `rearranged`."""
    for chance, event in _tails(goal) if goal.op in INEQUALITIES else ():
        other = Pr(build(OTHER_EDGE[event.op], *event.args))
        stronger = replace(goal, {chance: other})
        proof = _up_to_arrangement(fact, stronger, premises)
        if proof and (slack := premises.show(gap_of(stronger) <= gap_of(goal))):
            return arith(goal, ("sum", proof, slack))
    return None


def for_another_event(fact: Theorem, goal: Term, premises: Premises) -> Theorem | None:
    """The proof for Pr(a - t ≤ b ≤ a + t), where the fact has a comparison of |b - a| with t."""
    own = [x for x in _chances(goal) if x not in dict(_tails(goal))]
    for chance, (_, event) in product(own[:1], _tails(fact.conclusion)):
        for operator, sides in product(INEQUALITIES, permutations(event.args)):
            other = Pr(build(operator, *sides))
            if equation := premises.show(Eq(chance, other)):
                restated = replace(goal, {chance: other})
                proof = _up_to_arrangement(fact, restated, premises)
                if proof := proof or but_for_the_edge(fact, restated, premises):
                    return put_back(equation, goal, proof)
    return None


def through_a_function(fact: Theorem, goal: Term, premises: Premises) -> Theorem | None:
    """The proof of the logarithm or the root of an inequality, if each follows from the other."""
    claims = fact.conclusion, goal
    if any(x.op not in INEQUALITIES for x in claims) or _functions(goal) == _functions(claims[0]):
        return None
    plain, (known, wanted), meanings = premises.as_numbers(*claims)
    if plain.show(known) or not plain.show(wanted >> known):
        return None
    if (law := plain.show(known >> wanted)) is None:
        return None
    proof = modus_ponens(instantiate(law, meanings), fact)
    for need in proof.hypotheses - fact.hypotheses:
        if (shown := premises.show(need)) is None:
            return None
        proof = cut(shown, proof)
    return proof


RESTATEMENTS = (rearranged, but_for_the_edge, for_another_event, through_a_function)


def closed(event: Term) -> Term:
    """With ≤ for <."""
    return build("<=", *event.args) if event.op == "<" else event


def _functions(claim: Term) -> list[str]:
    return sorted(x.op for x in all_parts(claim) if x.op in ("log", "sqrt"))


def _up_to_arrangement(fact: Theorem, goal: Term, premises: Premises) -> Theorem | None:
    return carried(fact, Link(goal), premises) or rearranged(fact, goal, premises)


def _chances(claim: Term) -> list[Term]:
    return [x for x in subterms(claim) if as_probability(x) is not None]


def _tails(claim: Term) -> Iterator[tuple[Term, Term]]:
    """Each probability of an inequality in a claim, with that inequality."""
    for chance in _chances(claim):
        if (event := as_probability(chance)) is not None and event.op in INEQUALITIES:
            yield chance, event


def _inverses(claim: Term) -> list[Term]:
    found = (part for part in all_parts(claim) if part.op == "inverse" and not part.loose)
    return list(dict.fromkeys(found))[:PARTNERS]


def _equations(
    link: Link, other: Link, premises: Premises, or_weaker: bool
) -> list[Theorem] | None:
    """The same relation between equal sides. A term of an inequality may have changed sides."""
    if link.claim is other.claim:
        return []
    is_weaker = or_weaker and (link.operator, other.operator) == INEQUALITIES
    if not link.operator or (link.operator != other.operator and not is_weaker):
        return None
    if link.operator in INEQUALITIES:
        gaps = premises.equal(gap_of(other.claim), gap_of(link.claim))
        return [gaps] if gaps else None
    (left, right), orders = link.sides, [other.sides] + [other.sides[::-1]] * (not link.limit)
    for first, second in sorted(orders, key=lambda order: not look_equal(left, order[0])):
        if (lefts := premises.equal(left, first)) and (rights := premises.equal(right, second)):
            return [lefts, rights]
    return None


def kinship(link: Link, other: Link) -> tuple[bool, int, bool, int]:
    """The likeliest partner is tried first, and is blamed: the same gap, else the same sides."""
    if not (link.operator and other.operator):
        return link.operator == other.operator, 0, False, 0
    pairings = [
        list(zip(link.sides, order, strict=True)) for order in (other.sides, other.sides[::-1])
    ]
    sides = max(sum(look_equal(a, b) for a, b in pairs) for pairs in pairings)
    shapes = max(sum((a.op == b.op) + (a.free == b.free) for a, b in pairs) for pairs in pairings)
    are_inequalities = link.operator in INEQUALITIES and other.operator in INEQUALITIES
    has_same_gap = are_inequalities and look_equal(gap_of(link.claim), gap_of(other.claim))
    return has_same_gap, sides, link.operator == other.operator, shapes


def stray_link(
    links: list[Link], others: list[Link], premises: Premises, strict: str = ""
) -> Link | None:
    """A link that the other formula does not have. A further step of plain algebra is none.

    ``strict`` says which of the two, "links" or "others", may have < where the other has ≤.
    """

    def has_partner(link: Link) -> bool:
        partners = nlargest(PARTNERS, others, key=partial(kinship, link))
        pairs = ((other, link) if strict == "links" else (link, other) for other in partners)
        return any(agree(*pair, premises, or_weaker=bool(strict)) for pair in pairs)

    strays = [link for link in links if not has_partner(link)]
    if len(strays) == len(links):
        return next(iter(strays), None)
    return next((x for x in strays if x.operator != "=" or not premises.equal(*x.sides)), None)


def counterpart(link: Link, own: list[Link], others: list[Link]) -> Link:
    """The link of another formula that looks most like this one; of several, the nearest."""
    nearest = sorted(others, key=lambda each: abs(others.index(each) - own.index(link)))
    return max(nearest, key=partial(kinship, link))


def share_a_side(link: Link, other: Link, premises: Premises) -> bool:
    return any(premises.equal(*pair) for pair in product(link.sides, other.sides))


def difference(link: Link, other: Link, premises: Premises) -> str:
    """How a printed link differs from the one that it should be. Empty if that is not seen."""
    if not (link.operator and other.operator):
        return "" if link.operator == other.operator else "its relation sign is another"
    sides = list(zip(link.sides, other.sides, strict=True))
    crossed = list(zip(link.sides, other.sides[::-1], strict=True))
    if all(premises.equal(*pair) for pair in sides):
        return "its relation sign is another"
    if all(premises.equal(*pair) for pair in crossed):
        is_reversed = link.operator == other.operator
        return "its relation is reversed" if is_reversed else "its relation sign is another"
    if any(premises.equal(*pair) for pair in crossed):
        sides = crossed
    for printed, wanted in sides:
        what = "a side" if as_probability(printed) is None else "the probability"
        is_same = premises.equal(printed, wanted)
        if not is_same and (cause := unequal(printed, wanted, premises.given, what)):
            return cause
    return ""


def unequal(
    printed: Term, wanted: Term, given: Sequence[Term], what: str, *, keeps_equations: bool = False
) -> str:
    """A point at which two expressions differ. It need meet only the hypotheses that points can."""
    tried = tuple(filter(can_be_tried, given))
    without_equations = tuple(claim for claim in tried if claim.op != "=")  # they are hard to meet
    options = [tried] if keeps_equations else [tried, without_equations]
    if is_elementary(printed - wanted) and not keeps_equations:
        options.append(tuple(filter(is_elementary, tried)))
    for hypotheses in dict.fromkeys(options):
        if place := counterexample(Eq(printed, wanted), hypotheses, (printed, wanted)):
            return f"{what} is {place.values[0]} instead of {place.values[1]}{at(place.point)}"
    return ""


def inequivalent(first: Term, second: Term, given: Sequence[Term]) -> str:
    place = counterexample((first >> second) & (second >> first), list(filter(can_be_tried, given)))
    return f"only one holds{at(place.point)}" if place else ""


def falsehood(link: Link, given: Sequence[Term]) -> str:
    """A point at which a link fails and all the hypotheses hold, if one is found."""
    if link.limit or not all(map(can_be_tried, [link.claim, *given])):
        return ""
    if not (place := counterexample(link.claim, given, link.sides)):
        return ""
    if "undefined" in place.values:
        return f"this link is undefined{at(place.point)}"
    if not link.sides:
        return f"this link is false{at(place.point)}"
    return f"this link says {place.values[0]} {link.operator} {place.values[1]}{at(place.point)}"


def undefined(need: Term, given: Sequence[Term]) -> str:
    """A point at which a divisor is 0, say, if one is found."""
    place = all(map(can_be_tried, [need, *given])) and counterexample(need, given)
    return f"this is undefined{at(place.point)}" if place else ""


def at(point: str) -> str:
    return f" at {point}" if point else ""


def is_inside(clause: Sequence[Term], given: Sequence[Term]) -> bool:
    """Whether a side clause allows all that the hypotheses do, but perhaps for their ends."""
    inside = (build("<", *claim.args) if claim.op == "<=" else claim for claim in given)
    premises = Premises.of(inside)
    return all(map(premises.show, clause))
