//! Writes a value straight to canonical text, with only the checks that its types don't prove.
//!
//! It never refuses a value. At anything that is wrong or unusual it gives up, and the whole value goes on a tape.

use std::any::Any;

use super::canonical::{close, write_boolean, write_double, write_integer, write_item, write_null, write_string};
use super::checker::{Check, Checker};
use super::codec::Codec;
use super::contract::Entry;
use super::kept::Kept;
use super::outline::Outline;
use super::sink::{Entries, Name, Others, Sink};
use super::tape::{Json, MAX_DEPTH, Node, compare_utf16, is_among};
use super::writer::Writer;

/// Up to this many items are compared in pairs.
const FEW_ITEMS: usize = 12;

pub struct Text<'a> {
    /// Each value is followed by a comma.
    bytes: Vec<u8>,
    entry: &'a Entry,
    gave_up: bool,
    depth: u32,
    /// How many have been written.
    values: usize,
    /// The members that the open records have yet to write between their fields. The next one is last.
    waiting: Vec<Waiting<'a>>,
    /// Where those of the innermost record start.
    floor: usize,
    /// The tag that the next record has to write.
    tag: Option<Waiting<'a>>,
    /// Where the items of the open `distinct` lists start and end.
    bounds: Vec<usize>,
    /// For outlines, which need no tape.
    checker: Option<Checker<'a>>,
    kept: &'a Kept,
}

struct Waiting<'a> {
    key: &'a str,
    value: &'a dyn Any,
    write: fn(&'a dyn Any, &mut Text<'a>) -> Option<()>,
}

/// The canonical text of a value of the entry's type, if it is sure to be valid and within the limits.
#[inline]
pub fn text_of<T: Codec>(value: &T, entry: &Entry) -> Option<String> {
    let kept = Kept::default();
    let mut out = Text::new(entry, &kept);
    value.write("", &mut out);
    out.finish()
}

impl<'a> Text<'a> {
    #[inline]
    fn new(entry: &'a Entry, kept: &'a Kept) -> Self {
        Self {
            bytes: Vec::with_capacity(512),
            entry,
            gave_up: false,
            depth: 0,
            values: 0,
            waiting: Vec::new(),
            floor: 0,
            tag: None,
            bounds: Vec::new(),
            checker: None,
            kept,
        }
    }

    fn finish(&mut self) -> Option<String> {
        self.bytes.pop();
        let is_sure = self.has_room_for(0) && self.bytes.len() as u64 <= self.entry.limits.max_bytes;
        if is_sure { String::from_utf8(std::mem::take(&mut self.bytes)).ok() } else { None }
    }

    /// Whether to go on. A value that may be too heavy is left to the tape, which can be weighed.
    #[inline]
    fn has_room_for(&mut self, values: usize) -> bool {
        self.gave_up |= self.values + values >= self.entry.limits.light_values();
        !self.gave_up
    }

    #[inline]
    fn enclose(&mut self, [opening, closing]: [u8; 2], children: impl FnOnce(&mut Self)) {
        if self.depth == MAX_DEPTH || !self.has_room_for(1) {
            return self.gave_up = true;
        }
        self.bytes.push(opening);
        self.values += 1;
        self.depth += 1;
        children(self);
        self.depth -= 1;
        close(closing, &mut self.bytes);
    }

    #[inline(never)]
    fn key(&mut self, key: &str) {
        write_string(key, b':', &mut self.bytes);
    }

    fn entries<T: Codec<Via>, Via>(&mut self, entries: impl Entries<'a, T>) {
        for (key, value) in entries {
            self.key(key);
            value.write(key, self);
        }
    }

    #[inline(never)]
    fn sorted_entries<T: Codec<Via>, Via>(&mut self, mut entries: Vec<(&'a str, &'a T)>) {
        entries.sort_unstable_by(|a, b| compare_utf16(a.0, b.0));
        self.entries::<T, Via>(entries.into_iter());
    }

    /// Lines up the extra members and the tag of the record that is about to be written.
    #[inline(never)]
    fn line_up<T: Codec<Via>, Via>(&mut self, others: Others<'a, T>) {
        let write = |value: &'a dyn Any, out: &mut Self| value.downcast_ref().map(|value| T::write(value, "", out));
        self.waiting.extend(others.extra.iter().rev().map(|(key, value)| Waiting { key, value, write }));
        self.order(others.declared);
    }

    fn order(&mut self, declared: &[&str]) {
        if let Some(tag) = self.tag.take() {
            let later = self.waiting[self.floor..].partition_point(|other| other.key > tag.key);
            self.waiting.insert(self.floor + later, tag);
        }
        let waiting = &self.waiting[self.floor..];
        self.gave_up |= waiting.iter().any(|member| is_among(declared, member.key))
            || !waiting.is_sorted_by(|a, b| compare_utf16(a.key, b.key).is_gt());
    }

    /// Writes the waiting members that come before a field, or else all of them.
    #[inline(never)]
    fn catch_up(&mut self, field: Option<&str>) {
        while let [.., Waiting { key, value, write }] = self.waiting[self.floor..] {
            if field.is_some_and(|field| compare_utf16(field, key).is_lt()) {
                break;
            }
            self.waiting.pop();
            self.key(key);
            self.gave_up |= write(value, self).is_none();
        }
    }

    #[inline(never)]
    fn copy_if_valid(&mut self, part: &Writer<'a>, check: Check) {
        let (nodes, root) = (&part.tape.nodes, part.tape.root());
        self.kept = part.kept;
        self.values += nodes.len();
        // Rounding goes by places in the whole document.
        let is_plain = !part.too_deep && part.faults.is_empty() && !(part.tape.wide && self.entry.round.is_some());
        if is_plain && self.has_room_for(0) && check(&mut Checker::new(nodes), root) {
            write_item(nodes, root, &mut self.bytes);
        } else {
            self.gave_up = true;
        }
    }

    #[inline]
    fn demand(&mut self, node: &Node, check: Check) {
        self.gave_up = self.gave_up || !check(self.checker.get_or_insert_with(|| Checker::new(&[])), node);
    }

    /// Whether the items that lie between these bounds all differ.
    fn are_distinct(&self, bounds: &[usize]) -> bool {
        let item = |at: usize| &self.bytes[bounds[at]..bounds[at + 1]];
        let count = bounds.len() - 1;
        if count <= FEW_ITEMS {
            return (1..count).all(|later| (0..later).all(|earlier| item(earlier) != item(later)));
        }
        let mut items: Vec<_> = (0..count).map(item).collect();
        items.sort_unstable();
        items.is_sorted_by(|a, b| a != b)
    }
}

impl<'a> Sink<'a> for Text<'a> {
    #[inline]
    fn is_final(&self) -> bool {
        true
    }

    #[inline]
    fn name(&mut self, name: &'static Name) {
        if self.waiting.len() > self.floor && !name.1.is_empty() {
            self.catch_up(Some(name.0));
        }
        self.bytes.extend_from_slice(name.1.as_bytes());
    }

    #[inline(never)]
    fn string(&mut self, _: &'a str, text: &'a str) {
        self.values += 1;
        write_string(text, b',', &mut self.bytes);
    }

    // Passing the value through memory would cost more than writing it does.
    #[inline(always)]
    fn push(&mut self, key: &'a str, value: Json<'a>) {
        match value {
            Json::Str(text) => return self.string(key, text),
            Json::Null => write_null(&mut self.bytes),
            Json::Bool(value) => write_boolean(value, &mut self.bytes),
            Json::Int(number) if !value.is_wide() => write_integer(number < 0, number.unsigned_abs(), &mut self.bytes),
            Json::Float(number) => write_double(number, &mut self.bytes),
            _ => self.gave_up = true,
        }
        self.values += 1;
    }

    #[inline]
    fn number(&mut self, key: &'a str, value: Option<Json<'a>>) {
        match value {
            Some(value) => self.push(key, value),
            None => self.gave_up = true,
        }
    }

    #[inline]
    fn double(&mut self, key: &'a str, number: f64) {
        self.number(key, number.is_finite().then(|| Json::from_double(number)));
    }

    #[inline]
    fn list(&mut self, _: &'a str, items: impl FnOnce(&mut Self)) {
        self.enclose(*b"[]", items);
    }

    #[inline]
    fn items<T: Codec<Via>, Via>(&mut self, items: &'a [T]) {
        if self.has_room_for(items.len()) {
            for item in items {
                item.write("", self);
            }
        }
    }

    fn skip_to(&mut self, _: u32) {
        self.gave_up = true;
    }

    fn map<T: Codec<Via>, Via, I: Entries<'a, T>>(&mut self, _: &'a str, entries: impl Fn() -> I) {
        self.enclose(*b"{}", |out| {
            if entries().len() < 2 || entries().is_sorted_by(|a, b| compare_utf16(a.0, b.0).is_lt()) {
                out.entries::<T, Via>(entries());
            } else {
                out.sorted_entries::<T, Via>(entries().collect());
            }
        });
    }

    #[inline]
    fn record<T: Codec<Via>, Via>(&mut self, _: &'a str, others: Others<'a, T>, fields: impl FnOnce(&mut Self)) {
        self.enclose(*b"{}", |out| {
            let outer = std::mem::replace(&mut out.floor, out.waiting.len());
            if !others.extra.is_empty() || out.tag.is_some() {
                out.line_up::<T, Via>(others);
            }
            fields(out);
            if out.waiting.len() > out.floor {
                out.catch_up(None);
            }
            out.floor = outer;
        });
    }

    fn marked<T: Codec>(&mut self, key: &'a str, record: &'a T, tag: &'a str, value: &'static Json<'static>) {
        let write = |value: &'a dyn Any, out: &mut Self| value.downcast_ref().map(|&value| out.push("", value));
        self.tag = Some(Waiting { key: tag, value, write });
        record.write(key, self);
        // A record that went on a tape has left it out.
        self.gave_up |= self.tag.take().is_some();
    }

    fn keyed<T: Codec<Via>, Via>(&mut self, key: &'a str, name: &'a str, value: &'a T) {
        self.map::<T, Via, _>(key, || std::iter::once((name, value)));
    }

    #[inline(never)]
    fn checked<T: Codec<Via>, Via>(&mut self, _: &'a str, value: &'a T, check: Check) {
        if self.has_room_for(0) {
            let mut part = Writer::for_part(self.depth, self.entry.limits.light_values(), self.kept);
            value.write("", &mut part);
            self.copy_if_valid(&part, check);
        }
    }

    #[inline]
    fn outlined<T: Codec<Via> + Outline, Via>(&mut self, key: &'a str, value: &'a T, check: Check) {
        value.write(key, self);
        self.demand(&Node { key: "", value: value.outline() }, check);
    }

    fn distinct<T: Codec<Via>, Via>(&mut self, key: &'a str, items: &'a [T], size: Option<Check>) {
        self.list(key, |out| {
            if items.len() < 2 || !out.has_room_for(items.len()) {
                return out.items::<T, Via>(items);
            }
            let first = out.bounds.len();
            out.bounds.push(out.bytes.len());
            for item in items {
                item.write("", out);
                out.bounds.push(out.bytes.len());
            }
            out.gave_up = out.gave_up || !out.are_distinct(&out.bounds[first..]);
            out.bounds.truncate(first);
        });
        if let Some(check) = size {
            self.demand(&Node { key: "", value: items.outline() }, check);
        }
    }

    fn kept(&mut self) -> &mut &'a Kept {
        &mut self.kept
    }

    #[inline]
    fn set_sensitive(&mut self, _: bool) -> bool {
        false
    }
}
