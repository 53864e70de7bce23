"""Numbers as people type them and as a rulebook prints them."""

import re
from fractions import Fraction

Number = int | Fraction

MINUS = "−"
DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))
_NUMBER = re.compile(r"([+-]?)\s*(\d{1,18}(?:\.\d{1,18})?|\.\d{1,18})\s*%?")


def simplest(value: Number) -> Number:
    return value.numerator if value.denominator == 1 else value


def read_number(text: str) -> Number | None:
    """`+2`, `−2`, `010`, `25 %` or `2.0` as a number; None for anything else."""
    match = _NUMBER.fullmatch(text.translate(DASHES).strip())
    return simplest(Fraction(match[1] + match[2])) if match else None


def decimal(value: Number, places: int = 2) -> str:
    """To a fixed number of places, halves rounded up."""
    scaled = (2 * abs(value.numerator) * 10**places + value.denominator) // (2 * value.denominator)
    whole, part = divmod(scaled, 10**places)
    return (MINUS if value < 0 and scaled else "") + str(whole) + (f".{part:0{places}}" if places else "")


def plain(value: Number) -> str:
    return decimal(value, 0) if value.denominator == 1 else decimal(value).rstrip("0").rstrip(".")


def signed(value: Number) -> str:
    return plain(value) if value < 0 else "+" + plain(value)


def percent(chance: Number, places: int = 0) -> str:
    """Only the impossible prints as 0% and only the certain as 100%."""
    step = Fraction(1, 10**places)
    text = decimal(chance * 100, places)
    if chance > 0 and text == decimal(0, places):
        return f"<{decimal(step, places)}%"
    if chance < 1 and text == decimal(100, places):
        return f">{decimal(100 - step, places)}%"
    return text + "%"
