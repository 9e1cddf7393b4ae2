//! Where a `Codec` writes its value: to a tape, which the checks can judge, or straight to text.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use super::checker::Check;
use super::codec::{Codec, Extra};
use super::kept::Kept;
use super::maybe::Maybe;
use super::outline::Outline;
use super::tape::Json;

/// The key of a field, and its JSON text with the colon.
pub struct Name(pub &'static str, pub &'static str);

/// What a position of a tuple has in place of a name.
pub const ITEM: &Name = &Name("", "");

/// Each value is handed over with its `key`, which is empty unless it is a member of an object.
pub trait Sink<'a>: Sized {
    /// Whether no check will see what is written, other than those that come with a value.
    fn is_final(&self) -> bool;

    /// Comes before the value of each field.
    fn name(&mut self, name: &'static Name);

    fn string(&mut self, key: &'a str, text: &'a str);

    /// A boolean, `null`, or a constant.
    fn push(&mut self, key: &'a str, value: Json<'a>);

    /// `None` is a number that JSON can't hold.
    fn number(&mut self, key: &'a str, value: Option<Json<'a>>);

    fn double(&mut self, key: &'a str, number: f64);

    fn list(&mut self, key: &'a str, items: impl FnOnce(&mut Self));

    /// Inside a `list`.
    fn items<T: Codec<Via>, Via>(&mut self, items: &'a [T]);

    /// Fills a tuple up to `position`. An item that is left out before a later one is not JSON.
    fn skip_to(&mut self, position: u32);

    /// The entries may be in any order.
    fn map<T: Codec<Via>, Via, I: Entries<'a, T>>(&mut self, key: &'a str, entries: impl Fn() -> I);

    /// `fields` writes them in canonical order.
    fn record<T: Codec<Via>, Via>(&mut self, key: &'a str, others: Others<'a, T>, fields: impl FnOnce(&mut Self));

    /// Writes a record with one more member, the tag of its union.
    fn marked<T: Codec>(&mut self, key: &'a str, record: &'a T, tag: &'a str, value: &'static Json<'static>);

    /// Writes an object of one member.
    fn keyed<T: Codec<Via>, Via>(&mut self, key: &'a str, name: &'a str, value: &'a T);

    /// Writes a value whose type doesn't prove that it passes the check.
    fn checked<T: Codec<Via>, Via>(&mut self, key: &'a str, value: &'a T, check: Check);

    /// Like `checked`, where the outline of the value is all that the check has to see.
    fn outlined<T: Codec<Via> + Outline, Via>(&mut self, key: &'a str, value: &'a T, check: Check);

    /// Writes a list whose items must differ, and whose outline must pass `size`.
    fn distinct<T: Codec<Via>, Via>(&mut self, key: &'a str, items: &'a [T], size: Option<Check>);

    /// Where the next converted value goes.
    fn kept(&mut self) -> &mut &'a Kept;

    /// Gives whether what was being written was sensitive.
    fn set_sensitive(&mut self, is_sensitive: bool) -> bool;

    #[inline]
    fn sensitive(&mut self) -> Sensitive<'_, 'a, Self> {
        Sensitive { outer: self.set_sensitive(true), sink: self, borrows: PhantomData }
    }

    #[inline]
    fn null(&mut self, key: &'a str) {
        self.push(key, Json::Null);
    }

    #[inline]
    fn value<T: Codec<Via>, Via>(&mut self, key: &'a str, value: &'a T) {
        value.write(key, self);
    }

    #[inline]
    fn constant(&mut self, name: &'static Name, value: &'static Json<'static>) {
        self.name(name);
        self.push(name.0, *value);
    }

    #[inline]
    fn required<T>(&mut self, name: &'static Name, value: &'a T, write: impl FnOnce(&mut Self, &'a str, &'a T)) {
        self.name(name);
        write(self, name.0, value);
    }

    #[inline]
    fn optional<T>(
        &mut self,
        name: &'static Name,
        value: &'a Option<T>,
        write: impl FnOnce(&mut Self, &'a str, &'a T),
    ) {
        if let Some(value) = value {
            self.required(name, value, write);
        }
    }

    #[inline]
    fn maybe<T>(&mut self, name: &'static Name, value: &'a Maybe<T>, write: impl FnOnce(&mut Self, &'a str, &'a T)) {
        match value {
            Maybe::Absent => {}
            Maybe::Null => self.constant(name, &Json::Null),
            Maybe::Value(value) => self.required(name, value, write),
        }
    }
}

pub trait Entries<'a, T: 'a>: ExactSizeIterator<Item = (&'a str, &'a T)> {}

impl<'a, T: 'a, I: ExactSizeIterator<Item = (&'a str, &'a T)>> Entries<'a, T> for I {}

/// The members of a record besides its fields.
pub struct Others<'a, T> {
    pub extra: &'a Extra<T>,
    pub is_sensitive: bool,
    /// The keys of the fields, in canonical order.
    pub declared: &'static [&'static str],
}

/// The `extra` of a record that has none.
pub const NO_EXTRA: &Extra<()> = &Extra::new();

/// A sink, while it writes something whose keys no path may show.
pub struct Sensitive<'s, 'a, S: Sink<'a>> {
    outer: bool,
    sink: &'s mut S,
    borrows: PhantomData<&'a ()>,
}

impl<'a, S: Sink<'a>> Deref for Sensitive<'_, 'a, S> {
    type Target = S;

    fn deref(&self) -> &S {
        self.sink
    }
}

impl<'a, S: Sink<'a>> DerefMut for Sensitive<'_, 'a, S> {
    fn deref_mut(&mut self) -> &mut S {
        self.sink
    }
}

impl<'a, S: Sink<'a>> Drop for Sensitive<'_, 'a, S> {
    fn drop(&mut self) {
        self.sink.set_sensitive(self.outer);
    }
}
