"""The parts of a sheet that are words and not figures."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from sheetgen.diagnostics import Fault
from sheetgen.render.game.grids_of_rules import feature_bonus
from sheetgen.rules.audit import Audit
from sheetgen.rules.cases import ordinary
from sheetgen.rules.compare import changed_rules
from sheetgen.rules.game import Game

_MOST_OFFERED = 10


class Trait(NamedTuple):
    name: str
    kind: str
    about: str
    taken: bool


def traits(game: Game, audit: Audit | None) -> Iterator[Trait]:
    """A blank sheet offers a short list of features to tick."""
    scope = audit.scope if audit else ordinary(game)
    for one in audit.features if audit else game.features.values() if len(game.features) <= _MOST_OFFERED else ():
        about = ""
        with suppress(Fault):
            gives = feature_bonus(game, one, scope)
            about = f"{one.about.text(scope)} {gives}{'.' * bool(gives)}".strip()
        yield Trait(one.name, one.kind, about, bool(audit))


def waivers(audit: Audit | None) -> list[tuple[str, str]]:
    return [(code.replace("-", " ").capitalize(), reason) for code, reason in (audit.waived.items() if audit else ())]


def house_rules(game: Game) -> list[str]:
    """Against the game at the far end of what it extends, which is the one that players know."""
    original = game
    while original.base:
        original = original.base
    return [] if original is game else list(map(str, changed_rules(original, game)))


def passages(text: str, lines: int, page: float) -> list[str]:
    """Each of at most that many lines, as a form field cannot run over a page. Only a longer paragraph is cut."""
    found, used, letters = [""], 0, int(page * 1.6)
    for line in text.strip().splitlines(keepends=True):
        parts = re.findall(rf"(?s).{{1,{letters}}}(?:\s|$)|.{{{letters}}}", line)
        if used + len(parts) > lines:
            found, used = [*found, ""], 0
        for part in parts:
            if used == lines:
                found, used = [*found, ""], 0
            found[-1] += part
            used += 1
    return [passage.strip() for passage in found if passage.strip()]


def credit(game: Game) -> str:
    title = game.source.title
    return title if game.name in title else " · ".join(filter(None, (game.name, title)))
