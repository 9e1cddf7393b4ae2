//! Reading and writing JSON text.

use serde_json::{Value, json};

use crate::Random;
use crate::runtime::canonical::canonical;
use crate::runtime::error::ContractErrorCode::{self, InvalidJson, LimitExceeded};
use crate::runtime::kept::Kept;
use crate::runtime::scan::{end_of_plain_text, scan};
use crate::runtime::spare;
use crate::runtime::writer::Writer;

fn rewritten(input: impl AsRef<[u8]>) -> Result<String, ContractErrorCode> {
    let mut copies = String::new();
    let tape = scan(input.as_ref(), 4096, &mut copies).map_err(|error| error.code)?;
    Ok(canonical(&tape.nodes, tape.root()))
}

fn written(value: &Value) -> String {
    let kept = Kept::default();
    let Writer { tape, .. } = Writer::of(value, &kept);
    canonical(&tape.nodes, tape.root())
}

#[test]
fn numbers_are_written_as_ecmascript_writes_them() {
    for (input, output) in [
        ("-0", "0"),
        ("-0.0e5", "0"),
        ("1.0", "1"),
        ("1E+2", "100"),
        ("0.1234567890123", "0.1234567890123"),
        ("1e20", "100000000000000000000"),
        ("1e21", "1e+21"),
        ("-12.5e20", "-1.25e+21"),
        ("1e-6", "0.000001"),
        ("0.00000012", "1.2e-7"),
        ("5e-324", "5e-324"),
        ("1e-999", "0"),
        ("1.7976931348623157e308", "1.7976931348623157e+308"),
        ("2.98023223876953125e-8", "2.9802322387695312e-8"),
        ("9007199254740993", "9007199254740993"),
        ("9007199254740993.0", "9007199254740992"),
        ("-9223372036854775808", "-9223372036854775808"),
        ("-9223372036854775809", "-9223372036854776000"),
        ("18446744073709551615", "18446744073709551615"),
        ("18446744073709551616", "18446744073709552000"),
    ] {
        assert_eq!(rewritten(input).as_deref(), Ok(output), "{input}");
    }
}

#[test]
fn doubles_survive_reading_and_writing() {
    let mut random = Random(1);
    for _ in 0..20_000 {
        let any = f64::from_bits(random.bits());
        let short = format!("{}.{}", random.below(100_000), random.bits() >> random.below(64));
        for literal in [format!("{:e}", if any.is_finite() { any } else { 1.0 }), short] {
            assert_eq!(rewritten(&literal).unwrap().parse::<f64>(), literal.parse::<f64>(), "{literal}");
        }
    }
}

#[test]
fn keys_sort_by_utf16_and_the_last_duplicate_wins() {
    assert_eq!(
        rewritten("{\"\u{fb33}\":1,\"\u{1f600}\":2,\"z\":3}").unwrap(),
        "{\"z\":3,\"\u{1f600}\":2,\"\u{fb33}\":1}"
    );
    assert_eq!(
        rewritten(r#"[{"a":{"x":[1]},"b":2,"\u0061":{"y":1,"y":[2]}},3]"#).unwrap(),
        r#"[{"a":{"y":[2]},"b":2},3]"#
    );
    for size in 1..80 {
        let members: String = (0..size).map(|index| format!(r#""k{index:02}":1,"#)).collect();
        let expected = format!("{{{}}}", members.trim_end_matches(',').replacen(":1", ":2", 1));
        assert_eq!(rewritten(format!(r#"{{{members}"k00":2}}"#)).unwrap(), expected);
    }
}

#[test]
fn size_is_judged_first_then_utf8_then_the_first_fault() {
    let deep = "[".repeat(128);
    assert_eq!(rewritten([0xFF; 4097]), Err(LimitExceeded));
    assert_eq!(rewritten([deep.as_bytes(), &[0xFF]].concat()), Err(InvalidJson));
    assert_eq!(rewritten(format!("{deep}x")), Err(LimitExceeded));
    assert_eq!(rewritten(format!("[1e999,{deep}")), Err(InvalidJson));
    assert_eq!(rewritten(format!(r#"{{"a":{deep}{},"a":1}}"#, "]".repeat(128))), Err(LimitExceeded));
    assert!(rewritten("[".repeat(127) + &"]".repeat(127)).is_ok());
    assert_eq!(rewritten("\u{feff}1").as_deref(), Ok("1"));
    assert_eq!(rewritten("\u{feff}\u{feff}1"), Err(InvalidJson));
}

#[test]
fn plain_text_ends_at_exactly_the_special_bytes() {
    for filler in [b' ', b'!', b'#', b']', 0x7F, 0xA2, 0xDC, 0xFF] {
        for byte in 0..=255 {
            for place in 0..19 {
                let mut bytes = [filler; 19];
                bytes[place] = byte;
                let special = byte < b' ' || byte == b'"' || byte == b'\\';
                assert_eq!(end_of_plain_text(&bytes, 0), if special { place } else { 19 });
            }
        }
    }
}

#[test]
fn strings_of_every_length_are_written_as_serde_json_writes_them() {
    for length in 0..70 {
        let plain: String = ('#'..='~').filter(|&character| character != '\\').take(length).collect();
        for place in 0..=length {
            for inserted in ["", "\"", "\\", "\n", "\u{1f}", " ", "\u{7f}", "é", "\u{1f600}"] {
                let text = [&plain[..place], inserted, &plain[place..]].concat();
                let value = json!({ &text: [text, 1] });
                assert_eq!(written(&value), value.to_string());
            }
        }
    }
}

#[test]
fn the_keys_of_a_map_are_written_in_utf16_order() {
    let value = json!({ "a": { "\u{fb33}": 1, "\u{1f600}": { "a": 1, "b": 2 } }, "b": { "é": 1, "z": 2 } });
    let expected = "{\"a\":{\"\u{1f600}\":{\"a\":1,\"b\":2},\"\u{fb33}\":1},\"b\":{\"z\":2,\"é\":1}}";
    assert_eq!(written(&value), expected);
}

#[test]
fn a_thread_keeps_the_memory_of_a_small_tape_but_not_of_a_large_one() {
    for (items, is_kept) in [(1_000, true), (5_000, false)] {
        assert_eq!(written(&json!(vec![0; items])).len(), 2 * items + 1);
        let next = spare::take(0);
        assert_eq!((next.len(), next.capacity() > items), (0, is_kept));
    }
}

#[test]
fn mutated_text_is_read_as_serde_json_reads_it() {
    let seed = r#" {"a":[1,-2.5e3,0,true,false,null,[],{}],"b\n":"x\u00e9\ud83d\ude00\\é","a ":{"c":0.125,"d":10}} "#;
    let alphabet = b"{}[]\",:\\u-+.eE019 \n\tadtfn\x00\xC3";
    let (mut random, mut accepted) = (Random(2), 0);
    for _ in 0..40_000 {
        let mut input = seed.as_bytes().to_vec();
        for _ in 0..=random.below(2) {
            let (place, byte) = (random.below(input.len()), alphabet[random.below(alphabet.len())]);
            match random.below(3) {
                0 => input[place] = byte,
                1 => input.insert(place, byte),
                _ => drop(input.remove(place)),
            }
        }
        let expected = serde_json::from_slice::<Value>(&input).ok().and_then(|value| {
            let kept = Kept::default();
            let Writer { tape, faults, .. } = Writer::of(&value, &kept);
            faults.is_empty().then(|| canonical(&tape.nodes, tape.root()))
        });
        accepted += usize::from(expected.is_some());
        assert_eq!(rewritten(&input), expected.ok_or(InvalidJson), "{}", String::from_utf8_lossy(&input));
    }
    assert!(accepted > 2_000);
}
