"""Scans with the real scene model, and searches by description."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from measure import HARNESS, LIKENESS, Run, run


class Answer(NamedTuple):
    seconds: float
    found: int
    names: list[str]
    # How many of the last names are doubtful.
    doubtful: int


@cache
def models() -> str:
    return run(HARNESS, "scene-models").output.decode().strip()


def scan(home: Path, *words: object) -> Run:
    return run(LIKENESS, "scan", *words, "--yes", "--models", models(), "--data-dir", home / "data")


def search(home: Path, texts: list[str]) -> list[Answer]:
    """In one process, so that only the first text waits for the model."""
    (home / "texts").write_text("\n".join(texts))
    answers = json.loads(run(HARNESS, "search", home, home / "texts").output)
    return [Answer(each["seconds"], each["count"], each["names"], each["doubtfulCount"]) for each in answers]
