"""The operations of rules. A value is JSON, a `Timestamp`, a double that isn't finite, or `ERROR`."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from .canonical import canonical_text
from .equality import identity_of, same
from .errors import Issue
from .numbers import is_number
from .report import Place

ERROR: Any = object()


@dataclass(frozen=True, order=True, slots=True)
class Timestamp:
    """Since 1970."""

    nanoseconds: int


def list_of(*items: Any) -> Any:
    return ERROR if ERROR in items else list(items)


def map_of(members: dict[str, Any]) -> Any:
    return ERROR if ERROR in members.values() else members


def member_of(holder: Any, key: str) -> Any:
    return holder.get(key, ERROR) if type(holder) is dict else ERROR


def has_member(holder: Any, key: str) -> Any:
    return key in holder if type(holder) is dict else ERROR


def joined(decisive: bool, first: Any, *others: Callable[[], Any]) -> Any:
    """`and` is decided by `False` and `or` by `True`, even when another operand is an error."""
    if first is decisive:
        return decisive
    result = first if type(first) is bool else ERROR
    for other in others:
        outcome = other()
        if outcome is decisive:
            return decisive
        if type(outcome) is not bool:
            result = ERROR
    return result


def choose(condition: Any, if_true: Callable[[], Any], if_false: Callable[[], Any]) -> Any:
    if type(condition) is not bool:
        return ERROR
    return if_true() if condition else if_false()


def bind(value: Any, body: Callable[[Any], Any]) -> Any:
    return body(value)


def negated(value: Any) -> Any:
    return not value if type(value) is bool else ERROR


def equal(a: Any, b: Any) -> Any:
    return ERROR if a is ERROR or b is ERROR else same(a, b)


def _are_ordered(a: Any, b: Any) -> bool:
    return type(a) in (int, str, float, Timestamp, bool) if type(a) is type(b) else is_number(a) and is_number(b)


def less(a: Any, b: Any) -> Any:
    return a < b if _are_ordered(a, b) else ERROR


def less_or_equal(a: Any, b: Any) -> Any:
    return a <= b if _are_ordered(a, b) else ERROR


def is_in(item: Any, within: Any) -> Any:
    if item is not ERROR and type(within) is set:
        return identity_of(item) in within
    if item is not ERROR and type(within) is list:
        return item in within if type(item) is str else any(same(item, other) for other in within)
    return has_member(within, item) if type(item) is str else ERROR


def item_at(within: Any, key: Any) -> Any:
    if type(within) is list:
        return within[key] if type(key) is int and 0 <= key < len(within) else ERROR
    return member_of(within, key) if type(key) is str else ERROR


def size(value: Any) -> Any:
    return len(value) if type(value) in (str, list, dict) else ERROR


def _is_writable(value: Any) -> bool:
    if type(value) is list:
        return all(map(_is_writable, value))
    if type(value) is dict:
        return all(map(_is_writable, value.values()))
    return math.isfinite(value) if type(value) is float else value is None or type(value) in (str, int, bool)


def written(value: Any) -> Any:
    return canonical_text(value) if _is_writable(value) else ERROR


def _copy(value: Any) -> Any:
    if type(value) is dict:
        return {key: _copy(member) for key, member in value.items()}
    return [_copy(item) for item in value] if type(value) is list else value


def put(place: Place, value: Any, otherwise: Issue, creates: int) -> None:
    """Sets the value at this place when the run is over. So many of the objects on the way are created if absent."""
    if place is not None and _is_writable(value):
        place.log.edits.append((place, _copy(value), creates))
    elif place is not None:
        place.fail(otherwise)
