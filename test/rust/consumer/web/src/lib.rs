use axum::Json;
use shop::{ContractError, Order, Payment, State};

pub fn pay(Json(order): Json<Order>, payment: &Payment) -> Result<Json<Order>, Json<ContractError>> {
    shop::transition_order(&order, State::Paid, payment).map(Json).map_err(Json)
}

#[test]
fn axum_checks_requests_and_responses() {
    use axum::response::IntoResponse;

    let refusal = Json::<Order>::from_bytes(br#"{"id":"x","state":"open"}"#).unwrap_err();
    assert_eq!(refusal.status(), 422);
    assert!(refusal.body_text().contains("validation_error: /id "));

    let order = Json::from_bytes(br#"{"id":"o1","state":"open","price":1}"#).unwrap();
    assert_eq!(pay(order, &Payment::new(1.0, "2026-01-01T00:00:00Z")).into_response().status(), 200);
    assert_eq!(Json(Order::new("x", State::Open)).into_response().status(), 500);
}
