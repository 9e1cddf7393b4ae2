//! The values of rules, guards and effects.

use std::ops::Deref;
use std::rc::Rc;

use serde_json::Value;

use super::checker::{Checker, Edit};
use super::codec::value_of;
use super::hashing::Table;
use super::tape::{Children, Json, Node, index_of};

/// A clone shares all that is large.
#[derive(Clone)]
pub enum Term<'a> {
    Error,
    Null,
    Bool(bool),
    Int(i128),
    Float(f64),
    Str(Text<'a>),
    Time(i64, u32),
    /// A list or object of a document.
    Stored(&'a Checker<'a>, &'a Node<'a>),
    List(Rc<[Term<'a>]>),
    Map(Rc<[(&'a str, Term<'a>)]>),
    /// The items of a long list of a document, which can only be searched.
    Index(&'a Checker<'a>, Rc<Table>),
}

#[derive(Clone)]
pub enum Text<'a> {
    Lent(&'a str),
    Made(Rc<String>),
}

impl Deref for Text<'_> {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match self {
            Text::Lent(text) => text,
            Text::Made(text) => text,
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
    pub fn setting(&self, key: &'static str, value: Term) -> Option<Edit> {
        match value {
            Term::Stored(document, node) if std::ptr::addr_eq(document, self) => {
                Some(Edit::Copy(key, index_of(self.nodes, node)))
            }
            _ => Some(Edit::Member(key, Some(value.json()?))),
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
        Term::Str(Text::Made(Rc::new(text)))
    }

    pub fn list(items: &[Self]) -> Self {
        if items.iter().any(Term::is_error) { Term::Error } else { Term::List(items.into()) }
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

    /// As a node, unless it is a list or an object, or no JSON.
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

    /// `None` for an error, and for anything that holds a timestamp.
    fn json(&self) -> Option<Value> {
        match self {
            Term::Stored(document, node) => Some(value_of(document.nodes, node)),
            Term::List(items) => items.iter().map(Term::json).collect(),
            Term::Map(entries) => entries.iter().map(|(key, value)| Some((*key, value.json()?))).collect(),
            _ => Some(value_of(&[], &self.scalar()?)),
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

    pub fn count(&self) -> Option<usize> {
        match self {
            Term::Stored(_, node) => Some(node.count() as usize),
            Term::List(items) => Some(items.len()),
            Term::Map(entries) => Some(entries.len()),
            _ => None,
        }
    }
}
