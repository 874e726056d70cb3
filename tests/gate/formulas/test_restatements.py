"""A theorem may be printed in any form that says the same, and in a weaker one with `using`."""

import pytest

AVERAGE = r"length n; let \bar Z = \frac1n \sum_i Z_i"
SAMPLE = r"Let $Z_1, \dots, Z_n$ be independent in $[0, 1]$."
LIKELY = SAMPLE + r" With probability at least $1 - \delta$,"
MARGIN = r"\sqrt{\ln(GAP/\delta)/(2n)}"
BOTH_TAILS = "hoeffding_mean_two_sided with width = 1"
CONFIDENCE = "hoeffding_confidence with width = 1"

FORMS = {  # the words, a formula with a gap, its claim, what belongs there, and a slip
    "multiplied out": ("", r"a \Pr(X > a) \le GAP", "markov with c = a", "E[X]", "E[X]/2"),
    "a complement": ("", r"a(1 - \Pr(X GAP a)) \le E[X]", "markov with c = a", r"\le", r"\ge"),
    "an interval": (
        SAMPLE,
        r"\Pr(E \bar Z \in [\bar Z - t, \bar Z + t]) \ge 1 - GAP e^{-2nt^2}",
        BOTH_TAILS,
        "2",
        "",
    ),
    "outside an interval": (
        "",
        r"\Pr(X \notin (E[X] - t, E[X] + GAP)) \le \mathrm{Var}(X)/t^2",
        "chebyshev",
        "t",
        "t/2",
    ),
    "its logarithm": (
        "",
        r"\ln E[e^{\lambda X}] \le \lambda^2(b-a)^2/GAP",
        "hoeffding_lemma",
        "8",
        "16",
    ),
    "an event between two ends": (
        LIKELY,
        rf"\bar Z - {MARGIN} \le E \bar Z \le \bar Z + {MARGIN}",
        "hoeffding_two_sided_confidence with width = 1",
        "2",
        "1",
    ),
    "the event of a tail": (
        LIKELY,
        rf"E \bar Z \le \bar Z + {MARGIN}",
        rf"hoeffding_mean with width = 1, t = {MARGIN}",
        "1",
        "0.5",
    ),
    "a weaker event": (
        LIKELY,
        rf"E \bar Z \le \bar Z + {MARGIN}",
        f"using {CONFIDENCE}",
        "2",
        "0.5",
    ),
    "a weaker event at its level": (
        SAMPLE + r" With probability at least $1 - GAP$,",
        r"E \bar Z \le \bar Z + \sqrt{\ln(1/\delta)/n}",
        f"using {CONFIDENCE}",
        r"\delta",
        r"\delta/10",
    ),
    "the other tail": (
        LIKELY.replace("[0, 1]", "[GAP, 1]"),
        r"\bar Z \le E \bar Z + \sqrt{\ln(1/\delta)/(2n)}",
        f"{CONFIDENCE}, Z_i = -Z_i",
        "0",
        "-1",
    ),
    "a given function": ("", r"E[e^X] GAP e^{E[X]}", "jensen with f(x) = e^x", r"\ge", r"\le"),
    "a side clause on the size": (
        "",
        r"Ke^{-2mt^2} \le \delta \quad \text{whenever } m \ge \ln(GAP/\delta)/(2t^2)",
        r"given m \ge \ln(K/\delta)/(2t^2), t > 0, K \ge 1, 0 < \delta < 1",
        "K",
        "1",
    ),
    "a premise on the mean": (
        r"If $a \le X \le b$GAP, then",
        r"E[e^{\lambda X}] \le e^{\lambda^2(b-a)^2/8}",
        r"hoeffding_lemma; given a \le X \le b, E[X] = 0",
        " and $E[X] = 0$",
        "",
    ),
    "a width": (
        r"Let $Z_1, \dots, Z_n$ be independent GAP. Then",
        r"\Pr(\bar Z - E \bar Z \ge t) \le e^{-2nt^2}",
        "hoeffding_mean_upper with width = 1",
        "in $[0, 1]$",
        "and bounded",
    ),
    "the mean of the sum": (
        r"Let $Z_1, \dots, Z_n$ be independent in $[0, 1]$GAP. Then",
        r"\Pr(S \ge (1+\epsilon)\mu) \le (e^\epsilon/(1+\epsilon)^{1+\epsilon})^\mu",
        r"multiplicative_chernoff; let S = \sum_i Z_i",
        r", and let $\mu = E[S]$",
        r", each with mean $\mu$",
    ),
    "a model that the sample chose": (
        r"GAP. With probability at least $1 - \delta$,",
        r"R(h) \le \hat R(h) + \sqrt{\ln(1/\delta)/(2n)}",
        rf"{CONFIDENCE}, Z_i = L_{{h,i}};"
        r" let \hat R(h) = \frac1n \sum_i L_{h,i}, R(h) = E \hat R(h)",
        "Fix $h$",
        "Let $h = A(S)$",
    ),
    "all models": (
        LIKELY + " GAP satisfies",
        r"E \bar Z \le \bar Z + \sqrt{\ln(1/\delta)/(2n)}",
        CONFIDENCE,
        "the average",
        "every hypothesis",
    ),
    "a sample that is made of another": (
        r"Let $X_1, \dots, X_n$ be independent in $[0, 1]$ and put $Z_i = GAP$. Then",
        r"\Pr(\bar Z - E \bar Z \ge t) \le e^{-2nt^2}",
        r"hoeffding_mean_upper with width = 1, a_i = 0; independent Z_i; given 0 \le Z_i \le 1",
        "1 - X_i",
        "2X_i - 1",
    ),
    "a range in symbols": (
        r"Each loss lies between $0$ and $GAP$, so",
        r"\Pr(\bar Z - E \bar Z \ge t) \le e^{-2nt^2}",
        "hoeffding_mean_upper with width = 1",
        "1",
        r"\log V",
    ),
    "a range on both sides": (
        r"The losses are bounded by $B$GAP, so",
        r"\Pr(\bar Z - E \bar Z \ge t) \le e^{-2nt^2/B^2}",
        "hoeffding_mean_upper with width = B",
        "",
        " in absolute value",
    ),
    "a premise in the paragraph before": (
        "Take $m \\ge \\ln(GAP/\\delta)/(2t^2)$.\n\nThis makes",
        r"Ke^{-2mt^2} \le \delta",
        r"given m \ge \ln(K/\delta)/(2t^2), t > 0, K \ge 1, 0 < \delta < 1",
        "K",
        "1",
    ),
    "a lost modulus": (
        "GAP",
        r"\Pr(|X| \ge a) \le E[X]/a",
        "markov with c = a",
        r"For $X \ge 0$,",
        "",
    ),
    "any two variables": (
        "For GAP random variables,",
        "E[XY] = E[X] E[Y]",
        "independent X, Y",
        "two independent",
        "any two",
    ),
    "a supposed sample": (
        r"Suppose that $Z_1, \dots, Z_n$ are independentGAP. Then",
        r"\Pr(\bar Z - E \bar Z \ge t) \le e^{-2nt^2}",
        r"hoeffding_mean_upper with width = 1; independent Z_i; given 0 \le Z_i \le 1",
        " and lie in $[0, 1]$",
        "",
    ),
    "a side clause that the claim solves otherwise": (
        "",
        r"Ke^{-2mt^2} \le \delta \quad \text{whenever } m \ge \ln(GAP/\delta)/(2t^2)",
        r"given 2mt^2 \ge \ln(K/\delta), t > 0, K \ge 1, 0 < \delta < 1",
        "K",
        "1",
    ),
    "independence in words": (
        r"The examples are GAP. If $0 \le Z_i \le 1$, then",
        r"\Pr(\bar Z - E \bar Z \ge t) \le e^{-2nt^2}",
        r"hoeffding_mean_upper with width = 1; independent Z_i; given 0 \le Z_i \le 1",
        "drawn independently",
        "listed",
    ),
    "one level for two events": (
        LIKELY + r" $$\bar Z \le E \bar Z + \sqrt{\ln(1/\delta)/(2n)}$$"
        f" <!--check: formula {CONFIDENCE}, Z_i = -Z_i--> GAP",
        r"E \bar Z \le \bar Z + \sqrt{\ln(1/\delta)/(2n)}",
        CONFIDENCE,
        r"holds. With probability at least $1 - \delta$,",
        "and",
    ),
    "the base": (
        "We use binary GAP.",
        r"\log x \le x - 1",
        "given x > 0",
        "logistic regression",
        "logarithms",
    ),
    "the base in signs": (
        r"Here $\log$ means $GAP$.",
        r"\log x \le x - 1",
        "given x > 0",
        r"\ln",
        r"\log_2",
    ),
}


def chapter(words, latex, claim):
    return f"<!--check: notation {AVERAGE}-->\n\n{words} $${latex}$$ <!--check: formula {claim}-->"


@pytest.mark.parametrize("name", FORMS)
def test_a_form_passes_and_its_slip_fails(filed, name):
    *parts, right, slip = FORMS[name]
    assert filed(chapter(*parts).replace("GAP", right), "").problems == []
    assert not filed(chapter(*parts).replace("GAP", slip), "").passed


@pytest.mark.parametrize(
    ("words", "latex", "claim", "advice"),
    [
        ("", r"\Pr(X \ge a) \le E[X]/a", "markov", "markov with c = ..."),
        ("", r"\Pr(\bigcap_{k=1}^K A_k^c) \ge 1 - \sum_{k=1}^K \Pr(A_k)", "union_bound", "using"),
        (LIKELY, r"E \bar Z \le \bar Z + 1/n", r"given 0 \le Z_i \le 1", "neither proved nor"),
        ("", r"x \le y", "pac_bayes_kl", "only a proved theorem"),
        (
            "",
            r"\Pr(X \ge t) \le e^{-t^2/2}",
            r"using chernoff with c = t, \lambda = t; given E[e^{\lambda X}] \le e^{\lambda^2/2}",
            "let lambda = ...",
        ),
    ],
)
def test_a_fault_of_the_claim_does_not_make_the_formula_wrong(filed, words, latex, claim, advice):
    result = filed(chapter(words, latex, claim), "")
    assert result.formulas[-1].verdict.status == "unchecked"
    assert advice in result.problems[0].message


@pytest.mark.parametrize(
    ("latex", "definition"),
    [
        (r"\lim_{n \to \infty} K e^{-n/2} = 0", "K = 2^n"),
        (r"\lim_{n \to \infty} e^{-2nt^2} = 0", r"t = 1/\sqrt n"),
        (r"\frac{d}{dw}(wL) = L", "L = |y - wx|"),
        (r"\frac{d}{ds}(e^{-st} M) = -t e^{-st} M", "M = E[e^{sX}]"),
    ],
)
def test_what_a_claim_defines_is_not_tested_as_a_constant(inline, latex, definition):
    assert not inline(latex, f"let {definition}").passed


def test_an_average_is_taken_to_have_a_member(inline):
    verdict = inline(r"\frac1n \sum_{i=1}^n \mu = \mu").formulas[0].verdict
    assert (verdict.status, verdict.assuming) == ("proved", ("n ≥ 1",))


@pytest.mark.parametrize(
    ("latex", "claim", "passes"),
    [
        (r"\sup_{h \in \mathcal H} a_h \le 1", "given a_h < 1", True),
        (r"\sup_{h \in \mathcal H} a_h < 1", "given a_h < 1", False),
        (r"\max_{h \in \mathcal H} a_h < 1", "given a_h < 1", True),
        (r"\max_{0 \le x \le 1} x(1-x) \le 0", "", False),
        (r"\sup_{0 \le t \le 1} t(1-t) \le 0", "", False),
    ],
)
def test_a_supremum_is_no_maximum_where_that_matters(inline, latex, claim, passes):
    assert inline(latex, claim).passed is passes
