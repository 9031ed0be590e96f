"""Self-checks for the lessons' exercises. Each knows the usual mistakes, and names them."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.linalg import norm

from wordclass.arrays import unit
from wordclass.inputs.analogies import METHODS
from wordclass.lecture.geometry import cosine, euclidean
from wordclass.models.cosine import offset_direction
from wordclass.ranking import ranks


class NotYet(AssertionError):
    """An answer is wrong. A notebook shows only the message."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class Exercise(NamedTuple):
    """Arguments to try, the right function, and wrong ones under the hint that each earns."""

    cases: list[tuple[Any, ...]]
    right: Callable[..., Any]
    mistakes: dict[str, Callable[..., Any]]


def _near(
    tokens: list[str], word: str, other: str, before: int, after: int, itself: bool = False
) -> int:
    places = [[i for i, token in enumerate(tokens) if token == w] for w in (word, other)]
    return sum(
        -before <= j - i <= after and (i != j or itself) for i in places[0] for j in places[1]
    )


def _shifted(*cosines: float) -> list[Any]:
    return [(1 + value) / 2 for value in cosines]


_PAIRS = [(np.array(a), np.array(b)) for a, b in [([3, 4], [4, 3]), ([1, 2, 2], [4, -4, -7])]]
_TEXT = "a dog saw a cat and a cat saw a big dog".split()  # noqa: SIM905
_COSINES = [(0.2, 0.6, 0.4), (-0.5, 0.1, 0.8)]
_MEMBERS, _OTHERS = np.array([[1, 0], [0.6, 0.8], [0.8, 0.6]]), np.array([[0, 1], [-0.6, 0.8]])

EXERCISES = {
    "my_cosine": Exercise(_PAIRS, cosine, {
        "That is the dot product; divide it by both lengths.": lambda a, b: a @ b,
        "The root must cover both sums of squares.": lambda a, b: a @ b / norm(a) / (b @ b),
        "Take the root of the denominator.": lambda a, b: a @ b / (a @ a) / (b @ b),
        "That is a distance, 1 minus the cosine.": lambda a, b: 1 - cosine(a, b),
    }),
    "my_distance": Exercise(_PAIRS, euclidean, {
        "Take the root of the sum.": lambda a, b: euclidean(a, b) ** 2,
        "Square the differences before you add them.": lambda a, b: abs(a - b).sum(),
    }),
    "count_near": Exercise(
        [(_TEXT, "dog", "a", 2), (_TEXT, "a", "cat", 3), (_TEXT, "a", "a", 3)],
        lambda t, w, o, n: _near(t, w, o, n, n), {
        "Look to the left as well.": lambda t, w, o, n: _near(t, w, o, 0, n),
        "Look to the right as well.": lambda t, w, o, n: _near(t, w, o, n, 0),
        "The window's last word counts too.": lambda t, w, o, n: _near(t, w, o, n, n - 1),
        "A word is not its own neighbour.": lambda t, w, o, n: _near(t, w, o, n, n, True),
    }),
    "my_pmi": Exercise(
        [(10, 20, 50, 1000), (1, 100, 200, 1000)],
        lambda pair, w, c, n: math.log(pair * n / (w * c)), {
        "Take the logarithm of that ratio.": lambda pair, w, c, n: pair * n / (w * c),
        "Use the natural logarithm.": lambda pair, w, c, n: math.log2(pair * n / (w * c)),
        "Divide each count by the total first.": lambda pair, w, c, n: math.log(pair / (w * c)),
        "That is PPMI; PMI can be negative.": lambda p, w, c, n: max(0, math.log(p * n / (w * c))),
    }),
    "shifted_ppmi": Exercise([(3.0, 5), (1.0, 5)], lambda x, k: max(x - math.log(k), 0), {
        "Subtract the logarithm of k, not k.": lambda x, k: max(x - k, 0),
        "Cut off at zero last, after the shift.": lambda x, k: x - math.log(k),
    }),
    "smoothed": Exercise([(np.array([81, 16, 1]), 0.75)], lambda n, a: n**a / (n**a).sum(), {
        "Divide by the sum, to get probabilities.": lambda n, a: n**a,
        "Divide by the sum of the raised counts.": lambda n, a: n**a / n.sum(),
        "Raise to the power first, and then divide.": lambda n, a: (n / n.sum()) ** a,
    }),
    "multiplicative": Exercise(_COSINES, lambda *c: METHODS["multiplicative"](*_shifted(*c)), {
        "Shift each cosine to [0, 1] first.": lambda a, b, c: b * c / a,
        "That is the additive method.": METHODS["additive"],
        "Divide by the similarity to a.": lambda a, b, c: (1 + a) * (1 + c) / (1 + b) / 2,
    }),
    "best_answer": Exercise(
        [({"king": 0.9, "queen": 0.7, "throne": 0.5, "man": 0.1}, ["man", "king", "woman"])],
        lambda scores, asked: max(scores.keys() - set(asked), key=scores.get), {
        "Leave out the words of the question.": lambda scores, _: max(scores, key=scores.get),
        "Compare the scores, not the spellings.": lambda scores, asked: max({*scores} - {*asked}),
    }),
    "differs": Exercise(
        [(0.6, 0.2, 0.1), (0.2, 0.6, 0.1), (0.6, 0.55, 0.1)], lambda a, b, least: a - b > least, {
        "Order matters: only the first word may have it.": lambda a, b, least: abs(a - b) > least,
        "The gap must be larger than the threshold.": lambda a, b, _: a > b,
    }),
    "centroid": Exercise([(_MEMBERS,)], lambda rows: rows.mean(axis=0), {
        "That is the sum; divide by the number of members.": lambda rows: rows.sum(axis=0),
        "Average down the columns, with axis=0.": lambda rows: rows.mean(axis=1),
        "That is one number; average each column, with axis=0.": lambda rows: rows.mean(),
    }),
    "offset": Exercise([(_MEMBERS, _OTHERS)], offset_direction, {
        "Subtract the other way round.": lambda m, n: offset_direction(n, m),
        "Give each centroid length 1 first.": lambda m, n: unit(m.mean(axis=0) - n.mean(axis=0)),
        "Give the result length 1 too.": lambda m, n: unit(m.sum(axis=0)) - unit(n.sum(axis=0)),
    }),
    "reciprocal_rank": Exercise(
        [(0.5, np.array([0.9, 0.7, 0.1])), (0.5, np.array([0.5, 0.2, 0.1]))],
        lambda target, others: 1 / ranks(np.array([target]), others)[0], {
        "That is the rank; return 1 divided by it.": lambda t, others: 1 + (others >= t).sum(),
        "A tie counts against the target.": lambda t, others: 1 / (1 + (others > t).sum()),
        "A higher score is a better rank.": lambda t, others: 1 / (1 + (others <= t).sum()),
    }),
}  # fmt: skip


def _same(found: Any, expected: Any) -> bool:
    if isinstance(expected, str) or np.asarray(found).dtype.kind not in "biuf":
        return isinstance(found, str) and found == str(expected)
    return np.shape(found) == np.shape(expected) and np.allclose(found, expected, rtol=1e-3)


def check(function: Callable[..., Any]) -> str:
    """Try an exercise's function, and say what is wrong with it, if anything."""
    if (name := getattr(function, "__name__", "")) not in EXERCISES:
        raise NotYet("Give check the function itself, under the name that the exercise gave it.")
    cases, right, mistakes = EXERCISES[name]
    answers = [function(*case) for case in cases]
    if any(answer is None or answer is ... for answer in answers):
        raise NotYet(f"{name} returns nothing yet. Replace the three dots with your answer.")
    for case, answer in zip(cases, answers, strict=True):
        if not _same(answer, expected := right(*case)):
            hints = (
                hint
                for hint, wrong in mistakes.items()
                if all(map(_same, answers, (wrong(*each) for each in cases)))
            )
            call = ", ".join(repr(a.tolist() if isinstance(a, np.ndarray) else a) for a in case)
            raise NotYet(
                f"{name}({call}) gives {answer}, not {expected}. {next(hints, '')}".strip()
            )
    return f"Right: {name} passes its check."
