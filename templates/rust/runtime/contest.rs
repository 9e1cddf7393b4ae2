//! Chooses among the variants of a union that can accept the same value.

use super::checker::{Check, Checker};
use super::tape::{Node, is_among};

/// Whether a variant accepts the value, and a check that tallies the keys that it declares.
pub type Contestant = (Check, Check);

impl Checker<'_> {
    /// The position of the first contestant that declares most keys, among those that accept the value.
    pub fn contest(&mut self, node: &Node, contestants: &[Contestant]) -> Option<usize> {
        let (mut winner, mut most) = (None, None);
        for (position, &(accepts, declares)) in contestants.iter().enumerate() {
            if !self.passes(node, accepts) {
                continue;
            }
            // A contestant without a rival isn't counted.
            let leader = *winner.get_or_insert(position);
            if leader == position {
                continue;
            }
            let to_beat = *most.get_or_insert_with(|| self.tally_of(node, contestants[leader].1));
            let count = self.tally_of(node, declares);
            if count > to_beat {
                (winner, most) = (Some(position), Some(count));
            }
        }
        winner
    }

    /// Adds one for each of the keys, which are in canonical order, that an object has. The check goes on.
    pub fn tally_keys(&mut self, node: &Node, keys: &[&str]) -> bool {
        if node.is_object() {
            for member in self.children(node) {
                self.tally += is_among(keys, member.key) as u32;
            }
        }
        true
    }

    fn tally_of(&mut self, node: &Node, check: Check) -> u32 {
        let outer = std::mem::take(&mut self.tally);
        self.passes(node, check);
        std::mem::replace(&mut self.tally, outer)
    }
}
