"""A card for each row of the tables on a page."""

import re
from collections.abc import Iterator
from html import escape
from itertools import pairwise, zip_longest
from pathlib import Path

from bs4 import Tag

from sheetgen.render.paper.cards import Deck, Face
from sheetgen.render.paper.chapters import Chapter
from sheetgen.render.paper.elements import HEADINGS, classes, parse
from sheetgen.render.paper.prose import adapt

# In characters.
_TITLE, _FACT = 60, 28
_ROLL = re.compile(r"[\d\s+\-–−≤≥<>]+")


def _text(tag: Tag | None) -> str:
    return " ".join(tag.get_text().split()) if tag else ""


def decks_on(page: Chapter, root: Path) -> Iterator[Deck]:
    """Each is named after the heading above its table."""
    body = parse(page.html)
    adapt(body, root, page.address, {address: path for path, address in page.files})
    for link in body.select("a:not(.external)"):
        link.unwrap()
    for chance in body.select(".chance"):
        chance.extract()
    for table in body.find_all("table"):
        name = _text(table.find("caption") or table.find_previous(HEADINGS)) or page.title
        labels = [_text(cell) for cell in table.select("thead > tr:last-child > *")]
        rows = [list(row.find_all(["td", "th"], recursive=False)) for row in table.select("tr:not(thead > tr)")]
        if table.find_parent(class_="across"):
            rows = [list(column) for column in zip_longest(table.select("thead th"), *rows)][1:]
            labels = [_text(row.find(True)) for row in table.find_all("tr")]
        entries = [entry for row in rows for entry in _entries([cell for cell in row if cell], labels)]
        prose = {label for entry in entries for label, cell in entry if len(_text(cell)) > _FACT or cell.find("img")}
        if faces := tuple(_face(entry, name, prose | {""}) for entry in entries if entry):
            yield Deck(name, faces)


def _entries(row: list[Tag], labels: list[str]) -> Iterator[list[tuple[str, Tag]]]:
    """A dice table may have several side by side in one row."""
    cells = [(labels[at] if at < len(labels) else "", cell) for at, cell in enumerate(row)]
    starts = [at for at, cell in enumerate(row) if at and "dice-range" in classes(cell)]
    for start, end in pairwise([0, *(starts if row and "dice-range" in classes(row[0]) else []), len(row)]):
        yield [(label, cell) for label, cell in cells[start:end] if _text(cell) or cell.find("img")]


def _face(cells: list[tuple[str, Tag]], deck: str, long: set[str]) -> Face:
    """`long` are the labels of the columns that hold sentences or pictures."""
    roll = ""
    if len(cells) > 1 and ("dice-range" in classes(cells[0][1]) or _ROLL.fullmatch(_text(cells[0][1]))):
        (label, cell), *cells = cells
        roll = f"{label}: {_text(cell)}" if label else _text(cell)
    named = next((at for at, (_, cell) in enumerate(cells) if _text(cell)), 0)
    title = _text(cells[named][1])
    if len(title) > _TITLE or title.endswith(".") or cells[named][1].find("img"):
        title, long = cells[named][0] or deck, long | {cells[named][0]}
    else:
        del cells[named]
    facts = [(label, cell) for label, cell in cells if label not in long]
    prose = [(label, cell) for label, cell in cells if label in long]
    several = sum(bool(_text(cell)) for _, cell in prose) > 1
    body = "".join(
        f"<p>{f'<b>{escape(label)}.</b> ' * bool(label and several and _text(cell))}{cell.decode_contents()}</p>"
        for label, cell in prose
    )
    return Face(title, roll, tuple((label, cell.decode_contents()) for label, cell in facts), body)
