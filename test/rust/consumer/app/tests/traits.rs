use std::collections::{BTreeSet, HashSet};

use app::awkward;
use shop::{Carrier, Contract, Event, Login, Maybe, Message, Money, Note, Page, Parcel, Rank, Refund, State};

#[test]
fn types_without_doubles_are_keys() {
    let notes = [Note::new("a"), Note::new("b"), Note::new("a")];
    assert_eq!(HashSet::from(notes).len(), 2);
    assert_eq!(HashSet::from([awkward::Value(serde_json::json!({ "a": 1.5 }))]).len(), 1);
    // This module asks for `Ord`, which its doubles and free-form values rule out elsewhere.
    let sorted = BTreeSet::from([awkward::FromValue::FromArray(Vec::new()), "a".into()]);
    assert_eq!(sorted.first(), Some(&"a".into()));
}

#[test]
fn a_default_has_the_values_of_the_schema() {
    assert_eq!(Money::default(), Money::new(0, ""));
    assert_eq!(Note::default(), Note::new(""));
    assert_eq!(Note::default().version, "2.1");
    assert_eq!((Page::default(), Rank::default()), (Page(1), Rank::from_value(2).unwrap()));
}

#[test]
fn enums_are_listed_printed_and_read() {
    let texts: Vec<_> = State::ALL_VALUES.iter().map(State::to_string).collect();
    assert_eq!(texts, ["open", "paid", "shipped"]);
    assert_eq!("paid".parse(), Ok(State::Paid));
    assert_eq!(Carrier::ALL_VALUES, [Carrier::Post, Carrier::Courier]);
    assert_eq!("drone".parse(), Ok(Carrier::Unknown("drone".into())));
    assert_eq!("2".parse::<Rank>().unwrap().to_string(), "2");

    assert_eq!("Paid".parse::<State>(), State::parse(br#""Paid""#));
    assert_eq!("Paid".parse::<State>().unwrap_err().issues[0].keyword, "enum");
    assert_eq!("3".parse::<Rank>().unwrap_err().issues[0].keyword, "enum");
    assert_eq!("two".parse::<Rank>(), Rank::parse(br#""two""#));
}

#[test]
fn a_union_gives_the_fields_that_its_variants_share() {
    let (note, login) = (Message::from(Note::new("a")), Message::from(Login::new("ann")));
    assert_eq!([note.r#type(), login.r#type(), login.version()], ["note", "login", "2.1"]);
    let event = Event::Sent(Refund::new("o1", 1.5));
    assert_eq!((event.kind(), event.order().as_str(), event.amount()), ("sent", "o1", 1.5));

    let text = br#"{"a":1,"b":true,"encode":"x","from":null,"level":"Self","note":"n","tag":"two"}"#;
    let nested: awkward::Outer = awkward::Contract::parse(text).unwrap();
    assert_eq!((nested.tag(), nested.encode_(), nested.note()), ("two", "x", Some("n")));
    assert_eq!((nested.from_(), nested.level().as_str()), (awkward::Maybe::Null, "Self"));
}

#[test]
fn many_required_fields_are_given_by_name() {
    let parcel = Parcel::new(shop::required::Parcel {
        order: "o1".into(),
        name: "Ann".into(),
        street: "1 Main St".into(),
        city: "Leeds".into(),
        code: "LS1".into(),
        country: "GB".into(),
        grams: 250,
        pin: 1234.into(),
    });
    assert_eq!((&parcel.carrier, &parcel.note), (&Some(Carrier::Post), &Maybe::Absent));
    let text = r#"{"carrier":"post","city":"Leeds","code":"LS1","country":"GB","grams":250,"name":"Ann","order":"o1","pin":1234,"street":"1 Main St"}"#;
    assert_eq!(parcel.encode().unwrap(), text);
}
