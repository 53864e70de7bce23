"""What goes on one sheet, and how much room is left to write in. Lengths are in ems of the sheet's type."""

import math
from dataclasses import dataclass

from sheetgen.render.paper.layout import Look
from sheetgen.render.sheets import remarks, tiles
from sheetgen.render.sheets.measures import width_of
from sheetgen.render.sheets.reference import reference
from sheetgen.render.sheets.skill_rows import usual_dice
from sheetgen.render.sheets.skill_tables import skill_tables
from sheetgen.rules.audit import Audit
from sheetgen.rules.game import Game

# These repeat sheet.css. One that is a little out costs a spare line or a second layout, and never a word.
_MARGINS_MM, _POINTS, _LARGE_POINTS = (24, 26), 9, 16
_HEAD, _PORTRAIT, _TILES, _HEADING, _TYPE, _PADDING, _RULED = 11.8, 10, 6.3, 2.8, 1.2, 0.53, 1.7
_SNUG_SAVES, _CROWDED_SAVES = 6, 26
_NARROWER_TYPE = 1.06
"""How much more goes on a line in any theme but `modern`."""
_SIDE_BY_SIDE, _FIELD_LINES = 14, 12
"""The most lines of gear or notes to set in half the width, and of text in one form field."""


@dataclass(frozen=True)
class Page:
    width: float
    height: float
    large_print: bool

    @classmethod
    def of(cls, look: Look, large_print: bool) -> "Page":
        em = (_LARGE_POINTS if large_print else _POINTS) * 25.4 / 72
        width, height = ((side - margins) / em for side, margins in zip(look.portrait, _MARGINS_MM, strict=True))
        return cls(width * (1 if look.theme == "modern" else _NARROWER_TYPE), height, large_print)


def _lines(text: str, width: float) -> int:
    return sum(max(1, math.ceil(width_of(line) / width)) for line in text.splitlines())


class Contents:
    """With no `audit`, a blank sheet."""

    def __init__(self, game: Game, audit: Audit | None, page: Page, gm: bool, fillable: bool) -> None:
        self.game, self.audit, self.page, self.fillable = game, audit, page, fillable
        character = audit.character if audit else None
        self.name, self.concept = (character.name, character.concept) if character else ("", "")
        self.gear, self.notes = ("\n".join(character.gear), character.notes.strip()) if character else ("", "")
        self.secret = character.secret.strip() if character and gm else ""
        self.identity = tiles.identity(game, audit, page.width - _PORTRAIT * (not page.large_print))
        self.figures = tiles.figures(game, audit, page.width)
        self.skills = skill_tables(game, audit, page.width, fillable)
        self.traits = list(remarks.traits(game, audit))
        self.waivers, self.house_rules = remarks.waivers(audit), remarks.house_rules(game)
        self.written = _lines(self.gear, page.width * 0.34), _lines(self.notes, page.width * 0.55)
        self.stacked = page.large_print or max(self.written) > _SIDE_BY_SIDE
        best = max((held.rank or 0 for held in audit.standing.skills.values()), default=0) if audit else 0
        shelves = reference(game, page.width, max(best + 1, *game.skills.shown), not audit)
        self.corner = shelves[-1] if shelves[-1].slight and not self.stacked else None
        self.reference = shelves[:-1] if self.corner else shelves
        self.spare_lines, self.fits = self._fitted()

    def _depth(self) -> float:
        """With no spare lines for skills, and one for notes."""
        width = self.page.width
        depth = _HEAD + _HEADING * (len(self.identity) - 1) + _TILES * len(self.figures)
        for table in self.skills:
            rows = sum(len(rows) * _PADDING + bool(group) * 1.5 for group, rows in table.groups)
            depth += _HEADING + max(2.6, table.rise * 0.9) + rows + table.lines * _TYPE
        lines = sum(_lines(f"{one.name} {one.kind} {one.about}", width / 2) for one in self.traits)
        depth += _HEADING + math.ceil(lines / 2) * 1.5 if self.traits else 0
        notices = (" ".join(map(" ".join, self.waivers)), " ".join(self.house_rules), self.secret)
        depth += sum(1.4 + _TYPE * _lines(text, width - 8) for text in notices if text)
        depth += sum(_HEADING + shelf.depth * _TYPE for shelf in self.reference)
        gear, notes = ((max(lines, 1) + 1) * _RULED + _HEADING for lines in self.written)
        return depth + max(notes, gear + (_HEADING + self.corner.depth * _TYPE if self.corner else 0))

    def _fitted(self) -> tuple[int, tuple[str, ...]]:
        """How many lines to leave for new skills, and the ever tighter settings to try."""
        least, most = (2, 8) if self.audit else (7, 18)
        open_tables = sum(bool(table.unused) for table in self.skills)
        room = self.page.height - self._depth()
        spare = max(least, min(most, int(room * 0.5 / (1.9 * open_tables or 1))))
        over = spare * 1.9 * open_tables - room
        if self.stacked or over > _CROWDED_SAVES:
            return spare, ("",)
        return spare, ("", "snug", "snug crowded", "")[(over > 1) + (over > _SNUG_SAVES + 2) :]

    def _passages(self, text: str) -> list[str]:
        return remarks.passages(text, _FIELD_LINES, self.page.width) if self.fillable else [text] * bool(text)

    def values(self) -> dict[str, object]:
        """All that the template is given: text, and tuples of it."""
        game, dice = self.game, usual_dice(self.game, self.game.main_check)
        initial = next(filter(str.isalnum, self.name or game.name), "").upper()
        return {
            "game": game.name,
            "referee": game.referee,
            "credit": remarks.credit(game),
            "emblem": dice if 0 < len(dice) <= len("d100") else initial,
            "name": self.name,
            "concept": self.concept,
            "identity": self.identity,
            "figures": self.figures,
            "skills": self.skills,
            "spare_lines": self.spare_lines,
            "traits": self.traits,
            "waivers": self.waivers,
            "house_rules": self.house_rules,
            "secret": self._passages(self.secret),
            "reference": self.reference,
            "corner": self.corner.panels[0] if self.corner else None,
            "gear": self._passages(self.gear),
            "notes": self._passages(self.notes),
            "stacked": self.stacked,
            "fillable": self.fillable,
        }
