"""Texts as the HTML of a question: maths for MathJax, and plots, pictures and data in attached files."""

import hashlib
from dataclasses import dataclass, field
from urllib.parse import quote

from markupsafe import Markup, escape

from grader.files import encoded
from grader.generate.variant import Variant
from grader.issuing.sheet import SheetPart
from grader.maths.figures import Maths, Picture, Plot
from grader.maths.mathml import mathml
from grader.maths.text import Text, plain_piece
from grader.render.markup import Html
from grader.render.plot import svg

# An LMS loads no stylesheet of ours.
_CELL = 'style="padding: 0.2em 0.7em; text-align: right; border-bottom: 1px solid #ccc"'


def _mathjax(maths: Maths) -> str:
    mathml(maths)  # refuses broken LaTeX, as every other format does
    latex = escape(" ".join(maths.latex.split()))
    if maths.display:
        # In Canvas, \[ alone does not load MathJax.
        return rf'<span style="display: block; margin: 0.6em 0; text-align: center">\(\displaystyle {latex}\)</span>'
    return rf"\({latex}\)"


def without_files(text: Text) -> str:
    """The text as HTML for a place that takes no attachment. A plot or a picture becomes its description."""
    return str(Html(_mathjax, _described, _described).inline(text))


def _described(figure: Plot | Picture) -> str:
    return str(escape(plain_piece(figure)))


@dataclass(frozen=True, slots=True)
class QuizContent:
    """Writes one quiz's texts as HTML.

    `files` gathers, by folder and name, what the HTML refers to. The LMS finds them under `base`.
    """

    base: str
    files: dict[tuple[str, str], bytes] = field(default_factory=dict)

    def block(self, text: Text) -> str:
        return _padded(Html(_mathjax, self._image, self._image).block(text))

    def inline(self, text: Text) -> str:
        return _padded(Html(_mathjax, self._image, self._image).inline(text))

    def prompt(self, variant: Variant) -> str:
        links = [f'<a href="{self._attach(name, text)}">{escape(name)}</a>' for name, text in variant.files.items()]
        data = f"<p>Your data: {', '.join(links)}</p>" if links else ""
        return f"<h4>{self.inline(variant.title)}</h4>{self.block(variant.prompt)}{data}"

    def ask(self, item: SheetPart, remark: str) -> str:
        label = f"<strong>({item.label})</strong> " if item.label else ""
        return f'<div style="margin: 1em 0 0.4em">{label}{self.inline(item.ask)} <em>{escape(remark)}</em></div>'

    def _image(self, figure: Plot | Picture) -> str:
        file = ("plot.svg", svg(figure)) if isinstance(figure, Plot) else (f"picture.{figure.kind}", figure.data)
        return f'<img src="{self._attach(*file)}" alt="{escape(figure.alt)}" style="max-width: 100%">'

    def _attach(self, name: str, content: str | bytes) -> str:
        """Attach a file and give its address. Each content has a folder of its own, so that a file keeps its name."""
        data = encoded(content)
        folder = hashlib.sha256(data).hexdigest()[:16]
        self.files[folder, name] = data
        return f"{self.base}/{folder}/{quote(name)}"


def _padded(html: Markup) -> str:
    return str(html).replace("<td>", f"<td {_CELL}>").replace("<th>", f"<th {_CELL}>")
