"""The operations of rules that visit a whole list or object."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from .equality import identity_of
from .rules import ERROR, less
from .run import run, spend

_FEW_KEYS = 16


def _turns_of(over: Any, in_order: bool) -> Any:
    if type(over) is list or not in_order:
        return over
    if len(over) <= _FEW_KEYS:
        return sorted(over)
    # A loop that ends at its first turn spends next to nothing, however often it starts.
    known = run.memory.tables[_turns_of]
    if id(over) not in known:
        known[id(over)] = (sorted(over), over)
    return known[id(over)][0]


def joined_over(decisive: bool, over: Any, body: Callable[[Any], Any], steps_per_turn: int = 0) -> Any:
    """`all` is decided by `False` and `exists` by `True`. Turns that are counted go in the order of every language."""
    if type(over) is not list and type(over) is not dict:
        return ERROR
    result = not decisive
    for item in _turns_of(over, steps_per_turn > 0):
        if steps_per_turn:
            spend(steps_per_turn)
        outcome = body(item)
        if outcome is decisive:
            return decisive
        if type(outcome) is not bool:
            result = ERROR
    return result


def transformed(over: Any, body: Callable[[Any], Any], steps_per_turn: int = 0) -> Any:
    if type(over) is not list and type(over) is not dict:
        return ERROR
    results = []
    for item in _turns_of(over, True):
        spend(steps_per_turn)
        result = body(item)
        if result is ERROR:
            return ERROR
        results.append(result)
    return results


def filtered(over: Any, body: Callable[[Any], Any], steps_per_turn: int = 0) -> Any:
    if type(over) is not list and type(over) is not dict:
        return ERROR
    kept = []
    for item in _turns_of(over, True):
        spend(steps_per_turn)
        result = body(item)
        if type(result) is not bool:
            return ERROR
        if result:
            kept.append(item)
    return kept


def _extreme(items: Any, beats: Callable[[Any, Any], Any]) -> Any:
    if type(items) is not list or not items:
        return ERROR
    best = items[0]
    for item in items[1:]:
        wins = beats(item, best)
        if wins is ERROR:
            return ERROR
        if wins:
            best = item
    return best


def least(items: Any) -> Any:
    return _extreme(items, less)


def greatest(items: Any) -> Any:
    return _extreme(items, lambda item, best: less(best, item))


def is_sorted(items: Any) -> Any:
    if type(items) is not list:
        return ERROR
    for earlier, item in pairwise(items):
        falls = less(item, earlier)
        if falls is not False:
            return ERROR if falls is ERROR else False
    return True


def distinct(items: Any) -> Any:
    if type(items) is not list:
        return ERROR
    firsts: dict[str, Any] = {}
    for item in items:
        firsts.setdefault(identity_of(item), item)
    return list(firsts.values())


def indexed(value: Any) -> Any:
    """A list as the set of its items' identities. An object is its own index."""
    return set(map(identity_of, value)) if type(value) is list else value


def weighed(value: Any) -> Any:
    if value is not ERROR:
        spend(_steps_of(value))
    return value


def _steps_of(value: Any) -> int:
    if type(value) is list:
        return 1 + sum(map(_steps_of, value))
    if type(value) is dict:
        return 1 + sum(_steps_of(key) - 1 + _steps_of(member) for key, member in value.items())
    return 1 + len(value if value.isascii() else value.encode()) // 4 if type(value) is str else 1
