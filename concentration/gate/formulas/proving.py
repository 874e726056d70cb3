"""The one way to a `proved` verdict: ask the prover, and have the kernel certify its answer."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from concentration.errors import InputError
from concentration.gate.formulas.declarations import Notation, settled
from concentration.gate.formulas.hypotheses import Hypothesis, hypotheses_of
from concentration.gate.formulas.names import shown
from concentration.gate.formulas.statements import Link, is_conditional, statement_of
from concentration.gate.formulas.symbol_reader import Notes
from concentration.language.syntax.tree import Node, Relation
from concentration.language.syntax.views import bound_in
from concentration.prover import kernel
from concentration.prover.kernel import OUTCOME, Eq, KernelError, Term, Theorem, assume, defined
from concentration.prover.refutation.unrolling import can_be_tried, has_witness
from concentration.prover.tactics.logic import both, by_parts
from concentration.prover.tactics.probability.prover import QUICK_STEPS, SHORT_STEPS, STEPS, Prover
from concentration.prover.terms.fingerprints import look_equal
from concentration.prover.terms.views import (
    as_conditional,
    atoms_of,
    gap_of,
    has_operator,
    is_elementary,
    is_for_all,
    is_on_integrability,
    is_variable,
    needs,
    parts,
    term_of,
)
from concentration.prover.terms.walking import all_parts, replace

__all__ = ["QUICK_STEPS", "SHORT_STEPS", "STEPS", "Premises", "can_hold", "prove_link"]

OVER_A_RANGE = ("sum", "product", "maximum")


class Grounds(NamedTuple):
    """What a certified proof rests on."""

    hypotheses: tuple[Term, ...]
    assuming: tuple[str, ...]
    cites: tuple[str, ...]


class Premises:
    """All that a proof may rest on: hypotheses, cited statements, and that expectations exist."""

    def __init__(self, hypotheses: Iterable[Hypothesis]) -> None:
        """The prover is new: what another has shown saves steps, and so could change a verdict."""
        self.texts: dict[Term, str] = {}
        for claim, text, _ in hypotheses:
            self.texts.setdefault(claim, text)
        self.cited: dict[Term, str] = {}  # "if its hypotheses hold, so does its conclusion"
        self._prover = Prover(dict.fromkeys(x for each in self.texts for x in (*needs(each), each)))

    @classmethod
    def of(cls, claims: Iterable[Term]) -> Premises:
        """For a question on the side, whose grounds are not reported."""
        return cls(Hypothesis(claim, "") for claim in claims)

    @property
    def given(self) -> list[Term]:
        return list(self.texts)

    def learn(self, *theorems: Theorem) -> None:
        if new := [each for each in theorems if each.conclusion not in self.texts]:
            self._prover = self._prover.knowing(*new)

    def show(self, goal: Term, steps: int = SHORT_STEPS) -> Theorem | None:
        if goal in self.texts or is_on_integrability(goal):
            return assume(goal)
        return self._prover.prove(goal, steps)

    def as_numbers(self, *claims: Term) -> tuple[Premises, list[Term], dict[Term, Term]]:
        """The premises and claims with a symbol for each mean, sum or variable, and its meaning.

        What follows by mere algebra is then found sooner, and nothing else follows.
        """
        atoms = dict.fromkeys(x for claim in claims for x in atoms_of(claim) if x.args)
        numbers = {atom: kernel.symbol(f"#number{place}") for place, atom in enumerate(atoms)}
        given = (replace(claim, numbers) for claim in (*self.texts, *needs(claims[-1])))
        meanings = {number: atom for atom, number in numbers.items()}
        plain = Premises.of(filter(is_elementary, given))
        return plain, [replace(claim, numbers) for claim in claims], meanings

    def implies(self, first: Term, second: Term, *, thoroughly: bool = False) -> bool:
        pairs = product(atoms_of(second), atoms_of(first))
        twins = {x: y for x, y in pairs if x is not y and look_equal(x, y) and self.equal(x, y)}
        plain, (known, wanted), _ = self.as_numbers(first, replace(second, twins))
        is_looser = thoroughly and known.op in (wanted.op, "<") and wanted.op in ("<", "<=")
        goals = [gap_of(known) <= gap_of(wanted)] if is_looser else []
        steps = STEPS if thoroughly else 2 * SHORT_STEPS
        is_algebra = any(plain.show(goal, steps) for goal in (*goals, known >> wanted))
        return is_algebra or bool(self.show(first >> second, steps))

    def by_ranges(self, need: Term) -> Theorem | None:
        """Most conditions need only the ranges of their own symbols, and with those they recur."""
        if not is_elementary(need) or need in self.texts:
            return None
        own = (x for x in self.texts if x.free <= need.free and is_elementary(x))
        return _shown_from(frozenset(own), need)

    def equal(self, left: Term, right: Term) -> Theorem | None:
        steps = STEPS if look_equal(left, right) else SHORT_STEPS
        return self._prover.prove(Eq(left, right), steps, hastily=True)

    def equivalent(self, first: Term, second: Term) -> bool:
        return first is second or (self.implies(first, second) and self.implies(second, first))

    def cite(self, name: str, hypotheses: Sequence[Theorem], conclusion: Term) -> Theorem:
        """A statement's conclusion, and that it is defined, from proofs of its hypotheses."""
        rule = defined(conclusion) & conclusion
        for hypothesis in reversed(hypotheses):
            rule = hypothesis.conclusion >> rule
        self.cited[rule] = name
        theorem = assume(rule)
        for hypothesis in hypotheses:
            theorem = kernel.modus_ponens(theorem, hypothesis)
        return theorem

    def certify(self, link: Link, proof: Theorem, shown_needs: Mapping[Term, Theorem]) -> Grounds:
        """The final check. ``shown_needs`` prove that the link is defined."""
        claim = link.goal
        if link.conditions:
            conditions = by_parts(kernel.all_of(*link.conditions), shown_needs.__getitem__)
            claim, proof = claim & conditions.conclusion, both(proof, conditions)
        own = {need: _among(shown_needs, need) for need in parts(defined(claim))}
        used = proof.hypotheses.union(*(theorem.hypotheses for theorem in own.values()))
        stated = [each for each in (*self.texts, *self.cited) if each in used]
        # To state a hypothesis is to state that it is defined.
        rest = used.difference(stated)
        stated += [each for each in self.texts if not rest.isdisjoint(parts(defined(each)))]
        existing = sorted(filter(is_on_integrability, rest), key=repr)
        given, repeated = _with_their_conditions([*stated, *existing])
        definedness = by_parts(
            kernel.obligation(given, claim),
            lambda need: own.get(need) or repeated.get(need) or assume(need),
        )
        kernel.certify(*_named_apart(given, claim, proof, definedness))
        hypotheses = [each for each in stated if each in self.texts]
        texts = [self.texts[each] for each in hypotheses]
        texts += ["the expectations exist"] * bool(existing)
        cites = dict.fromkeys(self.cited[each] for each in stated if each in self.cited)
        return Grounds(tuple(hypotheses), tuple(dict.fromkeys(texts)), tuple(cites))


@lru_cache(maxsize=1024)
def _shown_from(claims: frozenset[Term], goal: Term) -> Theorem | None:
    return Premises.of(sorted(claims, key=repr)).show(goal, QUICK_STEPS)


def _among(theorems: Mapping[Term, Theorem], need: Term) -> Theorem:
    """A condition may stand behind a premise. If it is none of these, `certify` must allow it."""
    if need in theorems or need.op != "implies" or is_on_integrability(need):
        return theorems.get(need) or assume(need)
    return kernel.discharge(need.args[0], _among(theorems, need.args[1]))


def _with_their_conditions(stated: list[Term]) -> tuple[list[Term], dict[Term, Theorem]]:
    """All that is then given, and proofs of the conditions that only repeat a given one.

    That a limit exists is among its own conditions, behind further premises, and so without end.
    """
    claims, known, repeated = list(stated), dict.fromkeys(stated), dict[Term, Theorem]()
    for place, claim in enumerate(claims):  # the list grows as it is read
        for need in parts(defined(claim)):
            if need in known or need in repeated:
                continue
            if not _ends_in_a_limit(need) or place < len(stated):
                known[need] = None
                claims.append(need)
            elif theorem := _weakened(assume(claim), need):
                repeated[need] = theorem
    return claims, repeated


def _ends_in_a_limit(claim: Term) -> bool:
    while claim.op in ("forall", "lambda") or as_conditional(claim):
        claim = claim.args[-1]
    return has_operator(claim, "limit")


def _weakened(theorem: Theorem, goal: Term) -> Theorem | None:
    """``goal``, if it is the theorem with more premises and quantifiers."""
    claim = theorem.conclusion
    if claim is goal:
        return theorem
    if goal.op == "forall":
        x = kernel.fresh(goal.args[0].data, goal, claim, *theorem.hypotheses)
        rest = _weakened(theorem, goal.args[0](x))
        if rest is None and is_for_all(claim, x.sort):
            rest = _weakened(kernel.specialise(theorem, x), goal.args[0](x))
        return rest and kernel.generalise(x, rest)
    if not as_conditional(goal):
        return None
    premise, conclusion = goal.args
    if as_conditional(claim) and claim.args[0] is premise:
        theorem = kernel.modus_ponens(theorem, assume(premise))
    rest = _weakened(theorem, conclusion)
    return rest and kernel.discharge(premise, rest)


def _named_apart(
    given: list[Term], claim: Term, proof: Theorem, definedness: Theorem
) -> tuple[list[Term], Term, Theorem, Theorem]:
    """An author may have both a and a_i, but the kernel wants each symbol to have its own name."""
    symbols = sorted(claim.free.union(*(each.free for each in given)))
    names = {
        term_of(found): term_of(found._replace(name=f"{found.name}#{place}"))
        for place, found in enumerate(symbols)
        if place and symbols[place - 1].name == found.name
    }
    if not names:
        return given, claim, proof, definedness
    claim, *given = (kernel.substitute(each, names) for each in (claim, *given))
    return given, claim, kernel.instantiate(proof, names), kernel.instantiate(definedness, names)


@lru_cache(maxsize=1024)
def can_hold(claims: frozenset[Term], *, varied: bool = False) -> bool:
    """Whether a point meets the claims; if ``varied``, one where no variable is a constant.

    Of those that no point can be held to, such as convexity, it is only asked that the prover
    finds no contradiction.
    """
    ordered = sorted(claims, key=repr)
    tried = [claim for claim in ordered if can_be_tried(claim) and not is_conditional(claim)]
    if len(tried) < len(ordered) and Prover().prove(~kernel.all_of(*ordered), QUICK_STEPS):
        return False
    return not tried or has_witness(tried, varied=varied)


def unshown_base(hypotheses: Sequence[Hypothesis]) -> Hypothesis | None:
    """One with a power such as x^n, where nothing before it says that x is positive."""
    for place, hypothesis in enumerate(hypotheses):
        earlier = [each for each in hypotheses[:place] if each.bases != hypothesis.bases]
        if not all(Premises(earlier).show(base > 0) for base in hypothesis.bases):
            return hypothesis
    return None


def tied(notes: Notes, hypotheses: Iterable[Hypothesis]) -> str:
    """Why a limit, derivative or integral cannot be read as if its other symbols stood still."""
    for name, value in notes.held:
        for claim, text, _ in hypotheses:
            numbers = {found.name for found in claim.free if not found.parameters}
            others = {found.name for found in value.free if not found.parameters} - {name}
            is_limit = kernel.symbol(name, result=kernel.NATURAL).data in value.free
            is_plain = not any(found.parameters for found in claim.free)
            is_equation = claim.op == "=" and all(OUTCOME not in x.parameters for x in claim.free)
            if name in numbers and numbers & others and (is_equation or (is_plain and is_limit)):
                return f"{text} ties another symbol to {name}, which varies"
    return ""


def assumed_in(notes: Notes) -> tuple[str, ...]:
    fixed = [f"not random: {', '.join(map(shown, notes.fixed))}"] if notes.fixed else []
    return (*notes.assumed, *fixed)


def not_empty(links: Iterable[Link], given: Iterable[Hypothesis]) -> list[Hypothesis]:
    """A count that a link needs to be above 0 is so by custom, unless the text gives its range."""
    ranged = {x for each in given if len(each.claim.free) == 1 for x in each.claim.free}
    needed = {x for link in links for need in link.needs for x in need.free}
    binders = (x for link in links for x in all_parts(link.claim) if x.op in OVER_A_RANGE)
    counts = [x.args[0] for x in binders if is_variable(x.args[0])]
    counts += [term_of(x) for x in sorted(needed) if x.name.startswith("|")]
    wanted = dict.fromkeys(x for x in counts if x.data in needed - ranged)
    return [Hypothesis(count >= 1, f"{count.data.name} ≥ 1") for count in wanted]


def prove_link(
    link: Relation, notation: Notation, hypotheses: Mapping[str, Node], *, steps: int = QUICK_STEPS
) -> tuple[str, ...] | None:
    r"""Prove a link from hypotheses, each under its text. Those that cannot be read are left out.

    Returns all that the proof assumes, or None if the link cannot be read or was not proved.

    >>> from concentration.gate.formulas.parsing import parsed
    >>> facts = {text: parsed(text) for text in ("x > 1", "y > 0")}
    >>> prove_link(parsed(r"x^2 \ge x"), Notation(), facts)
    ('x > 1',)
    """

    def read() -> tuple[list[Link], list[Hypothesis], Notes]:
        notes, given = Notes(), []
        statement = statement_of(link, notation, notes)
        for text, node in hypotheses.items():
            with suppress(InputError):
                given += hypotheses_of(node, text, notation, Notes())
        links = [] if statement.unread else statement.links
        return links, given + not_empty(links, given), notes

    # Where i is summed over, a_i > 0 speaks of each i.
    notation.whole -= {name.name for name in bound_in(link)}
    with suppress(InputError, KernelError, RecursionError):
        links, given, notes = settled(read)
        while doubtful := unshown_base(given):
            given.remove(doubtful)
        if not links or tied(notes, given):
            return None
        premises, found = Premises(given), []
        for each in links:
            shown_needs: dict[Term, Theorem] = {}
            for need in each.needs:
                if (theorem := premises.show(need, steps)) is None:
                    return None
                premises.learn(shown_needs.setdefault(need, theorem))
            if (proof := premises.show(each.goal, steps)) is None:
                return None
            found.append(premises.certify(each, proof, shown_needs))
        if can_hold(frozenset(claim for grounds in found for claim in grounds.hypotheses)):
            texts = (text for grounds in found for text in grounds.assuming)
            return tuple(dict.fromkeys((*texts, *assumed_in(notes))))
    return None
