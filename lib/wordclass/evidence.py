"""Gather a run's tables in the form that the scorecard judges."""

from collections.abc import Mapping

import pandas as pd

from wordclass import findings, ratings, references, typicality, variations
from wordclass.errors import DoesNotApply, Unavailable
from wordclass.evaluation import resolve_models
from wordclass.notebook import Run, say
from wordclass.result import Result
from wordclass.tables import Table

Choices = Mapping[str, Mapping[str, pd.DataFrame]]
"""Per-class scores, by open choice and data set."""


def headline(results: Mapping[str, Result]) -> Table:
    """The last row of each data set's table."""
    tables = {result.plan.listed.name: result.table() for result in results.values()}
    rows = {name: table.details.loc[table.index[-1]] for name, table in tables.items()}
    return Table.of(pd.concat(rows, names=["data set"]), "Mean MRR over the spaces.")


def _by_space(
    scores: Mapping[str, pd.DataFrame], results: Mapping[str, Result]
) -> findings.Evidence:
    return {n: findings.by_space(each, results[n].groups, n) for n, each in scores.items()}


def of_choices(choices: Choices, results: Mapping[str, Result]) -> dict[str, findings.Evidence]:
    """Tables 1 to 4 under each open choice."""
    return {name: _by_space(scores, results) for name, scores in choices.items()}


def gather(run: Run, results: Mapping[str, Result], choices: Choices) -> findings.Evidence:
    """Tables 1 to 6 and 8, and the comparison with unnormalised vectors."""
    found = dict(_by_space({name: result.scores for name, result in results.items()}, results))
    language = run.languages[-1]  # the paper's ablations are Japanese
    ablations = {"members": variations.by_members(run, language)}
    if language == "ja":
        ablations["dimensions"] = variations.by_dimensions(run)
    for name, rows in ablations.items():
        tables: dict[object, pd.DataFrame] = {size: row.by_class() for size, row in rows.items()}
        found[name] = findings.drawn(tables, results[f"{language}-sp"].groups, f"{language}-sp")
    pair = (_by_space(choices[name], results) for name in ("ours", variations.UNNORMALISED))
    found["lengths"] = findings.lengths(*pair)
    try:
        models = resolve_models(run.models)
        drawn = typicality.measure(run.plan(), ratings.rosch(), models, run.runner, hold_out=False)
        found["typicality"] = drawn["spearman"][references.AVERAGE]
    except Unavailable as error:
        run.missing(str(error))
    except DoesNotApply as error:
        say(str(error))
    return found
