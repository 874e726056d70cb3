"""The theorems that a claim can cite: the package's, and an author's own."""

import runpy
import traceback
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from concentration.errors import InputError
from concentration.prover.proof import ProofFailure, Statement, Step

Library = Mapping[str, Statement]


def load(paths: Iterable[Path]) -> Library:
    """Run the files, which only the caller of the gate may name, and collect their theorems."""
    found: dict[str, Statement] = {}
    for path in paths:
        for statement in _theorems_in(Path(path).resolve()):
            if found.setdefault(statement.name, statement) is not statement:
                raise InputError(f"{path}: another file has a theorem named {statement.name}")
    return found


@cache
def _theorems_in(path: Path) -> list[Statement]:
    from concentration.theorems import THEOREMS

    if not path.is_file():
        raise InputError(f"{path}: there is no such file of theorems")
    try:
        values = runpy.run_path(str(path), run_name=path.stem).values()
    except Exception as error:  # the author's code may raise anything
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(path)]
        line = lines[-1] if lines else getattr(error, "lineno", 1)
        raise InputError(f"{path}:{line}: {type(error).__name__}: {error}") from error
    own = [
        value
        for value in values
        if isinstance(value, Statement)
        and value.witness is not None
        and THEOREMS.get(value.name) is not value
    ]
    if not own:
        raise InputError(f"{path}: it states no theorem")
    return own


def look_up(name: str, own: Library) -> Statement | Step:
    """An author's theorem is proved now, and comes before a bundled one of the same name."""
    from concentration.theorems import THEOREMS, lookup
    from concentration.theorems.cited import CITED

    theorem, dot, label = name.partition(".")
    if theorem not in own:
        if any(each.name == theorem for each in CITED):
            raise InputError(f"{name} is from a paper, and only a proved theorem can be cited")
        if theorem not in THEOREMS and (near := get_close_matches(theorem, own, n=1)):
            raise InputError(f"there is no theorem named {name!r}; did you mean {near[0]}?")
        return lookup(name)
    try:
        own[theorem].prove()
    except ProofFailure as failure:
        raise InputError(f"its proof fails: {failure}") from failure
    except Exception as error:  # the outline is the author's code
        raise InputError(f"its proof raises {type(error).__name__}: {error}") from error
    if dot and label not in own[theorem].steps:
        raise InputError(f"{theorem} has no step named {label!r}")
    return own[theorem].steps[label] if dot else own[theorem]
