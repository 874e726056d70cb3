"""The words by which a text says what a symbol is, as in "X is a random variable with mean μ"."""

import re
from functools import cache, lru_cache

from concentration.gate.notation.marks import BREAKERS, FORMULA, KIND
from concentration.patterns import regex

RADEMACHER = r"rademacher(?! (?:complexit|average|sum|process|(?:\w+ ){0,2}times))"
DEFINITE = r"spd|psd|(?<!cross-)(?<!cross )covariance|precision|positive[- ](?:semi-?)?definite"
NOUNS = {  # what the words beside a symbol say that it is
    "whole": r"integers?|whole numbers?|natural numbers?",
    "real": r"real|reals|real numbers?",
    "arbitrary": r"for (?:all|every|any)",
    "complex": r"complex(?: numbers?|-valued)?",
    "varying": r"functions? of",
    "unusual": r"weighted|trimmed|median(?: of)?|unnormali[sz]ed|relu",
    "positive": r"positive(?: (?:real|number|constant|integer)s?)*",
    "random": r"random(?: (?:variable|vector|number|sign|weight|coefficient|noise|threshold)s?)?"
    r"|(?:rademacher|bernoulli|gaussian|normal|poisson|binomial|geometric) variables?"
    r"|stopping time|noise|error terms?|sample variance",
    "distributed": r"(?:poisson|binomial|geometric)(?: distributed)?(?= (?:[,.]|with|and))",
    "sign": rf"(?:{RADEMACHER}(?: random)?(?: variables?)?|random signs?)"
    r"(?! with| such| that| whose)",
    "uncorrelated": r"(?<!not )(?:uncorrelated|white noise)(?: (?:random|variables?))*(?! with)",
    "independent": r"(?<!not )(?<!conditionally )(?<!linearly )(?<!pairwise )"
    r"(?:independent(?! variable )|i \. i \. d \.|iid|random sample)"
    r"(?: (?:and|identically|distributed|random|variables?|bounded|losses|samples?|draws|,))*"
    r"(?! of(?! one another| each other)|(?: of \w+ \w+)?(?: ,)? (?:given|conditional))",
    "dependent": r"(?:dependent|correlated|(?:pairwise|not|not necessarily) independent)"
    r"(?: (?:random|variables?))*",
    "non-negative": r"non-?negative(?: (?:real|random|variable|number)s?)*",
    "identical": r"(?:i \. i \. d \.|iid|random sample"
    r"|(?:independent (?:and |, )?)?identically distributed)(?: (?:random|variables?|samples?))*",
    "centred": r"(?:cent(?:re|ere)d(?! (?:at|on|about|around) (?!0\b|zero))"
    r"|zero[- ]mean|mean[- ]zero|white noise)"
    r"(?: (?:random|variables?|noise))*",
    "standard": rf"(?:standard (?:normal|gaussian)|{RADEMACHER})(?: (?:random|variables?))*",
    "disjoint": r"(?:disjoint|mutually exclusive)(?: events| sets)?",
    "partition": r"partition(?: of)?|(?:mutually exclusive|disjoint) and exhaustive(?: events)?",
    "discrete": r"discrete(?: (?:random|variables?))*",
    "continuous": r"(?<!or )continuous(?: (?:random|variables?))*(?! or| function| time| -)"
    r"|(?:normal|gaussian|exponential) (?:random )?variables?",
    "fixed": r"constants?|fixed|scalars?|non-random|deterministic",
    "array": r"(?:plus [\w-]+ )?(?:matrix|matrices)|-?vectors?|invertible|non-?singular|operators",
    "orthogonal": r"orthogonal(?: matrix| matrices)?(?! (?:to|project|vector|column|complement))",
    "orthonormal": r"orthonormal(?: vectors| basis| matrix)?(?! rows)",
    "vector": r"-?vectors?",
    "unit": r"unit(?:[- ](?:length|norm))? vectors?",
    "diagonal": r"(?<!block )(?<!anti )(?<!off )(?<!zero )(?<!unit )(?<!-)diagonal"
    r"(?: matrix| matrices)?(?! (?:entr|element|term|block|plus|lower|upper))",
    "idempotent": r"(?:idempotent|orthogonal projection)(?: matrix| matrices)?",
    "definite": rf"(?:{DEFINITE})(?: symmetric)?(?: matrix| matrices)?",
    "symmetric": rf"(?:symmetric|orthogonal projection|{DEFINITE})"
    r"(?: matrix| matrices)?(?!(?: matrix)? between)"
    r"(?! (?:random|bernoulli|distribut|about|around|set|function))",
    "oblong": r"(?:rectangular|non-?square|tall|wide)(?: matrix| matrices)?",
    "formless": r"(?:general|arbitrary|any|dense)(?: square)? (?:matrix|matrices)"
    r"|(?:not |non-?|a)(?:symmetric|diagonal)(?: matrix| matrices)?",
}
OF_MATRICES = ("orthogonal", "unit", "diagonal", "idempotent", "definite", "symmetric")
SIGNS = {"positive": ">", "non-negative": ">="}
NARROWING = (*OF_MATRICES, *SIGNS, "whole", "centred")
HEDGE = (
    r"(?:not?|never|neither|rarely|seldom|sometimes|nearly|almost(?! surely)|approximately"
    r"|asymptotically|scaled|shifted|skew|anti|(?:sum|average|product)(?= of)) "
)
ARTICLE = rf"(?:an? |any |two |some )?(?:(?!{HEDGE})(?:[\w-]+|{FORMULA}) ){{0,2}}?"
UNDENIED = r"(?<!non-)(?<!not )(?<!necessarily )(?<!longer )"
# In "a random variable X and t > 0", the noun says nothing of t.
NOT_ONE = r"(?<!variable )(?<!vector )(?<!matrix )(?<!random )(?<!weight )(?<!noise )"
SYMBOL_LIST = rf"(?:{FORMULA} (?:, and |, |and ))+"  # up to its last member
EARLIER = rf"(?:{NOT_ONE}{SYMBOL_LIST})?"  # symbols of the same list
BEFORE = {
    kind: regex(rf"\b{UNDENIED}(?:{noun})(?<! and) {EARLIER}\Z") for kind, noun in NOUNS.items()
}
COPULA = regex(rf"(?:(?:, and |, |and ){FORMULA} )*(?:['’]s )?(?:is|are|be|denotes?|forms?) ")
AFTER = {  # the copula
    kind: regex(rf"{ARTICLE}(?:{noun}) (?!of (?!one another|each other)|given )")
    for kind, noun in NOUNS.items()
}
LISTED = regex(rf"{SYMBOL_LIST}\Z")
LOOKAROUND = regex(r"\(\?<?[!=](?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)")
STEM = regex(r"(?<!\\)[a-z]{3,}?(?=[a-z][?*]|[^a-z]|\Z)")
BY_INDEPENDENCE = regex(  # of all the variables of a formula
    r"\b(?:by|using|use[sd]?|because of|from|due to|thanks to) (?:the |their )?"
    r"independence\b(?! of)"
    r"|\\text\{\W*independence\W*\}"
    r"|\b(?:since|because|if|as) (?:they|the (?:random )?(?:variables|observations|trials|samples))"
    r" are independent\b(?! of| given)",
    re.I,
)
NEGATED = regex(r"(?:not|n['’]t|never|without)\s(?:\w+\s){0,2}\Z")
INDEPENDENT_OF = regex(  # from its subject on
    rf"{FORMULA} (?:(?:has|have|is|are|with) [^,;]*?(?:and|,) )?(?:is|are|be) independent of \Z"
)
ANY_REASON = regex("because|since|fact that")
REASON = regex(
    rf"\b(?:because|since|fact that) (?:(?!{BREAKERS})[\w-]+ ){{0,6}}"
    rf"(?:{FORMULA} (?:, )?(?:and )?)*\Z"
)
TO_ZERO = regex(
    r"\b(?:[Ss]et|[Ee]quat|[Pp]ut)\w*\s(?:[^\s.]+\s){0,8}?(?:equal\s)?to\s(?:zero|\$?0\b(?!\.\d))"
    r"|\b(?:which|this|[Tt]his|It|it)\s(?:vanishes|(?:is|equals)\s(?:zero|\$?0\$?))\s(?:at|when|for)"
)
CASE = regex(r"(?:\W*\w{1,3} [).] )?\W*(?:if|case)\b")
A_LAW = r"(?:probability |joint )*(?:density(?: function)?|pdf|pmf|mass function|distribution)"
DENSITY = regex(  # of the formula that is marked twice
    rf"\b(?:has|have|with|an?|the|its) {A_LAW} {FORMULA}{{2}}"
    rf"|{FORMULA}{{2}} (?:is|be|denotes?) (?:an?|the|its) {A_LAW} (?!function )"
)
A_CDF = r"(?:cdf|c \. d \. f \.|(?:cumulative )?distribution function)"
CDF = regex(rf"\b(?:has|have|with) (?:an? |the )?(?:common )?{A_CDF} \Z")
ONE_OF_TWO = regex(rf"(?:, )?(?:and |or )?{FORMULA}")
CDF_OF = regex(rf"{FORMULA} (?:is|be|denotes?) the {A_CDF} of \Z")
IID = regex(r"i\.?\s?i\.?\s?d")
INDEPENDENTLY = regex(r",?\sindependently(?=\s?[.;]|,\s(?:where|for|then)\b|\sfor\s)")
GROUPING = regex(r"independent|disjoint|exclusive")
DOUBTING = regex(  # after these, a sentence does not say what a symbol is, or which law it has
    r"\b(?:whether|unless|even if|approximately|asymptotically|roughly|truncated|inflated"
    rf"|conditional(?:ly)? (?:on|given))\b|\Agiven {FORMULA} , "
)
MADE_OF = regex(
    r"\b(?:sum|total|average|product|ratio|difference|square|root|max(?:imum)?|min(?:imum)?"
    r"|largest|smallest|logarithm|log|reciprocal|mixture|number|function|absolute value) of "
)
MADE_OF_THESE = regex(rf"{MADE_OF.pattern}(?:[\w,-]+ |{FORMULA} ){{0,6}}\Z")
HAVING = regex(r" (?:has|is|follows) ")
ALTERED = regex(  # after a law, in the text itself
    r"[\s\w,-]{0,30}\b(?:given|condition(?:ed|al)|truncated|restricted|shifted|scaled|plus|minus|divided)\b"
)
RETAKING = regex(r"\b(?:if|when|suppose|assume|for)(?: (?:now|instead|that|an?|general \w+))* \Z")
SUPPOSING = regex(r"\b(?:let|suppos|assum|if|when|sett|provided|given|such that|subject to|for)")
BEING = regex(r"(?:is|are|has|have|follows|with) ")
NEGATIVE = regex(rf"(?:\bnegative {FORMULA}|{FORMULA} is negative) ")
OF_THIS_ONE = regex(  # a noun, or a "the" before the last word, makes it true of the symbol
    rf"(?:\b(?:the|this|our) \S+|s|number|real|constant|matrix|vector|variable|noise|{FORMULA}|,"
    r"|and|covariance|precision|projection) \Z"
)
CHOOSING = regex(r"\b(?:fix|tak|consider|cho+se|pick|with|where|any|all|every|some|there|have)")
USED = regex(r"\s(?:(?:was|is|has been) (?:used|applied)|follows)\b")  # in the text itself
SCALE = regex(r"\bscale\b|exponential\w* (?:\w+ )?with mean")
MOMENT = regex(
    r"\b(?:with|has|have|having|and) (?:(?:an?|the|finite|common|same|unknown|known) )*"
    r"(?:(?P<E>mean|expected value|expectation)|(?P<Var>variance)|standard deviation|sd) \Z"
)
HAS_NO_MEAN = regex(r"(?:has|have|with) (?:mean zero|zero mean) ")
HAS_A_LAW = regex(r"(?:has|follows) (?:an?|the) (?:[\w-]+ ){1,2}(?:distribution|law) ")
OF_ANOTHER = regex(r"(?<!each )(?<!both )(?<!all )\bof \Z")  # as in "the covariance of X is"
SINGULAR = regex(r"singular[- ]value decomposition|\bsvd\b")
SPECTRAL = regex(r"spectral (?:theorem|decomposition)|eigen-?decomposition")
HAS_A_FRAME = regex(rf"(?:has|have|(?:is|are|be) {ARTICLE}matri\w+ with) orthonormal columns ")
AS_BEFORE = regex(r"[^.]*\bas (?:above|before|(?:defined|given) (?:above|earlier|in))\b")
INTRODUCING = regex(rf"\b(?:let|for (?:every|any|all|each|(?:an )?arbitrary)) (?:{KIND} )*\Z")
ALSO_INTRODUCING = regex(rf"\blet {SYMBOL_LIST}\Z")  # the Y of "let X and Y be"


def may_match(phrases: str, words: str) -> bool:
    """Whether the words have a stem of some phrases. Most need never be compiled."""
    return any(map(words.__contains__, _stems(phrases)))


@cache
def _stems(phrases: str) -> set[str]:
    """Each phrase must have a word of three letters or more, or be i.i.d."""
    return {*STEM.findall(LOOKAROUND.sub(" ", phrases)), *(["i . i", "i.i"] * ("\\." in phrases))}


@lru_cache(maxsize=1024)
def kinds_beside(lead: str, after: str) -> dict[str, bool]:
    """What the words around a symbol say that it is, each with whether they follow it."""
    last = LISTED.sub("", lead)[-20:]  # a noun ends there
    kinds = {x: False for x in NOUNS if may_match(NOUNS[x], last) and BEFORE[x].search(lead)}
    if copula := COPULA.match(after):
        likely = (x for x in NOUNS if may_match(NOUNS[x], after))
        kinds |= {x: True for x in likely if AFTER[x].match(after, copula.end())}
        if kinds and OF_ANOTHER.search(lead):
            kinds = {kind: kinds[kind] for kind in kinds if kind not in OF_MATRICES}
    kinds |= {"orthonormal": True} if "orthonormal" in after and HAS_A_FRAME.match(after) else {}
    kinds |= {"distributed": True} if HAS_A_LAW.match(after) else {}
    return kinds | ({"centred": True} if "zero" in after and HAS_NO_MEAN.match(after) else {})


def is_in_passing(lead: str) -> bool:
    """Whether an adjective only speaks of a case, as "A positive b tilts the line up" does."""
    if OF_THIS_ONE.search(lead):
        return False
    return bool(NEGATIVE.search(lead)) or not (SUPPOSING.search(lead) or CHOOSING.search(lead))


def says_independent(sentence: str) -> bool:
    said = "ndependen" in sentence and BY_INDEPENDENCE.search(sentence)
    return bool(said and not NEGATED.search(sentence, 0, said.start()))


def is_reason(lead: str) -> bool:
    """Whether a formula is brought as the reason for an earlier one of its sentence."""
    return FORMULA in lead and bool(REASON.search(lead, lead.index(FORMULA)))
