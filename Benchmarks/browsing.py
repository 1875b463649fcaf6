"""The real browser on a pseudo-terminal of 140×42 cells, with pictures as true-colour symbols."""

import fcntl
import json
import os
import pty
import re
import select
import shutil
import struct
import subprocess
import termios
import time
from pathlib import Path
from statistics import median, quantiles

import inputs
from measure import LIKENESS, fresh, report, run

Marker = bytes | re.Pattern[bytes]
FRAME_END = b"\x1b[?2026l"
# The colour of the counts on trips and on the map.
COUNT = rb"240.192.90"
DOWN, PAGE_DOWN, BACK = "j", "\x1b[6~", "\x7f"


class Browser:
    def __init__(self, data: Path, *folders: Path) -> None:
        (data / "cache/bookmark.json").unlink(missing_ok=True)
        self.terminal, other_end = pty.openpty()
        fcntl.ioctl(other_end, termios.TIOCSWINSZ, struct.pack("4H", 42, 140, 0, 0))
        self.since = time.perf_counter()
        self.process = subprocess.Popen(
            [LIKENESS, "--yes", "--data-dir", data, "--colors", "truecolor", *folders],
            stdin=other_end,
            stdout=other_end,
            env={**os.environ, "TERM": "xterm-256color", "LANG": "C.UTF-8"},
        )
        os.close(other_end)

    def until(self, marker: Marker) -> float:
        """Milliseconds from the last key, or the start, until the marker is written."""
        seen = b""
        pattern = re.compile(re.escape(marker)) if isinstance(marker, bytes) else marker
        while not pattern.search(seen):
            if not select.select([self.terminal], [], [], 30)[0]:
                raise TimeoutError(f"the browser never wrote {marker!r}")
            seen = seen[-200:] + os.read(self.terminal, 1 << 16)
        return (time.perf_counter() - self.since) * 1000

    def drain(self, quiet: float) -> None:
        while select.select([self.terminal], [], [], quiet)[0]:
            os.read(self.terminal, 1 << 16)

    def press(self, keys: str, marker: Marker = FRAME_END) -> float:
        self.drain(0)
        self.since = time.perf_counter()
        os.write(self.terminal, keys.encode())
        return self.until(marker)

    def rest(self) -> None:
        """Waits until the background work is over."""
        before = None
        while before != (ticks := Path(f"/proc/{self.process.pid}/stat").read_text().split()[13:15]):
            before = ticks
            self.drain(0.4)

    def megabytes(self) -> float:
        return int(Path(f"/proc/{self.process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1000

    def key_times(self, keys: str = "lhlhlhlhl" + DOWN) -> list[float]:
        """A held arrow key, 30 times a second."""
        times = []
        for index in range(300):
            times.append(self.press(keys[index % len(keys)]))
            while (left := self.since + 0.033 - time.perf_counter()) > 0:
                if select.select([self.terminal], [], [], left)[0]:
                    os.read(self.terminal, 1 << 16)
        return times

    def close(self) -> None:
        self.process.terminate()
        self.process.wait()
        os.close(self.terminal)


def private_copy(count: int) -> Path:
    return Path(shutil.copytree(inputs.library(count) / "data", fresh("browsed") / "data"))


def costs(count: int) -> dict[str, float]:
    """Each until its result is on the screen. The people are those of about eight photos, in either library."""
    data, times = private_copy(count), dict[str, list[float]]()
    for _ in range(5):
        browser = Browser(data)
        times.setdefault("Start to the first people, ms", []).append(browser.until(b"Add a name"))
        browser.close()
    browser = Browser(data)
    browser.until(b"Add a name")
    browser.rest()

    def measure(what: str, keys: str, marker: bytes = FRAME_END) -> None:
        times.setdefault(what, []).append(browser.press(keys, marker))
        browser.rest()

    browser.press("2")
    browser.rest()
    for _ in range(10):
        measure("A page of scrolling, ms", PAGE_DOWN)
    times["Key to frame at the 99th percentile, ms"] = [quantiles(browser.key_times(), n=100)[98]]
    times["Peak memory while browsing, MB"] = [browser.megabytes()]

    measure("", "1")
    measure("", "nFirst")
    times["Naming the largest group: shown, ms"] = [browser.press("\r")]
    times["Naming the largest group: stored, ms"] = [browser.until(b"Named")]
    leave_sheet(browser)
    while not re.search(rb"(?<!\d)[78] photos", browser_screen(browser)):
        browser.press(PAGE_DOWN * (1 + count // 20_000))
    for name in "ABC":
        measure("", f"ln{name}")
        measure("Naming, ms", "\r", b"Named")
        leave_sheet(browser)
        measure("", " ")
        measure("A merge, ms", "m", b"Merged")
    for name in "ABC":
        measure("", "/")
        measure("A search, ms", name + "\r", b" for ")
        measure("", BACK)
    first_pages, keys = search_times(browser, data)
    times["A search by person, place and year, to its first page, ms"] = first_pages
    times["Key to frame while that is typed, 99th percentile, ms"] = [quantiles(keys, n=100)[98]]
    browser.close()
    times |= travel_times(data)
    return {what: median(own) for what, own in times.items() if what}


def travel_times(data: Path) -> dict[str, list[float]]:
    """Each screen is opened in a new process, so that nothing is loaded yet."""
    times = dict[str, list[float]]()
    # Each marker is written only once the counts and the covers are known.
    screens: dict[str, tuple[str, str, Marker]] = {
        "The countries of Places": ("", "4", b"Italy"),
        "Trips": ("4", "]", re.compile(COUNT)),
        "The map": ("4", "L", re.compile(COUNT)),
        "The timeline by days": ("2", "z", b"13 Sep"),
    }
    for name, (before, key, marker) in screens.items():
        for turn in range(5):
            browser = Browser(data)
            browser.until(b"Add a name")
            browser.rest()
            if before:
                browser.press(before)
                browser.rest()
            times.setdefault(f"{name}, ms", []).append(browser.press(key, marker))
            if turn == 0:
                browser.rest()
                # The small library has only two trips, and a key that moves nothing draws no frame.
                keys = browser.key_times("lh" if name == "Trips" else "lljhhk")
                times[f"{name}: key to frame, 99th percentile, ms"] = [quantiles(keys, n=100)[98]]
            browser.close()
    return times


def search_times(browser: Browser, data: Path) -> tuple[list[float], list[float]]:
    """Of the largest group, in the town of half of all photos: until each first page, and for each key."""
    found = json.loads(run(LIKENESS, "--data-dir", data, "find", "First", "Rome", "--json").output)
    first_pages, keys = [], []
    for year in sorted({file["taken"][:4] for file in found})[:10]:
        browser.press("/")
        # A number that finds nothing empties the screen, so that a file's name on it can only be of the result.
        for key in f"First in Rome {year[0]}999{BACK * 3}{year[1:3]}":
            keys.append(browser.press(key))
            browser.drain(0.08)
        browser.rest()
        first_pages.append(browser.press(year[3] + "\r", b".jpg"))
        browser.press(BACK)
        browser.rest()
    return first_pages, keys


def leave_sheet(browser: Browser) -> None:
    """Naming opens a sheet if other faces may be the same person."""
    browser.rest()
    if b"Which of these" in browser_screen(browser):
        browser.press(BACK)
        browser.rest()


def browser_screen(browser: Browser) -> bytes:
    """Everything that a redraw writes."""
    browser.drain(0.05)
    os.write(browser.terminal, b"\x0c")
    screen = b""
    while select.select([browser.terminal], [], [], 0.1)[0]:
        screen += os.read(browser.terminal, 1 << 16)
    return screen


def compare(source: Path | None) -> None:
    small, large = costs(1000), costs(500_000)
    for what, cost in small.items():
        report(f"{what}: 500,000 synthetic photos ÷ 1,000", large[what] / cost, f"{cost:.1f}, then {large[what]:.1f}")

    browser = Browser(private_copy(1000), inputs.distinct_copies(inputs.jpegs(source), 10 * inputs.PHOTO_COUNT))
    browser.until(b"Finding faces")
    browser.press("2")
    busy = quantiles(browser.key_times(), n=100)[98]
    browser.close()
    idle = small["Key to frame at the 99th percentile, ms"]
    report("Key to frame at the 99th percentile: during a scan ÷ at rest", busy / idle, f"{busy:.1f} ms")
