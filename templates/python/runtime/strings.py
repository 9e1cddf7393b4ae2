"""The operations of rules on text."""

from typing import Any

from .arithmetic import add
from .patterns import Pattern
from .rules import ERROR

# Unicode's White_Space. Python's own idea of it has four more.
_WHITE_SPACE = "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))


def byte_size(text: Any) -> Any:
    return len(text if text.isascii() else text.encode()) if type(text) is str else ERROR


def starts_with(text: Any, part: Any) -> Any:
    return text.startswith(part) if type(text) is str and type(part) is str else ERROR


def ends_with(text: Any, part: Any) -> Any:
    return text.endswith(part) if type(text) is str and type(part) is str else ERROR


def contains(text: Any, part: Any) -> Any:
    return part in text if type(text) is str and type(part) is str else ERROR


def matching(text: Any, pattern: Pattern) -> Any:
    return bool(pattern.matches(text)) if type(text) is str else ERROR


def lower_ascii(text: Any) -> Any:
    return text.encode().lower().decode() if type(text) is str else ERROR


def upper_ascii(text: Any) -> Any:
    return text.encode().upper().decode() if type(text) is str else ERROR


def trim(text: Any) -> Any:
    return text.strip(_WHITE_SPACE) if type(text) is str else ERROR


def concat(a: Any, b: Any) -> Any:
    return a + b if type(a) is type(b) and type(a) in (str, list) else ERROR


def add_or_concat(a: Any, b: Any) -> Any:
    return concat(a, b) if type(a) in (str, list) else add(a, b)


def substring(text: Any, start: Any, end: Any) -> Any:
    if type(text) is not str or type(start) is not int or type(end) is not int:
        return ERROR
    return text[start:end] if 0 <= start <= end <= len(text) else ERROR


def split(text: Any, separator: Any, limit: Any) -> Any:
    if type(text) is not str or type(separator) is not str or type(limit) is not int:
        return ERROR
    if limit == 0 or text == separator == "":
        return []
    cuts = len(text) if limit < 0 else min(limit - 1, len(text))
    if separator:
        return text.split(separator, cuts)
    return list(text) if cuts == len(text) else [*text[:cuts], text[cuts:]]
