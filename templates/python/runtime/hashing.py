"""The hashes that rules check."""

import hashlib
from typing import Any

from .entry import Entry
from .rules import ERROR
from .weight import Limits


def hash_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def sha256(text: Any) -> Any:
    return hash_of(text) if type(text) is str else ERROR


def encode_any(limits: Limits, value: object) -> str:
    return Entry(limits, lambda _value, _place: True).encode(value)
