"""What search by description costs: its analysis, and a query over half a million vectors."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import median

import faiss
import inputs
import numpy as np
from descriptions import scan, search
from measure import cached, fresh, processor_seconds, ratio, report, side_by_side
from threadpoolctl import threadpool_limits

WIDTH = 768
PHOTO_COUNT = 40
VECTOR_COUNT = 500_000
TEXTS = [
    "a giraffe",
    "a cup of coffee",
    "a man in a suit",
    "a child on a swing",
    "snow",
    "a dog",
    "about:bicycle 2015",
    "about:dog 2015",
    "about:swimming place:rome",
]


def multiply_as_the_model_does() -> None:
    """The six large products of each of twelve layers, for one picture, on one thread of OpenBLAS."""
    tokens = np.ones((196, WIDTH), "f")
    square = np.ones((WIDTH, WIDTH), "f")
    wide = np.ones((WIDTH, 4 * WIDTH), "f")
    for _ in range(12):
        for _ in range(4):
            tokens @ square
        tokens @ wide @ wide.T


def analysis_of(title: str, photos: list[Path]) -> None:
    """One photo goes first, so that fetching and checking the model do not count."""
    first, *others = photos[: PHOTO_COUNT + 1]
    megabytes: list[float] = []

    def seconds_of_scans(*options: str) -> list[float]:
        home, folder = fresh("scenes"), fresh("scene-photos")
        shutil.copy(first, folder)
        scan(home, folder, "--scenes")
        for photo in others:
            shutil.copy(photo, folder)

        def seconds_of(option: str) -> float:
            return processor_seconds(lambda: megabytes.append(scan(home, option).megabytes)) / len(others)

        return [seconds_of(option) for option in options]

    without, afterwards = seconds_of_scans("--no-scenes", "--scenes")
    (together,) = seconds_of_scans("--scenes")
    with threadpool_limits(1):
        floor = median(processor_seconds(multiply_as_the_model_does) for _ in range(5))
    costs = {"afterwards": (afterwards, megabytes[1]), "from the start": (together - without, megabytes[2])}
    for when, (seconds, peak) in costs.items():
        detail = f"{seconds:.3f} s a photo, {peak:.0f} MB"
        report(f"Scenes of {title}, {when}: time ÷ the bare products'", seconds / floor, detail)


def analysis(source: Path | None) -> None:
    analysis_of("12 MP JPEGs", inputs.jpegs(source))
    analysis_of("12 MP HEICs", inputs.heics(source))


def large_library(source: Path | None) -> Path:
    """The synthetic library, with the vectors of real photos in turn. Each copy of one gets its own noise."""

    def make(home: Path) -> None:
        scan(home, source or inputs.SAMPLES, "--scenes")
        store = home / "data/analysis/scenes.sqlite"
        (home / "data").rename(home / "real")
        shutil.copytree(inputs.library(VECTOR_COUNT) / "data", home / "data")
        shutil.copy(home / "real/analysis/scenes.sqlite", store)
        with closing(sqlite3.connect(home / "data/cache/catalog.sqlite")) as catalog:
            assets = [asset for (asset,) in catalog.execute("SELECT content || '-' || orientation FROM item")]
        with closing(sqlite3.connect(home / "data/names.sqlite")) as names, names:
            names.execute("UPDATE state SET scenes = 1")
        with closing(sqlite3.connect(store)) as scenes, scenes:
            real = [np.frombuffer(vector, "i1") for (vector,) in scenes.execute("SELECT vector FROM moment")]
            random = np.random.default_rng(1)
            noisy = (real[index % len(real)] + random.integers(-2, 3, WIDTH) for index in range(len(assets)))
            stored = (vector.clip(-127, 127).astype("i1").tobytes() for vector in noisy)
            scenes.execute("DELETE FROM moment")
            scenes.executemany("INSERT INTO moment (asset, vector) VALUES (?, ?)", zip(assets, stored, strict=True))

    return cached(f"scene-library-{source.name if source else 'samples'}", make)


def queries(source: Path | None) -> None:
    home = large_library(source)
    with closing(sqlite3.connect(home / "data/analysis/scenes.sqlite")) as scenes:
        stored = b"".join(vector for (vector,) in scenes.execute("SELECT vector FROM moment"))
    vectors = np.frombuffer(stored, "i1").reshape(-1, WIDTH).astype("f")
    index = faiss.IndexScalarQuantizer(WIDTH, faiss.ScalarQuantizer.QT_8bit, faiss.METRIC_INNER_PRODUCT)
    index.train(vectors[:10_000])
    index.add(vectors)
    answers = search(home, ["warming up", *TEXTS])[1:]
    baselines = {"OpenBLAS": lambda: vectors @ vectors[0], "faiss": lambda: index.search(vectors[:1], 300)}
    ours = [answer.seconds for answer in answers]
    for name, times in zip(baselines, side_by_side(*baselines.values(), rounds=len(TEXTS)), strict=True):
        title = f"A query of 500,000 vectors: time ÷ {name}'s, in memory"
        report(title, ratio(ours, times), f"{name} takes {median(times):.2f} s")
    for text, answer in zip(TEXTS, answers, strict=True):
        report(f"Seconds for “{text}”", answer.seconds, f"{answer.found:,} found")
