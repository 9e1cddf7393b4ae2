"""What the readers share. They build values from valid JSON, which they take apart."""

from collections.abc import Callable
from typing import Any, TypeAlias

Reader: TypeAlias = Callable[[Any], Any]

blank = object.__new__


def as_it_is(value: Any) -> Any:
    return value


def without(members: dict[str, Any], key: str) -> dict[str, Any]:
    del members[key]
    return members


def build_items(items: list[Any], read: Reader) -> list[Any]:
    """In place: a message can hold millions of lists inside lists, and has no room for a copy of each."""
    index = 0
    for item in items:
        items[index] = read(item)
        index += 1  # noqa: SIM113
    return items


def build_members(members: dict[str, Any], read: Reader) -> dict[str, Any]:
    for key, member in members.items():
        members[key] = read(member)
    return members


def tuple_of(items: list[Any], readers: tuple[Reader | None, ...], rest: Reader | None) -> tuple[Any, ...]:
    read = (readers[index] if index < len(readers) else rest for index in range(len(items)))
    return tuple(item if reader is None else reader(item) for item, reader in zip(items, read, strict=True))
