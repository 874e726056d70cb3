"""The multipliers and units of measure that may follow a number."""

import re
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from concentration.patterns import regex

MULTIPLIERS = {
    word: power
    for words, power in {
        "hundred": 2, "k K thousand": 3, "M mn million": 6, "B G bn billion": 9, "T trillion": 12,
        "quadrillion": 15, "quintillion": 18,
    }.items()
    for word in words.split()
}  # fmt: skip
# A word, after any markup, or a letter that is glued to the number.
MULTIPLIER = regex(
    r"""(?:[$*_}~-]|\\[),;\ ]|\\(?:text[a-z]*|mbox|mathrm)\{|\ |\n(?!\s*\n)){0,8}+
        (?P<word>(?i:hundred|thousand|(?:m|b|tr|quadr|quint)illion)|[mb]n)s?\b
    |(?:[$}]|\\\)|\*\*|\\(?:text|mbox|mathrm)\{)?(?P<letter>[kKMBGT])(?![^\W_]|[(^]|_\w)""",
    re.VERBOSE,
)

SHARE = regex(
    r"""(?:[$*)}\s~]|\\(?:(?:text|mathrm)\{|text(?=per)|,)?)*+
        (?:(?:parts\s)?per\s?(cent|hundred|mille|thousand|million|billion)\b
          |(‰|pp[mb]\b|(?:thousand|hundred)ths|(?:basis|percentage)(?=\spoint)))""",
    re.VERBOSE,
)
SHARES = {
    **dict.fromkeys(("cent", "hundred"), "percent"),
    **dict.fromkeys(("thousand", "mille", "‰"), "permille"),
    "million": "ppm",
    "billion": "ppb",
}
NEXT_WORD = regex(r"(?:[$*}~ ]|\\[),; ]|\\(?:text|mathrm)\{)*+([^\W\d_]++)")
MINUS = regex(  # as a sign, and not as in "x minus 3" or "plus or minus 3"
    r"""\b(?:negative|(?:is|are|was|were|be|of|to|at|by|from|about|roughly|equals|gives)\sminus)
        (?:[\s$*~]|\\\()+\Z""",
    re.VERBOSE,
)


class Unit(NamedTuple):
    dimension: str
    scales: tuple[Fraction, ...]  # a kB may be 1000 or 1024 bytes


PREFIXES = {
    "": 0, "k K kilo": 3, "M mega": 6, "G giga": 9, "T tera": 12, "P peta": 15, "E exa": 18,
    "c centi": -2, "m milli": -3, "u µ μ micro": -6, "n nano": -9,
}  # fmt: skip
PREFIXED = {
    "time": "s sec secs second seconds",
    "length": "m meter meters metre metres",
    "mass": "g gram grams",
    "volume": "L l liter liters litre litres",
    "data": "B byte bytes",
    "bits": "b bit bits bps",
    "work": "FLOP FLOPs FLOPS flop flops OPs",
    "frequency": "Hz",
    "power": "W Wh watt watts",
}
DERIVED = "J eV cal N Pa bar V A F C H Ω ohm mol pc yr"
OTHERS = {
    "share": {
        "percent pct percentage pp cent cents hundredths": "1/100",
        "permille thousandths": "1/1000",
        "basis bp": "1/10000",
        "ppm": "1/1000000",
        "ppb": "1/1000000000",
    },
    "time": {
        "min mins minute minutes": "60",
        "h hr hrs hour hours": "3600",
        "day days": "86400",
        "week weeks": "604800",
        "month months": "2629800",
        "yr year years": "31557600",
    },
    # No conversion is tried for these, but the arithmetic before them may have left one out.
    "other": {
        "ft foot feet inch inches yard yards mile miles mph lb lbs pounds oz dB": "1",
        "eV cal Å torr mmHg hp atm psi rpm AU ly amu ton tons tonne tonnes gallon gallons": "1",
        "acre acres hectare hectares ounce ounces pint pints quart quarts": "1",
        "MM ps fortnights decades century centuries meg megs gig gigs": "1",
        " ".join(map("".join, product("pnuµμmkMGT", DERIVED.split()))): "1",
        "dozen point points degree degrees radians": "1",
    },
}
PREFIX = regex(r"\A(?:kilo|mega|giga|hecto|deci|centi|milli|micro|nano|[kMGThdcmuµμnp])(?=.)")
CURRENCIES = {"$": "dollars", "£": "pounds", "€": "euros", "¥": "yen"}
CURRENCIES |= {"\\pounds": "pounds", "\\euro": "euros"}
MONEY = {"dollar", "euro", "yen", "yuan", "rupee", "cent", "penny", "nickel", "dime"}
INFORMATION = {"bit": "bits", "nat": "nats"}
SYNONYMS = {"foot": "ft", "feet": "ft", "inches": "inch", "pounds": "lb", "centuries": "century"}
SYNONYMS |= {"pence": "penny", "pennies": "penny", "USD": "dollar", "EUR": "euro"}


def _table() -> dict[str, Unit]:
    units = {}
    for dimension, bases in PREFIXED.items():
        for prefixes, power in PREFIXES.items():
            scales = [Fraction(10) ** power]
            if dimension == "data" and power > 0:
                scales.append(Fraction(1024) ** (power // 3))
                units[f"{prefixes[0].upper()}iB"] = Unit(dimension, (scales[1],))
            unit = Unit(dimension, tuple(scales))
            units |= {p + base: unit for p in prefixes.split(" ") for base in bases.split()}
    for symbol, power in product(
        ("km", "m", "cm", "mm", "µm", "nm", "s", "ms"), (2, 3, -1, -2, -3)
    ):
        dimension, (scale,) = units[symbol]
        units[f"{symbol}^{power}"] = Unit(dimension, (scale**power,))
    for dimension, sizes in OTHERS.items():
        for words, size in sizes.items():
            units |= dict.fromkeys(words.split(), Unit(dimension, (Fraction(size),)))
    for counted in ["bit", "bits", "FLOP", "FLOPs", "FLOPS", "flop", "flops", "OPs"]:
        del units[counted]  # Without a prefix, these are counted as apples are.
    # A letter is a multiplier if it is glued to its number, and else it may be anything.
    return units | {letter: Unit("other", (Fraction(1),)) for letter in "kKMGT"}


UNITS = _table()


def needs_conversion(words: set[str]) -> bool:
    """Whether two of these measure the same thing on different scales, as km and m do."""
    units = {UNITS[word] for word in words if word in UNITS}
    return len({unit.dimension for unit in units}) < len(units)


def are_unconverted(words: set[str]) -> bool:
    """Whether a unit that is never converted, such as feet or euros, stands beside another."""
    known = {w for w in words - MULTIPLIERS.keys() if w in UNITS or w in DERIVED.split()}
    money = MONEY.intersection(map(_singular, words))
    is_fixed = bool(money) or "other" in map(_dimension, known)
    return is_fixed and len(money.union(map(_singular, known))) > 1


def differ_in_scale(words: set[str]) -> bool:
    """Whether two measure one thing and are not converted: kJ and J, or bits and bytes."""
    names = {_singular(word) for word in words if _dimension(word) in ("", "other")}
    return (
        len({PREFIX.sub("", name) for name in names}) < len(names)
        or any(PREFIX.sub("", name) in words - {name} for name in names)
        or len({"data", "bits", "nats"}.intersection(map(_dimension, words))) > 1
        or len(MONEY.intersection(map(_singular, words))) > 1
    )


def cannot_be_added(words: set[str]) -> bool:
    """Whether a known unit stands beside a word of another kind, as in 3 tonnes + 4 kg."""
    words = words - MULTIPLIERS.keys()
    return len(set(map(_dimension, words))) > 1 and not words.isdisjoint(UNITS)


def _dimension(word: str) -> str:
    return UNITS[word].dimension if word in UNITS else INFORMATION.get(_singular(word), "")


def _singular(word: str) -> str:
    return SYNONYMS.get(word, word.removesuffix("s"))


def unit_at(text: str, offset: int, word: str) -> str:
    """The unit that a word after a number starts. "Per thousand" is one, and "per hour" is not."""
    return (word == "per" and share_at(text, offset)) or word


def share_at(text: str, offset: int) -> str:
    """The unit, such as ppm, in which the number before a place is a share of a whole, or ""."""
    share = SHARE.match(text, offset)
    return SHARES.get(word := share[1] or share[2], word) if share else ""


def measure_at(text: str, offset: int) -> str:
    """The known unit, such as ms, that follows a number, or ""."""
    word = NEXT_WORD.match(text, offset)
    return word[1] if word and word[1] in UNITS and not multiplier_at(text, offset) else ""


def has_worded_sign(text: str, start: int) -> bool:
    before = text[max(start - 24, 0) : start]
    return ("minus" in before or "negative" in before) and bool(MINUS.search(before))


def multiplier_at(text: str, offset: int) -> str:
    """The multiplier that follows a number, or ""."""
    match = MULTIPLIER.match(text, offset)
    return (match["letter"] or match["word"].lower()) if match else ""
