"""Run the notebooks headless, and summarise the run."""

import json
import logging
import os
import re
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
import papermill
from ipykernel.kernelspec import write_kernel_spec
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbconvert import HTMLExporter

from wordclass._support.folders import run_folder
from wordclass._support.paths import NOTEBOOKS, write_text
from wordclass._support.processes import interruptibly
from wordclass._support.progress import HEADLESS
from wordclass.cli.summary import Summary
from wordclass.errors import DoesNotApply, InputError, StudyError
from wordclass.inputs.classes import load_classes
from wordclass.inputs.vectors import locate_vectors
from wordclass.notebook import parameters
from wordclass.protocol.references import RECORDING

PROFILES: dict[str, dict[str, Any]] = {
    "quick": {"limit": 12, "sensitivity_limit": 3},
    "full": {"raw_sources": True, "slow": True},
    "paper": {"japanese": False},
}
OUTPUTS = (
    "inputs",
    "results",
    "tables",
    "figures",
    "summaries",
    "notebooks",
    "word_list.xlsx",
    "index.html",
)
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
    values = parameters.parse({**PROFILES[profile], **options, **given})
    inputs = _check_inputs(values)
    with run_folder(out, OUTPUTS, inputs) as folder, _own_kernel():
        values["out"] = str(folder)
        if profile == "paper":
            from wordclass.build.paper import prepare

            values = prepare(folder / "inputs", sgns, values.get("jobs", -1)) | values
        ran, skipped = [], []
        for number, (path, names) in enumerate(chosen.items(), 1):
            print(f"[{number}/{len(chosen)}] {path.stem}", file=sys.stderr)
            try:
                _execute(path, {name: values[name] for name in names if name in values}, folder)
                ran.append(path)
            except DoesNotApply as error:
                if only:
                    raise
                skipped.append(f"Skipped {error}")
        # On the bundled data with the usual settings, comparing nothing is a failure too.
        scored = any("limit" in chosen[path] for path in notebooks() if path in ran)
        usual = (
            scored
            and not os.environ.get(RECORDING)
            and profile != "paper"
            and given.keys() <= _SAMPLING
        )
        summary = Summary(folder, ran, skipped, must_compare=usual)
        summary.write(f"wordclass: the {profile} run")
    print(summary, f"Notebooks: {out / 'index.html'}", sep="\n")
    if not summary.reproduces:
        raise StudyError(f"The run does not reproduce the recorded one: {summary.agreement}")
    if strict and summary.missing:
        raise StudyError(f"--strict: {' '.join(summary.missing)}")


@contextmanager
def _own_kernel() -> Iterator[None]:
    """Make `python3` mean this interpreter, whatever kernel of that name the user has."""
    with tempfile.TemporaryDirectory() as folder:
        write_kernel_spec(Path(folder, "kernels", "python3"))
        search = os.pathsep.join(filter(None, [folder, os.environ.get("JUPYTER_PATH")]))
        before = dict(os.environ)
        os.environ.update({"JUPYTER_PATH": search, HEADLESS: "1"})
        try:
            yield
        finally:
            os.environ.clear()
            os.environ.update(before)


def _check_inputs(values: Mapping[str, Any]) -> list[Path | None]:
    """Refuse what cannot be used before anything runs, and return the files that are inputs."""
    paths: list[Path | None] = [*map(locate_vectors, values.get("vectors", []))]
    encoding, layout = (values.get(name) or None for name in ("encoding", "layout"))
    for name in ("classes", "sp_classes"):
        if values.get(name):
            paths.append(load_classes(values[name], encoding, layout).path)
    if "models" in values:
        from wordclass.models.catalogue import resolve_models

        resolve_models(values["models"])
    return paths


def _execute(notebook: Path, values: dict[str, Any], out: Path) -> None:
    executed = out / "notebooks" / notebook.relative_to(NOTEBOOKS)
    executed.parent.mkdir(parents=True, exist_ok=True)
    logging.getLogger("papermill").setLevel(logging.CRITICAL)
    try:
        # papermill reads braces in a path as a template, so they are doubled.
        interruptibly(
            papermill.execute_notebook,
            *(re.sub("[{}]", r"\g<0>\g<0>", str(path)) for path in (notebook, executed)),
            values,
            kernel_name="python3",
            progress_bar={"leave": False, "disable": None, "desc": notebook.stem},
            extra_arguments=["--IPKernelApp.capture_fd_output=False", "--log-level=CRITICAL"],
        )
    except (papermill.PapermillExecutionError, CellExecutionError) as error:
        kinds: list[type[InputError]] = [InputError, *InputError.__subclasses__()]
        for kind in kinds:
            if error.ename == kind.__name__:
                raise kind(f"{notebook.stem}: {error.evalue}") from error
        message = f"{notebook.stem} failed ({error.ename}: {error.evalue}). See {executed}."
        raise StudyError(message) from error
    except DeadKernelError as error:
        raise StudyError(f"{notebook.stem}: its kernel died. Run again to resume.") from error
    # The notebook's parameters name the folder in which it will be read.
    written, final = (json.dumps(json.dumps(str(each))[1:-1])[1:-1] for each in (out, out.parent))
    write_text(executed, executed.read_text("utf-8").replace(written, final))
    page, _ = HTMLExporter(exclude_input_prompt=True, exclude_output_prompt=True).from_filename(
        str(executed)
    )
    write_text(executed.with_suffix(".html"), page)
