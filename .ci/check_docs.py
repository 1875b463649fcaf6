"""Checks the README and the manual against a built program.

Usage: check_docs.py BINARY

1. It runs every example, which is a block marked `sh` or `console` that holds a `likeness` command. The examples of
   "Getting started" run first, in a scratch home with a copy of the sample library. Every other page then gets its own
   copy of that home, and its examples run there in order. Every question is answered with yes.
2. In a `console` block, commands start with "$ " and the other lines are their standard output, which must match.
   A line "…" stands for any number of lines.
3. Every command and option that the manual mentions must be in `--help`, and the reverse for the command reference.
4. Every relative link and its anchor must resolve.

A comment on the line before a block changes how it is checked:

    <!-- not run: REASON -->        Only its commands and options are checked, against `--help`.
    <!-- output varies: REASON -->  It must succeed, but its output is not compared.

The models come from LIKENESS_MODELS, or else from where scripts/test-models puts them.
"""

import json
import os
import pty
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FIRST_PAGE = ROOT / "docs/getting-started.md"
COMMAND_REFERENCE = ROOT / "docs/reference/commands.md"
HOME_IN_THE_MANUAL = "/home/you"
SECONDS_FOR_A_COMMAND = 120

# IDs differ between libraries. Each ID in the manual stands for the person, or the face, in one of the samples.
SAMPLE_IDS = {
    "pxtdf1gtd": ("person", "portraits/obama-office.jpg"),
    "paea2sc0a": ("person", "portraits/biden.jpg"),
    "p183b05tx": ("person", "family/close-up.jpg"),
    "p33mb7abc": ("person", "portraits/collins.jpg"),
    "p0gt6vbm5": ("person", "portraits/hopper.jpg"),
    "f8v5s771hn69q": ("id", "portraits/collins.jpg"),
    "frse6rbwr1t0z": ("id", "derived/collins-grey.jpg"),
}

# The word "likeness" as a command, with its words up to the next pipe or redirection.
INVOCATION = re.compile(r"(?:^|[\s(])likeness(?=[\s)]|$)([^|;&)>]*)")
OPTION = re.compile(r"(?<![\w=-])--?[a-z0-9][a-z-]*")
CODE_SPAN = re.compile(r"`([^`]+)`")


@dataclass
class Example:
    line: int
    command: str
    is_run: bool
    # None where the output is not compared.
    output: list[str] | None


@dataclass
class Page:
    path: Path
    # The lines outside code blocks, with their numbers.
    prose: list[tuple[int, str]] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)

    def fault(self, line: int, text: str) -> str:
        return f"{self.path.relative_to(ROOT)}:{line}: {text}"

    def anchors(self) -> set[str]:
        """The anchors that GitHub makes of the headings."""
        headings = [text.lstrip("#").strip().lower() for _, text in self.prose if re.match(r"#+ ", text)]
        return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}


def read_page(path: Path) -> Page:
    page = Page(path)
    lines = enumerate(path.read_text(encoding="utf-8").splitlines(), start=1)
    previous = ""
    for number, text in lines:
        if text.strip().startswith("```"):
            block = []
            for inner_number, inner_text in lines:
                if inner_text.strip() == "```":
                    break
                block.append((inner_number, inner_text.strip()))
            page.examples += read_examples(block, language=text.strip("` "), comment=previous.strip())
        else:
            page.prose.append((number, text))
        previous = text
    return page


def read_examples(block: list[tuple[int, str]], language: str, comment: str) -> list[Example]:
    is_run = not comment.startswith("<!-- not run: ")
    is_compared = not comment.startswith("<!-- output varies: ")
    examples: list[Example] = []
    for number, text in block:
        if language in ("sh", "bash", "shell"):
            if command := re.sub(r"(^|\s+)# .*", "", text):
                examples.append(Example(number, command, is_run, output=None))
        elif language == "console" and text.startswith("$ "):
            examples.append(Example(number, text.removeprefix("$ "), is_run, output=[] if is_compared else None))
        elif examples and examples[-1].output is not None:
            examples[-1].output.append(text)
    return examples if any(INVOCATION.search(example.command) for example in examples) else []


def check_links(page: Page) -> Iterator[str]:
    for number, text in page.prose:
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", CODE_SPAN.sub("", text)):
            name, _, anchor = link.partition("#")
            target = page.path.parent / name if name else page.path
            if not target.exists():
                yield page.fault(number, f"the link {link} leads to no file")
            elif anchor and anchor not in read_page(target).anchors():
                yield page.fault(number, f"the link {link} leads to no heading")


class Home:
    """A scratch home, set up as "Getting started" tells the reader to. Nothing of the real user's is written."""

    def __init__(self, path: Path, binary: Path) -> None:
        self.path = path
        self.binary = binary
        self.samples = path / "samples"
        data_home = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")
        runtime = os.environ.get("LIKENESS_OPENVINO") or data_home / "likeness-runtime/openvino"
        models = os.environ.get("LIKENESS_MODELS") or ROOT / ".deps/test-models"
        self.environment = {
            "HOME": str(path),
            "PATH": f"{path / 'bin'}:{os.environ['PATH']}",
            "LANG": "C.UTF-8",
            "TZ": "UTC",
            "LIKENESS_DATA_DIR": str(path / "samples-data"),
            "LIKENESS_MODELS": os.path.abspath(models),
            "LIKENESS_OPENVINO": os.path.abspath(runtime),
        }

    def create(self) -> None:
        shutil.copytree(ROOT / "sample-library", self.samples)
        (self.path / "bin").mkdir()
        (self.path / "bin/likeness").symlink_to(self.binary)

    def copy(self, path: Path) -> "Home":
        """The scan recognizes the photos in their new folder, and so analyzes none of them again."""
        shutil.copytree(self.path, path, symlinks=True)
        home = Home(path, self.binary)
        home.ask("scan", str(home.samples))
        home.ask("folders", "remove", str(self.samples))
        return home

    def ask(self, *words: str) -> str:
        """Runs a command that the check itself needs, and returns its output."""
        command = [str(self.binary), *words]
        result = subprocess.run(
            command, env=self.environment, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8"
        )
        if result.returncode != 0:
            raise SystemExit(f"check_docs.py: likeness {' '.join(words)} failed: {result.stderr}")
        return result.stdout

    def run_in_shell(self, command: str) -> subprocess.CompletedProcess[str]:
        """Likeness asks its questions only on a terminal, so standard input is one, with a yes typed ahead."""
        keyboard, terminal = pty.openpty()
        try:
            os.write(keyboard, b"y\n")
            return subprocess.run(
                ["bash", "-o", "pipefail", "-c", command],
                cwd=self.samples,
                env=self.environment,
                stdin=terminal,
                capture_output=True,
                encoding="utf-8",
                start_new_session=True,
                timeout=SECONDS_FOR_A_COMMAND,
            )
        finally:
            os.close(keyboard)
            os.close(terminal)

    def real_ids(self) -> dict[str, str]:
        faces = {face["path"]: face for face in json.loads(self.ask("faces", "--json"))}
        return {shown: faces[str(self.samples / file)][key] for shown, (key, file) in SAMPLE_IDS.items()}


def matches(shown: list[str], output: str) -> bool:
    """Whether the output is what the manual shows, apart from the width of its columns."""
    pattern = "".join(r"(?:.*\n)*" if line == "…" else re.escape(" ".join(line.split())) + r"\n" for line in shown)
    return re.fullmatch(pattern, "".join(" ".join(line.split()) + "\n" for line in output.splitlines())) is not None


def run_example(example: Example, home: Home, ids: dict[str, str]) -> str | None:
    """Returns what went wrong, if anything did."""

    def with_real_ids(text: str) -> str:
        return re.sub(r"\w+", lambda word: ids.get(word[0], word[0]), text)

    try:
        result = home.run_in_shell(with_real_ids(example.command))
    except subprocess.TimeoutExpired:
        return f"did not end within {SECONDS_FOR_A_COMMAND} seconds"
    if result.returncode != 0:
        return f"exited with {result.returncode}:\n{result.stderr}"
    # A search that matches nothing exits with 0, and says so on standard error.
    if example.command.startswith("likeness find") and result.stderr:
        return f"did not find what it looked for:\n{result.stderr}"
    output = result.stdout.replace(str(home.path), HOME_IN_THE_MANUAL)
    if example.output is not None and not matches([with_real_ids(line) for line in example.output], output):
        return f"printed something else than the page shows:\n{output}"
    return None


def run_examples(page: Page, home: Home) -> list[str]:
    """Stops at the first fault, since later examples build on earlier ones."""
    ids: dict[str, str] = {}
    for example in page.examples:
        if not example.is_run:
            continue
        text = " ".join([example.command, *(example.output or [])])
        if not ids and any(shown in text for shown in SAMPLE_IDS):
            ids = home.real_ids()
        if fault := run_example(example, home, ids):
            return [page.fault(example.line, f"`{example.command}` {fault}".rstrip())]
    return []


def help_rows(text: str, heading: str) -> list[str]:
    """Returns the first column of each section of the help whose heading starts so."""
    sections = [section.splitlines() for section in text.split("\n\n") if section.startswith(heading)]
    return [row.strip().split("  ")[0] for section in sections for row in section[1:]]


def help_options(text: str) -> set[str]:
    return set(OPTION.findall(" ".join(help_rows(text, "Options"))))


class Help:
    """The commands and options that `--help` lists."""

    def __init__(self, home: Home) -> None:
        overview = home.ask("--help")
        # The options of every command, and those of the browser.
        self.general = help_options(overview)
        names = [re.split(r" [^a-z]", row)[0] for row in help_rows(overview, "Commands")]
        self.options = {name: help_options(home.ask(*name.split(), "--help")) for name in names}
        self.common = set.intersection(*self.options.values())
        self.all_options = self.general.union(*self.options.values())

    def command_of(self, text: str) -> str | None:
        words = text.split()
        return next((name for name in (" ".join(words[:2]), " ".join(words[:1])) if name in self.options), None)

    def check(self, text: str) -> Iterator[str]:
        """Checks the words that follow "likeness"."""
        command = self.command_of(text)
        if command is None and re.match(r"\s*[a-z][a-z-]*(\s|$)", text):
            yield f"--help lists no command for `likeness {text.strip()}`"
            return
        for option in OPTION.findall(text):
            if option not in (self.options[command] if command else self.general):
                yield f"--help lists no option {option} for {command or 'the browser'}"


def check_mentions(page: Page, program: Help) -> Iterator[str]:
    """Checks the commands and options in the examples, and those in the running text."""
    mentions = [(example.line, example.command) for example in page.examples]
    for number, text in page.prose:
        for span in CODE_SPAN.findall(text):
            if span.startswith("--"):
                unknown = set(OPTION.findall(span)) - program.all_options
                yield from (page.fault(number, f"--help lists no option {option}") for option in sorted(unknown))
            else:
                mentions.append((number, f"likeness {span}" if program.command_of(span) else span))
    for number, text in mentions:
        for words in INVOCATION.findall(re.sub(r"'[^']*'", "QUOTED", text)):
            yield from (page.fault(number, fault) for fault in program.check(words))


def check_reference(page: Page, program: Help) -> Iterator[str]:
    """Each row that starts with code must start with a command or an option, and none of those may lack a row."""
    listed: dict[str, set[str]] = {}
    general: set[str] = set()
    for number, text in page.prose:
        if not text.startswith("| `"):
            continue
        for span in CODE_SPAN.findall(text.split("|")[1]):
            if command := program.command_of(span):
                listed.setdefault(command, set()).update(OPTION.findall(span))
            elif span.startswith("-"):
                general.update(OPTION.findall(span))
            else:
                yield page.fault(number, f"--help lists no command for `{span}`")
    for option in sorted(general - program.general):
        yield page.fault(1, f"--help lists no general option {option}")
    for option in sorted(program.general - general):
        yield page.fault(1, f"the option {option} has no row")
    for command, options in program.options.items():
        if command not in listed:
            yield page.fault(1, f"the command `{command}` has no row")
        for option in sorted(options - program.common - listed.get(command, set())):
            yield page.fault(1, f"the option `{command} {option}` has no row")


def check_manual(pages: list[Page], binary: Path, scratch: Path) -> list[str]:
    first_home = Home(scratch / "first", binary)
    first_home.create()

    def run_in_a_copy(index: int, page: Page) -> list[str]:
        return run_examples(page, first_home.copy(scratch / f"page-{index}"))

    # Commands spend much of their time waiting for the disk, so more of them run at once than there are cores.
    with ThreadPoolExecutor(max_workers=6) as pool:
        reading_help = pool.submit(Help, first_home)
        faults = run_examples(read_page(FIRST_PAGE), first_home)
        if not faults:
            others = [page for page in pages if page.path != FIRST_PAGE and any(one.is_run for one in page.examples)]
            others.sort(key=lambda page: len(page.examples), reverse=True)
            faults = [fault for found in pool.map(run_in_a_copy, range(len(others)), others) for fault in found]
        program = reading_help.result()
    faults += [fault for page in pages for fault in check_mentions(page, program)]
    return [*faults, *check_reference(read_page(COMMAND_REFERENCE), program)]


def main() -> None:
    if len(sys.argv) != 2 or not os.access(sys.argv[1], os.X_OK):
        raise SystemExit("usage: check_docs.py BINARY, where BINARY is a built likeness")
    manual = [read_page(path) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]]
    others = [read_page(ROOT / name) for name in ("CHANGELOG.md", "CONTRIBUTING.md", "sample-library/CREDITS.md")]
    faults = [fault for page in manual + others for fault in check_links(page)]
    with tempfile.TemporaryDirectory() as scratch:
        faults += check_manual(manual, Path(sys.argv[1]).resolve(), Path(scratch).resolve())
    if faults:
        raise SystemExit("\n".join(faults))
    examples = [example for page in manual for example in page.examples]
    run_count = sum(example.is_run for example in examples)
    print(f"The manual holds: {run_count} commands ran, and {len(examples) - run_count} are marked as not run.")


if __name__ == "__main__":
    main()
