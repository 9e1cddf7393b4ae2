//! The values of rules, guards and effects.

use std::ops::{Deref, Range};
use std::rc::Rc;

use serde_json::Value;

use super::checker::{Checker, Edit, Path};
use super::codec::value_of;
use super::loops::Index;
use super::tape::{Children, Json, Node, index_of};

/// A clone shares all that is large.
#[derive(Clone)]
pub enum Term<'a> {
    Error,
    Null,
    Bool(bool),
    Int(i128),
    /// Fractional, outside the safe range, or not finite.
    Float(f64),
    Str(Text<'a>),
    /// Nanoseconds since 1970.
    Time(i128),
    /// A list or object of a document.
    Stored(&'a Checker<'a>, &'a Node<'a>),
    List(Rc<Vec<Term<'a>>>),
    Map(Rc<[(&'a str, Term<'a>)]>),
    /// A list that can only be searched.
    Index(Rc<Index<'a>>),
}

#[derive(Clone)]
pub enum Text<'a> {
    Lent(&'a str),
    Made(Rc<String>, Range<usize>),
}

impl<'a> Text<'a> {
    /// `part` is a slice of the text, and stays shared with it.
    pub fn part(&self, part: &str) -> Term<'a> {
        let range_in = |whole: &str| {
            let start = part.as_ptr() as usize - whole.as_ptr() as usize;
            start..start + part.len()
        };
        Term::Str(match self {
            Text::Lent(text) => Text::Lent(&text[range_in(text)]),
            Text::Made(text, _) => Text::Made(text.clone(), range_in(text)),
        })
    }
}

impl Deref for Text<'_> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match self {
            Text::Lent(text) => text,
            Text::Made(text, range) => &text[range.clone()],
        }
    }
}

/// Whether a rule gives `true`. Its terms stay out of the frame of the check, which may be 127 deep on the stack.
#[inline(never)]
pub fn holds<'a>(rule: impl FnOnce() -> Term<'a>) -> bool {
    matches!(rule(), Term::Bool(true))
}

impl Checker<'_> {
    pub fn term<'t>(&'t self, node: &'t Node<'t>) -> Term<'t> {
        Term::of(self, node)
    }

    pub fn context(&self) -> Term<'_> {
        self.arguments.map_or(Term::Error, |[context, _]| context.term(context.root()))
    }

    pub fn next_state(&self) -> Term<'_> {
        self.arguments.map_or(Term::Error, |[_, state]| state.term(state.root()))
    }

    /// Sets a member of `object`. Gives `false` if there is no value to set.
    pub fn put(&mut self, object: &Node, value: Option<Edit>) -> bool {
        value.map(|edit| self.edit(object, edit)).is_some()
    }

    /// The edit that sets a member to a term, if that is JSON. A part of the document is not copied.
    pub fn setting(&self, path: Path, value: Term) -> Option<Edit> {
        match value {
            Term::Stored(document, node) if std::ptr::addr_eq(document, self) => {
                Some(Edit::Copy(path, index_of(self.nodes, node)))
            }
            _ => Some(Edit::Member(path, Some(value.json()?))),
        }
    }
}

impl<'a> Term<'a> {
    pub fn of(document: &'a Checker<'a>, node: &'a Node<'a>) -> Self {
        match node.value {
            Json::Null => Term::Null,
            Json::Bool(value) => Term::Bool(value),
            Json::Int(number) => Term::Int(number.into()),
            Json::Uint(number) => Term::Int(number.into()),
            Json::Float(number) => Term::Float(number),
            Json::Str(text) => Term::text(text),
            Json::List(_) | Json::Object(_) => Term::Stored(document, node),
        }
    }

    pub fn text(text: &'a str) -> Self {
        Term::Str(Text::Lent(text))
    }

    pub fn made(text: String) -> Self {
        let range = 0..text.len();
        Term::Str(Text::Made(Rc::new(text), range))
    }

    /// Under the wire rules: a whole one in the safe range is an exact integer, and zero has no sign.
    pub fn double(number: f64) -> Self {
        match Json::from_double(number) {
            Json::Int(whole) => Term::Int(whole.into()),
            // Every NaN has to hash alike.
            _ => Term::Float(if number.is_nan() { f64::NAN } else { number }),
        }
    }

    pub fn list(items: &[Self]) -> Self {
        if items.iter().any(Term::is_error) { Term::Error } else { Term::List(items.to_vec().into()) }
    }

    pub fn map(entries: &[(&'a str, Self)]) -> Self {
        if entries.iter().any(|(_, value)| value.is_error()) { Term::Error } else { Term::Map(entries.into()) }
    }

    pub fn is_error(&self) -> bool {
        matches!(self, Term::Error)
    }

    pub fn is_list(&self) -> bool {
        matches!(self, Term::List(_) | Term::Stored(_, Node { value: Json::List(_), .. }))
    }

    pub fn is_object(&self) -> bool {
        matches!(self, Term::Map(_) | Term::Stored(_, Node { value: Json::Object(_), .. }))
    }

    /// As a node, unless it is a list, an object, a timestamp or an error.
    pub fn scalar(&self) -> Option<Node<'_>> {
        let value = match self {
            Term::Null => Json::Null,
            Term::Bool(value) => Json::Bool(*value),
            Term::Int(number) => Json::from_integer(*number)?,
            Term::Float(number) => Json::Float(*number),
            Term::Str(text) => Json::Str(text),
            _ => return None,
        };
        Some(Node { key: "", value })
    }

    /// Likewise, unless it is a double that isn't finite.
    pub fn json_scalar(&self) -> Option<Node<'_>> {
        self.scalar().filter(|node| node.number().is_finite())
    }

    /// `None` for anything that is not JSON.
    fn json(&self) -> Option<Value> {
        match self {
            Term::Stored(document, node) => Some(value_of(document.nodes, node)),
            Term::List(items) => items.iter().map(Term::json).collect(),
            Term::Map(entries) => entries.iter().map(|(key, value)| Some((*key, value.json()?))).collect(),
            _ => Some(value_of(&[], &self.json_scalar()?)),
        }
    }

    /// The items of a list, or the members of an object with their keys.
    pub fn entries(&self) -> impl Iterator<Item = (&'a str, Self)> + '_ {
        let (mut stored, mut position) = (Children(&[]), 0);
        if let Term::Stored(document, node) = *self {
            stored = Children::of(document.nodes, node);
        }
        std::iter::from_fn(move || {
            position += 1;
            match self {
                Term::Stored(document, _) => stored.next().map(|child| (child.key, Term::of(document, child))),
                Term::List(items) => items.get(position - 1).map(|item| ("", item.clone())),
                Term::Map(entries) => entries.get(position - 1).cloned(),
                _ => None,
            }
        })
    }

    pub fn items(&self) -> Option<impl Iterator<Item = Self> + '_> {
        self.is_list().then(|| self.entries().map(|(_, item)| item))
    }

    pub fn count(&self) -> Option<usize> {
        match self {
            Term::Stored(_, node) => Some(node.count() as usize),
            Term::List(items) => Some(items.len()),
            Term::Map(entries) => Some(entries.len()),
            _ => None,
        }
    }
}
