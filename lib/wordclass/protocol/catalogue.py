"""The models by name: the paper's eight, ours, the controls, and a user's own."""

import importlib
import importlib.util
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from wordclass._support.arguments import names
from wordclass.errors import InputError
from wordclass.models.base import Model
from wordclass.models.cosine import Centroid, NearestNeighbours, OffSet
from wordclass.models.gaussian import Gaussian, GaussianMixture
from wordclass.models.krr import KRR
from wordclass.models.svm import LinearSVM, OneClassSVM, RadialSVM
from wordclass.protocol import controls

MODELS: dict[str, type[Model]] = {
    "CENT": Centroid,
    "GM": Gaussian,
    "GMM": GaussianMixture,
    "kNN": NearestNeighbours,
    "1-SVM": OneClassSVM,
    "OffSet": OffSet,
    "SVM_L": LinearSVM,
    "SVM_R": RadialSVM,
}
"""The paper's eight models: a scikit-learn estimator class under each abbreviation.

Five learn from a class's members alone. They are the centroid (`CENT`), the Gaussian (`GM`), the
Gaussian mixture (`GMM`), the nearest-neighbour model (`kNN`) and the one-class support vector
machine (`1-SVM`). Three also learn from negatives, which are words outside the class. They are the
offset from the negatives (`OffSet`), and the support vector machines with a linear kernel (`SVM_L`)
and a radial one (`SVM_R`).
"""

KNOWN: dict[str, Any] = {
    **MODELS,
    "CENT_W": controls.WhitenedCentroid,
    "CENT_C": controls.CentredCentroid,
    "KRR": KRR,
    "FREQ": controls.Frequency,
    "OBJ": controls.ObjectFrequency,
}


def load_models(models: Any = None) -> dict[str, Any]:
    """Turn any description of some models into a dict of estimators by name.

    `models` is a list, a dict from names to models, or text with commas. A model is an
    abbreviation such as `CENT`, an object with `fit` and `decision_function`, or `MODULE:NAME`.
    None stands for the paper's eight, whose abbreviations are the keys of `MODELS`.

    We add the whitened centroid (`CENT_W`), kernel ridge regression (`KRR`), and three controls.
    `FREQ` scores a word by its frequency alone, and `OBJ` by how often it is the object of other
    verbs. `CENT_C` is the centroid after the mean of all vectors is subtracted.
    """
    if models is None:
        models = list(MODELS)
    if isinstance(models, str):
        models = names(models, "models")
    if hasattr(models, "fit"):
        models = [models]
    if not isinstance(models, Iterable):
        raise InputError(f"models must be names or estimators, not {models!r}.")
    if not isinstance(models, Mapping):
        models = _by_name(models)
    if not models:
        raise InputError("No models were given.")
    return {name: _estimator(model) for name, model in models.items()}


def _by_name(models: Iterable[Any]) -> dict[str, Any]:
    """An abbreviation is its own name. Any other model gets a number if its name is taken."""
    named: dict[str, Any] = {}
    for model in models:
        if isinstance(model, str) and ":" not in model:
            named[model.strip()] = model.strip()
            continue
        stem = model.rpartition(":")[2] if isinstance(model, str) else type(model).__name__
        name = stem
        number = 1
        while name in named or name in KNOWN:
            number += 1
            name = f"{stem}-{number}"
        named[name] = model
    return named


def _estimator(model: Any) -> Any:
    if isinstance(model, str) and ":" in model:
        model = _imported(model)
    elif isinstance(model, str):
        if model not in KNOWN:
            raise InputError(
                f"No model is named {model!r}. The models are {', '.join(KNOWN)}; "
                "name one of your own as MODULE:NAME."
            )
        return KNOWN[model]()
    if isinstance(model, type):
        raise InputError(f"{model.__name__} is a class; give an estimator: {model.__name__}().")
    can_score = hasattr(model, "decision_function") or hasattr(model, "predict_proba")
    if not (can_score and hasattr(model, "fit")):
        raise InputError(f"{model!r} needs fit, and decision_function or predict_proba.")
    if isinstance(model, Model):
        model.settings()  # checks the grid
    return model


def _imported(reference: str) -> Any:
    """The estimator that `MODULE:NAME` is, or that it returns when it is called."""
    source, _, name = reference.rpartition(":")
    try:
        found = getattr(_module(source), name)
        if isinstance(found, type) or (callable(found) and not hasattr(found, "fit")):
            return found()
    except Exception as error:  # a user's module can raise anything
        cause = f"{type(error).__name__}: {error}"
        raise InputError(f"The model {reference} cannot be loaded. {cause}") from error
    return found


def _module(source: str) -> ModuleType:
    """A Python file, with or without its `.py`, or else an installed module."""
    file = Path(source.removesuffix(".py") + ".py")
    if not file.is_file():
        return importlib.import_module(source)
    spec = importlib.util.spec_from_file_location(f"wordclass_model_{file.stem}", file)
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    sys.modules[spec.name] = module
    try:
        spec.loader.exec_module(module)
    finally:
        # Workers get the code of a module that is not registered, so they need not find the file.
        del sys.modules[spec.name]
    return module
