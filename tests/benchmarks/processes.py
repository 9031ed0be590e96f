"""Whole processes: two workers against one, peak memory, and each interface's overhead."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from wordclass._support.paths import cache_dir

COMMAND = [sys.executable, "-m", "wordclass"]
EVALUATE = [*COMMAND, "evaluate", "--vectors", "en-sgns", "--classes", "en-wordnet", "--out", "out"]


def measure(line, folder):
    """Seconds, and the peak resident megabytes of the process and of its largest descendant."""
    env = os.environ | {"WORDCLASS_CACHE": folder, "NUMBA_CACHE_DIR": str(cache_dir() / "compiled")}
    start, peaks = time.perf_counter(), [0, 0]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = psutil.Popen([str(part) for part in line], cwd=folder, env=env, **quiet)
    while process.poll() is None:
        with suppress(psutil.Error):
            for each in [process, *process.children(recursive=True)]:
                peaks[each != process] = max(peaks[each != process], each.memory_info().rss / 1e6)
        with suppress(psutil.TimeoutExpired):
            process.wait(0.02)
    assert process.wait() == 0, line
    return time.perf_counter() - start, *peaks


def workers():
    runs = {}
    for jobs, limit in [(2, 4), (2, 30), (2, 1000), (1, 1000)]:
        with tempfile.TemporaryDirectory() as folder:
            line = [*EVALUATE, "--vectors", "en-glove", "--jobs", jobs, "--limit", limit]
            seconds, main, worker = measure(line, folder)
            runs[jobs] = seconds, Path(folder, "out", "ranks.csv").read_bytes()
        classes = "all" if limit == 1000 else limit
        print(f"{classes} classes, 2 spaces, {jobs} job(s): {seconds:.1f} s; ", end="")
        print(f"{main:.0f} MB main, {worker:.0f} MB a worker", flush=True)
    (one, ranks), (two, same_ranks) = runs[1], runs[2]
    print(f"Two workers are {one / two:.2f} times one; identical ranks: {ranks == same_ranks}")


def interfaces():
    print("Seconds for a whole process on one core: computing, then again from the cache")
    for limit in (2, 40):
        call = f"evaluate('en-sgns', 'en-wordnet', limit={limit})"
        script = f"import wordclass as wc; print(wc.{call}.table())"
        notebook = ["--only", "04", "-p", "vectors", "en-sgns", "-p", "limit", limit, "--jobs", 1]
        notebook += ["-p", "japanese", "false"]
        for name, line in {
            "Python": [sys.executable, "-c", script],
            "command": [*EVALUATE, "--limit", limit, "--jobs", 1],
            "notebook": [*COMMAND, "study", *notebook],
        }.items():
            with tempfile.TemporaryDirectory() as folder:
                first, second = (measure(line, folder)[0] for _ in range(2))
            print(f"{limit:3} classes, {name:9} {first:5.1f} {second:5.1f}", flush=True)
    start = time.perf_counter()
    subprocess.run([*COMMAND, "--help"], stdout=subprocess.DEVNULL, check=True)
    print(f"--help: {time.perf_counter() - start:.2f}")


def study():
    """The quick study from an empty cache, with the solver still to compile."""
    with tempfile.TemporaryDirectory() as folder:
        start, peak = time.perf_counter(), 0
        env = os.environ | {"WORDCLASS_CACHE": folder}
        process = psutil.Popen([*COMMAND, "study"], cwd=folder, env=env)
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(0.5)
    assert process.wait() == 0
    print(f"{time.perf_counter() - start:.0f} s; {peak / 1e9:.1f} GB in all its processes")
