"""Conditions that a text offers as enough for a conclusion, as a sample size is.

Where the conclusion is a formula, checking it tests the condition. Where it is in words, nothing
does, so the condition is a result itself.
"""

from concentration.gate.notation import nouns
from concentration.gate.notation.families import is_capital, names_in
from concentration.gate.notation.links import Link
from concentration.gate.notation.lists import item_at
from concentration.gate.notation.marks import AND, COMPARISON, RELATING, Reach, marks_before
from concentration.gate.notation.passages import Passage, Reading
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Name,
    Node,
    Number,
    Opaque,
    Power,
    Product,
    Quotient,
    Relation,
    Span,
    Sum,
    walk,
)
from concentration.language.syntax.views import (
    is_call,
    is_numeric,
    is_plain,
    is_simple,
    is_statistic,
    items_of,
)
from concentration.patterns import regex

ORDERS = ("<", "<=", ">", ">=", "lesssim", "gtrsim")
SIZES = tuple(map(Name, "mnN"))
MOST_HYPOTHESES = 4  # sentences
OF_NUMBERS = ("sqrt", "root", "exp", "ln", "log", "log2", "log10", "ceil", "floor", "max", "min")
SUFFICING = regex(r"\b(?:suffic|enough|ensur|guarant|will do\b|does the job)")
CONDITIONAL = regex(
    rf"(?<!only )\b(?:if|when(?:ever)?|once|as (?:soon|long) as|provided(?: that)?|for) {AND}\Z"
)
CASE = regex(r"^(?!(?:\w+ )?(?:let|suppose|assume) ).*\b(?:if|when|provided)\b")
COMMANDING = regex(r"\b(?:let|suppose|assume|fix|take|choose|pick|set)\b")
NAMING = regex(r"\b(?:let|where|defin|denot|writ|substitut)\w*\b(?!.*\b(?:if|when|with|for)\b)")
DECIDING = regex(
    r"\b(?:we (?:stop|reject|accept|predict|return|output|say|call)|(?:is|are) called|define\b)"
)
CONCLUDING = regex(
    r"\bthen\b|\. (?:so|thus|hence|therefore|th(?:is|at|ese)|(?:in|with|for) th\w+|it follows"
    r"|with (?:high )?probability)\b"
)
BOUNDING = regex(rf"\b(?:{RELATING}|equal to|exceeds?|equals)\b|{SUFFICING.pattern}")
ALSO_BOUNDING = regex(rf"(?:\bthen |, (?!and |wh(?:ere|ich) )(?!.*\bthen )).*\b{COMPARISON} ")


def is_offered(link: Link, passage: Passage, reading: Reading) -> bool:
    """Whether a link is said to be enough. A marked one is so only for a conclusion in words."""
    lead, is_bound = passage.lead, link.operator != "="
    if link.reach is not None and not _is_calculated(link):
        return False
    whole = reading.sentence_at(passage.formula.span.start)
    own = reading.words_in(whole)
    if link.reach is None:
        return bool(CONDITIONAL.search(lead) or SUFFICING.search(own))
    is_size = _is_a_size(link, reading.passages_in(whole))
    if not (is_bound or is_size) and (link.reach is Reach.FILE or NAMING.search(lead)):
        return False
    is_concluded = bool(CASE.search(lead) or not COMMANDING.search(lead))  # in its own sentence
    if not is_concluded and " then " not in own:
        whole = _up_to_conclusion(whole, reading)
    after = reading.words_in(Span(min(passage.formula.with_delimiters.end, whole.end), whole.end))
    others = [x for x in reading.passages_in(whole) if x is not passage]
    is_checked = any(x.reach is None and not x.is_plain for x in passage.links)
    if is_checked or any(_is_conclusion(x, link) for x in others):
        return is_bound and bool(ALSO_BOUNDING.search(after))
    is_concluded |= bool(CONCLUDING.search(after))
    if (is_bound or is_size) and is_concluded and not DECIDING.search(own):
        return True
    is_compared = any(_is_half(x.tree) for x in others) or BOUNDING.search(after)
    return bool(is_compared or SUFFICING.search(lead))


def _up_to_conclusion(sentence: Span, reading: Reading) -> Span:
    """With the first later sentence that is no further hypothesis."""
    last = sentence
    for _ in range(MOST_HYPOTHESES):
        last = reading.sentence_after(last)
        is_listed = (item := item_at(reading.items, last.end)) and item.span.end > last.start
        if not (is_listed or COMMANDING.match(reading.words_in(last))):
            break
    return Span(sentence.start, last.end)


def _is_a_size(link: Link, sentence: list[Passage]) -> bool:
    """Whether it is on n, or on the C of "if n ≥ C, where C = 3/t²"."""
    bounds = (x.tree for x in sentence if isinstance(x.tree, Relation))
    pairs = (x.members[:2] for x in bounds if x.operators[0] in (">", ">="))
    return link.left in SIZES or any(x in SIZES and y == link.left for x, y in pairs)


def _is_calculated(link: Link) -> bool:
    """As n ≥ 3/t² and nt² ≥ 3 are. |x| ≤ 1 and σ² ≤ 1/4 only say which values are meant."""
    left, right = link.left, link.right
    if link.operator == "=":
        return isinstance(left, Name) and any(map(_is_inverted, walk(right)))
    return link.operator in ORDERS and any(
        isinstance(x, Sum | Product | Quotient)
        or is_call(x, *OF_NUMBERS)
        or (type(x) is Power and (is_simple(other) or _is_inverted(x)))
        for x, other in ((left, right), (right, left))
        if not is_numeric(x)
    )


def _is_inverted(tree: Node) -> bool:
    """Whether it is what solving for a size or a margin leaves: a symbol below a line or a log."""
    match tree:
        case Quotient(_, part) | Call("sqrt" | "ln" | "log" | "log2", (part,)):
            return not is_numeric(part)
    return type(tree) is Power and type(tree.exponent) is not Number and not is_numeric(tree)


def _is_half(tree: Node) -> bool:
    """As the formula of "the tail is ≤ δ", or one that states no result, as R ≤ δ."""
    return isinstance(tree, Relation) and tree.operators[0] in ORDERS and not _states(tree)


def _states(tree: Node) -> bool:
    if not isinstance(tree, Relation) or Opaque("") in tree.members:
        return False
    return tree.operators[0] in (*ORDERS, "=", "≈") and not all(map(is_plain, tree.members))


def _is_conclusion(passage: Passage, condition: Link) -> bool:
    """Whether it is a result that must be checked and may hang on a condition, and no reason."""
    names = names_in(passage.tree)
    may_hide = any(type(x) is Apply or is_statistic(x) for x in walk(passage.tree))
    if not (may_hide or any(map(is_capital, names)) or names & names_in(condition.statement)):
        return False
    is_marked = any(not x.only_bounds for x in marks_before(passage.lead))
    is_result = passage.formula.display or any(map(_states, items_of(passage.tree)))
    return is_result and not (is_marked or nouns.REASON.search(passage.lead))
