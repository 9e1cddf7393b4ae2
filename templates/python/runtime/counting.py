"""Counts the items that pass a check, and the keys that a variant declares."""

from typing import Any

from .report import Check
from .run import run


def has_matches(items: list[Any], check: Check, least: int, most: int | None) -> bool:
    if most is None and least == 0:
        return True
    count, enough = 0, least if most is None else most + 1
    for item in items:
        if check(item, None):
            count += 1
            if count == enough:
                return most is None
    return count >= least


def tally(value: Any, keys: frozenset[str]) -> None:
    if type(value) is dict:
        run.memory.tally += len(keys.intersection(value) if len(value) < len(keys) else value.keys() & keys)


def contest(value: Any, *contestants: tuple[Check, Check]) -> int:
    """Of the contestants that accept the value, the index of the first that declares most keys; -1 if none does."""
    winner = most = index = -1
    for accepts, declares in contestants:
        index += 1
        if not accepts(value, None):
            continue
        if winner < 0:
            winner = index
            continue
        # Keys are counted only once there is a rival.
        if most < 0:
            most = _declared(value, contestants[winner][1])
        count = _declared(value, declares)
        if count > most:
            winner, most = index, count
    return winner


def _declared(value: Any, declares: Check) -> int:
    memory = run.memory
    before = memory.tally
    declares(value, None)
    count = memory.tally - before
    memory.tally = before
    return count
