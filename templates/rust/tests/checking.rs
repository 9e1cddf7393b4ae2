//! The questions that checks ask, and the issues that they record.

use std::collections::BTreeSet;
use std::time::{Duration, UNIX_EPOCH};

use crate::runtime::checker::{Check, Checker};
use crate::runtime::error::ContractErrorCode;
use crate::runtime::matching::{Rest, Set};
use crate::runtime::rules::{Term, holds};
use crate::runtime::scan::scan;
use crate::runtime::tape::Node;
use crate::runtime::time::{has_possible_second, to_system_time};

fn on<T>(text: &str, ask: impl FnOnce(&mut Checker, &Node) -> T) -> T {
    let mut copies = String::new();
    let tape = scan(text.as_bytes(), u64::MAX, &mut copies).unwrap();
    ask(&mut Checker::new(&tape.nodes), &tape.nodes[0])
}

fn issues(text: &str, check: Check) -> Vec<(String, &'static str)> {
    let error = on(text, |cx, _| cx.stage(ContractErrorCode::ValidationError, check)).unwrap_err();
    error.issues.into_iter().map(|issue| (issue.path, issue.keyword)).collect()
}

fn fail_everywhere(cx: &mut Checker, node: &Node) -> bool {
    cx.fail(node, "not", "");
    if node.is_object() {
        cx.fail_at(node, "/a", "not", "");
    }
    cx.children(node).all(|child| fail_everywhere(cx, child))
}

fn all_paths(value: &serde_json::Value, path: String, paths: &mut BTreeSet<String>) {
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        all_paths(item, format!("{path}/{index}"), paths);
    }
    for (key, member) in value.as_object().into_iter().flatten() {
        all_paths(member, format!("{path}/{}", key.replace('~', "~0").replace('/', "~1")), paths);
    }
    paths.extend(value.is_object().then(|| format!("{path}/a")));
    paths.insert(path);
}

#[test]
fn the_hundred_least_paths_are_kept_in_byte_order() {
    let inner = r#"{"a/":[0],"a~":0,"a-":{},"a":{"":[0],"b":0},"a0":0,"é":0,"":0}"#;
    // The last has so many issues that the run is done twice.
    for count in [1, 3, 25, 1200] {
        let text = format!(r#"{{"b":{inner},"a.":[{}],"a":{inner}}}"#, vec![inner; count].join(","));
        let mut paths = BTreeSet::new();
        all_paths(&serde_json::from_str(&text).unwrap(), String::new(), &mut paths);
        let expected: Vec<_> = paths.into_iter().take(100).map(|path| (path, "not")).collect();
        assert_eq!(issues(&text, fail_everywhere), expected);
    }
}

#[test]
fn absent_members_are_listed_among_the_other_issues_however_many_there_are() {
    fn demand(cx: &mut Checker, root: &Node) -> bool {
        for object in cx.children(root) {
            cx.lacks(object, &["/a", "/a~1b", "/c"]);
            cx.children(object).filter(|member| member.key == "b").for_each(|member| _ = cx.fail(member, "not", ""));
        }
        true
    }
    for count in [2, 5000] {
        // The keys descend, and "1-" comes between "1" and what is inside "1".
        let keys: Vec<_> =
            (0..count).rev().map(|index| format!("1{}", "-".repeat(index % 150) + &"0".repeat(index / 150))).collect();
        let members: Vec<_> = keys.iter().map(|key| format!(r#""{key}":{{"a/b":0,"b":0}}"#)).collect();
        let inside = [("a", "required"), ("b", "not"), ("c", "required")];
        let all = keys.iter().flat_map(|key| inside.map(|(name, keyword)| (format!("/{key}/{name}"), keyword)));
        let expected: Vec<_> = all.collect::<BTreeSet<_>>().into_iter().take(100).collect();
        assert_eq!(issues(&format!("{{{}}}", members.join(",")), demand), expected);
    }
}

#[test]
fn the_list_ends_once_its_paths_pass_a_mebibyte() {
    let text = format!(r#"{{"{}":[0,0,0,0,0]}}"#, "k".repeat(400_000));
    let lengths: Vec<_> = issues(&text, fail_everywhere).iter().map(|(path, _)| path.len()).collect();
    assert_eq!(lengths, [0, 2, 400_001, 400_003, 400_003]);
}

#[test]
fn a_wrong_type_displaces_other_issues_and_a_seal_stops_paths() {
    let found = issues(r#"{"secret":{"key":{"inner":1}},"n":1}"#, |cx, root| {
        let (secret, n) = (cx.get(root, "secret").unwrap(), cx.get(root, "n").unwrap());
        cx.seal(secret);
        cx.fail(n, "enum", "");
        cx.fail(n, "type", "");
        fail_everywhere(cx, secret)
    });
    assert_eq!(found, [("/n".to_owned(), "type"), ("/secret".to_owned(), "not")]);
}

#[test]
fn a_memoised_check_visits_each_list_once_in_each_mode() {
    fn twice(cx: &mut Checker, node: &Node) -> bool {
        cx.memoised(0, node, |cx, node| match cx.children(node).next() {
            Some(item) => cx.passes(item, twice) | twice(cx, item) | twice(cx, item),
            None => !cx.fail(node, "minItems", ""),
        })
    }
    assert_eq!(issues(&("[".repeat(127) + &"]".repeat(127)), twice), [("/0".repeat(126), "minItems")]);
}

#[test]
fn multiples_are_judged_on_decimal_digits() {
    for (text, digits, exponent, expected) in [
        ("19.99", 1, -2, true),
        ("0.015", 1, -2, false),
        ("0", 7, 300, true),
        ("-4.5", 15, -1, true),
        ("1e308", 123456789, -9, false),
        ("1e308", 1 << 63, -9, true),
        ("18446744073709551615", 5, 0, true),
        ("18446744073709551615", 1, 1, false),
    ] {
        assert_eq!(on(text, |_, node| node.is_multiple_of(digits, exponent)), expected, "{text}");
    }
}

#[test]
fn items_are_equal_when_their_canonical_texts_are() {
    let many: String = (0..50).map(|index| format!("[{index}],")).collect();
    for (text, expected) in [
        (r#"[1,"1",[1],{"1":1},[],{}]"#, true),
        ("[9007199254740992,9007199254740993]", true),
        ("[9223372036854775808,9223372036854775808.0]", true),
        ("[9223372036854776000,9223372036854775808.0]", false),
        (r#"["a","\u0061"]"#, false),
        (r#"[{"a":1,"b":[2]},0,{"b":[2.0],"a":1}]"#, false),
        (&format!("[{many}9223372036854776000,9223372036854775808.0]"), false),
        (&format!("[{many}9223372036854775808,9223372036854775808.0]"), true),
        (&format!("[{many}[50]]"), true),
        (&format!("[{many}[7]]"), false),
    ] {
        assert_eq!(on(text, |cx, list| cx.all_distinct(list)), expected, "{text}");
    }
}

#[test]
fn date_times_convert_to_the_nanosecond() {
    let after = |seconds, nanoseconds| Some(UNIX_EPOCH + Duration::new(seconds, nanoseconds));
    assert_eq!(to_system_time("1970-01-01T01:00:00.1234567899+01:00"), after(0, 123_456_789));
    assert_eq!(to_system_time("2028-02-29t00:00:00z"), after(1_835_395_200, 0));
    assert_eq!(to_system_time("2016-12-31T15:59:60-08:00"), after(1_483_228_800, 0));
    assert_eq!(to_system_time("1969-12-31T23:59:59.5Z"), Some(UNIX_EPOCH - Duration::from_millis(500)));
    for text in ["2100-02-29T00:00:00Z", "2026-13-01T00:00:00Z", "2026-01-01T00:00:00", "2026-01-01T00:00:00.Z", "é"] {
        assert_eq!(to_system_time(text), None, "{text}");
    }
    assert!(has_possible_second("00:29:60+00:30", 0));
    assert!(!has_possible_second("23:59:60+00:30", 0));
}

#[test]
fn a_run_of_one_length_takes_exactly_that_many_code_points() {
    const DIGITS: Set = Set::new(b"09", &[]);
    const LETTERS: Set = Set::new(b"az", &[(0xe9, 0xe9)]);
    let after_two = |set, text| Some(Rest(text)).and_then(|mut rest| rest.take(set, 2, 2).then_some(rest.0));
    assert_eq!(["12", "123é"].map(|text| after_two(&DIGITS, text)), [Some(""), Some("3é")]);
    assert_eq!(["1", "1a", "a1", "1é", "é"].map(|text| after_two(&DIGITS, text)), [None; 5]);
    assert_eq!(["éab", "é"].map(|text| after_two(&LETTERS, text)), [Some("b"), None]);
}

#[test]
fn rules_look_into_long_lists_and_objects() {
    let members: Vec<_> = (0..100).map(|index| format!(r#""k{index}":{index}"#)).collect();
    let items: Vec<_> = (0..100).map(|index| format!(r#"["k{index}"]"#)).collect();
    on(&format!(r#"{{"map":{{{}}},"list":[{}]}}"#, members.join(","), items.join(",")), |cx, root| {
        let (map, list) = (cx.term(root).field("map"), cx.term(root).field("list"));
        let is_linked =
            |key: Term<'_>| holds(|| list.clone().at(map.clone().at(key.clone())).equals(Term::list(&[key])));
        assert!(holds(|| map.clone().all(cx, 0, |key| Term::Bool(is_linked(key)))));
        assert!(holds(|| map.has("k100").negate()));
        let index = list.clone().indexed();
        assert!(holds(|| Term::list(&[Term::text("k99")]).within(index.clone())));
        assert!(holds(|| Term::text("k99").within(index.clone()).negate()));
        assert!(matches!(list.at(Term::Int(100)), Term::Error));
    });
}

#[test]
fn a_deciding_side_wins_over_an_error() {
    assert!(holds(|| Term::Error.or(|| Term::Bool(true))));
    assert!(holds(|| Term::Error.and(|| Term::Bool(false)).negate()));
    assert!(matches!(Term::Bool(true).and(|| Term::Int(1)), Term::Error));
    assert!(matches!(Term::Int(u64::MAX.into()).plus(Term::Int(1)), Term::Error));
    assert!(holds(|| Term::Float(9007199254740992.0).less(Term::Int(9007199254740993))));
    let digest = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";
    assert!(holds(|| Term::text("abc").sha256().equals(Term::text(digest))));
}
