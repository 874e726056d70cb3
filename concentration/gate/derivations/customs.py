"""What books take for granted, or say in words, written into the sides of a link.

Each custom gives the new sides and the words under which it is listed as an assumption.
"""

from contextlib import suppress
from dataclasses import replace
from functools import cache

from concentration.gate.derivations import calculus_customs, densities, moments
from concentration.gate.derivations.densities import Custom, as_custom
from concentration.gate.derivations.imaginary import UNIT, NotSplit, parts_of
from concentration.gate.notation.context import Context
from concentration.gate.notation.definitions import ARITHMETIC, Definition, key_of
from concentration.gate.notation.disambiguation import Reader
from concentration.gate.notation.families import family, is_capital, letter, names_in, shown
from concentration.gate.notation.ranges import ANY
from concentration.gate.notation.usage import Usage
from concentration.language.syntax.parser import parse_claim, read_latex
from concentration.language.syntax.printing import as_latex
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Derivative,
    Evaluated,
    Iterated,
    Listing,
    Matrix,
    Name,
    Node,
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
    bound_by,
    bound_in,
    has_statistic,
    is_call,
    is_index,
    is_simple,
    is_statistic,
    values_in,
)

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


def with_customs(sides: Listing, context: Context) -> tuple[Listing, list[str]]:
    used: list[str] = []
    has_laws = any(type(x) is Apply or is_statistic(x) or moments.is_moment(x) for x in walk(sides))
    of_laws = (
        moments.named_variables,
        moments.unnamed_law,
        moments.named_densities,
        densities.classes,
        densities.masses,
        densities.informations,
        densities.divergences,
        densities.means_of_laws,
        densities.entropies,
        moments.named_moments,
        moments.named_laws,
        moments.stated_moments,
        moments.conditional_means,
        densities.mixed_laws,
        densities.means_under_laws,
        densities.means_as_totals,
        densities.independent_laws,
        densities.marginals,
    )
    for custom in (
        _one_range,
        calculus_customs.by_parts,
        calculus_customs.whole_line,
        calculus_customs.infinite_limit,
        calculus_customs.differentials,
        calculus_customs.functions_with_primes,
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
