"""The recipe for a sheet that can be typed into."""

from dataclasses import dataclass, replace

from sheetgen.load.bundled import TEMPLATES
from sheetgen.render.paper.layout import Layout, print_layout
from sheetgen.render.paper.piece import Press, Printed

# Of the bundled fonts, the one whose plain figures stand on the line: viewers cannot switch on a font's features.
_TYPING_FONT = TEMPLATES / "fonts/SourceSans3_400Regular.ttf"


@dataclass(frozen=True)
class Fillable:
    layout: Layout

    @property
    def files(self) -> tuple[str, ...]:
        return self.layout.files

    def make(self, root: str, press: Press) -> Printed:
        return press(_print_form, [(root, self.layout)])[0]


def _print_form(job: tuple[str, Layout]) -> Printed:
    from sheetgen.render.sheets.forms import as_form

    printed = print_layout(job)
    return replace(printed, pdf=as_form(printed.pdf, _TYPING_FONT))
