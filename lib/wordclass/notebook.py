"""What every notebook needs: checked parameters, computed prose, and somewhere to leave results."""

import io
import json
import os
import re
import warnings
from collections.abc import Mapping
from dataclasses import asdict, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from IPython.display import Image, Markdown, display

from wordclass import parameters
from wordclass.classes import Classes, load_classes
from wordclass.coverage import restrict
from wordclass.csv_text import write_csv
from wordclass.errors import InputWarning
from wordclass.paths import atomic
from wordclass.result import Result
from wordclass.splits import Sizes, Splits
from wordclass.tables import Table
from wordclass.vectors import Space, load_spaces


def say(text: str) -> None:
    """Show a sentence computed from the run; words in it stay text, and are never markup."""
    display(Markdown(re.sub(r"[\\`*_\[\]<>&$~|#]", lambda mark: f"&#{ord(mark[0])};", text)))


class Run:
    """A notebook's parameters, as attributes of the right type, and the folder for its outputs."""

    def __init__(self, notebook: str, namespace: Mapping[str, Any]) -> None:
        """Take the parameters from a notebook's `globals()`."""
        cells = namespace.get("In", [])[1:3]
        if cells[1:] and cells[1].startswith("# Parameters\n"):  # the cell that papermill injects
            declared, injected = map(parameters.assigned, cells)
            parameters.check_names(injected, declared)
        # Jupyter kills a kernel's idle workers, and joblib warns as it tidies up after them.
        os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker:UserWarning")
        self.notebook = notebook
        self.values = parameters.parse(
            {n: namespace[n] for n in parameters.TYPES if n in namespace}
        )
        self._summary: dict[str, list[Any]] = {
            "tables": [],
            "agreements": [],
            "notes": [],
            "missing": [],
        }
        self._note()

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__dict__["values"][name]
        except KeyError:
            raise AttributeError(name) from None

    def _given(self, *names: str) -> dict[str, Any]:
        return {name: self.values[name] for name in names if name in self.values}

    @cached_property
    def spaces(self) -> list[Space]:
        """The spaces that `vectors` names."""
        return load_spaces(self.vectors)

    @cached_property
    def listed(self) -> Classes:
        """The data set that `classes` names."""
        return load_classes(self.classes)

    @cached_property
    def splits(self) -> Splits:
        """Its splits, on the vocabulary that the spaces share."""
        sizes = Sizes(**self._given(*(field.name for field in fields(Sizes))))
        return Splits(restrict(self.listed, self.spaces), sizes, self.seed)

    def example_class(self, *preferred: str) -> str:
        """The class that `word_class` names, or else a preferred one, or else any large enough."""
        choices = [name for name in preferred if name in self.splits.eligible]
        return self.values.get("word_class") or [*choices, *self.splits.sample(1)][0]

    def evaluate(self) -> Result:
        """`wc.evaluate` with this notebook's parameters; the result is saved with the run."""
        from wordclass.evaluation import evaluate

        options = self._given("models", "limit", "seed", "jobs", "scheduler")
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", InputWarning)  # shown below, as prose
            result = evaluate(self.spaces, self.listed, **asdict(self.splits.sizes), **options)
        for warning in result.warnings:
            say(warning)
        if self.out:
            result.save(Path(self.out) / "results" / self.listed.name)
        self._note(notes=result.warnings, agreements=[asdict(result.agreement)])
        return result

    def table(self, name: str, title: str, table: Table) -> Table:
        """Keep a table for the run's summary, and return it for display."""
        if self.out:
            write_csv([table.details.reset_index()], Path(self.out) / "tables" / f"{name}.csv")
        self._note(tables=[{"title": title, "text": repr(table), "html": table._repr_html_()}])
        return table

    def figure(self, name: str, figure: Any) -> None:
        """Show a figure, and save it with the run."""
        image = io.BytesIO()
        figure.savefig(image, format="png", dpi=110, metadata={"Software": None})
        if self.out:
            with atomic(Path(self.out) / "figures" / f"{name}.png") as path:
                path.write_bytes(image.getvalue())
        display(Image(image.getvalue(), alt=figure.get_suptitle()))

    def missing(self, what: str) -> None:
        """Report a source that could not be had; `--strict` makes that a failure."""
        say(what)
        self._note(missing=[what])

    def _note(self, **items: list[Any]) -> None:
        for kind, more in items.items():
            self._summary[kind] += more
        if self.out:
            with atomic(Path(self.out) / "summaries" / f"{self.notebook}.json") as path:
                path.write_text(json.dumps(self._summary), encoding="utf-8")
