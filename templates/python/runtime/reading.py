"""Reads JSON with the standard library's parser, and refuses what that would let through."""

import json
import math
import re
from array import array
from itertools import accumulate
from typing import Any, NoReturn

from . import wire
from .errors import ContractError, invalid_json, limit_exceeded
from .numbers import MAX_EXACT, MAX_SAFE, MIN_EXACT, narrow

_SPACE = " \t\n\r"
# A level of nesting takes at least `[]` or `{"":}`, so no shorter text is both well formed and too deep.
_SHALLOW_SIZE = 2 * wire.MAX_DEPTH
_SHALLOW_SIZE_WITHOUT_LISTS = 5 * wire.MAX_DEPTH
_BYTE_ORDER_MARK = "\ufeff"
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_DEPTH_CHANGES = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_STRING_OR_BRACKET = re.compile(rb'"[^"]*"?|[][{}]')
_SURROGATE = re.compile(r"\\u[dD]")
_LONE_SURROGATE = re.compile(rb"\\u[dD](?:[89abAB]..(?!\\u[dD][c-fC-F])|[c-fC-F](?<!\\u[dD][89abAB]..\\u..))")


class _WideInteger(Exception):
    """The text has an integer outside the safe range."""


def _double(text: str) -> int | float:
    number = float(text)
    # Most have a fraction, and an infinity has none.
    if number % 1.0 > 0.0:
        return number
    if math.isinf(number):
        raise invalid_json("a number is too large")
    return narrow(number)


def _integer(text: str) -> int | float:
    return int(text) if len(text) <= 20 and MIN_EXACT <= int(text) <= MAX_EXACT else _double(text)


class _SafeIntegers(dict[str, int]):
    """Integers by their text. The parser finds the small ones here without a call into Python."""

    def __missing__(self, text: str) -> int:
        if len(text) > 15 and (len(text) > 17 or abs(int(text)) > MAX_SAFE):
            raise _WideInteger
        return int(text)


_safe_integer = _SafeIntegers({str(number): number for number in range(-1, 1025)}).__getitem__


def _constant(_text: str) -> NoReturn:
    raise invalid_json("NaN and the infinities are not numbers")


_decode_usual = json.JSONDecoder(parse_float=_double, parse_int=_safe_integer, parse_constant=_constant).raw_decode
_EXACT = json.JSONDecoder(parse_float=_double, parse_int=_integer, parse_constant=_constant)


def read(data: bytes | str, max_bytes: int) -> tuple[Any, bool]:
    """The value, and whether it may hold an integer outside the safe range."""
    size = len(data)
    if size > max_bytes:
        raise limit_exceeded(wire.SIZE)
    if type(data) is bytes and data.isascii():
        text = data.decode()
    else:
        text = text_of(data, max_bytes)
        data = data if type(data) is bytes else text.encode()
        size = len(data)
    # A search for one character is many times quicker than any other. `replace` makes use of that, and `count` doesn't.
    may_be_deep = False
    if size > _SHALLOW_SIZE:
        lists = size - len(data.replace(b"[", b""))
        if size + 3 * lists > _SHALLOW_SIZE_WITHOUT_LISTS:
            may_be_deep = lists + size - len(data.replace(b"{", b"")) > wire.MAX_DEPTH
    if may_be_deep or ("\\" in text and _SURROGATE.search(text)):
        _screen(data, may_be_deep)
    try:
        value, end = _decode_usual(text)
        if end == len(text) or not text[end:].strip(_SPACE):
            return value, False
    except (json.JSONDecodeError, _WideInteger, ContractError):
        pass
    return _read_exactly(text.removeprefix(_BYTE_ORDER_MARK)), True


def text_of(data: bytes | str, max_bytes: int) -> str:
    if not isinstance(data, str):
        try:
            return str(data, "utf-8")
        except UnicodeDecodeError:
            pass
        raise invalid_json("the input is not UTF-8")
    if data.isascii():
        return data
    if len(data.encode(errors="surrogatepass")) > max_bytes:
        raise limit_exceeded(wire.SIZE)
    if not is_well_formed(data):
        raise invalid_json("the text has a lone surrogate")
    return data


def is_well_formed(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def _read_exactly(text: str) -> Any:
    _screen(text.encode())
    try:
        return _EXACT.decode(text)
    except json.JSONDecodeError as error:
        cause = f"it is malformed at character {error.pos}"
    # Raised out here, since the parser's own error holds the whole text.
    raise invalid_json(cause)


def _screen(text: bytes, may_be_deep: bool = True) -> None:
    """Refuses deep nesting and lone surrogates. It looks at the text, since a repeated key hides its earlier values."""
    has_escapes = b"\\" in text
    data = text.replace(b"\\\\", b"__").replace(b'\\"', b"__") if has_escapes else text
    too_deep_at = _offset_too_deep(data) if may_be_deep and _is_too_deep(data) else None
    if has_escapes and _LONE_SURROGATE.search(data, 0, too_deep_at or len(data)):
        raise invalid_json("the text has a lone surrogate")
    if too_deep_at is None:
        return
    # A fault of syntax wins if it comes first. If there is none, a value can stand in for the bracket.
    start = text[:too_deep_at].decode().removeprefix(_BYTE_ORDER_MARK) + "null"
    position = len(start)
    try:
        _EXACT.decode(start)
    except json.JSONDecodeError as error:
        position = error.pos
    if position < len(start):
        raise invalid_json(f"it is malformed at character {position}")
    raise limit_exceeded(wire.DEPTH)


def _is_too_deep(data: bytes) -> bool:
    structure = data.translate(_DEPTH_CHANGES, _NOT_STRUCTURE).replace(b'""', b"")
    changes = b"".join(structure.split(b'"')[::2])
    # A bracket that closes at once adds one level at most, and in most texts few others are left.
    if changes.count(b"\x01") - changes.count(b"\x01\xff") < wire.MAX_DEPTH:
        return False
    return max(accumulate(array("b", changes))) > wire.MAX_DEPTH


def _offset_too_deep(data: bytes) -> int | None:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(data):
        first = data[token.start()]
        depth += (first in b"[{") - (first in b"]}")
        if depth > wire.MAX_DEPTH:
            return token.start()
    return None
