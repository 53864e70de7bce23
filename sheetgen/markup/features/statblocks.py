"""The `statblock` fence of Obsidian's Fantasy Statblocks: a creature as YAML."""

import re

from markdown_it.common.utils import escapeHtml as escape
from markdown_it.token import Token

from sheetgen.diagnostics import SheetgenError, warning
from sheetgen.load.pages import is_swollen
from sheetgen.load.tree import Tree, read_tree
from sheetgen.markup.parsed import line_of
from sheetgen.markup.writer import Writer

_NAME = ("name", "monster", "creature")
_KIND = ("size", "level", "role", "type", "subtype", "alignment")
# These steer the plugin's layouts and say nothing about the creature.
_UNSHOWN = {"layout", "columns", "columnWidth", "columnHeight", "forceColumns", "dice", "render", "bestiary"}
_UNSHOWN |= {"levelOrdinal", "statblock", "extends"}
_SCORES = ("str", "dex", "con", "int", "wis", "cha")


def _label(key: object) -> str:
    name = str(key).replace("_", " ").strip()
    return escape(name.upper() if len(name) <= 2 or name in _SCORES else name[:1].upper() + name[1:])


def _text(writer: Writer, tree: Tree) -> str:
    """A value of any shape as a run of text."""
    if isinstance(tree.data, str):
        return writer.inline(tree.data.strip(), tree.place.line).replace("\n", "<br>").replace("<br><br>", "<br>")
    # YAML reads an unquoted [[link]] as a list in a list.
    if isinstance(tree.data, list) and re.fullmatch(r"\[\['[^']*'\]\]", str(tree.data[:2])[:500]):
        return writer.inline(f"[[{tree.data[0][0]}]]", tree.place.line)
    named = isinstance(tree.data, dict)
    return ", ".join(f"{_label(key)} " * named + _text(writer, child) for key, child in tree.children.items())


def _has_entries(tree: Tree) -> bool:
    return isinstance(tree.data, list) and any(
        isinstance(item, dict) and ("desc" in item or "name" in item) for item in tree.data
    )


def _entries(writer: Writer, tree: Tree) -> str:
    html = ""
    for entry in tree.children.values():
        parts = dict(entry.children) if isinstance(entry.data, dict) else {"desc": entry}
        name = _text(writer, parts.pop("name")) if "name" in parts else ""
        stop = "" if name.endswith((".", ":", "!", "?")) else "."
        texts = [f"<strong>{name}{stop}</strong>"] if name else []
        more = ""
        for key, part in parts.items():
            if _has_entries(part):
                more += f'<div class="statblock-more">{_entries(writer, part)}</div>\n'
            elif part.data:
                texts.append(("" if key == "desc" else f"{_label(key)}: ") + _text(writer, part))
        html += f'<p class="statblock-entry">{" ".join(texts)}</p>\n{more}'
    return html


def _read(writer: Writer, token: Token) -> Tree | None:
    """Its lines are counted as the writer counts them."""
    line, hint = line_of(token), "Write each line as `key: value`."
    try:
        tree = read_tree(token.content, writer.path, line + 1)
    except SheetgenError as failure:
        line, cause, hint = failure.problems[0].line, failure.problems[0].message, failure.problems[0].hint
    else:
        if is_swollen(tree, token.content):
            cause, hint = "Its * references repeat too much.", "Use fewer of them."
        elif isinstance(tree.data, dict):
            return tree
        else:
            cause = "It has no keys."
    place = writer.parsed.place(line)
    writer.report(warning(place, "statblock", f"This stat block is shown as code. {cause}", hint))
    return None


def write(writer: Writer, token: Token) -> str | None:
    if not (tree := _read(writer, token)):
        return None
    parts = {key: part for key, part in tree.children.items() if part.data and key not in _UNSHOWN}
    names = [_text(writer, parts.pop(key)) for key in _NAME if key in parts]
    kinds = [("level " if key == "level" else "") + _text(writer, parts.pop(key)) for key in _KIND if key in parts]
    stats: list[tuple[str, str]] = []
    groups = image = ""
    for key, part in parts.items():
        if key == "image":
            name = str(part.data).strip("![]'")
            image = f"<p>{writer.inline(f'![[{name}]]', part.place.line)}</p>" if "." in name else ""
        elif _has_entries(part):
            groups += f'<p class="statblock-heading">{_label(key)}</p>\n{_entries(writer, part)}'
        elif key == "stats" and isinstance(part.data, list) and len(part.data) == len(_SCORES):
            stats += zip(_SCORES, (_text(writer, score) for score in part.children.values()), strict=True)
        else:
            stats.append((str(key), _text(writer, part)))
    html = f'<p class="statblock-name">{names[0]}</p>\n' if names else ""
    if kind := " · ".join(kinds):
        html += f'<p class="statblock-kind">{kind[0].upper()}{kind[1:]}</p>\n'
    if stats:
        pairs = "".join(f"<div><dt>{_label(key)}</dt> <dd>{value}</dd></div>\n" for key, value in stats)
        html += f'<dl class="statblock-stats">{pairs}</dl>\n'
    return f'<div class="statblock">{html}{image}{groups}</div>\n'
