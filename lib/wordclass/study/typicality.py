"""Do a model's scores follow how typical people find each member? (The paper's section 5.5.)"""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
import pandas as pd

from wordclass._support.chance import shuffled
from wordclass._support.wording import counted, listing
from wordclass.errors import InputError
from wordclass.inputs import wordnet
from wordclass.inputs.classes import Classes
from wordclass.protocol import statistics
from wordclass.protocol.benchmark import Benchmark
from wordclass.protocol.coverage import restrict, shared_forms
from wordclass.protocol.published import AVERAGE, paper_table
from wordclass.protocol.splits import MIN_MEMBERS, Split, rows_outside
from wordclass.protocol.tables import Table
from wordclass.study import correlation

__all__ = [
    "PAPER_COUNTS",
    "correlate",
    "describe_leads",
    "hold_out",
    "leads",
    "rated",
    "splits",
    "table",
    "wordnet_members",
]

PAPER_COUNTS = pd.DataFrame(
    {
        "furniture": (60, 89, 26),
        "fruit": (51, 165, 41),
        "vehicle": (50, 346, 34),
        "weapon": (60, 119, 19),
        "vegetable": (56, 102, 27),
        "bird": (54, 330, 51),
        "sport": (59, 106, 33),
        "clothing": (55, 409, 31),
    },
    index=["rated", "members", "both"],
).T
"""The paper's Table 7: each category's rated words, its members, and the words that are both."""

MEASURES = {"spearman": correlation.spearman, "kendall": correlation.kendall}
# An SVM's margin holds its support vectors at one score, to within the solver's tolerance.
_TOLERANCES = dict.fromkeys(["1-SVM", "SVM_L", "SVM_R"], 0.002)
_ROUNDING = 1e-5


def wordnet_members(synsets: Mapping[str, str]) -> dict[str, list[str]]:
    """For each category, the English words of its synset and of its hyponyms at any depth."""
    members = {}
    for name, synset in synsets.items():
        members[name] = sorted(wordnet.words(synset, distance=wordnet.ANY))
    return members


def splits(benchmark: Benchmark, categories: Mapping[str, Collection[str]]) -> dict[str, Split]:
    """For each category, a split in which all its words are both members and targets.

    As in the paper, a model thus scores the words that it learned from; `hold_out` avoids that.
    There are no distractors, and the negatives are drawn from the benchmark's words. Words without
    a vector are left out, and so is a category that has under five words left.
    """
    words = sorted(set(benchmark.words))
    rows = {word: row for row, word in enumerate(words)}
    wanted = benchmark.sizes["negatives"]
    found = {}
    for name, members in restrict(Classes("categories", categories), benchmark.spaces).items():
        if len(members) <= MIN_MEMBERS:
            continue
        others = rows_outside(rows, members)
        order = shuffled(len(others), benchmark.seed, "typicality", name)
        negatives = [words[row] for row in others[order[:wanted]]]
        found[name] = Split(members, members, [], negatives)
    return found


def rated(
    benchmark: Benchmark, splits: Mapping[str, Split], ratings: pd.DataFrame, least: int = 5
) -> dict[str, pd.Series]:
    """For each category with at least `least` rated members, their mean ratings by word.

    `ratings` has the columns `category`, `word` and `typicality`, in which higher is more typical.
    """
    forms = shared_forms(list(ratings["word"].unique()), benchmark.spaces)
    ratings = ratings.assign(word=ratings["word"].map(forms))
    found = {}
    for name, split in splits.items():
        rows = ratings[(ratings["category"] == name) & ratings["word"].isin(split.members)]
        means = rows.groupby("word")["typicality"].mean()
        if len(means) >= least:
            found[name] = means
    if not found:
        raise InputError(f"No class has {least} rated members with vectors.")
    return found


def hold_out(splits: Mapping[str, Split], rated: Mapping[str, pd.Series]) -> dict[str, Split]:
    """The splits without the rated words among their members, where enough members are left."""
    found = {}
    for name, ratings in rated.items():
        unrated = [word for word in splits[name].members if word not in ratings]
        if len(unrated) >= MIN_MEMBERS:
            found[name] = splits[name]._replace(members=unrated)
    return found


def correlate(
    scores: pd.DataFrame, rated: Mapping[str, pd.Series], leader: str, measure: str = "spearman"
) -> pd.DataFrame:
    """The rank correlation of each model's scores with the ratings, in each category and space.

    `scores` come from `score_splits`, and `measure` is `spearman` or `kendall`. Each row has the
    `correlation` and the `lead` of the model `leader` over it, with 95% intervals that resample
    each category's words.

    Further rows have the word `average` in place of a category, a space or both. They hold the
    means over all categories or spaces, leaving out any correlation that is not defined.
    """
    draws = {}
    for name, rows in scores[scores["class"].isin(list(rated))].groupby("class", sort=False):
        wide = rows.pivot_table("score", "word", ["vectors", "model"], sort=False)
        wide = wide.loc[rated[name].index]
        levels = []
        for (_, model), column in wide.items():
            levels.append(correlation.tied(column.to_numpy(), _TOLERANCES.get(model, _ROUNDING)))
        counts = correlation.resamples(len(wide), name)
        found = MEASURES[measure](np.column_stack(levels), rated[name].to_numpy(), counts)
        draws[name] = pd.DataFrame(found, columns=wide.columns)
    drawn = _with_averages(draws)
    leaders = drawn[[(category, space, leader) for category, space, _ in drawn]]
    lead = leaders.to_numpy() - drawn
    summary = pd.DataFrame({"correlation": drawn.iloc[0]})
    summary["low"], summary["high"] = statistics.interval(drawn.to_numpy()[1:])
    summary["lead"] = lead.iloc[0]
    summary["lead_low"], summary["lead_high"] = statistics.interval(lead.to_numpy()[1:])
    return summary.assign(leader=leader, measure=measure).reset_index()


def _with_averages(by_category: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """All the draws side by side, and then their means over categories, spaces, and both."""
    cells = pd.concat(by_category, axis=1, names=["category"]).T
    parts = [cells]
    for merged in (["category"], ["vectors"], ["category", "vectors"]):
        keys = cells.index.to_frame().assign(**dict.fromkeys(merged, AVERAGE))
        parts.append(cells.groupby([keys[level] for level in keys], sort=False).mean())
    return pd.concat(parts).T


def table(summary: pd.DataFrame, paper: bool = False, beside: Sequence[str] = ()) -> Table:
    """The mean correlations that `correlate` found, laid out as the paper's Table 8.

    With `paper`, its values are shown too. The models `beside` are marked as ours.
    """
    measure = summary["measure"].iloc[0]
    means = summary[summary["category"] == AVERAGE].set_index(["vectors", "model"])
    spaces = list(means.index.unique("vectors").drop(AVERAGE))
    if len(spaces) == 1:
        means = means.loc[spaces]
    details = means[["correlation", "low", "high"]].copy()
    competing = details["correlation"].drop(list(beside), level="model")
    details["bold"] = competing == competing.groupby("vectors").transform("max")
    if paper:
        details["paper"] = paper_table(8, spaces, measure).stack().reindex(details.index)
    cells = summary[(summary["category"] != AVERAGE) & (summary["vectors"] != AVERAGE)]
    sentences = [
        f"Mean {measure.title()} correlation with the ratings, over the "
        f"{cells['category'].nunique()} categories; 1 is full agreement, and 0 none.",
        "Bold: the highest in its row. The intervals resample each category's words.",
    ]
    if beside:
        sentences.append(f"† Not in the paper, and left out of the marks: {listing(beside)}.")
    for model, values in cells.groupby("model", sort=False)["correlation"]:
        if values.isna().any():
            sentences.append(
                f"{model} gave all words one score in {values.isna().sum()} of "
                f"{counted(len(values), 'case')}, which are left out."
            )
    return Table.of(details, " ".join(sentences), beside)


def leads(summary: pd.DataFrame) -> pd.DataFrame:
    """The leader's mean lead over each other model, with a randomization test over categories."""
    leader = summary["leader"].iloc[0]
    rows = summary[summary["vectors"] == AVERAGE]
    is_overall = rows["category"] == AVERAGE
    found = rows[is_overall].set_index("model")[["lead", "lead_low", "lead_high"]].drop(leader)
    found.columns = ["lead", "low", "high"]
    each = rows[~is_overall].pivot(index="category", columns="model", values="lead").fillna(0)
    p = pd.DataFrame(statistics.randomization_test(each.to_numpy()), each.columns, each.columns)
    return found.assign(p=p[leader]).rename_axis(f"{leader} over")


def describe_leads(summary: pd.DataFrame) -> str:
    """What `leads` shows, in a sentence or three. The p-values are not corrected."""
    leader = summary["leader"].iloc[0]
    categories = summary["category"].nunique() - 1  # one is the average
    needed = statistics.classes_needed(2)
    if categories < needed:
        return (
            "There are too few categories to tell the models apart: "
            f"the test takes {needed}, and has {categories}."
        )
    found = leads(summary)
    is_clear = found["p"] < statistics.ALPHA
    ahead = found.index[is_clear & (found["lead"] > 0)]
    behind = found.index[is_clear & (found["lead"] < 0)]
    sentences = []
    if len(ahead):
        sentences.append(f"{leader} follows the ratings better than {listing(ahead)} (p < 0.05).")
    if len(behind):
        sentences.append(f"{leader} follows them less well than {listing(behind)} (p < 0.05).")
    if not is_clear.all():
        sentences.append(f"The test cannot tell {leader} from {listing(found.index[~is_clear])}.")
    return " ".join(sentences)
