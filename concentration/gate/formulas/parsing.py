"""Parses a claimed formula and the values of its claim, with one name for each symbol."""

import re
from dataclasses import replace
from functools import lru_cache

import concentration
from concentration.errors import InputError
from concentration.gate.notation.families import ORDERED, as_ordered, letter
from concentration.language.syntax import tree
from concentration.language.syntax.parser import ParseError, parse_claim, parse_latex, read_latex
from concentration.language.syntax.tokens import GREEK
from concentration.language.syntax.tree import Apply, Call, Listing, Name, Node

VARIANTS = {"varepsilon": "epsilon", "varphi": "phi", "vartheta": "theta", "varrho": "rho"}
PLAIN_WORDS = {
    *f"{GREEK} {GREEK.title()} exp log ln sqrt abs".split(),
    *concentration.__all__,
}


@lru_cache(maxsize=1024)
def printed_tree(text: str, span: tree.Span | None = None) -> Node:
    """What is not understood in a printed formula costs only the link in which it stands."""
    return uniform(_with_order_statistics(read_latex(text, span), text))


def _with_order_statistics(whole: Node, text: str) -> Node:
    if not ORDERED.search(text, *whole.span):
        return whole
    return tree.substitute(whole, lambda x: as_ordered(x, text) if isinstance(x, Name) else None)


def is_latex(text: str, words: frozenset[str] = frozenset()) -> bool:
    """Else it has the syntax of a claim: a word such as ``delta`` stands with no backslash."""
    found = re.findall(r"(?<![\\\w])\w+", text)
    return "{" in text or (PLAIN_WORDS.isdisjoint(found) and words.isdisjoint(found))


@lru_cache(maxsize=1024)
def parsed(text: str, words: frozenset[str] = frozenset()) -> Node:
    """A value of a claim, in which the author's own ``words`` may stand too."""
    if is_latex(text, words):
        try:
            return uniform(_with_order_statistics(parse_latex(text), text))
        except ParseError as error:
            if unknown := re.search(r"did not expect '\\(\\[A-Za-z]+)'", str(error)):
                cause = f"did not expect {unknown[1]}: if it is your macro, write it out"
                raise InputError(cause) from error
            raise
    signed = re.sub(r"\\([lg])eq?\b", lambda sign: "<=" if sign[1] == "l" else ">=", text)
    listing = from_claim(parse_claim("[" + signed.replace("\\", "") + "]"))
    return uniform(replace(listing, brackets="") if isinstance(listing, Listing) else listing)


def from_claim(whole: Node) -> Node:
    """The tree of a claim, with ``delta_2`` read as LaTeX reads it."""

    def with_subscript(node: Node) -> Node | None:
        if not isinstance(node, Name) or not re.fullmatch(r"[^_]+_(\d+|[a-z])", node.name):
            return None
        name, _, subscript = node.name.partition("_")
        return Name(name, (parse_claim(subscript),))

    return tree.substitute(whole, with_subscript)


def uniform(whole: Node) -> Node:
    """The tree with one name for both shapes of a Greek letter."""
    if isinstance(whole, Listing) and len(whole.items) == 1 and not whole.brackets:
        whole = whole.items[0]
    letters = {letter(node.name) for node in tree.walk(whole) if isinstance(node, Name)}
    if letters.isdisjoint(VARIANTS):
        return whole
    for variant in letters & VARIANTS.keys():
        if VARIANTS[variant] in letters:
            raise InputError(f"it has both \\{variant} and \\{VARIANTS[variant]}")

    def renamed(node: Node) -> Node | None:
        if not isinstance(node, Name):
            return None
        name = node.name.replace(old := letter(node.name), VARIANTS.get(old, old))
        subscript = tuple(tree.substitute(part, renamed) for part in node.subscript)
        return replace(node, name=name, subscript=subscript)

    return tree.substitute(whole, renamed)


def parts_of(node: Node) -> tuple[Name, tuple[Node, ...]]:
    """The symbol and the arguments of ``x``, ``a_i`` or ``f(x)``."""
    match node:
        case Name():
            return node, ()
        case Apply(head, arguments):
            return head, arguments
        case Call(function, arguments, ()):
            return Name(function), arguments
    raise InputError("the left side must be a symbol, as in W, a_i or f(x)")
