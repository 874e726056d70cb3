"""Turns LaTeX mathematics into the same tokens as plain arithmetic gives."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from concentration.language.syntax.arrangement import partners
from concentration.language.syntax.numerals import NUMERAL, REPEATING, repeating_value
from concentration.language.syntax.scanner import (
    ONE_ARGUMENT,
    UNICODE_NUMBERS,
    append_number,
    scan_plain,
    unicode_number,
)
from concentration.language.syntax.tokens import FORMULA_SIGNS, SIGNS, Kind, Token, token_of
from concentration.patterns import regex

BRACED = r"\{(?:[^{}]|\{[^{}]*+\})*+\}"
LABEL = r"\{(?:[^{}\d]|\d(?![\d.])|\{(?:[^{}\d]|\d(?![\d.]))*+\})*+\}"  # holds no figure
WIDE = (
    r"(?:(?:\\[;\ ]|~)\s?){3,40}+"
    r"|\\hspace\*?\{(?:[1-9][\d.]*(?:cm|in|em)|(?:[4-9]|\d\d)(?:mm|pt))\}"
)
UNSEEN = rf"""[\s~$£€`]|\\[\s,;:!>$]|[_^]?\{{\}}|\\(?:left|right)\s*\.
    |\\(?:displaystyle|textstyle|(?:no)?limits|nonumber|notag|boxed|ensuremath|mathop
        |underline(?!\s*\{{?\s*\\?[A-Za-z]+\s*\}})|mathit|it|pounds|euro|num|(?:neg)?thinspace
        |small|tiny|(?:footnote|script|normal)size|[lL]arge|[hH]uge|(?:script){{1,2}}style|allowbreak
        |(?:en|med|thick)space|(?:math)?strut|smash|math[clr]lap|pause|alert|qty(?=\s*[(\[])
        |[bx]?cancel|middle|hline|[bB]igg?[lrm]?|fbox|lefteqn|mathrel|mathbin|eqalign|displaylines|Aboxed
        |(?:left|right)(?!\s*(?:\\?\||\\[vV]ert|[<>])))(?![A-Za-z])
    |\\operatorname\*?(?=\s*\{{\s*\\(?:math|text))
    |\\(?:rm|sf)(?![A-Za-z])(?!\s*(?:[A-Za-z]++\s*\}}|arg))
    |\(\\\#eq:[\w:./-]++\)
    |\\(?:m?kern|[hm]skip)\s*-?[\d.]++\s*[a-z]{{2}}
    |\\(?:[hv]?phantom|[hv]space\*?|label|tag\*?|(?:text)?color(?:box|\[\w+\])?|class)
        \s*{BRACED}
    |\\(?:onslide|uncover|visible)<[\d+,-]++>|\\bbox(?:\[[^\]]*+\])?|\\mathrm(?=\s*\\exp)
    |\\underset\s*\{{[^{{}}]*\\times[^{{}}]*\}}(?=\s*\{{\s*(?:[A-Za-z]'?\s*\}}|\\(?:math|text|bold|bm)))
    |\\(?:overset|underset|stackrel)\s*{LABEL}
        (?!\s*\{{?\s*(?:[A-Za-z]|\\(?:max|min|arg|sup|inf|lim|operatorname|math|text)))"""
WIDE_GAP = rf"(?:{WIDE})(?![\s\\;]*+(?:text|mbox|mathrm|[-%(]))"  # not a unit or a term
OPENING = r"(?:\\left|\\[bB]ig+l?\{?)?[(\[]"
TRANSPOSED = r"(?:\\top|\\intercal|\\(?:math(?:rm|sf)|text(?:rm|sf)?|rm|sf)\s*(?:T|\{\s*T\s*\}))"
LATEX = regex(
    rf"""(?:\ (?!\\[;\ h]|~)
      |(?=[\s~$£€`\\{{]|\(\\\#|[_^]\{{\}})
        (?!(?<=[\w%}})\]])\s?(?=\\[;\ h]|~){WIDE_GAP})(?:{UNSEEN}))*+(?:
      (?P<labelled>\\xlongequal\s*{BRACED}|\\(?:under|over)brace\s*\{{=\}}\s*[_^]\s*{BRACED})
    | (?P<sign>\\mid\ ?\\mid|\\dot\{{(?:=|\\cup)\}}|\\dot\\cup|\\not\s*(?:=|\\[a-z]+)
        |[<>=:]=|(?<=\s)!=|<<|>>|\.\.\.|[-+*/=<>)}}\]_,&]
        |(?<=\\big)\{{[()\[\]]\}}|(?<=\\Big)\{{[()\[\]]\}}|(?<=igg)\{{[()\[\]]\}}
        |(?<![_^])\{{(?:[-+=<>,]|\\(?:approx|[lg]eq?|times|cdot))\}}|\{{)
    | (?P<unslashed>(?<![A-Za-z])(?:ln|log|exp|sqrt|min|max)
        (?=\s*(?:[(\d]|\\(?:left|[bB]ig+)\(|\\d?frac|\\[\ ,;])|_\{{?[\de])
        |(?<![A-Za-z])(?:ln|log|exp)(?=\s[A-Za-z]|\s?\\(?:prod|sum|int|[a-z]+\s?[_^(]))
        |(?:Var|Cov|(?<![A-Za-z])Pr)(?=\ ?{OPENING})|Var(?=_))
    | (?P<named>(?<![A-Za-z])(?:SD|[Cc]orr|[Bb]ias|var|cov|VAR|COV|logit|det|tr|sin|cos|tanh?
        |softmax|sigmoid|diag)(?=\ ?{OPENING})|(?<=[+\ ])const(?![A-Za-z])
        |arg(?:\\[,;!\ ]|\ )?m(?:ax|in)(?![A-Za-z]))
    | (?P<spelled>\\math(?:bb|cal)\s*\{{?\s*(?P<initial>[VC])\s*\}}?
        (?:\\(?:text|mathrm)\s*\{{(?:ar|ov)\}}|ar|ov))
    | (?P<struck>I\s*\\!\s*[EPRN](?![A-Za-z]))
    | (?P<cross>(?<=\d\ )x(?=\ \.?\d))
    | (?P<letter>[A-Za-z]) | (?P<repeating>{REPEATING}) | {UNICODE_NUMBERS}
    | (?P<number>{NUMERAL}|(?<=[a-z]{{2}})\.\d++) | \s?(?P<wide>{WIDE})
    | (?P<column>(?:\(\s*\\begin\{{array\}}\s*\{{c\}}|\\begin\{{pmatrix\}})
        \s*(?P<n>\d+)\s*\\\\\s*(?P<k>\d+)\s*(?:\\\\\s*)?
        \\end(?:\{{array\}}\s*(?:\\right\s*)?\)|\{{pmatrix\}}))
    | (?P<brace>\\(?:under|over)brace\s*(?P<braced>{BRACED})\s*[_^]\s*{LABEL})
    | (?P<transposed>\^\s*(?:{TRANSPOSED}|\{{(?:\s|\\!)*{TRANSPOSED}(?:\s|\\!)*\}}))
    | (?P<bold>\\(?:bm|bold(?:symbol)?|pmb|bf|(?:math|sym)(?:bf(?:it|up)?|bold)
        (?!\s*\{{?1(?![\d.,]))|textbf(?=\s*\{{[A-Za-z]\}}))(?![A-Za-z]))
    | (?P<font>\\(?:(?:math|sym)(?:bbm|bb|ds|bf|cal|scr|frak)|(?:cal|Bbb)(?![A-Za-z]))
        \s*(?:\{{\s*(?:\w|[A-Z]{{2,3}})\s*\}}|\w)
        |\\math(?:rm\s*\w|(?:sf|tt)\s*(?:\{{\s*[A-Za-z]\s*\}}|[A-Za-z])))
    | (?P<switch>\\(?:rm|sf)\s+(?P<word>arg(?:\\[,;!\ ]|\ )?m(?:ax|in)|[A-Za-z]+))
    | (?P<text>\\(?:text(?:rm|bf|it|sf|tt|normal|up)?|[mh]box|unit|math(?:rm|sf|tt)|operatorname\*?)
        \s*(?P<words>{BRACED}))
    | (?P<aside>(?:\\\\\s*)?\\(?:short)?intertext\s*(?P<remark>{BRACED}))
    | (?P<environment>\\begin\s*\{{(?:array|alignat\*?|alignedat)\}}\s*(?:\[[tbc]\])?{BRACED}
        |\\begin\s*\{{(?:aligned|gathered)\}}\[[tbc]\]
        |\\(?:begin|end)\s*\{{[\w*]+\}})
    | (?P<row>\\\\\*?(?:\[[^\]]{{1,20}}\])?)
    | (?P<bar>\\(?:left|right)\s*(?:\\?\||\\[vV]ert|[<>]))
    | (?P<mark>\^\s*(?:\*|\\star|\\ast|\\prime
        |\{{\s*(?:\*|\\star|\\ast|(?:(?:'|\\prime)\s*){{1,4}})\}}))
    | (?P<remark_after>(?<![A-Za-z}}])(?<![Pp]\ )(?<!Pr\ )
        \(\s*\\text\s*(?P<why>\{{\s*(?:by|since|from|using|as)\s[^{{}}]*\}})\s*\))
    | (?P<side>\^\s*(?:\{{\s*[-+]\s*\}}|(?:\+|-(?![\w\\(]))(?!\s*[\d.])))
    | (?P<other>\\[A-Za-z]++|\\.|\S) | \Z)""",
    re.VERBOSE,
)

ATOMS = (Kind.NAME, Kind.NUMBER)
BEFORE_A_GROUP = {"+", "-", "*", "/", "&", ",", ")"}
ALIGNMENTS = regex(r"align|split|gather|multline|eqn|equation|math")
TWO_ARGUMENTS = {(Kind.COMMAND, "frac"), (Kind.COMMAND, "binom")}
BLACKBOARD = {"E": (Kind.FUNCTION, "E"), "P": (Kind.FUNCTION, "Pr"), "1": (Kind.NAME, "indicator")}
FONTS = {  # by a part of the command
    "cal": "script",
    "scr": "curly",
    "frak": "fraktur",
    "sf": "sans",
    "tt": "typewriter",
    "bf": "bold",
    "rm": "",
    "": "blackboard",
}
ARGUMENT = regex(r"\s*+(\\[A-Za-z]++|.)", re.DOTALL)
BRACE = regex(r"\\[{}]|[{}]")
INNER_FORMULA = regex(r"(?<!\\)\$([^$]+)\$|\\\((.+?)\\\)")  # in the words of a formula
GRID = regex(r"[vV]?matrix|cases|array")
UPRIGHT = {
    **{
        spelling[1:]: token
        for spelling, token in FORMULA_SIGNS.items()
        if token[0] == Kind.FUNCTION or token[1] in ("argmax", "argmin", "lim", "sup", "inf")
    },
    **{word: (Kind.FUNCTION, word.title()) for word in ("var", "cov", "VAR", "COV")},
    **dict.fromkeys(("Tr", "trace", "Trace"), (Kind.FUNCTION, "tr")),
    **dict.fromkeys(("const.", "Const", "Const.", "Constant", "cst"), (Kind.WORD, "const")),
    "d": (Kind.NAME, "d"),
    "Prob": (Kind.FUNCTION, "Pr"),
}


def scan_latex(text: str, start: int, end: int, *, whole: bool = False) -> list[Token]:
    """Tokens of LaTeX mathematics, without its spacing and sizes.

    Calculations are found in what is left without labels and grids. A formula that is read as a
    ``whole`` keeps them, and has the signs of sets, vectors and calculus too.
    """
    tokens: list[Token] = []
    signs = FORMULA_SIGNS if whole else SIGNS
    bold: list[tuple[int, int]] = []
    groups: list[int] = []  # the places of braces that are no argument
    while start < end and (match := LATEX.match(text, start, end)) and (group := match.lastgroup):
        found = match[group]
        begin, start = match.span(group)
        if group == "sign" or group == "other":
            kind, sign = signs.get(found) or _unlisted_sign(found)
            if found == "{" and _is_no_argument(tokens):
                groups.append(len(tokens))
            tokens.append(token_of((kind, sign, begin, start)))
        elif group == "letter":
            tokens.append(token_of((Kind.NAME, found, begin, start)))
        elif group == "number":
            start = _number(tokens, text, begin, start, end)
        elif group == "bold":
            if whole and not (bold and start < bold[-1][1]):
                bold.append((begin, _end_of_bold(text, start, end, is_switch=found == "\\bf")))
        elif whole and group == "brace":
            start = text.index("brace", begin) + len("brace")
            tokens.append(Token(Kind.COMMAND, "brace", begin, start))
        elif whole and group == "environment":
            tokens.extend(_grid(found, begin, start))
        elif whole and group == "text" and (name := _upright_name(match)):
            tokens.append(Token(*name, begin, start))
        elif whole and group == "text" and INNER_FORMULA.search(match["words"]):
            place = match.start("words") + 1
            for inner in INNER_FORMULA.finditer(text, place, start):
                tokens += _words(text, place, inner.start(), begin)
                tokens += scan_latex(text, *inner.span(inner.lastindex or 0), whole=True)
                place = inner.end()
            tokens += _words(text, place, start - 1, place)
        else:
            tokens.extend(_construct(group, match, text))
    tokens = _without_unprinted(tokens, groups) if groups else tokens
    return _emboldened(tokens, bold) if bold else tokens


def _is_no_argument(before: list[Token]) -> bool:
    if before and before[-1].kind in ATOMS:
        return not before[1:] or before[-2][:2] not in TWO_ARGUMENTS
    if not before or before[-1].kind in (Kind.OPEN, Kind.RELATION, Kind.STOP, Kind.GAP, Kind.BAR):
        return True
    return before[-1].text in BEFORE_A_GROUP


def _without_unprinted(tokens: list[Token], groups: list[int]) -> list[Token]:
    r"""Braces are not printed, so a reader of 9 - \alert{3 + 4} sees 9 - 3 + 4."""
    closing, idle = partners(tokens), set[int]()
    for first in filter(closing.__contains__, groups):
        last, outermost, place = closing[first], list[Token](), first + 1
        while place < last:
            outermost.append(tokens[place])
            place = closing.get(place, place) + 1
        signs = {token.text for token in outermost[1:]}
        beside = [*tokens[max(first - 1, 0) : first], *tokens[last + 1 : last + 2]]
        is_raised = tokens[last + 1 :] and beside[-1].text in ("^", "!", "transpose")
        is_factor = any(x.text in ("*", "/", "(") or x.kind in ATOMS for x in beside)
        is_bound = is_raised or is_factor or (first and beside[0].text == "-")
        is_sum = signs & {"+", "-"} and signs.isdisjoint(("over", "choose"))
        units = [
            y
            for x, y in pairwise([tokens[first], *outermost])
            if x.text not in ("^", "_") and (y.kind in ATOMS or y.text in ("(", "*", "/", "-"))
        ]
        is_plain = units[1:] and signs.isdisjoint(("over", "choose"))
        if (is_bound and is_sum) or (is_raised and is_plain):
            idle |= {first, last}
    return [token for place, token in enumerate(tokens) if place not in idle]


def _end_of_bold(text: str, start: int, end: int, *, is_switch: bool) -> int:
    first = ARGUMENT.match(text, start, end)
    if not is_switch and not (first and first[1] == "{"):
        return first.end() if first else start
    depth = int(is_switch)
    for brace in BRACE.finditer(text, start, end):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if not depth:
            return brace.end()
    return end


def _emboldened(tokens: list[Token], regions: list[tuple[int, int]]) -> list[Token]:
    """Bold letters are other symbols than plain ones, and bold figures the same numbers."""
    starts = [token.start for token in tokens]
    for start, end in reversed(regions):
        first, last = bisect_left(starts, start), bisect_left(starts, end)
        inside = tokens[first:last]
        is_group = len(inside) > 2 and inside[0].text == "{"
        is_argument = len(inside) > 3 and _takes_an_argument(tokens[:first])
        scripts = _scripts(inside)
        letters = (x for x in inside[1:-1] if x not in scripts)
        if is_group and not is_argument and all(x.kind == Kind.NAME for x in letters):
            inside = inside[1:-1]  # a transpose after two bold letters is that of the second
        if operator := UPRIGHT.get("".join(token.text for token in inside).strip("{}")):
            inside = [Token(*operator, start, end)]
        elif len(inside) == 1:
            inside = [inside[0]._replace(start=start, end=end)]
        tokens[first:last] = [
            token._replace(text=f"bold {token.text}")
            if token.kind == Kind.NAME
            and token.text not in ("...", "infty")
            and token not in scripts
            else token
            for token in inside
        ]
    return tokens


def _scripts(tokens: list[Token]) -> set[Token]:
    """The signs of the subscripts and superscripts, with all that stands in them."""
    closing = partners(tokens)
    starts = (place for place, token in enumerate(tokens) if token.text in ("_", "^"))
    return {x for at in starts for x in tokens[at : closing.get(at + 1, at + 1) + 1]}


def _takes_an_argument(before: list[Token]) -> bool:
    """Whether the next group may be that of a sign, or the second one of a fraction."""
    signs = (Kind.COMMAND, Kind.FUNCTION, Kind.ACCENT)
    if before and before[-1].text == "}":
        opening = {last: first for first, last in partners(before).items()}.get(len(before) - 1, 0)
        return bool(opening) and before[opening - 1][:2] in TWO_ARGUMENTS
    return bool(before) and (before[-1].kind in signs or before[-1].text in ("_", "^", "/"))


def _grid(found: str, start: int, end: int) -> Iterator[Token]:
    if grid := GRID.search(found):
        kind = Kind.OPEN if found.startswith("\\begin") else Kind.CLOSE
        yield Token(kind, grid[0], start, end)


def _upright_name(match: re.Match[str]) -> tuple[str, str] | None:
    """An operator that is set as a word, such as ``Cov`` or ``arg max``."""
    word = re.sub(r"\\[,;! ]|[\s~]", "", match["words"][1:-1])
    is_spaced = word in ("E", "P") and match["words"][1:-1].strip() != word
    return BLACKBOARD[word] if is_spaced else UPRIGHT.get(word)


def _unlisted_sign(found: str) -> tuple[str, str]:
    if found[0] == "{":
        return SIGNS[found[1:-1]]
    return Kind.RELATION if found.startswith("\\not") else Kind.OTHER, found


def _number(tokens: list[Token], text: str, start: int, end: int, limit: int) -> int:
    r"""As ``append_number``, but an argument without braces is one digit, as in ``\frac12``."""
    if tokens and tokens[-1].text == "{":
        return append_number(tokens, text, start, end, limit)
    last = tokens[-1][:2] if tokens else None
    second = len(tokens) > 1 and tokens[-2][:2] in TWO_ARGUMENTS
    if last in TWO_ARGUMENTS or second or last in ONE_ARGUMENT:
        if end == start + 1 or last not in ONE_ARGUMENT or text[end : end + 1] == "^":
            is_digit = text[start].isdecimal()
            tokens.append(
                Token(Kind.NUMBER if is_digit else Kind.OTHER, text[start], start, start + 1)
            )
            return start + 1
        # 2^10 is typeset as 2¹0, which is not what its author meant.
        tokens.append(Token(Kind.OTHER, text[start:end], start, start))
    return append_number(tokens, text, start, end, limit)


def _construct(group: str, match: re.Match[str], text: str) -> Iterator[Token]:
    found, (start, end) = match[group], match.span(group)
    if group == "repeating":
        value = repeating_value(found)
        yield Token(Kind.RATIO, f"{value.numerator}/{value.denominator}", start, end)
    elif group == "column":
        yield Token(Kind.COMMAND, "column", start, start + 1)
        yield Token(Kind.NUMBER, match["n"], *match.span("n"))
        yield Token(Kind.NUMBER, match["k"], *match.span("k"))
    elif group == "labelled":
        yield Token(Kind.RELATION, "=", start, end)
    elif group == "cross":
        yield Token(Kind.OPERATOR, "*", start, end)
    elif group == "unslashed":
        yield Token(Kind.FUNCTION, found, start, end)
    elif group == "brace":
        yield from scan_latex(text, *match.span("braced"))
    elif group == "text":
        yield from _words(text, match.start("words") + 1, end - 1, start)
    elif group == "remark_after":
        yield Token(Kind.GAP, "quad", start, start)
        yield from _words(text, match.start("why") + 1, match.end("why") - 1, start)
    elif group == "aside":
        yield Token(Kind.GAP, "&", start, start)
        yield from scan_plain(text, match.start("remark") + 1, end - 1)
        yield Token(Kind.GAP, "row", end, end)
    elif group == "named" or group == "switch":
        word = re.sub(r"\W", "", match["word"] or found)
        plain = Kind.NAME if len(word) == 1 or group == "named" else Kind.WORD
        yield Token(*(UPRIGHT.get(word) or BLACKBOARD.get(word, (plain, word))), start, end)
    elif group == "spelled":
        yield Token(Kind.FUNCTION, "Var" if match["initial"] == "V" else "Cov", start, end)
    elif group == "struck":
        yield Token(*_styled_letter(rf"\mathbb {found[-1]}"), start, end)
    elif group == "font":
        yield Token(*_styled_letter(found), start, end)
    elif group == "environment":
        if not ALIGNMENTS.search(found):
            kind = Kind.OPEN if found.startswith("\\begin") else Kind.CLOSE
            yield Token(kind, "matrix" if "matrix" in found else "rows", start, end)
    elif group == "row":
        yield Token(Kind.GAP, "row", start, end)
    elif group == "wide":
        yield Token(Kind.GAP, "quad", start, end)
    elif group == "bar":
        sign = "‖" if found.endswith(("\\|", "Vert")) else "|"
        sign = {"<": "⟨", ">": "⟩"}.get(found[-1], sign)
        yield Token(Kind.OPEN if "left" in found else Kind.CLOSE, sign, start, end)
    elif group == "side":
        yield Token(Kind.MARK, "+" if "+" in found else "-", start, end)
    elif group == "transposed":
        yield Token(Kind.MARK, "transpose", start, end)
    elif group == "mark":
        for mark in "'" * (found.count("'") + found.count("prime")) or "*":
            yield Token(Kind.MARK, mark, start, end)
    else:
        yield from unicode_number(found, start, end)


def _styled_letter(found: str) -> tuple[str, str]:
    letter = found.partition("{")[2].strip("} \t\n") or found[-1]
    font = next(font for part, font in FONTS.items() if part in found[:-1])
    if letter in BLACKBOARD and font in ("blackboard", "bold", "sans"):
        return BLACKBOARD[letter]
    if letter.isdecimal():
        return Kind.NUMBER, letter
    return Kind.NAME, f"{font} {letter}".lstrip()


def _words(text: str, start: int, end: int, command: int) -> Iterator[Token]:
    r"""The inside of ``\text{...}``, where letters are words and not symbols."""
    tokens = scan_plain(text, start, end)
    if len(tokens) == 1 and tokens[0].kind != Kind.NUMBER:
        kind, word = tokens[0][:2]
        is_labelled = text.startswith(("_\\mathrm", "_\\text"), end + 1)
        upright = BLACKBOARD.get(word) if word in "EP" and not is_labelled else None
        if kind == Kind.NAME and word != "e" and text.startswith("\\text", command):
            kind = Kind.WORD
        yield Token(*(upright or (kind, word)), command, end + 1)
        return
    if len(tokens) > 1 and tokens[0].text in ("(", "["):
        yield Token(Kind.GAP, "quad", command, command)  # a remark, and not a factor
    for token in tokens:
        if token.kind in (Kind.NAME, Kind.FUNCTION):
            yield token._replace(kind=Kind.WORD)
        elif token.text != "\\":  # of \%, \$ and \#
            yield token
