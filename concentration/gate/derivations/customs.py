"""What books take for granted, or say in words, written into the sides of a link.

Each custom gives the new sides and the words under which it is listed as an assumption.
"""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import permutations

from concentration.gate.derivations import densities
from concentration.gate.derivations.calculus_notation import is_by_parts
from concentration.gate.derivations.densities import Custom, as_custom
from concentration.gate.derivations.imaginary import UNIT, NotSplit, parts_of
from concentration.gate.derivations.named_laws import NamedLaws
from concentration.gate.notation.context import Context
from concentration.gate.notation.definitions import ARITHMETIC, TWO, Definition, key_of
from concentration.gate.notation.disambiguation import Reader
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
from concentration.gate.notation.ranges import ANY
from concentration.gate.notation.usage import Usage
from concentration.language.records import changed
from concentration.language.syntax.parser import parse_claim, read_latex
from concentration.language.syntax.printing import as_latex
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Conditional,
    Derivative,
    Evaluated,
    Integral,
    Iterated,
    Listing,
    Matrix,
    Name,
    Negative,
    Node,
    Number,
    Power,
    Product,
    Quotient,
    Relation,
    Span,
    Sum,
    children,
    replaced,
    substitute,
    walk,
)
from concentration.language.syntax.views import (
    DOTS,
    INFINITY,
    ONE,
    SET_OPERATORS,
    ZERO,
    bound_by,
    bound_in,
    has_statistic,
    is_call,
    is_index,
    is_simple,
    is_statistic,
    minus,
    number,
    values_in,
)

NAMED_MOMENTS = {
    ("mu", 1): "E(X)",
    ("sigma", 1): "sqrt(Var(X))",
    ("sigma", 2): "Cov(X, Y)",
    ("rho", 2): "Cov(X, Y) / sqrt(Var(X) * Var(Y))",
}
USUAL = {  # by the key of a function: the topic that the text must have, and the definition
    "sigma()": ("sigmoid", r"\sigma(x) = 1 / (1 + \exp(-x))"),
    "sigmoid()": ("", r"\mathrm{sigmoid}(x) = 1 / (1 + \exp(-x))"),
    "ReLU()": ("", r"\mathrm{ReLU}(x) = \max(x, 0)"),
    "Bias()": ("", r"\mathrm{Bias}(\hat\theta) = E[\hat\theta] - \theta"),
    "phi()": ("normal density", r"\phi(x) = \exp(-x^2 / 2) / \sqrt{2 \pi}"),
    "varphi()": ("normal density", r"\varphi(x) = \exp(-x^2 / 2) / \sqrt{2 \pi}"),
    "F_()": ("", r"F_X(x) = P(X \le x)"),
    "MSE()": ("", r"\mathrm{MSE}(\hat\theta) = E[(\hat\theta - \theta)^2]"),
    "M_()": ("generating", r"M_X(t) = E[e^{tX}]"),
}
PARTS = {  # the i-th of n events, by a random U
    "partition": "i - 1 < n * sin(9 * U)^2 <= i",
    "disjoint": "i < (n + 1) * sin(9 * U)^2 <= i + 1",
}
LOOPS = ("sum", "product")
MOMENTS_IN_WORDS = (("centred", "E", ZERO), ("standard", "E", ZERO), ("standard", "Var", ONE))


def with_customs(sides: Listing, context: Context) -> tuple[Listing, list[str]]:
    used: list[str] = []
    has_laws = any(type(x) is Apply or is_statistic(x) or _is_moment(x) for x in walk(sides))
    of_laws = (
        _named_variables,
        _unnamed_law,
        _named_densities,
        densities.classes,
        densities.masses,
        densities.informations,
        densities.divergences,
        densities.means_of_laws,
        densities.entropies,
        _named_moments,
        _named_laws,
        _moments,
        _conditional_means,
        densities.mixed_laws,
        densities.means_under_laws,
        densities.means_as_totals,
        densities.independent_laws,
        densities.marginals,
    )
    for custom in (
        _one_range,
        _by_parts,
        _whole_line,
        _infinite_limit,
        _differentials,
        _functions_with_primes,
        _log_likelihood,
        sample_means,
        _entries_of_data,
        _rows_of_data,
        *(of_laws if has_laws else ()),
        _sets,
        _tuples,
        _related_events,
        _imaginary_unit,
    ):
        change, texts = custom(sides, context)
        if texts and (new := Listing(tuple(substitute(x, change) for x in sides.items))) != sides:
            sides, used = new, used + texts
    return sides, used


def usual_definitions(key: str, context: Context) -> list[Definition]:
    """Those that a text may leave out. They stand at no place in it."""
    topic, formula = USUAL.get(key, ("", ""))
    if not formula or (topic and topic not in context.usage.topics):
        return []
    said = _usual(formula)
    is_other = "unusual" in context.declared(key.removesuffix("()"))
    return [] if is_other else [Definition(said.members[0], said.members[1], said, -1)]


@cache
def _usual(formula: str) -> Relation:
    tree = read_latex(formula, Span(0, len(formula)))
    said = Reader(tree, Usage(formula), {}).read(tree)
    assert isinstance(said, Relation)
    return said


def sample_means(sides: Listing, context: Context) -> Custom:
    """Beside a sum of the x_i from 1 to n, an x with a bar that nothing defines is their mean.

    So it is under an E, in a text that lists x_1, ..., x_n.
    """
    means: dict[Node, Node] = {}
    barred = [x for x in values_in(sides) if x.name.startswith("bar ")]
    barred = [x for x in barred if "unusual" not in context.declared(family(x))]
    for node in walk(sides) if barred else ():
        match node:
            case Iterated("sum" | "product", Relation((i, first), ("=",)), Name() as n) if (
                first == ONE
            ):
                for mean in barred:
                    term = Name(mean.name.removeprefix("bar "), (i,))
                    is_whole = mean.subscript in ((), (n,), (i,))
                    if (
                        is_whole
                        and term in walk(node.body)
                        and not context.definitions(family(mean))
                    ):
                        means.setdefault(
                            mean, Quotient(replace(node, operator="sum", body=term), n)
                        )
    for mean in barred if has_statistic(sides) else ():
        name, i = mean.name.removeprefix("bar "), Name("its datum")
        sizes = list(context.usage.sizes.get(name, ()))
        is_whole = len(sizes) == 1 and is_simple(sizes[0]) and mean.subscript in ((), tuple(sizes))
        if is_whole and sizes != [DOTS] and not context.definitions(family(mean)):
            total = Iterated("sum", Relation((i, ONE), ("=",)), sizes[0], Name(name, (i,)))
            means.setdefault(mean, Quotient(total, sizes[0]))
    return as_custom(means)


def _vectors_of_data(sides: Listing, context: Context) -> list[Name]:
    """The x_i of a sum."""
    bound = bound_in(sides)
    found = (x for x in values_in(sides) if len(x.subscript) == 1 and x.subscript[0] in bound)
    return [x for x in found if letter(x.name) == "x" and context.usage.is_array(x)]


def _entries_of_data(sides: Listing, context: Context) -> Custom:
    """Beside the vectors x_i or x⁽ⁱ⁾, x_{ij} or x_j⁽ⁱ⁾ is an entry of one."""
    meanings: dict[Node, Node] = {}
    for x in _vectors_of_data(sides, context):
        for entry in values_in(sides):
            if entry.name == x.name.removeprefix("bold ") and len(entry.subscript) == 2:
                i, j = entry.subscript[:: -1 if x.name.endswith("^") else 1]
                meanings[entry] = Call("entry", (Name(x.name, (i,)), j))
    return as_custom(meanings)


def _rows_of_data(sides: Listing, context: Context) -> Custom:
    """In a regression, the vectors x_i are the rows of the matrix X."""
    matrices = {x for x in values_in(sides) if x in (Name("X"), Name("bold X"))}
    ends = {x.above for x in walk(sides) if isinstance(x, Iterated)}
    is_by_rows = context.usage.topics & {"rows", "columns"} == {"rows"}
    if len(matrices) != 1 or not is_by_rows or not ends <= {None, *map(Name, "nNm")}:
        return as_custom({})
    vectors = _vectors_of_data(sides, context)
    return as_custom({x: Call("row", (*matrices, *x.subscript)) for x in vectors})


def _named_variables(sides: Listing, context: Context) -> Custom:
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


def _is_moment(tree: Node) -> bool:
    return type(tree) is Name and (tree.name, len(tree.subscript)) in NAMED_MOMENTS


def _named_moments(sides: Listing, context: Context) -> Custom:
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


def _one_range(sides: Listing, _: Context) -> Custom:
    """Where all other sums have the same limits, so has one that shows none."""
    sums = [x for x in walk(sides) if isinstance(x, Iterated) and x.operator in LOOPS]
    limits = {(x.below.members[-1], x.above) for x in sums if x.above and type(x.below) is Relation}
    if len(limits) != 1 or next(iter(limits))[0] != ONE:
        return as_custom({})
    (first, last), texts = limits.pop(), []

    def change(node: Node) -> Node | None:
        match node:
            case Iterated(sign, Relation((i, of)), None, body) if of == ANY and is_index(i, body):
                texts.append(f"{as_latex(i)} is from {as_latex(first)} to {as_latex(last)}")
                return Iterated(sign, Relation((i, first), ("=",)), last, substitute(body, change))
        return None

    return {side: substitute(side, change) for side in sides.items}.get, texts


def _whole_line(sides: Listing, _: Context) -> Custom:
    """An integral with no limits is over all values, if the other side is no function of them."""

    def is_open(node: Node) -> bool:
        return isinstance(node, Integral) and not node.below

    def free(node: Node) -> set[Name]:
        inside = {node} if isinstance(node, Name) else set[Name]().union(*map(free, children(node)))
        return inside - {bound_by(node)} if isinstance(node, Integral) else inside

    def change(node: Node) -> Node | None:
        if not (isinstance(node, Integral) and is_open(node)):
            return None
        return Integral(substitute(node.body, change), node.variable, Negative(INFINITY), INFINITY)

    found = [{bound_by(x) for x in walk(side) if is_open(x)} for side in sides.items]
    is_definite = any(found) and not all(found) and free(sides).isdisjoint(set().union(*found))
    return change, ["an integral with no limits is over all values"] * is_definite


def _infinite_limit(sides: Listing, _: Context) -> Custom:
    """What is made of powers and logarithms does not swing, so a few far values show its way."""
    limit, value = sides.items
    way = {INFINITY: ONE, Negative(INFINITY): Negative(ONE)}.get(value)
    if not (way and isinstance(limit, Iterated) and limit.operator == "lim"):
        return as_custom({})
    is_steady = all(
        isinstance(x, (*ARITHMETIC, Name, Number, Power, Evaluated, Relation))
        or is_call(x, "exp", "ln", "log", "log2", "sqrt", "root", "abs")
        for x in walk(limit.body)
    )
    for power in (x for x in walk(limit.body) if isinstance(x, Power)):
        is_steady &= type(power.base) is not Negative
        is_steady &= {*values_in(power.exponent)} <= {bound_by(limit)}  # else a large one may win
    meanings = {limit: Call("growth", (limit,)), value: way}
    return meanings.get, ["it goes on as it does at the far values that were tried"] * is_steady


def _by_parts(sides: Listing, context: Context) -> Custom:
    """In ∫ u dv, both are functions of x: those that the text gives, or else any."""
    x, u, v = map(Name, "xuv")
    if not is_by_parts(sides):
        return as_custom({})
    said = [each for y in "uv" for each in context.definitions(y)[:1] if x in walk(each.body)]
    is_general = not said[1:] or x not in walk(sides)
    bodies = {y: Apply(y, (x,)) for y in (u, v)} if is_general else {y.head: y.body for y in said}

    def change(node: Node) -> Node | None:
        if isinstance(node, Integral) and not node.below and node.variable in (u, v):
            slope = Derivative(substitute(node.variable, change), x)
            return Integral(Product((substitute(node.body, change), slope)), x)
        return bodies.get(node)  # type: ignore[call-overload]

    return change, ["u and v are functions of x"] if is_general else [y.text for y in said]


def _differentials(sides: Listing, context: Context) -> Custom:
    """After u = g(x), du is g'(x) dx, in an indefinite integral too."""
    integrals = [x for x in walk(sides) if isinstance(x, Integral) and not x.below]
    steps = [replace(x, name=x.name[2:]) for x in values_in(sides) if x.name.startswith("d ")]
    variables = dict.fromkeys((*steps, *(x.variable for x in integrals)))
    for u, x in permutations(variables, 2):
        said = next(iter(context.definitions(key_of(u))), None)
        if said and said.head == u and x in walk(said.body) and isinstance(u, Name):
            break
    else:
        return as_custom({})
    slope = Derivative(said.body, x)

    def change(node: Node) -> Node | None:
        if isinstance(node, Integral) and node.variable == u and not node.below:
            return Integral(Product((substitute(node.body, change), slope)), x)
        if node == replace(u, name=f"d {u.name}"):
            return Product((slope, changed(x, name=f"d {getattr(x, 'name', '')}")))
        return said.body if node == u else None

    return change, [said.text]


def _functions_with_primes(sides: Listing, context: Context) -> Custom:
    """Beside (uv)', or where the text calls y a function, y' is its slope by x."""
    names, nodes = set(values_in(sides)), list(walk(sides))
    primed = {x: replace(x, name=x.name.rstrip("'")) for x in names if x.name.endswith("'")}
    is_shown = any(is_call(node, "prime") for node in nodes)
    said = [each for y in primed.values() for each in context.definitions(family(y))[:1]]
    shared = [x for x in map(Name, "xt") if all(x in walk(each.body) for each in said)]
    if said and len(said) == len(primed) and shared:
        bodies = {each.head: each.body for each in said}
        for slope, y in primed.items():
            order = number(slope.name.count("'"))
            bodies[slope] = Derivative(bodies.get(y, y), shared[0], order)
        return bodies.get, [each.text for each in said]
    if not (is_shown or any("varying" in context.declared(family(y)) for y in primed.values())):
        return as_custom({})
    x = next(filter(None, map(bound_by, nodes)), Name("x"))
    functions = {*primed, *primed.values()} - {x}

    def change(node: Node) -> Node | None:
        if isinstance(node, Call) and node.function == "prime":
            return Derivative(substitute(node.arguments[0], change), x)
        return Apply(node, (x,)) if isinstance(node, Name) and node in functions else None

    plain = sorted(map(as_latex, set(primed.values())))
    return change, [f"{y} is a function of {as_latex(x)}" for y in plain]


def units_in(sides: Node, context: Context) -> list[Name]:
    """An i or a j that is no index, in a text that speaks of complex numbers."""
    if "complex" not in context.usage.topics:
        return []
    names = [x for x in walk(sides) if isinstance(x, Name)]
    indices = {*map(bound_by, walk(sides)), *(y for x in names for y in x.subscript)}
    return [x for x in map(Name, "ij") if x in values_in(sides) and x not in indices]


def _imaginary_unit(sides: Listing, context: Context) -> Custom:
    """The sides are equal if their real parts are, plus any multiple of their imaginary parts."""
    units = units_in(sides, context)
    split: dict[Node, Node] = {}
    with suppress(NotSplit):
        if len(units) == 1:
            parts = {z: parts_of(replaced(z, {units[0]: UNIT})) for z in sides.items}
            split = {z: Sum((x, Product((Name("its weight"), y)))) for z, (x, y) in parts.items()}
    said = [f"{x.name} is the imaginary unit, and all other symbols are real" for x in units]
    return split.get, said * bool(split)


def _named_laws(sides: Listing, context: Context) -> Custom:
    laws = NamedLaws(context, sides)
    means = sides.items if has_statistic(sides) else ()
    meanings = {side: substitute(side, laws.change) for side in means}
    return meanings.get, list(laws.used)


def _named_densities(sides: Listing, context: Context) -> Custom:
    laws = NamedLaws(context, sides)
    meanings = {x: y for x in walk(sides) if type(x) is Apply and (y := laws.density(x))}
    return meanings.get, list(laws.used)  # type: ignore[return-value]


def _unnamed_law(sides: Listing, context: Context) -> Custom:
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


def _log_likelihood(sides: Listing, context: Context) -> Custom:
    """Where nothing defines it, ℓ(θ) is the logarithm of the L(θ) before it."""
    first, said = sides.items[0], context.definitions("L()") + context.definitions("script L()")
    topics = context.usage.topics & {"likelihood", "negative log"}
    is_new = key_of(first) in ("ell()", "l()") and topics == {"likelihood"}
    if not (
        is_new and said and names_in(Listing(tuple(children(first))[1:])) <= names_in(said[0].head)
    ):
        return as_custom({})
    meaning = Call("log", (said[0].body,))
    return {first: meaning}.get, [f"{as_latex(first)} = \\log {as_latex(said[0].head)}"]


def _moments(sides: Listing, context: Context) -> Custom:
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


def _conditional_means(sides: Listing, context: Context) -> Custom:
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


def _is_set(node: Node) -> bool:
    return is_call(node, *SET_OPERATORS)


def _sets(sides: Listing, _: Context) -> Custom:
    """Sets are equal if every measure gives them one size, and counting is one such measure."""
    if not any(map(_is_set, walk(sides))) or has_statistic(sides):
        return as_custom({})
    is_of_sizes = any(is_call(node, "abs") for node in walk(sides))

    def change(node: Node) -> Node | None:
        if not is_of_sizes:
            return Call("Pr", (node,))
        if isinstance(node, Call) and node.function == "abs":
            return Product((Name("its count"), Call("Pr", node.arguments)))
        return None

    return change, ["its capitals are finite sets" if is_of_sizes else "its capitals are sets"]


def _tuples(sides: Listing, context: Context) -> Custom:
    """Where it is added, scaled or compared, (a, b) is a vector. [a, b] is an interval."""
    words = context.reading.text_at(context.sentence_start)

    def change(node: Node) -> Node | None:
        match node:
            case Call("transpose", (Listing() as row,)):
                return change(row)
            case Listing((_, _), ends) if ends == "[]" or "interval" in words:
                return node
            case Listing((_, _, *_) as items, "()" | "[]") if DOTS not in items:
                return Matrix(tuple((x,) for x in items))
            case Call("inner", items) if not any(
                type(x) in (Listing, Matrix)
                or is_call(x, "inner")
                or (type(x) is Name and context.usage.is_array(x))
                for part in items
                for x in walk(part)
            ):
                return Matrix(tuple((x,) for x in items))
        is_open = isinstance(node, (*ARITHMETIC, Derivative, Evaluated, Power))
        return None if is_open or is_call(node, "norm", "inner", "transpose") else node

    return change, ["its lists are vectors"]


def _related_events(sides: Listing, context: Context) -> Custom:
    """An event is cut down until it lies inside another, or apart from the others."""
    if not any(is_call(node, "Pr") for node in walk(sides)):
        return as_custom({})
    events = [x for x in dict.fromkeys(values_in(sides)) if is_capital(x.name) and is_simple(x)]
    cut: dict[Node, Node] = {}
    texts = []
    for place, event in enumerate(events):
        sentence = context.group_of(event.name, "disjoint")
        others = [x for x in events[:place] if context.group_of(x.name, "disjoint") == sentence]
        if sentence is not None and others:
            cut[event] = Call("difference", (event, Call("union", tuple(others))))
            texts.append(f"disjoint: {', '.join(map(as_latex, (*others, event)))}")
    sums = (x for x in walk(sides) if isinstance(x, Iterated) and x.operator == "sum")
    count = next((x.above for x in sums if isinstance(x.above, Name) and x.above != INFINITY), None)
    for event in dict.fromkeys(values_in(sides)) if count else ():
        said = context.declared(family(event))
        if len(event.subscript) == 1 and (kind := next((x for x in PARTS if x in said), "")):
            given = {Name("i"): event.subscript[0], Name("n"): count, Name("U"): Name("its Chance")}
            cut[event] = replaced(parse_claim(PARTS[kind]), given)  # type: ignore[arg-type]
            texts.append(f"{kind}: {shown(family(event))}")
    for fact in context.hypotheses(names_in(sides)):
        if fact.relation.operators[0] in ("subset", "subseteq"):
            cut[fact.relation.members[0]] = Call("intersection", fact.relation.members)
            texts.append(fact.text)
    return cut.get, texts
