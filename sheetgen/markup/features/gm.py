"""GM material: what marks it, and a net for marks that stand where no callout can."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from sheetgen.markup.parsed import Parsed, line_of
from sheetgen.markup.writer import Writer

_KIND = r"(?:[gd]\.?m(?:s|only|notes?|secrets?)?|game[ _-]?master)(?![^\W_])"
MARK = re.compile(rf"\[ ?\\?! ?(?:[\w-]{{1,30}}[ |_-])?{_KIND}[^\]\n]{{0,60}}\]", re.IGNORECASE)
# `[GM]` counts only alone on its line: before speech, it is an example of play.
MISTYPED = re.compile(
    r"(?:[\[［][!！]|![\[［]?)[gｇ][mｍ]\b[\]］]?|\[gm!\]|\[gm(?:[ -]only)?\](?=[*_ ]*$)", re.IGNORECASE
)
_MARK_OR_CODE = re.compile(rf"\\.|(`{{1,8}})[^`]{{1,2000}}\1|(?P<mark>{MARK.pattern})", re.IGNORECASE)
_WORD = re.compile(rf"(?<![^\W_]){_KIND}", re.IGNORECASE)
_UNPARSED = re.compile(rf"{MARK.pattern}|(?:!!!|\?\?\?\+?|:::) *{_KIND}", re.IGNORECASE)
_HOW = "Start a line with `> [!gm]` after a blank line, and put `>` before each line of the secret."
_STRAY = (
    "stray-gm-mark",
    "This GM mark does not open a callout, so only the text from here to the end of its block is kept from players.",
    _HOW,
)


def names_gm(kind: str) -> bool:
    """Near misses count, as publishing a secret cannot be undone."""
    return bool(_WORD.search(kind))


def warn_of_stray(parsed: Parsed, line: int) -> None:
    parsed.warn(line, *_STRAY)


def warn_of_mistyped(parsed: Parsed, line: int) -> None:
    parsed.warn(line, "stray-gm-mark", "This looks like `[!gm]`, so the quote is kept from players.", _HOW)


def mark_in(text: str) -> re.Match[str] | None:
    """The first that is neither escaped nor code."""
    return next((found for found in _MARK_OR_CODE.finditer(text) if found["mark"]), None) if "!" in text else None


def widen(parsed: Parsed) -> None:
    """Gives the class `gm` to the blocks that a misplaced mark was most likely meant for."""
    around: list[str] = []
    rest_of_quote = next_block = -1
    for token in parsed.tokens:
        if token.nesting < 0:
            around.pop()
            rest_of_quote, next_block = (level if level <= token.level else -1 for level in (rest_of_quote, next_block))
        elif token.type not in ("attribute_line", "abbreviation"):
            if token.level == rest_of_quote or (token.level == next_block and token.type != "heading"):
                token.attrs["class"] = "gm"
            next_block = -1
            if token.nesting:
                around.append(token.type)
        if "hollow" in token.meta:
            message = "This GM callout is empty, so only the block after it, unless a heading, is kept from players."
            parsed.warn(token.meta["hollow"], "stray-gm-mark", message, _HOW)
            next_block = token.level
        elif token.type == "heading" and (mark := mark_in(token.content)):
            token.content = (token.content[: mark.start()] + token.content[mark.end() :]).strip()
            token.attrs["class"] = "gm"
        elif token.type == "paragraph" and around[-1:] == ["blockquote_open"] and rest_of_quote < 0:
            rest_of_quote = token.level if mark_in(token.content) else -1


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
