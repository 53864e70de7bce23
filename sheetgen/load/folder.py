"""Which files of a folder are content."""

from pathlib import Path

from sheetgen.diagnostics import Problem


def list_files(root: Path, skip: Path | None, problems: list[Problem]) -> list[str]:
    """Sorted paths from `root`, with forward slashes."""
    paths = (path.relative_to(root).as_posix() for path in root.rglob("*") if path.is_file())
    return sorted(path for path in paths if not path.startswith(".") and "/." not in path)
