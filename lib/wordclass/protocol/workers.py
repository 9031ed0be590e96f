"""Run tasks in this process, in several, or on a Dask cluster: one loop, three joblib backends."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from joblib import Parallel, delayed, effective_n_jobs, parallel_config

from wordclass._support.processes import serve
from wordclass.errors import InputError
from wordclass.protocol.scoring import Outcome, Task, score

CONNECT_SECONDS = 10


def _numbered(number: int, task: Task) -> tuple[int, dict[str, Outcome]]:
    return number, score(task)


def run_tasks(
    tasks: Iterable[Task], count: int, jobs: int, scheduler: str | None
) -> Iterator[tuple[int, dict[str, Outcome]]]:
    """Yield each task's position and outcomes as it ends, holding only a few tasks at a time."""
    local = partial(parallel_config, "loky", initializer=serve, initargs=(os.getpid(),))
    with _cluster(scheduler) if scheduler else local():
        parallel = Parallel(
            -1 if scheduler else min(effective_n_jobs(jobs), count),
            return_as="generator_unordered",
            batch_size=1,
            max_nbytes=None,  # shared-memory copies would pile up until the run ends
        )
        yield from parallel(delayed(_numbered)(*item) for item in enumerate(tasks))


@contextmanager
def _cluster(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError('A scheduler needs Dask: pip install ".[cluster]"') from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot reach a Dask scheduler at {address}: {error}") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=6 * CONNECT_SECONDS)
        except TimeoutError as error:
            raise InputError(f"The Dask scheduler at {address} has no workers.") from error
        with parallel_config("dask", client=client):
            yield client
