"""A sample size or the like is a result where nothing else would show a slip in it."""

import pytest

from concentration.gate.manuscript.readers import read_text
from concentration.gate.pipeline import check_document

OFFERED = r"""
So $e^{-2nt^2}$ is at most $d$ when $n \le \frac{\ln(1/d)}{2t^2}$.
It is less than $t$ with probability $p$, provided that $n \le 2/t$.
The tail falls below 0.05 as soon as $n \le 3/t^2$.
The tail is at most $\delta$ for all $n \le 3/t^2$.
The tail is at most $\delta$ if $t > 0$ and $n \le 3/t^2$.
The tail is at most $\delta$ once $n \le 3/t^2$.
If $n \ge 3/t^2$, the tail is at most $\delta$.
This holds when $n \ge 3/t^2$.
The tail is $\le \delta$ when $n \ge 3/t^2$.
If $n t^2 \ge 3$, then $R \le \delta$.
For $n \ge d^2$ the test never errs.
With $n \ge 3/t^2$ examples, every model generalizes.
Suppose $n \ge 3/t^2$. Then the tail is at most $\delta$.
Suppose that $n \ge 3/t^2$. ¶ Then the learner succeeds.
Assume $$n \ge 3/t^2.$$ ¶ Then the learner succeeds.
Take $n \ge 3/t^2$ samples to keep the tail below $\delta$.
Choosing $n = \lceil 3/t^2 \rceil$ makes the tail at most $\delta$.
Let $n = 3/t^2$. Then the tail is at most $\delta$.
With $t = \sqrt{1/n}$, the tail is $\le \delta$.
Setting $t = \sqrt{\ln(1/d)/n}$ makes the bound equal to $d$.
Since $(a+b)^2 = a^2+2ab+b^2$, the claim holds if $n \ge 3/t^2$.
If $n \ge 3/t^2$, that is if $n t^2 \ge 3$, the tail is small.
Let $t > 0$. If $n \ge 3/t^2$, then $n t^2 \ge 3$, and the tail is at most $\delta$.
If $n \gtrsim 1/t^2$, the learner succeeds.
The learner succeeds with high probability provided $$n \ge \frac{3}{t^2}.$$
The tail is at most $\delta$, where $n \ge 3/t^2$.
The class is learnable by any $n$ such that $n \ge 3/t^2$.
If $0 < t \le 1/(2c)$, the mean is finite.
If $n \ge 3/t^2$, the tail is small. Then $(a+b)^2 = a^2+2ab+b^2$.
If we take $n \ge 3/t^2$, the learner succeeds.
The learner succeeds if we choose $n \ge 3/t^2$.
If $X$ is bounded and $n \ge 3/t^2$, the learner succeeds.
Given $n \ge 3/t^2$ examples, the learner succeeds.
Assuming $n \ge 3/t^2$, the learner succeeds.
Let $X$ be bounded and $n \ge 3/t^2$; then the learner succeeds.
It is enough to let $n \ge 3/t^2$.
If $t > 0$ and $n \ge 3/t^2$, the learner succeeds.
If $n \ge 3/t^2$ and $$m \ge 3/t^2,$$ the learner succeeds.
If $n \ge 3/t^2$, the learner with $m = 2k$ succeeds.
If $n \ge 3/t^2$, the learner succeeds, where $t = a + b$.
The tail is $\le \delta$ when $n = 3/t^2$.
This holds when $n = 3/t^2$.
If $n = 3/t^2$, the learner succeeds.
**Theorem.** Let $n \ge 3/t^2$. Let $S$ be a sample. Then the tail is at most $\delta$.
Let $n \ge 3/t^2$. The tail is then at most $\delta$.
Suppose $n \ge 3/t^2$. With probability at least $1 - \delta$, the learner succeeds.
Suppose $n \ge 3/t^2$. By Hoeffding's inequality the tail is at most $\delta$.
Suppose $n \ge 3/t^2$. It follows that the learner succeeds.
Take $n = \lceil 3/t^2 \rceil$. The tail is now at most $\delta$.
Suppose that: ¶- $n \ge 3/t^2$, ¶- the loss is bounded. ¶ Then the learner succeeds.
If $n \ge 3/t^2$, the rule called ERM succeeds.
If $n \ge 3/t^2$, the learner succeeds (recall $(a+b)^2 = a^2+2ab+b^2$).
We have $(a+b)^2 = a^2+2ab+b^2$, and if $n \ge 3/t^2$, the learner succeeds.
If $n \ge C$, where $C = 3/t^2$, the tail is at most $\delta$.
If $n \ge n_0 := 3/t^2$, the tail is at most $\delta$.
With $n = O(1/t^2)$ examples the learner succeeds.
"""
SUPPOSED = r"""
The tail is at most $\delta$ when $t > 0$.
Let $t > 0$. If $n \ge 3/t^2$, then $n t^2 \ge 3$.
Let $t > 0$. Suppose $n \ge 3/t^2$. Then $n t^2 \ge 3$.
Let $t > 0$. We have $n t^2 \ge 3$, which holds for $n \ge 3/t^2$.
Suppose that $a + b \le 2c$.
Suppose that the loss is at most $b$ for $t \le 2/c$.
The loss is at most $b$, and if $t \le 2/c$ we stop.
If $|x| \le 1$, the series converges.
Let $q = 1/p$. Then $q$ is at least $1$.
If $y = ax + b$, the graph is a line.
Suppose $a + b \le c$ and the loss is at most $b$. Then $a \le c - b$.
"""


def formulas_of(text, folder):
    return check_document(read_text(text.replace("¶", "\n\n"), folder / "note.md")).formulas


@pytest.mark.parametrize("text", OFFERED.strip().split("\n"))
def test_a_condition_for_a_conclusion_in_words_is_unchecked(text, tmp_path):
    unchecked = [x for x in formulas_of(text, tmp_path) if x.verdict.status == "unchecked"]
    assert any(not x.printed.startswith(r"\le") for x in unchecked)


@pytest.mark.parametrize("text", SUPPOSED.strip().split("\n"))
def test_any_other_condition_is_given(text, tmp_path):
    assert {x.verdict.status for x in formulas_of(text, tmp_path)} <= {"given", "proved"}


@pytest.mark.parametrize(("size", "status"), [("2a/c", "proved"), ("a/c", "unchecked")])
@pytest.mark.parametrize(
    "words", ["This holds when {}.", "So {} is enough.", "The tail is at most $d$ when {}."]
)
def test_a_size_that_is_called_enough_must_imply_what_is_needed(words, size, status, tmp_path):
    text = r"Let $a, c > 0$. We need $cn \ge 2a$. " + words.format(rf"$n \ge {size}$")
    assert formulas_of(text, tmp_path)[-1].verdict.status == status
