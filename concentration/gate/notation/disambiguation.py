"""Settles what notation leaves open, from the text alone and before anything is tested."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise, takewhile

from concentration.gate.notation import slopes
from concentration.gate.notation.applications import BracketReader, E, has_capital
from concentration.gate.notation.dots import set_apart, without_dots
from concentration.gate.notation.families import (
    ONES,
    as_ordered,
    family,
    is_bold,
    is_capital,
    letter,
    names_in,
)
from concentration.gate.notation.ranges import Ranges
from concentration.gate.notation.reaches import with_whole_objective
from concentration.gate.notation.signs import INDICATOR, atom
from concentration.gate.notation.usage import Usage, word_of
from concentration.language.syntax.tree import (
    Apply,
    Braced,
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
    rebuilt,
    replaced,
    walk,
)
from concentration.language.syntax.views import (
    DOTS,
    ONE,
    ZERO,
    factors_of,
    indices_of,
    is_call,
    is_statistic,
    number,
    product,
    terms_of,
    values_in,
)
from concentration.patterns import regex

D, EULER = Name("d"), Name("e")
LABEL = regex(  # above a symbol, where it is no exponent
    r"\\(?:text\w*|mathrm|rm)\W*([A-Za-z]{2,})\}?"
    r"|(new|old|ridge|lasso|MLE?|MAP|[OGW]?LS|IV|JS|train|test|true|opt)"
)
SIZES = ((), *((Name(x),) for x in "nNmdp"))  # below a vector of ones
CHANGES = ("Delta", "partial", "d")
SIGNS_OF_CHANGE = tuple(map(Name, CHANGES))


class Reader(BracketReader):
    """Reads the members of one formula. ``ranges`` has the limits that each index had last."""

    def __init__(self, formula: Node, usage: Usage, ranges: dict[Node, tuple[Node, Node]]) -> None:
        self.usage = usage
        self.values = {family(name) for name in values_in(formula)}
        self.integrals = []
        self.ranges = Ranges(formula, self.values, ranges)
        self.has_slope = self.has_mean = self.has_signs = False
        self.e_is_a_symbol = "E" in usage.arrays
        uses = Counter[Node]()  # Δx is one symbol, unless Δ is also a number in this formula
        self.slopes: dict[Node, Node] = {}  # beside dy/dx, y' is the same
        for node in walk(formula):
            if type(node) is Name or type(node) is Number:
                if getattr(node, "name", "") in CHANGES:
                    uses[node] += 1
                continue
            if type(node) is Product and not self.values.isdisjoint(CHANGES):
                uses.subtract(
                    x for x, y in pairwise(node.factors) if x in SIGNS_OF_CHANGE and type(y) is Name
                )
            if "E" in self.values and is_call(node, "Pr"):  # the event E
                self.e_is_a_symbol |= E in walk(node) and Relation not in map(type, walk(node))
            self.has_slope |= type(node) is Derivative
            self.has_signs |= type(node) is Iterated
            if type(node) is Derivative and type(y := node.body) is Name and not y.subscript:
                self.slopes[Name(f"{y.name}'")] = replace(node, order=ONE)
            self.has_mean |= is_statistic(node) or getattr(node, "head", None) == E
            if type(node) is Product and any(
                x == E and _may_be_averaged(y) for x, y in pairwise(node.factors)
            ):
                self.values.discard("E")
            if type(node) is Integral:
                self.integrals.append(node)
            elif type(node) is Iterated and node.above and Iterated in map(type, walk(node.above)):
                pass  # a sum in a limit would be its own limit
            elif type(node) is Iterated and node.above and isinstance(node.below, Relation):
                ranges[node.below.members[0]] = node.below.members[-1], node.above
            elif type(node) is Iterated and node.above and isinstance(node.below, Name):
                ranges[node.below] = ranges.get(node.below, (ONE,))[0], node.above

        self.changes = [sign for sign in SIGNS_OF_CHANGE if not (uses and uses[sign])]

    def read(self, tree: Node) -> Node:
        if type(tree) is Number or type(tree) is Opaque:
            return tree
        match tree:
            case Name():
                return self.name(tree)
            case (
                Iterated(body=Listing() as body)
                | Integral(Listing() as body)
                | Derivative(Listing() as body)
            ) if (inner := _ungrouped(body)) is not body:
                return self.read(replace(tree, body=inner))
            case Sum(terms) if self.has_signs and (wide := with_whole_objective(terms)) != terms:
                return self.read(replace(tree, terms=wide) if wide[1:] else wide[0])
            case Sum(terms):
                terms = tuple(set_apart(terms)) if "..." in self.values else terms
                return self.with_dots(tree, "sum", [self.read(_ungrouped(x)) for x in terms])
            case Product((Apply(Name("E", ()), (Sum() as first,)), Sum() as second)) if (
                "E" not in self.values and has_capital(second)
            ):
                return Call("E", (self.read(Product((first, second))),))  # E(X - a)(Y - b)
            case Product((Negative(Name("E") as letter_e), *rest)):
                return Negative(self.read(Product((letter_e, *rest), span=tree.span)))
            case Product(factors) if E in factors[:-1] and not self.e_is_a_symbol:
                return self.bare_mean(tree, factors)
            case Product(factors) if mean := next(filter(_shows_its_law, factors[:-1]), None):
                place, law = factors.index(mean), children(mean)[0]
                whole_mean = Iterated("E", law, None, product(list(factors[place + 1 :])))
                return self.read(product([*factors[:place], whole_mean]))
            case Product(factors) if sign := next(filter(_is_partial, factors[:-1]), None):
                place, (x,) = factors.index(sign), children(sign)
                slope = Derivative(product(list(factors[place + 1 :])), x)
                return self.read(product([*factors[:place], slope]))
            case Product(factors):
                return self.with_dots(tree, "product", self.factors(factors))
            case Apply():
                return self.applied(tree)
            case Power():
                return self.power(tree)
            case Quotient(Product((Name("d", ()), y)), Product((Name("d", ()), Name() as x))):
                return self.read(Derivative(y, x))
            case Derivative(body, Apply() as inner) if inner in list(walk(body))[1:]:  # by g(x)
                x = Name("its inner value")
                slope = replace(tree, body=replaced(body, {inner: x}), variable=x)
                return Evaluated(self.read(slope), Relation((x, self.read(inner)), ("=",)))
            case Derivative(body, x) if bare := self.functions_of(x, body):
                return self.read(replace(tree, body=replaced(body, bare)))
            case Derivative(Product((Name() as a, *_)) as y, Name() as x) if (
                self.usage.text.startswith("\\nabla", tree.span.start)
                and is_capital(a.name)
                and all(map(self.is_array, (a, x)))
            ):  # the gradient of a vector is the transpose of its Jacobian
                return replace(tree, body=Call("transpose", (self.read(y),)))
            case Call("abs", (inner,)) if all(
                type(x) is Name and is_bold(x.name) and self.is_vector(x) for x in terms_of(inner)
            ):
                return Call("norm", (self.read(inner),))
            case Call("gradient", (body, order)):
                return self.gradient(tree, body, order)
            case Iterated() if not is_statistic(tree):
                return self.iterated(tree)
            case Evaluated():
                return self.evaluated(tree)
            case Matrix(rows) if _is_entrywise(self.ranges.formula):  # so dots may stand for 0
                cells = (tuple(ZERO if x == DOTS else self.read(x) for x in row) for row in rows)
                return Matrix(tuple(cells), span=tree.span)
            case Braced(body):
                return self.read(body)
            case Call("prime" | "factorial" | "transpose" as mark, (Apply() as x,)) if (
                self.is_product(x)
            ):
                return self.read(Product((x.head, Call(mark, x.arguments))))
            case Call("prime" | "transpose", (Listing() as group,)) if (
                inner := _ungrouped(group)
            ) is not group:
                return self.read(replace(tree, arguments=(inner,)))
            case Call("prime", (inner,)) if any(
                self.is_array(x) for x in walk(inner) if type(x) is Name
            ):
                return self.read(Call("transpose", (inner,)))
            case Call("prime", (inner,)) if (x := self.variable_of_primes()) in values_in(inner):
                return Derivative(self.read(inner), x)
            case Call("Pr", (Listing(events, "\\{\\}"),)) if Conditional in map(type, events):
                return self.read(replace(tree, arguments=events))
            case Call("Pr", (Relation((x, Listing((low, high), ends)), ("in",)),)) if (
                "{" not in ends
            ):
                signs = tuple("<" if end in "()" else "<=" for end in ends)
                return self.read(replace(tree, arguments=(Relation((low, x, high), signs),)))
            case Call("Pr", parts) if parts and all(map(_is_of_values, parts)):
                return self.applied(Apply(Name("P"), parts, span=tree.span), surely=True)
            case Call("max" | "min", (Listing(items),)):
                return self.read(replace(tree, arguments=items))
            case Call("max" | "min" | "union" | "intersection" | "Pr", parts) if DOTS in parts:
                operator = "intersection" if tree.function == "Pr" else tree.function
                if whole := without_dots(operator, list(map(self.read, parts))):
                    return replace(tree, arguments=tuple(whole))
                return atom(tree, "the terms beside the dots show no pattern")
            case Call(_, arguments) if DOTS in arguments and not is_statistic(tree):
                return atom(tree, "the dots in its arguments are not read")
            case Call("E", (Name() as w,)) if self.is_error(w, tree):
                return self.applied(Apply(Name("error E"), (w,)), surely=True)
            case Call(function, (Listing() | Negative(Listing()) as group,)) if function != "abs":
                return replace(tree, arguments=(self.read(_ungrouped(group)),))
            case Quotient(above, below) if Listing in (type(above), type(below)):
                return rebuilt(tree, lambda part: self.read(_ungrouped(part)))
        return rebuilt(tree, self.read)

    def bare_mean(self, tree: Node, factors: tuple[Node, ...]) -> Node:
        """EXY is the mean of XY. It ends before the next E, small letter or bracket."""
        place = factors.index(E)
        rest = factors[place + 1 :]
        count = 1 + len(list(takewhile(_is_random_power, rest[1:])))
        if not (_may_be_averaged(rest[0]) or getattr(rest[0], "name", "").startswith("hat ")):
            return atom(tree, "an E with no brackets after it may be an expectation")
        mean = Call("E", (product(list(rest[:count])),), span=tree.span)
        return self.read(product([*factors[:place], mean, *rest[count:]]))

    def gradient(self, tree: Node, body: Node, order: Node) -> Node:
        """That of f(x, y) is the column of its slopes, and ∇f(x + v) is ∇f at that place."""
        if isinstance(body, Name) and body in self.usage.arguments:
            body = Apply(body, self.usage.arguments[body])
        match body:
            case Apply(head, (place,)) if type(place) is not Conditional:
                is_array = any(map(self.is_array, values_in(place)))
                u = Name("vec its place" if is_array else "its place")
                slope = Derivative(Apply(head, (u,)), u, order)
                return Evaluated(slope, Relation((u, self.read(place)), ("=",)))
            case Apply(_, parts) if (
                order == ONE
                and parts[1:]
                and all(x in tuple(map(Name, "xyz")) and not self.is_array(x) for x in parts)
            ):
                return Matrix(tuple((self.read(Derivative(body, x)),) for x in parts))
        return atom(tree, "a gradient must show its variable")

    def variable_of_primes(self) -> Name:
        """The t of an f'(t) in the formula, or else x."""
        slopes = (x for x in walk(self.ranges.formula) if type(x) is Apply and "'" in x.head.name)
        return next((y for x in slopes for y in x.arguments if type(y) is Name), Name("x"))

    def functions_of(self, variable: Node, body: Node) -> dict[Node, Node]:
        """The f of d(log f)/dx with its arguments, if it was last printed as f(x)."""
        last = self.usage.arguments
        inner = body.arguments[0] if isinstance(body, Call) and body.arguments else body
        own = getattr(variable, "name", "")
        wholes = {variable, Name(own), Name(f"bold {own}")}  # the θ of a slope by θ_j
        is_bare = isinstance(inner, Name) and inner != variable and wholes & {*last.get(inner, ())}
        return {inner: Apply(inner, last[inner])} if is_bare else {}  # type: ignore[index,arg-type]

    def name(self, name: Name) -> Node:
        if name.name in ("I", "blackboard I") and self.has_mean and _is_event(name.subscript):
            return Apply(INDICATOR, tuple(map(self.read, name.subscript)))
        is_delta = name.name == "delta" and (self.has_slope or "Kronecker" in self.usage.topics)
        if is_delta and len(pair := tuple(indices_of(name))) == 2:
            return Cases(((ONE, Relation(pair, ("=",))), (ZERO, Text("otherwise"))))
        if name.subscript and (slope := slopes.by_subscript(name, None, self.usage)):
            return slope
        name = as_ordered(name, self.usage.text)
        if self.usage.is_total(name):
            return replace(name, is_total=True)
        if name == EULER and self.usage.e_is_an_error:
            return replace(name, name="error e")
        if (slope := self.slopes.get(name)) and not self.is_array(name):
            return slope
        if name.name == "pi" and self.usage.pi_is_a_symbol:
            return replace(name, name="varpi")
        if name.name.endswith("'") and self.is_array(plain := replace(name, name=name.name[:-1])):
            return Call("transpose", (self.name(plain),))
        if name.name == "indicator" and name.subscript in SIZES and "matrices" in self.usage.topics:
            return Name(" ".join((ONES, *names_in(Listing(name.subscript)), "vector")))
        if name.name == "indicator" and name.subscript:
            return Apply(INDICATOR, tuple(map(self.read, name.subscript)))
        if name.subscript and (indices := tuple(indices_of(name))) != name.subscript:
            return replace(name, subscript=indices)
        return name

    def with_dots(self, tree: Node, operator: str, parts: list[Node]) -> Node:
        if (whole := without_dots(operator, parts)) is None:
            return atom(tree, "the terms beside the dots show no pattern")
        return Sum(tuple(whole), span=tree.span) if operator == "sum" else product(whole)

    def factors(self, factors: tuple[Node, ...]) -> list[Node]:
        read: list[Node] = []
        factors = self.with_words(factors) if self.usage.words else factors
        for place, factor in enumerate(factors):
            before = factors[place - 1] if place else None
            is_change = before in self.changes and (before != D or place == len(factors) - 1)
            if is_change and isinstance(before, Name) and isinstance(factor, Name):
                read[-1] = replace(factor, name=f"{before.name} {factor.name}")
            elif before is not None and (between := self.product_of_vectors(before, factor)):
                read[-1] = Call(between, (read[-1], self.read(factor)))
                self.usage.note(read[-1])
            elif before is not None and (whole := self.with_bracket(before, factor)):
                read[-1] = whole
            else:
                part = self.read(_ungrouped(factor))
                is_split = isinstance(factor, Apply | Power) and isinstance(part, Product)
                read += factors_of(part) if is_split else (part,)
        return read

    def product_of_vectors(self, first: Node, second: Node) -> str | None:
        """A dot between two of them is the inner product. A cross is an unknown function."""
        sign = self.usage.text[first.span.end : second.span.start]
        kind = "inner" if "\\cdot" in sign else "cross" if "\\times" in sign else None
        are_vectors = kind and all(
            isinstance(last := factors_of(term)[-1], Name)
            and (self.is_array(last) or family(last) in self.usage.points)
            and not is_capital(last.name)
            for term in (*terms_of(first), *terms_of(second))
        )
        return kind if are_vectors else None

    def with_words(self, factors: tuple[Node, ...]) -> tuple[Node, ...]:
        for place in range(len(factors)):
            if (word := word_of(factors[place:])) in self.usage.words:
                end = place + len(word)
                return (
                    *factors[:place],
                    _renamed(factors[end - 1], word),
                    *self.with_words(factors[end:]),
                )
        return factors

    def power(self, tree: Power) -> Node:
        base, exponent = _ungrouped(tree.base), self.read(tree.exponent)
        label = base != EULER and LABEL.fullmatch(self.usage.text, *tree.exponent.span)
        if label and isinstance(base, Name):
            return Name(base.name, (*base.subscript, Text(label[1] or label[2])))
        if isinstance(base, Apply) and self.is_product(base):
            return Product((self.name(base.head), self.power(Power(base.arguments[0], exponent))))
        is_spread = isinstance(base, Apply) and any(
            type(x) in (Sum, Iterated) for x in base.arguments
        )
        if isinstance(base, Apply) and base.head.name == "E" and is_spread:
            return self.read(Apply(base.head, (Power(base.arguments[0], exponent),)))
        if exponent in (Negative(Name("T")), Negative(Name("top"))) and any(
            map(self.is_array, values_in(base))
        ):
            return Call("transpose", (Power(self.read(base), Negative(ONE)),))
        if base == EULER and not (self.usage.e_is_an_error and exponent == number(2)):
            return Call("exp", (exponent,), span=tree.span)
        is_bold_t = exponent == Name("T") and any(map(is_bold, names_in(base)))
        if is_bold_t or exponent in self.usage.transposing:
            is_array = any(self.is_array(x) for x in walk(base) if type(x) is Name)
            is_array |= type(base) is Listing
            if is_array and not any(last == exponent for _, last in self.ranges.latest.values()):
                return Call("transpose", (self.read(base),))
        is_step = names_in(exponent) in ({"t"}, {"k"})
        if (
            is_step
            and isinstance(base, Name)
            and not is_capital(base.name)
            and (is_bold(base.name) or base.name in self.usage.iterates)
        ):
            return Name(f"{base.name}^", (*base.subscript, exponent))  # the step of an iteration
        return Power(self.read(base), exponent, span=tree.span)


def _ungrouped(tree: Node) -> Node:
    """In a sum, a product or a power, braces around one calculation are brackets and no set."""
    match tree:
        case Negative(operand):
            return replace(tree, operand=_ungrouped(operand))
        case Listing((inner,), "\\{\\}") if not isinstance(
            inner, Name | Number | Relation | Conditional | Listing | Text | Opaque
        ):
            return inner
    return tree


def _is_partial(tree: Node) -> bool:
    return isinstance(tree, Name) and tree.name == "partial" and len(tree.subscript) == 1


def _shows_its_law(tree: Node) -> bool:
    """As the E of E_{p(x)} and E_{x ~ p} does."""
    if not (isinstance(tree, Name) and tree.name == "E" and len(tree.subscript) == 1):
        return False
    return type(law := tree.subscript[0]) in (Apply, Relation) or law in (Name("p"), Name("q"))


def _is_entrywise(tree: Node) -> bool:
    """Whether its matrices are only compared, added, or scaled by a number or one small letter."""
    parts = [x for x in children(tree) if Matrix in map(type, walk(x))]
    if isinstance(tree, Product) and parts:
        names = names_in(Listing(tuple(x for x in tree.factors if x is not parts[0])))
        return len(parts) == 1 and not any(is_capital(x) or is_bold(x) for x in names)
    is_linear = isinstance(tree, Sum | Negative | Relation | Listing) or is_call(tree, "transpose")
    return isinstance(tree, Matrix) or (is_linear and all(map(_is_entrywise, parts)))


def _renamed(tree: Node, word: str) -> Node:
    if isinstance(tree, Apply):
        return replace(tree, head=replace(tree.head, name=word))
    if isinstance(tree, Power):
        return replace(tree, base=_renamed(tree.base, word))
    return replace(tree, name=word) if isinstance(tree, Name) else tree


def _is_event(subscript: tuple[Node, ...]) -> bool:
    return len(subscript) == 1 and (
        subscript[0] in tuple(map(Name, "ABC")) or isinstance(subscript[0], Relation | Call)
    )


def _is_of_values(tree: Node) -> bool:
    """As in Pr(x | y), which is the mass of x and no event."""
    if isinstance(tree, Conditional):
        return all(map(_is_of_values, children(tree)))
    return isinstance(tree, Name) and letter(tree.name) in tuple("xyz")


def _is_random_power(tree: Node) -> bool:
    base = getattr(tree, "base", tree)
    return isinstance(base, Name) and base != E and is_capital(base.name)


def _may_be_averaged(tree: Node) -> bool:
    return has_capital(tree) or is_call(getattr(tree, "base", tree), "norm")
