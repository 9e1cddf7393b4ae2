//! Hashes of JSON values, and a table of nodes. Equal values hash alike, and a sender can't tell which others do.

use std::hash::{BuildHasher, RandomState};
use std::sync::OnceLock;

use super::tape::{Json, Node};

#[derive(Clone, Copy)]
pub struct Hasher(u64, u64);

impl Hasher {
    /// The same throughout the process.
    pub fn get() -> Self {
        static SEEDS: OnceLock<Hasher> = OnceLock::new();
        *SEEDS.get_or_init(|| Self(RandomState::new().hash_one(0), RandomState::new().hash_one(1)))
    }

    #[inline(always)]
    fn mix(self, a: u64, b: u64) -> u64 {
        let product = (a ^ self.0) as u128 * (b ^ self.1) as u128;
        product as u64 ^ (product >> 64) as u64
    }

    pub fn text(self, text: &str) -> u64 {
        let (mut hash, mut rest) = (self.mix(1, text.len() as u64), text.as_bytes());
        while let Some((word, later)) = rest.split_first_chunk() {
            (hash, rest) = (self.mix(hash, u64::from_le_bytes(*word)), later);
        }
        let mut last = 0;
        while let [byte, later @ ..] = rest {
            (last, rest) = (last << 8 | *byte as u64, later);
        }
        self.mix(hash, last)
    }

    /// Of anything but a list or an object.
    pub fn scalar(self, node: &Node) -> u64 {
        match node.value {
            Json::Str(text) => self.text(text),
            Json::Bool(value) => self.mix(2, value.into()),
            Json::Int(_) | Json::Uint(_) | Json::Float(_) => match node.integer_text() {
                Some(digits) => self.integer(digits),
                None => self.mix(4, node.number().to_bits()),
            },
            _ => self.mix(5, 0),
        }
    }

    pub fn integer(self, number: i128) -> u64 {
        self.mix(self.mix(3, (number >> 64) as u64), number as u64)
    }

    pub fn list(self, items: impl Iterator<Item = u64>) -> u64 {
        items.fold(self.mix(6, 0), |hash, item| self.mix(hash, item))
    }

    /// Whatever the order of the members.
    pub fn object<'k>(self, members: impl Iterator<Item = (&'k str, u64)>) -> u64 {
        self.mix(7, members.fold(0, |sum, (key, value)| self.mix(self.text(key), value).wrapping_add(sum)))
    }
}

/// A set of nodes or terms, by their indexes.
pub struct Table {
    /// The upper half of a hash, and then one more than an index. At least half of the slots stay zero.
    slots: Vec<u64>,
}

impl Table {
    pub fn with_room(count: usize) -> Self {
        Self { slots: vec![0; (2 * count + 1).next_power_of_two()] }
    }

    /// Adds the node, unless there is an equal one. Gives whether it did.
    pub fn insert(&mut self, hash: u64, node: usize, is_equal: &dyn Fn(usize) -> bool) -> bool {
        let Some(free) = self.free_slot(hash, is_equal) else { return false };
        self.slots[free] = hash >> 32 << 32 | (node as u64 + 1);
        true
    }

    pub fn contains(&self, hash: u64, is_equal: &dyn Fn(usize) -> bool) -> bool {
        self.free_slot(hash, is_equal).is_none()
    }

    /// Where a node would go, if there is no equal one.
    fn free_slot(&self, hash: u64, is_equal: &dyn Fn(usize) -> bool) -> Option<usize> {
        let (slots, last) = (&self.slots[..], self.slots.len() - 1);
        let mut at = hash as usize & last;
        while slots[at] != 0 {
            if slots[at] >> 32 == hash >> 32 && is_equal(slots[at] as u32 as usize - 1) {
                return None;
            }
            at = (at + 1) & last;
        }
        Some(at)
    }
}
