"""What a program holds besides plain JSON."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from reprlib import recursive_repr
from typing import (
    Any,
    ClassVar,
    Final,
    Generic,
    Literal,
    NamedTuple,
    TypeAlias,
    TypeVar,
)

T_co = TypeVar("T_co", covariant=True)

Write: TypeAlias = Callable[[Any], Any]
"""Prepares a value whose JSON depends on where it stands. It gives back, as it is, any value that isn't its business."""

_MASK = "[redacted]"


class Absent(Enum):
    """The type of `ABSENT`, which a field holds when it has no key in the JSON and `None` would mean `null`."""

    ABSENT = "ABSENT"

    def __bool__(self) -> Literal[False]:
        return False

    def __repr__(self) -> str:
        return "ABSENT"

    __str__ = __repr__


ABSENT: Final = Absent.ABSENT


class Secret(Generic[T_co]):
    """Holds a value that must not be printed. `reveal` gives it, and the contract's encoders write it."""

    __slots__ = ("__value",)

    def __init__(self, value: T_co) -> None:
        self.__value = value

    def reveal(self) -> T_co:
        return self.__value

    def __repr__(self) -> str:
        return _MASK

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Secret) and bool(self.reveal() == other.reveal())

    def __hash__(self) -> int:
        return hash((Secret, self.__value))


class Member(NamedTuple):
    """How one field of a class is written and printed."""

    attribute: str
    # `None` where the field is all that the class holds, and is written in its place.
    key: str | None
    # What the field holds when its key is left out.
    omitted: Absent | None = ABSENT
    masked: bool = False
    write: Write | None = None


class Layout(NamedTuple):
    members: tuple[Member, ...]
    # The field that holds the undeclared keys.
    extra: Member | None = None


class Held:
    """The base of every generated class. These methods are shared because making them for each class slows the import."""

    __slots__ = ()
    _layout: ClassVar[Layout]

    @recursive_repr()
    def __repr__(self) -> str:
        members, extra = self._layout
        shown = [member for member in members if getattr(self, member.attribute) is not member.omitted]
        if extra is not None and getattr(self, extra.attribute):
            shown.append(extra)
        texts = (f"{each.attribute}={_MASK if each.masked else repr(getattr(self, each.attribute))}" for each in shown)
        return f"{type(self).__name__}({', '.join(texts)})"

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        members, extra = self._layout
        names = [member.attribute for member in (*members, extra) if member is not None]
        return [getattr(self, name) for name in names] == [getattr(other, name) for name in names]


def describe(cls: type[Held], *members: Member, extra: Member | None = None) -> None:
    cls._layout = Layout(members, extra)


class StringEnum(str, Enum):
    """Its members are strings, and print as their values."""

    def __str__(self) -> str:
        return str.__str__(self)


class IntegerEnum(int, Enum):
    """Its members are integers, and print as their values."""

    def __str__(self) -> str:
        return int.__repr__(self)


class _OpenMembers(dict[Any, Any]):
    def __missing__(self, key: Any) -> Any:
        return key


def members_of(cls: type[Enum], is_open: bool = False) -> dict[Any, Any]:
    """An enum's members by their values. An open one gives any other value as it is."""
    members = {member.value: member for member in cls}
    return _OpenMembers(members) if is_open else members
