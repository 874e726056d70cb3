"""Definitions that a text prints, and how they are put into a formula."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache, cached_property

from concentration.gate.notation.families import (
    CONSTANTS,
    family,
    has_label,
    is_capital,
    letter,
    names_in,
    spelled,
)
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Conditional,
    Derivative,
    Evaluated,
    Iterated,
    Listing,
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
    children,
    rebuilt,
    substitute,
    walk,
)
from concentration.language.syntax.views import (
    bound_by,
    is_simple,
    is_statistic,
    minus,
    number,
    values_in,
)

LARGEST_UNFOLDING = 40  # definitions that are put into one side
ARITHMETIC = (Sum, Product, Quotient, Negative)
TWO, BLANK = number(2), Name("")
LIKELIHOODS = tuple(map(Name, ("L", "l", "ell", "script L")))


@dataclass(frozen=True, eq=False)
class Definition:
    """``head`` is a symbol, a function's value or a statistic such as E[X]."""

    head: Node
    body: Node
    said: Relation  # the equation that it comes from
    place: int  # in the document's text
    is_given: bool = True  # an unmarked equation is not
    leans_on: frozenset[str] = frozenset()  # the symbols whose meaning it was derived from

    @cached_property
    def text(self) -> str:
        return spelled(self.said)

    @cached_property
    def names(self) -> set[str]:
        return names_in(self.body)

    @cached_property
    def parameters(self) -> frozenset[Node]:
        """The plain letters of the head that the body has too, as i and x in f_i(x) = a_i x."""
        if is_simple(self.head) or isinstance(self.head, Derivative | Power):
            return frozenset()
        if is_simple(self.body):
            return frozenset()  # f(a) = a is about one a
        own = self.head.head if isinstance(self.head, Apply) else self.head
        return frozenset(
            node
            for node in walk(self.head)
            if isinstance(node, Name) and node is not own and self._may_vary(node, own)
        )

    @cached_property
    def subjects(self) -> frozenset[str]:
        """The symbols of the head without their marks, as the u of u', of du and of E[u]."""
        names = names_in(self.head) - names_in(Listing(tuple(self.parameters)))
        return frozenset(x.replace("'", "").removeprefix("d ").removesuffix("^_") for x in names)

    def _may_vary(self, name: Name, own: Node) -> bool:
        plain = name.name.removeprefix("bold ").removeprefix("vec ")
        if name.subscript or plain != letter(plain) or name.name not in self.names:
            return False
        if isinstance(own, Name) and name in own.subscript:
            is_averaged = any(is_statistic(x) and name in walk(x) for x in walk(self.body))
            is_operator = isinstance(self.head, Apply) or own.name in ("mu", "sigma")  # as M_X(t)
            return (is_averaged and is_operator) or not is_capital(name.name)
        return not (is_statistic(self.head) and is_capital(name.name))

    def for_member(self, name: Name) -> Node | None:
        """What is said of a variable, or of each X_i, for the one that is named."""
        own = next(values_in(self.head))
        is_general = all(map(is_simple, own.subscript)) and not any(map(has_label, (own, name)))
        if not is_general or len(own.subscript) != len(name.subscript):
            return self.body if own == name else None  # X_1 speaks for no other
        return substitute(self.body, dict(zip(own.subscript, name.subscript, strict=True)).get)

    @cached_property
    def applied_to(self) -> Callable[[Node], Node | None]:
        """Each attempt at a link asks again."""
        return cache(self._applied_to)

    def _applied_to(self, tree: Node) -> Node | None:
        given: dict[Node, Node] = {}
        if not self._matches(self.head, tree, given):
            return None
        if all(key == value for key, value in given.items()):
            return self.body
        if tree in walk(self.body) and not names_in(tree) & {
            family(x) for x in given if type(x) is Name
        }:
            return None  # a_n = a_0 + n says nothing of a_0
        if any(self._is_captured(*pair) for pair in given.items()):
            return None
        heads = {node.head for node in walk(self.body) if type(node) is Apply} & given.keys()
        if not all(isinstance(given[head], Name) for head in heads):
            return None
        taken = {node for value in given.values() for node in walk(value) if type(node) is Name}
        for variable in filter(None, map(bound_by, walk(self.body))):
            if variable in taken and variable not in given:
                given[variable] = replace(variable, name=f"other {variable.name}")
        return _with(self.body, given)

    def _is_captured(self, parameter: Node, value: Node) -> bool:
        """After g(y) = E[Xy], the mean in g(X) is not over the X that is put in."""
        means = [x for x in walk(self.body) if is_statistic(x) and parameter in walk(x)]
        if not means or any(map(is_capital, names_in(parameter))) or is_statistic(value):
            return False
        random = {*"TUVWXYZ", *filter(is_capital, map(letter, self.names))}
        return any(letter(x.name) in random for x in values_in(value))

    def _is_variable(self, parameter: Name) -> bool:
        own = getattr(self.head, "head", self.head)
        return is_capital(parameter.name) and parameter in getattr(own, "subscript", ())

    def _matches(self, pattern: Node, tree: Node, given: dict[Node, Node]) -> bool:
        if type(pattern) is Name and pattern in self.parameters:
            is_other_kind = self._is_variable(pattern) and not any(map(is_capital, names_in(tree)))
            return not (isinstance(tree, Conditional | Relation) or is_other_kind) and (
                given.setdefault(pattern, tree) == tree
            )
        if type(pattern) is not type(tree):
            return False
        if type(pattern) is Name and type(tree) is Name:
            if pattern.name != tree.name or len(pattern.subscript) != len(tree.subscript):
                return False
            if has_label(pattern) != has_label(tree):
                return False
        elif rebuilt(pattern, lambda _: BLANK) != rebuilt(tree, lambda _: BLANK):
            return False
        pairs = zip(children(pattern), children(tree), strict=True)
        return all(self._matches(*pair, given) for pair in pairs)


def _with(tree: Node, given: dict[Node, Node]) -> Node:
    """Substitute, except for variables where they are bound."""

    def change(node: Node) -> Node | None:
        if type(node) is Name:
            return given.get(node)
        if isinstance(node, Apply):
            head = given.get(node.head) or rebuilt(node.head, lambda index: _with(index, given))
            assert isinstance(head, Name)
            return Apply(head, tuple(_with(part, given) for part in node.arguments))
        variable = bound_by(node)
        if variable in given and not isinstance(given[variable], Name):
            others = {key: value for key, value in given.items() if key != variable}
            at = Relation((variable, given[variable]), ("=",))
            return Evaluated(_with(node, others), at)
        return None

    return substitute(tree, change)


def key_of(tree: Node) -> str:
    """Under which key the definitions are filed that may match a tree."""
    if isinstance(tree, Name):
        return family(tree)
    if isinstance(tree, Apply):
        return family(tree.head) + "()"
    if isinstance(tree, Power) and isinstance(tree.base, Name):
        return family(tree.base) + "^"
    return "statistic" if is_statistic(tree) else "slope" if type(tree) is Derivative else ""


def as_slope(value: Apply) -> tuple[Name, Node] | None:
    """The function and the order of f''(x) and f⁽⁴⁾(x). That of a likelihood is by its θ."""
    name, below = value.head.name, value.head.subscript
    plain = Name(name.rstrip("'"), below)
    if plain != value.head and (len(value.arguments) == 1 or plain in LIKELIHOODS):
        return (plain, number(name.count("'"))) if value.arguments else None
    is_higher = name.endswith("^") and len(value.arguments) == 1
    return (Name(name[:-1], below[:-1]), below[-1]) if is_higher and below else None


def is_head(tree: Node) -> bool:
    """Whether a side names something, so that an equation can give it a meaning."""
    match tree:
        case Name(name):
            return name not in CONSTANTS or bool(tree.subscript)
        case Power(Name() | Apply() as base, exponent):
            return exponent == TWO and is_head(base)
        case Apply(Name("indicator")):
            return False
        case Call("ln" | "log", (Apply() | Name(),)) | Apply():
            return True
        case Derivative(Name()):
            return True
    return is_statistic(tree)


def definition_of(head: Node, body: Node, said: Relation, place: int) -> Definition | None:
    if not is_head(head) or head in walk(body):
        return None
    match head:
        case Power(Name("sigma" | "hat sigma" | "s") | Apply() as base, _):
            head, body = base, Call("sqrt", (body,))
        case Call("ln" | "log", (inner,)):
            head, body = inner, Call("exp", (body,))
    return Definition(head, body, said, place)


def shifted(definition: Definition) -> Definition | None:
    """What x_{t+1} = ... says of x_t."""
    match definition.head:
        case Name(name, (Sum((Name(_, ()) as index, Number() as step)), *others)):
            body = _with(definition.body, {index: minus(index, step)})
            return replace(definition, head=Name(name, (index, *others)), body=body)
    return None


class Unfolder:
    """Puts definitions into trees, and notes which it used."""

    def __init__(self, candidates: Callable[[str], Iterable[Definition]], skip: int = 0) -> None:
        self.candidates = candidates
        self.skip = skip  # how many of the latest definitions of each head are passed over
        self.used: dict[Definition, None] = {}
        self.choices = 0  # the most definitions that any head had
        self.left = LARGEST_UNFOLDING

    def find(self, tree: Node, active: tuple[Node, ...]) -> tuple[Definition, Node] | None:
        found = [
            (definition, body)
            for definition in self.candidates(key_of(tree))
            if definition.head not in active and definition.body not in active
            if (body := definition.applied_to(tree))
        ]
        self.choices = max(self.choices, len(found))
        return found[min(self.skip, len(found) - 1)] if found else None

    def unfolded(
        self, tree: Node, depth: int, kept: frozenset[Node], active: tuple[Node, ...] = ()
    ) -> Node:
        """With definitions put in ``depth`` times over, except those of what is ``kept``."""
        if not depth or type(tree) in (Number, Opaque) or self.left <= 0:
            return tree
        if type(tree) in ARITHMETIC:
            return rebuilt(tree, lambda part: self.unfolded(part, depth, kept, active))
        if key_of(tree) and tree not in kept and (found := self._meaning(tree, active)):
            definition, body = found
            self.used[definition] = None
            self.left -= 1
            return self.unfolded(body, depth - 1, kept, (*active, definition.head))
        if variable := bound_by(tree):
            is_slope = type(tree) is Derivative and variable not in kept
            value = self.unfolded(variable, depth, kept, active) if is_slope else variable
            kept |= {variable}
            if value != variable:  # ∂L/∂z is taken first, and then z is put in
                slope = rebuilt(tree, lambda part: self.unfolded(part, depth, kept, active))
                return Evaluated(slope, Relation((variable, value), ("=",)))
        if type(tree) is Name:
            return tree
        if isinstance(tree, Apply):
            parts = (self.unfolded(part, depth, kept, active) for part in tree.arguments)
            return Apply(tree.head, tuple(parts))
        return rebuilt(tree, lambda part: self.unfolded(part, depth, kept, active))

    def _meaning(self, tree: Node, active: tuple[Node, ...]) -> tuple[Definition, Node] | None:
        found = self.find(tree, active)
        if not isinstance(tree, Apply) or (found and not is_statistic(found[1])):
            return found  # E[X] = M'(0) says less of M'(0) than a formula for M does
        if not (slope := as_slope(tree)):
            return found or self._with_data(tree, active)
        x, (first, *others) = Name("its argument"), tree.arguments
        if not (plain := self._meaning(Apply(slope[0], (x, *others)), active)):
            return found
        return plain[0], Evaluated(Derivative(plain[1], x, slope[1]), Relation((x, first), ("=",)))

    def _with_data(self, tree: Apply, active: tuple[Node, ...]) -> tuple[Definition, Node] | None:
        """After L(θ; x), a text may write L(θ)."""
        for each in self.candidates(key_of(tree)) if tree.head in LIKELIHOODS else ():
            data = tuple(children(each.head))[1 + len(tree.arguments) :]
            if data and all(letter(x) in tuple("xyXYD") for x in names_in(Listing(data))):
                return self.find(Apply(tree.head, tree.arguments + data), active)
        return None

    def dependent(self, tree: Node, noise: set[str], variables: tuple[Name, ...] = ()) -> Node:
        """Make each symbol a function of the bound variables that its definition has.

        An equation with random ``noise``, such as y = μ + ε, is a model for data that stay fixed.
        """
        if type(tree) is Name:
            if not variables or tree in variables:
                return tree
            meaning = Unfolder(self.candidates).unfolded(tree, 4, frozenset(variables))
            sums = (x for x in walk(meaning) if isinstance(x, Iterated))
            inside = names_in(meaning) - {family(x) for x in map(bound_by, sums) if x}
            shown = names_in(tree)
            hidden = tuple(
                x for x in variables if family(x) in inside - shown or self._is_made_of(x, tree)
            )
            return Apply(tree, hidden) if hidden and inside.isdisjoint(noise) else tree
        if isinstance(tree, Opaque):
            return tree
        if isinstance(tree, Apply):
            return Apply(
                tree.head, tuple(self.dependent(a, noise, variables) for a in tree.arguments)
            )
        if (variable := bound_by(tree)) is None:
            return rebuilt(tree, lambda part: self.dependent(part, noise, variables))
        body = getattr(tree, "body")  # noqa: B009
        inner = (*variables, variable)
        return rebuilt(
            tree, lambda part: self.dependent(part, noise, inner if part is body else variables)
        )

    def _is_made_of(self, variable: Name, source: Name) -> bool:
        """After u = x², x moves when u does."""
        said = next(iter(self.candidates(family(variable))), None)
        return bool(said and said.head == variable and said.names == {family(source)})


def atoms_of(tree: Node) -> set[Node]:
    """The parts that a definition could replace."""
    return {node for node in walk(tree) if type(node) is not Name and key_of(node)}.union(
        values_in(tree)
    )
