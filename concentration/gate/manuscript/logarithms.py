"""The base that a text gives to its logarithms, as in "all logarithms are to base 2"."""

import re

from concentration.patterns import regex

UNSURE = "unsure"  # the text names several bases, or one that no setting has
NAMED = r"base[\s~-]+(?:\$|\\\()?(?P<base>\w+)|(?P<word>natural|binary|common|decimal)\b"
STATEMENT = regex(
    r"[Ll]og(?:s|arithms?)?\b(?:\$|\\\))?(?:\s+(?:here|below|in\s+this\s+\w+))?"
    r"\s+(?:is|are|has|have|will|denotes?|means?|stands\s+for|refers\s+to|to\s+(?:denote|mean))"
    r"(?:\s+(?:always|all|be|taken|understood|assumed|to|in|with|of|the|a|logarithms?))*"
    rf"\s+(?:{NAMED}|(?:\$|\\\()\\(?:log_\{{?(?P<below>\w+)\}}?|(?P<sign>ln))(?=\$|\\\)))"
)
CUSTOM = regex(
    rf"[Ww]e\s+(?:always\s+)?(?:use|work\s+with)\s+(?:{NAMED})\$?\s+log(?:arithm)?s"
    r"(?=[.,;]|\s+throughout)"
)
SUPPOSING = regex(r"\b(?:if|when|whenever|whether|unless)\b[^.;,]*\Z", re.I)
BASES = {
    "e": ("e", "natural", "ln"),
    "2": ("2", "two", "binary"),
    "10": ("10", "ten", "common", "decimal"),
}


def stated_base(text: str) -> str | None:
    """A remark such as "if logarithms are base 2, the unit is the bit" states none."""
    words = {
        said[said.lastindex or 0]
        for said in (*STATEMENT.finditer(text), *CUSTOM.finditer(text))
        if not SUPPOSING.search(text[max(said.start() - 80, 0) : said.start()])
    }
    bases = {next((base for base in BASES if word in BASES[base]), UNSURE) for word in words}
    return UNSURE if len(bases) > 1 else next(iter(bases), None)
