"""The state of the run in progress."""

import math
import sys
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from . import wire
from .errors import limit_exceeded
from .report import Check, Place

_PAST_ALL_VERSIONS = 1 << 29

# Enough for the checks of a value of the greatest depth, and little enough for a 2 MB stack.
_ROOMY_RECURSION_LIMIT = 4000


class Memory:
    """What checks consult for each value. A slot is several times quicker to reach than a thread's own variable."""

    __slots__ = ("outcomes", "steps_left", "tables", "tally")

    def __init__(self) -> None:
        # By their owners. Their keys are the IDs of values, so they are only good until the run ends.
        self.tables: defaultdict[object, dict[Any, Any]] = defaultdict(dict)
        # The tables of the remembered checks. Each version has its own.
        self.outcomes = self.tables
        self.steps_left = math.inf
        self.tally = 0


class _Run(threading.local):
    def __init__(self) -> None:
        self.memory = Memory()
        self.version = _PAST_ALL_VERSIONS
        self.to: Any = None
        self.context: Any = None
        self.failed_to_convert = False


run = _Run()


def forget() -> None:
    """Ends a run. It also starts one, since a conversion of the user's may do so inside another."""
    run.memory.tables.clear()


def make_room() -> bool:
    """Lets the interpreter go deeper, if it doesn't yet. Lowering the limit again could break another thread."""
    if sys.getrecursionlimit() >= _ROOMY_RECURSION_LIMIT:
        return False
    sys.setrecursionlimit(_ROOMY_RECURSION_LIMIT)
    return True


def spend(steps: int) -> None:
    """Ends the run if it has no more steps. Only a metered run has a limit."""
    memory = run.memory
    memory.steps_left -= steps
    if memory.steps_left < 0:
        raise limit_exceeded(wire.STEPS)


@contextmanager
def metered(max_steps: int) -> Iterator[None]:
    forget()
    run.memory.steps_left = max_steps
    try:
        yield
    finally:
        run.memory.steps_left = math.inf
        forget()


def under_version(version: int, check: Check, value: Any, place: Place) -> bool:
    memory = run.memory
    by_version = memory.tables[under_version]
    if version not in by_version:
        by_version[version] = defaultdict(dict)
    outer = run.version, memory.outcomes
    run.version, memory.outcomes = version, by_version[version]
    try:
        return check(value, place)
    finally:
        run.version, memory.outcomes = outer
