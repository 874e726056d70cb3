"""A manuscript's numbers, and the chains in which they stand. Spans index ``Document.text``."""

from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from fractions import Fraction
from operator import attrgetter

from concentration.arithmetic.sides import Side
from concentration.gate.manuscript.units import MULTIPLIERS
from concentration.language.records import changed, record
from concentration.language.syntax.tree import Node, Number, Power, Product, Quotient, Span, span_of

EQUALITIES = ("=", "≈")
SCALES = {
    (word, percent): Fraction(10) ** (power - 2 * percent)
    for word, power in {"": 0, **MULTIPLIERS}.items()
    for percent in (False, True)
}


class Role(Enum):
    """Why a number stands there. A claim can bind any; only a QUANTITY has to be checked."""

    QUANTITY = auto()
    SMALL = auto()  # a bare integer up to 10
    SYMBOLIC = auto()  # an index, or an integer up to 10, in a symbolic formula
    REFERENCE = auto()  # a chapter, page, year, time of day, label or length on the page


@dataclass(eq=False)
class Printed:
    """One number as printed, with its sign, percent sign and power of ten."""

    span: Span
    text: str
    value: Decimal | Fraction  # a Decimal keeps the digits shown; a Fraction is exact
    percent: bool = False  # 2.90 % has the value 2.90
    power_of_ten: bool = False  # 10^{147.4} has the value 147.4
    approximate: bool = False  # a round number, power or fraction after ≈, ~, "about" or the like
    role: Role = Role.QUANTITY
    paragraph: int = 0  # its index in Document.paragraphs
    multiplier: str = ""  # 16.8 million and 70B have the values 16.8 and 70
    subjects: tuple[Span, ...] = ()  # what it is said to equal: the 2p of "2p = 0.1"
    side: Side | None = None  # "up" after "at most" or ≤, and "down" after "at least" or ≥
    leaning: Side | None = None  # the same after "less than" or "over", which may name a threshold

    def moved(self, by: int) -> "Printed":
        """The same number, where its formula is printed again."""
        span, *subjects = (
            span_of((start + by, end + by)) for start, end in (self.span, *self.subjects)
        )
        return changed(self, span=span, subjects=tuple(subjects))

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """By its fields, which is quicker to send from another core, and to use afterwards."""
        return Printed, FIELDS(self)

    def with_multiplier(self, digits: str) -> str:
        return digits + " " * (len(self.multiplier) > 1) + self.multiplier

    @property
    def place(self) -> int:
        """The power of ten of its last digit."""
        return int(self.value.as_tuple().exponent) if isinstance(self.value, Decimal) else 0

    @property
    def scale(self) -> Fraction:
        """What ``value`` counts: hundredths for a percentage, millions for 16.8 million."""
        return SCALES[self.multiplier, self.percent]

    @property
    def is_integer(self) -> bool:
        is_scaled = self.percent or self.multiplier or self.power_of_ten
        return isinstance(self.value, Decimal) and not (self.place or is_scaled)

    @property
    def significant_digits(self) -> int:
        return len(self.value.as_tuple().digits) if isinstance(self.value, Decimal) else 0


FIELDS = attrgetter(*Printed.__match_args__)


def as_tree(number: Printed) -> Node:
    literal: Node
    if isinstance(number.value, Fraction):
        top, bottom = map(Decimal, number.value.as_integer_ratio())
        literal = Quotient(Number(top, number.percent), Number(bottom))
    elif number.power_of_ten:
        literal = Power(Number(Decimal(10)), Number(number.value, number.percent))
    else:
        literal = Number(number.value, number.percent)
    if not number.multiplier:
        return literal
    power = Decimal(MULTIPLIERS[number.multiplier])
    return Product((literal, Power(Number(Decimal(10)), Number(power))))


@record
class Member:
    """What stands between two relation signs."""

    span: Span
    tree: Node | None  # None unless it is arithmetic on numbers alone
    numbers: tuple[Printed, ...]
    units: tuple[str, ...] = ()  # the word that follows each of the numbers, or ""
    is_number: bool = False  # it is its one number and nothing else
    ambiguity: str = ""  # why it could be read in another way too
    currencies: tuple[str, ...] = ()  # those that signs such as $ name


@record
class Chain:
    """Members and the relations between them, of which at least two are arithmetic."""

    members: tuple[Member, ...]
    relations: tuple[str, ...]
