"""The attempts in which an equation follows from earlier ones."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations, islice

from concentration.gate.derivations.attempts import NOTHING, Attempt, hypotheses_for
from concentration.gate.derivations.calculus_notation import with_dependence
from concentration.gate.derivations.customs import sample_means
from concentration.gate.notation.context import Context
from concentration.gate.notation.definitions import Unfolder, atoms_of, is_head
from concentration.gate.notation.families import family, has_label, letter, names_in, spelled
from concentration.gate.notation.links import Link
from concentration.language.syntax.tree import (
    Derivative,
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
    bound_in,
    is_call,
    is_numeric,
    product,
    values_in,
)

PRIMED: Node = Name("y'")


def with_equations(attempt: Attempt, link: Link, context: Context) -> Iterator[Attempt]:
    """An equation may follow from those before it, or from those that the text supposes."""
    names = names_in(attempt.link)
    supposed = {
        fact.text: fact.relation
        for fact in hypotheses_for(link, names, context)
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
            for fact in hypotheses_for(link, others, context)
            if fact.names <= others and fact.relation.operators != ("=",)
        ]
        conditions = [*attempt.conditions, *(fact.relation for fact in facts)]
        yield Attempt(
            attempt.link, attempt.definitions, attempt.hypotheses + facts, conditions, equations
        )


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


def by_rewriting(attempts: list[Attempt], link: Link, context: Context) -> Iterator[Attempt]:
    """An equation of the section is put in wherever the link prints its left side."""
    said = [
        x.statement
        for x in context.recent_equations(None)
        if x.first is not link.first and not is_head(x.first)
        if all(context.introduced.get(name, 0) < x.sign.start for name in names_in(x.statement))
    ]
    for attempt in attempts:
        names, sides, used = names_in(attempt.link), attempt.link, list[str]()
        facts = hypotheses_for(link, names, context)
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
