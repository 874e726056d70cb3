"""Compares the definitions of the text with those under which a formula has passed."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cached_property, partial

import concentration
from concentration.errors import InputError
from concentration.gate.formulas import equivalence
from concentration.gate.formulas.declarations import Notation, definitions_in, settled
from concentration.gate.formulas.hypotheses import Hypothesis, cores, random_in
from concentration.gate.formulas.names import shown
from concentration.gate.formulas.parsing import parts_of, uniform
from concentration.gate.formulas.printing import written
from concentration.gate.formulas.proving import Premises, can_hold, tied
from concentration.gate.formulas.setting import Setting
from concentration.gate.formulas.statements import is_on_the_past
from concentration.gate.formulas.symbol_reader import Notes
from concentration.gate.formulas.to_terms import Reader
from concentration.gate.notation.families import family, names_in
from concentration.gate.notation.prose import Prose, Said
from concentration.language.syntax.printing import as_latex
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Name,
    Node,
    Relation,
    children,
    substitute,
    walk,
)
from concentration.language.syntax.views import ZERO, has_statistic
from concentration.language.values.scope import Definition
from concentration.prover import kernel
from concentration.prover.kernel import NATURAL, OMEGA, REAL, KernelError, Symbol, Term
from concentration.prover.terms.views import as_always, is_count, needs, term_of
from concentration.prover.terms.walking import all_parts


class AgainstDefinitions:
    """The formula has passed on the ``assumed``, some of which are ``inherited`` from a theorem."""

    def __init__(
        self, setting: Setting, prose: Prose, assumed: list[Hypothesis], inherited: Collection[Term]
    ) -> None:
        self.setting, self.prose, self.assumed = setting, prose, assumed
        self.brought = [each for each in assumed if each.claim in inherited]
        self.printed = setting.heard(prose.hypotheses)

    def _taken_as_fixed(self) -> set[Symbol]:
        """The symbols of a mean or of a theorem that only their use has made fixed."""
        setting, claim = self.setting, self.setting.statement.claim
        means = [x for x in all_parts(claim) if x.op in ("expectation", "conditional")]
        parts = [claim] if setting.theorems else means
        found = (each for part in parts for each in part.free - random_in(part))
        return {each for each in found if each.name not in setting.declared_fixed}

    def _sides(self, said: Said, others: Iterable[Said] = ()) -> list[Term]:
        """What the claim and the text define a symbol to be, if the formula uses the claim's.

        The ``others`` are definitions of the text that the claim has not.
        """
        with suppress(InputError, KernelError):
            equation, notation = uniform(said.node), self.setting.notation
            assert isinstance(equation, Relation)
            name, arguments = _defined(said)
            own = notation.definition(name, len(arguments))
            if own and own.text in self.setting.notes.assumed and not _repeats(equation, own):
                notation = notation.copy()
                for each in others:
                    with suppress(InputError):
                        notation.adopt(definitions_in(uniform(each.node), each.text))
                return _read(said, notation)
        return []

    def _other_functions(self) -> Iterator[str]:
        """The text may define KL, or a function of the library, otherwise than the gate does."""
        for said in self._not_taken_in():
            name = _defined(said)[0].name
            with suppress(InputError, KernelError):
                if name == "KL" or name in concentration.__all__:
                    laws = _defined(said)[1] if name == "KL" else ()
                    said = said._replace(node=substitute(said.node, partial(_as_weight, laws)))
                    own, printed = _read(said, self.setting.notation.copy())
                    if self._other_value(own, printed):
                        yield f"the text has {said.text}, and the gate's {name} is {written(own)}"

    def _open_starts(self) -> Iterator[str]:
        """The claim's M_n = Σ D_i makes M_0 = 0, which the text's M_n = M_0 + Σ D_i leaves open."""
        known = [x.node for x in (*self.prose.definitions, *self.prose.equations)]
        for said in self.prose.definitions:
            head, body = children(said.node)
            if isinstance(head, Name) and head.subscript and self._sides(said):
                start = Name(head.name, (ZERO,))
                if start in walk(body) and Relation((start, ZERO), ("=",)) not in known:
                    yield f"the text has {said.text}, and not {as_latex(start)} = 0"

    def _other_value(self, own: Term, printed: Term) -> str:
        """A point can tell them apart if the text's has no symbol that the claim's lacks."""
        is_example = bool(own.free) and not printed.free
        if is_example or not printed.free <= own.free or Premises(()).equal(own, printed):
            return ""
        given = [each.claim for each in self.assumed if not is_on_the_past(each.claim)]
        given += [*needs(own), *needs(printed)]
        if Premises.of(given).equal(own, printed):
            return ""  # which is far quicker than to seek a point in vain
        cause = equivalence.unequal(printed, own, given, "it", keeps_equations=True)
        return cause and f"this contradicts a claim that defines it as {written(own)}: {cause}"

    def _is_the_same(self, said: Said, own: Term, printed: Term) -> bool:
        """The text's definition may have a symbol that the claim's lacks, and yet be the same."""
        own, printed = self._sides(said, self._not_taken_in()) or (own, printed)
        extra, lacking = printed.free - own.free - {OMEGA.data}, own.free - printed.free
        if extra and not lacking and all(is_count(found) for found in extra):
            return True  # the claim may give a count its value in an example
        if lacking and any(found.parameters for found in extra):
            # L_i may stand for loss(h, z_i): the two must then agree where those are one constant.
            names = _outermost(own, lacking), _outermost(printed, extra)
            if list(map(len, names)) != [1, 1]:
                return True
            constants = {term_of(found): _constant(found) for found in names[0] | names[1]}
            own, printed = (kernel.substitute(each, constants) for each in (own, printed))
        others = self.setting.heard(x for x in self.prose.definitions if x is not said)
        return bool(Premises([*self.assumed, *others, *self.printed]).equal(own, printed))

    @cached_property
    def _near_definitions(self) -> list[Said]:
        return [said for said in self._not_taken_in(self.prose.equations) if said.is_near]

    def _not_taken_in(self, more: Iterable[Said] = ()) -> Iterator[Said]:
        for said in (*self.prose.definitions, *more):
            with suppress(InputError):
                name, arguments = _defined(said)
                is_call = isinstance(said.node, Relation) and type(said.node.members[0]) is Call
                if not (is_call or self.setting.notation.definition(name, len(arguments))):
                    yield said

    def _left_out(self) -> Iterator[str]:
        """The text may define a symbol by the data, or by what a limit or a derivative varies."""
        setting, definitions = self.setting, list(self._not_taken_in())
        for said in definitions:
            name, equations = _defined(said)[0], setting.heard([said])
            if cause := tied(setting.notes, equations):
                yield f"{cause}: define it with let"
            is_of_the_data = any(as_always(each.claim) is not None for each in equations)
            if not (equations or has_statistic(said.node)):  # as k = argmax X_i
                data = variables_in(setting)
                is_of_the_data = not names_in(said.node).isdisjoint(data)
            if is_of_the_data and family(name) in map(family_of, self._taken_as_fixed()):
                sign = shown(name.name)
                yield f"{said.text} depends on the data, and here {sign} is taken as fixed"
            # What a theorem asks of any f must be shown of the f that the sentence defines.
            for claim, text, _ in self.brought if said.is_near else ():
                if any(x.name == name.name and x.parameters for x in claim.free - random_in(claim)):
                    yield f"this assumes {text}, but the text has {said.text}: define it with let"
        # X = Y - E Y is not negative only if it is constant.
        inherited = {each.claim for each in self.brought}
        for said in (*definitions, *self.prose.hypotheses) if inherited else ():
            is_equation = getattr(said.node, "operators", ()) == ("=",)
            claims = frozenset(each.claim for each in setting.heard([said] * is_equation))
            for claim, text, _ in () if _is_among(claims, self.assumed) else self.brought:
                is_touched = any(random_in(each) & claim.free for each in claims - inherited)
                can_vary = is_touched and can_hold(claims, varied=True)
                if can_vary and not can_hold(claims | {claim}, varied=True):
                    yield f"this assumes {text}, which with {said.text} may hold only for constants"


def variables_in(setting: Setting) -> set[str]:
    return set(map(family_of, random_in(setting.statement.claim)))


def _as_weight(laws: Collection[Node], node: Node) -> Node | None:
    """Q(x) is the Q_x of a divergence."""
    if isinstance(node, Apply) and node.head in laws:
        return Name(node.head.name, node.arguments)
    return None


def _read(said: Said, notation: Notation) -> list[Term]:
    equation = uniform(said.node)
    return settled(
        lambda: [Reader(notation, equation, Notes()).term(x) for x in children(equation)]
    )


def _defined(said: Said) -> tuple[Name, tuple[Node, ...]]:
    assert isinstance(said.node, Relation)
    return parts_of(uniform(said.node.members[0]))


def _repeats(equation: Relation, own: Definition) -> bool:
    name, arguments = parts_of(equation.members[0])
    return equation.members[1] == own.body and name.subscript + arguments == tuple(
        map(Name, own.parameters)
    )


def _is_among(claims: Iterable[Term], assumed: Iterable[Hypothesis]) -> bool:
    """A claim with a free index comes with one on every index."""
    known = {core for each in assumed for core in cores(each.claim)}
    return any(known.issuperset(cores(claim)) for claim in claims)


def family_of(found: Symbol) -> str:
    return found.name + "_" * (NATURAL in found.parameters)


def _outermost(term: Term, among: Collection[Symbol]) -> set[Symbol]:
    """The sequences and functions that stand in the argument of no other."""
    members = [x for x in all_parts(term) if x.op == "symbol" and x.args and x.data in among]
    inner = {found for member in members for argument in member.args for found in argument.free}
    return {member.data for member in members if member.sort == REAL} - inner


def _constant(found: Symbol) -> Term:
    value = kernel.symbol("#value")
    for sort in reversed(found.parameters):
        value = kernel.function(kernel.symbol("#argument", result=sort), value)
    return value
