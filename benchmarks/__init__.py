"""Runs sheetgen and its peers on the same generated input: `make bench`."""
