//! The operations of rules. An operand that is an error, or of a kind that the operation doesn't take, makes the
//! result an error.

use std::cmp::Ordering;

use super::canonical::canonical;
use super::rules::Term;
use super::time::instant_of;
use super::writer::Writer;

impl Term<'_> {
    pub fn field(&self, key: &str) -> Self {
        let member = match self {
            Term::Stored(document, node) if node.is_object() => {
                document.member(node, key).map(|m| Term::of(*document, m))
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
                usize::try_from(index).ok().and_then(|i| document.item(list, i)).map(|item| Term::of(*document, item))
            }
            _ => None,
        };
        item.unwrap_or(Term::Error)
    }

    pub fn within(self, container: Self) -> Self {
        match &self {
            Term::Error => Term::Error,
            _ if container.is_list() => Term::Bool(container.entries().any(|(_, item)| self.same(&item))),
            Term::Str(key) => container.has(key),
            _ => Term::Error,
        }
    }

    pub fn matches(self, pattern: fn(&str) -> bool) -> Self {
        if let Term::Str(text) = self { Term::Bool(pattern(&text)) } else { Term::Error }
    }

    pub fn timestamp(self, well_formed: fn(&str) -> bool) -> Self {
        match self {
            Term::Str(text) if well_formed(&text) => instant_of(&text).map_or(Term::Error, |(s, n)| Term::Time(s, n)),
            _ => Term::Error,
        }
    }

    pub fn negate(self) -> Self {
        if let Term::Bool(value) = self { Term::Bool(!value) } else { Term::Error }
    }

    pub fn and(self, right: impl FnOnce() -> Self) -> Self {
        Term::join(false, std::iter::once(self).chain(std::iter::once_with(right)))
    }

    pub fn or(self, right: impl FnOnce() -> Self) -> Self {
        Term::join(true, std::iter::once(self).chain(std::iter::once_with(right)))
    }

    pub fn all(self, body: impl Fn(Self) -> Self) -> Self {
        self.quantify(false, &body)
    }

    pub fn exists(self, body: impl Fn(Self) -> Self) -> Self {
        self.quantify(true, &body)
    }

    fn quantify(self, decisive: bool, body: &dyn Fn(Self) -> Self) -> Self {
        let over_keys = self.is_object();
        if !over_keys && !self.is_list() {
            return Term::Error;
        }
        Term::join(decisive, self.entries().map(|(key, item)| body(if over_keys { Term::text(key) } else { item })))
    }

    /// A `decisive` operand wins over an error in any other.
    fn join(decisive: bool, operands: impl Iterator<Item = Self>) -> Self {
        let mut result = Term::Bool(!decisive);
        for operand in operands {
            match operand {
                Term::Bool(value) if value == decisive => return operand,
                Term::Bool(_) => {}
                _ => result = Term::Error,
            }
        }
        result
    }

    pub fn choose(self, if_true: impl FnOnce() -> Self, if_false: impl FnOnce() -> Self) -> Self {
        match self {
            Term::Bool(true) => if_true(),
            Term::Bool(false) => if_false(),
            _ => Term::Error,
        }
    }

    pub fn equals(self, other: Self) -> Self {
        if self.is_error() || other.is_error() { Term::Error } else { Term::Bool(self.same(&other)) }
    }

    fn same(&self, other: &Self) -> bool {
        if self.is_list() && other.is_list() {
            self.count() == other.count() && self.entries().zip(other.entries()).all(|(a, b)| a.1.same(&b.1))
        } else if self.is_object() && other.is_object() {
            self.count() == other.count() && self.entries().all(|(key, value)| value.same(&other.field(key)))
        } else {
            matches!((self, other), (Term::Null, Term::Null)) || self.order(other) == Some(Ordering::Equal)
        }
    }

    fn order(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Term::Bool(a), Term::Bool(b)) => Some(a.cmp(b)),
            (Term::Int(a), Term::Int(b)) => Some(a.cmp(b)),
            (Term::Float(a), Term::Float(b)) => a.partial_cmp(b),
            // A double that an integer rounds to is itself an integer, and converts exactly.
            (Term::Int(a), Term::Float(b)) => Some((*a as f64).partial_cmp(b)?.then_with(|| a.cmp(&(*b as i128)))),
            (Term::Float(_), Term::Int(_)) => other.order(self).map(Ordering::reverse),
            (Term::Str(a), Term::Str(b)) => Some(a.cmp(b)),
            (Term::Time(a, x), Term::Time(b, y)) => Some((a, x).cmp(&(b, y))),
            _ => None,
        }
    }

    pub fn less(self, other: Self) -> Self {
        self.order(&other).map_or(Term::Error, |order| Term::Bool(order.is_lt()))
    }

    pub fn less_or_equal(self, other: Self) -> Self {
        self.order(&other).map_or(Term::Error, |order| Term::Bool(order.is_le()))
    }

    fn arithmetic(self, other: Self, operation: fn(i64, i64) -> Option<i64>) -> Self {
        let (Term::Int(a), Term::Int(b)) = (self, other) else { return Term::Error };
        let (Ok(a), Ok(b)) = (a.try_into(), b.try_into()) else { return Term::Error };
        operation(a, b).map_or(Term::Error, |result| Term::Int(result.into()))
    }

    pub fn plus(self, other: Self) -> Self {
        self.arithmetic(other, i64::checked_add)
    }

    pub fn minus(self, other: Self) -> Self {
        self.arithmetic(other, i64::checked_sub)
    }

    pub fn times(self, other: Self) -> Self {
        self.arithmetic(other, i64::checked_mul)
    }

    pub fn size(self) -> Self {
        let size = if let Term::Str(text) = &self { Some(text.chars().count()) } else { self.count() };
        size.map_or(Term::Error, |size| Term::Int(size as i128))
    }

    pub fn byte_size(self) -> Self {
        if let Term::Str(text) = self { Term::Int(text.len() as i128) } else { Term::Error }
    }

    fn on_texts(self, other: Self, test: fn(&str, &str) -> bool) -> Self {
        if let (Term::Str(a), Term::Str(b)) = (self, other) { Term::Bool(test(&a, &b)) } else { Term::Error }
    }

    pub fn starts_with(self, other: Self) -> Self {
        self.on_texts(other, |text, part| text.starts_with(part))
    }

    pub fn ends_with(self, other: Self) -> Self {
        self.on_texts(other, |text, part| text.ends_with(part))
    }

    pub fn contains(self, other: Self) -> Self {
        self.on_texts(other, |text, part| text.contains(part))
    }

    pub fn canonical(self) -> Self {
        if let Term::Stored(document, node) = self {
            return Term::Str(canonical(document.nodes(), node).into());
        }
        let Some(value) = self.json() else { return Term::Error };
        let Writer { tape, too_deep, .. } = Writer::of(&value);
        if too_deep { Term::Error } else { Term::Str(canonical(&tape.nodes, tape.root()).into()) }
    }
}
