"""First scans and rescans, as whole processes."""

import json
import sqlite3
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from multiprocessing import Pool
from pathlib import Path
from statistics import median
from subprocess import DEVNULL, Popen
from time import sleep

import baselines
import inputs
import video
from measure import HARNESS, LIKENESS, ROOT, WORK, Run, fresh, peak_allocation, ratio, report, run, side_by_side

READ_DELAY_MILLISECONDS = 30
# These pools have a thread for each job, or more.
PARALLEL_THREADS = {"photos", "read", "fetch"}


def scan_command(folder: Path) -> list[object]:
    return [LIKENESS, "scan", folder, "--yes", "--json", "--data-dir", fresh("data")]


def first_scan(folder: Path, *options: object) -> Run:
    return run(*scan_command(folder), *options)


def floor(photos: list[Path], models: Path) -> None:
    """With as many embeddings as the last scan made."""
    with closing(sqlite3.connect(WORK / "data/analysis/faces.sqlite")) as store:
        (vectors,) = store.execute("SELECT count(*) FROM face WHERE vector <> zeroblob(256)").fetchone()
    shares = [(photo, (vectors + index) // len(photos), models) for index, photo in enumerate(photos)]
    with Pool() as pool:
        pool.starmap(baselines.floor, shares, chunksize=1)


def race(kind: str, photos: list[Path], floors: dict[str, Callable[[], None]]) -> None:
    faces = {}
    baselines.float_models()

    def likeness() -> None:
        faces["ours"] = json.loads(first_scan(photos[0].parent).output)["faces"]

    def recipe() -> None:
        with Pool() as pool:
            faces["theirs"] = sum(pool.map(baselines.recipe, photos, chunksize=1))

    ours, theirs, *bare = side_by_side(likeness, recipe, *floors.values())
    pace = f"{len(photos) / median(ours):.1f} photos/s"
    report(f"{kind} scan: speed ÷ the OpenCV recipe's", ratio(theirs, ours), pace)
    report(f"{kind} scan: faces ÷ the recipe's", faces["ours"] / faces["theirs"], f"{faces['ours']} faces")
    for name, times in zip(floors, bare, strict=True):
        report(f"{kind} scan: time ÷ {name}", ratio(ours, times), f"that is {ratio(theirs, times):.2f} × the recipe")


def jpeg(source: Path | None) -> None:
    photos = inputs.jpegs(source)
    rewritten = baselines.rewritten_models()
    floors: dict[str, Callable[[], None]] = {
        "the floor": lambda: floor(photos, baselines.PUBLISHED_MODELS),
        "the floor with the rewritten models": lambda: floor(photos, rewritten),
    }
    race("JPEG", photos, floors)


def heic(source: Path | None) -> None:
    race("HEIC", inputs.heics(source), {})


def slow_disk(source: Path | None) -> None:
    folder = inputs.jpegs(source)[0].parent
    delayer = fresh("delayer") / "faults.so"
    run("cc", "-shared", "-fPIC", "-O1", "-o", delayer, ROOT / "Tests/Fixtures/faults.c", "-ldl")
    delay = ("env", f"LD_PRELOAD={delayer}", f"FAULT_READ_OF={folder}/", f"FAULT_READ_DELAY={READ_DELAY_MILLISECONDS}")
    slow, quick = side_by_side(lambda: run(*delay, *scan_command(folder)), lambda: first_scan(folder))
    report(f"Scan with {READ_DELAY_MILLISECONDS} ms on each read: time ÷ a plain scan's", ratio(slow, quick))


def serial_share(source: Path | None) -> None:
    """An upper bound, since it takes all other threads for one, and includes starting up."""
    nanoseconds: dict[str, tuple[str, int]] = {}
    with Popen(list(map(str, scan_command(inputs.jpegs(source)[0].parent))), stdout=DEVNULL, stderr=DEVNULL) as scan:
        while scan.poll() is None:
            # A thread may end while it is looked at.
            with suppress(OSError):
                for thread in Path(f"/proc/{scan.pid}/task").iterdir():
                    name = (thread / "comm").read_text().strip()
                    nanoseconds[thread.name] = (name, int((thread / "schedstat").read_text().split()[0]))
            sleep(0.02)
    by_name: Counter[str] = Counter()
    for name, spent in nanoseconds.values():
        by_name[name] += spent
    serial = sum(spent for name, spent in by_name.items() if name not in PARALLEL_THREADS)
    in_stores = f"{by_name['sqlite'] / by_name.total():.3f} in the stores"
    report("Scan: share of processor time outside the parallel pools", serial / by_name.total(), in_stores)


def time_left(source: Path | None) -> None:
    folder = fresh("mixed")
    videos = [video.footage(encoding, seconds) for encoding in video.ENCODINGS for seconds in (5, 9, 14, 30)]
    for index, path in enumerate([*inputs.jpegs(source), *inputs.heics(source), *videos]):
        (folder / f"{index}{path.suffix}").hardlink_to(path)
    forecast = json.loads(run(HARNESS, "forecast", folder).output)
    total = forecast["seconds"]
    # Near the end, any error is large beside the little time that is left.
    errors = [abs(left / (total - at) - 1) for at, left in forecast["estimates"] if 0.1 < at / total < 0.8]
    detail = f"median {median(errors):.3f}, in a scan of {total:.0f} s"
    report("Time left of photos and videos: worst error, from 10% to 80%", max(errors), detail)


def memory(source: Path | None) -> None:
    for kind, photos in (("JPEG", inputs.jpegs(source)), ("HEIC", inputs.heics(source))):
        report(f"{kind} scan with two jobs: peak memory in MB", first_scan(photos[0].parent, "--jobs", 2).megabytes)
    folders = [inputs.distinct_copies(inputs.light_jpegs(), count) for count in (2000, 20_000)]
    few, many = (peak_allocation(*scan_command(folder), "--jobs", 2) for folder in folders)
    report("Scan: peak allocated memory for 20,000 photos ÷ for 2,000", many / few, f"{few:.0f} MB, then {many:.0f} MB")


def rescan() -> None:
    home = inputs.library(100_000)
    ours, theirs = side_by_side(
        lambda: run(LIKENESS, "scan", "--data-dir", home / "data"),
        lambda: run("find", home / "photos", "-type", "f", "-printf", "%s %T@\n"),
        rounds=7,
    )
    report("Rescan of 100,000 synthetic files: time ÷ find's", ratio(ours, theirs), f"{median(ours):.2f} s")
