"""A link and its hypotheses, put in the forms that the prover reads."""

from typing import NamedTuple

from concentration.gate.notation.knowledge import Fact
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Iterated,
    Name,
    Node,
    Quantified,
    Relation,
    Sum,
    replaced,
    substitute,
    walk,
)
from concentration.language.syntax.views import (
    ONE,
    bound_in,
    has_statistic,
    is_script,
    is_statistic,
)

MODEL = Name("h")


class Goal(NamedTuple):
    link: Node
    hypotheses: dict[str, Node]  # by their text
    random: set[str]
    whole: set[str]


def under_one_mean(goal: Goal) -> Goal:
    """If each E has the same subscript, that only says what is random.

    What else is called random may stay so, since a constant is a random variable too.
    """
    subscripts = _subscripts(goal.link)
    below = next(iter(subscripts), None)
    if below is None or len(subscripts) > 1 or not set(walk(below)).isdisjoint(bound_in(goal.link)):
        return goal
    drawn = below.members[0] if isinstance(below, Relation) else below
    random = {x.name for x in walk(drawn) if type(x) is Name and x.name not in goal.whole}
    own = {  # what is said of one value need not hold of all that are drawn
        text: x
        for text, x in goal.hypotheses.items()
        if _subscripts(x) == subscripts or not (_subscripts(x) or _free(x) & _free(drawn))
    }
    names = (x for tree in (goal.link, *own.values()) for x in walk(tree) if type(x) is Name)
    random |= {x.name for x in names if any(getattr(y, "name", "") in random for y in walk(x))}

    def plain(node: Node) -> Node | None:
        if isinstance(node, Iterated) and is_statistic(node):
            return Call(node.operator, (substitute(node.body, plain),))
        return None

    hypotheses = {text: substitute(x, plain) for text, x in own.items()}
    return Goal(substitute(goal.link, plain), hypotheses, goal.random | random, goal.whole)


def _subscripts(tree: Node) -> set[Node | None]:
    return {getattr(x, "below", None) for x in walk(tree) if is_statistic(x)}


def with_members(goal: Goal, facts: list[Fact]) -> Goal:
    """The g of g ∈ H becomes the number of a member, and "for all h ∈ H" a quantifier.

    Under a mean, which member it is might be random.
    """
    hypotheses, numbers, whole = dict(goal.hypotheses), dict[Node, Node](), set(goal.whole)
    for fact in (x for x in facts if x.text in hypotheses):
        match dict(fact.extents.of_arguments).get(MODEL):
            case (_, Call("abs", (of,))) if not (fact.is_only_likely or MODEL in _free(goal.link)):
                among = Relation((MODEL, of), ("in",))
                hypotheses[fact.text] = Quantified("forall", among, hypotheses[fact.text])
    trees = [goal.link, *(x for x in hypotheses.values() if not is_membership(x))]
    for text, node in [*hypotheses.items()] if not any(map(has_statistic, trees)) else ():
        if isinstance(node, Relation) and is_membership(node):
            member, within = node.members
            is_argument = all(_only_picks(member, tree) for tree in trees)
            if member in _free(goal.link) and member not in numbers and is_argument:
                whole.add(name := "k" + "'" * (len(numbers) + 3))
                numbers[member] = Sum((Name(name), ONE))
                hypotheses[text] = Relation((numbers[member], Call("abs", (within,))), ("<=",))
    hypotheses = {text: replaced(x, numbers) for text, x in hypotheses.items()}
    return Goal(replaced(goal.link, numbers), hypotheses, goal.random, whole)


def is_membership(tree: Node) -> bool:
    match tree:
        case Relation((Name(), Name(whole, ())), ("in",)):
            return is_script(whole)
    return False


def _free(tree: Node) -> set[Name]:
    return {x for x in walk(tree) if type(x) is Name} - bound_in(tree)


def _only_picks(member: Node, tree: Node) -> bool:
    """Whether it stands only as a whole argument, and so need not be a number."""
    arguments = [y for x in walk(tree) if type(x) is Apply for y in x.arguments]
    return member not in bound_in(tree) and arguments.count(member) == [*walk(tree)].count(member)
