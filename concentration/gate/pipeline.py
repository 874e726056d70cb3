"""From paths to results: read, check the calculations, apply the claims, conclude."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from concentration.errors import InputError
from concentration.gate.baseline import apply_baselines
from concentration.gate.claims import check_numbers
from concentration.gate.claims.recorder import Recorder
from concentration.gate.derivations import check_derivations
from concentration.gate.foresight import Foresight
from concentration.gate.formulas import (
    are_many,
    check_definitions,
    formula_claims,
    is_on_formulas,
    load_prover,
)
from concentration.gate.ledger import Complaint
from concentration.gate.manuscript.document import Document
from concentration.gate.manuscript.readers import Source, read_source
from concentration.gate.manuscript.readers.book import Book, find_book
from concentration.gate.manuscript.readers.files import claims_beside
from concentration.gate.outcome import conclude
from concentration.gate.results import Excuse, FileResult, Results
from concentration.gate.sections import load_text
from concentration.gate.settings import settings_in
from concentration.language.syntax.parser import offer_trees, trees_at
from concentration.language.syntax.tree import Node, Span
from concentration.workers import shared_out

if TYPE_CHECKING:
    from concentration.gate.claims.file import ClaimsFile
    from concentration.gate.notation.suppositions import SurroundingText

StrPath = str | os.PathLike[str]
Progress = Callable[[Path, int, int], None]
BROKEN_COMMENT = "this claim is not read: write <!--check: ...-->, or %check: ... in LaTeX"
Outcome = TypeVar("Outcome")


class Options(NamedTuple):
    """What the caller says for a whole run. No manuscript, claims file or setting can."""

    claims: StrPath | None = None
    allow_unchecked: bool = False
    theorems: tuple[Path, ...] = ()


class Examination(NamedTuple):
    result: FileResult
    recorder: Recorder  # what was bound to what, in the document's own terms


def check(
    paths: StrPath | Iterable[StrPath],
    *,
    claims: StrPath | None = None,
    allow_unchecked: bool = False,
    theorems: StrPath | Iterable[StrPath] = (),
    use_baseline: bool = True,
    progress: Progress | None = None,
) -> Results:
    """Check manuscripts, and the files that they include. A long run uses all cores.

    Parameters
    ----------
    paths
        Files, or folders to search.
    claims
        A claims file for each manuscript given. The default is NAME.claims.toml beside NAME.ext.
    allow_unchecked
        Let a file pass although some of it is unchecked, or could not be read.
    theorems
        Python files with theorems of your own, which claims can then cite. They are run.
    use_baseline
        Pass what ``concentration baseline`` has recorded.
    progress
        Called before each file with its path, the number of files done and the number found.

    Raises
    ------
    InputError
        If a file cannot be read, no manuscript is found, or a claims file has no manuscript.
    """
    options = Options(claims, allow_unchecked, _paths(theorems))
    book, files = over_book(_paths(paths), options, _check_source, progress)
    return gathered(book, files, use_baseline=use_baseline)


def _paths(given: StrPath | Iterable[StrPath]) -> tuple[Path, ...]:
    return tuple(map(Path, [given] if isinstance(given, str | os.PathLike) else given))


def over_book(
    paths: Iterable[Path],
    options: Options,
    job: Callable[[Source, Options], Outcome],
    progress: Progress | None = None,
) -> tuple[Book, list[Outcome]]:
    """Do a job, which must write nothing, for each file of a book."""
    book = find_book(paths)
    if options.claims is not None and not os.path.isfile(options.claims):
        raise InputError(f"{options.claims}: there is no such claims file")
    if options.theorems:  # a fault in them is named once, before any manuscript is read
        from concentration.gate.formulas.library import load

        load(options.theorems)
    tasks = [partial(job, source, options) for source in book.sources]
    done: list[Outcome] = []
    with shared_out(tasks) as outcomes:
        for source, outcome in zip(book.sources, outcomes, strict=True):
            if progress:
                progress(source.path, len(done), len(tasks))
            done.append(outcome())
    return book, done


def gathered(book: Book, files: Iterable[FileResult], *, use_baseline: bool = True) -> Results:
    """The results of a run, less the included files that have nothing to report."""
    results = Results(
        replace(result, origin=source)
        for source, result in zip(book.sources, files, strict=True)
        if source.is_given or result.numbers or result.formulas or result.problems or result.excused
    )
    results.passed_over = book.skipped
    if use_baseline:
        apply_baselines(results)
    return results


def claims_for(source: Source, claims: StrPath | None) -> Path | None:
    """A claims file that is named holds for the manuscripts that are named."""
    return Path(claims) if claims and source.is_given else claims_beside(source.path)


def _check_source(source: Source, options: Options) -> FileResult:
    claims = claims_for(source, options.claims)

    def read() -> _Checks:
        return _Checks(read_source(source), _read(claims))

    comments = (text for text, _ in source.stripped.checks.values())
    is_long = are_many(comments, load_text(claims) if claims else "")
    return _concluded(_prepared(read, by_a_fork=True) if is_long else read(), options).result


def _read(claims: Path | None) -> "ClaimsFile | None":
    if claims is None:
        return None
    from concentration.gate.claims.file import read_claims

    return read_claims(claims)


def check_document(
    document: Document, claims: Path | None = None, allow_unchecked: bool = False
) -> FileResult:
    """Check one manuscript that has been read.

    Examples
    --------
    >>> from concentration.gate.manuscript.readers import read_text
    >>> result = check_document(read_text("So 2/3 = 0.68.", Path("note.md")))
    >>> result.problems[0].message
    '0.68 should be 0.67'
    """
    return examine(document, _read(claims), Options(allow_unchecked=allow_unchecked)).result


def examine(document: Document, file: "ClaimsFile | None", options: Options) -> Examination:
    checks = _Checks(document, file)
    if are_many((x.text for x in document.comments), "\n".join(file.root.lines) if file else ""):
        _prepared(lambda: checks, by_a_fork=False)
    return _concluded(checks, options)


def _concluded(checks: "_Checks", options: Options) -> Examination:
    document, file, formulas = checks.document, checks.file, checks.formulas
    settings, recorder, ledger = checks.settings, checks.recorder, checks.recorder.ledger
    derivations = Foresight(ledger, lambda x: check_derivations(document, x, settings.log_base))
    if formulas:
        formulas.apply(recorder, options.theorems, derivations)
    check_definitions(recorder)
    for fault in file.faults if file else ():
        recorder.complain(fault.cause, fault.place)
    derivations.conclude()
    ledger.complaints += [Complaint(BROKEN_COMMENT, span) for span in document.broken_comments]
    by_setting = Excuse.SETTING if settings.allows_unchecked(document.path) else None
    excuse = Excuse.OPTION if options.allow_unchecked else by_setting
    return Examination(conclude(document, ledger, excuse), recorder)


class _Checks:
    """Those of one document, up to its numbers."""

    def __init__(self, document: Document, file: "ClaimsFile | None") -> None:
        self.document, self.file, self.settings = document, file, settings_in(document)
        self.formulas = formula_claims(document, file)

    @cached_property
    def recorder(self) -> Recorder:
        comments = [each for each in self.document.comments if not is_on_formulas(each)]
        notation = self.formulas.definitions if self.formulas else {}
        return check_numbers(self.document, self.file, comments, self.settings, notation)


def _prepared(read: Callable[[], _Checks], *, by_a_fork: bool) -> _Checks:
    """Where much is to be proved, a fork reads the prose, and may first ``read`` the files.

    Meanwhile this process loads the prover, so that no later fork has to, and checks the numbers.
    """
    found: list[_Checks] = []

    def reading() -> _Checks:
        found.append(read())
        return found[0]

    def listening() -> "tuple[SurroundingText | None, dict[Span, Node]]":
        checks = found[0] if found else read()
        document, prose = checks.document, checks.formulas.prose if checks.formulas else None
        return prose, trees_at(document.text, (x.span for x in document.formulas))

    tasks: list[Callable[[], Any]] = [load_prover, listening, *[reading] * by_a_fork]
    with shared_out(tasks, picklable=False, promptly=True) as (load, listened, *sent):
        load()
        found[:] = [checks := sent[0]() if sent else read()]
        _ = checks.recorder
        if checks.formulas:
            checks.formulas.load_theorems()
        prose, trees = listened()
    offer_trees(checks.document.text, trees)
    if checks.formulas:
        checks.formulas.prose, checks.formulas.are_shared = prose, True
    return checks
