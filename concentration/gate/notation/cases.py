"""Special cases: which sentences open one, and where the text leaves it."""

from bisect import bisect_left, bisect_right
from functools import cached_property

from concentration.gate.notation.definitions import is_head
from concentration.gate.notation.marks import marks_before
from concentration.gate.notation.passages import Passage, Reading
from concentration.language.syntax.tree import Node, children
from concentration.patterns import regex

NEVER = 2**62  # the last sentence of what does not end, and the place of what is not there
OPENING = regex(r"suppos|assum|if |when |case |for (?:now|the moment|simplicity|example|instance)")
STANDING = regex(r"throughout|from now on|in what follows|always")
WAYS_OUT = (  # of a special case
    r"general(?:ly)?\b|full generality|no longer|otherwise|instead|in practice|(?:if|when) not\b",
    r"(?:return|back|turn)\w* to\b|non-?(?:ortho|diag|symm|zero mean|cent|unif)|correlated col",
    r"(?:if|when|where|suppose|case)\b[^.,;]{0,60}?(?:\b(?:is|are|does|do) not|n['’]t|\bfails?)\b",
    r"(?:(?:an)?other|second|third|next|last|remaining|opposite) (?:case|example)",
    r"(?:case|example) \(?(?:[2-9b-d]|ii+)\b|arbitrary (?:design|matri|covar|case)",
    r"(?:drop|relax|remov|lift|abandon|violat|without|beyond)\w* (?:\w+ ){0,3}"
    r"(?:assum|restrict|condition|hypothes|simplif|require|ortho|symmetr|independen)",
)
LEAVING = regex(rf"\b(?:{'|'.join(WAYS_OUT)})".replace(" ", r"\s+"))


class Cases:
    """Ask in the order of the text."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        self._way_out = self._last = -1  # the place of the next one, and the sentence before it

    def end_of(self, passage: Passage) -> int:
        """The last sentence of the case that a formula opens, if it opens one."""
        signs = [x.operator for x in passage.links if x.reach is not None]
        if passage.links and not signs:
            return NEVER  # a result opens none
        is_tied = "=" in signs and any(
            x.operator == "=" and x.reach is not None and not is_head(x.left) for x in passage.links
        )
        if not (is_tied or OPENING.search(passage.lead)) or STANDING.search(passage.lead):
            return NEVER
        if self._way_out <= passage.formula.span.start:
            self._last = self._before_way_out(passage)
        later = self._supposed.get(children(passage.tree)[0], []) if is_tied else []
        place = bisect_right(later, passage.sentence, key=lambda x: x.sentence)
        contrary = (x.sentence - 1 for x in later[place : place + 1] if x.tree != passage.tree)
        return min([self._last, *contrary])

    def _before_way_out(self, passage: Passage) -> int:
        reading = self._reading
        start = reading.sentence_at(passage.formula.span.start).end
        end = reading.sentence_at(reading.passages[-1].formula.span.start).end
        found = LEAVING.search(reading.usage.lowered, start, end)
        self._way_out = reading.sentence_at(found.start()).start if found else NEVER
        after = bisect_left(reading.passages, self._way_out, key=lambda x: x.formula.span.start)
        return reading.passages[after - 1].sentence

    @cached_property
    def _supposed(self) -> dict[Node, list[Passage]]:
        """Equations and their denials by their left sides, since XᵀX ≠ I ends XᵀX = I."""
        found: dict[Node, list[Passage]] = {}
        for each in self._reading.passages:
            if getattr(each.tree, "operators", ()) in (("=",), ("!=",)) and marks_before(each.lead):
                found.setdefault(children(each.tree)[0], []).append(each)
        return found
