import io
import re
from pathlib import Path

import pandas as pd
import pytest

from wordclass._support.paths import DATA
from wordclass.protocol.references import recorded_table

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text("utf-8")
PAGES = [ROOT / "README.md", DATA / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S)
    exec("\n".join(blocks), {})
    assert (tmp_path / "birds-and-others" / "report.html").exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    targets = re.findall(r"[\w`]\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readmes_example_prints_what_it_shows(command):
    line, shown = re.search(r"\$ wordclass (.*?)\n(.*?)```", README, re.S).groups()
    verb, file, *options = line.split()
    printed = command(verb, ROOT / file, *options).stdout
    ours, theirs = (pd.read_csv(io.StringIO(text)) for text in (printed, shown))
    pd.testing.assert_frame_equal(ours, theirs, atol=0.002)


def test_the_readmes_figures_are_the_recorded_runs():
    for verdict, count in recorded_table("scorecard")["verdict"].value_counts().items():
        assert f"**{verdict.capitalize()} ({count}).**" in README
    seeds = recorded_table("beyond_few_seeds").query("seeds == 15 and measure == 'MRR'")
    unnamed, named = recorded_table("beyond_rosch_means")["correlation"].iloc[-2:]
    for phrase in (
        f"{recorded_table('beyond_membership')['ratio'].iloc[-1]:.2f} times tuned SVM_R",
        f"{seeds['ratio'].iloc[0]:.2f} times gensim",
        f"{unnamed:.2f} with people's ratings, or {named:.2f}",
    ):
        assert phrase in README
