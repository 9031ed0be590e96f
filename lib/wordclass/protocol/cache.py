"""Outcomes on disk, one small file for each class, space and model."""

import hashlib
import json
from pathlib import Path
from typing import Any

from wordclass._support.paths import atomic
from wordclass.models.base import Model
from wordclass.models.catalogue import KNOWN
from wordclass.protocol.scoring import Outcome, Task


class Cache:
    """Named by content, written atomically: runs can share a folder, and none reads stale work."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def entries(self, task: Task) -> dict[str, Path]:
        """Where each outcome belongs. A user's own model has no place: its code may change."""
        data = hashlib.sha256(task.code.encode())
        for role in (task.members, task.targets, task.distractors, task.negatives):
            data.update(repr(role.shape).encode())
            data.update(role.data)
        keys = {
            name: hashlib.sha256(data.digest() + _describe(model)).hexdigest()
            for name, model in task.models.items()
            if type(model) in KNOWN.values()
        }
        return {name: self.folder / key[:2] / f"{key[2:]}.json" for name, key in keys.items()}

    def read(self, entry: Path) -> Outcome | None:
        """The stored outcome, or None if it is missing or damaged."""
        try:
            stored = json.loads(entry.read_bytes())
            return (
                Outcome(*stored["outcome"]) if stored["seal"] == _seal(stored["outcome"]) else None
            )
        except (FileNotFoundError, ValueError, KeyError, TypeError):
            return None

    def write(self, entry: Path, outcome: Outcome) -> None:
        """Store an outcome."""
        try:
            with atomic(entry) as path:
                path.write_text(json.dumps({"outcome": outcome, "seal": _seal(outcome)}))
        except OSError as error:
            advice = "Finished classes are kept: make room or set WORDCLASS_CACHE, and run again."
            message = f"Cannot write to the cache in {self.folder} ({error.strerror}). {advice}"
            raise OSError(error.errno, message) from error


def _describe(model: Any) -> bytes:
    if not isinstance(model, Model):
        return repr((type(model).__name__, model.get_params())).encode()
    fixed = {name: value for name, value in model.get_params().items() if name not in model.tuned}
    return repr((type(model).__name__, model.settings(), fixed)).encode()


def _seal(outcome: Any) -> str:
    return hashlib.sha256(json.dumps(outcome).encode()).hexdigest()[:16]
