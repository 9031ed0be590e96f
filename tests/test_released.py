"""What users made or copied at commit 9f35a7a still opens and runs. See `released/`."""

import json
import shutil
from pathlib import Path

import pandas as pd
import papermill
import pytest

import wordclass as wc
from wordclass.expansion import lists
from wordclass.protocol import references

RELEASED = Path(__file__).parent / "released"


def test_a_vector_bundle_in_format_1():
    space = wc.load_vectors(RELEASED / "bundle-1.npz", normalize=False)
    assert space.words == ["oak", "elm", "birch", "maple", "wood"]
    assert space["oak"] == pytest.approx([-0.1599, 0.5084, -0.4627, -0.7254], abs=1e-4)


@pytest.mark.parametrize("name", ["sheet-1.csv", "sheet-1.xlsx"])
def test_a_sheet_in_format_1(name):
    found = lists.load_list(RELEASED / name)
    assert (found.kept, found.rejected) == (["oak", "elm", "birch", "beech"], ["wood", "alder"])
    assert found.settings["name"] == "tree"


def test_a_run_in_format_1_serves_as_a_record(tmp_path, monkeypatch):
    shutil.copytree(RELEASED / "run-1", tmp_path / "run")
    monkeypatch.setattr(references, "RECORD", tmp_path)
    result = wc.evaluate("ja-glove", "ja-wordnet", "CENT,OffSet", limit=2, cache=False)
    assert (result.agreement.matched, result.agreement.compared) == (4, 4)
    assert json.loads((tmp_path / "run" / "run.json").read_text()).keys() <= result.run.keys()
    assert list(pd.read_csv(tmp_path / "run" / "scores.csv")) == list(result.scores)


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_users_copy_of_a_notebook_runs(path, tmp_path):
    executed = papermill.execute_notebook(path, None, cwd=tmp_path, progress_bar=False)
    outputs = [output for cell in executed.cells for output in cell.outputs]
    assert any("image/png" in output.get("data", {}) for output in outputs)
    assert "stderr" not in {output.get("name") for output in outputs}
