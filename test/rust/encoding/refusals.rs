//! Each guard of the direct text, on a value that passes it and on one that doesn't.

use serde_json::{Value, json};

use crate::guarded::*;
use crate::runtime::text::text_of;

const EVERYTHING: &str = concat!(
    r#"{"a":1,"chain":{"next":{}},"code":"abc","count":-12,"either":{"left":true,"z":0},"escaped":{"a\"b":true},"#,
    r#""event":{"a":[],"kind":"moved","l":{"😀":1,"#,
    "\"\u{E000}\":2},",
    r#""x":0.25,"y":null},"m":"\n","name":"ab","next":{"b":1,"count":1,"z":1},"note":null,"open":{"id":"i","x-a":1},"#,
    r#""pair":["a","b"],"points":[{"x":1},{"x":2}],"ratio":0.5,"serial":7,"sizes":{"a":1e+21},"#,
    r#""span":{"from":1,"to":2},"words":["a"],"z":false}"#,
);

fn changed(change: impl FnOnce(&mut Guarded)) -> Guarded {
    let mut value = Guarded::parse(EVERYTHING.as_bytes()).unwrap();
    change(&mut value);
    value
}

fn refusal(change: impl FnOnce(&mut Guarded)) -> String {
    let error = changed(change).encode().unwrap_err();
    let issues: Vec<_> = error.issues.iter().map(|issue| format!("{} {}", issue.keyword, issue.path)).collect();
    format!("{}: {}", error.code, issues.join(", ")).trim_end().to_owned()
}

fn point(x: f64) -> Point {
    Point { x: Some(x), ..Point::new() }
}

fn extra(key: &str, value: Value) -> Extra {
    [(key.to_owned(), value)].into()
}

#[test]
fn a_valid_value_needs_no_tape_of_the_whole() {
    assert_eq!(text_of(&changed(|_| ()), &Guarded::ENTRY).as_deref(), Some(EVERYTHING));
}

#[test]
fn what_a_type_does_not_prove_is_checked() {
    let cases: [(fn(&mut Guarded), &str); 15] = [
        (|it| it.name = Some("é".into()), "minLength /name"),
        (|it| it.note = Maybe::Value("abc".into()), "maxLength /note"),
        (|it| it.count = Some(1 << 53), "type /count"),
        (|it| it.ratio = Some(1.5), "maximum /ratio"),
        (|it| it.serial = Some(i64::MIN), "minimum /serial"),
        (|it| it.code = Some(Code("d".into())), "pattern /code"),
        (|it| it.points = Some(vec![]), "minItems /points"),
        (|it| it.points = Some(vec![point(0.0), point(1.0), point(-0.0)]), "uniqueItems /points"),
        (|it| it.points = Some((0..40).map(|x| point(f64::from(x % 39))).collect()), "uniqueItems /points"),
        (|it| it.sizes = Some(["a", "b", "c"].map(|key| (key.into(), 1.0)).into()), "maxProperties /sizes"),
        (|it| it.words = Some(vec!["a".into(), "b".into()]), "pattern /words/1"),
        (|it| it.span = Some(Span { to: Some(1), ..Span::new() }), "dependentRequired /span/from"),
        (|it| it.event = Some(Span { to: Some(1), ..Span::new() }.into()), "dependentRequired /event/from"),
        (|it| it.either = Some(Left { left: true, extra: extra("right", json!(true)) }.into()), "oneOf /either"),
        (|it| it.open = Some(Prefixed { id: None, extra: extra("y", json!(1)) }), "additionalProperties /open/y"),
    ];
    for (change, issue) in cases {
        assert_eq!(refusal(change), format!("validation_error: {issue}"));
    }
}

#[test]
fn what_json_cannot_hold_is_refused() {
    let cases: [(fn(&mut Guarded), &str); 6] = [
        (|it| it.ratio = Some(f64::NAN), "type /ratio"),
        (|it| it.points = Some(vec![point(f64::INFINITY)]), "type /points/0/x"),
        (|it| it.pair = Some(Pair(None, Some("b".into()))), "type /pair/0"),
        (|it| (it.name, it.extra) = (None, extra("name", json!("ab"))), "additionalProperties /name"),
        (
            |it| it.span = Some(Span { extra: extra("from", json!(1)), ..Span::new() }),
            "additionalProperties /span/from",
        ),
        (
            |it| it.event = Some(Point { x: None, extra: extra("kind", json!(1)) }.into()),
            "additionalProperties /event/kind",
        ),
    ];
    for (change, issue) in cases {
        assert_eq!(refusal(change), format!("validation_error: {issue}"));
    }
}

#[test]
fn the_limits_hold() {
    let nest = |levels| (0..levels).fold(json!(0), |inner, _| Value::Array(vec![inner]));
    let chain = |levels| (1..levels).fold(Chain::new(), |next, _| Chain { next: Some(next.into()), ..Chain::new() });
    let deepest = changed(|it| (it.extra, it.chain) = (extra("a", nest(126)), Some(chain(126))));
    assert!(text_of(&deepest, &Guarded::ENTRY).is_some());
    assert_eq!(refusal(|it| it.extra = extra("a", nest(127))), "limit_exceeded: maxDepth");
    assert_eq!(refusal(|it| it.chain = Some(chain(127))), "limit_exceeded: maxDepth");
    assert_eq!(refusal(|it| it.name = Some("a".repeat(16 << 20))), "limit_exceeded: maxBytes");
    assert_eq!(refusal(|it| it.extra = extra("a", vec![json!({}); 1_200_000].into())), "limit_exceeded: maxMemory");
}

#[test]
fn what_the_text_gives_up_on_is_still_written() {
    let value = Guarded { serial: Some(i64::MAX), extra: extra("z", json!(u64::MAX)), ..Guarded::new() };
    assert_eq!(value.encode().unwrap(), r#"{"serial":9223372036854775807,"z":18446744073709551615}"#);
    let value = Point { x: None, extra: [("😀".into(), json!(1)), ("\u{E000}".into(), json!(2))].into() };
    assert_eq!(value.encode().unwrap(), "{\"😀\":1,\"\u{E000}\":2}");
}
