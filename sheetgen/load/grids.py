"""The cells of a CSV file or a workbook, as text."""

import csv
import datetime
import io
import posixpath
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from sheetgen.diagnostics import Fault, Place
from sheetgen.load.text import MAX_FILE_BYTES, read_bytes, read_text

TEXT = (".csv", ".tsv")
WORKBOOKS = (".xlsx", ".ods")
MAX_CELLS = 2_000_000
"""In one sheet, from A1 to its farthest cell."""
MAX_UNPACKED_BYTES = 50_000_000

_END = "\0"
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?r="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>')
_FAILED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>]* t="e"[^<>/]*>(?:<f[^<]*(?:</f>)?)?<v>(#[!-;?-Z]+)<')
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff]")


class Date(str):
    """A cell that the spreadsheet holds as a date."""


@dataclass(frozen=True)
class Grid:
    sheet: str
    """Empty where the file has only one."""
    rows: list[list[str]]


def column_letters(number: int) -> str:
    return (column_letters((number - 1) // 26) if number > 26 else "") + chr(ord("A") + (number - 1) % 26)


def read_grids(path: Path, name: str, encoding: str, merit: Callable[[list[list[str]]], int]) -> list[Grid]:
    """`merit` tells how much sense some rows make, which decides what separates a text file's cells."""
    if path.suffix.lower() in WORKBOOKS:
        return _sheets(read_bytes(path))
    text = read_text(path, encoding)
    declared = re.match(r'"?sep=([^\w\s"]|\t)"?[,;\t ]*\n', text, re.IGNORECASE)
    body = text[declared.end() :] if declared else text
    csv.field_size_limit(MAX_FILE_BYTES + 1)
    separator = declared[1] if declared else max(",;\t|", key=lambda mark: merit(_split(body[:50_000], mark)))
    *rows, last = _split(f"{body}\n{_END}", separator)
    if last != [""]:
        message = f"A quote opens in row {len(rows) + 1}, column {column_letters(len(last))}, and is never closed."
        hint = 'Close it. Within a quoted cell, write each " twice.'
        raise Fault("csv-syntax", message, hint, place=Place(name, len(rows) + 1, len(last)))
    return [Grid("", rows)]


def _split(text: str, separator: str) -> list[list[str]]:
    return [[*map(_tidy, row)] for row in csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)]


def _tidy(cell: str) -> str:
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", "\n".join(cell.splitlines()))).strip()
    # The apostrophe is how a spreadsheet is told that this is text.
    return text[1:] if re.match(r"'([-=+@＝＋－＠]|[\d/-]+$)", text) else text


def _text(cell: object) -> str:
    if isinstance(cell, datetime.date):
        return Date(f"{cell:%Y-%m-%d}")
    if isinstance(cell, datetime.time):
        cell = datetime.timedelta(hours=cell.hour, minutes=cell.minute, seconds=cell.second)
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")
    return f"{cell:.15g}" if isinstance(cell, float) else _tidy(str(cell))


def _sheets(data: bytes) -> list[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _refuse_huge(archive := zipfile.ZipFile(io.BytesIO(data)))
        parts = _sheet_parts(archive)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        grids = []
        for name in names:
            sheet = book.get_sheet_by_name(name)
            _within_limit(*(end + 1 for end in sheet.end or (0, 0)))
            rows = [[*map(_text, row)] for row in sheet.to_python(skip_empty_area=False)]
            for letters, row, code in _FAILED_CELL.findall(archive.read(parts[name])) if name in parts else ():
                _put(rows, *_position(letters, row), code.decode())
            grids.append(Grid(name if len(names) > 1 else "", rows))
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, RuntimeError, ValueError, ElementTree.ParseError):
        message = "This is not a workbook that can be read: it is damaged, has a password, or is another kind of file."
        raise Fault("unreadable-file", message, "Open it in a spreadsheet, and save it as XLSX, ODS or CSV.") from None
    return grids


def _refuse_huge(archive: zipfile.ZipFile) -> None:
    """The reader sets aside memory for every cell up to the farthest, before it can be asked how many there are."""
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        message = f"The workbook unpacks to more than the limit of {MAX_UNPACKED_BYTES // 1_000_000} MB."
        raise Fault("file-too-large", message, "Copy the roster into a workbook of its own.")
    for part in archive.namelist():
        if "worksheets/" in part and (cells := [_position(*at) for at in _FILLED_CELL.findall(archive.read(part))]):
            _within_limit(max(row for row, _ in cells), max(column for _, column in cells))


def _position(letters: bytes, row: bytes) -> tuple[int, int]:
    return int(row), sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _sheet_parts(archive: zipfile.ZipFile) -> dict[str, str]:
    """Each sheet's file within an XLSX, in which to seek failed formulas: the reader gives them as empty cells."""
    book, links = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
    if not {book, links} <= (present := set(archive.namelist())):
        return {}
    targets = {one.get("Id"): one.get("Target", "") for one in ElementTree.fromstring(archive.read(links))}
    parts = {
        sheet.get("name", ""): posixpath.join("xl", targets.get(link, "")).lstrip("/")
        for sheet in ElementTree.fromstring(archive.read(book)).iterfind(".//{*}sheet")
        for key, link in sheet.items()
        if key.endswith("}id")
    }
    return {name: part for name, part in parts.items() if part in present}


def _put(rows: list[list[str]], row: int, column: int, text: str) -> None:
    if 0 < row <= len(rows):
        cells = rows[row - 1]
        cells += [""] * (column - len(cells))
        cells[column - 1] = text


def _within_limit(rows: int, columns: int) -> None:
    if rows * columns > MAX_CELLS:
        message = f"A sheet reaches row {rows:,} and column {column_letters(columns)}: more than {MAX_CELLS:,} cells."
        raise Fault("too-many-values", message, "Clear the stray cells, or copy the roster into a workbook of its own.")
