"""What surrounds the content of every page: its head, with the style and the maths font inside it, and its header."""

import base64
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from grader.files import encoded
from grader.render.markup import escape

STATIC = Path(__file__).with_name("static")

_END = b"</main>\n</body>\n</html>"


def framed(title: str, content: Iterable[str], style: str = "") -> bytes:
    """A page in UTF-8 that needs nothing from outside. `content` is HTML, and `style` any rules of the page's own."""
    return b"\n".join([_start(title, style), *map(encoded, content), _END])


def header(course: str, title: str, facts: Iterable[str]) -> str:
    """The top of a student's page."""
    return (
        f'<header>\n<p class="quiet">{escape(course)}</p>\n<h1>{escape(title)}</h1>\n'
        f'<p class="quiet">{escape(" · ".join(facts))}</p>\n</header>'
    )


@lru_cache(maxsize=16)
def _start(title: str, style: str) -> bytes:
    """All that stands before the content. It is most of the page, and the same for a whole class."""
    return encoded(f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="betahat">
<meta name="robots" content="noindex">
<meta name="referrer" content="no-referrer">
<title>{escape(title)}</title>
<style>{_stylesheet()}{style}</style>
</head>
<body>
<main>
""")


@cache
def _stylesheet() -> str:
    font = base64.b64encode((STATIC / "maths.woff2").read_bytes()).decode()
    face = f'@font-face {{ font-family: "betahat maths"; src: url(data:font/woff2;base64,{font}); }}'
    rules = (STATIC / "page.css").read_text(encoding="utf-8")
    return f"/* The font is STIX Two Math, under the SIL Open Font License. */\n{face}\n{rules}"
