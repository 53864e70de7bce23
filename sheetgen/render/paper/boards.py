"""Quick references and GM screens: titled panels, packed into columns."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from sheetgen.render.paper.layout import Layout, Look
from sheetgen.render.paper.piece import Press, Printed

_MARGINS = 24
"""Left and right together, in millimetres, as in board.css."""


@dataclass(frozen=True)
class Board:
    """A `Recipe`. It is set in the largest type that keeps it to one page, and goes on to more if none does."""

    title: str
    form: Literal["reference", "screen"]
    """A reference is upright, and a screen lies on its side."""
    panels: tuple[tuple[str, str], ...]
    """Each one's title and its trusted HTML."""
    look: Look
    credit: str = ""
    sources: tuple[str, ...] = ()

    @property
    def files(self) -> tuple[str, ...]:
        return self.look.fonts

    def make(self, root: str, press: Press) -> Printed:
        return press(_print_board, [(root, self)])[0]


def _print_board(job: tuple[str, Board]) -> Printed:
    from sheetgen.render.paper.engine import typeset
    from sheetgen.render.paper.packing import pack
    from sheetgen.render.paper.words import words_in
    from sheetgen.render.templating import fill

    root, board = job
    look, upright = board.look, board.form == "reference"
    size, words = look.portrait if upright else look.landscape, words_in(Path(root), look.language)
    bands = pack(board.panels, size[0] - _MARGINS, 2 if upright else 3)
    body = fill(Path(root), "print/board.html", board=board, bands=bands, words=words)
    fits = tuple(f"{board.form} {name}" for name in ("large", "medium", "small"))
    title, styles = f"{board.title}: {words[board.form]}", ("print/prose.css", "print/board.css")
    return typeset(root, Layout(title, body, look, styles, sources=board.sources, size=size, fits=fits)).printed
