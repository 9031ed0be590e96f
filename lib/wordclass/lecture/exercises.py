"""Self-checks for the lessons' exercises. Each knows the usual mistakes, and names them."""

import io
import math
from collections.abc import Callable
from contextlib import redirect_stdout
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np
from numpy.linalg import norm

from wordclass._support.chance import seeded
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


def _sliced(tokens: list[str], word: str, other: str, window: int) -> int:
    places = (i for i, token in enumerate(tokens) if token == word)
    return sum((tokens[i - window : i] + tokens[i + 1 :][:window]).count(other) for i in places)


# Each exercise has a case to work by hand, and then seeded ones that no shortcut fits.
_CHANCE = seeded(0, "exercises")


def _drawn(low: float, high: float, *shape: int) -> Any:
    return _CHANCE.uniform(low, high, shape).round(2)


_PAIRS = [(np.array([3.0, 4]), np.array([4.0, 3])), *((*_drawn(-5, 5, 2, n),) for n in (3, 4, 5))]
_TEXT = "a dog saw a cat and a cat saw a big dog".split()  # noqa: SIM905
_TEXTS = [(_TEXT, "dog", "a", 2), (_TEXT, "a", "cat", 3), (_TEXT, "a", "a", 3)]
_TEXTS += [(_CHANCE.choice([*"abc"], 14).tolist(), "a", "b", window) for window in (1, 2, 4)]
_COUNTS = [(10, 20, 50, 1000), (1, 100, 200, 1000)]
_COUNTS += [(*sorted(_CHANCE.randint(2, 900, 4).tolist()),) for _ in range(3)]
_SHIFTS = [(3.0, 5), (1.0, 5), *zip(_drawn(-1, 4, 4).tolist(), (1, 2, 3, 15), strict=True)]
_TOTALS = [(np.array([81, 16, 1]), 0.75), *((_CHANCE.randint(1, 99, 4), a) for a in (0.5, 1.0))]
_COSINES = [(0.2, 0.6, 0.4), *map(tuple, _drawn(-0.6, 0.9, 4, 3).tolist())]
_WORDS = ["king", "queen", "throne", "man", "woman", "crown"]
_SCORES = [({"king": 0.9, "queen": 0.7, "throne": 0.5, "man": 0.1}, ["man", "king", "woman"])]
_SCORES += [
    (dict(zip(_WORDS, row, strict=True)), _CHANCE.permutation(_WORDS)[:3].tolist())
    for row in _drawn(-1, 1, 8, 6).tolist()
]
_GAPS = [(0.6, 0.2, 0.1), (0.2, 0.6, 0.1), (0.6, 0.55, 0.1), (0.6, 0.55, 0.02), (0.6, 0.2, 0.5)]
_GAPS += [(a, b, least + 0.005) for a, b, least in _drawn(0, 0.5, 12, 3).tolist()]
_CLASSES = [(np.array([[1, 0], [0.6, 0.8], [0.8, 0.6]]), np.array([[0, 1], [-0.6, 0.8]]))]
_CLASSES += [(_drawn(-1, 1, n, 3), _drawn(-1, 1, 4, 3)) for n in (2, 5)]
_RANKED = [(0.5, np.array([0.9, 0.7, 0.1])), (0.5, np.array([0.5, 0.2, 0.1]))]
_RANKED += [(target, _drawn(0, 1, 6)) for target in (0.2, 0.7, 1.1)]
_BRACKETS = "Put brackets around the whole denominator."

EXERCISES = {
    "my_cosine": Exercise(_PAIRS, cosine, {
        "That is the dot product; divide it by both lengths.": lambda a, b: a @ b,
        _BRACKETS: lambda a, b: a @ b / norm(a) * norm(b),
        "The root must cover both sums of squares.": lambda a, b: a @ b / norm(a) / (b @ b),
        "Take the root of the denominator.": lambda a, b: a @ b / (a @ a) / (b @ b),
        "That is a distance, 1 minus the cosine.": lambda a, b: 1 - cosine(a, b),
    }),
    "my_distance": Exercise(_PAIRS, euclidean, {
        "Take the root of the sum.": lambda a, b: euclidean(a, b) ** 2,
        "Put brackets around a - b before you square it.": lambda a, b: np.sqrt((a - b**2).sum()),
        "Square the differences before you add them.": lambda a, b: abs(a - b).sum(),
    }),
    "count_near": Exercise(
        _TEXTS,
        lambda t, w, o, n: _near(t, w, o, n, n), {
        "Look to the left as well.": lambda t, w, o, n: _near(t, w, o, 0, n),
        "Look to the right as well.": lambda t, w, o, n: _near(t, w, o, n, 0),
        "The window's last word counts too.": lambda t, w, o, n: _near(t, w, o, n, n - 1),
        "A slice that starts below 0 counts from the end; start at max(0, ...).": _sliced,
        "A word is not its own neighbour.": lambda t, w, o, n: _near(t, w, o, n, n, True),
    }),
    "my_pmi": Exercise(
        _COUNTS,
        lambda pair, w, c, n: math.log(pair * n / (w * c)), {
        "Take the logarithm of that ratio.": lambda pair, w, c, n: pair * n / (w * c),
        _BRACKETS: lambda pair, w, c, n: math.log((pair / n) / (w / n) * (c / n)),
        "Use the natural logarithm.": lambda pair, w, c, n: math.log2(pair * n / (w * c)),
        "Divide each count by the total first.": lambda pair, w, c, n: math.log(pair / (w * c)),
        "That is PPMI; PMI can be negative.": lambda p, w, c, n: max(0, math.log(p * n / (w * c))),
    }),
    "shifted_ppmi": Exercise(_SHIFTS, lambda x, k: max(x - math.log(k), 0), {
        "Subtract the logarithm of k, not k.": lambda x, k: max(x - k, 0),
        "Cut off at zero last, after the shift.": lambda x, k: x - math.log(k),
    }),
    "smoothed": Exercise(_TOTALS, lambda n, a: n**a / (n**a).sum(), {
        "Use the alpha that is given.": lambda n, _: n**0.75 / (n**0.75).sum(),
        "Divide by the sum, to get probabilities.": lambda n, a: n**a,
        "Divide by the sum of the raised counts.": lambda n, a: n**a / n.sum(),
        "Raise to the power first, and then divide.": lambda n, a: (n / n.sum()) ** a,
    }),
    "multiplicative": Exercise(_COSINES, lambda *c: METHODS["multiplicative"](*_shifted(*c)), {
        "Shift each cosine to [0, 1] first.": lambda a, b, c: b * c / a,
        "Put brackets around 1 + cos.": lambda a, b, c: (1 + b / 2) * (1 + c / 2) / (1 + a / 2),
        "That is the additive method.": METHODS["additive"],
        "Divide by the similarity to a.": lambda a, b, c: (1 + a) * (1 + c) / (1 + b) / 2,
    }),
    "best_answer": Exercise(
        _SCORES,
        lambda scores, asked: max(scores.keys() - set(asked), key=scores.get), {
        "Leave out the words of the question.": lambda scores, _: max(scores, key=scores.get),
        "Choose by the scores.": lambda scores, asked: next(w for w in scores if w not in asked),
        "Compare the scores, not the spellings.": lambda scores, asked: max({*scores} - {*asked}),
    }),
    "differs": Exercise(
        _GAPS, lambda a, b, least: a - b > least, {
        "Order matters: only the first word may have it.": lambda a, b, least: abs(a - b) > least,
        "Use the threshold that is given.": lambda a, b, _: a - b > 0.1,
        "The gap must be larger than the threshold.": lambda a, b, _: a > b,
    }),
    "centroid": Exercise([case[:1] for case in _CLASSES], lambda rows: rows.mean(axis=0), {
        "That is the sum; divide by the number of members.": lambda rows: rows.sum(axis=0),
        "Average down the columns, with axis=0.": lambda rows: rows.mean(axis=1),
        "That is one number; average each column, with axis=0.": lambda rows: rows.mean(),
    }),
    "offset": Exercise(_CLASSES, offset_direction, {
        "Subtract the other way round.": lambda m, n: offset_direction(n, m),
        "Give each centroid length 1 first.": lambda m, n: unit(m.mean(axis=0) - n.mean(axis=0)),
        "Give the result length 1 too.": lambda m, n: unit(m.sum(axis=0)) - unit(n.sum(axis=0)),
    }),
    "reciprocal_rank": Exercise(
        _RANKED,
        lambda target, others: 1 / ranks(np.array([target]), others)[0], {
        "That is the rank; return 1 / (rank), in brackets.": lambda t, rest: 1 + (rest >= t).sum(),
        "A tie counts against the target.": lambda t, others: 1 / (1 + (others > t).sum()),
        "A higher score is a better rank.": lambda t, others: 1 / (1 + (others <= t).sum()),
    }),
}  # fmt: skip


def _same(found: Any, expected: Any) -> bool:
    if isinstance(expected, str) or np.asarray(found).dtype.kind not in "biuf":
        return isinstance(found, str) and found == str(expected)
    alike = np.shape(found) == np.shape(expected)
    return alike and np.allclose(found, expected, rtol=1e-3, equal_nan=True)


def _answers(function: Callable[..., Any], cases: list[tuple[Any, ...]]) -> list[Any]:
    """What a student's function returns for each case."""
    printed = io.StringIO()
    try:
        with redirect_stdout(printed), np.errstate(all="ignore"):
            answers = [function(*deepcopy(case)) for case in cases]
    except TypeError as error:
        if "^" in str(error) or "bitwise_xor" in str(error):
            raise NotYet("In Python, ^ is not a power. Write ** for that.") from None
        raise
    finally:
        print(printed.getvalue(), end="")
    if any(answer is None or answer is ... for answer in answers):
        if printed.getvalue():
            raise NotYet(f"{function.__name__} prints its answer. Use return in place of print.")
        raise NotYet(
            f"{function.__name__} returns nothing yet. Replace the three dots with your answer."
        )
    return answers


def _hint(exercise: Exercise, answers: list[Any]) -> str:
    for hint, wrong in exercise.mistakes.items():
        with np.errstate(all="ignore"):
            if all(map(_same, answers, (wrong(*case) for case in exercise.cases))):
                return hint
    if isinstance(answers[0], np.ndarray) and np.isscalar(exercise.right(*exercise.cases[0])):
        return "That is an array, and the answer is one number. Is a .sum() missing?"
    return ""


def check(function: Callable[..., Any]) -> str:
    """Try an exercise's function, and say what is wrong with it, if anything."""
    if (name := getattr(function, "__name__", "")) not in EXERCISES:
        raise NotYet("Give check the function itself, under the name that the exercise gave it.")
    exercise = EXERCISES[name]
    answers = _answers(function, exercise.cases)
    for case, answer in zip(exercise.cases, answers, strict=True):
        if not _same(answer, expected := exercise.right(*case)):
            call = ", ".join(repr(a.tolist() if isinstance(a, np.ndarray) else a) for a in case)
            hint = _hint(exercise, answers)
            raise NotYet(f"{name}({call}) gives {answer}, not {expected}. {hint}".strip())
    return f"Right: {name} passes its check."
