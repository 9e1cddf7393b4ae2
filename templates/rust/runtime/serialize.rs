//! Checked `Serialize`.

use serde::ser::{Error, Serialize, SerializeMap, SerializeSeq, Serializer};

use super::contract::Entry;
use super::error::ContractError;
use super::kept::Kept;
use super::tape::{Children, Json, Node, Tape};
use super::writer::{Writable, Writer};

pub fn serialize<S: Serializer>(value: &dyn Writable, entry: &Entry, serializer: S) -> Result<S::Ok, S::Error> {
    let kept = Kept::default();
    let tape = tape_of(value, entry, &kept).map_err(S::Error::custom)?;
    OnTape(&tape.nodes, tape.root()).serialize(serializer)
}

/// The checks see a whole double as the integer that it is in JSON. Other formats tell the two apart.
fn tape_of<'a>(value: &'a dyn Writable, entry: &Entry, kept: &'a Kept) -> Result<Tape<'a>, ContractError> {
    let mut writer = Writer::empty(kept);
    writer.whole_doubles = Some(Vec::new());
    value.put(&mut writer);
    let doubles = writer.whole_doubles.take();
    entry.check(&mut writer)?;
    let mut tape = writer.tape;
    entry.weigh(&tape)?;
    for (node, number) in doubles.unwrap_or_default() {
        tape.nodes[node].value = Json::Float(number);
    }
    Ok(tape)
}

struct OnTape<'a>(&'a [Node<'a>], &'a Node<'a>);

impl Serialize for OnTape<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(nodes, node) = *self;
        match node.value {
            Json::Null => serializer.serialize_unit(),
            Json::Bool(value) => serializer.serialize_bool(value),
            Json::Int(number) => serializer.serialize_i64(number),
            Json::Uint(number) => serializer.serialize_u64(number),
            Json::Float(number) => serializer.serialize_f64(number),
            Json::Str(text) => serializer.serialize_str(text),
            Json::List(span) => {
                let mut list = serializer.serialize_seq(Some(span.len as usize))?;
                Children::of(nodes, node).try_for_each(|item| list.serialize_element(&OnTape(nodes, item)))?;
                list.end()
            }
            Json::Object(span) => {
                let mut object = serializer.serialize_map(Some(span.len as usize))?;
                let write = |member: &Node| object.serialize_entry(member.key, &OnTape(nodes, member));
                let mut members = Children::of(nodes, node);
                if span.sorted {
                    members.try_for_each(write)?;
                } else {
                    members.in_canonical_order().into_iter().try_for_each(write)?;
                }
                object.end()
            }
        }
    }
}
