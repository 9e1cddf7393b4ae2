//! Puts a value that was built by hand on a tape, borrowing its strings.

use super::checker::Check;
use super::codec::Codec;
use super::error::{Issue, NOT_JSON, SHADOW};
use super::kept::Kept;
use super::outline::Outline;
use super::sink::{Entries, Name, Others, Sink};
use super::spare;
use super::tape::{Children, Json, MAX_DEPTH, Node, Span, Tape, compare_utf16, index_of, is_among};

/// A value that can be put on a tape. Unlike `Codec`, it can be a trait object, so that all types share the code that follows.
pub trait Writable {
    fn put<'a>(&'a self, out: &mut Writer<'a>);
}

impl<T: Codec> Writable for T {
    fn put<'a>(&'a self, out: &mut Writer<'a>) {
        self.write("", out);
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
    /// Past this many nodes, it opens no more lists or objects, as if they were too deep.
    room: usize,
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
        Self::for_part(0, usize::MAX, kept)
    }

    /// For a part of a value, which lies inside so many lists and objects.
    #[inline]
    pub fn for_part(depth: u32, room: usize, kept: &'a Kept) -> Self {
        let tape = Tape { nodes: spare::take(24), wide: false, long_numbers: false };
        Self {
            tape,
            faults: Vec::new(),
            too_deep: false,
            whole_doubles: None,
            kept,
            is_sensitive: false,
            depth,
            room,
            parent: 0,
            len: 0,
            sorted: true,
        }
    }

    #[inline]
    pub fn of(value: &'a dyn Writable, kept: &'a Kept) -> Self {
        let mut writer = Self::empty(kept);
        value.put(&mut writer);
        writer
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
        if self.depth == MAX_DEPTH || self.tape.nodes.len() > self.room {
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

    /// Members whose keys come from the value, so that they may be out of order, or have the name of one of `fields`.
    #[inline(never)]
    fn entries<T: Codec<Via>, Via>(&mut self, entries: impl Entries<'a, T>, fields: &[&str]) {
        let (mut previous, faults) = (None, self.faults.len());
        for (key, value) in entries {
            if is_among(fields, key) {
                self.fault(SHADOW);
            }
            self.sorted &= previous.replace(key).map_or(self.len == 0, |previous| compare_utf16(previous, key).is_lt());
            value.write(key, self);
        }
        // The checks seal such keys too, but they don't enter a branch of a union that a fault has spoilt.
        if self.is_sensitive {
            self.faults[faults..].iter_mut().for_each(|fault| fault.0 = self.parent);
        }
    }
}

impl<'a> Sink<'a> for Writer<'a> {
    #[inline]
    fn is_final(&self) -> bool {
        false
    }

    #[inline]
    fn name(&mut self, _: &'static Name) {}

    #[inline]
    fn string(&mut self, key: &'a str, text: &'a str) {
        self.push(key, Json::Str(text));
    }

    #[inline]
    fn push(&mut self, key: &'a str, value: Json<'a>) {
        self.len += 1;
        self.tape.nodes.push(Node { key, value });
    }

    #[inline]
    fn number(&mut self, key: &'a str, value: Option<Json<'a>>) {
        if value.is_none() {
            self.fault(NOT_JSON);
        }
        let value = value.unwrap_or(Json::Null);
        self.tape.wide |= value.is_wide();
        self.push(key, value);
    }

    #[inline]
    fn double(&mut self, key: &'a str, number: f64) {
        let value = number.is_finite().then(|| Json::from_double(number));
        if let (Some(whole), Some(Json::Int(_))) = (&mut self.whole_doubles, value) {
            whole.push((self.tape.nodes.len(), number));
        }
        self.number(key, value);
    }

    #[inline]
    fn list(&mut self, key: &'a str, items: impl FnOnce(&mut Self)) {
        let Some(list) = self.open(key) else { return };
        items(self);
        self.close_list(list);
    }

    #[inline]
    fn items<T: Codec<Via>, Via>(&mut self, items: &'a [T]) {
        for item in items {
            item.write("", self);
        }
    }

    fn skip_to(&mut self, position: u32) {
        while self.len < position {
            self.number("", None);
        }
    }

    fn map<T: Codec<Via>, Via, I: Entries<'a, T>>(&mut self, key: &'a str, entries: impl Fn() -> I) {
        let Some(object) = self.open(key) else { return };
        self.entries::<T, Via>(entries(), &[]);
        self.close_object(object);
    }

    #[inline]
    fn record<T: Codec<Via>, Via>(&mut self, key: &'a str, others: Others<'a, T>, fields: impl FnOnce(&mut Self)) {
        let Some(object) = self.open(key) else { return };
        fields(self);
        if !others.extra.is_empty() {
            let outer = self.set_sensitive(self.is_sensitive || others.is_sensitive);
            self.entries::<T, Via>(others.extra.iter().map(|(key, value)| (key.as_str(), value)), others.declared);
            self.is_sensitive = outer;
        }
        self.close_object(object);
    }

    fn marked<T: Codec>(&mut self, key: &'a str, record: &'a T, tag: &'a str, value: &'static Json<'static>) {
        let object = self.tape.nodes.len();
        record.write(key, self);
        let nodes = &mut self.tape.nodes;
        if let Some(shadow) = Children::of(nodes, &nodes[object]).find(|member| member.key == tag) {
            self.faults.push((index_of(nodes, shadow), SHADOW));
        }
        nodes.push(Node { key: tag, value: *value });
        nodes[object].value = Json::Object(Span::after(object, nodes, nodes[object].count() + 1));
    }

    fn keyed<T: Codec<Via>, Via>(&mut self, key: &'a str, name: &'a str, value: &'a T) {
        let Some(object) = self.open(key) else { return };
        value.write(name, self);
        self.close_object(object);
    }

    #[inline]
    fn checked<T: Codec<Via>, Via>(&mut self, key: &'a str, value: &'a T, _: Check) {
        value.write(key, self);
    }

    #[inline]
    fn outlined<T: Codec<Via> + Outline, Via>(&mut self, key: &'a str, value: &'a T, _: Check) {
        value.write(key, self);
    }

    fn distinct<T: Codec<Via>, Via>(&mut self, key: &'a str, items: &'a [T], _: Option<Check>) {
        self.list(key, |out| out.items::<T, Via>(items));
    }

    fn kept(&mut self) -> &mut &'a Kept {
        &mut self.kept
    }

    #[inline]
    fn set_sensitive(&mut self, is_sensitive: bool) -> bool {
        std::mem::replace(&mut self.is_sensitive, is_sensitive)
    }
}
