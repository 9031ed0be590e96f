import re
from pathlib import Path

import pandas as pd
import pytest

from wordclass.paths import DATA
from wordclass.tables import by_class

ROOT = Path(__file__).parents[1]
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


def test_the_readmes_table_is_the_recorded_run():
    means = by_class(pd.read_csv(DATA / "results/en-wordnet/scores.csv"))["average"].mean()
    row = " | ".join(f"{mrr:.3f}" for mrr in means)
    assert f"| {row} |" in (ROOT / "README.md").read_text("utf-8")
