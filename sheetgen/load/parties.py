"""Character files, read and audited."""

from dataclasses import replace
from pathlib import Path

from sheetgen.diagnostics import Fault, Place, Problem, noting
from sheetgen.load.characters import read_character
from sheetgen.load.library import YAML, Library
from sheetgen.load.text import read_text
from sheetgen.load.tree import Tree, read_tree
from sheetgen.rules.audit import Audit

SUFFIXES = YAML


def audit_tree(tree: Tree, library: Library) -> Audit:
    """Raises SheetgenError where there is no character to speak of. Otherwise its `problems` hold everything."""
    problems: list[Problem] = []
    character = read_character(
        tree, lambda system: [one.name for one in library.game(system).details.values()], problems
    )
    game = library.game(character.system)
    return Audit(game, replace(character, system=game.id), problems)


def audit_file(path: Path, name: str, library: Library, problems: list[Problem]) -> list[Audit]:
    """The characters in a file, legal or not. `name` is what problems call the file; all of them go to `problems`."""
    audits = []
    with noting(problems, Place(name)):
        if path.suffix.lower() not in SUFFIXES:
            raise Fault(
                "unknown-file", "This is not a character's file.", f"Give one that ends in {', '.join(SUFFIXES)}."
            )
        audits.append(audit_tree(read_tree(read_text(path, library.encoding), name), library))
    problems += (problem for audit in audits for problem in audit.problems)
    return audits
