"""English slurs and obscenities, which no hint offers and no default example shows."""

from collections.abc import Iterable
from functools import cache

from wordclass._support.paths import DATA
from wordclass.inputs.forms import bases, folded, untagged

_ANYWHERE = ("fuck", "shit", "nigger", "faggot", "bitch", "whore", "slut", "porn")


@cache
def _listed() -> set[str]:
    return set((DATA / "offensive.txt").read_text("utf-8").split())


def is_offensive(word: str) -> bool:
    """Whether a word is a form of a listed one. Some of those have innocent senses too."""
    form = folded(untagged(word))
    if any(part in form for part in _ANYWHERE):
        return True
    return not _listed().isdisjoint([form, *bases(form)])


def polite(words: Iterable[str]) -> list[str]:
    """The given words, without the English slurs and obscenities on the project's list."""
    return [word for word in words if not is_offensive(word)]
