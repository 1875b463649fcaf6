"""How well the words in pictures are found, and what looking for them costs."""

import json
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import inputs
import prints
from measure import LIKENESS, WORK, cached, processor_seconds, ratio, report, run
from scanning import first_scan

PRINT_COUNT = 160
# The thresholds were chosen on the seeds 1 to 3.
SEED = 100
ROUNDS = 3


def find(*words: str) -> list[dict[str, str]]:
    found: list[dict[str, str]] = json.loads(
        run(LIKENESS, "find", *words, "--json", "--data-dir", WORK / "data").output
    )
    return found


def finding(source: Path | None) -> None:
    photos = sorted((source or inputs.SAMPLES / "things").glob("*.jpg"))
    folder = cached(f"prints-{photos[0].parent.name}", lambda target: prints.make(target, photos, PRINT_COUNT, SEED))
    seconds = processor_seconds(lambda: first_scan(folder, "--text"))
    outcomes = defaultdict(list)
    for path in folder.glob("*.jpg"):
        _, kind, word = path.stem.split("-")
        is_found = any(Path(file["path"]) == path for file in find(f"text:{word}"))
        outcomes[f"{kind}s"].append(is_found)
        outcomes["all prints"].append(is_found)
    for kind, own in sorted(outcomes.items()):
        report(f"Share of {kind} that a word finds", fmean(own), f"of {len(own)}")
    report("Processor seconds of a first scan, for each print", seconds / PRINT_COUNT)


def cost(folder: Path) -> None:
    rounds = [
        (processor_seconds(lambda: first_scan(folder)), processor_seconds(lambda: first_scan(folder, "--text")))
        for _ in range(ROUNDS)
    ]
    share = ratio([text for _, text in rounds], [plain for plain, _ in rounds]) - 1
    report(f"{folder.name}: processor time of the text ÷ a first scan's", share)
    files = find()
    names = [Path(file["path"]).name for file in files if file["text"]]
    report(f"{folder.name}: share of the photos that gain a word", len(names) / len(files), " ".join(names))


def compare(source: Path | None) -> None:
    finding(source)
    if source:
        cost(source)
    cost(inputs.jpegs(source)[0].parent)
