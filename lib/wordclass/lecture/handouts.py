"""Write the lessons for students, from the solutions."""

import re
from pathlib import Path

import nbformat

from wordclass._support.paths import NOTEBOOKS, atomic
from wordclass.errors import InputError

_SOLUTION = re.compile(r"^( *)# BEGIN SOLUTION\n.*?# END SOLUTION$", re.DOTALL | re.MULTILINE)
_LINK_OUT = re.compile(r"\[([^\]]*)\]\(\.\./[^)]*\)")


def blank(source: str) -> str:
    """An exercise without its answer."""
    return _SOLUTION.sub(r"\1return ...  # your answer", source)


def solved(source: str) -> str:
    """An exercise without the marks around its answer."""
    return re.sub(r" *# (BEGIN|END) SOLUTION\n", "", source)


def _copy(lesson: Path, solutions: bool) -> str:
    notebook = nbformat.read(lesson, 4)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":  # the rest of the project is not beside a copy
            cell.source = _LINK_OUT.sub(r"\1", cell.source)
        elif not solutions:
            cell.source = blank(cell.source)
            cell.outputs, cell.execution_count = [], None
    return nbformat.writes(notebook) + "\n"


def lessons() -> list[Path]:
    """The lessons that come with the project."""
    return sorted((NOTEBOOKS / "lecture").glob("*.ipynb"))


def write_lessons(folder: Path, solutions: bool = False) -> list[Path]:
    """Write every lesson, or none if that would replace somebody's work."""
    copies = {folder / lesson.name: _copy(lesson, solutions).encode() for lesson in lessons()}
    for path, content in copies.items():
        if path.exists() and path.read_bytes() != content:
            raise InputError(f"{path} exists, and may hold somebody's work; choose another folder.")
    for path, content in copies.items():
        with atomic(path) as scratch:
            scratch.write_bytes(content)
    return list(copies)
