"""Data sets of word classes."""

import copy
import hashlib
import json
import lzma
import os
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, Self

from wordclass._support.arguments import whole_number
from wordclass._support.paths import DATA, atomic
from wordclass.errors import InputError
from wordclass.inputs.word_files import clean, is_frame, is_json, read_json
from wordclass.inputs.word_tables import read_classes

RANKED_FORMAT = 1
EXAMPLE_CLASSES = DATA / "examples" / "categories.csv"
_UNNAMED = "classes"


@dataclass
class _Snapshot:
    """A data set as it was at one time, with what is slow to work out from it."""

    lists: dict[str, list[str]]
    head: int | None
    pool: list[str] | None

    @cached_property
    def words(self) -> list[str]:
        return sorted(set(self.pool or ()).union(*self.lists.values()))

    @cached_property
    def checksum(self) -> str:
        content: Any = self.lists
        if not self.head:
            content = {name: sorted(words) for name, words in self.lists.items()}
        if self.head or self.pool:
            content = [content, self.head, self.pool]
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


class Classes(dict[str, list[str]]):
    """A named mapping from each class to its distinct words.

    A test divides a class's words into members, which a model learns from, and targets, which it
    must find. It also needs non-members: negatives to learn from, and distractors to rank the
    targets among.

    Args:
        name: The data set's name.
        classes: The words of each class, by the class's name.
        head: If it is given, each list runs from its best word down, and only the first `head`
            words can be members and targets. The later ones are just never used as non-members.
        pool: The words from which non-members are drawn. The default is all the classes' words.

    Attributes:
        least: If you set it, a class with fewer usable words than this is not tested.
    """

    path: Path | None = None
    least: int | None = None
    _last: _Snapshot | None = None

    def __init__(
        self,
        name: str,
        classes: Mapping[Any, Collection[str]],
        head: int | None = None,
        pool: Collection[str] | None = None,
    ) -> None:
        self.name = name
        self.head = None if head is None else whole_number("head", head, 1)
        tidy = cache(clean)  # the classes then share one copy of each word
        self.pool = None if pool is None else sorted(word_list(pool, "the pool", tidy))
        for key, words in classes.items():
            label = clean(str(key))
            found = word_list(words, f"the class {key!r}", tidy)
            if label in self:
                found = list(dict.fromkeys(self[label] + found))
            self[label] = found

    def __repr__(self) -> str:
        return f"<Classes {self.name}: {len(self):,} classes, {len(self.words):,} distinct words>"

    @property
    def words(self) -> list[str]:
        """Every distinct word, sorted."""
        return self._snapshot().words.copy()

    @property
    def heads(self) -> dict[str, list[str]]:
        """For each class, the words that can be members and targets."""
        return {name: words[: self.head] for name, words in self.items()}

    @property
    def checksum(self) -> str:
        """Identifies the content; the order of a list counts only if it is ranked."""
        return self._snapshot().checksum

    def respelt(self, forms: Mapping[str, str]) -> Self:
        """A copy with each word's form in its place, and without the words that have none."""
        changed = {word for word in self.words if forms.get(word) != word}
        other = self._with_own_lists()
        if changed:
            for name, words in other.items():
                if not changed.isdisjoint(words):
                    other[name] = _respelt(words, forms)
            if other.pool:
                other.pool = _respelt(other.pool, forms)
        if other.pool:
            other.pool.sort()
        if not other.head:
            for words in other.values():
                words.sort()
        return other

    def _with_own_lists(self) -> Self:
        other = copy.copy(self)
        other.pool = copy.copy(self.pool)
        for name, words in self.items():
            other[name] = list(words)
        return other

    def _snapshot(self) -> _Snapshot:
        """The lists can be edited, but comparing them is far quicker than reading them afresh."""
        last = self._last
        if last is None or (last.lists, last.head, last.pool) != (self, self.head, self.pool):
            lists = {name: list(words) for name, words in self.items()}
            last = self._last = _Snapshot(lists, self.head, copy.copy(self.pool))
        return last


def word_list(words: Any, what: str, tidy: Callable[[str], str] = clean) -> list[str]:
    """Check that something is a list of words, and return the distinct ones, cleaned."""
    if isinstance(words, str | Mapping) or not isinstance(words, Iterable):
        raise InputError(f"{what} is not a list of words.")
    words = list(words)
    kinds = set(map(type, words))
    if not all(issubclass(kind, str) for kind in kinds):
        odd = next(word for word in words if not isinstance(word, str))
        raise InputError(f"{what} is not a list of words: {odd!r:.40} is not text.")
    distinct = dict.fromkeys(map(tidy, words))
    distinct.pop("", None)
    return list(distinct)


def _respelt(words: list[str], forms: Mapping[str, str]) -> list[str]:
    distinct = dict.fromkeys(map(forms.get, words))
    return [form for form in distinct if form]


def bundled_classes() -> dict[str, Path]:
    """The data sets that come with the project."""
    paths = sorted((DATA / "classes").glob("[!.]*.json.xz"))
    return {path.name.removesuffix(".json.xz"): path for path in paths}


def locate_classes(source: str | os.PathLike[str]) -> Path:
    """The file behind a name or a path."""
    if isinstance(source, str) and source in bundled_classes():
        return bundled_classes()[source]
    path = Path(source).expanduser()
    if path.is_file():
        return path
    raise InputError(f"{source} is neither a word list nor one of: {', '.join(bundled_classes())}.")


def load_classes(
    source: Any,
    encoding: str | None = None,
    layout: str | None = None,
    word_column: str | None = None,
    class_column: str | None = None,
) -> Classes:
    """Load a data set of word classes.

    `source` is the name of a bundled data set, the path of a file, a DataFrame, or a mapping from
    class names to words. The bundled `en-wordnet` and `ja-wordnet` have WordNet's classes in
    English and Japanese, and `en-sp` and `ja-sp` have the objects of verbs. A file of the Open
    Multilingual Wordnet gives that language's WordNet classes. `encoding` is the file's encoding,
    if it is an unusual one.

    The other options settle what a table leaves open. `word_column` and `class_column` name the
    columns of the words and of their classes. `layout` is `pairs` (a class and a word in each
    row), `columns` (a class in each column), `rows` (a class in each row) or `marks` (a word in
    each row, and a column of marks for each class). An empty string means that an option is not
    given.
    """
    if isinstance(source, Classes) and source:
        return source
    if is_frame(source):
        found = read_classes(source, encoding, layout, word_column, class_column)
        return _checked(_UNNAMED, found, "The DataFrame")
    if not isinstance(source, str | os.PathLike):
        return _checked(_UNNAMED, source, "classes")
    path = locate_classes(source)
    for name, bundled in bundled_classes().items():
        if path.resolve() == bundled.resolve():
            return _bundled(name, bundled)._with_own_lists()
    from wordclass.inputs import wordnet  # which imports this module

    if wordnet.is_omw(path):
        return wordnet.omw_classes(path)
    if is_json(path):
        found = read_json(path, encoding)
    else:
        found = read_classes(path, encoding, layout, word_column, class_column)
    if isinstance(found, list):
        found = {path.stem: found}
    classes = _checked(path.stem, found, str(source))
    classes.path = path
    return classes


@lru_cache(maxsize=4)
def _bundled(name: str, path: Path) -> Classes:
    """`write_classes` wrote these lists from a `Classes`, so they need no cleaning."""
    lists, head, pool = _parts(json.loads(lzma.decompress(path.read_bytes())), name)
    classes = Classes(name, {}, head)
    classes.pool = pool
    classes.path = path
    classes.update(lists)
    classes._snapshot()  # taken here, it is shared by all the copies
    return classes


def _parts(found: Any, origin: str) -> tuple[Any, Any, Any]:
    """The lists, the head and the pool of a mapping, which may be in the ranked format."""
    if not isinstance(found, Mapping) or not isinstance(found.get("classes"), Mapping):
        return found, None, None
    if found.get("format") != RANKED_FORMAT:
        raise InputError(f'{origin}: ranked classes need "format": {RANKED_FORMAT}.')
    return found["classes"], found.get("head"), found.get("pool")


def _checked(name: str, found: Any, origin: str) -> Classes:
    lists, head, pool = _parts(found, origin)
    if not isinstance(lists, Mapping) or not lists:
        raise InputError(f"{origin}: expected one or more class names, each with a list of words.")
    try:
        return Classes(name, lists, head, pool)
    except InputError as error:
        raise InputError(f"{origin}: {error}") from None


def write_classes(classes: Classes, path: Path) -> None:
    """Write JSON with a class a line, compressed if the name ends in `.xz`."""
    lines = [f"{_json(name)}: {_json(words)}" for name, words in classes.items()]
    text = "{\n" + ",\n".join(lines) + "\n}\n"
    if classes.head:
        about = f'"format": {RANKED_FORMAT}, "head": {classes.head}, "pool": {_json(classes.pool)}'
        text = "{" + about + ',\n"classes": ' + text + "}\n"
    content = text.encode()
    if path.suffix == ".xz":
        content = lzma.compress(content)
    with atomic(path) as scratch:
        scratch.write_bytes(content)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
