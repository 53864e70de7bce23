"""What the templates are given. Every `href` is relative to the page being made."""

from dataclasses import dataclass
from pathlib import Path

from markupsafe import Markup

from sheetgen.render.site.output import Output, digest, root_of
from sheetgen.render.templating import fill


@dataclass(frozen=True)
class Link:
    title: str
    href: str
    gm: bool = False
    note: str = ""
    children: tuple["Link", ...] = ()
    more: int = 0
    """How many children are not shown."""


@dataclass(frozen=True)
class Offer:
    """A PDF on the downloads page."""

    title: str
    href: str
    kind: str
    pages: int
    size: str
    thumbnail: str
    gm: bool


@dataclass(frozen=True)
class SiteView:
    title: str
    language: str
    address: str
    logo: str
    footer: str
    gm: bool


@dataclass(frozen=True)
class PageView:
    address: str
    title: str
    description: str = ""
    gm: bool = False
    breadcrumbs: tuple[Link, ...] = ()
    contents: tuple[Link, ...] = ()
    children: tuple[Link, ...] = ()
    backlinks: tuple[Link, ...] = ()
    more_backlinks: int = 0
    previous: Link | None = None
    next: Link | None = None
    downloads: tuple[tuple[str, tuple[Offer, ...]], ...] = ()


@dataclass(frozen=True)
class _Filling:
    folder: Path
    template: str
    site: SiteView
    page: PageView
    body: str

    def __call__(self) -> bytes:
        values = {"site": self.site, "page": self.page, "body": Markup(self.body), "root": root_of(self.page.address)}
        return fill(self.folder, self.template, **values).encode()


def page_output(folder: Path, template: str, site: SiteView, page: PageView, body: str = "") -> Output:
    key = digest(template, repr(site), repr(page), body)
    return Output(page.address, key, _Filling(folder, template, site, page, body))
