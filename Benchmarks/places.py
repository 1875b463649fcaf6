"""How well positions are named."""

import json

from measure import HARNESS, report, run


def borders() -> None:
    score = json.loads(run(HARNESS, "borders").output)
    report("Towns near a border that get their own country", score["right"], f"of {score['towns']:,}")
    report("Towns near a border that get another country", score["wrong"])
