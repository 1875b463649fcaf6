"""Runs each baseline beside Likeness, and prints the ratios."""

import argparse
from collections.abc import Callable
from pathlib import Path

import browsing
import grouping
import imports
import link
import pixels
import places
import scanning
import scenes
import stacks
import text
import video


def main() -> None:
    parser = argparse.ArgumentParser(prog="Benchmarks/run", description=__doc__)
    parser.add_argument("--photos", type=Path, help="enlarge these JPEGs instead of composing scenes from the samples")
    parser.add_argument("names", nargs="*", help="which benchmarks to run (default: all)")
    given = parser.parse_args()
    benchmarks: dict[str, Callable[[], None]] = {
        "jpeg": lambda: scanning.jpeg(given.photos),
        "heic": lambda: scanning.heic(given.photos),
        "slow-disk": lambda: scanning.slow_disk(given.photos),
        "serial": lambda: scanning.serial_share(given.photos),
        "time-left": lambda: scanning.time_left(given.photos),
        "memory": lambda: scanning.memory(given.photos),
        "pixels": pixels.compare,
        "video-memory": video.memory,
        "film": video.films,
        "rescan": scanning.rescan,
        "imports": imports.imports,
        "grouping": grouping.hundred_thousand,
        "million": grouping.million,
        "family": grouping.family,
        "video": video.highlights,
        "scenes": lambda: scenes.analysis(given.photos),
        "scene-search": lambda: scenes.queries(given.photos),
        "text": lambda: text.compare(given.photos),
        "copies": lambda: stacks.copies(given.photos),
        "fingerprints": lambda: stacks.share_of_scan(given.photos),
        "stacking": stacks.scale,
        "browser": lambda: browsing.compare(given.photos),
        "borders": places.borders,
        "link": lambda: link.compare(given.photos),
    }
    if unknown := set(given.names) - set(benchmarks):
        parser.error(f"unknown benchmark {min(unknown)}; there are {', '.join(benchmarks)}")
    for name in given.names or benchmarks:
        benchmarks[name]()


if __name__ == "__main__":
    main()
