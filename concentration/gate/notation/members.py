"""What the text says of a whole sample by speaking of one variable."""

import re
from collections.abc import Iterable, Iterator

from concentration.gate.notation.marks import FORMULA
from concentration.gate.notation.scenes import INDEX, Clause, described_by
from concentration.gate.notation.wording import says_only
from concentration.language.syntax.tree import Name, Node, Relation, replaced, walk
from concentration.language.syntax.views import ONE, ZERO, is_simple, items_of, minus
from concentration.patterns import regex

COPIES = rf"\b(?:cop(?:y|ies) of|distributed (?:as|like)) (?:an? random variable )?{FORMULA}"
IDENTICAL = regex(r"\b(?:i\.i\.d|iid|identically distributed)\b")


def stand_ins(clauses: Iterable[Clause]) -> dict[Node, Node]:
    """X for its copies, X_1 for all X_i if they have one law, and M_i for M_0 too."""
    found: dict[Node, Node] = {}
    for clause in (x for x in clauses if x.trees):
        for member in (x for x in clause.subjects[:1] if isinstance(x, Name) and x.subscript):
            if original := _original(clause):
                found |= dict.fromkeys(filter(is_simple, described_by(original)[:1]), member)
            if IDENTICAL.search(clause.words) and says_only(clause, COPIES):
                found[Name(member.name, (ONE,))] = member
            if Name(member.name, (ZERO,)) in items_of(clause.trees[0]):
                found[member] = counted_from_zero(member)
    return found


def counted_from_zero(member: Name) -> Name:
    """M_{i-1}, which is each of M_0, M_1, ... as i goes from 1."""
    return Name(member.name, (minus(INDEX, ONE),))


def said_of_originals(clauses: Iterable[Clause]) -> Iterator[Node]:
    """The X ∈ [0, 1] of "copies of X ∈ [0, 1]"."""
    return (x for x in map(_original, clauses) if isinstance(x, Relation))


def _original(clause: Clause) -> Node | None:
    copies = re.search(COPIES, clause.words)
    if not (copies and says_only(clause, COPIES)):
        return None
    return clause.tree_at(copies.end() - 1)


def for_every_member(premise: Node, members: dict[Node, Node]) -> Node | None:
    """One that relates two members, as X_1 ≤ X_2 does, speaks for no others."""
    indexed = {x for x in walk(premise) if isinstance(x, Name) and x.subscript}
    general = replaced(premise, members)
    return (
        general
        if general != premise and isinstance(general, Relation) and len(indexed) < 2
        else None
    )
