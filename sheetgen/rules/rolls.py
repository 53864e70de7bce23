"""One thing that a character can roll: its dice, bonus and odds."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from sheetgen.diagnostics import fold
from sheetgen.rules.checks import Chances, chances, handfuls, partly, succeeding
from sheetgen.rules.dice import Pool
from sheetgen.rules.figures import Number, simplest
from sheetgen.rules.functions import as_pool
from sheetgen.rules.game import Check
from sheetgen.rules.meanings import difficulty_row, meanings
from sheetgen.rules.scope import Scope
from sheetgen.rules.supposing import for_check
from sheetgen.rules.syntax import Node
from sheetgen.rules.terms import Term, addends, modifier_terms
from sheetgen.rules.values import is_random, number, show


@dataclass(frozen=True)
class Roll:
    """`scope` speaks of the skill or attribute that is rolled. All is worked out when first asked for."""

    check: Check
    scope: Scope
    _steady: dict[str, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    @cached_property
    def _ready(self) -> Scope:
        return for_check(self.check, self.scope, {})

    @property
    def difficulties(self) -> tuple[str, ...]:
        return meanings(self.scope).game.difficulties_of(self.check)

    @property
    def usual_difficulty(self) -> str:
        return meanings(self.scope).game.usual_difficulty(self.check)

    def _at(self, difficulty: str) -> Scope:
        if not meanings(self.scope).game.uses(self.check, "difficulty"):
            return self._ready
        return self._ready.but({"difficulty": difficulty_row(difficulty, self._ready)})

    def at(self, difficulty: str) -> Chances:
        return chances(self.check, self._at(difficulty), self._steady)

    @cached_property
    def odds(self) -> dict[str, Chances]:
        """By difficulty."""
        return {difficulty: self.at(difficulty) for difficulty in self.difficulties}

    def success(self, difficulty: str) -> Fraction:
        return succeeding(self.check, self.odds[difficulty])

    def partial(self, difficulty: str) -> Fraction:
        return partly(self.check, self.odds[difficulty])

    def target(self, difficulty: str) -> Number | None:
        """None where the check has no target, or the target is rolled."""
        target = self.check.target
        if not target or meanings(self.scope).game.reach(target.node) & self.check.dice.keys():
            return None
        return target.read(self._at(difficulty), lambda value: None if is_random(value) else number(value))

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        """What adds up to `bonus`."""
        return modifier_terms(self.check, self._ready) or ()

    @cached_property
    def bonus(self) -> Number | None:
        """What is added to the dice before the difficulty; None where nothing ever is."""
        if modifier_terms(self.check, self._ready) is None:
            return None
        return simplest(sum(term.value for term in self.terms))

    @cached_property
    def dice(self) -> str:
        """What to pick up: `2d6`, `2d20, keep the highest`, `d8! and d6!`."""
        pools = list(handfuls(self.check, self._ready).values())
        total, game = self.check.total, meanings(self.scope).game
        for node, _ in addends(total.node):
            if not game.reach(node) & self.check.dice.keys() and is_random(
                value := replace(total, node=node).value(self._ready)
            ):
                inner = [part for part in node.walk() if part.kind in ("dice", "modifier") and not _counts(part)]
                found = value if not inner or node is inner[0] else replace(total, node=inner[0]).value(self._ready)
                pools.append(as_pool(found))
        return " and ".join(map(_handful, [pool for pool in pools if pool.count] or pools[:1]))

    def means(self, outcome: str) -> str:
        """What an outcome means for this skill, where that differs from skill to skill."""
        text = meanings(self.scope).held.skill.outcomes.get(fold(outcome))
        return text.text(self.scope) if text else ""


def _counts(node: Node) -> bool:
    return node.kind == "modifier" and node.value[0] == "cs"


def _handful(pool: Pool) -> str:
    if pool.name == "the roll":
        return show(pool.die)
    dice = show(replace(pool, low=0, high=0))
    if pool.kept == pool.count:
        return dice
    end = "highest" if not pool.high else "lowest" if not pool.low else "middle"
    return f"{dice}, keep the {end}" + (f" {pool.kept}" if pool.kept > 1 else "")
