"""The verdicts on a claimed formula: the judge's, unless the text around it objects."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from concentration.gate.formulas.citations import SPELLINGS
from concentration.gate.formulas.claims import Fault
from concentration.gate.formulas.findings import Failure, Finding, Unmet
from concentration.gate.formulas.hypotheses import Hypothesis
from concentration.gate.formulas.judge import Judge
from concentration.gate.formulas.names import in_signs, shown
from concentration.gate.formulas.objections import Objections
from concentration.gate.formulas.setting import Setting
from concentration.gate.notation.families import names_in
from concentration.gate.notation.prose import Prose
from concentration.gate.results import Status, Verdict
from concentration.language.syntax.tree import (
    Call,
    Derivative,
    Integral,
    Iterated,
    Name,
    Node,
    children,
    walk,
)
from concentration.language.syntax.views import INFINITY, is_statistic
from concentration.prover.kernel import NATURAL, REAL

BINDERS = (Derivative, Integral, Iterated)


def findings_on(setting: Setting, prose: Prose | None = None) -> list[Finding]:
    """A verdict on each link, or one on the formula. Raises `Fault` if the claim is unusable.

    Without the ``prose``, as for a draft, it makes only short searches for proofs.
    """
    found = list(map(_in_signs, _findings(setting, prose)))
    is_refuted = any(each.verdict.status is Status.WRONG and not each.elsewhere for each in found)
    if is_refuted and (message := _fault_of_the_claim(setting, prose)):
        return [Finding(Verdict(Status.UNCHECKED, message=message))]
    return found


def _fault_of_the_claim(setting: Setting, prose: Prose | None) -> str:
    """Why a formula that its claim refutes may be right all the same."""
    if prose and (texts := _saved_by(setting, prose)):
        return f"this needs the text's {texts}: add that to its claim, with given or let"
    if name := _as_a_function(setting):
        return f"its theorem has the sequence {name}_k: cite it with {name}_k = {name}(k)"
    if name := _undefined_in(setting, prose or Prose()):
        return f"its theorem has no {shown(name)}: define that in the claim, with let"
    if name := _replaced_in_one_place(setting):
        return f"'with' does not reach the {shown(name)} of the hypotheses: use let {name} = ..."
    return next(filter(None, map(setting.lacking, setting.theorems)), "")


def _replaced_in_one_place(setting: Setting) -> str:
    """A symbol of the claim's hypotheses that the citation has put something else for."""
    supposed = {x.name for each in setting.hypotheses for x in each.claim.free}
    claims = (setting.statement.claim, *(each.claim for each in setting.cited))
    general = {SPELLINGS.get(x.name, x.name) for y in setting.cited for x in y.general_claim.free}
    return min(supposed & general - {x.name for each in claims for x in each.free}, default="")


def _as_a_function(setting: Setting) -> str:
    """A weight that is printed as P(h), and cited as P_k."""
    cited = {x.name for y in setting.theorems for x in y.claim.free if x.parameters == (NATURAL,)}
    printed = {x.name for x in setting.statement.claim.free if x.parameters == (REAL,)}
    return min(cited & printed, default="")


def _undefined_in(setting: Setting, prose: Prose) -> str:
    """A symbol that may stand for what the theorem spells out, as Z̄ does for a mean of the Z_i."""
    cited = {x.name for each in setting.theorems for x in each.claim.free}
    printed = {x.name for x in setting.statement.claim.free}
    sides = (children(said.node) for said in prose.definitions)
    named = {head.name for head, body in sides if isinstance(head, Name) and names_in(body) & cited}
    named |= {f"bar {name}" for name in cited - printed}
    return min(named & printed - cited, default="")


def _in_signs(finding: Finding) -> Finding:
    verdict = finding.verdict
    message, assuming = in_signs(verdict.message), tuple(map(in_signs, verdict.assuming))
    return finding._replace(verdict=replace(verdict, message=message, assuming=assuming))


def _saved_by(setting: Setting, prose: Prose) -> str:
    """A point is no counterexample if the text rules it out. An example's value rules out none."""
    said = setting.heard(prose.hypotheses)
    said += [each for each in setting.heard(prose.definitions) if len(each.claim.free) > 1]
    with suppress(Fault, Failure):
        judge = Judge(setting, prose if setting.cited else None, said)
        found = judge.findings() if said else []
        if all(each.verdict.status.is_shown for each in found):
            used = {text for each in found for text in each.verdict.assuming}
            said = [each for each in said if each.claim not in judge.inherited]
            return ", ".join(dict.fromkeys(each.text for each in said if each.text in used))
    return ""


def _bears_on_a_test(setting: Setting, found: list[Finding]) -> bool:
    """An open link is tested as if it had no claim, so nothing in its claim may be at stake."""
    if (setting.theorems or setting.meanings) and not setting.statement.links:
        return not any(each.verdict.status is Status.MATCHES for each in found)
    notation = setting.notation
    for link in (x.at for x in found if x.at and x.verdict.status is Status.UNCHECKED):
        binders = (x for x in walk(link) if isinstance(x, BINDERS) or is_statistic(x))
        names = [x for each in binders for x in walk(each) if isinstance(x, Name)]
        if any(notation.definition(x, 0) for x in names if not x.subscript):
            return True  # a test would take it to be a constant
    supposed = {x.name for each in setting.hypotheses for x in each.claim.free}
    for link, _ in setting.statement.unread:
        nodes = list(walk(link))
        if any(
            isinstance(x, Name) and x.name.islower() and notation.is_random(x.name) for x in nodes
        ):
            return True
        if any(_leaves_a_variable(x, setting) for x in nodes):
            return True
        for part in filter(_is_partial, nodes):
            names = [x for x in walk(part) if isinstance(x, Name)]
            if any(x.name in supposed or notation.definition(x, 0) for x in names):
                return True
    return False


def _leaves_a_variable(node: Node, setting: Setting) -> bool:
    """Whether it is E_Y of another variable of the claim, over which a test would average too."""
    if not (isinstance(node, Iterated) and node.operator == "E" and isinstance(node.below, Name)):
        return False
    others = {x.name for x in walk(node.body) if isinstance(x, Name)} - {node.below.name}
    return node.below.name in setting.notation.random and bool(others & setting.notation.random)


def _is_partial(node: Node) -> bool:
    """Whether it may have no value in the range that a claim gives."""
    match node:
        case Iterated(above=above):
            return above == INFINITY or node.operator not in ("sum", "product")
        case Call(function):
            return function.startswith(("ln", "log", "lg", "sqrt", "root", "asin", "acos"))
    return isinstance(node, Integral)


def _findings(setting: Setting, prose: Prose | None) -> list[Finding]:
    judge = Judge(setting, prose)
    try:
        try:
            found = judge.findings()
        except Failure as failure:  # the text's hypotheses are the author's own too
            may_help = isinstance(failure, Unmet) or (failure.is_wrong and setting.theorems)
            if not (said := may_help and prose and setting.heard(prose.hypotheses)):
                raise
            setting.fit([*setting.hypotheses, *said])
            judge = Judge(setting, prose, said)
            found = judge.findings()
    except Failure as failure:
        verdict = judge.verdict_on(failure)
        return [Finding(verdict, failure.at if verdict.status.is_fault else None)]
    open_ = [each.verdict for each in found if each.verdict.status is Status.UNCHECKED]
    if open_ and (setting.notes.is_ambiguous or _bears_on_a_test(setting, found)):
        return [each for each in found if each.verdict.status.is_fault] or [Finding(open_[0])]
    if prose and not any(each.verdict.status.is_fault for each in found):
        used = {text for each in found for text in each.verdict.assuming}
        assumed = [Hypothesis(*pair) for pair in judge.premises.texts.items() if pair[1] in used]
        for message, formula in Objections(setting, prose, assumed, judge.inherited):
            status = Status.WRONG if formula else Status.UNCHECKED
            return [Finding(Verdict(status, message=message), elsewhere=formula)]
    return found
