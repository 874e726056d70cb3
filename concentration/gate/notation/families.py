"""Families of symbols, such as all x_i, and what their names show."""

from dataclasses import replace

from concentration.language.syntax.arrangement import LABELS
from concentration.language.syntax.printing import as_latex
from concentration.language.syntax.tree import Name, Node, Opaque, Text, walk
from concentration.patterns import regex

ONES = "bold ones"  # the name of such a vector starts so, and may go on with its length
ORDERED = regex(r"[A-Za-z]_\{\([^()]*\)\}")
CONSTANTS = frozenset(
    ("e", "pi", "infty", "...", "indicator", "bullet", "blackboard R", "blackboard N", "script N")
)


USUAL_CONSTANTS = {  # any other small letter under an E may be meant as random
    *"abcdkmnpqt",
    *("alpha", "beta", "gamma", "delta", "theta", "kappa", "lambda", "mu", "rho", "sigma", "tau"),
    *("phi", "varphi"),
}
UNSHOWN = {  # how the symbols are printed that a reading brings in
    r" \in \mathrm{its range}": "",
    r"\mathrm{its step}": r"\ell",
    r"\mathrm{its datum}": "i",
    r"\mathrm{its end}": "n",
    r"\mathrm{its inner value}": "u",
    r"\mathrm{its place}": "u",
    r"\mathrm{its pairs}": r"\mathrm{pairs}",
    r"\mathrm{its choice of ": r"\mathrm{",
    **{rf"\mathrm{{its argument {k}}}": f"u_{{{k}}}" for k in (1, 2, 3)},
}


def family(name: Name) -> str:
    """All x_i are of one kind, and x itself may be of another."""
    return name.name + "_" if name.subscript else name.name


def as_ordered(name: Name, text: str) -> Name:
    """The least of a sample, X_{(1)}, is of another family than X_1."""
    is_ordered = name.subscript and ORDERED.match(text, *name.span)
    return replace(name, name=f"sorted {name.name}") if is_ordered else name


def shown(name: str) -> str:
    """A family of symbols in LaTeX."""
    return as_latex(Name(name.rstrip("_"), (Name("i"),) * name.endswith("_")))


def spelled(tree: Node) -> str:
    """A tree that has been read, in LaTeX."""
    text = as_latex(tree)
    for name, spelling in UNSHOWN.items() if "{its " in text else ():
        text = text.replace(name, spelling)
    return text


def letter(name: str) -> str:
    """A name without its accents, font and marks."""
    return name.rpartition(" ")[2].rstrip("'*^_+-") or name


def is_capital(name: str) -> bool:
    return letter(name)[:1].isupper()


def looks_random(name: str, *, is_also_outside: bool = False, is_coefficient: bool = False) -> bool:
    """Of a symbol under E: a capital does, and so does an estimate."""
    is_estimate = name.startswith("hat " if is_also_outside else ("hat ", "bar ", "tilde "))
    return is_estimate or (is_capital(name) and not is_coefficient)


def has_label(name: Name) -> bool:
    """As X_max, X_+, θ_MLE and y_{i.} have, which are no members of the X_i or the y_ij."""
    letters = [getattr(x, "name", "") for x in name.subscript]
    is_signed = any(x in (*LABELS.values(), "bullet", "Sigma") for x in letters)
    is_word = sum(map(is_capital, letters)) > 1
    return (
        name.is_total
        or is_signed
        or is_word
        or any(type(x) in (Text, Opaque) for x in name.subscript)
    )


def is_bold(name: str) -> bool:
    """An arrow says the same as bold type."""
    return "bold " in name or "vec " in name


def has_matrix(variance: Node) -> bool:
    return any(letter(x) in ("I", "Sigma") for x in names_in(variance))


def names_in(tree: Node) -> set[str]:
    """The families of all symbols, bound ones too."""
    found = set()
    for node in walk(tree):
        if type(node) is Name:
            found.add(family(node))
    return found - CONSTANTS
