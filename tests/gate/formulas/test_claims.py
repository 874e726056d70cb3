"""What an author can say of a formula besides citing the package's theorems."""

import pytest

from concentration.gate import check

OWN = '''
from concentration.prover.kernel import reals
from concentration.prover.proof import Witness, theorem

(x,) = reals("x")

@theorem(given=[x >= 1], claim=x <= x**2, witness=Witness(x=2))
def squares_grow(proof):
    """A square is the larger."""
    proof.conclude()

@theorem(given=[x >= 0], claim=x <= x**2, witness=Witness(x=2))
def squares_always_grow(proof):
    """This one is false."""
    proof.conclude()
'''


def statuses(result):
    return [formula.verdict.status for formula in result.formulas]


@pytest.mark.parametrize(
    ("key", "status"), [("given = true", "given"), ("waive = 'a quotation'", "waived")]
)
def test_an_excuse_holds_for_its_pinned_formula_alone(filed, key, status):
    claims = f"[[formula]]\nprinted = 'a > 2b'\n{key}"
    assert statuses(filed("$$a > 2b$$", claims)) == [status]
    assert statuses(filed("$$b + b < a$$", claims)) == [status]
    for slip in ("a < 2b", r"a \ge 2b", "a > 3b"):
        assert statuses(filed(f"$${slip}$$", claims)) == ["wrong"]


@pytest.mark.parametrize(
    ("chain", "passes"),
    [
        ("g = (x + 1)^2 = x^2 + 2x + 1", True),
        ("g = (x + 1)^2 = x^2 + 1", False),
        (r"g = (x + 1)^2 \le x", False),
        ("a = b = 0", True),
        (r"0 < 2x \le y^2", True),
    ],
)
def test_what_follows_a_given_definition_is_still_checked(inline, chain, passes):
    assert inline(chain, "given").passed is passes


def test_what_cannot_be_read_is_compared_part_by_part(filed):
    claims = "[[formula]]\nprinted = 'e^x \\approx 1 + x^2/2 + \\cdots'\nwaive = 'a sketch'"
    assert filed(r"$$\exp(x) \approx 1 + \frac{x^2}{2} + \cdots$$", claims).passed
    assert not filed(r"$$e^x \approx 1 + x^2/3 + \cdots$$", claims).passed


def test_an_inline_waiver_needs_its_pin(inline):
    assert "; printed x > y" in inline("x > y", "waive a quotation").problems[0].message
    assert statuses(inline("x > y", "waive a quotation; printed x>y")) == ["waived"]
    assert statuses(inline("x < y", "waive a quotation; printed x>y")) == ["wrong"]


def test_a_formula_is_not_both_given_and_checked(inline):
    assert "choose one" in inline("x > y", "markov; given").problems[0].message


def test_a_difference_shows_the_formula_that_was_expected(inline):
    (problem,) = inline(r"\Pr(X \ge c) \le 2E[X]/c", "markov").problems
    assert "; expected Pr(X ≥ c) ≤ E[X]/c; " in problem.message
    assert problem.message.endswith("write 'using markov'")


def test_a_formula_may_be_respelled_into_the_text_of_another(filed):
    claims = "[[formula]]\nprinted = ['2x = x + x', 'x + x = 2x']"
    assert filed("$$x + x = 2x$$\n\n$$x + x = 2x$$", claims).passed


def test_one_let_serves_numbers_and_formulas(filed):
    formula = r"$$\sqrt{1/(4n)}$$ <!--check: formula means %s(n); given n > 0-->"
    number = "\n\nSo it is 0.05<!--check: %s(100)-->."
    assert filed((formula + number) % ("half", "half"), "[let]\n'half(k)' = '0.5/sqrt(k)'").passed
    assert filed((formula + number) % ("t", "t"), "[notation]\nlet = 't(k) = 1/(2\\sqrt k)'").passed


def test_the_value_of_an_example_proves_nothing_of_its_symbol(filed):
    assert statuses(filed("$$n^2 = 2n$$ <!--check: formula-->", "[let]\nn = 2")) == ["wrong"]


@pytest.mark.parametrize(
    ("name", "passes"), [("squares_grow", True), ("squares_always_grow", False)]
)
def test_an_authors_theorem_is_proved_before_it_is_cited(tmp_path, name, passes):
    (own := tmp_path / "own.py").write_text(OWN, encoding="utf-8")
    text = f"$$y^2 \\ge y$$ <!--check: formula {name} with x = y-->"
    (chapter := tmp_path / "a.md").write_text(text, encoding="utf-8")
    assert check(chapter, theorems=own).passed is passes
    assert "there is no theorem" in check(chapter)[0].problems[0].message


def test_a_fault_in_a_file_of_theorems_is_named_with_its_line(tmp_path):
    (own := tmp_path / "own.py").write_text("x = 1\ny = z\n", encoding="utf-8")
    (chapter := tmp_path / "a.md").write_text("Nothing.", encoding="utf-8")
    with pytest.raises(ValueError, match=r"own.py:2: NameError"):
        check(chapter, theorems=own)


def test_a_draft_suggests_the_theorem_that_agrees():
    from concentration.gate.drafting.theorems import suggest
    from concentration.gate.formulas.parsing import printed_tree
    from concentration.gate.formulas.setting import Chapter

    found = [
        suggest(printed_tree(latex), Chapter(latex), {})
        for latex in (r"\Pr(Y \ge a) \le E[Y]/a", r"\Pr(Y \ge a) \le E[Y]/a^2")
    ]
    assert found == [{"theorem": ["markov with X = Y, c = a"]}, {}]


@pytest.mark.parametrize(("bound", "passes"), [(r"\delta", True), (r"\delta/2", False)])
def test_a_cited_series_may_be_spelled_in_another_way(inline, bound, passes):
    series = rf"\sum_{{k=1}}^\infty \delta P_k \le {bound}"
    assert inline(series, "countable_occam.total").passed is passes
