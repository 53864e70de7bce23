"""Asterisks that CommonMark misreads: `1d6*10` is not emphasis, and `**Hit:**8` is."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

_DICE_BEFORE = re.compile(r"(?<![^\W\d])[dD](?:\d+|%)(?: ?[+-] ?\d+)?\)?$")
_BOLD = re.compile(r"(?<!\*)\*\*(?![\s*])([^*]+)(?<!\s)\*\*(?!\*)")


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


def _leftover_bold(state: StateInline) -> None:
    """CommonMark refuses a mark between punctuation and a letter. MkDocs and Jekyll take it."""
    if not any(token.type == "text" and "**" in token.content for token in state.tokens):
        return
    tokens = []
    for token in state.tokens:
        if token.type != "text":
            tokens.append(token)
            continue
        for index, part in enumerate(_BOLD.split(token.content)):
            text = Token("text", "", 0, content=part)
            bold = [Token("strong_open", "strong", 1), text, Token("strong_close", "strong", -1)]
            tokens += bold if index % 2 else [text]
    state.tokens[:] = tokens


def install(md: MarkdownIt) -> None:
    md.inline.ruler2.push("leftover_bold", _leftover_bold)
    md.inline.ruler.before("emphasis", "times", _times)
