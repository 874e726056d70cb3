"""Goals on expectations, sums and quantifiers that come with no outline."""

from fractions import Fraction

import pytest

from concentration.prover.kernel import (
    NATURAL,
    OMEGA,
    OUTCOME,
    PI,
    PROPOSITION,
    E,
    Eq,
    Limit,
    Max,
    Past,
    Pr,
    Prod,
    Sum,
    always,
    certify,
    converges,
    each,
    exp,
    floor,
    function,
    independent,
    integrable,
    log,
    naturals,
    obligation,
    reals,
    sqrt,
    symbol,
)
from concentration.prover.proof import some
from concentration.prover.tactics.probability.prover import SHORT_STEPS, Prover
from concentration.prover.terms.printing import as_text
from concentration.prover.terms.views import is_on_integrability

c, mu, r, s, t = reals("c mu r s t")
i, j, m, n = naturals("i j m n")
a, b = symbol("a", NATURAL), symbol("b", NATURAL)
X, Y = (symbol(name, OUTCOME)(OMEGA) for name in "XY")
A, B = (symbol(name, OUTCOME, result=PROPOSITION)(OMEGA) for name in "AB")
Z = symbol("Z", NATURAL, OUTCOME)(i, OMEGA)
TOTAL = Sum(i, n, Z)
MEAN = TOTAL / n
SAME_MEANS = each(i, n, Eq(E(Z), mu))
WEIGHTS = each(i, n, a(i) >= 0), Eq(Sum(i, n, a(i)), 1)


def cov(x, y):
    return E((x - E(x)) * (y - E(y)))


def var(x):
    return E((x - E(x)) ** 2)


TRUE = [
    (Eq(var(X), E(X**2) - E(X) ** 2),),
    (Eq(var(X + Y), var(X) + var(Y) + 2 * cov(X, Y)),),
    (Eq(var(c * X + t), c**2 * var(X)),),
    (Eq(var(TOTAL), Sum(j, n, Sum(i, n, cov(Z, function(i, Z)(j))))),),
    (Eq(E(X - E(X)), 0),),
    (Eq(E(X * exp(s * (X - c))), exp(-s * c) * E(X * exp(s * X))),),
    (Eq(E(MEAN), mu), n >= 1, SAME_MEANS),
    (Eq(Pr(X <= mu - t), Pr(mu - X >= t)),),
    (Eq(Pr(X >= t), Pr(exp(s * X) >= exp(s * t))), s > 0),
    (Eq(Pr(abs(X) >= t), Pr(X**2 >= t**2)), t > 0),
    (Eq(Pr(MEAN - E(MEAN) >= t), Pr(TOTAL >= n * (mu + t))), n >= 1, SAME_MEANS),
    (Eq(Pr(some(i, n, Z > t)), Pr(some(i, n, 0 < Z - t))),),
    (Eq(Pr(A | B), Pr(A) + Pr(B) - Pr(A & B)),),
    (Eq(Pr(~A), 1 - Pr(A)),),
    (Eq(Pr(X > t), 1 - Pr(X <= t)),),
    (Pr(A | B) <= Pr(A) + Pr(B),),
    (Pr(X > t) <= Pr(X >= t),),
    (Pr(X >= c) <= E(X) / c, always(X >= 0), c > 0),
    (Pr(X >= c) <= exp(-s * c) * E(exp(s * X)), s > 0),
    (Pr(abs(X - E(X)) >= t) <= var(X) / t**2, t > 0),
    (E(X) ** 2 <= E(X**2),),
    (E(X**2) <= E(X), always((0 <= X) & (X <= 1))),
    (var(X) <= Fraction(1, 4), always((0 <= X) & (X <= 1))),
    (E(log(1 + X)) <= E(X), always(X > -1)),
    (log(E(exp(X))) <= log(E(exp(Y))), always(X <= Y)),
    (sqrt(var(X)) >= 0,),
    (Eq(Sum(i, n, i + 1), n * (n + 1) / 2),),
    (Eq(Sum(i, n, (i + 1) ** 3), Sum(i, n, i + 1) ** 2),),
    (Eq(Sum(i, n, i + 1) / n, (n + 1) / 2), n >= 1),
    (Eq(Sum(i, n, a(i + 1) - a(i)), a(n) - a(0)),),
    (Eq(Sum(i, n + 1, a(i)), a(0) + Sum(i, n, a(i + 1))),),
    (Eq(Sum(i, n + m, a(i)), Sum(i, n, a(i)) + Sum(i, m, a(i + n))),),
    (Eq(Sum(i, 3, (i + 1) * a(i)), a(0) + 2 * a(1) + 3 * a(2)),),
    (Eq(Sum(i, n, 1 / ((i + 1) * (i + 2))), n / (n + 1)),),
    (Eq(Sum(i, n, exp(i * log(r))), (1 - exp(n * log(r))) / (1 - r)), 0 < r, r < 1),
    (Sum(i, n, 1 / (i + 1) ** 2) <= 2 - 1 / n, n >= 1),
    (Eq(Sum(i, n, Sum(j, m, a(i) * b(j))), Sum(i, n, a(i)) * Sum(j, m, b(j))),),
    (Eq(Sum(i, n, Sum(j, m, abs(a(i) - b(j)))), Sum(j, m, Sum(i, n, abs(a(i) - b(j))))),),
    (Eq(Sum(i, n, (Z - MEAN) ** 2), Sum(i, n, Z**2) - n * MEAN**2), n >= 1),
    (Sum(i, n, Pr(Z > t)) <= n * c, each(i, n, Pr(Z > t) <= c)),
    (2 * Sum(i, n, a(i) * b(i)) <= Sum(i, n, a(i) ** 2) + Sum(i, n, b(i) ** 2),),
    (abs(Sum(i, n, a(i))) <= Sum(i, n, abs(a(i))),),
    (Pr(some(i, n, Z > t)) <= 1,),
    (a(0) > 0, n >= 1, each(i, n, a(i) > 0)),
    (Eq(exp(Sum(i, n, a(i))), Prod(i, n, exp(a(i)))),),
    (Eq(log(Prod(i, n, a(i))), Sum(i, n, log(a(i)))), each(i, n, a(i) > 0)),
    (Eq(Prod(i, n, E(exp(Z - c))), exp(-n * c) * Prod(i, n, E(exp(Z)))),),
    (Prod(i, n, E(exp(Z))) <= exp(n * c), each(i, n, E(exp(Z)) <= exp(c))),
    (Eq(Max(i, n, a(i) + c - c), Max(i, n, a(i))), n >= 1),
    (Eq(Past(i, n, Z).E(X + Y), Past(i, n, Z).E(Y + X)),),
    (independent(i, n, exp(s * (Z - E(Z)))), independent(i, n, Z)),
    (each(i, n, always(Z - E(Z) <= 1)), each(i, n, always((0 <= Z) & (Z <= 1)))),
    (converges(function(n, c / sqrt(n + 1)), 0),),
    (Eq(Limit(n, (2 * n + c) / (n + 1)), 2),),
    (floor(t) <= t, t >= 0),
    (PI > 3,),
    (Eq(t, 3), Eq(exp(t * log(2)), 8)),
    (Pr(A | B) <= s + t, Pr(A) <= s, Pr(B) <= t),
    (Pr(A & B) >= 1 - s - t, Pr(A) >= 1 - s, Pr(B) >= 1 - t),
    (~Eq(Pr(B & A) + Pr(B & ~A), 0), Pr(B) > 0),
    (Max(i, n, a(i)) >= a(0), n >= 1),
    (Max(i, n, a(i) + b(i)) <= Max(i, n, a(i)) + Max(i, n, b(i)), n >= 1),
    (Max(i, n, E(Z)) <= E(Max(i, n, Z)), n >= 1),
    (Max(i, n, a(i)) <= log(Sum(i, n, exp(a(i)))), n >= 1),
    (Sum(i, n, a(i) * b(i)) <= Max(i, n, b(i)), n >= 1, *WEIGHTS),
    (log(E(exp(X))) <= c, always(X <= c)),
    (sqrt(E(X**2)) <= c, always(abs(X) <= c)),
    (MEAN <= Max(i, n, Z), n >= 1),
    (Pr(some(i, n, Z > t)) <= Sum(i, n, Pr(Z > t)),),
    (Pr(Max(i, n, Z) > t) <= Sum(i, n, Pr(Z > t)), n >= 1),
    (exp(s * E(X)) <= E(exp(s * X)),),
    (E(X) <= log(E(exp(s * X))) / s, s > 0),
    (1 / E(X) <= E(1 / X), always(X > 0)),
    (E(abs(X - E(X))) <= sqrt(var(X)),),
    (abs(E(X) - E(Y)) <= E(abs(X - Y)),),
    (E(X) ** 3 <= E(X**3), always(X >= 0)),
    (cov(X, Y) ** 2 <= var(X) * var(Y),),
    (Sum(i, n, a(i) * b(i)) ** 2 <= Sum(i, n, a(i) ** 2) * Sum(i, n, b(i) ** 2),),
    (Sum(i, n, log(a(i))) / n <= log(Sum(i, n, a(i)) / n), n >= 1, each(i, n, a(i) > 0)),
    (exp(Sum(i, n, a(i) * b(i))) <= Sum(i, n, a(i) * exp(b(i))), *WEIGHTS),
    (Prod(i, n, 1 - a(i)) <= exp(-Sum(i, n, a(i))), each(i, n, a(i) <= 1)),
]
FALSE = [
    (Eq(E(X * Y), E(X) * E(Y)),),
    (Eq(var(X + Y), var(X) + var(Y)),),
    (Eq(Pr(X >= t), Pr(X > t)),),
    (Eq(Pr(X >= t), Pr(exp(s * X) >= exp(s * t))),),
    (Pr(X >= c) <= E(X) / c, c > 0),
    (Eq(Sum(i, n, i), n * (n + 1) / 2),),
    (Sum(i, n, a(i) ** 2 + 1) > 0,),
    (E(X**2) <= E(X) ** 2,),
    (E(X) ** 3 <= E(X**3),),
    (E(Max(i, n, Z)) <= Max(i, n, E(Z)), n >= 1),
    (Max(i, n, a(i)) <= Sum(i, n, a(i)), n >= 1),
    (exp(Sum(i, n, a(i) * b(i))) <= Sum(i, n, a(i) * exp(b(i))), WEIGHTS[0]),
    (Eq(Limit(n, n / (n + 1)), 0),),
]


def name(case):
    return as_text(case[0])


@pytest.mark.parametrize("case", TRUE, ids=name)
def test_a_true_goal_is_proved_and_certified(case):
    goal, *given = case
    prover = Prover(given)
    definedness = prover.prove(obligation([], goal))
    assert definedness
    proof = prover.knowing(definedness).prove(goal)
    assert proof
    taken = (proof.hypotheses | definedness.hypotheses) - set(given)
    assert all(map(is_on_integrability, taken))
    stated = [*given, *taken]
    certify(stated, goal, proof, Prover(stated).prove(obligation(stated, goal)))


@pytest.mark.parametrize("case", FALSE, ids=name)
def test_a_false_goal_has_no_proof(case):
    goal, *given = case
    assert Prover(given).prove(goal, SHORT_STEPS) is None


def test_an_expectation_is_taken_to_exist_only_where_that_is_allowed():
    goal = Eq(E(X + 1), E(X) + 1)
    assert Prover().prove(goal).hypotheses == {integrable(X)}
    assert Prover(takes_integrable=False).prove(goal, SHORT_STEPS) is None


def test_the_steps_limit_the_search():
    assert Prover().prove(Eq(var(X + Y), var(X) + var(Y) + 2 * cov(X, Y)), 50) is None
