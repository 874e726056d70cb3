"""Reads what binds a variable: sums, products, maxima, limits, integrals and derivatives."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, reduce

from concentration.errors import InputError
from concentration.gate.formulas.declarations import Notation
from concentration.gate.formulas.symbol_reader import (
    INDEX_LETTERS,
    Ambiguous,
    Notes,
    Scope,
    SymbolReader,
)
from concentration.gate.notation.brackets import FUNCTION_LETTERS
from concentration.gate.notation.dots import STEP, limits, linear, without_dots
from concentration.gate.notation.families import letter, names_in
from concentration.language.syntax import tree
from concentration.language.syntax.tree import Apply, Call, Iterated, Name, Node, Relation
from concentration.language.syntax.views import (
    DOTS,
    INFINITY,
    ONE,
    ZERO,
    is_script,
    number,
    values_in,
)
from concentration.prover import kernel
from concentration.prover.kernel import NATURAL, REAL, Term, as_term
from concentration.prover.tactics.algebra.derivatives import differentiate
from concentration.prover.tactics.budget import NoProof

MAX_DERIVATIVE, MAX_WRITTEN_OUT = 3, 30
EXTREMES = ("max", "min", "sup", "inf")
LAST = Name("its last index")


class CalculusReader(SymbolReader):
    def __init__(
        self, notation: Notation, whole: Node, notes: Notes, scope: Scope | None = None
    ) -> None:
        super().__init__(notation, whole, notes, scope)
        self.conditions: list[Term] = []  # for the derivatives that were read to exist

    def weight(self, law: Node, index: Node) -> Node:
        """The probability that a law on a class gives to one member."""
        if not isinstance(law, Name) or law.subscript:
            raise InputError("a law on a class must be one symbol, as in Q")
        self.notes.laws[law.name] = None
        return Name(law.name, (index,))

    def iterated(self, node: Iterated) -> Term:
        match node:
            case Iterated("E", Relation((drawn, law), ("sim",))):
                weighted = tree.Product((self.weight(law, drawn), node.body))
                return self._over_a_range(Iterated("sum", drawn, None, weighted), is_class=True)
            case Iterated("lim", Relation((Name(name, ()), Name("infty")), ("to",))):
                if name not in INDEX_LETTERS and not self.notation.is_whole(name):
                    raise InputError(f"only limits of sequences are read: list {name} under whole")
                return kernel.build("limit", self.sequence(name, node.body))
        if node.operator not in ("sum", "product", *EXTREMES):
            raise InputError(f"{node.operator} with a subscript cannot be read")
        match node.below:
            case Relation((_, Name() as whole), ("in",)):
                return self._over_a_range(node, is_class=whole.name in self.notation.classes)
            case _ if node.operator in EXTREMES and not self._counts(node):
                raise InputError(f"{node.operator} is read only over indices or over a class")
            case Name(name) if not node.above:  # the x of a sum over all x need not be 1, 2, ...
                return self._over_a_range(node, is_class=name not in INDEX_LETTERS | {"t"})
        return self._over_a_range(node, is_class=False)

    def _counts(self, extreme: Iterated) -> bool:
        """Whether its variable is a whole number, unlike the t of max over 0 ≤ t ≤ 1."""
        if isinstance(extreme.below, Name):
            return extreme.operator in ("max", "min") or extreme.below.name in INDEX_LETTERS
        name, first, last = limits(extreme.below, extreme.above)
        if name in INDEX_LETTERS or self.notation.is_whole(name) or extreme.above:
            return True
        arguments = [x for y in tree.walk(extreme.body) if type(y) is Apply for x in y.arguments]
        is_operand = [*values_in(extreme.body)].count(Name(name)) > arguments.count(Name(name))
        return first == ONE and isinstance(last, Name) and not is_operand

    def _over_a_range(self, node: Iterated, *, is_class: bool) -> Term:
        """The members of a class are numbered, but they are not those numbers."""
        with self.ranging(node.below, node.above) as (index, count):
            body = self.term(node.body)
        if is_class and _is_operand(index, body):
            raise Ambiguous("a member of a class is read only as a subscript or an argument")
        if node.operator in EXTREMES and index.data not in body.free and body.free:
            raise Ambiguous(f"nothing shows how this {node.operator} depends on its variable")
        if count is None:
            if node.operator != "sum":
                raise InputError("only a sum can run to infinity")
            return kernel.Series(index, body)
        if node.operator in ("sup", "inf") and is_class:
            self.notes.suprema.add(count)
        if node.operator in EXTREMES:
            is_max = node.operator in ("max", "sup")
            return kernel.Max(index, count, body) if is_max else -kernel.Max(index, count, -body)
        member = kernel.function(index, body)
        if count.op != "number" or not 0 < count.data <= MAX_WRITTEN_OUT:
            return kernel.build(node.operator, count, member)
        members = map(member, range(int(count.data)))
        return reduce(Term.__add__ if node.operator == "sum" else Term.__mul__, members)

    def sequence(self, name: str, body: Node) -> Term:
        """The values of ``body`` as the symbol runs through 1, 2, ..., also inside definitions."""
        if not self.is_free(name) or name in self.notation.from_one:
            raise InputError(f"{name} cannot grow here")
        self.notation.learn(self.notation.whole, name)
        count, value = kernel.symbol(name, result=NATURAL), self.term(body)
        self.notes.held.append((name, value))
        return kernel.function(count, kernel.substitute(value, {count: count + 1}))

    def integral(self, body: Node, name: str, low: Node, high: Node) -> Term:
        with self.variable(name, REAL) as x:
            value = self.term(body)
        self.notes.held.append((name, value))
        if high != INFINITY:
            start, end = self.term(low), self.term(high)
            self.notes.limitations[start <= end] = "an integral is read only upwards"
            return kernel.Integral(x, start, end, value)
        start, reach = self.term(low), kernel.symbol("#reach", result=NATURAL)
        return kernel.Limit(reach, kernel.Integral(x, start, start + reach, value))

    def derivative(self, body: Node, name: str, order: int) -> Term:
        x, value = self.term(Name(name)), self.term(body)
        if x.op != "symbol" or x.args or x.sort != REAL:
            raise InputError(f"nothing can be differentiated in {name}, which is no real variable")
        if x.data not in value.free and value.free:
            raise InputError(f"nothing says how this depends on {name}: define it with let")
        self.notes.held.append((name, value))
        return self.slope(kernel.function(x, value), order, x)

    def slope(self, curve: Term, order: int, at: Term) -> Term:
        """Each condition of the kernel's rules is open: if it holds at a point, it holds nearby."""
        if not 1 <= order <= MAX_DERIVATIVE:
            raise InputError(f"derivatives are taken up to order {MAX_DERIVATIVE}")
        if order == 1 and (curve, at) in self.notation.slopes:
            return self.notation.slopes[curve, at]
        for _ in range(order):
            try:
                curve, conditions = _differentiated(curve)
            except NoProof as error:
                raise InputError("this derivative is not known") from error
            self.conditions += [condition(at) for condition in conditions]
        return curve(at)

    @contextmanager
    def variable(self, name: str, sort: str, first: Term | int = 0) -> Iterator[Term]:
        variable, known = kernel.symbol(f"#{self._depth}", result=sort), len(self.conditions)
        value = variable if as_term(first) is as_term(0) else variable + first
        with self.within({**self.scope, name: value}, self._hidden):
            yield variable
        if sort == NATURAL:
            self.conditions[known:] = [kernel.forall(variable, c) for c in self.conditions[known:]]

    @contextmanager
    def ranging(self, below: Node | None, above: Node | None) -> Iterator[tuple[Term, Term | None]]:
        """Bind an index. Give the kernel's, and the number of its values unless it has no end."""
        name, first, last = limits(below, above)
        last = last or self.notation.length
        if last is None:
            raise InputError(f"nothing says where {name} ends: give the length, as in length = 'n'")
        if not self.notation.is_whole(name):
            self.notation.note_use(self.notation.bound, name)
        among = below.members[-1] if isinstance(below, Relation) else None
        among = among if last == Call("abs", (among or ONE,)) else None
        if isinstance(among, Name):
            self.notation.learn(self.notation.classes, among.name)
        if isinstance(last, Name) and is_script(last.name):
            last = Call("abs", (last,))
        endless = (INFINITY, *(Call("abs", (Name(each),)) for each in self.notation.countable))
        start = self.whole_limit(first)
        count = None if last in endless else self.count(self.whole_limit(last) - start + 1)
        with self.variable(name, NATURAL, start) as index:
            is_shown = isinstance(below, Relation)
            self._ranges[index.data] = among.name if isinstance(among, Name) else "1" * is_shown
            yield index, count
            del self._ranges[index.data]

    def whole_limit(self, node: Node, *, is_time: bool = False) -> Term:
        """A symbol that starts or ends a sum is a whole number, as is the time of a filtration."""
        for name in sorted(names_in(node) & {*"ijk"} - self.scope.keys()):
            self.notation.learn(self.notation.times if is_time else self.notation.limits, name)
        value = self.term(node)
        for found in sorted(value.free):
            if found[1:] == ((), REAL) and value.op in ("symbol", "add") and found.name[0] != "#":
                self.notation.learn(self.notation.whole, found.name)
        return value

    def is_member(self, name: Name) -> bool:
        """Whether it is the h of h ∈ H, which may be called."""
        is_function = letter(name.name) in FUNCTION_LETTERS and not name.subscript
        return is_function and self.runs_over_a_class(name.name)

    def size(self, name: str) -> Term:
        if name in self.notation.countable or name.startswith("blackboard "):
            raise InputError(f"{name} is infinite, and has no size")
        name = name.replace("script ", "")
        self.notes.assumed[f"the class {name} is finite"] = None
        self.notation.whole.add(size := f"|{name}|")
        return self.name(Name(size))


def _is_operand(index: Term, term: Term) -> bool:
    if term.op in ("symbol", "conditional") or index.data not in term.free:
        return term is index
    return any(_is_operand(index, arg) for arg in term.args)


@lru_cache(maxsize=256)
def _differentiated(curve: Term) -> tuple[Term, list[Term]]:
    """The kernel's derivative of a function, and its conditions, as functions too."""
    x = kernel.fresh(REAL, curve)
    conditions: dict[Term, None] = {}

    def granted(condition: Term) -> kernel.Theorem:
        conditions[kernel.function(x, condition)] = None
        return kernel.assume(condition)

    slope = differentiate(curve, x, (), granted).conclusion.args[2]
    return kernel.function(x, slope), list(conditions)


def dotted(operator: str, members: tuple[Node, ...]) -> Iterated:
    """Z_1, Z_2, ..., Z_m as one member with its range. Each printed member must fit the pattern."""

    def up_to(end: Node) -> Iterated | None:
        indices = (index for x in tree.walk(end) if isinstance(x, Name) for index in x.subscript)
        last = next((x for x in indices if not linear(x) and x not in tree.walk(members[0])), None)
        end = tree.substitute(end, lambda x: LAST if x == last else None)  # as in Z_{n^2}
        rest = (without_dots(operator, [members[0], DOTS, end]) or [DOTS])[-1]
        rest = tree.substitute(rest, lambda x: last if x == LAST else None)
        return rest if isinstance(rest, Iterated) else None

    middle = members[1:-2]
    is_evident = middle or any(getattr(x, "subscript", ()) for x in tree.walk(members[0]))
    if is_evident and members[-2:-1] == (DOTS,) and (whole := up_to(members[-1])):
        steps = enumerate(middle, 1)
        if all(up_to(member) == replace(whole, above=number(step)) for step, member in steps):
            return replace(whole, below=Relation((STEP, ZERO), ("=",)))
    raise InputError("dots are read only between members of a sequence, as in Z_1 + \\dots + Z_m")
