"""What the text around a formula says against the claim under which it has passed."""

from collections.abc import Iterator

from concentration.gate.formulas.hypotheses import bounded, cores, random_in
from concentration.gate.formulas.names import shown
from concentration.gate.formulas.proving import Premises, can_hold
from concentration.gate.formulas.text_definitions import family_of
from concentration.gate.formulas.text_hypotheses import Objection, texts_of
from concentration.gate.formulas.text_words import AgainstWords
from concentration.gate.notation.families import USUAL_CONSTANTS
from concentration.gate.notation.prose import Said
from concentration.gate.notation.suppositions import CONSTANTS
from concentration.language.syntax.printing import as_latex
from concentration.language.syntax.tree import Name
from concentration.language.syntax.views import REALS
from concentration.patterns import regex
from concentration.prover import kernel
from concentration.prover.kernel import Symbol, Term
from concentration.prover.terms.views import has_operator, is_count, is_elementary
from concentration.prover.terms.walking import all_parts, replace

INTEGERS = Name("blackboard Z")
A_CONSTANT = regex(r"constant|base|euler|circle|irrational|usual")


class Objections(AgainstWords):
    """Those that name a formula of the text come first, and then those of its words."""

    def __iter__(self) -> Iterator[Objection]:
        prose = self.prose
        compared = [(said, sides) for said in prose.definitions if (sides := self._sides(said))]
        if prose.is_denied:
            yield Objection("the text denies this formula, and its claim shows that it holds")
        derived = [(said, sides) for said in prose.equations if (sides := self._sides(said))]
        for said, (own, printed) in (*compared, *derived):
            if cause := self._other_value(own, printed):
                yield Objection(cause, said.formula)
        yield from self._contradictions()
        yield from self._wider_ranges()
        yield from map(Objection, self._other_kinds())
        yield from map(Objection, self._other_suppositions())
        yield from map(Objection, self._opposites())
        yield from map(Objection, self._denials())
        for said, (own, printed) in compared:
            if not (printed.free <= own.free or self._is_the_same(said, own, printed)):
                cause = "which could not be shown to be the claim's definition"
                yield Objection(f"the text has {said.text}, {cause}")
        yield from map(Objection, self._other_functions())
        yield from map(Objection, self._open_starts())
        yield from map(Objection, self._left_out())
        yield from map(Objection, self._beyond_limits())
        yield from map(Objection, self._descriptions())
        yield from map(Objection, self._omissions())
        yield from map(Objection, self._other_quantities())
        yield from map(Objection, self._shorter_samples())
        yield from map(Objection, self._idle_parts())

    def _idle_parts(self) -> Iterator[str]:
        """Who prints |X| does not take X ≥ 0 for granted, nor E X = 0 who prints E X."""
        printed, zero = all_parts(self.setting.statement.claim), kernel.as_term(0)
        signed = {x.args[0].data for x in printed if x.op == "abs" and x.args[0].op == "symbol"}
        theirs = {x for each in self.setting.cited for x in all_parts(each.claim)}

        def is_idle(core: Term) -> bool:
            if core.op == "=":
                return core.args[1] is zero and core.args[0] in set(printed) - theirs
            return core.op == "<=" and core.args[0] is zero and core.args[1].data in signed

        idle = [each for each in self.brought if any(map(is_idle, cores(each.claim)))]
        for each in self._unshown(idle, self.printed):
            yield f"this holds only where {each.text}: mend it, or print that in the text"

    def _shorter_samples(self) -> Iterator[str]:
        """The text's Z_1, ..., Z_n may not have all the members that are taken as independent."""
        pairs = ((x, each.text) for each in self.assumed for x in cores(each.claim))
        for claim, text in (pair for pair in pairs if pair[0].op == "independent"):
            names = {found.name for found in random_in(claim)}
            lasts = [x for x in self.prose.last_members if x.name in {*names, ""}]
            ends = [end for x in lasts for end in self._terms(x.subscript[-1])]
            if ends and claim.args[0] not in ends:
                known = [*self.assumed, *self.printed, *self.setting.heard(self.prose.definitions)]
                if not any(Premises(known).show(claim.args[0] <= end) for end in ends):
                    last = as_latex(lasts[0] if lasts[0].name else lasts[0].subscript[0])
                    yield f"this assumes {text}, and the text's sample ends at {last}"

    def _beyond_limits(self) -> Iterator[str]:
        """A premise that is granted for |λ| < 1 does not serve a result for every λ > 0."""
        heard = self.setting.heard
        for premise, ranges in self.prose.limits:
            spoken = {x for each in heard([premise]) for x in random_in(each.claim)}
            if any(random_in(each.claim) & spoken for each in self.assumed):
                known = Premises([*self.printed, *heard(self.prose.definitions)])
                if not (ranges and all(known.show(each.claim) for each in heard(ranges))):
                    where = ", ".join(each.text for each in ranges) or "some values"
                    yield f"the text grants {premise.text} only for {where}"

    def _denials(self) -> Iterator[str]:
        prose, assumed = self.prose, self.assumed
        for said, operator in prose.denied:
            claim = kernel.all_of(*(each.claim for each in self.setting.heard([said])))
            if operator and not has_operator(self.setting.statement.claim, operator):
                continue
            if operator == "expectation" and (has_operator(claim, operator) or not bounded(claim)):
                continue  # on the event that an average is near its mean, one reasons pointwise
            touched = [each for each in assumed if each.claim.free & claim.free]
            is_used = any(x in cores(claim) for each in touched for x in cores(each.claim))
            if (operator == "sum" and is_used) or (touched and Premises(touched).show(claim)):
                yield f"this assumes {texts_of(touched)}, where the text does not grant {said.text}"
        for said in (said for said in prose.hypotheses if said.is_near and _is_inequality(said)):
            cores_ = (core for each in self.setting.heard([said]) for core in cores(each.claim))
            if any(core.op == "<=" and core.args[0] is core.args[1] for core in cores_):
                yield f"the text has {said.text}, and the claim makes its sides equal: use given"

    def _other_kinds(self) -> Iterator[str]:
        """A matrix is no number, a random variable is not fixed, and π may be a prior."""
        setting, kinds = self.setting, self.prose.kinds
        for found in sorted(setting.statement.claim.free):
            name, sign = family_of(found), shown(found.name)
            if (name, "array") in kinds and found.name not in setting.declared_fixed:
                yield f"the text makes {sign} a vector or a matrix, and proofs are about numbers"
            if (name, "complex") in kinds:
                yield f"the text makes {sign} complex, and proofs are about real numbers"
            if (name, "function") in kinds and f"{name}(...) is a product" in setting.notes.assumed:
                yield f"the text makes {sign} a function: write \\cdot if it is a factor here"
            if (name, "random") in kinds and found in self._taken_as_fixed():
                cause = "and here it is fixed: list it as random or fixed"
                yield f"the text makes {sign} random, {cause}"
        spoken = {x for each in (*self.printed, *setting.hypotheses) for x in each.claim.free}
        for found in sorted(_shifts(setting.statement.claim) & self._taken_as_fixed() - spoken):
            if found.name not in USUAL_CONSTANTS and (family_of(found), "fixed") not in kinds:
                yield f"{shown(found.name)} may be noise: list it as random or fixed"
        for named in (x for x in self.prose.described if x.subject in CONSTANTS):
            name = as_latex(named.subject).lstrip("\\")
            if name not in setting.notation.fixed and not A_CONSTANT.search(named.words):
                yield f'in "{named.words}", {shown(name)} is not the constant: list it under fixed'
        for said in self.prose.hypotheses:
            members = getattr(said.node, "members", (said.node,))
            is_wider = said.noun == "integer" or members[-1] in (REALS, INTEGERS)
            if is_wider and said.is_near and is_elementary(setting.statement.claim):
                for found in sorted(setting.statement.claim.free):
                    if is_count(found) and Name(found.name) == members[0]:
                        cause = f"this takes {shown(found.name)} to be one of 0, 1, 2, ..."
                        yield f"{cause}, and the text allows more"
            for name in (x for x in ("e", "pi") if members[1:] and Name(x) in members):
                claims = frozenset(each.claim for each in setting.heard([said]))
                if name not in setting.notation.fixed and not can_hold(claims):
                    yield f"in {said.text}, {shown(name)} is not the constant: list it under fixed"


def _shifts(claim: Term) -> set[Symbol]:
    """The ε of Var(X + ε), which drops out if it is fixed. Outside a mean, it shows that it is."""
    means = [x for x in all_parts(claim) if x.op == "expectation"]
    inner = {x for mean in means for x in all_parts(mean.args[0]) if x.op == "expectation"}
    sums = (x for mean in inner for x in all_parts(mean) if x.op == "add")
    added = {x.data for each in sums for x in each.args if x.op == "symbol"}
    return added and added - replace(claim, dict.fromkeys(means, kernel.as_term(0))).free


def _is_inequality(said: Said) -> bool:
    return getattr(said.node, "operators", ()) in (("<=",), (">=",))
