"""Decides each link of one formula under one claim."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from concentration.gate.formulas import equivalence
from concentration.gate.formulas.assumptions import (
    check_clause,
    check_hypotheses,
    conventions,
    inherited_by,
    own_hypotheses,
)
from concentration.gate.formulas.citations import Instance
from concentration.gate.formulas.findings import Failure, Finding, Unmet
from concentration.gate.formulas.hypotheses import Hypothesis
from concentration.gate.formulas.printing import counted_from_zero
from concentration.gate.formulas.proving import SHORT_STEPS, STEPS, Premises, assumed_in, can_hold
from concentration.gate.formulas.setting import Setting
from concentration.gate.formulas.statements import Link
from concentration.gate.formulas.theorem_matching import Comparison, likely_event, opened
from concentration.gate.notation.prose import Prose
from concentration.gate.results import Status, Verdict
from concentration.language.syntax.tree import Apply, Name, Node
from concentration.language.syntax.views import ONE
from concentration.prover.kernel import NATURAL, REAL, Term, Theorem, specialise
from concentration.prover.tactics.logic import conjuncts
from concentration.prover.terms.views import (
    as_always,
    is_count,
    is_for_all,
    is_random,
    parts,
    term_of,
)

WORDS = {"theorem": "agrees with", "using": "using", "means": "means", "given": "given"}


class Judge:
    def __init__(
        self, setting: Setting, prose: Prose | None, said: Sequence[Hypothesis] = ()
    ) -> None:
        self._is_thorough = prose is not None  # else it makes short searches for proofs alone
        self._is_only_likely = bool(prose and prose.level and prose.level.node != ONE)
        self._is_only_likely |= any(likely_event(Link(x.claim)) is not None for x in setting.cited)
        self.setting, self.statement, self.claim = setting, setting.statement, setting.claim
        self.own = own_hypotheses(setting)
        self.inherited = inherited_by(setting, self.own)
        brought = [Hypothesis(claim, setting.written(claim)) for claim in self.inherited]
        stated = [*self.own, *said]
        self.premises = Premises([*stated, *brought, *conventions(setting, stated)])
        self._stated = {each.claim for each in stated}
        self._leans: list[Term] = []  # the inherited hypotheses that proofs have used
        self._needs: dict[Term, Theorem] = {}
        self._undefined: dict[Link, Failure] = {}
        self._comparison = Comparison(setting, prose or Prose(), self.premises)

    def findings(self) -> list[Finding]:
        setting, statement = self.setting, self.statement
        if statement.unread and not (
            statement.links or (statement.expansions and setting.theorems)
        ):
            return self._unread()
        check_hypotheses(setting, self.own, self.inherited, self.premises)
        if statement.value is not None and not (setting.theorems or setting.meanings):
            raise setting.fault("it has no relation sign: name its theorem, or say what it means")
        facts = [self._conclusion(instance) for instance in setting.cited]
        self.premises.learn(*(fact for each in facts[len(setting.theorems) :] for fact in each))
        self._define(statement.value_needs, None)
        for link in statement.links:
            try:
                self._define(link.needs, link.node)
            except Failure as failure:
                # A test ignores the claim, whose hypotheses may be just where a series diverges.
                is_bound = any(each.claim.free & link.claim.free for each in setting.hypotheses)
                is_bound |= bool(setting.notation.definitions and link.claim.free)
                if failure.is_wrong or is_bound or setting.theorems or setting.meanings:
                    raise
                self._undefined[link] = failure  # it costs only this link
        for place, (instance, conclusions) in enumerate(zip(setting.cited, facts, strict=True)):
            is_named = place < len(setting.theorems)
            (self._comparison.find if is_named else self._comparison.follow)(instance, conclusions)
        for meaning in setting.meanings:
            self._define(meaning.statement.needs, None)
            self._comparison.compare(meaning)
        check_clause(setting)
        self.premises.learn(*self._comparison.proofs.values())
        found = [self._finding(link) for link in statement.links] + self._unread()
        used = {name for each in found for name in each.verdict.cites}
        earned = {claim for each in setting.cited if each.name in used for claim in each.given}
        earned |= self._stated
        if leans := [claim for claim in self._leans if claim not in earned]:
            cause = f"this assumes {setting.written(leans[0])}, which only a theorem that it"
            raise Unmet(f"{cause} does not use has: state it with given", is_wrong=False)
        return found if statement.value is None else [Finding(self._matching(None)), *found]

    def _unread(self) -> list[Finding]:
        return [
            Finding(
                self._matching(link)
                if link in self._comparison.matched
                else Verdict(Status.UNCHECKED, message=why),
                link,
            )
            for link, why in self.statement.unread
        ]

    # Cited theorems

    def _conclusion(self, instance: Instance) -> list[Theorem]:
        """The parts of a cited conclusion, once its hypotheses are shown."""
        if instance.claim in self.inherited and instance.claim in instance.given:
            raise self.setting.fault(f"{instance.name} assumes its own conclusion here")
        proofs = []
        for claim in instance.given:
            proof = self.premises.show(claim) or self.premises.show(claim, STEPS)
            if proof is None and (unaided := self._unaided(instance)):
                return unaided
            if proof is None:
                raise self._unmet(instance, claim)
            proofs.append(proof)
        whole = self.premises.cite(instance.name, proofs, instance.claim)
        count = len(list(parts(instance.claim)))
        found = list(conjuncts(whole))
        known = [*proofs, *found[: len(found) - count]]
        counts = filter(is_count, sorted(self.statement.claim.free))
        indices = [term_of(x) for x in counts if x.name in self.setting.notation.indices]
        general = [each for each in map(opened, known) if is_for_all(each.conclusion, NATURAL)]
        self.premises.learn(*known, *(specialise(each, x) for each in general for x in indices))
        return found[len(found) - count :]

    def _unaided(self, instance: Instance) -> list[Theorem]:
        """Jensen's inequality for a given function is easier to prove than its hypotheses."""
        if not any(REAL in x.parameters for x in instance.general_claim.free - instance.unnamed):
            return []
        proof = self.premises.show(instance.claim)
        return list(conjuncts(proof)) if proof else []

    def _unmet(self, instance: Instance, claim: Term) -> Failure:
        """Where one more hypothesis could mend the claim, the formula may well be right."""
        needed = self.setting.written(claim)
        cause = f"{instance.name} needs {needed}, which does not follow from the claim"
        wanted = frozenset([*self.premises.given, *instance.given])
        is_printed = bool(self.setting.clause or self.statement.general)
        if is_printed or not can_hold(wanted, varied=True):
            for link in self.statement.links:
                if point := equivalence.falsehood(link, self.premises.given):
                    return Failure(f"{point}; {cause}", link.node, is_wrong=True)
        word = "independent" if claim.op == "independent" else "given"
        return Unmet(f"{cause}: if it holds, state it with {word}", is_wrong=False)

    # Proofs

    def _decide(self, goal: Term, refute: Callable[[], str], at: Node | None, what: str) -> Theorem:
        """A short search, then one for a counterexample, and only then a long search."""
        if theorem := self.premises.show(goal, SHORT_STEPS):
            return theorem
        if self._is_thorough and (cause := refute()):
            raise Failure(cause, at, is_wrong=True)
        if self._is_thorough and (theorem := self.premises.show(goal, STEPS)):
            return theorem
        raise Failure(f"{what} could be neither proved nor refuted", at, is_wrong=False)

    def _define(self, needs: list[Term], at: Node | None) -> None:
        for need in needs:
            if need not in self._needs:
                refute: Callable[[], str] = partial(
                    equivalence.undefined, need, self.premises.given
                )
                what = "that this is defined"
                if any(base.op != "number" or base.data <= 0 for base in self.setting.notes.bases):
                    what, refute = "that this is defined, and each power has a positive base,", str
                if why := self.setting.notes.limitations.get(need):
                    what, refute = f"{why}, and that this is so", str
                proof = self.premises.by_ranges(need) or self._decide(need, refute, at, what)
                self.premises.learn(self._needs.setdefault(need, proof))

    def _finding(self, link: Link) -> Finding:
        if link in self._undefined:
            return Finding(self.verdict_on(self._undefined[link]), link.node)
        if link in self._comparison.matched and link not in self._comparison.proofs:
            return Finding(self._matching(link), link.node)
        refute: Callable[[], str] = partial(equivalence.falsehood, link, self.premises.given)
        if self._is_only_likely and is_random(link.claim):
            refute = str  # one outcome refutes nothing
        try:
            proof = self._comparison.proofs.get(link) or self._decide(
                link.goal, refute, link.node, "this link"
            )
        except Failure as failure:
            return Finding(self.verdict_on(failure), link.node)
        grounds = self.premises.certify(link, proof, self._needs)
        self._leans += [each for each in grounds.hypotheses if each in self.inherited]
        is_given = self._restates(link, grounds.hypotheses) and not grounds.cites
        verdict = Verdict(
            Status.GIVEN if is_given else Status.PROVED,
            claim=self._grounds(),
            assuming=tuple(dict.fromkeys(grounds.assuming + assumed_in(self.setting.notes))),
            cites=grounds.cites,
        )
        return Finding(verdict, link.node)

    def _restates(self, link: Link, hypotheses: tuple[Term, ...]) -> bool:
        """Whether a link only repeats one of the claim's hypotheses or definitions."""
        if any(link.goal in (each, as_always(each)) for each in hypotheses):
            return True
        assert link.node is not None
        left, notation = link.node.members[0], self.setting.notation
        head, arity = (left.head, len(left.arguments)) if isinstance(left, Apply) else (left, 0)
        definition = notation.definition(head, arity) if isinstance(head, Name) else None
        return link.operator == "=" and bool(definition and definition.body == link.node.members[1])

    def _matching(self, link: Link | Node | None) -> Verdict:
        texts = (*self.premises.texts.values(), *assumed_in(self.setting.notes))
        assuming, cites = tuple(dict.fromkeys(texts)), self._comparison.matched[link]
        return Verdict(Status.MATCHES, claim=self._grounds(), assuming=assuming, cites=cites)

    def verdict_on(self, failure: Failure) -> Verdict:
        """A counterexample is none if it may come from a reading that the author did not mean."""
        doubts = list(self.setting.notes.doubts)
        status = Status.WRONG if failure.is_wrong and not doubts else Status.UNCHECKED
        if failure.is_wrong and self.setting.notation.maybe_random:
            self.setting.notes.is_ambiguous = True
        message = counted_from_zero(str(failure), self.setting.notation.from_zero)
        return Verdict(status, message="; ".join([message, *doubts]))

    def _grounds(self) -> str:
        found = {word: ", ".join(e.text for e in self.claim[key]) for key, word in WORDS.items()}
        return "; ".join(f"{word} {texts}" for word, texts in found.items() if texts) or "algebra"
