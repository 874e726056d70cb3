"""What, in the text around a chain, shows that it may not be the whole or ordinary arithmetic."""

import re

from concentration.gate.manuscript.cues import Cue, Cues
from concentration.patterns import regex

OPERATOR_WORDS = r"""plus|minus|times|(?:divided|multiplied)\sby|mod|modulo|choose|twice|root
    |squared|cubed|factorial|ln|log|sqrt|exp|remainder"""
BETWEEN_OPERANDS = r"over|to\sthe|out\sof"  # which are plain prepositions anywhere else
SPACING = r"(?:[\s}~]|\\[,;\ ])*"
LEGENDRE = r"(?:\\left)?\((?:\\[dt]?frac(?:\{-?\d+\}|\d)\{?|-?\d+/)\d*[13579]\}?(?:\\right)?\)"
STYLE = r"\\(?:(?:text)?color\{[^{}]*\}|(?:math|text)?bf|bm|boldsymbol|underline|overset\{\d\})"
CONNECTIVE = r"\\(?:land|lor|wedge|vee|lnot|neg)\b"
IN_TEXT = r"[\s$~]*(?:\\(?:text|mbox)\{\s*)?"

# Each example ends where the chain starts.
BEFORE = Cues(
    Cue("an operator in words", rf"\b(?:{OPERATOR_WORDS}){SPACING}", "3 times "),
    Cue(
        "a preposition between operands",
        rf"(?:[\d%)${{]|\b[b-z])\s?(?:{BETWEEN_OPERANDS}){SPACING}",
        "3 out of ",
    ),
    Cue(
        "a part of something",
        rf"(?:(?:\d|%|percent|half|thirds?|quarters?|root|log|square)\sof|\{{\s*of){SPACING}",
        "20% of ",
    ),
    Cue("a factor in brackets", r"[-+*/]\ ?[\d.]+(?:\ ?pi|π)?\)\ ", "(1 + 2) "),
    Cue("a function that is applied", r"[λ\\][a-z\ ]+\..*\)(?:\\?[,;\ ])?", "(λx. x + 1) "),
    Cue("an index or an interval", r"\d\]\ ?", "[0.27; 0.62] "),
    Cue("an indicator", r"(?<!\\)\[|[1I]\}?(?:\\left)?\(", "1("),
    Cue("code", r"\\(?:kbd|[A-Za-z]*[cC]ode|tt)\b\ ?\{?|<-\ ?", r"\kbd{"),
    Cue("dots", r"[-+*]\ ?(?:\.\.\.|…|\\[lc]?dots)[{}$\ ]*", "+ ... "),
    Cue(
        "an operator in the cell or line before",
        r"[-+*]\s*&\s*|[\d)]\ ?(?:\+|\\times|\\cdot)(?:[\s${}]|\\(?:[\\()]|newline|linebreak))+",
        "10 + & ",
    ),
    Cue("a negation", r"\\(?:neg|lnot)\s*\(", r"\neg("),
    Cue("a list or a ratio", r"\d[,:'.]|\d\ :\ |\}\{\d+\}\ ?:\ ?", "3:"),
    Cue("a number set apart", r"\d(?:\\[,;\ ]|~)+", r"3\,"),
    Cue("a decimal that was wrapped", r"=\ ?\d+\.\n[\ \t]*", "x = 26.\n"),
    Cue("another operator", r"(?:[\u2190-\u2aff](?<![•→⇒∴])|\d\ \([x+]\))\ ?", "3 ⊕ "),
    Cue("a command between operands", r"\d\$?\ ?(?:\\[A-Za-z]+(?:\{\})?|–)[\\$\ ]*", r"2 \by "),
    after=r"\Z",
)
# Each looks both ways from where the chain starts. The example has a | there.
GOING_ON = Cues(
    Cue("the arguments of a styled name", r"(?:(?<=\w[*_$}])|(?<=\w[*_$}]{2}))\(", "*t*|(12)"),
    Cue("a second index", r"(?<=\])\[", "a[1]|[2]"),
    Cue("a command's argument", r"(?<=[A-Za-z])\{[^{}]*\}\s*[=<>+]", r"\prob|{1/2} = 3"),
    Cue("the rest of a number", r"(?<=[\d%]\ )(?:\d{3}\b|\d+/\d|[^\d.])", "1 |1/2"),
    Cue("the rest of a long number", r"(?<=\d\n)\.?\d{20}", "1\n|" + "2" * 20),
    Cue("more thousands", r"(?<=\d,\ )\d{3}(?![\d.])", "1, |000"),
    Cue("a term", r"\+|(?:(?<=[)\]}])|(?<=[)\]}]\s))-", "f(x) |- 2"),
    Cue("the dash of an item or a prompt", r"(?<![^\n?|])-\ \d", "|- 3 + 1"),
    Cue("a carry", r"(?<=\\overset\{\d\})\{?\d", r"\overset{1}|{2}7"),
    Cue("an item's number", r"\(\d\)(?:\\[,;\ ]|~)", r"|(3)\; 2"),
)
# Each example starts where the chain ends.
AFTER = Cues(
    Cue("a list or a ratio", r"\ ?[,:']\d|\.\d|(?:\ :\ |\{:\}|\\colon\ ?)\d", ":4"),
    Cue("more digits", r"(?<!%)(?:\ \d|,\ \d{3}\b)|\.\\(?:dot\b|,\d)", " 001"),
    Cue(
        "a change",
        r"(?<=%)(?:\$|\\\))?\s(?:lower|less|fewer|smaller|decrease|reduction|drop|decline)",
        "% lower",
    ),
    Cue("another operator", r"\ ?[°⊕⊗!]", "°"),
    Cue("a symbol", r"\ [nxyzα-ω]\b", " n"),
    Cue(
        "the results of other calculations, or a range",
        r"\$?(?:(?:,|\sand)\s\$?-?\d[\d.]*+(?:\$[.,]|(?<=\.)\s|\$?,?\srespectively|\$\Z)|–\$\d)",
        " and 4 respectively",
    ),
    Cue("a size", r"[^.=]{0,30}\bin\s(?:absolute\s|magnitude)", " in absolute value"),
    Cue("a time or a shape", r"\$?\s(?:o.clock|matrix|[ap]\.?m\b)", " o'clock"),
    Cue("a factor in brackets", r"\ *(?:\\[ ,;:]|~)+\([\d.]+\)", r"\,(3)"),
    Cue("a part of something", rf"\ (?:of|in)\s(?:\d|half)|{IN_TEXT}of\s*\}}", " of 20"),
    Cue(
        "one in many", r"\$?\sin\s(?:a|every)\s(?:hundred|thousand|[mb]illion|\d)", " in a million"
    ),
    Cue(
        "odds",
        r"""(?<![\d.]\d)(?<!%)[\s$-]+(?:\\text\{\s*)?(?:to|(?:chances?\s)?in)[\s$}-]+\d
            |[\s$-]+to[\s$-]+1\b(?![.,]\d)""",
        " to 4",
    ),
    Cue(
        "an operator in words",
        rf"{IN_TEXT}(?:(?:{OPERATOR_WORDS}|{BETWEEN_OPERANDS})[\s}}$~]+\d|squared|cubed)",
        " times 2",
    ),
    Cue(
        "a rate",
        rf"""{IN_TEXT}(?:(?:[a-z]+\s){{0,2}}(?:per|(?:for|in)\severy)[\s}}$~]+
            (?:cent|mil|hundred|thousand|[mb]illion|\d)|pp[mb]\b|basis)""",
        " cases per 100,000",
    ),
)
OTHER_ARITHMETIC = Cues(
    Cue("a modulus", r"\bmod(?:ulo|ular)?\b|\\[pb]mod|\bcongruen", "modulo 5"),
    Cue(
        "another base",
        r"""\bbase[-\ ~]\$?(?!10)(?:\d|two|three|four|five|six|seven|eight|nine|twelve)
            |\b(?:octal|hex|hexadecimal|ternary)\b""",
        "in base 8",
    ),
    Cue(
        "a computer's integers",
        r"\b(?:integer|floor)\sdivision|\btwo's.complement|\bwrap(?:s|ping)?\s(?:around|to)"
        r"|\boverflows?\b|\bunsigned",
        "by integer division",
    ),
    Cue(
        "a finite ring",
        r"""(?:\\(?:math(?:bb|bf)|Bbb|bf)\ ?\{?|\\)[ZF]\}?\}?(?:_|\s?/)|\b[ZF]_\{?\d|GF\}?\(
            |/\s?\{?\\(?:math(?:bb|bf)|bf)?\ ?\{?Z|\bthis\sring
            |\bfinite\sfield|\bclock\sarithmetic|\bon\sa\s(?:[\w-]+\s)?clock|semiring|tropical
            |\bcharacteristic\s\$?[\dp]\b|\bU\(\d+\)|\b(?:cyclic|multiplicative|additive)\sgroup
            |\b(?:binary|this)\soperation\b|\bCayley\stable|\bmonoid|\bsemigroup""",
        r"in \mathbb{Z}_7",
    ),
    Cue(
        "a symbol that looks like arithmetic",
        r"\b(?:Legendre|Jacobi)\ssymbol|\bpermutations?\s\$?\(|\bcycle\s(?:notation|type)|\bnim[-\s]sum"
        r"|\bmediant|\bFarey|\bquadratic\s(?:residue|reciprocity)",
        "the Legendre symbol",
    ),
    Cue(
        "a product of representations",
        r"\birreps?\b|\birreducible\srep|\btensor\sproduct|\bClebsch|\bmultiplet|\bangular\smoment",
        "the tensor product",
    ),
    Cue(
        "an operation on strings",
        r"\bconcatenat|\bxor\b|\bexclusive[-\s]or\b|\bbitwise|\binverse\spermutation",
        "the concatenation",
    ),
    flags=re.IGNORECASE,
)
# These hold only for a remainder by 7, 12, 24, 26 or 360.
ON_A_DIAL = Cues(
    Cue("a clock or a circle", r"\b(?:hours?|dial|angles?|degrees)\b|\d\W?[ap]m\b", "as angles"),
    Cue("a week or an alphabet", r"[a-z]days?\b|cipher|caesar|\b(?:en|de)crypt", "on Friday"),
    flags=re.IGNORECASE,
)
# These hold only for residues of one small modulus.
ALGEBRA = Cues(
    Cue(
        "a word of algebra",
        r"""\b(?:(?:sub)?(?:ring|field)s?|subgroups?|abelian|residues?|cosets?|generators?|inverses?
            |primitive|zero.divisors?|nilpotent|idempotent|Cayley|ciphers?|checksums?|codewords?)\b""",
        "the inverse",
    ),
)
REDEFINED = Cues(
    Cue(
        "an operation that the text defines",
        r"""(?:[Dd]efin|[Oo]perat(?:ion|or))[^.]{0,100}?(?<![\w\\])
            (?P<left>[a-z])\ ?(?:[*+]|\\(?:ast|cdot|times)\ )\ ?(?P<right>[a-z])\ ?:?=
            (?=[^$=]{0,30}(?P=left))(?=[^$=]{0,30}(?P=right))""",
        "Define $a * b = a + b + ab$",
    ),
)
# Each example is a member that stands between two relations.
GAPS = Cues(
    Cue("a row with its own relation", r"\\\\\s*[-+][^&]*\Z", r"5 \\ -4 + 1"),
    Cue("a cell with a sign", r"\d\s*&\s*[-+]\d", "5 & -4 + 1"),
    Cue("a wide space", r"\\hspace|\\hfill|(?:(?:\\[\ ;]|~)\ ?){2}", r"6 \hspace{1cm} -2"),
)
# Each example is all from one member to the next.
SIDE_BY_SIDE = Cues(
    Cue("an arrow or a ±", r"[-=]>|\d\ \+-\ \d", "5 => 10"),
    Cue(
        "a word before the sign", r"\ (?:to|of|in|for|with|by|at|and|or|vs\.?)\ [<>≤≥≈]", "7 to ≤4"
    ),
    Cue("a later column", r"\\\\\s*+(?:&\s*+){3}", r"2 + 3 & b &= 4 + 4 \\ & & &= 8"),
)
NEXT_COLUMN = Cues(Cue("a second chain", r"[\s,]*\\q?quad\s*(?:=|\\approx)", r" \quad = 8"))
# These hold only beside a chain in prose: the gate did not learn what makes this a formula.
NO_SYMBOL = r"(?!item|part|question|par\b|noindent|q?quad|hline|end|begin|new|foot|small|text[^mt])"
SYMBOL_BEFORE = Cues(Cue("a symbol", rf"(?:\\{NO_SYMBOL}[A-Za-z]+|[_^]\S+)\ *\Z", r"\beta "))
SYMBOL_AFTER = Cues(Cue("a symbol", rf"\ ?\\{NO_SYMBOL}[A-Za-z]", r" \epsilon"))
# These hold only for a chain with an e or a π.
GIVEN_A_VALUE = Cues(
    Cue(
        "a variable",
        r"(?<![\w\\^])(?:e\ ?=|(?:\\pi|π)\ ?[=<])\ ?(?:0?\.\d|\\[dt]?frac\{?\d)",
        r"\pi = 0.3",
    ),
)
# These hold only for a chain in which an x between digits was taken for a times sign.
NUMBERED = Cues(Cue("a variable", r"(?<![\w)])x\d", "x1"))
# These hold only for a root, a power or the like, and a result within a tenth of its value.
APPROXIMATED = Cues(
    Cue(
        "a method of approximation",
        r"""\b(?:lineari[sz]|tangent\sline|Taylor|Maclaurin|Newton|Stirling|Euler's\smethod|Simpson
            |trapezoid|midpoint\srule|Riemann\ssum|differentials|partial\ssum|bisection|interpolat
            |step\ssize|rule\sof\s(?:thumb|\d\d)|first.order|iterat(?:ing|es)|(?:simulat|estimate|terms)[^.]{0,80}\\pi\s*\\approx
            |convergents?\b|Monte\sCarlo|Archimedes|Babylonian|Buffon|(?:our|this)\s(?:estimate|approximation)
            |(?:linear|quadratic|order|Poisson|normal|the|better)\sapproximation)""",
        "By Stirling's formula",
    ),
    flags=re.IGNORECASE,
)
# These hold only for a result whose digits are right.
SCALED = Cues(
    Cue(
        "a scale",
        r"(?i:\bin\s(?:\W{1,2}\s?)?(?:(?:thousand|[mb]illion)s|per\s?cent|000s)|\(in\s\\?%\)"
        r"|\bprice\sindex|\bdeflator|\bbase\s100\b)",
        "in thousands",
    ),
)
# These hold only for a result that ends in zeros.
COARSE = Cues(
    Cue("few digits", r"\bnearest\s|\bsig(?:nificant|\.)?\s(?:fig|dig)|\d\ ?s\.?f\b", "2 s.f."),
    Cue("a hedge", r"\b(?:[Rr]oughly|[Aa]pproximately|[Aa]bout|envelope)\b", "roughly"),
)
# These hold only for a result that is the next whole number.
NEEDED = Cues(
    Cue(
        "a rounding",
        r"\bround(?:s|ed|ing)?\s(?:\w+\s)?up|\bceiling|\bpigeonhole|\bnext\s(?:whole|integer)",
        "round up",
    ),
    Cue(
        "a least number",
        r"\bsample\ssize|\bat\sleast|\bneed|\brequire|\bsuffic|\bn\s*(?:[=≥>]|\\ge)|\b(?:bits|questions|batches|percentile|quartile|NNT)\b",
        "the sample size",
    ),
    flags=re.IGNORECASE,
)
# These hold only for a result that is the whole number below the value.
COUNTED = Cues(
    Cue("a rounding", r"\bround(?:s|ed|ing)?\s(?:\w+\s)?down|\bfloor|\btruncat", "round down"),
    Cue(
        "a whole quotient",
        r"\b(?:remainder|quotient|left\sover|ind(?:ex|ices)|mid|integers?\b|int\b|batches|stride)"
        r"|\b(?:multiples\sof|divisible)"
        r"|\d\$?\s(?:full|whole|complete|(?:decimal\s)?digits)\b",
        "the index",
    ),
    flags=re.IGNORECASE,
)
# These hold only for a comparison with no decimals.
REFUTED = Cues(
    Cue(
        "shown in order to refute something",
        r"""\b(?:(?:can)?not|no|fail\w*|false|would|violat\w+|impossible|infeasible
            |reads|says|predicate|counterexample)\b|n't\b""",
        "which cannot be",
    ),
    Cue(
        "in an order of its own",
        r"\b(?<!\bin\s)order(?:s|ings?)?\b|\b(?:rank|prefer|poset|lexicograph)",
        "the ranking",
    ),
    flags=re.IGNORECASE,
)
# These hold only for a result that is a product of whole numbers.
SHAPES = Cues(
    Cue("a shape", r"(?i:\b(?:shapes?\b|broadcast|matri[xc]|tensor|receptive))", "the shape"),
)
# These hold only for a chain of 0s and 1s.
BITS = Cues(Cue("bits", r"(?i:\b(?:binary|Boolean|bits?|strings?)\b)", "a string"))
# These hold only if one side is a number of 0s and 1s.
IN_BINARY = Cues(
    Cue(
        "binary", r"(?i:\bin\sbinary|\bbinary\s(?:expan|fraction|notation|number|rep))", "in binary"
    ),
)
# These hold only for a chain as short as 2 + 2 = 5.
LOGIC = Cues(
    Cue(
        "a word of logic",
        r"""\b(?:false(?![-\ ](?:alarm|positive|negative|discover))|propositions?|statements?
            |truth(?<!ground.truth)|implications?|impossible|sentences?
            |inconsistent|no\ssolutions?|not\sa\ssolution)\b""",
        "the proposition",
    ),
    Cue("a connective", rf"{CONNECTIVE}|\)\s*\\implies\s*\(", r"\lor"),
    flags=re.IGNORECASE,
)
# Each example ends where the chain starts.
QUESTIONED = Cues(
    Cue("a question", r"\b(?:whether|(?i:check|determine|decide|see|test)\sif|Is|Does)", "Is $"),
    Cue(
        "a denial",
        r"""(?:\bnot|n't|\bnever|\b(?:mistake|error|wrong|tempting|tempted)\sto|\btrap\sof)\}?\s
            (?:the\scase|true|mean|imply|follow|have|say|write|conclude|think(?:ing)?)(?:\sthat)?""",
        "not the case that ",
    ),
    Cue(
        "a belief",
        r"""\b(?:(?:might|may|students|people)\s(?:\w+\s)?(?:believe|think|guess)|pretend
            |(?:insist|answer|assert)(?:s|ed)(?=\sthat)|believe[sd])(?:\sthat)?""",
        "One might think ",
    ),
    Cue("a label", r"\b(?:Wrong|Incorrect|False|Mistake)\W{1,3}|\\sout\{|~~", "Wrong: "),
    Cue("a connective", rf"{CONNECTIVE}\s*\(", r"p \lor ("),
    Cue("a wrong choice", r"\\(?:wrong)?choice\b\{?", r"\choice "),
    Cue(
        "a condition that is not met",
        r"\b(?:were\s[^.]{0,40}would\s\w+|would\s(?:imply|force|mean|require)(?:\sthat)?)",
        "were so we would have",
    ),
    Cue("a sentence of logic", r"\b(?:statement|proposition|sentence)\s(?:[\"“]|``)", "sentence “"),
    after=r"[\s$]*(?:\\[(\[]\s*)?\Z",
)
# Each example ends where a member starts.
IN_A_COMMAND = Cues(
    Cue("a slide's number", r"\\[A-Za-z]+<(?:[-\d,+]+>)?", r"\only<"),
    Cue(
        "a test of TeX's",
        r"\\(?:whiledo|[a-z]+expr|if(?:num|dim|bool)\w+|\w+_\w+:\w+)[{\ ]*",
        r"\whiledo{",
    ),
    after=r"\Z",
)
SUPPOSED = Cues(
    Cue("a supposition", r"\b(?:[Ii]f|[Ss]uppose(?:\sthat)?)", "If "),
    Cue("a quotation", r"[\"“]|``", "“"),
    after=r"[\s${(]*(?:\\\()?\Z",
)
# These may also stand before a list that holds the chain.
ASKED = Cues(
    Cue(
        "a question of truth",
        r"""\b(?:true\sor\sfalse|true/false|prove\sor\sdisprove|is\sit\strue|near\smiss
            |which\sof\s(?:the\sfollowing|these)\s(?:\w+\s){0,2}(?:hold|true|correct|false)
            |which\s(?:one\s)?is\s(?:right|correct|true)
            |whether\s[^.]{0,50}\b(?:true|false)\b|negat(?:e|ions?\sof)\s(?:each|the\sfollowing)
            |truth\svalue|(?:are|is\sa)\s(?:true\s|false\s)?(?:statement|proposition)s?[.?:,])""",
        "True or false?",
    ),
    flags=re.IGNORECASE,
)
ON_PURPOSE = Cues(
    Cue(
        "shown in order to refute something",
        r"\b(?:contradict|contrary\sto|absurd|extraneous|no\ssuch\b|(?:cannot|can't)\shappen)",
        "a contradiction",
    ),
    Cue(
        "a mistake that is shown on purpose",
        r"""\b(?:what(?:\sis|'s|\swent)\swrong|(?:find|spot|where\sis)\sthe\s(?:error|mistake|flaw)
            |(?:incorrectly|mistakenly|wrongly)\s(?:writ|wrot|conclud|comput|calculat|claim)
            |tempt(?:ing|ed)\sto\s(?:write|say)|fallac|student\s(?:writes|wrote|claim)
            |(?:common|classic)\s(?:mistake|error)|blunder|bogus
            |typo\b|misprint|errat(?:um|a)\b|(?:false|wrong|incorrect)\s(?:proof|equation)
            |(?:is|be)\s(?:not\strue|wrong|false|incorrect)\s(?:that|to\s(?:write|say)))""",
        "Find the error",
    ),
    Cue(
        "floating-point arithmetic",
        r"""\bfloating[-\s]point|\b(?:double|single|machine|finite)[-\s]precision
            |\bdigit\s(?:arithmetic|precision|rounding)|\bcatastrophic\scancel|\bmachine\sepsilon
            |\bon\sa\scomputer|\bIEEE.754|\bround-?off""",
        "in floating point",
    ),
    Cue(
        "worked out in another order",
        r"\bprecedence|\bassociates?\sto\sthe|\border\sof\soperations"
        r"|\b(?:read|go|work|evaluat)\w*\s(?:\w+\s){0,2}left.to.right",
        "without precedence",
    ),
    Cue(
        "cut off or rounded on purpose",
        r"\bchopp(?:ed|ing)|\btruncat\w+\s(?:to|after)\b|\bfirst\s(?:\w+\s)?(?:digits|decimals)"
        r"|\bunrounded|\b(?:up\sto|due\sto|because\sof|ignoring|apart\sfrom|within)\srounding",
        "chopping",
    ),
    flags=re.IGNORECASE,
)
# Each example starts where the chain ends.
DENIED = Cues(
    Cue(
        "a denial",
        r"""[\s"”',.(]*(?:(?i:which\s|(?:but\s|and\s)?(?:this|that|it)\s)?(?:is|does)\s
                (?:[a-z]+ly\s)?|(?<=\()|(?<=,\ )(?!not))
            (?:(?i:false|untrue|wrong|incorrect|absurd|nonsense|impossible|violated|invalid)
              |not(?:\s(?:true|so|met|valid|correct|right|satisfied|the\scase))?
              |an?\s(?:\w+\s)?(?:error|mistake|hallucination))
            (?=[.,;:!)]|\s(?:and|since|because)|\s*\Z|\n)""",
        "$, which is false.",
    ),
    Cue("a failure", r"\s(?:does\snot\shold|fails|cannot\shold)\b", "$ does not hold"),
    Cue(
        "a connective", rf"\)\s*(?:{CONNECTIVE}|\\(?:to|implies|[Rr]ightarrow)\s+[pq]\b)", r") \lor"
    ),
    Cue("a question", r"\?", "$?"),
    Cue(
        "a cross",
        r"[\s~$.]*(?:\\(?:xmark|lightning|contra|ding\{5[56]\}|[Rr]ightarrow[\\!\s]*[Ll]eftarrow)"
        r"|[✗✘❌↯※]|\\?\#(?=[$.]*(?:\n|\Z)))",
        r"$ \xmark",
    ),
    Cue("a contradiction", r"[\s,.(]*[\w\ ]{0,12}(?:[Cc]ontradict|no\ssol)", "$, so no solution"),
    Cue(
        "a test that fails in a later row",
        r"""(?:(?!\\end|\\\])[^$]){0,150}?
            (?:\\\\[\s&-]*\d+[\ &]*\\neq?[\ &]+-?\d|\\text\{\ ?(?:No\b|False))""",
        r" \\ 3 &\ne 4",
    ),
    before=r"(?:\$\$?|\\[)\]])?",
)
# Each example is a whole chain.
NOTATIONS = Cues(
    Cue("a falling power", r".*\^\{?(?:\\underline|\(\d+\)\}).*", r"5^{\underline{2}} = 20"),
    Cue(
        "a choice with repetition",
        r""".*\((?:\\binom\{\d+\}\{\d+\}(?:\\!)*(?:\\right)?\)\s*=
            |(?:\\!)+\s*(?:\\binom|\{[^{}]*\\choose)).*""",
        r"(\binom{4}{2}) = 10",
    ),
    Cue(
        "a Legendre symbol",
        rf"(?=.*{LEGENDRE})(?:[-=&\s]|\\\\|\\cdot|\+?1|\(-1\)(?:\^[^=]*)?|{LEGENDRE}(?:\^2)?)++"
        rf"|{LEGENDRE}\s*=.*\)",
        r"(\frac{2}{7}) = 1",
    ),
    Cue("a whole part or an order", r"(?:\[-?[\d./]+\]|\|\d+\|)\s*=.*", "[2.7] = 2"),
    Cue(
        "cycles, residues or numbered equations",
        r".*=\s*(?:(?:\(\d{2,}\)\s?)+|\[\d+\]|\(\d\))",
        "(12)(23) = (123)",
    ),
    Cue(
        "a combination of numbered equations",
        r"(?:(?:\d\s*(?:\\times|\\cdot)\s*)?\([1-9][\d.]*\)\s*[-+/]\s*)+\([1-9][\d.]*\)\s*=\s*0",
        "(3) - (1) = 0",
    ),
    Cue("a product of cycles", r"(?:\([1-9]+\)(?:\^\{?\d\}?)?\s*)+=\s*1", "(12)^2 = 1"),
    Cue("a path", r"[01](?:-\d)+\s*=\s*\d+", "1-3-2 = 40"),
    Cue("a string", r"\(?(?P<word>[01]+)\)?\^\{?\d\}?\s*=\s*(?P=word){2,}", "1^3 = 111"),
    Cue(
        "a product of matrices of these shapes",
        r"""[(\[]\s*(?P<rows>\d+)\s*(?:\\times|[x×])[^=]*[)\]][^=]*[(\[][^=]*(?:\\times|[x×])
            \s*(?P<columns>\d+)\s*[)\]]\s*=[\s(\[]*(?P=rows)\s*(?:\\times|[x×])\s*(?P=columns)[\s)\]]*""",
        r"(2 \times 3)(3 \times 4) = 2 \times 4",
    ),
    Cue(
        "a coupling of spins",
        r"\d(?:\ ?(?:[x×]|\\times)\ ?\d)+\ ?=\ ?(?:[2-9]\ ?\+\ ?)*2\ ?\+\ ?1(?:\ ?\+\ ?0)?",
        "1 x 1 = 2 + 1 + 0",
    ),
    Cue(
        "followed by an equation's number",
        r".*\\hspace\*?\{[^{}]*\}\s*\([\d.]+\)",
        r"2 + 3 = 5\hspace{1cm}(4)",
    ),
    Cue("a repeating decimal", r".*=\s*\d+\.\d*\(\d+\)", "1/6 = 0.1(6)"),
    Cue("a raised decimal point", r".*=\s*0\{?(?:\\cdot|·)\}?\ ?\d\d+", r"1/4 = 0\cdot 25"),
    Cue("digits grouped or multiplied by points", r".*\d\.\d+\.\d.*", "1.000.000/4 = 250.000"),
    Cue("an inverse in a ring", r"\d+\^\{-1\}\s*=\s*[2-9]\d*", "3^{-1} = 5"),
    Cue(
        "a power of a variable e", r"\[?e(?:\^\{?\d\}?|²)\]?\s*=\s*(?:0|1(?![.\d])).*", "e^2 = 0.04"
    ),
    Cue("a remainder", r".*[\d)]\s*\\?%\s*\(?\d+\)?\s*=.*", r"(4 + 6) \% 3 = 1"),
    Cue("hexadecimal", r".*\b0x[\dA-Fa-f].*", "3 + 0x10 = 19"),
    Cue("a line to an equation's number", r".*---+\s*\(\d+\)", "12/2 = 6 ---- (2)"),
    Cue("the length of a vector", r".*(?:\||[vV]ert)\s*\\[dt]?binom.*", r"|\binom{4}{3}| = 5"),
    Cue("an operation of its own", r"\d\s*\\ast\s*\d\s*=\s*-?\d+", r"2 \ast 3 = 11"),
    Cue(
        "a blank to fill in",
        r".*(?:[-+]\s*(?:\\phantom\{[^{}]*\}|\\q?quad)\s*[-+=]|=\s*\\qquad).*",
        r"2 + \phantom{3} + 1 = 6",
    ),
    Cue("crossed out", r".*\\[bx]?cancel\{\d+\}(?:\\,|\s)*[\d^].*", r"\cancel{6}\,3 = 3"),
    Cue(
        "in cents on one side",
        r"[\d\s+*×]++(?:\\(?:times|cdot)[\d\s+]++)*=\s*\\?\$\d+\.\d\d",
        r"3 \times 25 = \$0.75",
    ),
    Cue("a power set", r".*\^\{\[\d+\]\}.*", "2^{[3]} = 16"),
    Cue("a q-factorial", r"\[\d+\]!.*", "[3]! = 21"),
    Cue("a congruence", r"[^.]*\\cong[^.]*", r"3^5 \cong 5"),
    Cue("a sum of bits", r"(?:[01]\s*(?:\+|\\cdot)\s*)+[01]\s*=\s*(?:0|1|10)", "1 + 0 + 1 = 0"),
    Cue(
        "one number with some digits in another style",
        rf".*(?:\d\.?\{{*{STYLE}[{{\ ]*\d|{STYLE}[{{\ ]*[\d.]+\}}+\d).*",
        r"\sqrt{2} = \mathbf{1.41}42",
    ),
    Cue("an absurdity", r"-?\d\s*(?:[<>≤≥]|\\[lg]eq?)\s*-?\d", "1 < 0"),
    Cue(
        "a double's last digit",
        r".*=\s*\d+\.\d*?(?:0{12,}[1-9]|9{12,}\d)\d?",
        "0.1 + 0.2 = 0.30000000000000004",
    ),
    after=r"\Z",
    flags=re.DOTALL,
)
MODULUS = regex(
    r"(?:\bmod(?:ulo|ulus)?|\\[pb]mod|[ZF]\}*_|GF\}?\(|Z\}*/|\bp ?=)"
    r"[\s${}~\\,;(]{0,8}([1-9]\d{0,17})(?![\d.]\d)"
)
