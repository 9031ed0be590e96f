"""Each result that the README or a notebook's opening states is true of the recorded run."""

from pathlib import Path

import nbformat
import pytest

from wordclass.claims.findings import POSITIVE_ONLY, SVMS
from wordclass.protocol.references import recorded_table

ROOT = Path(__file__).parents[1]
README = " ".join((ROOT / "README.md").read_text("utf-8").split())


def opening(number):
    (path,) = ROOT.glob(f"notebooks/{number:02}_*.ipynb")
    return nbformat.read(path, 4).cells[0].source


def wide(name, value="mrr"):
    table = recorded_table(name)
    return table.pivot_table(value, table.columns[0], "model", sort=False)


def controls(number):
    return recorded_table(f"table{number}_controls").set_index("model")["average"]


def test_the_verbs():
    english, japanese = (wide(f"table{n}").loc["average"] for n in (1, 2))
    for row in (english, japanese):
        assert row[SVMS].min() > 1.4 * row.drop(SVMS).max()
        assert row[POSITIVE_ONLY].idxmax() != "GM"
    assert english["GM"] > 2 * english["CENT"]
    assert f"{english['SVM_R']:.3f} in English and {japanese['SVM_R']:.3f} in" in opening(3)
    assert f"alone gets {controls(1)['FREQ']:.3f} and {controls(2)['FREQ']:.3f}" in opening(3)
    assert f"SVM_R gets {english['SVM_R']:.3f}, against 0.377" in README


@pytest.mark.parametrize("number", [3, 4])
def test_wordnet(number):
    for _, row in wide(f"table{number}").iterrows():
        assert list(row.nlargest(2).index) == ["SVM_R", "SVM_L"]
    means = controls(number)
    assert means["CENT_C"] > means[POSITIVE_ONLY].max() >= means["kNN"] > means["CENT"]
    assert recorded_table("rare_senses")["high"][0] < 0


def test_the_ablations():
    tables = [wide(name) for name in ("table5", "table6", "table6_english")]
    gains = [table.iloc[-1] / table.iloc[0] - 1 for table in tables]
    svms = [gain[model] for gain in gains for model in SVMS]
    assert f"gains at most {max(gain['CENT'] for gain in gains):.0%}" in opening(5)
    assert f"the SVMs {min(svms):.0%} to {max(svms):.0%}" in opening(5)
    for table in tables:
        assert table.iloc[0][SVMS].min() > table.iloc[0].drop(SVMS).max()


def test_typicality():
    table = wide("table8_spearman", "correlation")
    assert table.loc["en-glove"].idxmax() == "OffSet" and table.max(axis=None) < 0.5
    assert recorded_table("typicality_leads")["p"].min() > 0.05
    unnamed, named = recorded_table("beyond_rosch_means")["correlation"].iloc[-2:]
    assert f"correlates {named:.2f} with Rosch" in opening(7)
    assert f"{unnamed:.2f} with people's ratings, or {named:.2f}" in README


def test_krr():
    same, extras = map(recorded_table, ["beyond_membership", "beyond_same_negatives"])
    assert min(same["p"].min(), extras["p"].min()) > 0.05
    assert f"({same['ratio'].min():.2f} to {same['ratio'].max():.2f} times)" in README
    gains = recorded_table("beyond_steps").query("`KRR is given` == 'both'")["ratio"] - 1
    for text in (README, opening(7)):
        assert f"{gains.min():.0%} to {gains.max():.0%}" in text


def test_a_few_seeds():
    table = recorded_table("beyond_few_seeds").query("seeds == 15 and measure == 'MRR'")
    papers = table[table["kind"] != "everyday"]
    assert (papers["low"] > 1).tolist() == (~papers["vectors"].str.endswith("glove")).tolist()
    everyday = table.query("kind == 'everyday' and vectors == 'en-glove'").iloc[0]
    assert everyday["best baseline"] == "logistic" and everyday["high"] < 1
    assert f"logistic regression ({everyday['ratio']:.2f} times" in README
    people = recorded_table("beyond_people").set_index("seeds").loc[5]
    assert people["low"] < 1 < people["high"]
    assert f"({people['ratio']:.2f} times, from 5" in README
    assert f"{people['ratio']:.2f} times the best baseline from 5" in opening(7)


def test_contextual_vectors():
    for _, rows in recorded_table("contextual_models").groupby("data set"):
        static, contextual = (row.astype(float) for _, row in rows.loc[:, "CENT":].iterrows())
        assert static.corr(contextual, "spearman") > 0.9
    best = recorded_table("contextual_steps").groupby("data set")["ratio"].last()
    assert f"{best['mean of both']:.2f} times SVM_R in GloVe" in README
    stated = "{:.2f} times tuned SVM_R in GloVe: {:.2f} on verbs and {:.2f} on WordNet"
    assert stated.format(*best[["mean of both", "en-sp", "en-wordnet"]]) in opening(10)
    assert recorded_table("contextual_hard")["low"].min() > 1
    static, contextual, _ = recorded_table("contextual_senses")["difference"]
    assert contextual <= static < 0
    *parts, ours = recorded_table("contextual_typicality")["Rosch"]
    assert f"reaches {ours:.2f} on" in opening(10) and f"alone gets {max(parts):.2f}" in opening(10)


def test_the_scorecard():
    card = recorded_table("scorecard").pivot(index="claim", columns="language", values="verdict")
    for language, name in {"en": "English", "ja": "Japanese"}.items():
        counts = card[language].value_counts()
        assert "| {} | {holds} | {fails} | {inconclusive} |".format(name, **counts) in README
        assert f"{counts['holds']} of {counts.sum()} " in opening(8)
    central = ["Negatives are essential", "The centroid falls short", "SVM_R finds boundaries best"]
    assert (card.loc[central] == "holds").all(axis=None)
    assert set(card.index[(card == "fails").all(axis=1)]) == {
        "GM is the best positive-only model on SP",
        "Neither helps on WordNet",
        "They help the Gaussians and SVMs most",
        "Unnormalised vectors score similarly",
    }


def test_what_the_scores_measure():
    svm = recorded_table("hard").pivot(index="data set", columns="task", values="SVM_R")
    kept = svm["hard"] / svm["usual"]
    for text in (README, opening(9)):
        assert "from {usual:.2f} to {hard:.2f}".format(**svm.loc["en-sp"]) in text
    wordnet = kept.filter(like="wordnet").min()
    assert f"keeps {kept['ja-sp']:.0%}, and on WordNet at least {wordnet:.0%}" in opening(9)
    hard = recorded_table("hard_verdicts").query("task == 'hard'").groupby("claim")["verdict"]
    assert list(hard.get_group("Negatives are essential")) == ["holds", "holds"]
    for claim in ("Geometry helps on SP", "Subgroups help on SP"):
        assert "holds" not in list(hard.get_group(claim))
    grid = recorded_table("readings").loc[:, "CENT":]
    assert set(grid.idxmax(axis=1)) == {"SVM_R"}
    assert f"from {grid['SVM_R'].min():.2f} to {grid['SVM_R'].max():.2f}" in opening(9)
