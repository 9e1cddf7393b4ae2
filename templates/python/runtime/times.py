"""Reads times that are known to be well formed."""

import re
from datetime import date

_DAYS_IN_400_YEARS = 146_097
_EPOCH = date(1970, 1, 1).toordinal()
_FRACTION = re.compile(r"\.([0-9]{1,9})")


def offset_of(text: str) -> int:
    """In minutes east of UTC."""
    if text[-1] in "Zz":
        return 0
    minutes = int(text[-5:-3]) * 60 + int(text[-2:])
    return -minutes if text[-6] == "-" else minutes


def has_lawful_second(text: str, start: int) -> bool:
    """Whether the time that starts at `start` has no second 60, except at 23:59 in UTC, as a month ends."""
    if text[start + 6] != "6":
        return True
    if (int(text[start : start + 2]) * 60 + int(text[start + 3 : start + 5]) - offset_of(text)) % 1440 != 1439:
        return False
    if start == 0:
        return True
    day = instant_of(text)[0] // 86_400 + _EPOCH
    return date.fromordinal(day % _DAYS_IN_400_YEARS + _DAYS_IN_400_YEARS).day == 1


def instant_of(text: str) -> tuple[int, int]:
    """The whole seconds since 1970, and the nanoseconds, of a date-time. Second 60 counts as 60."""
    # `date` has no year 0, and the calendar repeats every 400 years.
    cycles, year = divmod(int(text[:4]), 400)
    day = date(year + 400, int(text[5:7]), int(text[8:10])).toordinal() + (cycles - 1) * _DAYS_IN_400_YEARS - _EPOCH
    minutes = day * 1440 + int(text[11:13]) * 60 + int(text[14:16]) - offset_of(text)
    fraction = _FRACTION.match(text, 19)
    return minutes * 60 + int(text[17:19]), int(fraction[1].ljust(9, "0")) if fraction else 0
