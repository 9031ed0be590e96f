"""Do a model's scores follow how typical people find each member? (The paper's section 5.5.)"""

from collections.abc import Mapping

import pandas as pd

from wordclass._support.chance import shuffled
from wordclass.errors import DoesNotApply
from wordclass.inputs import wordnet
from wordclass.inputs.classes import Classes
from wordclass.protocol import correlation, references, statistics
from wordclass.protocol.coverage import restrict
from wordclass.protocol.plan import Plan
from wordclass.protocol.references import AVERAGE
from wordclass.protocol.splits import Split
from wordclass.protocol.tables import Table

# Table 7: each category's synset, and the paper's counts of rated words, members, and both.
ROSCH = {
    "furniture": ("furniture.n.01", 60, 89, 26),
    "fruit": ("fruit.n.01", 51, 165, 41),
    "vehicle": ("vehicle.n.01", 50, 346, 34),
    "weapon": ("weapon.n.01", 60, 119, 19),
    "vegetable": ("vegetable.n.01", 56, 102, 27),
    "bird": ("bird.n.01", 54, 330, 51),
    "sport": ("sport.n.01", 59, 106, 33),
    "clothing": ("clothing.n.01", 55, 409, 31),
}
SYNSETS = {category: row[0] for category, row in ROSCH.items()}
# McCloskey and Glucksberg's categories that Rosch lacks, on which our own scores are designed.
DESIGNED_ON = {
    "animal": "animal.n.01",
    "disease": "disease.n.01",
    "fish": "fish.n.01",
    "insect": "insect.n.01",
    "kitchen utensil": "kitchen_utensil.n.01",
    "natural earth formation": "geological_formation.n.01",
    "precious stone": "jewel.n.01",
    "science": "science.n.01",
    "ship": "ship.n.01",
    "weather phenomenon": "atmospheric_phenomenon.n.01",
}
MIN_WORDS = 10
# An SVM's margin holds its support vectors at one score, to within the solver's tolerance.
TOLERANCES = dict.fromkeys(["1-SVM", "SVM_L", "SVM_R"], 0.002)
ROUNDING = 1e-5


def categories(plan: Plan, synsets: Mapping[str, str] = SYNSETS) -> dict[str, Split]:
    """For each category, all its synset's words as members and targets, and negatives."""
    listed = {name: sorted(wordnet.words(s, distance=wordnet.ANY)) for name, s in synsets.items()}
    found = {}
    for name, members in restrict(Classes("categories", listed), plan.spaces).items():
        if len(members) < MIN_WORDS:
            raise DoesNotApply(f"The vectors have only {len(members)} of the words for {name!r}.")
        pool = sorted({*plan.splits.classes.words, *plan.splits.background} - set(members))
        order = shuffled(len(pool), plan.splits.seed, "typicality", name)[: plan.splits.negatives]
        found[name] = Split(members, members, [], [pool[position] for position in order])
    return found


def rated(splits: Mapping[str, Split], ratings: pd.DataFrame) -> dict[str, pd.Series]:
    """For each category, the ratings of its members."""
    means = ratings.groupby(["category", "word"])["typicality"].mean()
    return {n: means[n][means[n].index.isin(split.members)] for n, split in splits.items()}


def draws(scores: pd.DataFrame, known: Mapping[str, pd.Series]) -> dict[str, pd.DataFrame]:
    """For each measure, draws of the correlation for each category, space and model.

    The category and the space `average` are means over the correlations that are defined.
    """
    found = {}
    for name, rows in scores.groupby("class", sort=False):
        wide = rows.pivot_table("score", "word", ["vectors", "model"], sort=False)
        wide = wide.loc[known[name].index].apply(
            lambda s: correlation.tied(s.values, TOLERANCES.get(s.name[1], ROUNDING))
        )
        found[name] = correlation.draws(wide, known[name].to_numpy(), name)
    return {
        measure: _with_averages({name: each[measure] for name, each in found.items()})
        for measure in correlation.MEASURES
    }


def _with_averages(by_category: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    cells = pd.concat(by_category, axis=1, names=["category"]).T
    parts = [cells]
    for merged in (["category"], ["vectors"], ["category", "vectors"]):
        keys = cells.index.to_frame().assign(**dict.fromkeys(merged, AVERAGE))
        parts.append(cells.groupby([keys[level] for level in keys], sort=False).mean())
    return pd.concat(parts).T


def summarise(drawn: Mapping[str, pd.DataFrame], leader: str) -> pd.DataFrame:
    """Each correlation with its interval, and the same for one model's lead over it."""
    parts = {}
    for name, frame in drawn.items():
        leaders = frame[[(category, space, leader) for category, space, _ in frame]]
        lead = statistics.summary(leaders.to_numpy() - frame, "lead")
        lead = lead.rename(columns={"low": "lead_low", "high": "lead_high"})
        parts[name] = statistics.summary(frame, "correlation").join(lead)
    return pd.concat(parts, names=["measure"]).assign(leader=leader).reset_index()


def table8(summary: pd.DataFrame, name: str, origin: str, as_paper: bool = True) -> Table:
    """The mean over the categories of one measure, with the paper's value beside it."""
    rows = summary[summary["measure"] == name]
    means = rows[rows["category"] == AVERAGE].set_index(["vectors", "model"])
    details = means[["correlation", "low", "high"]].copy()
    details["bold"] = means["correlation"] == means.groupby("vectors")["correlation"].transform(
        "max"
    )
    if as_paper:
        spaces = [space for space in means.index.unique("vectors") if space != AVERAGE]
        paper = references.counterparts(references.paper_table(8, metric=name), spaces)
        details["paper"] = paper.stack().reindex(details.index)
    cells = rows[(rows["category"] != AVERAGE) & (rows["vectors"] != AVERAGE)]
    undefined = cells["correlation"].isna().groupby(cells["model"], sort=False).agg(["sum", "size"])
    caption = (
        f"Mean {name.title()} correlation over {cells['category'].nunique()} categories; positive "
        "is agreement with people. Bold: the highest. Intervals resample each category's words."
    )
    for model, (count, size) in undefined[undefined["sum"] > 0].iterrows():
        caption += f" {model} gave constant scores in {count} of {size} cases, which are left out."
    return Table.of(details, caption, origin)


def leads(summary: pd.DataFrame) -> pd.DataFrame:
    """The leader's mean lead over each other model, and a sign-flip test over the categories."""
    leader = summary["leader"].iloc[0]
    rows = summary[(summary["measure"] == "spearman") & (summary["vectors"] == AVERAGE)]
    overall = rows["category"] == AVERAGE
    table = rows[overall].set_index("model")[["lead", "lead_low", "lead_high"]].drop(leader)
    each = rows[~overall].pivot(index="category", columns="model", values="lead").fillna(0)
    p = pd.DataFrame(statistics.randomization_test(each.values), each.columns, each.columns)
    table = table.set_axis(["lead", "low", "high"], axis=1)
    return table.assign(p=p[leader]).rename_axis(f"{leader} over")
