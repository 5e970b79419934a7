"""A filled-in text as HTML."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from html import escape as _escape
from typing import TYPE_CHECKING

from markupsafe import Markup

from grader.maths.figures import Maths, Picture, Plot, Printout, Table
from grader.maths.text import MARKS, Piece, Text, weave
from grader.render.formulas import breakable

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

escape = lru_cache(maxsize=4096)(_escape)

_ALONE = re.compile(f"<p>({MARKS.pattern})</p>")


@cache
def markdown() -> "MarkdownIt":
    """The Markdown of specs. Raw HTML stays text. A picture at a web address is only a link: pages load nothing."""
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")


@lru_cache(maxsize=4096)
def _converted(skeleton: str, inline: bool) -> str:
    html: str = markdown().render(skeleton).strip()
    if inline and html.startswith("<p>") and html.count("<p>") == 1 and html.endswith("</p>"):
        return html[3:-4]
    html = html.replace("<table>", '<div class="scroll" tabindex="0"><table>').replace("</table>", "</table></div>")
    # A table or a plot cannot stand inside a paragraph.
    return _ALONE.sub(r'<div class="line">\1</div>', html)


def preformatted(text: str) -> str:
    """Code or a program's output as HTML, with its spacing kept. It scrolls where it is too wide."""
    return f'<pre class="printout scroll" tabindex="0">\n{_escape(text)}</pre>'


def _svg(plot: Plot) -> str:
    from grader.render.plot import svg

    return f"<figure>{svg(plot)}</figure>"


@lru_cache(maxsize=64)
def _embedded(picture: Picture) -> str:
    return f'<img class="picture" src="{picture.uri}" alt="{escape(picture.alt)}">'


@dataclass(frozen=True, slots=True, eq=False)
class Html:
    """Writes texts as HTML. Another system may want its maths, plots or pictures in another form."""

    maths: Callable[[Maths], str] = breakable
    plot: Callable[[Plot], str] = _svg
    picture: Callable[[Picture], str] = _embedded

    def block(self, text: Text) -> Markup:
        return Markup(self.of(text, block=True))

    def inline(self, text: Text | str) -> Markup:
        return Markup(self.of(text))

    def of(self, piece: Piece, block: bool = False) -> str:
        """The piece as HTML. Unless it is a `block`, a text has no paragraph round it where it needs none."""
        if type(piece) is Maths:
            return self.maths(piece)
        if type(piece) is str:
            return escape(piece)
        if type(piece) is Text:
            html = piece.written.get((self, block))
            if html is None:
                html = piece.written[self, block] = weave(_converted(piece.skeleton, not block), piece.pieces, self.of)
            return html
        if isinstance(piece, Table):
            return self._table(piece)
        if isinstance(piece, Picture):
            return self.picture(piece)
        if isinstance(piece, Printout):
            return preformatted(piece.text)
        return self.plot(piece) if isinstance(piece, Plot) else escape(str(piece))

    def _table(self, table: Table) -> str:
        rows = [list(map(self.of, row)) for row in table.laid_out()]
        if table.across:
            html = [f"<tr>{_cells('th', row[:1])}{_cells('td', row[1:])}</tr>" for row in rows]
        else:
            html = [f"<tr>{_cells('td' if place else 'th', row)}</tr>" for place, row in enumerate(rows)]
        return f'<div class="scroll" tabindex="0"><table class="data">{"".join(html)}</table></div>'


def _cells(tag: str, cells: list[str]) -> str:
    return f"<{tag}>{f'</{tag}><{tag}>'.join(cells)}</{tag}>" if cells else ""


HTML = Html()


def boxed(text: Text) -> str:
    """The text set apart in a box, or nothing if it is empty."""
    return f'<div class="box">{HTML.of(text, block=True)}</div>' if text else ""
