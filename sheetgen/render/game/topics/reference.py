"""A game on one page."""

from collections.abc import Iterator
from functools import partial

from sheetgen.render.game import grids_of_odds, grids_of_prices, grids_of_rules
from sheetgen.render.game.elements import Element, Entries, Items, Section, sections, table, terms
from sheetgen.render.game.grid import heading
from sheetgen.render.game.topics import advancement, rolling, skills
from sheetgen.rules.compare import changed_rules
from sheetgen.rules.game import Check, Game
from sheetgen.rules.traits import own_inputs

MAX_SKILLS_NAMED = 60
_MOST_CHANGES = 8


def reference(game: Game) -> list[Section]:
    main = game.main_check
    others = (one for one in game.checks.values() if one is not main)
    return sections(
        game,
        (rolling.check_title(main), True, partial(_check, one=main)),
        ("Difficulties", game.difficulties.rows, lambda game: table(grids_of_rules.difficulties(game))),
        ("Chance to succeed" if _is_graded(game, main) else "Chances", True, _chances),
        *((rolling.check_title(one), True, partial(_check, one=one)) for one in others),
        (game.skills.title, 0 < len(skills.listed(game)) <= MAX_SKILLS_NAMED, _skills),
        ("Growth", game.growth, lambda game: table(grids_of_rules.growth(game))),
        ("Advancement", advancement.is_priced(game) or (game.points and game.levels), _advancement),
        ("House rules", game.base and changed_rules(game.base, game), _house_rules),
    )


def _is_graded(game: Game, one: Check) -> bool:
    return len(game.difficulties_of(one)) > 1


def _check(game: Game, one: Check) -> Iterator[Element]:
    yield rolling.the_sum(game, one)
    yield from table(grids_of_rules.outcomes(game, one))
    yield from table(rolling.own_rank_effects(game, one))
    asked = [heading(each.name) for each in own_inputs(one).values() if each.choices]
    yield terms(pair for pair in rolling.meanings_of_terms(game, one) if pair[0] in (*asked, "Margin"))


def _chances(game: Game) -> Iterator[Element]:
    one = game.main_check
    yield from table((grids_of_odds.odds if _is_graded(game, one) else grids_of_odds.chances)(game, one, {}))


def _skills(game: Game) -> Iterator[Element]:
    listed = skills.listed(game)
    if any(skill.outcomes for skill in listed):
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


def _house_rules(game: Game) -> Iterator[Element]:
    changes = [f"{change}." for change in changed_rules(game.base, game)] if game.base else []
    more = (
        [f"And {len(changes) - _MOST_CHANGES} more."] if len(changes) > _MOST_CHANGES + 1 else changes[_MOST_CHANGES:]
    )
    yield Items((*changes[:_MOST_CHANGES], *more))
