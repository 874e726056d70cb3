"""What the whole manuscript shows of its symbols: functions, random variables and matrices."""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import pairwise

from concentration.gate.notation.families import (
    USUAL_CONSTANTS,
    family,
    is_bold,
    is_capital,
    letter,
    names_in,
)
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Conditional,
    Iterated,
    Listing,
    Name,
    Negative,
    Node,
    Number,
    Power,
    Product,
    Relation,
    Sum,
    children,
    walk,
)
from concentration.language.syntax.views import (
    DOTS,
    ONE,
    factors_of,
    is_call,
    is_plain,
    is_statistic,
    runs_in,
    terms_of,
    values_in,
    with_conditions,
)
from concentration.patterns import regex

DIVERGENCE = regex(r"K,? ?L")
TOTALS = ((Name("T"),), (Name("S"),))
TOPICS = {  # a letter is a special function only in a text that speaks of it
    "digamma": ("digamma", "\\gamma'"),
    "normal": ("normal", "gauss", "\\sim n(", "\\mathcal{n}"),
    "counting": ("binomial coefficient", "combinations", "n choose", "$ choose $", "\\) choose"),
    "complex": (
        "complex number",
        "complex conj",
        "imaginary",
        "euler's",
        "fourier",
        "e^{j\\omega",
        "e^{-j",
        "characteristic function",
    ),
    "sigmoid": ("sigmoid", "logistic function"),
    "signs": ("rademacher", "random sign", "\\{-1", "\\pm 1"),
    "generating": ("moment generating", "moment-generating", "mgf"),
    "negative log": ("negative log",),
    "density": ("density", "pdf", "p.d.f", "pmf", "p.m.f", "mass function"),
    "likelihood": ("likelihood",),
    "entropy": ("entropy",),
    "posterior": ("posterior",),
    "prior": ("prior ", "prior.", "prior,", "posterior"),
    "normal density": (
        "normal density",
        "normal pdf",
        "gaussian density",
        "density of the standard",
    ),
    "rate": ("exponential distribution", "exponential random", "poisson", "with rate"),
    "error": ("error function", "energy function"),
    "random sums": (
        *("random sum", "random number of", "stopping time", "stopping rule", "compound poisson"),
        *("wald's", "first time", "until the first", "hitting time", "poisson process"),
    ),
    "policy": ("policy",),
    "order": ("order statistic",),
    "columns": ("columns of",),
    "rows": ("design matrix", "regression", " row"),
    "Kronecker": ("kronecker",),
    "matrices": ("matri", "vector", "transpos", "invertible"),
}


def word_of(factors: tuple[Node, ...]) -> str:
    """The capitals that stand side by side at the start of a product."""
    word = ""
    for factor in factors:
        name = factor.head if isinstance(factor, Apply) else getattr(factor, "base", factor)
        if not (isinstance(name, Name) and len(name.name) == 1 and name.name.isupper()):
            break
        word += name.name
        if name is not factor or name.subscript:
            break
    return word


def _is_bold_vector(tree: Node) -> bool:
    return any(is_bold(x.name) and not is_capital(x.name) for x in values_in(tree))


def _varying_in(statistic: Node) -> set[str]:
    """The N of Pr(N = n), E[z^N] and E[S | N], where nothing else can be what varies."""
    parts = (y for x in children(statistic)[-1:] for y in with_conditions(x))
    plain = (x for x in parts if Iterated not in map(type, walk(x)))
    capitals = ({family(x) for x in values_in(part) if is_capital(x.name)} for part in plain)
    return set().union(*(x for x in capitals if len(x) == 1))


@dataclass
class Usage:
    """Each set holds families of symbols."""

    text: str
    lowered: str = ""
    topics: set[str] = field(default_factory=set)
    functions: set[str] = field(default_factory=set)
    values: set[str] = field(default_factory=set)
    random: set[str] = field(default_factory=set)
    averaged: set[str] = field(default_factory=set)  # as the N of Pr(N = n), which may be random
    arrays: set[str] = field(default_factory=set)  # vectors and matrices
    points: set[str] = field(default_factory=set)  # of R^d, whose letters may be numbers elsewhere
    iterates: set[str] = field(default_factory=set)  # as the x of ‖x^k‖, where k is no exponent
    sizes: dict[str, set[Node]] = field(default_factory=dict)  # the n of x_1, ..., x_n
    distributions: set[str] = field(default_factory=set)  # as the Q of KL(Q ‖ P)
    words: set[str] = field(
        default_factory=lambda: {"KL", "LL"}
    )  # capitals that are defined as one, as SSR
    arguments: dict[Name, tuple[Node, ...]] = field(default_factory=dict)  # of each, as last read
    pi_is_a_symbol: bool = False
    e_is_an_error: bool = False  # as in Cov(X, e)
    transposing: set[Node] = field(default_factory=set)  # T and t, if x^T and x^t are transposes
    _raised: list[Power] = field(default_factory=list)  # to the power T or t
    _multiplied: list[Node] = field(default_factory=list)  # by a power T, from the left
    _printed: Counter[str] = field(default_factory=Counter)  # how often each letter is

    @classmethod
    def of(cls, text: str) -> "Usage":
        words = text.replace("İ", "i").lower()  # the one letter that would become two
        return cls(text, words, {x for x in TOPICS if any(sign in words for sign in TOPICS[x])})

    def is_total(self, name: Name) -> bool:
        """The T of X_T is a label, unless the text counts up to a T or reckons with one."""
        if name.subscript not in TOTALS or names_in(name.subscript[0]) <= self.values:
            return False
        return not any(name.subscript[0] in ends for ends in self.sizes.values())

    def is_array(self, name: Name) -> bool:
        return is_bold(name.name) or family(name) in self.arrays

    def note(self, tree: Node) -> None:
        if isinstance(tree, Name):
            self._printed[tree.name] += 1
            return  # "the function $f$" does not use f as a number
        self.values.update(map(family, values_in(tree)))
        for node in walk(tree):
            if type(node) is Name:
                self._printed[node.name] += 1
            elif type(node) is not Number:
                self._note(node)

    def settle(self) -> None:
        """A T that stands nowhere but above a symbol is no number. Nor is a t above a vector."""
        counts = Counter(x.exponent for x in self._raised)
        if "matrices" in self.topics or self._printed["T"] == counts[Name("T")]:
            self.transposing.add(Name("T"))
            self._note_arrays(tuple(self._multiplied))
        bases = (x.base for x in self._raised if x.exponent == Name("t"))
        if self._printed["t"] == counts[Name("t")] and any(map(_is_bold_vector, bases)):
            self.transposing.add(Name("t"))
        self._note_arrays(tuple(x.base for x in self._raised if x.exponent in self.transposing))
        self.arrays.update(["x^_"] * ("x" in self.arrays))  # the examples x⁽ⁱ⁾

    def _note(self, node: Node) -> None:
        if isinstance(node, Call) and node.function in ("E", "Var", "Cov"):
            self.e_is_an_error |= Name("e") in node.arguments
        if is_statistic(node):
            self.averaged.update(_varying_in(node))
        match node:
            case Product(factors):
                self._note_operand(factors)
                for first, second in pairwise(factors):  # X'X and xx' are products of arrays
                    if type(first) is Name and type(second) is Name and "matrices" in self.topics:
                        names = sorted((first.name, second.name))
                        if names[0] + "'" == names[1]:
                            self.arrays.add(family(replace(first, name=names[0])))
            case Relation((Product(letters), *_), ("=", *_)) if len(word := word_of(letters)) > 2:
                self.words.add(word)
            case Listing(items):
                items = tuple(x.members[0] if type(x) is Relation else x for x in items)
                runs = runs_in(items).values() if DOTS in items else ()
                for x, first, last in runs:
                    self.sizes.setdefault(x.name, set()).add(last if first == ONE else DOTS)
            case Apply(head, arguments):
                if DIVERGENCE.search(self.text, max(head.span.start - 1, 0), head.span.end):
                    self.distributions.update(x.name for x in arguments if type(x) is Name)
                if arguments[1:] or any(is_plain(a) or type(a) is Conditional for a in arguments):
                    self.functions.add(family(head))
            case Call("E" | "Var", (Name("a" | "b" | "c", ()),)):
                pass  # the mean of a constant
            case Call("E" | "Var", (Power(Name() as x, Number()) | Conditional((Name() as x,)),)):
                self.random.update([family(x)] * (letter(x.name) not in USUAL_CONSTANTS))
            case Call("E" | "Var", (Name() as x,)) | Relation((Name() as x, _), ("sim",)):
                self.random.add(family(x))
            case Call("transpose" | "norm" | "inner" | "hadamard" as function, arguments):
                self._note_arrays(arguments[:1] if function == "norm" else arguments)
            case Call("prime", (Sum((_, Negative(Product((Name("X"), Name()))))) as residual,)):
                self._note_arrays((residual,))
            case Power(base, Name("T" | "t", ())) if base != Name("e"):
                self._raised.append(node)
            case Power(Sum((Name("I", ()), *_)), Negative(exponent)) if exponent == ONE:
                self.arrays.add("I")
            case Power(Name(name) as base, Negative(exponent)) if exponent == ONE:
                is_matrix = "matrices" in self.topics and name in tuple("ABCDHKLMQRSUVWX")
                if is_matrix or name in ("Sigma", "Lambda"):
                    self.arrays.add(family(base))
            case Relation((Name() as x, Power(Name("blackboard R"), Product())), ("in",)):
                self.arrays.update([family(x)] * is_capital(x.name))
            case Relation((Name() as x, Power(Name("blackboard R"))), ("in",)):
                self.points.add(family(x))
            case Sum((first, Negative(Name("pi", ())))) if first == ONE:
                self.pi_is_a_symbol = True

    def _note_operand(self, factors: tuple[Node, ...]) -> None:
        """In x^T A y and X^T y, the y is a vector too."""
        small = [x for x in factors if not (type(x) is Name and is_capital(x.name))]
        if len(small) > 1 and type(last := factors[-1]) is Name and last is small[-1]:
            if is_call(small[-2], "transpose") and not is_bold(last.name):
                self.arrays.add(family(last))
            elif getattr(small[-2], "exponent", None) == Name("T"):
                self._multiplied.append(last)

    def _note_arrays(self, parts: tuple[Node, ...]) -> None:
        for term in (term for part in parts for term in terms_of(part)):
            last = factors_of(term)[-1]
            if isinstance(last, Iterated) and last.operator == "sum":
                self._note_arrays((last.body,))
            elif isinstance(last, Power) and names_in(last.exponent) in ({"t"}, {"k"}):
                if isinstance(x := last.base, Name) and x.name in ("theta", *"dgvwxyz"):
                    self.iterates.add(x.name)
                    self.arrays.add(f"{x.name}^_")
            elif isinstance(last, Name | Apply):
                self.arrays.add(family(last.head if isinstance(last, Apply) else last))
