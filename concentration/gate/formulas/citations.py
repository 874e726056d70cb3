"""A theorem or proof step, restated in a chapter's symbols."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import NamedTuple

from concentration.errors import InputError
from concentration.gate.formulas.claims import Entry
from concentration.gate.formulas.declarations import Notation
from concentration.gate.formulas.hypotheses import Hypothesis, core_index, cores
from concentration.gate.formulas.library import Library, look_up
from concentration.gate.formulas.parsing import VARIANTS, parsed
from concentration.gate.formulas.symbol_reader import CONSTANTS, Notes
from concentration.gate.formulas.to_terms import Reader
from concentration.gate.notation.brackets import bare_names
from concentration.gate.notation.families import family
from concentration.language.syntax.tree import Apply, Name, Node
from concentration.patterns import regex
from concentration.prover.kernel import (
    NATURAL,
    OMEGA,
    OUTCOME,
    PROPOSITION,
    REAL,
    Symbol,
    Term,
    as_term,
    function,
    substitute,
    symbol,
)
from concentration.prover.terms.views import is_random, is_variable, term_of
from concentration.prover.terms.walking import all_parts

NAME = r"[^\W\d]\w*'*"
ASSIGNMENT = regex(rf"(?:^|,)\s*\\?({NAME}(?:\{{[\w, ]+\}})?(?:\([\w, ]+\))?)\s*=(?!=)")
SPELLINGS = {**VARIANTS, "lam": "lambda"}
SIGNS = {"width": "Delta", "variance": "v"}  # as the theorems are printed


class Value(NamedTuple):
    """What stands for one of a theorem's symbols, in terms of the ``parameters``."""

    parameters: tuple[str, ...]
    node: Node


@dataclass(frozen=True)
class Instance:
    """A statement, and what stands for its symbols."""

    name: str
    general_given: tuple[Term, ...]
    general_claim: Term
    meanings: dict[Term, Term]
    unnamed: frozenset[Symbol]  # those of which the claim says nothing

    @cached_property
    def given(self) -> list[Term]:
        return [substitute(claim, self.meanings) for claim in self.general_given]

    @cached_property
    def claim(self) -> Term:
        return substitute(self.general_claim, self.meanings)

    def names_for(self, unknown: Symbol) -> set[str]:
        return {found.name for found in substitute(term_of(unknown), self.meanings).free}

    def meaning(self, meanings: dict[Term, Term]) -> "Instance":
        return self if meanings == self.meanings else replace(self, meanings=meanings)


@dataclass(frozen=True)
class Citation:
    entry: Entry
    general: Instance
    values: dict[Symbol, Value]

    def inform(self, notation: Notation) -> None:
        """A symbol that stands for a random variable or a count is one, without being declared."""
        for unknown, (parameters, node) in self.values.items():
            name = node.head if isinstance(node, Apply) and parameters else node
            if not isinstance(name, Name) or not unknown.parameters:
                notation.numbers |= bare_names(node)
            if not isinstance(name, Name) or notation.definition(name, 0):
                continue
            if OUTCOME in unknown.parameters:
                notation.random.add(name.name)
            if self._is_index(unknown):
                (notation.picks if unknown.parameters else notation.indices).add(name.name)
            elif unknown.result == NATURAL and unknown.parameters:
                notation.counts.add(name.name)
            elif unknown.result == NATURAL and not name.subscript:
                notation.whole.add(name.name)

    def settle(self, notation: Notation) -> None:
        """A symbol that stands for a number is not random, unless something says so."""
        for unknown, (parameters, node) in self.values.items():
            node = node.head if isinstance(node, Apply) and parameters else node
            if OUTCOME in unknown.parameters or not isinstance(node, Name):
                continue
            if not notation.is_random(node.name) and node.name not in CONSTANTS:
                notation.fixed.add(node.name)

    def _is_index(self, unknown: Symbol) -> bool:
        """Whether it picks a member of a sequence, as in X_σ(i), or as i < n says."""
        given = self.general.general_given
        if unknown.result != NATURAL:
            return False
        if not unknown.parameters:
            return any(claim.op == "<" and claim.args[0] is term_of(unknown) for claim in given)
        parts = (
            part for claim in (*given, self.general.general_claim) for part in all_parts(claim)
        )
        return any(
            arg.data == unknown for part in parts if part.op == "symbol" for arg in part.args
        )

    def instance(self, notation: Notation, notes: Notes) -> Instance:
        with self.entry.blamed():
            meanings = {
                term_of(unknown): self._meaning(unknown, notation, notes) for unknown in self.values
            }
        return self.general.meaning(meanings)

    def _meaning(self, unknown: Symbol, notation: Notation, notes: Notes) -> Term:
        (parameters, node), is_index = self.values[unknown], self._is_index(unknown)
        variables = [
            OMEGA if sort == OUTCOME else symbol(f"#p{k}", result=sort)
            for k, sort in enumerate(unknown.parameters)
        ]
        sequence = family(node) if isinstance(node, Name) and parameters == ("#0",) else ""
        starts_at_zero = sequence in notation.from_zero and self._has_start(unknown)
        places = [x if starts_at_zero else x + 1 for x in variables if x.sort == NATURAL]
        places += [x for x in variables if x.sort == REAL]
        reader = Reader(notation, node, notes, dict(zip(parameters, places, strict=True)))
        read = reader.claim if unknown.result == PROPOSITION else reader.term
        body = reader.place(node) if is_index else read(node)
        if unknown.result == NATURAL and not is_index:
            body = reader.count(body)
        for variable in reversed(variables):
            body = function(variable, body)
        if is_random(body):
            raise InputError(f"{unknown.name} is fixed, and what stands for it is random")
        return body

    def _has_start(self, unknown: Symbol) -> bool:
        """Whether the conclusion names the member 0 of a sequence, as Ville's does."""
        members = (part for part in all_parts(self.general.general_claim) if part.data == unknown)
        return any(member.args[0] is as_term(0) for member in members)


def cite(entry: Entry, dictionary: Iterable[Entry], library: Library, printed: Node) -> Citation:
    """Read ``name`` or ``name with n = m, ...``. The ``dictionary`` has the chapter's own pairs."""
    name, _, own = entry.text.partition(" with ")
    with entry.blamed():
        found = look_up(name := name.strip(), library)
    unknowns = sorted(found.claim.free.union(*(h.free for h in found.given)) - {OMEGA.data})
    by_name = {SPELLINGS.get(unknown.name, unknown.name): unknown for unknown in unknowns}
    signs = {name: SIGNS[name] for name in by_name.keys() & SIGNS if SIGNS[name] not in by_name}
    used = {name: sign for name, sign in signs.items() if sign in bare_names(printed)}
    values = {
        unknown: _applied(unknown, Name(used.get(name, name)))
        for name, unknown in by_name.items()
        if unknown.result != PROPOSITION or OUTCOME in unknown.parameters
    }
    unnamed = set(unknowns)
    by_sign = {sign: by_name[name] for name, sign in signs.items()}
    for pairs in (*dictionary, entry._replace(text=own)):
        with pairs.blamed():
            for left, node in _pairs(pairs.text):
                symbol_name, parameters = _left_side(left, by_name)
                if unknown := by_name.get(symbol_name) or by_sign.get(symbol_name):
                    values[unknown] = _value(unknown, parameters, node)
                    unnamed.discard(unknown)
                elif pairs.origin == entry.origin and pairs.text == own:
                    raise InputError(f"{name} has no {left}; it has {', '.join(by_name)}")
    return Citation(entry, Instance(name, found.given, found.claim, {}, frozenset(unnamed)), values)


def _pairs(text: str) -> Iterator[tuple[str, Node]]:
    before, *pieces = ASSIGNMENT.split(text)
    if before.strip():
        raise InputError("write the theorem's symbol, then yours, as in n = m, width = \\Delta")
    for left, right in zip(pieces[::2], pieces[1::2], strict=True):
        yield left, parsed(right.strip())


def _left_side(text: str, known: Iterable[str]) -> tuple[str, tuple[str, ...]]:
    """The name and the parameters of ``n``, ``a_i``, ``f(x)`` or ``Z_{k,i}``."""
    head, _, arguments = text.partition("(")
    name, _, indices = (head, "", "") if head in known or "_" not in head else head.rpartition("_")
    return SPELLINGS.get(name, name), tuple(re.findall(r"\w+", f"{indices} {arguments}"))


def _value(unknown: Symbol, parameters: tuple[str, ...], node: Node) -> Value:
    wanted = len([sort for sort in unknown.parameters if sort != OUTCOME])
    if len(parameters) == wanted:
        return Value(parameters, node)
    if parameters or not isinstance(node, Name) or node.subscript:
        example = _applied(unknown, Name(unknown.name)).node
        name = example.head if isinstance(example, Apply) else example
        indices = ",".join("ijk"[: len(name.subscript)]) if isinstance(name, Name) else ""
        shape = (
            unknown.name + f"_{{{indices}}}" * bool(indices) + "(x)" * isinstance(example, Apply)
        )
        raise InputError(f"write the left side as {shape}")
    return _applied(unknown, node)


def _applied(unknown: Symbol, name: Name) -> Value:
    """A bare name that stands for a sequence or function gets its indices and arguments."""
    indices, arguments = (
        tuple(Name(f"#{k}") for k, found in enumerate(unknown.parameters) if found == sort)
        for sort in (NATURAL, REAL)
    )
    head = Name(name.name, indices)
    parameters = tuple(parameter.name for parameter in indices + arguments)
    return Value(parameters, Apply(head, arguments) if arguments else head)


def fitted(instance: Instance, printed: Term, own: Sequence[Hypothesis]) -> Instance:
    """Take what the claim does not name from the formula, or else from the author's hypotheses."""
    taken = set(printed.free).union(*(each.claim.free for each in own))
    return _with_ranges(_with_means(_with_past(instance, printed, own), taken), own, taken)


def _with_means(instance: Instance, taken: set[Symbol]) -> Instance:
    """A μ that only the hypothesis E[X] = μ explains is that mean, and needs no assuming."""
    meanings, spare = dict(instance.meanings), instance.unnamed - instance.general_claim.free
    for mean, name in (claim.args for claim in instance.general_given if claim.op == "="):
        if is_variable(name) and name.data in spare and taken.isdisjoint(meanings[name].free):
            meanings[name] = substitute(mean, meanings)
    return instance.meaning(meanings)


def _with_ranges(instance: Instance, own: Sequence[Hypothesis], taken: set[Symbol]) -> Instance:
    """Take the a and b of "a ≤ Z ≤ b" from the author's range for Z, if nothing else names them."""
    stated = [core for h in own for core in cores(h.claim) if core.op == "<="]
    sizes = [(low.args[0], high) for low, high in (x.args for x in stated) if low.op == "abs"]
    stated += [bound for value, most in sizes for bound in (-most <= value, value <= most)]
    stated += [-high <= -low for low, high in (core.args for core in stated)]  # for the other tail
    spare = {
        instance.meanings[term_of(found)]: term_of(found)
        for found in instance.unnamed - instance.general_claim.free
        if term_of(found) in instance.meanings and found.parameters in ((), (NATURAL,))
        if taken.isdisjoint(instance.meanings[term_of(found)].free)
    }
    if not (stated and spare):
        return instance
    meanings = dict(instance.meanings)
    for wanted in (core for claim in instance.given for core in cores(claim) if core.op == "<="):
        for core in stated:
            for end, other in ((0, 1), (1, 0)):
                if core.args[other] is wanted.args[other] and not is_random(core.args[end]):
                    for shape in (lambda x: x, lambda x: function(core_index(0), x)):
                        is_fit = shape(core.args[end]).free.isdisjoint([core_index(0).data])
                        if is_fit and (key := spare.get(shape(wanted.args[end]))) is not None:
                            meanings[key] = shape(core.args[end])
    return instance.meaning(meanings)


def _with_past(instance: Instance, printed: Term, own: Sequence[Hypothesis]) -> Instance:
    """What a theorem conditions on. Hypotheses show its filtration, but no time."""
    meanings, unnamed = dict(instance.meanings), set(map(term_of, instance.unnamed))
    stated = product(_conditionals(instance.general_claim), _conditionals(printed))
    supposed = product(
        _conditionals(*instance.general_given), _conditionals(*(each.claim for each in own))
    )
    pairs = [(general.args[k], part.args[k]) for general, part in stated for k in (0, 1)]
    for unknown, value in (*pairs, *((general.args[1], x.args[1]) for general, x in supposed)):
        if unknown in unnamed and not value.loose:
            unnamed.remove(unknown)
            meanings[unknown] = value
    return instance.meaning(meanings)


def _conditionals(*claims: Term) -> list[Term]:
    return [part for claim in claims for part in all_parts(claim) if part.op == "conditional"]
