import pytest

from sheetgen.load.library import Library
from sheetgen.load.parties import audit_file
from sheetgen.rules.summary import summary


@pytest.fixture(scope="session")
def library():
    return Library(None)


@pytest.fixture
def read(tmp_path, library):
    """Audit a file, first writing it if its contents are given. Returns its characters and its problems."""

    def read_file(name, contents=None, system=""):
        path, problems = tmp_path / name, []
        if contents is not None:
            path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return audit_file(path, str(name), library, problems, system), problems

    return read_file


@pytest.fixture
def sheets(read):
    """All that the sheets of a faultless file would show."""

    def shown(name, contents=None, system=""):
        audits, problems = read(name, contents, system)
        assert problems == []
        return [
            (summary(one), [line.score for line in one.attributes], who.player, who.gear, who.notes, who.fields)
            for one in audits
            for who in [one.character]
        ]

    return shown
