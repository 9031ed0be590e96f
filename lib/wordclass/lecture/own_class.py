"""The class for a lesson: one of a data set's, a noun's hyponyms, or the teacher's own words."""

import re

from wordclass.errors import InputError
from wordclass.inputs import wordnet
from wordclass.inputs.classes import Classes
from wordclass.lecture.geometry import known
from wordclass.protocol.plan import Plan
from wordclass.protocol.splits import Split, Splits

FEWEST = 10


def _hyponyms(noun: str, plan: Plan) -> tuple[str, list[str]]:
    """The noun's first sense that has enough kinds with vectors, and those."""
    pattern = re.compile(re.escape("_".join(noun.lower().split())) + r"(\.n\.\d+)?")
    for synset in sorted(filter(pattern.fullmatch, wordnet.synsets())):
        words = sorted(word for word in wordnet.words(synset) if word in plan.spaces[0])
        if len(words) >= FEWEST:
            return synset, words
    return "", []


def lesson_class(wanted: str, plan: Plan) -> tuple[str, Split]:
    """A class's name and its split; the other words come from the plan's data set."""
    splits = plan.splits
    if wanted in splits.eligible:
        return wanted, splits[wanted]
    if "," in wanted:
        typed = filter(None, map(str.strip, wanted.split(",")))
        name, words = "your words", sorted(set(known(typed, plan.spaces[0])))
        if len(words) < splits.needed:
            raise InputError(f"A class needs {splits.needed} words, and this has {len(words)}.")
    else:
        name, words = _hyponyms(wanted, plan)
    if not words:
        raise InputError(
            f"{wanted!r} is no class, and no noun with {FEWEST} kinds. Try {splits.like(wanted)}; "
            "a noun such as fruit, bird or tool; or words separated by commas."
        )
    own = Classes(name, {name: words}, pool=[*splits.classes.words, *splits.background])
    return name, Splits(own, splits.asked, splits.seed)[name]
