"""How a whole document is judged as one type."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import wraps
from typing import Any, Generic, NoReturn, ParamSpec, TypeAlias, TypeVar

from . import wire
from .building import Reader, as_it_is
from .canonical import canonical_text
from .digits import MAY_BE_ROUNDED, fail_rounded
from .edits import apply_edits
from .errors import ContractError, ContractErrorCode, limit_exceeded
from .reading import read, text_of
from .report import Check, Log, start_report
from .run import forget, make_room, metered, run
from .values import Write
from .weight import Limits, Weight, require_light
from .writing import Snapshot

T = TypeVar("T")
P = ParamSpec("P")

Stage: TypeAlias = tuple[ContractErrorCode, Check]


def with_room(work: Callable[P, T]) -> Callable[P, T]:
    """A value of the greatest depth may need more frames than the interpreter allows at first."""

    @wraps(work)
    def retrying(*args: P.args, **keywords: P.kwargs) -> T:
        try:
            return work(*args, **keywords)
        except RecursionError:
            if not make_room():
                raise
        return work(*args, **keywords)

    return retrying


@dataclass(slots=True, eq=False, repr=False)
class Entry(Generic[T]):
    """The checks of one type, and the way from its JSON to its values and back."""

    limits: Limits
    # Gives the verdict.
    accept: Check
    _: KW_ONLY
    # Builds the value of valid JSON, which it takes apart.
    build: Reader = as_it_is
    write: Write | None = None
    # Explain a refusal, if `accept` doesn't.
    stages: Sequence[Stage] = ()
    # Spends the steps that the other checks could take.
    meter: Check | None = None
    # Finds the wide integers that stand where the type has a double.
    rounding: Check | None = None
    # Finds the decimal numbers.
    digits: Check | None = None
    weight: Weight | None = None
    redaction: Check | None = None
    # Whether `build` makes values of the user's types.
    converts: bool = False

    def parse(self, data: bytes | str) -> T:
        # Calls are much of the time of a small message, so each is made only where it has work to do.
        limits, accept, build = self.limits, self.accept, self.build
        tables = run.memory.tables
        if tables:
            forget()
        try:
            json, is_wide = read(data, limits.max_bytes)
            if len(data) >= limits.weighed_from:
                require_light(limits, self.weight, json, data)
            if is_wide or self.meter is not None:
                json = self._prepared(json, is_wide)
            if not accept(json, None):
                self._refuse(json)
            if self.digits is not None:
                _require_digits(self.digits, json, text_of(data, limits.max_bytes))
            value: T = build(json)
            return self._converted(value) if self.converts else value
        except RecursionError:
            if not make_room():
                raise
        finally:
            if tables:
                forget()
        return self.parse(data)

    @with_room
    def validate(self, value: object) -> T:
        try:
            return self._converted(self.build(self.json_of(value)))
        finally:
            forget()

    @with_room
    def encode(self, value: object) -> str:
        json = self.json_of(value)
        text = canonical_text(json)
        if len(text if text.isascii() else text.encode()) > self.limits.max_bytes:
            raise limit_exceeded(wire.SIZE)
        if len(text) >= self.limits.weighed_from:
            require_light(self.limits, self.weight, json, text)
        return text

    @with_room
    def redact(self, value: object) -> Any:
        json = self.json_of(value)
        return json if self.redaction is None else apply_edits(explain(self.redaction, json))

    @with_room
    def json_of(self, value: object) -> Any:
        """A copy of the value as plain JSON, if it is valid."""
        written = value if self.write is None else self.write(value)
        snapshot = Snapshot()
        json = snapshot.take(written)
        forget()
        try:
            if snapshot.strays == 0:
                json = self._prepared(json, snapshot.has_wide_integer)
                return json if self.accept(json, None) else self._refuse(json)
            self._meter(json)
            # Only the checks know which parts are sensitive, so the strays are placed after those have run.
            report = start_report(json)
            report.log.sealed = explain(self.stages[-1][1] if self.stages else self.accept, json).sealed
        finally:
            forget()
        snapshot.take(written, report)
        raise report.log.error("validation_error")

    def _meter(self, json: Any) -> None:
        if self.meter is not None:
            with metered(self.limits.max_steps):
                self.meter(json, None)

    def _prepared(self, json: Any, is_wide: bool) -> Any:
        """The JSON as the checks are to see it, if they won't take too many steps."""
        self._meter(json)
        return apply_edits(explain(self.rounding, json)) if is_wide and self.rounding is not None else json

    def _refuse(self, json: Any) -> NoReturn:
        require_stages(self.stages or [("validation_error", self.accept)], json)
        raise ContractError("validation_error", [])

    def _converted(self, value: T) -> T:
        """The value that was built, unless a conversion failed on the way."""
        if self.converts and run.failed_to_convert:
            run.failed_to_convert = False
            # The keys of a map may be sensitive, so a path ends at the map.
            report = start_report(None)
            Snapshot(hides_keys=True).take(value if self.write is None else self.write(value), report)
            raise ContractError("validation_error", report.log.error("validation_error").issues[:1])
        return value


def explain(check: Check, json: Any) -> Log:
    """A reporting run."""
    report = start_report(json)
    forget()
    try:
        check(json, report)
    finally:
        forget()
    return report.log


def require_stages(stages: Sequence[Stage], json: Any) -> None:
    """Raises the failure of the first stage that finds an issue."""
    for code, check in stages:
        log = explain(check, json)
        if log.failures:
            raise log.error(code)


def _require_digits(find: Check, json: Any, text: str) -> None:
    if MAY_BE_ROUNDED.search(text):
        log = explain(find, json)
        fail_rounded(log, text)
        if log.failures:
            raise log.error("validation_error")
