"""Finds the programs that we are compared with, installing them inside the virtual environment if need be."""

import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

_HOME = Path(sys.prefix) / "peers"


def _install(name: str, *commands: list[object]) -> None:
    print(f"Installing {name} into {_HOME}", file=sys.stderr)
    for command in commands:
        subprocess.run(list(map(str, command)), check=True, stdout=sys.stderr)


def mkdocs() -> tuple[Path, str]:
    """The command, and its name with its version."""
    programs = _HOME / "mkdocs" / "bin"
    if not (programs / "mkdocs").exists():
        make = [sys.executable, "-m", "venv", programs.parent]
        _install("MkDocs Material", make, [programs / "pip", "install", "--quiet", "mkdocs-material>=9.6,<10"])
    found = _version(programs / "python", "-c", "import material; print(material.__version__)")
    return programs / "mkdocs", f"MkDocs Material {found}"


def program(name: str, version_flag: str = "--version") -> tuple[Path, str] | None:
    """From the PATH or else from conda-forge. None where there is neither it nor a way to install it."""
    path = Path(shutil.which(name) or _HOME / name / "bin" / name)
    if not path.exists():
        if not (conda := next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)):
            return None
        _install(name, [conda, "create", "--quiet", "--yes", "-p", _HOME / name, "-c", "conda-forge", name])
    return path, f"{name.title()} {_version(path, version_flag)}"


def weasyprint() -> tuple[Path, str]:
    return Path(sys.executable).with_name("weasyprint"), f"WeasyPrint {version('weasyprint')}"


def chromium() -> tuple[Path, str]:
    path = Path(next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))))
    return path, f"Chromium {_version(path, '--version').partition('.')[0]}"


def _version(*command: object) -> str:
    said = subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout
    return re.findall(r"\d+\.\d+\.\d+", said)[0]
