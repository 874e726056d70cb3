"""Compares the probability that the text promises with the one that a theorem gives."""

from concentration.errors import InputError
from concentration.gate.formulas import equivalence
from concentration.gate.formulas.declarations import settled
from concentration.gate.formulas.findings import Failure
from concentration.gate.formulas.names import shown
from concentration.gate.formulas.parsing import uniform
from concentration.gate.formulas.printing import written
from concentration.gate.formulas.proving import Premises
from concentration.gate.formulas.setting import Setting
from concentration.gate.formulas.statements import Link
from concentration.gate.formulas.symbol_reader import Notes
from concentration.gate.formulas.to_terms import Reader
from concentration.gate.notation.promises import ANOTHER_EVENT, ANY_MODEL
from concentration.gate.notation.prose import Prose
from concentration.language.syntax.printing import as_latex
from concentration.language.syntax.tree import Apply, Call, Iterated, Name, Relation, children, walk
from concentration.language.syntax.views import is_script
from concentration.patterns import regex
from concentration.prover.kernel import NATURAL, REAL, Term
from concentration.prover.refutation.unrolling import can_be_tried
from concentration.prover.terms.views import as_probability, is_count, is_elementary

APART = regex(r"\b(?:independent|fresh|separate|h[eo]ld.?out|test) (?:sample|set|data)")
FIXED = (((), REAL), ((NATURAL,), REAL), ((REAL,), REAL))  # the sorts of a number and of a prior


def check_level(
    setting: Setting, prose: Prose, bound: Link, name: str, premises: Premises, guard: Term | None
) -> None:
    """Raise `Failure` if the text promises more than the theorem's ``bound`` on a probability.

    The ``guard`` says for which indices the theorem's event holds at once.
    """
    low, high = bound.sides
    level = 1 - high if as_probability(high) is None else low
    statement = setting.statement
    numbers = {x.name for x in statement.claim.free - level.free if x[1:] in FIXED}
    numbers |= {x.name for x in statement.claim.free & bound.claim.free if is_count(x)}
    printed_names = {x.name for x in walk(setting.tree) if isinstance(x, Name) and not x.subscript}
    numbers |= printed_names - {x.name for x in statement.claim.free}  # the h of a lone R(h)
    numbers |= {ANY_MODEL.name} if guard is None and not _is_on_a_class(bound.claim) else set()
    models = {x.arguments[0] for x in walk(setting.tree) if type(x) is Apply and x.arguments}
    for said in (x for x in prose.definitions if x.is_near and guard is None):
        head, body = children(said.node)
        if head in models and type(body) in (Apply, Iterated) and not APART.search(prose.lead_up):
            cause = f"{name} holds for one {as_latex(head)} that is fixed beforehand"
            raise Failure(f"{cause}, and the text has {said.text}", is_wrong=False)
    if guard is not None and not _has_all_its_values(guard, setting, prose):
        numbers |= {x.name for x in guard.args[0].free}
    for clause in (*(said.node for said in prose.at_once), *statement.universal):
        members = clause.members if isinstance(clause, Relation) else (clause,)
        subject = members[-2] if members[1:] else None
        is_index = isinstance(subject, Name) and subject.name in setting.notation.indices
        is_index |= getattr(clause, "operators", ()) == ("in",)
        for member in map(uniform, members[:-1] if is_index else members):  # not the K of k ≤ K
            if isinstance(member, Name) and member.name in numbers:
                sign = shown(member.name)
                cause = f"{name} holds for one {sign} that is fixed beforehand, not for all at once"
                if guard is not None and any(x.name == member.name for x in guard.args[0].free):
                    cause = f"{name} holds for all {sign} up to {written(guard.args[1])}: say so"
                raise Failure(cause, is_wrong=False)
    if any(said.node == ANOTHER_EVENT for said in prose.at_once):
        cause = f"{name} gives its probability to this event alone, and the text to two together"
        raise Failure(cause, is_wrong=False)
    if prose.level is None:
        return
    node, notation = uniform(prose.level.node), setting.notation.copy()
    promise = f"the text promises the probability {prose.level.text}"
    try:
        printed = settled(lambda: Reader(notation, node, Notes()).term(node))
    except InputError as error:
        raise Failure(f"{promise}, which cannot be read: {error}", is_wrong=False) from error
    values = setting.heard(said for said in prose.definitions if said.is_near)
    if not premises.show(printed <= level) and not Premises(values).show(printed <= level):
        given = [claim for claim in premises.given if is_elementary(claim) and can_be_tried(claim)]
        is_higher = printed.free <= level.free and bool(printed.free) == bool(level.free)
        is_wrong = is_higher and bool(equivalence.falsehood(Link(printed <= level), given))
        raise Failure(f"{promise}, and {name} gives {written(level)}", is_wrong=is_wrong)


def _is_on_a_class(claim: Term) -> bool:
    return any(x.parameters.count(NATURAL) > 1 for x in claim.free)


def _has_all_its_values(guard: Term, setting: Setting, prose: Prose) -> bool:
    """A bare "for all k" means up to K. It cannot where K is 1, or the text has another range."""
    said = [x for x in prose.hypotheses if x.is_near]
    is_own = not guard.args[1].free.isdisjoint(setting.statement.claim.free)
    for each in prose.at_once:
        match each.node:
            case Relation((Name() as index, Name(name) as whole), ("in",)) if is_script(name):
                size = Call("abs", (whole,))
                is_own &= not any(size in walk(x.node) for x in prose.hypotheses)
                said += [each._replace(node=Relation((index, size), ("<=",))), *prose.hypotheses]
            case Relation((Name(name), _), ("in" | ">=",)):
                is_own &= all(x.name != name for x in guard.args[0].free)
    return is_own or bool(Premises(setting.heard(said)).show(guard))
