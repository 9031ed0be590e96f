import io
import re
from pathlib import Path

import pandas as pd
import pytest

from wordclass._support.paths import DATA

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
