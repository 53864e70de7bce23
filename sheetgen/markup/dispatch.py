"""Tries only the rules that can start at a character. markdown-it tries them all, which is most of its time."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from markdown_it.ruler import Ruler
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

Rule = Callable[..., bool]

_BRACKET_DEPTH = 8


class ByFirstCharacter(Ruler[Any]):
    """Stands in for a finished ruler. `starts` gives each rule's first characters; one not listed is always tried."""

    def __init__(self, ruler: Ruler[Any], starts: Mapping[str, str], chooser: Callable[..., Rule]) -> None:
        super().__init__()
        self.__rules__ = ruler.__rules__
        self.starts, self.chooser = starts, chooser
        self.chains: dict[str, list[Rule]] = {}

    def getRules(self, chainName: str = "") -> list[Rule]:
        if chainName not in self.chains:
            rules = [rule for rule in self.__rules__ if rule.enabled and (not chainName or chainName in rule.alt)]
            by_character = {
                character: [rule.fn for rule in rules if character in self.starts.get(rule.name, character)]
                for character in "".join(self.starts.values())
            }
            others = [rule.fn for rule in rules if rule.name not in self.starts]
            self.chains[chainName] = [self.chooser(by_character, others)]
        return self.chains[chainName]


def choose_block(by_character: Mapping[str, Sequence[Rule]], others: Sequence[Rule]) -> Rule:
    def choose(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        start = state.bMarks[line] + state.tShift[line]
        for rule in by_character.get(state.src[start : start + 1], others):  # noqa: SIM110 - any() is slower
            if rule(state, line, end, silent):
                return True
        return False

    return choose


def choose_inline(by_character: Mapping[str, Sequence[Rule]], others: Sequence[Rule]) -> Rule:
    """Also records where a token starts, which markdown-it does not."""

    def choose(state: StateInline, silent: bool) -> bool:
        if silent and state.level > _BRACKET_DEPTH:
            # markdown-it gives up the same way, but only at the limit for blocks: a run of [ then costs that much more.
            state.pos = state.posMax
            return True
        start, count = state.pos, len(state.tokens)
        for rule in by_character.get(state.src[start], others):
            if rule(state, silent):
                for token in state.tokens[count : count + 2]:
                    if token.type != "text":
                        token.meta["offset"] = start
                        break
                return True
        return False

    return choose
