import textwrap

import pytest
from click.testing import CliRunner
from hypothesis import settings

from sheetgen.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def write(tmp_path):
    """Write `{path: text or bytes}` under a fresh folder, and return that folder."""

    def write_files(files, folder="content"):
        root = tmp_path / folder
        root.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            path = root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else textwrap.dedent(content).lstrip("\n").encode())
        return root

    return write_files


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run the command in a fresh folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, [str(a) for a in arguments], catch_exceptions=False)


@pytest.fixture(scope="session", autouse=True)
def _own_surroundings(tmp_path_factory):
    """Neither the user's cache nor the width of their terminal plays a part in a test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COLUMNS", "120")
        patch.setenv("SHEETGEN_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield
