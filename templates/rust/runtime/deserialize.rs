//! Checked `Deserialize`: fills a tape from any self-describing format.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::builder::{Builder, Role};
use super::contract::{Contract, build};
use super::error::ContractError;
use super::scan::number_of;
use super::tape::{Json, MAX_DEPTH, Node, Span};

/// With `arbitrary_precision`, serde_json hands over a number as a map from this key to its text. It alone lends the
/// key and gives away the text: a real member's key and value are both lent, or neither is.
const NUMBER_KEY: &str = "$serde_json::private::Number";

pub fn deserialize<'de, T: Contract, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let mut copies = String::new();
    let mut tape = Builder::new(24, &mut copies);
    Value { tape: &mut tape, key: "", depth: 0 }.deserialize(deserializer)?;
    tape.repeats = true;
    let mut tape = tape.finish();
    build(&mut tape).map_err(D::Error::custom)
}

/// Pushes one value.
struct Value<'t, 'a> {
    tape: &'t mut Builder<'a>,
    /// Empty if the key had to be copied.
    key: &'a str,
    depth: u32,
}

/// What the value turned out to be.
enum Pushed {
    Value,
    /// The number that its enclosing map stands for, which is not on the tape yet.
    Number(Json<'static>),
}

impl<'a> Value<'_, 'a> {
    fn push<E>(self, value: Json<'a>) -> Result<Pushed, E> {
        self.tape.wide |= value.is_wide();
        self.tape.nodes.push(Node { key: self.key, value });
        Ok(Pushed::Value)
    }

    fn open<E: Error>(&mut self) -> Result<usize, E> {
        // One level more is let in, as it may be a number in the guise of a map.
        if self.depth > MAX_DEPTH {
            return Err(E::custom(ContractError::too_deep()));
        }
        self.tape.nodes.push(Node { key: self.key, value: Json::Null });
        Ok(self.tape.nodes.len() - 1)
    }

    fn close<E: Error>(self, node: usize, len: u32, kind: fn(Span) -> Json<'a>) -> Result<Pushed, E> {
        if self.depth >= MAX_DEPTH {
            return Err(E::custom(ContractError::too_deep()));
        }
        self.tape.nodes[node].value = kind(Span::after(node, &self.tape.nodes, len));
        Ok(Pushed::Value)
    }

    fn child(&mut self, key: &'a str) -> Value<'_, 'a> {
        Value { tape: self.tape, key, depth: self.depth + 1 }
    }
}

fn copy(tape: &mut Builder, role: Role, text: &str) {
    let start = tape.copies.len();
    tape.copies.push_str(text);
    tape.lend(role, start);
}

impl<'de: 'a, 'a> DeserializeSeed<'de> for Value<'_, 'a> {
    type Value = Pushed;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Pushed, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Value<'_, 'a> {
    type Value = Pushed;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Pushed, E> {
        self.push(Json::Null)
    }

    fn visit_none<E>(self) -> Result<Pushed, E> {
        self.push(Json::Null)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Pushed, D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<Pushed, D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Pushed, E> {
        self.push(Json::Bool(value))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Pushed, E> {
        self.push(Json::Int(number))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Pushed, E> {
        self.visit_i128(number.into())
    }

    fn visit_i128<E>(self, number: i128) -> Result<Pushed, E> {
        self.push(Json::from_integer(number).unwrap_or(Json::Float(number as f64)))
    }

    fn visit_u128<E>(self, number: u128) -> Result<Pushed, E> {
        self.push(i128::try_from(number).ok().and_then(Json::from_integer).unwrap_or(Json::Float(number as f64)))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Pushed, E> {
        if number.is_finite() {
            self.push(Json::from_double(number))
        } else {
            Err(E::custom(ContractError::not_json()))
        }
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Pushed, E> {
        self.push(Json::Str(text))
    }

    fn visit_str<E>(self, text: &str) -> Result<Pushed, E> {
        copy(self.tape, Role::Value, text);
        self.push(Json::Str(""))
    }

    fn visit_string<E: Error>(self, text: String) -> Result<Pushed, E> {
        if self.key != NUMBER_KEY {
            return self.visit_str(&text);
        }
        number_of(&text).map(Pushed::Number).ok_or_else(|| E::custom(ContractError::not_json()))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Pushed, A::Error> {
        let list = self.open()?;
        let mut len = 0;
        while items.next_element_seed(self.child(""))?.is_some() {
            len += 1;
        }
        self.close(list, len, Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Pushed, A::Error> {
        let object = self.open()?;
        let mut len = 0;
        while let Some(key) = members.next_key_seed(Key(self.tape))? {
            match members.next_value_seed(self.child(key))? {
                Pushed::Value => len += 1,
                Pushed::Number(number) if len == 0 => {
                    self.tape.nodes.pop();
                    return self.push(number);
                }
                Pushed::Number(_) => return Err(A::Error::custom(ContractError::not_json())),
            }
        }
        self.close(object, len, Json::Object)
    }
}

/// Gives the key of the next node, or copies it and gives an empty one.
struct Key<'t, 'a>(&'t mut Builder<'a>);

impl<'de> DeserializeSeed<'de> for Key<'_, '_> {
    type Value = &'de str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<&'de str, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for Key<'_, '_> {
    type Value = &'de str;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string key")
    }

    fn visit_borrowed_str<E>(self, key: &'de str) -> Result<&'de str, E> {
        Ok(key)
    }

    fn visit_str<E>(self, key: &str) -> Result<&'de str, E> {
        copy(self.0, Role::Key, key);
        Ok("")
    }
}
