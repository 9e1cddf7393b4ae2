from collections.abc import Callable
from typing import Any


def refusal(work: Callable[..., object], *args: object) -> tuple[str, list[tuple[str, str]]]:
    """The code, and each issue's path and keyword."""
    try:
        work(*args)
    except ValueError as raised:
        error: Any = raised
        return error.code, [(issue.path, issue.keyword) for issue in error.issues]
    raise AssertionError("it was not refused")


def invalid(path: str, keyword: str) -> tuple[str, list[tuple[str, str]]]:
    return "validation_error", [(path, keyword)]
