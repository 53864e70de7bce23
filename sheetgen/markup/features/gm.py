"""GM material: what marks it, and a net for marks that stand where no callout can."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from sheetgen.markup.parsed import Parsed, line_of
from sheetgen.markup.writer import Writer

_KIND = r"(?:[gd]m(?:s|only|notes?)?|game[ _-]?master)(?![^\W_])"
MARK = re.compile(rf"\[ ?\\?! ?(?:[\w-]{{1,30}}[ |_-])?{_KIND}[^\]\n]{{0,60}}\]", re.IGNORECASE)
_WORD = re.compile(rf"(?<![^\W_]){_KIND}", re.IGNORECASE)
_UNPARSED = re.compile(rf"{MARK.pattern}|(?:!!!|\?\?\?\+?|:::) *{_KIND}", re.IGNORECASE)
_STRAY = (
    "stray-gm-mark",
    "This GM mark does not open a callout, so only the text from here to the end of its block is kept from players.",
    "Start a line with `> [!gm]` after a blank line, and put `>` before each line of the secret.",
)


def names_gm(kind: str) -> bool:
    """Near misses count, as publishing a secret cannot be undone."""
    return bool(_WORD.search(kind))


def warn_of_stray(parsed: Parsed, line: int) -> None:
    parsed.warn(line, *_STRAY)


def _stray_mark(state: StateInline, silent: bool) -> bool:
    if silent or not (mark := MARK.match(state.src, state.pos, state.posMax)):
        return False
    state.push("stray_gm", "", 0)
    if state.env["parsed"].gm:
        state.push("gm_open", "span", 0).attrs = {"class": "gm-only"}
        state.push("text", "", 0).content = state.src[mark.end() : state.posMax].lstrip()
        state.push("gm_close", "span", 0).nesting = -1
    state.pos = state.posMax
    return True


def _swallows(token: Token) -> bool:
    if token.type == "fence" and token.map:
        return token.map[1] - token.map[0] == token.content.count("\n") + 1
    return token.type in ("html_block", "code_block")


def guard_unparsed(parsed: Parsed) -> None:
    """A callout is swallowed by raw HTML just above it, by a fence left open, or by too deep an indent."""
    hiding = False
    for token in parsed.tokens:
        hiding = hiding and token.type == "code_block"
        if hiding:
            token.content = ""
        elif _swallows(token) and (mark := _UNPARSED.search(token.content)):
            lines = token.content.count("\n", 0, mark.start()) + (token.type == "fence")
            warn_of_stray(parsed, line_of(token) + lines)
            if not parsed.gm:
                token.content, hiding = token.content[: mark.start()].rstrip("> \t\\"), True


def write_stray(writer: Writer, token: Token) -> str:
    writer.warn(*_STRAY)
    return ""


def install(md: MarkdownIt) -> None:
    md.inline.ruler.before("link", "stray_gm", _stray_mark)
