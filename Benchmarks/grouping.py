"""Grouping synthetic faces, from the store and back into it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import median

import faiss
import numpy as np
from measure import HARNESS, cached, fresh, ratio, report, run, side_by_side


def stored_faces(count: int) -> Path:
    return cached(f"synthetic-faces-{count}", lambda home: run(HARNESS, "store-faces", home, count))


def group(count: int, *exact_limit: int) -> dict[str, float]:
    home = fresh("grouped")
    shutil.copytree(stored_faces(count) / "data", home / "data")
    figures: dict[str, float] = json.loads(run(HARNESS, "group", home, *exact_limit).output)
    return figures


def hundred_thousand() -> None:
    vectors = np.fromfile(stored_faces(100_000) / "vectors.f32", "f").reshape(-1, 128)
    index = faiss.IndexFlatIP(128)
    index.add(vectors)
    runs: list[dict[str, float]] = []
    _, theirs = side_by_side(lambda: runs.append(group(100_000)), lambda: index.search(vectors, 10))
    ours, adding = [one["seconds"] for one in runs], [one["adding"] for one in runs]
    report("Grouping 100,000 synthetic faces: time ÷ faiss's exact 10-NN", ratio(ours, theirs), f"{median(ours):.1f} s")
    report("Adding 100 photos to them: time ÷ a full grouping's", ratio(adding, ours), f"{median(adding):.2f} s")
    lost = runs[0]["f"] - group(100_000, 100_000_000)["f"]
    report("F lost at 100,000 where the search by cells is forced", lost, f"exact F {runs[0]['f']:.4f}")


def million() -> None:
    before, large, after = group(100_000), group(1_000_000), group(100_000)
    detail = f"{large['seconds']:.0f} s, {large['megabytes']:.0f} MB, F {large['f']:.4f}"
    small = (before["seconds"] + after["seconds"]) / 2
    report("Grouping 1,000,000 synthetic faces: time ÷ 100,000's", large["seconds"] / small, detail)


def family() -> None:
    """Naming and sheets at 100,000 faces, beside a plain read of every vector."""
    home = cached("family-100000", lambda home: run(HARNESS, "family", home, 100_000))
    runs: list[dict[str, float]] = []

    def read_vectors() -> None:
        with closing(sqlite3.connect(home / "data/analysis/faces.sqlite")) as store:
            store.execute("SELECT id, vector FROM face").fetchall()

    _, reading = side_by_side(
        lambda: runs.append(json.loads(run(HARNESS, "family", home, 100_000).output)), read_vectors, rounds=5
    )
    for key, title in [("naming", "Naming 10,000 photos"), ("sheet", "A sheet"), ("review", "Review's next sheet")]:
        ours = [one[key] for one in runs]
        report(f"{title}: time ÷ reading 100,000 vectors", ratio(ours, reading), f"{median(ours):.2f} s")
