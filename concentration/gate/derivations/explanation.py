"""Says how a formula was read, what each link used, and what is missing."""

from collections.abc import Iterator

from concentration.gate.derivations.attempts import Attempt
from concentration.gate.derivations.trial import Finding
from concentration.gate.derivations.verdicts import Decision, decisions_in
from concentration.gate.ledger import Ledger
from concentration.gate.locations import Places
from concentration.gate.manuscript.document import Document, Formula
from concentration.gate.notation.context import Context
from concentration.gate.notation.families import names_in, shown
from concentration.gate.notation.kinds import Kinds
from concentration.gate.notation.links import Link
from concentration.gate.notation.passages import Passage
from concentration.gate.results import MEANINGS, Status, Verdict
from concentration.language.syntax.printing import as_latex
from concentration.language.syntax.tree import Apply, Listing, Opaque, Span, walk

NO_STATUS = "it has no status, since it only bounds a symbol or its number is checked on its own"


def explained(
    document: Document, ledger: Ledger, formulas: list[Formula], log_base: str | None
) -> Iterator[str]:
    """The lines to print. ``ledger`` has the verdicts of a whole check, with those of claims."""
    context = Context(document)
    left = set(formulas)
    for passage, decisions in decisions_in(context, Ledger(), log_base, only=set(formulas)):
        if passage.formula in formulas:
            yield from _formula(context, ledger, passage, {each.link: each for each in decisions})
            if not (left := left - {passage.formula}):
                return


def _formula(
    context: Context, ledger: Ledger, passage: Passage, decisions: dict[Link, Decision]
) -> Iterator[str]:
    document, formula = context.document, passage.formula
    verdict = ledger.verdict_on(formula)
    status = verdict.status.value if formula in ledger.formulas else "not listed"
    where = Places(document, [])
    _, line, column = where.of(formula.span)
    yield f"{document.path}:{line}:{column}: {status}"
    yield f"  printed: {' '.join(document.text[slice(*formula.span)].split())}"
    if not passage.links:
        yield f"  read as: {as_latex(passage.tree)}"
        yield from _verdict(verdict, "  ")
    if verdict.status is Status.UNCHECKED and formula not in ledger.stated:
        yield "  It states no result, so it fails nothing."
    recorded = {each.sign.start: each.verdict for each in ledger.links_of(formula)}
    for link in passage.links:
        _, line, column = where.of(link.sign)
        verdict = recorded.get(link.sign.start, ledger.formulas.get(formula, verdict))
        is_left_out = bool(recorded) and verdict.status is Status.UNCHECKED
        if link.sign.start not in recorded and (is_left_out or formula not in ledger.claimed):
            yield f"  link at {line}:{column}: {NO_STATUS}"
            continue
        meaning = MEANINGS[verdict.status] * (
            verdict.status.is_shown or verdict.status is Status.GIVEN
        )
        yield f"  link at {line}:{column}: {verdict.status.value}" + f", {meaning}" * bool(meaning)
        yield from _link(context, link, verdict, decisions.get(link))


def _link(
    context: Context, link: Link, verdict: Verdict, decision: Decision | None
) -> Iterator[str]:
    yield f"    read as: {link.text}"
    nodes = list(walk(Listing((link.left, link.right))))
    if heads := dict.fromkeys(as_latex(node.head) for node in nodes if isinstance(node, Apply)):
        yield f"    functions: {', '.join(heads)}"
    for atom in dict.fromkeys(node for node in nodes if isinstance(node, Opaque)):
        yield f"    not understood: {atom.text} ({atom.why})"
    attempts = decision.attempts if decision else []
    if attempts:
        yield from _symbols(attempts[-1].kinds)
    if verdict.status is Status.UNCHECKED:
        yield from _tried(context, link, attempts)
    elif attempts and verdict.status is Status.TESTED:
        yield f"    points: {attempts[-1].result.count}"
    yield from _verdict(verdict, "    ", _lines(context, attempts))


def _symbols(kinds: Kinds) -> Iterator[str]:
    for words, names in (("random", kinds.random), ("vectors and matrices", kinds.arrays)):
        if names:
            yield f"    {words}: {', '.join(map(shown, sorted(names)))}"


def _lines(context: Context, attempts: list[Attempt]) -> dict[str, int]:
    """Where the text says each thing that was used."""
    places = {d.text: Span(d.place, d.place + 1) for each in attempts for d in each.definitions}
    places = {text: span for text, span in places.items() if span.start >= 0}
    places |= {fact.text: fact.formula.span for each in attempts for fact in each.hypotheses}
    where = Places(context.document, [])
    return {text: where.of(span).line for text, span in places.items()}


def _tried(context: Context, link: Link, attempts: list[Attempt]) -> Iterator[str]:
    lines = _lines(context, attempts)
    for text, line in lines.items():
        yield f"    tried with: {text} (line {line})"
    if attempts and attempts[-1].result.finding is Finding.DIFFERS:
        left, right = map(names_in, attempts[-1].link.members)
        if alone := sorted((left ^ right) - attempts[-1].kinds.indices):
            yield f"    only one side depends on: {', '.join(map(shown, alone))}"


def _verdict(verdict: Verdict, indent: str, lines: dict[str, int] | None = None) -> Iterator[str]:
    if verdict.claim:
        yield f"{indent}claim: {verdict.claim}"
    for text in verdict.assuming:
        line = (lines or {}).get(text)
        yield f"{indent}assuming: {text}" + f" (line {line})" * bool(line)
    if verdict.message:
        label = "missing" if verdict.status is Status.UNCHECKED else "note"
        yield f"{indent}{label}: {verdict.message}"
