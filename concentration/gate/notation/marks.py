"""The words by which a text marks a formula as a definition or a hypothesis."""

import re
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from concentration.patterns import regex

FORMULA = "\ue000"  # stands for each earlier formula of the sentence


class Reach(IntEnum):
    """For how long something that the text says stays in force."""

    SENTENCE = 0
    PARAGRAPH = 1
    SECTION = 2
    FILE = 3


class Mark(NamedTuple):
    """``gap`` is what may stand between the word and its formula."""

    words: str
    gap: str
    reach: Reach
    example: str
    only_defines: bool = False  # it marks nothing but a symbol with its meaning
    only_bounds: bool = False  # it marks nothing but a plain bound or value


KIND = (
    r"(?:all|any|every|each|some|an?|the|fixed|given|arbitrary|real|whole|natural|positive|small"
    r"|large|non-?negative|numbers?|integers?|constants?|values?|parameters?|sufficiently)"
)
BREAKERS = (
    r"(?:then|thus|hence|so|therefore|gives?|yields?|get|gets|obtain|find|have|has|see|shows?"
    r"|implies|follows?|becomes?|is|are|was|satisf\w+|equals?|note|notice|recall|observe|since"
    r"|because|which|whence|proves?|derive|conclude|us|use|using|used|by|to|leads?|means|in|into"
    r"|giving|yielding|getting|obtaining|implying|showing|noting|meaning|leaving|equivalently"
    r"|we|it|this|know|compute|calculate|verify|check|expand|apply|rewrite|holds?|as|from|of)\b"
)
PHRASE = rf"(?:(?!{BREAKERS})[\w'’-]+ )"
INFERRING = r"\b(?:then|thus|hence|so|therefore|whence) "
BEING = rf"(?:be|denote) (?:(?!{INFERRING})[^,;:{FORMULA}])*?(?<!\. )"
ASIDE = rf"(?:{BEING}|satisf(?:y|ies) |for {PHRASE}{{0,3}}(?:in )?{FORMULA} )"
LISTED = rf"(?:{PHRASE}{{0,6}}{FORMULA} {ASIDE}?(?:, and |, |and )?)"
COMMAND = rf"(?:then that |that )?{LISTED}{{0,8}}(?:{PHRASE}{{0,5}}|such that )"
AND = rf"(?:{KIND} ){{0,4}}(?:{FORMULA} (?:and|or) (?:{KIND} ){{0,4}}){{0,4}}"

MARKS = (
    Mark("let|suppose|assume|assuming|supposing", COMMAND, Reach.SECTION, "Let $x > 0$"),
    Mark("fix|takes?|choose|pick", rf"(?!that ){COMMAND}", Reach.SECTION, "Fix $x > 0$"),
    Mark(
        "define|defining|denote|denoting|put|(?<!the )(?<!a )set|letting",
        rf"{COMMAND}(?:(?:{FORMULA} )?(?:as|by|to be) )?(?:: )?",
        Reach.SECTION,
        "Define the mean as $m = (a + b)/2$",
        only_defines=True,
    ),
    Mark(
        "defined|denoted",
        "(?:as |by |to be |as follows )(?:: )?",
        Reach.SECTION,
        "It is defined as $m = (a + b)/2$",
        only_defines=True,
    ),
    Mark(
        "(?<!can )(?<!may )(?<!also )write|writing|substitute|substituting|substitution",
        rf"(?:{FORMULA} (?:for [^,;:{FORMULA}]*)?(?:, and |, |and ))*",
        Reach.SECTION,
        "Write $m = (a + b)/2$",
        only_defines=True,
    ),
    Mark("setting|taking|choosing|putting", AND, Reach.PARAGRAPH, "Setting $f(x) = 1$"),
    Mark(
        "where",
        rf"(?:{FORMULA} (?:is [^,;:{FORMULA}]*)?(?:, and |, |and ))*",
        Reach.SECTION,
        "where $m = (a + b)/2$",
    ),
    Mark(
        "if|when|whenever|(?:(?<=holds )|(?<=true ))once|as (?:soon|long) as"
        "|(?:provided|given)(?: that)?|subject to",
        AND,
        Reach.PARAGRAPH,
        "If $x > 0$",
    ),
    Mark("(?<!solve )(?<!solving )for", AND, Reach.PARAGRAPH, "For every real $x > 0$"),
    Mark("with|such that", AND, Reach.SECTION, "with $x > 0$"),
    Mark(
        "(?<!solve )(?<!solving )for|with|if|when|where|at|case",
        rf"{LISTED}{{0,6}}{PHRASE}{{0,3}}",
        Reach.PARAGRAPH,
        "with growth $g$ and interest $r > 0$",
        only_bounds=True,
    ),
)
ANY_MARK = regex(rf"\b(?:{'|'.join(mark.words for mark in MARKS)})\b")
FIRST_WORDS = {mark: regex(rf"\b(?:{mark.words}) ") for mark in MARKS}
UNSEEN = regex(r"\\(?:label|ref|eqref|cite\w*|begin|end)\{[^{}]*\}|\\[A-Za-z]+|[\[\]{}*_~\\]")
WORD = regex(rf"[\w'’-]+|{FORMULA}|[^\w\s]")
NO_MARKS = (  # after these words a mark brings a result, as in "it is smallest when"
    r"(?:only|see|check|ask|test|as) if",
    r"(?:use|using|allows? us) [^,;:]*to write",
    r"(?:exactly|precisely|just|only) when",
    r"there (?:is|are|exists?) .*(?:with|such that|where)",
    r"(?:(?:min|max|opt)im(?:i[sz]ed|um|al)|smallest|largest|least|greatest|attained|achieved"
    r"|solved|vanishes|is zero|equality)(?: is| occurs| holds| lies)? (?:when|where|for|at|if)",
    r"(?:combin|compar|agree)\w* (?:[^ ,]+ ){0,3}with|together with",
    r"(?:ends?|ended|ending|up|left|leaves? us|leaving us|conclude|finish|presented) with(?: :)?",
    r"(?:proof|argument) (?:start|begin)s? with|(?:suffices?|sufficient|enough|needed) for",
    r"take (?:the |a )?(?:\w+ )?(?:derivative|gradient|log|logarithm|expectation|limit|root)s?"
    r"(?: :)?",
)
NOT_ASSERTED = regex(rf"\b(?:{'|'.join(NO_MARKS)}) \Z")
COMPARISONS = {
    "<=": r"at most|no (?:more|larger|greater) than|bounded above by|(?:never|not) exceeds?",
    ">=": r"at least|no (?:less|smaller) than|bounded below by",
    ">": r"above|exceed(?:s|ing)|(?:greater|larger|more) than",
    "<": r"below|(?:less|smaller) than",
}
RELATING = rf"{'|'.join(COMPARISONS.values())}|\w+ than(?: or equal to)?|under|within|bounded by"
WITHIN = "in|on|within|between"  # before a range
RANGED = r"(?:non-?)?negative|positive|bounded|values|range|support\w*"
COMPARISON = (
    rf"(?:(?:is|are|be|becomes?|stays?|remains?|falls?|drops?) (?:\w+ ){{0,2}}?(?:{RELATING})"
    r"|exceeds?|equals)"
)
COMPARED = regex(  # as in "it is at most δ when", which brings a result or a plain bound
    rf"\b{COMPARISON} (?:(?!(?:and|but|so|then|while) )[^ ,;:]+ ){{1,10}}(?:when(?:ever)?|if|for"
    rf"|(?:, )?(?:as (?:soon|long) as|provided(?: that)?)) (?:{FORMULA} , )*{AND}"
    rf"(?:we (?:choose|take|set) |{FORMULA} (?:with|such that) )?\Z"
    r"|\b(?:suffices|enough|sufficient) to (?:choose|take|set|pick) \Z"
)
SUPPOSED = regex(r"\b(?:let|suppose|assume|if) (?:(?!then )[^,;:])*\Z")
DENIALS = (  # what follows one of these in its sentence is not said to be so
    r"(?:not (?:\w+ ){0,2}(?:true|the case|correct)|false|untrue|wrong|incorrect) (?:that|to)",
    r"tempt(?:ed|ing) to|mistake (?:is )?to|misconception|(?:mistaken|wrong|incorrect|erroneous)ly",
    r"(?:might|may) (?:\w+ )?(?:think|guess|hope|believe)",
    r"(?:not|n['’]t|never|without|no need to) (?:\w+ )?(?:assum|suppos|requir|conclud|follow|imply"
    r"|claim|writ|say|hav|hold|mean|set|tak|let)(?:e|ing)?(?= (?:that , )?[^,:]*\Z)",
)
DENIED = regex(
    rf"(?:{'|'.join(DENIALS)}) "
    r"(?!.*(?:\b(?:but|however|instead|rather|in fact|only|since|because)|;|, (?:so|then|we)) )"
)
DENIED_AFTER = regex(  # in the text itself
    r",?\s(?:which\s)?(?:(?:does|do|need|may|might|will)\snot\s(?:\w+\s)?hold|fails\b"
    r"|(?:is|are)\s(?:\w+\s)?(?:false|wrong|incorrect|violated|not\s(?:\w+\s)?(?:true|assumed)))"
)
RESULTING = regex(
    rf"{INFERRING}|\b(?:solv|solution|giv(?:es|ing)|yield|get|obtain|find|impl|follows|leads|root)"
)
LONGEST_LEAD = 40  # words


@lru_cache(maxsize=1024)
def words_of(prose: str) -> str:
    """The words in lower case, each with one space after it, without markup."""
    words = WORD.findall(UNSEEN.sub(" ", prose.lower()))[-LONGEST_LEAD:]
    return " ".join([*words, ""])


@lru_cache(maxsize=1024)
def marks_before(lead: str) -> list[Mark]:
    """The marks that govern a formula, given the `words_of` its sentence up to it."""
    if not ANY_MARK.search(lead) or NOT_ASSERTED.search(lead):
        return []
    found = [
        mark
        for mark, words in FIRST_WORDS.items()
        if (first := words.search(lead)) and _pattern_of(mark).search(lead, first.start())
    ]
    compared = found and COMPARED.search(lead)
    if compared and not SUPPOSED.search(lead, 0, compared.start()):
        return [found[0]._replace(only_bounds=True)]
    return found


@lru_cache(maxsize=1024)
def denies(lead: str) -> bool:
    """Whether the words before a formula say that it is not so, or need not be."""
    return bool(DENIED.search(lead))


def infers(lead: str) -> bool:
    """Whether the words before a formula bring it as a result."""
    return bool(RESULTING.search(lead))


@cache
def _pattern_of(mark: Mark) -> re.Pattern[str]:
    """These are long, and most texts need only a few of them."""
    return re.compile(rf"\b(?:{mark.words}) (?:: |{mark.gap})\Z")
