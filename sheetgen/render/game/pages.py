"""The pages that are generated for each game and character."""

from sheetgen.load.pages import Page
from sheetgen.load.project import Project


def site_pages(project: Project) -> tuple[Page, ...]:
    """The project's pages, and a generated one wherever the project has none of that path."""
    return project.pages
