"""Rules wikis, handouts and character sheets, computed from rules written once."""

__version__ = "1.0.0"
