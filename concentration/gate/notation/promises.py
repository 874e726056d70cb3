"""The probability that a sentence promises, and for which values it does so at once."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from concentration.gate.manuscript.printed import as_tree
from concentration.gate.notation.marks import FORMULA, PHRASE, words_of
from concentration.gate.notation.passages import Passage
from concentration.gate.notation.scenes import SETTING_UP, Scene, Scenes
from concentration.language.syntax.printing import as_latex
from concentration.language.syntax.tree import Apply, Name, Node, Opaque, Relation, Span, Sum, walk
from concentration.language.syntax.views import ONE, is_simple, minus
from concentration.patterns import regex

# "For all" may go on over several symbols, as in "for all m and every real t".
FOR_ALL = regex(
    r"\b(?:(?:for|fix|take|choose|pick) (?:all|every|any|each|(?:an )?arbitrary)|whatever"
    rf"|regardless of|no matter what) (?:{FORMULA} (?:, |and )+|of |{PHRASE}){{0,8}}\Z"
)
SURELY = regex(
    r"\b(?:almost surely|with probability one|with certainty|always|deterministically"
    r"|for (?:every|any|all) samples?) (?:, )?(?:we )?(?:have |holds that )?\Z"
)
AT_ONCE = regex(r"\b(?:simultaneously|at once)\b")
LEVEL = regex(
    r"(?P<failure>(?:except(?: on an)?|outside(?: of)? an|fails?) )?"
    r"(?:(?:with|at|has|event of) (?:a )?"
    r"(?:probability|prob \.|confidence)"
    r"|at (?:the )?(?P<level>level)"
    r"|w \. p \.|wp) (?:level )?"
    r"(?:of )?(?:at least |no less than |(?:greater|more) than |(?:exceeding|over|above|≥) "
    r"|(?P<most>at most ))?\Z"
)
WITH, CHANCE = (
    re.compile(r"(?P<failure>except )?\b(?:with|at) (?:an? |the )?(?:at least )?\Z"),
    re.compile(r"\s*(?:confidence|probability)\b"),
)
LIKELY = regex(r"[Ww]ith high probability|\b[Ww]\.h\.p\b")
BY_CHANCE = regex(r"(?i)prob|\\Pr|confiden|level|event|likel|chance|except|fail|\bw\.h?\.?p")
TUNING = regex(
    r"\s(?:(?:so as |in order )?to (?:min|opt)imi[sz]e (?:it\b|th(?:e|is) (?:bound|right|sum))"
    r"|(?:may|can) depend on (?:\W{1,2}[QS]\b|the (?:posterior|sample\b(?! size)|data)))"
)
ANNOUNCING = regex(r"\bthe following\b")
ALL_SIZES = regex(
    r"\b(?:for|at) (?:all|every|any|each) (?:sample sizes?|times?|rounds?)\b"
    r"|\bwhen(?:ever)? \w+ stops?\b"
)
BEST = regex(r"\s(?:that|which) (?:min|max|opt)imi[sz]es")
CHOSEN = regex(r"\b(?:uniformly (?:in|over)|(?:for|at) the (?:best|optimal)(?: \w+){0,2}) \Z")
MODEL = r"(?:hypothes[ie]s|models?|classifiers?|predictors?|arms?)"
ALL_MODELS = regex(  # what holds for one that the sample has chosen must hold for all
    rf"\b(?:all|every|any|each) (?:{FORMULA} )?{MODEL}\b(?! {FORMULA})|\buniformly\b"
    rf"|\b(?:every|each|minimi[sz]er|learn(?:ed|t) {MODEL}) {FORMULA} (?:satisfies|obeys|has)\b"
)
ANY_MODEL = Name("model")  # where the formula has no symbol for one
ANOTHER_EVENT = Name("event")


def promise_of(passage: Passage, scenes: Scenes, scene: Scene) -> tuple[Node | None, list[Node]]:
    """The words "for every model" speak of the h of R(h)."""
    own, span = passage.formula.span, scenes.sentence(passage.formula)
    if (before := scenes.sentence_before(span)) and ANNOUNCING.search(scenes.words(before)):
        span = Span(before.start, span.end)
    levels: list[tuple[Span, Node | None]] = [
        x for x in _levels(span, scenes) if not x[0].covers(own)
    ]
    if not levels and (vague := LIKELY.search(scenes.document.text, *span)):
        levels = [(Span(*vague.span()), None)]
    if not levels:
        is_sure = SURELY.search(passage.lead) or _is_outright(passage, scenes, scene)
        return ONE if is_sure else None, []
    earlier = [level for level in levels if level[0] < own]
    place, level = earlier[-1] if earlier else levels[0]
    is_at_once = AT_ONCE.search(scenes.words(Span(span.start, place.start)))
    rest = Span(span.start if is_at_once else place.end, span.end)
    at_once = [
        x.tree
        for x in scenes.passages_in(rest)
        if FOR_ALL.search(x.lead)
        or CHOSEN.search(x.lead)
        or BEST.match(scenes.document.text, x.formula.with_delimiters.end)
    ]
    if ALL_MODELS.search(scenes.words(rest)) and not at_once:
        arguments = (x.arguments[0] for x in walk(passage.tree) if type(x) is Apply and x.arguments)
        at_once = [next(filter(is_simple, arguments), ANY_MODEL)]
    if ALL_SIZES.search(scenes.words(rest)):
        at_once += [Name("n"), Name("m")]
    displays = [x.formula for x in scenes.passages_in(rest) if x.formula.display and x.links]
    for first, second in pairwise(x.with_delimiters for x in displays):
        at_once += [ANOTHER_EVENT] * (scenes.words(Span(first.end, second.start)) == "and")
    ends = ((x, x.formula.with_delimiters.end) for x in scene.passages)
    return level, at_once + [x.tree for x, end in ends if TUNING.match(scenes.document.text, end)]


def _is_outright(passage: Passage, scenes: Scenes, scene: Scene) -> bool:
    """Whether it is the result of a statement in which nothing is left to chance."""
    is_result = passage.lead.startswith(("then ", "for ")) or " then " in passage.lead
    is_stated = is_result and SETTING_UP.match(scenes.words(scene.span))
    return bool(is_stated and not BY_CHANCE.search(scenes.document.text, *scene.span))


def _levels(span: Span, scenes: Scenes) -> Iterator[tuple[Span, Node]]:
    """Each probability of success that is promised, with its place."""
    text = scenes.document.text
    is_promising = re.search(r"prob|confidence|level|\bw\.?p\b", text[slice(*span)], re.I)
    for place, tree in _values(span, scenes) if is_promising else ():
        lead = words_of(scenes.words(Span(span.start, place.start)))
        before = LEVEL.search(lead)
        if before and before["most"] and not before["failure"]:
            yield place, Opaque(f"at most {as_latex(tree)}", (), "it is an upper limit")
        elif words := before or (CHANCE.match(text, place.end) and WITH.search(lead)):
            last = tree.members[-1] if isinstance(tree, Relation) else tree  # of ≥ 1 - δ
            is_risk = words["failure"] or (before and before["level"] and isinstance(last, Name))
            if is_risk or not (before and before["level"]) or isinstance(last, Sum):
                yield place, minus(ONE, last) if is_risk else last


def _values(span: Span, scenes: Scenes) -> list[tuple[Span, Node]]:
    """Its formulas, and the numbers that stand in none."""
    numbers, formulas = scenes.document.numbers, scenes.formulas_in(span)
    found = [(formula.with_delimiters, scenes.tree_of(formula)) for formula in formulas]
    low, high = (bisect_left(numbers, x, key=lambda n: n.span.start) for x in span)
    for number in numbers[low:high]:
        if not any(formula.span.covers(number.span) for formula in formulas):
            found.append((number.span, as_tree(number)))
    return sorted(found, key=lambda pair: pair[0])
