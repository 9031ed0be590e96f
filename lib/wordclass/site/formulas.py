"""Formulas as MathML, which a browser shows with no script and no network."""

import re
from html import escape
from typing import Any

from docutils import nodes
from docutils.utils.math import MathError
from docutils.utils.math.latex2mathml import tex2mathml


def mathml(tex: str, block: bool) -> str:
    """A formula; or its source, if it has a command that docutils lacks."""
    try:
        found = tex2mathml(tex, block)
    except MathError:
        found = f"<code>{escape(tex)}</code>"
    if r"\left" not in tex:  # a browser would stretch these to the height of the whole formula
        found = re.sub("<mo[^>]*>([‖{}])", r'<mo stretchy="false">\1', found)
    return f'<div class="formula">{found}</div>' if block else found


def _visit(translator: Any, node: nodes.Element) -> None:
    translator.body.append(mathml(node.astext(), isinstance(node, nodes.math_block)))
    raise nodes.SkipNode


def setup(app: Any) -> dict[str, Any]:
    """Make this module a Sphinx extension."""
    app.add_html_math_renderer("mathml", (_visit, None), (_visit, None))
    return {"parallel_read_safe": True}
