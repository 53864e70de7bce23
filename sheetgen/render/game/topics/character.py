"""One character, with every number explained."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial

from sheetgen.diagnostics import fold
from sheetgen.render.game import explorer
from sheetgen.render.game.elements import (
    Element,
    Entries,
    Entry,
    Items,
    Line,
    Lines,
    Note,
    Secret,
    Section,
    Tile,
    Tiles,
    sections,
    sentences,
    table,
    terms,
)
from sheetgen.render.game.grid import Cell, Grid, beside, chance, figure, heading, without_empty_columns
from sheetgen.render.game.grids_of_rules import feature_bonus, granted_rank
from sheetgen.render.game.topics.rolling import against, check_title, thrown
from sheetgen.rules.audit import Audit, Balance, Derived, SkillLine
from sheetgen.rules.figures import plain
from sheetgen.rules.game import Check
from sheetgen.rules.meanings import meanings
from sheetgen.rules.rolls import Roll
from sheetgen.rules.terms import Term
from sheetgen.rules.wording import series

_SIDE_BY_SIDE = 7
_FEWEST_ALIKE = 3


def character(audit: Audit, gm: bool) -> list[Section]:
    """The headings are the same in both editions."""
    game, who = audit.game, audit.character
    return sections(
        audit,
        ("", True, partial(_opening, gm=gm)),
        (game.attributes.title, audit.attributes, _attributes),
        (game.skills.title, audit.skills, _skills),
        ("Chances", audit.rolls, _chances),
        ("Figures", audit.values or audit.tracks, _figures),
        ("Features", audit.features, _features),
        ("Ledger", audit.entries or audit.balances, _ledger),
        ("Rules set aside", audit.waived, _waivers),
        ("Gear", who.gear, lambda audit: [Items(who.gear)]),
        ("Notes", who.notes, lambda audit: [line.strip() for line in who.notes.split("\n")]),
    )


def _opening(audit: Audit, gm: bool) -> Iterator[Element]:
    who = audit.character
    yield sentences(who.concept)
    level = "" if audit.level is None else str(audit.level)
    yield terms([("Player", who.player), ("Level", level), *audit.details.items(), *who.fields.items()])
    if gm:
        yield Secret(who.secret.strip())


def _attributes(audit: Audit) -> Iterator[Element]:
    lines = (line for line in audit.attributes if line.score)
    yield Tiles(tuple(Tile(line.attribute.name, line.score, line.bonus) for line in lines))


def added_up(parts: Iterable[Term]) -> str:
    """`2 (rank 2) + 1 (Dexterity)`."""
    told = (
        f"{'−' if term.value < 0 else '+'} {plain(max(term.value, -term.value))}"
        + f" ({term.label})" * (term.label != "base")
        for term in parts
    )
    return re.sub(r"^\+ |(?<=^−) ", "", " ".join(told))


def _own_target(roll: Roll) -> str:
    """At the usual difficulty. Empty where it is the difficulty alone, or is rolled."""
    target = roll.target(roll.usual_difficulty)
    is_own = roll.check.target and roll.check.target.node.names() != {"difficulty"}
    aim = against(meanings(roll.scope).game, roll.check)
    return f" {aim if 'under' in aim else 'against'} {plain(target)}" if is_own and target is not None else ""


def _next_step(line: SkillLine) -> str:
    if line.every > 1:
        return f"{line.pending} of {line.every} successes toward the next gain"
    rank = f"rank {line.next_rank}" if line.next_rank.isdigit() else line.next_rank
    return "" if line.next_cost is None else f"The step to {rank} costs {line.next_cost}"


def _skill(line: SkillLine, granted: Mapping[str, str]) -> Line:
    roll = line.roll
    rank = f"rank {line.rank}" if line.rank.isdigit() else line.rank
    parts = [term for term in roll.terms if term.value]
    evident = [(term.label, plain(term.value)) for term in parts] in ([], [(rank, line.rank)])
    workings = "" if evident else f"Adds {added_up(parts)}"
    tag = ", ".join(filter(None, (rank, "hidden" * line.skill.hidden)))
    return Line(
        line.skill.name,
        tag,
        thrown(roll) + _own_target(roll),
        (line.description, granted.get(fold(line.skill.name), ""), workings, _next_step(line)),
    )


def _alike(audit: Audit) -> list[str]:
    """The skills that the character has only as everyone does, where nothing tells one from another."""
    common = [line for line in audit.skills if not line.own]
    shown = {(_skill(line, {})[1:], line.roll.check, repr(line.roll.odds)) for line in common}
    return [line.skill.name for line in common] if len(shown) == 1 and len(common) >= _FEWEST_ALIKE else []


def _the_rest(audit: Audit) -> str:
    return f"{'Other' if any(line.own for line in audit.skills) else 'All'} {audit.game.skills.title.lower()}"


def _skills(audit: Audit) -> Iterator[Element]:
    game, alike = audit.game, _alike(audit)
    grants = (one for one in game.skills.granted if one.applies(audit.scope))
    granted = {fold(one.skill.text(audit.scope)): f"Starts free at {granted_rank(game, one).text}" for one in grants}
    lines = [_skill(line, granted) for line in audit.skills]
    if len(lines) > 1 and len({line.figure for line in lines}) == 1 and len({line.tag for line in lines}) > 1:
        # Where the dice never differ, it is the rank that a player looks for.
        lines = [line._replace(tag="", figure=line.tag) for line in lines]
    rest = [
        line._replace(name=_the_rest(audit), details=(series(alike), *line.details))
        for line in lines
        if [line.name] == alike[:1]
    ]
    yield Lines((*(line for line in lines if line.name not in alike), *rest))
    aimed = [line.roll for line in audit.skills if _own_target(line.roll) and line.roll.difficulties[1:]]
    yield Note(f"Targets are for {aimed[0].usual_difficulty} tasks." if aimed else "")


def odds_grid(check: Check, rolls: dict[str, Roll]) -> Grid:
    """The chance to succeed at each difficulty or, where there are none, the chance of each outcome."""
    names = next(iter(rolls.values())).difficulties
    if len(names) == 1:
        rows = tuple((Cell(name), *map(chance, roll.odds[names[0]].values())) for name, roll in rolls.items())
        return Grid(check_title(check), ("Roll", *(one.name for one in check.outcomes)), rows)
    counted = "to succeed" if check.success == ("Success",) else f"of {series(check.success, 'or')}"

    def grid(read: Callable[[Roll, str], Fraction]) -> Grid:
        if len(rolls) < len(names) > _SIDE_BY_SIDE:
            rows = tuple((Cell(name), *(chance(read(roll, name)) for roll in rolls.values())) for name in names)
            return Grid(check_title(check), ("Difficulty", *rolls), rows, f"The chance {counted}.")
        rows = tuple((Cell(label), *(chance(read(roll, name)) for name in names)) for label, roll in rolls.items())
        return Grid(check_title(check), ("Roll", *names), rows, f"The chance {counted}.")

    whole = grid(Roll.success)
    return beside(whole, grid(Roll.partial), series(check.partial, "or")) if check.partial else whole


def _chances(audit: Audit) -> Iterator[Element]:
    alike = _alike(audit)
    shown = {name: roll for name, roll in audit.rolls.items() if name not in alike}
    shown |= {_the_rest(audit): audit.rolls[name] for name in alike[:1]}
    checks = dict.fromkeys(roll.check for roll in shown.values())
    for check in checks:
        rolls = {name: roll for name, roll in shown.items() if roll.check is check}
        yield from table(odds_grid(check, rolls), titled=len(checks) > 1)
        if len(audit.game.difficulties_of(check)) > 1 and len(check.outcomes) > 2:
            yield explorer.of_rolls(audit.game, check, rolls)


def _figure(one: Derived, unit: str = "") -> Line:
    labels = [term.label for term in one.terms if term.label != "base"]
    workings = added_up(one.terms) if one.terms[1:] else heading("".join(labels))
    workings += ", rounded down" * bool(unit and sum(term.value for term in one.terms) % 1)
    return Line(heading(one.name), "", one.value + unit, (workings, one.about))


def _figures(audit: Audit) -> Iterator[Element]:
    tracks = (_figure(one, " box" if one.value == "1" else " boxes") for one in audit.tracks)
    yield Lines((*map(_figure, audit.values), *tracks))


def _features(audit: Audit) -> Iterator[Element]:
    yield Entries(
        tuple(
            Entry(
                one.name,
                one.kind,
                sentences(one.about.text(audit.scope), feature_bonus(audit.game, one, audit.scope)),
            )
            for one in audit.features
        )
    )


def _balance(balance: Balance) -> Iterator[Element]:
    name = balance.name.lower()
    figures = {"earned": balance.earned, "spent": balance.spent, "lost": balance.lost, "left": balance.left}
    shown = ((word, count) for word, count in figures.items() if count or word != "lost")
    yield Tiles(tuple(Tile(heading(f"{name} {word}"), plain(count)) for word, count in shown))
    parts = [term for term in balance.terms if term.value]
    if [term.label for term in parts] not in ([], ["base"]):
        yield Note(f"{heading(name)} earned: {added_up(parts)}.")


def _ledger(audit: Audit) -> Iterator[Element]:
    for balance in audit.balances.values():
        yield from _balance(balance)
    rows = []
    for entry in audit.entries:
        dated = [f"level {entry.level}" * (entry.level is not None), f"day {entry.day}" * (entry.day is not None)]
        pool = audit.game.points[entry.pool].name if entry.pool and len(audit.balances) > 1 else ""
        rows.append(
            (
                Cell("Start" if entry.starting else heading(", ".join(filter(None, dated))) or "In play"),
                Cell(entry.what),
                figure(entry.cost) if entry.pool else Cell(""),
                Cell(pool),
                Cell("; ".join(filter(None, (heading(entry.via), entry.note)))),
            )
        )
    yield from table(without_empty_columns(Grid("Ledger", ("When", "What", "Cost", "Paid in", "Note"), tuple(rows))))


def _waivers(audit: Audit) -> Iterator[Element]:
    yield f"The {audit.game.referee} has set these rules aside for this character."
    yield terms((heading(rule.replace("-", " ")), reason) for rule, reason in audit.waived.items())
