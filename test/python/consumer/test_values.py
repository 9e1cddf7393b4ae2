import copy
import dataclasses
import inspect
import pickle
import sys
import typing
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import clashes
import pytest
import shop
from refusals import invalid, refusal
from shop import ABSENT, Line, Order, OrderId, Secret, Speed


def order(**fields: Any) -> Order:
    return Order(id=OrderId("a"), lines=[], **fields)


def test_a_record_is_a_slotted_keyword_only_dataclass() -> None:
    assert [field.name for field in dataclasses.fields(Line)] == ["sku", "count"]
    assert {each.kind for each in inspect.signature(Line).parameters.values()} == {inspect.Parameter.KEYWORD_ONLY}
    assert not hasattr(order(), "__dict__")
    assert Order.__doc__ == "What a customer asked for."
    assert typing.get_type_hints(Order)["lines"] == list[Line]
    assert dataclasses.replace(Line(sku="a"), count=2) == Line(sku="a", count=2) != Line(sku="a")
    assert repr(order(note=None)) == "Order(id='a', lines=[], note=None)"


def test_values_and_errors_can_be_copied_and_pickled() -> None:
    values = [order(speed=Speed.STANDARD), shop.Login(user="a", token=Secret("hush"))]
    assert pickle.loads(pickle.dumps(values)) == copy.deepcopy(values) == values
    with pytest.raises(shop.ContractError) as raised:
        shop.parse_line("{}")
    assert str(pickle.loads(pickle.dumps(raised.value))) == "validation_error: /count is required (and 1 more)"


def test_absent_null_and_undeclared_keys_come_back_as_they_were() -> None:
    cleared = shop.parse_order('{"id":"a","lines":[],"note":null,"newer":[1]}')
    assert (cleared.note, cleared.speed, cleared.extra) == (None, None, {"newer": [1]})
    assert cleared.to_dict() == {"id": "a", "lines": [], "note": None, "newer": [1]}
    assert shop.parse_order(b'{"id":"a","lines":[]}').note is ABSENT
    assert shop.encode_order(order()) == '{"id":"a","lines":[]}'


def test_each_shape_has_its_own_class() -> None:
    value = shop.parse_order(
        '{"id":"a","lines":[{"sku":"s","count":2.0}],"speed":"next-day","carrier":"drone","level":2,"weight":1,'
        '"serial":18446744073709551615,"at":[1,"n"],"stock":{"standard":1}}'
    )
    assert repr((value.lines, value.weight, value.serial, value.at)) == (
        "([Line(sku='s', count=2)], 1.0, 18446744073709551615, (1.0, 'n'))"
    )
    assert value.speed is Speed.NEXT_DAY
    assert next(iter(value.stock or {})) is Speed.STANDARD
    assert f"{value.speed} {value.level} {value.carrier!r}" == "next-day 2 'drone'"
    assert shop.parse_carrier('"post"') is shop.Carrier.POST
    assert shop.PAGE_SIZES == [10, 50]


def describe(payment: shop.Payment) -> str:
    """The type checker sees that no case is missing."""
    match payment:
        case shop.Card(last4=digits):
            return digits
        case shop.Cash():
            return "cash"


def test_match_narrows_a_union() -> None:
    assert describe(shop.parse_payment('{"last4":"1234","kind":"card"}')) == "1234"
    assert shop.encode_payment(shop.Cash()) == '{"kind":"cash"}'


def test_a_union_writes_what_its_variants_leave_out() -> None:
    targets: dict[str, shop.Target] = {
        '{"box":1,"to":"locker"}': shop.Locker(box=1),
        '{"city":"Oslo","to":"work"}': shop.TargetWork(shop.Address(city="Oslo")),
    }
    commands: dict[str, shop.Command] = {'"stop"': "stop", '{"wait":2}': shop.CommandWait(2)}
    assert {shop.encode_target(value): shop.parse_target(text) for text, value in targets.items()} == targets
    assert {shop.encode_command(value): shop.parse_command(text) for text, value in commands.items()} == commands
    assert refusal(shop.encode_target, shop.Locker(box=1, extra={"to": "home"})) == invalid("/to", "additionalProperties")


def test_from_dict_checks_and_leaves_its_argument_alone() -> None:
    json = {"id": "a", "lines": [{"sku": "s", "count": 1}], "more": {"k": 1}}
    before = copy.deepcopy(json)
    Order.from_dict(json).extra["more"]["k"] = 2
    assert json == before
    assert refusal(Line.from_dict, {"sku": "s", "count": 0}) == invalid("/count", "minimum")
    assert refusal(Line(sku="s", count=0).to_dict) == invalid("/count", "minimum")


@pytest.mark.parametrize(
    ("fields", "path", "keyword"),
    [
        ({"serial": True}, "/serial", "type"),
        ({"serial": 2**64}, "/serial", "type"),
        ({"weight": float("nan")}, "/weight", "type"),
        ({"weight": 10**400}, "/weight", "type"),
        ({"note": "\ud800"}, "/note", "type"),
        ({"extra": {"a": {1: 2}}}, "/a", "type"),
        ({"extra": {"a": [{1}]}}, "/a/0", "type"),
        ({"extra": {"a": b"x"}}, "/a", "type"),
        ({"extra": {"a": [ABSENT]}}, "/a/0", "type"),
        ({"extra": {"speed": "standard"}}, "/speed", "additionalProperties"),
    ],
)
def test_what_json_cannot_hold_is_refused(fields: dict[str, Any], path: str, keyword: str) -> None:
    assert refusal(shop.encode_order, order(**fields)) == invalid(path, keyword)


def test_limits_hold_for_a_value_that_was_built_by_hand() -> None:
    cycle = order()
    cycle.replaces = cycle
    assert refusal(shop.validate_order, cycle) == ("limit_exceeded", [("", "maxDepth")])
    assert repr(cycle).endswith("replaces=...)")
    assert refusal(shop.encode_order, order(note="é" * 60_000)) == ("limit_exceeded", [("", "maxBytes")])


def test_text_is_judged_as_its_utf8_would_be() -> None:
    assert refusal(shop.parse_id, '"\ud800"') == ("invalid_json", [("", "json")])
    assert refusal(shop.parse_id, f'"{"é" * 60_000}"') == ("limit_exceeded", [("", "maxBytes")])
    assert refusal(shop.parse_id, "NaN") == ("invalid_json", [("", "json")])
    assert refusal(shop.parse_id, "9" * 5000) == ("invalid_json", [("", "json")])
    assert refusal(shop.parse_id, '"a"'.encode("utf-16")) == ("invalid_json", [("", "json")])
    assert shop.parse_id('\ufeff "a" ') == "a"


@pytest.mark.parametrize("lists", [0, 1, 64, 126, 127])
def test_the_shortest_texts_at_the_limit_of_depth(lists: int) -> None:
    def nested(objects: int) -> str:
        return "[" * lists + '{"":' * (objects - 1) + "{}" * (objects > 0) + "}" * (objects - 1) + "]" * lists

    assert refusal(shop.parse_id, nested(127 - lists)) == invalid("", "type")
    assert refusal(shop.parse_id, nested(128 - lists)) == ("limit_exceeded", [("", "maxDepth")])


def test_a_missing_key_hides_no_issue_of_a_record_with_many_optional_ones() -> None:
    issues = [("/id", "required"), ("/weight", "type")]
    assert refusal(shop.parse_order, '{"lines":[],"weight":"x"}') == ("validation_error", issues)


def test_the_deepest_value_needs_no_room_from_its_caller() -> None:
    text = "[" * 127 + '"a"' + "]" * 127
    limit = sys.getrecursionlimit()
    try:
        sys.setrecursionlimit(len(inspect.stack(0)) + 60)
        value = shop.parse_tree(text)
        sys.setrecursionlimit(len(inspect.stack(0)) + 60)
        assert shop.encode_tree(value) == text
    finally:
        sys.setrecursionlimit(limit)


def test_threads_do_not_share_a_run() -> None:
    def judge(count: int) -> object:
        return refusal(shop.validate_order, order(tree=["a"] * count + [1]))

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(judge, range(300))) == [invalid(f"/tree/{count}", "anyOf") for count in range(300)]


LOGIN = '{"answers":{"hush":1},"emails":["hush@x"],"hush-key":"hush","token":"hush","user":"ann"}'


def test_sensitive_values_are_encoded_and_never_printed() -> None:
    login = shop.parse_login(LOGIN)
    assert shop.encode_login(login) == LOGIN
    assert (login.token.reveal(), login.emails) == ("hush", ["hush@x"])
    assert shop.redact_login(login) == {"user": "ann", "emails": []}
    assert repr(login) == "Login(user='ann', token=[redacted], emails=[redacted], answers=[redacted], extra=[redacted])"
    assert "hush" not in f"{login.token} {login.token!r} {shop.validate_token('hush')}"


def test_an_error_holds_nothing_of_the_value() -> None:
    login = shop.parse_login(LOGIN)
    login.answers = {"hush": float("inf")}
    assert refusal(shop.encode_login, login) == invalid("/answers", "type")
    for data in [LOGIN[:-1].encode(), LOGIN.encode() + b"\xff"]:
        with pytest.raises(shop.ContractError) as raised:
            shop.parse_login(data)
        assert raised.value.__context__ is None
        assert "hush" not in repr(raised.value)


def test_names_that_python_or_the_runtime_has_taken() -> None:
    text = '{"__init__":1,"dict":{},"extra":"\\"","list":["a"],"mro":true,"str":"s","to_dict":true,"注文":"hush"}'
    fields = clashes.parse_fields(text)
    assert (fields.str, fields.list, fields.mro_, fields.to_dict_) == ("s", ["a"], True, True)
    assert fields.field is clashes.CONTRACT_ABSENT
    assert fields.注文 == clashes.ContractSecret("hush")
    assert clashes.encode_fields(fields) == text
    assert (clashes.parse_url("1"), clashes.parse_url_type('"a"'), clashes.ABSENT) == (1, "a", 1)
    assert (clashes.Fields.__doc__ or "").startswith('Ends """ a string, C:\\users \\N{x} # noqa\n')
    assert set(typing.get_type_hints(clashes.Fields)) > {"class_", "self"}
