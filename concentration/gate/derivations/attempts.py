"""One way to take a link, with the hypotheses that bear on it, and its trial."""

from dataclasses import dataclass, field, replace

from concentration.gate.derivations.calculus_notation import (
    between_two_places,
    combined_limits,
    with_dependence,
)
from concentration.gate.derivations.indices import has_random_length, meetings, with_value
from concentration.gate.derivations.sampling import SIGNS
from concentration.gate.derivations.trial import TOO_MUCH, Budget, Finding, Result, Trial
from concentration.gate.notation.context import Context
from concentration.gate.notation.definitions import Definition, Unfolder
from concentration.gate.notation.families import family, is_capital, names_in, shown, spelled
from concentration.gate.notation.index_ranges import reaches_beyond
from concentration.gate.notation.kinds import FORMS, Kinds, kinds_of
from concentration.gate.notation.knowledge import Fact
from concentration.gate.notation.links import Link
from concentration.gate.notation.reaches import is_free
from concentration.language.syntax.tree import (
    Apply,
    Iterated,
    Listing,
    Name,
    Node,
    Relation,
    replaced,
    substitute,
    walk,
)
from concentration.language.syntax.views import (
    bound_by,
    bound_in,
    has_statistic,
    is_limit,
    is_simple,
)
from concentration.language.values.scope import Scope

RANDOM_LENGTH = "the number of terms of a sum may be random"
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


def attempt_with(
    link: Link, sides: tuple[Node, ...], unfolder: Unfolder, context: Context, depth: int
) -> Attempt:
    nodes = [node for side in sides for node in walk(side)]
    bound = {x.name for x in map(bound_by, nodes) if x}
    if bound:
        noise = {name for name in context.usage.random if not is_capital(name)}
        sides = tuple(unfolder.dependent(side, noise) for side in sides)
        sides = tuple(substitute(side, _with_own_entries) for side in sides)
        sides = with_dependence(
            sides, lambda x: "varying" in context.declared(family(x)), link.slopes
        )
    names = names_in(Listing(sides))
    facts = [
        fact for fact in hypotheses_for(link, names, context) if fact.relation.operators != ("=",)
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


def _with_own_entries(node: Node) -> Node | None:
    """Under a maximum over a ∈ A, each a has its own a_i."""
    match node:
        case Iterated("max" | "min" | "sup" | "inf", Relation((Name(a, ()), _), ("in",))):
            own = [x for x in walk(node.body) if type(x) is Name and x.name == a]
            if own and all(x.subscript for x in own):
                entries = {x: replace(x, subscript=(Name(a), *x.subscript)) for x in own}
                return replace(node, body=replaced(node.body, entries))
    return None


def hypotheses_for(link: Link, names: set[str], context: Context) -> list[Fact]:
    facts = (fact for fact in context.hypotheses(names) if fact.text not in link.foreign)
    return [fact for fact in facts if not _falls_short(fact, link.statement)]


def _falls_short(fact: Fact, link: Relation) -> bool:
    """What is likely of each member is not as likely of all, and says nothing of a mean."""
    is_on_members = any(fact.extents) or any(name[-1] == "_" for name in fact.names)
    if fact.is_only_likely and (has_statistic(link) or (is_on_members and bound_in(link))):
        return True
    return reaches_beyond(fact.extents, fact.names, link)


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
