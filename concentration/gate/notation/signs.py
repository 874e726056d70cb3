"""Reads what stands below and above a sum, a search, a limit or an evaluation bar."""

from abc import ABC, abstractmethod
from dataclasses import replace

from concentration.gate.notation.families import letter
from concentration.gate.notation.ranges import ANY, Ranges
from concentration.gate.notation.usage import Usage
from concentration.language.syntax.printing import as_latex
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Cases,
    Conditional,
    Evaluated,
    Integral,
    Iterated,
    Listing,
    Name,
    Node,
    Number,
    Opaque,
    Power,
    Product,
    Relation,
    Sum,
    Text,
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
    is_counter,
    is_index,
    is_simple,
    minus,
    values_in,
)

DATA = tuple(map(Name, "xyzwfXYZ"))  # what a sum without any index runs over
INDICATOR = Name("indicator")


def atom(tree: Node, why: str) -> Opaque:
    names = dict.fromkeys(node for node in walk(tree) if isinstance(node, Name))
    return Opaque(as_latex(tree), tuple(names), why, span=tree.span)


class SignReader(ABC):
    usage: Usage
    ranges: Ranges
    integrals: list[Integral]  # of the formula

    @abstractmethod
    def read(self, tree: Node) -> Node: ...

    def is_array(self, name: Name) -> bool:
        return self.usage.is_array(name)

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


def _datum(tree: Node, index: Name) -> Node | None:
    if not isinstance(tree, Name):
        return None
    return replace(tree, subscript=(index,)) if tree in DATA else tree
