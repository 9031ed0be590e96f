"""A finished list in LIWC's format, which quanteda reads too."""

from collections.abc import Iterator, Mapping, Sequence

from wordclass.errors import InputError
from wordclass.inputs.forms import untagged


def _entry(word: str) -> str:
    """A word as it is matched in a text: in lower case, and a phrase with spaces."""
    return " ".join(untagged(word).lower().replace("_", " ").split()) or word


def _entries(kept: Mapping[str, Sequence[str]], rejected: Sequence[str]) -> Iterator[str]:
    """A wildcard stays one if the format has its kind, and it would count no rejected word."""
    unwanted = {*map(_entry, rejected)}
    for word, forms in kept.items():
        stem, star, rest = _entry(word).partition("*")
        matches = [form for form in map(_entry, forms) if "*" not in form and form not in unwanted]
        yield from matches
        too_wide = star and (rest or any(other.startswith(stem) for other in unwanted))
        if not (too_wide and matches):
            yield _entry(word)


def liwc(
    kept: Mapping[str, Mapping[str, Sequence[str]]], rejected: Mapping[str, Sequence[str]]
) -> str:
    """The text of a `.dic` file, from each category's words with their forms."""
    names = ["_".join(name.split()) for name in kept]
    if len(set(names)) < len(names):
        raise InputError("Two categories differ only in spaces, which a .dic cannot hold.")
    numbers: dict[str, list[str]] = {}
    for number, name in enumerate(kept, 1):
        for entry in set(_entries(kept[name], rejected[name])):
            numbers.setdefault(entry, []).append(str(number))
    head = (f"{number}\t{name}" for number, name in enumerate(names, 1))
    body = ("\t".join([entry, *numbers[entry]]) for entry in sorted(numbers))
    return "\n".join(["%", *head, "%", *body, ""])
