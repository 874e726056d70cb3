"""Scans the parts of a text that hold digits, and marks where one clause ends and the next begins.

Prose and formulas join in one stream of tokens, so that ``$2 + 3$ = 5`` is a chain.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from operator import itemgetter

from concentration.gate.manuscript.document import Formula
from concentration.gate.manuscript.numerals import with_decimal_commas
from concentration.gate.manuscript.units import CURRENCIES, UNITS, unit_at
from concentration.language.syntax.numerals import SUPERSCRIPTS
from concentration.language.syntax.rows import join_rows
from concentration.language.syntax.scanner import scan_plain
from concentration.language.syntax.tex import scan_latex
from concentration.language.syntax.tokens import GREEK, Kind, Token, token_of
from concentration.language.syntax.tree import Span
from concentration.patterns import regex

DIGIT = regex(r"[\d¼-¾⅐-⅞¹²³⁰⁴-⁹]")
# A blank line, or the words between two words: no arithmetic crosses either.
QUIET = regex(
    r"[\s,.](?:(?<=\n)[ \t]*+\n|(?<=[A-Za-z]{2}[\s,.])(?:(?<=\s)|\s)"
    r"(?!(?<=\bis\s)at\s(?:most|least)\s*+(?:\d|\Z))[A-Za-z\s,.]*\s(?=[A-Za-z]{2}))"
)
DIGITS_AT_A_COMMA = regex(r",(?<=\d,)\d")
LIMIT_WORDS = regex("most|least")

# Words before a formula, which need no scanning.
LEAD_IN = regex(r"(?:[A-Za-z\s,.:]|\{[A-Za-z ]*+\})*+(?<=\s)")
NEXT_CLAUSE = regex(r"[.,;](?:\s[A-Za-z\s,.:]*)?")  # nor do those after it
LONE_NUMBER = regex(r"\s*+(?:[A-Za-z]++\s++)?([0-9]++(?:\.[0-9]++)?)(?:\s++[A-Za-z]++)?\s*+")
RESTATEMENT = regex(
    r"(?:\ *(?:\\[ ,;:]|~)[\\ ,;:~]*\([\d.]+(?:\\?%)?\)|\ *\([\d.]+\\?%\))"
    r"(?!\s*(?:[-+*/=^(]|\\[acft]))"
)
FACTOR = regex(r"\d(?:x|×|\\times)[$`*]*\s(?:[a-z]+er|more|less|as|the|speed-?up)\b")

CURRENCY = regex(r"([$£€¥]|\\pounds|\\euro)(?:\ |\\,)?")
POWER_OF_A_UNIT = regex(r"(?:\^[{(]?([-−]?[1-9])(?:[})]|(?!\.?\d))|(⁻?[¹²³⁴]))")

NO_UNITS = {*GREEK.split(), "i", "j", "e", "or", "and"}  # though spelled out or upright
UNIT_KINDS = {Kind.NAME, Kind.WORD}
MAY_END_A_CLAUSE = {"!", "x", "*"}
OPERAND_ENDS = {Kind.NUMBER, Kind.RATIO, Kind.NAME, Kind.WORD, Kind.CLOSE, Kind.POSTFIX, Kind.OTHER}
OPENING = {Kind.OPEN, Kind.FUNCTION, Kind.COMMAND}
OPERAND_STARTS = OPERAND_ENDS - {Kind.CLOSE, Kind.POSTFIX} | OPENING

NO_TOKEN = Token(Kind.STOP, "", 0, 0)

Piece = tuple[int, int, bool]  # its start, its end, and whether it is a formula


class Passage:
    """The tokens of some neighbouring pieces, with a STOP between clauses and units set aside."""

    def __init__(self, text: str, pieces: list[Piece]) -> None:
        self.text = text
        self.tokens: list[Token] = []
        self.units: dict[int, str] = {}  # by where the number's token ends
        self._last = NO_TOKEN  # also if it was set aside
        self._in_unit = False
        self._power_end = 0  # of the last unit that has one
        self._closed = False  # whether a formula that is a whole statement came last
        self._is_awaiting = False  # whether one that ends in an operator did
        self._pieces = pieces
        has_comma = DIGITS_AT_A_COMMA.search(text, pieces[0][0], pieces[-1][1])
        is_worded = LIMIT_WORDS.search(text, pieces[0][0], pieces[-1][1])
        for start, end, is_formula in pieces:
            if is_formula:
                tokens = scan_latex(text, start, end)
                if has_comma:
                    tokens = with_decimal_commas(tokens, text, in_prose=False)
                if Kind.GAP in map(itemgetter(0), tokens):
                    tokens = join_rows(tokens)
                self._add_formula(_with_units(tokens, text))
            elif start < end:
                tokens = scan_plain(text, start, end)
                if has_comma:
                    tokens = with_decimal_commas(tokens, text, in_prose=True)
                self._add(_with_worded_relations(tokens) if is_worded else tokens, in_prose=True)

    @cached_property
    def _currency_signs(self) -> list[re.Match[str]]:
        """A dollar that delimits a formula stands in no piece."""
        return [sign for each in self._pieces for sign in CURRENCY.finditer(self.text, *each[:2])]

    def currencies(self, start: int, end: int) -> tuple[str, ...]:
        """Those whose signs stand in a stretch or at its ends."""
        if not (signs := self._currency_signs):
            return ()
        first = bisect_left(signs, start, key=re.Match.end)
        last = bisect_left(signs, end + 2, key=re.Match.start)
        return tuple(CURRENCIES[sign[1]] for sign in signs[first:last])

    def _add_formula(self, tokens: list[Token]) -> None:
        if not tokens:
            return
        is_statement = Kind.RELATION in map(itemgetter(0), tokens)
        goes_on = tokens[0].kind in (Kind.RELATION, Kind.OPERATOR) and tokens[0].text != "-"
        is_awaited = self._last.kind == Kind.RELATION or self._is_awaiting
        if goes_on:
            self._closed = False
        elif (is_statement and not is_awaited) or self._last.kind in OPERAND_ENDS:
            is_unit = tokens[0].kind in (Kind.WORD, Kind.POSTFIX) and not is_statement
            if not is_unit:
                self._stop(tokens[0].start)
        self._add(tokens, in_prose=False)
        self._is_awaiting = tokens[-1].kind == Kind.OPERATOR and self._last is tokens[-1]
        self._closed = is_statement and not self._is_awaiting

    def _add(self, tokens: list[Token], *, in_prose: bool) -> None:
        self._is_awaiting = self._is_awaiting and not tokens
        for index, token in enumerate(tokens):
            if token.text == "pi" and self._last.kind == Kind.NUMBER:
                token = token._replace(kind=Kind.NAME)
            last, kind = self._last, token.kind
            may_be_unit = self._in_unit or (kind in UNIT_KINDS and last.kind == Kind.NUMBER)
            if may_be_unit and self._is_unit(token, tokens, index, in_prose):
                self._last = token
                continue
            if token.text in MAY_END_A_CLAUSE and self._ends_a_clause(tokens, index, in_prose):
                self._stop(token.start)
                continue
            if last.kind in OPERAND_ENDS:
                if token.text == "(" and not in_prose and self._is_restatement():
                    self._stop(token.start)
                elif kind == Kind.OPERATOR:
                    if self._closed or (in_prose and self._is_sign(token)):
                        self._stop(token.start)
                elif kind in OPERAND_STARTS and (self._in_unit or self._parts(token, in_prose)):
                    self._stop(token.start)
            self._in_unit = self._closed = False
            self.tokens.append(token)
            self._last = token

    def _stop(self, offset: int) -> None:
        self._last = token_of((Kind.STOP, "", offset, offset))
        self.tokens.append(self._last)
        self._in_unit = False

    def _follows_a_result(self) -> bool:
        kinds = [each.kind for each in self.tokens[-3:] if each.text != "%"]
        return kinds[-2:] == [Kind.RELATION, Kind.NUMBER]

    def _ends_a_clause(self, tokens: list[Token], index: int, in_prose: bool) -> bool:
        """As the sign does in "so 2 + 3 = 5!" and in "120/2 = 60× faster"."""
        if tokens[index].text != "!":
            return bool(FACTOR.match(self.text, self._last.end - 1)) and self._follows_a_result()
        following = tokens[index + 1 : index + 2]
        goes_on = any(each.kind in (Kind.OPERATOR, Kind.RELATION) for each in following)
        return in_prose and (self._closed or (self._follows_a_result() and not goes_on))

    def _is_restatement(self) -> bool:
        r"""As in "= 0.25\ (25\%)", which is no product."""
        return self._follows_a_result() and bool(RESTATEMENT.match(self.text, self._last.end))

    def _is_sign(self, token: Token) -> bool:
        """A minus with space before it and none after it starts a new number."""
        return (
            token.text == "-"
            and any(map(str.isspace, self.text[self._last.end : token.start]))
            and not self.text[token.end : token.end + 1].isspace()
        )

    def _parts(self, token: Token, in_prose: bool) -> bool:
        """Whether two operands side by side belong to different clauses."""
        last = self._last
        if last.kind == Kind.WORD:
            return last.end < token.start if in_prose else token.text not in ("(", "[")
        if not in_prose:
            return token.kind == Kind.WORD
        if Kind.OTHER in (last.kind, token.kind):
            return True
        takes_one = token.kind in (Kind.FUNCTION, Kind.RATIO) or token.text == "pi"
        is_coefficient = takes_one and last.kind == Kind.NUMBER
        inside = [each.kind for each in self.tokens[-3:]]
        is_coefficient |= inside == [Kind.FUNCTION, Kind.OPERATOR, Kind.NUMBER]  # as in log_2 8
        is_factor = inside == [Kind.OPERATOR, Kind.NUMBER, Kind.CLOSE]
        is_factor |= last.text == "pi" and inside[-2:] == [Kind.NUMBER, Kind.NAME]
        is_factor &= token.text == "("
        gap = self.text[last.end : token.start]
        return bool(gap) and not ((is_coefficient or is_factor) and gap == " ")

    def _is_unit(self, token: Token, tokens: list[Token], index: int, in_prose: bool) -> bool:
        """Set aside the word after a number, and the rest of "tokens / sec" or "cm^2"."""
        after = tokens[index + 1] if index + 1 < len(tokens) else None
        if self._in_unit:
            if token.start < self._power_end or self._last.kind == Kind.OPERATOR:
                return True
            if token.text == "^" and (power := POWER_OF_A_UNIT.match(self.text, token.start)):
                self._raise_unit(power[1] or power[2].translate(SUPERSCRIPTS), power.end())
                return True
            return token.text == "/" and bool(after and _is_unit_word(after, in_prose))
        is_magnitude = token.text in ("K", "M", "B") and not after
        is_letter = in_prose and self.units and token.text in "JNVAW" and self._follows_a_result()
        if not (is_magnitude or is_letter or _is_unit_word(token, in_prose)):
            return False
        if after and after.text in ("(", "_") and (after.start == token.end or not in_prose):
            return False
        gap = self.text[self._last.end : token.start].strip("$\\)`*")
        if in_prose and len(gap) != 1 and not (is_letter or token.text in UNITS):
            return False  # it is a symbol, as in 2mt, or the next column of a listing
        if token.kind == Kind.NAME and gap and after and after.kind == Kind.RELATION:
            return False
        self.units[self._last.end] = unit_at(self.text, self._last.end, token.text)
        self._in_unit = True
        return True

    def _raise_unit(self, exponent: str, end: int) -> None:
        """A cm² has another scale than a cm. The square in m/s² leaves that of m as it is."""
        self._power_end, number = end, self.tokens[-1].end
        raised = f"{self._last.text}^{exponent.replace('−', '-')}"
        if self.units[number] == self._last.text and raised in UNITS:
            self.units[number] = raised


def _with_worded_relations(tokens: list[Token]) -> list[Token]:
    """Make a relation of "is at most" and of "is at least"."""
    for index in reversed(range(len(tokens) - 2)):
        match words := tokens[index : index + 3]:
            case [(_, "is", start, _), (_, "at", _, _), (_, "most" | "least", _, end)]:
                sign = "<=" if words[2].text == "most" else ">="
                tokens[index : index + 3] = [Token(Kind.RELATION, sign, start, end)]
    return tokens


def _with_units(tokens: list[Token], text: str) -> list[Token]:
    r"""Make a word of the unit that ends "= 20ms", "= 3 \mu s" or "= 2\,\mathrm{m}"."""
    if not tokens or tokens[-1].kind not in (Kind.NAME, Kind.WORD):
        return tokens
    for size in (3, 2, 1):
        head, tail = tokens[-size - 2 : -size], tokens[-size:]
        if [token.kind for token in head] == [Kind.RELATION, Kind.NUMBER]:
            word = "".join(token.text for token in tail).replace("mu", "μ")
            is_upright = text.startswith("\\mathrm", tail[0].start)
            if word in UNITS and (size > 1 or is_upright) and tail[0].kind == Kind.NAME:
                return [*tokens[:-size], Token(Kind.WORD, word, tail[0].start, tail[-1].end)]
    return tokens


def _is_unit_word(token: Token, in_prose: bool) -> bool:
    is_letter = in_prose and token.kind == Kind.NAME and token.text in "smgkKMBGThL"
    return (token.kind == Kind.WORD and token.text not in NO_UNITS) or is_letter


def lone_number(text: str, pieces: list[Piece]) -> Token | None:
    """Most passages are a cell or some words with one plain number, and need no scanning."""
    start, end, is_formula = pieces[0]
    lone = LONE_NUMBER.fullmatch(text, start, end) if len(pieces) == 1 else None
    if not lone or (is_formula and lone[1] != lone[0]):
        return None
    return token_of((Kind.NUMBER, lone[1], *lone.span(1)))


def passages(text: str, formulas: list[Formula], cells: list[Span]) -> Iterator[list[Piece]]:
    """Each stretch that holds a digit, and across whose ends no arithmetic runs."""
    pieces: list[Piece] = []
    for piece in _pieces(text, formulas, cells):
        if piece:
            pieces.append(piece)
        elif pieces:
            if DIGIT.search(text, pieces[0][0], pieces[-1][1]):
                if not pieces[0][2] and LEAD_IN.fullmatch(text, pieces[0][0], pieces[0][1]):
                    del pieces[0]
                last = pieces[-1]
                if len(pieces) > 1 and not last[2] and NEXT_CLAUSE.fullmatch(text, *last[:2]):
                    del pieces[-1]
                yield pieces
            pieces = []


def _pieces(text: str, formulas: list[Formula], cells: list[Span]) -> Iterator[Piece | None]:
    """Prose and formulas in turn, with None wherever a passage ends."""
    inserts: list[tuple[int, int, Formula | None]] = [(*f.with_delimiters, f) for f in formulas]
    inserts += [(edge, edge, None) for cell in (*cells, [len(text)]) for edge in cell]
    position = 0
    for start, end, formula in sorted(inserts, key=itemgetter(0, 1)):
        if start > position and not text[position:start].isspace():  # a display may continue one
            for quiet in QUIET.finditer(text, position, start):
                yield position, quiet.start(), False
                yield None
                position = quiet.end()
            yield position, start, False
        yield (*formula.span, True) if formula else None
        if end > position:
            position = end
