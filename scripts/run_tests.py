"""Runs a built test program in several processes at once. scripts/test builds it and calls this.

Within a process the tests run one at a time, since many of them block a thread or count what the process does.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

SMALLEST_BATCH = 6
# The line that ends a test, and the line that ends a run.
RESULT = re.compile(r"\S+ Test (?!run |case ).* (passed after|failed after|skipped)")
SUMMARY = re.compile(r"\S+ Test run with (\d+) tests? ")
# What a report leaves out. The arguments of a test case may take several lines.
ROUTINE = re.compile(r"^\S+ (Test case passing (?s:.*?) started\.|(Test|Suite) .*(started\.|passed after .*))\n", re.M)


def choose(program: list[str], filters: list[str], skips: list[str]) -> list[str]:
    """Returns the names of the tests to run, as in AppTests.TrashTests/aSidecarThatAnotherFileNeedsStays()."""
    names = subprocess.run([*program, "--list-tests"], check=True, stdout=subprocess.PIPE, text=True).stdout.split()
    for pattern in filters:
        if not any(re.search(pattern, name) for name in names):
            sys.exit(f"No test matches the filter {pattern}")
    wanted = [name for name in names if not filters or any(re.search(pattern, name) for pattern in filters)]
    chosen = [name for name in wanted if not any(re.search(pattern, name) for pattern in skips)]
    if not chosen:
        sys.exit("No test is left to run")
    return chosen


def batches(names: list[str], jobs: int) -> list[list[str]]:
    """The first batches are large, since each process compiles the face models. Small last ones share out the rest."""
    result = []
    while names:
        size = max(SMALLEST_BATCH, len(names) // (3 * jobs))
        result.append(names[:size])
        names = names[size:]
    return result


def run(program: list[str], names: list[str], cache: str) -> str | None:
    """Prints each result as it comes. Returns a report unless every test has run and passed."""
    filters = [word for name in names for word in ("--filter", "^" + re.sub(r"[.()]", r"\\\g<0>", name))]
    lines = []
    with subprocess.Popen(
        [*program, "--no-parallel", *filters],
        env={**os.environ, "LIKENESS_TEST_CACHE": cache, "NO_COLOR": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in process.stdout or []:
            lines.append(line)
            if RESULT.match(line):
                print(line, end="", flush=True)
    counts = [int(match[1]) for line in lines if (match := SUMMARY.match(line))]
    if process.returncode == 0 and counts == [len(names)]:
        return None
    report = ROUTINE.sub("", "".join(lines))
    if not counts:
        started = [line for line in lines if line.endswith(" started.\n")]
        return f"{report}A test process ended early, with status {process.returncode}, after: {''.join(started[-1:])}"
    if counts != [len(names)]:
        return f"{report}A test process was given {len(names)} tests, and ran {counts[0]}.\n"
    return report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the built likenessPackageTests.xctest")
    parser.add_argument("--filter", action="append", default=[], help="run the tests whose name matches this regex")
    parser.add_argument("--skip", action="append", default=[], help="leave out the tests whose name matches this regex")
    # One more than the cores, since the tests often wait for a terminal or the disk.
    parser.add_argument("--jobs", type=int, default=min(len(os.sched_getaffinity(0)) + 1, 6), help="processes at once")
    options = parser.parse_args()
    program = [options.program, "--testing-library", "swift-testing"]

    start = os.times()
    names = choose(program, options.filter, options.skip)
    with tempfile.TemporaryDirectory(prefix="likeness-cache-") as cache, ThreadPoolExecutor(options.jobs) as pool:
        outcomes = list(pool.map(lambda batch: run(program, batch, cache), batches(names, options.jobs)))
    reports = [report for report in outcomes if report is not None]
    for report in reports:
        print("\n" + report, end="")
    end = os.times()
    processor = end.children_user + end.children_system - start.children_user - start.children_system
    cost = f"{end.elapsed - start.elapsed:.0f} s ({processor:.0f} s of processor time)"
    if reports:
        sys.exit(f"\nThe tests failed, after {cost}.")
    print(f"\nThe run of {len(names)} {'test' if len(names) == 1 else 'tests'} passed in {cost}.")


if __name__ == "__main__":
    main()
