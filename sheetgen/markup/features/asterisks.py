"""An asterisk that multiplies, as in `1d6*10`, is not emphasis."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

_DICE_BEFORE = re.compile(r"(?<![^\W\d])[dD](?:\d+|%)(?: ?[+-] ?\d+)?\)?$")


def _times(state: StateInline, silent: bool) -> bool:
    before, after = state.src[max(state.pos - 16, 0) : state.pos], state.src[state.pos + 1 : state.pos + 2]
    if not (after.isalnum() or after == "("):
        return False
    if not (before[-1:].isdigit() and not after.isalpha()) and not _DICE_BEFORE.search(before):
        return False
    if not silent:
        state.append_pending("*")
    state.pos += 1
    return True


def install(md: MarkdownIt) -> None:
    md.inline.ruler.before("emphasis", "times", _times)
