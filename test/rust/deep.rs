//! Copied beside a crate of large recursive types, which `native.long.test.ts` generates.

use deep::{Choice, Contract, Linked, Open, Row, Wide};

/// Each level has a member of its own, so that a part which landed elsewhere would show.
fn nested(levels: usize, level: impl Fn(usize, &str) -> String, innermost: &str) -> String {
    (0..levels).fold(innermost.to_owned(), |inner, depth| level(depth, &inner))
}

fn round_trip<T: Contract + serde::Serialize + serde::de::DeserializeOwned>(text: String) {
    let work = move || {
        let value = T::parse(text.as_bytes()).map_err(|error| error.to_string()).unwrap();
        value.validate().unwrap();
        assert_eq!(value.encode().unwrap(), text);
        assert_eq!(serde_json::to_string(&value).unwrap(), text);
        assert_eq!(serde_json::from_str::<T>(&text).unwrap().encode().unwrap(), text);
    };
    std::thread::Builder::new().stack_size(2_000_000).spawn(work).unwrap().join().unwrap();
}

#[test]
fn a_record_of_2000_fields() {
    round_trip::<Wide>(nested(126, |depth, inner| format!(r#"{{"f1":"{depth}","next":{inner}}}"#), "{}"));
    round_trip::<Wide>(nested(63, |depth, inner| format!(r#"{{"list":[{{"f1":"{depth}"}},{inner}]}}"#), "{}"));
    round_trip::<Wide>(nested(63, |depth, inner| format!(r#"{{"map":{{"a":{inner},"b":{{"f1":"{depth}"}}}}}}"#), "{}"));
}

#[test]
fn a_cycle_through_a_required_field_an_extra_member_or_a_tuple() {
    round_trip::<Linked>(nested(127, |depth, inner| format!(r#"{{"f1":"{depth}","next":{inner}}}"#), "1"));
    round_trip::<Open>(nested(126, |depth, inner| format!(r#"{{"a":{inner},"f1":"{depth}"}}"#), "{}"));
    round_trip::<Row>(nested(126, |depth, inner| format!(r#"[{inner},"{depth}"]"#), "[]"));
}

#[test]
fn a_union_of_many_variants() {
    round_trip::<Choice>(nested(63, |depth, inner| format!(r#"{{"list":[{inner}],"tag":"f{}"}}"#, depth % 40), ""));
}
