"""Prints the table in docs/speed.md. Name rows to run only those."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import sites
from benchmarks.measure import HEADING

ROWS = {row.__name__: row for row in (sites.pages, sites.serve)}


def main(names: list[str]) -> None:
    if unknown := set(names) - ROWS.keys():
        raise SystemExit(f"No row is called {', '.join(sorted(unknown))}. Choose from: {', '.join(ROWS)}.")
    lines = []
    for name in names or ROWS:
        print(f"Measuring {name}", file=sys.stderr)
        with tempfile.TemporaryDirectory() as work:
            os.environ["SHEETGEN_CACHE"] = str(Path(work, "cache"))
            lines += ROWS[name](Path(work))
    print(HEADING, *lines, sep="\n")
    print(f"\n{platform.system()} on {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}.")


main(sys.argv[1:])
