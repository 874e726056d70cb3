"""The customs of densities: what p(x), P(X = x), H(X) and KL stand for, and that laws add up."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain

from concentration.gate.derivations.sampling import PARAMETERS, is_density
from concentration.gate.notation.context import Context
from concentration.gate.notation.definitions import TWO, key_of
from concentration.gate.notation.families import family, is_capital, letter, spelled
from concentration.gate.notation.ranges import ANY, holds_all
from concentration.gate.notation.reaches import is_free
from concentration.gate.notation.usage import DIVERGENCE
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Conditional,
    Integral,
    Iterated,
    Listing,
    Name,
    Negative,
    Node,
    Power,
    Product,
    Quotient,
    Relation,
    Sum,
    children,
    replaced,
    substitute,
    walk,
)
from concentration.language.syntax.views import (
    COLON,
    DOTS,
    INFINITY,
    ONE,
    REALS,
    ZERO,
    bound_by,
    bound_in,
    factors_of,
    has_statistic,
    is_call,
    is_counter,
    is_statistic,
    items_of,
    minus,
    product,
    runs_in,
    values_in,
    with_conditions,
)

Custom = tuple[Callable[[Node], Node | None], list[str]]
MAYBE_DENSITIES = ("p", "P", "f", "pi", "varpi")
VARIABLES = tuple("ABCEKMSTUVWXYZ")
MOST_SUMMED = 3  # variables of a joint law
P, LOGS = Name("p"), ("log", "ln", "log2")


def as_custom(meanings: dict[Node, Node]) -> Custom:
    return meanings.get, [spelled(Relation(pair, ("=",))) for pair in meanings.items()]


def _in_small_letters(parts: tuple[Node, ...]) -> tuple[Node, ...] | None:
    """The x and y of X = x | Y = y, or of X | Y."""
    found: list[Node] = []
    for part in parts:
        match part:
            case Conditional(subjects, given):
                if not (
                    (first := _in_small_letters(subjects)) and (rest := _in_small_letters(given))
                ):
                    return None
                found.append(Conditional(first, rest))
            case Relation((Name(large, ()), Name(small, ()) as x), ("=",)) if (
                large == small.upper()
            ):
                found.append(x)
            case Name(large, ()) if large in tuple("UVWXYZ"):
                found.append(Name(large.lower()))
            case _:
                return None
    return tuple(found)


def masses(sides: Listing, context: Context) -> Custom:
    """P(X = x) is the p(x) of a law that gives each value some chance.

    So is f_X(x), and so are f(x) and π(x) beside a conditional f or π.
    """
    meanings: dict[Node, Node] = {}
    values_of = [x for x in walk(sides) if isinstance(x, Apply) and x.head.name in MAYBE_DENSITIES]
    conditional = {x.head for x in values_of if Conditional in map(type, x.arguments)}
    firsts = {(x.head.name, next(values_in(x), None)) for x in values_of}
    is_bayes = "posterior" in context.usage.topics  # then π and f are of one joint law
    is_bayes &= len({x for _, x in firsts}) == len(firsts)
    marked = {x.head.name for x in values_of if _in_small_letters(x.head.subscript)}
    averaged = {y for x in walk(sides) if is_call(x, "E", "Var") for y in walk(x)}
    is_its_law = averaged and "density" in context.usage.topics and not context.definitions("f()")
    is_its_law = is_its_law and {x.head for x in values_of} == {Name("f")} - averaged
    is_its_law = is_its_law and (
        "f" not in context.introduced or "f" in context.usage.distributions
    )
    for each in values_of:
        head = each.head
        name = "p" if head.name in "pP" or is_bayes else f"p of {head.name}"
        is_joint = head.name in marked and each.arguments[1:] and not head.subscript
        subjects = tuple(y for x in head.subscript for y in _apart(x))
        if (subjects and _in_small_letters(subjects) == each.arguments) or (
            (is_joint or is_its_law) and {*each.arguments} <= {*map(Name, "xyz")}
        ):
            meanings[each] = Apply(Name(name), each.arguments)
        elif head in conditional and is_density(replace(head, name="p")) and not is_density(head):
            meanings[each] = Apply(replace(head, name=name), each.arguments)
    for node in filter(is_statistic, walk(sides)):
        if is_call(node, "E", "Var") and meanings:
            continue
        is_mass = is_call(node, "Pr") and Relation in map(type, walk(node))
        if not (values := is_mass and _in_small_letters(tuple(children(node)))):
            return as_custom({})
        meanings[node] = Apply(P, values)
    return meanings.get, [f"{spelled(x)} is a density or a mass" for x in meanings]


def mixed_laws(sides: Listing, _: Context) -> Custom:
    """Beside P(θ | D), or with a value or a summed variable in it, P(D | θ) is of the same law."""
    chances = [x for x in walk(sides) if is_call(x, "Pr")]
    parts = [z for x in chances for y in children(x) for z in with_conditions(y)]
    bound = bound_in(sides)
    is_mixed = any(type(x) is Apply and x.head == Name("P") for x in walk(sides))
    is_mixed |= any(type(x) is Name and (x in bound or not is_capital(x.name)) for x in parts)
    are_plain = all(type(x) is Name or getattr(x, "operators", ()) == ("=",) for x in parts)
    meanings = {x: Apply(Name("P"), tuple(children(x))) for x in chances}
    return meanings.get, ["each P is of one joint law"] * (is_mixed and are_plain and bool(parts))


def classes(sides: Listing, context: Context) -> Custom:
    """In p(z = k), a k from 1 to K runs over all values of z."""
    laws = (x for x in walk(sides) if _is_density(x, context))
    pairs = {x for law in laws for x in walk(law) if isinstance(x, Relation)}
    variables, values = ({x.members[place] for x in pairs} for place in (0, -1))
    z = next(iter(variables), None)
    is_plain = all(x.operators == ("=",) and is_counter(x.members[1]) for x in pairs)
    sums = [x for x in walk(sides) if isinstance(x, Iterated) and bound_by(x) in values]
    ranges = {(x.operator, *children(x.below or x)[1:], x.above) for x in sums}
    free = {k for k in values if any(is_free(k, side) for side in sides.items)}
    if (
        len(variables) != 1
        or not (is_plain and isinstance(z, Name) and ranges == {("sum", ONE, Name("K"))})
        or any(is_free(k, x) for k in values for x in sums)
        or len(free) > 1
        or any(ZERO in walk(x.relation) for x in context.hypotheses({family(z)}))
        or list(walk(sides)).count(z) > sum(x in pairs for x in walk(sides))
    ):
        return as_custom({})

    def change(node: Node) -> Node | None:
        if isinstance(node, Iterated) and node in sums:
            return Iterated("sum", Relation((z, ANY), ("in",)), None, substitute(node.body, change))
        return z if node in pairs or node in values else None

    return change, [f"{spelled(z)} is from 1 to K"]


def _apart(tree: Node) -> tuple[Node, ...]:
    """The letters of the XY in f_{XY}, and of f_{X | YZ}."""
    if isinstance(tree, Conditional):
        halves = (
            tuple(y for x in half for y in _apart(x)) for half in (tree.subjects, tree.conditions)
        )
        return (Conditional(*halves),)
    return factors_of(tree)


def _as_list(tree: Node) -> Node:
    """In an entropy, Xⁿ is the list of X_1 to X_n."""
    match tree:
        case Power(Name(name, ()), last) if any(map(is_counter, values_in(last))):
            return Name(name, (ONE, COLON, last))
    return tree


def _as_variable(tree: Node) -> Node:
    """In an entropy, g(X) and X + Y are variables of which nothing is known."""
    large = [x for x in values_in(tree) if is_capital(x.name)]
    is_made = isinstance(tree, Apply | Sum) and not any(x.subscript for x in values_in(tree))
    return Name(f"its {spelled(tree)} of {large[0].name}") if is_made and large else tree


def informations(sides: Listing, context: Context) -> Custom:
    """I(X; Y | Z) and H(X | Z) are sums of joint entropies, of which nothing more is needed."""

    def joint(*parts: Node) -> Node:
        if has_lists:  # a density knows its lists, and that of no variable is 1
            law = Apply(Name("p of H"), tuple(map(_as_list, chain(*map(items_of, parts)))))
            return Call("ln", (Call("abs", (law,)),))
        variables = tuple(sorted(set(values_in(Listing(parts))), key=spelled))
        if variables[1:] and context.are_independent(variables, sides):
            independent.update(variables)
            return Sum(tuple(map(joint, variables)))
        return Apply(Name("H"), variables) if variables else ZERO

    def given(subjects: tuple[Node, ...], known: tuple[Node, ...]) -> Node:
        return minus(joint(*subjects, *known), joint(*known))

    meanings: dict[Node, Node] = {}
    independent: set[Name] = set()
    found = [x for x in walk(sides) if type(x) is Apply and x.head in map(Name, "HIh")]
    is_differential = "entropy" in context.usage.topics and not any(
        x.head.name == "H" or len({*values_in(x)}) < len([*values_in(x)]) for x in found
    )  # I(X; X) is no differential entropy
    found = [x for x in found if x.head.name != "h" or is_differential]
    has_lists = any(_as_list(y) != y or y == DOTS for x in found for y in walk(x)) or any(
        y.subscript for x in found for y in values_in(x)
    )
    for node in found:
        whole = node.arguments[0] if node.arguments else node
        parts, known = (
            (whole.subjects, whole.conditions)
            if type(whole) is Conditional
            else (node.arguments, ())
        )
        parts, known = (tuple(map(_as_variable, each)) for each in (parts, known))
        variables = (_as_list(x) for part in (*parts, *known) for x in items_of(part))
        if not all(
            x == DOTS or (type(x) is Name and letter(x.name) in VARIABLES) for x in variables
        ):
            continue
        if node.head.name != "I":
            meanings[node] = given(parts, known)
        elif len(parts) == 2:
            first, second = parts[:1], parts[1:]
            meanings[node] = minus(given(first, known), given(first, second + known))
    texts = [f"independent: {', '.join(sorted(map(spelled, independent)))}"] * bool(independent)
    return meanings.get, ["H is entropy and I is mutual information"] * bool(meanings) + texts


def entropies(sides: Listing, _: Context) -> Custom:
    """H(X, Y) beside a sum, with the ranges and the logarithm that the link has."""
    nodes = list(walk(sides))
    ranges = {bound_by(x): x.below for x in nodes if isinstance(x, Iterated) and _is_over_all(x)}
    log = next((x.function for x in nodes if isinstance(x, Call) and x.function in LOGS), "log")
    meanings: dict[Node, Node] = {}
    for node in nodes:
        match node:
            case Apply(Name("H", ()), parts) if ranges and (values := _in_small_letters(parts)):
                law = Apply(P, values)
                held = tuple(x.members[1] for x in walk(node) if isinstance(x, Relation))
                free = tuple(x for x in values_in(law) if x not in held)
                weight = Apply(P, (Conditional(free, held),) if held else free)
                total: Node = Negative(Product((weight, Call(log, (law,)))))
                for x in free:
                    total = Iterated("sum", ranges.get(x, Relation((x, ANY), ("in",))), None, total)
                meanings[node] = total
            case Apply(Name("H", ()), (Name() as p, *rest)) if len(ranges) == 1 and not rest[1:]:
                ((y, below),), q = ranges.items(), (p, *rest)[-1]  # with q, the cross entropy
                if y and isinstance(q, Name) and {p, q} <= {P, Name("q")}:
                    term = Product((Apply(p, (y,)), Call(log, (Apply(q, (y,)),))))
                    meanings[node] = Negative(Iterated("sum", below, None, term))
    return as_custom(meanings)


def means_of_laws(sides: Listing, _: Context) -> Custom:
    """A mean of p(X, Y), or one under p(x, y), is a sum over x and y."""
    sums = {bound_by(x): x for x in walk(sides) if _is_over_all(x)}
    meanings: dict[Node, Node] = {}
    for node in (x for x in walk(sides) if is_call(x, "E") or getattr(x, "operator", "") == "E"):
        *law, body = children(node) or (ZERO,)
        small = {x: Name(x.name.lower()) for x in values_in(body) if _in_small_letters((x,))}
        if not law and any(x in small for y in walk(body) if _is_p(y) for x in values_in(y)):
            law = [Apply(P, tuple(small.values()))]
            if not {*values_in(body)}.isdisjoint(small.values()):
                continue
        elif not (law and _is_p(law[0]) and [*map(type, children(law[0]))][1:3] == [Name, Name]):
            continue
        if has_statistic(body) or law[1:]:
            continue
        total: Node = Product((law[0], replaced(body, small)))
        if type(body) is not Conditional and {*small.values()} <= {*values_in(law[0])}:
            for x in values_in(law[0]):
                usual = Iterated("sum", Relation((x, ANY), ("in",)), None, total)
                total = replace(sums.get(x, usual), body=total)  # type: ignore[call-arg]
            meanings[node] = total
    return as_custom(meanings)


def _is_p(tree: Node) -> bool:
    return isinstance(tree, Apply) and tree.head == P


def divergences(sides: Listing, context: Context) -> Custom:
    """A KL divergence between two densities is the mean of their log ratio, under the first."""
    bound = {x for node in walk(sides) if _is_over_all(node) and (x := bound_by(node))}
    meanings: dict[Node, Node] = {}
    for node in walk(sides):
        if isinstance(node, Apply) and DIVERGENCE.search(spelled(node.head)):
            laws = [Apply(x, tuple(bound)) if type(x) is Name else x for x in node.arguments]
            if (
                len(laws) == 2
                and _law_below(laws[0], context)
                and type(laws[1]) in (Apply, Product)
            ):
                meanings[node] = Iterated("E", laws[0], None, Call("log", (Quotient(*laws),)))
    return as_custom(meanings)


def _is_over_all(node: Node) -> bool:
    match node:
        case Iterated("sum", Relation((Name() as x, Name() as of), ("in",)), None):
            return holds_all(of, x)
        case Integral(_, Name() as x, Name() as of, None):
            return of in (x, REALS) or holds_all(of, x)
        case Integral(_, _, below, above):
            return (below, above) in ((None, None), (Negative(INFINITY), INFINITY))
    return False


def _is_density(node: Node, context: Context) -> bool:
    if not isinstance(node, Apply):
        return False
    is_one = node.head.name in context.usage.distributions and not context.definitions(key_of(node))
    return is_density(node.head) or (is_one and is_density(replace(node.head, name="p")))


def _law_below(below: Node, context: Context) -> Node | None:
    """The q(z) of a mean over z ~ q, over z ~ q(z) or over q(z)."""
    match below:
        case Relation((Name() as x, Name() as head), ("sim",)):
            below = Apply(head, (x,))
        case Relation((Name() as x, law), ("sim",)) if x == next(values_in(law), None):
            below = law
    return below if _is_density(below, context) and any(values_in(below)) else None


def means_under_laws(sides: Listing, context: Context) -> Custom:
    """A mean under p is over the variable of the p(x) beside it."""
    found = (x for x in walk(sides) if isinstance(x, Apply) and _is_density(x, context))
    laws = {x.head: x for x in found if not any(is_capital(y.name) for y in values_in(x))}
    means = (x for x in walk(sides) if isinstance(x, Iterated) and x.operator == "E" and x.below)
    shown = (_law_below(x.below, context) for x in means)  # type: ignore[arg-type]
    laws |= {x.head: x for x in shown if isinstance(x, Apply)}

    def change(node: Node) -> Node | None:
        if isinstance(node, Iterated) and node.operator == "E" and node.below in laws:
            law = laws[node.below]
            x = next(values_in(law), node.below)
            body = replaced(node.body, {Name(getattr(x, "name", "").upper()): x})
            return replace(node, below=law, body=substitute(body, change))
        return None

    return change, ["each mean is over the variable of its law"] * bool(laws)


def means_as_totals(sides: Listing, context: Context) -> Custom:
    """Beside a sum or an integral with the one density of x, a mean of X is such a one too."""
    sums: dict[Node, Node] = {x: y for y in walk(sides) if _is_over_all(y) and (x := bound_by(y))}
    laws = [x for x in walk(sides) if isinstance(x, Apply) and _is_density(x, context)]
    heads, inner = {x.head for x in laws}, {x for total in sums.values() for x in walk(total)}
    conditions = {getattr(x.arguments[0], "conditions", ()) for x in laws if x.arguments}
    fixed = (
        next(iter(conditions)) if len(conditions) == 1 else ()
    )  # the θ of p(x | θ), if each law has it
    fixed *= "prior" not in context.usage.topics and all(
        _is_parameter(x, context) and x not in sums for x in fixed
    )

    def change(node: Node) -> Node | None:
        match node:
            case Call("E", (Conditional((body,), given),)) if known := _in_small_letters(given):
                pairs = zip(given, known, strict=True)  # X = x sets X, and a bare X stays random
                values = {x.members[0]: y for x, y in pairs if isinstance(x, Relation)}
                body = replaced(body, values)
                given = tuple(values[x.members[0]] if isinstance(x, Relation) else x for x in given)
            case Call("E", (body,)) if type(body) is not Conditional:
                given = fixed
                if not any(is_capital(x.name) for x in values_in(body)) and node not in inner:
                    body = replaced(body, {x: Name(spelled(x).upper()) for x in sums})
            case Call("Var", (body,)):
                square, mean = (change(Call("E", (x,))) for x in (Power(body, TWO), body))
                return square and mean and minus(square, Power(mean, TWO))
            case _:
                return None
        is_bound = not sums.keys().isdisjoint(set(walk(body)) - set(given))
        body = substitute(body, change)
        large = (x for x in values_in(body) if is_capital(x.name) and x not in given)
        small: dict[Node, Node] = {x: Name(x.name.lower(), x.subscript) for x in large}
        if (
            is_bound
            or has_statistic(body)
            or not small.keys()
            or (not sums.keys() >= set(small.values()))
        ):
            return None
        subjects = tuple(small.values())
        law = Apply(min(heads, key=spelled), (Conditional(subjects, given),) if given else subjects)
        total: Node = Product((replaced(body, small), law))
        for x in subjects:
            total = replace(sums[x], body=total)  # type: ignore[call-arg]
        return total

    return change, ["each mean is taken with its density"] * (len(heads) == 1 and bool(sums))


def _is_parameter(tree: Node, context: Context) -> bool:
    x = getattr(tree, "base", tree)
    is_usual = isinstance(x, Name) and letter(x.name) in (*PARAMETERS, "mu", "sigma", "p")
    return is_usual and family(x) not in context.usage.random  # type: ignore[arg-type]


def independent_laws(sides: Listing, context: Context) -> Custom:
    """The law of variables that are called independent is the product of their laws."""
    meanings: dict[Node, Node] = {}
    for law in (x for x in walk(sides) if isinstance(x, Apply) and x.arguments):
        whole, is_joint = law.arguments[0], law.head.name == "f" and DOTS in law.arguments
        if not (_is_density(law, context) or is_joint) or law.head.name in ("q", "Q"):
            continue  # a q is another law than that of the variables
        parts = law.arguments
        subjects = whole.subjects if isinstance(whole, Conditional) else parts
        known = whole.conditions if isinstance(whole, Conditional) else ()
        if is_joint:  # f(x_1, ..., x_n; θ)
            subjects = tuple(x for x in parts if not _is_parameter(x, context))
        fixed = tuple(x for x in (*known, *parts[len(subjects) :]) if _is_parameter(x, context))
        variables = [x for x in (*subjects, *known) if x not in (*fixed, DOTS)]
        large = [replace(x, name=x.name.upper()) for x in variables if isinstance(x, Name)]
        if len(set(large)) < len(variables) or not (large[1:] or runs_in(subjects)):
            continue
        if "order" in context.usage.topics or ("prior" in context.usage.topics and not fixed):
            continue  # the sample may be sorted, or independent only given a parameter
        if context.are_independent(large, law) and (terms := _each_of(subjects)):
            meanings[law] = product([substitute(x, partial(_law_of, law, fixed)) for x in terms])
    return as_custom(meanings)


def _law_of(joint: Apply, fixed: tuple[Node, ...], x: Node) -> Node | None:
    if isinstance(x, Iterated):
        return replace(x, body=_law_of(joint, fixed, x.body))  # type: ignore[arg-type]
    is_given = fixed and isinstance(joint.arguments[0], Conditional)
    return Apply(joint.head, (Conditional((x,), fixed),) if is_given else (x, *fixed))


def _each_of(variables: tuple[Node, ...]) -> list[Node]:
    """Each variable of a list, or the product over the one run that the list is."""
    if not (runs := runs_in(variables)):
        return [] if DOTS in variables else list(variables)
    (x, first, last), *others = runs.values()
    is_alone = len(variables) == 1 or (variables[-2] == DOTS and len(variables) <= 4)
    if others or not is_alone or variables[0] not in (x, Name(x.name, (first,))):
        return []
    i = Name("its datum")
    return [Iterated("product", Relation((i, first), ("=",)), last, Name(x.name, (i,)))]


def marginals(sides: Listing, context: Context) -> Custom:
    """A law adds up to 1, and its sum over all values of one variable is the law of the others."""
    sums = {x: node for node in walk(sides) if _is_over_all(node) and (x := bound_by(node))}
    for node in walk(sides):
        if isinstance(node, Iterated) and node.below and (law := _law_below(node.below, context)):
            sums.setdefault(x := next(values_in(law)), Integral(ONE, x))
    laws = [node for node in walk(sides) if isinstance(node, Apply) and _is_density(node, context)]
    if any("unusual" in context.declared(law.head.name) for law in laws):
        return as_custom({})
    sums = {x: node for x, node in sums.items() if any(x in values_in(law) for law in laws)}

    def summed(head: Name, printed: tuple[Node, ...]) -> Node:
        hidden = [x for x in sums if x not in printed]
        total: Node = Apply(head, tuple(sorted((*printed, *hidden), key=spelled)))
        for x in hidden:
            total = replace(sums[x], body=total)  # type: ignore[call-arg]
        return total

    def marginal(head: Name, printed: tuple[Node, ...]) -> Node:
        law = summed(head, printed)
        return Quotient(law, summed(head, ())) if sums.keys() >= set(printed) else law

    def change(node: Node) -> Node | None:
        match node:
            case Apply(head, (Conditional(subjects, given),)) if _is_density(node, context):
                return Quotient(marginal(head, subjects + given), marginal(head, given))
            case Apply(head, printed) if _is_density(node, context):
                return marginal(head, printed)
            case Iterated("E", Node() as below, None, body) if law := _law_below(below, context):
                x = next(values_in(law))
                if x in sums:
                    weighted = substitute(Product((law, body)), change)
                    return replace(sums[x], body=weighted)  # type: ignore[call-arg]
        return None

    names = dict.fromkeys(law.head.name for law in laws if 0 < len(sums) <= MOST_SUMMED)
    return change, [f"{name} is a probability distribution" for name in names]
