//! Finishes a tape that was read from outside: lends it the strings that had to be copied, and drops overwritten members.

use std::ops::Range;

use super::hashing::{Hasher, Table};
use super::spare;
use super::tape::{Children, Json, Node, Span, Tape, index_of};

pub struct Builder<'a> {
    pub nodes: Vec<Node<'a>>,
    pub wide: bool,
    pub long_numbers: bool,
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
        Self {
            nodes: spare::take(capacity),
            wide: false,
            long_numbers: false,
            repeats: false,
            copies,
            loans: Vec::new(),
        }
    }

    /// Makes the copies from `start` on the key or the value of the next node.
    pub fn lend(&mut self, role: Role, start: usize) {
        self.repeats |= matches!(role, Role::Key);
        self.loans.push(Loan { node: self.nodes.len(), role, text: start..self.copies.len() });
    }

    /// Removes the last node, whose value was copied, and gives that text.
    pub fn take_back(&mut self) -> String {
        self.nodes.pop();
        self.loans.pop().map(|loan| self.copies.split_off(loan.text.start)).unwrap_or_default()
    }

    /// The text that was copied last.
    pub fn last_copy(&self) -> &str {
        self.loans.last().map_or("", |loan| &self.copies[loan.text.clone()])
    }

    #[inline]
    pub fn finish(self) -> Tape<'a> {
        let Self { mut nodes, wide, long_numbers, repeats, copies, loans } = self;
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
        Tape { nodes, wide, long_numbers }
    }
}

pub fn has_repeats(mut members: Children) -> bool {
    let count = members.clone().count();
    if count <= 12 {
        while let Some(member) = members.next() {
            if members.clone().any(|later| later.key == member.key) {
                return true;
            }
        }
        return false;
    }
    let (nodes, hasher, mut seen) = (members.0, Hasher::get(), Table::with_room(count));
    !members.all(|member| add_key(&mut seen, hasher, nodes, member))
}

/// Gives `false` if the table has a member with this key already.
fn add_key(table: &mut Table, hasher: Hasher, nodes: &[Node], member: &Node) -> bool {
    table.insert(hasher.text(member.key), index_of(nodes, member), &|other| nodes[other].key == member.key)
}

fn copy_last_members<'a>(nodes: &[Node<'a>], index: usize, kept: &mut Vec<Node<'a>>) {
    let (node, place) = (&nodes[index], kept.len());
    kept.push(*node);
    let (children, mut len) = (Children::of(nodes, node), node.count());
    if node.is_object() && has_repeats(children.clone()) {
        let (hasher, mut seen) = (Hasher::get(), Table::with_room(len as usize));
        let mut members: Vec<_> = children.collect();
        members.reverse();
        members.retain(|member| add_key(&mut seen, hasher, nodes, member));
        len = members.len() as u32;
        members.into_iter().for_each(|member| copy_last_members(nodes, index_of(nodes, member), kept));
    } else {
        for child in children {
            copy_last_members(nodes, index_of(nodes, child), kept);
        }
    }
    let moved = Span::after(place, kept, len);
    if let Json::List(span) | Json::Object(span) = &mut kept[place].value {
        *span = moved;
    }
}
