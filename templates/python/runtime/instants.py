"""The operations of rules on timestamps and durations. A duration is its nanoseconds."""

import re
from datetime import datetime, timedelta, timezone
from typing import Any

from .patterns import Pattern
from .rules import ERROR, Timestamp
from .times import instant_of

SECOND = 10**9

_FIRST_SECOND = -62_135_596_800
_LAST_SECOND = 253_402_300_799
_EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
_UNITS = {"ns": 1, "ms": 10**6, "s": SECOND, "m": 60 * SECOND, "h": 3600 * SECOND}
_MICROSECOND = 1000
_TERM = re.compile(r"(?=\.?[0-9])([0-9]*)(?:\.([0-9]*))?([nu\u00b5\u03bcm]?s|m|h)")
_DECIMAL_PLACES = 18


def _timestamp_at(nanoseconds: int) -> Any:
    return Timestamp(nanoseconds) if _FIRST_SECOND <= nanoseconds // SECOND <= _LAST_SECOND else ERROR


def _as_duration(nanoseconds: int) -> Any:
    return nanoseconds if -(2**63) <= nanoseconds < 2**63 else ERROR


def _fraction_text(nanoseconds: int) -> str:
    return f".{nanoseconds:09}".rstrip("0").rstrip(".")


def timestamp(text: Any, pattern: Pattern) -> Any:
    if type(text) is not str or not pattern.matches(text):
        return ERROR
    seconds, nanoseconds = instant_of(text)
    return _timestamp_at(seconds * SECOND + nanoseconds)


def from_seconds(seconds: Any) -> Any:
    return _timestamp_at(seconds * SECOND) if type(seconds) is int else ERROR


def later(instant: Any, length: Any) -> Any:
    return _timestamp_at(instant.nanoseconds + length) if type(instant) is Timestamp and type(length) is int else ERROR


def since(end: Any, start: Any) -> Any:
    if type(end) is not Timestamp or type(start) is not Timestamp:
        return ERROR
    return _as_duration(end.nanoseconds - start.nanoseconds)


def text_of_instant(instant: Timestamp) -> str:
    seconds, nanoseconds = divmod(instant.nanoseconds, SECOND)
    return f"{(_EPOCH + timedelta(seconds=seconds)).isoformat()[:19]}{_fraction_text(nanoseconds)}Z"


def duration(text: Any) -> Any:
    if type(text) is not str:
        return ERROR
    if text in ("0", "+0", "-0"):
        return 0
    nanoseconds, position = 0, int(text.startswith(("+", "-")))
    while True:
        term = _TERM.match(text, position)
        if term is None or len(whole := term[1].lstrip("0")) > 19:
            return ERROR
        scaled = int(whole + (term[2] or "")[:_DECIMAL_PLACES].ljust(_DECIMAL_PLACES, "0"))
        nanoseconds += scaled * _UNITS.get(term[3], _MICROSECOND) // 10**_DECIMAL_PLACES
        position = term.end()
        if position == len(text):
            return _as_duration(-nanoseconds if text[0] == "-" else nanoseconds)


def duration_text(length: Any) -> Any:
    if type(length) is not int:
        return ERROR
    seconds, nanoseconds = divmod(abs(length), SECOND)
    return f"{'-' if length < 0 else ''}{seconds}{_fraction_text(nanoseconds)}s"
