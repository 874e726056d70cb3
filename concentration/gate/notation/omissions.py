"""The premises that a statement leaves out.

"Let X be a random variable in [0, 1]" is all that a reader learns of X. "Let X be the loss" is not:
its author may know more, and say so in a claim.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from concentration.gate.notation.marks import FORMULA, WITHIN
from concentration.gate.notation.scenes import INTRODUCING, Clause, families_of
from concentration.gate.notation.wording import CENTRED, FILLER, ORDINARY, Topic
from concentration.language.syntax.tree import Relation, walk
from concentration.language.syntax.views import DOTS, items_of
from concentration.patterns import regex

GENERIC = regex(r"\brandom variables?\b|\bevents\b")
LAWS = r"bernoulli|rademacher|gaussian|normal|uniform|poisson|exponential|binary"
SUPPOSING = regex(r"\b(?:suppose|assume|if)(?: that)? \Z")
STATEMENT = regex(r"\b(?:let|suppose|assume|consider|for|if) ")  # it may follow a title
PLAIN_WORDS = regex(
    rf"\b(?:{CENTRED}|jointly independent|events|valued|numbers|two|arbitrary|some|of|both|they|it"
    rf"|l(?:ies?|ying)|{WITHIN}|interval|bounded|non-?negative|which|finite|common|means"
    rf"|expected|expectation|variances?|discrete|continuous|measurable|function|square|{LAWS}"
    r"|(?:sample )?(?:mean|average)|sum|sequence|integrable|at (?:most|least)|a\.s)\b"
    rf"|{ORDINARY.pattern}"
)
REFERRING = regex(
    r"\bas (?:above|before|in)\b|\b(?:same|these|above) (?:assum|hypoth|condit|setting)"
)
CUES = {  # with such words nearby, the text may have the premise in a way that is not read
    Topic.DEPENDENCE: r"independen|i\.i\.d|iid|sampl(?!e (?:mean|average|size))|draw",
    Topic.RANGE: rf"bounded|range|width|\bloss|indicator|support|lipschitz|differ|chang|{LAWS}"
    r"|(?<!expected )(?<!mean )values|\bl(?:ies?|ying) "
    rf"|(?<!{FORMULA} be )(?:nega|posi)tive(?!(?: \w+){{0,2}} {FORMULA})",
    Topic.CENTRE: rf"{CENTRED}|symmetric|martingale|{LAWS}",
    Topic.SPREAD: rf"varian|deviation|moment|spread|{LAWS}",
}


def omissions(clauses: Sequence[Clause], words: str) -> Iterator[tuple[str, Topic]]:
    """Each family that the clauses introduce in plain words, and a topic that ``words`` lack."""
    introduced = families_of(x for each in filter(_introduces, clauses) for x in each.subjects)
    unusual = (x for x in clauses if introduced & families_of(x.subjects) and not _is_plain(x))
    plain = introduced - families_of(x for each in unusual for x in each.subjects)
    if plain and not REFERRING.search(words):
        yield from product(sorted(plain), [x for x in CUES if not re.search(CUES[x], words)])


def _introduces(clause: Clause) -> bool:
    lead = clause.words.partition(FORMULA)[0]
    is_a_sample = SUPPOSING.search(lead) and any(DOTS in items_of(x) for x in clause.trees[:1])
    return bool(GENERIC.search(clause.words) or INTRODUCING.search(lead) or is_a_sample)


def _is_plain(clause: Clause) -> bool:
    """A law or a definition says more than it prints."""
    nodes = (x for tree in clause.trees for x in walk(tree) if isinstance(x, Relation))
    signs = {sign for node in nodes for sign in node.operators}
    is_read = signs <= {"<", "<=", ">", ">=", "in", "="}
    start = found.start() if (found := STATEMENT.search(clause.words)) else 0
    return is_read and not FILLER.sub("", PLAIN_WORDS.sub(" ", clause.words[start:]))
