"""The one object that a notebook starts from."""

import os
import warnings
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd
from IPython import get_ipython
from IPython.display import display

from wordclass._support.wording import number
from wordclass.errors import InputWarning
from wordclass.notebook import parameters
from wordclass.notebook.inputs import Inputs
from wordclass.notebook.outputs import Outputs
from wordclass.notebook.prose import say, show
from wordclass.protocol.references import recorded_table
from wordclass.protocol.tables import FRESH, RECORDED, Table

if TYPE_CHECKING:  # the models take a second to import, and the first lessons need none
    from wordclass.protocol.result import Result

_show_other_warning = warnings.showwarning


class Run(Inputs, Outputs):
    """A notebook's checked parameters, what they name, and the folder for its outputs."""

    def __init__(self, notebook: str, namespace: Mapping[str, Any]) -> None:
        """Take the parameters from a notebook's `globals()`."""
        values = parameters.read(namespace)
        Inputs.__init__(self, values)
        Outputs.__init__(self, notebook, values.get("out", ""))
        self._warned: set[str] = set()
        warnings.simplefilter("always", InputWarning)
        warnings.showwarning = self._show_warning
        # Jupyter kills a kernel's idle workers, and joblib warns as it tidies up after them.
        os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker:UserWarning")
        pd.set_option("display.max_colwidth", None, "display.float_format", number)
        if shell := get_ipython():
            shell.display_formatter.formatters["text/html"].for_type(pd.DataFrame, _html)

    def _show_warning(self, message: Any, category: Any, *place: Any, **more: Any) -> None:
        """What was left out of the inputs is part of the notebook's text, and is said once."""
        if not issubclass(category, InputWarning):
            _show_other_warning(message, category, *place, **more)
        elif str(message) not in self._warned:
            self._warned.add(str(message))
            say(str(message))

    def evaluate(self, data_set: str = "en-wordnet") -> "Result":
        """`wc.evaluate` on a data set with this notebook's parameters; all of it is saved."""
        from wordclass.protocol.evaluation import evaluate

        plan = self.plan(data_set)
        result = self.keep(evaluate(plan.spaces, plan.listed, **self.options))
        self._note(notes=plan.losses, headline=_headline(result))
        if self.folder:
            result.save(self.folder / "results" / plan.listed.name)
        return result

    def side_experiment(
        self, name: str, table: pd.DataFrame, draw: Callable[[pd.DataFrame], Any] | None = None
    ) -> None:
        """Save a table, and show it or its figure. After a small sample, show the record's too."""
        if draw:
            self.save(name, table)
            self.figure(name, draw(table))
        else:
            display(self.table(name, name.replace("_", " "), table))
        record = recorded_table(name)
        if self.values.get("limit") and set(record) >= {*table.index.names, *table}:
            say("That was a small sample. The recorded full run, on the bundled data, found this:")
            record = record.set_index(table.index.names)
            show(_as_recorded(draw(record))) if draw else display(record)


def _as_recorded(figure: Any) -> Any:
    figure.suptitle(f"Recorded: {figure.get_suptitle()}", fontweight="bold", wrap=True)
    for text in (text for legend in figure.legends for text in legend.texts):
        text.set_text(text.get_text().replace(FRESH, RECORDED))
    return figure


def _html(frame: pd.DataFrame) -> str:
    """A cell that has no value is shown empty."""
    if isinstance(frame, Table):
        return frame._repr_html_()
    return frame.to_html(na_rep="", max_rows=pd.get_option("display.max_rows"), notebook=True)


def _headline(result: "Result") -> list[tuple[str, str, dict[str, float]]]:
    """The last row of a result's table, with the recorded and the published one."""
    table = result.table()
    row = table.details.loc[table.index[-1]]
    origins = {
        "mrr": f"{len(result.plan.names):,} classes",
        "recorded": "recorded",
        "paper": "paper",
    }
    return [
        (result.plan.listed.name, origin, row[column].to_dict())
        for column, origin in origins.items()
        if row[column].notna().any()
    ]
