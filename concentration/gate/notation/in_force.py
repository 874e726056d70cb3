"""The definitions and hypotheses that are in force at each formula, as the text is read."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from concentration.gate.manuscript.document import Formula
from concentration.gate.notation.context import Context
from concentration.gate.notation.definitions import key_of
from concentration.gate.notation.families import letter, names_in
from concentration.gate.notation.members import counted_from_zero
from concentration.gate.notation.nouns import SIGNS
from concentration.gate.notation.passages import Passage
from concentration.gate.notation.prose import Prose, Said, as_said
from concentration.gate.notation.scenes import INDEX, Scenes
from concentration.language.syntax.printing import as_latex
from concentration.language.syntax.tree import Call, Iterated, Name, Node, Relation, Span, walk
from concentration.language.syntax.views import ZERO


class InForce(NamedTuple):
    passage: Passage
    names: set[str]  # the symbols that it leans on
    prose: Prose  # what has been said of them so far
    real: dict[str, int]  # those that are called real, each with the sentence that does so


def in_force(context: Context, scenes: Scenes) -> dict[Formula, InForce]:
    """At each display, and at each formula with a relation sign."""
    reader = _Reader(context, scenes)
    return {x.formula: reader.at(x) for x in context.passages() if x.links or x.formula.display}


class _Reader:
    def __init__(self, context: Context, scenes: Scenes) -> None:
        self._context, self._scenes = context, scenes
        self._equations: dict[str, Said] = {}  # the last one of each symbol
        self._printed: dict[int, Relation] = {}  # the links so far, by the place of their sign

    def at(self, passage: Passage) -> InForce:
        context = self._context
        self._printed |= {x.sign.start: x.printed for x in passage.links if x.first is x.left}
        definitions, names = self._definitions(passage)
        names |= {f"{letter(name)}_" for name in names if name.startswith("bar ")}
        names |= {f"{name}''" for name in names & context.usage.functions}
        hypotheses = [Said(x.relation, x.text, x.formula) for x in context.hypotheses(names)]
        for each in context.definitions("statistic"):  # as in "X has the variance v"
            if each.place not in self._printed and names & names_in(each.head):
                hypotheses.append(as_said(each.said, passage, False))
        declared = {name: context.declared(name) for name in sorted(names)}
        for name in (x for x in declared if "independent" in declared[x]):
            member = Name(name.rstrip("_"), (INDEX,))
            is_mutual = context.are_independent([member], Iterated("list", INDEX, None, member))
            if not is_mutual or (context.group_of(name, "independent") or (0, 0))[1] < -1:
                del declared[name]["independent"]  # it is so of another, or of X_1 and X_2 alone
        hypotheses += [x for name in declared for x in _in_words(name, declared[name], passage)]
        unsigned = (x for x in declared if x[-1] != "_" and SIGNS.keys().isdisjoint(declared[x]))
        real = {name: declared[name]["real"] for name in unsigned if "real" in declared[name]}
        kinds = frozenset((name, kind) for name in names for kind in declared[name])
        undefined = {x for x in names if not context.definitions(x)}
        equations = tuple(self._equations[x] for x in sorted(undefined) if x in self._equations)
        names = names.union(*(names_in(x.node) for x in equations))
        for link in passage.links[:1] if not passage.is_denied else ():
            if link.operator == "=" and isinstance(link.left, Name) and names_in(link.right):
                self._equations[key_of(link.left)] = as_said(link.printed, passage, False)
        functions = (names & context.usage.functions) - context.usage.values
        kinds |= {(name, "function") for name in functions}
        prose = Prose(definitions, tuple(hypotheses), kinds, equations=equations)
        return InForce(passage, names, prose, real)

    def _definitions(self, passage: Passage) -> tuple[tuple[Said, ...], set[str]]:
        """Those that a formula leans on, and all the symbols that they and the formula have."""
        context, names, definitions = self._context, names_in(passage.tree), dict[Node, Said]()
        keys = list(dict.fromkeys(map(key_of, walk(passage.tree))))
        lead = Span(self._scenes.sentence(passage.formula).start, passage.formula.span.end)
        sentence = (x for x in self._scenes.passages_in(lead) if x.sentence == passage.sentence)
        around = (names_in(x.tree) for x in sentence)
        supposed = (fact.names for fact in context.hypotheses(names))
        keys += sorted(names.union(*around, *supposed) - {*keys})  # the W of "if W = 0, then"
        for key in keys:  # the list grows by the symbols of each definition
            known = context.definitions(key)
            starts = (x for x in known[1:] if x.head in walk(known[0].body))  # as M_0 for M_n
            for each in (*known[:1], *starts):
                formula = context.reading.formula_at(each.place)
                node = Relation((each.head, each.body), ("=",))
                printed = self._printed.get(each.place, node)
                node = printed if printed.members[0] == each.head else node
                definitions.setdefault(each.head, Said(node, as_latex(node), formula))
                keys += [x for x in dict.fromkeys(map(key_of, walk(each.body))) if x not in keys]
                names |= each.names
        return tuple(definitions.values()), names


def _in_words(name: str, said: Mapping[str, int], passage: Passage) -> Iterator[Said]:
    """The hypotheses that nouns make."""
    member = Name(name.rstrip("_"), (INDEX,) * name.endswith("_"))
    signs = [sign for noun, sign in SIGNS.items() if noun in said]
    is_from_zero = signs and member.subscript and Name(member.name, (ZERO,)) in walk(passage.tree)
    each = counted_from_zero(member) if is_from_zero else member
    yield from (as_said(Relation((each, ZERO), (sign,)), passage, False) for sign in signs)
    if "centred" in said:
        yield as_said(Relation((Call("E", (member,)), ZERO), ("=",)), passage, False)
    if "independent" in said and "dependent" not in said and member.subscript:
        yield as_said(Call("independent", (member,)), passage, False)
