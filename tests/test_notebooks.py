"""Execute every notebook, by `wordclass study` and by plain papermill, and check its numbers."""

import json
import re
import subprocess
import sys

import nbformat
import pandas as pd
import pytest

import wordclass as wc
from wordclass import parameters, publish, study
from wordclass.errors import StudyError
from wordclass.paths import DATA, NOTEBOOKS

FOUND = [path for path in sorted(NOTEBOOKS.rglob("*.ipynb")) if "checkpoint" not in path.name]
CLASSES = 12


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a {run}")
    line = [sys.executable, "-m", "wordclass", "study", "-p", "limit", str(CLASSES), "--strict"]
    done = subprocess.run(line, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return folder / "runs" / "quick", done


def outputs(path):
    return [output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", [])]


def prose(path):
    return "\n".join(output.get("data", {}).get("text/markdown", "") for output in outputs(path))


def shown(path, heading):
    """The displayed DataFrame that has a heading, as rows of text by their label."""
    pages = (output.get("data", {}).get("text/html", "") for output in outputs(path))
    page = next(page for page in pages if f"<th>{heading}" in page)
    rows = [
        re.findall(r"<t[hd]>(.*?)</t[hd]>", row) for row in page.split("<tbody>")[1].split("</tr>")
    ]
    return {row[0]: row[1:] for row in rows if row}


@pytest.mark.parametrize("path", FOUND, ids=lambda path: path.stem)
def test_every_notebook_runs_clean(path, run):
    folder, _ = run
    executed = folder / "notebooks" / path.name
    assert {output.output_type for output in outputs(executed)} <= {
        "display_data",
        "execute_result",
    }
    assert all(
        cell.execution_count for cell in nbformat.read(executed, 4).cells if "outputs" in cell
    )
    assert f'href="notebooks/{path.stem}.html"' in (folder / "index.html").read_text()
    assert executed.with_suffix(".html").exists()


@pytest.mark.parametrize("path", FOUND, ids=lambda path: path.stem)
def test_the_committed_notebook_has_outputs_and_typed_parameters(path):
    assert any("image/png" in output.get("data", {}) for output in outputs(path))
    assert publish.tidy(path).cells == nbformat.read(path, 4).cells
    assert set(study.declared(path)) <= set(parameters.TYPES)
    assert path.stat().st_size < 1.5e6


def test_the_data_notebook_shows_sound_data(run):
    path = run[0] / "notebooks" / "01_build_data.ipynb"
    for name, (classes, _, _, pool) in shown(path, "smallest pool").items():
        assert int(classes) == len(wc.load_classes(name))
        assert int(pool) >= 2999
    for wordsim, _, analogies in shown(path, "WordSim").values():
        assert float(wordsim) > 0.5
        assert float(analogies) > 0.4
    *ours, control = (float(row[1]) for row in shown(path, "spearman").values())
    assert len(ours) == 12
    assert min(ours) > 0.15 > 0.05 > abs(control)
    assert all(float(row[2]) > 0.9 for row in shown(path, "precision").values())


def test_the_model_notebook_agrees_with_the_recorded_run(run):
    record = pd.read_csv(DATA / "results" / "en-wordnet" / "scores.csv")
    record = record[(record["vectors"] == "en-glove") & (record["class"] == "bird.n.01")]
    found = shown(run[0] / "notebooks" / "02_fit_models.ipynb", "median rank")
    assert list(found) == list(record["model"])
    assert [float(row[0]) for row in found.values()] == pytest.approx(list(record["mrr"]), abs=0.02)


def test_the_wordnet_notebook_reproduces_the_recorded_run(run):
    folder, done = run
    table = pd.read_csv(folder / "tables" / "table3.csv").set_index(["vectors", "model"])
    scores = pd.read_csv(folder / "results" / "en-wordnet" / "scores.csv")
    average = table.loc["average"]
    assert average["mrr"].to_dict() == pytest.approx(
        scores.groupby("model")["mrr"].mean().to_dict(), abs=1e-5
    )
    assert average.loc["SVM_R", "paper"] == 0.2433
    assert average.loc["SVM_R", "mrr"] > average.loc["CENT", "mrr"] + 0.05
    assert ((table["low"] < table["mrr"]) & (table["mrr"] < table["high"])).all()
    matched, compared = map(int, re.search(r"(\d+) of (\d+) scores match", done.stdout).groups())
    assert compared == 3 * CLASSES * 8
    assert matched >= 0.95 * compared
    assert f"{average.loc['SVM_R', 'mrr']:.3f}" in done.stdout
    assert done.stdout.rstrip().endswith("index.html")


def test_the_committed_notebook_shows_every_class(wordnet):
    assert set(shown(NOTEBOOKS / "04_wordnet.ipynb", "bird.n.01")) == set(wordnet)


def papermill(name, tmp_path, **given):
    line = [sys.executable, "-m", "papermill", NOTEBOOKS / f"{name}.ipynb", "out.ipynb"]
    line += [part for name, value in given.items() for part in ("-p", name, str(value))]
    return subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)


@pytest.mark.parametrize("name", ["02_fit_models", "04_wordnet"])
def test_plain_papermill_on_a_users_own_classes(name, wordnet, tmp_path):
    mine = {"*birds*": wordnet["bird.n.01"][:40], "$food$": wordnet["food.n.02"][:40]}
    (tmp_path / "mine.json").write_text(json.dumps(mine))
    sizes = {"members": 20, "targets": 10, "distractors": 15, "negatives": 20}
    done = papermill(name, tmp_path, vectors="en-glove,en-cbow", classes="mine.json", **sizes)
    assert done.returncode == 0, done.stderr
    assert re.search("&#42;birds&#42;|&#36;food&#36;", prose(tmp_path / "out.ipynb"))
    assert {path.name for path in tmp_path.iterdir()} == {"mine.json", "out.ipynb"}


def test_plain_papermill_fails_on_a_misspelt_parameter(tmp_path):
    done = papermill("04_wordnet", tmp_path, vector="en-glove")
    assert done.returncode != 0
    assert "Did you mean vectors?" in done.stderr


def test_parameters_arrive_as_text_and_get_their_types():
    given = {
        "rebuild": "false",
        "limit": "None",
        "vectors": "['a', 'b']",
        "jobs": "-1",
        "seed": "3",
    }
    assert list(parameters.parse(given).values()) == [False, None, ["a", "b"], -1, 3]


@pytest.mark.parametrize(
    ("cell", "strict", "message"),
    [
        ("1 / 0", False, "07_trial failed .ZeroDivisionError"),
        ("run.missing('No ratings.')", True, "--strict: No ratings."),
        (
            "wc.MODELS['CENT']._score = lambda self, X: X[:, 0]; run.evaluate()",
            False,
            "does not reproduce the recorded one: 0 of 2 scores",
        ),
    ],
)
def test_a_failed_cell_or_check_fails_the_study(
    cell, strict, message, tmp_path, monkeypatch, own_cache
):
    given = "vectors='en-glove'; classes='en-wordnet'; models='CENT'; limit=2; seed=0; out=''"
    sources = [
        given.replace("; ", "\n"),
        "import wordclass as wc; run = wc.Run('07_trial', globals())",
        cell,
    ]
    notebook = nbformat.read(FOUND[0], 4)
    notebook.cells = [*map(nbformat.v4.new_code_cell, sources)]
    notebook.cells[0].metadata.tags = ["parameters"]
    nbformat.write(notebook, tmp_path / "07_trial.ipynb")
    monkeypatch.setattr(study, "NOTEBOOKS", tmp_path)
    with pytest.raises(StudyError, match=message):
        study.run_study("full", [], {}, {}, tmp_path / "run", strict)


def test_a_sample_cannot_be_published(run):
    with pytest.raises(wc.InputError, match="ran with its own limit"):
        publish.tidy(run[0] / "notebooks" / "04_wordnet.ipynb")
