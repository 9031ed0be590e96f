"""The models by name: the eight of the paper's section 4, ours, and two controls."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any

from wordclass.errors import InputError
from wordclass.models.base import Model
from wordclass.models.controls import CentredCentroid, Frequency
from wordclass.models.cosine import Centroid, NearestNeighbours, OffSet
from wordclass.models.gaussian import Gaussian, GaussianMixture
from wordclass.models.krr import KRR
from wordclass.models.svm import LinearSVM, OneClassSVM, RadialSVM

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
KNOWN: dict[str, Any] = {**MODELS, "KRR": KRR, "FREQ": Frequency, "CENT_C": CentredCentroid}

Models = Any
"""Keys and estimators: one, a list, a mapping from names to them, or keys parted by commas."""


def resolve_models(models: Models) -> dict[str, Any]:
    """Estimators by name, with their grids checked."""
    if models is None:
        models = list(MODELS)
    if isinstance(models, str):
        models = models.split(",")
    if not isinstance(models, Mapping):
        models = _by_name([models] if hasattr(models, "fit") else models)
    if not models:
        raise InputError("No models were given.")
    return {name: _estimator(model) for name, model in models.items()}


def _by_name(models: Iterable[Any]) -> dict[str, Any]:
    """A key is its own name. An estimator has its class's, numbered if that is taken."""
    named: dict[str, Any] = {}
    for model in models:
        if isinstance(model, str):
            named[model.strip()] = model.strip()
            continue
        stem = type(model).__name__
        names = (stem + f"-{number}" * (number > 1) for number in count(1))
        named[next(name for name in names if name not in {*named, *KNOWN})] = model
    return named


def _estimator(model: Any) -> Any:
    if isinstance(model, str):
        if model not in KNOWN:
            raise InputError(f"No model is named {model!r}. The models: {', '.join(KNOWN)}.")
        return KNOWN[model]()
    if isinstance(model, type):
        raise InputError(f"{model.__name__} is a class; give an estimator: {model.__name__}().")
    scores = hasattr(model, "decision_function") or hasattr(model, "predict_proba")
    if not (scores and hasattr(model, "fit")):
        raise InputError(f"{model!r} needs fit, and decision_function or predict_proba.")
    if isinstance(model, Model):
        model.settings()
    return model
