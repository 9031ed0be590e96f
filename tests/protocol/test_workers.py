import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from distributed import Client
from sklearn.base import BaseEstimator
from threadpoolctl import threadpool_info

import wordclass as wc
from wordclass.protocol import runner
from wordclass.protocol.scoring import Task

OPTIONS = {"limit": 10, "members": 50, "negatives": 300}


@pytest.fixture(scope="module")
def expected(glove, wordnet):
    return wc.evaluate(glove, wordnet, cache=False, **OPTIONS)


def assert_same(result, expected):
    pd.testing.assert_frame_equal(result.scores, expected.scores, check_exact=True)
    pd.testing.assert_frame_equal(result.ranks, expected.ranks)


def free_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


def test_two_workers_give_identical_results(glove, wordnet, expected):
    assert_same(wc.evaluate(glove, wordnet, jobs=2, cache=False, **OPTIONS), expected)


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_worker_uses_one_thread(jobs, glove, wordnet):
    class Threads(BaseEstimator):
        def fit(self, X, y):
            self.best_params_ = {"threads": max(pool["num_threads"] for pool in threadpool_info())}
            return self

        def decision_function(self, X):
            return X[:, 0]

    result = wc.evaluate(glove, wordnet, {"probe": Threads()}, limit=2, jobs=jobs)
    assert result.scores["threads"].tolist() == [1, 1]


def test_tasks_are_made_only_as_workers_need_them():
    made = []
    tasks = (made.append(n) or Task(*[np.eye(2)] * 4, {}) for n in range(50))
    ahead = [len(made) - done for done, _ in enumerate(runner.run_tasks(tasks, 1, None))]
    assert len(ahead) == 50
    assert max(ahead) == 1


@pytest.fixture
def cluster(tmp_path):
    address = free_address()
    common = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    dask = [sys.executable, "-m", "dask"]
    scheduler = [*dask, "scheduler", *common, "--port", address.rpartition(":")[2]]
    worker = [*dask, "worker", address, *common, "--nthreads", "1", "--no-nanny"]
    processes = [subprocess.Popen(line, cwd=tmp_path) for line in (scheduler, worker, worker)]
    try:
        with Client(address, timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            yield address, client, processes[1]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_dask_survives_the_death_of_a_worker(cluster, glove, wordnet, expected, tmp_path):
    address, client, victim = cluster
    cache = tmp_path / "results"
    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(wc.evaluate, glove, wordnet, scheduler=address, cache=cache, **OPTIONS)
        while not run.done() and not (
            len(list(cache.glob("*/*"))) >= 16 and all(client.processing().values())
        ):
            time.sleep(0.02)
        assert not run.done(), run.result()
        victim.kill()
        assert_same(run.result(timeout=300), expected)
    assert len(client.nthreads()) == 1


@pytest.mark.parametrize(
    "address", [free_address(), "nonsense://127.0.0.1:1"], ids=["closed", "odd"]
)
def test_an_unreachable_scheduler_is_named(address, glove, wordnet, monkeypatch):
    monkeypatch.setattr(runner, "CONNECT_SECONDS", 1)
    with pytest.raises(wc.InputError, match=f"Cannot reach a Dask scheduler at {address}"):
        wc.evaluate(glove, wordnet, "kNN", limit=1, scheduler=address, cache=False)
