"""Settles what notation leaves open, from the text alone and before anything is tested."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise, takewhile

from concentration.gate.notation import slopes
from concentration.gate.notation.brackets import USUAL_FUNCTIONS, Uses, may_be_a_factor
from concentration.gate.notation.dots import set_apart, without_dots
from concentration.gate.notation.families import (
    CONSTANTS,
    ONES,
    as_ordered,
    family,
    is_bold,
    is_capital,
    letter,
    names_in,
)
from concentration.gate.notation.laws import LAWS, law_named
from concentration.gate.notation.ranges import ANY, Ranges
from concentration.gate.notation.reaches import with_whole_objective
from concentration.gate.notation.usage import Usage, word_of
from concentration.language.syntax.parser import parse_claim
from concentration.language.syntax.printing import as_latex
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
    substitute,
    walk,
)
from concentration.language.syntax.views import (
    DOTS,
    INFINITY,
    ONE,
    ZERO,
    counts_up,
    factors_of,
    indices_of,
    is_call,
    is_counter,
    is_index,
    is_plain,
    is_simple,
    is_statistic,
    minus,
    number,
    product,
    terms_of,
    values_in,
    with_conditions,
)
from concentration.patterns import regex

D, E, EULER, INDICATOR, THETA = map(Name, (*"dEe", "indicator", "theta"))
BARS = regex(r"\|\||\\\||\\parallel|\\Vert")
LABEL = regex(  # above a symbol, where it is no exponent
    r"\\(?:text\w*|mathrm|rm)\W*([A-Za-z]{2,})\}?"
    r"|(new|old|ridge|lasso|MLE?|MAP|[OGW]?LS|IV|JS|train|test|true|opt)"
)
SPECIAL = {  # by name and number of arguments: the topic that the text must have, and the meaning
    ("Gamma", 1): ("", "gamma(x)"),
    ("B", 2): ("", "beta(x, y)"),
    ("Beta", 2): ("", "beta(x, y)"),
    ("C", 2): ("counting", "binomial(x, y)"),
    ("logit", 1): ("", "ln(x / (1 - x))"),
    ("erf", 1): ("", "erf(x)"),
    ("erfc", 1): ("", "erfc(x)"),
    ("sgn", 1): ("", "sign(x)"),
    ("sign", 1): ("", "sign(x)"),
    ("psi", 1): ("digamma", "digamma(x)"),
    ("Phi", 1): ("normal", "erfc(-x / sqrt(2)) / 2"),
}
UPRIGHT_STATISTICS = {
    "E": "E",
    "bold E": "E",
    "blackboard V": "Var",
    "var": "Var",
    "cov": "Cov",
    "blackboard C": "Cov",
}
SPREADS = ("V", "sans V")  # the variance, before a capital
SIZES = ((), *((Name(x),) for x in "nNmdp"))  # below a vector of ones
CHANGES = ("Delta", "partial", "d")
DATA = tuple(map(Name, "xyzwfXYZ"))  # what a sum without any index runs over
SIGNS_OF_CHANGE = tuple(map(Name, CHANGES))


def atom(tree: Node, why: str) -> Opaque:
    names = dict.fromkeys(node for node in walk(tree) if isinstance(node, Name))
    return Opaque(as_latex(tree), tuple(names), why, span=tree.span)


class Reader:
    """Reads the members of one formula. ``ranges`` has the limits that each index had last."""

    def __init__(self, formula: Node, usage: Usage, ranges: dict[Node, tuple[Node, Node]]) -> None:
        self.usage = usage
        self.values = {family(name) for name in values_in(formula)}
        self.integrals: list[Integral] = []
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
                "E" not in self.values and _has_capital(second)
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

    def is_error(self, argument: Node, tree: Node) -> bool:
        """Whether E(w) is the error of the weights w, and no mean."""
        printed = self.usage.text[slice(*tree.span)] if "error" in self.usage.topics else ""
        is_weight = isinstance(argument, Name) and letter(argument.name) in ("w", "theta")
        return is_weight and printed.endswith(")") and "mathbb" not in printed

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

    def with_policy(self, head: Name) -> Name:
        """A value under a policy may hang on whatever a slope moves."""
        slopes = (x.variable for x in walk(self.ranges.formula) if type(x) is Derivative)
        return replace(head, subscript=(*head.subscript, *dict.fromkeys((THETA, *slopes))))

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

    def is_array(self, name: Name) -> bool:
        return self.usage.is_array(name)

    def is_vector(self, tree: Node) -> bool:
        last = factors_of(terms_of(tree)[0])[-1]
        return isinstance(last, Name) and self.is_array(last) and not is_capital(last.name)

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

    def with_bracket(self, before: Node, inside: Node) -> Node | None:
        """f^{-1}(x), f^2(x), V[X] and (df/dx)(a), which the parser leaves as products."""
        if type(before) is Derivative and (type(inside) is Listing or is_plain(inside)):
            is_bracketed = "(" in self.usage.text[before.span.end : inside.span.start + 1]
            values = tuple(map(self.read, getattr(inside, "items", (inside,))))
            return slopes.of_function(before, values, self.usage) if is_bracketed else None
        if not getattr(before, "before_bracket", False):
            return None
        head = before.base if isinstance(before, Power) else before
        if not isinstance(head, Name) or family(head) in self.usage.arrays:
            return None
        arguments = getattr(inside, "items", ()) or (inside,)
        if (
            isinstance(before, Power)
            and "policy" in self.usage.topics
            and _is_policy(before.exponent)
        ):
            head = Name(head.name, (*head.subscript, before.exponent))
            return Apply(self.with_policy(head), tuple(map(self.read, arguments)))
        is_function = family(head) in self.usage.functions or head.name in USUAL_FUNCTIONS
        if not isinstance(before, Power):
            is_operator = head.name in UPRIGHT_STATISTICS or head.name in (
                *SPREADS,
                "H",
                "script H",
            )
            is_operator |= head.name in tuple("GMP") and is_function and _is_of_a_variable(head)
            is_applied = is_operator or type(inside) is Conditional or len(arguments) > 1
            is_applied = is_applied or (letter(head.name) == "I" and type(arguments[0]) is Relation)
            is_applied = is_applied or head.name in ("Gamma", "Phi", "f", "g")
            return self.applied(Apply(head, arguments), surely=True) if is_applied else None
        if not is_function or not (is_plain(inside) or head.name in "fgFG" or len(head.name) > 1):
            return None
        if before.exponent == Negative(ONE):
            inverse = replace(head, name=f"inverse {head.name}")
            return Apply(inverse, tuple(map(self.read, arguments)))
        is_usual = head.name in USUAL_FUNCTIONS and head not in walk(inside)
        if len(head.name) > 1 and not is_usual and not is_plain(inside):
            return None
        return Power(self.applied(Apply(head, arguments), surely=True), self.read(before.exponent))

    def is_product(self, tree: Apply) -> bool:
        head, arguments, usage = tree.head, tree.arguments, self.usage
        if may_be_a_factor(head, arguments):
            if head == DOTS:
                return True
            is_array = self.is_array(Name(family(head).rstrip("'")))
            if is_array and isinstance(arguments[0], Sum | Product):
                return family(head) not in usage.functions
        return Uses(self.values, usage.values, usage.functions).is_product(head, arguments)

    def applied(self, tree: Apply, *, surely: bool = False) -> Node:
        arguments, head = tuple(map(self.read, tree.arguments)), tree.head
        if not surely and self.is_product(tree):
            return Product((self.name(head), *arguments))
        if head.subscript and (slope := slopes.by_subscript(head, arguments, self.usage)):
            return slope
        if "policy" in self.usage.topics and any(map(_is_policy, head.subscript)):
            return Apply(self.with_policy(head), arguments)
        if known := self.known_function(head, arguments):
            return known
        if head.name.startswith("dot ") and arguments == (Name("t"),):
            head = replace(head, name=head.name[4:] + "'")
        is_law = head.name in ("p", "P", "q") or head.name in self.usage.distributions
        if is_law and (cuts := self.semicolons(tree.arguments)):  # p(x; θ) is no law of θ
            arguments = (Conditional(arguments[: cuts[0]], arguments[cuts[0] :]),)
        if head == Name("I") and (grouped := self.in_two_groups(tree.arguments)):
            arguments = tuple(map(self.read, grouped))
        if head == Name("D") and BARS.search(self.usage.text, *tree.span):
            head = Name("KL")
        if head == E and len(arguments) == 1 and self.is_error(arguments[0], tree):
            head = Name("error E")
        if statistic := _statistic(head, arguments, is_mean=surely or "E" not in self.values):
            return statistic
        if all(isinstance(getattr(part, "base", part), Name) for part in arguments):
            self.usage.arguments[head] = arguments
        below = (
            self.read(x) if type(x) is Sum and DOTS in x.terms else x for x in indices_of(head)
        )
        return Apply(replace(head, subscript=tuple(below)), arguments, span=tree.span)

    def known_function(self, head: Name, arguments: tuple[Node, ...]) -> Node | None:
        """A special function, an indicator or the density of a named law."""
        parts = with_conditions(arguments[0]) if len(arguments) == 1 else arguments
        topic, meaning = SPECIAL.get((head.name, len(parts)), ("", ""))
        if meaning and not head.subscript and (not topic or topic in self.usage.topics):
            return replaced(parse_claim(meaning), dict(zip(map(Name, "xyz"), parts, strict=False)))
        if head.name in ("softmax", "diag") and [*map(self.is_vector, arguments)] == [True]:
            whole = Call(head.name, arguments)
            return Call("entry", (whole, *head.subscript)) if head.subscript else whole
        if letter(head.name) == "I" and [type(part) for part in arguments] == [Relation]:
            return Apply(INDICATOR, arguments)
        is_normal = head == Name("N") and parts != arguments and "normal" in self.usage.topics
        is_normal = (is_normal or head.name == "script N") and len(parts) == 3
        if is_normal and any(map(self.is_array, values_in(parts[2]))):
            return _normal_density(*parts)
        is_word = len(head.name) > 2 and head.name.istitle() and parts[1:]
        law = "normal" if is_normal else is_word and law_named(head.name, parts[1:])
        return LAWS[law].at(LAWS[law].density, parts[1:], parts[0]) if law else None

    def in_two_groups(self, parts: tuple[Node, ...]) -> tuple[Node, ...] | None:
        """The X, Y and the Z of I(X, Y; Z | W)."""
        if len(parts) == 1 and isinstance(whole := parts[0], Conditional):
            subjects = self.in_two_groups(whole.subjects)
            return subjects and (replace(whole, subjects=subjects),)
        cuts = self.semicolons(parts)
        is_long = len(cuts) == 1 and len(parts) > 2
        return (Listing(parts[: cuts[0]]), Listing(parts[cuts[0] :])) if is_long else None

    def semicolons(self, parts: tuple[Node, ...]) -> list[int]:
        gaps = (self.usage.text[x.span.end : y.span.start] for x, y in pairwise(parts))
        return [place for place, gap in enumerate(gaps, 1) if ";" in gap.replace("\\;", "")]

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

    def evaluated(self, tree: Evaluated) -> Node:
        match tree.body:
            case Iterated("lim", Relation((x, _))) as limit if x in (tree.below, tree.above):
                return self.read(replace(limit, body=replace(tree, body=limit.body)))
        body, below, above = self.read(tree.body), tree.below, tree.above
        if isinstance(above, Relation):
            above = above.members[-1]
        if not isinstance(below, Relation):
            inside = list(values_in(body))
            limits = {name for limit in (below, above) if limit for name in values_in(limit)}
            usual = [Name(name) for name in "xtuzys" if Name(name) not in limits]
            around = {x.variable for x in self.integrals if x.span.covers(tree.span)}
            choices = (*(x.variable for x in self.integrals), *usual)
            variable = next((x for x in choices if x in inside and x not in around), None)
            if variable is None or above is None:
                return atom(tree, "it does not show which symbol takes these values")
            below = Relation((variable, below), ("=",))
        return Evaluated(body, self.read(below), above and self.read(above))

    def iterated(self, tree: Iterated) -> Node:
        """One sign for each index, with ``index = first`` or ``index ∈ set`` below it."""
        tree = self.with_plain_range(tree)
        if tree.operator not in ("sum", "product"):
            return self.search(tree)
        ranges, conditions = self.ranges.of(tree)
        if not (ranges or tree.below or self.ranges.indices):
            index = Name("its datum")
            data = substitute(tree.body, lambda x: _datum(x, index))
            if data != tree.body:
                return self.iterated(replace(tree, below=index, body=data))
        if not ranges:
            return atom(tree, "it does not show its index")
        self.ranges.indices += [below.members[0] for below, _ in ranges]
        body = self.read(tree.body)
        del self.ranges.indices[-len(ranges) :]
        for test in map(self.read, conditions):
            body = _only_where(test, body, is_sum=tree.operator == "sum")
        for below, above in reversed(ranges):
            body = Iterated(tree.operator, self.read(below), above and self.read(above), body)
        return body

    def with_plain_range(self, tree: Iterated) -> Iterated:
        """The many ways to say that an index runs from 1 to n, or over what a condition allows."""
        match tree.below:
            case Number() if len(index := self.ranges.unshown_index(tree.body)) == 1:
                return replace(tree, below=Relation((*index, tree.below), ("=",)))
            case Relation((i, Name() as n), ("in",)) if self.usage.text.endswith(
                "[", 0, n.span.start
            ):
                return replace(tree, below=Relation((i, ONE), ("=",)), above=n)
            case Listing((Relation((i, first), ("=",)), *rest)) | Relation(
                (i, Listing((first, *rest))), ("in",)
            ) if counts_up((first, *rest)) and rest[-1] != DOTS and not tree.above:
                return replace(tree, below=Relation((i, first), ("=",)), above=rest[-1])
            case Relation((Name(_, (i,)), _), (sign,)) as test if is_counter(i) and (
                sign == "!=" or (sign == "=" and not tree.above)
            ):
                return replace(tree, below=Conditional((i,), (test,)))
            case Relation((Listing((_, _) as pair, "()"), Name() as data), ("in",)) if (
                letter(data.name) in ("D", "S")
                and {*pair} <= {*map(Name, ("x", "bold x", "y"))}
                and (paired := self.paired(tree, pair))
            ):  # the examples of a data set, whose x differ
                pairs = Name("its pairs", (data,))
                return replace(paired, below=Relation((paired.below or data, pairs), ("in",)))
            case Listing((Conditional() as inner,)):
                return self.with_plain_range(replace(tree, below=inner))
        return tree

    def search(self, tree: Iterated) -> Node:
        if tree.operator == "lim" and (whole := _improper(tree)):
            return self.read(whole)
        match tree.below:
            case Name():
                below: Node | None = Relation((tree.below, ANY), ("in",))
            case Relation((*lows, Name() as x, high), signs) if is_index(x, tree.body) and (
                len(lows) < 2 and {*signs} <= {"<", "<="}
            ):
                low = lows[0] if lows else ONE
                low = Sum((low, ONE)) if lows and signs[0] == "<" else low
                high = minus(high, ONE) if signs[-1] == "<" else high
                first = Relation((x, self.read(low)), ("=",))
                return Iterated(tree.operator, first, self.read(high), self.read(tree.body))
            case Relation((low, Name() as x, high), ("<" | "<=", "<" | "<=")):
                below = Relation((x, Listing((low, high), "[]")), ("in",))
            case Relation((Name() | Product((Name("Delta"), Name())), _)):
                below = tree.below
            case Relation((Call("norm" | "abs", (Name() as x, *kind)), radius), ("<=",)):
                ball = Name("script B", (*kind, radius))  # taken as a set of no special kind
                below = Relation((x, ball), ("in",))
            case Listing((_, _, *_) as items, "{}") if paired := self.paired(tree, items):
                return self.search(paired)
            case Conditional((Name() as x,)) | Relation((Call("norm", (Name() as x, *_)), _)) if (
                not any(
                    map(
                        self.is_array,
                        others := sorted({*values_in(tree.below)} - {x}, key=as_latex),
                    )
                )
            ):  # taken as a set of no special kind
                below = Relation(
                    (x, Name("script C", (Text(as_latex(tree.below)), *others))), ("in",)
                )
            case _:
                return atom(tree, "what stands below it is not read")
        return rebuilt(replace(tree, below=below), self.read)

    def paired(self, tree: Iterated, items: tuple[Node, ...]) -> Iterated | None:
        """A sign over w and b is one over w, where each w comes with a b of no special kind."""
        names = [x for x in items if type(x) is Name and x != DOTS]
        names.sort(key=lambda x: (not self.is_array(x), as_latex(x)))
        signs = {getattr(x, "operator", "") for x in walk(self.ranges.formula)}
        is_a_game = signs & {"min", "inf"} and signs & {"max", "sup"}
        if len(names) < len(items) or self.is_array(names[1]) or is_a_game:
            return None
        body = tree.body
        for x in names[1:]:
            partner = Apply(Name(f"its choice of {as_latex(x)}"), (names[0], ONE))
            body = Evaluated(body, Relation((x, partner), ("=",)))
        return replace(tree, below=names[0], body=body)


def _only_where(test: Node, term: Node, *, is_sum: bool) -> Node:
    """Only under an indicator are two drawn values, as a guess and a label, ever equal."""
    match test:
        case Relation((x, _), ("=" | "!=",)) if not is_simple(x):
            picked = Apply(INDICATOR, (test,))
            return Product((picked, term)) if is_sum else Power(term, picked)
    return Cases(((term, test), (ZERO if is_sum else ONE, Text("otherwise"))))


def _improper(limit: Iterated) -> Node | None:
    """The integral or the series that a limit of one of its ends is by definition."""
    match limit.below, limit.body:
        case Relation((x, end)), Integral() | Iterated("sum") as body if INFINITY in walk(end):
            if list(walk(body)).count(x) == 1 and x in (body.below, body.above):
                return replaced(body, {x: end})
    return None


def _statistic(head: Name, arguments: tuple[Node, ...], *, is_mean: bool) -> Node | None:
    """One that is printed as a function is."""
    if head.name in ("SD", "sd") and any(map(_has_capital, arguments)):
        return Call("sqrt", (Call("Var", arguments),))
    if head.name.lower() in ("cor", "corr") and len(arguments) == 2:
        spread = Product(tuple(Call("Var", (x,)) for x in arguments))
        return Quotient(Call("Cov", arguments), Call("sqrt", (spread,)))
    if head.name in SPREADS and not head.subscript and any(map(_has_capital, arguments)):
        return Call("Var", arguments)
    if not (is_mean and (operator := UPRIGHT_STATISTICS.get(head.name))):
        return None
    if not head.subscript:
        return Call(operator, arguments)
    body = Listing(arguments) if arguments[1:] else product(list(arguments))
    return Iterated(operator, product(list(head.subscript)), None, body)


def _normal_density(x: Node, mean: Node, spread: Node) -> Node:
    """Of a vector."""
    gap = minus(x, mean)
    form = Product((Call("transpose", (gap,)), Power(spread, Negative(ONE)), gap))
    size = Call("det", (Product((number(2), Name("pi"), spread)),))
    return Call("sqrt", (Quotient(Call("exp", (Negative(form),)), size),))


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


def _is_of_a_variable(function: Name) -> bool:
    """As the generating function P_N is."""
    return _has_capital(Listing(function.subscript))


def _is_policy(tree: Node) -> bool:
    return isinstance(tree, Name) and letter(tree.name) == "pi"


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


def _datum(tree: Node, index: Name) -> Node | None:
    if not isinstance(tree, Name):
        return None
    return replace(tree, subscript=(index,)) if tree in DATA else tree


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
    return _has_capital(tree) or is_call(getattr(tree, "base", tree), "norm")


def _has_capital(tree: Node) -> bool:
    names = [name.name for name in values_in(tree) if name.name not in CONSTANTS]
    return any(is_capital(name) and len(letter(name)) == 1 for name in names)
