"""Everything that a project prints."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from sheetgen.diagnostics import Problem
from sheetgen.load.pages import Edition
from sheetgen.load.project import Project
from sheetgen.load.settings import Paper
from sheetgen.markup.document import Document
from sheetgen.render.paper.layout import Layout, Look
from sheetgen.render.paper.piece import Piece

if TYPE_CHECKING:
    from sheetgen.markup.wiki import Wiki


def pieces(
    project: Project, wiki: "Wiki", documents: Mapping[str, Document], edition: Edition, paper: Paper
) -> tuple[list[Piece], list[Problem]]:
    """`documents` are by their page's path."""
    look = Look.of(project.settings, paper)
    chosen = [documents[path] for path in project.settings.print.handouts if path in documents]
    found = [
        Piece(f"handout-{n}", page.title, "Handout", "", Layout(page.title, page.html, look), page.gm)
        for n, page in enumerate(chosen, 1)
    ]
    return [piece for piece in found if edition == "gm" or not piece.gm], []
