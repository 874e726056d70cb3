"""Compares the words around a formula with what its proof assumes."""

from collections.abc import Callable, Collection, Iterator
from itertools import product

from concentration.gate.formulas.hypotheses import Hypothesis, bounded, cores, random_in
from concentration.gate.formulas.parsing import VARIANTS
from concentration.gate.formulas.statements import is_conditional
from concentration.gate.formulas.text_definitions import family_of
from concentration.gate.formulas.text_hypotheses import AgainstHypotheses, is_range
from concentration.gate.notation.families import is_capital
from concentration.gate.notation.scenes import families_of
from concentration.gate.notation.wording import Description, Topic
from concentration.language.syntax.tree import Name, Node, Relation, children, walk
from concentration.language.syntax.views import REALS
from concentration.prover.kernel import NATURAL, REAL, Term
from concentration.prover.terms.views import has_operator, is_for_all, is_plain, is_random
from concentration.prover.terms.walking import all_parts


class AgainstWords(AgainstHypotheses):
    def _opposites(self) -> Iterator[str]:
        """Bounds that the scene prints are compared as formulas."""
        for (words, topic), (claim, text, _) in product(self.prose.opposed, self.assumed):
            near = self.setting.heard(said for said in self.prose.hypotheses if said.is_near)
            is_printed = bounded(claim) and any(bounded(x.claim) == bounded(claim) for x in near)
            # A function with bounded differences may be of any variables.
            is_on_a_function = any("(" in x.name for x in bounded(claim)) and any(
                x.change for x in self.prose.described
            )
            if IS_ON[topic](claim) and not (is_printed or is_on_a_function):
                yield f"this assumes {text}, where the text {words}"

    def _omissions(self) -> Iterator[str]:
        """The claim cannot supply a premise that a reader of the statement would miss."""
        prose = self.prose
        defined = families_of(children(x.node)[0] for x in (*prose.definitions, *prose.equations))
        defined |= {_name_of(x) for x in prose.described if x.change}
        printed = self.setting.statement.claim.free

        def is_omitted(claim: Term, topic: Topic) -> bool:
            names = {family_of(x).partition("(")[0] for x in random_in(claim) & printed}
            is_open = names and all((x, topic) in prose.omitted for x in names)
            return bool(is_open and names.isdisjoint(defined) and IS_ON[topic](claim))

        topics = {topic for _, topic in prose.omitted}
        missed = [x for x in self.assumed if any(is_omitted(x.claim, topic) for topic in topics)]
        missed = [x for x in missed if not is_conditional(x.claim)]
        known = (*prose.recalled, *prose.definitions) if missed else ()
        for each in self._unshown(missed, self.printed + self.setting.heard(known)):
            yield f"this needs {each.text}, which the text leaves out: print it in the text"

    def _descriptions(self) -> Iterator[str]:
        """Words that may differ from a hypothesis must be read as giving it."""
        pairs = product(self.prose.described, self.assumed)
        doubted = {each: said for said, each in pairs if self._doubts(said, each)}
        for each in self._unshown(doubted, self.printed):
            said, word = doubted[each], "independent" if each.claim.op == "independent" else "given"
            is_final = said.change or _is_in_doubt(each.claim, said.topics, is_inherited=False)
            is_open = each in self.brought and not is_final
            advice = f"state it with {word}" if is_open else "print it in the text"
            cause = f'this needs {each.text}, which does not follow from "{said.words}"'
            yield f"{cause}: if it holds, {advice}"

    def _doubts(self, said: Description, hypothesis: Hypothesis) -> bool:
        name, claim, is_brought = _name_of(said), hypothesis.claim, hypothesis in self.brought
        if said.change:
            about = {x for x in random_in(claim) if x.name.partition("(")[0] == name}
            uppers = [x.args[1] for x in cores(claim) if bounded(x) and x.args[0].free & about]
            return any(self._terms(said.change).isdisjoint((x, *x.args)) for x in uppers)
        if bounded(claim) and any(x.change and _name_of(x) == name for x in self.prose.described):
            return False
        about = {x for x in claim.free if x.name == name}
        if not about or name in self.setting.notes.laws:
            return False
        if is_brought and self._is_left_to_words(claim, {name}) and not is_conditional(claim):
            return False
        if any(x.parameters not in ((), (NATURAL,)) for x in about):
            topics = {x for y in self.prose.described if _name_of(y) == name for x in y.topics}
            return _is_in_doubt(claim, topics, is_inherited=is_brought)
        if is_brought and bounded(claim):  # the width of a range is no standard deviation
            return Topic.SPREAD in said.topics
        is_compared = is_range(claim) or set(map(family_of, claim.free)) <= said.names
        return Topic.RANGE in said.topics and is_compared and not random_in(claim)

    def _other_quantities(self) -> Iterator[str]:
        """The text may call μ the median, where the proof has it equal to the mean."""
        for said in (x for x in self.prose.described if x.quantity):
            named = {x.rstrip("_") for x in said.names if is_capital(x)} - {_name_of(said)}
            for value, is_square, is_defined in self._values_of(said.subject):
                variables = {x.name for x in random_in(value)}
                is_of_another = not is_defined and named and variables and not named & variables
                if is_of_another or not _may_be_called(value, said.quantity, is_square=is_square):
                    cause = "and the proof takes it to be something else: define it by a formula"
                    yield f'the text says "{said.words}", {cause}'

    def _values_of(self, subject: Node) -> Iterator[tuple[Term, bool, bool]]:
        """What it or its square is equal to, whether it is the square, and whether by a let."""
        equations = [x.args for each in self.assumed for x in cores(each.claim) if x.op == "="]
        for own in self._terms(subject):
            if (own.args[0] if own.op == "power" else own).op != "symbol":
                yield own, False, True
                continue
            for side, value in (*equations, *(sides[::-1] for sides in equations)):
                if side in (own, own**2) and value.op != "symbol" and value.free:
                    yield value, side is not own, False

    def _terms(self, node: Node) -> set[Term]:
        """What the claim takes an expression to be."""
        heard = self.setting.hear(Relation((node, REALS), ("in",)), "")
        return {core.args[0] for each in heard for core in cores(each.claim)}


def _name_of(said: Description) -> str:
    name = next((x.name for x in walk(said.subject) if isinstance(x, Name)), "")
    return VARIANTS.get(name, name)


def _is_convexity(claim: Term) -> bool:
    """Whether an inequality is on a function at several points."""
    is_on_a_function = any(x.parameters == (REAL,) and x.result == REAL for x in claim.free)
    return is_on_a_function and is_for_all(claim, REAL)


def _is_centring(claim: Term) -> bool:
    sides = (core.args for core in cores(claim) if core.op == "=")
    return any({left.op, right.op} == {"expectation", "number"} for left, right in sides)


def _is_a_variance_bound(claim: Term) -> bool:
    means = (x.args[0] for x in cores(claim) if x.op == "<=" and x.args[0].op == "expectation")
    return any(x.args[0].args[0].op == "power" for x in means)


def _is_a_sign(claim: Term) -> bool:
    zero_first = (core.args[0] for core in cores(claim) if core.op in ("<", "<="))
    return bool(bounded(claim)) and any(x.op == "number" and x.data == 0 for x in zero_first)


IS_ON: dict[Topic, Callable[[Term], object]] = {
    Topic.CONVEX: _is_convexity,
    Topic.DEPENDENCE: lambda claim: has_operator(claim, "independent"),
    Topic.RANGE: bounded,
    Topic.BOUNDED: lambda claim: bounded(claim) and not _is_a_sign(claim),
    Topic.SIGN: _is_a_sign,
    Topic.NUMBER: lambda claim: is_plain(claim) and claim.op != "=",
    Topic.CLASS: lambda claim: any(x.parameters.count(NATURAL) > 1 for x in random_in(claim)),
    Topic.MARTINGALE: is_conditional,
    Topic.CENTRE: _is_centring,
    Topic.SPREAD: _is_a_variance_bound,
    Topic.WEIGHTS: lambda claim: has_operator(claim, "sum") and not is_random(claim),
}


def _is_in_doubt(claim: Term, topics: Collection[Topic], *, is_inherited: bool) -> bool:
    """Whether words on one of its symbols, with these topics, may differ from a hypothesis.

    Any words on a variable keep a theorem's hypotheses on it from being inherited.
    """
    if _is_convexity(claim):
        return Topic.CONVEX not in topics and has_operator(claim.args[0], "forall")
    if has_operator(claim, "independent"):
        return is_inherited or Topic.DEPENDENCE in topics
    if is_conditional(claim):
        is_fair = any(
            x.op == "=" and x.args[0].op == "conditional" and not x.args[1].free
            for x in all_parts(claim)
        )
        falls = any(x.op == "<=" and x.args[0].op == "conditional" for x in all_parts(claim))
        needed = Topic.MARTINGALE if is_fair else Topic.PROCESS
        return is_inherited and (is_fair or falls) and needed not in topics
    if Topic.WEIGHTS in topics and (_is_a_sign(claim) or has_operator(claim, "sum")):
        return False
    if not bounded(claim):
        is_on_the_spread = has_operator(claim, "expectation") and has_operator(claim, "power")
        if not is_on_the_spread:
            return is_inherited and _is_centring(claim)
        # The variance of one component of a mixture leaves that of the whole to the claim.
        return Topic.SPREAD in topics and (is_inherited or Topic.COMPONENT not in topics)
    if Topic.BOUNDED in topics and _is_of_any_width(claim):
        return False  # a ≤ X ≤ b says no more than that
    return is_inherited or Topic.RANGE in topics


def _is_of_any_width(claim: Term) -> bool:
    ends = [side for core in cores(claim) for side in core.args if not random_in(side)]
    shifts = (x.args[1] for x in ends if x.op == "add" and x.args[0] in ends)
    is_open = any(x.result == REAL for x in claim.free - random_in(claim))
    return is_open and all(shift.free for shift in shifts)


def _may_be_called(value: Term, quantity: str, *, is_square: bool) -> bool:
    """Whether a term has the shape of a mean, a sum or the like. A median has no term."""
    operators = {part.op for part in all_parts(value)}
    is_closed_form = not any(x.parameters for x in value.free)  # as the variance p(1 - p) is
    if quantity.startswith(("sample ", "empirical ")):
        return "expectation" not in operators and "inverse" in operators
    if quantity.startswith("weighted "):
        return len({x for x in value.free if x.parameters}) > 1
    match quantity:
        case "common mean":
            return "sum" not in operators or "inverse" in operators
        case "mean" | "expectation" | "expected value" | "variance" if is_closed_form:
            return True
        case "mean" | "average" | "expectation" | "expected value":
            is_weighted = value.op == "sum" and has_operator(value, "multiply")
            return not is_square and (is_weighted or bool(operators & {"expectation", "inverse"}))
        case "variance" | "standard deviation":
            is_root = is_square or value.op == "sqrt"
            return "power" in operators and is_root == (quantity != "variance")
        case "sum" | "total" | "difference" | "range":
            return value.op in ("add", "sum", "abs")
        case "product":
            return value.op in ("multiply", "product")
        case "largest" | "maximum" | "smallest" | "minimum":
            return not operators.isdisjoint(("max", "abs"))
    return False
