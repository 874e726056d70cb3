"""Which formulas are listed, and which of them fail while they are unchecked."""

from bisect import bisect_left
from itertools import product

from concentration.gate.ledger import Ledger
from concentration.gate.manuscript.document import Document, Formula
from concentration.gate.manuscript.printed import Role
from concentration.gate.numbers.operands import GIVEN
from concentration.gate.results import Status, Verdict
from concentration.language.syntax import tree
from concentration.language.syntax.printing import as_latex
from concentration.language.syntax.tree import Name, Node, Opaque, Relation, Span, Text, walk
from concentration.language.syntax.views import has_statistic, is_numeric, is_plain

SURE_DIGITS = 5  # a computed integral is compared to six
CALCULATED = (
    tree.Sum | tree.Product | tree.Quotient | tree.Power | tree.Call | tree.Iterated | tree.Integral
)
STATING = ("=", "==", "equiv", "!=", "<", "<=", ">", ">=", "≈", "propto", "lesssim", "gtrsim")


class Listing:
    def __init__(self, document: Document, ledger: Ledger) -> None:
        self.ledger = ledger
        self.numbers = [
            number
            for number in document.numbers
            if number.role is Role.QUANTITY or number in ledger.numbers
        ]
        self.numbers.sort(key=lambda number: number.span)
        self.judged = [number.span for number in self.numbers]

    def is_symbolic(self, whole: Node, formula: Formula) -> bool:
        """Arithmetic on numbers is a calculation, and its numbers are judged one by one."""
        if isinstance(whole, Opaque):
            return bool(whole.names) or len(range(*whole.span)) == len(range(*formula.span))
        return formula.display or not _is_numeric(whole)

    def is_open(self, formula: Formula, sign: Span) -> bool:
        """Whether no claim has settled a link."""
        ledger = self.ledger
        if formula in ledger.disputed:
            return False
        link, whole = ledger.links.get(formula, {}).get(sign.start), ledger.formulas.get(formula)
        if formula in ledger.claimed and link is None:
            return False
        return all(
            each.status is Status.UNCHECKED for each in (link and link.verdict, whole) if each
        )

    def is_calculation(self, link: Relation) -> bool:
        return any(self.has_judged(side.span) for side in link.members) and _is_numeric(link)

    def is_about_numbers(self, link: Relation) -> bool:
        """As in P(A) = 0.25, where it is the number that is checked or reported."""
        if not any(self.has_judged(side.span) for side in link.members):
            return False
        sides = [side for side in link.members if _is_arithmetic(side)]
        others = [side for side in link.members if not _is_arithmetic(side)]
        is_named = len(sides) == 2 or all(map(_is_label, others))
        return any(
            self.has_judged(side.span) and (is_named or is_plain(side) or link.operators == ("≈",))
            for side in sides
        )

    def has_judged(self, span: Span) -> bool:
        place = bisect_left(self.judged, (span.start - 1, 0))
        return place < len(self.judged) and self.judged[place].start < span.end

    def is_taken_as_input(self, formula: Formula) -> bool:
        """Whether its one number passes only because a calculation uses it."""
        first, last = (bisect_left(self.judged, (end, 0)) for end in formula.span)
        return last == first + 1 and self.ledger.numbers.get(self.numbers[first]) is GIVEN

    def _verify_results(self, formula: Formula, links: list[Relation]) -> None:
        """The 1/2 of an integral that is exactly 1/2 needs no claim, nor does a proved bound."""
        ends = [link.members[1].span.end for link in links]
        for sign, verdict, _ in self.ledger.links.get(formula, {}).values():
            if verdict.status not in (Status.PROVED, Status.TESTED):
                continue
            place = bisect_left(self.judged, (sign.end, 0))
            found = bisect_left(ends, sign.end)
            for link, number in product(links[found : found + 1], self.numbers[place : place + 1]):
                left, right = link.members
                is_its_side = left.span.end <= sign.start < right.span.start < number.span.end
                is_short = sum(map(str.isdecimal, number.text)) <= SURE_DIGITS
                is_result = is_its_side and number.span.start < right.span.end and is_plain(right)
                is_equation = link.operators == ("=",)
                if is_result and is_short and not (is_equation and verdict.assuming):
                    claim = as_latex(left if is_equation else link)
                    self.ledger.record(number, Verdict(Status.VERIFIED, claim=claim))

    def enter(
        self, formula: Formula, whole: Node, links: list[Relation], *, has_links: bool
    ) -> None:
        """List a display, and an inline formula that is more than a symbol or a plain bound."""
        if not links and (has_links or is_numeric(whole)) and not isinstance(whole, Opaque):
            if formula in self.ledger.claimed:
                self.ledger.list_formula(formula, states_result=formula.display)
            return
        self._verify_results(formula, links)
        is_unread = isinstance(whole, Opaque) and any(sign in whole.text for sign in "=<>≤≥")
        states_result = is_unread or any(
            (link.operators[0] in STATING or _describes_a_term(link))
            and not all(map(is_plain, link.members))
            and (Opaque("") not in link.members or _continues(link, formula))
            for link in links
        )
        if formula.display or links or not _is_mention(whole):
            self.ledger.list_formula(formula, states_result=formula.display or states_result)
        if not links and formula.display:
            why = whole.why if isinstance(whole, Opaque) else "it has no relation sign to check"
            self.ledger.record_formula(formula, Verdict(Status.UNCHECKED, message=why))


def _describes_a_term(link: Relation) -> bool:
    """As "X + Y ~ N(0, 2)" and "1/n → 0" do, and "X ~ P" and "R^d → R" do not."""
    left, (sign,) = link.members[0], link.operators
    if sign not in ("to", "in", "sim") or not isinstance(left, CALCULATED) or is_plain(left):
        return False
    return sign != "to" or not _is_space(left)


def _is_space(side: Node) -> bool:
    if isinstance(side, tree.Power):
        return _is_space(side.base)
    if isinstance(side, tree.Product):
        return all(map(_is_space, side.factors))
    return isinstance(side, tree.Listing) or (isinstance(side, Name) and side.name[-1].isupper())


def _continues(link: Relation, formula: Formula) -> bool:
    """As "= a + b", which is half of an equation. "≤ 2ε" is as likely to be a phrase."""
    if link.members[0].span.end <= formula.with_delimiters.start:
        return True  # its sign stands in the prose, between two formulas
    return link.operators == ("=",) and not any(map(is_plain, link.members))


def _is_numeric(whole: Node) -> bool:
    """The probability of an event that is given in words has no symbol, and is no number."""
    return is_numeric(whole) and not has_statistic(whole)


def _is_arithmetic(side: Node) -> bool:
    """Numbers, with any units."""
    if isinstance(side, Text | Opaque) or not any(type(x) is tree.Number for x in walk(side)):
        return False
    if has_statistic(side):
        return False
    return all(x.name in ("e", "pi", "...") or _is_word(x) for x in walk(side) if type(x) is Name)


def _is_word(name: Name) -> bool:
    return name.span.end - name.span.start > len(name.name) + 5 and " " not in name.name


def _is_label(side: Node) -> bool:
    return isinstance(side, Name | Text | Opaque | tree.Apply) or getattr(side, "function", "") in (
        "Pr",
        "E",
        "Var",
    )


def _is_mention(whole: Node) -> bool:
    """A symbol, a function's value or a list of such says nothing."""
    parts = whole.items if isinstance(whole, tree.Listing) else (whole,)
    return all(is_plain(part) or _is_label(part) for part in parts)
