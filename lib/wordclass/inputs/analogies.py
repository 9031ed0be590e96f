"""a is to b as c is to what? Additive and multiplicative methods (Levy and Goldberg 2014)."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from wordclass.arrays import Matrix, Vector, unit
from wordclass.errors import InputError
from wordclass.inputs.space import Space

EPSILON = 1e-6
# Each takes every word's similarity to a, to b and to c.
METHODS: dict[str, Callable[[Vector, Vector, Vector], Vector]] = {
    "additive": lambda a, b, c: b - a + c,
    "multiplicative": lambda a, b, c: b * c / (a + EPSILON),
}


def _similarities(space: Space, rows: Vector, method: str) -> Matrix:
    if method not in METHODS:
        raise InputError(f"The method must be {' or '.join(METHODS)}, not {method!r}.")
    vectors = space.matrix if space.normalized else unit(space.matrix)
    cosines = vectors[rows] @ vectors.T
    # A product needs factors that are not negative.
    return (1 + cosines) / 2 if method == "multiplicative" else cosines


def analogy(
    space: Space,
    a: str,
    b: str,
    c: str,
    method: str = "additive",
    topn: int = 5,
    exclude: bool = True,
) -> pd.Series:
    """The best answers and their scores; by default a, b and c may not be the answer."""
    rows = np.array([space.index[word] for word in (a, b, c)])
    similarities = _similarities(space, rows, method)
    scores = pd.Series(METHODS[method](*similarities), space.words)
    return (scores.drop([a, b, c]) if exclude else scores).nlargest(topn)


def answer_all(
    space: Space, questions: pd.DataFrame, method: str = "additive", exclude: bool = True
) -> pd.DataFrame:
    """The questions whose words `a` to `d` have vectors, each with its `answer` and if `right`."""
    rows = np.array([[space.index.get(w, -1) for w in questions[key]] for key in "abcd"]).T
    known = (rows >= 0).all(axis=1)
    # Few distinct words make up the questions, so their similarities are computed once.
    asked, positions = np.unique(rows[known, :3].astype(int), return_inverse=True)
    similarities, best = _similarities(space, asked, method), []
    for each in positions.reshape(-1, 3):
        scores = METHODS[method](*(similarities[position] for position in each))
        if exclude:
            scores[asked[each]] = -np.inf
        best.append(space.words[scores.argmax()])
    answered = questions[known].assign(answer=best)
    return answered.assign(right=answered["answer"] == answered["d"])
