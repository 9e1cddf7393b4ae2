//! The operations of rules. An operand that is an error, or of a kind that the operation doesn't take, makes the
//! result an error.

use std::cmp::Ordering;

use super::canonical::{canonical, write_value};
use super::checker::Checker;
use super::equality::is_same_scalar;
use super::hashing::{Hasher, Table};
use super::rules::Term;
use super::tape::{Json, Node, compare_utf16};
use super::time::instant_of;

/// A list of up to this many items is searched as it is.
const FEW_ITEMS: u32 = 8;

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
            (_, Term::Index(document, items)) => {
                let is_equal = |item: usize| self.same(&Term::of(document, &document.nodes[item]));
                Term::Bool(items.contains(self.hash(Hasher::get()), &is_equal))
            }
            _ if container.is_list() => Term::Bool(container.entries().any(|(_, item)| self.same(&item))),
            (Term::Str(key), _) => container.has(key),
            _ => Term::Error,
        }
    }

    /// Made ready for many uses of `within`. A list that a rule spells out is short, and an object indexes itself.
    pub fn indexed(self) -> Self {
        match self {
            Term::Stored(document, list) if list.is_array() && list.count() > FEW_ITEMS => {
                let (hasher, mut items) = (Hasher::get(), Table::with_room(list.count() as usize));
                for item in document.children(list) {
                    document.add_to(&mut items, hasher, item);
                }
                Term::Index(document, items.into())
            }
            _ => self,
        }
    }

    fn hash(&self, hasher: Hasher) -> u64 {
        match self {
            Term::Stored(document, node) => document.hash_of(hasher, node),
            Term::List(items) => hasher.list(items.iter().map(|item| item.hash(hasher))),
            Term::Map(entries) => hasher.object(entries.iter().map(|(key, value)| (*key, value.hash(hasher)))),
            _ => self.scalar().map_or(0, |node| hasher.scalar(&node)),
        }
    }

    /// Spends a step on each value in it, and one on each four bytes of each string and key.
    pub fn weighed(self, cx: &Checker) -> Self {
        if cx.overspends(0) || cx.overspends(self.weight()) { Term::Error } else { self }
    }

    fn weight(&self) -> u64 {
        let of_text = |text: &str| text.len() as u64 / 4;
        match self {
            Term::Error => 0,
            Term::Str(text) => 1 + of_text(text),
            Term::Stored(document, node) => {
                let inside = document.children(node).0.iter();
                inside.fold(1, |sum, node| sum + 1 + of_text(node.key) + of_text(node.text()))
            }
            _ => self.entries().fold(1, |sum, (key, item)| sum + of_text(key) + item.weight()),
        }
    }

    pub fn bind(self, body: impl FnOnce(Self) -> Self) -> Self {
        body(self)
    }

    pub fn matches(self, pattern: impl FnOnce(&str) -> bool) -> Self {
        if let Term::Str(text) = self { Term::Bool(pattern(&text)) } else { Term::Error }
    }

    pub fn timestamp(self, well_formed: impl FnOnce(&str) -> bool) -> Self {
        match self {
            Term::Str(text) if well_formed(&text) => instant_of(&text).map_or(Term::Error, |(s, n)| Term::Time(s, n)),
            _ => Term::Error,
        }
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
    fn join(self, decisive: bool, next: Self) -> Self {
        match next {
            Term::Bool(value) if value == decisive || matches!(self, Term::Bool(_)) => next,
            _ => Term::Error,
        }
    }

    /// Each turn spends `steps` first.
    pub fn all(self, cx: &Checker, steps: u64, body: impl Fn(Self) -> Self) -> Self {
        self.quantify(false, cx, steps, &body)
    }

    pub fn exists(self, cx: &Checker, steps: u64, body: impl Fn(Self) -> Self) -> Self {
        self.quantify(true, cx, steps, &body)
    }

    fn quantify(self, decisive: bool, cx: &Checker, steps: u64, body: &dyn Fn(Self) -> Self) -> Self {
        let mut result = Term::Bool(!decisive);
        let mut ends_at = |turn: Self| {
            if cx.overspends(steps) {
                result = Term::Error;
                return true;
            }
            result = std::mem::replace(&mut result, Term::Error).join(decisive, body(turn));
            matches!(result, Term::Bool(value) if value == decisive)
        };
        // Where turns are counted, their order must be the same in every language.
        match &self {
            Term::Stored(document, list) if list.is_array() => {
                document.children(list).any(|item| ends_at(Term::of(document, item)))
            }
            Term::Stored(document, object) if steps > 0 => {
                document.in_key_order(object).iter().any(|&at| ends_at(Term::text(document.nodes[at as usize].key)))
            }
            Term::Stored(document, object) => document.children(object).any(|member| ends_at(Term::text(member.key))),
            Term::List(items) => items.iter().any(|item| ends_at(item.clone())),
            Term::Map(entries) => {
                let mut keys: Vec<_> = entries.iter().map(|entry| entry.0).collect();
                keys.sort_unstable();
                keys.into_iter().any(|key| ends_at(Term::text(key)))
            }
            _ => return Term::Error,
        };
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

    /// Whether they have the same canonical text, or are the same instant.
    fn same(&self, other: &Self) -> bool {
        match (self, other) {
            (Term::Str(a), Term::Str(b)) => **a == **b,
            (Term::Int(a), Term::Int(b)) => a == b,
            (Term::Time(a, x), Term::Time(b, y)) => (a, x) == (b, y),
            (Term::Stored(ours, a), Term::Stored(theirs, b)) => ours.is_same(a, theirs, b),
            _ if self.is_list() && other.is_list() => {
                self.count() == other.count() && self.entries().zip(other.entries()).all(|(a, b)| a.1.same(&b.1))
            }
            _ if self.is_object() && other.is_object() => {
                self.count() == other.count() && self.entries().all(|(key, value)| value.same(&other.field(key)))
            }
            _ => self.scalar().zip(other.scalar()).is_some_and(|(a, b)| is_same_scalar(&a, &b)),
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
            (Term::Str(a), Term::Str(b)) => Some(str::cmp(a, b)),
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
            return Term::made(canonical(document.nodes, node));
        }
        let mut text = Vec::new();
        self.write(&mut text).and_then(|()| String::from_utf8(text).ok()).map_or(Term::Error, Term::made)
    }

    /// `None` for an error, and for anything that holds a timestamp.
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
            _ => write_value(&[], &self.scalar()?, out),
        }
        Some(())
    }
}
