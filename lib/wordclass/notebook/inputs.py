"""What a notebook's parameters name: its spaces, its classes, and the settings of the protocol."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from wordclass.errors import DoesNotApply
from wordclass.inputs.classes import EXAMPLE_CLASSES, Classes, bundled_classes, load_classes
from wordclass.inputs.encoders import PREFIX
from wordclass.inputs.space import Space
from wordclass.inputs.vectors import load_spaces
from wordclass.protocol.coverage import shared_forms
from wordclass.protocol.plan import Plan
from wordclass.protocol.splits import Splits

JAPANESE = ["ja-cbow", "ja-sgns", "ja-glove"]
_DEALING = ("members", "targets", "distractors", "negatives", "seed", "limit")


class Inputs:
    """Each parameter is an attribute, and what it names is loaded on first use."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.values = values
        self._plans: dict[str, Plan] = {}

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__dict__["values"][name]
        except KeyError:
            raise AttributeError(name) from None

    def _given(self, *names: str) -> dict[str, Any]:
        return {name: self.values[name] for name in names if name in self.values}

    @property
    def workers(self) -> dict[str, Any]:
        """The parameters that say where the work is done."""
        return self._given("jobs", "scheduler")

    @property
    def options(self) -> dict[str, Any]:
        """The parameters that are arguments of `wc.evaluate`."""
        return self._given("models", "repeats", *_DEALING) | self.workers

    def at_most(self, limit: int | None) -> int | None:
        """The smaller of a limit and the notebook's own."""
        return min(filter(None, [limit, self.values.get("limit")]), default=None)

    @cached_property
    def spaces(self) -> list[Space]:
        """The spaces that `vectors` names."""
        encoded = any(PREFIX in source for source in self.vectors)
        words = self._words() if encoded else []
        return load_spaces(self.vectors, words=words, **self._given("allow_pickle"))

    def _words(self) -> list[str]:
        """The words of the data sets that the notebook names, for an encoder to embed."""
        words = self.listed.words if "classes" in self.values else []
        return words + (load_classes(self.sp_classes).words if "sp_classes" in self.values else [])

    @cached_property
    def listed(self) -> Classes:
        """The data set that `classes` names; if it is empty, the bundled example."""
        encoding, layout = (self.values.get(name) or None for name in ("encoding", "layout"))
        return load_classes(self.classes or EXAMPLE_CLASSES, encoding, layout)

    @property
    def languages(self) -> list[str]:
        """`en`, which stands for whatever vectors and classes were given, and perhaps `ja`."""
        return ["en", "ja"] if self.values.get("japanese") else ["en"]

    @property
    def data_sets(self) -> list[str]:
        """The data sets of those languages, in the order of the paper's tables."""
        return [f"{language}-{kind}" for kind in ("sp", "wordnet") for language in self.languages]

    def plan(self, data_set: str = "en-wordnet") -> Plan:
        """The plan for one of the paper's four data sets, or for what was given in its place."""
        if data_set not in self._plans:
            self._plans[data_set] = Plan.of(*self._sources(data_set), **self._given(*_DEALING))
        return self._plans[data_set]

    def _sources(self, data_set: str) -> tuple[list[Space], Classes]:
        if data_set == "en-wordnet":
            return self.spaces, self.listed
        if data_set != "en-sp":
            return load_spaces(JAPANESE), load_classes(data_set)
        verbs = load_classes(self.sp_classes)
        known = len(shared_forms(verbs.words, self.spaces))
        if self.sp_classes in bundled_classes() and known < len(verbs.words) / 10:
            raise DoesNotApply(f"The vectors have only {known:,} of the words of {verbs.name}.")
        return self.spaces, verbs

    @property
    def splits(self) -> Splits:
        """The splits of `classes`, on the vocabulary that the spaces share."""
        return self.plan().splits

    def example_class(self, *preferred: str, data_set: str = "en-wordnet") -> str:
        """The class that `word_class` names, or else a preferred one, or else any large enough."""
        splits = self.plan(data_set).splits
        choices = [name for name in preferred if name in splits.eligible]
        return self.values.get("word_class") or [*choices, *splits.sample(1)][0]
