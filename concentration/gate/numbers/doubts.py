"""Reasons why a chain that does not hold may have been misread, rather than misprinted.

A doubt never verifies anything. It turns an alarm into a number that is unchecked.
"""

import re
from bisect import bisect_right
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

from concentration.gate.manuscript.document import Document, is_within
from concentration.gate.manuscript.printed import Chain, Member, Printed, Role
from concentration.gate.numbers import misreadings
from concentration.gate.numbers.agreement import MAYBE_A_VARIABLE
from concentration.gate.numbers.fragments import is_cut
from concentration.gate.numbers.rounding import SCIENTIFIC, Reading, is_reached
from concentration.language.values.quantity import Quantity
from concentration.patterns import regex

REACH = 200  # characters of context
SECTION = 1500
MOST_MODULI = 100
WORD_SIZES = (8, 16, 32, 64)  # in bits
DIALS = [7, 12, 24, 26, 360]
SMALL_MODULI = (*range(2, 10), 11, 12, 13)  # modulo 10, a digit was more likely dropped
LONGEST_NOTATION = 200
NEGLIGIBLE = Fraction(1, 10_000)
UNUSUAL = "it may not be meant as ordinary arithmetic"
WORDS = regex(r"(?<![\\A-Za-z{])[A-Za-z]{2,}\s")
DOTS = regex(r"(?:\$|\\\))?\ ?(?:\. ?\.|…|\\[lc]?dots|\(?re(?:curr|peat)ing)")
LABEL = regex(
    r"\b(?!(?:so|that|and|or|but|since|is|are|as|then|because|thus|hence|get|gets|have|gives|find"
    r"|example|instance|here|now|also|write|therefore|note|while|where|with)\b)[a-z]+[ }]+\Z",
    re.IGNORECASE,
)
PREPOSITION = regex(r"\b(?:of|at|for|in|per|to|by|on)[ }]+\Z", re.IGNORECASE)
ARGUMENT = regex(r"\([^()]*\)")
SIMPLE = regex(r"\d/\d+|\\[dt]?frac\{?\d\}?\{?\d+\}?|(?:2|10|e)\^\{?-?[\d.]+\}?")
YEARS = regex(r"(?:19|20)\d\d[-–/](?:19|20)?\d\d")
SHAPE = regex(r"[(\[]?\d+(?:\s*(?:\\times|[x×])\s*\d+)+[)\]]?")
SCALES = (2, 10, -5, -7, *range(-12, 0, 3), *range(3, 13, 3))  # as powers of ten
# After a result: an abbreviation, a word with a prefix, or a command that is not known.
UNIT_SYMBOL = regex(
    rf"""(?:[\s$~]|\\[,;\ ])*+(?:\\(?:mathrm|text)\{{\s?[A-Za-z]{{2}}|[A-Za-z][A-Z]|[a-z]\.[a-z]\.
        |(?i:kilo|meg|gig|tera|milli|micro|nano|lakh|crore)|[MG]px
        |(?<=[$\ ])\\(?:text(?:cent|mu)|{misreadings.NO_SYMBOL}[A-Za-z]))""",
    re.VERBOSE,
)
ONE_OF_A_UNIT = regex(
    r"1\$?[\s~](?:light|mole\b|electron|dollar|euro|pound|cent\b|turn|revolution|unit)"
)
OPERATION = r"\s*([+*×·]|\\cdot|\\times)\s*"
OF_RESIDUES = regex(rf"\d\d?(?:(?:{OPERATION}|\^)\d\d?){{1,3}}[\s&]*=\s*\d\d?")
SHORT = regex(rf"(?<![-+*\d.])(?<![-+*]\s)(\d\d?){OPERATION}(\d\d?)[\s&]*=\s*(\d\d?)(?!\.?\d)")
RANGE = regex(r"(\d{1,9}(?:\.\d+)?)[-–](\d{1,9}(?:\.\d+)?)")
DECIMAL_COMMA = regex(r"\d,(?!\d{3}(?!\d))\d|^0,")
LETTER = regex(r"(?<![A-Za-z\d])e(?![A-Za-z])|pi\b|π")
CROSS = regex(r"\dx\d")
HARD_TO_COMPUTE = regex(r"[a-zπ√!^]")
WHOLE = regex(r"(?<![\d.])[1-9]\d{0,17}(?!\.?\d)")
STARTS_WITH_A_NUMBER = regex(r"(?:[-{\s]|\\[dt]?frac(?=\{?\d+\}?\{?\d))*+\.?\d")
QUALIFIED = regex(r"[?/]|\{!\}|not|cancel")  # in or over a relation sign
BEFORE_A_LABEL = regex(r"\}\s*[_^][\s{=]*")
ROW_START = regex(r"\\\\(?:[\s&{}]|\\q?quad)*\Z")
ITEM = regex(r"(?:\\(?:item|part|task)\b|\n\s*(?:[-*]|\(?\w\w?[.)]) )[^.]*\Z")
AFTER_A_NUMBER = regex(r"[\d%] +\Z")


class Miss:
    """Two members of a chain that do not agree."""

    def __init__(self, document: Document, chain: Chain, *places: int) -> None:
        self.document, self.text, self.chain = document, document.text, chain
        self.first, self.second = sorted(places)
        self.left, self.right = chain.members[self.first], chain.members[self.second]
        self.start, self.end = self.left.span.start, self.right.span.end
        self.relations = chain.relations[self.first : self.second]
        self.numbers = self.left.numbers + self.right.numbers
        self.is_whole = all(number.is_integer for number in self.numbers)
        self.is_exact = all(number.place >= 0 for number in self.numbers)  # fractions are too
        self.near, self.section = self._surroundings(), (max(self.start - SECTION, 0), self.start)
        self.before = self.text[max(self.start - 40, 0) : self.start]

    def _surroundings(self) -> tuple[int, int]:
        """The paragraph near the members. A display or an item also has the sentence before it."""
        paragraphs, start = self.document.paragraphs, max(self.start - REACH, 0)
        paragraph = paragraphs[self.numbers[0].paragraph] if self.numbers else self.left.span
        if WORDS.search(self.text, max(paragraph.start, start), self.start):
            start = max(start, paragraph.start)
        end = max(self.end, self.chain.members[-1].span.end)  # a modulus may follow the last row
        return start, min(end + REACH, max(paragraph.end, end))

    def doubt(self) -> str:
        """Why the members need not agree, or "" if they must."""
        text, left, right = self.text, self.left, self.right
        if ambiguity := left.ambiguity or right.ambiguity:
            return ambiguity
        if self.first == 0 and self._has_loose_start():
            return "what stands before it may be part of the calculation"
        starts = (self.start, right.span.start)
        if any(misreadings.IN_A_COMMAND.search(text, at - 40, at) for at in starts):
            return UNUSUAL
        if right is self.chain.members[-1] and (
            misreadings.AFTER.match(text, self.end) or _is_range(text[slice(*right.span)])
        ):
            return "what follows it may be part of the result"
        if self._is_an_order():
            return "it may be an order of labels, or code, and no comparison of sizes"
        if self._is_among_symbols():
            return "it may be part of a formula whose limits are not known"
        if self._may_be_two_statements():
            return "these may be two statements"
        if left.is_number and right.is_number and not self._is_a_claim():
            return "two bare numbers may be a label and its value"
        if any(DECIMAL_COMMA.search(number.text) for number in self.numbers):
            return "a comma may be a decimal point here, or part two numbers"
        if self._is_binary() or (self.is_exact and self._is_not_school_arithmetic()):
            return UNUSUAL
        has_cross = CROSS.search(text, self.start, self.end)
        if has_cross and misreadings.NUMBERED.search(text, *self.near):
            return "x may be a variable here, and no times sign"
        has_letter = LETTER.search(text, self.start, self.end)
        if has_letter and misreadings.GIVEN_A_VALUE.search(text, *self.near):
            return MAYBE_A_VARIABLE
        is_comparison = not {"=", "≈"}.issuperset(self.relations)
        name = is_comparison and self.is_exact and misreadings.REFUTED.search(text, *self.near)
        if self.is_whole and SHAPE.fullmatch(text, *right.span):
            name = name or misreadings.SHAPES.search(text, *self.near)
        return f"it does not hold, but it may be {name}" if name else ""

    def firm_doubt(self) -> str:
        """As ``doubt``, but for reasons that hold however near the two members come."""
        text, right = self.text, self.right
        *_, before = members = self.chain.members[self.first : self.second]
        if BEFORE_A_LABEL.fullmatch(text, before.span.end, right.span.start):
            return "it is not the value of what the brace holds, but it may count the terms"
        if is_cut(text, self.chain, self.first, self.second):
            return "a term in another column may be part of the calculation"
        if ("≈" in self.relations or self.is_exact) and not all(each.tree for each in members):
            return "what stands between the two sides may be an estimate, or a supposition"
        start = self.start - SECTION if ITEM.search(self.before) else self.near[0]
        name = misreadings.ASKED.search(text, start, self.near[1])
        if name := name or misreadings.ON_PURPOSE.search(text, *self.near):
            return f"it does not hold, but it may be {name}"
        if (
            misreadings.QUESTIONED.search(text, self.start - 80, self.start)
            or misreadings.DENIED.match(text, self.end)
            or QUALIFIED.search(text, before.span.end, right.span.start)
        ):
            return "it does not hold, but the text may ask, or show a mistake on purpose"
        if DOTS.match(text, self.end) and "." in text[slice(*right.span)]:
            return "dots follow it, so its digits may be cut off"
        own = text[self.start : self.end]
        name = misreadings.NOTATIONS.match(own, 0) if len(own) <= LONGEST_NOTATION else ""
        return f"it does not hold as arithmetic, but it may be {name}" if name else ""

    def other_rounding(self, source: Member, result: Printed, value: Decimal) -> str:
        """Why a result need not be the number of its length that is nearest to the value."""
        if result.power_of_ten or abs(value.adjusted()) > REACH or len(result.text) > REACH:
            return ""
        if isinstance(result.value, Decimal) and abs(result.value.adjusted()) > REACH:
            return ""
        before = self.chain.members[self.second - 1]
        if self.relations[-1] == "≈" and before.is_number and self.right.is_number:
            first, second = before.numbers[0], self.right.numbers[0]
            if first.place == second.place < 0 and first.scale == second.scale:
                return "it is as long as the number before it, so ≈ may only compare the two"
        excess, tenth = Fraction(result.value) - Fraction(value), abs(Fraction(value)) / 10
        own = re.sub(r"\\(?:[dt]?frac|cdot|times|left|right)", "", self.text[slice(*source.span)])
        is_sought = len(source.numbers) <= 2 and HARD_TO_COMPUTE.search(own)
        is_estimate = abs(excess) < tenth and (result.approximate or not source.numbers)
        method = misreadings.APPROXIMATED.search(self.text, self.start - 3 * REACH, self.near[1])
        if is_sought and is_estimate and method:
            return f"it is not the true value, but it may come from {method}"
        is_simple = source is self.right and SIMPLE.fullmatch(self.text, *source.span)
        if is_simple and result.approximate and abs(excess) < 2 * tenth:
            return "what follows it may only be meant to come near"  # as in 0.632 ≈ 2/3
        round_number = Reading.of(replace(result, approximate=True))
        unit = Fraction(10) ** round_number.place
        is_half = round_number.digits % 10 == 5 and (unit > 1 or (result.percent and unit == 1))
        if is_half and result.approximate and abs(excess) <= min(unit * 5 / 2, tenth):
            return f"it is right only to the nearest {5 * unit}{'%' * result.percent}"
        is_scaled = misreadings.SCALED.search(self.text, self.start - SECTION, self.near[1])
        if result.value and (is_scaled or UNIT_SYMBOL.match(self.text, result.span.end)):
            scales = (Quantity.of(Fraction(value.scaleb(power))) for power in SCALES)
            if any(is_reached(result, each, each) for each in scales):
                return "its digits are right in another scale, which the text may name"
        if abs(excess) < Fraction(10) ** result.place and self._may_round(result, excess > 0):
            way = "up" if excess > 0 else "down"
            return f"it is rounded {way}; if that is meant, give it a claim with round={way}"
        if not result.is_integer:
            return ""
        if ONE_OF_A_UNIT.match(self.text, result.span.start):
            return "the word after it may be a unit that the calculation defines"
        if not result.value and abs(excess) < NEGLIGIBLE:
            return "the value is small, but it is not 0; write ≈ if it is rounded"
        is_measured = abs(value) >= 10_000 or any(each.place < 0 for each in source.numbers)
        is_coarse = misreadings.COARSE.search(self.text, *self.near)
        is_meant = is_coarse or (is_measured and abs(round_number.digits) >= 10)
        if is_meant and unit > 1 and abs(excess) <= unit / 2:
            return f"it is right only to the nearest {unit}; write ≈ if it is rounded"
        return ""

    def _may_round(self, result: Printed, is_up: bool) -> bool:
        """Whether it may be rounded that way on purpose: as a bound, a count or a quotient."""
        if ("<" if is_up else ">") in "".join(self.chain.relations[: self.first]):
            return True
        before = self.chain.members[self.second - 1]
        is_shown = before.is_number and before.numbers[0].place < 0  # as in 3.25 ≈ 4
        cues = misreadings.NEEDED if is_up else misreadings.COUNTED
        is_meant = is_shown or cues.search(self.text, *self.near)
        return result.is_integer and bool(is_meant)

    def is_reduced(self, value: Fraction | None, rest: Fraction | None) -> bool:
        """Whether a whole number may be the other value's remainder by a modulus of the text."""
        if value is None or rest is None or rest.denominator > 1 or not self.is_exact:
            return False
        text, gap = self.text, (value - rest).numerator
        is_residue = rest >= 0 and (value < 0 or value > 2 * rest)
        if is_residue and misreadings.OTHER_ARITHMETIC.search(text, *self.section):
            return True
        if any(abs(gap) == 2**size and -(2**size) <= 2 * rest <= 0 for size in WORD_SIZES):
            return True  # as in 127 + 1 = -128
        around = f"{text[self.near[0] : self.start]} {text[self.end : self.end + 20]}"
        moduli = [*_moduli(text), *map(int, WHOLE.findall(around) if is_residue else ())]
        moduli += DIALS if is_residue and misreadings.ON_A_DIAL.search(text, *self.near) else ()
        return any(-2 < rest < modulus > 1 and gap % modulus == 0 for modulus in moduli)

    def unnamed_modulus(self, value: Fraction | None) -> int:
        """A small modulus that fits, if the text is on algebra or another calculation needs it."""
        if value is None or not OF_RESIDUES.fullmatch(self.text, self.start, self.end):
            return 0
        fitting = _fitting_moduli(value, [int(each.value) for each in self.numbers])
        if not misreadings.ALGEBRA.search(self.text, self.start - SECTION, self.near[1]):
            shared: set[int] = set()
            for other in SHORT.finditer(self.text, self.section[0], self.end + SECTION):
                a, b, _ = numbers = [int(each) for each in other.group(1, 3, 4)]
                if (result := a + b if other[2] == "+" else a * b) != value:
                    shared |= _fitting_moduli(Fraction(result), numbers)
            fitting &= shared
        return min(fitting, default=0)

    def follows_a_label(self) -> bool:
        """Whether a word before it may be what the sentence is about: "the chance of 1/2 is"."""
        return bool(LABEL.search(self.before.rstrip("$\\(")))

    def _has_loose_start(self) -> bool:
        member = self.left
        before, own = self.before, self.text[slice(*member.span)]
        if misreadings.BEFORE.search(before, 0, len(before)):
            return True
        if misreadings.GOING_ON.match(self.text, self.start):
            return True
        if ROW_START.search(before) and self.text.find("\\\\", member.span.end, self.end) >= 0:
            return True  # a row with no relation may go on from the row before
        if own[0].isdecimal() and member.numbers and member.numbers[0].role is Role.REFERENCE:
            return True  # as in "Step 2 - 4 * 5 = 20"
        if ARGUMENT.fullmatch(own) and LABEL.search(before):
            return True  # as in "logit (1/2)"
        label = LABEL if len(own) <= 2 else PREPOSITION
        if member.is_number:
            return bool(member.units[0] or label.search(before) or AFTER_A_NUMBER.search(before))
        is_key = before.endswith(("(", ", ", "; ", ": ", "• ")) and not self._in_a_formula(member)
        return bool(YEARS.fullmatch(own) or (_is_range(own) and (is_key or LABEL.search(before))))

    def _is_an_order(self) -> bool:
        """As in "Ann ranks them 2 > 1 > 3", in `5 < 3`, and after a console's prompt."""
        members, text = self.chain.members, self.text
        if not set(self.relations) <= {"<", ">", "<=", ">="}:
            return False
        is_digits = all(each.is_number and each.numbers[0].role is Role.SMALL for each in members)
        is_prompt = self.before.endswith("> ") and text.startswith("\n>", self.left.span.end)
        is_code = text.endswith("`", 0, members[0].span.start)
        is_code |= is_within(self.left.span, self.document.verbatim)
        return is_prompt or is_code or (is_digits and len(members) > 2)

    def _may_be_two_statements(self) -> bool:
        r"""As in "10/2 = 5 sd = 3", and in "1/2 = 0.5\; p = 0.3"."""
        text, left, members = self.text, self.left, self.chain.members
        is_wrapped = "\n" in text[left.span.end : self.right.span.start]
        if self.first and left.units[-1:] != ("",) and is_wrapped:
            return True
        inner = (members[at] for at in (self.first, self.second) if 0 < at < len(members) - 1)
        if any(misreadings.GAPS.search(text, *member.span) for member in inner):
            return True
        if misreadings.SIDE_BY_SIDE.search(text, self.start, self.end) or (
            "\\\\" in text[self.start : self.end] and misreadings.NEXT_COLUMN.match(text, self.end)
        ):
            return True
        if (middle := members[self.second - 1]) is left:
            return False
        if middle.tree:
            is_a_count = middle.is_number and middle.numbers[0].percent and any(self.right.units)
            return middle.is_number and bool(
                middle.units[0] or (is_a_count and self.right.numbers[0].is_integer)
            )
        return bool(middle.numbers and STARTS_WITH_A_NUMBER.match(text, middle.span.start))

    def _is_a_claim(self) -> bool:
        """Whether two bare numbers are said to be equal."""
        if len(self.relations) > 1 or self.left.units[0]:
            return False
        first, second = self.numbers
        is_equality = self.relations == ("=",)
        is_converted = is_equality or (self.relations == ("≈",) and not second.percent)
        if first.percent and is_converted and not _are_alike(first, second):
            return False  # as in "95% = 1.96"
        if (is_equality and SCIENTIFIC.search(first.text)) or self._in_a_formula(self.right):
            return not (self.is_whole and is_equality)
        gap = self.text[self.left.span.end : self.right.span.start]
        evenly_spaced = gap[:1].isspace() == gap[-1:].isspace() and "  " not in gap
        are_shares = (first.percent or second.percent) and not (
            first.is_integer or second.is_integer
        )
        return evenly_spaced and (not is_equality or are_shares)

    def _is_among_symbols(self) -> bool:
        before = misreadings.SYMBOL_BEFORE.search(self.text, self.start - 40, self.start)
        after = misreadings.SYMBOL_AFTER.match(self.text, self.end)
        return any(
            cue and not self._in_a_formula(member)
            for cue, member in ((before, self.left), (after, self.right))
        )

    def _in_a_formula(self, member: Member) -> bool:
        formulas, offset = self.document.formulas, member.span.start
        index = bisect_right(formulas, offset, key=lambda formula: formula.span.start) - 1
        return index >= 0 and offset < formulas[index].span.end

    def _is_binary(self) -> bool:
        """Whether the result has only 0s and 1s, and so has the rest or the text speaks of bits."""
        bits = [each.text for each in self.numbers if not each.text.strip("01.")]
        if len(bits) == len(self.numbers) and sum(len(each.strip("0.")) > 1 for each in bits) > 2:
            return True
        is_spelled = any(m.is_number and m.numbers[0].text in bits for m in (self.left, self.right))
        return is_spelled and bool(misreadings.IN_BINARY.search(self.text, *self.near))

    def _is_not_school_arithmetic(self) -> bool:
        """Modular and binary arithmetic, and the false statements of a chapter on logic."""
        text, digits, (start, end) = self.text, [each.text for each in self.numbers], self.near
        is_tiny = len(digits) <= 4 and sum(map(len, digits)) <= len(digits) + 1
        # A section says once in what it computes, and then goes on for some paragraphs.
        far = self.start - SECTION if is_tiny else start
        return bool(
            any(re.match(r"0\d", each) for each in digits)
            or (not "".join(digits).strip("01") and misreadings.BITS.search(text, far, end))
            or misreadings.OTHER_ARITHMETIC.search(text, far, end)
            or misreadings.REDEFINED.search(text, *self.section)
            or (is_tiny and misreadings.SUPPOSED.search(text, self.start - 40, self.start))
            or (is_tiny and misreadings.LOGIC.search(text, start - REACH, end))
        )


@lru_cache(maxsize=1)
def _moduli(text: str) -> list[int]:
    return sorted({int(found) for found in misreadings.MODULUS.findall(text)})[:MOST_MODULI]


def _fitting_moduli(value: Fraction, numbers: list[int]) -> set[int]:
    """Those of which all the numbers are residues, and the last is the remainder of the value."""
    return {m for m in SMALL_MODULI if max(numbers) < m <= value and value % m == numbers[-1]}


def _is_range(text: str) -> bool:
    ends = RANGE.fullmatch(text)
    return bool(ends and Decimal(ends[1]) < Decimal(ends[2]))


def _are_alike(first: Printed, second: Printed) -> bool:
    """Whether half of the digits agree, wherever the point stands."""
    digits = [re.sub(r"\D", "", number.text).lstrip("0") for number in (first, second)]
    return 2 * sum(map(str.__eq__, *digits)) >= min(map(len, digits))
