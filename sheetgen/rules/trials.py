"""A game tried out on the cases that its own pages will print, to find what only running it can."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product

from sheetgen.diagnostics import Fault, Problem
from sheetgen.rules.formula import Formula
from sheetgen.rules.game import Check, Game
from sheetgen.rules.inventory import every_prose
from sheetgen.rules.meanings import attribute_row, earned, holding, meanings, of_attribute
from sheetgen.rules.ranges import list_numbers
from sheetgen.rules.rolls import Roll
from sheetgen.rules.scope import Scope
from sheetgen.rules.standing import Held, Standing
from sheetgen.rules.supposing import default_of, suppose
from sheetgen.rules.tables import Table
from sheetgen.rules.values import spread
from sheetgen.rules.world import scope_of, total_cost

_MOST_TRIED = 40
_Trial = Callable[[], object]


def ordinary(game: Game) -> Scope:
    """A character with nothing bought and, wherever the game sets no default, middling scores and details."""
    attributes, standing = game.attributes, Standing(game.first_level)
    span = attributes.ladder.span
    if attributes.default is None:
        middle = (span.low + span.high) // 2 if span.low is not None and span.high is not None else 10
        standing.scores = dict.fromkeys(
            attributes.listed,
            10 if 10 in span and span.high in range(18, 31) else middle if middle in span else span.low or 0,
        )
    standing.details = {key: default_of(one) for key, one in game.details.items() if one.type == "number"}
    standing.details |= {
        key: 20
        for key, one in game.details.items()
        if one.type == "number" and not one.default and not one.choices and (not one.span or 20 in one.span)
    }
    return scope_of(game, standing)


def trial_run(game: Game) -> list[Problem]:
    """The first fault at each place."""
    found: dict[tuple[str, int, str], Problem] = {}
    for trial in _trials(game, ordinary(game)):
        try:
            trial()
        except Fault as fault:
            problem = fault.at(game.place)
            found.setdefault((problem.file, problem.line, problem.code), problem)
            if fault.code == "too-much-work":
                break
    return list(found.values())


def _trials(game: Game, scope: Scope) -> Iterator[_Trial]:
    skills, attributes, levels = game.skills, game.attributes, game.levels
    ranks = dict.fromkeys((*([None] if skills.ladder.untrained else []), skills.shown[0], skills.shown[-1]))
    for check, rank in product(game.checks.values(), ranks):
        yield partial(_try_check, check, holding(scope, Held(skills.unlisted(), rank)))
    for kind in skills.kinds.values() if game.points and game.has_skills else ():
        yield partial(total_cost, scope, Held(skills.unlisted(kind=kind), None), skills.shown[-1])
    span = attributes.ladder.span
    for attribute in list(attributes.listed.values())[:1]:
        if attributes.check:
            yield partial(_try_check, game.checks[attributes.check], of_attribute(scope, attribute))
        for score in (
            range(span.low, span.high + 1)[:_MOST_TRIED] if span.low is not None and span.high is not None else ()
        ):
            scored = scope_of(
                game,
                replace(meanings(scope).standing, scores={**meanings(scope).standing.scores, attribute.key: score}),
            )
            yield partial(attribute_row(attribute, scored).read, "bonus")
    last = levels.high if levels and levels.high is not None else game.first_level
    for level in range(game.first_level, last + 1)[:_MOST_TRIED]:
        at_level = suppose(scope, {"level": level})
        yield from (partial(earned, pool, at_level) for pool in game.points)
        yield from (partial(at_level.look_up, name) for name in (*game.values, *game.tracks))
    for table in game.tables.values():
        if table.roll:
            yield partial(_try_roll, table, table.roll, scope)
    for prose in every_prose(game):
        yield partial(prose.text, scope)


def _try_check(check: Check, scope: Scope) -> None:
    roll = Roll(check, scope)
    for difficulty in (roll.difficulties[0], roll.difficulties[-1]):
        roll.at(difficulty)


def _try_roll(table: Table, roll: Formula, scope: Scope) -> None:
    results = [int(result) for result, _ in roll.read(scope, spread).weights]
    spans = [row.span for row in table.rows if row.span]
    if missed := [result for result in results if not any(result in span for span in spans)]:
        message = f"No row of {table.name} covers {list_numbers(missed)}, which {roll.text} can roll."
        raise Fault("table-lookup", message, "Add a row, or widen one.", place=table.place)
