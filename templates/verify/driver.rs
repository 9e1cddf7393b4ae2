//! Answers the requests of `tercet verify`, through the public API of the generated Rust.

use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::{BufRead, Read, Write};

/// What a program has on any thread but its first.
const STACK_BYTES: usize = 2_000_000;

/// A reply that ends the request early is the `Err`.
pub type Reply = Result<Value, Value>;

pub fn refusal(error: impl serde::Serialize) -> Value {
    serde_json::to_value(error).unwrap()
}

/// How often a value holds each variant, as `Union.Variant`.
#[derive(Default)]
pub struct Variants(BTreeMap<&'static str, u64>);

impl Variants {
    pub fn add(&mut self, variant: &'static str) {
        *self.0.entry(variant).or_default() += 1;
    }
}

pub fn no_variants<T>(_: &T, _: &mut Variants) {}

/// Only parses, so that its cost can be measured.
pub fn read<T, E: serde::Serialize>(input: &[u8], parse: fn(&[u8]) -> Result<T, E>) -> Reply {
    match parse(input) {
        Ok(_) => Ok(accepted(String::new(), None)),
        Err(error) => Err(refusal(error)),
    }
}

pub fn round_trip<T, E: serde::Serialize>(
    input: &[u8],
    read: fn(&[u8]) -> Result<T, E>,
    parse: fn(&[u8]) -> Result<T, E>,
    validate: fn(&T) -> Result<(), E>,
    encode: fn(&T) -> Result<String, E>,
    count: Option<fn(&T, &mut Variants)>,
) -> Reply {
    let value = match read(input) {
        Ok(value) => value,
        Err(error) => return Err(refusal(error)),
    };
    if let Err(error) = validate(&value) {
        return Err(broken("the parsed value is not valid", &refusal(error).to_string()));
    }
    let encoded = match encode(&value) {
        Ok(encoded) => encoded,
        Err(error) => return Err(refusal(error)),
    };
    let mut variants = None;
    if let Some(count) = count {
        count(&value, variants.insert(Variants::default()));
    }
    drop(value);
    match parse(encoded.as_bytes()) {
        Ok(value) if matches!(encode(&value), Ok(again) if again == encoded) => Ok(accepted(encoded, variants)),
        _ => Err(broken("the output does not encode to itself", &encoded)),
    }
}

pub fn redacted<T, E: serde::Serialize>(
    input: &[u8],
    parse: fn(&[u8]) -> Result<T, E>,
    redact: fn(&T) -> Result<Value, E>,
) -> Reply {
    let value = redact(&parse(input).map_err(refusal)?).map_err(refusal)?;
    Ok(accepted(value.to_string(), None))
}

pub fn with_lines<T>(input: &[u8], transition: fn(&[u8], &[u8], &[u8]) -> T) -> T {
    let lines: Vec<&[u8]> = input.split(|&byte| byte == b'\n').collect();
    transition(lines[0], lines[1], lines[2])
}

pub fn state<S: serde::de::DeserializeOwned>(line: &[u8]) -> S {
    serde_json::from_slice(line).unwrap()
}

fn accepted(encoded: String, variants: Option<Variants>) -> Value {
    match variants {
        Some(Variants(counts)) => json!({ "encoded": encoded, "variants": counts }),
        None => json!({ "encoded": encoded }),
    }
}

fn broken(reason: &str, detail: &str) -> Value {
    json!({ "broken": format!("{reason}: {detail}") })
}

pub fn serve(answer: fn(&str, &[u8]) -> Reply) {
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || answer_all(answer));
    if worker.unwrap().join().is_err() {
        std::process::exit(1);
    }
}

fn answer_all(answer: fn(&str, &[u8]) -> Reply) {
    let mut requests = std::io::stdin().lock();
    let mut replies = std::io::stdout().lock();
    let mut line = String::new();
    while requests.read_line(&mut line).unwrap() > 0 {
        let (key, length) = line.trim_end().rsplit_once(' ').unwrap();
        let mut input = vec![0; length.parse().unwrap()];
        requests.read_exact(&mut input).unwrap();
        let (Ok(reply) | Err(reply)) = answer(key, &input);
        writeln!(replies, "{reply}").unwrap();
        line.clear();
    }
}
