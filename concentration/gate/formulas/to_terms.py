"""From the tree of a formula to kernel terms, under a chapter's notation."""

from __future__ import annotations

from fractions import Fraction
from functools import reduce
from itertools import pairwise

import concentration
from concentration.errors import InputError
from concentration.gate.formulas.binders import dotted
from concentration.gate.formulas.declarations import Notation
from concentration.gate.formulas.moments import MomentReader
from concentration.gate.formulas.symbol_reader import INDEX_LETTERS, Ambiguous, Notes, Scope
from concentration.gate.notation.brackets import FUNCTION_LETTERS, is_compound
from concentration.gate.notation.families import family, letter
from concentration.language.functions import logarithm
from concentration.language.syntax import tree
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Conditional,
    Iterated,
    Listing,
    Name,
    Node,
    Power,
    Quantified,
    Relation,
)
from concentration.language.syntax.views import (
    DOTS,
    INFINITY,
    ONE,
    REALS,
    ZERO,
    is_index,
    is_script,
    values_in,
)
from concentration.language.values.scope import FLAGS
from concentration.prover import kernel
from concentration.prover.kernel import OMEGA, OUTCOME, PROPOSITION, REAL, Term, as_term
from concentration.prover.terms.translation import FUNCTIONS, RELATIONS
from concentration.prover.terms.views import needs, parts

QUANTIFIERS = {"union": "exists", "intersection": "forall"}
ORDERS = ("O", "o", "script O", "tilde O", "Theta", "Omega")
MEAN, IMAGINARY = Name("E"), Name("i")


class Reader(MomentReader):
    """Gives the term that a tree stands for, or raises `InputError`. It never guesses silently."""

    def __init__(
        self, notation: Notation, whole: Node, notes: Notes, scope: Scope | None = None
    ) -> None:
        super().__init__(notation, whole, notes, scope)
        self.bases: list[Term] = []  # of the powers that are read as exp(exponent log(base))
        self.braces: list[tree.Braced] = []  # the labels say something too

    # Statements and events

    def claim(self, node: Node) -> Term:
        match node:
            case Relation(members, operators):
                links = zip(operators, members, members[1:], strict=False)
                return kernel.all_of(*(part for link in links for part in self.link(*link)))
            case Quantified(quantifier, variable, body):
                return self._quantified(quantifier, variable, None, body)
            case Iterated("union" | "intersection" as operator, below, above, body):
                return self._quantified(QUANTIFIERS[operator], below, above, body)
            case Call("union" | "intersection" as operator, events):
                if DOTS in events:
                    return self.claim(dotted(operator, events))
                join = Term.__or__ if operator == "union" else Term.__and__
                return reduce(join, map(self.claim, events))
            case Call("difference", (event, other)):
                return self.claim(event) & ~self.claim(other)
            case Listing(items, "" | "{}" | "\\{\\}") if items:
                return kernel.all_of(*map(self.claim, items))
            case tree.Product((tree.Text("not"), event)) | Power(event, Name("c", ())):
                return ~self.claim(event)
            case Name() if self.notation.definition(node, 0):
                return self.unfolded(node, (), self.claim)
            case Name(name, subscript) if name.startswith("bar "):
                return ~self.claim(Name(name.removeprefix("bar "), subscript))
            case Name("emptyset" | "Omega" as name, ()):
                return kernel.TRUE if name == "Omega" else kernel.FALSE
            case Name(name) if name not in self.scope and letter(name) != "Omega":
                if name.endswith("'"):
                    self.notes.doubts[f"if {name} is a complement, write ^c"] = None
                return self.unknown(node, (), PROPOSITION)
        raise InputError("a statement or an event must compare two sides")

    def link(self, operator: str, left: Node, right: Node) -> list[Term]:
        """The comparisons that one relation sign makes."""
        if operator == "=" and (claims := self._optimum(left, right) or self._optimum(right, left)):
            return claims
        if operator in ("<=", ">=") and (claims := self._at_each_value(operator, left, right)):
            return claims
        if operator in RELATIONS:
            return [RELATIONS[operator](self.term(left), self.term(right))]
        if operator == "to":
            growing = self.notation.growing or self.notation.length
            if growing is None:
                raise InputError("a limit needs 'as n \\to \\infty', or the length: length = 'n'")
            name, limit = growing.name, self.term(right)
            if any(found.name == name for found in limit.free):
                raise InputError(f"a limit cannot depend on {name}")
            return [kernel.converges(self.sequence(name, left), limit)]
        if operator == "notin":
            return [~kernel.all_of(*self.link("in", left, right))]
        if operator != "in":
            raise InputError(f"the relation {operator} cannot be decided")
        if isinstance(right, Name) and is_script(right.name) and right.subscript:
            return [self.known(left, right)]
        if right == REALS:  # true, but it names the symbol, whose range is then compared
            return [kernel.Eq(self.term(left), self.term(left))]
        if not isinstance(right, Listing) or len(right.items) != 2 or not right.brackets:
            raise InputError("only an interval or a set of two numbers can follow \\in")
        (low, high), value = right.items, self.term(left)
        if "{" in right.brackets:
            return [kernel.Eq(value, self.term(low)) | kernel.Eq(value, self.term(high))]
        opening, closing = ("<=" if end in "[]" else "<" for end in right.brackets)
        is_unbounded = low == tree.Negative(INFINITY)
        ends = [] if is_unbounded else [kernel.build(opening, self.term(low), value)]
        return ends if high == INFINITY else [*ends, kernel.build(closing, value, self.term(high))]

    def _at_each_value(self, operator: str, left: Node, right: Node) -> list[Term]:
        """To be below an infimum over λ > 0 is to be below each value."""
        low, high = (left, right) if operator == "<=" else (right, left)
        for extreme, other, names in ((high, low, ("inf", "min")), (low, high, ("sup", "max"))):
            match extreme:
                case Iterated(name, Relation((Name(x, ()), _), (">" | ">=",)) as guard, None, body):
                    if name in names and x not in INDEX_LETTERS and not is_index(Name(x), body):
                        level = self.term(other)
                        with self.variable(x, REAL) as variable:
                            inside, value = self.claim(guard), self.term(body)
                        claim = level <= value if extreme is high else value <= level
                        return [kernel.forall(variable, inside >> claim)]
        return []

    def _optimum(self, extreme: Node, value: Node) -> list[Term]:
        """A minimum over real numbers is a lower bound, which is attained at the starred symbol."""
        if not isinstance(extreme, Iterated) or extreme.operator not in ("min", "max"):
            return []
        guard = extreme.below if isinstance(extreme.below, Relation) else None
        names = [x for x in (guard.members if guard else [extreme.below]) if isinstance(x, Name)]
        if not names or names[0].name in INDEX_LETTERS or extreme.above:
            return []
        name, best = names[0].name, Name(f"{names[0].name}*")
        if not self.notation.definition(best, 0):
            raise InputError(
                f"say where the {extreme.operator} is attained: define {name}^* with let"
            )
        level, sign = self.term(value), ">=" if extreme.operator == "min" else "<="
        with self.variable(name, REAL) as x:
            inside, body = self.claim(guard) if guard else kernel.TRUE, self.term(extreme.body)
        bound = kernel.forall(x, inside >> RELATIONS[sign](body, level))
        attained = kernel.substitute(inside & kernel.Eq(body, level), {x: self.term(best)})
        return [bound, *parts(attained)]

    def _quantified(self, word: str, below: Node | None, above: Node | None, body: Node) -> Term:
        first = below.members[0] if isinstance(below, Relation) else below
        subscripts = [x for n in tree.walk(body) if isinstance(n, Name) for x in n.subscript]
        is_whole = above or first in subscripts or getattr(first, "name", "") in INDEX_LETTERS
        if isinstance(first, Name) and not is_whole:
            with self.variable(first.name, REAL) as variable:
                guard = self.claim(below) if isinstance(below, Relation) else None
                claim = self.claim(body) if word == "forall" else ~self.claim(body)
            whole = kernel.forall(variable, claim if guard is None else guard >> claim)
        else:
            with self.ranging(below, above) as (index, count):
                claim = self.claim(body) if word == "forall" else ~self.claim(body)
            is_endless = count is None
            whole = kernel.forall(index, claim) if is_endless else kernel.each(index, count, claim)  # type: ignore[arg-type]
        return whole if word == "forall" else ~whole

    # Numbers

    def term(self, node: Node) -> Term:
        match node:
            case Name():
                return self.leaf(node)
            case Apply() if (value := self.abbreviated(node)) is not None:
                return value
            case Power(Name("e", ()), exponent) if self.is_constant("e"):
                if IMAGINARY in values_in(exponent) and self._may_be_imaginary():
                    raise Ambiguous("i may be imaginary here: if it is not, list it under fixed")
                return kernel.exp(self.term(exponent))
            case Power(_, Name("T", ())) if self.is_free("T") and not self._is_declared("T"):
                raise Ambiguous("^T may be a transpose: if it is a power, list T under fixed")
            case Power(Apply(Name("E", ()), (tree.Sum() as gap,)), exponent) if self.is_free("E"):
                return self.term(Call("E", (Power(gap, exponent),)))
            case Power(Apply(head, bracket), exponent) if self._is_product(head, bracket):
                return self.term(head) * self.term(Power(bracket[0], exponent))
            case tree.Quotient(_, Apply(head, bracket) as divisor) if (
                node.span.end == divisor.span.end != 0 and self._is_product(head, bracket)
            ):
                raise InputError("a/b(c) is ambiguous: write a/(b(c)) or (a/b)(c)")
            case tree.Quotient(
                tree.Product((Name("d" | "Delta") as sign, _)) | Apply(Name("d") as sign, _),
                tree.Product((below, Name())),
            ) if below == sign:
                raise Ambiguous(
                    f"{sign.name} may stand for a difference here, and not for a factor"
                )
            case tree.Product(factors) if other := self._regrouped(factors):
                return self.term(other)
            case tree.Product(factors):
                self._note_entropy(factors)
            case tree.Sum(terms) if DOTS in terms:
                return self.term(dotted("sum", terms))
            case Call("ln", (Call("Pr") as chance,)):
                self.notes.limitations[self.term(chance) > 0] = "ln 0 must not occur"
            case Call("log" | "lg" as name, (argument,)):
                if not (function := logarithm(name, self.notation.log_base or "e")):
                    raise InputError(f"{name} needs a base: write \\ln, \\log_2 or \\log_{{10}}")
                return FUNCTIONS[function, 1](self.term(argument))
            case Call("root", (argument, tree.Number(degree))) if degree:
                return self.power(self.term(argument), as_term(1 / Fraction(degree)))
            case Call("abs", (Name(name, ()),)) if self._is_class(name):
                return self.size(name)
            case Call("max" | "min" as name, (first, second, *others)) if others:
                return self.term(Call(name, (Call(name, (first, second)), *others)))
        return super().term(node)

    def leaf(self, node: Node) -> Term:
        match node:
            case Name("indicator", (event,)) | Apply(Name("indicator", ()), (event,)):
                return kernel.indicator(self.claim(event))
            case Name():
                return self.name(node)
            case Apply(head, arguments):
                return self._applied(head, arguments)
            case Call("Pr", (Name(name, ()),) as arguments) if self._is_count(name):
                return self._applied(Name("P"), arguments)
            case Call("Pr" | "E" | "Var" | "Cov" as operator, arguments) if arguments:
                return self.moment(operator, arguments)
            case Call("floor", (argument,)):
                value = self.term(argument)
                self.notes.limitations[value >= 0] = "a floor is read only from 0 up"
                return kernel.floor(value)
            case Call("factorial", (count,)):
                return self.term(Iterated("product", Name("#k"), count, Name("#k")))
            case Call("binomial", (total, count)):
                above = tree.Sum((total, ONE, tree.Negative(Name("#k"))))
                ratio = tree.Quotient(above, Name("#k"))
                return self.term(Iterated("product", Name("#k"), count, ratio))
            case Call(name, arguments, ()) if self.notation.definition(Name(name), len(arguments)):
                return self.unfolded(Name(name), arguments)
            case Call(name) if name in concentration.__all__:
                return self._library(node)
            case Call(name, arguments, ()) if len(name) == 1:
                return self.term(Apply(Name(name), arguments))
            case Iterated():
                return self.iterated(node)
            case tree.Integral(body, Name(name, ()), Node() as low, Node() as high):
                return self.integral(body, name, low, high)
            case tree.Derivative(body, Name(name, ()), tree.Number(order)) if order == int(order):
                return self.derivative(body, name, int(order))
            case tree.Braced(body) if not self.scope:
                self.braces.append(node)
                return self.term(body)
            case tree.Text(words):
                raise InputError(f"the words '{words}' have no value")
            case tree.Opaque(text, _, why):
                raise InputError(why or f"{text} is not understood")
            case Call("transpose" | "det" | "tr" | "norm" | "inner" | "entry") | tree.Matrix():
                raise InputError("it has a vector or a matrix, and proofs are about numbers")
        return super().leaf(node)

    def real_power(self, base: Term, exponent: Term) -> Term:
        self.bases.append(base)
        self.notes.bases.append(base)
        return super().real_power(base, exponent)

    def _may_be_imaginary(self) -> bool:
        return self.is_free("i") and not (
            self._is_declared_number("i") or is_index(IMAGINARY, self._whole)
        )

    def _is_class(self, name: str) -> bool:
        return is_script(name) or name.startswith("blackboard ") or name in self.notation.classes

    def _is_declared(self, name: str) -> bool:
        return self._is_declared_number(name) or name in self.notation.numbers

    def _regrouped(self, factors: tuple[Node, ...]) -> Node | None:
        """Another tree for a product that is none: ``E X``, or one with dots."""
        for factor, following in pairwise(factors):
            head = factor.base if isinstance(factor, Power) else factor
            if isinstance(head, Name) and getattr(factor, "before_bracket", False):
                self._check_factor(head, following, is_power=head is not factor)
        if MEAN not in factors[:-1] or not self.is_free("E") or self._is_declared("E"):
            return dotted("product", factors) if DOTS in factors else None
        place = factors.index(MEAN)
        if len(rest := factors[place + 1 :]) > 1:
            raise InputError("put brackets around what follows E")
        return tree.Product((*factors[:place], Call("E", rest)))

    def _note_entropy(self, factors: tuple[Node, ...]) -> None:
        """By custom p ln p is 0 at p = 0, so that point refutes nothing."""
        for factor in factors:
            if isinstance(factor, Call) and factor.function.startswith(("ln", "log", "lg")):
                inside = factor.arguments[0]
                if not set(factors).isdisjoint(tree.walk(inside)):
                    for need in needs(kernel.log(self.term(inside))):
                        self.notes.limitations[need] = "0 ln 0 must not occur"

    def _check_factor(self, head: Name, bracket: Node, *, is_power: bool) -> None:
        """V[X] and f^{-1}(x) are no products, but p^2(1 - q) is one."""
        if family(head) in ("e", "pi") or self.is_factor(head, (bracket,)):
            return
        is_function = letter(head.name) in FUNCTION_LETTERS or self.notation.definition(head, 1)
        if is_function or not (is_power and is_compound((bracket,))):
            raise Ambiguous(f"{head.name} may be a function here: write \\cdot for a product")

    def _is_product(self, head: Name, arguments: tuple[Node, ...]) -> bool:
        is_operator = head == MEAN or head.name == "indicator" or head.name in concentration.__all__
        is_operator = is_operator or self._is_probability(head, arguments)
        return not (is_operator or self.is_member(head)) and self.is_factor(head, arguments)

    def _is_probability(self, head: Name, arguments: tuple[Node, ...]) -> bool:
        """P(A) is a probability. P(h) is a weight, and so is P(K), as K is by custom a count."""
        if head != Name("P") or self.notation.definition(head, len(arguments)):
            return False
        names = [x.name if isinstance(x, Name) else "" for x in arguments]
        return all(letter(name).isupper() and not self._is_count(name) for name in names)

    def _is_count(self, name: str) -> bool:
        if self._is_declared_number(name) or isinstance(self.scope.get(name), Term):
            return True
        if is_usual := name in ("K", "N") and self.is_free(name):
            self.notes.doubts[f"P({name}) is read as a weight: call an event A to G"] = None
        return is_usual

    def _is_declared_number(self, name: str) -> bool:
        return name in self.notation.fixed or self.notation.is_whole(name)

    def _applied(self, head: Name, arguments: tuple[Node, ...]) -> Term:
        notation = self.notation
        if not arguments:
            raise InputError(f"nothing stands between the brackets of {head.name}")
        if self._is_product(head, arguments):
            return self.term(head) * self.term(arguments[0])
        if self.is_member(head):
            return self.unknown(Name(head.name, (head,)), [*map(self.term, arguments)])
        base = Name(head.name.rstrip("'"), head.subscript)
        if base != head and len(arguments) == 1 and notation.definition(base, 1):
            order, at, known = (
                len(head.name) - len(base.name),
                self.term(arguments[0]),
                len(self.conditions),
            )
            with self.variable("#", REAL) as x:
                value = self.unfolded(base, (Name("#"),))
            self.conditions[known:] = [
                kernel.substitute(c, {x: at}) for c in self.conditions[known:]
            ]
            return self.slope(kernel.function(x, value), order, at)
        if notation.definition(head, len(arguments)):
            return self.unfolded(head, arguments)
        if head.name in ORDERS:
            raise Ambiguous(f"{letter(head.name)}(...) is an order of growth, and has no value")
        if head.name in concentration.__all__:
            return self._library(Call(head.name, arguments))
        if head == MEAN or self._is_probability(head, arguments):
            return self.moment("E" if head == MEAN else "Pr", arguments)
        if head == Name("KL") and len(arguments) == 2:
            q, p = (self.weight(law, Name("#h")) for law in arguments)
            above = q
            if isinstance(q, Name) and notation.is_random(q.name):  # it may be 0, and 0 ln 0 is 0
                is_zero = Relation((q, ZERO), ("<=",))
                above = tree.Sum((q, Name("indicator", (is_zero,))))
            ratio = Call("log", (tree.Quotient(above, p),))
            return self.term(Iterated("sum", Name("#h"), None, tree.Product((q, ratio))))
        if any(isinstance(argument, Conditional) for argument in arguments):
            raise InputError(f"nothing says what {head.name}(... | ...) is: name it with let")
        if DOTS in arguments:
            return self._of_a_sample(head, arguments)
        for node in arguments:
            if isinstance(node, Name) and self.is_free(node.name):
                notation.note_use(notation.arguments, node.name)
        return self.unknown(head, [self.term(argument) for argument in arguments])

    def _of_a_sample(self, head: Name, arguments: tuple[Node, ...]) -> Term:
        """f(X_1, ..., X_n) is one random variable, of which only hypotheses can speak."""
        match arguments[0], arguments[-1], dotted("list", arguments):
            case Name(name, (low,)) as first, Name(_, (Name(high),)), _ if low == ONE:
                with self.averaging():
                    self.as_random(self.term(first))
                if high not in self.scope and not head.subscript:
                    return kernel.symbol(f"{head.name}({name}_1..{high})", OUTCOME)(OMEGA)
        raise InputError("a function of a sample is read only as f(X_1, \\dots, X_n)")

    def _library(self, call: Call) -> Term:
        flags: dict[Node, bool] = {Name(word): flag for word, flag in FLAGS.items()}
        named = {key: flags[v] if v in flags else self.term(v) for key, v in call.keywords}
        arguments = [self.term(argument) for argument in call.arguments]
        try:
            value = getattr(concentration, call.function)(*arguments, **named)
        except TypeError as error:
            raise InputError(str(error)) from error
        if not isinstance(value, Term):
            raise InputError(f"{call.function} has no closed form")
        return value
