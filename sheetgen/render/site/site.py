"""Every file of the site but its PDFs, their thumbnails and the pages' own images."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote

from sheetgen.load.pages import Edition
from sheetgen.load.project import Project
from sheetgen.markup.addresses import href
from sheetgen.markup.document import Document
from sheetgen.markup.wiki import Wiki
from sheetgen.render.site import indexes
from sheetgen.render.site.assets import Assets
from sheetgen.render.site.navigation import NOT_FOUND, Navigation
from sheetgen.render.site.outline import Node
from sheetgen.render.site.output import Output
from sheetgen.render.site.views import Link, Offer, PageView, SiteView, page_output

BACKLINKS_SHOWN = 12
GRANDCHILDREN_SHOWN = 8
NOTE_LENGTH = 130


@dataclass(frozen=True)
class Download:
    address: str
    title: str
    kind: str
    group: str
    pages: int
    size: int
    """In bytes."""
    thumbnail: str | None
    gm: bool


def _file_size(size: int) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 999_500 else f"{max(round(size / 1e3), 1)} kB"


def _way(source: Node, address: str) -> str:
    return href(address, source.address.rpartition("/")[0])


def _contents(document: Document) -> tuple[Link, ...]:
    """The two highest levels of heading."""
    headings = [part for part in document.sections if part.id and part.heading]
    levels = sorted({part.level for part in headings})[:2]
    groups: list[tuple[int, Link, list[Link]]] = []
    for part in headings:
        if part.level in levels:
            link = Link(part.heading, "#" + quote(part.id))
            if groups and part.level > groups[-1][0]:
                groups[-1][2].append(link)
            else:
                groups.append((part.level, link, []))
    return tuple(replace(link, children=tuple(inner)) for _, link, inner in groups) if len(headings) > 1 else ()


class Site:
    def __init__(
        self,
        project: Project,
        wiki: Wiki,
        documents: Mapping[str, Document],
        downloads: Sequence[Download],
        edition: Edition,
    ) -> None:
        self._folder, self._documents = project.root, documents
        self._downloads = [download for download in downloads if edition == "gm" or not download.gm]
        self._navigation = navigation = Navigation(project, wiki, documents)
        self._assets = Assets(project)
        self.problems = (*navigation.problems, *self._assets.problems)
        home, settings = navigation.home, project.settings
        self._downloads_page = Node("Downloads", navigation.claim("downloads"))
        if self._downloads:
            home.adopt(self._downloads_page)
        title = settings.title or (home.title if home.page else "Rules")
        if not home.page:
            home.title = title
        self._view = SiteView(
            title, settings.language, settings.site.address, self._assets.logo, settings.site.footer, edition == "gm"
        )

    def outputs(self) -> Iterator[Output]:
        home = self._navigation.home
        nodes = [node for node in home.walk() if not node.external]
        backlinks = self._backlinks(nodes)
        order = [node for node in nodes if not node.hidden and not any(above.hidden for above in node.ancestors())]
        neighbours = {node: pair for node, *pair in zip(order, [None, *order], [*order[1:], None], strict=False)}
        for node in nodes:
            yield self._page(node, backlinks.get(node.page.path, []) if node.page else [], *neighbours.get(node, ()))
        lost = None
        if own := self._navigation.not_found:
            lost = self._document(own)
            yield self._page(own, [])
        view = PageView(NOT_FOUND, lost.title if lost else "Page not found")
        yield page_output(self._folder, "site/404.html", self._view, view, lost.html if lost else "")
        yield indexes.menu(home, self._documents)
        yield indexes.search_index(nodes, self._documents)
        yield indexes.previews(self._documents)
        if self._view.address:
            yield indexes.sitemap(self._view.address, (node.address for node in nodes))
        yield from self._assets.outputs()

    def _document(self, node: Node) -> Document | None:
        return self._documents[node.page.path] if node.page else None

    def _backlinks(self, nodes: list[Node]) -> dict[str, list[Node]]:
        sources = defaultdict(list)
        for node in nodes:
            if document := self._document(node):
                for path in set(document.links) - {document.path}:
                    sources[path].append(node)
        return sources

    def _link(self, source: Node, target: Node) -> Link:
        address = target.address if target.external else _way(source, target.address)
        document = self._document(target)
        return Link(target.title, address, bool(document and document.gm))

    def _note(self, node: Node) -> str:
        """The page's `description`, or the start of a paragraph that opens it."""
        if not node.page:
            return ""
        text = node.page.meta.get("description")
        if not isinstance(text, str) or not text:
            opening = re.match(r"\s*<p>(.{40,}?)</p>", self._documents[node.page.path].html[:4000], re.DOTALL)
            prose = opening[1] if opening and "</p>" not in opening[1] else ""
            text = html.unescape(re.sub("<[^>]*>", "", prose.replace("<br", " <")))
        text = " ".join(text.split())
        return text if len(text) <= NOTE_LENGTH else text[:NOTE_LENGTH].rsplit(" ", 1)[0].rstrip(",;:.") + "…"

    def _listing(self, source: Node, parent: Node) -> tuple[Link, ...]:
        links = []
        for child in parent.children:
            inner = tuple(self._link(source, node) for node in child.children[:GRANDCHILDREN_SHOWN])
            more = len(child.children) - len(inner)
            links.append(replace(self._link(source, child), note=self._note(child), children=inner, more=more))
        return tuple(links)

    def _offers(self, source: Node) -> tuple[tuple[str, tuple[Offer, ...]], ...]:
        groups = defaultdict(list)
        for item in self._downloads:
            thumbnail = _way(source, item.thumbnail) if item.thumbnail else ""
            link = _way(source, item.address)
            offer = Offer(item.title, link, item.kind, item.pages, _file_size(item.size), thumbnail, item.gm)
            groups[item.group].append(offer)
        return tuple((group, tuple(groups[group])) for group in sorted(groups, key=bool))

    def _page(self, node: Node, sources: list[Node], before: Node | None = None, after: Node | None = None) -> Output:
        document = self._document(node)
        view = PageView(
            node.address,
            document.title if document else node.title,
            self._note(node),
            bool(document and document.gm),
            breadcrumbs=tuple(self._link(node, above) for above in node.ancestors())[::-1],
            contents=_contents(document) if document else (),
            children=self._listing(node, node),
            backlinks=tuple(self._link(node, source) for source in sources[:BACKLINKS_SHOWN]),
            more_backlinks=max(len(sources) - BACKLINKS_SHOWN, 0),
            previous=before and self._link(node, before),
            next=after and self._link(node, after),
            downloads=self._offers(node) if node is self._downloads_page else (),
        )
        template = "site/downloads.html" if view.downloads else "site/page.html"
        return page_output(self._folder, template, self._view, view, document.html if document else "")
