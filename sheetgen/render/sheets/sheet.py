"""From a character or a game to the recipe for its sheet. Nothing here imports WeasyPrint."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from sheetgen.diagnostics import Fault, Problem, noting
from sheetgen.load.project import Project
from sheetgen.render.game.names import blank_stem, character_stems
from sheetgen.render.paper.layout import Layout, Look
from sheetgen.render.paper.piece import Piece
from sheetgen.render.sheets import view
from sheetgen.render.sheets.portraits import address_of, find_portrait
from sheetgen.render.sheets.skill_tables import skill_tables
from sheetgen.render.templating import fill
from sheetgen.rules.audit import Audit
from sheetgen.rules.game import Game

# These three are also in sheet.css.
_MARGIN_MM, _TYPE_POINTS, _LARGE_TYPE_POINTS = 12, 9, 16
_POINTS_PER_MM = 72 / 25.4


@dataclass(frozen=True)
class SheetOptions:
    root: Path
    """The project's folder, which is also the `root` to print the sheets with."""
    look: Look = Look()  # noqa: RUF009
    gm: bool = False
    """Whether secrets are printed."""
    fillable: bool = False
    large_print: bool = False


def character_sheet(
    audit: Audit, name: str, options: SheetOptions, problems: list[Problem], folder: Path | None = None
) -> Piece:
    """`name` is the file's stem. `folder` is where the name of the character's own file starts, if not `root`.

    Raises Fault where a chance cannot be worked out, or a project's own template fails.
    """
    character, root = audit.character, Path(os.path.abspath(options.root))
    file = Path(os.path.abspath((folder or root) / character.place.file))
    is_loose = not file.is_relative_to(root)
    portrait, images = "", tuple[str, ...]()
    if character.portrait:
        try:
            portrait, images = address_of(
                find_portrait(character.portrait, file, file.parent if is_loose else root), root
            )
        except Fault as fault:
            problems.append(replace(fault.at(character.portrait.place), severity="warning"))
    source = str(file) if is_loose else file.relative_to(root).as_posix()
    layout = replace(_layout(audit.game, audit, options, portrait), images=images, sources=(source,))
    secret = options.gm and bool(character.secret)
    return Piece(name, character.name, "Character sheet", audit.game.name, layout, secret)


def blank_sheet(game: Game, options: SheetOptions) -> Piece:
    return Piece(blank_stem(game), game.name, "Blank sheet", game.name, _layout(game, None, options, ""))


def sheet_pieces(project: Project, options: SheetOptions, problems: list[Problem]) -> Iterator[Piece]:
    """A sheet for each legal character, and a blank one for each game."""
    for audit, stem in zip(project.characters, character_stems(project.characters), strict=True):
        with noting(problems, audit.character.place):
            if audit.legal:
                yield character_sheet(audit, stem, options, problems)
    for game in project.games.values():
        with noting(problems, game.place):
            yield blank_sheet(game, options)


def _layout(game: Game, audit: Audit | None, options: SheetOptions, portrait: str) -> Layout:
    look, character = options.look, audit.character if audit else None
    points = _LARGE_TYPE_POINTS if options.large_print else _TYPE_POINTS
    width = (look.portrait[0] - 2 * _MARGIN_MM) * _POINTS_PER_MM / points
    body = fill(
        options.root,
        "sheets/sheet.html",
        game=game.name,
        referee=game.referee,
        credit=game.source.title,
        name=character.name if character else "",
        concept=character.concept if character else "",
        portrait=portrait,
        identity=view.identity(game, audit, width - 10 * bool(portrait)),
        attributes=view.attributes(game, audit),
        values=view.values(game, audit),
        pools=list(view.pools(game, audit)),
        tracks=list(view.tracks(game, audit)),
        skills=skill_tables(game, audit, width, 3 if audit else 8),
        traits=list(view.traits(game, audit)),
        waivers=view.waivers(audit),
        gear=character.gear if character else (),
        notes=view.passages(character.notes) if character else [],
        secret=view.passages(character.secret) if character and options.gm else [],
        fillable=options.fillable,
    )
    title = f"{character.name}: {game.name}" if character else f"{game.name}: character sheet"
    return Layout(title, body, look, ("sheets/sheet.css",))
