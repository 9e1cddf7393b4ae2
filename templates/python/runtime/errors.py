"""Why a document or a value was refused."""

from dataclasses import asdict, dataclass
from typing import Any, Literal, TypeAlias

from . import wire

ContractErrorCode: TypeAlias = Literal[
    "invalid_json",
    "limit_exceeded",
    "validation_error",
    "incompatible_version",
    "unknown_message_type",
    "transition_refused",
]

Issue: TypeAlias = tuple[str, str]
"""A keyword and a message."""


@dataclass(frozen=True, slots=True)
class ContractIssue:
    """One thing that is wrong. `path` is a JSON Pointer, empty for the whole document."""

    path: str
    keyword: str
    message: str


class ContractError(ValueError):
    """A refusal. It never repeats the value."""

    def __init__(self, code: ContractErrorCode, issues: list[ContractIssue]) -> None:
        super().__init__(code, issues)
        self.code = code
        self.issues = issues

    def __str__(self) -> str:
        if not self.issues:
            return self.code
        first, others = self.issues[0], len(self.issues) - 1
        more = f" (and {others} more)" if others else ""
        return f"{self.code}: {first.path or 'the value'} {first.message}{more}"

    def to_dict(self) -> dict[str, Any]:
        """The refusal as JSON, in the form that every language gives it."""
        return {"code": self.code, "issues": [asdict(issue) for issue in self.issues]}


def invalid_json(cause: str) -> ContractError:
    keyword, message = wire.SYNTAX
    return ContractError("invalid_json", [ContractIssue("", keyword, f"{message}: {cause}")])


def limit_exceeded(issue: Issue) -> ContractError:
    return ContractError("limit_exceeded", [ContractIssue("", *issue)])


def keys_of(path: str) -> list[str]:
    return [key.replace("~1", "/").replace("~0", "~") for key in path.split("/")[1:]]
