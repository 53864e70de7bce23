"""The `print` part of `sheetgen.yaml`."""

from sheetgen.load.schema import Record


class PrintSettings(Record):
    """What is printed."""
