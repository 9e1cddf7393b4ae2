"""Ties the generated types to their checks, for their own methods and for pydantic."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from json import loads
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from .errors import ContractError, ContractIssue, keys_of
from .values import Held

if TYPE_CHECKING:
    from .entry import Entry

R = TypeVar("R", bound="Record")

_entries: dict[str, Entry[Any]] = {}


class Checked:
    """In the annotation of a type that is not a class, it leads pydantic to the type's checks."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return f"Checked({self.name!r})"

    def from_dict(self, json: object) -> Any:
        return _entries[self.name].validate(json)

    def to_dict(self, value: object) -> Any:
        return _entries[self.name].json_of(value)

    def __get_pydantic_core_schema__(self, _source: Any, _handler: Any) -> Any:
        # Only pydantic calls this, so it is there.
        core = import_module("pydantic_core")

        def validate(value: object) -> Any:
            try:
                return self.from_dict(value)
            except ContractError as error:
                details = [_detail_of(issue, core.PydanticCustomError) for issue in error.issues]
            raise core.ValidationError.from_exception_data(self.name, details, hide_input=True)

        serialization = core.core_schema.plain_serializer_function_ser_schema(self.to_dict)
        return core.core_schema.no_info_plain_validator_function(validate, serialization=serialization)

    def __get_pydantic_json_schema__(self, _schema: Any, handler: Any) -> Any:
        # Few programs need the schemas, so they are not imported with the package.
        schemas = import_module("..._schemas", __name__).SCHEMAS
        core_schema = import_module("pydantic_core").core_schema
        pending: list[tuple[str, dict[str, Any]]] = []

        def refer(name: str) -> Any:
            """Has pydantic make a definition, as it does for any item that has a `ref`."""
            item = core_schema.any_schema(ref=f"{__name__.rsplit('.', 2)[0]}.{name}:0")
            reference = handler(core_schema.list_schema(item))["items"]
            definition = handler.resolve_ref_schema(reference)
            if not definition:
                definition["title"] = name
                pending.append((name, definition))
            return reference

        def link(schema: dict[str, Any]) -> dict[str, Any]:
            target = schema.get("$ref")
            return {**schema, **refer(target)} if type(target) is str and target in schemas else schema

        root = refer(self.name)
        while pending:
            name, definition = pending.pop()
            definition.update(loads(schemas[name], object_hook=link))
        return root


def _detail_of(issue: ContractIssue, error_type: Callable[..., Any]) -> dict[str, Any]:
    """The issue as pydantic words an error. It leaves out the input, which may be sensitive."""
    location = tuple(int(key) if _is_index(key) else key for key in keys_of(issue.path))
    return {"type": error_type(issue.keyword, issue.message), "loc": location, "input": None}


def _is_index(key: str) -> bool:
    return key.isascii() and key.isdigit() and len(key) < 10 and key == str(int(key))


class Record(Held):
    """The base of every generated record."""

    __slots__ = ()
    _checked: ClassVar[Checked]

    @classmethod
    def from_dict(cls: type[R], json: object) -> R:  # noqa: PYI019
        """Checks plain JSON, as `json.loads` gives it, and builds the record. Raises `ContractError`."""
        record: R = cls._checked.from_dict(json)
        return record

    def to_dict(self) -> dict[str, Any]:
        """Checks the record, and gives it as plain JSON, secrets included. Raises `ContractError`."""
        json: dict[str, Any] = self._checked.to_dict(self)
        return json


def register(name: str, entry: Entry[Any], cls: Any = None) -> None:
    """`cls` is the type, if it is a class or a `NewType`."""
    _entries[name] = entry
    if cls is not None:
        cls._checked = checked = Checked(name)
        cls.__get_pydantic_core_schema__ = checked.__get_pydantic_core_schema__
        cls.__get_pydantic_json_schema__ = checked.__get_pydantic_json_schema__
