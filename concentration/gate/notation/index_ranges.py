"""For which indices the text says something, as in "a_i > 0 for some i"."""

from concentration.gate.notation.families import names_in
from concentration.gate.notation.passages import Passage
from concentration.language.syntax.tree import Iterated, Name, Node, Relation, walk
from concentration.language.syntax.views import items_of
from concentration.patterns import regex

OPENING = r"\s+(?:\$|\\\()?"
UNSPECIFIED = regex(
    rf"\sfor\s(?:some|most|even|odd|(?:all\s)?(?:large|but\s\w+)|at\sleast\sone){OPENING}[ijkn]\b"
)
WITHOUT_AN_END = regex(
    rf"\sfor(?:\s(?:all|every|each))?{OPENING}[ijk]\s*(?:(?:=|\\geq?)\s*[2-9]\s*[,$\\]|>\s*[1-9]"
    r"|=\s*1\s*,[^$]*[a-zA-Z]\s*-\s*1\s*(?:\$|\\\)))"
)
FOR_EACH = regex(r"\sfor(?:\s(?:all|every|each))?\s+")
INDICES = tuple(map(Name, "hijk"))
SOME = frozenset(["some indices"])  # no link has this name


def is_on_some_indices(premise: Passage, text: str) -> bool:
    end = premise.formula.with_delimiters.end
    return bool(UNSPECIFIED.match(text, end) or WITHOUT_AN_END.match(text, end))


def names_no_index(premise: Passage, text: str) -> bool:
    """Whether nothing says which member it is on."""
    is_indexed = any(type(x) is Name and x.subscript for x in walk(premise.tree))
    return is_indexed and bool(UNSPECIFIED.match(text, premise.formula.with_delimiters.end))


def range_of(premise: Passage, following: list[Passage], text: str) -> frozenset[str]:
    """The S of "for all i ∈ S" or the m of "for i ≤ m" after it, or `SOME`."""
    words = FOR_EACH.match(text, premise.formula.with_delimiters.end)
    if words and is_on_some_indices(premise, text):
        return SOME
    for each in following if words else ():
        first = items_of(each.tree)[0]
        is_next = words and words.end() == each.formula.with_delimiters.start
        if is_next and isinstance(first, Relation) and set(INDICES) & {*first.members[:2]}:
            return frozenset(names_in(each.tree) - {x.name for x in INDICES} - {"..."})
    return frozenset()


def reaches_beyond(limits: frozenset[str], link: Node) -> bool:
    """Whether a sum, or the like, of the link may have members outside a premise's range."""
    for each in (x for x in walk(link) if type(x) is Iterated and limits):
        printed = [x for x in (each.below, each.above) if x is not None]
        if any(x in INDICES for x in walk(each.below or each)):
            own = set[str]().union(*map(names_in, printed)) - {x.name for x in INDICES}
            if limits is SOME or (own and not limits <= own):
                return True
    return False
