//! The peers, in a crate of their own so that a change to Tercet's output doesn't rebuild them.

use std::hint::black_box;

pub use jsonschema::Validator;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

pub mod generated;

/// Does one piece of work on one message, and tells whether the message was taken.
pub type Job = Box<dyn Fn() -> bool>;
pub type MakeJob = fn(&'static str, &'static Validator) -> Job;

pub fn validator(schema: &Value) -> Validator {
    jsonschema::options().should_validate_formats(true).build(schema).unwrap()
}

pub fn unchecked<T: DeserializeOwned>(text: &'static str, _: &'static Validator) -> Job {
    from_slice::<T>(text)
}

/// The value, if the peer's type keeps all of the message. Otherwise it would win by doing less.
fn whole<T: DeserializeOwned + Serialize>(text: &str) -> Option<T> {
    let typed = serde_json::from_str(text).ok()?;
    is_same(&serde_json::to_value(&typed).ok()?, &serde_json::from_str(text).ok()?).then_some(typed)
}

fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b)),
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().all(|(key, a)| b.get(key).is_some_and(|b| is_same(a, b)))
        }
        _ => a == b,
    }
}

fn declined() -> Job {
    Box::new(|| false)
}

pub fn derived<T: DeserializeOwned + Serialize>(text: &'static str, _: &'static Validator) -> Job {
    whole::<T>(text).map_or_else(declined, |_| from_slice::<T>(text))
}

pub fn sonic<T: DeserializeOwned + Serialize>(text: &'static str, _: &'static Validator) -> Job {
    let Some(_) = whole::<T>(text) else { return declined() };
    Box::new(move || black_box(sonic_rs::from_slice::<T>(black_box(text.as_bytes()))).is_ok())
}

pub fn to_string<T: DeserializeOwned + Serialize + 'static>(text: &'static str, _: &'static Validator) -> Job {
    let Some(typed) = whole::<T>(text) else { return declined() };
    Box::new(move || black_box(serde_json::to_string(black_box(&typed))).is_ok())
}

pub fn from_slice<T: DeserializeOwned>(text: &'static str) -> Job {
    Box::new(move || black_box(serde_json::from_slice::<T>(black_box(text.as_bytes()))).is_ok())
}

pub fn checked<T: DeserializeOwned + Serialize>(text: &'static str, validator: &'static Validator) -> Job {
    let Some(_) = whole::<T>(text) else { return declined() };
    Box::new(move || {
        let value: Value = serde_json::from_slice(black_box(text.as_bytes())).unwrap();
        validator.is_valid(&value) && black_box(serde_json::from_value::<T>(value)).is_ok()
    })
}

pub fn encode<T: DeserializeOwned + Serialize + 'static>(text: &'static str, validator: &'static Validator) -> Job {
    let Some(typed) = whole::<T>(text) else { return declined() };
    Box::new(move || {
        let value = serde_json::to_value(black_box(&typed)).unwrap();
        validator.is_valid(&value) && black_box(serde_json::to_string(&value)).is_ok()
    })
}
