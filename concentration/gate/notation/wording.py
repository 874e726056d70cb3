"""What a clause says of its symbols in words: what can be read, and what the rest is about."""

import re
from collections.abc import Callable, Iterator, Set
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from concentration.gate.notation.definitions import is_head
from concentration.gate.notation.families import is_capital, names_in
from concentration.gate.notation.marks import COMPARISONS, FORMULA, WITHIN, denies, words_of
from concentration.gate.notation.nouns import NOUNS, may_match
from concentration.gate.notation.scenes import Clause, described_by
from concentration.language.syntax.printing import as_latex
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Iterated,
    Listing,
    Name,
    Negative,
    Node,
    Opaque,
    Relation,
    walk,
)
from concentration.language.syntax.views import ONE, REALS, ZERO, items_of, minus, number
from concentration.patterns import regex

AT_MOST, LARGEST = (("<",), ("<=",)), ("sup", "max")
NUMBERS = ("zero", "one", "two", "three", "four")
VALUE = rf"(?:minus |-)?(?:{FORMULA}|\d+(?!\.?\d)|{'|'.join(NUMBERS)})"
SIGNS = {
    ">=": r"non-?negative|(?:never|not|cannot be|never be) negative",
    "<=": r"non-?positive|(?:never|not) positive",
    ">": r"positive",
    "<": rf"(?:an?|any|all|every|each|{FORMULA} is|{FORMULA} be) negative",
    "!=": r"non-?zero",
}
VERB = r"(?:(?:is|are|be|lies?|does|do|always|strictly|both|all) )*"
SURE = r"(?:\A|(?<!not)(?<!never)(?<!may be)(?<!can be)(?<!possibly)(?<! or)(?<!have)(?<!has) )"
OF_IT = (
    rf"(?: (?:independent|real|random|variables?|numbers?|values))*(?: {FORMULA}|\Z| (?:with"
    rf"|in|and)\b)"
)
INTERVAL = regex(
    r"(?:\b(?:variables?|values|lies?|be|is|are|bounded|independent|distributed|each|supported"
    r"|i\.i\.d\.?|iid|uniform(?:ly)?|and"
    r"|(?:be|are) (?:\w+ ){0,2}(?:losses|rewards|scores|observations))"
    rf"|{FORMULA}) (?:in|on|within) (?:(?:the|an?) (?:closed )?(?:interval|range) )?({FORMULA})"
    rf"|(?:\b(?:be|is|are|lies?|values|numbers?|variables?|bounded|each)|{FORMULA})"
    rf" between ({VALUE}) and ({VALUE})\Z|({FORMULA}) -valued"
)
OF_MEANS = regex(
    r"\b(?:means|expectations|variances|(?:expected|mean|typical) values)"
    rf"(?: (?:{FORMULA}|that|which|lie|are))* (?:{WITHIN}) "
)
HALF_LINE = regex(r".*(?:blackboardR|mathbb\{R\})(?:[_^]\+|_\{.*\\ge0\})\}?")
SIZE = regex(
    rf"(?:{FORMULA} |and ){VERB}(?:at most|bounded by) ({VALUE}) in (?:absolute value|size"
    rf"|magnitude)"
)
CHANGE = regex(
    r"\b(?:(?:chang|differ|mov)\w+ .*\bby (?:at most|no more than)"
    rf"|bounded[- ]differences? (?:\w+ )?with (?:the )?"
    rf"(?:constants?|bounds?|parameters?)) ({FORMULA})"
)
SOME_ARGUMENTS = regex(r"\b(?:first|second|last|some|most) (?:argument|coordinate|variable)")
INDEPENDENT = regex(rf"(?<!-)\b(?:{NOUNS['independent']}|independently) (?!of |from |given |or )")
DEFINING = regex(
    rf"[a-z ]*(?:{FORMULA} (?:be|is|denotes?|stands? for|equals?)(?: (?:the \w+"
    rf"|equal to))?|write {FORMULA} for|(?:set|setting|take|taking) {FORMULA} to(?: be)?"
    rf"|(?P<called>call|denote) {FORMULA}(?: by| the \w+)?) {FORMULA}"
)
PAIR = regex(rf"\A[a-z ]*{FORMULA} (?:is|be) independent of {FORMULA}\Z")
CENTRED = NOUNS["centred"] + r"|(?:mean|expectation|expected value)[- ](?:of )?(?:0(?!\.\d)|zero)"
FAIR_SIGN = r"\b(?:rademacher|(?:fair|uniform|uniformly) random sign)\b"
NOT = regex(r"\b(?:not (?:necessarily |be |an? )*|non-)\Z")
HEDGED = regex(
    r"\b(?:mostly|usually|typically|often|sometimes|nearly"
    r"|almost(?! sure)|approximately|roughly"
    r"|asymptotically|weakly|eventually|on average|in expectation|with (?:high"
    r"|positive) probability"
    r"|for most|for some [ijk]|at least one (?:of|[A-Z]\w*)|any two of|unless|whether|even if"
    r"|(?:convex|independent|positive|negative|bounded) or|(?<=if )\S+ or \S+ is)(?!\w)"
)
FILLER = regex(  # these words say nothing that a hypothesis could differ from
    rf"{FORMULA}|\W+|\d+|\b(?:let|suppose|assum\w+|fix\w*|take|consider|if|when\w*|for|given|where"
    r"|here|provided|now|such|that|the|an?|any|all|every|each|and|with|be|is|are"
    r"|simultaneously|outcomes?|always|almost surely"
    r"|theorem|lemma|corollary|proposition|item)\b"
)
ORDINARY = regex(  # these words make a variable nothing else than its clause says
    r"\b(?:i\.i\.d|iid|(?:mutually )?independent|identically distributed|sequence of|random"
    r"|variables?|real|centred|centered|ha(?:s|ve|ving)|satisf\w+|tak(?:es?|ing)|values|in)\b"
)
COMBINED = regex(r"\b(?:sum|difference|product|multiple|mixture|square)s? of\b")
RECALLING = regex(r"\b(?:be|are) (?:such|these|those|the same) \w+\Z|\bas (?:above|before|in)\b")
ANY_NUMBER = regex(r"\bbe (?:any|an arbitrary) (?:real )?(?:number|constant)\Z")
VARIANCE = regex(rf"\bvariances? (?:of )?(?:at most|bounded by) ({VALUE})")
CHANCE = regex(rf"{FORMULA} (?:has|have) (?:an? )?probability (?:of )?at most ({VALUE})")
ANY_REAL = regex(rf"{FORMULA} (?:an?|any|an arbitrary) real(?: number)?")
NAMED = regex(
    r"\b(median|mode|mean absolute deviation|variance|standard deviation|(?<=with )sum)"
    rf" ({FORMULA})"
)
QUANTITY = regex(
    rf"(?:\b(?:be|is|denotes?|for|and) |\A|{FORMULA} )(?:the|its|their|an?(?= weighted| trimmed)) "
    r"(?:(?:common(?! mean)|true|population|arithmetic|(?:sample|empirical)(?! mean| average)) )?"
    r"((?:weighted|trimmed|interquartile) (?:mean|average|range)|(?:sample"
    r"|empirical) (?:mean|average)|common mean"
    r"|mean absolute deviation|mean|average|expectation|expected value|variance|standard deviation"
    r"|sum|total|product|difference|largest|maximum|smallest|minimum|median|mode|range)"
    r"(?= of\b| over\b| by\b| and\b|\Z)"
)


class Topic(Enum):
    """The words by which a clause touches on a kind of hypothesis."""

    RANGE = (
        r"at (?:most|least)|than|exceed\w*|below|between|(?:un)?bounded|(?:non-?)?(?:negative"
        r"|positive|zero)|signs?|signed|symmetric|magnitude|gaussian|normal(?:ly)?|laplace|cauchy"
        r"|poisson|exponential(?:ly)?|geometric|rademacher|student|pareto|binomial|die"
        r"|dice|percent\w*"
        r"|correlation|profit|gain|takes? the values|near|odds|difference (?:of|between)"
    )
    DEPENDENCE = (
        r"\w*dependen\w+|depends?|\w*correlated|cop(?:y|ies)|identical\w*|exchangeable|replacement"
        r"|markov|stationary|mixing|consecutive|successive|overlapping|time series|equal|disjoint"
        r"|same|function of|impl(?:y|ies)|contain\w*"
    )
    SPREAD = r"(?<!finite )(?:variance|standard deviation)"
    COMPONENT = rf"(?:variance|deviation) {FORMULA} with probability(?= {FORMULA}\Z)"
    DATA = (
        r"(?:chosen|picked|selected|tuned|fitted|trained|learn\w+|estimated|computed) (?:after|from"
        r"|on|using|by looking)(?! (?:an?|the) (?:separate|different|independent|other|fresh))"
        r"|with the (?:smallest|lowest|least) (?:training|empirical)"
        r"|empirical[- ]risk minimi[sz]er|erm(?: solution| hypothesis)?|posterior after training"
        r"|minimi[sz]\w+ (?:of )?the (?:training|empirical)|output (?:\S+ )?of the learn\w+"
        r"|(?<!not )depend(?:s|ing)? on the (?:data|sample)|data-dependent|stopping time"
        r"|(?:be|is|denotes?) the (?:(?:index of the )?best (?:model|hypothesis|arm)|first time"
        r"|(?:sample|observed) (?:mean|average|variance|standard deviation|range))"
    )
    SIGN = r"signs?"
    NUMBER = r"numbers?"
    CLASS = r"class"
    CENTRE = CENTRED
    # These five say that a hypothesis holds.
    CONVEX = r"(?<!-)(?<!not )convex(?! (?:(?:sub)?set|domain|interval|region|hull|combination))"
    MARTINGALE = r"(?<!-)martingale[- ](?:differences?|increments?)|(?:differences|increments) of"
    PROCESS = r"(?:super-?)?martingale"
    WEIGHTS = r"posteriors?|priors?|distributions? (?:on|over)|weights"
    BOUNDED = r"(?<!not )bounded(?! (?:below|above|from|by|variance))"


class Description(NamedTuple):
    """Some words on a symbol."""

    subject: Node
    words: str
    topics: frozenset[Topic]
    names: Set[str] = frozenset()  # all that its clause has
    quantity: str = ""  # the "median" of "let μ be the median of X"
    change: Node | None = None  # the c of "one argument changes F by at most c"


def is_denied_after(words: str) -> bool:
    """Whether a word that follows these is not said to hold."""
    clause = re.split(r"\b(?:for|when|if|under) ", words)[-1]
    return bool(NOT.search(words)) or denies(words_of(clause))


def uses(pattern: str, words: str, *, denied: bool = False) -> list[str]:
    found = re.finditer(rf"\b(?:{pattern})\b", words) if may_match(pattern, words) else ()
    return [x[0] for x in found if is_denied_after(words[: x.start()]) is denied]


def says_only(clause: Clause, phrases: str) -> bool:
    """Whether nothing qualifies its ``phrases``, as "not" and "the square of" would."""
    return not FILLER.sub("", ORDINARY.sub(" ", re.sub(phrases, " ", clause.words)))


def _has_content(clause: Clause) -> bool:
    return bool(FILLER.sub("", clause.words))


@lru_cache(maxsize=256)
def is_hedged(clause: Clause) -> bool:
    """What holds "mostly" or "on average" is not supposed."""
    return bool(_has_content(clause) and HEDGED.search(_spelled(clause, as_latex)))


@lru_cache(maxsize=256)
def descriptions(clause: Clause) -> list[Description]:
    return [*_changes(clause), *_descriptions(clause)]


def _descriptions(clause: Clause) -> Iterator[Description]:
    words = clause.words
    if not _has_content(clause) or RECALLING.search(words):
        return
    topics = {x for x in Topic if re.search(rf"\b(?:{x.value})\b", words)}
    if is_hedged(clause):
        topics = {Topic.RANGE, Topic.DEPENDENCE}
    nouns = iter(QUANTITY.findall(words))
    shown, names = _spelled(clause, as_latex), names_in(Listing(clause.trees))
    for subject in clause.subjects:
        if not isinstance(subject, Name | Apply):  # -f is convex where f is not
            topics.discard(Topic.CONVEX)
        yield Description(subject, shown, frozenset(topics), names, next(nouns, ""))
    for subject in clause.subjects if ANY_NUMBER.search(words) else ():
        yield Description(subject, shown, frozenset(), names, "any number")
    for found in NAMED.finditer(words):
        if isinstance(getattr(value := _value(clause, found, 2), "base", value), Name):
            yield Description(value, shown, frozenset(), names, found[1])


def _changes(clause: Clause) -> Iterator[Description]:
    """How far one argument can move a function, in words or as |f(..., x_i, ...) - f(...)| ≤ c."""
    found: list[tuple[Node, Node]] = []
    if words := CHANGE.search(clause.words):
        most = _value(clause, words, 1)
        if isinstance(most, Listing | Relation):  # as c_1, ..., c_n and c_i > 0
            bare = Listing(most.items) if isinstance(most, Listing) else most
            most = next(iter(described_by(bare)), most)
        if is_denied_after(clause.words[: words.start()]) or SOME_ARGUMENTS.search(clause.words):
            most = Opaque("")
        found += [(x, most) for x in dict.fromkeys((*clause.subjects, *clause.trees)) if x != most]
    for tree in (x for each in clause.trees for x in items_of(each) if isinstance(x, Relation)):
        calls = [x for x in walk(tree) if isinstance(x, Apply)]
        if len(calls) == 2 and calls[0].head == calls[1].head and _is_at_a_point(calls[0]):
            left = tree.members[0]
            size = left.body if isinstance(left, Iterated) and left.operator in LARGEST else left
            size = size.arguments[0] if isinstance(size, Call) and size.function == "abs" else size
            is_read = size == minus(calls[0], calls[1]) and tree.operators in AT_MOST
            found.append((calls[0].head, tree.members[1] if is_read else Opaque("")))
    for function, most in found:
        yield Description(function, _spelled(clause, as_latex), frozenset(), change=most)


def _is_at_a_point(call: Apply) -> bool:
    return not any(map(is_capital, names_in(Listing(call.arguments[:1]))))


def hypotheses_in(clause: Clause) -> Iterator[Node]:
    """The formulas that its set phrases stand for."""
    words, subjects = clause.words, clause.subjects * _has_content(clause)
    for subject in subjects:
        yield from _bounds(clause, subject)
        if uses(CENTRED, _spelled(clause, lambda x: "0" if x == ZERO else FORMULA)):
            yield Relation((Call("E", (subject,)), ZERO), ("=",))
        if re.search(FAIR_SIGN, words) and says_only(clause, FAIR_SIGN) and not clause.trees[1:]:
            yield Relation((subject, Listing((Negative(ONE), ONE), "[]")), ("in",))
            yield Relation((Call("E", (subject,)), ZERO), ("=",))
    if PAIR.search(words):
        yield Call("independent", clause.trees)
    elif (
        subjects
        and (found := INDEPENDENT.search(spaced := words_of(words)))
        and not is_denied_after(spaced[: found.start()])
    ):
        yield Call("independent", subjects)


def definitions_in(clause: Clause) -> Iterator[Relation]:
    """As in "let W be b - a" and "write W for b - a"."""
    if (found := DEFINING.fullmatch(clause.words)) and len(clause.trees) == 2:
        head, body = clause.trees[:: -1 if found["called"] else 1]
        if is_head(head) and not isinstance(body, Relation | Listing):
            yield Relation((head, body), ("=",))


def _spelled(clause: Clause, spelling: Callable[[Node], str]) -> str:
    trees = iter(clause.trees)
    return re.sub(FORMULA, lambda _: spelling(next(trees)), clause.words)


def _bounds(clause: Clause, subject: Node) -> Iterator[Node]:
    words = clause.words
    for sign, phrase in COMPARISONS.items():
        if found := re.search(rf"(?:{FORMULA}|\bit|\bthey) {VERB}(?:{phrase}) ({VALUE})\Z", words):
            yield Relation((subject, _value(clause, found, 1)), (sign,))
    for sign, word in SIGNS.items():
        if re.search(rf"{SURE}(?:{word}){OF_IT}", words) and not denies(words_of(words)):
            yield Relation((subject, ZERO), (sign,))
            break
    if uses(
        r"bernoulli|indicators?|values (?:0|zero) (?:and|or) (?:1|one)", words
    ) and not COMBINED.search(words):
        yield Relation((subject, Listing((ZERO, ONE), "[]")), ("in",))
    if found := CHANCE.search(words):
        yield Relation((Call("Pr", (subject,)), _value(clause, found, 1)), ("<=",))
    if ANY_REAL.fullmatch(words):
        yield Relation((subject, REALS), ("in",))
    if found := VARIANCE.search(words):
        yield Relation((Call("Var", (subject,)), _value(clause, found, 1)), ("<=",))
    if found := SIZE.search(words):
        yield Relation((Call("abs", (subject,)), _value(clause, found, 1)), ("<=",))
    if (found := INTERVAL.search(words)) and not OF_MEANS.search(words):
        ends = tuple(_value(clause, found, x) for x in (1, 2, 3, 4) if found[x])
        values = Listing(ends, "[]") if ends[1:] else ends[0]
        if HALF_LINE.fullmatch(as_latex(values).replace(" ", "")):
            yield Relation((subject, ZERO), (">=",))
        elif values == REALS or (isinstance(values, Listing) and values.brackets):
            yield Relation((subject, values), ("in",))


def _value(clause: Clause, found: re.Match[str], group: int) -> Node:
    word = found[group].removeprefix("minus ").removeprefix("-")
    if word == FORMULA:
        value = clause.tree_at(found.start(group))
    else:
        value = number(NUMBERS.index(word) if word in NUMBERS else int(word))
    return value if word == found[group] else Negative(value)
