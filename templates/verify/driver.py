"""Answers the requests of `tercet verify`, through the public API of the generated Python."""

import json
import sys
import traceback
from collections import Counter
from dataclasses import fields
from functools import cache
from importlib import import_module


class Broken(Exception):
    pass


@cache
def unit_named(name):
    """The package, and what the driver is told about it."""
    return import_module(f"units.{name}"), import_module(f"units.{name}._verify")


def count_variants(unit, shape, data, held, counts):
    """Walks the JSON beside its value. Python holds many variants alike, so the choice is made again, and its class checked."""
    package, guide = unit
    kind, *parts = shape or ["plain"]
    if kind == "ref":
        count_variants(unit, guide.SHAPES.get(parts[0]), data, held, counts)
    elif kind == "secret":
        count_variants(unit, parts[0], data, held.reveal(), counts)
    elif kind == "nullable" and data is not None:
        count_variants(unit, parts[0], data, held, counts)
    elif kind == "list":
        for index, (item, value) in enumerate(zip(data, held, strict=True)):
            count_variants(unit, parts[0][index] if index < len(parts[0]) else parts[1], item, value, counts)
    elif kind == "map":
        for key, value in held.items():
            count_variants(unit, parts[0], data[key], value, counts)
    elif kind == "record":
        for (key, member), field in zip(parts[0], fields(held), strict=False):
            if key in data:
                count_variants(unit, member, data[key], getattr(held, field.name), counts)
        count_variants(unit, parts[1], data, getattr(held, "extra", None), counts)
    elif kind == "union":
        name, wrapper, record, key, inner = parts[1][getattr(guide, parts[0])(data)]
        counts[name] += 1
        expected = wrapper or record
        if expected is not None and type(held) is not getattr(package, expected):
            raise Broken(f"{name} is held as {type(held).__name__}")
        count_variants(unit, inner, data if key is None else data[key], held.value if wrapper else held, counts)


def variants_of(unit, name, value):
    _, guide = unit
    counts = Counter()
    if name in guide.SHAPES:
        data = guide.json_of(guide.ALIASES[name], value)
        try:
            count_variants(unit, ["ref", name], data, value, counts)
        finally:
            guide.forget()
    return counts


def exercise(unit, operation, name, data):
    package, guide = unit

    def call(verb, *args, of=name):
        return getattr(package, f"{verb}_{guide.STEMS[of]}")(*args)

    if operation == "transition":
        text, to, context = data.split(b"\n")
        value, context_type = call("parse", text), guide.CONTEXTS.get(name)
        given = [call("parse", context, of=context_type)] if context_type else []
        value = call("transition", value, json.loads(to), *given)
    else:
        value = package.migrate(data) if operation == "migrate" else call("parse", data)
    if operation == "read":
        return {"encoded": ""}
    if operation == "redact":
        return {"encoded": json.dumps(call("redact", value))}
    encoded = call("encode", value)
    try:
        is_stable = call("validate", value) == value and call("encode", call("parse", encoded)) == encoded
    except package.ContractError:
        is_stable = False
    if not is_stable:
        raise Broken(f"the value or its output does not come back as itself: {encoded}")
    return {"encoded": encoded, "variants": variants_of(unit, name, value)} if operation == "parse" else {"encoded": encoded}


def reply(unit_name, operation, name, data):
    try:
        unit = unit_named(unit_name)
        # Room for the driver's own walk, apart from a run that only reads, which has to find room for itself.
        sys.setrecursionlimit(1000 if operation == "read" else 3000)
        try:
            return exercise(unit, operation, name, data)
        except unit[0].ContractError as error:
            return error.to_dict()
    except Exception:  # noqa: BLE001
        return {"broken": traceback.format_exc(limit=-4)}


while line := sys.stdin.buffer.readline():
    *key, length = line.decode().split()
    print(json.dumps(reply(*key, sys.stdin.buffer.read(int(length)))), flush=True)
