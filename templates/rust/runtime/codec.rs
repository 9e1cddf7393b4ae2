//! From the nodes of a tape to Rust values, and from those to a sink.

use std::collections::BTreeMap;

use serde_json::{Number, Value};

use super::ahead::apart;
use super::checker::Checker;
use super::error::Issue;
use super::maybe::Maybe;
use super::sink::Sink;
use super::tape::{Children, Json, Node, index_of};

/// The keys of an object that its schema doesn't declare. They are written back unchanged.
pub type Extra<T = Value> = BTreeMap<String, T>;

/// The failure is the index of a node, and why its type can't hold it.
pub type Converted = Result<(), (usize, Issue)>;

/// How a type is decoded from its JSON and encoded back. A type that stands in for another, as a secret does, converts here.
///
/// `Via` names an entry of the output's `types`, which applies to the innermost values. So a `u64` can be a number in
/// one field and a string in the next.
pub trait Codec<Via = ()>: Sized + 'static {
    /// Whether a deep value of it may take too much stack, and so needs `read_ahead`.
    const BULKY: bool = false;

    /// The node has passed the checks of its type.
    fn read_tape(cx: &mut Checker, node: &Node) -> Self;

    /// Builds the bulky boxes, lists and maps that `read_tape` will ask for, and sets them aside.
    fn read_ahead(_: &mut Checker, _: &Node) {}

    /// Does the conversions whose results `read_tape` will ask for.
    #[inline]
    fn convert(_: &mut Checker, _: &Node) -> Converted {
        Ok(())
    }

    /// Writes exactly one value.
    fn write<'a>(&'a self, key: &'a str, out: &mut impl Sink<'a>);
}

impl Checker<'_> {
    /// Notes that the value being built is wrong and must be thrown away.
    #[cold]
    pub fn misfit<T>(&mut self, stand_in: T) -> T {
        self.misfit = true;
        stand_in
    }

    #[inline]
    pub fn required<T: Codec<Via>, Via>(&mut self, node: Option<&Node>) -> T {
        let node = node.unwrap_or_else(|| self.misfit(&Node::NULL));
        T::read_tape(self, node)
    }

    #[inline]
    pub fn optional<T: Codec<Via>, Via>(&mut self, node: Option<&Node>) -> Option<T> {
        Some(T::read_tape(self, node?))
    }

    #[inline]
    pub fn maybe<T: Codec<Via>, Via>(&mut self, node: Option<&Node>) -> Maybe<T> {
        match node {
            None => Maybe::Absent,
            Some(node) if node.is_null() => Maybe::Null,
            Some(node) => Maybe::Value(T::read_tape(self, node)),
        }
    }

    /// Sets a field that is absent so far. Out of line, so that the fields of one type share the code.
    #[inline(never)]
    pub fn fill_optional<T: Codec<Via>, Via>(&mut self, field: &mut Option<T>, node: &Node) {
        field.get_or_insert_with(|| T::read_tape(self, node));
    }

    #[inline(never)]
    pub fn fill_maybe<T: Codec<Via>, Via>(&mut self, field: &mut Maybe<T>, node: &Node) {
        *field = self.maybe::<T, Via>(Some(node));
    }

    #[inline(never)]
    pub fn keep<T: Codec<Via>, Via>(&mut self, member: &Node, extra: &mut Extra<T>) {
        if index_of(self.nodes, member) != self.mark {
            extra.insert(member.key.to_owned(), self.one_of_many::<T, Via>(member));
        }
    }

    /// Reads a record from an object that also has its union's tag, which the record doesn't keep.
    #[inline]
    pub fn marked<T>(&mut self, object: &Node, key: &str, read: fn(&mut Checker, &Node) -> T) -> T {
        let mark = self.get(object, key).map_or(0, |tag| index_of(self.nodes, tag));
        let outer = std::mem::replace(&mut self.mark, mark);
        let record = read(self, object);
        self.mark = outer;
        record
    }

    /// Reads the only member of an object.
    #[inline]
    pub fn keyed<T>(&mut self, object: &Node, read: fn(&mut Checker, &Node) -> T) -> T {
        let member = self.children(object).next().unwrap_or_else(|| self.misfit(&Node::NULL));
        read(self, member)
    }

    /// The items of a tuple after its positions.
    pub fn rest<T: Codec<Via>, Via>(&mut self, items: Children) -> Vec<T> {
        items.map(|item| self.one_of_many::<T, Via>(item)).collect()
    }

    /// An extra member or a further item has no node for its map or list, so a bulky one is built ahead as a box.
    #[inline]
    fn one_of_many<T: Codec<Via>, Via>(&mut self, node: &Node) -> T {
        if T::BULKY { *<Box<T> as Codec<Via>>::read_tape(self, node) } else { T::read_tape(self, node) }
    }

    /// The keys of a map may be sensitive, so the path of a failure ends at the map.
    pub fn convert_entry<T: Codec<Via>, Via>(&mut self, map: &Node, member: &Node) -> Converted {
        T::convert(self, member).map_err(|(_, issue)| (index_of(self.nodes, map), issue))
    }
}

impl Codec for () {
    fn read_tape(cx: &mut Checker, node: &Node) {
        cx.misfit |= !node.is_null();
    }

    fn write<'a>(&'a self, key: &'a str, out: &mut impl Sink<'a>) {
        out.null(key);
    }
}

impl Codec for bool {
    #[inline]
    fn read_tape(cx: &mut Checker, node: &Node) -> Self {
        if let Json::Bool(value) = node.value { value } else { cx.misfit(false) }
    }

    fn write<'a>(&'a self, key: &'a str, out: &mut impl Sink<'a>) {
        out.push(key, Json::Bool(*self));
    }
}

macro_rules! integer_codec {
    ($($integer:ty)*) => {$(
        impl Codec for $integer {
            #[inline]
            fn read_tape(cx: &mut Checker, node: &Node) -> Self {
                let exact = match node.value {
                    Json::Int(number) => Some(i128::from(number)),
                    Json::Uint(number) => Some(i128::from(number)),
                    _ => None,
                };
                exact.and_then(|number| Self::try_from(number).ok()).unwrap_or_else(|| cx.misfit(0))
            }

            fn write<'a>(&'a self, key: &'a str, out: &mut impl Sink<'a>) {
                out.number(key, Json::from_integer(i128::from(*self)));
            }
        }
    )*};
}

integer_codec!(i8 i16 i32 i64 i128 u8 u16 u32 u64);

impl Codec for f64 {
    #[inline]
    fn read_tape(cx: &mut Checker, node: &Node) -> Self {
        if node.is_number() { node.number() } else { cx.misfit(0.0) }
    }

    fn write<'a>(&'a self, key: &'a str, out: &mut impl Sink<'a>) {
        out.double(key, *self);
    }
}

impl Codec for String {
    #[inline]
    fn read_tape(cx: &mut Checker, node: &Node) -> Self {
        cx.misfit |= !node.is_string();
        node.text().to_owned()
    }

    fn write<'a>(&'a self, key: &'a str, out: &mut impl Sink<'a>) {
        out.string(key, self);
    }
}

/// A value that may be `null`. A field that may be absent goes through `optional` instead.
impl<T: Codec<Via>, Via> Codec<Via> for Option<T> {
    const BULKY: bool = T::BULKY;

    fn read_tape(cx: &mut Checker, node: &Node) -> Self {
        if node.is_null() { None } else { Some(T::read_tape(cx, node)) }
    }

    fn read_ahead(cx: &mut Checker, node: &Node) {
        if !node.is_null() {
            T::read_ahead(cx, node);
        }
    }

    fn convert(cx: &mut Checker, node: &Node) -> Converted {
        if node.is_null() { Ok(()) } else { T::convert(cx, node) }
    }

    fn write<'a>(&'a self, key: &'a str, out: &mut impl Sink<'a>) {
        match self {
            Some(value) => value.write(key, out),
            None => out.null(key),
        }
    }
}

/// The test of a constant keeps the rest out of the code of every type that isn't bulky.
macro_rules! return_if_built_ahead {
    ($cx:ident, $node:ident) => {
        if Self::BULKY {
            if let Some(built) = $cx.built_ahead::<Self, Via>($node) {
                return built;
            }
        }
    };
}

impl<T: Codec<Via>, Via> Codec<Via> for Box<T> {
    const BULKY: bool = T::BULKY;

    fn read_tape(cx: &mut Checker, node: &Node) -> Self {
        return_if_built_ahead!(cx, node);
        Box::new(T::read_tape(cx, node))
    }

    fn read_ahead(cx: &mut Checker, node: &Node) {
        cx.set_aside(node, |cx, node| {
            T::read_ahead(cx, node);
            apart(|| Box::new(T::read_tape(cx, node)))
        });
    }

    fn convert(cx: &mut Checker, node: &Node) -> Converted {
        T::convert(cx, node)
    }

    fn write<'a>(&'a self, key: &'a str, out: &mut impl Sink<'a>) {
        T::write(self, key, out);
    }
}

impl<T: Codec<Via>, Via> Codec<Via> for Vec<T> {
    const BULKY: bool = T::BULKY;

    fn read_tape(cx: &mut Checker, node: &Node) -> Self {
        return_if_built_ahead!(cx, node);
        cx.misfit |= !node.is_array();
        let mut list = Vec::with_capacity(node.count() as usize);
        for item in cx.children(node) {
            list.push(T::read_tape(cx, item));
        }
        list
    }

    fn read_ahead(cx: &mut Checker, node: &Node) {
        cx.set_aside(node, |cx, node| {
            let mut list = Vec::with_capacity(node.count() as usize);
            for item in cx.children(node) {
                T::read_ahead(cx, item);
                apart(|| list.push(T::read_tape(cx, item)));
            }
            list
        });
    }

    fn convert(cx: &mut Checker, node: &Node) -> Converted {
        cx.children(node).try_for_each(|item| T::convert(cx, item))
    }

    fn write<'a>(&'a self, key: &'a str, out: &mut impl Sink<'a>) {
        out.list(key, |out| out.items::<T, Via>(self));
    }
}

impl<K: Codec + Ord + AsRef<str>, T: Codec<Via>, Via> Codec<Via> for BTreeMap<K, T> {
    const BULKY: bool = T::BULKY;

    fn read_tape(cx: &mut Checker, node: &Node) -> Self {
        return_if_built_ahead!(cx, node);
        cx.misfit |= !node.is_object();
        let mut map = BTreeMap::new();
        for member in cx.children(node) {
            map.insert(K::read_tape(cx, &member.key_node()), T::read_tape(cx, member));
        }
        map
    }

    fn read_ahead(cx: &mut Checker, node: &Node) {
        cx.set_aside(node, |cx, node| {
            let mut map = BTreeMap::new();
            for member in cx.children(node) {
                T::read_ahead(cx, member);
                apart(|| drop(map.insert(K::read_tape(cx, &member.key_node()), T::read_tape(cx, member))));
            }
            map
        });
    }

    fn convert(cx: &mut Checker, node: &Node) -> Converted {
        cx.children(node).try_for_each(|member| cx.convert_entry::<T, Via>(node, member))
    }

    fn write<'a>(&'a self, key: &'a str, out: &mut impl Sink<'a>) {
        out.map::<T, Via, _>(key, || self.iter().map(|(key, value)| (key.as_ref(), value)));
    }
}

impl Codec for Value {
    fn read_tape(cx: &mut Checker, node: &Node) -> Self {
        value_of(cx.nodes, node)
    }

    fn write<'a>(&'a self, key: &'a str, out: &mut impl Sink<'a>) {
        match self {
            Value::Null => out.null(key),
            Value::Bool(value) => out.push(key, Json::Bool(*value)),
            Value::Number(number) => write_number(number, key, out),
            Value::String(text) => out.string(key, text),
            Value::Array(items) => out.value::<_, ()>(key, items),
            Value::Object(members) => {
                out.map::<Value, (), _>(key, || members.iter().map(|(key, value)| (key.as_str(), value)))
            }
        }
    }
}

pub fn value_of(nodes: &[Node], node: &Node) -> Value {
    match node.value {
        Json::Null => Value::Null,
        Json::Bool(value) => value.into(),
        Json::Int(number) => number.into(),
        Json::Uint(number) => number.into(),
        Json::Float(number) => number.into(),
        Json::Str(text) => text.into(),
        Json::List(span) => {
            let mut items = Vec::with_capacity(span.len as usize);
            items.extend(Children::of(nodes, node).map(|item| value_of(nodes, item)));
            Value::Array(items)
        }
        Json::Object(_) => {
            let mut members = serde_json::Map::new();
            for member in Children::of(nodes, node) {
                members.insert(member.key.to_owned(), value_of(nodes, member));
            }
            Value::Object(members)
        }
    }
}

/// With serde_json's `arbitrary_precision`, a number may be too large for a double.
fn write_number<'a>(number: &Number, key: &'a str, out: &mut impl Sink<'a>) {
    match number.as_i64().map(Json::Int).or_else(|| number.as_u64().map(Json::Uint)) {
        None => out.double(key, number.as_f64().unwrap_or(f64::NAN)),
        exact => out.number(key, exact),
    }
}
