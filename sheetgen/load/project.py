"""A content folder, read once."""

from dataclasses import dataclass
from pathlib import Path

from sheetgen.diagnostics import Place, Problem, noting
from sheetgen.load.folder import list_files
from sheetgen.load.pages import Page, is_page, read_page
from sheetgen.load.schema import validate
from sheetgen.load.settings import Settings
from sheetgen.load.text import read_text
from sheetgen.load.tree import read_tree


@dataclass(frozen=True)
class Project:
    root: Path
    settings: Settings
    pages: tuple[Page, ...]
    files: tuple[str, ...]
    """Every file in the folder that is not a page, as a path from `root`."""
    problems: tuple[Problem, ...]
    """Their file names are paths from `root`."""


def load_project(root: Path, skip: Path | None = None) -> Project:
    """`skip` is a folder that is not content, such as the output."""
    problems: list[Problem] = []
    paths = list_files(root, skip, problems)
    settings = Settings()
    if "sheetgen.yaml" in paths:
        with noting(problems, Place("sheetgen.yaml")):
            settings = validate(Settings, read_tree(read_text(root / "sheetgen.yaml"), "sheetgen.yaml"))
    pages = []
    for path in paths:
        if is_page(path):
            with noting(problems, Place(path)):
                pages.append(read_page(path, read_text(root / path, settings.encoding), problems))
    files = tuple(path for path in paths if not is_page(path))
    return Project(root, settings, tuple(pages), files, tuple(problems))
