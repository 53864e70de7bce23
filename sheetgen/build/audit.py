"""Every problem of both editions, found without writing anything."""

from pathlib import Path

from sheetgen.build.digests import survey
from sheetgen.build.plan import Plan
from sheetgen.build.progress import Progress, silent
from sheetgen.build.request import Notes, Request
from sheetgen.diagnostics import Place, Problem, noting
from sheetgen.load.project import load_project


def audit(root: Path, progress: Progress = silent) -> list[Problem]:
    problems: list[Problem] = []
    with noting(problems, Place(".")):
        found, project = survey(root, None), load_project(root)
        for edition in ("player", "gm"):
            # Nothing is read from, or written to, this output folder.
            plan = Plan(project, Request(root, root / ".unwritten", edition), found, Notes(), {}, progress)
            plan.pieces()
            plan.add_site(plan.site([]))
            plan.add_attachments()
            problems += plan.problems
    return sorted(set(problems))
