"""The operations of rules on numbers."""

import math
import operator
import re
from collections.abc import Callable
from functools import reduce
from typing import Any

from .instants import SECOND, text_of_instant
from .numbers import MAX_EXACT, MIN_EXACT, is_number, narrow, number_text
from .rules import ERROR, Timestamp

_INTEGER = re.compile(r"[+-]?[0-9]+")
_DECIMAL = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")


def _exact(number: int) -> Any:
    return number if MIN_EXACT <= number <= MAX_EXACT else ERROR


def _on_doubles(a: Any, b: Any, operation: Callable[[float, float], float]) -> Any:
    return narrow(operation(float(a), float(b))) if is_number(a) and is_number(b) else ERROR


def _on_either(a: Any, b: Any, operation: Callable[[Any, Any], Any]) -> Any:
    return _exact(operation(a, b)) if type(a) is int and type(b) is int else _on_doubles(a, b, operation)


def add(a: Any, b: Any) -> Any:
    return _on_either(a, b, operator.add)


def subtract(a: Any, b: Any) -> Any:
    return _on_either(a, b, operator.sub)


def multiply(a: Any, b: Any) -> Any:
    return _on_either(a, b, operator.mul)


def divide(a: Any, b: Any) -> Any:
    if type(a) is not int or type(b) is not int or b == 0:
        return ERROR
    return _exact(abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1))


def modulo(a: Any, b: Any) -> Any:
    if type(a) is not int or type(b) is not int or b == 0:
        return ERROR
    return abs(a) % abs(b) * (-1 if a < 0 else 1)


def add_doubles(a: Any, b: Any) -> Any:
    return _on_doubles(a, b, operator.add)


def subtract_doubles(a: Any, b: Any) -> Any:
    return _on_doubles(a, b, operator.sub)


def multiply_doubles(a: Any, b: Any) -> Any:
    return _on_doubles(a, b, operator.mul)


def divide_doubles(a: Any, b: Any) -> Any:
    # Python would raise where IEEE 754 gives an infinity or NaN.
    return _on_doubles(a, b, lambda x, y: x / y if y else x * math.inf)


def total(items: Any) -> Any:
    return reduce(add, items, 0) if type(items) is list else ERROR


def sum_doubles(items: Any) -> Any:
    return reduce(add_doubles, items, 0) if type(items) is list else ERROR


def _integer_in(value: Any, least: int, beyond: int) -> Any:
    if type(value) is str and _INTEGER.fullmatch(value):
        # More digits than these are out of range, and slow to read.
        digits = value.lstrip("+-0")[:21] or "0"
        value = -int(digits) if value[0] == "-" else int(digits)
    elif type(value) is float and math.isfinite(value) and value > least:
        value = int(value)
    return value if type(value) is int and least <= value < beyond else ERROR


def to_int(value: Any) -> Any:
    return value.nanoseconds // SECOND if type(value) is Timestamp else _integer_in(value, -(2**63), 2**63)


def to_uint(value: Any) -> Any:
    return _integer_in(value, 0, 2**64)


def to_double(value: Any) -> Any:
    is_decimal = type(value) is str and _DECIMAL.fullmatch(value) and math.isfinite(float(value))
    return narrow(float(value)) if is_decimal or is_number(value) else ERROR


def to_text(value: Any) -> Any:
    if type(value) is Timestamp:
        return text_of_instant(value)
    if type(value) is bool:
        return "true" if value else "false"
    if is_number(value) and math.isfinite(value):
        return number_text(value)
    return value if type(value) is str else ERROR
