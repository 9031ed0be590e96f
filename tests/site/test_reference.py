"""The public names: their reference, and the check that notebooks keep to them."""

import re
import sys
from types import ModuleType

import nbformat
import pytest
from nbformat import v4

import check_notebooks
import wordclass as wc
from wordclass._support.paths import ROOT
from wordclass.site.book import how_to_cite
from wordclass.site.reference import docstring, public_modules, reference_pages


def notebook(folder, *sources):
    path = folder / "mine.ipynb"
    nbformat.write(v4.new_notebook(cells=[v4.new_code_cell(source) for source in sources]), path)
    return path


def test_public_names_pass(tmp_path):
    path = notebook(
        tmp_path,
        "import numpy as np\nimport wordclass as wc\nimport wordclass.lecture",
        "from wordclass import Benchmark, study\nfrom wordclass.study import say",
        "%time wc.statistics.compare, wc.Benchmark.split, wc.__version__, study.show, np._core",
    )
    assert check_notebooks.private_uses(path) == []


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("import wordclass.protocol.runner", "wordclass.protocol.runner"),
        ("from wordclass.protocol.statistics import compare", "wordclass.protocol.statistics"),
        ("from wordclass.statistics import compare", "wordclass.statistics"),
        ("from wordclass import drawing", "wordclass.drawing"),
        ("from wordclass import *", "wordclass.*"),
        ("from wordclass.study import display", "wordclass.study.display"),
        ("wc.Run()", "wordclass.Run"),
        ("wc.statistics.np.mean", "wordclass.statistics.np"),
        ("from wordclass import study as s\ndef f():\n    s.display", "wordclass.study.display"),
        ("import wordclass\nwordclass._HOMES", "wordclass._HOMES"),
    ],
)
def test_a_private_name_fails(source, name, tmp_path, capsys):
    assert check_notebooks.main([notebook(tmp_path, "import wordclass as wc", source)]) == 1
    assert f"mine.ipynb: {name} is not" in capsys.readouterr().out


def test_a_name_without_a_docstring_fails(tmp_path, monkeypatch):
    source = """
__all__ = ["TOLD", "UNTOLD", "told", "untold", "Untold"]
TOLD = {}
"A constant."
UNTOLD = {}
def told(): "A function."
def untold(): pass
class Untold(dict): pass
"""
    module = ModuleType("wordclass.made_up")
    module.__file__ = str(tmp_path / "made_up.py")
    (tmp_path / "made_up.py").write_text(source)
    exec(source, vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    assert docstring(module, "TOLD").strip() == "A constant."
    assert check_notebooks.undocumented({"a": module, "b": ModuleType("b")}) == [
        "a.UNTOLD has no docstring",
        "a.untold has no docstring",
        "a.Untold has no docstring",
        "b has no __all__",
    ]


def test_a_short_constant_shows_its_value():
    pages = reference_pages()
    assert ".. py:data:: HEAD\n   :value: 250\n" in pages["reference/wordclass.verbs.rst"]
    # A path or a function's address would differ from one machine to the next.
    assert ".. py:data:: DATA\n\n" in pages["reference/wordclass.rst"]
    assert ".. py:data:: METHODS\n\n" in pages["reference/wordclass.analogies.rst"]


def test_the_first_page_spells_out_defaults_and_sets_the_modules_apart():
    page = reference_pages()["reference/wordclass.rst"]
    entries, modules = page.split("\nModules\n-------\n")
    assert "model_warnings=[]" in entries
    assert "wordclass.statistics" in modules and ".. auto" not in modules


def test_the_page_on_citing_has_a_citation_to_copy():
    assert "> The wordclass contributors." in how_to_cite()
    assert f"Version {wc.__version__}." in how_to_cite()


def test_the_manual_lists_every_public_module():
    page = (ROOT / "docs" / "reference.md").read_text("utf-8")
    listed = re.findall(r"^\| `(.*?)`", page, re.MULTILINE)
    assert sorted(listed) == sorted(public_modules())
    assert public_modules()["wordclass.plots"] is wc.plots
