"""Rewrites are checks that record edits, which are applied when the run is over."""

from typing import Any

from .numbers import MAX_SAFE
from .report import Log, Place

_REMOVED = object()


def drop(place: Place) -> None:
    if place is not None:
        place.log.edits.append((place, _REMOVED, 0))


def round_wide(place: Place, value: Any) -> None:
    if place is not None and type(value) is int and abs(value) > MAX_SAFE:
        place.log.edits.append((place, float(value), 0))


def apply_edits(log: Log) -> Any:
    """Changes the log's value in place, and gives the new root. Removed items leave gaps until the end, so indices hold."""
    root = log.root
    gapped: dict[int, list[Any]] = {}
    for place, value, creates in log.edits:
        if place.parent is None:
            root = None if value is _REMOVED else value
            continue
        *way, last = place.trail()
        holder = root
        for level, key in enumerate(way):
            if not _holds(holder, key):
                holder = None
            elif isinstance(key, int):
                holder = holder[key]
            else:
                holder = holder.setdefault(key, {}) if len(way) - level <= creates else holder.get(key)
        if not _holds(holder, last):
            continue
        if value is _REMOVED and type(last) is str:
            holder.pop(last, None)
            continue
        holder[last] = value
        if value is _REMOVED:
            gapped[id(holder)] = holder
    for items in gapped.values():
        items[:] = [item for item in items if item is not _REMOVED]
    return root


def _holds(holder: Any, key: str | int) -> bool:
    """An earlier edit may have removed or replaced what a later one points into."""
    return type(holder) is dict if isinstance(key, str) else type(holder) is list and key < len(holder)
