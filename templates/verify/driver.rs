//! Answers the requests of `tercet verify`, through the public API of the generated Rust.

use serde_json::{json, Value};
use std::io::{BufRead, Read, Write};

/// A reply that ends the request early is the `Err`.
pub type Reply = Result<Value, Value>;

pub fn refusal(error: impl serde::Serialize) -> Value {
    serde_json::to_value(error).unwrap()
}

pub fn round_trip<T, E: serde::Serialize>(
    read: Result<T, E>,
    parse: fn(&[u8]) -> Result<T, E>,
    validate: fn(&T) -> Result<(), E>,
    encode: fn(&T) -> Result<String, E>,
) -> Reply {
    let value = match read {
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
    drop(value);
    match parse(encoded.as_bytes()) {
        Ok(value) if matches!(encode(&value), Ok(again) if again == encoded) => Ok(accepted(encoded)),
        _ => Err(broken("the output does not encode to itself", &encoded)),
    }
}

pub fn redacted<T, E: serde::Serialize>(read: Result<T, E>, redact: fn(&T) -> Result<Value, E>) -> Reply {
    let value = redact(&read.map_err(refusal)?).map_err(refusal)?;
    Ok(accepted(value.to_string()))
}

pub fn with_lines<T>(input: &[u8], transition: fn(&[u8], &[u8], &[u8]) -> T) -> T {
    let lines: Vec<&[u8]> = input.split(|&byte| byte == b'\n').collect();
    transition(lines[0], lines[1], lines[2])
}

pub fn state<S: serde::de::DeserializeOwned>(line: &[u8]) -> S {
    serde_json::from_slice(line).unwrap()
}

fn accepted(encoded: String) -> Value {
    json!({ "encoded": encoded })
}

fn broken(reason: &str, detail: &str) -> Value {
    json!({ "broken": format!("{reason}: {detail}") })
}

pub fn serve(answer: fn(&str, &[u8]) -> Reply) {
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
