"""Numbers under the wire rules. An exact integer is an `int`, and so is a whole double in the safe range."""

from typing import Any

MAX_SAFE = 2**53 - 1
MIN_EXACT = -(2**63)
MAX_EXACT = 2**64 - 1


def narrow(number: float) -> int | float:
    return int(number) if number.is_integer() and -MAX_SAFE <= number <= MAX_SAFE else number


def is_number(value: Any) -> bool:
    return type(value) is int or type(value) is float


def decimal_of(number: float) -> tuple[int, int]:
    """The digits and the power of ten that a number's canonical text spells."""
    mantissa, _, exponent = repr(number).partition("e")
    whole, _, fraction = mantissa.partition(".")
    return int(whole + fraction), int(exponent or 0) - len(fraction)


def as_spelt(number: float) -> float:
    """Past 2^53, a double's text and its exact value differ. This is the value of the text."""
    if type(number) is int or not MAX_SAFE < abs(number) < 1e21:
        return number
    digits, exponent = decimal_of(number)
    spelt: int = digits * 10**exponent if exponent >= 0 else digits // 10**-exponent
    return spelt


def number_text(number: float) -> str:
    """As ECMAScript prints it."""
    text = repr(as_spelt(number))
    mantissa, _, exponent = text.partition("e")
    if not exponent:
        return text
    if -7 < int(exponent) < 0:
        sign = "-" if number < 0 else ""
        return f"{sign}0.{'0' * (-int(exponent) - 1)}{mantissa.lstrip('-').replace('.', '')}"
    return f"{mantissa}e{int(exponent):+d}"


def is_multiple(number: float, digits: int, exponent: int) -> bool:
    """Whether the number, read as decimal digits, is a multiple of `digits` times 10^`exponent`."""
    spelt, power = (number, 0) if type(number) is int else decimal_of(number)
    shift: int = 10 ** abs(power - exponent)
    return (spelt * shift % digits if power >= exponent else spelt % (digits * shift)) == 0
