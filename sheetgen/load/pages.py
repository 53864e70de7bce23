"""A Markdown file as its front matter and its text."""

from dataclasses import dataclass, field
from typing import Any, Literal

from sheetgen.diagnostics import Place, Problem
from sheetgen.load.tree import Tree

Edition = Literal["player", "gm"]


@dataclass(frozen=True)
class Page:
    path: str
    """From the content folder, with forward slashes: `rules/Gear & Goods.md`."""
    text: str
    """The Markdown below the front matter."""
    meta: dict[str, Any] = field(default_factory=dict)
    """The front matter. Every scalar is text."""
    first_line: int = 1
    """The line of the file on which `text` starts."""
    front: Tree | None = field(default=None, compare=False, repr=False)
    """The front matter with its places, for validating a part of it."""
    generated: bool = False
    """Made from a system or character file; there is no such file on disk."""

    @property
    def gm(self) -> bool:
        return str(self.meta.get("audience", "")).strip().lower() == "gm"

    def place(self, *keys: str | int) -> Place:
        return self.front.at(*keys) if self.front else Place(self.path)


def read_page(path: str, text: str, problems: list[Problem]) -> Page:
    return Page(path, text)
