"""Run the notebooks headless, and summarise the run."""

import json
import logging
import os
import re
import sys
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any

import nbformat
import papermill
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbconvert import HTMLExporter

from wordclass._support.pages import paragraph, write_page
from wordclass._support.paths import NOTEBOOKS, write_text
from wordclass._support.progress import HEADLESS
from wordclass.errors import DoesNotApply, InputError, StudyError
from wordclass.inputs.classes import load_classes
from wordclass.inputs.vectors import locate_vectors
from wordclass.notebook import parameters
from wordclass.protocol.agreement import Agreement

PROFILES: dict[str, dict[str, Any]] = {
    "quick": {"limit": 12, "sensitivity_limit": 5},
    "full": {"raw_sources": True, "slow": True},
    "paper": {"japanese": False},
}
_SAMPLING = {"limit", "ablation_limit", "sensitivity_limit", "japanese"}


def notebooks(only: Sequence[str] = ()) -> list[Path]:
    """The numbered notebooks; or `all`; or those whose paths in `notebooks/` start as given."""
    paths = [*sorted(NOTEBOOKS.glob("*.ipynb")), *sorted(NOTEBOOKS.glob("lecture/*.ipynb"))]
    found = {path.relative_to(NOTEBOOKS).as_posix(): path for path in paths}
    starts = tuple(start.strip().zfill(2) for item in only for start in item.split(","))
    for start in set(starts) - {"all"}:
        if not any(name.startswith(start) for name in found):
            raise InputError(f"No notebook starts with {start}: {', '.join(found)}.")
    starts = ("",) if "all" in starts else starts or ("0",)
    return [path for name, path in found.items() if name.startswith(starts)]


def declared(notebook: Path) -> list[str]:
    """The names in a notebook's parameters cell."""
    cells = nbformat.read(notebook, 4).cells
    sources = (cell.source for cell in cells if "parameters" in cell.metadata.get("tags", []))
    return parameters.assigned("\n".join(sources))


def run_study(
    profile: str,
    only: Sequence[str],
    given: Mapping[str, Any],
    options: Mapping[str, Any],
    out: Path,
    strict: bool = False,
) -> None:
    """Check everything, run the notebooks into `out`, and print the summary.

    Each name in `given` must belong to a chosen notebook; `options` go to those that take them.
    """
    chosen, given = {path: declared(path) for path in notebooks(only)}, dict(given)
    known = {name for names in chosen.values() for name in names} - {"out"}
    parameters.check_names(given, known | {"sgns"} if profile == "paper" else known)
    sgns = given.pop("sgns", None)
    values = parameters.parse({**PROFILES[profile], **options, **given, "out": out})
    _check_inputs(values)
    if (out / "notebooks").resolve() == NOTEBOOKS.resolve():
        raise InputError(
            f"A run in {out} would overwrite the project's notebooks; use another --out."
        )
    if profile == "paper":
        from wordclass.build.paper import prepare

        values = prepare(out / "inputs", sgns, values.get("jobs", -1)) | values
    (out / "index.html").unlink(missing_ok=True)
    ran, skipped = [], []
    for number, (path, names) in enumerate(chosen.items(), 1):
        print(f"[{number}/{len(chosen)}] {path.stem}", file=sys.stderr)
        try:
            _execute(path, {name: values[name] for name in names if name in values}, out)
            ran.append(path)
        except DoesNotApply as error:
            if only:
                raise
            skipped.append(f"Skipped {error}")
    takes_classes = any("limit" in names for path, names in chosen.items() if path in notebooks())
    usual = profile != "paper" and given.keys() <= _SAMPLING and takes_classes
    _summarise(profile, ran, skipped, out, strict, must_compare=usual)


def _check_inputs(values: Mapping[str, Any]) -> None:
    for source in values.get("vectors", []):
        locate_vectors(source)
    for name in ("classes", "sp_classes"):
        if values.get(name):
            load_classes(values[name], values.get("encoding") or None)
    if "models" in values:
        from wordclass.models.catalogue import resolve_models

        resolve_models(values["models"])


def _execute(notebook: Path, values: dict[str, Any], out: Path) -> None:
    executed = out / "notebooks" / notebook.relative_to(NOTEBOOKS)
    executed.parent.mkdir(parents=True, exist_ok=True)
    (out / "summaries" / f"{notebook.stem}.json").unlink(missing_ok=True)
    logging.getLogger("papermill").setLevel(logging.CRITICAL)
    os.environ[HEADLESS] = "1"
    try:
        # papermill reads braces in a path as a template, so they are doubled.
        papermill.execute_notebook(
            *(re.sub("[{}]", r"\g<0>\g<0>", str(path)) for path in (notebook, executed)),
            values,
            kernel_name="python3",
            progress_bar={"leave": False, "disable": None, "desc": notebook.stem},
            extra_arguments=["--IPKernelApp.capture_fd_output=False", "--log-level=CRITICAL"],
        )
    except (papermill.PapermillExecutionError, CellExecutionError) as error:
        if error.ename == KeyboardInterrupt.__name__:
            raise KeyboardInterrupt from error
        kinds: list[type[InputError]] = [InputError, *InputError.__subclasses__()]
        for kind in kinds:
            if error.ename == kind.__name__:
                raise kind(f"{notebook.stem}: {error.evalue}") from error
        message = f"{notebook.stem} failed ({error.ename}: {error.evalue}). See {executed}."
        raise StudyError(message) from error
    except DeadKernelError as error:
        raise StudyError(f"{notebook.stem}: its kernel died. Run again to resume.") from error
    finally:
        del os.environ[HEADLESS]
    page, _ = HTMLExporter(exclude_input_prompt=True, exclude_output_prompt=True).from_filename(
        str(executed)
    )
    write_text(executed.with_suffix(".html"), page)


def _summarise(
    profile: str, ran: list[Path], skipped: list[str], out: Path, strict: bool, must_compare: bool
) -> None:
    summaries = [json.loads((out / "summaries" / f"{p.stem}.json").read_text("utf-8")) for p in ran]
    tables, agreements, notes, missing = (
        [item for summary in summaries for item in summary[kind]]
        for kind in ("tables", "agreements", "notes", "missing")
    )
    agreement, missing = Agreement.total(agreements), list(dict.fromkeys(missing))
    lines = [
        *skipped,
        *dict.fromkeys(notes),
        *missing,
        *[str(agreement)] * bool(agreement.compared or must_compare),
    ]
    names = (path.relative_to(NOTEBOOKS).with_suffix("").as_posix() for path in ran)
    links = (f'<li><a href="notebooks/{name}.html">{name}</a></li>' for name in names)
    parts = ["<ul>", *links, "</ul>"]
    for table in tables:
        parts += [f"<h2>{escape(table['title'])}</h2>", table["html"]]
        print(f"\n{table['title']}\n\n{table['text']}")
    write_page(
        out / "index.html", f"wordclass: the {profile} run", [*parts, *map(paragraph, lines)]
    )
    print("", *lines, f"Notebooks: {out / 'index.html'}", sep="\n")
    # On the bundled data with the usual settings, comparing nothing is a failure too.
    if not agreement.passes and (agreement.compared or must_compare):
        raise StudyError(f"The run does not reproduce the recorded one: {agreement}")
    if strict and missing:
        raise StudyError(f"--strict: {' '.join(missing)}")
