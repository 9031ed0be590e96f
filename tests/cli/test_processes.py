"""Kills, interrupts, closed pipes and other people's kernels."""

import json
import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends POSIX signals")
COMMAND = [sys.executable, "-m", "wordclass"]
# Its fit tells the test which worker has begun, and then outlasts the test.
SLOW_MODEL = """
import os, pathlib, time

class Slow:
    def fit(self, X, y):
        pathlib.Path(__file__).with_name(f"{os.getpid()}.busy").touch()
        time.sleep(600)

    def decision_function(self, X):
        return X[:, 0]
"""
EVALUATE = [*COMMAND, "evaluate", "--vectors", "v.txt", "--classes", "c.json", "--out", "out"]
LONG_EVALUATE = [*EVALUATE, "--models", "slow:Slow"]
LONG_STUDY = [*COMMAND, "study", "--only", "your", "--out", "out", "-p", "models", "slow:Slow"]
LONG_STUDY += ["-p", "vectors", "v.txt", "-p", "classes", "c.json"]


@pytest.fixture(autouse=True)
def inputs(tmp_path, glove, wordnet):
    """Two small classes, their vectors, and the slow model."""
    classes = {name: wordnet[name][:40] for name in ("bird.n.01", "food.n.02")}
    (tmp_path / "c.json").write_text(json.dumps(classes))
    words = sorted(set().union(*classes.values()))
    rows = [" ".join([word, *map(str, glove[word])]) for word in words]
    (tmp_path / "v.txt").write_text("\n".join(rows) + "\n")
    (tmp_path / "slow.py").write_text(SLOW_MODEL)


def working(line, folder):
    """A command with two workers, once both are fitting; and its descendants."""
    process = subprocess.Popen(
        [*line, "--jobs", "2"],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while len(list(folder.glob("*.busy"))) < 2:
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.1)
    return process, psutil.Process(process.pid).children(recursive=True)


def survivors(processes):
    deadline = time.monotonic() + 30
    while True:
        ids = {each.pid for each in processes}
        found = (each for each in psutil.process_iter(["status"]) if each.pid in ids)
        alive = [each for each in found if each.info["status"] != psutil.STATUS_ZOMBIE]
        if not alive or time.monotonic() > deadline:
            return alive
        time.sleep(0.2)


@pytest.mark.parametrize("line", [LONG_EVALUATE, LONG_STUDY], ids=["evaluate", "study"])
def test_workers_end_with_a_killed_parent(line, tmp_path):
    process, children = working(line, tmp_path)
    process.kill()
    process.wait()
    assert len(children) >= 2 and not survivors(children)


@pytest.mark.parametrize("line", [LONG_EVALUATE, LONG_STUDY], ids=["evaluate", "study"])
def test_ctrl_c_prints_one_line(line, tmp_path):
    process, children = working(line, tmp_path)
    os.killpg(process.pid, signal.SIGINT)
    lines = map(str.strip, process.communicate(timeout=120)[1].decode().splitlines())
    assert [line for line in lines if line and "%|" not in line] == ["Aborted!"]
    assert not survivors(children) and not (tmp_path / "out").exists()


def test_a_closed_pipe_loses_no_results(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    line = [*EVALUATE, "--models", "CENT"]
    assert subprocess.run(line, cwd=tmp_path, stdout=writer, stderr=writer).returncode == 0
    assert len((tmp_path / "out" / "scores.csv").read_text().splitlines()) == 3


def test_an_unwritable_cache_means_no_caching(command, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("WORDCLASS_CACHE", str(tmp_path / "file" / "cache"))
    done = command(*EVALUATE[3:], "--models", "kNN", "--jobs", 1)
    assert done.returncode == 0 and done.stderr.count("Results are not cached") == 1
