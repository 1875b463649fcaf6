"""Fits what the grouping knows about children, and prints it as ChildModel+Fitted.swift.

fit_children.py FOLDER              FOLDER is FG-NET: a subfolder for each person, with names such as 001A02.jpg
fit_children.py FOLDER --half 0     from every second person alone, which leaves the others to measure on
"""

import argparse
import re
import sqlite3
import tempfile
import textwrap
from pathlib import Path

import numpy as np
from score import likeness

INFANT_AGES = (0, 3)
SCHOOL_AGES = (5, 15)
# Below this likeness to the mean infant, a face tells too little about its age.
LEAST_INFANCY = 0.35


def vectors_and_ages(folder: Path, half: int | None) -> tuple[np.ndarray, np.ndarray]:
    """Of the largest face of each photo."""
    people = sorted(path for path in folder.iterdir() if path.is_dir())
    chosen = people if half is None else people[half::2]
    with tempfile.TemporaryDirectory() as data_dir:
        likeness(data_dir, "scan", *chosen, "--yes")
        faces = sorted(likeness(data_dir, "faces"), key=lambda face: face["box"][2] * face["box"][3])
        stored = dict(sqlite3.connect(Path(data_dir, "analysis/faces.sqlite")).execute("SELECT id, vector FROM face"))
    largest = {Path(face["path"]).name: face["id"] for face in faces}
    vectors = []
    ages = []
    for name, face in sorted(largest.items()):
        age = re.match(r"\d+A(\d+)", name, re.IGNORECASE)
        if not age:
            raise SystemExit(f"{name}: the name gives no age, as 001A02.jpg does")
        vectors.append(np.frombuffer(stored[face], "<i2") / 32767)
        ages.append(int(age[1]))
    return np.array(vectors), np.array(ages)


def mean_direction(vectors: np.ndarray, ages: np.ndarray, span: tuple[int, int]) -> np.ndarray:
    mean: np.ndarray = vectors[(span[0] <= ages) & (ages <= span[1])].mean(axis=0)
    return mean / float(np.linalg.norm(mean))


def swift_rows(vector: np.ndarray) -> str:
    numbers = " ".join(f"{value:.4f}," for value in vector)
    return textwrap.fill(numbers, width=120, initial_indent=" " * 6, subsequent_indent=" " * 6, break_on_hyphens=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=lambda text: Path(text).resolve())
    parser.add_argument("--half", type=int, choices=[0, 1])
    given = parser.parse_args()
    vectors, ages = vectors_and_ages(given.folder, given.half)

    infant = mean_direction(vectors, ages, INFANT_AGES)
    infancy = vectors @ infant
    is_telling = infancy >= LEAST_INFANCY
    # A photo at the age of 2 was taken at two and a half, on average.
    exact_ages = ages[is_telling] + 0.5
    slope, intercept = np.polyfit(infancy[is_telling], exact_ages, 1)
    error = np.std(exact_ages - (intercept + slope * infancy[is_telling]))
    print(f"""\
// Benchmarks/fit_children.py wrote this, from {len(ages)} photos of the FG-NET Aging Database (Lanitis et al. 2002).

extension ChildModel {{
  package static let sface = ChildModel(
    infant: [
{swift_rows(infant)}
    ],
    schoolchild: [
{swift_rows(mean_direction(vectors, ages, SCHOOL_AGES))}
    ],
    ageLine: AgeLine(leastInfancy: {LEAST_INFANCY}, intercept: {intercept:.1f}, slope: {slope:.1f}, error: {error:.1f}))
}}""")


if __name__ == "__main__":
    main()
