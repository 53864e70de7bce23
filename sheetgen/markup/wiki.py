"""The pages of one edition."""

from collections.abc import Sequence

from markdown_it import MarkdownIt

from sheetgen.diagnostics import Problem
from sheetgen.load.pages import Edition, Page
from sheetgen.markup.addresses import page_addresses
from sheetgen.markup.catalog import Catalog
from sheetgen.markup.document import Computed, Document, Entry, Lookup, Section
from sheetgen.markup.titles import name_as_title, stated_title


class Wiki:
    def __init__(self, pages: Sequence[Page], files: Sequence[str], edition: Edition) -> None:
        self.edition = edition
        shown = (p for p in pages if not p.draft and (edition == "gm" or not p.gm) and p.path != "SUMMARY.md")
        self.pages = tuple(sorted(shown, key=lambda page: page.path))
        self._pages = {page.path: page for page in self.pages}
        problems: list[Problem] = []
        self._addresses = page_addresses(self.pages, problems)
        self.problems = tuple(problems)
        self._catalog = Catalog(pages, files, self._addresses)
        self.summary: tuple[Entry, ...] | None = None

    def page(self, path: str) -> Page:
        return self._pages[path]

    def address(self, path: str) -> str:
        return self._addresses[path]

    def title(self, path: str) -> str:
        return stated_title(self._pages[path]) or name_as_title(self._pages[path])

    def find(self, target: str, from_path: str = "") -> Page | None:
        return self._pages.get(self._catalog.find(target, from_path) or "")

    def render(self, page: Page, computed: Computed) -> Document:
        html = MarkdownIt("js-default").render(page.text)
        title, lookups = self.title(page.path), (Lookup("source", (), repr(page)),)
        sections = (Section(1, "", title, page.text),)
        return Document(page.path, self.address(page.path), title, html, sections, (), (), page.gm, (), lookups)

    def still_holds(self, document: Document, computed: Computed) -> bool:
        """Whether rendering the page now would give this document again."""
        return document.lookups[0].answer == repr(self._pages.get(document.path))
