"""The customs of random variables: their named laws, and the moments that the text gives them."""

from concentration.gate.derivations.densities import Custom, as_custom
from concentration.gate.derivations.named_laws import NamedLaws
from concentration.gate.notation.context import Context
from concentration.gate.notation.definitions import TWO, Definition, key_of
from concentration.gate.notation.families import (
    CONSTANTS,
    USUAL_CONSTANTS,
    family,
    has_label,
    has_matrix,
    is_capital,
    letter,
    looks_random,
    names_in,
    shown,
)
from concentration.gate.notation.kinds import (
    is_made_of_chance,
    outside_statistics,
    shared_condition,
)
from concentration.language.syntax.parser import parse_claim
from concentration.language.syntax.printing import as_latex
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Conditional,
    Iterated,
    Listing,
    Name,
    Negative,
    Node,
    Power,
    Product,
    Quotient,
    Sum,
    children,
    replaced,
    substitute,
    walk,
)
from concentration.language.syntax.views import (
    ONE,
    ZERO,
    bound_by,
    bound_in,
    has_statistic,
    is_call,
    is_statistic,
    minus,
    values_in,
)

NAMED_MOMENTS = {
    ("mu", 1): "E(X)",
    ("sigma", 1): "sqrt(Var(X))",
    ("sigma", 2): "Cov(X, Y)",
    ("rho", 2): "Cov(X, Y) / sqrt(Var(X) * Var(Y))",
}
MOMENTS_IN_WORDS = (("centred", "E", ZERO), ("standard", "E", ZERO), ("standard", "Var", ONE))


def named_variables(sides: Listing, context: Context) -> Custom:
    """If nothing else in a mean is random, the X of E_X and the Y | X of E_{Y|X} only name it."""

    def is_random(x: Name) -> bool:
        is_number = x.name in CONSTANTS or letter(x.name) in (*USUAL_CONSTANTS, "s")
        is_told = family(x) in context.usage.random or is_made_of_chance(family(x), context)
        return is_told or looks_random(x.name) or not is_number

    def varying(tree: Node) -> set[Node]:
        """What its value hangs on. A mean with no condition may be meant for each N in it."""
        if not is_statistic(tree):
            parts = tree.arguments if isinstance(tree, Apply) else children(tree)
            if isinstance(tree, Name):
                return {tree} if is_random(tree) else set()
            is_sure = not isinstance(tree, Apply) or (
                tree.head in map(Name, "fgh") and not context.definitions(key_of(tree))
            )
            return set[Node]([] if is_sure else [tree]).union(*map(varying, parts))
        match tree:
            case Call(_, (Conditional(_, given),)):
                return varying(Listing(given))
        return {tree}

    def change(node: Node) -> Node | None:
        if not (isinstance(node, Iterated) and node.operator in ("E", "Var") and node.below):
            return None
        body = substitute(node.body, change)
        subjects, given = _with_given(body)
        named, known = _with_given(node.below)
        are_variables = all(
            type(x) is Name and (is_capital(x.name) or x.name in tuple("xyz"))
            for x in (*named, *known)
        )
        are_variables &= outside_statistics(sides).isdisjoint(x for y in named for x in names_in(y))
        are_variables &= not any(
            bound_by(x) or is_call(x, "binomial", "factorial") for x in walk(body)
        )
        is_plain = are_variables and {*named} <= varying(Listing(subjects)) <= {
            *named,
            *known,
            *given,
        }
        if not is_plain or (known and given and known != given):
            return None
        given = given or known
        return Call(node.operator, (Conditional(subjects, given) if given else body,))

    return change, ["a subscript of E or Var only names its variable"]


def _with_given(tree: Node) -> tuple[tuple[Node, ...], tuple[Node, ...]]:
    if isinstance(tree, Conditional):
        return tree.subjects, tree.conditions
    return tree.items if isinstance(tree, Listing) and tree.brackets == "{}" else (tree,), ()


def is_moment(tree: Node) -> bool:
    return type(tree) is Name and (tree.name, len(tree.subscript)) in NAMED_MOMENTS


def named_moments(sides: Listing, context: Context) -> Custom:
    """Where nothing defines them, μ_X, σ_X, σ_{XY} and ρ_{XY} are moments of X and Y."""
    meanings: dict[Node, Node] = {}
    for x in values_in(sides):
        formula = NAMED_MOMENTS.get((x.name, len(x.subscript)))
        if formula and all({*map(letter, names_in(y))} & {*"TUVWXYZ"} for y in x.subscript):
            variables: dict[Node, Node] = dict(zip(map(Name, "XY"), x.subscript, strict=False))
            meaning = replaced(parse_claim(formula), variables)
            said = [each.body for each in context.definitions(family(x)) if each.head == x]
            if not said or meaning in said:
                meanings[x] = meaning
    return as_custom(meanings)


def named_laws(sides: Listing, context: Context) -> Custom:
    laws = NamedLaws(context, sides)
    means = sides.items if has_statistic(sides) else ()
    meanings = {side: substitute(side, laws.change) for side in means}
    return meanings.get, list(laws.used)


def named_densities(sides: Listing, context: Context) -> Custom:
    laws = NamedLaws(context, sides)
    meanings = {x: y for x in walk(sides) if type(x) is Apply and (y := laws.density(x))}
    return meanings.get, list(laws.used)  # type: ignore[return-value]


def unnamed_law(sides: Listing, context: Context) -> Custom:
    """Beside a probability, an f_X that nothing defines is a density of no special kind."""
    laws = NamedLaws(context, sides)
    found = laws.unknown_density() if any(is_call(x, "Pr") for x in walk(sides)) else None
    if not found:
        return as_custom({})
    head, variable = found

    def change(node: Node) -> Node | None:
        if isinstance(node, Apply) and node.head == head:
            return variable.density(substitute(node.arguments[0], change))
        return laws.change(node)

    return change, [f"{as_latex(head)} is the density of {as_latex(variable.name)}"]


def stated_moments(sides: Listing, context: Context) -> Custom:
    """A variable is shifted and scaled, so that it has the mean and the variance of the text."""
    known: dict[tuple[str, str], Definition] = {}
    names = names_in(sides) if has_statistic(sides) else set()
    means = (x for x in walk(sides) if isinstance(x, Iterated) and is_statistic(x))
    laws = set().union(*(names_in(x.below) for x in means if isinstance(x.below, Name)))
    given = shared_condition([x for x in walk(sides) if is_statistic(x)])

    def of(moment: str, x: Node) -> Node:
        return Call(moment, (Conditional((x,), given) if given else x,))

    for each in context.definitions("statistic"):
        match each.head:
            case Call(moment, (Conditional((body,), said_given),)) if said_given == given:
                head: Node = Call(moment, (body,))
            case _:
                head = ZERO if given else each.head
        match head:
            case Call(moment, (Name() as x,)) if moment in ("E", "Var"):
                pass
            case Call("E", (Power(Name() as x, exponent),)) if exponent == TWO:
                moment = "square"
            case Call("E", (Product((Name() as x, Call("transpose", (y,)))),)) if x == y:
                moment = "square"
            case _:
                continue
        is_its_law = laws <= each.names | {family(x), x.name}  # and not the Q of E_Q
        if is_its_law and family(x) in names - each.names and not has_statistic(each.body):
            known.setdefault((moment, family(x)), each)
    in_words = {
        (moment, name): value
        for name in sorted(names)
        for kind, moment, value in MOMENTS_IN_WORDS
        if kind in (words := context.declared(name)) and (moment, name) not in known
        if "sign" not in words and not given
    }

    def said(moment: str, x: Name) -> Node | None:
        if each := known.get(key := (moment, family(x))):
            return each.for_member(x)
        return None if has_label(x) else in_words.get(key)

    def change(x: Node) -> Node | None:
        if not isinstance(x, Name):
            return None
        value: Node = x
        mean, square, variance = (said(moment, x) for moment in ("E", "square", "Var"))
        if mean and square and not variance:
            variance = square if mean == ZERO else minus(square, Power(mean, TWO))
        if variance and has_matrix(variance):
            roots = [Call("cholesky", (each,)) for each in (variance, of("Var", x))]
            value = Product((roots[0], Power(roots[1], Negative(ONE)), x))
        elif variance:
            value = Product((x, Call("sqrt", (Quotient(variance, of("Var", x)),))))
        if mean:
            value = Sum((mean, value, Negative(of("E", value))))
        return value

    texts = [f"{moment}[{shown(x)}] = {as_latex(value)}" for (moment, x), value in in_words.items()]
    return change, [each.text for each in known.values()] + texts


def conditional_means(sides: Listing, context: Context) -> Custom:
    """A variable is shifted within each value of its condition, to the mean that the text gives."""
    names = names_in(sides) if has_statistic(sides) else set()
    for each in context.definitions("statistic"):
        match each.head:
            case Call("E", (Conditional((Name() as y,), given),)) if (
                family(y) in names - each.names
                and (family(y) in context.usage.random or is_capital(y.name))
                and "fixed" not in context.declared(family(y))
                and all(type(x) is Name and letter(x.name) in tuple("UVWXYZ") for x in given)
                and each.names.isdisjoint(x.lower() for x in names_in(Listing(given)))
                and all(x in given for x in values_in(each.body) if is_capital(x.name))
                and {x for x in values_in(sides) if family(x) == family(y)} == {y}
                and not (y.subscript and bound_in(sides) & {*y.subscript})
            ):
                return {y: Sum((each.body, y, Negative(each.head)))}.get, [each.text]  # type: ignore[return-value]
    return as_custom({})
