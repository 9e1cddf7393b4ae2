//! Two values are equal when their canonical texts are.

use super::canonical::canonical;
use super::checker::Checker;
use super::hashing::{Hasher, Table};
use super::tape::{Json, Node, index_of};

/// Up to this many scalars are compared in pairs.
const FEW_ITEMS: u32 = 12;

impl Checker<'_> {
    pub fn is_spelt_as(&self, node: &Node, texts: &[&str]) -> bool {
        // Every node, and every byte of a string or key, takes a byte, so a large value is told apart without writing it.
        let longest = texts.iter().map(|text| text.len()).max().unwrap_or(0);
        let inside = &self.nodes[node.span().start as usize..node.span().end as usize];
        let may_be = inside.len() < longest
            && inside.iter().map(|node| node.key.len() + node.text().len()).sum::<usize>() + node.text().len()
                < longest;
        may_be && texts.contains(&&*canonical(self.nodes, node))
    }

    /// Whether a value of this tape equals one of another's. It takes the time of the smaller.
    pub fn is_same(&self, a: &Node, other: &Checker, b: &Node) -> bool {
        let is_as_large = || a.count() == b.count() && a.descendants() == b.descendants();
        match (&a.value, &b.value) {
            (Json::List(_), Json::List(_)) => {
                is_as_large() && self.children(a).zip(other.children(b)).all(|(a, b)| self.is_same(a, other, b))
            }
            (Json::Object(_), Json::Object(_)) => {
                // Equal objects nearly always have their members in the same order.
                let is_shared = |(ours, beside): (&Node, &Node)| {
                    let theirs = if ours.key == beside.key { Some(beside) } else { other.member(b, ours.key) };
                    theirs.is_some_and(|theirs| self.is_same(ours, other, theirs))
                };
                is_as_large() && self.children(a).zip(other.children(b)).all(is_shared)
            }
            _ => is_same_scalar(a, b),
        }
    }

    /// Whether no two items of a list are equal.
    pub fn all_distinct(&self, list: &Node) -> bool {
        let mut items = self.children(list);
        if list.count() < 2 || (list.count() <= FEW_ITEMS && list.descendants() == list.count() as usize) {
            while let Some(item) = items.next() {
                if items.clone().any(|later| self.is_same(item, self, later)) {
                    return false;
                }
            }
            return true;
        }
        let (hasher, mut seen) = (Hasher::get(), Table::with_room(list.count() as usize));
        items.all(|item| {
            let is_equal = |other: usize| self.is_same(item, self, &self.nodes[other]);
            seen.insert(self.hash_of(hasher, item), index_of(self.nodes, item), &is_equal)
        })
    }

    /// A list or object is read once, however many levels around it ask.
    pub fn hash_of(&self, hasher: Hasher, node: &Node) -> u64 {
        if !matches!(node.value, Json::List(_) | Json::Object(_)) {
            return hasher.scalar(node);
        }
        let index = index_of(self.nodes, node);
        let known = self.hashes()[index];
        if known != 0 {
            return known;
        }
        let hash = if node.is_array() {
            hasher.list(self.children(node).map(|item| self.hash_of(hasher, item)))
        } else {
            hasher.object(self.children(node).map(|member| (member.key, self.hash_of(hasher, member))))
        };
        self.hashes()[index] = hash;
        hash
    }
}

pub fn is_same_scalar(a: &Node, b: &Node) -> bool {
    match (a.value, b.value) {
        (Json::Str(a), Json::Str(b)) => a == b,
        (Json::Int(a), Json::Int(b)) => a == b,
        (Json::Float(a), Json::Float(b)) => a == b,
        (Json::Bool(a), Json::Bool(b)) => a == b,
        (Json::Null, Json::Null) => true,
        _ => a.integer_text().is_some_and(|digits| b.integer_text() == Some(digits)),
    }
}
