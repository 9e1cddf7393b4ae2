"""The state of the run in progress, and the checks that need some."""

import math
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from . import wire
from .errors import limit_exceeded
from .report import Check, Place

_PAST_ALL_VERSIONS = 1 << 29
_STEPS_TO_REMEMBER = 10

# Remembering costs more than it saves on a small value.
_ALLOWANCE = 24

# An outcome that took few visits is kept only for a while, since those of a whole message might not fit in memory.
_CHEAP_VISITS = 256
_RECENT_OUTCOMES = 1 << 15

# Enough for the checks of a value of the greatest depth, and little enough for a 2 MB stack.
_ROOMY_RECURSION_LIMIT = 4000


class _Outcomes:
    """Those of one check, by the IDs of their values."""

    def __init__(self) -> None:
        self.recent: dict[int, int] = {}
        self.lasting: dict[int, int] = {}
        self.visits = 0


class _Run(threading.local):
    def __init__(self) -> None:
        self.version = _PAST_ALL_VERSIONS
        self.steps_left = math.inf
        self.tally = 0
        # How many more quiet calls may go unremembered.
        self.allowance = _ALLOWANCE
        # Tables whose keys are the IDs of values, and so are only good until the run ends.
        self.memos: defaultdict[object, dict[Any, Any]] = defaultdict(dict)
        self.outcomes: defaultdict[object, _Outcomes] = defaultdict(_Outcomes)
        self.to: Any = None
        self.context: Any = None
        self.failed_to_convert = False


run = _Run()


def forget() -> None:
    """Ends a run."""
    run.memos.clear()
    run.outcomes.clear()
    run.allowance = _ALLOWANCE


def make_room() -> bool:
    """Lets the interpreter go deeper, if it doesn't yet. Lowering the limit again could break another thread."""
    if sys.getrecursionlimit() >= _ROOMY_RECURSION_LIMIT:
        return False
    sys.setrecursionlimit(_ROOMY_RECURSION_LIMIT)
    return True


def spend(steps: int) -> None:
    """Ends the run if it has no more steps. Only a metered run has a limit."""
    run.steps_left -= steps
    if run.steps_left < 0:
        raise limit_exceeded(wire.STEPS)


@contextmanager
def metered(max_steps: int) -> Iterator[None]:
    run.steps_left = max_steps
    try:
        yield
    finally:
        run.steps_left = math.inf
        forget()


def under_version(version: int, check: Check, value: Any, place: Place) -> bool:
    outer, run.version = run.version, version
    try:
        return check(value, place)
    finally:
        run.version = outer


def remembered(check: Check) -> Check:
    """For a recursive check that several branches reach, which would otherwise take exponential time."""

    def remembering(value: Any, place: Place) -> bool:
        if type(value) is not dict and type(value) is not list:
            return check(value, place)
        is_metered = run.steps_left != math.inf
        if place is None and not is_metered and run.allowance > 0:
            run.allowance -= 1
            return check(value, place)
        memo = run.outcomes[check, run.version, place is None]
        key = id(value)
        # An outcome is twice what the check added to the tally, plus one if it failed.
        outcome = memo.recent[key] if key in memo.recent else memo.lasting.get(key)
        if outcome is None:
            if is_metered:
                spend(_STEPS_TO_REMEMBER)
            before, failures = run.tally, place and place.log.failures
            visits = memo.visits = memo.visits + 1
            valid = check(value, place) and (place is None or failures == place.log.failures)
            outcome = 2 * (run.tally - before) + (not valid)
            if not visits % _RECENT_OUTCOMES:
                memo.recent.clear()
            (memo.lasting if is_metered or memo.visits - visits > _CHEAP_VISITS else memo.recent)[key] = outcome
        elif outcome > 1:
            run.tally += outcome >> 1
        if not outcome & 1:
            return True
        if place is not None:
            place.log.failures += 1
        return place is not None

    return remembering


def tally(value: Any, keys: Sequence[str]) -> None:
    if type(value) is dict:
        run.tally += len(value.keys() & keys)


def contest(value: Any, *contestants: tuple[Check, Check]) -> int:
    """Of the contestants that accept the value, the index of the first that declares most keys; -1 if none does."""
    accepting = [index for index, (accepts, _) in enumerate(contestants) if accepts(value, None)]
    if len(accepting) < 2:
        return accepting[0] if accepting else -1
    before, counts = run.tally, []
    for index in accepting:
        run.tally = 0
        contestants[index][1](value, None)
        counts.append(run.tally)
    run.tally = before
    return accepting[counts.index(max(counts))]


def has_matches(items: list[Any], check: Callable[[Any, None], bool], least: int, most: int | None) -> bool:
    count = 0
    for item in items:
        if count >= least if most is None else count > most:
            break
        count += check(item, None)
    return count >= least and (most is None or count <= most)
