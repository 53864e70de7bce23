"""What a page becomes, and what it may ask the rules for."""

from dataclasses import dataclass
from typing import Protocol

from sheetgen.diagnostics import Place, Problem
from sheetgen.load.pages import Page


class Computed(Protocol):
    """Supplies the parts of a page that come from a game's rules.

    Both methods return trusted HTML and raise Fault or SheetgenError. `page` is the page whose file holds
    the request, and `root` leads from the address being rendered to the top of the site: `../../` or ``.
    """

    def block(self, source: str, page: Page, place: Place, root: str) -> str:
        """A fenced `sheetgen` block; `place` is its first line inside the fence."""

    def inline(self, code: str, page: Page, place: Place) -> str | None:
        """A code span; None where it is ordinary code."""


@dataclass(frozen=True)
class Section:
    """A heading and the plain text under it. The text above the first heading has level 1 and no id."""

    level: int
    id: str
    heading: str
    text: str


@dataclass(frozen=True)
class Document:
    path: str
    address: str
    """From the top of the site, naming a file: `rules/gear-goods.html`."""
    title: str
    html: str
    """The body without its title. Every href and src within the site is relative to `address`."""
    sections: tuple[Section, ...]
    links: tuple[str, ...]
    """The paths of the pages that this one links to."""
    files: tuple[tuple[str, str], ...]
    """The images and attachments that it uses: each one's path in the project, and its address."""
    gm: bool
    problems: tuple[Problem, ...]
