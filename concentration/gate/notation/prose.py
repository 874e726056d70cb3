"""What the text says of one formula's symbols, as `suppositions` has read it."""

from typing import NamedTuple

from concentration.gate.manuscript.document import Formula
from concentration.gate.notation.passages import Passage
from concentration.gate.notation.wording import Description, Topic
from concentration.language.syntax.printing import as_latex
from concentration.language.syntax.tree import Listing, Name, Node, children
from concentration.language.syntax.views import is_call


class Said(NamedTuple):
    """A definition or a hypothesis of the text. A bare symbol is the t of "for all t"."""

    node: Node
    text: str
    formula: Formula  # where it is printed
    is_near: bool = False  # in the same sentence, or in those before it that only set the scene
    is_general: bool = False  # it follows "for all"
    noun: str = ""  # the "function" of "for every function f", where no more is said of f
    is_set_up: bool = False  # it is near only in that it introduces its symbol


def as_said(node: Node, passage: Passage, is_near: bool = True) -> Said:
    is_listed = is_call(node, "independent")
    text = (
        f"independent: {as_latex(Listing(tuple(children(node))))}" if is_listed else as_latex(node)
    )
    return Said(node, text, passage.formula, is_near)


class Prose(NamedTuple):
    """All that the text says of one formula's symbols."""

    definitions: tuple[Said, ...] = ()
    hypotheses: tuple[Said, ...] = ()
    kinds: frozenset[tuple[str, str]] = frozenset()  # a family, and a key of NOUNS or "function"
    denied: tuple[tuple[Said, str], ...] = ()  # the X ≥ 0 of "we do not assume that X ≥ 0", and
    # the operator that a formula must have for that to matter, as a mean for "on the event X ≥ 0"
    opposed: tuple[tuple[str, Topic], ...] = ()  # what its words say, and against which topic
    ranges: tuple[Said, ...] = ()  # the [0, 2] of "a loss in [0, 2]"
    level: Said | None = None  # the 1 - δ of "with probability at least 1 - δ"
    at_once: tuple[Said, ...] = ()  # the λ > 0 of "for all λ > 0", where that follows the level
    recalled: tuple[Said, ...] = ()  # the results that stand shortly before it in its paragraph
    described: tuple[Description, ...] = ()
    equations: tuple[Said, ...] = ()  # the last of each symbol that no definition has
    is_denied: bool = False  # the formula itself
    last_members: tuple[Name, ...] = ()  # the Z_n of "let Z_1, ..., Z_n be independent"
    omitted: tuple[tuple[str, Topic], ...] = ()  # a family, and what its introduction leaves out
    earlier_range: Said | None = None  # the last of its section, if it has no `ranges`
    limits: tuple[tuple[Said, tuple[Said, ...]], ...] = ()  # a premise, and where it is granted
    lead_up: str = ""  # the last of its section's text before it
