"""Places small pages on sheets of paper."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pikepdf
from pikepdf import Dictionary, Name

from sheetgen.render.paper.binding import new_pdf, pdf_bytes
from sheetgen.render.paper.piece import Printed

POINTS_PER_MM = 72 / 25.4
Point = tuple[float, float]


@dataclass(frozen=True)
class Side:
    """One side of a sheet. Positions are in millimetres from its bottom left."""

    pages: Sequence[tuple[int, Point]]
    """The number of each small page, counted from 0, and where its bottom left corner goes."""
    lines: Sequence[tuple[Point, Point]] = ()


def impose(small: Printed, sides: Iterable[Side], size: Point, title: str, language: str) -> Printed:
    """For printing on both sides, turning the sheet about its upright edge."""
    pdf, (width, height) = new_pdf(title, language), size
    preferences = pdf.Root.ViewerPreferences
    preferences.Duplex = Name.DuplexFlipShortEdge if width > height else Name.DuplexFlipLongEdge
    preferences.PrintScaling = Name("/None")
    with pikepdf.open(io.BytesIO(small.pdf)) as source:
        forms = [pdf.copy_foreign(page.as_form_xobject()) for page in source.pages]
        for side in sides:
            sheet = pdf.add_blank_page(page_size=(width * POINTS_PER_MM, height * POINTS_PER_MM))
            sheet.obj.Resources = Dictionary(XObject={f"/P{number}": forms[number] for number, _ in side.pages})
            drawing = [f"q 1 0 0 1 {_points(corner)} cm /P{number} Do Q" for number, corner in side.pages]
            drawing += [f"0.3 w {_points(start)} m {_points(end)} l S" for start, end in side.lines]
            sheet.obj.Contents = pdf.make_stream("\n".join(drawing).encode())
        return Printed(pdf_bytes(pdf), len(pdf.pages), small.problems)


def _points(point: Point) -> str:
    return " ".join(f"{length * POINTS_PER_MM:.3f}" for length in point)


def folded(pages: int, half: float) -> list[Side]:
    """The sheets of a booklet, outermost first. Any blank pages fall at its end."""
    total = pages + -pages % 4
    spreads = [(total - 1 - at, at) if at % 2 == 0 else (at, total - 1 - at) for at in range(total // 2)]
    return [
        Side([(number, (half * place, 0)) for place, number in enumerate(spread) if number < pages])
        for spread in spreads
    ]
