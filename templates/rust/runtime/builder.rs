//! Finishes a tape that was read from outside: lends it the strings that had to be copied, and drops overwritten members.

use std::ops::Range;

use super::spare;
use super::tape::{Children, Json, Node, Span, Tape, index_of};

pub struct Builder<'a> {
    pub nodes: Vec<Node<'a>>,
    pub wide: bool,
    /// Some object may have a key twice.
    pub repeats: bool,
    /// The strings that can't be borrowed from the input, end to end.
    pub copies: &'a mut String,
    loans: Vec<Loan>,
}

struct Loan {
    node: usize,
    role: Role,
    text: Range<usize>,
}

#[derive(Clone, Copy)]
pub enum Role {
    Key,
    Value,
}

impl<'a> Builder<'a> {
    #[inline]
    pub fn new(capacity: usize, copies: &'a mut String) -> Self {
        Self { nodes: spare::take(capacity), wide: false, repeats: false, copies, loans: Vec::new() }
    }

    /// Makes the copies from `start` on the key or the value of the next node.
    pub fn lend(&mut self, role: Role, start: usize) {
        self.repeats |= matches!(role, Role::Key);
        self.loans.push(Loan { node: self.nodes.len(), role, text: start..self.copies.len() });
    }

    #[inline]
    pub fn finish(self) -> Tape<'a> {
        let Self { mut nodes, wide, repeats, copies, loans } = self;
        let copies: &'a str = copies;
        for Loan { node, role, text } in loans {
            match role {
                Role::Key => nodes[node].key = &copies[text],
                Role::Value => nodes[node].value = Json::Str(&copies[text]),
            }
        }
        if repeats && nodes.iter().any(|node| node.is_object() && has_repeats(Children::of(&nodes, node))) {
            let mut kept = Vec::with_capacity(nodes.len());
            copy_last_members(&nodes, 0, &mut kept);
            nodes = kept;
        }
        Tape { nodes, wide }
    }
}

pub fn has_repeats(mut members: Children) -> bool {
    if members.clone().nth(12).is_none() {
        while let Some(member) = members.next() {
            if members.clone().any(|later| later.key == member.key) {
                return true;
            }
        }
        return false;
    }
    let mut keys: Vec<_> = members.map(|member| (member.key.len(), member.key)).collect();
    keys.sort_unstable();
    keys.windows(2).any(|pair| pair[0] == pair[1])
}

fn copy_last_members<'a>(nodes: &[Node<'a>], index: usize, kept: &mut Vec<Node<'a>>) {
    let node = nodes[index];
    let place = kept.len();
    kept.push(node);
    let mut children: Vec<_> = Children::of(nodes, &node).map(|child| index_of(nodes, child)).collect();
    if node.is_object() {
        children.sort_unstable_by_key(|&child| (nodes[child].key, std::cmp::Reverse(child)));
        children.dedup_by_key(|child| nodes[*child].key);
    }
    for &child in &children {
        copy_last_members(nodes, child, kept);
    }
    let moved = Span::after(place, kept, children.len() as u32);
    if let Json::List(span) | Json::Object(span) = &mut kept[place].value {
        *span = moved;
    }
}
