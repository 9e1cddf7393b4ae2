"""A type of the user's, for the `types` option."""

from dataclasses import dataclass
from typing import Any


@dataclass
class Cents:
    amount: int


def to_cents(money: Any) -> Cents:
    if money.cents < 0:
        raise ValueError(f"{money.cents} is negative")
    return Cents(money.cents)


def from_cents(cents: Cents) -> Any:
    return {"cents": cents.amount}
