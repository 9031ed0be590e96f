"""All eight tuned models on one core: (a) scikit-learn, (b) with precomputed kernels, (c) ours."""

import time
from collections import Counter
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans

import wordclass as wc
from oracle import Oracle
from wordclass.inputs.classes import Classes
from wordclass.inputs.space import Space
from wordclass.models.base import Model
from wordclass.protocol import statistics

SEED = 2020  # the code was tuned on other splits
CLASSES = 10
KEYS = {model: key for key, model in wc.MODELS.items()}


def timed(space, classes, way, **options):
    """Evaluate one way; return the mean MRR, and the seconds per class of each model and of all."""
    seconds = Counter()

    def clocked(owner, name):
        method = getattr(owner, name)

        def wrapper(model, *arguments):
            start = time.process_time()
            value = method(model, *arguments)
            seconds[KEYS.get(type(model)) or model.key] += time.process_time() - start
            return value

        return patch.object(owner, name, wrapper)

    models = None if way == "c" else {key: Oracle(key, precomputed=way == "b") for key in wc.MODELS}
    owner, fit = (Model, "fit_sample") if way == "c" else (Oracle, "fit")
    with clocked(owner, fit), clocked(owner, "decision_function"):
        start = time.process_time()
        result = wc.evaluate(space, classes, models, seed=SEED, cache=False, **options)
        seconds["all"] = time.process_time() - start
    return result.by_class().mean(), pd.Series(seconds) / len(result.by_class())


def loaded():
    space, classes = wc.load_vectors("en-sgns"), wc.load_classes("en-wordnet")
    wc.evaluate(space, classes, limit=1, cache=False)  # compiles the solver, if need be
    return space, classes


def whole_protocol(ways="ab"):
    space, classes = loaded()
    for way in ways:
        (their_mrr, theirs), (mrr, ours) = (
            timed(space, classes, w, limit=CLASSES) for w in (way, "c")
        )
        table = {
            f"({way}) s": theirs,
            "(c) s": ours,
            "(c) share": ours / ours["all"],
            "ratio": theirs / ours,
            f"({way}) MRR": their_mrr,
            "(c) MRR": mrr,
            "difference": mrr - their_mrr,
        }
        print(f"\n({way}) and (c), per class, on {CLASSES} classes")
        print(pd.DataFrame(table).loc[ours.index], flush=True)


def other_shapes():
    space, classes = loaded()
    joined = np.hstack([wc.load_vectors(f"en-{n}")[space.words] for n in ("sgns", "glove", "cbow")])
    # `evaluate` merges exact twins, so these differ in the last digits.
    twins = space.matrix[np.arange(len(space)) // 2 * 2]
    twins = twins + np.random.default_rng(0).normal(scale=1e-7, size=twins.shape)
    large = Classes("large", {n: words for n, words in classes.items() if len(words) > 2050})
    shapes = {
        "the paper's": (space, classes, {}),
        "25 members": (space, classes, {"members": 25}),
        "50 dimensions": (Space("s", space.words, space.matrix[:, :50]), classes, {}),
        "768 dimensions": (Space("s", space.words, joined[:, :768]), classes, {}),
        "10,000 negatives": (space, classes, {"negatives": 10_000}),
        "2,000 members": (space, large, {"members": 2000}),
        "duplicate vectors": (Space("s", space.words, twins), classes, {}),
        "unnormalised": (wc.load_vectors("en-sgns", normalize=False), classes, {}),
    }
    print("One class: seconds, the ratio, and our slowest model")
    for name, (vectors, data_set, sizes) in shapes.items():
        theirs, ours = (timed(vectors, data_set, way, limit=1, **sizes)[1] for way in "bc")
        slowest = ours.drop("all").idxmax()
        print(
            f"{name:18} (b) {theirs['all']:6.1f}  (c) {ours['all']:5.2f}  "
            f"{theirs['all'] / ours['all']:3.0f}x  {slowest} {ours[slowest] / ours['all']:.0%}",
            flush=True,
        )


def starts():
    """Is GMM's score changed by our k-means, beyond what another seed does?"""

    def theirs(gram, clusters, seed):
        values, axes = np.linalg.eigh(gram)  # any rows with these inner products will do
        rows = axes * np.sqrt(values.clip(0))
        return KMeans(clusters, n_init=1, random_state=seed).fit_predict(rows)

    def scores():
        models = {seed: wc.MODELS["GMM"](random_state=seed) for seed in range(3)}
        models = {f"seed {seed}": model for seed, model in models.items()}
        return wc.evaluate(space, classes, models, seed=SEED, limit=60, cache=False)

    space, classes = loaded()
    ours = scores()
    with patch("wordclass.models.gaussian.kmeans", theirs):
        difference = ours.by_class() - scores().by_class()
    print("GMM's MRR from our starts", ours.by_class().mean(), sep="\n")
    print("Less that from scikit-learn's KMeans, on 60 classes")
    print(statistics.means(difference.assign(mean=difference.mean(axis=1)), ours.groups))
