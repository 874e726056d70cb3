"""A property that the text defines by a formula, and what it says of a later variable."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from concentration.gate.notation.families import names_in
from concentration.gate.notation.limits import Limit, limit_on
from concentration.gate.notation.marks import FORMULA
from concentration.gate.notation.passages import Passage, is_alternative
from concentration.gate.notation.scenes import Clause, Scenes
from concentration.gate.notation.wording import says_only
from concentration.language.syntax.tree import Call, Name, Node, Power, Relation, Span, replaced
from concentration.language.syntax.views import is_simple, number
from concentration.patterns import regex

NAMING = regex(  # the words between a variable and the "if" of its property
    rf"(?:\b(?:definition|say|call)\b[^{FORMULA}]*|\A(?:an? )?(?:[\w-]+ ){{0,3}}?(?={FORMULA} is ))"
    rf"{FORMULA} (?:is |are )?(?:called |said to be |an? )*(?:{FORMULA} ?-)?"
    rf"(?P<name>(?:sub-?)?[a-z]+(?:-[a-z]+)?) [^,]*?\b(?:if|when) (?:, )?(?:for [^,]*, )?\Z"
)
SUCH = r"\bsuch an? (?:random )?variable|\bthis (?:property|condition)"
PARAMETERS = r"parameters?|variance (?:proxy|factor)|constants?|norm"
RATES = (Name("lambda"), Name("s"), Name("t"))


class Property(NamedTuple):
    name: str
    subject: Name
    parameters: list[Node]
    passage: Passage
    limit: Limit | None
    rate: Node | None  # the λ of "for all λ"


def property_in(passage: Passage, scenes: Scenes) -> Property | None:
    """As in "we call X sub-Gaussian with parameter σ if ..."."""
    found = passage.lead.endswith(("if ", "when ", ", ")) and NAMING.search(passage.lead)
    if not (found and passage.links) or passage.links[0].is_plain:
        return None
    if is_alternative(passage, scenes.document.text):
        return None
    own, sentence = passage.formula.span, scenes.sentence(passage.formula)
    count = found[0].partition(" if ")[0].count(FORMULA)
    before = scenes.formulas_in(Span(sentence.start, own.start))[-found[0].count(FORMULA) :]
    trees = list(map(scenes.tree_of, before[:count]))
    if not (trees and isinstance(trees[0], Name)):
        return None
    named = set[str]().union(*map(names_in, trees))
    rate = next((x for x in RATES if x.name in names_in(passage.tree) - named), None)
    limit = limit_on(passage, scenes.passages_in(Span(own.end, sentence.end)))
    return Property(_plain(found["name"]), trees[0], trees[1:], passage, limit, rate)


def applied(
    properties: Sequence[Property], clauses: Sequence[Clause], names: set[str]
) -> Iterator[tuple[Node, list[Node] | None]]:
    """The premise of each property that a clause gives to one of ``names``, and its ranges."""
    for clause, following in zip_longest(clauses, clauses[1:]):
        if not (clause.subjects and names & names_in(clause.subjects[0])):
            continue
        clause = clause._replace(words=_plain(clause.words))
        if following and re.match(rf"with (?:the )?(?:{PARAMETERS}) ", following.words):
            clause = clause._replace(trees=clause.trees + following.trees)
        named = [x for x in properties if f" {x.name} " in f" {clause.words} "]
        for found in (properties if re.search(SUCH, clause.words) and not named else named)[-1:]:
            if not says_only(clause, f"{found.name}|{SUCH}|{PARAMETERS}"):
                continue
            letters = _letters(found, clause, names)
            ranges = found.limit and [replaced(x, letters) for x in found.limit.ranges]
            yield replaced(found.passage.links[0].printed, letters), ranges


def _letters(found: Property, clause: Clause, names: set[str]) -> dict[Node, Node]:
    """What stands for the variable, the parameters and the rate of a definition."""
    letters: dict[Node, Node] = {found.subject: clause.subjects[0]}
    for pair in zip(found.parameters, clause.trees[1:], strict=False):
        own, given = (x.members[0] if isinstance(x, Relation) else x for x in pair)  # of σ > 0
        if is_simple(own):
            letters[own] = given
        elif isinstance(own, Power) and own.exponent == number(2) and own != given:
            letters |= {own: given, own.base: Call("sqrt", (given,))}
    if found.rate and names.isdisjoint(names_in(found.rate)):
        letters[found.rate] = next((x for x in RATES if x.name in names), found.rate)
    return letters


def _plain(words: str) -> str:
    return words.replace("sub-", "sub").replace(" -", " ")
