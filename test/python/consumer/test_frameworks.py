import pytest
import shop
from fastapi import FastAPI
from fastapi.testclient import TestClient
from pydantic import BaseModel, ValidationError


class Stored(BaseModel):
    order: shop.Order
    payments: list[shop.Payment] = []
    id: shop.OrderId | None = None
    carrier: shop.Carrier | None = None
    tree: shop.Tree = "leaf"
    login: shop.Login | None = None


ORDER = '{"id":"a","lines":[],"note":null,"newer":1}'


def test_a_field_of_a_pydantic_model_is_read_and_written_by_the_contract() -> None:
    stored = Stored.model_validate_json(f'{{"order":{ORDER},"payments":[{{"kind":"cash"}}],"carrier":"post"}}')
    assert (stored.order, stored.payments) == (shop.parse_order(ORDER), [shop.Cash()])
    assert stored.carrier is shop.Carrier.POST
    assert Stored(order=stored.order).model_dump_json(exclude_unset=True) == f'{{"order":{ORDER}}}'


def test_pydantic_reports_the_contracts_issues_in_their_places() -> None:
    wrong = {
        "order": {"id": "a", "lines": [{"sku": "s", "count": "1"}]},
        "payments": [{"kind": "card", "last4": "x"}],
        "id": "",
        "tree": [[1]],
        "login": {"user": 1, "token": "hush"},
    }
    with pytest.raises(ValidationError) as raised:
        Stored.model_validate(wrong)
    assert [(error["loc"], error["type"]) for error in raised.value.errors()] == [
        (("order", "lines", 0, "count"), "type"),
        (("payments", 0, "last4"), "pattern"),
        (("id",), "minLength"),
        (("tree", 0, 0), "anyOf"),
        (("login", "user"), "type"),
    ]
    assert "hush" not in f"{raised.value} {raised.value.json()}"


app = FastAPI()


@app.post("/orders")
def place(order: shop.Order) -> shop.Order:
    order.lines.append(shop.Line(sku="gift"))
    return order


@app.post("/payments")
def pay(payment: shop.Payment) -> shop.Target:
    return shop.Locker(box=int(payment.last4) if isinstance(payment, shop.Card) else 0)


client = TestClient(app)


def test_a_fastapi_body_and_response() -> None:
    response = client.post("/orders", json={"id": "a", "lines": [], "note": None, "newer": 1})
    assert response.json() == {"id": "a", "lines": [{"sku": "gift", "count": 1}], "note": None, "newer": 1}
    assert client.post("/payments", json={"kind": "card", "last4": "0012"}).json() == {"to": "locker", "box": 12}


def test_fastapi_refuses_what_the_contract_refuses() -> None:
    body = '{"id":"a","lines":[],"weight":NaN}'
    response = client.post("/orders", content=body, headers={"content-type": "application/json"})
    assert response.status_code == 422
    assert [(each["loc"], each["msg"]) for each in response.json()["detail"]] == [
        (["body", "weight"], "must be a JSON value")
    ]


def test_fastapi_describes_the_types() -> None:
    description = client.get("/openapi.json").json()
    schemas = description["components"]["schemas"]
    body = description["paths"]["/payments"]["post"]["requestBody"]["content"]["application/json"]["schema"]
    assert body == {"$ref": "#/components/schemas/Payment"}
    assert schemas["Order-Input"]["properties"]["replaces"] == {"$ref": "#/components/schemas/Order-Input"}
    assert schemas["Line"]["properties"]["count"]["minimum"] == 1
    assert len(schemas["Payment"]["oneOf"]) == 2
    assert Stored.model_json_schema()["$defs"]["OrderId"]["minLength"] == 1
