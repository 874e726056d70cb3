"""Splits passages into members at their relations, and finds every number and numeric chain."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import chain
from operator import attrgetter

from concentration.gate.manuscript.batches import in_batches
from concentration.gate.manuscript.document import Formula, is_within
from concentration.gate.manuscript.numerals import NUMERALS, is_about, is_all_of, numbers_in
from concentration.gate.manuscript.passages import Passage, Piece, lone_number, passages
from concentration.gate.manuscript.printed import EQUALITIES, Chain, Member, Printed, Role, as_tree
from concentration.gate.manuscript.roles import (
    CONSTANTS,
    has_symbol,
    mark_arrays,
    mark_in_formula,
    mark_in_prose,
    mark_limits,
    mark_small_results,
    mark_subjects,
)
from concentration.gate.manuscript.units import MULTIPLIERS, NEXT_WORD, UNITS, multiplier_at
from concentration.language.records import changed
from concentration.language.syntax.mathematics import NotationParser
from concentration.language.syntax.pratt import ParseError
from concentration.language.syntax.tex import scan_latex
from concentration.language.syntax.tokens import Kind, Token
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Iterated,
    Listing,
    Name,
    Node,
    Number,
    Product,
    Relation,
    Span,
    span_of,
    substitute,
    walk,
)
from concentration.patterns import regex

TAKES_BRACKETS = {Kind.NAME, Kind.WORD, Kind.FUNCTION, Kind.COMMAND, Kind.MARK}
ARITHMETIC = {Kind.NUMBER, Kind.OPERATOR, Kind.OPEN, Kind.CLOSE, Kind.COMMAND, Kind.FUNCTION}
INDEXED = ("sum", "product")
NO_VALUE = {"Pr", "E", "Var", "pm", "union", "intersection", "exists", "forall"}
NOT_ARITHMETIC = {Kind.WORD, Kind.OTHER, Kind.MARK, Kind.ACCENT}
NOT_EVALUATED = {"...", "equiv", "\\pmod", "==", "!=", "\\bmod", "\\gcd", "gcd", "lcm"}
ARRAYS = {"matrix", "column", "\\{"}  # whose every entry is a result
PER_CENT = regex(r"(?:[$*}]|\\\))*+\s++per\s?cent\b")
NUMERIC = r"(?:[-+*/^!()\d.\s]|\\(?:[dt]?frac|sqrt|[lc]?dots?|times|left|right))"
BRACE = regex(
    rf"brace\s*\{{((?:{NUMERIC}|\{{{NUMERIC}*+\}})++)\}}\s*[_^]\s*"
    r"(?:\{[\s=]*(?=[-\d.]++\s*\}))?((?<![_^])-?\d++(?:\.\d++)?|\d)"
)
UNLISTED = (Role.SMALL, Role.SYMBOLIC)
BATCH = 200  # passages
SHORT = 10  # a numeral of fewer signs needs no parser
DIVIDING = {Kind.RELATION, Kind.STOP, Kind.OPEN, Kind.CLOSE}
KIND, TEXT = attrgetter("kind"), attrgetter("text")

Clause = tuple[list[list[Token]], list[str]]
Repeats = dict[tuple[str, int, bool], tuple[int, list[Printed]]]  # of formulas in symbols


def numbers_and_chains(
    text: str, formulas: list[Formula], cells: list[Span]
) -> tuple[list[Printed], list[Chain]]:
    """Every number of a text with its role, and every chain with two or more numeric members."""
    numbers: list[Printed] = []
    chains: list[Chain] = []
    read = partial(_read_all, text, [each.span for each in formulas], Repeats())
    for found, more in in_batches(read, list(passages(text, formulas, cells)), BATCH):
        numbers += found
        chains += more
    _mark_percentages(numbers, chains, text)
    _read_braces(numbers, chains, text)
    numbers.sort(key=attrgetter("span"))
    mark_limits(numbers, text)
    mark_small_results(numbers, text)
    mark_arrays(numbers, text)
    return numbers, chains


def _read_all(
    text: str, mathematics: list[Span], symbolic: Repeats, batch: list[list[Piece]]
) -> tuple[list[Printed], list[Chain]]:
    numbers: list[Printed] = []
    chains: list[Chain] = []
    for pieces in batch:
        start, _, is_formula = pieces[0]
        if lone := lone_number(text, pieces):
            found = _with_multipliers(numbers_in([lone], text), text, {}, mathematics)
            if not is_formula:
                mark_in_prose(found, text)
        elif not is_formula:
            found = _read(Passage(text, pieces), mathematics, chains)
        elif (key := (text[start : pieces[-1][1]], len(pieces), is_about(text, start))) in symbolic:
            first, originals = symbolic[key]
            found = [number.moved(start - first) for number in originals]
        else:
            count = len(chains)
            found = _read(Passage(text, pieces), mathematics, chains)
            is_plain = (n.role in UNLISTED and is_within(n.span, mathematics) for n in found)
            if len(chains) == count and all(is_plain):
                symbolic[key] = start, found
        numbers += found
    return numbers, chains


def _read(passage: Passage, formulas: list[Span], chains: list[Chain]) -> list[Printed]:
    """The numbers of a passage, with their roles. Its chains are added to the others."""
    text = passage.text
    in_formulas: list[Printed] = []
    in_prose: list[Printed] = []
    for parts, relations in _clauses(passage.tokens):
        found = [
            [] if NUMERALS.isdisjoint(map(KIND, part)) else _numbers_of(part, passage, formulas)
            for part in parts
        ]
        if relations:
            members = _members(parts, found, passage) if _may_be_a_chain(parts, found) else ()
            if is_chain := sum(member.tree is not None for member in members) > 1:
                chains.append(Chain(members, tuple(relations)))
            mark_subjects(parts, relations, found, text)
            if found[-1] and _is_beyond_reach(parts, relations, found, is_chain):
                is_array = not ARRAYS.isdisjoint(map(TEXT, parts[-1]))
                for number in found[-1] if is_array else found[-1][:1]:
                    number.role = Role.QUANTITY
        for tokens, some in zip(parts, found, strict=True):
            count = len(in_formulas)
            for number in some:
                (in_formulas if is_within(number.span, formulas) else in_prose).append(number)
            if len(in_formulas) > count and len(tokens) > 1:
                mark_in_formula(in_formulas[count:], tokens, text)
    if in_prose:
        mark_in_prose(in_prose, text)
    return in_formulas + in_prose


def _numbers_of(member: list[Token], passage: Passage, formulas: list[Span]) -> list[Printed]:
    text, units = passage.text, passage.units
    is_scaled = (
        len(member) > 2 and units and any(units.get(t.end) in MULTIPLIERS for t in member[:-1])
    )
    numbers = numbers_in(member, text, split_fraction=bool(is_scaled))  # as in 1 over 14 million
    return _with_multipliers(numbers, text, units, formulas)


def _with_multipliers(
    numbers: list[Printed], text: str, units: dict[int, str], formulas: list[Span]
) -> list[Printed]:
    for number in numbers:
        if multiplier := multiplier_at(text, end := number.span.end):
            is_glued = text.startswith((multiplier, "}" + multiplier), end)
            may_be_symbol = is_glued and is_within(number.span, formulas)  # as in 2K
            if not may_be_symbol or (units.get(end) == multiplier and number.role is Role.QUANTITY):
                number.multiplier, number.role = multiplier, Role.QUANTITY
    return numbers


def _clauses(tokens: list[Token]) -> list[Clause]:
    """The members and relations between each two stops, where there is a number among them."""
    if DIVIDING.isdisjoint(map(KIND, tokens)):
        return [([tokens], [])]
    clauses: list[Clause] = []
    parts: list[list[Token]] = []
    relations: list[str] = []
    first = start = 0
    for index in (*_dividers(tokens), len(tokens)):
        parts.append(tokens[start:index])
        start = index + 1
        if index < len(tokens) and tokens[index].kind == Kind.RELATION:
            relations.append(tokens[index].text)
            continue
        if not NUMERALS.isdisjoint(map(KIND, tokens[first:index])):
            clauses.append((parts, relations))
        parts, relations, first = [], [], start
    return clauses


def _dividers(tokens: list[Token]) -> list[int]:
    """Where relations and stops stand, outside the arguments of anything.

    Brackets that hold one, as in "(so 2 + 3 = 5)", and brackets without a partner divide too.
    """
    dividers: list[int] = []
    opened: list[int] = []  # the place of each open bracket in `dividers`
    for index, token in enumerate(tokens):
        if (kind := token.kind) not in DIVIDING:
            continue
        if kind == Kind.OPEN:
            opened.append(len(dividers))
        elif kind == Kind.CLOSE and opened:
            first = opened.pop()
            if first == len(dividers) - 1 or _is_argument(tokens, dividers[first]):
                del dividers[first:]
                continue
        dividers.append(index)
    return dividers


def _is_argument(tokens: list[Token], bracket: int) -> bool:
    if tokens[bracket].text in ("\\{", "matrix", "rows") or bracket == 0:
        return tokens[bracket].text in ("\\{", "matrix")
    before = tokens[bracket - 1]
    return before.kind in TAKES_BRACKETS or before.text in ("^", "_", "}", "\\gcd")


def _may_be_a_chain(parts: list[list[Token]], found: list[list[Printed]]) -> bool:
    """Whether two members hold a number, or are a constant or a function of one."""
    with_numbers = len(found) - found.count([])
    if with_numbers > 1:  # columns on every side are vectors, and no binomial coefficients
        return not all("column" in map(TEXT, part) for part in parts)
    short = (part for part in parts if part and (len(part) == 1 or part[0].kind == Kind.FUNCTION))
    return with_numbers + sum(any(token.text in CONSTANTS for token in part) for part in short) > 1


def _is_beyond_reach(
    parts: list[list[Token]], relations: list[str], found: list[list[Printed]], is_chain: bool
) -> bool:
    """Whether it is a calculation that is not evaluated, so that even a small result is listed."""
    if sum(map(len, found[:-1])) < 2 and not (found[0] and "sqrt" in map(TEXT, parts[0])):
        return False
    is_unread = not is_chain and relations[-1] in EQUALITIES  # as a sum of vectors is
    is_unread |= not NOT_EVALUATED.isdisjoint(chain(relations, map(TEXT, chain(*parts))))
    return is_unread and not any(has_symbol(part, ("...",)) for part in parts)


def _members(
    parts: list[list[Token]], found: list[list[Printed]], passage: Passage
) -> tuple[Member, ...]:
    members = [_member(tokens, some, passage) for tokens, some in zip(parts, found, strict=True)]
    numeric = [index for index, member in enumerate(members) if member.tree]
    if len(numeric) > 1 and all(members[index].is_number for index in numeric):
        # With nothing else to compute, the first fraction is a division and not a result.
        for index in numeric:
            if isinstance(found[index][0].value, Fraction) and not found[index][0].multiplier:
                found[index] = numbers_in(parts[index], passage.text, split_fraction=True)
                operands, units = tuple(found[index]), _units(found[index], passage)
                members[index] = changed(
                    members[index], numbers=operands, units=units, is_number=False
                )
                break
    last = members[-1]
    if last.units and last.units[-1] not in UNITS and not last.numbers[-1].multiplier:
        # After a calculation the sentence just goes on. A letter is a unit if an operand has one.
        word = any(any(m.units) for m in members) and NEXT_WORD.match(passage.text, last.span.end)
        unit = word[1] if word and len(word[1]) == 1 else last.units[-1] * last.is_number
        if unit != last.units[-1]:
            members[-1] = replace(last, units=(*last.units[:-1], unit))
    return tuple(members)


def _member(tokens: list[Token], numbers: list[Printed], passage: Passage) -> Member:
    span = span_of((tokens[0].start, tokens[-1].end)) if tokens else Span(0, 0)
    tree, ambiguity = _arithmetic(tokens)
    is_number = len(numbers) == 1 and is_all_of(numbers[0], tokens)
    if tree and any(number.multiplier for number in numbers):
        tree = _multiplied(tree, numbers, is_number)
    units, is_number = _units(numbers, passage), is_number and tree is not None
    currencies = passage.currencies(*span) if tree else ()
    return Member(span, tree, tuple(numbers), units, is_number, ambiguity, currencies)


def _multiplied(tree: Node, numbers: list[Printed], is_number: bool) -> Node:
    factors = {
        number.span.end: Number(Decimal(10 ** MULTIPLIERS[number.multiplier]))
        for number in numbers
        if number.multiplier
    }

    def scaled(node: Node) -> Node | None:
        factor = factors.get(node.span.end) if isinstance(node, Number) else None
        return factor and Product((node, factor))

    return Product((tree, *factors.values())) if is_number else substitute(tree, scaled)


def _units(numbers: list[Printed], passage: Passage) -> tuple[str, ...]:
    return tuple([each.multiplier or passage.units.get(each.span.end, "") for each in numbers])


def _arithmetic(tokens: list[Token]) -> tuple[Node | None, str]:
    """The tree of a member that is arithmetic on numbers alone, and any ambiguity in it."""
    if len(tokens) == 1 and tokens[0].kind == Kind.NUMBER and len(tokens[0].text) < SHORT:
        return Number(Decimal(tokens[0].text), span=span_of(tokens[0][2:])), ""
    if has_symbol(tokens) and not any(token.text in INDEXED for token in tokens):
        return None, ""
    kinds, texts = set(map(KIND, tokens)), set(map(TEXT, tokens))
    if not tokens or kinds & NOT_ARITHMETIC or texts & NO_VALUE:
        return None, ""
    try:
        parser = NotationParser(tokens)
        tree = parser.whole()
    except ParseError:
        return None, ""
    is_plain = kinds <= ARITHMETIC and texts.isdisjoint(("\\{", "_"))
    return (tree if is_plain or _holds_only_numbers(tree) else None), str(parser.guess or "")


def _holds_only_numbers(tree: Node) -> bool:
    """Or constants, and the indices of its own sums."""
    nodes = list(walk(tree))
    indices = [node.below for node in nodes if isinstance(node, Iterated)]
    known: set[Node] = {Name(name) for name in CONSTANTS}
    known.update(below.members[0] for below in indices if isinstance(below, Relation))
    return not any(
        isinstance(node, Apply | Listing)
        or (isinstance(node, Call) and node.function == "entry")
        or (isinstance(node, Name) and node not in known)
        or (isinstance(node, Relation) and node not in indices)
        for node in nodes
    )


def _read_braces(numbers: list[Printed], chains: list[Chain], text: str) -> None:
    r"""The 7 of \underbrace{3 + 4}_{7} is a result, though the chain around it is read without."""
    braces = list(BRACE.finditer(text)) if "brace" in text else []
    by_span = {number.span: number for number in numbers} if braces else {}
    for brace in braces:
        body, label = Span(*brace.span(1)), Span(*brace.span(2))
        if not (number := by_span.get(label)):
            if len(brace[2].lstrip("-")) > 1:
                continue
            numbers.append(number := numbers_in(scan_latex(text, *label), text)[0])
        number.role = Role.QUANTITY
        tree, ambiguity = _arithmetic(scan_latex(text, *body))
        if tree and not (ambiguity or isinstance(tree, Number)):
            result = Member(label, as_tree(number), (number,), ("",), is_number=True)
            chains.append(Chain((Member(body, tree, ()), result), ("=",)))


def _mark_percentages(numbers: list[Printed], chains: list[Chain], text: str) -> None:
    """Read "12 percent" as 12%. In a chain the word is a unit, as in "30 + 20 = 50 percent"."""
    if "cent" not in text:
        return
    in_chains = {number for one in chains for each in one.members for number in each.numbers}
    for number in numbers:
        if PER_CENT.match(text, number.span.end) and number not in in_chains:
            number.percent, number.role = True, Role.QUANTITY
