"""The definitions and hypotheses that are in force at each formula."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from concentration.gate.manuscript.document import Formula
from concentration.gate.notation import nouns
from concentration.gate.notation.cases import NEVER, Cases
from concentration.gate.notation.conditions import is_offered
from concentration.gate.notation.declaring import Declarer
from concentration.gate.notation.definitions import is_head, key_of
from concentration.gate.notation.disambiguation import Reader
from concentration.gate.notation.families import family, names_in
from concentration.gate.notation.knowledge import Fact
from concentration.gate.notation.links import Link
from concentration.gate.notation.marks import Reach
from concentration.gate.notation.passages import Passage, is_alternative
from concentration.language.syntax.tree import (
    Apply,
    Conditional,
    Derivative,
    Name,
    Node,
    Power,
    walk,
)
from concentration.language.syntax.views import ZERO, bound_in, is_plain, is_simple, is_statistic


def _is_moment(link: Link, passage: Passage) -> bool:
    """As in "it is binomial, with variance Var(X) = np(1 - p)", which is a result."""
    is_in_passing = passage.lead.endswith("with ") or nouns.MOMENT.search(passage.lead[-80:])
    is_named = is_plain(getattr(link.right, "base", link.right)) or is_statistic(link.right)
    is_value = link.operator == "=" and is_statistic(link.left) and not is_named
    return is_value and bool(is_in_passing) and link.reach is not Reach.FILE


class Context(Declarer):
    """What is in force as the text is read from its start."""

    inequality: Fact | None = None  # the last one that does not hold for all values
    _case = NEVER  # the place of the last sentence that begins with "If"

    def last_equations(self) -> list[Link]:
        """The last one, and the two before it, which may be the rows of a system."""
        last = self._last_equation()
        found = [last] if last and not (last.is_plain and last.right == ZERO) else []
        earlier = [x for x in self.recent_equations() if not last or x.first is not last.first]
        return found + earlier[:2]

    def recent_equations(self, count: int | None = 4) -> list[Link]:
        """The latest first, without those of which a symbol has since been given a value."""

        def is_fresh(link: Link) -> bool:
            bound = set(map(family, bound_in(link.statement)))
            places = map(self.place_of_value, names_in(link.statement) - bound)
            return all(place is None or place < link.sign.start for place in places)

        return list(filter(is_fresh, islice(reversed(self.recent), count)))

    def inequality_before(self, link: Link) -> Fact | None:
        """One of this sentence or the last, with no other symbols than the link has."""
        fact = self.inequality
        if fact is None or fact.until < self.sentence or fact.text == link.text:
            return None
        return fact if fact.names <= names_in(link.statement) else None

    def remember_inequality(self, link: Link, formula: Formula) -> None:
        names, here = frozenset(names_in(link.statement)), self.sentence
        self.inequality = Fact(link.statement, link.text, formula, names, here, here + 1)

    def set_to_zero(self, link: Link, passage: Passage) -> None:
        """Words such as "setting this to zero" before a formula make an equation of a link."""
        start, end = link.printed.members[1].span.end, passage.formula.span.start
        is_printed = any(x.left == link.first and x.right == ZERO for x in passage.links)
        if is_printed or (
            0 < end - start < 400 and nouns.TO_ZERO.search(self.document.text, start, end)
        ):
            self.previous = replace(link, left=link.right, first=link.right, right=ZERO)
            self.recent.append(self.previous)

    def _last_equation(self) -> Link | None:
        if isinstance(passage := self.previous, Passage):
            self.reading.read_in_full(passage)
            return next((x for x in passage.links[::-1] if x.first is passage.links[0].left), None)
        return passage

    def passages(self) -> Iterator[Passage]:
        """Each formula in turn, while this context says what is in force at it.

        What a sentence gives holds in all of it, since "where" and "for" often come last.
        """
        ranges: dict[Node, tuple[Node, Node]] = {}
        pending: list[Passage] = []
        cases, text = Cases(self.reading), self.document.text
        last: Node | None = None
        last_displayed: Node | None = None  # a display may go on from it after some prose
        for place, passage in enumerate([*self.in_order, None]):
            if pending and (passage is None or passage.sentence != self.sentence):
                if pending[1:] and nouns.ANY_REASON.search(pending[-1].lead):
                    pending.sort(key=lambda each: not nouns.is_reason(each.lead))
                self._latest = NEVER
                yield from pending
                pending = []
            if passage is None:
                return
            if not pending:
                self._latest = NEVER
                if min(self._cases) < passage.sentence:
                    self._cases = {x for x in self._cases if x >= passage.sentence}
                    self.previous = None
                    self.recent.clear()
                elif passage.sentence > self._until(Reach.SECTION):
                    self.recent.clear()
                self.sentence, self.sentence_start = passage.sentence, passage.formula.span.start
                if nouns.CASE.match(passage.lead):
                    self._open_case()
            if not isinstance(passage.tree, Name):
                if last is not last_displayed and last_displayed and passage.formula.display:
                    last = last if self.reading.is_continued(place - 1) else last_displayed
                passage.links = self.reading.links_of(passage, ranges, last)
                if passage.links:
                    last = passage.links[-1].right
                    last_displayed = last if passage.formula.display else last_displayed
            if passage.is_skimmed:
                last = None
            elif not passage.links and self.reading.is_continued(place):
                last = Reader(passage.tree, self.usage, ranges).read(passage.tree)
            self._latest = cases.end_of(passage)
            self._cases |= {self._latest}
            if any(x.reach is Reach.PARAGRAPH and x.operator == "=" for x in passage.links):
                self._cases |= {self._until(Reach.PARAGRAPH)} if self._latest < NEVER else set()
            if passage.is_denied:
                passage.links = [replace(link, reach=None) for link in passage.links]
            else:
                self._declare(passage, place)
                self._declare_independence(passage, place)
                self._take_moments(passage, place, pending)
            for link in passage.links:
                if link.operator == "in" and not passage.is_denied:
                    self._end_labels(link)
                if link.reach is None:
                    continue
                is_used = nouns.USED.match(text, passage.formula.with_delimiters.end)
                link.is_offered = link.operator == "=" and is_offered(link, passage, self.reading)
                if (
                    self._is_derived(link, passage)
                    or _is_moment(link, passage)
                    or link.is_offered
                    or (is_used and not (link.is_plain or is_head(link.left)))
                ):
                    link.reach = None
                elif not is_alternative(passage, text):
                    is_case = link.reach is Reach.SECTION and "case where " in passage.lead
                    self._take(link, passage, Reach.PARAGRAPH if is_case else link.reach)
            pending.append(passage)

    def _end_labels(self, link: Link) -> None:
        """After y ∈ {0, 1}, an earlier y ∈ {-1, 1} no longer holds."""
        for fact in [*self._hypotheses.get(key_of(link.left), ())]:
            x, values = fact.relation.members
            is_listed = "{" in getattr(values, "brackets", "") and key_of(x) == key_of(link.left)
            if is_listed and fact.sentence < self.sentence and values != link.right:
                self._drop([fact])

    def _open_case(self) -> None:
        """What was found after one "If" does not hold after the next."""
        start, self._case = self._case, self.sentence_start
        for link in [x for x in self.recent if x.sign.start >= start]:
            self.recent.remove(link)
        if isinstance(self.previous, Link) and self.previous.sign.start >= start:
            self.previous = None

    def _is_derived(self, link: Link, passage: Passage) -> bool:
        """After "let u = x²", its sentence cannot also choose what du, u' or u² is, or x from u.

        A later sentence may suppose what they are, but cannot define it.
        """
        left = link.left
        if link.operator != "=" or link.is_plain or link.right == ZERO:
            return False
        match left:
            case Apply(head) if head.name.endswith("'"):
                found = self.function_of(left)
            case Apply(_, arguments) if not any(type(x) in (Name, Conditional) for x in arguments):
                found = [x for x in self.definitions(key_of(left)) if x.applied_to(left)]
                found = [x for x in found if x.parameters and x.head not in walk(x.body)]
                found = [x for x in found if family(left.head) not in x.names]  # no recurrence
            case Power(Name() as base) | Derivative(Name() as base):
                found = self.definitions(key_of(base))
            case Name(name) if name.startswith("d "):
                found = self.definitions(name[2:])
            case Name():
                found = [each for x in sorted(names_in(link.right)) for each in self.definitions(x)]
                found = [each for each in found if each.body == each.said.members[1]]
                found = [each for each in found if family(left) in each.names and is_simple(left)]
            case _:
                names = names_in(link.statement)
                found = [
                    each
                    for x in sorted(names)
                    for each in self.definitions(x)
                    if each.names and names <= {x, *each.names}
                ]
        if is_head(left) and not is_simple(left) and not nouns.SUPPOSING.search(passage.lead):
            return any(x.is_given and x.said.members[0] != left for x in found)
        return any(each.place >= self.sentence_start for each in found)
