"""The one object that a notebook starts from."""

import os
import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd

from wordclass._support.pages import number
from wordclass.errors import InputWarning
from wordclass.notebook import parameters
from wordclass.notebook.inputs import Inputs
from wordclass.notebook.outputs import Outputs
from wordclass.notebook.prose import say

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
        warnings.showwarning = self._show_warning
        # Jupyter kills a kernel's idle workers, and joblib warns as it tidies up after them.
        os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker:UserWarning")
        pd.set_option("display.max_colwidth", None, "display.float_format", number)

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
        self._note(notes=plan.losses)
        if self.folder:
            result.save(self.folder / "results" / plan.listed.name)
        return result
