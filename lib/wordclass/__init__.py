"""How a class of words lies in a word-vector space, after Sasano and Korhonen (2020)."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wordclass.classes import load_classes
    from wordclass.errors import InputError
    from wordclass.evaluation import evaluate
    from wordclass.expansion import expand
    from wordclass.krr import KRR, with_frequency
    from wordclass.models import MODELS
    from wordclass.notebook import Run
    from wordclass.sheets import write_sheet
    from wordclass.vectors import load_vectors

__version__ = "0.2.0"
__all__ = [
    "KRR",
    "MODELS",
    "InputError",
    "Run",
    "evaluate",
    "expand",
    "load_classes",
    "load_vectors",
    "with_frequency",
    "write_sheet",
]

_HOMES = {
    "KRR": "krr",
    "MODELS": "models",
    "InputError": "errors",
    "Run": "notebook",
    "evaluate": "evaluation",
    "expand": "expansion",
    "load_classes": "classes",
    "load_vectors": "vectors",
    "with_frequency": "krr",
    "write_sheet": "sheets",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `import wordclass` and `--help` load nothing heavy."""
    if name not in _HOMES:
        raise AttributeError(f"module 'wordclass' has no attribute {name!r}")
    return getattr(import_module(f"wordclass.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
