"""Collects the issues of a refused value.

A check takes a value and a place. Where the place is `None` it stops at the first failure, and gives the verdict.
At a `Report` it records every issue, and gives `True`.
"""

from __future__ import annotations

from bisect import insort
from collections.abc import Callable
from typing import Any, TypeAlias

from . import wire
from .errors import ContractError, ContractErrorCode, ContractIssue, Issue

_MAX_ISSUES = 100
# Each path repeats the keys above it, so one long key would otherwise fill gigabytes.
_MAX_PATH_BYTES = 1 << 20

# The segments of a JSON Pointer, all but the last with the slash that follows. Such tuples sort as the pointers do.
_Path: TypeAlias = tuple[str, ...]


class Log:
    """What one reporting run has found."""

    def __init__(self, root: Any) -> None:
        self.root = root
        self.failures = 0
        self.issues: dict[_Path, set[Issue]] = {}
        # The least paths so far, in order. Once there are enough, no path after `last` matters.
        self.paths: list[_Path] = []
        self.last: _Path | None = None
        # The IDs of the values whose keys stay out of paths.
        self.sealed: set[int] = set()
        self.edits: list[tuple[Report, Any, int]] = []
        self.beyond = _Beyond(self, None, "")

    def record(self, path: _Path, issue: Issue) -> None:
        if self.last is not None and path > self.last:
            return
        if path not in self.issues:
            self.issues[path] = set()
            insort(self.paths, path)
            if len(self.paths) > _MAX_ISSUES:
                del self.issues[self.paths.pop()]
            if len(self.paths) == _MAX_ISSUES:
                self.last = self.paths[-1]
        self.issues[path].add(issue)

    def error(self, code: ContractErrorCode) -> ContractError:
        listed: list[ContractIssue] = []
        path_bytes = 0
        for path in self.paths:
            pointer = "/" + "".join(path) if path else ""
            issues = sorted(self.issues[path])
            for issue in [each for each in issues if each[0] == "type"][:1] or issues:
                listed.append(ContractIssue(pointer, *issue))
                path_bytes += len(pointer.encode())
                if len(listed) == _MAX_ISSUES or path_bytes > _MAX_PATH_BYTES:
                    return ContractError(code, listed)
        return ContractError(code, listed)


class Report:
    """A place in the value that is being explained."""

    __slots__ = ("_bound", "_bounded_by", "_prefix", "_value", "key", "log", "parent", "shown")

    def __init__(self, log: Log, parent: Report | None, key: str | int, shown: _Path | None = None) -> None:
        self.log = log
        self.parent = parent
        self.key = key
        # Inside a sealed value: the path of that value.
        self.shown = shown
        self._prefix: _Path | None = None
        self._bounded_by: _Path | None = None
        self._bound: str | None = None
        self._value: Any = None

    def at(self, key: str | int) -> Report:
        log = self.log
        if self.shown is not None:
            return Report(log, self, key, self.shown)
        if log.sealed and id(self.value()) in log.sealed:
            return Report(log, self, key, self._path())
        if log.last is not None:
            if self._bounded_by is not log.last:
                self._find_bound(log.last)
            if self._bound is not None and _segment(key) > self._bound:
                return log.beyond
        return Report(log, self, key)

    def fail(self, issue: Issue) -> None:
        self.log.failures += 1
        self.log.record(self._path() if self.shown is None else self.shown, issue)

    def sealed(self) -> Report:
        """The same place, at which everything below it is reported."""
        return self if self.shown is not None else Report(self.log, self.parent, self.key, self._path())

    def trail(self) -> list[str | int]:
        """The way here from the root."""
        keys, place = [], self
        while place.parent is not None:
            keys.append(place.key)
            place = place.parent
        return keys[::-1]

    def value(self) -> Any:
        if self.parent is None:
            return self.log.root
        if self._value is None:
            holder = self.parent.value()
            if type(holder) is dict:
                self._value = holder.get(self.key)
            elif type(holder) is list and type(self.key) is int and self.key < len(holder):
                self._value = holder[self.key]
        return self._value

    def _path(self) -> _Path:
        return () if self.parent is None else (*self.parent._start(), _segment(self.key))

    def _start(self) -> _Path:
        """What every path below this place starts with."""
        if self._prefix is None:
            self._prefix = () if self.parent is None else (*self.parent._start(), _segment(self.key) + "/")
        return self._prefix

    def _find_bound(self, last: _Path) -> None:
        """Notes the segment after which no child of this place can be reported."""
        start = self._start()
        self._bounded_by = last
        if last <= start:
            self._bound = ""
        else:
            self._bound = last[len(start)] if last[: len(start)] == start else None


class _Beyond(Report):
    """Every place whose path comes after those that will be reported."""

    __slots__ = ()

    def at(self, key: str | int) -> Report:
        return self

    def sealed(self) -> Report:
        return self

    def fail(self, issue: Issue) -> None:
        self.log.failures += 1


Place: TypeAlias = Report | None
Check: TypeAlias = Callable[[Any, Place], bool]


def _segment(key: str | int) -> str:
    return key.replace("~", "~0").replace("/", "~1") if isinstance(key, str) else str(key)


def start_report(root: Any) -> Report:
    return Report(Log(root), None, "")


def fail(place: Place, issue: Issue) -> bool:
    """Gives `True` if the run is quiet, and should stop. Otherwise it records the issue."""
    if place is None:
        return True
    place.fail(issue)
    return False


def lacks(place: Place, key: str) -> bool:
    """Like `fail`, for a required member."""
    if place is None:
        return True
    place.at(key).fail(wire.MISSING)
    return False


def fail_by(check: Check, holder: Any, key: str | int, place: Place) -> bool:
    """Like `fail`, for a member or an item that is missing or known to be wrong. The check says why."""
    if place is None:
        return True
    if type(holder) is dict and key not in holder:
        place.at(key).fail(wire.MISSING)
    else:
        check(holder[key], place.at(key))
    return False


def failures_at(place: Place) -> int:
    return 0 if place is None else place.log.failures


def seal(place: Place, value: Any) -> None:
    """From now on, the keys inside the value stay out of paths."""
    if place is not None and type(value) in (dict, list):
        place.log.sealed.add(id(value))
