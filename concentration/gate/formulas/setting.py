"""A formula and its claim, read: the statements, the theorems cited and the hypotheses."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from concentration.errors import InputError
from concentration.gate.formulas.citations import Citation, Instance, cite, fitted
from concentration.gate.formulas.claims import Claim, Entry, Fault
from concentration.gate.formulas.declarations import (
    Defined,
    Notation,
    definitions_in,
    for_formulas,
    settled,
)
from concentration.gate.formulas.hypotheses import Hypothesis, hypotheses_of, independence_of, law
from concentration.gate.formulas.library import Library
from concentration.gate.formulas.locating import is_verbatim
from concentration.gate.formulas.names import shown
from concentration.gate.formulas.parsing import is_latex, parsed, printed_tree, uniform
from concentration.gate.formulas.printing import written
from concentration.gate.formulas.statements import Statement, statement_of
from concentration.gate.formulas.symbol_reader import Notes
from concentration.gate.notation.brackets import bare_names
from concentration.gate.notation.prose import Said
from concentration.language.syntax.tree import Call, Name, Node, Relation, walk
from concentration.language.syntax.views import INFINITY, ONE, REALS, clauses_of, items_of
from concentration.language.values.scope import Scope
from concentration.prover.kernel import KernelError, Term
from concentration.prover.terms.views import has_operator, parts


@dataclass(frozen=True)
class Chapter:
    """What holds for all the claims of one file."""

    text: str = ""  # which the spans of its formulas index
    scope: Scope = field(default_factory=Scope)  # the definitions that numbers have too
    library: Library = field(default_factory=dict)

    @cached_property
    def shared(self) -> list[Defined]:
        return for_formulas(self.scope.definitions)

    @cached_property
    def words(self) -> frozenset[str]:
        """The defined names that LaTeX would take for a product of letters."""
        return frozenset(name for name in self.scope.definitions if re.match("[A-Za-z]{2}", name))


class Meaning(NamedTuple):
    text: str
    statement: Statement


class Setting:
    """Raises `Fault` if the claim cannot be used."""

    cited: list[Instance]

    def __init__(self, claim: Claim, tree: Node, chapter: Chapter, source: str = "") -> None:
        """``source`` is the formula's text. A pin that only repeats it is not parsed again."""
        self.claim, self.tree, self.chapter = claim, tree, chapter
        self.notation = notation = _notation_of(claim, chapter)
        self._pin = tree
        if claim.printed:
            if not is_verbatim(claim, source):
                with claim.printed.blamed():
                    self._pin = printed_tree(claim.printed.text)
            notation.numbers |= bare_names(self._pin)
        for entry in claim["contains"]:  # the formula is then the interval of "X lies in [a, b]"
            with entry.blamed():
                sides = ((parsed(entry.text), x) for x in (tree, self._pin))
                self.tree, self._pin = (Relation(each, ("in",)) for each in sides)
        self.declared_fixed = frozenset(notation.fixed)
        self._declared_whole = frozenset(notation.whole)
        self.hear = cache(self._hypotheses_in_text)
        entries = claim["theorem"] + claim["using"]
        citations = [cite(entry, claim["with"], chapter.library, self._pin) for entry in entries]
        for citation in citations:
            citation.inform(notation)
        for citation in citations:
            citation.settle(notation)
        settled(lambda: self._read(citations))

    @property
    def theorems(self) -> list[Instance]:
        """Those cited that the formula is said to state. The rest are only used."""
        return self.cited[: len(self.claim["theorem"])]

    def fault(self, cause: str) -> Fault:
        return Fault(cause, self.claim.origin)

    def written(self, term: Term) -> str:
        return written(term, self.notes.names, self.notation.from_zero)

    def fit(self, hypotheses: Sequence[Hypothesis]) -> None:
        """Take from these what the citations leave open, such as the ends of a range."""
        self.cited = [fitted(each, self.statement.claim, hypotheses) for each in self.cited]

    def lacking(self, instance: Instance) -> str:
        """A request to say what stands for a symbol that only a theorem's conclusion has."""
        own = (self.statement.claim, *(x.claim for x in (*self.hypotheses, *self.clause)))
        known = {found.name for each in own for found in each.free}
        kept = instance.unnamed & instance.general_claim.free
        names = sorted(x.name for x in kept if not known & instance.names_for(x))
        if not (names and self.statement.links):
            return ""
        cause = f"{instance.name} has {', '.join(map(shown, names))}, which the formula has not"
        return f"{cause}: say what stands for it, as in '{instance.name} with {names[0]} = ...'"

    def heard(self, said: Iterable[Said]) -> list[Hypothesis]:
        """What can be read of the text's. What it shows of the symbols does not reach the claim."""
        return [each for node, text, *_ in said for each in self.hear(node, text)]

    def _hypotheses_in_text(self, node: Node, text: str) -> list[Hypothesis]:
        notation = self.notation.copy()
        node = Relation((node, REALS), ("in",)) if isinstance(node, Name) else node
        if isinstance(node, Call) and node.function == "independent":
            notation.length = notation.length or INFINITY  # "independent Z_i" are all of them
        with suppress(InputError, KernelError):
            found = settled(lambda: hypotheses_of(uniform(node), text, notation, Notes()))
            own = [each.claim for each in self.hypotheses]  # whose bases are shown to be positive
            return [each for each in found if not each.bases or each.claim in own]
        return []

    def _read(self, citations: list[Citation]) -> None:
        claim, notation = self.claim, self.notation
        self.notes = notes = Notes()
        cited = [citation.instance(notation, notes) for citation in citations]
        for instance in cited[len(claim["theorem"]) :]:
            slopes = (part.args for part in parts(instance.claim) if part.op == "has_derivative")
            notation.slopes.update((args[:2], args[2]) for args in slopes)
        self.hypotheses = [each for entry in claim["given"] for each in self._given(entry)]
        for entry in claim["independent"]:
            with entry.blamed():
                node, text = independence_of(parsed(entry.text)), f"independent: {entry.text}"
                self.hypotheses += hypotheses_of(node, text, notation, notes)
        self.meanings = []
        for entry in claim["means"]:
            with entry.blamed():
                meant = statement_of(parsed(entry.text, self.chapter.words), notation, notes)
                if meant.unread:
                    raise InputError(meant.unread[0][1])
                self.meanings.append(Meaning(entry.text, meant))
        self.statement, self.clause = self._statement(self.tree, self.chapter.text)
        self.pinned, self.pinned_clause = self.statement, self.clause
        if claim.printed and self._pin != self.tree:
            self.pinned, self.pinned_clause = self._statement(self._pin, claim.printed.text)
        self._note_declarations()
        own = [*self.hypotheses, *self.clause]
        self.cited = cited
        self.fit(own)
        spoken = [*(each.claim for each in own), *(x for each in self.cited for x in each.given)]
        unspoken = notes.laws.keys() - {found.name for each in spoken for found in each.free}
        self.laws = [each for name in sorted(unspoken) for each in law(name, notation, notes)]

    def _note_declarations(self) -> None:
        """`whole n` and `fixed Y` narrow what the formula says, so they are assumed too."""
        names = {found.name for found in self.statement.claim.free}
        for name in sorted(names & self._declared_whole):
            self.notes.assumed[f"{shown(name)} is one of 0, 1, 2, ..."] = None
        if has_operator(self.statement.claim, "expectation"):
            self.notes.fixed |= dict.fromkeys(sorted(names & self.declared_fixed))

    def _given(self, entry: Entry) -> list[Hypothesis]:
        found, words = [], self.chapter.words
        with entry.blamed():
            whole = parsed(entry.text, words)
            for node in clauses_of(whole):
                text = entry.text[slice(*node.span)] if is_latex(entry.text, words) else entry.text
                found += hypotheses_of(node, text, self.notation, self.notes)
        return found

    def _statement(self, tree: Node, source: str) -> tuple[Statement, list[Hypothesis]]:
        """What a formula says, and its side clause."""
        notation, notes, clause = self.notation, self.notes, []
        try:
            statement = statement_of(tree, notation, notes)
            for node in statement.conditions:
                clause += hypotheses_of(node, source[slice(*node.span)], notation, notes)
        except InputError as error:
            return Statement(unread=[(tree, f"this formula cannot be read: {error}")]), []
        return statement, clause


def _notation_of(claim: Claim, chapter: Chapter) -> Notation:
    notation, words = Notation(log_base=chapter.scope.log_base), chapter.words
    notation.adopt(chapter.shared)
    for key in ("random", "fixed", "whole", "countable"):
        for entry in claim[key]:
            with entry.blamed():
                names = [_symbol(item).name for item in items_of(parsed(entry.text))]
            getattr(notation, key).update(names)
    notation.limits |= notation.whole
    for entry in claim["length"]:
        with entry.blamed():
            notation.length = _symbol(parsed(entry.text))
    for entry in claim["let"]:
        with entry.blamed():
            notation.adopt(_lets(entry.text, words))
    for entry in (*claim["given"], *claim["means"]):
        with entry.blamed():
            notation.numbers |= bare_names(parsed(entry.text, words))
    ranges = (node for e in claim["given"] for node in clauses_of(parsed(e.text, words)))
    if any(isinstance(node, Relation) and _is_of_a_probability(node) for node in ranges):
        notation.fixed.add("pi")
    return notation


def _is_of_a_probability(chain: Relation) -> bool:
    """Whether it is 0 < π < 1 or the like, so that π is no constant."""
    return Name("pi") in chain.members[:2] and ONE in walk(chain.members[-1])


@lru_cache(maxsize=1024)
def _lets(text: str, words: frozenset[str]) -> list[Defined]:
    nodes = items_of(parsed(text, words))
    is_split = len(nodes) > 1 and is_latex(text, words)
    texts = [text[slice(*node.span)] if is_split else text for node in nodes]
    return [each for pair in zip(nodes, texts, strict=True) for each in definitions_in(*pair)]


def _symbol(node: Node) -> Name:
    if not isinstance(node, Name):
        raise InputError("list symbols, with commas between them")
    return node
