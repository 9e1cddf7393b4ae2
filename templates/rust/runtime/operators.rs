//! The operations of rules. An operand that is an error, or of a kind that the operation doesn't take, makes the
//! result an error.

use std::cmp::Ordering;

use super::canonical::{canonical, write_value};
use super::equality::is_same_scalar;
use super::rules::Term;
use super::tape::{Json, Node, compare_utf16};

impl Term<'_> {
    pub fn field(&self, key: &str) -> Self {
        let member = match self {
            Term::Stored(document, node) if node.is_object() => {
                document.member(node, key).map(|m| Term::of(document, m))
            }
            Term::Map(entries) => entries.iter().find(|entry| entry.0 == key).map(|entry| entry.1.clone()),
            _ => None,
        };
        member.unwrap_or(Term::Error)
    }

    pub fn has(&self, key: &str) -> Self {
        if self.is_object() { Term::Bool(!self.field(key).is_error()) } else { Term::Error }
    }

    pub fn at(self, index: Self) -> Self {
        let item = match (&self, index) {
            (_, Term::Str(key)) => Some(self.field(&key)),
            (Term::List(items), Term::Int(index)) => usize::try_from(index).ok().and_then(|i| items.get(i).cloned()),
            (Term::Stored(document, list), Term::Int(index)) if list.is_array() => {
                usize::try_from(index).ok().and_then(|i| document.item(list, i)).map(|item| Term::of(document, item))
            }
            _ => None,
        };
        item.unwrap_or(Term::Error)
    }

    pub fn within(self, container: Self) -> Self {
        match (&self, &container) {
            (Term::Error, _) => Term::Error,
            (_, Term::Index(index)) => Term::Bool(index.contains(&self)),
            _ if container.is_list() => Term::Bool(container.entries().any(|(_, item)| self.same(&item, false))),
            (Term::Str(key), _) => container.has(key),
            _ => Term::Error,
        }
    }

    pub fn bind(self, body: impl FnOnce(Self) -> Self) -> Self {
        body(self)
    }

    pub fn negate(self) -> Self {
        if let Term::Bool(value) = self { Term::Bool(!value) } else { Term::Error }
    }

    pub fn and(self, right: impl FnOnce() -> Self) -> Self {
        if matches!(self, Term::Bool(false)) { self } else { self.join(false, right()) }
    }

    pub fn or(self, right: impl FnOnce() -> Self) -> Self {
        if matches!(self, Term::Bool(true)) { self } else { self.join(true, right()) }
    }

    /// With the next operand, while none was `decisive`. One that is wins over an error in any other.
    pub fn join(self, decisive: bool, next: Self) -> Self {
        match next {
            Term::Bool(value) if value == decisive || matches!(self, Term::Bool(_)) => next,
            _ => Term::Error,
        }
    }

    pub fn choose(self, if_true: impl FnOnce() -> Self, if_false: impl FnOnce() -> Self) -> Self {
        match self {
            Term::Bool(true) => if_true(),
            Term::Bool(false) => if_false(),
            _ => Term::Error,
        }
    }

    pub fn equals(self, other: Self) -> Self {
        if self.is_error() || other.is_error() { Term::Error } else { Term::Bool(self.same(&other, false)) }
    }

    /// Whether they have the same canonical text, or are the same instant. `nan` is whether NaN is the same as itself.
    pub fn same(&self, other: &Term, nan: bool) -> bool {
        match (self, other) {
            (Term::Str(a), Term::Str(b)) => **a == **b,
            (Term::Int(a), Term::Int(b)) | (Term::Time(a), Term::Time(b)) => a == b,
            (Term::Float(a), Term::Float(b)) => a == b || (nan && a.is_nan() && b.is_nan()),
            (Term::Stored(ours, a), Term::Stored(theirs, b)) => ours.is_same(a, theirs, b),
            _ if self.is_list() && other.is_list() => {
                self.count() == other.count() && self.entries().zip(other.entries()).all(|(a, b)| a.1.same(&b.1, nan))
            }
            _ if self.is_object() && other.is_object() => {
                self.count() == other.count() && self.entries().all(|(key, value)| value.same(&other.field(key), nan))
            }
            _ => self.scalar().zip(other.scalar()).is_some_and(|(a, b)| is_same_scalar(&a, &b)),
        }
    }

    fn order(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Term::Bool(a), Term::Bool(b)) => Some(a.cmp(b)),
            (Term::Int(a), Term::Int(b)) | (Term::Time(a), Term::Time(b)) => Some(a.cmp(b)),
            (Term::Float(a), Term::Float(b)) => a.partial_cmp(b),
            // A double that an integer rounds to is itself an integer, and converts exactly.
            (Term::Int(a), Term::Float(b)) => Some((*a as f64).partial_cmp(b)?.then_with(|| a.cmp(&(*b as i128)))),
            (Term::Float(_), Term::Int(_)) => other.order(self).map(Ordering::reverse),
            (Term::Str(a), Term::Str(b)) => Some(str::cmp(a, b)),
            _ => None,
        }
    }

    fn compare(self, other: Self, holds: fn(Ordering) -> bool) -> Self {
        match (self.order(&other), self, other) {
            (Some(order), ..) => Term::Bool(holds(order)),
            // One of them is NaN.
            (_, Term::Int(_) | Term::Float(_), Term::Int(_) | Term::Float(_)) => Term::Bool(false),
            _ => Term::Error,
        }
    }

    pub fn less(self, other: Self) -> Self {
        self.compare(other, Ordering::is_lt)
    }

    pub fn less_or_equal(self, other: Self) -> Self {
        self.compare(other, Ordering::is_le)
    }

    pub fn size(self) -> Self {
        let size = if let Term::Str(text) = &self { Some(text.chars().count()) } else { self.count() };
        size.map_or(Term::Error, |size| Term::Int(size as i128))
    }

    pub fn canonical(self) -> Self {
        if let Term::Stored(document, node) = self {
            return Term::made(canonical(document.nodes, node));
        }
        let mut text = Vec::new();
        self.write(&mut text).and_then(|()| String::from_utf8(text).ok()).map_or(Term::Error, Term::made)
    }

    /// `None` for anything that is not JSON.
    fn write(&self, out: &mut Vec<u8>) -> Option<()> {
        match self {
            Term::Stored(document, node) => write_value(document.nodes, node, out),
            Term::List(_) | Term::Map(_) => {
                let mut entries: Vec<_> = self.entries().collect();
                entries.sort_by(|a, b| compare_utf16(a.0, b.0));
                out.push(if self.is_list() { b'[' } else { b'{' });
                for (position, (key, value)) in entries.into_iter().enumerate() {
                    out.extend((position > 0).then_some(b','));
                    if self.is_object() {
                        write_value(&[], &Node { key: "", value: Json::Str(key) }, out);
                        out.push(b':');
                    }
                    value.write(out)?;
                }
                out.push(if self.is_list() { b']' } else { b'}' });
            }
            _ => write_value(&[], &self.json_scalar()?, out),
        }
        Some(())
    }
}
