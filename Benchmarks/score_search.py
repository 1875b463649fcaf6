"""Scores search by description against captions that people wrote. Prints a line of JSON for each folder.

The folder holds photos and captions.tsv, whose lines are a file's name, a tab and a caption. A photo has five.
Further folders need no captions. They are added to the library in turn, to show how chance matches grow with it.
"""

import argparse
import json
import re
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from descriptions import scan, search
from measure import fresh

# A thing is in a photo where this many of its captions name it.
AGREEING_CAPTIONS = 3
# Each file has two paragraphs. The things of the second are so common that captions leave them out, and so they never
# count as absent.
THINGS = {"tuned": "things.txt", "heldOut": "held-out-things.txt"}


def read_captions(folder: Path) -> dict[str, list[str]]:
    captions = defaultdict(list)
    for line in (folder / "captions.tsv").read_text().splitlines():
        name, caption = line.split("\t")
        captions[name].append(caption.rstrip(" ."))
    return captions


def caption_figures(home: Path, captions: dict[str, list[str]]) -> dict[str, float]:
    answers = search(home, [own[0] for own in captions.values()])
    pairs = list(zip(captions, answers, strict=True))
    return {
        "first": fmean(name in answer.names[:1] for name, answer in pairs),
        "amongFive": fmean(name in answer.names[:5] for name, answer in pairs),
    }


def word_figures(home: Path, captions: dict[str, list[str]], word_file: str) -> dict[str, float]:
    """A thing is absent if no caption names it. One that only a few captions name is left out."""
    rare, common = (part.split() for part in Path(__file__).with_name(word_file).read_text().split("\n\n"))
    outcomes: dict[str, list[float]] = defaultdict(list)
    for thing, answer in zip(rare + common, search(home, rare + common), strict=True):
        word = re.compile(rf"\b{thing}(e?s)?\b", re.IGNORECASE)
        mentions = {name: sum(bool(word.search(caption)) for caption in own) for name, own in captions.items()}
        shown = {name for name, count in mentions.items() if count >= AGREEING_CAPTIONS}
        sure = answer.names[: len(answer.names) - answer.doubtful]
        if thing in rare and not any(mentions.values()):
            outcomes["absentFindNothing"].append(not answer.names)
            outcomes["absentFindNothingSure"].append(not sure)
        if shown:
            outcomes["presentAreFound"].append(not shown.isdisjoint(answer.names))
            outcomes["presentAreFoundSure"].append(not shown.isdisjoint(sure))
            outcomes["recall"].append(fmean(name in answer.names for name in shown))
        if len(shown) in (1, 2):
            outcomes["rareAreFound"].append(not shown.isdisjoint(answer.names))
    counts = {name: len(outcomes[f"{name}AreFound"]) for name in ("present", "rare")}
    counts["absent"] = len(outcomes["absentFindNothing"])
    return {f"{name}Words": count for name, count in counts.items()} | {
        name: round(fmean(values), 4) for name, values in outcomes.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("further", type=Path, nargs="*")
    given = parser.parse_args()
    home = fresh("captioned")
    captions = read_captions(given.folder)
    for folder in [given.folder, *given.further]:
        figures: dict[str, object] = {"photos": json.loads(scan(home, folder, "--scenes", "--json").output)["photos"]}
        if folder == given.folder:
            figures |= caption_figures(home, captions)
        figures |= {name: word_figures(home, captions, file) for name, file in THINGS.items()}
        print(json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
