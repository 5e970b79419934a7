"""Printing to a stream that cannot hold every character, such as redirected output on Windows."""

import codecs
import io
import re
import sys
import unicodedata

_HANDLER = "betahat-spell-out"
_PLAIN = {
    **dict.fromkeys("─−", "-"),
    **dict.fromkeys("⎡⎢⎣", "["),
    **dict.fromkeys("⎤⎥⎦", "]"),
    "✓": "+",
    "✗": "x",
    "▸": ">",
    "→": "->",
    "≠": "!=",
    "≤": "<=",
    "≥": ">=",
    "≈": "~",
    "√": "sqrt ",
    "│": "|",
    "\N{COMBINING CIRCUMFLEX ACCENT}": "hat",
    "\N{COMBINING MACRON}": "bar",
    "ŷ": "yhat",
    "ȳ": "ybar",
}


def spell_out_what_cannot_be_encoded() -> None:
    """Have standard output and error write `beta1` for β₁, and so on, where their encoding lacks it."""
    codecs.register_error(_HANDLER, _spelt_out)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_HANDLER)


def _spelt_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_in_ascii, error.object[error.start : error.end])), error.end


def _in_ascii(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character]
    if greek := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(character, "")):
        return greek[2].lower() if greek[1] == "SMALL" else greek[2].title()
    kind = unicodedata.decomposition(character).partition(" ")[0]
    if kind in ("<sub>", "<super>"):
        return "^" * (kind == "<super>") + "".join(map(_in_ascii, unicodedata.normalize("NFKC", character)))
    return character.encode("ascii", "backslashreplace").decode()
