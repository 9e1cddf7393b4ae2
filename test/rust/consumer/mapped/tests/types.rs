use std::collections::HashSet;
use std::net::Ipv4Addr;

use chrono::{DateTime, Datelike, Timelike};
use ledger::{Contract as _, ContractError, ContractErrorCode, Maybe, Posting, Quote, Rates, Receipt};
use ledger_jiff::Contract as _;
use mapped::own::{self, Contract as _};
use mapped::{Euros, Percent};

const WHOLE: &str = concat!(
    r#"{"at":"2026-03-01T10:00:00.123456789Z","byName":{"a":"1"},"closed":"2026-12-31","count":18446744073709551615,"#,
    r#""day":"2026-03-01","due":"2026-04-01","host":"10.0.0.1","id":"f81d4fae-7dec-11d0-a765-00a0c91e6bf6","key":"AAE=","#,
    r#""next":{"closed":null,"due":3},"rate":"15","rates":["2","3"],"scan":"/+8A","serial":"18446744073709551615","#,
    r#""span":["2026-01-01T00:00:00Z","4"],"total":{"cents":250,"currency":"EUR"}}"#,
);

fn issue_of<T: std::fmt::Debug>(result: Result<T, ContractError>) -> (String, &'static str) {
    let error = result.unwrap_err();
    assert_eq!((error.code, error.issues.len()), (ContractErrorCode::ValidationError, 1));
    (error.issues[0].path.clone(), error.issues[0].keyword)
}

fn rewritten(text: &str) -> String {
    Posting::parse(text.as_bytes()).unwrap().encode().unwrap()
}

#[test]
fn the_usual_types_work_by_name() {
    let posting = Posting::parse(WHOLE.as_bytes()).unwrap();
    assert_eq!(posting.at.unwrap().nanosecond(), 123_456_789);
    assert_eq!(posting.day.unwrap().month(), 3);
    assert_eq!(posting.id.unwrap().get_version_num(), 1);
    assert_eq!(posting.rate.unwrap().mantissa(), 15);
    assert_eq!(posting.scan, Some(vec![255, 239, 0]));
    assert_eq!((posting.serial, posting.count), (Some(u64::MAX), Some(u64::MAX)));
    assert_eq!(posting.host, Some(Ipv4Addr::new(10, 0, 0, 1)));
    assert_eq!(posting.key.as_ref().unwrap().reveal(), &[0, 1]);
    assert!(format!("{posting:?}").contains("key: [redacted]"));
    assert_eq!(posting.next.as_ref().unwrap().closed, Maybe::Null);
    assert_eq!(posting.encode().unwrap(), WHOLE);
    assert_eq!(serde_json::to_string(&posting).unwrap(), WHOLE);
    assert_eq!(serde_json::from_str::<Posting>(WHOLE).unwrap(), posting);
}

#[test]
fn jiff_and_bytes() {
    let posting = ledger_jiff::Posting::parse(WHOLE.as_bytes()).unwrap();
    assert_eq!(posting.at.unwrap().subsec_nanosecond(), 123_456_789);
    assert_eq!(posting.day.unwrap().day_of_year(), 60);
    assert_eq!(posting.scan.as_ref().unwrap().slice(1..), [239, 0][..]);
    assert_eq!(posting.encode().unwrap(), WHOLE);
    assert_eq!(HashSet::from([posting.clone(), posting]).len(), 1);

    let error = ledger_jiff::Posting::parse(br#"{"at":"9999-12-31T23:59:59Z"}"#).unwrap_err();
    assert_eq!(error.to_string(), "validation_error: /at can't be held as jiff::Timestamp");
}

#[test]
fn time_and_functions_of_the_users() {
    let posting = own::Posting::parse(WHOLE.as_bytes()).unwrap();
    assert_eq!(posting.at.unwrap().nanosecond(), 123_456_789);
    assert_eq!(posting.day.unwrap().ordinal(), 60);
    assert_eq!((&posting.total, &posting.rate), (&Some(Euros(250)), &Some(Percent(15))));
    assert_eq!(posting.encode().unwrap(), WHOLE);
    assert_eq!(HashSet::from([posting.clone(), posting]).len(), 1);

    let zoned = r#"{"at":"2026-03-01T10:00:00+02:00"}"#;
    assert_eq!(own::Posting::parse(zoned.as_bytes()).unwrap().encode().unwrap(), zoned);
    let error = own::Receipt::parse(br#"{"total":{"cents":1,"currency":"USD"}}"#).unwrap_err();
    assert_eq!(error.to_string(), "validation_error: /total can't be held as crate::Euros");
}

#[test]
fn every_type_of_time_writes_its_fraction_in_threes() {
    let fractions = [(".000", ""), (".5", ".500"), (".120", ".120"), (".1234", ".123400"), (".1234567", ".123456700")];
    for (read, written) in fractions {
        let [read, written] = [read, written].map(|fraction| format!(r#"{{"at":"2026-03-01T10:00:00{fraction}Z"}}"#));
        assert_eq!(rewritten(&read), written);
        assert_eq!(ledger_jiff::Posting::parse(read.as_bytes()).unwrap().encode().unwrap(), written);
        assert_eq!(own::Posting::parse(read.as_bytes()).unwrap().encode().unwrap(), written);
    }
}

#[test]
fn two_contracts_share_a_type() {
    let price = shop::Money::new(5, "EUR");
    let quote = Quote::Bid(Receipt::new(price.clone()));
    let text = quote.encode().unwrap();
    assert_eq!(text, r#"{"kind":"bid","total":{"cents":5,"currency":"EUR"}}"#);
    assert_eq!(Quote::parse(text.as_bytes()).unwrap().total(), &price);

    // The shop takes any currency, and no debt.
    assert_eq!(issue_of(Receipt::new(shop::Money::new(5, "gold")).encode()), ("/total/currency".into(), "pattern"));
    assert_eq!(issue_of(Receipt::new(shop::Money::new(-5, "EUR")).encode()), ("/total".into(), "type"));
    let debt = br#"{"kind":"ask","total":{"cents":-5,"currency":"EUR"}}"#;
    assert_eq!(issue_of(Quote::parse(debt)), ("/total".into(), "conversion"));
}

#[test]
fn a_type_that_replaces_a_sensitive_one_is_masked_by_its_holder() {
    let text = r#"{"name":"Ann","pins":["7391"],"proof":"7391"}"#;
    let card = ledger::Card::parse(text.as_bytes()).unwrap();
    assert_eq!(card.pins, Some(vec!["7391".to_owned()]));
    let shown = format!("{card:?} {:?}", card.proof);
    assert!(shown.contains("Ann") && shown.contains("pins: [redacted]") && !shown.contains("7391"), "{shown}");
    assert_eq!(card.encode().unwrap(), text);
}

#[test]
fn a_value_may_be_respelt() {
    assert_eq!(rewritten(r#"{"at":"2026-03-01t10:00:00+02:00"}"#), r#"{"at":"2026-03-01T08:00:00Z"}"#);
    assert_eq!(rewritten(r#"{"at":"2016-12-31T23:59:60Z"}"#), r#"{"at":"2016-12-31T23:59:60Z"}"#);
    assert_eq!(rewritten(r#"{"scan":"QR=="}"#), r#"{"scan":"QQ=="}"#);
    let decimals = r#"{"rates":["1.50","+1.",".5","1.5e3","-2E-2","1e+2"]}"#;
    assert_eq!(rewritten(decimals), r#"{"rates":["1.50","1","0.5","1500","-0.02","100"]}"#);
}

#[test]
fn what_a_type_cannot_hold_is_refused_at_its_path() {
    for decimal in ["0.12345678901234567890123456789012", "0.12345678901234567890123456789012e1", "1e40", "1e-40"] {
        for (template, path) in [
            (r#"{"next":{"rate":X}}"#, "/next/rate"),
            (r#"{"rates":["1",X,X]}"#, "/rates/1"),
            (r#"{"span":["2026-01-01T00:00:00Z",X]}"#, "/span/1"),
            (r#"{"byName":{"a secret":X}}"#, "/byName"),
        ] {
            let text = template.replace('X', &format!("{decimal:?}"));
            assert_eq!(issue_of(Posting::parse(text.as_bytes())), (path.into(), "conversion"), "{text}");
        }
    }
    assert_eq!(issue_of(Rates::parse(br#"{"base":"1","other":"1e40"}"#)), (String::new(), "conversion"));
    assert_eq!(Rates::parse(br#"{"base":"1","other":"2.0"}"#).unwrap().extra["other"].scale(), 1);
}

#[test]
fn the_checks_run_on_the_json() {
    assert_eq!(issue_of(Posting::parse(br#"{"at":"2026-03-01 10:00:00Z"}"#)), ("/at".into(), "format"));
    let far = Posting { at: DateTime::from_timestamp(1 << 40, 0), ..Posting::default() };
    assert_eq!(issue_of(far.encode()), ("/at".into(), "format"));
}

#[test]
fn very_many_values_are_written() {
    let text = format!(r#"{{"rates":[{}"1"]}}"#, r#""1","#.repeat(100_000));
    assert_eq!(rewritten(&text), text);
}
