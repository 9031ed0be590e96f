"""An executed notebook as a page to read: its set-up folded, and its tables offered as files."""

import ast
import base64
import re
from pathlib import Path

import nbformat
from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode, v4

from wordclass.site.handouts import blank, solved
from wordclass.site.links import Links
from wordclass.study.display import METADATA

_FOLDED_TAGS = {"parameters", "injected-parameters", "hide-input"}
_IMPORT = re.compile("^(import|from) ", re.MULTILINE)
_SET_UP = (ast.Import, ast.ImportFrom, ast.Assign, ast.If)
_FORMATS = {"csv": "CSV", "tex": "LaTeX"}
_WIDGET = "application/vnd.jupyter.widget-view+json"
_NOTICE = (
    '<div class="admonition note this-run"><p class="admonition-title">A new run</p>'
    "<p>The tables and figures on this page come from {run}, unless they are labelled as the "
    "published full run's. Where the text says what the published full run found, its numbers "
    "may therefore differ from those in the tables.</p></div>"
)


def chapter(executed: Path, links: Links, with_notice: bool) -> str:
    """The notebook from which Sphinx makes the page. The notice says that it is from a rerun."""
    cells: list[NotebookNode] = []
    notebook = nbformat.read(executed, 4)
    _tag_imports(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cells.append(v4.new_markdown_cell(links.markdown(cell.source)))
        elif cell.cell_type == "code":
            cells += _code_cells(cell, links)
            # What follows a stop did not run, and its prose speaks of results that are not there.
            if any(_is_stop(output) for output in cell.outputs):
                break

    place = links.places[links.file]
    download = links.download(place, executed.read_bytes(), "Download this notebook")
    opening = [f'<p class="downloads">{download}</p>']
    if with_notice:
        opening.append(_NOTICE.format(run=links.page("index.html", "this run")))
    title, _, rest = cells[0].source.partition("\n")
    cells[0].source = "\n\n".join([title, *opening, rest])

    # The notebook's own metadata may hold widgets, whose scripts would come from the web.
    metadata = {"language_info": {"name": "python"}}
    return v4.writes(v4.new_notebook(cells=_joined(cells), metadata=metadata))


def _is_stop(output: NotebookNode) -> bool:
    return output.get("ename") == "SystemExit"


def _code_cells(cell: NotebookNode, links: Links) -> list[NotebookNode]:
    """One cell, folded or not; or, for an exercise, its question and its folded answer."""
    question = blank(cell.source)
    if question != cell.source:
        prompts = {"code_prompt_show": "Show an answer", "code_prompt_hide": "Hide the answer"}
        metadata = {"tags": ["hide-cell"], "mystnb": prompts}
        return [
            v4.new_code_cell(question),
            v4.new_code_cell(solved(cell.source), metadata=metadata),
        ]

    shown = v4.new_code_cell(cell.source)
    if _FOLDED_TAGS.intersection(cell.metadata.get("tags", [])):
        shown.metadata["tags"] = ["hide-input"]
    for output in cell.outputs:
        # A finished progress bar leaves an output with nothing in it.
        is_empty = output.get("data") == {}
        if not is_empty and not _is_stop(output):
            shown.outputs.append(_for_a_page(output, links))
    return [shown]


def _tag_imports(notebook: NotebookNode) -> None:
    """Have the first cell that imports folded, if it otherwise only sets and checks variables."""
    for cell in notebook.cells:
        if cell.cell_type == "code" and _IMPORT.search(cell.source):
            statements = ast.parse(TransformerManager().transform_cell(cell.source)).body
            if all(isinstance(statement, _SET_UP) for statement in statements):
                cell.metadata.setdefault("tags", []).append("hide-input")
            return


def _joined(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Put folded cells that follow one another into one fold."""
    joined = cells[:1]
    for cell in cells[1:]:
        last = joined[-1]
        are_folded = last.metadata.get("tags") == cell.metadata.get("tags") == ["hide-input"]
        if are_folded and not last.outputs:
            last.source += f"\n\n\n{cell.source}"
            last.outputs = cell.outputs
        else:
            joined.append(cell)
    return joined


def _for_a_page(output: NotebookNode, links: Links) -> NotebookNode:
    data = output.get("data", {})
    if "image/png" in data:
        description = output.metadata.get("image/png", {}).get("alt", "")
        html = links.picture(base64.b64decode(data["image/png"]), description)
    elif _WIDGET in data:
        html = "<p><i>This part is interactive. Open the notebook to try it.</i></p>"
    elif "text/html" in data:
        html = data["text/html"] + _downloads(output.metadata.get(METADATA, {}), links)
    else:
        return output
    return v4.new_output("display_data", {"text/html": html})


def _downloads(carried: dict[str, str], links: Links) -> str:
    """Links to the files that a table's output carries."""
    if "table" not in carried:
        return ""
    offers = []
    for suffix, text in _FORMATS.items():
        # Each notebook has a folder, since two of them may give a table the same name.
        place = f"downloads/{links.file.stem}/{carried['table']}.{suffix}"
        offers.append(links.download(place, carried[suffix].encode(), text))
    return f'<p class="downloads">Download this table as {" or ".join(offers)}.</p>'
