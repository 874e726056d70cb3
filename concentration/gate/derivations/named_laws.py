"""Writes a mean or a probability as a sum or an integral, where the text names the law."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from concentration.gate.notation.context import Context
from concentration.gate.notation.definitions import TWO, key_of
from concentration.gate.notation.families import family, has_matrix, is_capital, names_in, shown
from concentration.gate.notation.laws import LAWS, Law
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Cases,
    Conditional,
    Derivative,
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
    Text,
    replaced,
    substitute,
    walk,
)
from concentration.language.syntax.views import (
    INFINITY,
    ONE,
    ZERO,
    bound_by,
    bound_in,
    is_call,
    is_statistic,
    minus,
    product,
    values_in,
    with_conditions,
)

NO_VALUE = Call("ln", (Negative(ONE),))
BUMPS = "(exp(-(x-a)^2) + 2 * exp(-(x-b)^2 / (1+c^2)) / sqrt(1+c^2)) / (3 * sqrt(pi))"
UNKNOWN = Law("", "abc", False, "-infty", "infty", BUMPS, "", "")  # skewed, and of no named kind
OTHERWISE, OF_LAWS = Text("otherwise"), ("density", "likelihood")
T = Name("t")  # a continuous X_t has continuous paths
MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "="}


@dataclass
class Variable:
    name: Name
    is_discrete: bool
    low: Node
    high: Node
    density: Callable[[Node], Node]
    is_sure: bool = True  # that its density adds up to 1 from ``low`` to ``high``
    is_unknown: bool = False
    is_everywhere: bool = False  # whether the link speaks of values that it cannot take, too

    @classmethod
    def of(cls, name: Name, law: Law, parameters: tuple[Node, ...]) -> "Variable":
        low, high = (law.at(end, parameters) for end in (law.low, law.high))
        return cls(name, law.is_discrete, low, high, partial(law.at, law.density, parameters))

    def total(self, body: Node, up_to: Node | None = None) -> Node:
        """The sum or the integral of a function of it, times its density."""
        x = Name(f"its value of {self.name.name}")
        term = Product((replaced(body, {self.name: x}), self.density(x)))
        total: Node = Integral(term, x, self.low, up_to or self.high)
        if self.is_discrete:
            total = Iterated("sum", Relation((x, self.low), ("=",)), up_to or self.high, term)
        if self.is_sure:
            return total
        missing = minus(replace(self, is_sure=True).total(ONE), ONE)
        return Sum((total, Product((Name("its weight"), missing))))

    def chance(self, sign: str, end: Node) -> Node | None:
        if sign == "=":
            return self.within(self.density(end), end) if self.is_discrete else None
        is_short = self.is_discrete and sign in ("<", ">=")
        below = self.total(ONE, minus(end, ONE) if is_short else end)
        below = self.within(below, end, beyond=ONE)
        return below if "<" in sign else minus(ONE, below)

    def within(self, value: Node, end: Node, beyond: Node = ZERO) -> Node:
        """Books often print a formula only for the values that the variable can take."""
        rows = tuple(
            (outside if self.is_everywhere else NO_VALUE, Relation(pair, ("<",)))
            for outside, pair in ((ZERO, (end, self.low)), (beyond, (self.high, end)))
            if INFINITY not in walk(Listing(pair))
        )
        return Cases((*rows, (value, OTHERWISE))) if rows else value


@dataclass
class NamedLaws:
    context: Context
    sides: Node
    used: dict[str, None] = field(default_factory=dict)
    unknown: Variable | None = None

    def change(self, node: Node) -> Node | None:
        match node:
            case Call("Var", (body,)) if self._variables(body):
                square, mean = (Call("E", (x,)) for x in (Power(body, TWO), body))
                return substitute(minus(square, Power(mean, TWO)), self.change)
            case Call("E", (body,)):
                body = substitute(body, self.change)
                for variable in (variables := self._variables(body)):
                    body = variable.total(body)
                return body if variables else None
            case Call("Pr", (Conditional(events, given),)) if all(
                type(x) is Relation for x in events + given
            ):
                means = (Apply(Name("indicator"), x) for x in (events + given, given))
                both, known = (self.change(Call("E", (x,))) for x in means)
                return both and known and Quotient(both, known)
            case Call("Pr", events) if len(events) == len(self._variables(node)):
                chances = [x for x in map(self._chance, events) if x]
                return product(chances) if len(chances) == len(events) else None
        return None

    def density(self, value: Apply) -> Node | None:
        """f_X(x), and f(x_i; θ) where θ is what the law of the X_i has."""
        context, below = self.context, value.head.subscript
        if value.head.name not in ("f", "p", "P") or not value.arguments:
            return None
        x, *parameters = (y for part in value.arguments for y in with_conditions(part))
        if not isinstance(name := below[0] if below else x, Name) or below[1:]:
            return None
        if not below and (is_capital(name.name) or context.usage.topics.isdisjoint(OF_LAWS)):
            return None
        heads = {y.head for y in walk(self.sides) if type(y) is Apply and y.head.name in "fpP"}
        if not below and (len(heads) > 1 or value.head.name in context.introduced):
            return None
        has_rivals = context.definitions("law")[1:] or any(map(context.definitions, "STUVWXYZ"))
        if not below and has_rivals:
            return None  # it may be the density of another variable
        name = name if below else replace(name, name=name.name.upper())
        said = next((x for x in context.definitions("law") if key_of(x.head) == family(name)), None)
        law = said and said.for_member(name)
        if not (said and isinstance(law, Apply)):
            return None
        printed = [getattr(y, "base", y) for y in parameters]
        if printed != [y for y in dict.fromkeys(values_in(law)) if y in printed]:
            return None
        if any(x.applied_to(value) for x in context.definitions(key_of(value))):
            return None
        variable = Variable.of(name, LAWS[law.head.name], law.arguments)
        if variable.is_discrete and Quotient in map(type, walk(x)):
            return None  # it may lie between two values
        self.used[said.text] = None
        bound = bound_in(self.sides)
        is_ranged = self._is_everywhere() or not bound.isdisjoint(values_in(x))
        return replace(variable, is_everywhere=is_ranged).within(variable.density(x), x)

    def _is_everywhere(self) -> bool:
        """Whether the link speaks of all values, by its cases, a "for all" or a range."""
        context, names = self.context, names_in(self.sides)
        said = map(context.declared, names)
        is_told = any(context.sentence in (x.get("real"), x.get("arbitrary")) for x in said)
        places = names.difference(*(names_in(x.said) for x in context.definitions("law")))
        facts = (x for x in context.hypotheses(places) if x.sentence == context.sentence)
        is_told |= any(x.names <= places for x in facts)
        return is_told or any(
            type(x) is Cases or x == Name("indicator") or is_call(x, "max", "min")
            for x in walk(self.sides)
        )

    def _chance(self, event: Node) -> Node | None:
        if not isinstance(event, Relation) or len(found := self._variables(event)) != 1:
            return None
        x, signs = found[0], event.operators
        if list(values_in(event)).count(x.name) > 1 or not MIRRORED.keys() >= set(signs):
            return None
        match event.members:
            case (left, right) if x.name in (left, right):
                return (
                    x.chance(signs[0], right)
                    if left == x.name
                    else x.chance(MIRRORED[signs[0]], left)
                )
            case (left, right) if _is_linear(gap := minus(left, right), x.name):
                start, step = (replaced(gap, {x.name: k}) for k in (ZERO, ONE))
                end = Quotient(start, minus(start, step))
                rising, falling = (x.chance(sign, end) for sign in (signs[0], MIRRORED[signs[0]]))
                if rising and falling and not x.is_discrete:
                    return Cases(((rising, Relation((step, start), (">",))), (falling, OTHERWISE)))
            case (low, middle, high) if middle == x.name and {*signs} <= {"<", "<="}:
                upper, lower = (
                    x.chance(signs[1], high),
                    x.chance("<=" if signs[0] == "<" else "<", low),
                )
                return upper and lower and minus(upper, lower)
        return None

    def _variables(self, tree: Node) -> list[Variable]:
        """Those of a formula, if each has a law and they are one or two independent ones."""
        context, nodes = self.context, list(walk(tree))
        laws = {family(each.head): each for each in context.definitions("law")[::-1]}  # type: ignore[arg-type]
        names = [
            x
            for x in dict.fromkeys(values_in(tree))
            if is_capital(x.name) or family(x) in laws or family(x) in context.usage.random
        ]
        bound = set(map(bound_by, nodes))
        if (
            len(names) > 2
            or (names[1:] and not context.are_independent(names, tree))
            or any(isinstance(x, Conditional) for x in nodes)
            or any(not bound.isdisjoint(walk(x)) for x in names)
        ):
            return []
        if any(family(x) in laws and has_matrix(laws[family(x)].body) for x in names):
            return []  # of a random vector, only the moments are known
        found = []
        for x in names:
            if (said := laws.get(family(x))) and isinstance(law := said.for_member(x), Apply):
                self.used[said.text] = None
                found.append(Variable.of(x, LAWS[law.head.name], law.arguments))
            elif self.unknown and self.unknown.name == x:
                found.append(self.unknown)
            elif variable := self._with_printed_density(x):
                found.append(variable)
            elif names == [x] and self._is_only_continuous(x):
                self.used[f"{shown(family(x))} has a density"] = None
                found.append(_unknown(x))
        found = [replace(x, is_everywhere=self._is_everywhere()) for x in found]
        return found if len(found) == len(names) else []

    def _is_only_continuous(self, x: Name) -> bool:
        """A variable with stated moments is tried by those."""
        kinds = self.context.declared(family(x)).keys() & {"continuous", "discrete"}
        has_moments = any(x in walk(each.head) for each in self.context.definitions("statistic"))
        has_means = any(is_call(node, "E", "Var") for node in walk(self.sides))
        return kinds == {"continuous"} and T not in walk(x) and not (has_moments and has_means)

    def _with_printed_density(self, name: Name) -> Variable | None:
        """Its range is that of the sum or the integral beside it, if the density fills that."""
        said = [
            each
            for key in ("f_()", "p_()", "f()", "p()", "statistic")
            for each in self.context.definitions(key)
            if _variable_of(each.head, self.context) == name and each.parameters
            if each.place >= self.context.introduced.get(family(name), 0)
            if not any(is_statistic(x) or type(x) is Apply for x in walk(each.body))
        ]
        if not said:
            return None
        last = max(said, key=lambda each: each.place)
        x = next(x for x in values_in(last.head) if x != name)

        def density(value: Node) -> Node:
            return last.applied_to(replaced(last.head, {x: value})) or NO_VALUE

        ranges: list[tuple[bool, Node, Node]] = []
        for node in walk(self.sides):
            match node:
                case Integral(_, _, Node() as low, Node() as high) if not is_statistic(last.head):
                    ranges.append((False, low, high))
                case Iterated("sum", Relation((_, low), ("=",)), Node() as high):
                    ranges.append((True, low, high))
        if isinstance(last.body, Cases) and key_of(last.head)[0] == "f":
            ranges = [(False, Negative(INFINITY), INFINITY)]
        if not ranges:
            return None
        self.used[last.text] = None
        return Variable(name, *ranges[0], density, is_sure=False)

    def unknown_density(self) -> tuple[Name, Variable] | None:
        """The one density of the link, if it is under an integral or beside a slope."""
        nodes = list(walk(self.sides))
        found = {x.head: x for x in nodes if isinstance(x, Apply) and x.head.name == "f"}
        if len(found) != 1 or {Integral, Derivative}.isdisjoint(map(type, nodes)):
            return None
        ((head, value),) = found.items()
        name = _variable_of(value, self.context)
        if name is None or self.context.definitions(key_of(value)):
            return None
        if any(not x.is_unknown for x in self._variables(name)):
            return None
        is_named = head.subscript or head.name in self.context.usage.distributions
        if not is_named or "discrete" in self.context.declared(family(name)):
            return None
        self.unknown = _unknown(name)
        return head, self.unknown


def _unknown(name: Name) -> Variable:
    own = tuple(Name(f"its {x} of {name.name}", name.subscript) for x in "abc")
    return replace(Variable.of(name, UNKNOWN, own), is_unknown=True)


def _is_linear(tree: Node, x: Name) -> bool:
    """In a variable that it prints once."""
    match tree:
        case Sum(parts) | Product(parts):
            return any(_is_linear(part, x) for part in parts)
        case Negative(part) | Quotient(part, _):
            return _is_linear(part, x)
    return tree == x


def _variable_of(density: Node, context: Context) -> Name | None:
    """The X of f_X(t) and of P(X = k), and that of f(x) in a text that speaks of densities."""
    match density:
        case Call("Pr", (Relation((Name() as x, Name()), ("=",)),)) | Apply(
            Name(_, (Name() as x,)), (_,)
        ) if is_capital(x.name):
            return x
        case Apply(Name(_, ()), (Name(value, ()),)) if "density" in context.usage.topics:
            return Name(value.upper()) if value in tuple("xyzt") else None
    return None
