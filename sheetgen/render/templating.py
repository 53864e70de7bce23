"""The templates: a project's own first, then the bundled ones, all run in a sandbox."""

from functools import cache
from pathlib import Path

from jinja2 import FileSystemLoader, StrictUndefined
from jinja2.sandbox import ImmutableSandboxedEnvironment

from sheetgen.load.bundled import TEMPLATES


@cache
def _environment(root: Path | None) -> ImmutableSandboxedEnvironment:
    folders = [root / "templates", TEMPLATES] if root else [TEMPLATES]
    return ImmutableSandboxedEnvironment(
        loader=FileSystemLoader(folders),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def fill(root: Path | None, name: str, /, **values: object) -> str:
    """Render the template `name`, such as `site/page.html`, for the project in `root`."""
    return _environment(root).get_template(name).render(values)


def template_file(root: Path | None, name: str) -> Path:
    """A stylesheet, script or font, such as `site/site.css`."""
    return root / "templates" / name if root and (root / "templates" / name).is_file() else TEMPLATES / name
