"""Decides one link: first as it stands, then with more and more of what the text has said."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, combinations, islice

from concentration.gate.derivations.calculus_notation import (
    between_two_places,
    combined_limits,
    is_by_parts,
    with_constant_gap,
    with_dependence,
)
from concentration.gate.derivations.customs import (
    sample_means,
    units_in,
    usual_definitions,
    with_customs,
)
from concentration.gate.derivations.indices import has_random_length, meetings, with_value
from concentration.gate.derivations.recurrences import PLACES, first_terms
from concentration.gate.derivations.sampling import SIGNS
from concentration.gate.derivations.trial import TOO_MUCH, Budget, Finding, Result, Trial
from concentration.gate.notation.context import Context, Fact
from concentration.gate.notation.definitions import (
    Definition,
    Unfolder,
    as_slope,
    atoms_of,
    is_head,
    key_of,
)
from concentration.gate.notation.families import (
    family,
    has_label,
    is_capital,
    letter,
    names_in,
    shown,
    spelled,
)
from concentration.gate.notation.kinds import FORMS, Kinds, kinds_of
from concentration.gate.notation.links import Link
from concentration.gate.notation.reaches import is_free
from concentration.language.syntax.tree import (
    Apply,
    Derivative,
    Iterated,
    Listing,
    Name,
    Negative,
    Node,
    Power,
    Product,
    Quotient,
    Relation,
    children,
    replaced,
    substitute,
    walk,
)
from concentration.language.syntax.views import (
    ZERO,
    bound_by,
    bound_in,
    has_statistic,
    is_call,
    is_limit,
    is_numeric,
    is_simple,
    is_statistic,
    product,
    values_in,
)
from concentration.language.values.scope import Scope

STEPS = 250_000  # for all the trials of one link
MOST_TERMS = 3  # of a sequence that are replaced in turn
RANDOM_LENGTH = "the number of terms of a sum may be random"
PRIMED: Node = Name("y'")
NOTHING: frozenset[Node] = frozenset()


@dataclass
class Attempt:
    """One way to take a link, and what came of it."""

    link: Relation
    definitions: list[Definition] = field(default_factory=list)
    hypotheses: list[Fact] = field(default_factory=list)
    conditions: list[Relation] = field(default_factory=list)  # the same, with definitions put in
    equations: dict[str, Relation] = field(default_factory=dict)  # by their text
    customs: list[str] = field(default_factory=list)
    follows: bool = False  # from the inequality before it, which may hold nowhere
    kinds: Kinds = field(default_factory=Kinds)
    result: Result = field(default_factory=lambda: Result(Finding.OPEN))

    def assuming(self, scope: Scope) -> tuple[str, ...]:
        kinds = self.kinds
        texts = [each.text for each in self.definitions] + [each.text for each in self.hypotheses]
        texts += [*self.customs, *self.equations]
        texts += [f"{shown(name)} > 0" for name in sorted(kinds.positive)]
        is_counted = any(x.operators[0] not in ("=", "!=") for x in kinds.events)
        for words, names in (
            ("whole numbers", kinds.whole.keys() - kinds.indices),
            ("not random", kinds.fixed - kinds.whole.keys()),
            ("independent", kinds.random if kinds.independent else set()),
            ("identically distributed", kinds.identical if kinds.independent else set()),
            ("with values 0 and 1", {x for x in kinds.attained if kinds.among.get(x) == [0, 1]}),
            ("symmetric", kinds.symmetric),
            *((form, {x for x in kinds.forms if kinds.forms[x] == form}) for form in FORMS),
            ("with values among 0, 1, 2, …", kinds.matched & kinds.random if is_counted else set()),
        ):
            if printed := sorted(name for name in names if not name.startswith(("its ", "other "))):
                texts.append(f"{words}: {', '.join(map(shown, printed))}")
        is_unknown = any(type(x) is Apply and x.head.name != "indicator" for x in walk(self.link))
        has_limit = any(map(is_limit, walk(self.link)))
        texts += ["its functions are smooth, and its limits exist"] * (is_unknown and has_limit)
        texts += ["both sides have a value"] * self.result.is_partial
        texts += ["log is the natural logarithm"] * (kinds.has_log and not scope.log_base)
        return tuple(dict.fromkeys(texts))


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


def try_out(attempt: Attempt, context: Context, scope: Scope, budget: Budget) -> None:
    """Random points keep indices apart, so an equation is also tried where they are equal."""
    _try_out(attempt, context, scope, budget)
    is_equation = attempt.link.operators == ("=",) and not attempt.equations
    if attempt.result.finding is not Finding.AGREES or not is_equation:
        return
    pending, seen = [(attempt, tuple[Node, ...]())], {attempt.link}
    for apart, said in pending:  # the list grows, until all its indices are one
        for index, value in meetings(apart.link, attempt.kinds, context):
            link, *conditions = (
                with_value(x, index, value) for x in (apart.link, *apart.conditions)
            )
            if link in seen:
                continue
            seen.add(link)
            where = (*said, Relation((index, value), ("=",)))
            _try_out(
                same := replace(attempt, link=link, conditions=conditions), context, scope, budget
            )
            if same.result.finding is Finding.DIFFERS or budget.steps <= 0:
                why = f"it does not hold where {spelled(Listing(where))}"
                attempt.result = Result(Finding.OPEN, why if budget.steps > 0 else TOO_MUCH)
                return
            pending.append((same, where))


def _try_out(attempt: Attempt, context: Context, scope: Scope, budget: Budget) -> None:
    equations = list(attempt.equations.values())
    trees = [attempt.link, *equations, *attempt.conditions]
    kinds = attempt.kinds = kinds_of(
        [part for tree in trees for part in tree.members], attempt.hypotheses, context
    )
    if kinds.random and has_random_length(attempt.link, context):
        attempt.result = Result(Finding.OPEN, RANDOM_LENGTH)
        return
    conditions = [each for each in attempt.conditions if _can_be_tried(each, kinds)]
    conditions += [  # whoever prints P(a < X < b) means a < b
        Relation(ends, ("<",))
        for event in kinds.events
        if event.operators[1:] and {*event.operators} <= {"<", "<="}
        for ends in [event.members[::2]]
        if all(map(is_simple, ends)) and names_in(Listing(ends)).isdisjoint(kinds.random)
    ]
    trial = Trial(attempt.link, conditions, equations, kinds, scope, budget)
    is_equation = attempt.link.operators == ("=",)
    if kinds.independent and is_equation:  # what holds without independence does not assume it
        kinds.independent = False
        attempt.result = trial.run(formally=True)
        if attempt.result.finding is Finding.AGREES:
            return
        kinds.independent = True
    attempt.result = trial.run(formally=is_equation or not kinds.has_calculus)
    if is_equation and kinds.has_calculus and not kinds.has_matrices:
        parts = (x for side in attempt.link.members for x in combined_limits(side))
        if attempt.result.finding is Finding.AGREES and not all(map(trial.has_value, parts)):
            attempt.result = Result(Finding.OPEN, "a limit or an integral in it has no value")
            return
    if is_equation and kinds.has_calculus and attempt.result.finding is not Finding.AGREES:
        attempt.result = trial.run(formally=False)
        sides = attempt.result.finding is not Finding.AGREES and between_two_places(
            attempt.link.members
        )
        if sides:
            changes = Trial(Relation(sides, ("=",)), conditions, equations, kinds, scope, budget)
            if (result := changes.run(formally=False)).finding is Finding.AGREES:
                attempt.result = result


def _can_be_tried(condition: Relation, kinds: Kinds) -> bool:
    (sign,), (left, right) = condition.operators, condition.members
    if sign == "!=" and isinstance(left, Name) and family(left) in kinds.arrays:
        return False  # a random vector meets it
    is_interval = isinstance(right, Listing) and len(right.items) == 2 and "{" not in right.brackets
    return sign in SIGNS or (sign == "in" and is_interval)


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
            attempt = _attempt(link, unfolded, unfolder, context, depth if not kept else 0)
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
            attempt = _attempt(link, gaps, Unfolder(context.definitions), context, 0)
            yield replace(attempt, customs=["const may be another number on each side"])
        for attempt in plain:
            yield from _with_equations(attempt, link, context)
        yield from _by_rewriting([*plain, *deepest], link, context)
        if found := first_terms(sides, context):
            sums, used, index = found
            custom = f"{spelled(index)} is from {PLACES[0]} to {PLACES[-1]}"
            attempt = _attempt(link, sums, Unfolder(context.definitions), context, 0)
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
            yield _attempt(link, sides, unfolder, context, 0)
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
                attempt = _attempt(link, items, unfolder, context, depth)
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


def _attempt(
    link: Link, sides: tuple[Node, ...], unfolder: Unfolder, context: Context, depth: int
) -> Attempt:
    nodes = [node for side in sides for node in walk(side)]
    bound = {x.name for x in map(bound_by, nodes) if x}
    if bound:
        noise = {name for name in context.usage.random if not is_capital(name)}
        sides = tuple(unfolder.dependent(side, noise) for side in sides)
        sides = with_dependence(
            sides, lambda x: "varying" in context.declared(family(x)), link.slopes
        )
    names = names_in(Listing(sides))
    facts = [
        fact for fact in _hypotheses(link, names, context) if fact.relation.operators != ("=",)
    ]
    facts = [
        fact
        for fact in facts
        if fact.relation != Relation((link.left, link.right), (link.operator,))
        and (fact.relation.operators[0] in SIGNS or fact.relation.operators == ("in",))
    ]
    if bound and facts:  # the k of an earlier "if k < m" is not the index of a sum
        counted = {
            bound_by(x) for x in nodes if type(x) is Iterated and x.operator == "sum" and x.above
        }
        counted = {x for x in counted if x and not is_free(x, Listing(sides))}
        facts = [fact for fact in facts if counted.isdisjoint(fact.relation.members)]
    if link.operator == "=":  # a bound on a statistic seldom helps an identity, and is seldom met
        facts = [f for f in facts if f.names <= names and not has_statistic(f.relation)]
    conditions = [unfolder.unfolded(fact.relation, depth, NOTHING) for fact in facts]
    relations = [each for each in conditions if isinstance(each, Relation)]
    return Attempt(Relation(sides, (link.operator,)), list(unfolder.used), facts, relations)


def _hypotheses(link: Link, names: set[str], context: Context) -> list[Fact]:
    return [fact for fact in context.hypotheses(names) if fact.text not in link.foreign]


def _about_solution(equation: Relation, link: Relation, context: Context) -> Relation:
    """The solution of an equation for θ is often printed with a hat or a star."""
    printed, unknowns = list(values_in(link)), dict[Node, Node]()
    for x in set(values_in(equation)).difference(printed):
        marked = [y for y in printed if y.name in (f"hat {x.name}", f"{x.name}*")]
        marked += [y for y in printed if y.name == x.name and has_label(y) and not x.subscript]
        marked = [y for y in marked if y not in walk(equation)]
        if found := [y for y in marked if x.subscript in ((), y.subscript)]:
            unknowns[x] = found[0]
        elif not x.subscript:  # an earlier equation may have been solved for it
            solved = (*context.definitions(f"hat {x.name}"), *context.definitions(f"hat {x.name}_"))
            unknowns[x] = next((each.body for each in solved if each.body in printed), x)
    return replace(equation, members=tuple(replaced(x, unknowns) for x in equation.members))


def _is_inverse(tree: Node) -> bool:
    return type(tree) is Quotient or (type(tree) is Power and type(tree.exponent) is Negative)


def _with_slopes(link: Link, equation: Relation) -> Iterator[Attempt]:
    """Beside dy/dx, an equation between x and y holds along a curve, and so does its slope."""
    if not link.slopes and PRIMED in walk(link.statement):
        slope: Node = Derivative(Name("y"), Name("x"))
        left, right, equation = (  # type: ignore[assignment]
            replaced(x, {PRIMED: slope}) for x in (link.left, link.right, equation)
        )
        link = replace(link, left=left, right=right, slopes=(slope,))
    for slope in link.slopes[:1]:
        y, x = children(slope)[:2]
        if {x, y} <= set(values_in(Listing((equation, link.statement)))) and y in walk(equation):
            known = equation.members
            if slope not in walk(equation):
                known = tuple(Derivative(side, x) for side in known)
            trees = with_dependence((link.left, link.right, *known), lambda _: False, link.slopes)
            equations = {spelled(equation): Relation(trees[2:], ("=",))}
            yield Attempt(Relation(trees[:2], ("=",)), equations=equations)


def _with_substitutions(
    attempt: Attempt, equation: Relation, context: Context
) -> Iterator[Attempt]:
    """A link may be the equation before it, with definitions put in for what it no longer has."""
    unfolder, kept = Unfolder(context.definitions), frozenset(atoms_of(attempt.link))
    sides = tuple(unfolder.unfolded(side, 2, kept) for side in equation.members)
    if unfolder.used and names_in(Listing(sides)) == names_in(attempt.link):
        equations = {spelled(equation): Relation(sides, ("=",))}
        yield replace(attempt, definitions=list(unfolder.used), equations=equations)


def _systems(context: Context, link: Relation) -> Iterator[dict[str, Relation]]:
    """Two recent equations that only together have all the symbols of a link, and then all."""
    names = names_in(link)
    equations = (_about_solution(x.equation, link, context) for x in context.recent_equations())
    recent = [(x, names_in(x)) for x in equations]
    parts = [(x, shown) for x, shown in recent if not names <= shown]
    for (later, some), (earlier, others) in combinations(parts, 2):
        if names <= some | others and some & others:
            yield {spelled(each): each for each in (earlier, later)}
    system = [x for x, shown in recent[::-1] if len(shown & names) * 2 >= len(shown)]
    if system[1:] and names <= names_in(Listing(tuple(system))):
        yield {spelled(each): each for each in system}


def _by_rewriting(attempts: list[Attempt], link: Link, context: Context) -> Iterator[Attempt]:
    """An equation of the section is put in wherever the link prints its left side."""
    said = [
        x.statement
        for x in context.recent_equations(None)
        if x.first is not link.first and not is_head(x.first)
        if all(context.introduced.get(name, 0) < x.sign.start for name in names_in(x.statement))
    ]
    for attempt in attempts:
        names, sides, used = names_in(attempt.link), attempt.link, list[str]()
        facts = _hypotheses(link, names, context)
        supposed = [x.relation for x in facts if x.relation.operators == ("=",)]
        for equation in said + supposed:
            old, new = equation.members
            if is_numeric(old) or not names_in(old) <= names:
                continue
            moved = bound_in(sides)
            changed = substitute(sides, partial(_rewritten, old, new))
            if isinstance(changed, Relation) and changed != sides and moved.isdisjoint(walk(old)):
                sides, used = changed, [*used, spelled(equation)]
        if used:
            yield replace(attempt, link=sides, customs=used)
        if supposed and attempt.definitions and attempt is attempts[-1]:
            yield replace(attempt, equations={spelled(x): x for x in supposed[-3:]})


def _rewritten(old: Node, new: Node, tree: Node) -> Node | None:
    if type(tree) is Product and type(old) is Product:
        count, factors = len(old.factors), tree.factors
        for place in range(len(factors) - count + 1):
            if factors[place : place + count] == old.factors:
                return product([*factors[:place], new, *factors[place + count :]])
    return new if tree == old else None


def _with_equations(attempt: Attempt, link: Link, context: Context) -> Iterator[Attempt]:
    """An equation may follow from those before it, or from those that the text supposes."""
    names = names_in(attempt.link)
    supposed = {
        fact.text: fact.relation
        for fact in _hypotheses(link, names, context)
        if fact.relation.operators == ("=",) and fact.names & names
    }
    choices = [dict(list(supposed.items())[-3:])] if supposed else []
    is_alone = link.starts_chain and not attempt.definitions
    earlier = [x for x in context.last_equations() if x.first is not link.first]
    if link.first == ZERO and not link.starts_chain:  # 0 = A = B, where B is a multiple of A
        before, after = (Relation((side, ZERO), ("=",)) for side in attempt.link.members)
        yield replace(attempt, link=after, equations={spelled(before): before})
    for previous in earlier if not attempt.definitions else ():
        equation = _about_solution(previous.equation, attempt.link, context)
        means, texts = sample_means(Listing((attempt.link, equation)), context)
        unfolder = Unfolder(lambda key: context.definitions(key) * key.startswith("bar "))
        new, old = (
            Relation(
                tuple(unfolder.unfolded(substitute(x, means), 1, NOTHING) for x in each.members),
                ("=",),
            )
            for each in (attempt.link, equation)
        )
        if (texts or unfolder.used) and names_in(new) <= names_in(old):
            equations = {spelled(equation): old}
            yield Attempt(new, list(unfolder.used), equations=equations, customs=texts)
        yield from _with_slopes(link, equation)
        yield from _with_substitutions(attempt, equation, context) if is_alone else ()
        own = {x for x in names_in(equation) if letter(x) != "I"}
        if (is_alone and len(own & names) * 2 > len(names)) or (own and own <= names):
            choices.append({spelled(equation): equation})
        if isinstance(x := link.left, Name) and x in walk(equation):
            has_two = any(is_call(node, "pm") for node in walk(link.right))
            sides = tuple(replaced(side, {x: link.right}) for side in equation.members)
            custom = f"{spelled(equation)} has no other solution"
            is_new = x not in walk(link.right) and equation.members[0] != x
            inverts = any(map(_is_inverse, walk(link.right)))  # so it shows what must be invertible
            if is_new and (has_two or (inverts and context.usage.is_array(x))):
                yield Attempt(Relation(sides, ("=",)), customs=[custom])
    choices += islice(_systems(context, attempt.link), 3) if is_alone else ()
    left, right = map(names_in, attempt.link.members)
    needed = (left ^ right) - set(map(family, bound_in(attempt.link)))
    needed = {x for x in needed if letter(x) != "I"}
    for equations in choices:
        known = names_in(Listing(tuple(equations.values())))
        if not needed <= known and equations.keys().isdisjoint(supposed):
            continue  # they say nothing of a symbol that only one side has
        others = known - names  # as the a of ab = ac
        facts = [
            fact
            for fact in _hypotheses(link, others, context)
            if fact.names <= others and fact.relation.operators != ("=",)
        ]
        conditions = [*attempt.conditions, *(fact.relation for fact in facts)]
        yield Attempt(
            attempt.link, attempt.definitions, attempt.hypotheses + facts, conditions, equations
        )
