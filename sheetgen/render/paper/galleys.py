"""The work on a book that is handed to the press: laying out one galley of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from markupsafe import Markup

from sheetgen.render.paper.chapters import Passage
from sheetgen.render.paper.columns import Measure, set_out
from sheetgen.render.paper.elements import parse
from sheetgen.render.paper.engine import END, Proof, typeset
from sheetgen.render.paper.layout import Layout
from sheetgen.render.paper.prose import adapt
from sheetgen.render.paper.references import anchor, link_up
from sheetgen.render.templating import fill


@dataclass(frozen=True)
class Galley:
    root: str
    layout: Layout
    """If there are passages, they are its body."""
    passages: Sequence[Passage] = ()
    widths: tuple[float, float] = (0, 0)
    """Of text in one column and in two, in millimetres."""
    chapters: Mapping[str, tuple[int, int]] | None = None
    words: Mapping[str, str] | None = None


def chapter_html(galley: Galley, passage: Passage) -> str:
    chapter, root, words = passage.chapter, Path(galley.root), galley.words or {}
    body = parse(chapter.html)
    adapt(body, root, chapter.address, {address: path for path, address in chapter.files})
    link_up(body, passage.number, chapter.address, galley.chapters or {}, words)
    measure = Measure(galley.widths[chapter.columns - 1], chapter.columns)
    return fill(
        root,
        "print/chapter.html",
        passage=passage,
        chapter=chapter,
        words=words,
        anchor=anchor(passage.number),
        also=[anchor(number) for number in passage.also],
        body=Markup(set_out(body, measure, passage.opening == "page")),
    )


def lay_out(galley: Galley) -> Proof:
    if not galley.passages:
        return typeset(galley.root, galley.layout)
    chapters = [passage.chapter for passage in galley.passages]
    bodies: list[str] = []
    for passage in galley.passages:
        html = chapter_html(galley, passage)
        bodies.append(bodies.pop() + html if passage.opening == "run-on" else html)
    first, *further = (f'{body}<div id="{END}"></div>' for body in bodies)
    layout = replace(
        galley.layout,
        body=first,
        images=tuple(path for chapter in chapters for path, _ in chapter.files),
        sources=tuple(chapter.path for chapter in chapters if chapter.path),
    )
    return typeset(galley.root, layout, *further)
