"""A game on one page."""

from collections.abc import Callable, Iterator
from functools import partial

from sheetgen.render.game import grids_of_odds, grids_of_prices, grids_of_rules
from sheetgen.render.game.elements import Element, Entries, Items, Section, table, terms
from sheetgen.render.game.grid import Grid, heading
from sheetgen.render.game.topics import advancement, rolling, skills
from sheetgen.rules.compare import changed_rules
from sheetgen.rules.game import Check, Game
from sheetgen.rules.traits import own_inputs

MAX_SKILLS_NAMED = 60
_MOST_CHANGES = 8


def reference(game: Game) -> list[Section]:
    main, has_moves = game.main_check, any(skill.outcomes for skill in game.skills.listed.values())
    offered = [
        (rolling.check_title(main), True, partial(check, game, main)),
        ("Difficulties", game.difficulties.rows, partial(_grid, grids_of_rules.difficulties, game)),
        ("Chance to succeed" if _is_graded(game, main) else "Chances", True, partial(chances, game, main)),
        *((rolling.check_title(one), one is not main, partial(check, game, one)) for one in game.checks.values()),
        (game.skills.title, 0 < len(skills.listed(game)) <= MAX_SKILLS_NAMED, partial(_skills, game, has_moves)),
        ("Growth", game.growth, partial(_grid, grids_of_rules.growth, game)),
        ("Advancement", advancement.is_priced(game) or (game.points and game.levels), partial(_advancement, game)),
        ("House rules", game.base and changed_rules(game.base, game), partial(house_rules, game)),
    ]
    return [Section(title, elements) for title, wanted, elements in offered if wanted]


def _is_graded(game: Game, one: Check) -> bool:
    return len(game.difficulties_of(one)) > 1


def _grid(make: Callable[[Game], Grid | None], game: Game) -> list[Element]:
    return [*table(make(game))]


def check(game: Game, one: Check) -> Iterator[Element]:
    yield rolling.the_sum(game, one)
    yield from table(grids_of_rules.outcomes(game, one))
    yield from table(rolling.own_rank_effects(game, one))
    asked = [heading(each.name) for each in own_inputs(one).values() if each.choices]
    yield terms(pair for pair in rolling.meanings_of_terms(game, one) if pair[0] in (*asked, "Margin"))


def chances(game: Game, one: Check) -> Iterator[Element]:
    yield from table((grids_of_odds.odds if _is_graded(game, one) else grids_of_odds.chances)(game, one, {}))


def _skills(game: Game, has_moves: bool) -> Iterator[Element]:
    listed = skills.listed(game)
    if has_moves:
        yield Entries(tuple(skills.skill_entry(game, skill) for skill in listed))
        return
    groups: dict[str, list[str]] = {}
    by_attribute = all(skill.attribute for skill in listed) and len(game.skills.kinds) == 1
    for skill in listed:
        group = skills.attribute_name(game, skill) if by_attribute else skill.kind.name or "Hidden" * skill.hidden
        groups.setdefault(heading(group), []).append(skill.name + " (…)" * bool(skills.specialities(game, skill)))
    yield ", ".join(groups.pop("", []))
    yield terms((group, ", ".join(names)) for group, names in groups.items())


def _advancement(game: Game) -> Iterator[Element]:
    yield from table(grids_of_prices.costs(game))
    earnings = advancement.earnings(game)
    yield from table(earnings if earnings and len(earnings.rows) <= 4 else None)
    yield advancement.caps(game)


def house_rules(game: Game) -> Iterator[Element]:
    changes = [f"{change}." for change in changed_rules(game.base, game)] if game.base else []
    more = (
        [f"And {len(changes) - _MOST_CHANGES} more."] if len(changes) > _MOST_CHANGES + 1 else changes[_MOST_CHANGES:]
    )
    yield Items((*changes[:_MOST_CHANGES], *more))
