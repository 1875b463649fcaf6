"""Where things are, and how a program is timed."""

import os
import re
import resource
import shutil
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / ".deps/benchmarks"
LIKENESS = Path(os.environ.get("LIKENESS", ROOT / ".build/release/likeness"))
HARNESS = ROOT / ".build/release/likeness-bench"


class Run(NamedTuple):
    output: bytes
    megabytes: float


def run(*words: object) -> Run:
    # A child's peak memory starts at its parent's, so a small program stands between the two.
    timed = subprocess.run(["time", "-f", "%M", *map(str, words)], capture_output=True, check=False)
    if timed.returncode:
        raise SystemExit(f"{words} failed: {timed.stderr.decode()}")
    return Run(timed.stdout, int(timed.stderr.split()[-1]) / 1000)


def peak_allocation(*words: object) -> float:
    """In MB, without the pages of code, which a kernel may drop in a long run and so hide growth."""
    kilobytes = 0
    with subprocess.Popen(list(map(str, words)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            if found := re.search(r"RssAnon:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text()):
                kilobytes = max(kilobytes, int(found[1]))
            time.sleep(0.01)
    if process.returncode:
        raise SystemExit(f"{words} failed")
    return kilobytes / 1000


def side_by_side(*works: Callable[[], object], rounds: int = 3) -> list[list[float]]:
    """The seconds of each work in each round. They take turns, so that a busy machine slows them alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds):
        for work, own in zip(works, times, strict=True):
            start = time.perf_counter()
            work()
            own.append(time.perf_counter() - start)
    return times


def processor_seconds(work: Callable[[], object]) -> float:
    def used() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return children.ru_utime + children.ru_stime + time.thread_time()

    before = used()
    work()
    return used() - before


def ratio(numerators: list[float], denominators: list[float]) -> float:
    return median(one / other for one, other in zip(numerators, denominators, strict=True))


def report(what: str, value: float, detail: str = "") -> None:
    print(f"{what:<68}{value:>9.3f}  {detail}", flush=True)


def fresh(name: str) -> Path:
    shutil.rmtree(WORK / name, ignore_errors=True)
    (WORK / name).mkdir(parents=True)
    return WORK / name


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """A folder of inputs, made once."""
    if not (WORK / name / ".done").exists():
        make(fresh(name))
        (WORK / name / ".done").touch()
    return WORK / name
