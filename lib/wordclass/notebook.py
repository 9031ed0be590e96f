"""What every notebook needs: checked parameters, computed prose, and somewhere to leave results."""

import io
import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd
from IPython.display import Image, Markdown, display

from wordclass import parameters, references
from wordclass.classes import Classes, bundled_classes, load_classes
from wordclass.coverage import shared_forms
from wordclass.csv_text import write_csv
from wordclass.errors import DoesNotApply, Unavailable
from wordclass.pages import number
from wordclass.paths import DATA, atomic
from wordclass.splits import Sizes, Splits
from wordclass.vectors import Space, load_spaces

if TYPE_CHECKING:  # the models take a second to import, and the first lessons need none
    from wordclass.plan import Plan
    from wordclass.result import Result
    from wordclass.runner import Runner

EXAMPLE_CLASSES = DATA / "examples" / "categories.csv"
JAPANESE = ["ja-cbow", "ja-sgns", "ja-glove"]


def say(text: str) -> None:
    """Show a sentence computed from the run; words in it stay text, and are never markup."""
    display(Markdown(re.sub(r"[\\`*_\[\]<>&$~|#]", lambda mark: f"&#{ord(mark[0])};", text)))


def listing(items: Iterable[object]) -> str:
    """Items as they are listed in a sentence."""
    *first, last = [*map(str, items)] or ["none"]
    return f"{', '.join(first)} and {last}" if first else last


def figure_png(figure: Any) -> bytes:
    """A figure as a picture that is the same in every run."""
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=110, metadata={"Software": None})
    return image.getvalue()


def show(figure: Any, keep: Path | None = None) -> None:
    """Show a figure, with its title for those who cannot see it; and perhaps save it."""
    display(Image(image := figure_png(figure), alt=figure.get_suptitle()))
    if keep:
        with atomic(keep) as path:
            path.write_bytes(image)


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
        pd.set_option("display.max_colwidth", None, "display.float_format", number)
        self.notebook = notebook
        self.values = parameters.parse(
            {n: namespace[n] for n in parameters.TYPES if n in namespace}
        )
        self._summary: dict[str, list[Any]] = {
            kind: [] for kind in ("tables", "agreements", "notes", "missing")
        }
        self._plans: dict[str, Plan] = {}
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
        return load_spaces(self.vectors, **self._given("allow_pickle"))

    @cached_property
    def _japanese_spaces(self) -> list[Space]:
        return load_spaces(JAPANESE)

    @cached_property
    def listed(self) -> Classes:
        """The data set that `classes` names; if it is empty, the bundled example."""
        return load_classes(self.classes or EXAMPLE_CLASSES, self.values.get("encoding") or None)

    @property
    def languages(self) -> list[str]:
        """`en`, which stands for whatever vectors and classes were given, and perhaps `ja`."""
        return ["en", "ja"] if self.values.get("japanese") else ["en"]

    @property
    def data_sets(self) -> list[str]:
        """The data sets of those languages, in the order of the paper's tables."""
        return [f"{language}-{kind}" for kind in ("sp", "wordnet") for language in self.languages]

    @property
    def runner(self) -> "Runner":
        """The workers that `jobs` and `scheduler` ask for."""
        from wordclass.runner import Runner

        return Runner(**self._given("jobs", "scheduler"))

    def plan_of(self, vectors: Any, classes: Any) -> "Plan":
        """A plan with this notebook's sizes, seed and limit."""
        from wordclass.plan import Plan

        sizes = Sizes(**self._given(*(field.name for field in fields(Sizes))))
        return Plan.of(vectors, classes, sizes, **self._given("seed", "limit"))

    def plan(self, data_set: str = "en-wordnet") -> "Plan":
        """The plan for one of the paper's four data sets, or for what was given in its place."""
        if data_set not in self._plans:
            given = {"en-wordnet": "classes", "en-sp": "sp_classes"}.get(data_set)
            spaces = self.spaces if given else self._japanese_spaces
            classes = self.listed if given == "classes" else self.values.get(given or "", data_set)
            if given == "sp_classes" and classes in bundled_classes():
                words = load_classes(classes).words
                if (known := len(shared_forms(words, spaces))) < len(words) / 10:
                    raise DoesNotApply(
                        f"The vectors have only {known:,} of the words of {classes}."
                    )
            self._plans[data_set] = self.plan_of(spaces, classes)
        return self._plans[data_set]

    @property
    def splits(self) -> Splits:
        """The splits of `classes`, on the vocabulary that the spaces share."""
        return self.plan().splits

    def example_class(self, *preferred: str, data_set: str = "en-wordnet") -> str:
        """The class that `word_class` names, or else a preferred one, or else any large enough."""
        splits = self.plan(data_set).splits
        choices = [name for name in preferred if name in splits.eligible]
        return self.values.get("word_class") or [*choices, *splits.sample(1)][0]

    def evaluate(self, data_set: str = "en-wordnet") -> "Result":
        """Evaluate a data set with this notebook's parameters, and save all of the result."""
        for loss in self.plan(data_set).losses:
            say(loss)
        result = self.carry_out(self.plan(data_set))
        self._note(notes=result.plan.losses)
        if self.out:
            result.save(Path(self.out) / "results" / result.plan.listed.name)
        return result

    def carry_out(self, plan: "Plan", variation: str = "", models: Any = None) -> "Result":
        """Evaluate any plan, and check it against the record. A named variation is saved."""
        from wordclass.evaluation import resolve_models
        from wordclass.result import Result

        result = Result(plan, resolve_models(models or self.values.get("models")), self.runner)
        for warning in result.model_warnings:
            say(warning)
        if self.out and variation:
            result.save_scores(Path(self.out) / "results" / f"{plan.listed.name}-{variation}")
        # Two notebooks may need the same scores; the run's summary counts them once.
        same = json.dumps([plan.names, *map(result.run.get, ("splits", "vectors", "models"))])
        self._note(notes=result.model_warnings, agreements=[[same, asdict(result.agreement)]])
        return result

    @property
    def agreement(self) -> references.Agreement:
        """How many of this notebook's scores so far match the recorded ones."""
        return references.Agreement.total(self._summary["agreements"])

    def table(
        self, name: str, title: str, table: pd.DataFrame, numbers: pd.DataFrame | None = None
    ) -> pd.DataFrame:
        """Save a table as LaTeX, and its numbers as CSV; keep it for the summary, and return it."""
        from wordclass.tables import Table, latex

        numbers = table if numbers is None else numbers
        self._save(name, table.details if isinstance(table, Table) else numbers)
        if self.out:
            with atomic(Path(self.out) / "tables" / f"{name}.tex") as path:
                path.write_text(latex(table), encoding="utf-8")
        text = repr(table) if isinstance(table, Table) else table.to_string(na_rep="")
        with pd.option_context("display.max_rows", None):
            self._note(tables=[{"title": title, "text": text, "html": table._repr_html_()}])
        return table

    def _save(self, name: str, table: pd.DataFrame) -> None:
        if self.out:
            flat = table.reset_index(drop=not any(table.index.names))
            write_csv([flat.round(6)], Path(self.out) / "tables" / f"{name}.csv")

    def obtain(
        self, name: str, compute: Callable[[], pd.DataFrame], wanted: bool = True
    ) -> tuple[pd.DataFrame, str]:
        """A table that needs a download, and its origin: `this run`, or failing that `recorded`."""
        if wanted:
            try:
                self._save(name, table := compute())
                return table, "this run"
            except Unavailable as error:
                self.missing(str(error))
        say(
            "The next figures are not this run's: they are the recorded run's, on the bundled data."
        )
        return references.recorded_table(name), "recorded"

    def figure(self, name: str, figure: Any) -> None:
        """Show a figure, and save it with the run."""
        show(figure, Path(self.out) / "figures" / f"{name}.png" if self.out else None)

    def missing(self, what: str) -> None:
        """Report a source that could not be had; `--strict` makes that a failure."""
        say(what)
        self._note(missing=[what])

    def _note(self, **items: list[Any]) -> None:
        for kind, more in items.items():
            self._summary[kind] += more
        if self.values.get("out"):
            with atomic(Path(self.out) / "summaries" / f"{self.notebook}.json") as path:
                path.write_text(json.dumps(self._summary), encoding="utf-8")
