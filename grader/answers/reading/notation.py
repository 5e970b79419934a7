"""Rewrites Unicode and LaTeX mathematics as it would be typed on a plain keyboard."""

import re
import unicodedata

from grader.answers.reading.source import Rule, TypedText

THIN_SPACE = "\u2009"

_PLAIN = {
    "−–—‐‑‒﹣˗➖": "-",
    "⋅∙•": "·",
    "∗✕✖⨯\u2062": "*",
    "÷⁄∕": "/",
    "’‘′´ʼ": "'",
    "“”„": '"',
    "≃≅≒∼": "≈",
    "→⇒⟹≔": "=",
    "⟨〈〖": "(",
    "⟩〉〗": ")",
    "【": "[",
    "】": "]",
    "、،": ",",
    "。٫": ".",
    "ˆ": "^",
    "\u2009\u202f": THIN_SPACE,
    "\u2028\u2029\x85": "\n",
    "⎡⎢⎣⎤⎥⎦⎛⎜⎝⎞⎟⎠┌┐└┘│": " ",
}
_SPELLED = {"ᵀ": "^T", "⊤": "T", "∑": "Sigma", "ŷ": "yhat", "Ŷ": "Yhat", "ȳ": "ybar", "Ȳ": "Ybar"}
_ACCENTS = {"\u0302": "hat", "\u0304": "bar", "\u0305": "bar", "\u0303": "tilde"}


def _plain_character(match: re.Match[str]) -> str:
    char = match[0]
    for variants, plain in _PLAIN.items():
        if char in variants:
            return plain
    if char in _SPELLED:
        return _SPELLED[char]
    if char.isdecimal():
        return str(int(char))
    if unicodedata.category(char) == "Cf" or char == "\ufe0f":
        return ""
    folded = _folded(char)
    if "⁄" in folded:
        return _fraction(*folded.split("⁄"))
    if char.isnumeric():
        return char
    greek = re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(folded[0], ""))
    if greek:
        name = greek[2].replace("LAMDA", "LAMBDA")
        return name.lower() if greek[1] == "SMALL" else name.capitalize()
    return folded


def _fraction(top: str, bottom: str) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}"


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


# Raised and lowered characters go first: folding alone would make 3x² into 3x2.
_UNICODE: tuple[Rule, ...] = (
    (r"(?<![⁰¹²³⁴-⁹])([⁰¹²³⁴-⁹]++)[⁄/]([₀-₉]+)", lambda match: _fraction(*map(_folded, match.groups()))),
    (r"[⁰¹²³⁴-⁾ⁿˣ]+", lambda match: f"^({_folded(match[0])})"),
    (r"[₀-₉ₐ-ₜᵢⱼ]+", lambda match: f"_{_folded(match[0])}"),
    (r"(?<=[^\W\d]) ?([\u0302-\u0305])", lambda match: _ACCENTS[match[1]]),
    (r"■\(([^■]*)\)", lambda match: f"({match[1].replace('@', ';')})"),  # a matrix in Word's linear format
    (r"[^\x00-\x7f]", _plain_character),
)

_COMMANDS = {
    "times": "×",
    "cdot": "*",
    "ast": "*",
    "div": "/",
    "sqrt": "√",
    "approx": "≈",
    "simeq": "≈",
    "sim": "≈",
    "Rightarrow": "=",
    "implies": "=",
    "pm": "±",
    "mp": "±",
    "top": "T",
    "intercal": "T",
    "prime": "'",
    "quad": " ",
    "qquad": " ",
    "cr": ";",
    "ldots": "...",
    "dots": "...",
    "langle": "(",
    "rangle": ")",
    "lbrack": "[",
    "rbrack": "]",
    "lvert": "|",
    "rvert": "|",
    "mid": "|",
    "pounds": "£",
    "euro": "€",
    "dfrac": r"\frac",
    "tfrac": r"\frac",
    "frac": r"\frac",
    "le": "≤",
    "leq": "≤",
    "ge": "≥",
    "geq": "≥",
    "ne": "≠",
    "neq": "≠",
}
_FONT = r"\\(?:text(?:rm|bf|it)?|math(?:rm|bf|it|sf|tt|bb)|boldsymbol|bm|vec|operatorname|mbox)"
_LETTERS = r"(?:\s*\{\s*\\?([A-Za-z]\w*)\s*\}|\s*\\([A-Za-z]+)|\s+([A-Za-z]))"

_LATEX: tuple[Rule, ...] = (
    (r"\s*\\\\(?:\[\d+\w\w\])?\s*", ";"),
    (r"\\[()\[\]!]|\\(?:left|right|[bB]igg?[lr]?|displaystyle|boxed|hline)(?![A-Za-z])\.?|&(?=\s*=)", ""),
    (r"\\(?:begin|end)\{(?:equation|aligned|align)\*?\}", ""),
    (r"\\begin\{(?:(?:[pbB]|small)?matrix\}|array\}\s*\{[lcr| ]*\})", "["),
    (r"\\end\{(?:(?:[pbB]|small)?matrix|array)\}", "]"),
    (r"\\,", THIN_SPACE),
    (r"(\\[A-Za-z]+)(?=\\(?:text|math|bold|bm|vec|operator|mbox|hat|wide|bar|over))", r"\1 "),
    (r"\\[;: ]|(?<=[\w,])~", " "),
    (r"\\([%$_{}])", r"\1"),
    (_FONT + r"\s*\{([^{}]*)\}", r"\1"),
    (_FONT + r"(?![A-Za-z])\s*", ""),
    (r"\\(?:wide)?hat" + _LETTERS, r"\1\2\3hat"),
    (r"\\(?:bar|overline)" + _LETTERS, r"\1\2\3bar"),
    (r"\\(?:wide)?hat\s*\{\\?([A-Za-z]+)_\{(\w+)\}\}", r"\1hat_\2"),
    (r"\\sqrt\[3\]", "∛"),
    (r"\\([A-Za-z]+)", lambda match: _COMMANDS.get(match[1], match[1])),
    (r"\\frac\s*(\w)", r"\\frac{\1}"),
    (r"(\\frac\s*\{\w+\})\s*(\w)", r"\1{\2}"),
)

_LINE_ENDS: Rule = (r"\r\n?", "\n")
_US_DOLLARS: Rule = (r"\bUS\$", "$")
_MATHS_DOLLARS: Rule = (r"(?<![\d\\$])\$\$?((?:\\\$|[^$])++)\$\$?(?![\d$])", r"\1")
_BRACED_INDEX: Rule = (r"_\{\s*(\w+)\s*\}", r"_\1")


def plain(source: TypedText) -> TypedText:
    """The same mathematics in ASCII, but for a few signs such as ×, ≈ and £, and for `\\frac`."""
    if not source.text.isascii():
        source = source.rewrite(_UNICODE)
    if "\r" in source.text or "$" in source.text:
        source = source.rewrite((_LINE_ENDS, _US_DOLLARS, _MATHS_DOLLARS))
    if "\\" in source.text:
        source = source.rewrite(_LATEX)
    return source.rewrite((_BRACED_INDEX,))
