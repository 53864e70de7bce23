"""Everything that a project prints. Nothing here imports WeasyPrint."""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import replace

from sheetgen.diagnostics import Problem, warning
from sheetgen.load.pages import Edition
from sheetgen.load.project import Project
from sheetgen.load.settings import Paper
from sheetgen.markup.document import Document
from sheetgen.markup.wiki import Wiki
from sheetgen.render.paper.book import Book, handout
from sheetgen.render.paper.cards import Cards
from sheetgen.render.paper.chapters import Chapter
from sheetgen.render.paper.choosing import Chooser
from sheetgen.render.paper.layout import Look
from sheetgen.render.paper.naming import with_unique_names
from sheetgen.render.paper.piece import Piece
from sheetgen.render.sheets.sheet import SheetOptions, sheet_pieces


def pieces(
    project: Project, wiki: Wiki, documents: Mapping[str, Document], edition: Edition, paper: Paper
) -> tuple[list[Piece], list[Problem]]:
    """`documents` are by their page's path."""
    chooser = Chooser(project, wiki, documents)
    look = Look.of(project.settings, paper)
    look = replace(look, fonts=tuple(filter(None, map(chooser.file, look.fonts))))
    problems = chooser.problems
    found = [
        *sheet_pieces(project, SheetOptions(project.root, look, edition == "gm"), problems),
        *_books(chooser, look),
        *_handouts(chooser, look),
        *_page_cards(chooser, look),
    ]
    return list(with_unique_names(piece for piece in found if edition == "gm" or not piece.gm)), problems


def _stem(path: str) -> str:
    folder, name = posixpath.split(posixpath.splitext(path)[0])
    return posixpath.basename(folder) if folder and name.lower() in ("index", "readme") else name


def _handouts(chooser: Chooser, look: Look) -> Iterator[Piece]:
    for path in dict.fromkeys(
        [*chooser.pages(chooser.project.settings.print.handouts), *chooser.asking_for("handout")]
    ):
        recipe = handout(chooser.documents[path], look, chooser.printing(path).columns)
        yield Piece(_stem(path), recipe.title, "Handout", "", recipe, recipe.gm, path)


def _books(chooser: Chooser, look: Look) -> Iterator[Piece]:
    settings = chooser.project.settings
    for asked in settings.print.books:
        title, cover = asked.title or settings.title or "Rules", chooser.file(asked.cover)
        if not (chapters := chooser.chapters(asked)):
            continue
        book, name = Book(title, chapters, look, "book", asked.subtitle, cover), title.replace("/", " ")
        yield Piece(name, title, "Book", "", book, book.gm)
        if asked.booklet:
            booklet = replace(book, form="booklet", chapters=tuple(replace(c, columns=1) for c in chapters))
            yield Piece(f"{name}-booklet", title, "Booklet", "", booklet, book.gm)


def _page_cards(chooser: Chooser, look: Look) -> Iterator[Piece]:
    paths = dict.fromkeys([*chooser.pages(chooser.project.settings.print.cards), *chooser.asking_for("cards")])
    for path in paths:
        page = Chapter.of(chooser.documents[path], 1)
        if "<td" in page.html:
            recipe = Cards(page.title, look, page=page, sources=(path,))
            yield Piece(f"{_stem(path)}-cards", page.title, "Cards", "", recipe, page.gm, path)
        else:
            message, hint = "This page has no table to make cards from.", "Write a table with a row for each card."
            chooser.problems.append(warning(chooser.wiki.page(path).place("print"), "no-cards", message, hint))
