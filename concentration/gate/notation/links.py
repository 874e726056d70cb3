"""Splits a formula into links, and finds which of them the text marks as given."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from concentration.gate.notation.definitions import is_head
from concentration.gate.notation.disambiguation import Reader
from concentration.gate.notation.families import names_in, spelled
from concentration.gate.notation.marks import Mark, Reach, marks_before, words_of
from concentration.gate.notation.reaches import with_full_reach
from concentration.language.records import changed
from concentration.language.syntax.tree import (
    Braced,
    Conditional,
    Listing,
    Name,
    Negative,
    Node,
    Opaque,
    Power,
    Product,
    Quotient,
    Relation,
    Span,
    Sum,
    Text,
    walk,
)
from concentration.language.syntax.views import (
    DOTS,
    clauses_of,
    factors_of,
    is_numeric,
    is_plain,
    items_of,
    split_chain,
)
from concentration.patterns import regex

DEFINING_SIGN = regex(r":=|≔|≜|\\(?:coloneqq?|triangleq|defeq|eqqcolon)")
DEFINING_LABEL = regex(r"\\(?:overset|stackrel)\s*\{[^=]{0,20}(?:def|triangle|Delta)[^=]{0,8}\Z")
MOST_EARLIER = 3
STRAY = "stray"
REASONS = ("since", "because", "as", "using")
BOUNDING = ("<", "<=", ">", ">=", "!=", "in")


@dataclass(eq=False)
class Link:
    """One relation sign with its two sides, as they were read."""

    sign: Span
    operator: str
    left: Node
    right: Node
    first: Node  # the first member of the run of equations that it ends
    printed: Relation  # before it was read
    reach: Reach | None = None  # for how long it is given, if it is
    starts_chain: bool = True
    is_reason: bool = False  # for an earlier row, as after "since"
    is_offered: bool = False  # as enough for something, which it must then imply
    foreign: frozenset[str] = frozenset()  # the conditions of other rows, if its row has its own
    slopes: tuple[Node, ...] = ()  # the dy/dx of its formula, which show what depends on what
    earlier: tuple[Node, ...] = ()  # the first members of its chain before its left side
    opening: Node | None = None  # the first member of its chain, before it was read

    def moved(self, shift: int) -> "Link":
        """The same link in a later copy of its formula."""
        if not shift:
            return self
        sides = tuple(changed(x, span=_moved(x.span, shift)) for x in self.printed.members)
        printed = Relation(sides, self.printed.operators)
        return changed(self, sign=_moved(self.sign, shift), printed=printed)

    @property
    def text(self) -> str:
        if self.operator == STRAY:
            return spelled(self.left)
        return spelled(Relation((self.left, self.right), (self.operator,)))

    @property
    def statement(self) -> Relation:
        """What its chain has said up to here."""
        return Relation((self.first, self.right), (self.operator,))

    @property
    def equation(self) -> Relation:
        """What can be solved, as the g(x) = 0 of f'(x) = g(x) = 0."""
        is_set = is_numeric(self.right) and not is_numeric(self.left)
        return Relation((self.left, self.right), ("=",)) if is_set else self.statement

    @property
    def is_plain(self) -> bool:
        """As x > 0, t = 0.1 and p ∈ [0, 1], which state no result."""
        is_range = self.operator in ("in", "notin") and isinstance(self.left, Name | Listing)
        return is_range or (is_plain(self.left) and is_plain(self.right))


def _moved(span: Span, shift: int) -> Span:
    return Span(span.start + shift, span.end + shift)


def with_shared_bounds(tree: Node) -> Node:
    """In "a, b ≥ 0" and "x, y ∈ S", what is said of the last symbol is said of each.

    In "X | Y = y ~ P", all that follows the bar is a condition.
    """
    match tree:
        case Relation((x, *given, law), ("|", *signs, "sim")):
            known = Relation(tuple(given), tuple(signs)) if signs else given[0]
            subject = Conditional((x,), (known,), span=Span(x.span.start, given[-1].span.end))
            return Relation((subject, law), ("sim",), signs=tree.signs[-1:], span=tree.span)
        case Listing((*names, Relation((Name(), bound), (sign,)) as last), "") if (
            sign in BOUNDING
            and (sign == "in" or is_numeric(bound))
            and all(isinstance(x, Name) and x != DOTS for x in names)
        ):
            shared = (changed(last, members=(x, bound)) for x in names)
            return changed(tree, items=(*shared, last))
    return tree


def links_of(
    tree: Node, text: str, reader: Reader, marks: list[Mark], last: Node | None
) -> list[Link]:
    """``marks`` govern it. A formula that starts with a sign goes on from the ``last`` member."""
    clauses = items_of(tree)
    if marks and DOTS not in clauses and all(isinstance(x, Name) for x in clauses[:-1]):
        clauses = tuple(clauses_of(tree))  # "for a, b > 0" is said of both
    links: list[Link] = []
    is_consequence, is_naming, marked_at = False, False, 0
    for place, clause in enumerate(clauses):
        if isinstance(clause, Text):
            if clause.text != "and":
                is_consequence = clause.text in ("implies", "iff", "if") and _is_sign(clause, text)
                found = [] if is_consequence else marks_before(words_of(clause.text))
                is_naming = clause.text.endswith("where")
                marks = found if is_naming else [x._replace(reach=Reach.SENTENCE) for x in found]
                marked_at = clause.span.end
            continue
        if not isinstance(clause, Relation):
            continue
        chain = _chain(clause, reader, last if not place else None)
        if marked_at and links and links[-1].sign.start > marked_at:  # a word marks its own row
            is_later = "\\\\" in text[marked_at : clause.span.start]
            marks = [] if is_later and not (is_naming and type(chain[0].left) is Name) else marks
        is_range = DOTS in clauses[place + 1 : place + 3] and len(chain) == 1  # i = 1, ..., n
        is_bound = all(link.is_plain and link.operator in BOUNDING for link in chain)
        is_in_row = bool(links) and "\\\\" not in text[links[-1].sign.end : clause.span.start]
        is_aside = is_bound and is_in_row and not is_consequence
        for link in chain:
            link.reach = _reach(link, chain, marks, text)
            link.is_reason = getattr(clauses[place - 1], "text", "").lower() in REASONS
            if is_range:
                link.operator, link.right = "in", Name("blackboard Z")
            if is_range or (is_aside and link.reach is None):
                link.reach = Reach.SENTENCE
        links += chain
    _keep_rows_apart(links, text)
    links += _strays(clauses) if links else ()
    if "brace" in text[slice(*tree.span)]:
        links += [_label(node, reader) for node in walk(tree) if isinstance(node, Braced)]
    return links


def _keep_rows_apart(links: list[Link], text: str) -> None:
    """Rows that each have a condition are cases, and none may use that of another."""
    if sum(link.reach is Reach.SENTENCE for link in links) < 2:
        return
    start = min(link.sign.start for link in links)
    rows = {link: text.count("\\\\", start, link.sign.start) for link in links}
    said = [(row, link.text) for link, row in rows.items() if link.reach is Reach.SENTENCE]
    for link, row in rows.items():
        if own := {each for place, each in said if place == row}:
            link.foreign = frozenset(each for _, each in said) - own


def _strays(clauses: tuple[Node, ...]) -> Iterator[Link]:
    """Terms that belong to no link may hide a slip, so each is a link that nothing decides."""
    for before, clause in pairwise(clauses):
        is_terms = isinstance(clause, Sum | Negative | Product | Quotient | Power)
        is_worded = any(isinstance(part, Text) for part in factors_of(clause))
        if isinstance(before, Relation) and is_terms and not is_worded and names_in(clause):
            printed = Relation((clause, clause), (STRAY,))
            yield Link(clause.span, STRAY, clause, clause, clause, printed, starts_chain=False)


def _is_sign(word: Text, text: str) -> bool:
    return not text[slice(*word.span)].startswith(("\\text", "\\mbox", "if"))


def _chain(chain: Relation, reader: Reader, last: Node | None) -> list[Link]:
    members = [reader.read(member) for member in chain.members]
    members = with_full_reach(members) if reader.has_signs else members
    if last and members[0] == Opaque(""):
        members[0] = last
    links, first = [], members[0]
    for place, printed in enumerate(split_chain(chain)):
        (sign,), (operator,) = printed.signs, printed.operators
        left, right = members[place : place + 2]
        if operator == "=" and right == DOTS and chain.operators[place + 1 : place + 2] == ("=",):
            members[place + 1] = left  # a = ... = b says that a = b
            continue
        is_dotted = reader.usage.text.startswith("\\dot", sign.start) and not is_numeric(right)
        operator = "=" if operator in ("==", "equiv") or is_dotted else operator
        first = first if operator == "=" else left
        earlier = tuple(members[:place][:MOST_EARLIER])
        links.append(Link(sign, operator, left, right, first, printed, None, not place))
        links[-1].earlier, links[-1].slopes = earlier, tuple(reader.slopes.values())
        links[-1].opening = chain.members[0]
        first = first if operator == "=" else right
    return links


def _label(brace: Braced, reader: Reader) -> Link:
    """A label that is one symbol names the part. Any other says something of it."""
    body, label, operator = reader.read(brace.body), reader.read(brace.label), brace.operator or "="
    printed = Relation((brace.body, brace.label), (operator,))
    if isinstance(label, Name) and not brace.operator:
        return Link(brace.sign, operator, label, body, label, printed, Reach.SECTION)
    return Link(brace.sign, operator, body, label, body, printed, None, starts_chain=False)


def _reach(link: Link, chain: list[Link], marks: list[Mark], text: str) -> Reach | None:
    start, end = link.sign
    if link.operator == "=" and (is_head(link.left) or is_head(link.right)):
        is_labelled = DEFINING_LABEL.search(text, max(start - 50, 0), start)
        if is_labelled or DEFINING_SIGN.match(text, start) or text[end : end + 1] == ":":
            return Reach.FILE
    is_equation = link.operator == "="
    if not (link.starts_chain or link.is_plain):
        is_between = len(chain) == 2 and not is_equation and chain[0].operator != "="
        if not is_between:
            return None  # in "let m = (a + b)/2 = ...", only the first link defines
    is_named = isinstance(link.right, Name) and link.right not in walk(link.left)
    defines = is_equation and (is_head(link.left) or is_named)
    for mark in marks:
        if (mark.only_defines and not defines) or (mark.only_bounds and not link.is_plain):
            continue
        if is_equation and not defines and mark.words.startswith(("where", "with", "fix", "(?<!")):
            continue  # these name things; an equation between two expressions is a result
        return mark.reach
    return None
