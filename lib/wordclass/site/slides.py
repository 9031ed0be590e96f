"""A lesson as slides: one file that needs no network, and scales each slide to the screen."""

import re
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from wordclass.errors import InputError
from wordclass.lecture.handouts import blank, solved
from wordclass.site.formulas import mathml

_TEMPLATE = Path(__file__).with_name("slides.html")
_LINK = re.compile(r"\[([^\]]*)\]\((?!https?:)[^)]*\)")
_MARKDOWN = MarkdownIt().enable("table")
_MARKDOWN.use(dollarmath_plugin, renderer=lambda tex, how: mathml(tex, how["display_mode"]))


def _code(source: str) -> str:
    return highlight(source, PythonLexer(), HtmlFormatter(noclasses=True))


def _output(output: Any) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        title = escape(output.get("metadata", {}).get("image/png", {}).get("alt", ""))
        return f'<img alt="{title}" src="data:image/png;base64,{data["image/png"].strip()}">'
    if "text/markdown" in data:
        return _MARKDOWN.render(data["text/markdown"])
    text = data.get("text/plain", output.get("text", ""))
    return data.get("text/html") or (text and f"<pre>{escape(text)}</pre>")


def _cell(cell: Any) -> str:
    """Code is shown only where it is the point; `# BEGIN SOLUTION` marks an answer."""
    if cell.cell_type == "markdown":
        return _MARKDOWN.render(_LINK.sub(r"\1", cell.source))
    tags = cell.metadata.get("tags", [])
    if "exercise" in tags:
        answer = f"<details><summary>Answer</summary>{_code(solved(cell.source))}</details>"
        return f'<div class="exercise">{_code(blank(cell.source))}{answer}</div>'
    outputs = "".join(map(_output, cell.get("outputs", [])))
    return _code(cell.source) * ("show-code" in tags or not outputs) + outputs


def _slides(cells: list[Any]) -> Iterator[str]:
    slide = ""
    for cell in cells:
        kind = cell.metadata.get("slideshow", {}).get("slide_type", "-")
        if kind in ("slide", "subslide") and slide:
            yield slide
            slide = ""
        if kind not in ("skip", "notes") and "injected-parameters" not in cell.metadata.get(
            "tags", []
        ):
            slide += _cell(cell)
    yield slide


def slides(lesson: Path) -> str:
    """The page for an executed notebook, divided by its cells' slide types."""
    try:
        cells = nbformat.read(lesson, 4).cells
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise InputError(f"{lesson} is not a notebook.") from error
    if not any(cell.get("outputs") for cell in cells):
        raise InputError(f"{lesson} has no outputs; run it and save it first.")
    sections = "\n".join(f"<section>{slide}</section>" for slide in _slides(cells))
    head, middle, tail = re.split("TITLE|SLIDES", _TEMPLATE.read_text("utf-8"))
    return head + escape(lesson.stem) + middle + sections + tail
