"""Checks each member of an equality against the first one that is computed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from math import ceil
from typing import TYPE_CHECKING

from concentration.errors import InputError
from concentration.gate.manuscript.document import Document
from concentration.gate.manuscript.printed import Chain, Member, Printed
from concentration.gate.manuscript.units import UNITS
from concentration.gate.numbers.agreement import MAYBE_A_VARIABLE, ONLY_ALONE, Reference, unchecked
from concentration.gate.numbers.fragments import is_a_fragment
from concentration.gate.numbers.operands import GIVEN, Finding, as_operand, operands, stale_operands
from concentration.gate.numbers.rounding import SCIENTIFIC, is_reached
from concentration.gate.results import Status, Verdict
from concentration.language.records import changed
from concentration.language.syntax.tree import Name, Node, Number, Quotient
from concentration.language.values.evaluation import evaluate
from concentration.language.values.scope import Scope

if TYPE_CHECKING:
    from concentration.gate.numbers.doubts import Miss

MOST_PLACES = 20
MOST_HINTS = 50  # in one file, as each costs a few hundred evaluations


class Notes:
    """What the chains of one file, or of a share of it, have to remember."""

    def __init__(self, share: float = 1) -> None:
        self.hints_left = ceil(MOST_HINTS * share)
        self.restatements: list[tuple[Printed, Printed]] = []


def _is_respelled(number: Member, later: Member) -> bool:
    """As in "0.38 = 38/100", where the fraction comes from the decimal and computes nothing."""
    decimal = number.numbers[0]
    if not (number.is_number and isinstance(later.tree, Quotient)):
        return False
    shift = 10**-decimal.place if 0 >= decimal.place > -MOST_PLACES else 0
    below = shift * (100 if decimal.percent else 1)
    return below > 1 and [each.value for each in later.numbers] == [decimal.value * shift, below]


class Group:
    """The members at some ``places`` of a chain, with = or ≈ between them."""

    def __init__(self, document: Document, chain: Chain, scope: Scope, places: range) -> None:
        self.document, self.chain, self.scope, self.places = document, chain, scope, places
        self.numeric = [place for place in places if chain.members[place].tree]
        computed = (place for place in self.numeric if not chain.members[place].is_number)
        self.source_place = next(computed, self.numeric[0] if self.numeric else places[0])
        self.source = chain.members[self.source_place]
        self.is_bare = self.source.is_number

    def text(self, member: Member) -> str:
        return " ".join(self.document.text[slice(*member.span)].split())

    def miss(self, *places: int) -> "Miss":
        from concentration.gate.numbers.doubts import Miss  # most files have none

        return Miss(self.document, self.chain, *places)

    def findings(self, notes: Notes) -> Iterator[Finding]:
        if len(self.numeric) < 2:
            return
        signs = (sign == "≈" for sign in self.chain.relations[self.places.start : self.places[-1]])
        roundings = dict(zip(self.places, accumulate(signs, initial=0), strict=True))  # so far
        source, reference = self.source_place, Reference.of(self.source, self.scope)
        step: int | None = None  # the place of the last computed member that agreed
        for place in self.numeric:
            member = self.chain.members[place]
            if not member.numbers and place > source:
                step = place  # the e of "1.01^100 ≈ e ≈ 2.718"
            if place == self.source_place or not member.numbers or self._is_label(source, place):
                continue
            if member.tree == reference.tree and isinstance(member.numbers[0].value, Fraction):
                continue  # 1/2 = 1/2 computes nothing
            if place < source and _is_respelled(member, reference.member):
                continue
            approximate = roundings[source] != roundings[place]
            number, verdict = reference.finding(member, approximate=approximate)
            is_estimate = step and roundings[source] != roundings[step]
            if verdict.status.is_fault and step and is_estimate:
                # In "0.99^50 ≈ e^-0.5 = 0.607", the result is that of the approximation.
                source, reference = step, Reference.of(self.chain.members[step], self.scope)
                approximate, step = roundings[source] != roundings[place], None
                number, verdict = reference.finding(member, approximate=approximate)
            if verdict.status.is_fault:
                if reason := self._doubt(reference, source, place, verdict, approximate):
                    verdict = unchecked(reason)
                elif guess := self._guess(source, place, approximate):
                    verdict = replace(unchecked(guess), suspect=True)
                else:
                    verdict = self._eased(verdict, step, member, approximate)
            elif verdict.status is Status.VERIFIED and self._is_a_fragment(source, place):
                verdict = unchecked(ONLY_ALONE)
            if verdict.status is Status.UNCHECKED:
                is_name = reference.member.is_number or isinstance(reference.tree, Name)
                if not (is_name and number.is_integer):  # as 0 = 1 and e = 5 are no calculation
                    yield number, verdict
                if source < place < self.numeric[-1] and (
                    not member.is_number or isinstance(number.value, Fraction)
                ):
                    # What follows may still agree with this step.
                    source, reference, step = place, Reference.of(member, self.scope), None
                continue
            if verdict.status is Status.WRONG and member.is_number:
                notes.hints_left -= 1
                text, hinting = self.document.text, notes.hints_left >= 0
                verdict = reference.blamed(member, verdict, text, hinting=hinting)
            if reference.member.is_number and not verdict.status.is_fault:
                first = reference.member.numbers[0]
                if number.significant_digits >= first.significant_digits:
                    notes.restatements.append((first, number))
                    continue
            yield from self._operands(reference.member, member, number, verdict)
            if verdict is not GIVEN:
                yield number, changed(verdict, claim=self.text(reference.member), right=None)
            step = step if member.is_number or verdict.status.is_fault else place

    def _operands(
        self, source: Member, member: Member, result: Printed, verdict: Verdict
    ) -> Iterator[Finding]:
        """A bare number is no operand, and what is new in a step that holds was checked by it."""
        if not source.is_number:
            yield from operands(source)
            yield from stale_operands(self.document, source)
        old = {number.value for number in source.numbers}
        for number in member.numbers:
            if verdict is GIVEN or number is not result:
                yield as_operand(number) if number.value in old else (number, GIVEN)

    def _is_a_fragment(self, source: int, place: int) -> bool:
        return is_a_fragment(self.document.text, self.chain, source, place)

    def _is_label(self, source: int, place: int) -> bool:
        """Whether a number with a word, such as "2 heads", is said to equal a bare number."""
        left, right = (self.chain.members[index] for index in sorted((source, place)))
        word = left.units[0] if left.is_number and right.is_number else ""
        return bool(word) and word not in UNITS

    def _doubt(
        self, reference: Reference, source: int, place: int, fault: Verdict, approximate: bool
    ) -> str:
        """Why a member that misses is no fault, or ""."""
        miss, first, later = self.miss(source, place), reference.member, self.chain.members[place]
        is_clear = reference.is_barely_missed_by(later)
        reason = (
            "" if is_clear else miss.doubt() or self._misreading(miss, first, later, approximate)
        )
        if not (reason or is_clear) and self._is_a_fragment(source, place):
            return "the words or the sign beside it may be part of the calculation"
        reason = reason or miss.firm_doubt()
        if not reason and later.is_number and fault.value:
            shown = replace(later.numbers[0], approximate=approximate)
            return miss.other_rounding(first, shown, Decimal(fault.value))
        return reason

    def _misreading(self, miss: "Miss", first: Member, later: Member, approximate: bool) -> str:
        """How the two would have to be read in order to agree, or ""."""
        if miss.is_reduced(self._exact(first), self._exact(later)):
            return "it may not be meant as ordinary arithmetic, but as a remainder"
        if reading := self._reread(first, later, approximate):
            return reading
        if not first.is_number or (SCIENTIFIC.search(first.numbers[0].text) and not approximate):
            return ""
        # The rounding may run the other way, as in "0.33 ≈ 33.3%".
        is_finer = self._follows(first, later, approximate)
        return "it has more digits than the number before it" if is_finer else ""

    def _guess(self, source: int, place: int, approximate: bool) -> str:
        """A common reading in which a miss would hold, though no word points to it."""
        first, later = self.chain.members[source], self.chain.members[place]
        if isinstance(first.tree, Name) and place > source + 1:
            return MAYBE_A_VARIABLE  # as in "the profit is π = 2.5 · 1.3 = 3.25"
        if approximate:
            return self._reread(first, later, True, estimated=True)
        modulus = self.miss(source, place).unnamed_modulus(self._exact(first))
        return f"it holds only modulo {modulus}" if modulus else ""

    def _exact(self, member: Member) -> Fraction | None:
        with suppress(InputError):
            return Reference.of(member, self.scope).value.exact()
        return None

    def _reread(
        self, first: Member, later: Member, approximate: bool, *, estimated: bool = False
    ) -> str:
        from concentration.gate.numbers.rereadings import ESTIMATES, REREADINGS, rereadings

        table = ESTIMATES if estimated else REREADINGS
        for name, tree, other in rereadings(table, self.text(first), self.text(later), approximate):
            with suppress(InputError):
                if later.tree and (
                    self._agree(tree, other or later.tree)
                    if other or (isinstance(tree, Number) and not first.is_number)
                    else self._follows(later, replace(first, tree=tree), approximate)
                ):
                    return f"it holds only if {name}"
        return ""

    def _agree(self, *trees: Node) -> bool:
        """Whether two trees have one value, or one is a decimal and the rounding of the other."""
        first, second = (evaluate(tree, self.scope) for tree in trees)
        return first.compare(second) == 0 or any(
            is_reached(Printed(tree.span, "", tree.value, tree.percent), value, value)
            for tree, value in zip(trees, (second, first), strict=True)
            if isinstance(tree, Number) and tree.value != tree.value.to_integral_value()
        )

    def _eased(
        self, fault: Verdict, step: int | None, member: Member, approximate: bool
    ) -> Verdict:
        is_wrong_result = fault.status is Status.WRONG and member.is_number
        before = self.chain.members[step] if step else None
        if is_wrong_result and before and self._follows(member, before, approximate):
            message = f"{fault.message}: it follows only from the rounded step before it"
            return replace(fault, status=Status.LOOSE, message=message)
        return fault

    def _follows(self, result: Member, source: Member, approximate: bool) -> bool:
        try:
            _, verdict = Reference.of(source, self.scope).finding(result, approximate=approximate)
        except InputError:
            return False
        return verdict.status is Status.VERIFIED or verdict is GIVEN
