"""Patterns and formats, as the generator compiled them. Each is made ready when it is first used."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import Any


class Pattern:
    """`matches` gives something true for a text that matches."""

    __slots__ = ("matches",)
    matches: Callable[[str], object]

    def __init__(self, prepare: Callable[[], Callable[[str], object]]) -> None:
        def first_use(text: str) -> object:
            self.matches = prepare()
            return self.matches(text)

        self.matches = first_use


def linear(source: str) -> Pattern:
    """The expression is unambiguous, and repeats only single characters, so matching it takes linear time."""
    return Pattern(lambda: re.compile(source).match)


def automaton(
    *,
    class_count: int,
    ascii_classes: Sequence[int],
    starts: Sequence[int],
    classes: Sequence[int],
    moves: Sequence[int],
    accepting: Sequence[int],
) -> Pattern:
    """From `starts[i]` on, code points are of `classes[i]`. `ascii_classes` and `moves` are pairs of a count and a value."""

    def prepare() -> Callable[[str], object]:
        class_of, targets = _expanded(ascii_classes), _expanded(moves)
        # A state is a list: the next state for each ASCII character, then for each class, and last its verdict.
        states: list[list[Any]] = [[] for _ in range(len(targets) // class_count)]
        for number, state in enumerate(states):
            by_class = [states[target] for target in targets[number * class_count : (number + 1) * class_count]]
            state += [*[by_class[each] for each in class_of], *by_class, number in accepting]
        first = states[0]
        if len(accepting) == len(states):
            return lambda _: True

        def matches(text: str) -> object:
            state = first
            if text.isascii():
                for point in text.encode():
                    state = state[point]
            else:
                for point in map(ord, text):
                    state = state[point if point < 128 else 128 + classes[bisect_right(starts, point) - 1]]
            return state[-1]

        return matches

    return Pattern(prepare)


def _expanded(pairs: Sequence[int]) -> list[int]:
    return [value for count, value in zip(pairs[::2], pairs[1::2], strict=True) for _ in range(count)]
