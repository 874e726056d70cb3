"""What the text around a formula says. It outranks the formula's claim."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from concentration.gate.manuscript.document import Document, Formula
from concentration.gate.notation.context import Context
from concentration.gate.notation.definitions import is_head, key_of
from concentration.gate.notation.families import family, letter, names_in
from concentration.gate.notation.in_force import InForce, in_force
from concentration.gate.notation.laws import LAWS
from concentration.gate.notation.limits import limits_in
from concentration.gate.notation.links import Link
from concentration.gate.notation.marks import FORMULA
from concentration.gate.notation.members import for_every_member, said_of_originals, stand_ins
from concentration.gate.notation.omissions import omissions
from concentration.gate.notation.opposites import denials_in, doubted_under
from concentration.gate.notation.passages import Passage
from concentration.gate.notation.promises import FOR_ALL, promise_of
from concentration.gate.notation.properties import applied, property_in
from concentration.gate.notation.prose import Prose, Said, as_said
from concentration.gate.notation.scenes import (
    SETTING_UP,
    Clause,
    Scene,
    Scenes,
    families_of,
    is_a_premise,
    is_supposed,
    subjects_of,
)
from concentration.gate.notation.unnamed_ranges import UnnamedRanges
from concentration.gate.notation.wording import (
    Description,
    Topic,
    definitions_in,
    descriptions,
    hypotheses_in,
    is_hedged,
    says_only,
    uses,
)
from concentration.language.syntax.parser import ParseError, read_latex
from concentration.language.syntax.printing import as_latex
from concentration.language.syntax.tree import (
    Apply,
    Call,
    Listing,
    Name,
    Negative,
    Node,
    Power,
    Relation,
    Span,
    children,
    walk,
)
from concentration.language.syntax.views import (
    DOTS,
    INFINITY,
    ONE,
    REALS,
    ZERO,
    clauses_of,
    is_call,
    is_simple,
    items_of,
    split_chain,
    values_in,
)
from concentration.patterns import regex

NOT_ALL = regex(  # these words give a range of their own
    r"\b(?:some|small|large|such|valid|allowed|admissible|suitable|probability|confidence|with"
    r"|variables?|bounded|cent(?:re|ere)d) [^,]*\Z"
)
PLAIN_NOUN = regex(
    r"\b(?:all|every|any|arbitrary) (?:two )?(?:real |real-valued )?"
    rf"(function|event|sequence|integer|number|random variable)s? (?:{FORMULA} (?:, |and )+)*\Z"
)
QUALIFYING = regex(r"[^.]*?\b(?:that|which|such|with|in|on|as|of|is|are|satisf\w+)\b")
ARBITRARY = regex(r"\s*(?:(?:be|is|are) )?arbitrary\b")
BARE_LETTER = regex(r"\bfor (?:all|every|any|each) (?:real )?([b-z])(?=[,.:]| we )")
BARE_SIGN = regex(r"\s*\\forall[\s\\,]*([A-Za-z]+)[\s,:]*")
DOMAIN = regex(r"(?:\bOn|(?<=[$\]>]\s)\s*on) (the (?:whole )?real line)?")
WIDTH = regex(r"\b(?:width|length)s?\b")
MODELS = regex(r"\s(?:models|hypotheses|classifiers)\b")
LABEL = regex(r"\\(?:tag\*?|overset|underset|stackrel)\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
WORDS_IN_LABEL = regex(r"\\text\w*\s*\{[^{}]*\}|\b(?:for|all|any|every|if|when|since)\b|\$|\\[()]")
IN_LABEL = ("<", "<=", ">", ">=", "!=", "in")
NOUN_TOPICS = {  # these stay in force beyond their sentence
    "standard": Topic.RANGE,
    "concave": Topic.RANGE,
    "dependent": Topic.DEPENDENCE,
    "disjoint": Topic.DEPENDENCE,
}
SAMPLE_SIZE = regex(rf"(?<!training )\bsample(?: {FORMULA})? of size {FORMULA}")
OF_A_LAW = regex(rf"{FORMULA} (?:-?distributed|(?:random )?variables?)\b")
CONSTANTS = (Name("e"), Name("pi"))
TWO_VALUES = ((ZERO, ONE), (Negative(ONE), ONE))

LEAD_UP = 1500  # characters


class _Heard(NamedTuple):
    """What has been gathered for one formula."""

    far: list[Said]
    near: list[Said]
    clauses: list[Clause]
    own: set[Formula]  # those of its scene, and those that set up its symbols
    latest_set_ups: list[list[Clause]]
    omitted: tuple[tuple[str, Topic], ...]

    def hypotheses(self, scene: Scene, passage: Passage) -> tuple[Said, ...]:
        """What is said of one member is said of each, and what is hedged is not supposed."""
        near = [*self.near, *(as_said(x, passage) for x in said_of_originals(self.clauses))]
        members = stand_ins(self.clauses)
        pairs = [(x, for_every_member(x.node, members)) for x in near if members]
        near += [x._replace(node=node, text=as_latex(node)) for x, node in pairs if node]
        hedged = {x for each in filter(is_hedged, scene.clauses) for x in each.subjects}
        found = (*self.far, *_with_ranges(near))
        return tuple(x for x in found if not hedged or hedged.isdisjoint(walk(x.node)))


class SurroundingText:
    """It can be pickled, so that another process may read the text."""

    def __init__(self, document: Document) -> None:
        context = Context(document)
        self._document, self._scenes = document, Scenes(context.reading)
        self._reading = context.reading
        self._unnamed = UnnamedRanges(document.text)
        self._in_force = in_force(context, self._scenes)
        found = (property_in(x.passage, self._scenes) for x in self._in_force.values())
        self._properties = [x for x in found if x]
        self._premises: dict[tuple[Formula, bool], list[Said]] = {}

    def at(self, formula: Formula, unprinted: Iterable[str] = ()) -> Prose:
        """A claim's definitions may bring in families of symbols that are ``unprinted``."""
        if formula not in self._in_force:
            return Prose()
        known, scenes = self._in_force[formula], self._scenes
        passage, prose, scene = known.passage, known.prose, scenes.around(formula)
        names = known.names.union(unprinted, *map(names_in, stand_ins(scene.clauses)))
        end = formula.span.start
        unseen = [*_definitions_of(names - names_in(passage.tree), scene, prose.definitions)]
        names = names.union(*(names_in(said.node) for said in unseen))
        level, at_once = promise_of(passage, scenes, scene)
        heard, limits = self._limits(self._heard(known, scene, names, level), scene, passage, names)
        hypotheses = heard.hypotheses(scene, passage)
        kinds, clauses = prose.kinds.union(*map(_kinds_in, hypotheses)), heard.clauses
        described = [*(x for each in clauses for x in descriptions(each)), *_by_nouns(kinds)]
        drawn = (x for y in described if Topic.DATA in y.topics for x in names_in(y.subject))
        definitions = (x._replace(is_near=x.formula in heard.own) for x in prose.definitions)
        return self._unnamed_ranges(scene, passage)._replace(
            definitions=(*definitions, *unseen, *_defined_by(clauses)),
            hypotheses=hypotheses,
            kinds=kinds | {(name + mark, "random") for name in drawn for mark in ("", "_")},
            denied=tuple(self._denied(scene, passage)),
            opposed=tuple(self._opposed(scene, heard.latest_set_ups)),
            level=as_said(level, passage) if level else None,
            at_once=tuple(as_said(node, passage) for node in at_once),
            recalled=tuple(self._results_before(formula, names)),
            described=tuple(described),
            equations=tuple(x._replace(is_near=x.formula in heard.own) for x in prose.equations),
            is_denied=passage.is_denied,
            last_members=tuple(x for each in clauses for x in _last_members(each)),
            omitted=heard.omitted,
            limits=limits,
            lead_up=self._document.text[max(scenes.start_of_section(end), end - LEAD_UP) : end],
        )

    def _heard(self, known: InForce, scene: Scene, names: set[str], level: Node | None) -> _Heard:
        passage, real, formula = known.passage, known.real, known.passage.formula
        own = {x.formula for x in scene.passages}
        far = [
            x
            for x in known.prose.hypotheses
            if x.formula is formula or x.formula not in own or not _bears_on(x, names)
        ]
        if level and names_in(level):  # a probability lies between 0 and 1
            far.append(as_said(Relation((ZERO, level, ONE), ("<", "<")), passage, False))
        introduced = {x for each in scene.clauses for x in each.subjects}
        standing = (x for span in scene.standing for x in self._scenes.clauses_in(span, formula))
        clauses = [*scene.clauses, *(x for x in standing if introduced.isdisjoint(x.subjects))]
        far += self._before(scene, passage, names, clauses[len(scene.clauses) :])
        near = [said for said in self._in_scene(scene, passage, real) if _bears_on(said, names)]
        set_ups = list(self._set_ups(scene, passage, names, real))
        omitted = self._omitted(scene, clauses, [earlier for _, earlier, _ in set_ups])
        latest = {name: earlier.clauses for name, earlier, _ in set_ups[::-1]}
        for name, earlier, said in set_ups:
            near += [x._replace(is_set_up=True) for x in said]
            clauses += [x for x in earlier.clauses if not _only_presents(x)]
            own |= {x.formula for x in earlier.passages if name in families_of(children(x.tree))}
        return _Heard(far, near, clauses, own, list(latest.values()), omitted)

    def _limits(
        self, heard: _Heard, scene: Scene, passage: Passage, names: set[str]
    ) -> tuple[_Heard, tuple[tuple[Said, tuple[Said, ...]], ...]]:
        """The premises that hold only in a range. That range is no hypothesis of the formula."""
        limits = [*limits_in(scene.passages, passage)]
        defined = [x for x in self._properties if x.passage.formula.span.end < scene.span.start]
        had = [*applied(defined, heard.clauses, names)] if defined else []
        near = [*heard.near, *(as_said(x, passage)._replace(noun="property") for x, _ in had)]
        limiting = {(x, each.source.formula) for each in limits for x in each.ranges}
        far, near = (
            [x for x in y if (x.node, x.formula) not in limiting] for y in (heard.far, near)
        )
        return heard._replace(far=far, near=near), tuple(
            (as_said(x, passage), tuple(as_said(y, passage) for y in ranges))
            for x, ranges in (*((x.premise.links[0].printed, x.ranges) for x in limits), *had)
            if ranges is not None
        )

    def _unnamed_ranges(self, scene: Scene, passage: Passage) -> Prose:
        standing = [x for span in scene.standing for x in self._unnamed.within(span)]
        if ranges := self._unnamed.within(scene.span) or standing[-1:]:
            return Prose(ranges=tuple(as_said(x, passage) for x in ranges))
        start = scene.span.start
        earlier = self._unnamed.last_in(Span(self._scenes.start_of_section(start), start))
        return Prose(earlier_range=as_said(earlier, passage) if earlier else None)

    def _omitted(
        self, scene: Scene, clauses: list[Clause], set_ups: list[Scene]
    ) -> tuple[tuple[str, Topic], ...]:
        spans = (scene.span, *scene.standing, *(x.span for x in set_ups))
        presented = [*clauses, *(x for each in set_ups for x in each.clauses)]
        return tuple(omissions(presented, " ".join(map(self._scenes.words, spans))))

    def _opposed(
        self, scene: Scene, set_ups: Iterable[list[Clause]]
    ) -> Iterator[tuple[str, Topic]]:
        """The last set-up of a sample may take its independence away."""
        yield from denials_in(words := self._scenes.words(scene.span))
        if "independen" not in words:
            found = (x for each in set_ups for clause in each for x in denials_in(clause.words))
            yield from (x for x in found if x[1] is Topic.DEPENDENCE)

    def _set_ups(
        self, scene: Scene, passage: Passage, names: set[str], real: dict[str, int]
    ) -> Iterator[tuple[str, Scene, list[Said]]]:
        """Each symbol, with the sentences that set it up and with what they suppose of it."""
        for name in sorted(names | {x.name for x in walk(passage.tree) if x in CONSTANTS}):
            for earlier in self._scenes.set_ups(name, scene):
                supposed = self._supposed_in(earlier, passage, real)
                said = [x for x in supposed if name in names_in(x.node)]
                is_uneven = any(x[-1] == "_" for each in said for x in names_in(each.node) - names)
                since = earlier.span.end, scene.span.end
                if is_uneven and WIDTH.search(self._document.text, *since):
                    break  # "if every width is Δ" narrows the bounds a_i and b_i
                yield name, earlier, said

    def _denied(self, scene: Scene, passage: Passage) -> Iterator[tuple[Said, str]]:
        """An event may be spoken of for some sentences, as after "Hence"."""
        earlier = self._scenes.passages_in(self._scenes.shortly_before(scene.span.start))
        for each in (x for x in (*earlier, *scene.passages) if x.links and x is not passage):
            operator = doubted_under(each, self._reading)
            if operator or (operator is not None and each in scene.passages):
                yield from ((as_said(link.printed, each), operator) for link in each.links)

    def _in_scene(self, scene: Scene, passage: Passage, real: dict[str, int]) -> Iterator[Said]:
        yield from self._supposed_in(scene, passage, real)
        yield from (*self._domain(scene, passage), *self._in_labels(passage))
        for name in BARE_LETTER.findall(self._scenes.words(scene.span)):
            yield _of_any(Name(name), passage)

    def _supposed_in(self, scene: Scene, passage: Passage, real: dict[str, int]) -> Iterator[Said]:
        for each in (x for x in scene.passages if not x.is_denied):
            yield from self._supposed(each, is_own=each is passage)
        yield from _in_clauses(scene.clauses, passage)
        for name in (x for x in real if any(real[x] == each.sentence for each in scene.passages)):
            yield as_said(Relation((Name(name), REALS), ("in",)), passage)

    def _domain(self, scene: Scene, passage: Passage) -> Iterator[Said]:
        """The words "on [0, 1]" speak of a formula's only symbol."""
        symbols = {x for x in values_in(passage.tree) if names_in(x)}
        for found in DOMAIN.finditer(self._document.text, *scene.span) if len(symbols) == 1 else ():
            place = Span(found.end(), found.end() + 3)
            trees = (
                [REALS] if found[1] else map(self._scenes.tree_of, self._scenes.formulas_in(place))
            )
            for tree in (x for x in trees if x == REALS or (isinstance(x, Listing) and x.brackets)):
                yield as_said(Relation((*symbols, tree), ("in",)), passage)

    def _before(
        self, scene: Scene, passage: Passage, names: set[str], standing: list[Clause]
    ) -> list[Said]:
        """What words say holds on in its paragraph, and what is said "throughout" beyond that."""
        scenes = self._scenes
        span = scenes.shortly_before(scene.passages[0].formula.span.start)
        clauses = (*standing, *scenes.clauses_in(span, passage.formula))
        found = [
            *_in_clauses((x for x in clauses if names & names_in(Listing(x.subjects))), passage)
        ]
        found += [
            x
            for span in scene.standing
            for each in scenes.passages_in(span)
            for x in self._supposed(each)
        ]
        return [said._replace(is_near=False) for said in found if _bears_on(said, names)]

    def _results_before(self, formula: Formula, names: set[str]) -> Iterator[Said]:
        """In its paragraph, and at the end of the one before if it stands early in its own."""
        span = self._scenes.shortly_before(formula.span.start)
        is_first = not self._scenes.formulas_in(span)
        if is_first and span.start > self._scenes.start_of_section(span.end):
            span = self._scenes.shortly_before(span.start - 1)
        for each in self._scenes.passages_in(span):
            results = (
                link.printed for link in each.links if link.reach is None and not each.is_denied
            )
            yield from (as_said(x, each, False) for x in results if names & names_in(x))

    # Its own sentence

    def _supposed(self, passage: Passage, *, is_own: bool = False) -> list[Said]:
        if (key := (passage.formula, is_own)) not in self._premises:
            self._premises[key] = list(self._read_supposed(passage, is_own=is_own))
        return self._premises[key]

    def _read_supposed(self, passage: Passage, *, is_own: bool) -> Iterator[Said]:
        """Its hypotheses as they are printed, and those that words put on its symbols."""
        text, end = self._document.text, passage.formula.with_delimiters.end
        is_general = _is_after_for_all(passage)
        for link in passage.links:
            (left, right), signs = link.printed.members, link.printed.operators
            for member in subjects_of(passage.tree, left) if signs == ("sim",) else ():
                yield from (as_said(x, passage) for x in _by_its_law(member, right))
            is_explained = link.is_plain and passage.lead.split()[-1:] == ["here"]
            if (
                (is_explained or (is_supposed(link) if is_own else is_a_premise(link, passage)))
                and signs == (link.operator,)
                and not _is_definition(link)
            ):
                for member in subjects_of(passage.tree, left):
                    for node in _put_plainly(Relation((member, right), signs)):
                        yield as_said(node, passage)._replace(is_general=is_general)
        match passage.tree:  # for all k = 1, ..., K
            case Listing((Relation((Name() as index, _), ("=",)), *_, Name("..."), last)):
                yield as_said(Relation((index, last), ("<=",)), passage)
        if MODELS.match(text, end) and not is_simple(passage.tree):  # as in "for 2K models"
            yield from (as_said(Relation((Name(x), passage.tree), ("<=",)), passage) for x in "hk")
        if sign := BARE_SIGN.fullmatch(text, *passage.formula.span):
            yield _of_any(Name(sign[1]), passage)
        for member in () if passage.links else subjects_of(passage.tree):
            if (noun := PLAIN_NOUN.search(passage.lead)) and not self._is_qualified(passage):
                yield _of_any(member, passage)._replace(noun=noun[1])
            elif is_simple(member) and (is_general or ARBITRARY.match(text, end)):
                yield _of_any(member, passage)

    def _is_qualified(self, passage: Passage) -> bool:
        """Whether words go on to describe it, before the last formula of its sentence."""
        last = self._scenes.formulas_in(self._scenes.sentence(passage.formula))[-1].span.start
        return bool(QUALIFYING.match(self._document.text, passage.formula.span.end, last))

    def _in_labels(self, passage: Passage) -> Iterator[Said]:
        """A condition may stand in the formula's tag, or above a relation sign."""
        for label in LABEL.finditer(self._document.text, *passage.formula.span):
            is_general = bool(re.search(r"\b(?:all|any|every)\b|\\forall", label[1]))
            with suppress(ParseError):
                tree = read_latex(WORDS_IN_LABEL.sub(" ", label[1].replace("\\forall", " ")))
                for node in clauses_of(tree):
                    if isinstance(node, Relation) and set(node.operators) <= {*IN_LABEL}:
                        yield from (as_said(link, passage) for link in split_chain(node))
                    elif is_general and is_simple(node):
                        yield _of_any(node, passage)


@lru_cache(maxsize=256)  # each claim of a paragraph asks again
def _hypotheses_in(clause: Clause) -> list[Node]:
    found = [x for each in hypotheses_in(clause) for x in _put_plainly(each)]
    if (law := OF_A_LAW.search(clause.words)) and says_only(clause, "distributed"):
        tree = clause.tree_at(law.start())
        found += [x for member in clause.subjects for x in _by_its_law(member, tree)]
    return found


def _in_clauses(clauses: Iterable[Clause], passage: Passage) -> Iterator[Said]:
    for clause in (x for x in clauses if not is_hedged(x)):
        place = next(iter(clause.formulas), passage.formula)
        for node in _hypotheses_in(clause):
            is_bound = isinstance(node, Relation) and node.operators != ("=",)
            yield as_said(node, passage, is_bound)._replace(formula=place)


def _definitions_of(names: set[str], scene: Scene, known: Iterable[Said]) -> Iterator[Said]:
    """The scene may define the Z_i of a formula that prints only their mean."""
    heads = {children(said.node)[0] for said in known}
    for each in scene.passages:
        for link in (x for x in each.links if x.operator == "=" and x.reach is not None):
            if (key := key_of(link.left)).endswith("_") and key in names and link.left not in heads:
                yield as_said(link.printed, each)


def _defined_by(clauses: Iterable[Clause]) -> Iterator[Said]:
    for clause in clauses:
        yield from (Said(x, as_latex(x), clause.formulas[-1], True) for x in definitions_in(clause))


def _only_presents(clause: Clause) -> bool:
    """A passing "the Z_i are independent" leaves their range open."""
    is_read = any(is_call(x, "independent") for x in _hypotheses_in(clause))
    return is_read and not (SETTING_UP.match(clause.words) or uses(Topic.RANGE.value, clause.words))


def _last_members(clause: Clause) -> Iterator[Name]:
    """That of "a sample of size n" has no name."""
    if size := SAMPLE_SIZE.search(clause.words):
        tree = clause.tree_at(size.end() - 1)
        yield from [Name("", (tree,))] if is_simple(tree) else ()
    for items in map(items_of, clause.trees):
        if items[-2:-1] == (DOTS,):
            last = items[-1].members[0] if isinstance(items[-1], Relation) else items[-1]
            yield from [last] if isinstance(last, Name) and last.subscript else ()


def _by_nouns(kinds: Iterable[tuple[str, str]]) -> Iterator[Description]:
    for name, noun in sorted(x for x in kinds if x[1] in NOUN_TOPICS):
        yield Description(Name(name.rstrip("_")), noun, frozenset([NOUN_TOPICS[noun]]))


def _by_its_law(member: Node, drawn_from: Node) -> Iterator[Relation]:
    """The range, the mean and the variance that a named law gives."""
    if not isinstance(drawn_from, Apply):
        return
    word, values = letter(drawn_from.head.name), drawn_from.arguments
    for law in LAWS.values():
        if re.fullmatch(law.names, word.lower()) and len(values) == len(law.parameters):
            ends = law.at(law.low, values), law.at(law.high, values)
            is_unbounded = ends[0] == Negative(INFINITY)
            yield Relation((member, REALS if is_unbounded else Listing(ends, "[]")), ("in",))
            for name, moment in (("E", law.mean), ("Var", law.variance)) if is_unbounded else ():
                yield Relation((Call(name, (member,)), law.at(moment, values)), ("=",))
            return


def _put_plainly(relation: Node) -> Iterator[Node]:
    """A hypothesis, and the bounds that it sets without printing them as bounds."""
    match relation:
        case Relation((Call("Pr", (Relation() as event,)), value), ("=",)) if value == ONE:
            yield event
        case Relation((Call("Pr", (Relation(sides, ("<",)),)), value), ("=",)) if value == ZERO:
            yield Relation(sides, (">=",))
        case Relation((member, Listing(ends, brackets)), ("in",)) if (
            ends in TWO_VALUES and "{" in brackets
        ):
            yield Relation((member, Listing(ends, "[]")), ("in",))
        case Relation((index, Listing((_, *_, Name("..."), last))), ("in",)):
            yield Relation((index, last), ("<=",))
    yield relation


def _kinds_in(said: Said) -> Iterator[tuple[str, str]]:
    match said.node:
        case Relation((Name(name, ()), bound), ("<" | "<=",)) if (
            name[-2:] == "''" and bound == ZERO
        ):
            yield name[:-2], "concave"
        case Relation((Name() as name, _), ("sim",)):
            yield family(name), "random"
        case Relation((Name() as name, Power(space, _)), ("in",)) if space == REALS:
            yield family(name), "array"


def _is_after_for_all(passage: Passage) -> bool:
    found = FOR_ALL.search(passage.lead)
    return bool(found and not NOT_ALL.search(found[0]))


def _with_ranges(supposed: list[Said]) -> list[Said]:
    """In "for all t with t > 0", the t has a range."""
    ranged = set().union(*(names_in(x.node) for x in supposed if not isinstance(x.node, Name)))
    return [x for x in supposed if not isinstance(x.node, Name) or family(x.node) not in ranged]


def _bears_on(said: Said, names: set[str]) -> bool:
    """One with no symbol is on e or π."""
    return not (own := names_in(said.node)) or not own.isdisjoint(names)


def _is_definition(link: Link) -> bool:
    """Z_i = Z_1, x + y = 1 and E X = 0 are none."""
    left, right = link.printed.members
    if link.operator != "=":
        return False
    if not isinstance(left, Name | Apply):  # as in "let ln E[e^{tX}] = ψ(t)"
        return (
            isinstance(link.right, Apply) and is_head(right) and link.right.head not in walk(left)
        )
    return not (isinstance(left, Name) and family(left) in names_in(link.right))


def _of_any(symbol: Node, passage: Passage) -> Said:
    return Said(symbol, f'"for all {as_latex(symbol)}"', passage.formula, True, True)
