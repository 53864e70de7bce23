"""Formulas as a rulebook would print them, with the game's rulings applied."""

from collections.abc import Iterable
from dataclasses import replace

from sheetgen.diagnostics import Fault
from sheetgen.rules.evaluate import GROUPS, evaluate
from sheetgen.rules.functions import BUILT_IN
from sheetgen.rules.game import Game
from sheetgen.rules.meanings import meanings
from sheetgen.rules.scope import CONSTANTS, Scope
from sheetgen.rules.syntax import Node, literal
from sheetgen.rules.values import Row, bare, is_random, show

_MAX_OPENINGS = 30
_BINDING = {"or": 1, "and": 2, "+": 5, "-": 5, "*": 6, "/": 6, "//": 6}
_SYMBOLS = {"-": "−", "*": "×", "/": "÷", "//": "÷", ">=": "≥", "<=": "≤", "==": "is", "!=": "is not"}
_COUNTS = {">=": "at least", "<=": "at most", "==": "exactly", ">": "more than", "<": "fewer than"}
_FACES = {"==": "{}", ">=": "{} or more", "<=": "{} or less", ">": "more than {}", "<": "less than {}"}
_PHRASES = {
    "floor": "{} rounded down",
    "ceil": "{} rounded up",
    "highest": "the highest die of {}",
    "lowest": "the lowest die of {}",
    "matches": "the largest matching set in {}",
    "explode": "{} exploding",
    "mean": "the average of {}",
    "sum": "{}",
}


def series(items: Iterable[str], last: str = "and") -> str:
    """`one, two and three`."""
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def settled(node: Node, scope: Scope, keep_explained: bool = False) -> Node:
    """With named formulas written out, and all that the rulings alone decide worked out.

    `keep_explained` leaves the name of a formula that has an `about` and no inputs.
    """
    game, openings = meanings(scope).game, [0]

    def settle(part: Node) -> Node:
        found = game.formulas.get(part.value) if part.kind in ("name", "call") else None
        if found and keep_explained and found.about and not found.inputs:
            return part
        plain = not any(argument.kind == "keyword" for argument in part.parts)
        if found and plain and len(part.parts) == len(found.inputs) and openings[0] < _MAX_OPENINGS:
            openings[0] += 1
            given = dict(zip(found.inputs, part.parts, strict=True))
            return settle(found.formula.node.rewrite(lambda one: given.get(one.value) if one.kind == "name" else None))
        if part.kind == "name" and part.value in game.rulings and game.rulings[part.value].value.node.kind != "literal":
            return settle(game.rulings[part.value].value.node)
        return _folded(replace(part, parts=tuple(map(settle, part.parts))), scope)

    return settle(node)


def _is_fixed(node: Node, game: Game) -> bool:
    if node.kind == "name":
        return node.value in game.rulings or node.value in CONSTANTS
    if node.kind in ("dice", "modifier", "keyword") or (node.kind == "call" and node.value not in BUILT_IN):
        return False
    options = {option for part in node.parts if part.kind == "name" and (option := part.value) in game.words}
    comparing = node.kind == "operator" and node.value in ("==", "!=") and len(options) == 1
    return all(part.kind == "literal" or (comparing and _is_word(part, game)) for part in node.parts)


def _is_word(node: Node, game: Game) -> bool:
    options = {option for ruling in game.rulings.values() for option in ruling.options}
    return node.kind == "name" and game.words.get(node.value) in options and node.value not in game.details


def _folded(node: Node, scope: Scope) -> Node:
    if node.kind != "literal" and _is_fixed(node, meanings(scope).game):
        try:
            value = evaluate(node, scope)
        except Fault:
            return node
        return node if isinstance(value, Row) or is_random(value) else literal(bare(value))
    known = [part.value if part.kind == "literal" else None for part in node.parts]
    if node.kind == "if" and known[0] is not None:
        return node.parts[1 if known[0] else 2]
    if node.kind != "operator":
        return node
    left, right = node.parts
    if node.value in ("and", "or"):
        for truth, other in ((known[0], right), (known[1], left)):
            if truth is not None:
                return other if bool(truth) == (node.value == "and") else literal(int(bool(truth)))
    if node.value == "*" and 0 in known:
        return literal(0)
    if node.value in ("+", "-") and known[1] == 0:
        return left
    if node.value in ("+", "-") and isinstance(known[1], int) and left.kind == "operator" and left.value == "+":
        first, rest = left.parts
        if first.kind == "literal" and isinstance(first.value, int):
            gathered = literal(first.value + (known[1] if node.value == "+" else -known[1]))
            return _folded(replace(left, parts=(gathered, rest)), scope)
    return right if node.value == "+" and known[0] == 0 else node


def describe(node: Node, scope: Scope) -> str:
    return words(settled(node, scope), meanings(scope).game)


def words(node: Node, game: Game, within: int = 0) -> str:
    """`within` is how tightly the surrounding operator binds."""
    text, binding = _words(node, game)
    return f"({text})" if binding < within else text


def _name(node: Node, game: Game) -> str:
    key = node.value
    thing = game.attributes.find(key) or game.skills.listed.get(key) or game.features.get(key) or game.values.get(key)
    name = thing.name if thing else str(node.text or key).replace("_", " ")
    if thing or not (dice := _named_dice(node, game)):
        return name
    is_noun = name.endswith(("die", "dice", "pool", "roll"))
    return f"the {name}" if is_noun else f"the {name} {'dice' if _is_handful(dice) else 'die'}"


def _named_dice(node: Node, game: Game) -> Node | None:
    found = (check.dice[node.value].node for check in game.checks.values() if node.value in check.dice)
    return next(found, None) if node.kind == "name" else None


def _is_handful(dice: Node) -> bool:
    return any(part.kind == "dice" and part.parts[0] != literal(1) for part in dice.walk())


def _words(node: Node, game: Game) -> tuple[str, int]:
    parts = [words(part, game) for part in node.parts] if node.kind in ("if", "list", "keyword") else []
    if node.kind == "literal":
        return series(map(show, node.value), "or") if isinstance(node.value, tuple) else show(node.value), 9
    if node.kind == "name":
        return _name(node, game), 9
    if node.kind == "field":
        link = " is" if node.value == "trained" else "’s" if node.parts[0].value == "rank" else ""
        return f"{words(node.parts[0], game, 9)}{link} {node.text.replace('_', ' ')}", 8
    if node.kind == "list":
        return series(parts, "or"), 9
    if node.kind == "keyword":
        return f"{_name(node, game)} {parts[0]}", 9
    if node.kind == "if":
        return f"{words(node.parts[1], game, 1)} if {parts[0]}, otherwise {parts[2]}", 0
    if node.kind == "not":
        return f"not {words(node.parts[0], game, 5)}", 3
    if node.kind == "call":
        return _call(node, game)
    if node.kind == "operator":
        return _operator(node, game)
    return _dice(node, game), 8


def _operator(node: Node, game: Game) -> tuple[str, int]:
    binding, (left, right) = _BINDING.get(node.value, 4), node.parts
    if node.value == "-" and left == literal(0):
        return "−" + words(right, game, 7), 7
    if node.value in _COUNTS and (shown := _faces_counted(left, game)):
        dice, verb = ("die", "shows") if right == literal(1) else ("dice", "show")
        return f"{_COUNTS[node.value]} {words(right, game, 5)} {dice}{shown[0]} {verb} {shown[1]}", 4
    symbol = {"in": "is"}.get(node.value) or _SYMBOLS.get(node.value, node.value)
    if symbol == "is" and _named_dice(left, game) and words(left, game).endswith("die"):
        symbol = "shows"
    return f"{words(left, game, binding)} {symbol} {words(right, game, binding + (node.value in '-//'))}", binding


def _faces_counted(node: Node, game: Game) -> tuple[str, str] | None:
    """For `count(pool >= 5)`: which dice, where a check has several sorts, and `5 or more`."""
    test = node.parts[0] if node.kind == "call" and node.value == "count" and len(node.parts) == 1 else None
    if not test or test.kind != "operator" or test.value not in _FACES or not _named_dice(test.parts[0], game):
        return None
    several = any(len(check.dice) > 1 for check in game.checks.values())
    return f" of {words(test.parts[0], game)}" * several, _FACES[test.value].format(words(test.parts[1], game, 5))


def _dice(node: Node, game: Game) -> str:
    if node.kind == "modifier":
        amount = node.parts[1]
        return _dice(node.parts[0], game) + node.text + ("" if amount.kind == "literal" else f"({words(amount, game)})")
    count = node.parts[0]
    sides = f"d({words(node.parts[1], game)})" if node.text == "d(" else node.text
    if count.kind == "literal":
        return ("" if count.value == 1 else show(count.value)) + sides
    return f"({words(count, game)}){sides}"


def _call(node: Node, game: Game) -> tuple[str, int]:
    parts = [words(part, game, 5) for part in node.parts]
    if node.parts and node.parts[0].value in GROUPS and len(parts) == 2:
        what = words(node.parts[1], game)
        phrase = {"count": f"the number of {parts[0]} where {what}", "sum": f"the sum of {what} over all {parts[0]}"}
        return phrase.get(node.value, f"the {node.value} {what} among {parts[0]}"), 4
    if shown := _faces_counted(node, game):
        return f"the number of dice{shown[0]} that show {shown[1]}", 4
    if node.value in ("highest", "lowest") and len(parts) == 1 and parts[0].endswith("dice"):
        return f"the {node.value} of {parts[0]}", 4
    if node.value == "count" and len(parts) == 1:
        return f"the number of dice where {words(node.parts[0], game)}", 4
    if node.value in ("max", "min") and len(parts) >= 2:
        bound = next((index for index, part in enumerate(node.parts) if part.kind == "literal"), None)
        if bound is not None and len(parts) == 2:
            side = "least" if node.value == "max" else "most"
            return f"{words(node.parts[1 - bound], game, 4)}, at {side} {parts[bound]}", 4
        side = ("high" if node.value == "max" else "low") + ("er" if len(parts) == 2 else "est")
        return f"the {side} of {', '.join(parts[:-1])} and {parts[-1]}", 4
    if node.value in _PHRASES and len(parts) == 1:
        return _PHRASES[node.value].format(parts[0]), 4
    if node.value in game.tables and len(parts) == 1:
        name = _name(node, game)
        return name if name.endswith(f" by {parts[0]}") else f"{name} for {parts[0]}", 8
    return f"{_name(node, game)}({', '.join(words(part, game) for part in node.parts)})", 9
