//! Puts a value that was built by hand on a tape, borrowing its strings.

use std::ops::{Deref, DerefMut};

use super::codec::{Codec, Extra};
use super::error::{Issue, NOT_JSON, SHADOW};
use super::kept::Kept;
use super::maybe::Maybe;
use super::spare;
use super::tape::{Children, Json, MAX_DEPTH, Node, Span, Tape, compare_utf16, index_of, is_among};

/// A value that can be put on a tape. Unlike `Codec`, it can be a trait object, so that all types share the code that follows.
pub trait Writable {
    fn write<'a>(&'a self, out: &mut Writer<'a>);
}

impl<T: Codec> Writable for T {
    fn write<'a>(&'a self, out: &mut Writer<'a>) {
        self.write_tape("", out);
    }
}

pub struct Writer<'a> {
    pub tape: Tape<'a>,
    /// What JSON can't hold, each with the index of the node that stands in for it.
    pub faults: Vec<(usize, Issue)>,
    pub too_deep: bool,
    /// If they are wanted: the doubles that stand on the tape as integers, each with the index of its node.
    pub whole_doubles: Option<Vec<(usize, f64)>>,
    /// Where the next converted value goes.
    pub kept: &'a Kept,
    /// Whether what is being written is sensitive.
    is_sensitive: bool,
    depth: u32,
    /// The index of the innermost open list or object.
    parent: usize,
    /// The children of the innermost open list or object so far.
    len: u32,
    /// Whether they are known to be in canonical order, as the fields of a record are.
    sorted: bool,
}

/// A list or object that is being written, and what the writer knew of its parent.
pub struct Open {
    parent: usize,
    len: u32,
    sorted: bool,
}

impl<'a> Writer<'a> {
    #[inline]
    pub fn empty(kept: &'a Kept) -> Self {
        let tape = Tape { nodes: spare::take(24), wide: false, long_numbers: false };
        Self {
            tape,
            faults: Vec::new(),
            too_deep: false,
            whole_doubles: None,
            kept,
            is_sensitive: false,
            depth: 0,
            parent: 0,
            len: 0,
            sorted: true,
        }
    }

    #[inline]
    pub fn of(value: &'a dyn Writable, kept: &'a Kept) -> Self {
        let mut writer = Self::empty(kept);
        value.write(&mut writer);
        writer
    }

    #[inline]
    pub fn push(&mut self, key: &'a str, value: Json<'a>) {
        self.len += 1;
        self.tape.nodes.push(Node { key, value });
    }

    /// `None` is a number that JSON can't hold.
    #[inline]
    pub fn number(&mut self, key: &'a str, value: Option<Json<'a>>) {
        if value.is_none() {
            self.fault(NOT_JSON);
        }
        let value = value.unwrap_or(Json::Null);
        self.tape.wide |= value.is_wide();
        self.push(key, value);
    }

    #[inline]
    pub fn double(&mut self, key: &'a str, number: f64) {
        let value = number.is_finite().then(|| Json::from_double(number));
        if let (Some(whole), Some(Json::Int(_))) = (&mut self.whole_doubles, value) {
            whole.push((self.tape.nodes.len(), number));
        }
        self.number(key, value);
    }

    /// About the next node.
    #[cold]
    fn fault(&mut self, issue: Issue) {
        self.faults.push((self.tape.nodes.len(), issue));
    }

    /// `None` past the depth limit, where nothing more may be written.
    #[inline]
    pub fn open(&mut self, key: &'a str) -> Option<Open> {
        self.push(key, Json::Null);
        if self.depth == MAX_DEPTH {
            self.too_deep = true;
            return None;
        }
        let open = Open { parent: self.parent, len: self.len, sorted: self.sorted };
        self.parent = self.tape.nodes.len() - 1;
        (self.depth, self.len, self.sorted) = (self.depth + 1, 0, true);
        Some(open)
    }

    #[inline]
    fn close(&mut self, open: Open, kind: fn(Span) -> Json<'a>) {
        let span = Span { sorted: self.sorted, ..Span::after(self.parent, &self.tape.nodes, self.len) };
        self.tape.nodes[self.parent].value = kind(span);
        self.parent = open.parent;
        (self.depth, self.len, self.sorted) = (self.depth - 1, open.len, open.sorted);
    }

    pub fn close_list(&mut self, open: Open) {
        self.close(open, Json::List);
    }

    pub fn close_object(&mut self, open: Open) {
        self.close(open, Json::Object);
    }

    /// For an object whose members were written in any order.
    pub fn close_unsorted(&mut self, open: Open) {
        self.sorted = false;
        self.close_object(open);
    }

    #[inline(always)]
    pub fn required<T: Codec<Via>, Via>(&mut self, key: &'a str, value: &'a T) {
        value.write_tape(key, self);
    }

    #[inline]
    pub fn optional<T: Codec<Via>, Via>(&mut self, key: &'a str, value: &'a Option<T>) {
        if let Some(value) = value {
            self.present::<T, Via>(key, value);
        }
    }

    /// Out of line, so that passing over the absent fields of a wide record takes little code.
    #[inline(never)]
    fn present<T: Codec<Via>, Via>(&mut self, key: &'a str, value: &'a T) {
        value.write_tape(key, self);
    }

    #[inline]
    pub fn maybe<T: Codec<Via>, Via>(&mut self, key: &'a str, value: &'a Maybe<T>) {
        match value {
            Maybe::Absent => {}
            Maybe::Null => self.push(key, Json::Null),
            Maybe::Value(value) => self.present::<T, Via>(key, value),
        }
    }

    /// Members whose keys come from the value, so that they may be out of order, or have the name of one of `fields`.
    #[inline(never)]
    pub fn entries<T: Codec<Via>, Via>(&mut self, entries: impl Iterator<Item = (&'a str, &'a T)>, fields: &[&str]) {
        let (mut previous, faults) = (None, self.faults.len());
        for (key, value) in entries {
            if is_among(fields, key) {
                self.fault(SHADOW);
            }
            self.sorted &= previous.replace(key).map_or(self.len == 0, |previous| compare_utf16(previous, key).is_lt());
            value.write_tape(key, self);
        }
        // The checks seal such keys too, but they don't enter a branch of a union that a fault has spoilt.
        if self.is_sensitive {
            self.faults[faults..].iter_mut().for_each(|fault| fault.0 = self.parent);
        }
    }

    #[inline]
    pub fn sensitive(&mut self) -> Sensitive<'_, 'a> {
        Sensitive { outer: std::mem::replace(&mut self.is_sensitive, true), writer: self }
    }

    /// Writes a record with one more member, the tag of its union.
    pub fn marked<T: Codec>(&mut self, key: &'a str, record: &'a T, tag: &'a str, value: Json<'a>) {
        let object = self.tape.nodes.len();
        record.write_tape(key, self);
        let nodes = &mut self.tape.nodes;
        if let Some(shadow) = Children::of(nodes, &nodes[object]).find(|member| member.key == tag) {
            self.faults.push((index_of(nodes, shadow), SHADOW));
        }
        nodes.push(Node { key: tag, value });
        nodes[object].value = Json::Object(Span::after(object, nodes, nodes[object].count() + 1));
    }

    /// Writes an object of one member.
    pub fn keyed<T: Codec<Via>, Via>(&mut self, key: &'a str, name: &'a str, value: &'a T) {
        let Some(object) = self.open(key) else { return };
        value.write_tape(name, self);
        self.close_object(object);
    }

    #[inline]
    pub fn extra<T: Codec<Via>, Via>(&mut self, extra: &'a Extra<T>, fields: &[&str]) {
        if !extra.is_empty() {
            self.entries::<T, Via>(extra.iter().map(|(key, value)| (key.as_str(), value)), fields);
        }
    }

    /// Fills a tuple up to `position`. An item that is left out before a later one is not JSON.
    pub fn skip_to(&mut self, position: u32) {
        while self.len < position {
            self.number("", None);
        }
    }

    pub fn items<T: Codec<Via>, Via>(&mut self, items: &'a [T]) {
        for item in items {
            item.write_tape("", self);
        }
    }
}

/// The writer, while it writes something whose keys no path may show.
pub struct Sensitive<'w, 'a> {
    outer: bool,
    writer: &'w mut Writer<'a>,
}

impl<'a> Deref for Sensitive<'_, 'a> {
    type Target = Writer<'a>;

    fn deref(&self) -> &Writer<'a> {
        self.writer
    }
}

impl DerefMut for Sensitive<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.writer
    }
}

impl Drop for Sensitive<'_, '_> {
    fn drop(&mut self) {
        self.writer.is_sensitive = self.outer;
    }
}
