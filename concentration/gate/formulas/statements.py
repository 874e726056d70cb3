"""What a printed formula says: its links and side clauses, or else its value."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from typing import NamedTuple

from concentration.errors import InputError
from concentration.gate.formulas.declarations import Notation
from concentration.gate.formulas.symbol_reader import Ambiguous, Argument, Notes, Scope
from concentration.gate.formulas.to_terms import Reader
from concentration.language.syntax.tree import (
    Braced,
    Listing,
    Name,
    Node,
    Number,
    Quantified,
    Relation,
    Span,
    Sum,
    Text,
    walk,
)
from concentration.language.syntax.views import (
    DOTS,
    INFINITY,
    REALS,
    clauses_of,
    is_simple,
    items_of,
    split_chain,
)
from concentration.patterns import regex
from concentration.prover.kernel import (
    NATURAL,
    OUTCOME,
    Term,
    all_of,
    almost_surely,
    as_term,
    converges,
    symbol,
)
from concentration.prover.terms.matching import match
from concentration.prover.terms.views import COMPARISONS, has_operator, is_random, needs, negated
from concentration.prover.terms.walking import all_parts

CONDITION = regex(
    r"(for( (all|every|each|any))?|if|when|whenever|given|provided( that)?)( fixed| real)*"
)
FOR_ALL = regex(r"for (all|every|each|any)")
EQUALITY = regex(r"(with )?equality (at|when|if|for)")
ASIDES, CONSEQUENCES = ("where", "with"), ("then", "so", "hence", "thus")


class Link(NamedTuple):
    """What one relation sign says. The sign of ``x ∈ [0, 1]`` has two links."""

    claim: Term
    node: Relation | None = None
    conditions: tuple[Term, ...] = ()  # for its derivatives to exist
    limit: tuple[Term, ...] = ()  # the two sides of an arrow

    @property
    def operator(self) -> str:
        """One of ``=``, ``<=``, ``<``, ``!=`` and ``to``; empty for "A or B", say."""
        if self.limit:
            return "to"
        denied = negated(self.claim)
        if denied is not None and denied.op == "=":
            return "!="
        return self.claim.op if self.claim.op in COMPARISONS else ""

    @property
    def sides(self) -> tuple[Term, ...]:
        comparison = self.claim.args[0] if self.operator == "!=" else self.claim
        return self.limit or (comparison.args if self.operator else ())

    @property
    def goal(self) -> Term:
        return as_stated(self.claim)

    @property
    def needs(self) -> list[Term]:
        """What must hold for it to be defined."""
        conditions = (each for claim in self.conditions for each in (*needs(claim), claim))
        return [*needs(self.goal), *conditions]


@dataclass
class Statement:
    links: list[Link] = field(default_factory=list)
    ends: list[Link] = field(default_factory=list)  # what each longer chain says as a whole
    unread: list[tuple[Node, str]] = field(default_factory=list)  # a link or all of it, and why
    expansions: dict[Node, Expansion] = field(default_factory=dict)  # some of the unread
    conditions: list[Relation] = field(default_factory=list)
    general: set[str] = field(default_factory=set)  # the t of "for every t"
    universal: list[Relation | Name] = field(default_factory=list)  # all that follows "for all"
    value: Term | None = None
    value_needs: list[Term] = field(default_factory=list)

    @property
    def subjects(self) -> set[str]:
        """The symbols of "for all x" and "for all x > 0"."""
        members = (set(getattr(each, "members", ())) - {REALS, INFINITY} for each in self.universal)
        sides = [[x for x in each if type(x) is Name] for each in members]
        return {names[0].name for names in sides if len(names) == 1} | self.general

    @cached_property
    def claim(self) -> Term:
        return all_of(*(link.claim for link in self.links))

    @property
    def needs(self) -> list[Term]:
        return [*self.value_needs, *(need for link in self.links for need in link.needs)]


@lru_cache(maxsize=4096)
def as_stated(claim: Term) -> Term:
    """A conditional expectation is determined almost surely, and so is what is said of it."""
    is_open = any(part.op == "conditional" and is_random(part) for part in all_parts(claim))
    return almost_surely(claim) if is_open else claim


def is_conditional(claim: Term) -> bool:
    return has_operator(claim, "conditional")


def is_on_the_past(claim: Term) -> bool:
    """Whether it conditions, or says that a variable is a function of others."""
    binders = [part.args[0].data for part in all_parts(claim) if part.op == "forall"]
    return is_conditional(claim) or binders.count(OUTCOME) > 1


def statement_of(whole: Node, notation: Notation, notes: Notes) -> Statement:
    statement = Statement()

    def read(link: Relation, scope: Scope | None = None) -> None:
        reader = Reader(notation, whole, notes, scope)
        try:
            claims = _rounded(link, reader) or reader.link(link.operators[0], *link.members)
            _check_suprema(claims, notes)
            limit = tuple(map(reader.term, link.members)) if link.operators == ("to",) else ()
        except InputError as error:
            statement.unread.append((link, f"this link cannot be read: {error}"))
            notes.is_ambiguous |= isinstance(error, Ambiguous)
            with suppress(InputError):
                if expansion := printed_expansion(link, notation, notes):
                    statement.expansions[link] = expansion
            return
        statement.links += [Link(claim, link, tuple(reader.conditions), limit) for claim in claims]
        read_labels(reader.braces)

    def read_labels(braces: list[Braced]) -> None:
        for brace in braces:
            is_new_name = isinstance(brace.label, Name) and not notation.definition(brace.label, 0)
            is_name = is_new_name and list(walk(whole)).count(brace.label) == 1
            if brace.sign not in labelled and (brace.operator or not is_name):
                labelled.add(brace.sign)
                sides, operator = (brace.body, brace.label), brace.operator or "="
                read(Relation(sides, (operator,), signs=(brace.sign,), span=brace.span))

    labelled: set[Span] = set()
    match whole:
        case Listing((Relation() as event,), "\\{\\}"):
            whole = event
    if not any(isinstance(clause, Relation | Quantified) for clause in items_of(whole)):
        reader = Reader(notation, whole, notes)
        statement.value = reader.term(whole)
        statement.value_needs = [*needs(statement.value), *reader.conditions]
        read_labels(reader.braces)
        return statement
    stated, point = _without_equality(whole)
    match items_of(stated):
        case (*rest, Text(words), Relation((Name(_, ()) as growing, Name("infty")), ("to",))) if (
            rest and words.strip(" ,") in ("as", "for", "when")
        ):
            notation.growing, stated = growing, Listing(tuple(rest))
    for clause, is_condition, is_universal in _clauses(stated):
        if is_universal:
            _check_free(clause, notation)
            statement.universal.append(clause)
        if isinstance(clause, Name):
            statement.general.add(clause.name)
        elif is_condition:
            statement.conditions.append(clause)
        else:
            known = len(statement.unread)
            for link in split_chain(clause):
                read(link)
            if (
                len(statement.unread) == known
                and (outer := _ends(clause))
                and not _rounded(split_chain(clause)[-1], Reader(notation, whole, notes))
            ):
                statement.ends.append(Link(Reader(notation, whole, notes).claim(outer), outer))
    if point and (last := statement.links[-1].node if statement.links else None):
        name, value = point.members
        assert isinstance(name, Name)
        equality = replace(point, members=last.members)
        read(equality, {name.name.rstrip("*"): Argument(value, {}, frozenset())})
    if not (statement.links or statement.unread):
        raise InputError("it states nothing but conditions")
    return statement


def _check_suprema(claims: list[Term], notes: Notes) -> None:
    """A supremum is read as the maximum of a finite class. Only ≤ and = outlast the limit.

    So does the event t < sup under a sum over the class. A link that counts it has made it finite.
    """
    within = [part for claim in claims for part in all_parts(claim)] if notes.suprema else []
    counted = {x for part in within if part.op not in ("maximum", "sum") for x in part.args}
    summed = {part.args[0] for part in within if part.op == "sum"}
    events = {x.args[0] for x in within if x.op == "indicator"}
    for part in (x for x in within if x.op in ("<", "implies") or x in events):
        is_above = part in events and part.op == "<" and part.args[1].op == "maximum"
        uncounted = notes.suprema - counted - (summed if is_above else set())
        if any(x.op == "maximum" and x.args[0] in uncounted for x in all_parts(part)):
            raise InputError("a supremum may not be attained: write max if the class is finite")


def _check_free(clause: Relation | Name, notation: Notation) -> None:
    """The symbol of "for all x" must be able to take all those values."""
    is_real = isinstance(clause, Relation) and REALS in clause.members
    name = clause.members[0] if isinstance(clause, Relation) and is_real else clause
    if not isinstance(name, Name) or name.subscript:
        return
    if notation.definition(name, 0) or (is_real and notation.is_whole(name.name)):
        raise InputError(f"it speaks of all {name.name}, and its claim allows only some")


def _rounded(link: Relation, reader: Reader) -> list[Term]:
    """A constant is printed to the nearest last digit, as in ln 20 = 2.996."""
    left, right = link.members
    if link.operators[0] not in ("=", "≈") or not isinstance(right, Number) or right.percent:
        return []
    places = right.value.as_tuple().exponent
    if not isinstance(places, int) or places >= 0 or (value := reader.term(left)).free:
        return []
    printed, half = Fraction(right.value), Fraction(10) ** places / 2
    if value is as_term(printed):
        return []
    reader.notes.assumed[f"{right.value} is rounded"] = None
    return [printed - half <= value, value <= printed + half]


def _without_equality(whole: Node) -> tuple[Node, Relation | None]:
    """The formula before "with equality at x = 1", and that point."""
    match items_of(whole):
        case (Relation((_, _)) as link, Text(words), Relation((Name(_, ()), _), ("=",)) as point):
            if EQUALITY.fullmatch(words.lower().strip(" ,.")):
                return link, point
    return whole, None


class _Clause(NamedTuple):
    node: Relation | Name  # a name is that of "for all"
    is_condition: bool  # on the others
    is_universal: bool = False


def _clauses(whole: Node) -> Iterator[_Clause]:
    is_condition = is_assumed = is_universal = is_after_word = False
    asserts = True  # "so t > 0" states a range, where ", t > 0" assumes it
    words = ""
    for clause in clauses_of(whole):
        while isinstance(clause, Quantified) and clause.quantifier == "forall":
            if not isinstance(clause.variable, Relation | Name):
                raise InputError("a symbol or its range must follow \\forall")
            yield _Clause(clause.variable, True, True)
            clause = clause.body
        if isinstance(clause, Text):
            words = clause.text.lower().strip(" ,.")
            if not (CONDITION.fullmatch(words) or words in (*ASIDES, *CONSEQUENCES, "and")):
                raise InputError(f"'{clause.text}' between statements cannot be decided")
            if is_condition and CONDITION.fullmatch(words) and not is_after_word:
                raise InputError("it has several cases: print each as a formula of its own")
            if words != "and":
                is_condition = bool(CONDITION.fullmatch(words))
                is_universal = bool(FOR_ALL.match(words))
            asserts = words in CONSEQUENCES or (words == "and" and not is_assumed)
        elif isinstance(clause, Relation):
            if is_condition and not is_after_word and Name not in map(type, clause.members):
                raise InputError("a further condition may be a statement: put 'and' or 'so' first")
            is_assumed = is_condition or (not asserts and _is_range(clause))
            yield _Clause(clause, is_assumed, is_universal)
            asserts = asserts and is_assumed
        elif is_condition and words.startswith(("for", "and")) and is_simple(clause):
            assert isinstance(clause, Name)
            is_real = words.endswith("real")
            node = Relation((clause, REALS), ("in",), span=clause.span) if is_real else clause
            yield _Clause(node, True, True)
        else:
            raise InputError("each of its clauses must compare two sides")
        is_after_word = isinstance(clause, Text)


def _is_range(clause: Relation) -> bool:
    """Whether it only puts one symbol between numbers, as t > 0 does."""
    names = [x for x in walk(clause) if isinstance(x, Name) and x not in (INFINITY, REALS)]
    return len(names) == 1 and names[0] in clause.members and "=" not in clause.operators


def _ends(chain: Relation) -> Relation | None:
    for order in (("=", "<=", "<"), ("=", ">=", ">")):
        if len(chain.operators) > 1 and set(chain.operators) <= set(order):
            sides = (chain.members[0], chain.members[-1])
            return Relation(sides, (max(chain.operators, key=order.index),), span=chain.span)
    return None


_SEQUENCE, _LIMIT = symbol("#sequence", NATURAL), symbol("#limit")
_CONVERGES = converges(_SEQUENCE, _LIMIT)


class Expansion(NamedTuple):
    value: Term
    start: Term  # the sum of the first terms
    length: int  # and their number


def printed_expansion(link: Relation, notation: Notation, notes: Notes) -> Expansion | None:
    def read(node: Node) -> Term:
        return Reader(notation, link, notes).term(node)

    for value, series in (link.members, link.members[::-1]):
        if link.operators == ("=",) and isinstance(series, Sum) and series.terms[-1] == DOTS:
            terms = series.terms[:-1]
            return Expansion(read(value), read(Sum(terms)), len(terms))
    return None


def stated_expansion(claim: Term, count: int) -> Expansion | None:
    """The same of a statement that partial sums converge."""
    values = match(_CONVERGES, claim, _CONVERGES.free)
    if not values:
        return None
    return Expansion(values[_LIMIT], _written_out(values[_SEQUENCE](count)), count)


def _written_out(term: Term) -> Term:
    if term.op not in ("sum", "product") or term.args[0].op != "number":
        return Term(term.op, tuple(map(_written_out, term.args)), term.data)
    members = [_written_out(term.args[1](place)) for place in range(int(term.args[0].data))]
    join = Term.__add__ if term.op == "sum" else Term.__mul__
    return reduce(join, members) if members else as_term(int(term.op == "product"))
