"""The messages of an envelope, whatever their version."""

from collections.abc import Sequence
from typing import TypeVar

from .canonical import canonical_text
from .edits import apply_edits
from .entry import Entry, Stage, explain, require_stages, with_room
from .errors import ContractError
from .reading import read
from .report import Check
from .run import metered

T = TypeVar("T")


@with_room
def migrated(root: Entry[T], gates: Sequence[Stage], rewrites: Sequence[Check], data: bytes | str) -> T:
    json, _ = read(data, root.limits.max_bytes)
    require_stages(gates, json)
    for rewrite in rewrites:
        with metered(root.limits.max_steps):
            log = explain(rewrite, json)
        if log.failures:
            raise log.error("validation_error")
        json = apply_edits(log)
    return root.parse(canonical_text(json))


@with_room
def peek(data: bytes | str, max_bytes: int, peekable: Sequence[str] | None = None) -> dict[str, str]:
    """With `peekable`, only those keys are given."""
    try:
        json, _ = read(data, max_bytes)
    except ContractError:
        return {}
    members = json.items() if type(json) is dict else ()
    return {key: member for key, member in members if type(member) is str and (peekable is None or key in peekable)}
