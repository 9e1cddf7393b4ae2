//! The values of rules, guards and effects.

use std::borrow::Cow;
use std::rc::Rc;

use serde_json::Value;

use super::checker::{Checker, Edit};
use super::codec::value_of;
use super::lookup::Document;
use super::tape::{Children, Json, Node};

#[derive(Clone)]
pub enum Term<'a> {
    Error,
    Null,
    Bool(bool),
    Int(i128),
    Float(f64),
    Str(Cow<'a, str>),
    Time(i64, u32),
    /// A list or object of a document.
    Stored(&'a dyn Document, &'a Node<'a>),
    List(Rc<[Term<'a>]>),
    Map(Rc<[(&'a str, Term<'a>)]>),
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
    pub fn put(&mut self, object: &Node, key: &'static str, value: Option<Value>) -> bool {
        value.map(|value| self.edit(object, Edit::Member(key, Some(value)))).is_some()
    }
}

impl<'a> Term<'a> {
    pub fn of(document: &'a dyn Document, node: &'a Node<'a>) -> Self {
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
        Term::Str(Cow::Borrowed(text))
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

    pub fn holds(self) -> bool {
        matches!(self, Term::Bool(true))
    }

    /// `None` for an error, and for anything that holds a timestamp.
    pub fn json(&self) -> Option<Value> {
        Some(match self {
            Term::Error | Term::Time(..) => return None,
            Term::Null => Value::Null,
            Term::Bool(value) => (*value).into(),
            Term::Int(number) => value_of(&[], &Node { key: "", value: Json::from_integer(*number)? }),
            Term::Float(number) => (*number).into(),
            Term::Str(text) => (**text).into(),
            Term::Stored(document, node) => value_of(document.nodes(), node),
            Term::List(items) => items.iter().map(Term::json).collect::<Option<_>>()?,
            Term::Map(entries) => {
                entries.iter().map(|(key, value)| Some((*key, value.json()?))).collect::<Option<_>>()?
            }
        })
    }

    /// The items of a list, or the members of an object with their keys.
    pub fn entries(&self) -> impl Iterator<Item = (&'a str, Self)> + '_ {
        let (mut stored, mut position) = (Children(&[]), 0);
        if let Term::Stored(document, node) = *self {
            stored = Children::of(document.nodes(), node);
        }
        std::iter::from_fn(move || {
            position += 1;
            match self {
                Term::Stored(document, _) => stored.next().map(|child| (child.key, Term::of(*document, child))),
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
