"""Whether one member of a chain agrees with the member that it is checked against."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from concentration.gate.manuscript.printed import Member, Printed
from concentration.gate.manuscript.units import (
    MULTIPLIERS,
    UNITS,
    Unit,
    are_unconverted,
    cannot_be_added,
    differ_in_scale,
    needs_conversion,
)
from concentration.gate.numbers.blame import hint, is_off_in_the_last_digit
from concentration.gate.numbers.operands import GIVEN, Finding
from concentration.gate.numbers.rounding import is_reached, judge
from concentration.gate.results import Status, Verdict
from concentration.language.records import changed, record
from concentration.language.syntax.tree import (
    Call,
    Name,
    Negative,
    Node,
    Number,
    Power,
    Product,
    Quotient,
    Sum,
    substitute,
    walk,
)
from concentration.language.values.digits import certified
from concentration.language.values.evaluation import evaluate, extremes
from concentration.language.values.fields import EvaluationError
from concentration.language.values.quantity import Quantity
from concentration.language.values.scope import Scope

NEAR = Fraction(1, 4)  # no forgotten unit or variable explains a miss as small as this
CLOSE = Fraction(1, 20)  # and no other reading of the text explains one as small as this
TOO_SMALL, TOO_LARGE = Fraction(1, 10), Fraction(10_000)  # to be written in a small or large unit
MAYBE_A_VARIABLE = "π or e may be a variable here, or an angle be in degrees"
ONLY_ALONE = "it holds only without the words or the sign beside it"
UNCONVERTED = "it mixes units that the gate does not convert"
ANGULAR = ("sin", "cos", "tan")


@record
class Reference:
    """The member whose value the others must have."""

    member: Member
    tree: Node
    scope: Scope
    value: Quantity

    @classmethod
    def of(cls, member: Member, scope: Scope) -> "Reference":
        assert member.tree is not None
        return cls(member, member.tree, scope, evaluate(member.tree, scope))

    def finding(self, other: Member, *, approximate: bool) -> Finding:
        """The verdict on another member, and the number of it that bears the verdict."""
        base = _base_of_plain_power(other.tree)
        number = other.numbers[-1] if base or len(other.numbers) == 1 else self._bearer(other)
        shown = changed(number, approximate=True) if approximate else number
        try:
            if other.is_number:
                return number, self._on_result(shown, other)
            if base:
                return number, self._on_exponent(shown, base, other)
            return number, self._on_step(other, approximate)
        except EvaluationError as error:
            return number, unchecked(str(error))

    def _bearer(self, other: Member) -> Printed:
        old = {number.value for number in self.member.numbers}
        return next((each for each in other.numbers if each.value not in old), other.numbers[0])

    def blamed(self, result: Member, wrong: Verdict, text: str, *, hinting: bool) -> Verdict:
        """A wrong result's verdict, which asks for other digits only if the last one is off."""
        number = result.numbers[0]
        if not wrong.right or self.member.is_number or is_off_in_the_last_digit(number, wrong):
            return wrong

        def holds(tree: Node) -> bool:
            repaired = replace(self, tree=tree, value=evaluate(tree, self.scope))
            try:
                return is_reached(number, *[repaired._readings(result)[0]] * 2)
            except EvaluationError:
                return False

        advice = hint(number, self.tree, text, holds) if hinting else ""
        right, shown = (number.with_multiplier(each) for each in (wrong.right, number.text))
        message = f"the sides disagree: the calculation gives {right}, not {shown}{advice}"
        return replace(wrong, message=message, right=None)

    def _on_result(self, number: Printed, result: Member) -> Verdict:
        words, unit = set(self.member.units) - {""}, result.units[0]
        measures = words.union(self.member.currencies)
        if measures and self._mixes_units(measures, (*result.currencies, unit)[0]):
            return unchecked(UNCONVERTED)
        readings = self._readings(result)
        verdicts = [judge(number, value) for value in readings]
        if verdicts[0].status.is_fault and self._is_order_of_magnitude(number):
            return unchecked(f"it is only the order of magnitude of {_short(self.value)}")
        for status in (Status.VERIFIED, Status.LOOSE):
            if status is Status.LOOSE and self._is_counted_in_1024s(number):
                break
            if fitting := next((each for each in verdicts if each.status is status), None):
                fitting = self._unless_inexact(fitting, number, readings[0])
                return self._unless_variable(fitting, number)
        value, wrong = readings[0], verdicts[0]
        is_rough = number.approximate and isinstance(number.value, Fraction)
        if is_rough and _is_same_size(self.value, Quantity.of(Fraction(number.value))):
            return unchecked("a fraction is exact, and this one only comes near")
        if number.percent and (advice := self._on_percent_sign(number)):
            return unchecked(f"its digits are right, but {advice}")
        above = self.tree.numerator if isinstance(self.tree, Quotient) else self.tree
        if number.percent and Number(Decimal(100)) in getattr(above, "factors", ()):
            wrong = judge(number, value.times(Fraction(1, 100)))  # the author has converted it
        if self._is_counted_in_1024s(number):
            return unchecked(f"it is right only if {number.multiplier} is a power of 1024")
        has_units = words != {unit} and (words or unit in UNITS or number.multiplier)
        is_converted = value is not self.value or needs_conversion(words | {unit})
        if is_converted or (has_units and not self._is_near(number, value)):
            return unchecked(f"the arithmetic gives {_short(self.value)}, but in what unit?")
        return self._unless_variable(self._with_rounded_inputs(wrong, number), number)

    def _mixes_units(self, words: set[str], unit: str) -> bool:
        """A product may keep the unit of one factor, as miles per hour times hours does."""
        terms = len(self.tree.terms) if isinstance(self.tree, Sum) else 0
        is_kept = terms > 0 or len(words) == 1 or unit not in {"", *words}
        return (
            (is_kept and are_unconverted(words | {unit}))
            or (terms == len(self.member.numbers) and cannot_be_added(words))
            or differ_in_scale(words | {unit})
        )

    def _readings(self, result: Member) -> list[Quantity]:
        """The value in the unit of the result. There are two where a kB may be 1024 bytes.

        Whether to convert is decided before the printed result is looked at.
        """
        words, unit = set(self.member.units) & UNITS.keys(), result.units[0]
        scales = UNITS[unit].scales if unit in UNITS and not result.numbers[0].multiplier else ()
        if needs_conversion(words | {unit}) or (words and scales and unit not in words):
            converted = [evaluate(self._in_base_units(end), self.scope) for end in (0, -1)]
            return [
                each.times(1 / scale) for each in converted for scale in scales or [Fraction(1)]
            ]
        if not words and scales and self._is_in_base_units(UNITS[unit]):
            return [self.value.times(1 / scale) for scale in scales]
        return [self.value]

    def _is_in_base_units(self, unit: Unit) -> bool:
        """Bare operands give seconds or bytes if the value is not of a size for its unit."""
        size = self.value.then(lambda _, x: abs(x))
        if unit.scales[0] < 1:
            return size.compare(Fraction(1) if unit.dimension == "share" else TOO_SMALL) == -1
        return unit.scales[0] > 1 and size.compare(TOO_LARGE) == 1

    def _unless_inexact(self, fitting: Verdict, number: Printed, value: Quantity) -> Verdict:
        """Nobody writes 1/3 + 1/3 = 1 for a rounding, and 7/2 = 3 may be a whole quotient."""
        is_digit = not number.approximate and number.significant_digits == 1 and number.is_integer
        if not is_digit or self.member.is_number:
            return fitting
        is_close = value is not self.value or self._is_near(number, value, CLOSE)
        if (is_close and _decimals(self.tree)) or not value.compare(Fraction(number.value)):
            return fitting
        return unchecked(f"the calculation gives {_short(self.value)}; write ≈ if it is rounded")

    def _in_base_units(self, which: int) -> Node:
        pairs = zip(self.member.numbers, self.member.units, strict=True)
        scales = {n.span.end: UNITS[word].scales[which] for n, word in pairs if word in UNITS}

        def scaled(node: Node) -> Node | None:
            if not isinstance(node, Number) or node.span.end not in scales:
                return None
            above, below = (Number(Decimal(n)) for n in scales[node.span.end].as_integer_ratio())
            return Product((node, Quotient(above, below)))

        return substitute(self.tree, scaled)

    def is_barely_missed_by(self, result: Member) -> bool:
        """Whether a decimal comes so close that the calculation cannot have been misread."""
        number = result.numbers[0]
        is_decimal = isinstance(number.value, Decimal) and "." in number.text
        return result.is_number and is_decimal and self._is_near(number, self.value, CLOSE)

    def _is_near(self, number: Printed, value: Quantity, share: Fraction = NEAR) -> bool:
        if self.member.is_number or number.power_of_ten or len(number.text) > 100:
            return False
        if isinstance(number.value, Decimal) and abs(number.value.adjusted()) > 1000:
            return False
        printed = Fraction(number.value) * number.scale
        low, high = sorted((printed * (1 - share), printed * (1 + share)))
        return value.compare(low) == 1 and value.compare(high) == -1

    def _is_order_of_magnitude(self, number: Printed) -> bool:
        """Whether it is a whole power of ten after ≈, and the one next to the nearest."""
        if not (number.approximate and number.power_of_ten) or number.place:
            return False
        neighbours = (replace(number, value=number.value + step) for step in (-1, 1))
        return any(judge(each, self.value).status is Status.VERIFIED for each in neighbours)

    def _on_percent_sign(self, number: Printed) -> str:
        """For "0.25 × 100 = 25%" and "50 + 34 = 84%". In "1/4 = 0.25%" the sign is a misprint."""
        if judge(replace(number, percent=False), self.value).status.is_fault:
            return ""
        if Number(Decimal(100)) in walk(self.tree):
            return "% means 1/100: write × 100% and not × 100"
        counts_points = number.value > (1 if isinstance(self.tree, Sum) else 10)
        return "the operands have no percent sign" * (counts_points and not self.member.is_number)

    def _is_counted_in_1024s(self, number: Printed) -> bool:
        if len(number.multiplier) != 1:
            return False
        shrunk = self.value.times(Fraction(1000, 1024) ** (MULTIPLIERS[number.multiplier] // 3))
        return not judge(number, shrunk).status.is_fault

    def _unless_variable(self, verdict: Verdict, number: Printed) -> Verdict:
        if not (verdict.status.is_fault and may_hold_a_variable(self.member)):
            return verdict
        is_clear = not number.is_integer and self._is_near(number, self.value)
        if isinstance(self.tree, Name):  # a residual may well be e = 2.5
            is_clear &= self._is_near(number, self.value, CLOSE) and number.significant_digits > 2
        return verdict if is_clear else unchecked(MAYBE_A_VARIABLE)

    def _with_rounded_inputs(self, wrong: Verdict, number: Printed) -> Verdict:
        decimals = [] if self.member.is_number else _decimals(self.tree)
        try:
            if decimals and is_reached(number, *extremes(self.tree, decimals, self.scope)):
                message = f"{wrong.message}: it is right only if the inputs are rounded figures"
                return replace(wrong, status=Status.LOOSE, message=message)
        except EvaluationError:
            pass  # A nearby input has no value. The number is wrong all the same.
        return wrong

    def _on_exponent(self, number: Printed, base: Node, other: Member) -> Verdict:
        """In e^{-18} or 2^{3.32} the result is the exponent: exact if an integer, else rounded."""
        is_exact = number.is_integer and not number.approximate
        own = _as_power(self.tree)
        if own and own[0] == base:
            return judge(number, evaluate(own[1], self.scope), exact=is_exact)
        if not number.is_integer:
            exponent = Quotient(Call("ln", (self.tree,)), Call("ln", (base,)))
            verdict = judge(number, evaluate(exponent, self.scope))
            is_rough = verdict.status.is_fault and number.approximate and base == Name("e")
            return self._on_step(other, True) if is_rough else verdict
        if self.value.compare(Reference.of(other, self.scope).value) == 0:
            return judge(number, Quantity.of(Fraction(number.value)))
        return self._on_step(other, number.approximate)

    def _on_step(self, other: Member, approximate: bool) -> Verdict:
        """A later step must have the same value, give or take the decimals that are new in it."""
        assert other.tree is not None
        value = evaluate(other.tree, self.scope)
        new = _decimals(other.tree)  # with each copy of a decimal, since each may be rounded
        for each in filter(new.__contains__, _decimals(self.tree)):
            new.remove(each)
        orders = {self.value.compare(value) or 0}
        if new and orders != {0}:
            orders = {self.value.compare(end) or 0 for end in extremes(other.tree, new, self.scope)}
        words = {*self.member.units, *other.units} - {""}
        if orders not in ({1}, {-1}):
            old, own = ({*each.units, *each.currencies} - {""} for each in (self.member, other))
            if own and old != own and (needs_conversion(old | own) or differ_in_scale(old | own)):
                return unchecked(UNCONVERTED)
            value.estimate()  # An undecided comparison may mean that there is no value.
            self.value.estimate()
            return GIVEN
        length = 30 if _short(value) == _short(self.value) else 8
        step, whole = _short(value, length), _short(self.value, length)
        message = f"this step gives {step}, but the calculation gives {whole}"
        is_rough = approximate and _is_same_size(self.value, value)
        has_units = len(words) > 1 or words & (UNITS.keys() | MULTIPLIERS.keys())
        is_rough = is_rough or self._has_rounded_terms(other, value)
        if is_rough or has_units or may_hold_a_variable(self.member) or may_hold_a_variable(other):
            return unchecked(message)
        digits = certified(self.value, 15, vanishing="0" * 15)
        return Verdict(Status.WRONG, digits, message=f"the sides disagree: {message}")

    def _has_rounded_terms(self, step: Member, value: Quantity) -> bool:
        """As in 553/2 + 705/4 = 277 + 176, whose whole numbers may each be rounded."""
        exact, own = self.value.exact(), value.exact()
        is_long = all(each.is_integer and each.significant_digits > 1 for each in step.numbers)
        if not (isinstance(step.tree, Sum) and is_long and exact and own):
            return False
        return exact.denominator > 1 and abs(exact - own) <= Fraction(len(step.numbers), 2)


def may_hold_a_variable(member: Member) -> bool:
    """Whether it has a π or a lone e, which may be variables, or an angle, maybe in degrees."""
    letters = 0
    for node in walk(member.tree) if member.tree else ():
        match node:
            case Call(function) if function[-3:] in ANGULAR:
                return True
            case Name("e" | "pi", ()):
                letters += 1
            case Power(Name("e"), exponent):  # e^x, 1/e and 2π leave no doubt, but 1 - e² does
                letters -= exponent != Number(Decimal(2)) or node is member.tree
            case Quotient(_, Name("e")):
                letters -= 1
            case Product((Number(factor), Name("pi"), *_)):
                letters -= factor == 2
    return letters > 0


def _is_same_size(first: Quantity, second: Quantity) -> bool:
    """Whether each is within a factor of 2 of the other."""
    orders = {first.compare(second.times(factor)) for factor in (Fraction(1, 2), Fraction(2))}
    return orders not in ({1}, {-1})


def _as_power(tree: Node | None) -> tuple[Node, Node] | None:
    match tree:
        case Power(base, exponent):
            return base, exponent
        case Call("exp", (exponent,)):
            return Name("e"), exponent
    return None


def _base_of_plain_power(tree: Node | None) -> Node | None:
    match _as_power(tree):
        case (Name("e") | Number() as base, Number() | Negative(Number())):
            is_whole = not isinstance(base, Number) or (base.value > 1 and not _decimals(base))
            return base if is_whole else None
    return None


def _decimals(tree: Node) -> list[Number]:
    numbers = (node for node in walk(tree) if isinstance(node, Number))
    return [number for number in numbers if number.value.as_tuple().exponent != 0]


def _short(value: Quantity, digits: int = 8) -> str:
    return certified(value, digits, pad=False, vanishing="0")


def unchecked(message: str) -> Verdict:
    return Verdict(Status.UNCHECKED, message=message)
