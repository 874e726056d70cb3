"""Every published file is read, or named."""

import json
from pathlib import Path

import pytest

from concentration.gate import check
from concentration.gate.manuscript.readers import read_source
from concentration.gate.manuscript.readers.book import find_book

WRONG, FOUND = "So $1/9 = 0.123$.\n", "the sides disagree: the calculation gives 0.111, not 0.123"
MAIN = "\\documentclass{book}\n"


@pytest.fixture
def write(tmp_path, monkeypatch):
    root = tmp_path / "book"
    (root / ".git").mkdir(parents=True)
    monkeypatch.chdir(root)

    def write(files):
        for name, text in files.items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_text(text, encoding="utf-8")
        return next(iter(files))

    return write


def messages(path):
    return [problem.message for result in check(path) for problem in result.problems]


@pytest.mark.parametrize(
    "files",
    [
        {"m.tex": r"\input{c/a}", "c/a.tex": r"\input c/b.pgf ", "c/b.pgf": WRONG},
        {"m.tex": r'\def\d{c}\def\ch#1{\include{"\d/#1"}}\ch{a b}', "c/a b.tex": WRONG},
        {"m.tex": r"\import{c/}{a}", "c/a.tex": r"\subimport{d}{b}", "c/d/b.tex": WRONG},
        {"m.tex": r"\subfile{c/a}", "c/a.tex": r"\input{b}", "c/b.tex": WRONG, "b.tex": ""},
        {"m.tex": r"\def\input@path{{c/}}\InputIfFileExists{a}{}{}", "c/a.tex": WRONG},
        {"src/m.tex": MAIN + r"\input{src/a}", "src/a.tex": WRONG},
        {"m.Rnw": "<<child='a.Rnw'>>=\n@\n", "a.Rnw": WRONG},
        {"a.qmd": "{{< include c/_b.qmd >}}", "c/_b.qmd": "{{< include _d.md >}}", "_d.md": WRONG},
        {"c/a.qmd": "{{< include /_b.qmd >}}", "_b.qmd": WRONG},
        {"c/a.md": "```{include} ../b.md\n```", "b.md": WRONG},
        {"a.Rmd": "```{r child=c('b.Rmd', 'c.Rmd')}\n```", "b.Rmd": "", "c.Rmd": WRONG},
        {"a.qmd": "```{r}\n#| child: b.Rmd\n```", "b.Rmd": WRONG},
        {"docs/a.md": '--8<-- "b.md"', "b.md": WRONG},
        {"c/a.md": "<!--@include: ./b.md-->", "c/b.md": WRONG},
        {"c/a.md": '@import "b.md"', "c/b.md": WRONG},
        {"c/a.md": "![[Note 1.2#part|here]] ![[f.png|300]] n![[x]]", "d/e/Note 1.2.md": WRONG},
        {"m.tex": r"\CatchFileDef{\r}{a.tex}{}\r \lstinputlisting{b.txt}", "a.tex": WRONG},
    ],
)
def test_an_include_is_sought_where_its_tool_seeks_it(write, files):
    assert messages(write(files)) == [FOUND]


@pytest.mark.parametrize(
    "files",
    [
        {"m.tex": r"\usepackage{a,n}$1/9=\n$", "n.sty": r"\def\n{0.123} 0.5"},
        {"c/a.tex": r"$1/9=\n$", "m.tex": MAIN + r"\def\n{0.123}\input{c/a}\def\n{0.111} 0.5"},
        {"c/a.tex": r"$1/9=\n$", "macros.tex": r"\def\n{0.123}"},
        {"a.md": r"$1/9=\n$", "myst.yml": "project:\n  math:\n    '\\n': '0.123'\n"},
        {"a.md": r"$1/9=\n$", "conf.py": 'mathjax3_config = {"tex": {"macros": {"n": "0.123"}}}'},
        {"a.md": r"$1/9=\n$", "_config.yml": 'tex:\n  macros:\n    "n": ["0.123", 0]\n'},
        {"a.md": r"$1/9=\n$", "mkdocs.yml": "- m.js", "docs/m.js": r'macros: {"\\n": "0.123"}'},
        {"a.Rmd": r"$1/9=\n$", "_output.yml": "in_header: p.tex", "p.tex": r"\def\n{0.123}"},
        {"a.qmd": "{{< include _m.qmd >}}\n$1/9=\\n$", "_m.qmd": r"\newcommand{\n}{0.123}"},
    ],
)
def test_a_chapter_alone_knows_the_macros_of_its_project(write, files):
    assert messages(write(files)) == [FOUND]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"m.tex": r"\input{a}", "A.txt": WRONG}, "no such file"),
        ({"c/m.tex": MAIN + r"\input{a}", "a.tex": WRONG}, "no such file"),
        ({"m.tex": r"\input{" + "a" * 300 + "}"}, "no such file"),
        ({"m.tex": r"\input{../a}", "../a.tex": WRONG}, "outside"),
        ({"m.tex": r"\input{.git/a}", ".git/a": WRONG}, "outside"),
        ({"a.qmd": "{{< include ../b.md >}}", "../b.md": WRONG}, "outside"),
        ({"a.md": "```{include} b.rst\n```", "b.rst": WRONG}, "reStructuredText"),
        ({"a.md": "![[b]]", ".trash/b.md": WRONG}, "no such file"),
        ({"a.md": "![[b.pdf]]"}, "not read"),
        ({"a.qmd": "{{< embed b.ipynb#tbl-runs >}}"}, "not read"),
        ({"a.md": "{{ read_csv('runs.csv') }}"}, "not read"),
        ({"a.md": '{{% include "b.md" %}}'}, "not read"),
        ({"m.tex": r"\readdef{a.txt}\r", "a.txt": WRONG}, "not read"),
        ({"m.tex": r"\DTLloaddb[noheader]{db}{a.csv}"}, "not read"),
        ({"m.tex": r"\openin\f=a.dat \read\f to\r"}, "not read"),
        ({"a.Rmd": "```{r child=files}\n```"}, "only R"),
    ],
)
def test_an_include_that_is_not_read_fails_and_is_not_quoted(write, files, cause):
    (message,) = messages(write(files))
    assert cause in message


def test_a_link_does_not_lead_out_of_the_project(write):
    write({"m.tex": r"\input{a}", "../a.tex": WRONG})
    Path("a.tex").symlink_to("../a.tex")
    assert "outside" in messages("m.tex")[0]
    assert ["project" in each for each in messages(".")] == [True, True]
    assert any(FOUND in each for each in messages("a.tex"))


def test_what_tex_may_do_without_is_not_missed(write):
    text = r"\input{glyphtounicode}\IfFileExists{a.tex}{\input{a}}{}\iffalse\input{b}\fi\input{m}"
    assert messages(write({"m.tex": text})) == []


def test_a_file_is_checked_in_each_version_that_is_published(write):
    edition = MAIN + r"\newif\ifa \a%s \input{c}"
    write({"a.tex": edition % "false", "b.tex": edition % "true", "c.tex": rf"\ifa {WRONG}\fi"})
    assert messages(".") == [FOUND]


def test_a_folder_names_other_formats_and_what_it_skipped(write):
    page = "<p>0.5</p>"
    write({"a.md": "", "a.html": page, "b.typ": WRONG, "_layouts/c.html": page, "build/d.md": ""})
    assert [each.path.name for each in check(".") if not each.passed] == ["b.typ"]
    assert find_book([Path()]).skipped == [Path("build")]


def test_inputs_may_be_nested_deeply_and_shared(write):
    files = {f"f{n}.tex": rf"\input{{f{n + 1}}}\input{{f{n + 1}}}" for n in range(520)}
    assert messages(write(files | {"f520.tex": WRONG})) == [FOUND]


def test_a_long_name_and_half_a_character_are_read(write):
    notebook = {"cells": [{"cell_type": "markdown", "source": "\ud800 " + WRONG}]}
    assert messages(write({"a" * 244 + ".ipynb": json.dumps(notebook)})) == [FOUND]


def test_an_edited_text_is_read_with_the_macros_of_its_place(write):
    write({"m.tex": r"\def\n{0.5}\input{a}", "a.tex": r"\n"})
    chapter = find_book([Path("m.tex")]).sources[1]
    assert read_source(chapter, r"\n, \n").text == "0.5, 0.5"


def test_a_chapter_that_includeonly_leaves_out_is_named_and_raises_no_alarm(write):
    main = MAIN + r"\includeonly{a, c}\include{a}\include{b}\include{gone}"
    results = check(write({"m.tex": main, "a.tex": WRONG, "b.tex": "So 2 + 2 = 15."}))
    assert [problem.message for file in results for problem in file.problems] == [FOUND]
    assert results.passed_over == [Path("b.tex")]
    assert len(messages(".")) == 2


@pytest.mark.parametrize(
    "options",
    [
        ":start-line: 2\n:end-line: 3",
        ":start-line: -3\n:end-line: -2",
        ":lines: 3-3",
        ":start-after: <!-- from -->\n:end-before: '<!-- to -->'",
        ":start-at: So\n:end-at: 1/9",
    ],
)
def test_myst_includes_only_the_part_that_is_asked_for(write, options):
    part = f"It is 0.25.\n<!-- from -->\n{WRONG}<!-- to -->\nIt is 0.75.\n"
    page = write({"a.md": f"```{{include}} b.md\n{options}\n```\n", "b.md": part})
    (problem,) = [problem for file in check(page) for problem in file.problems]
    assert (problem.message, problem.place.line) == (FOUND, 3)
    assert len(messages(".")) == 3


@pytest.mark.parametrize(("encoding", "words"), [("cp1252", "not UTF-8"), ("utf-16-le", "NUL")])
def test_a_file_in_another_encoding_is_named_and_the_rest_is_checked(write, encoding, words):
    write({"m.tex": MAIN + "\\input{a}\n" + WRONG})
    Path("a.tex").write_text("1 + 1 = 2\n" + "é" * (words != "NUL"), encoding=encoding)
    for path in ("m.tex", "."):
        found = messages(path)
        assert found.count(FOUND) == 1
        assert {"a.tex" in each and words in each for each in found if each != FOUND} == {True}
    assert not any(result.passed for result in check("."))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text", "is_named"),
    [
        ("m.tex", MAIN + r"\def\a{1} \input{c/a}", True),
        ("p.tex", r"\newcommand{\a}{1}", True),
        ("p.tex", "Only words.", False),
    ],
)
def test_a_chapter_alone_says_whose_macros_it_lost(write, encoding, name, text, is_named):
    chapter = write({"c/a.tex": "Words.", "m.tex": MAIN + r"\input{p}\input{c/a}", "p.tex": ""})
    Path(name).write_text(text + " é", encoding=encoding)
    found = [each.startswith(f"macros may be missing: {name}") for each in messages(chapter)]
    assert found == [True] * (is_named or encoding == "utf-16")


def test_a_link_to_no_file_is_named(write):
    write({"a.md": "Words."})
    Path("b.md").symlink_to("gone.md")
    assert ["b.md" in each for each in messages(".")] == [True]
