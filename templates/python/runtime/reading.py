"""Reads JSON with the standard library's parser, and refuses what that would let through."""

import json
import math
import re
from array import array
from contextlib import suppress
from itertools import accumulate
from typing import Any, NoReturn

from . import wire
from .errors import ContractError, invalid_json, limit_exceeded
from .numbers import MAX_EXACT, MAX_SAFE, MIN_EXACT, narrow

_SPACE = " \t\n\r"
# No text up to this length is both well formed and too deep.
_SHALLOW_LENGTH = 2 * wire.MAX_DEPTH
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


_USUAL = json.JSONDecoder(parse_float=_double, parse_int=_safe_integer, parse_constant=_constant)
_EXACT = json.JSONDecoder(parse_float=_double, parse_int=_integer, parse_constant=_constant)


def read(data: bytes | str, max_bytes: int) -> tuple[Any, bool]:
    """The value, and whether it may hold an integer outside the safe range."""
    if len(data) > max_bytes:
        raise limit_exceeded(wire.SIZE)
    text = data.decode() if type(data) is bytes and data.isascii() else text_of(data, max_bytes)
    may_be_deep = len(text) > _SHALLOW_LENGTH and text.count("[") + text.count("{") > wire.MAX_DEPTH
    if may_be_deep or ("\\" in text and _SURROGATE.search(text)):
        _screen(text)
    try:
        value, end = _USUAL.raw_decode(text)
        if end == len(text) or not text[end:].strip(_SPACE):
            return value, False
    except (json.JSONDecodeError, _WideInteger, ContractError):
        pass
    return _read_exactly(text.removeprefix(_BYTE_ORDER_MARK)), True


def text_of(data: bytes | str, max_bytes: int) -> str:
    if not isinstance(data, str):
        with suppress(UnicodeDecodeError):
            return str(data, "utf-8")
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
    _screen(text)
    try:
        return _EXACT.decode(text)
    except json.JSONDecodeError as error:
        cause = f"it is malformed at character {error.pos}"
    # Raised out here, since the parser's own error holds the whole text.
    raise invalid_json(cause)


def _screen(text: str) -> None:
    """Refuses deep nesting and lone surrogates. It looks at the text, since a repeated key hides its earlier values."""
    data = text.encode()
    if b"\\" in data:
        data = data.replace(b"\\\\", b"__").replace(b'\\"', b"__")
    too_deep_at = _offset_too_deep(data) if _depth_of(data) > wire.MAX_DEPTH else None
    if _LONE_SURROGATE.search(data, 0, too_deep_at or len(data)):
        raise invalid_json("the text has a lone surrogate")
    if too_deep_at is None:
        return
    # A fault of syntax wins if it comes first. If there is none, a value can stand in for the bracket.
    start = text.encode()[:too_deep_at].decode().removeprefix(_BYTE_ORDER_MARK) + "null"
    position = len(start)
    try:
        _EXACT.decode(start)
    except json.JSONDecodeError as error:
        position = error.pos
    if position < len(start):
        raise invalid_json(f"it is malformed at character {position}")
    raise limit_exceeded(wire.DEPTH)


def _depth_of(data: bytes) -> int:
    structure = data.translate(_DEPTH_CHANGES, _NOT_STRUCTURE).replace(b'""', b"")
    return max(accumulate(array("b", b"".join(structure.split(b'"')[::2]))), default=0)


def _offset_too_deep(data: bytes) -> int | None:
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(data):
        first = data[token.start()]
        depth += (first in b"[{") - (first in b"]}")
        if depth > wire.MAX_DEPTH:
            return token.start()
    return None
