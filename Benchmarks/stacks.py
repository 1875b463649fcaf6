"""How well copies are stacked, and what that costs."""

import json
import resource
import shutil
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median

import cv2
import inputs
import numpy as np
import scanning
from measure import HARNESS, LIKENESS, WORK, cached, fresh, ratio, report, run, side_by_side

SIDE = 32
BATCH = 1000


def cropped(image: np.ndarray, before: float, after: float) -> np.ndarray:
    height, width = image.shape[:2]
    return image[int(height * before) : int(height * (1 - after)), int(width * before) : int(width * (1 - after))]


CHANGES: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "half size": lambda image: cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
    "quality 35": lambda image: image,
    "12% brighter": lambda image: cv2.convertScaleAbs(image, alpha=1.12),
    "8% cropped, evenly": lambda image: cropped(image, 0.04, 0.04),
    "8% cropped, at a corner": lambda image: cropped(image, 0.08, 0),
    "8% cropped, at every edge": lambda image: cropped(image, 0.08, 0.08),
    "sharpened": lambda image: cv2.addWeighted(image, 2.5, cv2.GaussianBlur(image, (0, 0), 2), -1.5, 0),
}


def copies(source: Path | None) -> None:
    """Each copy is scanned with the originals alone, so that none is found only through another."""
    originals = sorted((source or inputs.SAMPLES).glob("*.jpg" if source else "[pt]*/*.jpg"))
    mixed: set[frozenset[str]] = set()
    for kind, change in CHANGES.items():
        folder = fresh("copies")
        for photo in originals:
            shutil.copy2(photo, folder)
            quality = [cv2.IMWRITE_JPEG_QUALITY, 35 if kind == "quality 35" else 88]
            cv2.imwrite(str(folder / f"{photo.stem}@copy.jpg"), change(cv2.imread(str(photo))), quality)
        scanning.first_scan(folder)
        found = 0
        for stack in json.loads(run(LIKENESS, "duplicates", "--json", "--data-dir", WORK / "data").output):
            pictures = Counter(Path(path).stem.removesuffix("@copy") for path in stack["paths"])
            found += sum(count == 2 for count in pictures.values())
            if len(pictures) > 1:
                mixed.add(frozenset(pictures))
        report(f"Copies stacked with their original: {kind}", found / len(originals))
    report("Stacks of different originals", len(mixed), " ".join("+".join(sorted(stack)) for stack in mixed))


def processor_time(work: Callable[[], object]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    work()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def share_of_scan(source: Path | None) -> None:
    photos = inputs.jpegs(source)
    folder = photos[0].parent
    added = [
        processor_time(lambda: run(HARNESS, "plain-scan", folder, 1))
        - processor_time(lambda: run(HARNESS, "plain-scan", folder, 0))
        for _ in range(7)
    ]
    whole = processor_time(lambda: scanning.first_scan(folder))
    each = median(added) / len(photos) * 1000
    report("Fingerprints and stacking, as a share of a scan", median(added) / whole, f"{each:.1f} ms a photo")


def sketches(count: int) -> Iterator[tuple[bytes, datetime, int]]:
    """Each with its time and width. Of every ten, one is a smaller copy and two go on with a burst."""
    random = np.random.default_rng(1)
    frequencies = np.fft.fftfreq(SIDE * 2) * SIDE * 2
    amplitudes = 1 / np.maximum(np.hypot(*np.meshgrid(frequencies, frequencies)), 1) ** 1.3
    sky = np.linspace(30, -30, SIDE * 2)[:, None]
    time = datetime(2005, 1, 1, 8)
    for _ in range(count // BATCH):
        # As in photos, detail weakens with its frequency, and the top is brighter.
        fields = np.fft.ifft2(np.fft.fft2(random.standard_normal((BATCH, SIDE * 2, SIDE * 2))) * amplitudes).real
        fields = fields / fields.std(axis=(1, 2), keepdims=True) * 45 + 120 + sky
        for index in range(BATCH):
            place = index % 10
            shift = max(0, place - 7)
            field = fields[index - (1 if place == 1 else shift)]
            grey = field[16 : 16 + SIDE, 16 + shift : 16 + shift + SIDE] + random.normal(0, 1.5, (SIDE, SIDE))
            time += timedelta(seconds=0 if place == 1 else 2 if shift else int(random.choice([5, 60, 600, 3600])))
            yield grey.clip(0, 255).astype("u1").tobytes() + bytes([120] * 3), time, 2000 if place == 1 else 4000


def unstacked_library(count: int) -> Path:
    """Fingerprints that wait to be stacked, written straight into the stores. Their folder is offline."""

    def make(home: Path) -> None:
        (home / "photos").mkdir()
        shutil.copy(inputs.SAMPLES / "things/coffee.jpg", home / "photos")
        run(LIKENESS, "scan", home / "photos", "--yes", "--data-dir", home / "data")
        shutil.rmtree(home / "photos")
        with closing(sqlite3.connect(home / "data/cache/catalog.sqlite")) as catalog, catalog:
            catalog.execute("ATTACH ? AS prints", [str(home / "data/analysis/fingerprints.sqlite")])
            for index, (sketch, time, width) in enumerate(sketches(count)):
                content = f"1{index * 2654435761 % 2**32:08x}"
                taken = int(time.strftime("%Y%m%d%H%M%S"))
                item = catalog.execute(
                    "INSERT INTO item (content, orientation, kind, width, height, taken, duration, date_source,"
                    " sharpness, exposure, flatness, has_sketch) VALUES (?, 1, 'photo', ?, ?, ?, 0, 2, 0.5, 1, 0, 1)",
                    [content, width, width * 3 // 4, taken],
                ).lastrowid
                catalog.execute(
                    "INSERT INTO file (directory, name, size, modified, pending, item, sidecar_stamp, stem, role,"
                    " taken, date_source, offline) VALUES (1, ?, 1, 0, 0, ?, 0, ?, 'photo', ?, 2, 1)",
                    [f"IMG_{index}.jpg".encode(), item, f"img_{index}", taken],
                )
                catalog.execute("INSERT INTO unlinked (item) VALUES (?)", [item])
                catalog.execute("INSERT INTO fingerprint VALUES (?, 0.5, 1, 0, ?)", [f"{content}-1", sketch])
            catalog.execute("UPDATE analysis_state SET due = 0")

    return cached(f"unstacked-{count}", make) / "data"


def scale() -> None:
    counts = [50_000, 500_000]
    for count in counts:
        shutil.copytree(unstacked_library(count), fresh(f"stacking-{count}") / "data")

    def stacking(count: int) -> Callable[[], object]:
        return lambda: run(LIKENESS, "scan", "--data-dir", WORK / f"stacking-{count}/data")

    small, large = side_by_side(*map(stacking, counts), rounds=1)
    with closing(sqlite3.connect(WORK / "stacking-500000/data/cache/catalog.sqlite")) as catalog:
        (covered,) = catalog.execute("SELECT sum(covered) FROM day").fetchone()
    detail = f"{small[0]:.1f} s and {large[0]:.1f} s; {covered:,} photos under another, of 150,000"
    report("Stacking 500,000, beside 50,000", ratio(large, small), detail)
