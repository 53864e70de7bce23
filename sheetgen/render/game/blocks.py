"""Answers a page's requests for tables, charts and values."""

from dataclasses import dataclass

from sheetgen.diagnostics import Place
from sheetgen.load.pages import Edition, Page
from sheetgen.load.project import Project


@dataclass(frozen=True)
class Calculator:
    """The `Computed` of a project. `pdfs` tells whether there are PDFs to link to."""

    project: Project
    edition: Edition
    pdfs: bool

    def block(self, source: str, page: Page, place: Place, root: str) -> str:
        return ""

    def inline(self, code: str, page: Page, place: Place) -> str | None:
        return None
