"""Scores search by description against captions that people wrote. Prints one JSON object.

The folder holds photos and captions.tsv, whose lines are a file's name, a tab and a caption. A photo has five.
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
THINGS = Path(__file__).with_name("things.txt").read_text().split()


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
        "photos": len(pairs),
        "first": fmean(name in answer.names[:1] for name, answer in pairs),
        "amongFive": fmean(name in answer.names[:5] for name, answer in pairs),
    }


def word_figures(home: Path, captions: dict[str, list[str]]) -> dict[str, float]:
    """A thing is absent if no caption names it. One that only a few captions name is left out."""
    absent: list[bool] = []
    recalls: list[float] = []
    precisions: list[float] = []
    for thing, answer in zip(THINGS, search(home, THINGS), strict=True):
        word = re.compile(rf"\b{thing}(e?s)?\b", re.IGNORECASE)
        mentions = {name: sum(bool(word.search(caption)) for caption in own) for name, own in captions.items()}
        shown = [name for name, count in mentions.items() if count >= AGREEING_CAPTIONS]
        if not any(mentions.values()):
            absent.append(not answer.names)
        if shown:
            recalls.append(fmean(name in answer.names for name in shown))
        if shown and answer.names:
            precisions.append(fmean(mentions[name] > 0 for name in answer.names))
    return {
        "absentWords": len(absent),
        "absentFindNothing": fmean(absent),
        "presentWords": len(recalls),
        "presentAreFound": fmean(recall > 0 for recall in recalls),
        "recall": fmean(recalls),
        "precision": fmean(precisions),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder.resolve()
    home = fresh("captioned")
    scan(home, folder, "--scenes")
    captions = read_captions(folder)
    figures = caption_figures(home, captions) | word_figures(home, captions)
    print(json.dumps({name: round(value, 4) for name, value in figures.items()}))


if __name__ == "__main__":
    main()
