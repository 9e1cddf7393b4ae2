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
    identities = run.memory.tables[identity_of]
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
    if len(items) < 2:
        return True
    first = items[0]
    if type(first) is str:
        if _are_distinct_strings(items):
            return True
    elif type(first) is dict and _differ_in_a_name(items):
        return True
    return _differ_in_size(items) or len(set(map(identity_of, items))) == len(items)


def _differ_in_size(items: list[Any]) -> bool:
    """It spares a look inside the items, which the densest messages would need at each of their levels."""
    sizes = set()
    for item in items:
        size = len(item) if type(item) is list or type(item) is dict else -1
        if size in sizes:
            return False
        sizes.add(size)
    return True


def _are_distinct_strings(items: list[Any]) -> bool:
    for item in items:
        if type(item) is not str:
            return False
    return len(set(items)) == len(items)


def _differ_in_a_name(items: list[Any]) -> bool:
    """Most lists of objects differ in a name or an ID, which is their first string."""
    first = items[0]
    for key in first:
        if type(first[key]) is str:
            break
    else:
        return False
    names = set()
    for item in items:
        if type(item) is not dict or type(name := item.get(key)) is not str:
            return False
        names.add(name)
    return len(names) == len(items)
