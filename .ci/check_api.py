"""Holds MediaAnalysis's public API against api-baseline.txt. It needs a debug build.

With --add, new symbols join the baseline. Nothing ever leaves it: clients of a release rely on every line.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BASELINE = ROOT / ".ci/api-baseline.txt"


def output(*words: str) -> str:
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


def symbol_graph() -> Any:
    build = ROOT / ".build/debug"
    maps = [*ROOT.glob("Sources/System/*/module.modulemap"), *build.glob("C*.build/module.modulemap")]
    flags = [f"-fmodule-map-file={path}" for path in maps] + output("pkg-config", "--cflags", "openblas").split()
    target = json.loads(output("swiftc", "-print-target-info"))["target"]["triple"]
    with tempfile.TemporaryDirectory() as folder:
        output(
            *(
                "swift",
                "symbolgraph-extract",
                "-module-name",
                "MediaAnalysis",
                "-target",
                target,
                "-output-dir",
                folder,
            ),
            *("-I", str(build / "Modules"), "-minimum-access-level", "public", "-skip-synthesized-members"),
            *(word for flag in flags for word in ("-Xcc", flag)),
        )
        return json.loads(Path(folder, "MediaAnalysis.symbols.json").read_text())


def declaration(symbol: Any) -> str:
    return " ".join("".join(part["spelling"] for part in symbol["declarationFragments"]).split())


def main() -> None:
    graph = symbol_graph()
    written = [symbol for symbol in graph["symbols"] if "location" in symbol]
    names = {symbol["identifier"]["precise"]: ".".join(symbol["pathComponents"]) for symbol in graph["symbols"]}
    current = {f"{names[symbol['identifier']['precise']]}: {declaration(symbol)}" for symbol in written}
    # The compiler adds marker protocols of its own, which differ between its releases.
    markers = ("Swift.SendableMetatype", "Swift.BitwiseCopyable", "Swift.Copyable", "Swift.Escapable")
    current |= {
        f"{names[link['source']]} conforms to {link.get('targetFallback') or names[link['target']]}"
        for link in graph["relationships"]
        if link["kind"] == "conformsTo" and link["source"] in names and link.get("targetFallback") not in markers
    }
    baseline = set(BASELINE.read_text().splitlines())
    if "--add" in sys.argv:
        baseline |= current
        BASELINE.write_text("".join(line + "\n" for line in sorted(baseline)))
    faults = [f"removed or changed: {line}" for line in sorted(baseline - current)]
    faults += [f"not in the baseline (see --add): {line}" for line in sorted(current - baseline)]
    faults += [f"no doc comment: {names[one['identifier']['precise']]}" for one in written if "docComment" not in one]
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
