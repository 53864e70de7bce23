"""What advancement buys: step by step, and over a career spent narrowly or broadly."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from sheetgen.rules.growth import new_day, succeed
from sheetgen.rules.meanings import earned, meanings
from sheetgen.rules.skills import Growth, Kind
from sheetgen.rules.traits import Case, Trait, levels_of, works

_BREADTH = 8
"""How many skills a career is measured over, where the game lists none."""
_MOST_SKILLS, _PRACTISED = 20, 4
_DAYS = range(0, 61, 5)


@dataclass(frozen=True)
class Purchase:
    before: Case
    after: Case
    price: int | None
    """None where the step is not bought with points."""
    chance: Fraction
    gain: Fraction


@dataclass(frozen=True)
class Stage:
    """A character at one level, or after some days of play."""

    when: int
    best: Case
    best_chance: Fraction
    mean_chance: Fraction
    """Over all the skills that the career is measured on."""


@dataclass(frozen=True)
class Careers:
    by_day: bool
    breadth: int
    specialist: tuple[Stage, ...]
    generalist: tuple[Stage, ...]


def purchases(trait: Trait, kind: Kind) -> list[Purchase]:
    """From what everyone has up through the printed ranks, at the usual difficulty."""
    steps, shown = trait.steps, trait.game.skills.shown
    if trait.uses_rank and kind.start is not None:
        steps = [step for step in steps if step.rank is not None and step.rank >= kind.start]
    found, before, price = [], steps[0] if steps else trait.usual, 0
    for step in steps[1:]:
        price += trait.price(step, kind) if trait.pool(kind) else 0
        if not trait.uses_rank or step.rank in shown:
            chance = trait.success(step)
            gain = chance - trait.success(before)
            found.append(Purchase(before, step, price if trait.pool(kind) else None, chance, gain))
            before, price = step, 0
    return found


def has_career(trait: Trait) -> bool:
    """Whether the trait grows in play, and there is more than one to choose between."""
    by_points = trait.pool(trait.kinds[0]) and len(levels_of(trait.game)) > 1
    return bool(by_points or (trait.game.growth and trait.uses_rank)) and _breadth(trait) > 1


def careers(trait: Trait) -> Careers:
    """The specialist raises the best skill that can still rise, and the generalist the worst.

    Both save up for a step that they cannot yet afford. Limits other than the highest rank are not tested.
    """
    breadth, growth = _breadth(trait), trait.game.growth
    if growth and trait.uses_rank:
        breadth = min(breadth, _PRACTISED)
        return Careers(True, breadth, _by_use(trait, growth, breadth, 1), _by_use(trait, growth, breadth, breadth))
    return Careers(False, breadth, _by_points(trait, breadth, max), _by_points(trait, breadth, min))


def _breadth(trait: Trait) -> int:
    game = trait.game
    listed = [skill for skill in game.skills.listed.values() if skill.kind is trait.kinds[0]]
    return min(len(listed) or _BREADTH, _MOST_SKILLS) if trait.uses_rank else len(game.attributes.listed)


def _height(trait: Trait, case: Case) -> int:
    if not trait.uses_rank:
        return case.score
    return trait.game.skills.ladder.first - 1 if case.rank is None else case.rank


def _stage(trait: Trait, when: int, held: list[Case]) -> Stage:
    chances = {case: trait.success(case) for case in set(held)}
    best = max(held, key=lambda case: _height(trait, case))
    return Stage(when, best, chances[best], sum((chances[case] for case in held), Fraction(0)) / len(held))


def _raised(trait: Trait, case: Case) -> Case | None:
    """None at the top, which on a ladder with no end is wherever the game's tables give out."""
    if trait.uses_rank:
        rank, cap = trait.game.skills.ladder.after(case.rank), trait.cap(case)
        step = None if rank is None or (cap is not None and rank > cap) else replace(case, rank=rank)
    else:
        score = trait.game.attributes.ladder.after(case.score)
        step = None if score is None else replace(case, score=score)
    return step if step and works(lambda: (trait.price(step, trait.kinds[0]), trait.success(step))) else None


def _by_points(trait: Trait, breadth: int, choose: Callable[..., int]) -> tuple[Stage, ...]:
    game, kind, attributes = trait.game, trait.kinds[0], trait.game.attributes
    if trait.uses_rank:
        held = [replace(trait.usual, rank=kind.start)] * breadth
    else:
        start = trait.usual.score if attributes.start is None else attributes.start
        held = [replace(trait.usual, score=score) for score in attributes.array or [start] * breadth]
    pool, stages, spent, raised = trait.pool(kind), [], 0, dict[Case, Case | None]()
    for level in levels_of(game):
        held = [replace(case, level=level) for case in held]
        scope = trait.scope(replace(trait.usual, level=level))
        points = earned(pool, scope)
        # Steps that cost nothing, on a ladder with no top, would never run out.
        for _ in range(breadth * len(trait.steps)):
            raised |= {case: _raised(trait, case) for case in set(held) - raised.keys()}
            if not (rising := [index for index, case in enumerate(held) if raised[case]]):
                break
            index = choose(rising, key=lambda index: _height(trait, held[index]))
            step = raised[held[index]] or held[index]
            if spent + (price := trait.price(step, kind)) > points:
                break
            held[index], spent = step, spent + price
        stages.append(_stage(trait, level, held))
        if (keep := game.points[pool].keep) and not keep.holds(scope):
            spent = max(spent, points)
    return tuple(stages)


def _by_use(trait: Trait, growth: Growth, breadth: int, practised: int) -> tuple[Stage, ...]:
    """Each day brings one needed success, in each of the first `practised` skills in turn."""
    start = replace(trait.usual, rank=trait.game.skills.shown[0])
    scope = trait.scope(start)
    skills = [replace(meanings(scope).held) for _ in range(breadth)]
    meanings(scope).standing.skills = {str(index): held for index, held in enumerate(skills)}
    stages = []
    for day in range(_DAYS.stop):
        if day in _DAYS:
            stages.append(_stage(trait, day, [replace(start, rank=held.rank) for held in skills]))
        new_day(growth, scope)
        succeed(growth, scope, skills[day % practised], 1, needed=True)
    return tuple(stages)
