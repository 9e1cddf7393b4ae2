"""The conversions of the `types` option."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from enum import Enum
from typing import Any, get_args

from . import wire
from .errors import keys_of
from .run import run
from .times import instant_of, offset_of
from .values import ABSENT, Write
from .writing import Stray

_EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)


class Conversion:
    """Between a type of the user's and the value that the contract would hold. Errors are dropped: they may quote it."""

    def __init__(self, name: str, held: Any, decode: Callable[[Any], Any], encode: Callable[[Any], Any]) -> None:
        keyword, message = wire.CONVERSION
        self._issue = (keyword, message + name)
        self._class = held if isinstance(held, type) and not get_args(held) else object
        self._decode = decode
        self._encode = encode

    def read(self, value: Any) -> Any:
        try:
            return self._decode(value)
        except Exception:  # noqa: BLE001
            run.failed_to_convert = True
            return Stray(self._issue)

    def write(self, value: Any) -> Any:
        is_held = isinstance(value, self._class) and not (self._class is date and isinstance(value, datetime))
        if not is_held or value is None or value is ABSENT or isinstance(value, Stray):
            return value
        try:
            return self._encode(value)
        except Exception as error:  # noqa: BLE001
            return _stray_of(error)

    def write_then(self, inner: Write) -> Write:
        return lambda value: value if (written := self.write(value)) is value else inner(written)


def _stray_of(error: Any) -> Any:
    """The first issue of another contract's error is shown in its place."""
    if type(error).__name__ != "ContractError" or not getattr(error, "issues", None):
        return Stray()
    issue = error.issues[0]
    stray: Any = Stray((issue.keyword, issue.message))
    for key in reversed(keys_of(issue.path)):
        stray = {key: stray}
    return stray


def by_hooks(name: str, held: Any) -> Conversion:
    """Between JSON and the type, through its own methods."""
    hooks = next((each for each in getattr(held, "__metadata__", ()) if hasattr(each, "from_dict")), held)
    if hasattr(hooks, "from_dict"):
        return Conversion(name, held, hooks.from_dict, hooks.to_dict)
    if hasattr(hooks, "model_validate"):
        return Conversion(name, held, hooks.model_validate, _dump_model)
    return Conversion(name, held, held, lambda value: value.value if isinstance(value, Enum) else str(value))


def _dump_model(model: Any) -> Any:
    return model.model_dump(mode="json", by_alias=True, exclude_unset=True)


def _to_datetime(text: str) -> datetime:
    """Digits past the microsecond are cut, and a leap second becomes the second after it."""
    seconds, nanoseconds = instant_of(text)
    offset = timedelta(minutes=offset_of(text))
    local = _EPOCH + (timedelta(seconds=seconds, microseconds=nanoseconds // 1000) + offset)
    return local.replace(tzinfo=timezone(offset))


def _iso_text(value: datetime | time) -> str:
    """Without a time zone, the text fails the format's check. As in every language, digits come in threes."""
    is_milliseconds = value.microsecond != 0 and value.microsecond % 1000 == 0
    return value.isoformat(timespec="milliseconds" if is_milliseconds else "auto").replace("+00:00", "Z")


DATE_TIME = Conversion("a datetime", datetime, _to_datetime, _iso_text)
DATE = Conversion("a date", date, date.fromisoformat, date.isoformat)
TIME = Conversion("a time", time, lambda text: _to_datetime(f"2000-01-01T{text}").timetz(), _iso_text)
BYTES = Conversion("bytes", bytes, b64decode, lambda value: b64encode(value).decode())
INTEGER = Conversion("an int", int, int, lambda value: value if isinstance(value, bool) else str(value))
DECIMAL = Conversion("a Decimal", Decimal, Decimal, lambda value: format(value, "f"))
