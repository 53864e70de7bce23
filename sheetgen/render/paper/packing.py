"""Sorts a board's panels into bands across the page, each with as many columns as its tables allow."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from sheetgen.render.paper import tables
from sheetgen.render.paper.columns import Measure
from sheetgen.render.paper.elements import parse

_SHORT_PANEL = 900
"""In characters: a longer one may be divided between columns."""


class SetPanel(NamedTuple):
    title: str
    html: Markup
    whole: bool


def pack(panels: Sequence[tuple[str, str]], width: float, most: int) -> list[tuple[int, list[SetPanel]]]:
    """Each band's number of columns, `most` first, and its panels in their order. `width` is in millimetres."""
    bands: dict[int, list[SetPanel]] = {}
    for title, html in panels:
        body = parse(html)
        for hidden in body.find_all(hidden=True):
            hidden.extract()
        found = body.find_all("table")
        wanted = max(map(tables.width_wanted, found), default=0)
        count = next((count for count in range(most, 1, -1) if wanted <= Measure(width, count).column), 1)
        for table in found:
            tables.fit(table, Measure(width, count).column)
        whole = len(found) < 2 and len(body.get_text()) < _SHORT_PANEL
        bands.setdefault(count, []).append(SetPanel(title, Markup(str(body)), whole))
    return sorted(bands.items(), reverse=True)
