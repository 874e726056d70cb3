"""The hypotheses of a formula: its own, those that it inherits, and whether all can hold."""

from collections.abc import Collection, Iterator, Sequence
from itertools import permutations

from concentration.gate.formulas import equivalence
from concentration.gate.formulas.citations import Instance
from concentration.gate.formulas.findings import Failure
from concentration.gate.formulas.hypotheses import Hypothesis, bounded, cores, random_in, reals
from concentration.gate.formulas.proving import Premises, can_hold, not_empty, tied, unshown_base
from concentration.gate.formulas.setting import Setting
from concentration.gate.formulas.theorem_matching import as_index_range, index_ranges
from concentration.prover.kernel import (
    NATURAL,
    OMEGA,
    OUTCOME,
    REAL,
    Symbol,
    Term,
    function,
    substitute,
    symbol,
)
from concentration.prover.terms.views import (
    has_operator,
    is_elementary,
    is_on_integrability,
    is_plain,
    is_variable,
    term_of,
)
from concentration.prover.terms.walking import all_parts


def own_hypotheses(setting: Setting) -> list[Hypothesis]:
    """A printed side clause outranks the range that the claim gives to the same symbols."""
    clause, general = setting.clause, setting.statement.general
    solved = {each.claim: _solved_for(each.claim) for each in clause}
    symbols = general | {x.name for claim in solved for x in solved[claim] or _unknowns(claim)}
    subjects, sizes = setting.statement.subjects, set[Symbol]().union(*solved.values())

    def is_outranked(claim: Term) -> bool:
        names = {found.name for found in _unknowns(claim)}
        is_range = all(core.op in ("<", "<=") and is_plain(core) for core in cores(claim))
        is_covered = bool(names) and names <= symbols and is_plain(claim)
        is_covered |= is_elementary(claim) and not sizes.isdisjoint(claim.free)
        return is_covered or (is_range and not names.isdisjoint(subjects))

    return [*(x for x in setting.hypotheses if not is_outranked(x.claim)), *clause]


def _solved_for(claim: Term) -> set[Symbol]:
    """The m of m ≥ ln(1/δ)/t², which says nothing of δ or t."""
    for side, other in permutations(claim.args) if claim.op in ("<", "<=") else ():
        if is_variable(side) and len(other.free) > 1 and side.data not in other.free:
            return {side.data}
    return set()


def conventions(setting: Setting, own: Sequence[Hypothesis]) -> list[Hypothesis]:
    """A sum or a class is not empty, and an index with no range is one of the class."""
    notation = setting.notation
    names = [n for n in sorted(notation.whole) if n.startswith("|")]
    names += [notation.length.name] if notation.length else []
    counts = {name: symbol(name, result=NATURAL) for name in names}
    used = setting.statement.claim.free.union(*(each.claim.free for each in setting.cited))
    used |= setting.statement.value.free if setting.statement.value is not None else set()
    found = [Hypothesis(n >= 1, f"{name} ≥ 1") for name, n in counts.items() if n.data in used]
    ranged = {x for each in setting.clause for x in each.claim.free}
    guards = (x for x in index_ranges(setting) if x.args[0].data not in ranged)
    found += [*setting.laws, *(Hypothesis(x, as_index_range(x)) for x in guards)]
    found += not_empty(setting.statement.links, [*own, *found])
    return found if setting.cited else found + _where_meanings_are_defined(setting)


def _where_meanings_are_defined(setting: Setting) -> list[Hypothesis]:
    """`means` only compares, so a symbol with no range may have any value that makes sense."""
    own = (*setting.hypotheses, *setting.clause)
    ranged = {found for each in own for found in each.claim.free}
    return [
        Hypothesis(need, f"{text} is defined")
        for text, meant in setting.meanings
        for need in meant.needs
        if is_elementary(need) and not need.free <= ranged
    ]


def check_hypotheses(
    setting: Setting, own: list[Hypothesis], inherited: Collection[Term], premises: Premises
) -> None:
    """Refuse hypotheses under which anything could be proved."""
    if hypothesis := unshown_base(own):
        raise setting.fault(
            f"first give that the base of the power in {hypothesis.text} is positive"
        )
    if cause := tied(setting.notes, own):
        raise setting.fault(cause)
    given = frozenset(_without_a_witness(premises.given, setting.cited))
    varied = any(map(random_in, given.intersection(inherited)))
    pointwise = frozenset(claim for claim in given if not has_operator(claim, "expectation"))
    is_independent = any(has_operator(claim, "independent") for claim in given)
    if is_independent and not varied and not can_hold(pointwise, varied=True):
        raise setting.fault("its hypotheses may hold only for constants, which are independent")
    if can_hold(given, varied=varied):
        return
    if varied and any(can_hold(x, varied=True) for x in _with_one_fixed(given, setting)):
        return
    if varied and can_hold(given):
        raise setting.fault(
            "its hypotheses, with those of its theorem, may hold only for a constant"
        )
    raise setting.fault("its hypotheses may contradict each other: no point meets them all")


def _with_one_fixed(given: frozenset[Term], setting: Setting) -> Iterator[frozenset[Term]]:
    """A sequence that only the theorem has, as McDiarmid's levels, need not vary."""
    unnamed = {x for each in setting.cited for x in each.unnamed} - setting.statement.claim.free
    index = symbol("#index", result=NATURAL)
    for found in sorted(x for x in unnamed if x.parameters == (NATURAL, OUTCOME)):
        fixed = function(index, function(OMEGA, symbol(f"#{found.name}", NATURAL)(index)))
        yield frozenset(substitute(claim, {term_of(found): fixed}) for claim in given)


def check_clause(setting: Setting) -> None:
    """A side clause gives the range that the theorem has, or its inside."""
    clause, theorems = setting.clause, setting.theorems
    given = [claim for instance in theorems for claim in instance.given]
    given += [*(each.claim for each in setting.hypotheses), *index_ranges(setting)]
    if clause and theorems and not equivalence.is_inside([h.claim for h in clause], given):
        cause = "this condition is not among the hypotheses of the theorem"
        raise Failure(cause, setting.statement.conditions[0], is_wrong=True)


def _unknowns(claim: Term) -> set[Symbol]:
    """Its symbols, but for the indices that pick a member."""
    members = (part for part in all_parts(claim) if part.op == "symbol")
    return set(
        claim.free.difference(*(x.free for m in members for x in m.args if x.sort == NATURAL))
    )


def inherited_by(setting: Setting, own: Sequence[Hypothesis]) -> list[Term]:
    """The hypotheses that may be assumed, beside the author's ``own``.

    One on random variables or functions is inherited if the citation merely renames them, and the
    author has said nothing of them. One on fixed sequences is inherited if the author has said
    nothing of those, and one on numbers unless the author has given a range for each of them.
    Nor is one inherited on a real number of which the formula says "for all".
    """
    named = setting.statement.general | setting.notation.partly_defined
    general = {Symbol(name, (), REAL) for name in setting.statement.subjects}
    spoken = {found.name for hypothesis in own for found in hypothesis.claim.free}.union(named)
    on_numbers = [h.claim for h in own if not any(map(_is_shaped, h.claim.free))]
    ranged = {found.name for claim in on_numbers for found in claim.free}.union(named)
    fixed = [h.claim for h in own if not random_in(h.claim)]
    described = {found.name for claim in fixed for found in claim.free}.union(named)
    found = []
    for instance in setting.cited:
        renamed = _renamed(instance)
        for statement, claim in zip(instance.general_given, instance.given, strict=True):
            is_total = _is_on_a_total(statement)  # for P_k = 1/k it would say that there is one k
            shaped = [x for x in statement.free if _is_shaped(x) or (is_total and x.parameters)]
            if is_on_integrability(claim) or (claim.op == "=" and len(set(claim.args)) == 1):
                is_inherited = False  # it goes without saying
            elif not shaped and general & claim.free:
                is_inherited = False
            elif shaped:
                is_inherited = all(x in renamed and renamed[x].name not in spoken for x in shaped)
                if bounded(claim) or has_operator(claim, "power"):  # a range or a variance
                    is_inherited &= not _is_tied(statement, instance)
            elif sequences := {each.name for each in claim.free if each.parameters}:
                is_inherited = sequences.isdisjoint(described)
            else:
                is_inherited = not ranged.issuperset(each.name for each in claim.free)
                is_inherited &= statement.free <= renamed.keys() or _suits_custom(claim)
            found += [claim] * is_inherited
    return found


def _is_tied(statement: Term, instance: Instance) -> bool:
    """Whether the citation makes one of its numbers of another symbol, as in `width = t`."""
    own = {x for x in reals(statement) if not _is_shaped(x)}
    first, second = (
        {y for x in group for y in substitute(term_of(x), instance.meanings).free}
        for group in (own, _symbols(instance) - own)
    )
    return not first.isdisjoint(second)


def _suits_custom(claim: Term) -> bool:
    """A reader takes a bare symbol to be positive, and δ below 1, and would not guess −λ > 0."""
    numbers = [term_of(found) for found in claim.free]
    usual = [*(x > 0 for x in numbers), *(x < 1 for x in numbers if x.data.name == "delta")]
    return not is_elementary(claim) or can_hold(frozenset([claim, *usual]))


def _without_a_witness(given: Sequence[Term], cited: Sequence[Instance]) -> list[Term]:
    """The hypotheses for which no theorem's own witness serves.

    It serves for those that are merely renamed, if no other speaks of their variables.
    """
    options = [list(given)]
    for instance in cited:
        renamed = _renamed(instance).keys() | {OMEGA.data}
        pairs = zip(instance.general_given, instance.given, strict=True)
        served = {claim for general, claim in pairs if renamed >= general.free and reals(claim)}
        while True:
            rest = [claim for claim in given if claim not in served]
            touched = set[Symbol]().union(*map(reals, rest))
            if not (lost := {claim for claim in served if touched & reals(claim)}):
                break
            served -= lost
        options.append(rest)
    return min(options, key=len)


def _is_shaped(found: Symbol) -> bool:
    """Whether it is random, or a function or a set of real numbers."""
    return OUTCOME in found.parameters or REAL in found.parameters


def _is_on_a_total(claim: Term) -> bool:
    """Whether it bounds a sum or says what it is, as for the weights of a prior."""
    return any(core.op in ("<=", "=") and core.args[0].op == "sum" for core in cores(claim))


def _symbols(instance: Instance) -> set[Symbol]:
    claims = (instance.general_claim, *instance.general_given)
    return {found for claim in claims for found in claim.free} - {OMEGA.data}


def _renamed(instance: Instance) -> dict[Symbol, Symbol]:
    """The theorem's symbols that stand for one of the author's, which no other one stands for."""
    pairs = {}
    for found in _symbols(instance):
        meaning = substitute(term_of(found), instance.meanings)
        if (member := _as_member(meaning)) is not None:
            pairs[found] = member
    targets = list(pairs.values())
    return {found: target for found, target in pairs.items() if targets.count(target) == 1}


def _as_member(meaning: Term) -> Symbol | None:
    """The symbol, if it is taken at the parameters, each perhaps shifted, and at fixed indices."""
    count = 0
    while meaning.op == "lambda":
        meaning, count = meaning.args[0], count + 1
    places = [
        arg.args[0] if arg.op == "add" and arg.sort == NATURAL and not arg.args[1].loose else arg
        for arg in meaning.args
        if arg.loose
    ]
    is_direct = all(place.op == "bound" for place in places)
    is_fixed = all(arg.sort == NATURAL for arg in meaning.args if not arg.loose)
    is_member = is_direct and is_fixed and len(set(places)) == len(places) == count
    return meaning.data if meaning.op == "symbol" and is_member else None
