"""Gives each link of a manuscript its status, in reading order."""

from collections.abc import Container, Hashable, Iterator
from dataclasses import dataclass, field, replace

from concentration.gate.derivations.advice import is_suspect, what_is_missing
from concentration.gate.derivations.attempts import Attempt, try_out
from concentration.gate.derivations.calculus_notation import up_to_a_constant
from concentration.gate.derivations.decision import STEPS, attempts_at, circumstances_of
from concentration.gate.derivations.proofs import proof_of
from concentration.gate.derivations.sampling import SIGNS
from concentration.gate.derivations.trial import Budget, Finding
from concentration.gate.ledger import Ledger
from concentration.gate.listing import Listing
from concentration.gate.manuscript.document import Formula
from concentration.gate.notation.conditions import ORDERS, is_offered
from concentration.gate.notation.context import Context
from concentration.gate.notation.definitions import key_of
from concentration.gate.notation.families import names_in, shown
from concentration.gate.notation.links import Link
from concentration.gate.notation.marks import Reach, infers
from concentration.gate.notation.passages import Passage
from concentration.gate.results import Status, Verdict
from concentration.language.syntax.printing import as_latex
from concentration.language.syntax.tree import Apply, Derivative, Name, Node, Relation, walk
from concentration.language.syntax.views import DOTS, is_call, is_numeric
from concentration.language.values.scope import Scope

DENIED = Verdict(Status.UNCHECKED, message="its sentence does not say that it holds")
OFFERED = Verdict(
    Status.UNCHECKED,
    message="nothing checks that this condition is enough: print what it gives as a formula",
)
ONLY_REAL = ("abs", "norm", "sqrt", "root", "ln", "log", "Var")


@dataclass
class Decision:
    link: Link
    verdict: Verdict
    attempts: list[Attempt] = field(default_factory=list)


def decisions_in(
    context: Context, ledger: Ledger, log_base: str | None, only: Container[Formula] | None = None
) -> Iterator[tuple[Passage, list[Decision]]]:
    """With ``only``, no other formula is worth a proof or advice."""
    scope, listing = Scope(log_base=log_base), Listing(context.document, ledger)
    repeated: dict[Hashable, Decision] = {}
    asked = (each.sentence for each in context.in_order if only and each.formula in only)
    first_asked = next(asked, 0)
    slopes: dict[Node, Link] = {}  # of the last display, which the prose may go on to set to 0
    for passage in context.passages():
        formula, decisions = passage.formula, list[Decision]()
        is_solved = formula.display and listing.is_taken_as_input(formula) and infers(passage.lead)
        if passage.is_skimmed:
            is_plain = listing.has_judged(formula.span) and formula not in ledger.claimed
            is_plain = is_plain and not is_solved
            if is_plain and (passage.is_denied or context.skim(passage)):
                continue
            context.reading.read_in_full(passage)
        is_claimed, is_symbolic = (
            formula in ledger.claimed,
            listing.is_symbolic(passage.tree, formula),
        )
        if slopes and any(
            x.operator == "=" and (formula.display or not x.is_plain) for x in passage.links
        ):
            *others, last = slopes.values()
            for slope in (*(x for x in others if type(x.first) is Derivative), last):
                context.set_to_zero(slope, passage)
            slopes = {}
        is_wanted = not is_claimed and (only is None or formula in only)
        for link in sorted(passage.links, key=lambda x: not x.is_reason) if is_symbolic else ():
            decision = None
            if is_wanted and link.operator in ORDERS and not link.is_plain:
                link.is_offered = is_offered(link, passage, context.reading)
            if not listing.is_open(formula, link.sign) or listing.is_calculation(link.printed):
                pass
            elif passage.is_denied and not is_claimed:
                decision = Decision(link, DENIED) if formula.display or not link.is_plain else None
            elif link.reach is not None and not is_claimed:
                decision = _given(link, passage, context, scope)
            elif is_solved and link.is_plain and not is_claimed:
                decision = _decided(link, context, scope, in_full=is_wanted)
            elif listing.is_about_numbers(link.printed) and _only_names(link, context):
                pass
            elif link.operator != "=" and passage.sentence < first_asked - 1:
                pass  # nothing that is asked for leans on it
            elif formula.display or not link.is_plain:
                key = circumstances_of(link, context) if passage.shift and is_wanted else None
                if known := repeated.get(key):
                    decision = Decision(link, known.verdict, known.attempts)
                else:
                    decision = _decided(link, context, scope, in_full=is_wanted)
                    repeated |= {key: decision} if key else {}
                is_shown = decision.verdict.status.is_shown
                if not is_shown and (is_claimed or listing.is_about_numbers(link.printed)):
                    decision = None
            if decision:
                decisions.append(decision)
                ledger.record_link(formula, link.sign, decision.verdict)
            if link.reach is not None or passage.is_denied:
                continue
            if link.operator == "=":
                _remember(link, context, decision)
                if formula.display and not is_numeric(link.right):
                    slopes[link.first] = link
            elif decision and _is_condition(decision):
                context.remember_inequality(link, formula)
        if is_symbolic:
            printed = [each.link.printed for each in decisions]
            listing.enter(formula, passage.tree, printed, has_links=bool(passage.links))
            if formula in ledger.stated and ledger.verdict_on(formula).status is Status.UNCHECKED:
                ledger.grounds[formula] = context.grounds_of(passage)
        yield passage, decisions


def _only_names(link: Link, context: Context) -> bool:
    """As in t = 1/20, where no formula for t could be checked against the number."""
    known = context.definitions(key_of(link.left))
    return isinstance(link.left, Name) and all(is_numeric(each.body) for each in known[:1])


def _given(link: Link, passage: Passage, context: Context, scope: Scope) -> Decision:
    """The gate knows what a variance is, so a text that defines one is checked all the same."""
    if link.is_offered:  # it is in force, so only the inequality before it may speak for it
        if context.inequality_before(link):
            decision = _decided(link, context, scope, in_full=True)
            if any(x.follows and x.result.finding is Finding.AGREES for x in decision.attempts):
                return decision
        return Decision(link, OFFERED)
    if link.operator == "=" and is_call(link.left, "Var", "Cov"):
        attempt = Attempt(Relation((link.left, link.right), ("=",)))
        try_out(attempt, context, scope, Budget(STEPS))
        if attempt.result.finding is Finding.AGREES:
            return Decision(
                link, Verdict(Status.TESTED, assuming=attempt.assuming(scope)), [attempt]
            )
        is_defined = link.reach is Reach.FILE or "defin" in passage.lead
        is_general = names_in(link.right) == names_in(link.left)
        if is_defined and is_general and attempt.result.finding is Finding.DIFFERS:
            message = f"this is not the usual definition of {as_latex(link.left)}"
            return Decision(link, Verdict(Status.UNCHECKED, message=message), [attempt])
    return Decision(link, Verdict(Status.GIVEN))


def _is_condition(decision: Decision) -> bool:
    """Whether it is an inequality that some values fail, and that says nothing of a probability."""
    return decision.link.operator in SIGNS and any(
        each.result.finding is Finding.DIFFERS and not each.kinds.events
        for each in decision.attempts[:1]
    )


def _remember(link: Link, context: Context, decision: Decision | None) -> None:
    """An unmarked equation does not pass for being a definition, but later links may use it."""
    head, attempts = link.first, decision.attempts if decision else []
    is_shown = decision is not None and decision.verdict.status.is_shown
    holds_anyway = is_shown and len(attempts) == 1
    is_circular = is_shown and any(head in walk(x.body) for x in attempts[-1].definitions)
    is_derived = isinstance(head, Apply) and "'" in head.head.name and context.function_of(head)
    is_expansion = is_shown and DOTS in walk(link.printed.members[1])
    is_expansion = is_expansion and bool(context.definitions(key_of(head)))
    if not (is_derived or is_circular or is_expansion or (holds_anyway and link.starts_chain)):
        context.define(link, used=attempts[-1].definitions if is_shown else None)
    if isinstance(context.previous, Link) and context.previous.first is link.first:
        if context.recent and context.recent[-1] is context.previous:
            context.recent[-1] = link
        context.previous = link
    elif link.starts_chain or not holds_anyway:
        is_value = link.is_plain or (isinstance(link.left, Name) and is_numeric(link.right))
        context.recent.extend([link] * (not holds_anyway and not is_value))
        context.previous = None if holds_anyway else link


def _complex_symbol(link: Link, context: Context) -> str | None:
    """An identity without moduli, roots and logarithms holds for complex numbers too."""
    if "complex" not in context.kinds_in_use:
        return None
    sides = Relation((link.left, link.right), (link.operator,))
    if link.operator == "=" and not any(is_call(x, *ONLY_REAL) for x in walk(sides)):
        return None
    return next((x for x in sorted(names_in(sides)) if "complex" in context.declared(x)), None)


def _decided(link: Link, context: Context, scope: Scope, *, in_full: bool) -> Decision:
    if equation := up_to_a_constant(link, context):
        return replace(_decided(equation, context, scope, in_full=in_full), link=link)
    if link.operator not in SIGNS:
        return Decision(
            link, Verdict(Status.UNCHECKED, message=what_is_missing(link, [], context, scope))
        )
    if name := _complex_symbol(link, context):
        message = f"{shown(name)} is complex, and it was only tried with real numbers"
        return Decision(link, Verdict(Status.UNCHECKED, message=message))
    try:
        attempts = attempts_at(link, context, scope)
    except RecursionError:
        return Decision(link, Verdict(Status.UNCHECKED, message="it is nested too deeply"))
    last = attempts[-1]
    if in_full and (assuming := proof_of(link, attempts, context, scope)) is not None:
        return Decision(link, Verdict(Status.PROVED, assuming=assuming), attempts)
    if link.operator == "=" and last.result.finding is Finding.AGREES:
        return Decision(link, Verdict(Status.TESTED, assuming=last.assuming(scope)), attempts)
    is_lone = link.operator == "=" and len(attempts) == 1
    if link.is_offered and (is_lone or (last.follows and last.result.finding is Finding.AGREES)):
        return Decision(link, OFFERED, attempts)
    message = what_is_missing(link, attempts, context, scope) if in_full else ""
    verdict = Verdict(Status.UNCHECKED, message=message, suspect=is_suspect(attempts[0], message))
    return Decision(link, verdict, attempts)
