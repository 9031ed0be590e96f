"""Data sets of word classes."""

import hashlib
import json
import lzma
import os
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from wordclass._support.paths import DATA, atomic
from wordclass.errors import InputError
from wordclass.inputs.class_files import read_classes
from wordclass.inputs.word_files import clean


class Classes(dict[str, list[str]]):
    """A named mapping from each class to its distinct words."""

    path: Path | None = None

    def __init__(self, name: str, classes: Mapping[str, list[str]]) -> None:
        super().__init__(classes)
        self.name = name

    def __repr__(self) -> str:
        return f"<Classes {self.name}: {len(self):,} classes, {len(self.words):,} distinct words>"

    @property
    def words(self) -> list[str]:
        """Every distinct word, sorted."""
        return sorted({word for words in self.values() for word in words})

    @property
    def checksum(self) -> str:
        """Identifies the content, in whatever order it is listed."""
        content = json.dumps({name: sorted(words) for name, words in self.items()}, sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()


def bundled_classes() -> dict[str, Path]:
    """The data sets that come with the project."""
    paths = sorted((DATA / "classes").glob("[!.]*.json.xz"))
    return {path.name.removesuffix(".json.xz"): path for path in paths}


def locate_classes(source: str | os.PathLike[str]) -> Path:
    """The file behind a name or a path."""
    if isinstance(source, str) and source in bundled_classes():
        return bundled_classes()[source]
    if (path := Path(source).expanduser()).is_file():
        return path
    raise InputError(f"{source} is neither a word list nor one of: {', '.join(bundled_classes())}.")


def load_classes(source: Any, encoding: str | None = None) -> Classes:
    """Load a registered name, a file, or a mapping from class names to words."""
    if isinstance(source, str | os.PathLike):
        path = locate_classes(source)
        if path.resolve() in map(Path.resolve, bundled_classes().values()):
            name, found = (
                path.name.removesuffix(".json.xz"),
                json.loads(lzma.decompress(path.read_bytes())),
            )
        else:
            name, found = path.stem, read_classes(path, encoding)
        classes = _checked(name, found, str(source))
        classes.path = path
        return classes
    name = source.name if isinstance(source, Classes) else "classes"
    classes = _checked(name, source, name)
    classes.path = getattr(source, "path", None)
    return classes


def _checked(name: str, classes: Any, origin: str) -> Classes:
    if not isinstance(classes, Mapping) or not classes:
        raise InputError(f"{origin}: expected one or more class names, each with a list of words.")
    cleaned: dict[str, dict[str, None]] = {}
    for key, words in classes.items():
        is_list = isinstance(words, Collection) and not isinstance(words, str | Mapping)
        if not is_list or not all(isinstance(word, str) for word in words):
            raise InputError(f"{origin}: the class {key!r} is not a list of words.")
        found = cleaned.setdefault(clean(str(key)), {})
        found.update(dict.fromkeys(filter(None, map(clean, words))))
    return Classes(name, {key: list(words) for key, words in cleaned.items()})


def write_classes(classes: Mapping[str, list[str]], path: Path) -> None:
    """Write JSON with a class a line, compressed if the name ends in `.xz`."""
    lines = (json.dumps({name: words}, ensure_ascii=False)[1:-1] for name, words in classes.items())
    text = ("{\n" + ",\n".join(lines) + "\n}\n").encode()
    with atomic(path) as scratch:
        scratch.write_bytes(lzma.compress(text) if path.suffix == ".xz" else text)
