"""Keeps linear a recursive check that several branches reach, which would otherwise take exponential time."""

from math import inf
from typing import Any, cast

from .report import Check, Place
from .run import Memory, run, spend

_STEPS_TO_REMEMBER = 10

# The outcomes of a whole message might not fit in memory, so a table is thinned out after this many.
_ROOM = 4096

_PAGE_BITS = 12
_IN_PAGE = (1 << _PAGE_BITS) - 1


def remembered(check: Check) -> Check:
    """Runs the check once for each list or object, in each mode."""

    def remembering(value: Any, place: Place) -> bool:
        if type(value) is not list and type(value) is not dict:
            return check(value, place)
        memory = run.memory
        owner = check if place is None else remembering
        table = memory.outcomes[owner]
        key = id(value)
        # An outcome is the verdict, or what was added to the tally by a check that can't fail.
        if key in table:
            outcome = table[key]
            if outcome is not True and outcome is not False:
                memory.tally += outcome
        else:
            if memory.steps_left != inf:
                spend(_STEPS_TO_REMEMBER)
            if place is None:
                before = memory.tally
                outcome = check(value, None) and (memory.tally - before or True)
            else:
                before = place.log.failures
                outcome = check(value, place) and before == place.log.failures
            if table is not memory.outcomes[owner]:
                # The table was thinned out meanwhile, which singles out the values that are costly to judge again.
                table = memory.outcomes[owner]
                memory.outcomes[owner, "lasting"][key] = outcome
            table[key] = outcome
            if not len(table) % _ROOM:
                _thin_out(memory, owner)
        if outcome:
            return True
        if place is None:
            return False
        place.log.failures += 1
        return True

    return remembering


def _thin_out(memory: Memory, owner: Check) -> None:
    table, lasting = memory.outcomes[owner], memory.outcomes[owner, "lasting"]
    if memory.steps_left != inf:
        memory.outcomes[owner] = cast("dict[int, Any]", _Packed(table))
    elif len(table) > 2 * len(lasting):
        memory.outcomes[owner] = lasting.copy()


class _Packed:
    """For a metered run, which may forget nothing if it is to spend the same steps in every language.

    It keeps the usual outcome, `True`, as one bit, and a page of such bits serves the IDs that are close together.
    """

    __slots__ = ("_others", "_pages")

    def __init__(self, others: dict[int, Any]) -> None:
        self._others = others
        self._pages: dict[int, int] = {}

    def __len__(self) -> int:
        """Never so long that it is thinned out."""
        return 1

    def __contains__(self, key: int) -> bool:
        return key in self._others or bool(self._pages.get(key >> _PAGE_BITS, 0) >> (key & _IN_PAGE) & 1)

    def __getitem__(self, key: int) -> Any:
        return self._others.get(key, True)

    def __setitem__(self, key: int, outcome: Any) -> None:
        if outcome is True:
            page = key >> _PAGE_BITS
            self._pages[page] = self._pages.get(page, 0) | 1 << (key & _IN_PAGE)
        else:
            self._others[key] = outcome
