use std::collections::{BTreeMap, HashSet};

use serde_json::{Value, json};
use shop::{
    Carrier, Contract, ContractError, ContractErrorCode as Code, Discount, Event, Label, Login, Maybe, Message, Note,
    Order, OrderId, Payment, Point, Refund, State,
};

fn order() -> Order {
    Order::new("o1", State::Open)
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, ContractError>, code: Code, issues: &[(&str, &str)]) {
    let error = result.unwrap_err();
    let found: Vec<_> = error.issues.iter().map(|issue| (issue.path.as_str(), issue.keyword)).collect();
    assert_eq!((error.code, &found[..]), (code, issues));
}

#[test]
fn constructors_fill_in_tags_versions_and_defaults() {
    assert_eq!(Message::from(Note::new("hi")).encode().unwrap(), r#"{"text":"hi","type":"note","version":"2.1"}"#);
    assert_eq!(order().encode().unwrap(), r#"{"carrier":"post","id":"o1","quantity":1,"state":"open"}"#);

    let parsed = Order::parse(br#"{"id":"o1","state":"open"}"#).unwrap();
    assert_eq!((parsed.quantity, parsed.quantity_or_default()), (None, 1));
    assert_eq!(parsed.carrier_or_default(), Carrier::Post);
}

#[test]
fn whatever_is_accepted_is_written_back() {
    let text = r#"{"carrier":"drone","counts":{"open":1,"paid":2},"id":"o1","later":[18446744073709551615],"note":null,"parent":{"id":"o2","state":"paid"},"place":[1.5,2],"serial":-9223372036854775808,"state":"open"}"#;
    let parsed = Order::parse(text.as_bytes()).unwrap();
    assert_eq!(parsed.carrier, Some(Carrier::Unknown("drone".into())));
    assert_eq!(parsed.counts, Some(BTreeMap::from([(State::Open, 1), (State::Paid, 2)])));
    assert_eq!((&parsed.note, &parsed.parent.as_ref().unwrap().note), (&Maybe::Null, &Maybe::Absent));
    assert_eq!(parsed.place, Some(Point(1.5, Some(2.0), None)));
    assert_eq!(parsed.serial, Some(i128::from(i64::MIN)));
    assert_eq!(parsed.extra["later"], json!([u64::MAX]));
    assert_eq!(parsed.encode().unwrap(), text);
}

#[test]
fn newtypes_deref_and_work_as_keys() {
    assert_eq!(Label::from("abc").len(), 3);
    assert!(HashSet::from([OrderId::from("o1")]).contains(&order().id));
    assert_eq!(format!("{} {}", order().id, State::Paid), "o1 paid");
}

#[test]
fn values_that_json_cannot_hold_are_reported_alone() {
    let mut value = Order { price: Some(f64::NAN), serial: Some(1 << 64), quantity: Some(0), ..order() };
    value.place = Some(Point(1.0, None, Some(3.0)));
    value.extra.insert("id".into(), json!("o2"));
    value.extra.insert("note".into(), json!("absent, but a field"));
    let issues = [
        ("/id", "additionalProperties"),
        ("/note", "additionalProperties"),
        ("/place/1", "type"),
        ("/price", "type"),
        ("/serial", "type"),
    ];
    assert_refused(value.encode(), Code::ValidationError, &issues);
    assert_refused(
        Order { quantity: Some(0), ..order() }.validate(),
        Code::ValidationError,
        &[("/quantity", "minimum")],
    );
}

#[test]
fn limits_hold_for_values_built_by_hand() {
    let nested = |levels| {
        let deep = (0..levels).fold(json!(1), |inner, _| Value::Array(vec![inner]));
        Order { extra: BTreeMap::from([("deep".into(), deep)]), ..order() }
    };
    assert!(nested(126).encode().is_ok());
    assert_refused(Order { price: Some(f64::NAN), ..nested(127) }.validate(), Code::LimitExceeded, &[("", "maxDepth")]);
    assert_refused(Note::new("x".repeat(4096)).encode(), Code::LimitExceeded, &[("", "maxBytes")]);
}

#[test]
fn a_failure_serialises_with_its_code_and_issues() {
    let error = Order::parse(br#"{"id":"o1","state":"open","digest":"0"}"#).unwrap_err();
    let issue = json!({ "path": "/digest", "keyword": "rule:digest", "message": "must be the hash of the ID" });
    assert_eq!(serde_json::to_value(&error).unwrap(), json!({ "code": "validation_error", "issues": [issue] }));
    assert_eq!(error.to_string(), "validation_error: /digest must be the hash of the ID");
}

#[test]
fn serde_agrees_with_parse_and_encode() {
    let deep = |levels| format!("{}0.5{}", "[".repeat(levels), "]".repeat(levels));
    for member in [
        r#""price":0.30000000000000004,"quantity":2.0,"x":[-0,1e2,1e-7,9007199254740993.0,18446744073709551616]"#,
        r#""price":9007199254740993,"serial":18446744073709551615"#,
        r#""quantity":"x","quantity":3,"z\n":"\u00e9","a":{"b":1,"a":2}"#,
        r#""x":{"$serde_json::private::Number":"1.5"}"#,
        r#""x":{"$serde_json::private::Number":"\u0031","y":{"$serde_json::private::Number":1.5}}"#,
        &format!(r#""x":{}"#, deep(126)),
        &format!(r#""x":{}"#, deep(127)),
        r#""serial":9007199254740993.0"#,
        r#""x":1e999"#,
        r#""quantity":0"#,
    ] {
        let text = format!(r#"{{"id":"o1","state":"open",{member}}}"#);
        let parsed = Order::parse(text.as_bytes()).ok();
        assert_eq!(serde_json::from_str::<Order>(&text).ok(), parsed, "{text}");
        assert_eq!(serde_json::from_reader::<_, Order>(text.as_bytes()).ok(), parsed, "{text}");
        let Some(parsed) = parsed else { continue };
        let value = serde_json::to_value(&parsed).unwrap();
        assert_eq!(<Order as serde::Deserialize>::deserialize(&value).unwrap(), parsed, "{text}");
        assert_eq!(serde_json::from_value::<Order>(value).unwrap(), parsed, "{text}");
        assert_eq!(Order::parse(&serde_json::to_vec(&parsed).unwrap()).unwrap(), parsed, "{text}");
    }
    let error = serde_json::to_string(&Order::new("x", State::Open)).unwrap_err();
    assert!(error.to_string().starts_with("validation_error: /id "));
}

#[test]
fn serde_refuses_what_is_too_heavy_to_hold() {
    let text = format!(r#"{{"id":"o1","state":"open","x":[{}0]}}"#, "{},".repeat(1_100_000));
    let error = serde_json::from_str::<Order>(&text).unwrap_err();
    assert_eq!(error.to_string(), "limit_exceeded: must not take so much memory to hold");
}

#[test]
fn a_key_like_the_number_token_of_serde_json_is_data() {
    let text = r#"{"a":{"$serde_json::private::Number":"1.50"},"id":"o1","state":"open","z":{"a":1.5,"b":1}}"#;
    let reordered = text.replace(r#""a":1.5,"b":1"#, r#""b":1.0,"a":1.50"#);
    assert_eq!(serde_json::from_str::<Order>(&reordered).unwrap().encode().unwrap(), text);
    assert_eq!(serde_json::to_string(&Order::parse(reordered.as_bytes()).unwrap()).unwrap(), text);
}

#[test]
fn sensitive_values_show_nowhere() {
    for proof in [r#""hush""#, "7777"] {
        let text = format!(
            r#"{{"type":"login","version":"2.1","user":"ann","pin":7777,"tokens":["hush"],"proof":{proof},"scores":{{"hush":1}},"hints":["hush"]}}"#
        );
        let message = Message::parse(text.as_bytes()).unwrap();
        let shown = format!("{message:?} {message:#?} {}", shop::redact_message(&message).unwrap());
        assert!(shown.contains("ann") && !shown.contains("hush") && !shown.contains("7777"), "{shown}");
    }
    let mut login =
        Login::parse(br#"{"type":"login","version":"2.1","user":"ann","scores":{"hush":1},"x":1}"#).unwrap();
    assert_eq!(shop::redact_login(&login).unwrap(), json!({ "type": "login", "version": "2.1", "user": "ann" }));
    login.scores.as_mut().unwrap().insert("hush".into(), f64::NAN);
    assert_refused(login.validate(), Code::ValidationError, &[("/scores", "type")]);
}

#[test]
fn a_seal_holds_after_thousands_of_other_failures() {
    let badges = Some(vec![shop::Label::from("much too long"); 2000]);
    let scores = Some((0..2000).map(|index| (format!("hush{index}"), f64::NAN)).collect());
    let login = Login { badges, scores, ..Login::new("ann") };
    assert_refused(login.validate(), Code::ValidationError, &[("/scores", "type")]);
}

#[test]
fn a_fault_in_a_variant_shows_no_sensitive_key() {
    let mut rating = shop::Rating::parse(br#"{"by":{}}"#).unwrap();
    let shop::Rating::By(inner) = &mut rating else { panic!("another variant") };
    inner.by.insert("hush".into(), f64::NAN);
    assert_refused(rating.validate(), Code::ValidationError, &[("/by", "type")]);
}

#[test]
fn a_variant_holds_the_record_that_its_branch_refers_to() {
    let text = r#"{"amount":1.5,"kind":"sent","later":1,"order":"o1"}"#;
    let mut refund = Refund::new("o1", 1.5);
    refund.extra.insert("later".into(), json!(1));
    assert_eq!(Event::parse(text.as_bytes()).unwrap(), Event::Sent(refund.clone()));
    assert_eq!(Event::Sent(refund.clone()).encode().unwrap(), text);
    refund.extra.insert("kind".into(), json!("asked"));
    assert_refused(Event::Sent(refund).encode(), Code::ValidationError, &[("/kind", "additionalProperties")]);
}

#[test]
fn an_externally_tagged_union_is_an_enum_as_serde_has_it() {
    let twice = Discount::Twice(Box::new(Discount::Percent(2.5)));
    for (value, text) in [(Discount::Staff, r#""staff""#), (twice, r#"{"twice":{"percent":2.5}}"#)] {
        assert_eq!(value.encode().unwrap(), text);
        assert_eq!(Discount::parse(text.as_bytes()).unwrap(), value);
    }
}

#[test]
fn a_decimal_is_never_rounded() {
    let parse = |amount| Event::parse(format!(r#"{{"kind":"sent","order":"o1","amount":{amount}}}"#).as_bytes());
    for held in ["1.50000000000000000000", "0.30000000000000004", "-1e300", "0e9"] {
        assert!(parse(held).is_ok(), "{held}");
    }
    for rounded in ["0.10000000000000001", "9007199254740993", "1e-999"] {
        assert_refused(parse(rounded), Code::ValidationError, &[("/amount", "format")]);
    }
}

#[test]
fn a_program_makes_the_hash_that_a_rule_checks() {
    let digest = shop::sha256(&shop::canonical(&order().id).unwrap());
    Order { digest: Some(digest), ..order() }.validate().unwrap();
    assert_eq!(shop::canonical(&json!({ "b": 1.0, "a": 1e21 })).unwrap(), r#"{"a":1e+21,"b":1}"#);
}

#[test]
fn a_secret_of_another_variant_is_masked_among_the_extra_keys() {
    let shown = format!("{:?}", shop::Credential::parse(br#"{"name":"ann","token":"hush"}"#).unwrap());
    assert!(shown.contains("ann") && !shown.contains("hush"), "{shown}");
}

#[test]
fn transitions_check_guards_and_apply_effects() {
    let open = Order { price: Some(9.5), note: Maybe::Value("gift".into()), ..order() };
    let payment = |amount| Payment::new(amount, "1970-01-01T00:00:00Z");
    let paid = shop::transition_order(&open, State::Paid, &payment(10.0)).unwrap();
    assert_eq!((paid.state, &paid.note), (State::Paid, &Maybe::Absent));
    assert_eq!(shop::to_system_time(&paid.paid_at.unwrap()), Some(std::time::UNIX_EPOCH));

    let keyword = |to, amount| {
        let error = shop::transition_order(&open, to, &payment(amount)).unwrap_err();
        (error.code, error.issues[0].keyword)
    };
    assert_eq!(keyword(State::Paid, 9.0), (Code::TransitionRefused, "guard:enough"));
    assert_eq!(keyword(State::Shipped, 10.0), (Code::TransitionRefused, "x-lifecycle"));
    let undated = Payment::new(10.0, "soon");
    assert_refused(shop::transition_order(&open, State::Paid, &undated), Code::ValidationError, &[("/now", "format")]);
}

#[test]
fn envelopes_are_versioned_and_migrated() {
    let old = br#"{"type":"note","version":"1.0","body":"hi"}"#;
    assert_refused(Message::parse(old), Code::IncompatibleVersion, &[("/version", "version")]);
    assert_eq!(shop::migrate(old).unwrap(), Note::new("hi").into());
    assert_eq!(shop::peek_envelope(old)["version"], "1.0");
    assert!(shop::peek_envelope(b"{").is_empty());
    assert_eq!(Message::parse(br#"{"type":"new","version":"2.9"}"#).unwrap_err().code, Code::UnknownMessageType);
    assert!(shop::is_compatible("2.9") && !shop::is_compatible("3.0"));
}

#[test]
fn constants_have_plain_types() {
    assert_eq!((shop::PAGE_SIZE, shop::LARGEST_ID, shop::CURRENT_SCHEMA_VERSION), (50, u64::MAX, "2.1"));
    assert_eq!((shop::REGIONS, shop::STATUS_MAP), (&["eu", "us"][..], &[("sent", "shipped")][..]));
    assert_eq!(*shop::MIXED, json!({ "a": [1, "b", null] }));
}

#[test]
fn a_second_contract_may_use_any_name() {
    use app::awkward::{self, Contract as _};

    let value = awkward::Box::new("hush");
    assert_eq!(
        value.encode().unwrap(),
        r#"{"gen":2.718281828,"new":"Self","self":"{}","super":-2,"type":"x","v":"hush"}"#
    );
    assert_eq!((value.self_or_default(), value.new), ("{}", Some(awkward::Err::SelfPascal)));
    assert_eq!(awkward::Vec::parse(br#"["a",null,"b"]"#).unwrap().encode().unwrap(), r#"["a",null,"b"]"#);
    assert!(awkward::URL::from("aa\"#").validate().is_ok() && awkward::URL::from("ab\"#").validate().is_err());
    assert_eq!(awkward::Secret(Some(awkward::ContractSecret::new(7))).reveal(), Some(&7));
    assert_eq!((awkward::ID_VALUE, awkward::MAX_SIZE, awkward::MAX_SIZE_VALUE), (1, 3, 2));
    assert_ne!(awkward::CONTRACT_FINGERPRINT, shop::CONTRACT_FINGERPRINT);
}
