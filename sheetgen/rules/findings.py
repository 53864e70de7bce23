"""What a designer would want to be told about a game's odds, found by trying characters on every difficulty."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise, product
from typing import Literal, TypeVar

from sheetgen.rules.cases import input_cases
from sheetgen.rules.figures import percent
from sheetgen.rules.game import Check, Game
from sheetgen.rules.traits import Case, Trait, levels_of, own_inputs, trait_of
from sheetgen.rules.wording import series

_MOST_NAMED = 5
_MOST_COMBINED = 64
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Finding:
    kind: Literal["unpassable", "unfailable", "steep", "impossible", "idle", "backward", "alike"]
    subjects: tuple[str, ...]
    """The difficulties, outcomes or ranks that it is about."""
    headline: str
    detail: str


def findings(game: Game, check: Check) -> list[Finding]:
    trait = trait_of(game, check)
    return [*_reach(trait), *_impossible(trait), *_idle(trait), *_backward(trait), *_alike(trait), *_steep(trait)]


def _ends(items: Sequence[_Item]) -> list[_Item]:
    return list(dict.fromkeys((items[0], items[-1])))


def _levels(trait: Trait) -> list[int]:
    return _ends(levels_of(trait.game)) if trait.uses_level else [trait.usual.level]


def _corners(trait: Trait) -> list[Case]:
    """The lowest and highest of everything, in each combination."""
    scores = _ends(trait.scores) if trait.uses_score else [trait.usual.score]
    return [Case(*parts) for parts in product(_ends(trait.ranks), scores, _levels(trait))]


def _is_bounded(trait: Trait) -> bool:
    """Whether the cases that are tried reach the top of everything that the rules allow."""
    game, levels = trait.game, levels_of(trait.game)
    top = trait.cap(replace(trait.usual, level=levels[-1]))
    return (
        (not trait.uses_rank or (top is not None and top <= (trait.ranks[-1] or 0)))
        and (not trait.uses_score or game.attributes.ladder.span.high == trait.scores[-1])
        and (not trait.uses_level or bool(game.levels and game.levels.high == levels[-1]))
    )


def _someone(trait: Trait, case: Case) -> str:
    return f"a character with {words}" if (words := trait.portrait(case)) else "everyone"


def _closed(trait: Trait) -> tuple[str, ...]:
    cases = [*trait.steps, *_corners(trait)]
    names = trait.game.difficulties_of(trait.check)
    return tuple(name for name in names if not any(trait.success(case, name) for case in cases))


def _reach(trait: Trait) -> Iterator[Finding]:
    names, cases = trait.game.difficulties_of(trait.check), [*_corners(trait), *trait.steps]
    strength = {case: sum(trait.success(case, name) for name in names) for case in cases}
    corners = _corners(trait)
    best, worst = max(reversed(corners), key=strength.__getitem__), min(corners, key=strength.__getitem__)
    aside = (
        " Features and circumstances may change that."
        if trait.game.features or own_inputs(trait.game, trait.check)
        else ""
    )

    def tasks(found: Sequence[str]) -> str:
        return f"{series(found, 'or')} tasks" if len(names) > 1 else "this check"

    if closed := _closed(trait):
        who = "Nobody" if _is_bounded(trait) else "No character tried"
        detail = f"The chance of success is nil even for {_someone(trait, best)}.{aside}"
        yield Finding("unpassable", closed, f"{who} can succeed at {tasks(closed)}", detail)
    if sure := tuple(name for name in names if all(trait.success(case, name) == 1 for case in cases)):
        detail = f"Success is certain even for {_someone(trait, worst)}.{aside}"
        yield Finding("unfailable", sure, f"No character tried can fail {tasks(sure)}", detail)


def _steep(trait: Trait) -> Iterator[Finding]:
    names, steps, closed = trait.game.difficulties_of(trait.check), trait.steps, _closed(trait)
    steep = tuple(name for name in names if name not in closed and not trait.success(steps[0], name))
    if len(names) < 2 or not steep:
        return
    opening: dict[Case | None, list[str]] = {}
    for name in steep:
        opening.setdefault(next((step for step in steps if trait.success(step, name)), None), []).append(name)
    told = [f"{'these are' if steep[1:] else 'it is'} impossible for {_someone(trait, steps[0])}"]
    for step, found in opening.items():
        if step:
            told.append(f"{trait.name(step)} brings {series(found)} within reach")
        else:
            told.append(f"for {series(found)}, {trait.name(steps[-1])} alone is not enough")
    headline = f"{len(steep)} of the {len(names)} difficulties {'is' if len(steep) == 1 else 'are'} beyond a beginner"
    yield Finding("steep", steep, headline, " ".join(f"{part[0].upper()}{part[1:]}." for part in told))


def never_seen(trait: Trait) -> list[str]:
    """The outcomes that no roll gives, for any case tried."""
    corners = _corners(trait)
    options = [
        [tuple(given.items()) for given in input_cases(key, asked).inputs.values()]
        for key, asked in own_inputs(trait.game, trait.check).items()
    ]
    together = (sum(some, ()) for some in islice(product(*map(_ends, options)), _MOST_COMBINED))
    changes = dict.fromkeys(chain(*options, together))
    unseen = [outcome.name for outcome in trait.check.outcomes]
    for case in (*trait.steps, *corners, *(replace(case, inputs=one) for one in changes for case in corners)):
        if not (unseen := [name for name in unseen if not any(odds[name] for odds in trait.odds(case).values())]):
            break
    return unseen


def _impossible(trait: Trait) -> Iterator[Finding]:
    detail = (
        "No roll gives it, for any character or difficulty tried. "
        "It may lie beyond the dice, or another outcome may take all its rolls."
    )
    yield from (Finding("impossible", (name,), f"{name} never happens", detail) for name in never_seen(trait))


def _idle(trait: Trait) -> Iterator[Finding]:
    """Scores that share a bonus are idle by design, and a rank may show its worth only in the very weak or strong."""
    if not trait.uses_rank and trait.game.attributes.bonus:
        return
    others = [trait.usual, *_corners(trait)]
    part = "rank" if trait.uses_rank else "score"

    def odds(step: Case, other: Case) -> object:
        return trait.odds(replace(other, **{part: getattr(step, part)}))

    pairs = pairwise(trait.steps)
    if idle := [(low, high) for low, high in pairs if all(odds(low, one) == odds(high, one) for one in others)]:
        moves = [f"from {trait.name(low)} to {trait.name(high)}" for low, high in idle[:_MOST_NAMED]]
        subject = f"{len(idle)} steps change" if idle[1:] else f"Reaching {trait.name(idle[0][1])} changes"
        detail = f"No chance moves in going {series(moves + ['so on'] * (len(idle) > _MOST_NAMED))}."
        yield Finding("idle", tuple(trait.label(high) for _, high in idle), f"{subject} nothing", detail)


def _backward(trait: Trait) -> Iterator[Finding]:
    """Where every step lowers the chance, it is the other side that rolls, and nothing is amiss."""
    names = trait.game.difficulties_of(trait.check)
    moves = [
        (low, high, name, trait.success(low, name), trait.success(high, name))
        for low, high in pairwise(trait.steps)
        for name in names
    ]
    falls = [move for move in moves if move[4] < move[3]]
    if falls and any(after > before for *_, before, after in moves):
        detail = " ".join(
            f"From {trait.name(low)} to {trait.name(high)}, the chance of success"
            f"{f' at {name} tasks' * (len(names) > 1)} falls from {percent(before, 1)} to {percent(after, 1)}."
            for low, high, name, before, after in falls[:_MOST_NAMED]
        )
        subjects = tuple(dict.fromkeys(trait.label(high) for _, high, *_ in falls))
        yield Finding("backward", subjects, "A step up can make things worse", detail)


def _alike(trait: Trait) -> Iterator[Finding]:
    cases, groups = [*trait.steps, *_corners(trait)], dict[object, list[str]]()
    for name in trait.game.difficulties_of(trait.check):
        groups.setdefault(tuple(tuple(trait.odds(case)[name].values()) for case in cases), []).append(name)
    for names in groups.values():
        if len(names) > 1:
            detail = "Every character tried has the same odds at each of them."
            yield Finding("alike", tuple(names), f"{series(names)} play alike", detail)
