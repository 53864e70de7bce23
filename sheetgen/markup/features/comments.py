"""Comments, which no edition publishes: `%% %%`, `<!-- -->`, and Jekyll's two kinds.

They are cut from the text before it is parsed, because one may open and close in different blocks.
"""

import re

from sheetgen.markup.parsed import Parsed

_OPENER = r"%%|<!--|\{%-? *comment *-?%\}|\{::comment\}"
_ANY = re.compile(_OPENER)
_EVENT = re.compile(
    r"^(?P<lead>[ \t>]*+(?:(?:[-*+]|\d{1,9}[.)]) +)?)(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+)(?P<info>.*)"
    # Percentile dice and a doubled per cent sign open nothing.
    r"|\\[\\`%<]|(?:\b\d*+[dD]|\d)%%(?=[\s.,;:)]|$)"
    r"|(?<!`)(?P<ticks>`{1,8})(?!`).{1,2000}?(?<!`)(?P=ticks)(?!`)"
    rf"|(?P<comment>{_OPENER})",
    re.MULTILINE,
)
_CLOSERS = {
    "%%": re.compile("%%"),
    "<!": re.compile("-->"),
    "{%": re.compile(r"\{%-? *endcomment *-?%\}"),
    "{:": re.compile(r"\{:/(?:comment)?\}"),
}
_LEAVES_QUOTE = re.compile(r"\n(?![ \t]*>)")
_SHOWN_AS_PROSE = re.compile(r"\s*(?:ad-|statblock|gm\b)", re.IGNORECASE)


def _fence_end(text: str, opener: re.Match[str]) -> re.Match[str] | None:
    fence = opener["fence"]
    closer = re.compile(rf"^[ \t>]*+{fence[0]}{{{len(fence)},}}+[ \t]*$", re.MULTILINE)
    quote_end = _LEAVES_QUOTE.search(text, opener.end()) if ">" in opener["lead"] else None
    return closer.search(text, opener.end(), quote_end.start() if quote_end else len(text))


def _spans(parsed: Parsed) -> list[tuple[int, int]]:
    text, position, spans = parsed.text, 0, []
    closers: set[int] = set()
    unclosed = 0
    while event := _EVENT.search(text, position):
        position = event.end()
        if event["comment"]:
            closer = _CLOSERS[event[0][:2]].search(text, event.start() + 2)
            position = closer.end() if closer else len(text)
            spans.append((event.start(), position))
            if not closer:
                message = f"The comment that {event[0]} opens is never closed, so the rest of the page is left out."
                hint = "Close the comment, or put a backslash before it if it is meant to be read."
                parsed.warn(text.count("\n", 0, event.start()), "unclosed-comment", message, hint)
        # Each unclosed fence costs a search to the end. Not knowing one only hides more.
        elif event["fence"] and event.start() not in closers and unclosed < 20:
            if not (closer := _fence_end(text, event)):
                unclosed += 1
            elif _SHOWN_AS_PROSE.match(event["info"]):
                closers.add(closer.start())
            else:
                position = closer.end()
    return spans


def remove(parsed: Parsed) -> None:
    if not _ANY.search(parsed.text):
        return
    text, kept, start = parsed.text, [], 0
    for first, last in _spans(parsed):
        kept += [text[start:first], "\0" + "\1" * text.count("\n", first, last)]
        start = last
    lines, origins, origin = [], [], 0
    for line in "".join([*kept, text[start:]]).split("\n"):
        rest = line.replace("\0", "").replace("\1", "")
        # A blank line left behind would end a table, or a GM callout, early.
        if rest.strip() or rest == line:
            opens_line = line.startswith("\0")
            lines.append(rest.lstrip() if opens_line else rest.rstrip() if line.endswith(("\0", "\1")) else rest)
            origins.append(origin + (line.count("\1") if opens_line else 0))
        origin += 1 + line.count("\1")
    parsed.text, parsed.origins = "\n".join(lines), origins
