"""Reads the symbols of a formula: numbers, sequences, functions and what definitions name."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache, reduce
from typing import NamedTuple

from concentration.errors import InputError
from concentration.gate.formulas.declarations import Notation
from concentration.gate.notation.brackets import (
    FUNCTION_LETTERS,
    NUMBER_LETTERS,
    Uses,
    bare_names,
    function_names,
    is_compound,
    may_be_a_factor,
)
from concentration.gate.notation.families import family, letter, looks_random
from concentration.language.syntax import tree
from concentration.language.syntax.tokens import GREEK
from concentration.language.syntax.tree import Name, Node
from concentration.language.syntax.views import DOTS, INFINITY
from concentration.language.values.scope import Definition
from concentration.prover import kernel
from concentration.prover.kernel import (
    NATURAL,
    OMEGA,
    OUTCOME,
    PROPOSITION,
    REAL,
    Symbol,
    Term,
    as_term,
)
from concentration.prover.terms.translation import Translator
from concentration.prover.terms.views import is_count
from concentration.prover.terms.views import is_random as depends_on_chance

MAX_NESTING, MAX_UNFOLDINGS = 40, 2000
INDEX_LETTERS = frozenset("hijklmnv")
NOISE = ("xi", "eta", "zeta")
SPECIAL_FUNCTIONS = ("Gamma", "Phi", "zeta", "B")
STATISTIC_LETTERS = ("V", "D", "H", "I")  # V(X) may be a variance, and H(X) an entropy
CONSTANTS = {"e": kernel.exp(1), "pi": kernel.PI}


class Ambiguous(InputError):
    """A formula has two readings. To test it under one of them would be to guess."""


class Argument(NamedTuple):
    """What a parameter stands for. It is read where it is used, as an index or as a number.

    If the parameter is fixed and its argument random, the ``outcome`` keeps that argument out of
    the reach of an expectation in the definition.
    """

    node: Node
    scope: Scope
    hidden: frozenset[str]
    outcome: Term = OMEGA


Scope = Mapping[str, Term | Argument]


@dataclass
class Notes:
    """What a reading rests on, beside the terms that it gives."""

    assumed: dict[str, None] = field(default_factory=dict)  # definitions and conventions, in words
    doubts: dict[str, None] = field(default_factory=dict)  # why a counterexample may be none
    is_ambiguous: bool = False  # then a link that is not proved may not be tested either
    fixed: dict[str, None] = field(default_factory=dict)  # undeclared, under E or Pr
    limitations: dict[Term, str] = field(default_factory=dict)  # needs of the kernel's own
    laws: dict[str, None] = field(default_factory=dict)  # the Q of h ~ Q
    names: dict[Term, str] = field(default_factory=dict)  # of what was unfolded, for messages
    suprema: set[Term] = field(default_factory=set)  # the sizes of classes under sup or inf
    bases: list[Term] = field(default_factory=list)  # of powers read as exp(exponent log(base))
    held: list[tuple[str, Term]] = field(default_factory=list)  # a name varies, the rest stays


class SymbolReader(Translator):
    """Printed indices count from 1, and the kernel's from 0. Use it within `settled`."""

    def __init__(
        self, notation: Notation, whole: Node, notes: Notes, scope: Scope | None = None
    ) -> None:
        self.notation, self.notes, self.scope = notation, notes, scope or {}
        self._whole, self._is_in_definition = whole, False
        self._hidden = frozenset[str]()  # bound around the definition that is being read
        self._is_in_subscript = self._is_averaged = False
        self._depth = self._unfoldings = 0
        self._ranges: dict[Symbol, str] = {}  # the class of each index, or "1" if it counts

    def name(self, name: Name) -> Term:
        notation, text = self.notation, name.name
        if name in (DOTS, INFINITY):
            raise InputError("dots and infinity have no value here")
        meaning = None if name.subscript else self.scope.get(text)
        if isinstance(meaning, Argument):
            with self.within(meaning.scope, meaning.hidden):
                value = self.term(meaning.node)
            return kernel.substitute(value, {OMEGA: meaning.outcome})
        if meaning is not None:
            return meaning
        if notation.definition(name, 0):
            return self.unfolded(name, ())
        if not name.subscript and text in notation.classes:
            raise Ambiguous(f"{text} is a set, and no number: write |{text}| for its size")
        if not name.subscript and text in self._hidden:
            raise Ambiguous(f"a definition uses {text}, which varies here: put it on the left too")
        if not name.subscript and self.is_constant(text) and not self._is_in_subscript:
            return CONSTANTS[text]
        if text != letter(text) and self.runs_over_a_class(letter(text)):
            raise Ambiguous(f"{text} may depend on {letter(text)}, which varies here")
        if name.subscript and self.runs_over_a_class(text):  # the entry a_i of an a ∈ A
            return self.unknown(Name(text, (Name(text), *name.subscript)), ())
        if name.subscript or notation.is_random(text) or text.startswith("hat "):
            return self.unknown(name, ())
        if self._is_in_subscript and text in INDEX_LETTERS and not notation.is_whole(text):
            notation.learn(notation.indices, text)
        if notation.is_whole(text) or text in notation.indices or self._is_in_subscript:
            return self._whole_number(text)
        return self.unknown(name, ())

    def runs_over_a_class(self, name: str) -> bool:
        meaning = self.scope.get(name)
        bound = meaning.free if isinstance(meaning, Term) else ()
        return any(self._ranges.get(x) in self.notation.classes for x in bound)

    def _whole_number(self, name: str) -> Term:
        if name in self.notation.from_one:
            self.notes.assumed[f"{name} ≥ 1"] = None
            value = kernel.symbol(f"({name}−1)", result=NATURAL) + 1
            self.notes.names[value] = name
            return value
        if self.notation.is_whole(name):
            return kernel.symbol(name, result=NATURAL)
        if not self._is_in_subscript:
            self.notes.assumed[f"{name} is one of 1, 2, ..."] = None
        return kernel.symbol(name, result=NATURAL) + 1

    def is_constant(self, name: str) -> bool:
        """Whether e or π has its usual meaning."""
        notation = self.notation
        is_declared = name in notation.fixed or notation.is_random(name) or notation.is_whole(name)
        return name in CONSTANTS and self.is_free(name) and not is_declared

    def is_free(self, name: str) -> bool:
        return name not in self.scope and not self.notation.definition(Name(name), 0)

    def unknown(self, name: Name, arguments: Sequence[Term], result: str = REAL) -> Term:
        """A number, sequence, function, variable or event of which only hypotheses can speak."""
        notation, text = self.notation, name.name
        if "bold" in text.split():
            raise InputError("it has a vector or a matrix, and proofs are about numbers")
        if "vec" in text.split():
            raise Ambiguous("it has a vector or a matrix, and proofs are about numbers")
        if text in ("partial", "nabla"):
            raise Ambiguous(f"\\{text} is an operator, and no factor")
        is_of_a_law = text in STATISTIC_LETTERS and any(map(depends_on_chance, arguments))
        if " " in text and name.subscript and notation.definition(Name(text), 0):
            self.notes.doubts[f"{text} is defined only without a subscript"] = None
        if is_of_a_law or (
            arguments and (text in SPECIAL_FUNCTIONS or not _is_letter(letter(text)))
        ):
            self.notes.doubts[f"nothing says which function {text} is: define it with let"] = None
        is_random = result == PROPOSITION or notation.is_random(text)
        is_open = not (
            is_random or text in notation.fixed or any(map(depends_on_chance, arguments))
        )
        tags = {index: tag for index in name.subscript if (tag := self._as_tag(index))}
        if self._is_averaged and is_open:
            if _looks_random(text) or (self._is_in_subscript and tags):  # as the h_S of L_{h_S}
                notation.learn(notation.maybe_random, text)
            self.notes.fixed[text] = None
        if text in notation.maybe_random:
            self.notes.doubts[f"say whether {text} is random or fixed"] = None
        if self._is_in_subscript:
            notation.learn(notation.picks, text)
        is_pick = text in notation.picks and result == REAL
        places = [self.place(index, family(name)) for index in name.subscript if index not in tags]
        text += "".join(f"_{tag}" for tag in tags.values())
        self._note_ranges(text, [*places, *arguments])
        outcome = [OMEGA] if is_random else []
        sorts = [NATURAL] * len(places) + [REAL] * len(arguments) + [OUTCOME] * len(outcome)
        found = kernel.symbol(
            text, *sorts, result=NATURAL if is_pick or text in notation.counts else result
        )
        value = found(*places, *arguments, *outcome)
        return value + 1 if is_pick else value

    def _note_ranges(self, name: str, places: list[Term]) -> None:
        """A class is numbered in some order, so a_1 need not be one of the a_i with i ∈ S."""
        for position, place in enumerate(places):
            found = {self._ranges.get(x, "") for x in place.free} if place.free else {"1"}
            key, known = f"{name} {position}", self.notation.ranges
            known.update((key, each) for each in found if each)
            if sum(each == key for each, _ in known) > 1:
                raise Ambiguous(f"{name} runs over a set, and its other members may not be in that")

    def _as_tag(self, index: Node) -> str:
        """A subscript that is a part of the name, as in z_α and σ_X, and is no index."""
        if isinstance(index, tree.Text):
            return index.text
        if not isinstance(index, Name) or index.subscript or not self.is_free(index.name):
            return ""
        name = index.name
        is_chosen = name.startswith("hat ") or self.notation.is_random(name)  # as by the data
        is_index = letter(name).islower() and (len(name) == 1 or is_chosen)
        is_index = is_index or self.notation.is_whole(name)
        return "" if is_index or name in self._hidden else name

    def place(self, index: Node, sequence: str = "") -> Term:
        """The kernel's index for a printed one."""
        outer, self._is_in_subscript = self._is_in_subscript, True
        value = self.term(index)
        self._is_in_subscript = outer
        if sequence in self.notation.from_zero:
            return self.count(value)
        if sequence and natural(value - 1) is None:
            self._start_at_one(value - 1)
            self.notation.learn(self.notation.from_zero, sequence)
        return self.count(value - 1)

    def count(self, value: Term) -> Term:
        """A whole value as a natural number. That it is not negative may be left to be shown."""
        if (evident := natural(value)) is not None:
            return evident
        self._start_at_one(value)
        if not _is_whole(value):
            raise InputError("an index, and the limit of a sum, must be a whole number: use whole")
        return kernel.floor(value)

    def _start_at_one(self, value: Term) -> None:
        for found in sorted(value.free):
            if is_count(found) and self.notation.is_whole(found.name):
                self.notation.learn(self.notation.from_one, found.name)

    # Products and functions

    def is_factor(self, head: Name, arguments: tuple[Node, ...]) -> bool:
        """Whether ``head(arguments)`` is a product. What could be either is refused."""
        name, notation = family(head), self.notation
        if not may_be_a_factor(head, arguments) or name in notation.picks:
            return False
        if (
            name in self.scope
            or notation.is_whole(name)
            or (name == "e" and is_compound(arguments))
        ):
            return True
        here = bare_names(self._whole)
        if notation.definition(head, 1) and (self._is_in_definition or name not in here):
            return False
        numbers = {name} if notation.definition(head, 0) else notation.numbers
        uses = Uses(here, numbers, function_names(self._whole))
        if uses.is_both(head, arguments):
            if name in NUMBER_LETTERS and (name in here or head.before_bracket):
                return True
            cause = f"{head.name} stands both for a number and for a function"
            raise Ambiguous(f"{cause}: write \\cdot for a product")
        if uses.is_product(head, arguments) and (name in here or name in numbers):
            return name in here or name not in FUNCTION_LETTERS
        if is_compound(arguments) and name not in uses.functions:
            if name in NUMBER_LETTERS:
                self.notes.assumed[f"{head.name}(...) is a product"] = None
                return True
            if letter(head.name) not in FUNCTION_LETTERS:
                doubt = f"{head.name}(...) is read as a function: write \\cdot if not"
                self.notes.doubts[doubt] = None
        return False

    # Definitions

    def unfolded(
        self, name: Name, arguments: tuple[Node, ...], read: Callable[[Node], Term] | None = None
    ) -> Term:
        definition = self.notation.definition(name, len(arguments))
        assert definition is not None
        self._unfoldings += 1
        if self._depth > MAX_NESTING or self._unfoldings > MAX_UNFOLDINGS:
            raise InputError("the definitions are circular, or nested too deep")
        if definition.refusal:
            raise InputError(definition.refusal)
        if definition.text:
            self.notes.assumed[definition.text] = None
        outside = kernel.symbol(f"#outcome{self._unfoldings}", result=OUTCOME)
        scope = self._arguments(definition, name, arguments, outside)
        outer = self._whole, self._is_in_definition
        self._whole, self._is_in_definition = definition.body, True
        with self.within(scope, self._hidden.union(self.scope)):
            value = (read or self.term)(definition.body)
        self._whole, self._is_in_definition = outer
        if not (arguments or name.subscript) and value.op not in ("symbol", "number"):
            self.notes.names[value] = name.name
        return kernel.substitute(value, {outside: OMEGA})

    def abbreviated(self, node: tree.Apply) -> Term | None:
        """What is defined for arguments of this very shape, whatever the letter of an index."""
        for pattern, definition in self.notation.abbreviations.items():
            if (indices := _indices_that_fit(pattern, node)) is None:
                continue
            if self.notation.definition(node.head, len(node.arguments)):
                raise InputError(f"{node.head.name} is defined twice")
            if self._depth > MAX_NESTING:
                raise InputError("the definitions are circular, or nested too deep")
            self.notes.assumed[definition.text] = None
            scope = {name: Argument(x, self.scope, self._hidden) for name, x in indices.items()}
            with self.within(scope, self._hidden.union(self.scope)):
                return self.term(definition.body)
        return None

    def _arguments(
        self, definition: Definition, name: Name, arguments: tuple[Node, ...], outside: Term
    ) -> Scope:
        """A parameter that the definition does not use is a part of the name, as in R(h).

        The index of P_k = 1/K is not.
        """
        nodes = (name.subscript + arguments)[::-1]
        scope, used = {}, set(tree.walk(definition.body)) if definition.parameters else set()
        for parameter, node in zip(definition.parameters[::-1], nodes, strict=False):
            is_index = (
                parameter in "ijk" and parameter in definition.parameters[: len(name.subscript)]
            )
            if Name(parameter) in used or (is_index and not self.notation.is_whole(parameter)):
                outcome = OMEGA if self._is_random_in(definition, parameter) else outside
                scope[parameter] = Argument(node, self.scope, self._hidden, outcome)
            elif node != Name(parameter):
                raise InputError(f"{name.name} is defined for {parameter} alone")
        return scope

    def _is_random_in(self, definition: Definition, parameter: str) -> bool:
        """An undeclared capital is a random parameter if nothing else in the body is random."""
        notation = self.notation
        if notation.is_random(parameter) or parameter in notation.fixed:
            return notation.is_random(parameter)
        names = {node.name for node in tree.walk(definition.body) if isinstance(node, Name)}
        others = names.difference(definition.parameters)
        return _looks_random(parameter) and not any(map(notation.is_random, others))

    @contextmanager
    def within(self, scope: Scope, hidden: frozenset[str]) -> Iterator[None]:
        outer = self.scope, self._hidden, self._depth
        self.scope, self._hidden, self._depth = scope, hidden, self._depth + 1
        yield
        self.scope, self._hidden, self._depth = outer

    @contextmanager
    def averaging(self) -> Iterator[None]:
        outer, self._is_averaged = self._is_averaged, True
        yield
        self._is_averaged = outer


def _indices_that_fit(pattern: Node, node: Node) -> dict[str, Node] | None:
    pairs = zip(tree.walk(pattern), tree.walk(node), strict=False)
    indices = {a: b for a, b in pairs if isinstance(a, Name) and a in map(Name, INDEX_LETTERS)}
    if tree.substitute(pattern, indices.get) != node:  # type: ignore[arg-type]
        return None
    return {index.name: value for index, value in indices.items()}


def _looks_random(name: str) -> bool:
    """A Greek capital is mostly a constant, and ξ is noise."""
    return looks_random(name, is_coefficient=len(letter(name)) > 1) or letter(name) in NOISE


def _is_letter(name: str) -> bool:
    return len(name) == 1 or name.lower() in GREEK.split()


def _is_whole(value: Term) -> bool:
    if value.op == "number":
        return bool(value.data.denominator == 1)
    is_built = value.op in ("add", "multiply", "power") and all(map(_is_whole, value.args))
    return is_built or value.sort == NATURAL


@lru_cache(maxsize=4096)
def natural(value: Term) -> Term | None:
    """``value`` with its constants collected, if it is then evidently a natural number."""
    pending, weights = [(value, Fraction(1))], dict[Term, Fraction]()
    one = as_term(1)
    while pending:
        part, weight = pending.pop()
        if part.op == "add":
            pending += [(arg, weight) for arg in reversed(part.args)]
        elif part.op == "multiply" and part.args[0].op == "number":
            pending.append((part.args[1], weight * part.args[0].data))
        else:
            part, weight = (one, weight * part.data) if part.op == "number" else (part, weight)
            weights[part] = weights.get(part, Fraction(0)) + weight
    constant = weights.pop(one, Fraction(0))
    parts = [part if weight == 1 else weight * part for part, weight in weights.items() if weight]
    total = reduce(Term.__add__, [*parts, as_term(constant)] if constant or not parts else parts)
    return total if total.sort == NATURAL else None
