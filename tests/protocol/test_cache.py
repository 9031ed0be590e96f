import errno
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest

import wordclass as wc
from wordclass._support.paths import DATA, PACKAGE
from wordclass.errors import InputWarning
from wordclass.inputs.space import Space
from wordclass.protocol import runner

OPTIONS = {"models": "CENT,SVM_L", "limit": 12, "negatives": 1000}
COMMAND = [sys.executable, "-m", "wordclass", "evaluate", "--vectors", "en-glove"]
COMMAND += ["--classes", "en-wordnet", "--jobs", "1", *(f"--{k}={v}" for k, v in OPTIONS.items())]


@pytest.fixture
def computed(monkeypatch):
    """The names of the models that this process fits, one for each class."""
    names, score = [], runner.score
    monkeypatch.setattr(runner, "score", lambda task: names.extend(task.models) or score(task))
    return names


@pytest.fixture(scope="module")
def expected(glove, wordnet):
    return wc.evaluate(glove, wordnet, cache=False, **OPTIONS)


def entries(cache):
    return sorted(cache.glob("results/*/[!.]*.json"))


def test_only_what_changed_is_computed(glove, wordnet, own_cache, computed):
    def fits(space=glove, models=("CENT", "kNN"), **options):
        computed.clear()
        wc.evaluate(space, wordnet, models, **{"limit": 2, **options})
        return computed

    assert fits() == ["CENT", "kNN"] * 2
    assert fits() == []
    assert fits({"renamed": glove}) == []
    assert fits(limit=3) == ["CENT", "kNN"]
    assert fits(models=["kNN", "GM"]) == ["GM"] * 2
    assert fits(models={"kNN": wc.MODELS["kNN"](k=4)}) == ["kNN"] * 2
    assert fits(models={"GM": wc.MODELS["GM"](ridge=1e-3)}) == ["GM"] * 2
    assert len(fits(seed=1)) == len(fits(members=199)) == len(fits(cache=False)) == 4
    assert len(fits(Space("en-glove", glove.words, glove.matrix + 1e-3))) == 4


def test_a_users_own_model_is_never_cached(glove, wordnet, own_cache):
    class Mine(wc.MODELS["kNN"]):
        pass

    assert len(wc.evaluate(glove, wordnet, {"mine": Mine()}, limit=2).scores) == 2
    assert not entries(own_cache)


def test_editing_a_model_makes_its_results_stale(own_cache, tmp_path):
    copy = shutil.copytree(PACKAGE, tmp_path / "lib" / "wordclass")
    (tmp_path / "data").symlink_to(DATA)

    def scores():
        line = [*COMMAND, "--models", "CENT,kNN", "--limit", "4", "--out", tmp_path]
        subprocess.run(line, env=os.environ | {"PYTHONPATH": str(copy.parent)}, check=True)
        return pd.read_csv(tmp_path / "scores.csv").query("model == 'CENT'")["mrr"].mean()

    before, source = scores(), copy / "models" / "cosine.py"
    source.write_text(
        source.read_text().replace("return unit(queries) @", "return -unit(queries) @")
    )
    assert scores() < before / 10


def test_damaged_entries_are_computed_again(glove, wordnet, own_cache, computed, expected):
    wc.evaluate(glove, wordnet, **OPTIONS)
    cut, empty, changed, *_ = entries(own_cache)
    cut.write_bytes(cut.read_bytes()[:40])
    empty.write_bytes(b"")
    changed.write_text(changed.read_text().replace("[[", "[[1", 1))
    computed.clear()
    result = wc.evaluate(glove, wordnet, **OPTIONS)
    assert len(computed) == 3
    pd.testing.assert_frame_equal(result.scores, expected.scores)


@pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_a_stopped_run_resumes(name, glove, wordnet, own_cache, expected, computed, tmp_path):
    process = subprocess.Popen(
        [*COMMAND, "--out", tmp_path / "out"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while len(entries(own_cache)) < 4 and process.poll() is None:
        time.sleep(0.005)
    process.send_signal(getattr(signal, name))
    assert b"Traceback" not in process.communicate()[1]
    kept = len(entries(own_cache))
    assert 4 <= kept < 24
    pd.testing.assert_frame_equal(wc.evaluate(glove, wordnet, **OPTIONS).ranks, expected.ranks)
    assert len(computed) == 24 - kept


def test_a_full_disk_is_named_and_loses_nothing(
    glove, wordnet, own_cache, expected, computed, monkeypatch
):
    write = Path.write_text

    def until_full(path, text, *_, **__):
        if len(entries(own_cache)) < 6:
            return write(path, text)
        write(path, text[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.warns(InputWarning, match="not cached.*No space"):
        patch.setattr(Path, "write_text", until_full)
        assert wc.evaluate(glove, wordnet, **OPTIONS).ranks.equals(expected.ranks)
    assert len(list(own_cache.glob("results/*/*"))) == 6
    computed.clear()
    pd.testing.assert_frame_equal(wc.evaluate(glove, wordnet, **OPTIONS).ranks, expected.ranks)
    assert len(computed) == 18


def test_two_runs_share_a_cache(own_cache, expected, tmp_path):
    processes = [subprocess.Popen([*COMMAND, "--out", tmp_path / name]) for name in "ab"]
    assert [process.wait() for process in processes] == [0, 0]
    assert len(entries(own_cache)) == 24
    for name in "ab":
        assert pd.read_csv(tmp_path / name / "ranks.csv")["rank"].tolist() == [
            *expected.ranks["rank"]
        ]


def test_compiled_code_is_kept_outside_the_package(own_cache):
    script = (
        "import numpy; from wordclass.models.mixture import _shares as f\n"
        "f(numpy.eye(2))\n"
        "print(len(f.stats.cache_hits), f.stats.cache_path)"
    )
    env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], env=env, text=True) for _ in "12"
    )
    assert first.startswith(f"0 {own_cache}")
    assert second.startswith(f"1 {own_cache}")
