"""What each symbol of a link ranges over: real or whole numbers, outcomes or matrices."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from concentration.gate.notation.context import Context
from concentration.gate.notation.dots import STEP
from concentration.gate.notation.families import (
    CONSTANTS,
    ONES,
    USUAL_CONSTANTS,
    family,
    has_label,
    is_bold,
    is_capital,
    letter,
    looks_random,
    names_in,
)
from concentration.gate.notation.knowledge import Fact
from concentration.gate.notation.ranges import ANY
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Cases,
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
    Opaque,
    Power,
    Product,
    Quotient,
    Relation,
    Sum,
    Text,
    children,
    walk,
)
from concentration.language.syntax.views import (
    INFINITY,
    ONE,
    ZERO,
    bound_by,
    is_call,
    is_counter,
    is_limit,
    is_numeric,
    is_script,
    is_simple,
    is_statistic,
    minus,
    number,
    runs_in,
    terms_of,
    values_in,
    with_conditions,
)

PIECEWISE = ("abs", "max", "min", "floor", "ceil", "sign", "pm", "asin", "acos", "atan")
OF_ARRAYS = ("transpose", "det", "tr", "norm", "inner", "entry", "row", "cholesky", "hadamard")
NOISE = ("e", "epsilon", "varepsilon", "xi")
OFTEN_RANDOM = ("x", "y", "z", *NOISE)
SIBLINGS = ({*"uv"}, {*"xyz"})  # under one E, they are random together
FORMS = ("unit", "orthonormal", "orthogonal", "idempotent", "diagonal")
HIGH = 3  # a degree
SAMPLES = ("S", "D", "script D")
DIMENSIONS = tuple(map(Name, "nNmdDpkK"))  # below an identity matrix
INDEXED = ((Name("i"),), (Name("j"),))
WHOLE_SETS = (Name("blackboard N"), Name("blackboard Z"))


@dataclass
class Kinds:
    """Each set holds families of symbols."""

    names: set[str] = field(default_factory=set)
    whole: dict[str, None] = field(default_factory=dict)
    places: set[str] = field(default_factory=set)  # whole numbers that pick one of several terms
    indices: set[str] = field(default_factory=set)  # of sums
    sought: set[str] = field(default_factory=set)  # the variables of maxima and the like
    slopes: set[str] = field(default_factory=set)  # the variables of derivatives
    positive: set[str] = field(default_factory=set)
    signs: set[str] = field(default_factory=set)  # -1 or 1, with equal chances
    random: set[str] = field(default_factory=set)
    fixed: set[str] = field(default_factory=set)  # taken as constant under E
    conditions: set[str] = field(default_factory=set)  # random, and conditioned on
    known: tuple[Node, ...] = ()  # conditioned on throughout, and so not random
    matched: set[str] = field(default_factory=set)  # in an event such as X = x
    attained: dict[str, list[Node]] = field(default_factory=dict)  # the 5 of X = 5
    independent: bool = False
    identical: set[str] = field(default_factory=set)  # all members have one law
    laws: set[Name] = field(default_factory=set)  # such as the f of f(x | y)
    arrays: set[str] = field(default_factory=set)
    guessed: set[str] = field(default_factory=set)  # arrays only because they are capitals
    vectors: set[str] = field(default_factory=set)  # though they may be capitals
    symmetric: set[str] = field(default_factory=set)
    indefinite: set[str] = field(default_factory=set)  # of those, with eigenvalues of any sign
    oblong: set[str] = field(default_factory=set)  # not square
    sizes: list[tuple[tuple[str, Hashable], Node]] = field(default_factory=list)  # as printed
    forms: dict[str, str] = field(default_factory=dict)  # one of FORMS, by the array that has it
    among: dict[str, list[int]] = field(default_factory=dict)  # the 0 and 1 of y ∈ {0, 1}
    sets: set[Node] = field(default_factory=set)  # that a sum runs over
    entries: dict[str, str] = field(default_factory=dict)  # x_i is an entry of the vector x
    lengths: dict[tuple[str, Hashable], str] = field(default_factory=dict)  # of its rows or columns
    event_names: set[str] = field(default_factory=set)  # as the A of P(A)
    events: list[Relation] = field(default_factory=list)
    borders: list[Relation] = field(default_factory=list)  # the conditions of indicators
    jumps: list[Node] = field(default_factory=list)  # a side may jump where one of these is 0
    unrestricted: set[str] = field(default_factory=set)  # its sentence says "for all" or "real"
    has_steps: bool = False  # a floor, a ceiling or a sign
    numbers: list[float] = field(default_factory=list)  # the literals
    is_piecewise: bool = False  # so one point says little about another
    has_calculus: bool = False  # an integral, a limit, a search, a series or a probability
    ranks: bool = False  # both sides are places where something is greatest or least
    has_series: bool = False
    has_cases: bool = False
    has_covariance: bool = False  # of a vector, which needs more outcomes than entries
    has_log: bool = False
    has_matrices: bool = False
    shows_matrices: bool = False  # by bold type, a transpose or the like


def kinds_of(trees: Iterable[Node], facts: list[Fact], context: Context) -> Kinds:
    kinds, trees = Kinds(), list(trees)
    nodes = [node for tree in trees for node in walk(tree)]
    names = [node for node in nodes if type(node) is Name]
    kinds.names = {family(name) for name in names} - CONSTANTS
    kinds.ranks = all(getattr(side, "operator", "").startswith("arg") for side in trees[:2])
    for node in nodes:
        if type(node) is Number:
            kinds.numbers.append(float(node.value))
        elif type(node) not in (Name, Sum, Product, Negative, Quotient):
            _note(node, kinds)
    _note_subscripts(names, nodes, kinds)
    said = {name: context.declared(name) for name in kinds.names}
    signed = {family(x) for x in names if x.subscript[1:]}  # a covariance
    signed |= {"sigma_"} if "signs" in context.usage.topics else set()
    has_rate = "rate" in context.usage.topics and any(map(is_limit, nodes))
    for name in sorted(kinds.names):
        if "whole" in said[name]:
            kinds.whole[name] = None
        if context.sentence in (said[name].get("real"), said[name].get("arbitrary")):
            kinds.unrestricted.add(name)
        is_scale = (letter(name) == "sigma" and name not in signed) or (
            name == "lambda" and has_rate
        )
        members = (x for x in names if family(x) == name)
        if "sign" in said[name] and all(context.is_said_of(x, "sign") for x in members):
            kinds.signs.add(name)
        elif (is_scale and "real" not in said[name]) or "positive" in said[name]:
            kinds.positive.add(name)
    for fact in facts:
        left, right = fact.relation.members
        if isinstance(right, Name) and Name(right.name) in WHOLE_SETS:
            kinds.whole.update(dict.fromkeys(map(family, values_in(left))))
        is_general = isinstance(left, Name) and not any(map(is_numeric, left.subscript))
        if is_general and fact.relation.operators == ("in",) and (values := _few_values(right)):
            kinds.among[family(next(values_in(left)))], kinds.is_piecewise = values, True
    if any(map(is_statistic, nodes)):
        _note_chance(trees, nodes, kinds, context)
    _note_arrays(names, kinds, context)
    for root in (x for x in nodes if is_call(x, "cholesky")):
        kinds.arrays |= names_in(root) & kinds.random
        kinds.has_covariance = True
    if kinds.shows_matrices:
        _note_entries(names, nodes, kinds)
    return kinds


def _few_values(tree: Node) -> list[int]:
    """Those of a label, which is from {0, 1}, {-1, 1} or {±1}."""
    items = tree.items if isinstance(tree, Listing) and "{" in tree.brackets else ()
    if items == (Call("pm", (ONE,)),):
        return [-1, 1]
    values = [k for k in (-1, 0, 1) if number(k) in items]
    return values if len(values) == len(items) > 1 else []


def _count(tree: Node | None, kinds: Kinds) -> None:
    """The symbols of something that must be a whole number."""
    if isinstance(tree, Name):
        if tree.name not in CONSTANTS:
            kinds.whole[family(tree)] = None
    elif isinstance(tree, Sum | Negative | Product | Power | Quotient):
        for part in children(tree):
            _count(part, kinds)


def _is_square(tree: Node) -> bool:
    """Whether a root of it may be an absolute value."""
    bases = (node.base for node in walk(tree) if isinstance(node, Power))
    return any(letter(getattr(base, "name", "")) not in ("sigma", "pi") for base in bases)


def _note(node: Node, kinds: Kinds) -> None:
    match node:
        case Call("factorial" | "binomial", arguments):
            for part in arguments:
                _count(part, kinds)
        case Call("sqrt" | "root", (base, *_)) | Power(base, Quotient() | Name()) if _is_square(
            base
        ):
            kinds.is_piecewise = True
        case Call(function):
            kinds.is_piecewise |= function in PIECEWISE
            if function in ("floor", "ceil", "sign"):
                kinds.has_steps, turns = True, Product((Name("pi"), *children(node)))
                kinds.jumps.append(turns if function == "sign" else Call("sin", (turns,)))
            kinds.has_matrices |= function in OF_ARRAYS
            kinds.has_log |= function == "log"
            kinds.has_calculus |= function == "Pr"
        case Power(Negative(Number()), exponent):
            _count(exponent, kinds)
        case Iterated(operator, Relation((Name() as index, first), (sign,)), above):
            if above and sign == "=":
                _count(first, kinds)
                _count(above, kinds)
            if operator in ("sum", "product"):
                if above == INFINITY:
                    kinds.has_calculus = kinds.has_series = True
                kinds.sets.update([first] * (sign == "in"))
            elif not is_statistic(node):
                kinds.has_calculus = True
                kinds.is_piecewise |= operator != "lim"
                kinds.sought.update([family(index)] * (operator != "lim" and not above))
            if not is_statistic(node):
                kinds.indices.add(family(index))
        case Integral() | Evaluated(_, _, Name("infty")):
            kinds.has_calculus = True
        case Derivative(_, variable, order):
            kinds.slopes |= names_in(variable)
            _count(order, kinds)
        case Apply(Name("p" | "P" | "q" | "f" | "pi" | "varpi") as head, (Conditional(),)):
            if all(is_simple(x) and not is_capital(getattr(x, "name", "")) for x in head.subscript):
                kinds.laws.add(head)
        case Cases() | Apply(Name("indicator")):
            kinds.is_piecewise = True
            kinds.has_cases |= isinstance(node, Cases)
            orders = [x for x in children(node) if isinstance(x, Relation)]
            orders = [x for x in orders if {*x.operators} <= {"<", "<=", ">", ">="}]
            kinds.borders += orders
            pairs = (pair for x in orders for pair in pairwise(x.members))
            kinds.jumps += (minus(x, y) for x, y in pairs)
        case Matrix():
            kinds.has_matrices = True


def _note_subscripts(names: list[Name], nodes: list[Node], kinds: Kinds) -> None:
    """The i of x_i is a number if x is summed over or i is reckoned with, and else a label."""
    indexed = [name for name in names if name.subscript]
    summed = {
        name.name
        for name in indexed
        for part in name.subscript
        if not isinstance(part, Name | Number) or getattr(part, "name", "") in kinds.indices
    }
    for name in indexed:
        for part in name.subscript:
            if isinstance(part, Sum):
                _count(part, kinds)
            elif isinstance(part, Name) and name.name in summed and part.name in tuple("ijklmnrst"):
                kinds.places.add(part.name)
    for node in nodes:
        if isinstance(node, Apply | Conditional):
            for _, *ends in runs_in(tuple(children(node))).values():
                _count(Sum(tuple(ends)), kinds)
        if isinstance(node, Cases) and kinds.indices:
            compared = [name for _, row in node.rows for name in values_in(row) if is_simple(name)]
            kinds.places.update(name.name for name in compared if name.name in tuple("ijkl"))
    kinds.places -= kinds.whole.keys()
    kinds.whole.update(dict.fromkeys(sorted(kinds.places)))


def outside_statistics(tree: Node) -> set[str]:
    if isinstance(tree, Name):
        return {family(tree)}
    parts = tree.arguments if isinstance(tree, Apply) else children(tree)
    return set() if is_statistic(tree) else set().union(*map(outside_statistics, parts))


def _note_chance(trees: list[Node], nodes: list[Node], kinds: Kinds, context: Context) -> None:
    """A capital under E is random. So is a small letter that is called so, or that must be."""
    outside = set().union(*map(outside_statistics, trees))
    bound = {family(x) for x in map(bound_by, nodes) if x}
    statistics = [node for node in nodes if is_statistic(node)]
    for node in (part for statistic in statistics for part in walk(statistic)):
        if isinstance(node, Relation) and set(node.operators) <= {"<", "<=", ">", ">=", "=", "!="}:
            kinds.events.append(node)
    compared = {family(name) for event in kinds.events for name in values_in(event)}
    inside: list[set[str]] = []
    for node in statistics:
        body = node.body if isinstance(node, Iterated) else Listing(tuple(children(node)))
        names = {family(name) for name in values_in(body)} - CONSTANTS
        names = {n for n in names if "fixed" not in context.declared(n)} - kinds.indices
        inside.append(names)
        for name in names - kinds.whole.keys() | names & context.usage.random:
            is_usual = letter(name) in OFTEN_RANDOM and name not in outside | bound | compared
            is_told = name in context.usage.random and not (name in bound and name in outside)
            is_matrix = is_bold(name) or name in context.usage.arrays or kinds.has_matrices
            is_coefficient = is_matrix and name in outside and letter(name) not in "XYZ"
            is_told |= looks_random(
                name, is_also_outside=name in outside, is_coefficient=is_coefficient
            )
            if is_usual or is_told or is_made_of_chance(name, context):
                kinds.random.add(name)
        if isinstance(node, Iterated) and node.below:
            first = _averaged(node.below)
            kinds.random.update(name for name in names if name.rstrip("_") in first)
            if isinstance(node.below, Relation):  # the h of h ~ Q may be a function
                kinds.random.update(names_in(body).intersection(first))
            if isinstance(over := node.below, Name) and (
                over.name in tuple("XYZ") or "random" in context.declared(family(over))
            ):
                kinds.random.add(family(over))  # E_Y averages over Y alone
    kinds.positive -= kinds.random & {"sigma_"}
    designs = {x for x in _design_matrices(nodes) if "random" not in context.declared(x)}
    kinds.random -= designs if kinds.random - designs else designs & outside
    for names in inside:
        for letters in SIBLINGS:
            kinds.random |= names & letters if names & letters & kinds.random else set()
    constants = set().union(*(names for names in inside if names & kinds.random)) - kinds.random
    for node, names in zip(statistics, inside, strict=True):
        if names.isdisjoint(kinds.random):  # nobody takes the mean of s² if s is a constant
            is_idle = not any(type(x) is Apply for x in walk(node))
            unusual = {x for x in names - constants - bound if letter(x) not in USUAL_CONSTANTS}
            unusual = {
                x for x in unusual - kinds.whole.keys() if is_idle and not _is_sure(x, context)
            }
            kinds.random |= (names - outside) or unusual
    for node, names in zip(statistics, inside, strict=True):
        heads = {x.head for x in walk(node) if type(x) is Apply and x.head.name != "indicator"}
        is_idle = kinds.random.isdisjoint(names | set(map(family, heads)))
        random = {x for x in heads if _is_random_function(x)} or (heads if is_idle else ())
        learnt = filter(_is_learnt, values_in(node))
        kinds.random.update(map(family, (*random, *learnt)))
    kinds.fixed = set().union(*inside) - kinds.random - bound
    for node in nodes:
        if isinstance(node, Call) and node.function == "Pr":
            parts = (y for x in node.arguments for y in with_conditions(x))
            kinds.event_names.update(family(x) for x in parts if isinstance(x, Name))
        elif isinstance(node, Conditional):
            kinds.conditions.update(family(x) for part in node.conditions for x in values_in(part))
        elif isinstance(node, Opaque):
            kinds.random.update(name.name for name in values_in(node) if is_capital(name.name))
    for event in kinds.events:
        if event.operators in (("=",), ("!=",)):
            kinds.has_calculus = True
            kinds.matched.update(map(family, values_in(event)))
            if isinstance(x := event.members[0], Name) and is_numeric(event.members[1]):
                kinds.attained.setdefault(family(x), []).append(event.members[1])
    for name, values in kinds.attained.items():
        if {*values} <= {ZERO, ONE} and _is_indicator(name, context):
            kinds.among.setdefault(name, [0, 1])
    kinds.independent = _are_independent(Listing(tuple(trees)), kinds, context)
    kinds.known = () if kinds.events else shared_condition(statistics)
    kinds.random -= {"bold I", *names_in(Listing(kinds.known))}
    kinds.random -= {x for x in kinds.random if x.startswith(ONES)}
    if kinds.known and not kinds.random:  # nobody takes the mean of what is known, so u is noise
        kinds.random = {x for x in kinds.fixed if letter(x) in ("u", *NOISE)}
        kinds.fixed -= kinds.random
    kinds.identical = {name for name in kinds.random if "identical" in context.declared(name)}


def _is_indicator(name: str, context: Context) -> bool:
    """As a Bernoulli variable is."""
    laws = [x for x in context.definitions("law") if name in names_in(x.head)]
    is_general = bool(laws) and not any(type(x) is Number for x in walk(laws[0].head))
    return is_general and all(getattr(x.body, "head", None) == Name("Bernoulli") for x in laws)


def shared_condition(statistics: list[Node]) -> tuple[Node, ...]:
    """The variables that every mean is conditioned on, which are then as good as constant."""
    bodies = (
        next(iter(children(x)), x) if is_call(x, "E", "Var", "Cov") else x for x in statistics
    )
    given = {getattr(x, "conditions", ()) for x in bodies}
    return found if len(given) == 1 and all(map(is_simple, found := given.pop())) else ()


def _are_independent(whole: Node, kinds: Kinds, context: Context) -> bool:
    """Independent variables stay so when some of them are known, but not given anything else."""
    nodes = list(walk(whole))
    variables = {x for x in nodes if type(x) is Name and family(x) in kinds.random}
    for part in (x for node in nodes if type(node) is Conditional for x in node.conditions):
        if len(variables.intersection(walk(part))) != 1 or type(part) not in (Name, Relation):
            return False
    return context.are_independent(variables, whole) or (
        context.are_independent(variables, whole, "uncorrelated")
        and not any(_degree(x, kinds.random) for x in nodes if is_statistic(x))
    )


def _degree(tree: Node, random: set[str]) -> int:
    """In the random variables. It is high if a statistic needs more than their second moments."""
    if isinstance(tree, Name):
        return int(family(tree) in random)
    degrees = [_degree(part, random) for part in children(tree)]
    match tree:
        case Call("E" | "Var" | "Cov" as moment):
            return HIGH * (max(degrees, default=0) > 1 + (moment == "E"))
        case Power(_, Number(exponent)) if exponent == 2:
            return 2 * degrees[0]
        case Product():
            return sum(degrees)
        case Sum() | Negative() | Iterated("sum") | Quotient() if (
            type(tree) is not Quotient or not degrees[1]
        ):
            return max(degrees)
    return HIGH * any(degrees)


def _averaged(below: Node) -> list[str]:
    """The letters that a mean is over: x and y under (x, y) ~ D, and z under q(z | x)."""
    if isinstance(below, Listing):
        return [name for part in below.items for name in _averaged(part)]
    if isinstance(below, Relation):
        return _averaged(below.members[0])
    return [x.name for x in values_in(below)][:1]


def _is_learnt(name: Name) -> bool:
    """As h_S is from a sample, and w_t by random steps."""
    is_weight = letter(name.name) in ("f", "g", "h", "w", "theta")
    return is_weight and not names_in(Listing(name.subscript)).isdisjoint(("S", "t"))


def _is_random_function(head: Name) -> bool:
    """As an estimate is, a process such as W(t), and the L_S or R_n of a sample."""
    below = names_in(Listing(head.subscript))
    of_sample = is_capital(head.name) and below & {"n", "m"}
    is_estimate = head.name.startswith(("hat ", "tilde "))
    is_process = letter(head.name) in ("X", "Y", "Z", "W", "N")
    is_empirical = Text("emp") in head.subscript or not below.isdisjoint(SAMPLES)
    return bool(is_estimate or is_process or of_sample or is_empirical)


def _design_matrices(nodes: list[Node]) -> set[str]:
    """The X of (XᵀX)⁻¹ and of (XᵀX + λI)⁻¹."""
    inverses = (x.base for x in nodes if type(x) is Power and x.exponent == Negative(ONE))
    pairs = (x.factors for each in inverses for x in terms_of(each) if type(x) is Product)
    return {family(x) for *rest, x in pairs if type(x) is Name and Call("transpose", (x,)) in rest}


def is_made_of_chance(name: str, context: Context) -> bool:
    """Whether a symbol is defined by something that may be random."""
    return any(
        is_capital(inner) or inner in context.usage.random
        for definition in context.definitions(name)[:1]
        for inner in outside_statistics(definition.body)
    )


def _is_sure(name: str, context: Context) -> bool:
    """Whether a symbol is defined as a number or a statistic."""
    return any(not outside_statistics(each.body) for each in context.definitions(name)[:1])


def _note_arrays(names: list[Name], kinds: Kinds, context: Context) -> None:
    usage = context.usage
    known = {name for name in kinds.names if name in usage.arrays or is_bold(name)}
    known |= {family(x) for x in names if x.name in usage.arrays and has_label(x)}
    if not (kinds.has_matrices or known):
        return
    kinds.shows_matrices = kinds.has_matrices or any(is_bold(name) for name in known)
    kinds.has_matrices = True
    capitals = {name for name in kinds.names if is_capital(name) and len(letter(name)) == 1}
    capitals |= {
        name for name in kinds.names if letter(name) in ("Sigma", "Lambda", "Omega", "Phi")
    }
    if any(is_bold(name) and is_capital(name) for name in usage.values):
        capitals = set()  # a text that sets matrices in bold
    labels = {id(x) for name in names for x in name.subscript}  # such as the S of R_S
    capitals &= {family(x) for x in names if id(x) not in labels}
    capitals -= {"Y_", "Z_", "hat Y_"}  # single observations
    if "I_" in capitals or "I" in capitals:  # an indicator is no identity matrix
        counted = (x for x in names if x.name == "I" and x.subscript in INDEXED)
        capitals -= {"I", "I_"} & {*kinds.conditions, *kinds.matched, *map(family, counted)}
    counts = {name for name in capitals if letter(name) == "N" or is_script(name)}
    kinds.arrays = (known | capitals - counts) - kinds.whole.keys() - (kinds.indices - kinds.sought)
    kinds.guessed = kinds.arrays - known
    _note_forms(names, kinds, context)
    _note_sizes(names, labels, kinds, context)


def _note_forms(names: list[Name], kinds: Kinds, context: Context) -> None:
    """What the text calls each array, and what its letter shows."""
    said = {x: {*context.declared(x)} for x in kinds.arrays}
    for x in (x for x in names if x.subscript and family(x) in said):
        said[family(x)] -= {y for y in (*FORMS, "symmetric") if not context.is_said_of(x, y)}
    kinds.vectors = {x for x in kinds.arrays if x in context.usage.points or "vector" in said[x]}
    kinds.forms = {
        x: form
        for form in FORMS
        for x in kinds.arrays
        if form in said[x] and (is_capital(x) and x not in kinds.vectors) == (form != "unit")
    }
    for name in (x for x in kinds.arrays if x.endswith("_") and not is_capital(x)):
        if "orthonormal" in said[name]:
            kinds.forms[name] = "orthonormal"
    kinds.oblong = {x for x in kinds.arrays if "oblong" in said[x]}
    by_letter = {x for x in kinds.arrays if letter(x) in ("Sigma", "Lambda")} - kinds.oblong
    by_letter -= {family(x) for x in names if _is_off_the_diagonal(x)}
    kinds.symmetric = by_letter | {x for x in kinds.arrays if "symmetric" in said[x]}
    kinds.indefinite = {x for x in kinds.symmetric - by_letter if "definite" not in said[x]}


def _note_sizes(names: list[Name], labels: set[int], kinds: Kinds, context: Context) -> None:
    for name in (x for x in kinds.arrays if x.startswith(ONES)):
        kinds.forms[name] = "ones"
        for length in name.split()[2:-1]:
            kinds.whole[length], kinds.lengths["rows", name] = None, length
    for x in names if not kinds.arrays.isdisjoint(("I_", "bold I_")) else ():
        if letter(x.name) == "I" and len({*x.subscript}) == 1 and x.subscript[0] in DIMENSIONS:
            (length,) = names_in(x.subscript[0])
            kinds.sizes += [(("rows", id(x)), x.subscript[0])] * (length not in kinds.indices)
            if length not in kinds.indices and any(
                y == x.subscript[0] and id(y) not in labels for y in names
            ):
                kinds.whole[length], kinds.lengths["rows", id(x)] = None, length
    for name in sorted(kinds.arrays):
        axes = (("rows", name), ("columns", name))
        kinds.sizes += zip(axes, context.sizes_of(name), strict=False)


def _is_off_the_diagonal(block: Name) -> bool:
    """As Σ_12 and Σ_xy are."""
    digits = [str(x.value) for x in block.subscript if type(x) is Number]
    return len({*block.subscript}) == 2 or any(len(x) == len({*x}) == 2 for x in digits)


def _note_entries(names: list[Name], nodes: list[Node], kinds: Kinds) -> None:
    """Beside the vector x, a sum of its entries x_i from 1 to d says that it has d of them."""
    sums = [x for x in nodes if isinstance(x, Iterated) and x.operator == "sum"]
    limits = {bound_by(x): min(names_in(x.above or ANY), default=ANY.name) for x in sums}
    ends: dict[Node | None, list[Node]] = {bound_by(x): [x.above] for x in sums if x.above}
    entries = (x for x in nodes if isinstance(x, Call) and x.function == "entry")
    picked = {x for entry in entries for x in values_in(entry.arguments[1])}  # the i of (Ax)_i
    slopes = (x.variable for x in nodes if isinstance(x, Derivative))
    picked |= {i for x in slopes for i in getattr(x, "subscript", ()) if is_counter(i)}
    kinds.places |= {x.name for x in picked} - kinds.whole.keys() - kinds.indices
    kinds.whole.update(dict.fromkeys(sorted(kinds.places)))
    for node in nodes:
        match node:
            case Call("row", (Name() as matrix, Name() as i)) if i in limits:
                kinds.lengths["rows", family(matrix)] = limits[i]
    operands = {y for x in nodes if is_call(x, "transpose", "inner") for y in children(x)}
    for name in (x for x in names if x.subscript):
        below = [x for x in name.subscript if type(x) is not Text or kinds.slopes]
        mark = "_" * (len(below) < len(name.subscript))  # a vector with a label has it too
        own = name.name.upper() if below[1:] and len(name.name) == 1 else name.name
        accent, _, plain = own.rpartition(" ")
        forms = (f"bold {own}", f"{accent} bold {plain}", own)
        whole = next((x for x in forms if x + mark in kinds.arrays - {family(name)}), None)
        is_matrix = is_capital(own) and whole not in kinds.vectors
        is_entry = len(below) == 1 + is_matrix and not is_bold(own) and name not in operands
        indices = [STEP if STEP in walk(index) else index for index in below]
        is_placed = all(x in limits or x in picked for x in indices)
        if whole and is_entry and is_placed:
            kinds.entries[family(name)] = whole
            for axis, index in zip(("rows", "columns"), indices, strict=False):
                if index in limits:
                    kinds.lengths[axis, whole + mark] = limits[index]
                    kinds.sizes += [((axis, whole + mark), x) for x in ends.get(index, ())]
    kinds.arrays -= kinds.entries.keys()
