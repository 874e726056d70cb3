"""Reads a symbol before a bracket: a factor, a known function, a statistic or an unknown one."""

from abc import abstractmethod
from dataclasses import replace
from itertools import pairwise

from concentration.gate.notation import slopes
from concentration.gate.notation.brackets import USUAL_FUNCTIONS, Uses, may_be_a_factor
from concentration.gate.notation.families import CONSTANTS, family, is_capital, letter
from concentration.gate.notation.laws import LAWS, law_named
from concentration.gate.notation.signs import INDICATOR, SignReader
from concentration.language.syntax.parser import parse_claim
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Conditional,
    Derivative,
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
    replaced,
    walk,
)
from concentration.language.syntax.views import (
    DOTS,
    ONE,
    factors_of,
    indices_of,
    is_plain,
    minus,
    number,
    product,
    terms_of,
    values_in,
    with_conditions,
)
from concentration.patterns import regex

E, THETA = Name("E"), Name("theta")
BARS = regex(r"\|\||\\\||\\parallel|\\Vert")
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


class BracketReader(SignReader):
    values: set[str]  # the families of symbols that stand for values in the formula

    @abstractmethod
    def name(self, name: Name) -> Node: ...

    def is_vector(self, tree: Node) -> bool:
        last = factors_of(terms_of(tree)[0])[-1]
        return isinstance(last, Name) and self.is_array(last) and not is_capital(last.name)

    def is_error(self, argument: Node, tree: Node) -> bool:
        """Whether E(w) is the error of the weights w, and no mean."""
        printed = self.usage.text[slice(*tree.span)] if "error" in self.usage.topics else ""
        is_weight = isinstance(argument, Name) and letter(argument.name) in ("w", "theta")
        return is_weight and printed.endswith(")") and "mathbb" not in printed

    def with_policy(self, head: Name) -> Name:
        """A value under a policy may hang on whatever a slope moves."""
        slopes = (x.variable for x in walk(self.ranges.formula) if type(x) is Derivative)
        return replace(head, subscript=(*head.subscript, *dict.fromkeys((THETA, *slopes))))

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


def _statistic(head: Name, arguments: tuple[Node, ...], *, is_mean: bool) -> Node | None:
    """One that is printed as a function is."""
    if head.name in ("SD", "sd") and any(map(has_capital, arguments)):
        return Call("sqrt", (Call("Var", arguments),))
    if head.name.lower() in ("cor", "corr") and len(arguments) == 2:
        spread = Product(tuple(Call("Var", (x,)) for x in arguments))
        return Quotient(Call("Cov", arguments), Call("sqrt", (spread,)))
    if head.name in SPREADS and not head.subscript and any(map(has_capital, arguments)):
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


def _is_of_a_variable(function: Name) -> bool:
    """As the generating function P_N is."""
    return has_capital(Listing(function.subscript))


def _is_policy(tree: Node) -> bool:
    return isinstance(tree, Name) and letter(tree.name) == "pi"


def has_capital(tree: Node) -> bool:
    names = [name.name for name in values_in(tree) if name.name not in CONSTANTS]
    return any(is_capital(name) and len(letter(name)) == 1 for name in names)
