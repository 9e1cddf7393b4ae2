"""Writes RFC 8785 text, with exact integers in all their digits."""

import json
import re
from typing import Any

from .numbers import number_text

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, sort_keys=True, separators=(",", ":")).encode

# The standard encoder spells very large and very small doubles another way, and sorts keys by code point.
_ODD_NUMBER = re.compile(r"(?:e[+-][0-9]+|\.0)(?:[,\]}]|\Z)")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def canonical_text(value: Any) -> str:
    text = _encode(value)
    is_canonical = not _ODD_NUMBER.search(text) and (text.isascii() or not _ASTRAL.search(text))
    return text if is_canonical else _write(value)


def _write(value: Any) -> str:
    if type(value) is list:
        return f"[{','.join(map(_write, value))}]"
    if type(value) is dict:
        keys = sorted(value, key=lambda key: key.encode("utf-16-be"))
        return "{" + ",".join([f"{_encode(key)}:{_write(value[key])}" for key in keys]) + "}"
    return number_text(value) if type(value) in (int, float) else _encode(value)
