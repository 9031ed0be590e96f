"""Group a space's words with their case variants and inflections."""

from functools import cache
from typing import Any

from wordclass.arrays import unit
from wordclass.inputs import forms
from wordclass.inputs.space import Space

LIKE = 0.55  # the least cosine between two forms of a word; it parts *news* from *new*
SAME = 0.95  # the least at which one case of a word can stand for another


class WordGroups:
    """Looks up only the words that it is asked about, so a large vocabulary costs nothing."""

    def __init__(self, space: Space) -> None:
        self.space = space
        # The least cosines suit a plain space; centring and joining lower them all.
        self._vectors = [*space.parts, space][0]
        self.key = cache(self._key)

    def _cased(self, word: str) -> list[str]:
        cases = dict.fromkeys([word, word.capitalize(), word.title(), word.upper()])
        return [case for case in cases if case in self.space]

    def _cosine(self, first: str, second: str) -> float:
        return float(unit(self._vectors[first]) @ unit(self._vectors[second]))

    def _key(self, word: str, steps: int = 2) -> str:
        """The base form that a word shares with its variants."""
        form = forms.folded(word)
        # The lower-case word decides for all its cases, except one such as *Apple* beside *apple*.
        plainest = [*self._cased(form), word][0]
        if self._cosine(word, plainest) < LIKE:
            return word
        # Irregular forms can run in a circle, so at most two steps are taken: buildings, build.
        likeness = {
            found: self._cosine(found, plainest)
            for base in forms.bases(form)
            for found in self._cased(base)[:1]
        }
        base = max(likeness, key=likeness.__getitem__, default=None)
        return self._key(base, steps - 1) if steps and base and likeness[base] >= LIKE else form

    def usual_case(self, word: str) -> str:
        """Of a word's case variants that have nearly its vector, the most frequent or plainest."""
        same = [case for case in self._cased(word.lower()) if self._cosine(word, case) >= SAME]
        if self.space.by_frequency:
            return min([word, *same], key=self.space.index.__getitem__)
        return [*same, word][0]

    def variants(self, word: str) -> list[str]:
        """A word, and then the others of its group, most frequent first."""
        key, found = self.key(word), {word}
        for stem in [key, *forms.inflections(key)]:
            # One form can be the base of another: build, building, buildings.
            for form in [stem, *forms.inflections(stem)] if self._cased(stem) else []:
                found.update(case for case in self._cased(form) if self.key(case) == key)
        place: Any = self.space.index.get if self.space.by_frequency else str
        return sorted(found, key=lambda form: (form != word, place(form)))
