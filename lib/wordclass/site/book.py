"""One static site from executed notebooks and the manual, by Sphinx with MyST-NB."""

import io
import shutil
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from wordclass import __version__
from wordclass._support.paths import DATA, NOTEBOOKS, ROOT, write_text
from wordclass.site.chapters import chapter
from wordclass.site.front import front_page
from wordclass.site.links import Links

# What a site consists of. A reader opens the last.
FILES = (
    "notebooks",
    "manual",
    "reference",
    "downloads",
    "_static",
    "_images",
    ".nojekyll",
    "search.html",
    "searchindex.js",
    "index.html",
)
_README = ROOT / "README.md"
_CITATION = ROOT / "CITATION.cff"
_DOCS = (
    "glossary",
    "your-data",
    "commands",
    "python",
    "models",
    "expand",
    "files",
    "storage",
    "teaching",
    "method",
    "performance",
    "building-data",
    "architecture",
    "references",
    "reference",
)
# Files that the pages link to, and that are shown as plain text: their places and titles.
_TEXTS = {
    ROOT / "LICENSE": ("manual/mit.md", "The MIT licence"),
    DATA / "LICENSE-Apache-2.0.md": ("manual/apache.md", "The Apache licence"),
    _CITATION: ("manual/citation.md", "How to cite wordclass"),
}
_CONFIG: dict[str, Any] = {
    "project": "wordclass",
    "author": "",
    "extensions": [
        "myst_nb",
        "sphinx.ext.autodoc",
        "sphinx.ext.githubpages",
        "sphinx.ext.napoleon",
        "wordclass.site.formulas",
    ],
    "smartquotes": False,
    "highlight_language": "none",
    "myst_enable_extensions": ["dollarmath"],
    "myst_heading_anchors": 3,
    "myst_update_mathjax": False,
    "nb_execution_mode": "off",
    "nb_code_prompt_show": "Show the code",
    "nb_code_prompt_hide": "Hide the code",
    "default_role": "literal",  # docstrings put code in single backticks
    "autodoc_typehints": "none",
    "toc_object_entries_show_parents": "hide",
    "templates_path": [str(Path(__file__).with_name("templates"))],
    "html_title": f"wordclass {__version__}",
    "html_math_renderer": "mathml",
    "html_theme": "sphinx_book_theme",
    # A page's sections are listed on the left, which leaves the whole width to the tables.
    "html_sidebars": {"**": ["navbar-logo.html", "search-button-field.html", "contents.html"]},
    "html_theme_options": {
        "navbar_persistent": [],
        "secondary_sidebar_items": [],
        "use_download_button": False,
    },
    "html_context": {"default_mode": "auto"},
    "html_static_path": [str(Path(__file__).with_name("static"))],
    "html_css_files": ["book.css"],
    "html_js_files": [("tables.js", {"defer": "defer"})],
    "html_copy_source": False,
    "html_domain_indices": False,
    "html_use_index": False,
    "html_show_copyright": False,
}


def manual() -> dict[Path, str]:
    """Each page of the manual, in order, and its place in the site."""
    pages = {ROOT / "docs" / f"{name}.md": f"manual/{name}.md" for name in _DOCS}
    pages[DATA / "README.md"] = "manual/data.md"
    pages[DATA / "LICENSES.md"] = "manual/licences.md"
    return {path: place for path, place in pages.items() if path.exists()}


def build(
    out: Path,
    notebooks: Mapping[Path, Path],
    about: Sequence[str] = (),
    headline: pd.DataFrame | None = None,
) -> str:
    """Write the site's `FILES` into a folder, and return Sphinx's warnings.

    `notebooks` maps each of the project's notebooks to its executed copy. With no `about`, they
    are the published study. Otherwise they are a rerun: `about` has sentences on it, and
    `headline` has its main scores.
    """
    chapters = {path: f"notebooks/{path.relative_to(NOTEBOOKS).as_posix()}" for path in notebooks}
    places = {_README: "index.md", **chapters, **manual()}
    sources = {}
    for path, (place, title) in _TEXTS.items():
        places[path] = place
        opening = how_to_cite() if path == _CITATION else ""
        sources[place] = f"---\norphan: true\n---\n# {title}\n\n{opening}~~~\n{_read(path)}\n~~~\n"

    contents: dict[str, list[str]] = {"The study": [], "Your own words": [], "Lessons": []}
    for path, place in chapters.items():
        part = _part(path)
        contents[part].append(place)
        with_notice = bool(about) and part == "The study"
        sources[place] = chapter(notebooks[path], Links(path, places, out), with_notice)

    contents["Manual"] = list(manual().values())
    for path, place in manual().items():
        sources[place] = Links(path, places, out).markdown(_read(path))

    # The reference imports the whole library, and no run changes it, so a rerun does without.
    if not about:
        from wordclass.site.reference import reference_pages

        pages = reference_pages()
        contents["Python reference"] = list(pages)
        sources |= pages

    readme = Links(_README, places, out).markdown(_read(_README))
    sources["index.md"] = front_page(readme, about, headline, contents)
    return _run_sphinx(sources, out)


def how_to_cite() -> str:
    """What stands above `CITATION.cff` on its page: the README's citation, ready to be copied."""
    section = _read(_README).partition("\n## Citing it\n")[2].partition("\n## ")[0]
    citation = "\n".join(line for line in section.splitlines() if line.startswith(">"))
    return (
        "Please cite both [the paper](references.md#what-this-project-repeats) and this study.\n\n"
        f"{citation}\n\n"
        "The file `CITATION.cff` describes both for citation tools:\n\n"
    )


def _read(path: Path) -> str:
    return path.read_text("utf-8")


def _part(notebook: Path) -> str:
    """The heading of the contents that a notebook is under."""
    if notebook.parent.name == "lecture":
        return "Lessons"
    if notebook.name[0].isdigit():
        return "The study"
    return "Your own words"


def _run_sphinx(sources: Mapping[str, str], out: Path) -> str:
    """Make a page of each source, copy the pages to `out`, and return the warnings."""
    from sphinx.application import Sphinx
    from sphinx.util.console import strip_escape_sequences
    from sphinx.util.docutils import docutils_namespace, patch_docutils

    cautions = io.StringIO()
    with tempfile.TemporaryDirectory() as scratch:
        source, built, trees = (Path(scratch, name) for name in ("source", "built", "trees"))
        for place, text in sources.items():
            write_text(source / place, text)
        with patch_docutils(None), docutils_namespace(), warnings.catch_warnings(action="ignore"):
            Sphinx(source, None, built, trees, "html", dict(_CONFIG), None, cautions).build()

        unused = shutil.ignore_patterns("*.map", "locales")
        for name in FILES:
            if (built / name).is_dir():
                shutil.copytree(built / name, out / name, ignore=unused, dirs_exist_ok=True)
            elif (built / name).exists():
                shutil.copy(built / name, out / name)
    return strip_escape_sequences(cautions.getvalue())
