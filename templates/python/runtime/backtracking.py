"""The machine for patterns that no automaton can match. `re` would not count its steps as the other languages do."""

from array import array
from bisect import bisect_right
from collections.abc import Sequence

from .patterns import Pattern
from .run import run, spend

# An instruction is four numbers: one of these, and its operands.
_MATCH, _TAKE, _FORK, _JUMP, _START, _END, _MARK, _STORE, _COUNT, _BELOW, _MOVED, _AGAIN, _LOOK = range(13)
_UNSET = -1


def backtracking(register_count: int, sets: Sequence[Sequence[int]], code: Sequence[int]) -> Pattern:
    """A set is the bounds of its ranges: each first code point, and the one after each last."""
    instructions = [code[at : at + 4] for at in range(0, len(code), 4)]

    def matches(text: str) -> bool:
        machine = _Machine(instructions, sets, text, register_count)
        matched = machine.match_from(0, 0)
        spend(machine.steps)
        return matched

    return Pattern(lambda: matches)


class _Machine:
    def __init__(self, code: list[Sequence[int]], sets: Sequence[Sequence[int]], text: str, registers: int) -> None:
        self.code = code
        self.sets = sets
        self.text = text
        self.registers = [_UNSET] * registers
        # Pairs: a fork's other way and position, or the complement of a register's number and its earlier value.
        self.trail = array("i")
        self.steps = 0
        self.steps_left = run.memory.steps_left

    def match_from(self, counter: int, position: int) -> bool:
        code, text, registers, trail = self.code, self.text, self.registers, self.trail
        floor = len(trail)
        while True:
            self.steps += 1
            operation, a, b, c = code[counter]
            counter += 1
            if operation == _TAKE:
                index = position if b > 0 else position - 1
                position += b
                if 0 <= index < len(text) and bisect_right(self.sets[a], ord(text[index])) & 1:
                    continue
            elif operation == _FORK:
                if self.steps > self.steps_left:
                    spend(self.steps)
                trail.append(b)
                trail.append(position)
                counter = a
                continue
            elif operation == _JUMP:
                counter = a
                continue
            elif _MARK <= operation <= _COUNT:
                trail.append(~a)
                trail.append(registers[a])
                registers[a] = position if operation == _MARK else b if operation == _STORE else registers[a] + 1
                continue
            elif operation == _AGAIN:
                position = self._repeat_capture(a, position, b)
                if position != _UNSET:
                    continue
            elif operation == _LOOK:
                if self.match_from(counter, position) != (a == 1):
                    counter = b
                    continue
            elif operation == _BELOW:
                if self.steps > self.steps_left:
                    spend(self.steps)
                counter = c if registers[a] < b else counter
                continue
            elif operation == _MOVED:
                if registers[a] != position:
                    continue
            elif operation == _MATCH:
                del trail[floor:]
                return True
            elif position == (0 if operation == _START else len(text)):
                continue
            counter = _UNSET
            while counter < 0:
                if len(trail) == floor:
                    return False
                position = trail.pop()
                counter = trail.pop()
                if counter < 0:
                    registers[~counter] = position

    def _repeat_capture(self, register: int, position: int, direction: int) -> int:
        """The position past another copy of a capture's text, or `_UNSET`."""
        start, end, text = self.registers[register], self.registers[register + 1], self.text
        if start == _UNSET or end == _UNSET:
            return position
        for done in range(end - start):
            source, index = (start + done, position + done) if direction > 0 else (end - 1 - done, position - 1 - done)
            if not 0 <= index < len(text) or text[source] != text[index]:
                return _UNSET
            self.steps += 1
        return position + direction * (end - start)
