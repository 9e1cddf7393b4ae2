"""Moves a value to its next state."""

from typing import Any, TypeVar

from .canonical import canonical_text
from .edits import apply_edits
from .entry import Entry, explain, require_stages, with_room
from .report import Check
from .run import metered, run
from .writing import Snapshot

T = TypeVar("T")


@with_room
def transition(
    entry: Entry[T],
    checks: tuple[Check, Check],
    value: object,
    to: object,
    context_entry: Entry[Any] | None = None,
    context: object = None,
) -> T:
    """The first check refuses, and the second records the effects."""
    refuse, effects = checks
    json = entry.json_of(value)
    run.to, run.context = Snapshot().take(to), context_entry and context_entry.json_of(context)
    try:
        with metered(entry.limits.max_steps):
            require_stages([("transition_refused", refuse)], json)
        with metered(entry.limits.max_steps):
            log = explain(effects, json)
    finally:
        run.to = run.context = None
    if log.failures:
        raise log.error("transition_refused")
    return entry.parse(canonical_text(apply_edits(log)))
