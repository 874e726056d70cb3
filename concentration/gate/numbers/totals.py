"""Checks the rows and columns that a table labels as totals. The verdict is on the total alone."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate
from math import prod

from concentration.errors import InputError
from concentration.gate.ledger import Ledger
from concentration.gate.manuscript.document import Cell, Document
from concentration.gate.manuscript.printed import Printed
from concentration.gate.numbers.operands import Finding
from concentration.gate.numbers.rounding import judge
from concentration.gate.results import Status, Verdict
from concentration.language.values.quantity import Quantity
from concentration.patterns import regex

MARKUP = r"(?:\\[A-Za-z]+|\\[(),;$ ]|[\s$£€*_`{}:])*+"
TOTAL = regex(
    rf"{MARKUP}(?:(?:row|column|grand)\s)?(?:(?:sub-?)?totals?|sums?){MARKUP}", re.IGNORECASE
)
MAY_HAVE_TOTALS = regex("total|sum", re.IGNORECASE)
NOTHING = regex(rf"{MARKUP}[-–—]*{MARKUP}")
PLAIN = regex(rf"(?!.*\\(?:[lg]eq?|dots|pm)){MARKUP}")
# Near these words, whole numbers may be rounded as well.
ROUNDED = regex(
    r"%|\b(?:round|thousands|millions|billions|expected|estimat|weighted|per\s?cent)", re.IGNORECASE
)
NOT_ADDITIVE = regex(
    r"\b(?:MS|SD|SE|F|IQR|(?i:mean|average|median|variance|deviation|std|rate|max|min|range"
    r"|gini|entropy|impurity)(?:imum|s)?)\b|\b(?:s|sigma|chi|R)\^\{?2"
)
EXTREME = regex(rf"{MARKUP}(?:mean|average|median|(?:max|min)(?:imum)?){MARKUP}", re.IGNORECASE)
ABRIDGED = regex(r"\.\.\.|[…⋮⋯]|\\[lcv]?dots|Less\b(?! than)")  # or a row is taken away
NO_SUM = regex(r"(?i:\b(?:missing|more than one|multiple (?:ans|resp)|not (?:add|sum)|quadrature))")
REACH = 400  # characters of caption and notes
NEAR = Fraction(1, 4)
LONGEST = 60


def is_total(label: Cell) -> bool:
    return bool(TOTAL.fullmatch(label.text))


def only_number(cell: Cell) -> Printed | None:
    """The number of a cell that holds nothing else."""
    if len(cell.numbers) != 1:
        return None
    number = cell.numbers[0]
    before, _, after = cell.text.partition(number.text)
    is_modest = not isinstance(number.value, Decimal) or abs(number.value.adjusted()) < LONGEST
    is_plain = PLAIN.fullmatch(before) and PLAIN.fullmatch(after) and not number.power_of_ten
    return number if is_plain and is_modest and len(number.text) < LONGEST else None


def check_totals(document: Document, ledger: Ledger) -> None:
    for table in document.tables:
        if not MAY_HAVE_TOTALS.search(document.text, *table.span):
            continue
        rows = [row for row in table.rows if row]
        around = document.text[max(table.span.start - REACH, 0) : table.span.end + REACH]
        is_rounded = ROUNDED.search(around)
        overlaps = "of which" in document.text[slice(*table.span)].casefold()
        is_abridged = ABRIDGED.search(document.text, *table.span) or NO_SUM.search(around)
        for lines, leads in ((_columns(rows), not overlaps), (_rows(rows), False)):
            found = [each for line in lines if (each := _finding(line, bool(is_rounded)))]
            for total, verdict in _unless_most_fail(found, may_stand_alone=leads):
                if not (is_abridged and verdict.status.is_fault):
                    ledger.record(total, verdict)


Line = tuple[Cell | None, Sequence[Cell], Cell]  # its heading, its entries and its total


def _columns(rows: list[tuple[Cell, ...]]) -> Iterator[Line]:
    """Each column, down to the first row of totals. What a later one adds up is not known."""
    end = next((at for at, row in enumerate(rows) if at and is_total(row[0])), 0)
    width = len(rows[end]) if end else 0
    start = next((at for at in range(end, 0, -1) if len(rows[at - 1]) != width), 0)
    if start and any(cell.numbers for row in rows[1:start] for cell in row):
        return
    for place in range(1, width):
        cells = [row[place] for row in rows[start:end]]
        while cells and not start and (len(cells) == end or not cells[0].numbers):
            heading, *cells = cells
        yield (heading if len(cells) < end - start else None), cells, rows[end][place]


def _rows(rows: list[tuple[Cell, ...]]) -> Iterator[Line]:
    for at, header in enumerate(rows[:2]):
        if len(header) > 3 and is_total(header[-1]):
            same = (row for row in rows[at + 1 :] if len(row) == len(header))
            places = [i for i in range(1, len(header) - 1) if not EXTREME.fullmatch(header[i].text)]
            yield from ((row[0], [row[i] for i in places], row[-1]) for row in same)
            return


def _finding(line: Line, is_rounded: bool) -> Finding | None:
    heading, cells, last = line
    total = only_number(last)
    numbers = [only_number(cell) for cell in cells if not NOTHING.fullmatch(cell.text)]
    entries = [number for number in numbers if number]
    if not total or len(entries) < max(len(numbers), 2):
        return None
    if any(entry.percent != total.percent and entry.value for entry in entries):
        return None
    values = [_value(entry) for entry in entries]
    try:
        verdict = judge(total, Quantity.of(sum(values, Fraction())), exact=_slack(total) == 0)
    except InputError:
        return None
    claim = f"the sum of the {len(entries)} entries before it"
    if not verdict.status.is_fault:
        return total, Verdict(Status.VERIFIED, verdict.value, claim)
    miss = sum(values) - _value(total)
    extra = heading and only_number(heading)
    is_doubted = (
        abs(miss) <= sum(map(_slack, [total, *entries]))  # each was rounded on its own
        or ((is_rounded or total.value == 100) and abs(miss) <= Fraction(len(entries) + 1, 2))
        or min(values) <= _value(total) <= max(values)  # as an overall rate or mean is
        or abs(miss) > abs(_value(total)) * NEAR
        or (heading and NOT_ADDITIVE.search(heading.text))
        or miss / 2 in values  # an entry such as a discount is taken away
        or _is_a_run(miss, values)  # some entries are the parts of another
        or _is_in_quadrature(total, values)  # as uncertainties add up
        or prod(values) == _value(total)  # a price times a quantity
        or (miss < 0 and not all(cell.text for cell in cells))  # a blank is the reader's to fill
        or miss == values[0]  # the first entry is a heading
        or (extra and miss == -_value(extra))  # or the heading an entry
    )
    message = f"the entries add up to {verdict.right}, not {total.text}"
    status = Status.UNCHECKED if is_doubted else Status.WRONG
    return total, Verdict(status, verdict.value, claim, message)


def _is_in_quadrature(total: Printed, values: list[Fraction]) -> bool:
    low, high = (_value(total) + side * 2 * _slack(total) for side in (-1, 1))
    return low**2 <= sum(value**2 for value in values) <= high**2


def _is_a_run(amount: Fraction, values: list[Fraction]) -> bool:
    """Whether two or more neighbouring values add up to it."""
    sums = list(accumulate(values, initial=Fraction()))
    ends = {total: place for place, total in enumerate(sums)}
    return any(ends.get(total + amount, 0) > place + 1 for place, total in enumerate(sums))


def _unless_most_fail(found: list[Finding], *, may_stand_alone: bool) -> Iterator[Finding]:
    """Where most totals are not sums, the table has rows that overlap or that are left out.

    A column of totals may hold products, so it needs a row that shows it to hold sums.
    """
    failing = sum(verdict.status is not Status.VERIFIED for _, verdict in found)
    for number, verdict in found:
        if verdict.status is Status.WRONG and failing > max(int(may_stand_alone), len(found) / 2):
            verdict = replace(verdict, status=Status.UNCHECKED, suspect=True)
        yield number, verdict


def _value(number: Printed) -> Fraction:
    return Fraction(number.value) * number.scale


def _slack(number: Printed) -> Fraction:
    """How far the value may lie from what is printed. A count is exact."""
    is_exact = number.is_integer or isinstance(number.value, Fraction)
    return Fraction() if is_exact else Fraction(10) ** number.place * number.scale / 2
