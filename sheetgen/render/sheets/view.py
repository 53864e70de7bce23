"""A sheet's contents as text, ready for the template. With no character, everything is left to be written in."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from sheetgen.diagnostics import Fault, fold
from sheetgen.render.sheets.skill_tables import LETTER
from sheetgen.rules.audit import Audit
from sheetgen.rules.figures import plain
from sheetgen.rules.game import Game
from sheetgen.rules.world import scope_of

_PASSAGE = re.compile(r"(?s).{1,700}(?:\n|$)|.{1,700}\s|.{700}")
"""Short enough to stay on one page, even in large print, which a form field must."""
_LONGEST_FIGURE, _BLANK_TRACK = 7, 2


class Blank(NamedTuple):
    label: str
    text: str
    share: float
    """Of its line, in percent."""


class Score(NamedTuple):
    name: str
    figure: str
    bonus: str | None
    """None where the figure is its own bonus."""


class Pool(NamedTuple):
    name: str
    figures: tuple[tuple[str, str], ...]


class Track(NamedTuple):
    name: str
    boxes: int
    about: str


class Trait(NamedTuple):
    name: str
    kind: str
    about: str
    taken: bool


def _free_fields(game: Game, audit: Audit | None) -> list[tuple[str, str]]:
    own = {fold(name): (name, text) for name, text in (audit.character.fields.items() if audit else ())}
    declared = [(name, own.pop(fold(name), ("", ""))[1]) for name in game.fields]
    return [(name[:1].upper() + name[1:], text) for name, text in (*declared, *own.values())]


def _is_figure(text: str) -> bool:
    return 0 < len(text) <= _LONGEST_FIGURE and any(map(str.isdigit, text))


def identity(game: Game, audit: Audit | None, width: float) -> list[list[Blank]]:
    """Lines of labelled blanks, each as wide as its text needs."""
    wanted = [("Player", audit.character.player if audit else "", 9.0)]
    if game.levels:
        wanted.append(("Level", plain(audit.level) if audit and audit.level is not None else "", 3.5))
    for one in game.details.values():
        wanted.append((one.name, audit.details[one.name] if audit else "", 8 if one.type == "text" else 3.5))
    wanted += ((name, text, 7) for name, text in _free_fields(game, audit) if not _is_figure(text))
    lines: list[list[Blank]] = [[]]
    for label, text, least in wanted:
        need = min(width, max(least, len(label) * LETTER * 1.15, len(text) * LETTER * 1.15) + 1)
        if lines[-1] and sum(blank.share for blank in lines[-1]) + need > width:
            lines.append([])
        lines[-1].append(Blank(label, text, need))
    totals = [sum(blank.share for blank in line) for line in lines]
    return [
        [blank._replace(share=round(100 * blank.share / total, 2)) for blank in line]
        for line, total in zip(lines, totals, strict=True)
    ]


def attributes(game: Game, audit: Audit | None) -> list[Score]:
    lines = {line.attribute.key: (line.score, line.bonus) for line in audit.attributes} if audit else {}
    pairs = ((one.name, *lines.get(key, ("", ""))) for key, one in game.attributes.listed.items())
    return [Score(name, score, bonus if game.attributes.bonus else None) for name, score, bonus in pairs]


def values(game: Game, audit: Audit | None) -> list[Score]:
    worked_out = {one.name: one.value for one in audit.values} if audit else {}
    derived = [Score(one.name, worked_out.get(one.name, ""), None) for one in game.values.values()]
    return derived + [Score(name, text, None) for name, text in _free_fields(game, audit) if _is_figure(text)]


def pools(game: Game, audit: Audit | None) -> Iterator[Pool]:
    for key, pool in game.points.items():
        figures = dict.fromkeys(("Earned", "Spent", "Left"), "")
        if audit and (one := audit.balances.get(key)):
            amounts = {"Earned": one.earned, "Spent": one.spent, "Lost": one.lost, "Left": one.left}
            figures = {name: plain(amount) for name, amount in amounts.items() if amount or name != "Lost"}
        yield Pool(pool.name, tuple(figures.items()))


def tracks(game: Game, audit: Audit | None) -> Iterator[Track]:
    if audit:
        yield from (Track(one.name, int(one.value), one.about) for one in audit.tracks)
        return
    scope = scope_of(game)
    for one in game.tracks.values():
        boxes, about = 4 * _BLANK_TRACK, ""
        with suppress(Fault):
            about = one.about.text(scope)
            boxes = one.formula.whole(scope) + _BLANK_TRACK * (one.formula.node.kind != "literal")
        yield Track(one.name, min(boxes, 200), about)


def traits(game: Game, audit: Audit | None) -> Iterator[Trait]:
    """A blank sheet offers a short list of features to tick."""
    scope = audit.scope if audit else scope_of(game)
    for one in audit.features if audit else game.features.values() if len(game.features) <= 10 else ():
        about = ""
        with suppress(Fault):
            about = one.about.text(scope)
        yield Trait(one.name, one.kind, about, bool(audit))


def waivers(audit: Audit | None) -> list[tuple[str, str]]:
    return [(code.replace("-", " ").capitalize(), reason) for code, reason in (audit.waived.items() if audit else ())]


def passages(text: str) -> list[str]:
    paragraphs = re.split(r"\n\s*\n", text.strip())
    return [passage.strip() for paragraph in paragraphs for passage in _PASSAGE.findall(paragraph)]
