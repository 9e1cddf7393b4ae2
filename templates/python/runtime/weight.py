"""Refuses a value that another language could not hold, so that all give one verdict."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from . import wire
from .errors import limit_exceeded


class Weight(NamedTuple):
    """What a large type adds to each value (or only to each object), from some place to so many levels below it."""

    size: int
    levels: int
    objects_only: bool
    # Added once, if the value at the place itself is an object with members.
    table: int


@dataclass(slots=True, eq=False, repr=False)
class Limits:
    """What a contract allows one message."""

    max_bytes: int
    max_steps: int
    max_memory: int
    # No shorter text can pass `max_memory`.
    weighed_from: int
    # Of the member under each of these keys.
    weights: dict[str, Weight]


def require_light(limits: Limits, root: Weight | None, value: Any, text: bytes | str) -> None:
    """`text` is the value's JSON."""
    most, weights = limits.max_memory, limits.weights
    if _most_of(text, root, weights) > most and _weigh(value, root, 0, weights) > most:
        raise limit_exceeded(wire.MEMORY)


def _most_of(text: bytes | str, root: Weight | None, weights: dict[str, Weight]) -> int:
    """A bound on the weight that takes no walk. Each value but the root follows a comma or an opening bracket."""
    data = text.encode() if isinstance(text, str) else bytes(text)
    objects = data.count(b"{")
    values = 1 + data.count(b",") + data.count(b"[") + objects
    possible = [weight for weight in (root, *weights.values()) if weight is not None]
    size = max((weight.size for weight in possible), default=0)
    table = max((weight.table for weight in possible), default=0)
    sized = objects if all(weight.objects_only for weight in possible) else values
    return values * wire.VALUE_BYTES + objects * (wire.OBJECT_BYTES + table) + sized * size


def _weigh(value: Any, weight: Weight | None, level: int, weights: dict[str, Weight]) -> int:
    """`level` counts from where `weight` began."""
    is_object = type(value) is dict
    total = wire.VALUE_BYTES + wire.OBJECT_BYTES * is_object
    inherited = None
    if weight is not None:
        total += weight.size * (is_object or not weight.objects_only)
        total += weight.table * (is_object and level == 0 and len(value) > 0)
        inherited = weight if level < weight.levels else None
    if type(value) is list:
        for item in value:
            total += _weigh(item, inherited, level + 1, weights)
    elif is_object:
        for key, member in value.items():
            if key in weights:
                total += _weigh(member, _heavier(weights[key], inherited, level + 1), 0, weights)
            else:
                total += _weigh(member, inherited, level + 1, weights)
    return total


def _heavier(own: Weight, inherited: Weight | None, level: int) -> Weight:
    if inherited is None:
        return own
    levels = max(own.levels, inherited.levels - level)
    return Weight(max(own.size, inherited.size), levels, own.objects_only and inherited.objects_only, own.table)
