import numpy as np
import pandas as pd
import pytest

from wordclass.claims import findings, scorecard
from wordclass.claims.evidence import Scores, published

TEXTS = [claim.text for claim in findings.CLAIMS]


def test_the_papers_own_tables_bear_out_every_case():
    judged = scorecard.judge({language: published(language) for language in ("en", "ja")})
    assert set(judged["claim"]) == set(TEXTS[:-1])
    # The paper's means cannot show that a gain is not significant.
    for rule, effect in judged.query("rule != @findings.NOT_MORE")[["rule", "paper"]].values:
        assert scorecard.verdict(rule, effect, effect, effect, 0) == "holds"
    effects = judged.set_index(["claim", "language", "case"])["paper"]
    by_hand = {
        ("Geometry helps on SP", "ja", "GM, SP"): 0.2624 / 0.1677 - 1,
        ("OffSet depends on the space", "en", "OffSet, SP"): 0.2782 / 0.1150 - 1,
        ("WordNet scores below SP", "en", "kNN, WordNet"): 0.1614 / 0.2087 - 1,
        ("OffSet tracks typicality best", "en", "OffSet, typicality"): 0.3516 / 0.3302 - 1,
        ("More members help every model", "ja", "CENT, members"): 0.1677 / 0.1563 - 1,
    }
    assert effects[[*by_hand]].to_dict() == pytest.approx(by_hand)


@pytest.mark.parametrize(
    ("rule", "figures", "expected"),
    [
        (findings.SIMILAR, (0, -0.1, 0.1, 0), "holds"),
        (findings.SIMILAR, (0.14, 0.1, 0.2, 0), "inconclusive"),
        (findings.SIMILAR, (-0.3, -0.4, -0.2, 0), "fails"),
        (findings.SIMILAR, (0, np.nan, np.nan, 1), "inconclusive"),
        (findings.MORE, (0.02, 0.01, 0.03, 0.001), "holds"),
        (findings.MORE, (0.5, 0.1, 0.9, 0.01), "inconclusive"),
        (findings.MORE, (-0.02, -0.03, -0.01, 0.001), "fails"),
        (findings.NOT_MORE, (0.02, 0.01, 0.03, 0.001), "fails"),
        (findings.NOT_MORE, (0.02, 0.001, 0.04, 0.03), "inconclusive"),
        (findings.NOT_MORE, (0.02, -0.01, 0.05, 0.2), "holds"),
    ],
)
def test_a_verdict_follows_its_rule(rule, figures, expected):
    assert scorecard.verdict(rule, *figures) == expected


def made_up(**levels):
    """A synthetic table of 40 classes, in which each model has a level: 0.1 unless it is given."""
    noise = np.random.default_rng(len(levels)).uniform(0.9, 1.1, (40, 8))
    return pd.DataFrame(
        noise * [levels.get(m, 0.1) for m in findings.MODELS], columns=findings.MODELS
    )


def scores(*rows):
    return Scores(dict(enumerate(rows)), pd.Series(range(40)))


def test_each_language_has_its_own_verdict():
    evidence = {"en": {"SP": scores(made_up(GM=0.05))}, "ja": {"SP": scores(made_up(GM=0.4))}}
    card = scorecard.weakest(scorecard.judge(evidence))
    assert card["verdict"]["Geometry helps on SP"].to_dict() == {"en": "fails", "ja": "holds"}


def test_one_model_that_goes_the_other_way_is_not_averaged_away():
    gains = dict.fromkeys(findings.MODELS, 0.3) | {"kNN": 0.09}
    card = scorecard.weakest(
        scorecard.judge({"en": {"members": scores(made_up(), made_up(**gains))}})
    )
    row = card.loc["More members help every model", "en"]
    assert row[["verdict", "case", "held", "cases"]].tolist() == ["fails", "kNN, members", 7, 8]


def test_only_what_is_missing_goes_untested():
    evidence = {"en": {"SP": scores(made_up()[["CENT", "GM"]])}}
    assert set(scorecard.judge(evidence)["claim"]) == {"Geometry helps on SP"}
    broken = findings.Measure("", [], lambda scores, _: scores.drawn["no such row"])
    with pytest.raises(KeyError):
        scorecard.cases(findings.Claim("", ["SP"], findings.MORE, broken), evidence["en"])


def test_a_table_with_only_its_average_row_is_enough():
    rho = Scores({"average": made_up(OffSet=0.3)})
    assert scorecard.judge({"en": {"typicality": rho}})["verdict"].tolist() == ["holds"]
