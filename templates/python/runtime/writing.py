"""Turns what a program holds into plain JSON, for the checks and for writing."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Any

from . import wire
from .errors import Issue, limit_exceeded
from .numbers import MAX_EXACT, MAX_SAFE, MIN_EXACT, narrow
from .reading import is_well_formed
from .report import Place
from .values import ABSENT, Held, Secret, Write


@dataclass(slots=True)
class Stray:
    """Stands for a value that has no JSON, or that could not be converted."""

    issue: Issue = wire.NOT_JSON


@dataclass(slots=True)
class _Deferred:
    """A `Write` that is put off until the depth has been counted, so that a cycle is found."""

    write: Write
    value: Any


@dataclass(slots=True)
class _Marked:
    value: Any
    key: str
    tag: Any


class Snapshot:
    """Copies a value. What JSON can't hold becomes `None`, and is reported if the copy is taken at a place."""

    def __init__(self, hides_keys: bool = False) -> None:
        self.strays = 0
        self.has_wide_integer = False
        # Whether an issue inside a map is reported at the map.
        self._hides_keys = hides_keys

    def take(self, value: Any, place: Place = None, depth: int = 0) -> Any:
        kind = type(value)
        if kind is str:
            return value if value.isascii() or is_well_formed(value) else self._stray(place)
        if value is None or kind is bool:
            return value
        if kind is int:
            return value if -MAX_SAFE <= value <= MAX_SAFE else self._wide(value, place)
        if isinstance(value, Held):
            return self._record(value, place, depth)
        if isinstance(value, dict):
            return self._members({}, value.items(), place, _deeper(depth))
        if isinstance(value, (list, tuple)):
            depth = _deeper(depth)
            return [self.take(item, place and place.at(index), depth) for index, item in enumerate(value)]
        if isinstance(value, float):
            return narrow(float(value)) if math.isfinite(value) else self._stray(place)
        return self._unwrapped(value, place, depth)

    def _unwrapped(self, value: Any, place: Place, depth: int) -> Any:
        if isinstance(value, Enum) and value is not ABSENT:
            return self.take(value.value, place, depth)
        if isinstance(value, Secret):
            return self.take(value.reveal(), place, depth)
        if isinstance(value, str):
            return self.take(str.__str__(value), place, depth)
        if isinstance(value, int):
            return self.take(int(value), place, depth)
        if isinstance(value, _Deferred):
            return self.take(value.write(value.value), place, depth)
        if isinstance(value, _Marked):
            copy = self.take(value.value, place, depth)
            if type(copy) is dict and value.key in copy:
                self._stray(place and place.at(value.key), wire.SHADOW)
            return {value.key: value.tag, **copy} if type(copy) is dict else copy
        return self._stray(place, value.issue if isinstance(value, Stray) else wire.NOT_JSON)

    def _stray(self, place: Place, issue: Issue = wire.NOT_JSON) -> Any:
        self.strays += 1
        if place is not None:
            place.fail(issue)

    def _wide(self, value: int, place: Place) -> Any:
        if MIN_EXACT <= value <= MAX_EXACT:
            self.has_wide_integer = True
            return value
        try:
            return float(value)
        except OverflowError:
            return self._stray(place)

    def _record(self, record: Held, place: Place, depth: int) -> Any:
        members, extra = record._layout
        inner = depth if members and members[0].key is None else _deeper(depth)
        copy = {}
        for attribute, key, omitted, _, write in members:
            value = getattr(record, attribute)
            if key is None:
                return self.take(write(value) if write else value, place, inner)
            if value is not omitted and value is not ABSENT:
                copy[key] = self.take(write(value) if write else value, place and place.at(key), inner)
        others = {} if extra is None else getattr(record, extra.attribute)
        if not isinstance(others, dict):
            return self._stray(place)
        if extra is None or not others:
            return copy
        for member in members:
            if member.key is not None and member.key in others:
                self._stray(place and place.at(member.key), wire.SHADOW)
        return self._members(copy, (extra.write(others) if extra.write else others).items(), place, inner)

    def _members(self, copy: dict[str, Any], members: Iterable[tuple[Any, Any]], place: Place, depth: int) -> Any:
        if place is not None and self._hides_keys:
            place = place.sealed()
        for key, member in members:
            name = key if type(key) is str and key.isascii() else self.take(key, None, depth)
            if type(name) is str:
                copy[name] = self.take(member, place and place.at(name), depth)
            else:
                self._stray(place)
        return copy


def _deeper(depth: int) -> int:
    if depth >= wire.MAX_DEPTH:
        raise limit_exceeded(wire.DEPTH)
    return depth + 1


def each_item(write: Write) -> Write:
    return each_position((), write)


def each_position(writes: tuple[Write | None, ...], rest: Write | None) -> Write:
    def deferred(index: int, item: Any) -> Any:
        write = writes[index] if index < len(writes) else rest
        return item if write is None else _Deferred(write, item)

    return lambda value: [deferred(*each) for each in enumerate(value)] if isinstance(value, (list, tuple)) else value


def each_member(write: Write) -> Write:
    return lambda value: {key: _Deferred(write, value[key]) for key in value} if isinstance(value, dict) else value


def revealed(write: Write) -> Write:
    return lambda value: _Deferred(write, value.reveal()) if isinstance(value, Secret) else value


def marked(cls: type, key: str, tag: Any) -> Write:
    """For a variant whose tag is not among the fields of its record."""
    return lambda value: _Marked(value, key, tag) if isinstance(value, cls) else value


def first_of(value: Any, *writes: Write) -> Any:
    for write in writes:
        written = write(value)
        if written is not value:
            return written
    return value
