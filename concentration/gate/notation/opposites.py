"""Words that go against a kind of hypothesis, or grant a printed one only in part."""

from functools import lru_cache
from typing import NamedTuple

from concentration.gate.notation.index_ranges import extents_of
from concentration.gate.notation.marks import FORMULA, RANGED, WITHIN
from concentration.gate.notation.passages import Passage, Reading, is_alternative
from concentration.gate.notation.wording import CENTRED, Topic, uses
from concentration.patterns import regex

PLAIN = r"(?:real|real-valued|integrable|discrete|continuous|independent|i\.i\.d\.|iid)"
NARROWING = rf"\b(?:{RANGED}|{WITHIN}|as|such|satisfying|that|which)\b"
NEEDED = r"(?:needed|required|necessary|assumed)"
GAUSSIAN = r"gaussian(?! (?:tail|bound|decay|rate)\b)|normally distributed"


class Quality(NamedTuple):
    """A kind of hypothesis, which a sentence denies by "not" before its word or by an opposite."""

    word: str
    opposites: str
    topic: Topic
    unless: str = ""  # with these words too, the sentence speaks of both cases or of two things


QUALITIES = (
    Quality("convex(?:ity)?", "concave", Topic.CONVEX, unless="convex"),
    Quality(
        "independen(?:t|ce)",
        "(?<!-)dependent|(?:un)?correlated|exchangeable|\\S*wise independent|without replacement"
        "|independent(?: increments| in pairs|,? conditional(?:ly)? on)|but not within"
        "|(?:without|drop(?:ping)?|whether or not)(?: the| they are)? independen(?:t|ce)"
        "|markov chain|(?:be|is|are) stationary|(?:stationary|mixing) (?:sequence|process)",
        Topic.DEPENDENCE,
    ),
    Quality(
        "independent",
        rf"(?:any two|arbitrary) random variables(?! {FORMULA}|.*{NARROWING})",
        Topic.DEPENDENCE,
        unless="independen(?:t|ce)",
    ),
    Quality(
        "bounded(?:ness)?",
        f"unbounded|heavy-tailed|(?:sub-?)?{GAUSSIAN}",
        Topic.BOUNDED,
        unless="bounded|(?:is|are) sub-?gaussian",
    ),
    Quality(
        "bounded",
        rf"(?:any|every|all|arbitrary) (?:{PLAIN} )*random variables?(?! {FORMULA}|.*{NARROWING})",
        Topic.RANGE,
    ),
    Quality(
        "non-?negative",
        "(?:possibly|may be|can be) negative|(?:either|any|arbitrary|both) signs?",
        Topic.SIGN,
    ),
    Quality(
        "non-?negative",
        f"(?<!sub-){GAUSSIAN}",
        Topic.SIGN,
        unless="non-?negative|bounded|squares?d?|absolute|norm|exponential",
    ),
    Quality(
        "restricted",
        rf"(?:any|every|all|arbitrary) (?:two )?(?:real )?numbers?(?= ?,)(?!.*{NARROWING})",
        Topic.NUMBER,
    ),
    Quality(
        "restricted",
        r"no assumptions?(?! (?:on|about) the (?:dist|law))|(?:regardless of|whatever"
        r"|no matter)(?: the)? (?:range|signs?)",
        Topic.RANGE,
    ),
    Quality(
        "finite",
        r"(?:infinite|(?:un)?countable) (?:hypothesis |model )?(?:class|family|set of)"
        r"|infinitely many (?:models|hypotheses|classifiers)|vc[- ]dimension",
        Topic.CLASS,
        unless=rf"finite|cover|net|growth|shatter\w*|of {FORMULA} (?:model|hypothese|classifier)s",
    ),
    Quality(
        "data-independent class",
        rf"(?:class|models|hypotheses|classifiers)(?: {FORMULA})?,?(?: (?:is|are|be|that|which))*"
        r" (?:chosen|picked|selected|built|trained) (?:after seeing|by looking at|on the same)",
        Topic.CLASS,
        unless="fresh|h[eo]ld-?out|test|validation|separate",
    ),
    Quality("martingale", "sub-?martingale", Topic.MARTINGALE),
    Quality(CENTRED, "uncent(?:re|ere)d|(?:any|arbitrary|non-?zero) mean", Topic.CENTRE),
    Quality(
        "data-independent prior",
        r"data-dependent prior|prior(?: \S+){0,3} (?:depends? on|chosen after|learn\w+ from"
        r"|(?:to|at|on) the train\w+)",
        Topic.WEIGHTS,
        unless="not|cannot|never",
    ),
)
OPENING = r"\s+(?:\$|\\\()?"
EVENT_BEFORE = regex(
    r"\b(?:on the event(?: that)?|condition(?:al|ally|ed|ing) on|with (?:high probability"
    rf"|probability [a-z ]*{FORMULA}) (?:, )?(?:we have)?) ?\Z"
)
EVENT_AFTER = regex(
    rf"\s(?:(?:has\s)?occur|for\ssome\soutcome|with\sprobability{OPENING}+(?!1(?!\.\d|\s*-)|one))"
)


@lru_cache(maxsize=256)
def denials_in(words: str) -> list[tuple[str, Topic]]:
    """What a sentence says, in quotes, and which kind of hypothesis that goes against."""
    found = []
    for word, opposites, topic, unless in QUALITIES:
        said = [f'says "{x}"' for x in uses(opposites, words)]
        said += [f'denies "{x}"' for x in uses(word, words, denied=True)]
        if " is not " in words:
            said += [f'says "{x}"' for x in uses(rf"(?:{word}) is not {NEEDED}", words)]
        if said and not (unless and uses(unless, words)):
            found.append((said[0], topic))
    return found


def is_only_likely(premise: Passage, text: str) -> bool:
    end = premise.formula.with_delimiters.end
    return bool(EVENT_BEFORE.search(premise.lead) or EVENT_AFTER.match(text, end))


def doubted_under(premise: Passage, reading: Reading) -> str | None:
    """The operator under which a premise cannot be used, "" for any use, or None if it is granted.

    An event says nothing of a mean, and what holds for some i says nothing of a sum.
    """
    if premise.is_denied or is_alternative(premise, reading.document.text):
        return ""
    if is_only_likely(premise, reading.document.text):
        return "expectation"
    extent = extents_of(premise.links[0].printed, premise, reading).of_indices
    return "sum" if extent and extent.lacks_an_end else None
