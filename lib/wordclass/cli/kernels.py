"""Execute notebooks headless, side by side, under one progress bar."""

import json
import logging
import os
import re
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import nbformat
import papermill
from ipykernel.kernelspec import write_kernel_spec
from nbclient.exceptions import CellExecutionError, DeadKernelError

from wordclass._support.paths import write_text
from wordclass._support.processes import in_lanes
from wordclass._support.progress import HEADLESS, progress_bar, statuses
from wordclass.errors import DoesNotApply, InputError, StudyError

_BAR = "{percentage:3.0f}%|{bar:20}| {elapsed}, about {remaining} left{postfix}"


def execute_all(
    notebooks: Mapping[Path, tuple[Path, dict[str, Any]]], out: Path, lanes: int, may_skip: bool
) -> dict[Path, str]:
    """Run each notebook into its file, with its values. Return why any did not apply."""
    cells = {
        path: sum(cell.cell_type == "code" for cell in nbformat.read(path, 4).cells)
        for path in notebooks
    }
    done, skipped, running = dict.fromkeys(notebooks, 0), {}, set()

    def run(path: Path) -> None:
        def count(**_: Any) -> None:
            done[path] = min(done[path] + 1, cells[path])

        running.add(path.stem.partition("_")[0])
        try:
            _execute(path, *notebooks[path], out, count)
        except DoesNotApply as error:
            if not may_skip:
                raise
            skipped[path] = f"Skipped {error}"
        running.discard(path.stem.partition("_")[0])
        done[path] = cells[path]

    bar = progress_bar("", sum(cells.values()), smoothing=0, miniters=0, bar_format=_BAR)
    with bar, _own_kernel() as reports:

        def tick() -> None:
            doing = [" and ".join(sorted(running)), *statuses(reports)]
            bar.set_postfix_str("; ".join(doing)[:48], refresh=False)
            bar.update(sum(done.values()) - bar.n)

        in_lanes([partial(run, path) for path in notebooks], lanes, tick)
    return dict(sorted(skipped.items()))


@contextmanager
def _own_kernel() -> Iterator[Path]:
    """Make `python3` mean this interpreter, whatever kernel of that name the user has."""
    with tempfile.TemporaryDirectory() as folder:
        write_kernel_spec(Path(folder, "kernels", "python3"))
        search = os.pathsep.join(filter(None, [folder, os.environ.get("JUPYTER_PATH")]))
        before = dict(os.environ)
        os.environ.update({"JUPYTER_PATH": search, HEADLESS: folder})
        # Threads that wait for work by spinning would take a core from the other lane.
        os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
        os.environ["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"  # or ipykernel 6 warns as it starts
        try:
            yield Path(folder)
        finally:
            os.environ.clear()
            os.environ.update(before)


def _execute(
    notebook: Path,
    executed: Path,
    values: dict[str, Any],
    out: Path,
    after_cell: Callable[..., Any],
) -> None:
    executed.parent.mkdir(parents=True, exist_ok=True)
    logging.getLogger("papermill").setLevel(logging.CRITICAL)
    # papermill reads braces in a path as a template, so they are doubled.
    source, target = (re.sub("[{}]", r"\g<0>\g<0>", str(path)) for path in (notebook, executed))
    try:
        papermill.execute_notebook(
            source,
            target,
            values,
            kernel_name="python3",
            progress_bar=False,
            request_save_on_cell_execute=False,
            on_cell_executed=after_cell,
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
