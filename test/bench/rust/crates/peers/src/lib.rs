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

pub fn from_slice<T: DeserializeOwned>(text: &'static str) -> Job {
    Box::new(move || black_box(serde_json::from_slice::<T>(black_box(text.as_bytes()))).is_ok())
}

pub fn checked<T: DeserializeOwned>(text: &'static str, validator: &'static Validator) -> Job {
    Box::new(move || {
        let value: Value = serde_json::from_slice(black_box(text.as_bytes())).unwrap();
        validator.is_valid(&value) && black_box(serde_json::from_value::<T>(value)).is_ok()
    })
}

pub fn encode<T: DeserializeOwned + Serialize + 'static>(text: &'static str, validator: &'static Validator) -> Job {
    let Ok(typed) = serde_json::from_str::<T>(text) else { return Box::new(|| false) };
    Box::new(move || {
        let value = serde_json::to_value(black_box(&typed)).unwrap();
        validator.is_valid(&value) && black_box(serde_json::to_string(&value)).is_ok()
    })
}
