"""The inequalities that a derivation uses without a word are proved, and their slips are not."""

from pathlib import Path

import pytest

from concentration.gate.manuscript.readers import read_text
from concentration.gate.pipeline import check_document

SIGNS = {
    "SUM": r"\sum_{i=1}^n",
    "PROD": r"\prod_{i=1}^n",
    "MAX": r"\max_{1 \le i \le n}",
    "MIN": r"\min_{1 \le i \le n}",
    "SUP": r"\sup_{f \in \mathcal F}",
}
WEIGHTS = r"Let $p_i \ge 0$ with $SUM p_i = 1$. Then"
UNIFORM = (
    r"Let $\hat h, h^* \in \mathcal H$ with $L(\hat h) \le L(h^*)$."
    r" Suppose that $|R(h) - L(h)| \le t$ for all $h \in \mathcal H$. Then"
)
LARGEST = r"\sup_{h \in \mathcal H} R(h) \le t"
STEPS = [  # each is strict at some point, so its reverse is false
    ("", r"e^{s E[X]} \le E[e^{sX}]"),
    ("For $X > 0$,", r"E[\ln X] \le \ln E[X]"),
    (r"For $X \ge 0$,", r"E[\sqrt X] \le \sqrt{E[X]}"),
    ("", r"E|X - E[X]| \le \sqrt{\mathrm{Var}(X)}"),
    ("For $s > 0$,", r"E[X] \le \frac1s \ln E[e^{sX}]"),
    ("", r"E[XY] \le \sqrt{E[X^2] E[Y^2]}"),
    ("", r"|SUM a_i| \le SUM |a_i|"),
    ("", r"(SUM a_i)^2 \le n SUM a_i^2"),
    ("", r"(SUM a_i b_i)^2 \le (SUM a_i^2)(SUM b_i^2)"),
    (WEIGHTS, r"(SUM p_i x_i)^2 \le SUM p_i x_i^2"),
    ("Let $x_i > 0$. Then", r"\frac1n SUM \ln x_i \le \ln(\frac1n SUM x_i)"),
    (r"For $|x_i| \le R$,", r"SUM x_i^2 \le n R^2"),
    (r"For $0 \le a_i \le 1$,", r"PROD (1 - a_i) \le \exp(-SUM a_i)"),
    ("", r"MIN a_i \le \frac1n SUM a_i"),
    ("", r"MAX a_i \le \ln SUM e^{a_i}"),
    ("", r"MAX E[X_i] \le E[MAX X_i]"),
    ("", r"E[MAX e^{s X_i}] \le SUM E[e^{s X_i}]"),
    ("", r"SUP f(x) - SUP f(y) \le SUP (f(x) - f(y))"),
    ("", r"E_\sigma[SUP SUM \sigma_i f(x_i)] \le E_\sigma[SUP |SUM \sigma_i f(x_i)|]"),
    ("", r"E_{h \sim Q}[g(h)] \le \ln E_{h \sim Q}[e^{g(h)}]"),
    ("", r"\min_{a \in A} SUM a_i \le \max_{a \in A} SUM a_i"),
    (r"Let $g \in \mathcal H$. Then", r"R(g) - L(g) \le \sup_{h \in \mathcal H} (R(h) - L(h))"),
    (UNIFORM, r"R(\hat h) \le R(h^*) + 2t"),
    ("For $t > 0$,", r"\Pr(X > t) \le \inf_{s > 0} e^{-st} E[e^{sX}]"),
    (r"If $A \subseteq B$, then", r"\Pr(A) \le \Pr(B)"),
    ("", r"\Pr(MAX X_i > t) \le SUM \Pr(X_i > t)"),
    ("", r"\Pr(\bigcup_{k=1}^K A_k) \le \sum_{k=1}^K \Pr(A_k)"),
    ("", r"\Pr(\exists h \in \mathcal H: X_h > t) \le \sum_{h \in \mathcal H} \Pr(X_h > t)"),
]


def verdict_on(words, latex):
    text = f"{words} $${latex}$$"
    for word, sign in SIGNS.items():
        text = text.replace(word, sign)
    return check_document(read_text(text, Path("a.md"))).formulas[-1].verdict


@pytest.mark.parametrize(("words", "latex"), STEPS)
def test_a_step_is_proved_and_its_reverse_is_not(words, latex):
    assert verdict_on(words, latex).status == "proved"
    assert verdict_on(words, latex.replace(r"\le ", r"\ge ")).status == "unchecked"


def test_a_proof_says_what_it_takes_for_granted():
    assert "n ≥ 1" in verdict_on("", r"\frac1n SUM a_i \le MAX a_i").assuming
    assert "the class F is finite" in verdict_on("", r"SUP f(x) \le SUP |f(x)|").assuming


@pytest.mark.parametrize(
    ("words", "holds"),
    [
        ("", True),
        ("for all $i$", True),
        (r"for $i = 1, \dots, n$", True),
        (r"for every $i \le n$", True),
        ("for some $i$", False),
        ("for all large $i$", False),
        (r"for $i = 2, \dots, n$", False),
        (r"for $i = 1, \dots, n - 1$", False),
        (r"for all $i \in S$", False),
        (r"for all $i \le m$", False),
        (r"for all $i \ge i_0$", False),
        (r"for all $i \ne 1$", False),
        ("for $i < n$", False),
        (r"for $2 \le i \le n$", False),
        (r"whenever $i \in S$", False),
        ("for some expert $i$", False),
        ("for every bad arm $i$", False),
        ("for every arm $i$", True),
        ("for each training example $i$", True),
        (r"for all $i \ge 1$", True),
    ],
)
@pytest.mark.parametrize("latex", ["SUM |a_i| = SUM a_i", r"MIN a_i \ge 0"])
def test_what_holds_for_some_members_says_nothing_of_all(words, latex, holds):
    assert verdict_on(rf"Suppose that $a_i \ge 0$ {words}. Then", latex).status.is_shown is holds


def test_one_member_that_vanishes_defines_no_others():
    verdict = verdict_on("Suppose that $x_i = 0$ for some $i$. Then", "SUM x_i y_i + c = c")
    assert verdict.status == "unchecked"


@pytest.mark.parametrize(
    ("words", "latex"),
    [
        (UNIFORM, r"R(\hat h) \le R(h^*) + t"),
        (UNIFORM.replace("H$. Then", "G$. Then"), r"R(\hat h) \le R(h^*) + 2t"),
        (UNIFORM.replace("all", "some"), r"R(\hat h) \le R(h^*) + 2t"),
        (r"Let $g \in \mathcal G$. Then", r"R(g) \le \sup_{h \in \mathcal H} R(h)"),
        (r"Let $g \in \mathcal H$. Then", r"g R(g) \le \sup_{h \in \mathcal H} h R(h)"),
        ("For $a_i > 0$,", r"\max_{a \in A} SUM a_i \le \min_{a \in A} SUM a_i"),
        ("", r"E_{x \sim P}[g(x)] \le E_{x \sim Q}[g(x)]"),
        ("", r"E_\sigma[\sigma X] \le \sigma E_\sigma[X]"),
        ("", r"E[\sup_{a \in A} SUM X_i a_i] \le \sup_{a \in A} E[SUM X_i a_i]"),
        ("", r"\max_{a \in A} SUM s_i a_i = SUM \max_{a \in A} s_i a_i"),
        ("", r"E[\sup_{h \in \mathcal H} \hat R] \le \sup_{h \in \mathcal H} E[\hat R]"),
        ("", r"\Pr(\sup_{h \in H} X_h \ge t) \le \sum_{h \in H} \Pr(X_h \ge t)"),
        (r"Suppose that for all $i \in S$, $a_i \le t$. Then", r"MAX a_i \le t"),
        (r"Suppose that $$a_i \le t \quad \text{for some } i.$$ Then", r"MAX a_i \le t"),
        (r"Call an arm good if $a_i \le t$. Now", r"MAX a_i \le t"),
        (r"Let $a_i \le t$ for $i = 1, \dots, n$. Then", r"\sum_{i=1}^{n+1} a_i \le (n+1)t"),
        (r"Suppose that $|X_i| \le t$ with probability $1 - d$. Then", r"E[MAX |X_i|] \le t"),
        (WEIGHTS[:-4] + "Now we allow any sign.", r"(SUM p_i x_i)^2 \le SUM p_i x_i^2"),
        (WEIGHTS[:-4] + "Now let $p_i > 0$. Then", r"(SUM p_i x_i)^2 \le SUM p_i x_i^2"),
        (r"Fix $h \in \mathcal H$ and suppose $R(h) \le t$. Then", LARGEST),
        (r"Suppose that $R(h) \le t$. Then", LARGEST),
        (r"Suppose $R(h) \le t$ for all good $h \in \mathcal H$. Then", LARGEST),
        (r"Suppose $R(h) \le t$ for all $h \in \mathcal H$ with $L(h) = 0$. Then", LARGEST),
        (r"Suppose $R(h) \le t$ for each $h \in \mathcal H$ with high probability. So", LARGEST),
        (r"Suppose $R(f) \le t$ for all $f \in \mathcal C$. Then", r"SUP R(f) \le t"),
        (r"Suppose $g(z) \le t$ for every $z \in S$. Then", r"E_{z \sim D}[g(z)] \le t"),
        (r"Let $g \in \mathcal F$. Without this assumption,", r"R(g) \le SUP R(f)"),
        (r"Let $a_i \le t$ for $i = 1, \dots, n$. Then", r"SUM a_{n+i} \le nt"),
        (r"Let $i$ be such that $a_i \le t$. Then", r"MAX a_i \le t"),
        (r"Let $1 \le k \le n$, where $k$ is the best model. Then", r"E[X_k] \le MAX E[X_i]"),
        ("", r"E_S[L_S^2] \le (E_S[L_S])^2"),
        ("", r"MAX (E_{x \sim P_i}[g(x)] + a_i) \le E_{x \sim P_i}[g(x)] + MAX a_i"),
    ],
)
def test_what_a_subscript_or_a_class_leaves_open_is_not_assumed(words, latex):
    assert verdict_on(words, latex).status == "unchecked"


@pytest.mark.parametrize(
    ("words", "latex"),
    [
        (r"Let $a_i \ge 0$ for $i = 2, \dots, n$.", r"\sum_{i=2}^n |a_i| = \sum_{i=2}^n a_i"),
        (r"Let $a_i \ge 0$ for $i = 1, \dots, n$.", r"\sum_{i \in M} |a_i| = \sum_{i \in M} a_i"),
        ("Suppose that $x_i = 0$ for some $i$.", "x_i y_i + c = c"),
        (r"Suppose that $R(h) \le t$ for all $h \in \mathcal H$.", LARGEST),
        (r"Suppose that $R(f) \le t$ for all $f \in \mathcal F$.", r"SUP R(f) \le t"),
    ],
)
def test_a_premise_serves_within_its_own_range(words, latex):
    assert verdict_on(words, latex).status.is_shown
