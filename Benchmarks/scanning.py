"""First scans and rescans, as whole processes."""

import json
import sqlite3
from contextlib import closing
from multiprocessing import Pool
from pathlib import Path
from statistics import median

import baselines
import inputs
from measure import LIKENESS, WORK, Run, fresh, ratio, report, run, side_by_side


def first_scan(folder: Path) -> Run:
    return run(LIKENESS, "scan", folder, "--yes", "--json", "--data-dir", fresh("data"))


def floor(photos: list[Path]) -> None:
    """With as many embeddings as the last scan made."""
    with closing(sqlite3.connect(WORK / "data/analysis/faces.sqlite")) as store:
        (vectors,) = store.execute("SELECT count(*) FROM face WHERE vector <> zeroblob(256)").fetchone()
    shares = [(vectors + index) // len(photos) for index in range(len(photos))]
    with Pool() as pool:
        pool.starmap(baselines.floor, zip(photos, shares, strict=True), chunksize=1)


def jpeg(source: Path | None) -> None:
    photos, faces = inputs.jpegs(source), {}
    baselines.float_models()

    def likeness() -> None:
        faces["ours"] = json.loads(first_scan(photos[0].parent).output)["faces"]

    def recipe() -> None:
        with Pool() as pool:
            faces["theirs"] = sum(pool.map(baselines.recipe, photos, chunksize=1))

    ours, theirs, bare = side_by_side(likeness, recipe, lambda: floor(photos))
    report("JPEG scan: speed ÷ the OpenCV recipe's", ratio(theirs, ours), f"{len(photos) / median(ours):.1f} photos/s")
    report("JPEG scan: faces ÷ the recipe's", faces["ours"] / faces["theirs"], f"{faces['ours']} faces")
    report("JPEG scan: time ÷ the floor's", ratio(ours, bare), f"the floor is {ratio(theirs, bare):.2f} × the recipe")


def heic(source: Path | None) -> None:
    photos = inputs.heics(source)
    ours, bare = side_by_side(lambda: first_scan(photos[0].parent), lambda: floor(photos))
    report(
        "HEIC scan: time ÷ bare decode and inference", ratio(ours, bare), f"{len(photos) / median(ours):.1f} photos/s"
    )


def memory(source: Path | None) -> None:
    photos = inputs.jpegs(source)
    few, many = (first_scan(inputs.distinct_copies(photos, len(photos) * times)).megabytes for times in (1, 10))
    report("Scan: peak memory for ten times the photos", many / few, f"{few:.0f} MB, then {many:.0f} MB")


def rescan() -> None:
    home = inputs.library(100_000)
    ours, theirs = side_by_side(
        lambda: run(LIKENESS, "scan", "--data-dir", home / "data"),
        lambda: run("find", home / "photos", "-type", "f", "-printf", "%s %T@\n"),
        rounds=7,
    )
    report("Rescan of 100,000 synthetic files: time ÷ find's", ratio(ours, theirs), f"{median(ours):.2f} s")
