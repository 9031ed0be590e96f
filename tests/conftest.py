import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from types import SimpleNamespace

import numpy as np
import pytest

import wordclass as wc
from server import serve
from wordclass._support.processes import collect_rarely
from wordclass.inputs import sources

# Set before anything is compiled, so that the tests neither read nor fill the user's cache.
CACHE = os.environ["WORDCLASS_CACHE"] = tempfile.mkdtemp(prefix="wordclass-tests-")
# The workers inherit this, so they and their processes share the compiled code.
os.environ.setdefault("NUMBA_CACHE_DIR", os.path.join(CACHE, "compiled"))
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")  # the workers fill the cores
os.environ[sources.OFFLINE] = "1"  # ratings come from WORDCLASS_MIRROR, or their tests are skipped
collect_rarely()
HAS_RATINGS = all(
    os.path.exists(os.path.join(os.environ.get("WORDCLASS_MIRROR") or CACHE, source.file))
    for files in sources.RATINGS.values()
    for source in files
)


def pytest_unconfigure():
    shutil.rmtree(CACHE, ignore_errors=True)


@pytest.fixture(scope="session")
def glove():
    return wc.load_vectors("en-glove")


@pytest.fixture(scope="session")
def wordnet():
    return wc.load_classes("en-wordnet")


@pytest.fixture(scope="session")
def benchmark(glove, wordnet):
    return wc.Benchmark(glove, wordnet)


@pytest.fixture(scope="session")
def labelled(benchmark):
    """Make X, y and test queries from a real class."""

    def make(space, name="food.n.02", members=200, negatives=2000):
        split = benchmark.split(name)
        X = space[split.members[:members] + split.negatives[:negatives]]
        y = np.repeat([1, 0], [members, negatives])
        return SimpleNamespace(X=X, y=y, queries=space[split.targets + split.distractors])

    return make


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDCLASS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def command(tmp_path):
    """Run `wordclass` as a process, in an empty folder."""

    def run(*arguments):
        line = [sys.executable, "-m", "wordclass", *map(str, arguments)]
        return subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, timeout=900)

    return run


@pytest.fixture(scope="session")
def build_extra():
    if not (all(map(find_spec, ["spacy", "sudachipy", "wordfreq"])) and shutil.which("micromamba")):
        pytest.skip('needs micromamba, and pip install ".[build]"')


@pytest.fixture
def server(monkeypatch):
    """A loopback server; `offer` makes its files a source, and no real source is left."""
    monkeypatch.setattr(sources, "SOURCES", {})
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.delenv("WORDCLASS_MIRROR", raising=False)
    monkeypatch.delenv(sources.OFFLINE)
    with serve() as running:

        def offer(name, files, checked=True):
            sources.SOURCES[name] = []
            for file, body in files.items():
                running.files[f"/{file}"] = body
                checksum = f"md5:{hashlib.md5(body).hexdigest()}" if checked else None
                sources.SOURCES[name].append(
                    sources.Source(file, f"{running.url}/{file}", checksum)
                )

        running.offer = offer
        yield running


@pytest.fixture(scope="session")
def has_ratings():
    if not HAS_RATINGS:
        pytest.skip("needs the ratings in WORDCLASS_MIRROR")


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium")):
        pytest.skip("needs chromium on the path")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share a costly fixture go to one worker."""
    for item in items:
        if {"run", "light_run"}.intersection(item.fixturenames):
            item.add_marker(pytest.mark.xdist_group("run"))
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("browser"))
