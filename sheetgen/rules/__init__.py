"""Dice, formulas, checks and advancement. Pure: nothing here reads or writes a file."""
