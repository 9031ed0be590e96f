"""The steps that notebooks 3 and 4 share: one of the paper's main tables, and its controls."""

from typing import TYPE_CHECKING

import pandas as pd

from wordclass.protocol.conclusions import against
from wordclass.protocol.tables import tabulate
from wordclass.study.display import say
from wordclass.study.outputs import Outputs

if TYPE_CHECKING:  # the models take a second to import, and the first lessons need none
    from wordclass.protocol.benchmark import Benchmark
    from wordclass.protocol.result import Result


def baseline(result: "Result") -> str:
    """The model that the others are compared with: the centroid, or else the first."""
    models = list(result.run["models"])
    return "CENT" if "CENT" in models else models[0]


def show_main_table(outputs: Outputs, number: int, result: "Result") -> None:
    """Show and save a result as the paper's table of that number, and say what it shows.

    The whitened centroid (`CENT_W`) is evaluated too, and stands beside the result's models.
    """
    benchmark = result.benchmark
    whitened = benchmark.evaluate("CENT_W")
    outputs.result(benchmark.name, result, report=True)
    outputs.result(f"{benchmark.name}-CENT_W", whitened)
    title = f"Table {number}. Finding unseen words: {benchmark.title}"
    outputs.table(f"table{number}", title, result.table(beside=whitened))
    say(*benchmark.describe_losses())
    if benchmark.is_sample:
        say("These classes are a sample, so the table checks the code and settles no claim.")
    else:
        averaged = (
            "Here we average each class over the spaces." if len(benchmark.spaces) > 1 else ""
        )
        say(averaged, against(result.scores, baseline(result)))


def controls(benchmark: "Benchmark") -> list[str]:
    """The names of the control models that apply to a benchmark.

    Word frequency alone (`FREQ`) needs vectors that are listed from frequent to rare. Frequency as
    an object of other verbs (`OBJ`) needs ranked classes, as those of verbs are. The centred
    centroid (`CENT_C`) always applies.
    """
    names = []
    if all(space.by_frequency for space in benchmark.spaces):
        names.append("FREQ")
    if benchmark.classes.head:
        names.append("OBJ")
    return [*names, "CENT_C"]


def show_controls(outputs: Outputs, name: str, results: "list[Result]") -> None:
    """Evaluate the controls, and show them beside each result's baseline and its best model."""
    frames = []
    for result in results:
        benchmark = result.benchmark
        controlled = benchmark.evaluate(controls(benchmark))
        outputs.result(f"{benchmark.name}-controls", controlled)
        shown = [baseline(result), result.by_class().mean().idxmax()]
        theirs = result.scores[result.scores["model"].isin(shown)]
        scores = pd.concat([controlled.scores, theirs])
        scores = scores.drop_duplicates(["vectors", "class", "model"])
        frames.append(scores.assign(classes=benchmark.title))
    title = "The controls, the baseline and the best model, averaged over the spaces"
    outputs.table(name, title, tabulate(pd.concat(frames), "classes"))
