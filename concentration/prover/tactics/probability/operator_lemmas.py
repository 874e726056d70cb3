"""The lemmas behind routine reasoning on sums, products, expectations and indicators."""

from concentration.prover.kernel import (
    NATURAL,
    PROPOSITION,
    E,
    Eq,
    Max,
    Operand,
    Prod,
    Sum,
    Term,
    Theorem,
    always,
    each,
    exp,
    function,
    generalise,
    indicator,
    integrable,
    log,
    naturals,
    reals,
    symbol,
)
from concentration.prover.tactics.probability.citing import Lemma, axiom
from concentration.prover.tactics.probability.moves import cases, induction, otherwise, rewriting
from concentration.prover.tactics.probability.scope import Scope, Solver
from concentration.prover.terms.abbreviations import event, random_variable

a, b, c, d, x, y = reals("a b c d x y")
i, j, k, m, n = naturals("i j k m n")
p, q = (symbol(name, result=PROPOSITION) for name in "pq")
s, t = (symbol(name, NATURAL) for name in "st")
X, Y = map(random_variable, "XY")
Z = random_variable("Z", i)
A = event("A")


def within(value: Term, size: Operand) -> Term:
    return (-size <= value) & (value <= size)


INDUCTION = [induction(n, m)]
S, T = Sum(i, n, s(i)), Sum(i, n, t(i))

# Sums

sum_of_constant = Lemma(claim=Eq(Sum(i, n, c), n * c), by=INDUCTION)
_sum_is_linear = Lemma(claim=Eq(Sum(i, n, c * s(i) + t(i)), c * S + T), by=INDUCTION)
sum_of_combination = Lemma(
    Eq(T, d), claim=Eq(Sum(i, n, c * s(i) + t(i)), c * S + d), by=[_sum_is_linear]
)
sum_monotone = Lemma(each(i, n, s(i) <= t(i)), claim=S <= T, by=INDUCTION)
sum_congruent = Lemma(each(i, n, Eq(s(i), t(i))), claim=Eq(S, T), by=INDUCTION)
sum_nonnegative = Lemma(each(i, n, s(i) >= 0), claim=S >= 0, by=INDUCTION)
sum_positive = Lemma(
    each(i, n, s(i) > 0), claim=(1 <= n) >> (S > 0), by=[*INDUCTION, sum_nonnegative.at(n=m)]
)
sum_of_multiples = Lemma(claim=Eq(Sum(i, n, c * s(i)), c * S), by=INDUCTION)
sum_shifted = Lemma(claim=Eq(Sum(i, n, s(i + 1)), S + s(n) - s(0)), by=INDUCTION)
sum_in_two = Lemma(
    claim=Eq(Sum(i, j + n, s(i)), Sum(i, j, s(i)) + Sum(i, n, s(j + i))),
    by=[*INDUCTION, axiom("longer_sum").at(n=j + m)],
)
term_below_sum = Lemma(
    each(i, n, s(i) >= 0),
    claim=(k < n) >> (s(k) <= S),
    by=[*INDUCTION, sum_nonnegative.at(n=m), cases(k < m, Eq(k, m), m < k)],
)

# Products

P, Q = Prod(i, n, s(i)), Prod(i, n, t(i))
product_congruent = Lemma(each(i, n, Eq(s(i), t(i))), claim=Eq(P, Q), by=INDUCTION)
product_nonnegative = Lemma(each(i, n, s(i) >= 0), claim=P >= 0, by=INDUCTION)
product_monotone = Lemma(
    each(i, n, (0 <= s(i)) & (s(i) <= t(i))),
    claim=P <= Q,
    by=[*INDUCTION, product_nonnegative.at(n=m)],
)
exp_of_sum = Lemma(claim=Eq(exp(S), Prod(i, n, exp(s(i)))), by=INDUCTION)
product_of_products = Lemma(claim=Eq(Prod(i, n, s(i) * t(i)), P * Q), by=INDUCTION)
product_of_positive = Lemma(
    each(i, n, s(i) > 0), claim=Eq(P, exp(Sum(i, n, log(s(i))))), by=INDUCTION
)

# Maxima


def at_index_j(goal: Term, scope: Scope, rest: Solver) -> Theorem:
    return generalise(j, scope.opened(goal.args[0](j), rest))


_TOP, _OTHER_TOP, _SAME = Max(i, n, s(i)), Max(i, n, t(i)), each(i, n, Eq(s(i), t(i)))
_not_attained = Lemma(
    _SAME,
    _OTHER_TOP < _TOP,
    claim=each(j, n, s(j) < _TOP),
    by=[at_index_j, Eq(s(j), t(j)), axiom("maximum_bounds").at(s=t, j=j)],
)
_no_larger = Lemma(
    _SAME,
    n >= 1,
    claim=_TOP <= _OTHER_TOP,
    by=[otherwise, _not_attained, axiom("maximum_attained")],
)
maximum_congruent = Lemma(
    *_no_larger.given, claim=Eq(_TOP, _OTHER_TOP), by=[_no_larger, _no_larger.at(s=t, t=s)]
)

# Indicators

indicator_monotone = Lemma(p >> q, claim=indicator(p) <= indicator(q))
indicator_congruent = Lemma(p >> q, q >> p, claim=Eq(indicator(p), indicator(q)))
indicator_in_unit_interval = Lemma(claim=(0 <= indicator(p)) & (indicator(p) <= 1))

# What is bounded

bounded_between = Lemma(a <= x, x <= b, claim=within(x, abs(a) + abs(b)))
bounded_add = Lemma(within(x, a), within(y, b), claim=within(x + y, a + b))
bounded_multiply = Lemma(within(x, a), within(y, b), claim=within(x * y, a * b))
bounded_exp = Lemma(within(x, a), claim=within(exp(x), exp(a)), by=[exp(x) <= exp(a)])
bounded_sum = Lemma(each(i, n, within(s(i), t(i))), claim=within(S, T), by=INDUCTION)
_longer = bounded_multiply.at(x=Prod(i, m, s(i)), a=Prod(i, m, t(i)), y=s(m), b=t(m))
bounded_product = Lemma(
    each(i, n, within(s(i), t(i))), claim=within(P, Q), by=[*INDUCTION, _longer]
)

# Expectations

_constant = axiom("integrable_constant")
_WEIGHT_ONE = rewriting(Eq(c * X + Y, c * X + 1 * Y))
integrable_bounded = Lemma(
    always(within(X, c)),
    claim=integrable(X),
    by=[_constant, _constant.at(c=-c), axiom("integrable_between").at(L=-c, U=c)],
)
integrable_combination = Lemma(
    integrable(X),
    integrable(Y),
    claim=integrable(c * X + Y),
    by=[axiom("integrable_linear").at(a=c, b=1), _WEIGHT_ONE],
)
_integrable_add = Lemma(
    integrable(X),
    integrable(Y),
    claim=integrable(X + Y),
    by=[integrable_combination.at(c=1), rewriting(Eq(X + Y, 1 * X + Y))],
)
integrable_sum = Lemma(
    each(i, n, integrable(Z)),
    claim=integrable(Sum(i, n, Z)),
    by=[
        _constant.at(c=0),
        *INDUCTION,
        _integrable_add.at(X=Sum(i, m, Z), Y=function(i, Z)(m)),
    ],
)
expectation_of_combination = Lemma(
    integrable(X),
    integrable(Y),
    Eq(E(Y), d),
    claim=Eq(E(c * X + Y), c * E(X) + d),
    by=[axiom("expectation_linear").at(a=c, b=1), _WEIGHT_ONE],
)
expectation_monotone = Lemma(
    integrable(X),
    integrable(Y),
    always(X <= Y),
    claim=E(X) <= E(Y),
    by=[
        integrable_combination.at(c=-1),
        axiom("expectation_nonnegative").at(X=-1 * X + Y),
        expectation_of_combination.at(c=-1, d=E(Y)),
    ],
)
