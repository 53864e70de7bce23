"""The format of `sheetgen.yaml`."""

import codecs
from typing import Annotated, Literal

from pydantic import AfterValidator

from sheetgen.load.print_settings import PrintSettings
from sheetgen.load.schema import Format, Names, Record, Text, choice, complaint

Paper = Literal["a4", "letter"]
Theme = Literal["classic", "modern", "ink-saver"]


def _codec(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError:
        raise complaint(f"“{name}” is not an encoding.", "Use a name such as cp1251 or shift_jis.") from None


class Settings(Record):
    """Settings for one content folder. Every key may be left out."""

    format: Format = 1
    title: Text = ""
    """The name of the site."""
    language: Text = "en"
    """The language of the content, as a tag such as en, de or pt-BR."""
    paper: Annotated[Paper, choice("a4", "letter")] = "a4"
    theme: Annotated[Theme, choice("classic", "modern", "ink-saver")] = "classic"
    encoding: Annotated[Text, AfterValidator(_codec)] = ""
    """The encoding of files that are neither UTF-8 nor UTF-16, where it is not Windows-1252."""
    systems: Names = ()
    """Games that get reference pages, besides those in systems/ and those that characters use."""
    print: PrintSettings = PrintSettings()
    """What is printed, besides sheets and quick references."""
