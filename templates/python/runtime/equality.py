"""Equality as the wire rules have it: that of canonical texts. To Python, `True` would equal 1."""

from typing import Any

from .numbers import as_spelt, is_number
from .run import run

# A longer identity is replaced by a number, so that lists of lists are each read once.
_LONGEST_IDENTITY = 64


def same(a: Any, b: Any) -> bool:
    """It takes the time of the smaller value."""
    kind = type(a)
    if kind is not type(b):
        return is_number(a) and is_number(b) and as_spelt(a) == as_spelt(b)
    if kind is list:
        return a is b or (len(a) == len(b) and all(map(same, a, b)))
    if kind is dict:
        return a is b or (len(a) == len(b) and all(key in b and same(member, b[key]) for key, member in a.items()))
    return bool(a == b)


def identity_of(value: Any) -> str:
    """A text that is equal for values that are the `same`. Unlike a number's, its hash is one that no sender can aim at."""
    kind = type(value)
    if kind is not list and kind is not dict:
        return repr(as_spelt(value) if kind is float else value)
    identities = run.memos[identity_of]
    known: tuple[str, Any] | None = identities.get(id(value))
    if known is not None:
        return known[0]
    if kind is list:
        text = f"[{','.join(map(identity_of, value))}]"
    else:
        text = "{" + ",".join([f"{key!r}:{identity_of(value[key])}" for key in sorted(value)]) + "}"
    if len(text) <= _LONGEST_IDENTITY:
        return text
    identity: str = identities.setdefault(text, f"#{len(identities)}")
    # The value is kept, so that no other can take its ID.
    identities[id(value)] = (identity, value)
    return identity


def is_unique(items: list[Any]) -> bool:
    if len(items) < 2 or _are_distinct_strings(items):
        return True
    # Most lists of objects differ in a name or an ID, which comes early.
    if type(items[0]) is dict:
        key = next((key for key, member in items[0].items() if type(member) is str), "")
        if _are_distinct_strings([item.get(key) if type(item) is dict else None for item in items]):
            return True
    return len(set(map(identity_of, items))) == len(items)


def _are_distinct_strings(items: list[Any]) -> bool:
    return set(map(type, items)) == {str} and len(set(items)) == len(items)
