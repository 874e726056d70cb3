"""From the paths given to every file that is published with them."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from concentration.errors import InputError
from concentration.gate.manuscript.readers.files import (
    LATEX,
    MARKDOWN,
    NOTEBOOK,
    OTHER_FORMATS,
    in_another_format,
    load,
    search,
)
from concentration.gate.manuscript.readers.includes import TEX_TOOLS, Include, Tool, Whereabouts
from concentration.gate.manuscript.readers.latex import LatexScanner
from concentration.gate.manuscript.readers.macro_settings import (
    HEADER_FILE,
    configured_macros,
    settings_in,
)
from concentration.gate.manuscript.readers.macros import Macro, Scope
from concentration.gate.manuscript.readers.markdown import MarkdownScanner
from concentration.gate.manuscript.readers.project import folders_up_to, project_root
from concentration.gate.manuscript.readers.scanning import Scanner
from concentration.gate.manuscript.readers.source import Source
from concentration.language.syntax.tree import Span
from concentration.patterns import regex

CLASS = regex(r"^[^%\n]*?\\document(?:class|style)\s*(?:\[[^\]]*+\])?\s*\{([^{}]*)\}", re.M)
PART_CLASSES = ("subfiles", "standalone")
DEFINITIONS_FILE = regex(r"(?i).*(?:macro|preamble|def|command|notation|header).*\.tex|.*\.sty")
DEFINITION = regex(r"\\(?:(?:re)?new[a-z]|[egx]?def\b|let\b|Declare|New|usepackage|input)")
NOT_A_DIGIT = regex(r"\D+")
MOST_READINGS = 200  # of one file in one document, each with other values of its macros


@dataclass(frozen=True)
class Book:
    sources: list[Source]  # those that were given, in their order, then those they include
    skipped: list[Path]  # what a search of the folders passed over, or \includeonly


def find_book(paths: Iterable[Path]) -> Book:
    """The manuscripts at the paths, and the files that they include."""
    paths = list(paths)
    searches = [search(path) for path in paths]
    given = {_key(path): (path, text) for each in searches for path, text in each.texts.items()}
    others = {_key(path): (path, why) for each in searches for path, why in each.unread.items()}
    if not given and not others:
        raise InputError("no manuscript was given")
    reader = _Reader(Path(_key(path)) for path in paths if os.path.isdir(path))
    sources = reader.read(dict(given.values()))
    for path, why in (other for key, other in others.items() if key not in given):
        where = Whereabouts(path, reader.root_of(path), ())
        sources.append(source := Source(where, "", is_latex=False, inherited={}, is_given=True))
        source.stripped.unread[Span(0, 0)] = why
    read = {_key(source.path) for source in sources} if reader.left_out else set()
    skipped = [path for each in searches for path in each.skipped]
    skipped += [path for path in reader.left_out if _key(path) not in read]
    return Book(sources, list(dict.fromkeys(skipped)))


def source_of(text: str, path: Path, *, in_project: bool) -> Source:
    """One file. With ``in_project`` it also knows the macros of the book around it."""
    reader = _Reader()
    if in_project:
        return reader.read({path: text})[0]
    return reader.read_from(path, text, {}).source


def with_text(source: Source, text: str) -> Source:
    """The file as it would be read, at its place in the book, if it held another text."""
    started = _start(source.where, text, Scope(dict(source.inherited)), source.is_latex, False)
    return _Reader().finish(started).source


def _key(path: Path) -> str:
    return os.path.realpath(path)


def _is_main(text: str) -> bool:
    found = CLASS.search(text) if "\\document" in text else None
    return bool(found and found[1].strip() not in PART_CLASSES)


@dataclass(eq=False)
class _Reading:
    """One pass over a file. Another is needed only if the macros that it uses have changed."""

    source: Source
    where: Whereabouts
    scope: Scope
    is_style: bool
    inner: list["_Reading"]


class _Reader:
    def __init__(self, folders: Iterable[Path] = ()) -> None:
        self._folders = set(folders)  # all of a folder that was given is in the project
        self._included: dict[str, list[_Reading]] = {}
        self._mains: dict[str, _Reading] = {}
        self.left_out: list[Path] = []
        self._lost: list[str] = []  # why macros of the book around a file could not be read
        self._roots: dict[Path, Path] = {}
        self._around: dict[tuple[Path, bool], dict[str, Macro]] = {}

    def root_of(self, path: Path) -> Path:
        if path.parent not in self._roots:
            root = project_root(path)
            given = [folder for folder in root.parents if folder in self._folders]
            self._roots[path.parent] = given[-1] if given else root
        return self._roots[path.parent]

    def read(self, given: dict[Path, str]) -> list[Source]:
        """Main files are read first, so that a chapter is read as its main file includes it."""
        for path, text in given.items():
            if path.suffix.lower() in LATEX and _is_main(text):
                self._mains[_key(path)] = self.read_from(path, text, {})
        tops, lost = dict(self._mains), {}
        for path, text in given.items():
            if (key := _key(path)) not in tops and key not in self._included:
                self._lost.clear()
                macros = self._macros_around(path)
                lost[path] = self._lost[:1]
                if key not in self._included:
                    tops[key] = self.read_from(path, text, dict(macros))
        queue: list[_Reading] = []
        for path, text in given.items():
            readings = [each for each in self._included.get(_key(path), []) if not each.is_style]
            if (key := _key(path)) in tops and (key in self._mains or not readings):
                readings.insert(0, tops[key])
            readings = readings or [self.read_from(path, text, {})]
            for reading in readings:
                reading.source.where = replace(reading.source.where, path=path)
                reading.source.is_given = True
                for why in lost.get(path, ()):
                    reading.source.stripped.unread[Span(0, 0)] = f"macros may be missing: {why}"
            queue += readings
        met = set(queue)
        for reading in queue:
            queue += [each for each in dict.fromkeys(reading.inner) if each not in met]
            met.update(reading.inner)
        return _distinct([reading.source for reading in queue if not reading.is_style])

    def read_from(
        self, path: Path, text: str, macros: dict[str, Macro], is_style: bool = False
    ) -> _Reading:
        root, is_latex = self.root_of(path), is_style or path.suffix.lower() in LATEX
        homes = folders_up_to(root, path) if is_latex and not _is_main(text) else [path.parent]
        where = Whereabouts(path, root, tuple(homes))
        return self.finish(_start(where, text, Scope(macros), is_latex, is_style))

    def finish(self, started: "_Started") -> _Reading:
        """Read a file and, where each stands, those that it includes. There is no recursion."""
        stack, open_files = [started], dict.fromkeys([_key(started[0].where.path)])
        counts: Counter[str] = Counter()
        while True:
            reading, scanner, includes = stack[-1]
            if include := next(includes, None):
                found = self._open(reading, include, open_files, counts)
                if isinstance(found, tuple):
                    stack.append(found)
                    open_files[_key(found[0].where.path)] = None
                elif found:
                    scanner.stripped.unread[include.span] = found
                continue
            reading.source.stripped = scanner.finish()
            stack.pop()
            if not stack:
                return reading
            key = open_files.popitem()[0]
            self._included.setdefault(f"{key}{reading.where.part or ''}", []).append(reading)
            stack[-1][0].scope.adopt(reading.scope)
            stack[-1][0].inner.append(reading)

    def _open(
        self, outer: _Reading, include: Include, open_files: dict[str, None], counts: Counter[str]
    ) -> "_Started | str | None":
        """A file to read next, or why it cannot be read, or None if there is nothing to do."""
        where = outer.where.find(include)
        if isinstance(where, str):
            return None if include.is_optional or include.is_left_out else where
        if include.is_left_out:
            self.left_out.append(where.path)
            return None
        suffix, key = where.path.suffix.lower(), _key(where.path)
        is_style = outer.is_style or include.tool is Tool.STYLE or suffix in (".sty", ".cls")
        if key in open_files:
            return None
        if suffix in OTHER_FORMATS and suffix != ".html":
            return in_another_format(include.name, where.path)
        readings = self._included.get(f"{key}{where.part or ''}", [])
        earlier = [each for each in readings[-10:] if each.is_style == is_style]
        for reading in earlier:
            is_alike = not reading.inner or reading.where.imports == where.imports
            if is_alike and outer.scope.would_read_as(reading.scope):
                outer.scope.adopt(reading.scope)
                outer.inner.append(reading)
                return None
        counts[key] += 1
        if counts[key] > MOST_READINGS and earlier:
            outer.scope.adopt(earlier[-1].scope)
            is_silent = is_style or not earlier[-1].source.stripped.text.strip()
            return None if is_silent else f"{include.name} is included in too many variants"
        is_latex = include.tool in TEX_TOOLS or suffix in LATEX
        is_latex &= suffix not in (MARKDOWN | NOTEBOOK | {".html", ".js"}) - {".txt", ".text"}
        try:
            text = load(where.path, errors="replace" if is_style else "strict")
            if suffix == ".js":
                text = f"<script>{text}</script>"
            return _start(where, text, Scope(outer.scope.known), is_latex, is_style)
        except InputError as error:
            self._note_loss(where.path, error, DEFINITION.search)
            return str(error)

    def _note_loss(self, path: Path, error: InputError, defines: Callable[[str], object]) -> None:
        """Remember a file that cannot be read, unless its ASCII shows that it has no macros."""
        with suppress(InputError):
            if not defines(load(path, errors="ignore")):
                return
        if self._folders.isdisjoint(Path(_key(path)).parents):  # a folder's search names it
            self._lost.append(str(error))

    def _macros_around(self, path: Path) -> dict[str, Macro]:
        """What a file knows that no given main file includes. Nearer folders have the last word."""
        is_latex, root, macros = path.suffix.lower() in LATEX, self.root_of(path), {}
        for folder in reversed(folders_up_to(root, path)):
            if (folder, is_latex) not in self._around:
                learn = self._latex_macros if is_latex else self._markdown_macros
                self._around[folder, is_latex] = learn(Whereabouts(path, root, (folder,)))
            macros.update(self._around[folder, is_latex])
        return macros

    def _latex_macros(self, where: Whereabouts) -> dict[str, Macro]:
        """Those of the main files in a folder, or else of its files of definitions."""
        files = sorted(each for each in where.homes[0].glob("*") if where.holds(each))
        macros: dict[str, Macro] = {}
        for path in files:
            if path.suffix.lower() in LATEX and os.path.isfile(path):
                try:
                    if (key := _key(path)) not in self._mains and _is_main(text := load(path)):
                        self._mains[key] = self.read_from(path, text, {})
                    macros.update(self._mains[key].scope.known if key in self._mains else {})
                except InputError as error:
                    self._note_loss(path, error, _is_main)
        names = [path.name for path in files if DEFINITIONS_FILE.fullmatch(path.name)]
        return macros or self._definitions(where, names)

    def _markdown_macros(self, where: Whereabouts) -> dict[str, Macro]:
        folder, macros, names = where.homes[0], {}, []
        for path in settings_in(folder):
            if os.path.isfile(path) and where.holds(path):
                with suppress(InputError):
                    text = load(path, errors="replace").replace("\r\n", "\n")
                    macros.update(configured_macros(text))
                    names += [*HEADER_FILE.findall(text), str(path.relative_to(folder))]
        homes = (folder, folder / "docs", folder / "_static")
        return macros | self._definitions(replace(where, homes=homes), names)

    def _definitions(self, where: Whereabouts, names: list[str]) -> dict[str, Macro]:
        """The macros that some files define. Nothing else of them is kept."""
        macros: dict[str, Macro] = {}
        for name in dict.fromkeys(names):
            found = where.find(Include(name, Span(0, 0), Tool.STYLE))
            if isinstance(found, Whereabouts):
                try:
                    text = load(found.path, errors="replace")
                    is_tex = found.path.suffix.lower() in (".tex", ".sty")
                    if found.path.suffix == ".js":
                        macros.update(configured_macros(text))
                    else:
                        _Reader().read_from(found.path, text, macros, is_style=is_tex)
                except InputError as error:
                    self._note_loss(found.path, error, DEFINITION.search)
        return macros


_Started = tuple[_Reading, Scanner, Iterator[Include]]


def _start(where: Whereabouts, text: str, scope: Scope, is_latex: bool, is_style: bool) -> _Started:
    source = Source(where, text, is_latex, scope.inherited, defined=scope.defined)
    scanner: Scanner
    if is_latex:
        scanner = LatexScanner(source.decode(), where.path, scope, is_style)
    else:
        scanner = MarkdownScanner(source.decode(), where.path, scope)
    return _Reading(source, where, scope, is_style, []), scanner, scanner.scan()


def _distinct(sources: list[Source]) -> list[Source]:
    """A file that is included twice is checked twice only if it then prints other digits."""
    distinct: dict[tuple[str, str, tuple[str, ...]], Source] = {}
    keys = [_key(source.path) for source in sources]
    counts = Counter(keys)
    whole = {key for key, source in zip(keys, sources, strict=True) if not source.where.part}
    for key, source in zip(keys, sources, strict=True):
        if source.where.part and key in whole:
            continue
        digits = NOT_A_DIGIT.sub(" ", source.stripped.text) if counts[key] > 1 else ""
        unread = tuple(source.stripped.unread.values())
        distinct.setdefault((key, digits, unread), source)
    return list(distinct.values())
