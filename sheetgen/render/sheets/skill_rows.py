"""What a sheet says of each thing that a character can roll."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from sheetgen.diagnostics import Fault, fold
from sheetgen.render.game.grids_of_rules import base_grants, granted_rank
from sheetgen.rules.audit import Audit, SkillLine
from sheetgen.rules.cases import ordinary
from sheetgen.rules.figures import percent, plain, signed
from sheetgen.rules.game import Check, Game
from sheetgen.rules.meanings import free_rank, holding
from sheetgen.rules.rolls import Roll
from sheetgen.rules.skills import Attribute, Skill
from sheetgen.rules.standing import Held

LONGEST_LIST = 24
"""A game with more listed skills prints only those that the character has."""
MOST_TICKS = 10
SHADES = 4


class Cell(NamedTuple):
    text: str = ""
    aside: str = ""
    """The chance of a partial success."""
    shade: int = 0
    ticks: tuple[bool, ...] = ()


@dataclass(frozen=True)
class Column:
    key: str
    """What its form fields are called, after the skill's name."""
    heading: str
    note: str = ""
    is_chance: bool = False
    ticks: int = 0


@dataclass(frozen=True)
class Entry:
    name: str
    cells: dict[str, Cell]
    group: str = ""
    about: str = ""
    own: bool = False
    hidden: bool = False
    results: tuple[tuple[str, str], ...] = ()
    """What each outcome means for this skill."""
    base: str = ""
    """On a blank sheet, the rank that everyone starts with."""


@lru_cache(maxsize=64)
def _samples(game: Game, check: Check) -> list[Roll]:
    """A roll at each rank, to tell what differs from skill to skill."""
    scope, skills, found = ordinary(game), game.skills, []
    for rank in (*([None] if skills.ladder.untrained else []), *(skills.shown or (skills.ladder.first,))):
        with suppress(Fault):
            roll = Roll(check, holding(scope, Held(skills.unlisted(), rank)))
            _ = roll.dice, roll.bonus, _target(roll)
            found.append(roll)
    return found


def usual_dice(game: Game, check: Check) -> str:
    """Empty where they go by rank."""
    dice = {roll.dice for roll in _samples(game, check)}
    return dice.pop() if len(dice) == 1 else ""


def _target(roll: Roll) -> str:
    target = roll.target(roll.usual_difficulty)
    return "" if target is None else plain(target)


def _half_steps(game: Game) -> int:
    most = 0
    for tier in game.growth.tiers if game.growth else ():
        with suppress(Fault):
            most = max(most, tier.every.whole(ordinary(game).but({"needed": 0})) - 1)
    return most


def _growth_columns(game: Game, audit: Audit | None) -> Iterator[Column]:
    if game.growth and game.growth.daily:
        most = MOST_TICKS + 1
        with suppress(Fault):
            most = game.growth.daily.whole(audit.scope if audit else ordinary(game))
        yield Column("gained today", "Gained today", ticks=most if most <= MOST_TICKS else 0)
    if steps := _half_steps(game):
        heading = "Half step" if steps == 1 else "Toward next"
        yield Column("pending", heading, ticks=steps if steps <= MOST_TICKS else 0)


def _chance_columns(game: Game, check: Check) -> list[Column]:
    if len(names := game.difficulties_of(check)) > 1:
        return [Column(f"chance {name}", name, _adjustment(game, name), is_chance=True) for name in names]
    if len(check.outcomes) > 2:
        each = [Column(f"chance {one.name}", one.name, str(one.span or ""), is_chance=True) for one in check.outcomes]
        return each + [Column("chance", "Any success", is_chance=True)] * (len(check.success) > 1)
    return [Column("chance", "Chance", is_chance=True)]


def _adjustment(game: Game, name: str) -> str:
    """What the difficulty stands for, as a bonus if it is written as one."""
    rows = [row.cells["value"].text for row in game.difficulties.rows if "value" in row.cells]
    cell = game.difficulties.by_name[fold(name)].cells.get("value")
    if not cell or cell.node.kind != "literal" or not isinstance(cell.node.value, int | Fraction):
        return ""
    return (signed if any(text[:1] in "+-−–" for text in rows) else plain)(cell.node.value)


def columns_of(game: Game, check: Check, audit: Audit | None) -> list[Column]:
    """Only those that can differ from one skill to the next."""
    skills = game.skills
    rolls = [*_samples(game, check), *(roll for roll in (audit.rolls.values() if audit else ()) if roll.check is check)]
    is_rank = check.target and check.target.node.kind == "name" and check.target.node.value in ("skill", "rank")
    linked = game.uses(check, "attribute") or any(skill.attribute for skill in skills.listed.values())
    bought = any(kind.pool in game.points for kind in skills.kinds.values())
    wanted = {
        Column("attribute", "Uses"): linked and game.attributes.listed and game.has_skills,
        Column("rank", "Rank"): game.has_skills and not skills.ladder.single,
        Column("next", "Next costs"): game.has_skills and bought and not skills.ladder.single,
        Column("dice", "Dice"): len({roll.dice for roll in rolls}) > 1,
        Column("bonus", "Bonus"): any(roll.bonus is not None for roll in rolls),
        Column("target", "Target"): len(set(map(_target, rolls))) > 1 and not (is_rank and not skills.bonus),
    }
    facts = [column for column, shown in wanted.items() if shown]
    return [*facts, *_chance_columns(game, check), *_growth_columns(game, audit)]


def _chance(chance: Fraction, aside: str = "") -> Cell:
    return Cell(percent(chance), aside, min(SHADES, int(chance * (SHADES + 1))))


def _roll_cells(roll: Roll) -> dict[str, Cell]:
    check, usual = roll.check, roll.usual_difficulty
    cells = {
        "dice": Cell(roll.dice),
        "bonus": Cell("" if roll.bonus is None else signed(roll.bonus)),
        "target": Cell(_target(roll)),
        "chance": _chance(roll.success(usual)),
    }
    if len(roll.difficulties) == 1:
        for name, chance in roll.odds[usual].items():
            is_good = name in (*check.success, *check.partial)
            cells[f"chance {name}"] = _chance(chance) if is_good else Cell(percent(chance))
        return cells
    for name in roll.difficulties:
        cells[f"chance {name}"] = _chance(roll.success(name), percent(roll.partial(name)) if check.partial else "")
    return cells


def _short(attribute: Attribute | None) -> Cell:
    if not attribute:
        return Cell()
    return Cell(attribute.name if attribute.key == fold(attribute.name) else attribute.key.replace("_", " ").title())


def _results(skill: Skill, check: Check, text: Callable[[str], str]) -> tuple[tuple[str, str], ...]:
    names = (outcome.name for outcome in reversed(check.outcomes))
    return tuple((name, text(name)) for name in names if fold(name) in skill.outcomes)


def _entry(audit: Audit, line: SkillLine, columns: list[Column]) -> Entry:
    cells = _roll_cells(line.roll) | {
        "attribute": _short(line.attribute),
        "rank": Cell(line.rank),
        "next": Cell("–" if line.next_cost is None else plain(line.next_cost)),
    }
    marked = {"gained today": line.gained_today, "pending": line.pending}
    for column in columns:
        if (count := marked.get(column.key)) is not None:
            ticks = tuple(box < count for box in range(column.ticks))
            cells[column.key] = Cell("" if ticks or not count else plain(count), ticks=ticks)
    skill = line.skill
    about = line.description or skill.about.text(line.roll.scope)
    results = _results(skill, line.roll.check, line.roll.means)
    held = audit.standing.skills.get(fold(skill.name))
    is_given = held and not line.description and skill.kind.start != held.rank == free_rank(skill, audit.scope)
    return Entry(skill.name, cells, skill.kind.name, about, line.own and not is_given, skill.hidden, results)


def _prints_list(game: Game) -> bool:
    return not game.skills.open and len(game.skills.listed) <= LONGEST_LIST


def _lines(audit: Audit) -> Iterator[SkillLine]:
    """A short closed list is printed whole and in its own order, so that everyone's sheet reads alike."""
    skills, held = audit.game.skills, {line.skill.name: line for line in audit.skills}
    for skill in skills.listed.values() if _prints_list(audit.game) else ():
        if line := held.pop(skill.name, None) or audit.unlearned(skill):
            yield line
    yield from held.values()
    if not _prints_list(audit.game) and not audit.game.growth:
        for kind in skills.kinds.values():
            if kind.start is None and (line := audit.unlearned(skills.unlisted("Any other", kind))):
                yield line


def _alike_together(entries: list[Entry]) -> list[Entry]:
    """Skills that everyone has, and that this character rolls alike, share a line."""
    found: list[Entry] = []
    for entry in entries:
        bare = replace(entry, name="", about="")
        if found and not entry.own and not entry.results and replace(found[-1], name="", about="") == bare:
            entry = replace(bare, name=f"{found.pop().name}, {entry.name}")
        found.append(entry)
    return found


def entries_of(audit: Audit, check: Check, columns: list[Column], each: bool) -> list[Entry]:
    game = audit.game
    lines = _lines(audit) if game.has_skills else ()
    found = [_entry(audit, line, columns) for line in lines if line.roll.check is check]
    if not (each or game.growth or _prints_list(game)):
        found = _alike_together(found)
    for one in audit.attributes:
        if one.roll and one.roll.check is check:
            found.append(Entry(one.attribute.name, _roll_cells(one.roll), game.attributes.title))
    return found


def blank_entries(game: Game, check: Check) -> list[Entry]:
    """The skills that everyone has, or all of a short closed list."""
    scope, grants, found = ordinary(game), base_grants(game), []
    for skill in game.skills.listed.values():
        grant = grants.get(fold(skill.name))
        if game.checks[skill.check] is check and (_prints_list(game) or skill.kind.start is not None or grant):
            entry = Entry(skill.name, {"attribute": _short(game.attributes.listed.get(skill.attribute))})
            entry = replace(entry, group=skill.kind.name, hidden=skill.hidden)
            entry = replace(entry, base=granted_rank(game, grant).text if grant else "")
            with suppress(Fault):
                inner = holding(scope, Held(skill, skill.kind.start, skill.attribute))
                entry = replace(entry, about=skill.about.text(inner))
                entry = replace(entry, results=_results(skill, check, Roll(check, inner).means))
            found.append(entry)
    if game.checks.get(game.attributes.check) is check:
        found += (Entry(one.name, {}, game.attributes.title) for one in game.attributes.listed.values())
    return found


def takes_more(game: Game) -> bool:
    """Whether there are skills that the sheet has no line for."""
    return game.has_skills and (not _prints_list(game) or bool(game.skills.families))
