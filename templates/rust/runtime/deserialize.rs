//! Checked `Deserialize`: fills a tape from any self-describing format.

use std::any::type_name;
use std::cell::Cell;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::builder::{Builder, Role};
use super::contract::{Contract, Entry, build};
use super::error::ContractError;
use super::form::{Form, Place};
use super::report::escaped;
use super::scan::number_of;
use super::tape::{Json, MAX_DEPTH, Node, Span};

/// What serde has no type for arrives as a map from one of these keys to a text: a number, from serde_json with
/// `arbitrary_precision`, and a date or time from TOML. The key is lent and the text is not. A real member is lent whole
/// or not at all, unless its text has escapes, which no number or date needs.
const NUMBER_KEY: &str = "$serde_json::private::Number";
const DATE_KEY: &str = "$__toml_private_datetime";

pub fn deserialize<'de, T: Contract, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    let mut copies = String::new();
    let mut tape = Builder::new(24, &mut copies);
    fill(&mut tape, &T::ENTRY, deserializer)?;
    tape.repeats = true;
    let mut tape = tape.finish();
    build(&mut tape, None).map_err(D::Error::custom)
}

fn fill<'de: 'a, 'a, D: Deserializer<'de>>(tape: &mut Builder<'a>, entry: &Entry, input: D) -> Result<(), D::Error> {
    // A binary format knows its types. So does JSON, unless the value is the key of a map.
    let may_be_key = matches!(entry.form, Form::Boolean | Form::Integer | Form::Int64 | Form::Uint64);
    let is_told = input.is_human_readable() && (may_be_key || !is_json::<D::Error>());
    let reading = Reading { keys: entry.keys, mismatch: Cell::new(None) };
    let place = Place { field: None, form: if is_told { entry.form } else { Form::Any } };
    let root = Value { tape, reading: &reading, key: "", depth: 0, place: &place };
    // `flatten` shows a struct its own keys, and anything else those of its neighbours too, secrets and all.
    let filled = if is_flattening::<D>() && !entry.keys.is_empty() && !matches!(entry.form, Form::Map(..)) {
        input.deserialize_struct("", entry.keys, root)
    } else {
        root.deserialize(input)
    };
    filled.map(drop).map_err(|error| match reading.mismatch.get() {
        // The format's own error would quote the value.
        Some(Place { field, form }) => {
            let path = field.map(|key| format!("/{}", escaped(key))).unwrap_or_default();
            D::Error::custom(ContractError::invalid(path, form.mismatch()))
        }
        None => error,
    })
}

/// Also where serde has buffered the JSON, which keeps the type of its errors.
fn is_json<E>() -> bool {
    type_name::<E>() == type_name::<serde_json::Error>()
}

/// Only its name tells. Asking every format for a struct would lose the undeclared keys in some, and fail in others.
fn is_flattening<D>() -> bool {
    type_name::<D>().contains("FlatMapDeserializer")
}

fn has_arbitrary_precision() -> bool {
    "1.10".parse().is_ok_and(|number: serde_json::Number| number.to_string() == "1.10")
}

/// What all the values of one document share.
struct Reading {
    /// Those that the root declares.
    keys: &'static [&'static str],
    /// Where the format found something else than it was asked for.
    mismatch: Cell<Option<Place>>,
}

/// Pushes one value.
struct Value<'t, 'a> {
    tape: &'t mut Builder<'a>,
    reading: &'t Reading,
    /// Empty if the key had to be copied.
    key: &'a str,
    depth: u32,
    place: &'t Place,
}

/// What the value turned out to be.
#[derive(PartialEq)]
enum Pushed {
    CopiedText,
    Other,
}

impl<'a> Value<'_, 'a> {
    fn push<E>(self, value: Json<'a>) -> Result<Pushed, E> {
        self.tape.wide |= value.is_wide();
        self.tape.nodes.push(Node { key: self.key, value });
        Ok(Pushed::Other)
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
        Ok(Pushed::Other)
    }

    fn child<'c>(&'c mut self, key: &'a str, place: &'c Place) -> Value<'c, 'a> {
        Value { tape: self.tape, reading: self.reading, key, depth: self.depth + 1, place }
    }

    /// Ends an object whose only member has a lent key and a copied text, and so may stand for a number or a date.
    #[cold]
    fn close_or_unwrap<E: Error>(self, object: usize) -> Result<Pushed, E> {
        let (key, text) = (self.tape.nodes[object + 1].key, self.tape.last_copy());
        let is_spelt_with = |others: &str| {
            let is_numeric = |character: char| character.is_ascii_digit() || "+-.".contains(character);
            text.contains(|character: char| character.is_ascii_digit())
                && text.chars().all(|character| is_numeric(character) || others.contains(character))
        };
        let is_number = key == NUMBER_KEY && is_spelt_with("eE") && has_arbitrary_precision();
        let is_date = key == DATE_KEY && is_spelt_with(":TZ") && !is_json::<E>();
        if !is_number && !is_date {
            return self.close(object, 1, Json::Object);
        }
        let text = self.tape.take_back();
        self.tape.nodes.pop();
        if is_number {
            self.push(number_of(&text).ok_or_else(|| E::custom(ContractError::not_json()))?)
        } else {
            copy(self.tape, Role::Value, &text);
            self.push(Json::Str(""))
        }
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
        match self.place.form {
            Form::Any => deserializer.deserialize_any(self),
            Form::Boolean => deserializer.deserialize_bool(self),
            // In JSON, `2.0` is an integer.
            Form::Integer if is_json::<D::Error>() => deserializer.deserialize_f64(self),
            Form::Integer | Form::Int64 => deserializer.deserialize_i64(self),
            Form::Uint64 => deserializer.deserialize_u64(self),
            Form::Number => deserializer.deserialize_f64(self),
            Form::Nullable(_) => deserializer.deserialize_option(self),
            Form::List(_) => deserializer.deserialize_seq(self),
            Form::Record(_) | Form::Map(..) => deserializer.deserialize_map(self),
        }
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Value<'_, 'a> {
    type Value = Pushed;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reading.mismatch.set(Some(*self.place));
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Pushed, E> {
        self.push(Json::Null)
    }

    fn visit_none<E>(self) -> Result<Pushed, E> {
        self.push(Json::Null)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Pushed, D::Error> {
        let place = self.place.inside();
        Value { place: &place, ..self }.deserialize(deserializer)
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
        self.push(Json::Str("")).map(|_| Pushed::CopiedText)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Pushed, A::Error> {
        let list = self.open()?;
        let (mut len, place) = (0, self.place.inside());
        while items.next_element_seed(self.child("", &place))?.is_some() {
            len += 1;
        }
        self.close(list, len, Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Pushed, A::Error> {
        let object = self.open()?;
        let (mut len, mut last) = (0, Pushed::Other);
        while let Some(lent) = members.next_key_seed(Key(self.tape))? {
            let place = match self.place.form {
                Form::Any => *self.place,
                form => form.place_of(lent.unwrap_or_else(|| self.tape.last_copy()), self.reading.keys),
            };
            last = members.next_value_seed(self.child(lent.unwrap_or_default(), &place))?;
            len += 1;
        }
        if len == 1 && last == Pushed::CopiedText {
            self.close_or_unwrap(object)
        } else {
            self.close(object, len, Json::Object)
        }
    }
}

/// Gives the key of the next node if the format lends it, and otherwise copies it.
struct Key<'t, 'a>(&'t mut Builder<'a>);

impl<'de> DeserializeSeed<'de> for Key<'_, '_> {
    type Value = Option<&'de str>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for Key<'_, '_> {
    type Value = Option<&'de str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string key")
    }

    fn visit_borrowed_str<E>(self, key: &'de str) -> Result<Self::Value, E> {
        Ok(Some(key))
    }

    fn visit_str<E>(self, key: &str) -> Result<Self::Value, E> {
        copy(self.0, Role::Key, key);
        Ok(None)
    }
}
