use std::collections::BTreeMap;
use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use shop::{Contract, Extra, Login, Maybe, Message, Order, Page, Payment, Rank, Search, State, Stock, Toggle};

fn cbor(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).unwrap();
    bytes
}

#[track_caller]
fn assert_works_as_key<K: Serialize + DeserializeOwned + Ord + Debug>(key: K, text: &str) {
    let map = BTreeMap::from([(key, 0)]);
    assert_eq!(serde_json::to_string(&map).unwrap(), text);
    assert_eq!(serde_json::from_str::<BTreeMap<K, i32>>(text).unwrap(), map);
    assert_eq!(serde_json::from_value::<BTreeMap<K, i32>>(json!(map)).unwrap(), map);
    assert_eq!(ciborium::from_reader::<BTreeMap<K, i32>, _>(&cbor(&map)[..]).unwrap(), map);
}

#[test]
fn scalar_newtypes_and_enums_are_map_keys() {
    assert_works_as_key(Page(7), r#"{"7":0}"#);
    assert_works_as_key(Rank::from_value(2).unwrap(), r#"{"2":0}"#);
    assert_works_as_key(Toggle(true), r#"{"true":0}"#);
    assert_works_as_key(State::Paid, r#"{"paid":0}"#);
    let error = serde_json::from_str::<BTreeMap<Page, i32>>(r#"{"0":0}"#).unwrap_err();
    assert!(error.to_string().starts_with("validation_error: must be at least 1"), "{error}");
}

#[test]
fn in_json_a_text_is_still_no_number() {
    assert_eq!(serde_json::from_str::<Page>("2.0").unwrap(), Page(2));
    assert_eq!(serde_json::from_value::<Page>(json!(2.0)).unwrap(), Page(2));
    assert!(serde_json::from_str::<Page>("9007199254740993").is_err());
    assert!(serde_json::from_str::<Page>("").unwrap_err().is_eof());
    let error = serde_json::from_str::<Page>(r#""7""#).unwrap_err();
    assert_eq!(error.to_string(), Page::parse(br#""7""#).unwrap_err().to_string());
    let error = serde_json::from_str::<Search>(r#"{"page":"7","exact":"true"}"#).unwrap_err();
    assert_eq!(error.to_string(), "validation_error: /exact must be a boolean; /page must be an integer");
}

#[test]
fn a_query_string_is_read_by_the_types_of_the_fields() {
    let query = "after=18446744073709551615&below=1.5&exact=true&other=1&page=2&text=007+x";
    let search: Search = serde_urlencoded::from_str(query).unwrap();
    let text = r#"{"after":18446744073709551615,"below":1.5,"exact":true,"other":"1","page":2,"text":"007 x"}"#;
    assert_eq!(search.encode().unwrap(), text);
    assert_eq!(serde_urlencoded::to_string(&search).unwrap(), query);
    assert_eq!(serde_urlencoded::from_str::<Search>("p%61ge=3").unwrap().page, Some(Page(3)));
    assert_eq!(serde_urlencoded::from_str::<Stock>("a=1&b=2").unwrap()["b"], 2);

    let login = serde_urlencoded::from_str("type=login&version=2.1&user=1&pin=1234").unwrap();
    assert_eq!(Message::from(Login { pin: Some(1234.into()), ..Login::new("1") }), login);

    #[derive(Deserialize)]
    struct Own {
        page: Page,
        toggle: Option<Toggle>,
    }
    let own: Own = serde_urlencoded::from_str("page=4&toggle=false").unwrap();
    assert_eq!((own.page, own.toggle), (Page(4), Some(Toggle(false))));

    let refusal = |query| serde_urlencoded::from_str::<Search>(query).unwrap_err().to_string();
    assert_eq!(refusal("page=0"), "validation_error: /page must be at least 1");
    assert_eq!(refusal("page=x"), "invalid digit found in string");
    assert_eq!(refusal("below=NaN"), "validation_error: must be a JSON value");
}

#[test]
fn a_whole_double_stays_a_double() {
    #[derive(Serialize)]
    struct Derived {
        amount: f64,
        now: &'static str,
    }
    let now = "2026-01-01T00:00:00Z";
    let payment = Payment::new(2.0, now);
    assert_eq!(cbor(&payment), cbor(&Derived { amount: 2.0, now }));
    assert_eq!(toml::to_string(&payment).unwrap(), format!("amount = 2.0\nnow = \"{now}\"\n"));
    assert_eq!(ciborium::from_reader::<Payment, _>(&cbor(&payment)[..]).unwrap(), payment);
    // Another language may have written it as an integer.
    let whole = cbor(&BTreeMap::from([("amount", ciborium::Value::from(2)), ("now", now.into())]));
    assert_eq!(ciborium::from_reader::<Payment, _>(&whole[..]).unwrap(), payment);
    assert_eq!(payment.encode().unwrap(), format!(r#"{{"amount":2,"now":"{now}"}}"#));
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Flat<A, B> {
    #[serde(flatten)]
    a: A,
    #[serde(flatten)]
    b: B,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Buffered<T> {
    Only(T),
}

#[test]
fn a_toml_date_is_its_text() {
    let text = "id = 'o1'\nstate = 'open'\nprice = 2\npaid_at = 2026-01-01 00:00:00.5Z\ndays = [2026-01-02, 07:32:00]";
    let expected =
        r#"{"days":["2026-01-02","07:32:00"],"id":"o1","paid_at":"2026-01-01T00:00:00.5Z","price":2,"state":"open"}"#;
    assert_eq!(toml::from_str::<Order>(text).unwrap().encode().unwrap(), expected);
    assert_eq!(text.parse::<toml::Table>().unwrap().try_into::<Order>().unwrap().encode().unwrap(), expected);
    let Buffered::Only(order) = toml::from_str::<Buffered<Order>>(text).unwrap();
    assert_eq!(order.encode().unwrap(), expected);
    let flat: Flat<Order, Search> = toml::from_str(&format!("{text}\nhint = 2026-01-03")).unwrap();
    assert_eq!((flat.a.paid_at, flat.b.hint), (order.paid_at, Some(json!("2026-01-03"))));

    let data = r#"{"hint":{"$__toml_private_datetime":"\u0032026-01-03"}}"#;
    assert_eq!(serde_json::from_str::<Search>(data).unwrap(), Search::parse(data.as_bytes()).unwrap());
}

#[test]
fn a_fraction_that_serde_has_buffered_is_a_number() {
    let text = r#"{"below":1.5,"hint":[0.25,{"a":1e+30}]}"#;
    let expected = Search::parse(text.as_bytes()).unwrap();
    assert_eq!(expected.below, Maybe::Value(1.5));
    assert_eq!(serde_json::from_str::<Flat<Search, Stock>>(text).unwrap().a, expected);
    assert_eq!(serde_json::from_reader::<_, Flat<Search, Stock>>(text.as_bytes()).unwrap().a, expected);
    let Buffered::Only(search) = serde_json::from_str::<Buffered<Search>>(text).unwrap();
    assert_eq!(search, expected);
}

#[test]
fn flattened_records_each_take_their_own_keys() {
    let text = r#"{"id":"o1","state":"open","tokens":["hush"],"type":"login","user":"ann","version":"2.1"}"#;
    let flat: Flat<Order, Login> = serde_json::from_str(text).unwrap();
    assert_eq!(serde_json::to_string(&flat).unwrap(), text);
    assert!(!format!("{flat:?}").contains("hush"));

    let with_union: Flat<Order, Message> = toml::from_str(&toml::to_string(&flat).unwrap()).unwrap();
    assert_eq!(serde_json::to_string(&with_union).unwrap(), text);

    // A closed record has neighbours too, and a map that comes last takes what is left.
    let text = r#"{"amount":1.5,"now":"2026-01-01T00:00:00Z","text":"a","later":1}"#;
    let flat: Flat<Payment, Flat<Search, Extra>> = serde_json::from_str(text).unwrap();
    assert_eq!(flat.b.b, Extra::from([("later".into(), json!(1))]));
    assert_eq!(serde_json::to_string(&flat).unwrap(), text);
}
