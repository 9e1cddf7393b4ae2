//! Chooses among the variants of a union that can accept the same value.

use super::checker::{Check, Checker};
use super::tape::Node;

/// Whether a variant accepts the value, and a check that tallies the keys that it leaves undeclared.
pub type Contestant = (Check, Check);

impl Checker<'_> {
    /// The position of the first contestant with the fewest strays, among those that accept the value.
    pub fn fewest(&mut self, node: &Node, contestants: &[Contestant]) -> Option<usize> {
        let (mut winner, mut least) = (None, None);
        for (position, &(accepts, strays)) in contestants.iter().enumerate() {
            if !self.passes(node, accepts) {
                continue;
            }
            // A contestant without a rival isn't counted.
            let leader = *winner.get_or_insert(position);
            if leader == position {
                continue;
            }
            let to_beat = *least.get_or_insert_with(|| self.tally_of(node, contestants[leader].1));
            let count = self.tally_of(node, strays);
            if count < to_beat {
                (winner, least) = (Some(position), Some(count));
            }
        }
        winner
    }

    fn tally_of(&mut self, node: &Node, check: Check) -> u64 {
        let outer = std::mem::take(&mut self.tally);
        self.passes(node, check);
        std::mem::replace(&mut self.tally, outer)
    }
}
