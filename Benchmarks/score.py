"""Scores a likeness binary against human labels, through its command line. Prints one JSON object.

score.py grouping FOLDER      FOLDER holds one subfolder for each person
score.py people FOLDER        the same, and a subfolder "strangers" for photos of nobody to be named
score.py detection FOLDER     with boxes.json: {"a.jpg": [{"box": [x, y, width, height], "required": true}]}
score.py highlights FOLDER    for each NAME.mp4 a NAME.json: {"fps": 30, "mean_score": [one for each frame]}
score.py sounds FOLDER        a subfolder for each kind of sound; only "laughing" is laughter, and none is a cheer
"""

import argparse
import array
import json
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean
from typing import Any

from measure import LIKENESS

Box = list[float]


def likeness(data_dir: str, *words: object) -> Any:
    command = [str(LIKENESS), *map(str, words), "--json", "--data-dir", data_dir]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def faces_by_path(folder: Path) -> dict[Path, list[dict[str, Any]]]:
    with tempfile.TemporaryDirectory() as data_dir:
        likeness(data_dir, "scan", folder, "--yes")
        found = defaultdict(list)
        for face in likeness(data_dir, "faces"):
            found[Path(face["path"])].append(face)
        return found


def harmonic(a: float, b: float) -> float:
    return 2 * a * b / (a + b) if a + b else 0.0


def grouping(folder: Path, pick: str) -> dict[str, float]:
    """BCubed and pairwise scores. A photo whose face is missed counts as a group of its own."""

    def rank(face: dict[str, Any]) -> float:
        x, y, w, h = face["box"]
        return float(-w * h if pick == "largest" else (x + w / 2 - 0.5) ** 2 + (y + h / 2 - 0.5) ** 2)

    found = faces_by_path(folder)
    photos = sorted(path for path in folder.glob("*/*") if path.is_file())
    both = Counter((p.parent.name, min(found[p], key=rank)["person"] if found[p] else p) for p in photos)
    people: Counter[object] = Counter()
    groups: Counter[object] = Counter()
    for (person, group), count in both.items():
        people[person] += count
        groups[group] += count

    def pairs(sizes: Counter[Any]) -> int:
        return sum(n * (n - 1) for n in sizes.values())

    precision = sum(n * n / groups[group] for (_, group), n in both.items()) / len(photos)
    recall = sum(n * n / people[person] for (person, _), n in both.items()) / len(photos)
    return {
        "photos": len(photos),
        "people": len(people),
        "groups": len(groups),
        "bcubedPrecision": precision,
        "bcubedRecall": recall,
        "bcubedF": harmonic(precision, recall),
        "pairPrecision": pairs(both) / max(pairs(groups), 1),
    }


def people(folder: Path) -> dict[str, float]:
    """Names each person's largest group, and answers three sheets of suggestions for each from the labels."""
    sizes = Counter(path.parent.name for path in folder.glob("*/*") if path.parent.name != "strangers")
    with tempfile.TemporaryDirectory() as data_dir:
        likeness(data_dir, "scan", folder, "--yes")

        def labels_of_groups() -> dict[str, Counter[str]]:
            """A photo's label is for its largest face."""
            faces = sorted(likeness(data_dir, "faces"), key=lambda face: face["box"][2] * face["box"][3])
            labels: dict[str, Counter[str]] = defaultdict(Counter)
            for path, face in {face["path"]: face for face in faces}.items():
                labels[face["person"]][Path(path).parent.name] += 1
            return labels

        def truths() -> dict[str, str]:
            return {group: counts.most_common(1)[0][0] for group, counts in labels_of_groups().items()}

        labels, truth = labels_of_groups(), truths()
        by_size = sorted(labels, key=lambda group: labels[group][truth[group]])
        ids = {truth[group]: group for group in by_size if truth[group] in sizes}
        for person, group in ids.items():
            likeness(data_dir, "name", group, f"Person {person}")

        def completeness() -> float:
            now = labels_of_groups()
            return fmean(now[ids[person]][person] / size if person in ids else 0 for person, size in sizes.items())

        truth = truths()
        useful = [question for question in likeness(data_dir, "review") if question["useful"]]
        pairs = [(truth.get(question["person"]), truth.get(question["other"])) for question in useful]
        answers = [one in sizes and one == other for one, other in pairs]
        figures = {"named": completeness(), "usefulQuestions": len(useful), "yes": fmean(answers or [0])}
        for sheet in (1, 2, 3):
            for person, own in ids.items():
                offered = [entry["person"] for entry in likeness(data_dir, "suggest", own)]
                truth = truths()
                if wrong := [group for group in offered if truth.get(group) != person]:
                    likeness(data_dir, "apart", own, *wrong)
                if right := [group for group in offered if group not in wrong]:
                    likeness(data_dir, "merge", own, *right, "--yes")
            figures[f"sheet{sheet}"] = completeness()
    return figures


def overlap(a: Box, b: Box) -> float:
    w = min(a[0] + a[2], b[0] + b[2]) - max(a[0], b[0])
    h = min(a[1] + a[3], b[1] + b[3]) - max(a[1], b[1])
    common = max(w, 0) * max(h, 0)
    return common / (a[2] * a[3] + b[2] * b[3] - common + 1e-12)


def detection(folder: Path) -> dict[str, float]:
    """Recall of faces of 24 px and more, and precision, at an overlap of 0.4. A label is matched once."""
    labels = json.loads((folder / "boxes.json").read_text())
    found = faces_by_path(folder)
    required = recalled = reported = right = 0
    for photo in sorted(folder.glob("*.jpg")):
        unmatched = list(labels[photo.name])
        required += sum(label["required"] for label in unmatched)
        for face in found[photo]:
            reported += 1
            best = max(unmatched, key=lambda label: overlap(label["box"], face["box"]), default=None)
            if best and overlap(best["box"], face["box"]) >= 0.4:
                unmatched.remove(best)
                right += 1
                recalled += best["required"]
    return {"faces": required, "recall": recalled / required, "precision": right / max(reported, 1)}


def lift(ratings_file: Path) -> float:
    """How many times the video's mean rating the frames of its five best highlights have."""
    ratings = json.loads(ratings_file.read_text())
    with tempfile.TemporaryDirectory() as data_dir:
        ranked = likeness(data_dir, "highlights", ratings_file.with_suffix(".mp4"), "--yes")["highlights"]
    chosen: list[float] = []
    for highlight in ranked[:5]:
        first, last = (int(highlight[edge] * ratings["fps"]) for edge in ("start", "end"))
        chosen += ratings["mean_score"][first:last]
    return fmean(chosen) / fmean(ratings["mean_score"]) if chosen else 0.0


def highlights(folder: Path) -> dict[str, float]:
    lifts = [lift(ratings_file) for ratings_file in sorted(folder.glob("*.json"))]
    return {"videos": len(lifts), "lift": fmean(lifts)}


def kinds_heard(clip: Path, scratch: str) -> set[str]:
    """What the highlights call five seconds of a sound, at half of full scale, in a quiet room with a still picture."""
    decode = ["ffmpeg", "-v", "error", "-i", str(clip), "-t", "5", "-ac", "1", "-ar", "16000", "-f", "f32le", "-"]
    raw = subprocess.run(decode, check=True, stdout=subprocess.PIPE).stdout
    gain = 0.5 / max(map(abs, array.array("f", raw)))
    inputs = "-f lavfi -i smptebars=s=160x120:r=4 -f f32le -ar 16000 -i - -f lavfi -i anoisesrc=a=0.003:r=16000:seed=1"
    mix = f"-filter_complex [1]volume={gain},adelay=8000[sound];[2][sound]amix=normalize=0 -t 20 -pix_fmt yuv420p -y"
    subprocess.run(["ffmpeg", "-v", "error", *inputs.split(), *mix.split(), f"{scratch}/v.mp4"], check=True, input=raw)
    found = likeness(scratch, "highlights", f"{scratch}/v.mp4")["highlights"]
    return {kind for highlight in found for kind in highlight["kinds"]}


def sounds(folder: Path) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        heard = {clip: kinds_heard(clip, scratch) for clip in sorted(folder.glob("*/*"))}
    laughs = ["laughter" in kinds for clip, kinds in heard.items() if clip.parent.name == "laughing"]
    others = [kinds for clip, kinds in heard.items() if clip.parent.name != "laughing"]
    return {
        "laughs": len(laughs),
        "named": fmean(laughs),
        "others": len(others),
        "misnamed": fmean(bool(kinds & {"laughter", "cheer"}) for kinds in others),
        "calledVoices": fmean("voices" in kinds for kinds in others),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=["grouping", "people", "detection", "highlights", "sounds"])
    parser.add_argument("folder", type=lambda text: Path(text).resolve())
    parser.add_argument("--pick", choices=["centre", "largest"], default="centre", help="the labelled face")
    given = parser.parse_args()
    if given.task == "grouping":
        figures = grouping(given.folder, given.pick)
    elif given.task == "people":
        figures = people(given.folder)
    elif given.task == "detection":
        figures = detection(given.folder)
    elif given.task == "sounds":
        figures = sounds(given.folder)
    else:
        figures = highlights(given.folder)
    print(json.dumps({name: round(value, 4) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
