"""Refuses a decimal number that was rounded when it was read."""

import json
import re
from typing import Any

from . import wire
from .numbers import is_number
from .report import Log, Place

# A double holds any 15 digits, unless their exponent is extreme.
MAY_BE_ROUNDED = re.compile(r"[0-9.]{16}|[0-9][eE][+-]?[0-9]{3}")


def keep_digits(place: Place, value: Any) -> None:
    """Notes a number whose text is to be looked at when the run is over."""
    if place is not None and is_number(value):
        place.log.edits.append((place, value, 0))


def fail_rounded(log: Log, text: str) -> None:
    marks = json.loads(text.removeprefix("\ufeff"), parse_float=_is_held, parse_int=_is_held)
    for place, _, _ in log.edits:
        mark = marks
        for key in place.trail():
            mark = mark[key]
        if not mark:
            place.fail(wire.DIGITS)


def _is_held(literal: str) -> bool:
    return _significant(literal) == _significant(repr(float(literal)))


def _significant(literal: str) -> str:
    """The digits without the zeros around them. Two texts of one double have the same magnitude."""
    return literal.lower().partition("e")[0].replace(".", "").strip("-0")
