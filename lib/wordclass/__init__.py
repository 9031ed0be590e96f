"""How a class of words lies in a word-vector space, after Sasano and Korhonen (2020)."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wordclass.classes import load_classes
    from wordclass.errors import InputError
    from wordclass.evaluation import evaluate
    from wordclass.models import MODELS
    from wordclass.notebook import Run
    from wordclass.vectors import load_vectors

__version__ = "0.1.0"
__all__ = ["MODELS", "InputError", "Run", "evaluate", "load_classes", "load_vectors"]

_HOMES = {
    "MODELS": "models",
    "InputError": "errors",
    "Run": "notebook",
    "evaluate": "evaluation",
    "load_classes": "classes",
    "load_vectors": "vectors",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `import wordclass` and `--help` load nothing heavy."""
    if name not in _HOMES:
        raise AttributeError(f"module 'wordclass' has no attribute {name!r}")
    return getattr(import_module(f"wordclass.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
