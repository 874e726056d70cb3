"""The value of a side at one point: the one evaluator, with a value for every symbol."""

import math
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import cache
from operator import itemgetter
from typing import Any, ClassVar

from flint import arb, arb_mat

from concentration.gate.derivations.draws import Draws
from concentration.gate.derivations.shapes import shape_key
from concentration.gate.notation.families import CONSTANTS, family, letter
from concentration.language.functions import FUNCTIONS
from concentration.language.syntax.printing import as_latex
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Cases,
    Conditional,
    Listing,
    Matrix,
    Name,
    Node,
    Number,
    Opaque,
    Power,
    Relation,
    Text,
    substitute,
    walk,
)
from concentration.language.syntax.views import (
    DOTS,
    counts_up,
    indices_of,
    is_script,
    is_simple,
    is_statistic,
    number,
    runs_in,
    values_in,
)
from concentration.language.values.fields import EvaluationError, Quick, Value
from concentration.language.values.scope import Scope
from concentration.language.values.walker import Variables, Walker

SIGNS = {"<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1), "=": (0,), "!=": (-1, 1)}
DENSITIES = ("p", "P", "q")
PARAMETERS = ("theta", "phi", "varphi", "psi", "lambda", "w")
DIRECT = {"exp": arb.exp, "ln": arb.log, "sqrt": arb.sqrt, "gamma": arb.gamma}
BLANK = Name("")


class Unreadable(EvaluationError):
    """No point can give it a value."""


class Sampler(Walker):
    """Symbols, unknown functions, cases and matrices. What it does not know is an atom."""

    METHODS: ClassVar[dict[type, str]] = {
        **Walker.METHODS,
        Apply: "applied",
        Cases: "cases",
        Matrix: "matrix",
        Listing: "other",
        Text: "other",
    }
    scan = 20

    def __init__(self, field: Quick, scope: Scope, draws: Draws, memory: dict[Any, Any]) -> None:
        super().__init__(field, scope)
        self.draws, self.kinds = draws, draws.kinds
        self.settled: dict[Hashable, Value] = {}
        self.is_settled = False  # whether each symbol has one value from now on
        self.memory = memory  # what does not change from point to point, by the id of its node

    def number(self, tree: Node, variables: Variables) -> Value:
        self.field.steps_left -= 1
        return self.methods.get(type(tree), Sampler.other)(self, tree, variables)

    argument = number

    def literal(self, number: Number, variables: Variables) -> Value:
        if (known := self.memory.get(id(number))) is None:
            value = super().literal(number, variables)
            known = self.memory[id(number)] = self.native(value), number
        return known[0]

    def native(self, value: Value) -> Value:
        if type(value) is not Fraction:
            return value
        return int(value) if value.denominator == 1 else self.field.inexact(value)

    # Symbols

    def key(self, variable: Node, variables: Variables) -> Hashable:
        if not isinstance(variable, Name):
            raise Unreadable("its variable is no symbol")
        if not variable.subscript:
            return variable.name
        return (variable.name, *[self.index(part, variables) for part in variable.subscript])

    def index(self, tree: Node, variables: Variables) -> Hashable:
        if type(tree) is Name and not tree.subscript:
            name = tree.name
            if type(value := variables.get(name)) is int:
                return value
            is_bound = name in variables and name not in self.kinds.slopes
            if name not in self.kinds.whole and not is_bound:
                return name
        elif isinstance(tree, Text):
            return tree.text
        value = self.number(tree, variables)
        if type(value) is int:
            return value
        place = round(float(self.scalar(value)), 9)
        return int(place) if place.is_integer() else place

    def name(self, tree: Name, variables: Variables) -> Value:
        key = self.key(tree, variables) if tree.subscript else tree.name
        if (value := variables.get(key)) is not None:
            return value
        if key in CONSTANTS:
            if key == "infty":
                raise Unreadable("∞ is no number")
            if key in ("e", "pi"):
                return arb.const_e() if key == "e" else arb.pi()
        if self.kinds.entries and (value := self.entry(tree, variables)) is not None:
            return value
        if (value := self.settled.get(key)) is None:
            name = tree.name + "_" if tree.subscript else tree.name
            is_random = name in self.kinds.random
            slot = (None, key, self.outcome_of(key, variables)) if is_random else key
            if (value := self.settled.get(slot)) is None:
                value = self.drawn(tree, key, variables)
                if self.is_settled and type(value) is not arb_mat:
                    self.settled[slot] = value
        if self.kinds.entries and type(value) is arb_mat:  # a slope may be moving one entry
            for moved in (x for x in variables if type(x) is tuple):
                if self.kinds.entries.get(f"{moved[0]}_") == key:
                    value = arb_mat(value)
                    _entry(value, *moved[1:])
                    value[moved[1] - 1, moved[-1] - 1 if moved[2:] else 0] = variables[moved]
        return value

    def entry(self, tree: Name, variables: Variables) -> Value | None:
        """It moves with its vector, and has its label. It is random only if the vector is."""
        if not (whole := self.kinds.entries.get(family(tree))):
            return None
        array = Name(whole, tuple(x for x in tree.subscript if type(x) is Text))
        if family(tree) in self.kinds.random and family(array) not in self.kinds.random:
            return None
        places = (self.index(x, variables) for x in tree.subscript if type(x) is not Text)
        return _entry(self.name(array, variables), *places)

    def outcome_of(self, key: Hashable, variables: Variables) -> Hashable:
        """All that the value of a random variable hangs on."""
        return None

    def drawn(self, tree: Name, key: Hashable, variables: Variables) -> Value:
        name = tree.name + "_" if tree.subscript else tree.name
        if name in self.kinds.arrays:
            own = shape_key(tree)
            return self.draws.array(name, own, own if isinstance(own, int) else key)
        return self.draws.symbol(name, key)

    def scalar(self, value: Value) -> Value:
        if type(value) is arb_mat:
            raise Unreadable("a vector or a matrix stands where a number must")
        return value

    # Unknown functions

    def other(self, tree: Node, variables: Variables) -> Value:
        """An atom: a function of its symbols that is the same only for the same text."""
        if (known := self.memory.get(id(tree))) is None:
            if isinstance(tree, Opaque):
                shape, names = tree.text, [x for x in values_in(tree) if x.name != "infty"]
                if not all(type(x) is Name for x in tree.names):
                    raise Unreadable("a definition that is not understood is applied to a value")
            else:
                names = [name for name in values_in(tree) if name.name not in CONSTANTS]
                shape = as_latex(substitute(tree, lambda x: BLANK if x in names else None))
            random = [x for x in names if family(x) in self.kinds.random]
            if is_statistic(tree):  # it does not vary with its random variables
                names = [x for x in names if x not in random]
            known = self.memory[id(tree)] = shape, names, random, tree
        values = [self.number(name, variables) for name in known[1]]
        held = [self.key(x, variables) for x in known[2]]
        return self.unknown(("atom", known[0], *held), values)

    def unknown(self, key: Hashable, values: list[Value]) -> Value:
        if arb_mat in map(type, values):
            values = [x for value in values for x in entries_of(value)]
        self.field.spend(4 * len(values))
        return self.draws.function(key, values)

    def applied(self, tree: Apply, variables: Variables) -> Value:
        head, arguments = tree.head, tree.arguments
        if head.name == "indicator":
            match arguments:
                case (Relation((x, y), ("=" | "!=" as sign,)),) if not self.kinds.random:
                    return int(self.coincide(x, y, variables) == (sign == "="))
            return int(self.holds(Listing(arguments), variables))
        key = self.key(head, variables)
        if key in variables:  # each h of a class is another function
            key = key, label_of(variables[key])
        elif family(head) in self.kinds.random:
            key = key, self.outcome_of(key, variables) or 0
        if is_density(head) or head in self.kinds.laws:
            if len(arguments) == 1 and isinstance(given := arguments[0], Conditional):
                joint = self.density(key, given.subjects + given.conditions, variables)
                return abs(joint / self.density(key, given.conditions, variables))
            value = self.density(key, arguments, variables)
            return abs(value) if head in self.kinds.laws else value
        values = [self.number(part, variables) for part in arguments]
        if family(head) in self.kinds.arrays and self.draws.shapes:
            own = shape_key(head)
            if own in self.draws.shapes.symbols:
                matrix = self.draws.array(family(head), own, key)
                entries = [self.unknown((key, i), values) for i in range(len(matrix.entries()))]
                return arb_mat(matrix.nrows(), matrix.ncols(), entries)
        return self.unknown(("function", key, len(values)), values)

    def coincide(self, first: Node, second: Node, variables: Variables) -> bool:
        """A guess and a label are often equal, though two random numbers never are."""
        x, y = (self.scalar(self.number(side, variables)) for side in (first, second))
        if not sign_of(x - y):
            return True
        labels = sorted(map(label_of, (x, y)))
        return arb in (type(x), type(y)) and self.draws.chance("coincide", *labels) < 0.4

    def density(self, key: Hashable, parts: tuple[Node, ...], variables: Variables) -> Value:
        """In p(x, y) the letters say which density is meant, so their order does not matter."""
        if (known := self.memory.get(ids := tuple(map(id, parts)))) is None:
            stems = {part: "".join(name.name for name in values_in(part)) for part in parts}
            known = self.memory[ids] = stems, runs_in(parts), list[tuple[str, Node]](), parts
        stems, runs, fixed, _ = known
        if runs:
            stems = {x: stems.get(x, "") for x in self.spelled_out(parts, runs, variables)}
        if not stems:
            return 1
        if not (labels := fixed):
            labels = [
                (repr(self.key(part, variables)) if type(part) is Name else repr(stem), part)
                for part, stem in stems.items()
            ]
            labels = list(dict(labels).items()) if runs else labels
            labels.sort(key=itemgetter(0))
            if not runs and all(map(is_simple, parts)):
                fixed.extend(labels)
        values = [self.number(part, variables) for _, part in labels]
        return self.unknown(("density", key, *(x for x, _ in labels if labels[1:])), values)

    def spelled_out(
        self,
        parts: tuple[Node, ...],
        runs: dict[int, tuple[Name, Node, Node]],
        variables: Variables,
    ) -> Iterator[Node]:
        """A list with each term of its runs, unless one is the variable of an integral."""
        ends: set[Node] = set()
        for place, (x, *limits) in runs.items():
            if self.key(x, variables) in variables and parts[place] != DOTS:
                yield x
                continue
            first, last = (self.number(end, variables) for end in limits)
            if type(first) is not int or type(last) is not int or last - first > 50:
                raise EvaluationError("a list has too many terms")
            if parts[place] == DOTS:
                ends.update(parts[place - 1 : place + 2], [Name(x.name, (limits[0],))])
            yield from (Name(x.name, (_index(k),)) for k in range(first, last + 1))
        yield from (x for place, x in enumerate(parts) if place not in runs and x not in ends)

    # Known functions

    def call(self, call: Call, variables: Variables) -> Value:
        name = call.function
        values = None
        if name == "abs" and self.is_set(call.arguments[0]):
            return len(self.members(call.arguments[0], variables, whole=True))
        if name == "entry" and type(whole := self.number(call.arguments[0], variables)) is arb_mat:
            places = indices_of(Name("", getattr(call.arguments[1], "items", call.arguments[1:])))
            if len(places) == 1 + (whole.ncols() > 1):
                return _entry(whole, *(self.index(part, variables) for part in places))
        if name == "row" and type(whole := self.number(call.arguments[0], variables)) is arb_mat:
            row = self.index(call.arguments[1], variables)
            return arb_mat([[_entry(whole, row, k + 1)] for k in range(whole.ncols())])
        if name in FUNCTIONS or name in OF_MATRICES or name == "pm":
            parts = call.arguments[:1] if name == "norm" else call.arguments
            values = [self.number(part, variables) for part in parts]
        if not values:
            return self.other(call, variables)
        first = values[0]
        name = self.bare_log(name) if name in ("log", "lg") else name
        if name == "pm":
            return first if self.draws.chance("pm") < 0.5 else -first
        if name in OF_MATRICES or arb_mat in map(type, values):
            return self.of_matrices(call, values, variables)
        if name in DIRECT and len(values) == 1:
            self.field.steps_left -= 2
            return DIRECT[name](self.field.inexact(first))
        if name in ("floor", "ceil", "sign") and type(first) is arb and first.rad() < 1e-15:
            whole = first.unique_fmpz()  # as for a comparison, this is a tie
            values = values if whole is None else [int(whole)]
        if name in ("factorial", "binomial"):
            values = [_whole_if_so(value) for value in values]
            if any(type(value) is not int for value in values) or first < 0:
                return _by_gamma(*map(self.field.inexact, values))
        return self.native(self.function(name, values, {}))

    def is_set(self, tree: Node) -> bool:
        is_named = isinstance(tree, Name) and is_script(tree.name)
        return is_named or (bool(self.kinds.sets) and tree in self.kinds.sets)

    def bare_log(self, name: str) -> str:
        return "ln" if name == "log" and not self.scope.log_base else super().bare_log(name)

    def of_matrices(self, call: Call, values: list[Value], variables: Variables) -> Value:
        name, first = call.function, values[0]
        if name == "norm" and call.arguments[1:]:
            kind = as_latex(call.arguments[1])
            name = {"1": "taxicab", "2": "norm", "F": "frobenius", r"\text{F}": "frobenius"}.get(
                kind, ""
            )
        if name in ("norm", "taxicab") and type(first) is arb_mat and first.ncols() > 1:
            name = ""
        if name not in OF_MATRICES and name not in ("abs", "frobenius"):
            return self.unknown(
                ("of matrices", call.function, *map(as_latex, call.arguments[1:])), values
            )
        matrices = [x if type(x) is arb_mat else arb_mat([[x]]) for x in values]
        return _collapsed(
            OF_MATRICES[{"abs": "det", "frobenius": "norm"}.get(name, name)](*matrices)
        )

    def product(self, tree: Any, variables: Variables) -> Value:
        if not self.kinds.has_matrices:
            return super().product(tree, variables)
        total = self.number(tree.factors[0], variables)
        for factor in tree.factors[1:]:
            total = _collapsed(total * self.number(factor, variables))
        return total

    def power(self, tree: Power, variables: Variables) -> Value:
        base, exponent = self.number(tree.base, variables), self.number(tree.exponent, variables)
        if type(base) is not arb_mat:
            return self.field.power(base, self.scalar(exponent))
        if type(exponent) is arb and abs(exponent) == 0.5:
            base, exponent = _root(base), 1 if exponent > 0 else -1
        if type(exponent) is not int or abs(exponent) > 64:
            raise Unreadable("it takes a power of a matrix that is no small whole number")
        return (base.inv() if exponent < 0 else base) ** abs(exponent)

    def quotient(self, tree: Any, variables: Variables) -> Value:
        above = self.number(tree.numerator, variables)
        below = self.number(tree.denominator, variables)
        return above / below if type(above) is arb_mat else self.field.divide(above, below)

    def matrix(self, tree: Matrix, variables: Variables) -> Value:
        if any(getattr(node, "name", "") == "..." for node in walk(tree)):
            raise Unreadable("the dots in a matrix are not read")
        cells = [[self.number(cell, variables) for cell in row] for row in tree.rows]
        if not (sizes := self.draws.shapes and self.draws.shapes.blocks.get(id(tree))):
            return _collapsed(arb_mat([[*map(self.scalar, row)] for row in cells]))
        heights, widths = ([*map(self.draws.size, each)] for each in sizes)
        return arb_mat(
            [
                [
                    x[i, j] if type(x) is arb_mat else x
                    for x, w in zip(row, widths, strict=True)
                    for j in range(w)
                ]
                for row, height in zip(cells, heights, strict=True)
                for i in range(height)
            ]
        )

    # Conditions and sets

    def cases(self, tree: Cases, variables: Variables) -> Value:
        for value, condition in tree.rows:
            is_rest = isinstance(condition, Text) and condition.text in ("otherwise", "else")
            if is_rest or self.holds(condition, variables):
                return self.number(value, variables)
        raise EvaluationError("none of its cases applies")

    def holds(self, tree: Node, variables: Variables) -> bool:
        if type(tree) is Relation and SIGNS.keys() >= set(tree.operators):
            values = [self.scalar(self.end(member, variables)) for member in tree.members]
            for place, operator in enumerate(tree.operators):
                if sign_of(values[place] - values[place + 1]) not in SIGNS[operator]:
                    return False
            return True
        match tree:
            case Relation((x, Listing((low, high), ends)), ("in",)) if "{" not in ends:
                signs = ("<" if ends[0] == "(" else "<=", "<" if ends[1] == ")" else "<=")
                return self.holds(Relation((low, x, high), signs), variables)
            case Listing((Relation((x, first), ("=",)), *rest)) if counts_up((first, *rest)):
                chain = (first, x) if rest[-1] == DOTS else (first, x, rest[-1])
                if not arb(self.scalar(self.number(x, variables))).is_integer():
                    raise EvaluationError("its cases are for whole numbers")
                return self.holds(Relation(chain, ("<=",) * (len(chain) - 1)), variables)
            case Listing(parts) | Call("intersection", parts):
                return all(self.holds(part, variables) for part in parts)
            case Call("union", parts):
                return any(self.holds(part, variables) for part in parts)
        return self.is_true(tree, variables)

    def is_true(self, tree: Node, variables: Variables) -> bool:
        """A condition that is not understood holds at some points and not at others."""
        return self.draws.chance("holds", round(float(self.other(tree, variables)), 9)) < 0.5

    def members(self, tree: Node, variables: Variables, *, whole: bool) -> list[Value]:
        """The elements of a set. One that is only named has a few of no special kind."""
        if isinstance(tree, Listing) and "{" in tree.brackets:
            if DOTS not in tree.items:
                return [self.number(item, variables) for item in tree.items]
            ends = [self.number(tree.items[place], variables) for place in (0, -1)]
            if counts_up(tree.items) and tree.items[-1] != DOTS and {*map(type, ends)} == {int}:
                self.field.require_steps(ends[1] - ends[0])
                return list(range(ends[0], ends[1] + 1))
        key = self.key(tree, variables) if isinstance(tree, Name) else self.index(tree, variables)
        count = self.draws.count(key)
        if whole:
            start = 0 if key == "its range" else int(1e4 * self.draws.chance("start", key))
            return [start + 1 + place for place in range(count)]
        return [self.draws.symbol("", ("member", key, place)) for place in range(count)]


def is_density(head: Name) -> bool:
    """As p, q_φ and p_data are, and p_i and p_X are not."""
    if head.name.partition(" of ")[0] not in DENSITIES:
        return False
    below = [letter(getattr(x, "name", getattr(x, "text", "?"))) for x in head.subscript]
    return not below or "".join(below) in ("data", "model") or {*below} <= {*PARAMETERS}


def _entry(matrix: arb_mat, row: Any, column: Any = 1) -> Value:
    rows, columns = (matrix.nrows(), matrix.ncols()) if type(matrix) is arb_mat else (0, 0)
    if not (0 < row <= rows and 0 < column <= columns):
        raise EvaluationError("an index runs beyond the entries of a vector")
    return matrix[row - 1, column - 1]


@cache
def _index(value: int) -> Node:
    """It outlives the memory of a trial, which goes by the id of a node."""
    return number(value)


def sign_of(gap: Value) -> int:
    """Sides that the arithmetic cannot tell apart are equal, if it has kept enough digits."""
    if gap > 0 or gap < 0:
        return 1 if gap > 0 else -1
    if type(gap) is arb and not gap.rad() < 1e-15:
        raise EvaluationError("a comparison cannot be decided")
    return 0


def entries_of(value: Value) -> list[arb]:
    return value.entries() if type(value) is arb_mat else [arb(value)]


def label_of(value: Value) -> str:
    """Equal values have the same label, however they were computed."""
    return " ".join(f"{float(x):.9g}" for x in entries_of(value))


def vanishes(value: Value) -> bool:
    return all(x.contains(0) and x.rad() < 1e-9 for x in entries_of(value))


def _whole_if_so(x: Value) -> Value:
    return int(x.unique_fmpz()) if type(x) is arb and x.is_integer() and abs(x) < 1e15 else x


def _by_gamma(n: arb, k: arb | None = None) -> arb:
    return (
        (n + 1).gamma() if k is None else (n + 1).gamma() * (k + 1).rgamma() * (n - k + 1).rgamma()
    )


def _collapsed(value: Value) -> Value:
    is_single = type(value) is arb_mat and value.nrows() == value.ncols() == 1
    return value[0, 0] if is_single else value


def _cholesky(square: arb_mat) -> arb_mat:
    """The lower triangular root of a covariance matrix."""
    root = arb_mat(size := square.nrows(), size)
    for row in range(size):
        for column in range(row + 1):
            rest = square[row, column] - sum(root[row, k] * root[column, k] for k in range(column))
            root[row, column] = rest.sqrt() if row == column else rest / root[column, column]
    return root


def _root(square: arb_mat) -> arb_mat:
    """The symmetric root of a positive definite matrix, by the iteration of Denman and Beavers."""
    root, inverse = square.mid(), square * 0 + 1
    for _ in range(14):
        root, inverse = ((x + y.inv()).mid() / 2 for x, y in ((root, inverse), (inverse, root)))
    if not all(abs(x) < 1e-20 for x in (root * root.transpose() - square).entries()):
        raise Unreadable("it takes the root of a matrix that is not positive definite")
    return arb_mat([[x + arb(0, 1e-18) for x in row] for row in root.tolist()])


def _column(x: arb_mat) -> list[arb]:
    if x.ncols() > 1 or x.nrows() == 1:
        raise Unreadable("a column must stand where this matrix or number does")
    return entries_of(x)


def _diagonal(x: arb_mat) -> arb_mat:
    return arb_mat([[y * (i == j) for j in range(x.nrows())] for i, y in enumerate(_column(x))])


def _softmax(x: arb_mat) -> arb_mat:
    weights = [y.exp() for y in _column(x)]
    return arb_mat([[y] for y in weights]) / sum(weights)


OF_MATRICES: dict[str, Callable[..., Value]] = {
    "cholesky": _cholesky,
    "hadamard": lambda *xs: arb_mat(
        xs[0].nrows(), xs[0].ncols(), map(math.prod, zip(*map(entries_of, xs), strict=True))
    ),
    "diag": _diagonal,
    "softmax": _softmax,
    "transpose": arb_mat.transpose,
    "det": arb_mat.det,
    "tr": arb_mat.trace,
    "norm": lambda x: (x.transpose() * x).trace().sqrt(),
    "taxicab": lambda x: sum(map(abs, x.entries())),
    "inner": lambda x, y: (x.transpose() * y).trace(),
}
