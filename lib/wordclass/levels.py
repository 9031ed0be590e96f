"""Why are our scores lower than the paper's? One experiment for each suspect."""

from dataclasses import replace
from math import inf

import pandas as pd

from wordclass import statistics, wordnet
from wordclass.build import packages, preferences
from wordclass.classes import Classes, load_classes
from wordclass.forms import bases
from wordclass.notebook import Run
from wordclass.plan import Plan
from wordclass.references import AVERAGE, paper_table
from wordclass.result import Result
from wordclass.splits import seeded
from wordclass.tables import Table, mrr_table
from wordclass.variations import fewer, object_counts
from wordclass.vectors import Space, load_vectors

ENGLISH = ["en-cbow", "en-sgns", "en-glove"]
SEEN = {"1": 1, "2": 2, "3-4": 4, "5-10": 10, "11-30": 30, "31-100": 100, "over 100": inf}
THINNED = (16, 4, 1)


def _by_kind(result: Result, kinds: pd.Series, name: str) -> pd.DataFrame:
    """MRR for each kind of target and model, as the mean of the classes that have that kind."""
    ranks = result.ranks.assign(mrr=1 / result.ranks["rank"], **{name: kinds})
    cells = ranks.pivot_table("mrr", "class", [name, "model"], observed=True)
    order = [(kind, m) for kind in cells.columns.unique(0) for m in result.run["models"]]
    return statistics.means(cells[order], result.groups, "mrr")


def _bundled(run: Run, language: str) -> Plan:
    """A language's SP data set in the bundled spaces, whatever else the notebook was given."""
    spaces = run.spaces if run.vectors == ENGLISH else ENGLISH
    return run.plan_of(spaces, "en-sp") if language == "en" else run.plan("ja-sp")


def by_count(run: Run, language: str) -> pd.DataFrame:
    """MRR by how often a target was seen as its verb's object."""
    result = run.carry_out(_bundled(run, language))
    pairs = pd.MultiIndex.from_frame(result.ranks[["class", "word"]])
    counts = object_counts(language).reindex(pairs).reset_index(drop=True)
    return _by_kind(result, pd.cut(counts, [0, *SEEN.values()], labels=list(SEEN)), "times seen")


def smaller_corpora(run: Run, language: str) -> Table:
    """Make the same verbs' classes again from a random part of the counts, and evaluate them."""
    plan, counts = _bundled(run, language), object_counts(language).reset_index()
    counts = counts[counts["verb"].isin(list(plan.listed))]
    made = {}
    for part in THINNED:
        kept = counts.assign(count=seeded(0, "thinned").binomial(counts["count"], 1 / part))
        made[part] = preferences.classes(kept[kept["count"] > 0], plan.spaces[0], share=0)
    verbs, tables = set(made[THINNED[0]]), {}
    count = fewer(plan, run.sensitivity_limit).limit
    chosen = sorted(seeded(run.seed, "verbs").permutation(sorted(verbs))[:count])
    for part, classes in made.items():
        listed = Classes(plan.listed.name, plan.listed | {verb: classes[verb] for verb in verbs})
        thinned = replace(run.plan_of(plan.spaces, listed), names=[*map(str, chosen)])
        result = run.carry_out(thinned, f"1-in-{part}" if part > 1 else "")
        tables[f"1/{part}" if part > 1 else "all"] = result.by_class()
    return mrr_table(tables, result.groups, pd.DataFrame(), {}, "corpus")


def inflected(run: Run) -> tuple[Table, pd.DataFrame]:
    """The same verbs with objects as lemmas and as written; and the latter by kind of target."""
    lemmas = fewer(_bundled(run, "en"), run.ablation_limit)
    forms = run.plan_of(lemmas.spaces, "en-sp-forms")
    both = [verb for verb in lemmas.names if verb in forms.splits.eligible]
    lemmas, forms = replace(lemmas, names=both), replace(forms, names=both)
    results = {"lemmas": run.carry_out(lemmas), "as written": run.carry_out(forms, "sample")}
    tables = {name: result.by_class() for name, result in results.items()}
    paper = pd.DataFrame({"as written": paper_table(1).loc[AVERAGE]}).T
    table = mrr_table(tables, results["lemmas"].groups, paper, {}, "objects")

    def has_twin(name: str, target: str) -> bool:
        return not stems[name].isdisjoint([target, *bases(target)])

    stems = {n: {s for w in forms.splits[n].members for s in (w, *bases(w))} for n in forms.names}
    ranks = results["as written"].ranks
    pairs = ranks[["class", "word"]].drop_duplicates()
    twins = ranks.merge(pairs.assign(twin=[*map(has_twin, pairs["class"], pairs["word"])]), "left")
    kinds = twins["twin"].map({True: "another form is a member", False: "no other form is"})
    shares = kinds.value_counts(normalize=True)
    by_twin = _by_kind(results["as written"], kinds, "target")["mrr"].unstack()[list(table)]
    return table, by_twin.assign(share=shares).rename_axis(columns=None)


def google_news() -> Space:
    """NLTK's sample of the paper's own CBOW vectors. It states no licence, so is not bundled."""
    folder = packages.nltk_data() / "models" / "word2vec_sample"
    space = load_vectors(folder / "pruned.word2vec.txt")
    space.name = "google-news-sample"
    return space


def on_google_news(run: Run, kind: str, beside_ours: bool) -> pd.DataFrame:
    """A table's details for `wordnet` or `sp` classes made from the sample's own vocabulary."""
    spaces = [google_news(), *map(load_vectors, ENGLISH * beside_ours)]
    shared = set.intersection(*(set(space.words) for space in spaces))
    if kind == "wordnet":
        classes = wordnet.classes(shared)
    else:
        counts = object_counts("en").reset_index()
        verbs = list(load_classes("en-sp"))
        classes = preferences.classes(counts[counts["verb"].isin(verbs)], shared, share=0)
    plan = run.plan_of(spaces, Classes(f"news-{kind}", classes))
    plan = fewer(plan, run.values.get("sensitivity_limit"))
    table = run.carry_out(plan, "shared" if beside_ours else "own").table()
    details = table.details.drop(columns="recorded").reset_index()
    return details[details["vectors"] != AVERAGE].assign(caption=table.caption.partition(" Rec")[0])


def as_table(details: pd.DataFrame, origin: str) -> Table:
    """The table whose details `on_google_news` gave."""
    return Table.of(details.set_index(["vectors", "model"]), details["caption"].iloc[0], origin)
