from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from ipaddress import IPv4Address
from uuid import UUID

import native
import shop
from money import Cents
from refusals import invalid, refusal

TEXT = (
    '{"days":["2026-02-28"],"due":"2026-03-01","host":"192.0.2.1","id":7,"key":"00000000-0000-0000-0000-00000000002a",'
    '"line":{"count":1,"sku":"s"},"opens":"08:30:00Z","paid_at":"2026-10-15T07:00:00.250+02:00","rate":"0.00000010",'
    '"scan":"AP8=","serial":"-9223372036854775808","signed_at":"2026-10-15T07:00:00Z","totals":{"net":{"cents":5}}}'
)


def test_values_are_held_as_the_users_types() -> None:
    receipt = native.Receipt(
        paid_at=datetime(2026, 10, 15, 7, 0, 0, 250_000, timezone(timedelta(hours=2))),
        days=[date(2026, 2, 28)],
        opens=time(8, 30, tzinfo=timezone.utc),
        key=UUID(int=42),
        scan=b"\x00\xff",
        rate=Decimal("0.00000010"),
        serial=-(2**63),
        host=IPv4Address("192.0.2.1"),
        line=shop.Line(sku="s"),
        id=7,
        totals={"net": Cents(5)},
        due=date(2026, 3, 1),
        signed_at=native.Secret(datetime(2026, 10, 15, 7, tzinfo=timezone.utc)),
    )
    assert native.parse_receipt(TEXT) == native.Receipt.from_dict(receipt.to_dict()) == receipt
    assert native.encode_receipt(receipt) == TEXT
    assert native.encode_receipt(native.Receipt(opens=None, due=3)) == '{"due":3,"opens":null}'


def test_a_leap_second_is_the_second_after_it() -> None:
    receipt = native.parse_receipt('{"paid_at":"2016-12-31t23:59:60.1234567z"}')
    assert receipt.paid_at == datetime(2017, 1, 1, 0, 0, 0, 123_456, timezone.utc)


def test_the_checks_run_on_the_json() -> None:
    naive = datetime.fromisoformat("2026-10-15T07:00:00")
    assert refusal(native.encode_receipt, native.Receipt(paid_at=naive)) == invalid("/paid_at", "format")
    assert refusal(native.encode_receipt, native.Receipt(serial=2**63)) == invalid("/serial", "format")
    assert refusal(native.encode_receipt, native.Receipt(days=[naive])) == invalid("/days/0", "type")
    broken = native.Receipt(line=shop.Line(sku="s", count=0))
    assert refusal(native.encode_receipt, broken) == invalid("/line/count", "minimum")


def test_a_valid_value_that_the_type_cannot_hold_is_refused() -> None:
    assert refusal(native.parse_receipt, '{"days":["0001-01-01","0000-01-01"]}') == invalid("/days/1", "conversion")
    assert refusal(native.parse_receipt, '{"totals":{"key":{"cents":-1}}}') == invalid("/totals", "conversion")
    assert native.parse_receipt("{}") == native.Receipt()
