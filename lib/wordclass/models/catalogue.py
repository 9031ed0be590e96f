"""The models by name: the eight of the paper's section 4, ours, and two controls."""

from collections.abc import Mapping, Sequence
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

Models = str | Sequence[str] | Mapping[str, Any] | None


def resolve_models(models: Models) -> dict[str, Any]:
    """Estimators by name, with their grids checked."""
    if models is None:
        models = list(MODELS)
    if isinstance(models, str):
        models = models.split(",")
    if not isinstance(models, Mapping):
        models = {key: _named(key) for key in (str(key).strip() for key in models)}
    if not models:
        raise InputError("No models were given.")
    for model in models.values():
        if isinstance(model, Model):
            model.settings()
    return dict(models)


def _named(key: str) -> Any:
    if key not in KNOWN:
        raise InputError(f"No model is named {key!r}. The models: {', '.join(KNOWN)}.")
    return KNOWN[key]()
