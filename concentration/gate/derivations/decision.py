"""Decides one link: first as it stands, then with more and more of what the text has said."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import chain

from concentration.gate.derivations.attempts import NOTHING, Attempt, attempt_with, try_out
from concentration.gate.derivations.calculus_notation import is_by_parts, with_constant_gap
from concentration.gate.derivations.consequences import by_rewriting, with_equations
from concentration.gate.derivations.customs import units_in, usual_definitions, with_customs
from concentration.gate.derivations.recurrences import PLACES, first_terms
from concentration.gate.derivations.trial import Budget, Finding, Result
from concentration.gate.notation.context import Context
from concentration.gate.notation.definitions import Definition, Unfolder, as_slope, atoms_of, key_of
from concentration.gate.notation.families import family, names_in, spelled
from concentration.gate.notation.links import Link
from concentration.language.syntax.tree import (
    Apply,
    Derivative,
    Listing,
    Name,
    Node,
    Power,
    Product,
    Relation,
    replaced,
    walk,
)
from concentration.language.syntax.views import bound_in, is_call, is_limit, is_statistic, values_in
from concentration.language.values.scope import Scope

STEPS = 250_000  # for all the trials of one link
MOST_TERMS = 3  # of a sequence that are replaced in turn


def attempts_at(link: Link, context: Context, scope: Scope) -> list[Attempt]:
    """The attempts that were made, of which only the last can have agreed."""
    budget, made = Budget(STEPS), []
    for attempt in _attempts(link, context):
        made.append(attempt)
        names = sorted(names_in(Listing((attempt.link, *attempt.conditions))))
        key = attempt.link, *attempt.conditions, *attempt.equations, *map(context.state_of, names)
        if (known := context.tried.get(key)) is None:  # a book repeats its formulas
            try_out(attempt, context, scope, budget)
            known = context.tried[key] = attempt.kinds, attempt.result
        attempt.kinds, attempt.result = known
        if attempt.result.is_partial and _says_it_has_a_value(attempt, context):
            attempt.result = Result(Finding.OPEN, "in a part of its range one side has no value")
        if units_in(attempt.link, context) and any(is_call(x, "abs") for x in walk(attempt.link)):
            attempt.result = Result(Finding.OPEN, "it has the modulus of a complex number")
        if attempt.result.finding is Finding.AGREES or budget.steps <= 0:
            break
    return made


def _says_it_has_a_value(attempt: Attempt, context: Context) -> bool:
    """So does a link that finds a limit, or whose own sentence gives the range of each symbol."""
    if sum(any(map(is_limit, walk(side))) for side in attempt.link.members) == 1:
        return True
    kinds, here = attempt.kinds, context.sentence
    bound = set(map(family, bound_in(attempt.link)))
    told = set().union(*(fact.names for fact in attempt.hypotheses if fact.sentence == here))
    reals = kinds.names - bound - kinds.whole.keys()
    powers = (x for x in walk(attempt.link) if isinstance(x, Power))
    ratios = [names_in(x.base) for x in powers if names_in(x.exponent) & kinds.indices]
    reals = reals & set().union(*ratios) or reals  # a series converges whatever its factor is
    return bool(reals) and reals - told <= kinds.unrestricted


def circumstances_of(link: Link, context: Context) -> Hashable:
    """All that the verdict on a copy of an inequality hangs on, or None if that is too much."""
    if link.operator in ("=", "propto") or context.inequality_before(link):
        return None
    if (known := context.tried.get(sides := (id(link.left), id(link.right)))) is None:
        atoms = atoms_of(link.left) | atoms_of(link.right)
        keys = {key_of(_without_primes(x) if type(x) is Apply else x) for x in atoms}
        keys |= set(map(key_of, atoms))
        known = context.tried[sides] = keys, _has_chance(atoms), names_in(link.statement), link
    keys, has_chance, names, _ = known
    for key in keys:
        if not (has_chance and context.place_of_value(key) is not None) and context.definitions(
            key
        ):
            return None
    facts = context.hypotheses(names)
    states = map(context.state_of, sorted(names.union(*(fact.names for fact in facts))))
    return sides, link.operator, *states, *(fact.text for fact in facts)


def _has_chance(atoms: set[Node]) -> bool:
    return any(is_call(atom, "Pr") for atom in atoms)


def _replaceable(atoms: set[Node], link: Link, context: Context) -> set[Node]:
    """The t of a tail bound is any t, whatever value an example has given it."""
    atoms = atoms | {_without_primes(x) for x in atoms if isinstance(x, Apply)}
    if link.operator != "=" and _has_chance(atoms):
        return {x for x in atoms if context.place_of_value(key_of(x)) is None}
    return atoms


def _ties_u_to_v(context: Context) -> bool:
    return any(y in each.names for x, y in ("uv", "vu") for each in context.definitions(x)[:1])


def _attempts(link: Link, context: Context) -> Iterator[Attempt]:
    """The order is fixed, and each attempt uses only what the text says."""
    sides, seen = (link.left, link.right), set()
    if link.operator == "=" and is_by_parts(Listing(sides)) and not _ties_u_to_v(context):
        yield from _by_custom(link, context)
        return
    lefts, rights = map(atoms_of, sides)
    shared, choices = frozenset(lefts & rights), 1
    atoms = _replaceable(lefts | rights, link, context)
    ways = [(0, NOTHING, 0), (1, shared, 0), (1, NOTHING, 0), (2, shared, 0), (4, NOTHING, 0)]
    ways += [(1, shared, 1), (1, shared, 2), (1, shared, 3), (4, NOTHING, 1)]
    stale = _stale_values(sides, lefts | rights, context)
    plain: list[Attempt] = []
    deepest: list[Attempt] = []
    is_defined = any(context.definitions(key_of(x)) for x in atoms)
    for depth, kept, skip in chain(ways, _ways_to_meet(link, context)) if is_defined else ways[:1]:
        if skip >= choices:
            continue
        unfolder = Unfolder(context.definitions, skip)
        unfolded = tuple(unfolder.unfolded(side, depth, kept | stale) for side in sides)
        choices = max(choices, unfolder.choices)
        if depth and not unfolder.used:
            if not kept:
                break
        elif unfolded not in seen:
            seen.add(unfolded)
            attempt = attempt_with(link, unfolded, unfolder, context, depth if not kept else 0)
            plain += [attempt] * (not depth or (depth == 1 and kept is shared and not skip))
            deepest = [attempt] if depth > 1 and not skip else deepest
            yield attempt
    if link.operator != "=":
        if plain and (fact := context.inequality_before(link)):
            first = plain[0]
            facts, conditions = [*first.hypotheses, fact], [*first.conditions, fact.relation]
            yield Attempt(first.link, [], facts, conditions, follows=True)
    else:
        yield from _by_recurrence(link, (lefts ^ rights), context)
        yield from _by_custom(link, context)
        yield from _by_antiderivative(link, context)
        if gaps := with_constant_gap(*sides):
            attempt = attempt_with(link, gaps, Unfolder(context.definitions), context, 0)
            yield replace(attempt, customs=["const may be another number on each side"])
        for attempt in plain:
            yield from with_equations(attempt, link, context)
        yield from by_rewriting([*plain, *deepest], link, context)
        if found := first_terms(sides, context):
            sums, used, index = found
            custom = f"{spelled(index)} is from {PLACES[0]} to {PLACES[-1]}"
            attempt = attempt_with(link, sums, Unfolder(context.definitions), context, 0)
            yield replace(attempt, definitions=used, customs=[custom])


def _ways_to_meet(link: Link, context: Context) -> Iterator[tuple[int, frozenset[Node], int]]:
    """Definitions are put into one side alone, and then into both until they meet."""

    def reached(side: Node) -> frozenset[Node]:
        steps = (Unfolder(context.definitions).unfolded(side, k, NOTHING) for k in range(4))
        return NOTHING.union(*map(atoms_of, steps))

    if link.operator == "=":
        yield from ((1, frozenset(atoms_of(side)), 0) for side in (link.right, link.left))
        yield 1, frozenset((link.left, *atoms_of(link.right))), 0
        yield 4, reached(link.left) & reached(link.right), 0


def _by_recurrence(link: Link, unshared: set[Node], context: Context) -> Iterator[Attempt]:
    """Of several terms of one sequence, only one is replaced, and then perhaps its successor."""
    atoms = atoms_of(link.statement) | atoms_of(link.left)
    counts = Counter(map(key_of, atoms))
    terms = [x for x in unshared if isinstance(x, Name | Apply) and counts[key_of(x)] > 1]
    terms = [x for x in terms if any(each.parameters for each in context.definitions(key_of(x)))]
    for term in sorted(terms, key=lambda x: (x.span, spelled(x)))[:MOST_TERMS]:
        unfolder = Unfolder(context.definitions)
        sides: tuple[Node, ...] = (link.left, link.right)
        following: Node | None = term
        for _ in range(2):
            if following is None or not (found := unfolder.find(following, ())):
                break
            unfolder.used[found[0]] = None
            sides = tuple(replaced(side, {following: found[1]}) for side in sides)
            yield attempt_with(link, sides, unfolder, context, 0)
            following = next((x for x in walk(found[1]) if key_of(x) == key_of(term)), None)


def _by_custom(link: Link, context: Context) -> Iterator[Attempt]:
    """With what books take for granted, first as it stands and then with the definitions."""

    def plain(key: str) -> list[Definition]:  # what is said of a mean is left to the customs
        found = [x for x in context.definitions(key) if not is_statistic(x.said.members[0])]
        return found + usual_definitions(key, context)

    seen, choices = set(), 1
    for depth, skip in ((0, 0), (4, 0), (4, 1)):
        if skip >= choices:
            break
        unfolder = Unfolder(plain, skip)
        sides = Listing(
            tuple(unfolder.unfolded(x, depth, NOTHING) for x in (link.left, link.right))
        )
        choices += any(usual_definitions(key_of(x.head), context) for x in unfolder.used)
        if sides not in seen:
            seen.add(sides)
            rewritten, customs = with_customs(sides, context)
            if rewritten != sides or any(x.place < 0 for x in unfolder.used):
                items = tuple(unfolder.unfolded(x, depth, NOTHING) for x in rewritten.items)
                attempt = attempt_with(link, items, unfolder, context, depth)
                yield replace(attempt, customs=customs)


def _by_antiderivative(link: Link, context: Context) -> Iterator[Attempt]:
    """After dv = g(x) dx, the v may be any function with the slope g."""
    for said in context.definitions(f"d {key_of(link.left)}")[:1] if link.starts_chain else ():
        for step in (x for x in values_in(said.body) if x.name.startswith("d ")):
            slope = Derivative(link.right, replace(step, name=step.name[2:]))
            sides = Product((slope, step)), said.body
            yield Attempt(Relation(sides, ("=",)), [said], customs=["any antiderivative will do"])


def _stale_values(sides: tuple[Node, ...], atoms: set[Node], context: Context) -> frozenset[Node]:
    """The n = 1 of an earlier sentence was a special case, if both sides still depend on n."""
    places = {x: context.place_of_value(family(x)) for x in atoms if type(x) is Name}
    old = frozenset[Node](x for x, at in places.items() if at and at < context.sentence_start)
    if not old:
        return old
    unfolded = (Unfolder(context.definitions).unfolded(side, 4, old) for side in sides)
    moved = {x.variable for side in sides for x in walk(side) if type(x) is Derivative}
    return old & moved | old.intersection(*map(values_in, unfolded))


def _without_primes(value: Apply) -> Apply:
    return Apply((as_slope(value) or [value.head])[0], ())
