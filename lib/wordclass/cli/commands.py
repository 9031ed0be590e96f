"""The `wordclass` command. Each subcommand imports what it needs, so that `--help` is quick."""

import sys
import warnings
from pathlib import Path
from typing import Any

import click
from click import argument, option

from wordclass import __version__
from wordclass._support.processes import unbreakable
from wordclass.errors import InputError, StudyError

_FOLDER = click.Path(file_okay=False, path_type=Path)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_jobs = option("--jobs", default=-1, help="Worker processes; -1 is one for each core.")
_scheduler = option("--scheduler", default="", metavar="ADDRESS", help="Use this Dask scheduler.")

_encoding = option("--encoding", help="Of the word lists.  [default: detected]")
_layout = option(
    "--layout",
    type=click.Choice(["pairs", "columns", "rows"]),
    help="A table has a class and a word a row, a class a column, or a class a row.",
)
_allow_pickle = option(
    "--allow-pickle", is_flag=True, help="Open a pickle, which can run any code."
)


@click.group(context_settings={"show_default": True, "help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def app() -> None:
    """How a class of words lies in a word-vector space, after Sasano and Korhonen (2020)."""


@app.command()
@option(
    "--profile",
    type=click.Choice(["quick", "full", "paper"]),
    default="quick",
    help="A sample of the classes, all of them, or the paper's own sources.",
)
@option("--only", multiple=True, metavar="NAME", help="Such as 04, lecture or all; repeatable.")
@option("-p", "given", nargs=2, multiple=True, metavar="NAME VALUE", help="A notebook parameter.")
@option("--out", type=_FOLDER, help="Where to write.  [default: runs/PROFILE]")
@option("--strict", is_flag=True, help="Fail if a source cannot be had.")
@_jobs
@_scheduler
def study(
    profile: str, only: tuple[str], given: Any, out: Path | None, strict: bool, **options: Any
) -> None:
    """Run the notebooks, and write them with their tables and figures."""
    from wordclass.cli.study import run_study

    run_study(profile, only, dict(given), options, out or Path("runs", profile), strict)


@app.command()
@option(
    "--vectors",
    required=True,
    multiple=True,
    help="A name, a file, A+B or hf:NAME; repeat to compare.",
)
@option("--classes", required=True, help="A name or a file.")
@option("--out", required=True, type=_FOLDER, help="Where to write the results.")
@_layout
@option("--models", help="Such as CENT,SVM_R.  [default: all eight]")
@option("--members", type=int, help="Words of the class to train on.  [default: up to 200]")
@option("--targets", type=int, help="Words of the class to rank.  [default: up to 50]")
@option("--distractors", type=int, help="Other words to rank them among.  [default: up to 999]")
@option("--negatives", type=int, help="Other words to train on.  [default: up to 2000]")
@option("--limit", type=int, help="Take a seeded sample of this many classes.")
@option("--seed", default=0, help="Seeds the splits and the sample.")
@option("--repeats", default=1, help="Deal the same classes so many times, into one table.")
@_encoding
@_allow_pickle
@option("--cache/--no-cache", default=True, help="Reuse and store per-class results.")
@_jobs
@_scheduler
def evaluate(
    vectors: tuple[str],
    classes: str,
    out: Path,
    layout: str | None,
    encoding: str | None,
    allow_pickle: bool,
    **options: Any,
) -> None:
    """Run the paper's protocol on any vectors and classes."""
    import wordclass as wc
    from wordclass._support.folders import run_folder
    from wordclass._support.wording import number
    from wordclass.inputs.vectors import load_spaces, vector_paths
    from wordclass.protocol.result import FILES

    def announce(plan: Any) -> None:
        losses = plan.losses or ["Every listed word has a vector."]
        print(*plan.read, *losses, *plan.task, sep="\n")

    listed = wc.load_classes(classes, encoding, layout)
    inputs = [listed.path, *(path for source in vectors for path in vector_paths(source))]
    with run_folder(out, FILES, inputs) as unfinished:
        spaces = load_spaces(vectors, allow_pickle, listed.words)
        result = wc.evaluate(spaces, listed, on_plan=announce, **options)
        result.write(unfinished)
    print("", result.table(), sep="\n")
    if len(spaces) > 1:
        print("", result.compare_spaces().to_string(float_format=number), sep="\n")
    print(f"\nReport: {out / FILES[-1]}")


@app.command()
@argument("seeds", metavar="SEEDS_FILE", type=_FILE)
@option("--vectors", help="A name, a file, A+B or hf:NAME.  [default: en-glove]")
@option("--top", default=200, help="How many words to suggest; a word's forms count as one.")
@option("--reject", type=_FILE, help="Words that do not belong.")
@option("--candidates", type=_FILE, help="Rank only these words.")
@option("--name", default="", help="What the seeds are kinds of; it improves typicality.")
@option("--seed", default=0, help="Seeds the choice of background words.")
@option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    help="A .csv or .xlsx to mark, or a .dic of the accepted words.",
)
@_layout
@_encoding
@_allow_pickle
def expand(seeds: Path, reject: Path | None, out: Path | None, **options: Any) -> None:
    """Suggest words that go with some seeds, several categories of them, or a marked sheet."""
    from wordclass._support.csv_text import csv_text
    from wordclass.expansion import growing, sheets

    if out:
        sheets.check_sheet_path(out, [seeds, reject, options["candidates"]])
    table = growing.expand(seeds, reject=reject or (), **options)
    print(*table.attrs["notes"], sep="\n", file=sys.stderr)
    if out and out.suffix.lower() == ".dic":
        sheets.write_sheet(table, out)
        print(f"Wrote {table.attrs['given']['keep'].count('yes')} accepted words to {out}.")
    elif out:
        sheets.write_sheet(table, out)
        print(f"Wrote {len(table)} words to {out}. Mark its keep column yes or no, and expand it.")
    else:
        click.echo(csv_text(table.round(3)).encode(), nl=False)


@app.command()
@argument("folder", metavar="DIR", type=_FOLDER)
@option("--solutions", is_flag=True, help="Write the teacher's copies, with answers and outputs.")
def lessons(folder: Path, solutions: bool) -> None:
    """Write the four lessons on word vectors, with their exercises left blank."""
    from wordclass.lecture.handouts import write_lessons

    print(*write_lessons(folder, solutions), sep="\n")


@app.command()
@argument("folder", metavar="DIR", type=_FOLDER)
@argument("notebooks", metavar="[NOTEBOOK]...", type=_FILE, nargs=-1)
def slides(folder: Path, notebooks: tuple[Path, ...]) -> None:
    """Write the four lessons as slides, or your own executed copies of them."""
    from wordclass._support.folders import run_folder
    from wordclass._support.paths import write_text
    from wordclass.lecture.handouts import lessons
    from wordclass.site import slides

    pages = {f"{path.stem}.html": slides.slides(path) for path in notebooks or lessons()}
    if len(pages) < len(notebooks):
        raise InputError("Two of the notebooks have one name, and so would their slides.")
    with run_folder(folder, list(pages)) as unfinished:
        for name, page in pages.items():
            write_text(unfinished / name, page)
    print(*(folder / name for name in pages), sep="\n")


@app.command()
@argument("folder", metavar="DIR", type=_FOLDER)
def site(folder: Path) -> None:
    """Build a static site from the recorded study, the lessons and the manual."""
    from wordclass._support.folders import run_folder
    from wordclass._support.paths import ROOT
    from wordclass.cli.study import notebooks
    from wordclass.protocol.references import RECORD
    from wordclass.site import book

    about = ["These pages are the recorded run, with which every other run is compared."]
    recorded = {path: path for path in notebooks(["all"])}
    with run_folder(folder, book.FILES) as unfinished:
        cautions = book.build(unfinished, recorded, ROOT / "figures", RECORD / "tables", about)
    print(cautions, end="", file=sys.stderr)
    print(folder / book.FILES[-1])


@app.group()
def data() -> None:
    """List, download and rebuild data."""


@data.command("list")
def list_data() -> None:
    """Show what is bundled, what can be downloaded, and what can be built."""
    from wordclass.build.recipes import NAMES
    from wordclass.inputs.classes import bundled_classes
    from wordclass.inputs.sources import SOURCES
    from wordclass.inputs.vectors import bundled_vectors

    print("Bundled vectors:", *bundled_vectors(), sep="\n  ")
    print("Bundled classes:", *bundled_classes(), sep="\n  ")
    print("data fetch:", *SOURCES, sep="\n  ")
    print("data build:", *NAMES, sep="\n  ")


@data.command()
@argument("name")
def fetch(name: str) -> None:
    """Download a source into the cache, and print its files."""
    from wordclass.inputs import sources

    print(*sources.fetch(name), sep="\n")


@data.command()
@argument("name")
@option("--text", "texts", type=_FILE, multiple=True, help="Your own UTF-8 text; repeatable.")
@option("--out", type=_FOLDER, help="Where to write what is built from --text.")
@option(
    "--objects",
    type=click.IntRange(1),
    default=250,
    help="How many of a verb's most frequent objects supply its members and targets.",
)
@_jobs
def build(name: str, **options: Any) -> None:
    """Build vectors, counts or classes from raw sources or your own text. Resumes if stopped."""
    from wordclass.build import recipes

    print(*recipes.build(name, **options), sep="\n")


def main() -> None:
    """Exit 2 on bad input and 1 on any other failure, with one message and no traceback."""
    sys.stdout, sys.stderr = unbreakable(sys.stdout), unbreakable(sys.stderr)
    sys.stdout.reconfigure(
        errors="backslashreplace"
    )  # a terminal may lack some of a user's letters
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"
    warnings.filterwarnings("ignore", ".*processed by the workers have been cancelled")
    try:
        app(prog_name="wordclass")
    except (InputError, StudyError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2 if isinstance(error, InputError) else 1)
