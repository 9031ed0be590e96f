"""Execute the study's notebooks, on the bundled data and on a user's, and check their numbers."""

import json
import os
import re
import subprocess
import sys
from types import SimpleNamespace

import nbformat
import pandas as pd
import papermill
import pytest

import wordclass as wc
from conftest import HAS_RATINGS
from wordclass._support.paths import NOTEBOOKS
from wordclass.cli import publish
from wordclass.cli import study as command
from wordclass.errors import StudyError
from wordclass.inputs.offensive import is_offensive
from wordclass.study import display, reference

NUMBERED = command.notebooks()
EVERY = command.notebooks(["all"])
CLASSES = 1
# These repeat one experiment under many conditions, in the same way for every model. So they run
# with the quick models, and one of a user's. The other notebooks run with all eight.
REPETITIVE = command.notebooks(["05,06,09"])
USERS_MODEL = "RidgeClassifier"
QUICK_MODELS = f"CENT,GM,kNN,OffSet,sklearn.linear_model:{USERS_MODEL}"


def named(start):
    (path,) = command.notebooks([start])
    return path


def outputs(path):
    return [output for cell in nbformat.read(path, 4).cells for output in cell.get("outputs", [])]


def quick_study(folder, notebooks, *options):
    """The quick study on fewer classes, for a user whose own `python3` kernel is broken."""
    (folder / "kernels" / "python3").mkdir(parents=True)
    kernel = {"argv": ["false"], "display_name": "theirs", "language": "python"}
    (folder / "kernels" / "python3" / "kernel.json").write_text(json.dumps(kernel))
    line = [sys.executable, "-m", "wordclass", "study", "-p", "limit", str(CLASSES), *options]
    line += ["--only", ",".join(path.stem for path in notebooks)]
    if HAS_RATINGS:
        line.append("--strict")
    env = os.environ | {"JUPYTER_PATH": str(folder)}
    done = subprocess.run(line, cwd=folder, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return SimpleNamespace(folder=folder / "runs" / "quick", printed=done.stdout, log=done.stderr)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    others = [path for path in NUMBERED if path not in REPETITIVE]
    return quick_study(tmp_path_factory.mktemp("a {run}"), others)


@pytest.fixture(scope="module")
def light_run(tmp_path_factory):
    return quick_study(tmp_path_factory.mktemp("light"), REPETITIVE, "-p", "models", QUICK_MODELS)


@pytest.fixture
def run_of(run, light_run):
    """The run that executed a notebook."""
    return lambda path: light_run if path in REPETITIVE else run


def table_of(run, name):
    return pd.read_csv(run.folder / "tables" / f"{name}.csv")


@pytest.mark.parametrize("path", NUMBERED, ids=lambda path: path.stem)
def test_the_studys_notebooks_run_clean(path, run_of):
    run = run_of(path)
    executed = run.folder / "notebooks" / path.name
    kinds = {output.output_type for output in outputs(executed)}
    assert kinds <= {"display_data", "execute_result"}
    assert all(cell.get("execution_count", 1) for cell in nbformat.read(executed, 4).cells)
    assert "wordclass-unfinished" not in executed.read_text("utf-8")
    assert f'{path.stem}.html"' in (run.folder / "index.html").read_text("utf-8")
    assert executed.with_suffix(".html").exists()


@pytest.mark.parametrize(
    ("start", "experiment"), [("03", "en-sp"), ("05", "ja-sp-50-dimensions"), ("09", "en-sp-hard")]
)
def test_every_score_of_a_run_is_checked_against_the_reference_results(start, experiment, run_of):
    run = run_of(named(start))
    scores = wc.load_results(run.folder / "results").query("model != @USERS_MODEL")
    counts = re.search(r"([\d,]+) of ([\d,]+) scores match", run.printed).groups()
    matched, compared = (int(count.replace(",", "")) for count in counts)
    assert compared == len(scores) and matched >= 0.95 * compared
    assert experiment in set(scores["experiment"])


def test_the_study_ends_in_a_screenful(run):
    lines = run.printed.splitlines()
    assert len(lines) <= 30 and max(map(len, lines)) <= 100
    assert lines[-1].endswith("index.html")
    assert all("%|" in line for line in run.log.splitlines() if line.strip())


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_a_main_table_has_the_runs_own_scores_beside_the_papers(number, run):
    name = ["en-sp", "ja-sp", "en-wordnet", "ja-wordnet"][number - 1]
    average = table_of(run, f"table{number}").set_index(["vectors", "model"]).loc["average"]
    scores = wc.load_results(run.folder / "results" / name)
    assert list(average.index) == [*wc.MODELS, "CENT_W"] and scores["class"].nunique() == CLASSES
    means = scores.groupby("model")["mrr"].mean().to_dict()
    assert average["mrr"].drop("CENT_W").to_dict() == pytest.approx(means, abs=1e-5)
    assert average["paper"].dropna().tolist() == wc.paper_table(number).loc["average"].tolist()
    assert f"{means['SVM_R']:.3f}" in (run.folder / "tables" / f"table{number}.tex").read_text()
    assert f"{means['SVM_R']:.3f}" in run.printed


def test_a_sampled_run_gives_no_verdicts_of_its_own(run_of):
    for start, title in [("08", "claims on our data"), ("09", "claims on the hard task")]:
        run = run_of(named(start))
        assert not list(run.folder.glob("tables/*verdicts*"))
        executed = run.folder / "notebooks" / named(start).name
        ours, published = (
            next(o.data["text/html"] for o in outputs(path) if title in str(o.get("data")))
            for path in (executed, named(start))
        )
        assert "From the published full run" in ours
        assert ours.partition("</caption>")[2] == published.partition("</caption>")[2]


def test_the_data_notebook_shows_sound_data(run):
    assert table_of(run, "data_sets")["classes"].tolist() == [1000, 397, 109, 97]
    lexical = table_of(run, "lexical")
    assert lexical.iloc[:, 1].min() > 0.5 and lexical.iloc[:, 3].min() > 0.4


def test_the_model_notebook_agrees_with_the_reference_results(run):
    published = wc.study.reference_scores("en-wordnet")
    published = published.query("vectors == 'en-glove' and `class` == 'bird.n.01'")
    gaps = (table_of(run, "one_class")["MRR"].to_numpy() - published["mrr"]).abs()
    # Another BLAS can flip a near-tie between two of an SVM's settings.
    assert (gaps < published["model"].str.startswith("SVM").map({True: 0.08, False: 0.02})).all()


def test_what_needs_no_sample_is_the_published_figure(run, light_run, has_ratings):
    files = [*run.folder.glob("statistics/*.csv"), *light_run.folder.glob("statistics/*.csv")]
    assert {"table7", "typicality_spearman", "typicality_held_out"} <= {file.stem for file in files}
    for file in files:
        ours, published = pd.read_csv(file), reference.reference_table(file.stem)
        if "model" in ours:
            ours = ours.query("model != @USERS_MODEL").reset_index(drop=True)
            published = published[published["model"].isin(ours["model"])].reset_index(drop=True)
        assert len(ours) == len(published), file.stem
        column = "correlation" if "correlation" in ours else ours.columns[-1]
        assert (ours[column] - published[column]).abs().mean() < 0.01, file.stem


def test_a_sample_cannot_be_published(run):
    with pytest.raises(wc.InputError, match="ran with its own limit"):
        publish.with_outputs(named("04"), run.folder / "notebooks" / named("04").name)


@pytest.mark.parametrize("path", EVERY, ids=lambda path: path.stem)
def test_the_committed_notebook_is_fit_to_read(path):
    assert publish.with_outputs(path, path).cells == nbformat.read(path, 4).cells
    assert command.declared(path) and path.stat().st_size < 1.5e6
    kinds = {output.get("name", output.output_type) for output in outputs(path)}
    assert kinds <= {"display_data", "execute_result", "stdout"}
    shown = [output.get("data") or {"text/markdown": output.text} for output in outputs(path)]
    text = " ".join(data.get("text/html", data.get("text/markdown", "")) for data in shown)
    assert not [word for word in set(re.findall(r"[a-z]+", text.lower())) if is_offensive(word)]
    assert not re.search(r"\b(NaN|nan)\b|From the published full run|is skipped", text)


@pytest.fixture
def execute(tmp_path, monkeypatch):
    """Run a notebook's code in this process, with no kernel to start. Return what it showed."""
    monkeypatch.chdir(tmp_path)

    def run(start, **given):
        shown = []

        def keep(item, **_):
            data = item if isinstance(item, dict) else {"text/html": item.data}
            if isinstance(data.get("text/html"), str):
                shown.append(data["text/html"].replace("&#95;", "_"))

        monkeypatch.setattr(display, "display", keep)
        namespace = {}
        for cell in nbformat.read(named(start), 4).cells:
            try:
                exec(cell.source if cell.cell_type == "code" else "", namespace)
            except SystemExit:
                break
            if "parameters" in cell.metadata.get("tags", []):
                namespace |= given
        return "\n".join(shown)

    return run


@pytest.fixture(scope="module")
def russian(tmp_path_factory):
    """Small Russian classes, each the neighbours of a word."""
    space = wc.load_vectors("ru-navec")
    classes = {word: space.neighbours(word, 20) for word in ("врач", "река", "война", "хлеб")}
    path = tmp_path_factory.mktemp("russian") / "mine.json"
    path.write_text(json.dumps(classes))
    return {"vectors": "ru-navec", "classes": str(path), "japanese": "false", "jobs": 1}


@pytest.mark.parametrize("path", NUMBERED[1:], ids=lambda path: path.stem)
def test_in_another_language_a_notebook_runs_or_says_what_it_skips(path, russian, execute):
    shown = execute(path.stem, models="CENT,OffSet", **russian)
    assert ("is skipped" in shown) == (path.stem[:2] != "02")
    assert ("<table" in shown) == (path.stem[:2] not in ("03", "06", "10"))


def test_a_users_own_ratings_and_classes(russian, execute, tmp_path):
    classes = wc.load_classes(russian["classes"])
    rows = [(name, word, n) for name, words in classes.items() for n, word in enumerate(words[:12])]
    pd.DataFrame(rows, columns=["class", "word", "rating"]).to_csv(tmp_path / "r.csv", index=False)
    given = {"ratings": "r.csv", "higher_is_typical": "false", "models": "CENT,OffSet", "out": "o"}
    shown = execute("06", **russian, **given)
    table = pd.read_csv(tmp_path / "o" / "tables" / "table8_spearman.csv")
    assert table["correlation"].min() > 0.2 and "held out" in shown and "full run" not in shown


def test_without_ratings_a_notebook_shows_the_reference_results(execute, tmp_path, monkeypatch):
    monkeypatch.delenv("WORDCLASS_MIRROR", raising=False)
    shown = execute("06", vectors="en-glove", models="CENT,OffSet", out="mine", jobs=1)
    assert "rosch1975" in shown and "From the published full run, not this one. Table 8" in shown
    assert {path.stem for path in tmp_path.glob("mine/*/*")} == {"most_typical"}


def test_a_ninth_model_appears_in_every_table(light_run):
    tables = list(light_run.folder.glob("tables/table[568]*.csv"))
    assert len(tables) >= 4 and all(USERS_MODEL in path.read_text() for path in tables)


def test_plain_papermill_takes_a_dict_of_classes_and_a_parameter_of_the_users(wordnet, tmp_path):
    notebook = nbformat.read(named("your"), 4)
    notebook.cells[1].source += "\nmine = 1"
    notebook.cells.append(nbformat.v4.new_code_cell("study.say(f'Mine is {mine}.')"))
    nbformat.write(notebook, tmp_path / "copy.ipynb")
    classes = {"*birds*": wordnet["bird.n.01"][:40], "$food$": wordnet["food.n.02"][:40]}
    given = {"classes": classes, "mine": 7, "models": "CENT,OffSet", "limit": "all"}
    papermill.execute_notebook(
        tmp_path / "copy.ipynb", tmp_path / "out.ipynb", given, cwd=tmp_path, progress_bar=False
    )
    said = " ".join(o.data.get("text/markdown", "") for o in outputs(tmp_path / "out.ipynb"))
    assert "Mine is 7." in said and "With only 2 classes, the spaces cannot be told apart" in said
    assert {path.name for path in tmp_path.iterdir()} == {"copy.ipynb", "out.ipynb"}


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("1 / 0", "07_trial failed .ZeroDivisionError"),
        ("wc.study.display.note('missing', 'No ratings.'); wc.study.stop('')", "--strict: No rat"),
        ("outputs.result('mine', benchmark.evaluate('CENT'))", "No score of this run is among"),
        (
            "wc.MODELS['CENT']._score = lambda self, X: X[:, 0]\n"
            "outputs.result('en-wordnet', benchmark.evaluate('CENT'))",
            "does not reproduce the reference results: 0 of 2 scores",
        ),
    ],
)
def test_a_failed_cell_or_check_fails_the_study_and_keeps_the_last_run(
    cell, message, tmp_path, monkeypatch
):
    start = "import wordclass as wc\noutputs = wc.study.Outputs(out)"
    if "benchmark" in cell:
        start += "\nbenchmark = wc.Benchmark('en-glove', 'en-wordnet', limit=2)"
    notebook = nbformat.read(NUMBERED[0], 4)
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in ("out = ''", start, cell)]
    notebook.cells[0].metadata.tags = ["parameters"]
    nbformat.write(notebook, tmp_path / "07_trial.ipynb")
    monkeypatch.setattr(command, "NOTEBOOKS", tmp_path)
    monkeypatch.setattr(command.book, "build", lambda out, *_: (out / "index.html").write_text("b"))
    (tmp_path / "run").mkdir()
    (tmp_path / "run" / "index.html").write_text("the last run")
    with pytest.raises(StudyError, match=message):
        command.run_study("full", [], {}, {}, tmp_path / "run", strict=True)
    assert (tmp_path / "run" / "index.html").read_text() == "the last run"
    assert (tmp_path / "run" / "wordclass-unfinished" / "notebooks" / "07_trial.ipynb").exists()


def test_the_examples_of_the_last_releases_manual_run_unchanged(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec((NOTEBOOKS.parent / "tests" / "released" / "python-examples.txt").read_text("utf-8"), {})
    assert (tmp_path / "birds-and-others" / "report.html").exists()
