"""Compares the hypotheses of the text with those under which a formula has passed."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from concentration.gate.formulas import equivalence
from concentration.gate.formulas.citations import fitted
from concentration.gate.formulas.hypotheses import (
    Hypothesis,
    bounded,
    core_index,
    cores,
    random_in,
    reals,
)
from concentration.gate.formulas.parsing import VARIANTS
from concentration.gate.formulas.proving import Premises, can_hold
from concentration.gate.formulas.statements import is_conditional, is_on_the_past
from concentration.gate.formulas.symbol_reader import CONSTANTS, INDEX_LETTERS
from concentration.gate.formulas.text_definitions import AgainstDefinitions
from concentration.gate.manuscript.document import Formula
from concentration.gate.notation.families import letter
from concentration.gate.notation.omissions import CUES
from concentration.gate.notation.prose import Said
from concentration.gate.notation.wording import Topic
from concentration.language.syntax.tree import (
    Apply,
    Iterated,
    Listing,
    Name,
    Node,
    Relation,
    Sum,
    children,
    walk,
)
from concentration.language.syntax.views import is_call, is_statistic
from concentration.prover.kernel import NATURAL, REAL, Symbol, Term, substitute, symbol
from concentration.prover.refutation.unrolling import is_plainly_met
from concentration.prover.terms.views import (
    as_always,
    has_operator,
    is_count,
    is_elementary,
    is_variable,
    term_of,
)
from concentration.prover.terms.walking import all_parts

INDEX = symbol("i", result=NATURAL)
DENIAL_STEPS = 400  # most hypotheses agree, and each costs a search that fails


class Objection(NamedTuple):
    message: str
    formula: Formula | None = None  # one in the text, if a point or a proof sets the two apart


class AgainstHypotheses(AgainstDefinitions):
    def _contradictions(self) -> Iterator[Objection]:
        setting, prose = self.setting, self.prose
        known = {core for each in self.assumed for core in cores(each.claim)}
        for said in (x for x in prose.hypotheses if not x.is_set_up):
            for claim in (x.claim for x in setting.heard([said]) if _is_new(x.claim, known)):
                touched = [each for each in self.assumed if each.claim.free & claim.free]
                all_said = (*prose.definitions, *prose.hypotheses)
                later = (x for x in all_said if x.formula.span > said.formula.span)
                # A later sentence may end a case, as a < b does after "if a = b".
                if _exclude(touched, claim) and not _exclude(setting.heard(later), claim):
                    cause = f"{said.text} contradicts a claim that assumes {texts_of(touched)}"
                    yield Objection(cause, said.formula)

    def _wider_ranges(self) -> Iterator[Objection]:
        """The formula must hold in all of the range that its own sentence gives to a symbol."""
        setting, statement = self.setting, self.setting.statement
        near = [said for said in self.prose.hypotheses if said.is_near]
        for said in (x for x in near if not x.is_set_up):  # words in between may narrow that
            for symbols in {x.claim.free for x in setting.heard([said]) if is_range(x.claim)}:
                own = [x for x in self.assumed if x.claim.free == symbols and is_range(x.claim)]
                if isinstance(said.node, Name) or not self._unshown(own, self.printed):
                    continue
                given = [x.claim for x in (*self.assumed, *setting.heard(near)) if x not in own]
                given += [x.claim for x in self.printed if x.claim.free == symbols]
                for link in statement.links if self.prose.level is None else ():
                    if cause := equivalence.falsehood(link, given + statement.needs):
                        more = f"{said.text} allows more than a claim that assumes {texts_of(own)}"
                        yield Objection(f"{more}: {cause}", said.formula)

    def _other_suppositions(self) -> Iterator[str]:
        """Where the formula's own sentence supposes something of a symbol, that must suffice."""
        near = [said for said in self.prose.hypotheses if said.is_near]
        pool = dict.fromkeys((*self.assumed, *self.setting.hypotheses))
        sources = dict(self._bounded_earlier())
        sources |= {each: said for said in near for each in pool if self._speaks_of(said, each)}
        sources |= self._stronger_ranges(near)
        sources |= dict(self._defined_variables())
        rivals = product((*near, *self._near_definitions), filter(self._is_used_premise, pool))
        sources |= {x: said for said, x in rivals if self._is_rival(said, x)}
        is_set_up = any(said.is_set_up for said in sources.values())
        recalled = self.setting.heard(
            x for x in self.prose.recalled if is_set_up or x in sources.values()
        )
        for each in self._unshown(sources, self.printed + recalled):
            word = "independent" if each.claim.op == "independent" else "given"
            can_be_stated = each in self.brought and not isinstance(sources[each].node, Name)
            advice = f": if it holds, state it with {word}" * bool(can_be_stated)
            yield _unmet(each, sources[each]) + advice
        yield from self._means_of_members()
        yield from self._other_premises()
        yield from self._other_ranges(pool)

    def _means_of_members(self) -> Iterator[str]:
        """The μ that a theorem takes for the mean of a sum may be the text's for one member."""
        equations = ((x, each) for each in self.brought for x in cores(each.claim) if x.op == "=")
        for core, each in equations:
            mean, value = core.args
            is_total = has_operator(mean, "sum") and not has_operator(mean, "inverse")
            for said in self.prose.definitions if is_total and is_variable(value) else ():
                nodes, names = _parts_of(said.node)
                is_on_both = names - {*"ijk"} == {x.name for x in (value.data, *random_in(mean))}
                if is_on_both and not any(isinstance(x, Iterated) for x in nodes):
                    yield _unmet(each, said)

    def _other_ranges(self, pool: Collection[Hypothesis]) -> Iterator[str]:
        """A range that names no symbol must fit the bounds on each variable, if those are set.

        One that stands earlier in the section speaks only of a sample with no range of its own.
        """
        variables = sorted({x for each in self.assumed for x in bounded(each.claim)})
        pairs = list(product(self.prose.ranges, variables))
        if (earlier := self.prose.earlier_range) and variables:
            heard = (*self.printed, *self.setting.heard(self.prose.recalled))
            ranged = {x for each in heard for x in bounded(each.claim)}
            samples = (x for x in variables if NATURAL in x.parameters)
            pairs += [(earlier, x) for x in samples if x not in ranged]
        for said, variable in pairs:
            indices = "ijk"[: variable.parameters.count(NATURAL)][::-1]
            node = Relation((Name(variable.name, tuple(map(Name, indices))), said.node), ("in",))
            printed = self.setting.heard([said._replace(node=node)])
            known = {x for each in printed for x in each.claim.free}
            own = [each for each in pool if printed and bounded(each.claim) == {variable}]
            symbols = reals(self.setting.statement.claim) - known
            own = [each for each in own if symbols.isdisjoint(each.claim.free)]
            for each in self._unshown(own, printed, within=known):
                yield f"this assumes {each.text}, but the text has the range {said.text}"

    def _bounded_earlier(self) -> Iterator[tuple[Hypothesis, Said]]:
        """The bounds on a variable must follow from the text, while that has numbers for them.

        Bounds in symbols, such as a_i and b_i, are often narrowed in words.
        """
        for each in (x for x in self.assumed if bounded(x.claim)):
            for said in (*self.prose.hypotheses, *self.prose.recalled):
                heard = (x.claim for x in self.setting.heard([said]))
                if any(bounded(x) == bounded(each.claim) == x.free for x in heard):
                    yield each, said

    def _defined_variables(self) -> Iterator[tuple[Hypothesis, Said]]:
        """If the text makes X of other symbols by arithmetic, the bounds on X must follow.

        The claim may supply them where nothing bounds those symbols.
        """
        ranged = {
            x.name
            for each in self.printed
            if bounded(each.claim) or is_range(each.claim)
            for x in each.claim.free
        }
        for said, each in product(self._near_definitions, self.assumed):
            head, body = children(said.node)
            if not isinstance(head, Name) or head.name not in (
                x.name for x in random_in(each.claim)
            ):
                continue
            is_arithmetic = not any(isinstance(x, Apply) for x in walk(body))
            is_arithmetic |= isinstance(body, Sum)  # a difference of two losses is no loss
            if (
                bounded(each.claim)
                and is_arithmetic
                and (each in self.brought or _names_in(said) & ranged)
            ) or (
                has_operator(each.claim, "independent")
                and set(walk(body)).isdisjoint(head.subscript)
            ):
                yield each, said

    def _stronger_ranges(self, near: list[Said]) -> dict[Hypothesis, Said]:
        """If the claim's x ≥ 0 and y ≥ 0 give the text's xy ≥ 0, they stand in its place."""
        claimed = (each for each in self.assumed if each not in self.brought)
        ranges = [each for each in claimed if is_range(each.claim) and reals(each.claim)]
        stated = {x for each in self.setting.hypotheses for x in cores(each.claim)}
        found: dict[Hypothesis, Said] = {}
        for said in filter(_may_bound, near):
            for claim in (x.claim for x in self.setting.heard([said]) if not is_range(x.claim)):
                own = [each for each in ranges if reals(each.claim) <= reals(claim)]
                is_covered = own and reals(claim) == {x for each in own for x in reals(each.claim)}
                if is_covered and stated.isdisjoint(cores(claim)) and Premises(own).show(claim):
                    found |= dict.fromkeys(own, said)
        return found

    def _other_premises(self) -> Iterator[str]:
        """A premise of the claim must follow from the earlier text that compares its quantities."""
        setting, prose = self.setting, self.prose
        premises = (*setting.hypotheses, *self.brought)
        for each in filter(self._is_used_premise, premises):
            earlier, wanted = (*prose.hypotheses, *prose.recalled), _quantities(each.claim)
            names = {x.name for x in each.claim.free} | INDEX_LETTERS | CONSTANTS.keys()
            names |= {name for name, *_ in setting.notation.definitions}
            alike = (said for said in earlier[::-1] if _names_in(said) <= names)  # a quick look
            for said in alike:
                versions = (x for x in setting.heard([said]) if _share_a_side(x.claim, each.claim))
                compared = (_quantities(x.claim) for x in versions)
                if any(x == wanted or (len(x) > 2 and x < wanted) for x in compared):
                    same = [x for x in premises if x.text == each.text]
                    if self._unshown(same, setting.heard(earlier)):
                        yield _unmet(each, said)
                    break

    def _speaks_of(self, said: Said, hypothesis: Hypothesis) -> bool:
        """Whether the text takes over from the claim, or from its theorem, for this hypothesis."""
        claim, is_brought = hypothesis.claim, hypothesis in self.brought
        heard = [each.claim for each in self.setting.heard([said])]
        symbols = {x for each in heard for x in each.free}
        nodes, names = _parts_of(said.node)
        if isinstance(said.node, Name) and is_brought and self._is_left_to_words(claim, names):
            return False
        is_an_equation = any(core.op == "=" for core in cores(claim))
        if said.noun and any(
            x.name in names and (x.parameters or is_an_equation) for x in claim.free
        ):
            return True
        if not (variables := random_in(claim)):
            if is_range(claim) and any(is_range(x) and x.free == claim.free for x in heard):
                return True
            is_open = isinstance(said.node, Name) or (said.is_general and is_brought)
            is_total = any(core.args[0].op == "sum" for core in cores(claim) if core.args)
            if is_open and any(x[1:] == ((), REAL) or is_total for x in symbols & claim.free):
                return True
            is_summed = any(isinstance(x, Iterated) for x in nodes)
            if is_total and is_summed and any(x.parameters and x.name in names for x in claim.free):
                return True
            is_on_the_same = len(names) > 1 and names == {x.name for x in claim.free}
            return is_on_the_same and is_elementary(claim)
        if isinstance(said.node, Name):
            return not symbols.isdisjoint(variables)
        if not is_brought:
            members = {
                x for x in nodes if isinstance(x, Name) and x.name in (y.name for y in variables)
            }
            if members and not said.is_set_up and self._is_left_out(claim, variables):
                return True
            if has_operator(claim, "independent"):  # as Cov(X, Y) = 0 says less
                return (
                    len(members) > 1
                    and isinstance(said.node, Relation)
                    and "sim" not in said.node.operators
                )
            is_compared = bounded(claim) in map(bounded, heard) or (not heard and _may_bound(said))
            is_listed = isinstance(said.node, Relation) and _lists_values(said.node)
            return bool(bounded(claim) and members and (is_compared or is_listed))
        # That μ is the mean of a variable, or when the variable is known, is often left to words.
        names_a_mean = any(core.op == "=" and is_variable(core.args[1]) for core in cores(claim))
        if names_a_mean or names.isdisjoint(x.name for x in variables):
            return False
        conditions = is_conditional(claim) and any(map(is_statistic, nodes))
        return conditions or not is_on_the_past(claim)

    def _is_left_out(self, claim: Term, variables: Set[Symbol]) -> bool:
        """Whether a theorem needs it, and no words of the scene could be saying it.

        A statement that prints some premises of a variable must print these too.
        """
        needed = {x for each in self.setting.theorems for y in each.given for x in cores(y)}
        described = {x for each in self.prose.described for x in _parts_of(each.subject)[1]}
        is_needed = needed.issuperset(cores(claim)) and not is_on_the_past(claim)
        topic = Topic.DEPENDENCE if has_operator(claim, "independent") else Topic.RANGE
        topic = Topic.CENTRE if has_operator(claim, "expectation") else topic
        is_needed = is_needed and not re.search(CUES[topic], self.prose.lead_up.lower())
        return is_needed and described.isdisjoint(x.name for x in variables)

    def _is_left_to_words(self, claim: Term, names: set[str]) -> bool:
        """Whether it puts a variable in a place that only the theorem names."""
        is_on_its_place = bool(random_in(claim)) and not bounded(claim)
        return is_on_its_place and self._has_own_symbol(claim, names)

    def _has_own_symbol(self, claim: Term, names: set[str]) -> bool:
        """Whether it has a symbol that only the theorem has, as Jensen's has its interval."""
        unprinted = claim.free - self.setting.statement.claim.free
        return any(x.name not in names for x in unprinted)

    def _is_used_premise(self, hypothesis: Hypothesis) -> bool:
        """Independence comes with its product rules, which are no premises of their own."""
        same = (x.claim for x in self.setting.hypotheses if x.text == hypothesis.text)
        is_used = any(x.text == hypothesis.text for x in self.assumed)
        return (
            is_used and _is_premise(hypothesis.claim) and "independent" not in (x.op for x in same)
        )

    def _is_rival(self, said: Said, hypothesis: Hypothesis) -> bool:
        """Whether the two seem to be versions of one premise, as x ≤ 2y and x ≤ y are.

        They are if they compare the same quantities, or share a side and the claim has only one.
        """
        if not (heard := self.setting.heard([said])):
            return False
        claim, wanted = hypothesis.claim, _quantities(hypothesis.claim)
        is_whole = self.setting.notation.is_whole  # many premises speak of the same count
        is_a_bound = any(core.op != "=" for core in cores(claim))
        names = (x for each in (said, *self.prose.hypotheses) for x in _names_in(each))
        if hypothesis in self.brought and self._has_own_symbol(claim, set(names)):
            return False
        for each in heard:
            printed = _quantities(each.claim)
            if printed == wanted:
                return True
            is_close = any(x.op != "symbol" or not is_whole(x.data.name) for x in printed & wanted)
            if is_close and _is_premise(each.claim) and _share_a_side(claim, each.claim):
                is_name = is_a_bound and said in self.prose.definitions
                if not (is_name or self._is_stated(each.claim)):
                    return True
        return False

    def _is_stated(self, printed: Term) -> bool:
        """A bound that merely follows from the claim's is weaker, and so is not stated by it."""
        known = [*self.setting.hypotheses, *self.assumed]
        if {core for each in known for core in cores(each.claim)}.issuperset(cores(printed)):
            return True
        return all(x.op == "=" for x in cores(printed)) and bool(Premises(known).show(printed))

    def _unshown(
        self,
        wanted: Collection[Hypothesis],
        printed: list[Hypothesis],
        within: Set[Symbol] | None = None,
    ) -> list[Hypothesis]:
        """Those that were assumed, and do not follow from the text and the rest of the claim.

        With ``within``, one that has a further real symbol is left out.
        """
        setting, claims = self.setting, {each.claim for each in printed}
        used = [each for each in self.assumed if each in wanted and each.claim not in claims]
        if not used:
            return []
        needed: dict[Term, Term] = {}
        for instance in setting.cited:
            as_printed = fitted(instance, setting.statement.claim, printed)
            needed |= zip(instance.given, as_printed.given, strict=True)
        rest = (*self.assumed, *setting.hypotheses, *setting.clause)
        known = [*printed, *(each for each in rest if each not in wanted)]
        known += setting.heard(self._near_definitions)
        premises, found = Premises(known), []
        for each in used:
            claim = needed.get(each.claim, each.claim)
            if within is not None and any(x.result != NATURAL for x in claim.free - within):
                continue
            needs = (x for x in setting.statement.needs if x.free == claim.free)
            is_real = all(x.result == REAL for x in claim.free)
            if not premises.show(claim) and not (
                _fails_only_at_an_end(claim, known)
                and (not is_real or all(map(premises.show, needs)))
            ):
                found.append(each)
        return found


def _is_new(claim: Term, known: set[Term]) -> bool:
    """What is assumed at every index is no news at the index i."""
    at_any = {INDEX: core_index(0)}
    return not any(known.issuperset(cores(x)) for x in (claim, substitute(claim, at_any)))


def _names_in(said: Said) -> set[str]:
    return _parts_of(said.node)[1]


@lru_cache(maxsize=1024)
def _parts_of(whole: Node) -> tuple[list[Node], set[str]]:
    nodes = list(walk(whole))
    return nodes, {VARIANTS.get(x.name, x.name) for x in nodes if isinstance(x, Name)}


def _may_bound(said: Said) -> bool:
    """As ‖X‖ ≤ 2 and X ~ Cauchy(0, 1) do, and X ~ D does not."""
    match said.node:
        case Relation((_, law), ("sim",)):
            return isinstance(law, Apply) and len(letter(law.head.name)) > 1
    return getattr(said.node, "operators", ()) in (("<",), ("<=",), (">",), (">=",))


def _lists_values(relation: Relation) -> bool:
    """As X ∈ {0, 2}, X ∈ ℕ and X = ±1 do."""
    subject, values = relation.members[0], relation.members[-1]
    is_set = isinstance(values, Listing) or getattr(values, "name", "").startswith("blackboard ")
    return isinstance(subject, Name) and (is_set or is_call(values, "pm"))


def _unmet(hypothesis: Hypothesis, said: Said) -> str:
    return f"this needs {hypothesis.text}, which does not follow from the text's {said.text}"


def texts_of(hypotheses: Iterable[Hypothesis]) -> str:
    return ", ".join(dict.fromkeys(each.text for each in hypotheses))


@lru_cache(maxsize=4096)
def is_range(claim: Term) -> bool:
    """Whether it bounds one number, or each value of one variable."""
    operators = {part.op for core in cores(claim) for part in all_parts(core)}
    is_plain = is_elementary(claim) or operators <= {"<", "<=", "symbol", "number", "multiply"}
    return len(claim.free) == 1 and is_plain


@lru_cache(maxsize=4096)
def _quantities(claim: Term) -> set[Term]:
    """What it compares, apart from arithmetic: symbols, means, sums and the like."""

    def inside(term: Term) -> Iterator[Term]:
        if term.op in ("symbol", "expectation", "conditional", "sum", "product", "max", "forall"):
            yield term
        else:
            yield from (found for arg in term.args for found in inside(arg))

    return {found for core in cores(claim) for found in inside(core)}


def _is_premise(claim: Term) -> bool:
    """Whether it says more than the range of one symbol, and is no law of a function or a past."""
    is_a_law = any(has_operator(core, "forall") for core in cores(claim))
    return not is_a_law and [x.op for x in _quantities(claim)] != ["symbol"]


def _share_a_side(first: Term, second: Term) -> bool:
    """Whether they bound the same thing. That it is positive is no version of its value."""
    for one, other in product(cores(first), cores(second)):
        sides = ([_quantities(x) for x in core.args if x.free] for core in (one, other))
        if {one.op, other.op} != {"=", "<"} and any(x == y for x, y in product(*sides)):
            return bool(bounded(first)) == bool(bounded(second))
    return False


def _fails_only_at_an_end(claim: Term, known: list[Hypothesis]) -> bool:
    """A theorem for t > 0 is often quoted for t ≥ 0, and a count is by custom at least 1."""
    counts = [term_of(x) >= 1 for x in claim.free if is_count(x)]
    given = [each.claim for each in known if each.claim.free == claim.free]
    return is_elementary(claim) and equivalence.is_inside([claim], given + counts)


def _exclude(assumed: Sequence[Hypothesis], printed: Term) -> bool:
    return bool(assumed) and _denies(tuple(each.claim for each in assumed), printed)


@lru_cache(maxsize=1024)
def _denies(claims: tuple[Term, ...], printed: Term) -> bool:
    if is_plainly_met([*claims, printed]):
        return False
    at_an_outcome = as_always(printed)
    denial = ~(printed if at_an_outcome is None else at_an_outcome)
    premises = Premises.of(claims)
    return premises.show(denial, DENIAL_STEPS) is not None and can_hold(frozenset([printed]))
