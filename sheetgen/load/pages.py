"""A Markdown file as its front matter and its text."""

import hashlib
import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any, Literal

from sheetgen.diagnostics import Place, Problem, SheetgenError, fold, nearest, warning
from sheetgen.load.schema import read_flag
from sheetgen.load.tree import Tree, read_tree

Edition = Literal["player", "gm"]

MAX_GROWTH = 20
PAGES_REMEMBERED = 10_000
"""The size of a memo of work on single pages: a preview goes through them all again after each edit."""

_PLAYERS = {"", "player", "players", "all", "everyone", "public"}
_FRONT = re.compile(r"\s*^---+[ \t]*\n(.*?)^(?:---+|\.\.\.)[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_KEY_LINE = re.compile(r"""^ *["']?\w[\w .-]{0,80}["']?:|\A\s*\{""", re.MULTILINE)
_ENTRY = re.compile(r"^[^\s#-].*(?:\n(?:[ \t#-].*|$))*", re.MULTILINE)
_LOOSE_PAIR = re.compile(r"""^[^\w\n#>]{0,20}(\w{5,12})["']?[ \t]*[:=：](.*)""", re.MULTILINE)
_GM_WORD = re.compile(r"\b(?:[gd]ms?|game ?master)(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True)
class Page:
    path: str
    """From the content folder, with forward slashes: `rules/Gear & Goods.md`."""
    text: str
    """The Markdown below the front matter."""
    meta: dict[str, Any] = field(default_factory=dict)
    """The front matter, with its own keys in lower case. Every scalar is text."""
    first_line: int = 1
    """The line of the file on which `text` starts."""
    front: Tree | None = field(default=None, compare=False, repr=False)
    """The front matter with its places, for validating a part of it."""
    generated: bool = False
    """Made from a system or character file; there is no such file on disk.

    Its `meta` changes whenever the answer to one of its blocks might, so a build need not ask them again.
    """
    head: str = ""
    """The front matter as it was written."""

    @cached_property
    def digest(self) -> str:
        return hashlib.blake2b(repr(self).encode(errors="replace"), digest_size=10).hexdigest()

    @cached_property
    def gm(self) -> bool:
        return not _for_players(self.meta.get("audience", ""))

    @cached_property
    def draft(self) -> bool:
        """In the words of Hugo, Jekyll or Obsidian."""
        meta = self.meta
        held_back = (read_flag(meta[key]) is False for key in ("published", "publish") if key in meta)
        return bool(read_flag(meta.get("draft"))) or any(held_back)

    def words(self, *keys: str) -> list[str]:
        """The text under these keys, each of which may hold one value or a list."""
        values = (self.meta.get(key) for key in keys)
        items = (item for value in values for item in (value if isinstance(value, list) else [value]))
        return [item.strip() for item in items if isinstance(item, str) and item.strip()]

    def place(self, *keys: str | int) -> Place:
        return self.front.at(*keys) if self.front else Place(self.path)


def is_page(path: str) -> bool:
    return path.lower().endswith((".md", ".markdown"))


def _for_players(audience: Any) -> bool:
    names = audience if isinstance(audience, list) else [audience]
    return all(fold(str(name)) in _PLAYERS for name in names)


def _means_audience(key: str) -> bool:
    return key[:2].lower() in ("au", "ad", "ua", "ud", "od", "ai") and bool(nearest(key, ["audience"], 0.7))


def is_swollen(tree: Tree, source: str) -> bool:
    """Whether references make YAML within a page far longer than it was written."""

    def length(part: Tree) -> int:
        if isinstance(part.data, str):
            return len(part.data) + 1
        return sum(len(str(key)) + length(child) for key, child in part.children.items())

    return "*" in source and (tree.size > MAX_GROWTH * len(source) or length(tree) > MAX_GROWTH * len(source))


def _salvage(source: str, path: str, line: int) -> Tree:
    """Each key that can be read alone. A line that is not YAML is taken as its text."""
    tree, seen = Tree({}, Place(path, line)), 0
    for entry in _ENTRY.finditer(source):
        line, seen = line + source.count("\n", seen, entry.start()), entry.start()
        key, _, value = entry[0].partition(":")
        key, place = key.strip("\"' "), Place(path, line)
        try:
            # A reference could not be read alone anyway, and expanding many would outrun the limit on a file.
            child = None if "*" in value else read_tree(entry[0], path, line).children.get(key)
        except SheetgenError:
            child = None
        if key not in tree.keys:
            tree.put(key, child or Tree(value.strip(), place), place)
    return tree


def _read_front(source: str, path: str, line: int, problems: list[Problem]) -> tuple[Tree, bool]:
    """The front matter, and whether it was sound."""
    try:
        tree = read_tree(source, path, line)
        if is_swollen(tree, source):
            message, hint = "The * references in this front matter repeat too much.", "Use fewer of them."
        elif isinstance(tree.data, dict):
            return tree, True
        else:
            message, hint = "This front matter has no keys.", "Write `key: value`, with a space after the colon."
        problems.append(warning(tree.place, "front-matter", message, hint))
    except SheetgenError as failure:
        problems += (warning(Place(path, p.line, p.column), p.code, p.message, p.hint) for p in failure.problems)
    return _salvage(source, path, line), False


def _withheld(place: Place, cause: str) -> Problem:
    hint = "Write `audience: gm` or `audience: player` between the two --- lines at the top of the file."
    return warning(place, "unclear-audience", f"{cause}, so the page is kept from players.", hint)


def _settle_audience(meta: dict[str, Any], front: Tree, problems: list[Problem]) -> None:
    """Whatever might be an attempt to hide the page does hide it."""
    for key, value in front.data.items():
        if _means_audience(key) and not _for_players(value):
            meta["audience"] = "gm"
            if key.lower() != "audience":
                problems.append(_withheld(front.keys[key], f"“{key}” looks like “audience”"))
            elif value not in (["gm"], ["GM"]) and fold(str(value)) != "gm":
                problems.append(_withheld(front.children[key].place, f"The audience “{value}” is not gm or player"))


def _stray_audience(head: str, sound: bool) -> int | None:
    """The line of an audience that was written where YAML does not see it."""
    for pair in _LOOSE_PAIR.finditer(head):
        if _means_audience(pair[1]):
            value = pair[2].partition(" #")[0].strip("\"' \t")
            if _GM_WORD.search(value) if sound else not (value and _for_players(value)):
                return 1 + head.count("\n", 0, pair.start())
    return None


def read_page(path: str, text: str, problems: list[Problem]) -> Page:
    """Faulty front matter is a warning, as it may have been written for another tool."""
    page, found = _remembered(path, text)
    problems += found
    return page


@lru_cache(maxsize=PAGES_REMEMBERED)
def _remembered(path: str, text: str) -> tuple[Page, list[Problem]]:
    problems: list[Problem] = []
    return _read_page(path, text, problems), problems


def _read_page(path: str, text: str, problems: list[Problem]) -> Page:
    text = text.removeprefix("\ufeff")
    match = _FRONT.match(text) if text.lstrip().startswith("---") else None
    meta: dict[str, Any] = {}
    front, sound, start = None, True, 0
    # A rule, some prose and another rule are not front matter.
    if match and (_KEY_LINE.search(match[1]) or not re.search(r"^ *[^\s#]", match[1], re.MULTILINE)):
        front, sound = _read_front(match[1], path, 1 + text.count("\n", 0, match.start(1)), problems)
        meta = {key.lower(): value for key, value in front.data.items()}
        _settle_audience(meta, front, problems)
        start = match.end()
    if _for_players(meta.get("audience", "")):
        # Front matter that lacks a --- line, or sits under a heading, is still near the top.
        top = "\n".join(text.split("\n", 30)[:30]).partition("```")[0].partition("~~~")[0]
        if line := _stray_audience(text[:start], sound) or _stray_audience(top, True):
            meta["audience"] = "gm"
            problems.append(_withheld(Place(path, line), "This audience cannot be read as front matter"))
    if meta.get("draft") and read_flag(meta["draft"]) is None:
        message = f"“draft: {meta['draft']}” is neither yes nor no, so the page is left out."
        place = front.at("draft") if front else Place(path)
        problems.append(warning(place, "front-matter", message, "Write `draft: yes` or `draft: no`."))
        meta["draft"] = "yes"
    return Page(path, text[start:], meta, 1 + text.count("\n", 0, start), front, head=text[:start])
