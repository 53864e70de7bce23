"""A book's chapters, and how they are gathered into galleys that can be laid out apart."""

import copy
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bs4 import Tag

from sheetgen.markup.document import Document
from sheetgen.render.paper.elements import HEADINGS, blocks, parse

# Weights are in characters of running text, of which a page in two columns holds about this many.
PAGE_WEIGHT = 5000
_CELL, _BLOCK, _PICTURE = 22, 45, 1200
_OWN_PAGE, _GALLEY, _LONGEST = PAGE_WEIGHT // 2, PAGE_WEIGHT * 5, PAGE_WEIGHT * 40
_GM_MARK = re.compile(r'<\w+ class="[^"]*\bgm-(?:mark|only|link)\b')


@dataclass(frozen=True)
class Chapter:
    """A page of the wiki or, with no `html`, the title of a group of them."""

    title: str
    depth: int = 0
    path: str = ""
    address: str = ""
    html: str = ""
    headings: tuple[tuple[int, str, str], ...] = ()
    """Each one's level, id and text."""
    files: tuple[tuple[str, str], ...] = ()
    """Each image's path in the project, and its address."""
    columns: int = 2
    gm: bool = False
    """Whether any of it is for the GM only."""

    @classmethod
    def of(cls, document: Document, columns: int, depth: int = 0) -> "Chapter":
        headings = tuple((part.level, part.id, part.heading) for part in document.sections if part.id)
        html, files = document.html.strip(), document.files
        gm = document.gm or _GM_MARK.search(html) is not None
        return cls(document.title, depth, document.path, document.address, html, headings, files, columns, gm)


@dataclass(frozen=True)
class Passage:
    """A chapter, or a part of a long one."""

    number: int
    chapter: Chapter
    opening: str
    """How its title is set: `page` at the top of a new one, `run-on` below the last chapter, or not at all."""
    part: str = ""
    """The title of the group that it belongs to."""
    also: tuple[int, ...] = ()
    """The groups with no text of their own that start here."""


def weight(html: str, cell: int = _CELL) -> int:
    """The work of laying it out."""
    text = len(re.sub(r"<svg.*?</svg>|<[^>]*>", "", html, flags=re.DOTALL))
    cells, others = len(re.findall(r"<t[dh]\b", html)), len(re.findall(r"<(?:p|li|h[2-6]|tr)\b", html))
    return text + cell * cells + _BLOCK * others + _PICTURE * len(re.findall(r"<(?:img|svg)\b", html))


def extent(html: str) -> float:
    """About how many pages of two columns it fills. A cell takes far more work than room."""
    return weight(html, cell=0) / PAGE_WEIGHT * 0.9


def _shorter(block: Tag) -> Iterator[str]:
    """A very long table or list as several."""
    html = str(block)
    holder = block if block.name in ("ul", "ol") else block.find("tbody")
    if not holder or (whole := weight(html)) <= _LONGEST or holder.select_one("[rowspan]"):
        yield html
        return
    rows = [row.extract() for row in holder.find_all(True, recursive=False)]
    step, first = max(1, len(rows) * _LONGEST // 2 // whole), str(holder.get("start", "1"))
    for start in range(0, len(rows), step):
        part = copy.copy(block)
        inner = part.find("tbody") or part
        inner.extend(rows[start : start + step])
        if inner.name == "ol" and first.isdecimal():
            inner["start"] = str(int(first) + start)
        yield str(part)


def _divide(html: str) -> list[str]:
    """WeasyPrint's time and memory grow faster than a document's length, so a very long page is cut at headings."""
    if (whole := weight(html)) <= _LONGEST:
        return [html]
    aim = whole / (whole // (_LONGEST * 0.7) + 1)
    parts: list[list[str]] = [[]]
    used, after_heading = 0, False
    for block in blocks(parse(html)):
        due = aim * (0.8 + 0.15 * (int(block.name[1]) - 2)) if block.name in HEADINGS else _LONGEST
        for at, text in enumerate(_shorter(block)):
            if (used >= due and not after_heading) or at:
                parts.append([])
                used = 0
            parts[-1].append(text)
            used += weight(text)
        after_heading = block.name in HEADINGS
    return ["".join(part) for part in parts]


def passages(chapters: Sequence[Chapter]) -> Iterator[Passage]:
    """Short pages follow each other without a break, so that a bestiary does not print a leaf for each beast."""
    trail: list[Chapter] = []
    waiting: list[int] = []
    filled = 0
    for number, chapter in enumerate(chapters):
        trail = [*(above for above in trail if above.depth < chapter.depth), chapter]
        following = chapters[number + 1].depth if number + 1 < len(chapters) else 0
        if not chapter.html and following > chapter.depth:
            waiting.append(number)
            continue
        size = weight(chapter.html)
        starts_part = bool(waiting) or following > chapter.depth
        due = filled >= _GALLEY * 2 or (filled >= _OWN_PAGE / 2 and (starts_part or size >= _OWN_PAGE))
        opening = "page" if due or number == len(waiting) else "run-on"
        filled = size + _BLOCK * 6 + (0 if opening == "page" else filled)
        part = trail[-2].title if len(trail) > 1 else ""
        for at, html in enumerate(_divide(chapter.html)):
            own = replace(chapter, html=html)
            yield Passage(number, own, "", part) if at else Passage(number, own, opening, part, tuple(waiting))
        waiting = []


def galleys(chapters: Sequence[Chapter]) -> list[list[Passage]]:
    """Each starts on a new page. They do not depend on the number of workers, so neither does the book."""
    found: list[list[Passage]] = []
    used = 0
    for passage in passages(chapters):
        size = weight(passage.chapter.html)
        if not found or not passage.opening or (passage.opening == "page" and used + size / 2 >= _GALLEY):
            found.append([])
            used = 0
        found[-1].append(passage)
        used += size
    return found
