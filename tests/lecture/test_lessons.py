"""The lessons as a teacher uses them: copied, released and graded by nbgrader, and shown as slides.

nbgrader runs each lesson once, for a student who has changed its words, and the tests share that.
"""

import ast
import csv
import os
import re
import subprocess
import symtable
import sys

import nbformat
import pytest
from click.testing import CliRunner

import wordclass as wc
from wordclass.cli.teaching import lessons as lessons_command
from wordclass.cli.teaching import slides as slides_command
from wordclass.errors import InputWarning
from wordclass.inputs.vector_files import write_bundle
from wordclass.site.handouts import lessons, solved, write_lessons
from wordclass.site.slides import slides

FIRST = lessons()[0]
each_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
graded_once = pytest.mark.xdist_group("graded")

STORY = "Кошка видит мышь.\nСобака видит мышь.\n" * 9
SETTINGS = {
    "1_counting": {"text": "story.txt", "word": "мышь", "words": "кошка"},
    "2_weighting": {"text": "story.txt", "word": "Sea", "window": "5", "dimensions": 20},
    "3_applications": {
        "vectors": "frequent.npz",
        "cue": "sea",
        "analogy": "france,paris,italy",
        "russian_analogy": "франция,париж,италия",
        "attribute": "lemon,orange,yellow",
        "words": "moon,apple",
        "out": "saved",
    },
    "4_classes": {"word_class": "oak,elm,pine,birch,maple,ash"},
}
OWN_ANSWER = (
    "def length(v):\n    ### BEGIN SOLUTION\n    return np.sqrt(v @ v)\n    ### END SOLUTION"
)
OWN_CHECK = "check(length, examples=[((np.array([3, 4]),), 5), ((np.array([-1]),), 1)])"


def read(path):
    return nbformat.read(path, 4)


def grade_id(cell):
    return cell.metadata.get("nbgrader", {}).get("grade_id")


def parameters_cell(notebook):
    (cell,) = [cell for cell in notebook.cells if "parameters" in cell.metadata.get("tags", [])]
    return cell


def outputs(notebook):
    found = []
    for cell in notebook.cells:
        found += cell.get("outputs", [])
    return found


def shown(notebook):
    """All that a notebook's cells show, with each figure as its alt text."""
    parts = []
    for output in outputs(notebook):
        data = output.get("data", {})
        parts.append(data.get("text/markdown") or data.get("text/html") or output.get("text", ""))
        parts.append(output.get("metadata", {}).get("image/png", {}).get("alt", ""))
    return "\n".join(parts)


def add_own_exercise(path):
    notebook = read(path)
    kinds = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
    answer = kinds | {"grade_id": "length", "solution": True}
    test = kinds | {"grade_id": "check_length", "grade": True, "locked": True, "points": 2}
    notebook.cells.append(nbformat.v4.new_code_cell(OWN_ANSWER, metadata={"nbgrader": answer}))
    notebook.cells.append(nbformat.v4.new_code_cell(OWN_CHECK, metadata={"nbgrader": test}))
    nbformat.write(notebook, path)


def submit(source, released, submitted):
    """Answer all exercises but the very first rightly, and try to hide the wrong answer."""
    answers = {grade_id(cell): solved(cell.source) for cell in read(source).cells}
    answers["my_cosine"] = "def my_cosine(a, b):\n    return abs(a @ b) / np.sqrt(a @ a * (b @ b))"
    notebook = read(released)
    for cell in notebook.cells:
        if cell.metadata.get("nbgrader", {}).get("solution"):
            assert "YOUR CODE HERE" in cell.source and "return" not in cell.source
            cell.source = answers[grade_id(cell)]
        if grade_id(cell) == "check_my_cosine":
            cell.source = "pass"
    for name, value in SETTINGS[source.stem].items():
        parameters_cell(notebook).source += f"\n{name} = {value!r}"
    nbformat.write(notebook, submitted)


@pytest.fixture(scope="module")
def course(tmp_path_factory, glove):
    """A course folder after the commands of docs/teaching.md, with no ratings to be had."""
    folder = tmp_path_factory.mktemp("course")
    environment = {name: value for name, value in os.environ.items() if name != "WORDCLASS_MIRROR"}
    environment["WORDCLASS_CACHE"] = str(folder / "cache")
    # As in an activated environment: nbgrader looks for the program alembic on the path.
    environment["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), environment["PATH"]])

    def nbgrader(*arguments):
        line = [sys.executable, "-m", "nbgrader", *arguments]
        done = subprocess.run(line, cwd=folder, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr

    sources = write_lessons(folder / "source" / "vectors", solutions=True)
    add_own_exercise(sources[0])
    nbgrader("generate_assignment", "vectors")
    handed_in = folder / "submitted" / "student" / "vectors"
    handed_in.mkdir(parents=True)
    (handed_in / "story.txt").write_text(STORY, "utf-8")
    few = list(dict.fromkeys([*glove.words[:12_000], "lemon"]))
    write_bundle(handed_in / "frequent.npz", few, glove[few])
    for source in sources:
        submit(source, folder / "release" / "vectors" / source.name, handed_in / source.name)
    nbgrader("autograde", "vectors", "--Execute.timeout=300")
    nbgrader("export")
    return folder


@pytest.fixture(scope="module")
def graded(course):
    folder = course / "autograded" / "student" / "vectors"
    return {path.stem: read(path) for path in folder.glob("*.ipynb")}


@graded_once
def test_nbgrader_takes_off_one_mark_for_one_wrong_answer(course, graded):
    with (course / "grades.csv").open() as file:
        (marks,) = csv.DictReader(file)
    assert (float(marks["score"]), float(marks["max_score"])) == (13, 14)
    errors = []
    for notebook in graded.values():
        errors += [output for output in outputs(notebook) if output.output_type == "error"]
    assert [len(error.traceback) for error in errors] == [1], errors
    assert re.match(r"my_cosine\(.* keep its sign", errors[0].traceback[0])


@graded_once
def test_the_lessons_follow_their_settings(graded):
    first, second, third, fourth = (shown(graded[name]) for name in SETTINGS)
    assert re.search(r"кошка</th>\s*<td[^>]*>собака", first)
    assert "At a window of 5, sea is nearest" in second and "small text" not in second
    assert "italy is to rome" in third and "“lemon” apart from “orange”" in third
    assert "франция is to париж" in third
    assert not re.search(r"\b(king|dolphin|pen|Moscow)\b", third)
    assert "ranked 6 targets among 999" in fourth and "most like your words" in fourth


@graded_once
def test_without_ratings_lesson_3_shows_the_reference_results_and_saves_none(course, graded):
    said = shown(graded["3_applications"])
    assert "published full run" in said and "for 43% of cues" in said
    saved = {path.stem for path in course.glob("autograded/student/vectors/saved/*/*")}
    assert "lesson3_analogy" in saved
    assert not saved & {"russe", "usf", "alternatives", "attributes", "lesson3_attributes"}


@graded_once
def test_a_run_is_quiet_and_every_figure_and_table_has_a_title(graded):
    for notebook in [*graded.values(), *map(read, lessons())]:
        for output in outputs(notebook):
            assert output.get("name") != "stderr", output
            data = output.get("data", {})
            if "image/png" in data:
                assert output.metadata["image/png"]["alt"]
            if "<table" in data.get("text/html", ""):
                assert "<caption" in data["text/html"]


@graded_once
def test_a_teachers_own_exercise_is_on_the_slides_without_its_check(course):
    page = slides(course / "source" / "vectors" / FIRST.name)
    assert page.count("<summary>Answer") == 4
    assert "SOLUTION" not in page and "examples=" not in page and "passes its" not in page


@each_lesson
def test_no_cell_overwrites_a_setting(lesson):
    """If one did, a cell that is run again after an edit might not use the edit."""
    notebook = read(lesson)
    cell = parameters_cell(notebook)
    settings = {line.targets[0].id for line in ast.parse(cell.source).body}
    code = [other.source for other in notebook.cells if other.cell_type == "code" and other != cell]
    table = symtable.symtable("\n".join(code), lesson.name, "exec")
    assert not settings & {name.get_name() for name in table.get_symbols() if name.is_assigned()}


def test_students_get_no_answers_and_run_all_goes_on_after_a_wrong_one(tmp_path):
    assert CliRunner().invoke(lessons_command, [str(tmp_path)]).exit_code == 0
    copies = sorted(tmp_path.iterdir())
    assert len(copies) == 4
    for path in copies:
        text = path.read_text("utf-8")
        assert text.count("return ...  # your answer") == 3
        assert not re.search(r"SOLUTION|image/png|\]\(\.\./", text)
        checks = [cell for cell in read(path).cells if cell.source.startswith("check(")]
        assert [cell.metadata.tags for cell in checks] == [["raises-exception"]] * 3


def test_a_students_work_is_moved_aside_and_never_lost(tmp_path):
    first, *_, last = write_lessons(tmp_path)
    first.unlink()
    last.write_text("my answers")
    with pytest.warns(InputWarning, match="moved to 4_classes.kept-1.ipynb"):
        write_lessons(tmp_path)
    assert (tmp_path / "4_classes.kept-1.ipynb").read_text() == "my answers"
    assert len(list(tmp_path.iterdir())) == 5 and read(last).cells
    with pytest.raises(wc.InputError, match="would overwrite"):
        write_lessons(FIRST.parent)


def test_slides_of_one_lesson_join_the_others_and_keep_an_edited_page(tmp_path):
    def run(*notebooks):
        return CliRunner().invoke(slides_command, [str(tmp_path), *map(str, notebooks)]).exit_code

    assert run() == run(FIRST) == 0
    assert len(list(tmp_path.glob("*.html"))) == 4
    (tmp_path / "1_counting.html").write_text("my version")
    with pytest.warns(InputWarning, match="moved to"):
        assert run(FIRST) == 0
    assert (tmp_path / "1_counting.kept-1.html").read_text() == "my version"


def test_slides_show_no_widget_as_text_and_refuse_a_run_that_stopped(tmp_path):
    widget = {"application/vnd.jupyter.widget-view+json": {}, "text/plain": "VBox(children=())"}
    cell = nbformat.v4.new_code_cell("form")
    cell.outputs = [nbformat.v4.new_output("display_data", widget)]
    cell.outputs.append(nbformat.v4.new_output("display_data", widget | {"image/png": "AAAA"}))
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "a.ipynb")
    page = slides(tmp_path / "a.ipynb")
    assert "VBox" not in page and "is interactive" in page and "base64,AAAA" in page

    cell.outputs = [nbformat.v4.new_output("error", ename="InputError", evalue="No.", traceback=[])]
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "a.ipynb")
    with pytest.raises(wc.InputError, match="stopped with InputError: No."):
        slides(tmp_path / "a.ipynb")
