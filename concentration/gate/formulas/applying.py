"""Applies the claims on formulas to a document, and enters the verdicts."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from concentration.errors import InputError
from concentration.gate.claims.file import ClaimsFile
from concentration.gate.claims.recorder import Recorder
from concentration.gate.foresight import Foresight
from concentration.gate.formulas.claims import (
    Claim,
    Fault,
    notation_of,
    read_comment,
    read_formulas,
)
from concentration.gate.formulas.comments import is_on_formulas
from concentration.gate.formulas.declarations import for_numbers
from concentration.gate.formulas.findings import Failure, Finding
from concentration.gate.formulas.locating import bind, is_verbatim
from concentration.gate.formulas.parsing import printed_tree
from concentration.gate.ledger import strength
from concentration.gate.listing import Listing
from concentration.gate.locations import Places
from concentration.gate.manuscript.document import Document, Formula
from concentration.gate.manuscript.printed import Role
from concentration.gate.results import Status, Verdict
from concentration.language.syntax.tree import Name, Node, Number, Relation, Span
from concentration.language.syntax.views import split_chain
from concentration.workers import shared_out

if TYPE_CHECKING:
    from concentration.gate.formulas.setting import Chapter, Setting
    from concentration.gate.notation.suppositions import SurroundingText

CLAIMED_SHARE = 1 / 4  # of the formulas
BINDS_NOTHING = (
    "cannot use this claim: it binds nothing: no formula stands before it in its paragraph"
)


class FormulaClaims:
    """The claims on one document's formulas, each under the document's notation."""

    def __init__(self, document: Document, file: ClaimsFile | None) -> None:
        self._document, notation = document, notation_of(document, file)
        self.definitions = for_numbers(entry.text for entry in notation.get("let", ()))
        in_file = read_formulas(file) if file else []
        self.in_file = [claim.under(notation, document) for claim in in_file]
        self.inline: dict[Claim, list[Formula]] = {}
        self.faults: list[Fault] = []
        self.are_shared = False  # between forks, once all that a proof needs has been loaded
        for comment in filter(is_on_formulas, document.comments):
            try:
                kind, claim = read_comment(comment)
            except Fault as fault:
                self.faults.append(fault)
                continue
            if kind == "formula" and comment.formula:
                self.inline[claim.under(notation, document)] = [comment.formula]
            elif kind == "formula":
                self.faults.append(Fault(BINDS_NOTHING, claim.origin))

    @cached_property
    def prose(self) -> "SurroundingText":
        from concentration.gate.notation.suppositions import SurroundingText

        return SurroundingText(self._document)

    def load_theorems(self) -> None:
        """Import those that are cited, so that no fork has to."""
        from concentration.theorems import lookup

        cited = (x["theorem"] + x["using"] for x in (*self.in_file, *self.inline))
        for name in {entry.text.partition(" ")[0] for entries in cited for entry in entries}:
            with suppress(InputError):
                lookup(name)

    def apply(self, recorder: Recorder, theorems: tuple[Path, ...], foresight: Foresight) -> None:
        FormulaCheck(self, recorder, theorems).run(foresight)


class FormulaCheck:
    """The prover is loaded only for a claim that needs it."""

    def __init__(
        self, claims: FormulaClaims, recorder: Recorder, theorems: tuple[Path, ...]
    ) -> None:
        self.recorder, self.document, self.ledger = recorder, recorder.document, recorder.ledger
        self._claims, self._theorems = claims, theorems
        self._setting = cache(self._read)
        self._tree = cache(self._parse)

    def run(self, foresight: Foresight) -> None:
        """No claim's findings depend on another's, so forks of this process can share them."""
        for fault in self._claims.faults:
            self.recorder.complain(str(fault), fault.origin)
        bound = self._claims.inline | self._bound(self._claims.in_file)
        tasks = [partial(self._findings, claim, each) for claim in bound for each in bound[claim]]
        sharing = (
            shared_out(tasks, picklable=False) if self._claims.are_shared else nullcontext(tasks)
        )
        with sharing as calls:
            # If a claim fails, foresight was wasted, so it must be a small part of the work.
            if calls != tasks and len(tasks) >= CLAIMED_SHARE * len(self.document.formulas):
                foresight.suppose_settled({x for formulas in bound.values() for x in formulas})
            outcomes = iter(calls)
            for claim, formulas in bound.items():
                for formula in formulas:
                    self._apply(claim, formula, next(outcomes))
                if len(formulas) < claim.count and claim.printed:
                    some = f"only {len(formulas)} of {claim.count} copies"
                    message = f"{claim.printed.text} matches {some if formulas else 'nothing'}"
                    self.recorder.complain(message, claim.origin)

    def _bound(self, claims: list[Claim]) -> dict[Claim, list[Formula]]:
        if not claims:
            return {}
        is_skipped = Places(self.document, self.ledger.skipped).is_skipped
        texts = {x: self._text(x) for x in self.document.formulas if not is_skipped(x.span)}
        return bind(claims, texts, cache(self._recognises))

    def _text(self, formula: Formula) -> str:
        return self.document.text[slice(*formula.span)]

    def _parse(self, formula: Formula) -> Node:
        try:
            return printed_tree(self.document.text, formula.span)
        except InputError as error:
            raise Failure(f"this formula cannot be read: {error}", is_wrong=False) from error

    @cached_property
    def _chapter(self) -> "Chapter":
        from concentration.gate.formulas.library import load
        from concentration.gate.formulas.setting import Chapter

        return Chapter(self.document.text, self.recorder.scope, load(self._theorems))

    @cached_property
    def _listing(self) -> Listing:
        return Listing(self.document, self.ledger)

    def _read(self, claim: Claim, formula: Formula) -> "Setting":
        from concentration.gate.formulas.setting import Setting

        return Setting(claim, self._tree(formula), self._chapter, self._text(formula))

    def _is_as_pinned(self, claim: Claim, formula: Formula) -> bool:
        """But for spaces and brackets."""
        if not claim.printed or is_verbatim(claim, self._text(formula)):
            return True
        with claim.printed.blamed():
            return printed_tree(claim.printed.text) == self._tree(formula)

    def _recognises(self, claim: Claim, formula: Formula) -> bool:
        try:
            if self._is_as_pinned(claim, formula):
                return True
            from concentration.gate.formulas.pins import recognises

            with _within_limits():
                return recognises(self._setting(claim, formula))
        except (Fault, Failure):
            return False

    def _apply(self, claim: Claim, formula: Formula, outcome: Callable[[], list[Finding]]) -> None:
        self.ledger.list_formula(formula, states_result=True)
        self.ledger.claimed.add(formula)
        try:
            self._enter(formula, outcome())
        except Failure as failure:  # it has changed, and could not be compared with its pin
            self._complain(str(failure), claim, formula)
        except Fault as fault:  # one of the notation comes up again and again, but is listed once
            self.ledger.disputed.add(formula)
            self.recorder.complain(str(fault), fault.origin)

    def _findings(self, claim: Claim, formula: Formula) -> list[Finding]:
        """This enters nothing, as it may run in a worker."""
        if claim["waive"] and not claim.printed:
            pin = " ".join(self._text(formula).split())
            raise Fault(f"a waiver pins its formula: end it with '; printed {pin}'", claim.origin)
        try:
            if not self._is_as_pinned(claim, formula):
                from concentration.gate.formulas.pins import compare

                with _within_limits():
                    compare(self._setting(claim, formula))
        except Failure as failure:
            if not failure.is_wrong:
                raise
            return [Finding(Verdict(Status.WRONG, message=str(failure)), failure.at)]
        if claim.is_given:
            return self._as_given(formula)
        if claim["waive"]:
            return [Finding(Verdict(Status.WAIVED, claim=f"waive: {claim['waive'][0].text}"))]
        from concentration.gate.formulas.text_definitions import variables_in
        from concentration.gate.formulas.verdicts import findings_on

        try:
            with _within_limits():
                setting = self._setting(claim, formula)
                return findings_on(setting, self._claims.prose.at(formula, variables_in(setting)))
        except Failure as failure:
            return [Finding(Verdict(Status.UNCHECKED, message=str(failure)))]

    def _as_given(self, formula: Formula) -> list[Finding]:
        """Of a chain such as Z = a = b, only the first link is given. The rest must follow."""
        given, chain = Verdict(Status.GIVEN, claim="given"), None
        with suppress(Failure):
            chain = self._tree(formula)
        if not (isinstance(chain, Relation) and chain.operators[0] == "=" and chain.operators[1:]):
            return [Finding(given)]
        if all(isinstance(x, Name | Number) for x in chain.members[1:]):
            return [Finding(given)]  # a = b = 0 is one hypothesis
        first, *others = split_chain(chain)
        open_link = Verdict(Status.UNCHECKED, message="only the first link of a chain is given")
        rest = (Finding(open_link, x) for x in others if not self._listing.is_about_numbers(x))
        return [Finding(given, first), *rest]

    def _enter(self, formula: Formula, findings: list[Finding]) -> None:
        """Of the findings on one sign, as the two of x ∈ [0, 1], the weakest stands."""
        if other := findings[0].elsewhere:
            self.ledger.disputed.add(formula)
            self.ledger.record_formula(other, findings[0].verdict)
            return
        findings.sort(key=lambda each: strength(each.verdict))
        signs = set()
        for verdict, at, _ in findings:
            mark = at.span if at and formula.span.covers(at.span) else formula.span
            if isinstance(at, Relation) and len(at.signs) == 1 and formula.span.covers(at.signs[0]):
                if at.signs[0] not in signs:
                    signs.add(at.signs[0])
                    self.ledger.record_link(formula, at.signs[0], verdict, mark)
            elif verdict is findings[0].verdict:
                self.ledger.record_formula(
                    formula, verdict, mark if verdict.status.is_fault else None
                )
        weakest = findings[0].verdict.status
        if weakest.is_shown or weakest is Status.GIVEN:
            self._accept_coefficients(formula)

    def _accept_coefficients(self, formula: Formula) -> None:
        """The decimals in a formula that passes are no results."""
        numbers = self.document.numbers
        first, last = (bisect_left(numbers, at, key=lambda n: n.span.start) for at in formula.span)
        for number in numbers[first:last]:
            if number.role is Role.QUANTITY:
                self.ledger.record(number, Verdict(Status.INPUT))

    def _complain(self, message: str, claim: Claim, formula: Formula) -> None:
        self.ledger.disputed.add(formula)
        if isinstance(claim.origin, Span):
            self.recorder.complain(message, self.document.in_source(formula.span))
        else:
            self.recorder.complain(message, claim.origin, formula.span)


@contextmanager
def _within_limits() -> Iterator[None]:
    from concentration.prover.kernel import KernelError

    try:
        yield
    except RecursionError as error:
        raise Failure("this formula is too large to decide", is_wrong=False) from error
    except KernelError as error:
        raise Failure(f"the kernel refuses this formula: {error}", is_wrong=False) from error
