"""Shows that a member is only a part of what is printed, as the 1/4 of "twice 1/4" is.

Such a chain verifies nothing if it holds, and raises no alarm if it does not.
"""

from concentration.gate.manuscript.cues import Cue, Cues
from concentration.gate.manuscript.printed import Chain
from concentration.gate.manuscript.units import has_worded_sign, needs_conversion
from concentration.language.syntax.tree import Sum
from concentration.patterns import regex

GAP = r"(?:[\s${}~*]|\\[(),;\ ]|\\text(?=\{))*+"
NUMBER = r"(?:\.?\d|(?:two|three|four|five|six|seven|eight|nine|ten)\b)"
# Each example ends where the chain starts.
LEADING = Cues(
    Cue(
        "a factor or a function",
        r"""\b(?:[Tt]wice|(?:[Hh]alf|third|quarter|root|square|log|logarithm)\ of|sqrt|logit
            |(?:divided|multiplied)\ by)|%\ of|√""",
        "twice ",
    ),
    Cue(
        "an operand",
        r"(?:\d|\b(?:[Oo]ne|[Tt]wo|[Tt]hree|[Tt]en)\b)\W*+(?:text\{\ ?)?(?:times|minus|plus)",
        "5 plus ",
    ),
    Cue(
        "a sign before a formula",
        r"(?:(?<![\w-])[-–]|(?:[−+×÷]|\d\ ?[-·/])\ ?)(?=[{*]*(?:\$|\\\())",
        "-$",
    ),
    after=rf"{GAP}\Z",
)
# Each example starts where the result ends.
TRAILING = Cues(
    Cue("a share", r"‰|\\textperthousand|and\ a\ half", " and a half"),
    Cue(
        "a remainder",
        rf"""[Rr][\ }}$]*[1-9]|,?{GAP}(?:(?:with|and)\s(?:a\s)?)?(?:remainder|rem\b|carry(?!\son))
            (?!(?:\sof)?{GAP}(?:0|zero))""",
        " with a remainder",
    ),
    Cue(
        "odds",
        rf"""(?:(?<=\d):|(?<=\s):\ |\\colon|-?to\b-?|against){GAP}(?!1\b(?![.,]\d)){NUMBER}
            (?![\d.]*+{GAP}(?:[/=≈×]|\\(?:times|approx)|dec|sig|pla|dig|fig|[ds]\.?\ ?[pf]\b))""",
        " to 2",
    ),
    Cue(
        "an operation",
        rf"""(?:times|plus|minus|(?:divided|multiplied)\ by|(?:(?<=[$)])|(?<=[$)]\ ))[+×·/÷])
            {GAP}{NUMBER}
            |over{GAP}\d++(?!{GAP}[\w,.]\w)|(?<=[$)])[²³]""",
        " times 2",
    ),
    before=GAP,
)
COEFFICIENT = regex(r"(?<=\d )(?:[(e]|0\d\d)")  # as in 2 e^-3 and 1 000
# Words after a number that are part of its value, and no unit.
SCALING = (
    r"squared|cubed|factorial|dozens?|score|gross|tens|mln|lakhs?|crores?|halves|thirds|quarters"
    r"|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+(?:teen|tie|illion)|hundred|thousand)ths?"
)
IS_SCALING, SCALED = regex(SCALING), regex(rf"{GAP}(?:one-)?({SCALING})\b")
RATE = regex(r"(?:[A-Za-z]\}?/|\bper )(?:\\[a-z]+\{)?([a-zµ]+)")
INFORMATION = regex(rf"{GAP}(bits|nats)\b")
NATURAL_LOG, BINARY_LOG = regex("ln"), regex(r"log(?:_\{?2|2|₂)")
LOG_OF_TWO = regex(r"ln[\s\\,({]*2(?![\d.,]\d|\d)|0\.69|1\.44")
# Terms in a column of their own are taken for a remark, and are no part of the member.
CUT = regex(r"[\d)}%]\s*+(?:(?:&|\\q?quad)\s*+-|&\s*+&\s*+(?:[-+]|\\times|\\cdot\b))")


def is_cut(text: str, chain: Chain, *places: int) -> bool:
    """Whether a row goes on past one of some members, as "20 &- 5" does past the 20."""
    for place in places:
        start, end = chain.members[place].span
        if place + 1 < len(chain.members):
            end = max(end, chain.members[place + 1].span.start)
        if CUT.search(text, max(start - 12, 0) if text[start] == "-" else start, end):
            return True
    return False


def is_a_fragment(text: str, chain: Chain, source: int, place: int) -> bool:
    """Whether the words or signs beside two members change the value of one of them."""
    start, first, later = chain.members[0].span.start, chain.members[source], chain.members[place]
    is_led = not (source and place) and (
        LEADING.search(text, start - 24, start)
        or has_worded_sign(text, start)
        or (text[start] in "(e0" and COEFFICIENT.match(text, start))
    )
    end = max(first.span.end, later.span.end)
    if is_led or TRAILING.match(text, end) or is_cut(text, chain, source, place):
        return True
    if unit := INFORMATION.match(text, later.span.end):
        other = NATURAL_LOG if unit[1] == "bits" else BINARY_LOG
        if other.search(text, *first.span) and not LOG_OF_TWO.search(text, *first.span):
            return True
    words = set(first.units) - {""}
    scaled = SCALED.match(text, later.span.end)
    own = {*later.units, scaled[1] if scaled else ""}
    if any(word and IS_SCALING.fullmatch(word) for word in words ^ own):
        return True
    if "percent" in words.difference(later.units) and not isinstance(first.tree, Sum):
        return True
    rates = RATE.findall(text, first.span.start, later.span.start) if words else ()
    return any(needs_conversion({rate, word}) for rate in rates for word in words)  # km/h × min
