//! Remembers the results of recursive checks that several branches reach, which would otherwise take exponential time.

use super::checker::{Check, Checker};
use super::tape::{Json, Node, index_of};

const STEPS_TO_REMEMBER: u64 = 10;

/// The nodes inside a value that takes far longer to check than to remember.
const LARGE: usize = 64;

const UNKNOWN: u8 = 0;
const VALID: u8 = 1;
const INVALID: u8 = 2;

/// The results of one check, in one mode and under one version.
pub struct Results {
    check: u32,
    version: u32,
    pub quiet: bool,
    /// Two bits for each node.
    verdicts: Vec<u8>,
    /// By node. Empty until the check adds to the tally, as few do.
    tallies: Vec<u32>,
}

impl Checker<'_> {
    /// Runs the check numbered `id` at most once in each mode for each list or object and version.
    pub fn memoised(&mut self, id: u32, node: &Node, check: Check) -> bool {
        if !matches!(node.value, Json::List(_) | Json::Object(_)) {
            return check(self, node);
        }
        let (place, index) = (self.place_of(id), index_of(self.nodes, node));
        let (byte, shift) = (index / 4, index % 4 * 2);
        let results = &self.memo[place];
        let verdict = (results.verdicts[byte] >> shift) & 3;
        if verdict != UNKNOWN {
            if !results.tallies.is_empty() {
                self.tally += results.tallies[index];
            }
            self.failures += usize::from(!self.quiet && verdict == INVALID);
            return verdict == VALID || !self.quiet;
        }
        if self.is_metered && self.overspends(STEPS_TO_REMEMBER) {
            return false;
        }

        let (failures, tally) = (self.failures, self.tally);
        let result = check(self, node);
        let results = &mut self.memo[place];
        if self.tally != tally {
            if results.tallies.is_empty() {
                results.tallies = vec![0; self.nodes.len()];
            }
            results.tallies[index] = self.tally - tally;
        }
        results.verdicts[byte] |= if result && self.failures == failures { VALID } else { INVALID } << shift;
        result
    }

    /// For a check that several variants run on one value. Where steps are counted, none may be saved.
    #[inline]
    pub fn memoised_if_large(&mut self, id: u32, node: &Node, check: Check) -> bool {
        let is_worth_it = node.descendants() >= LARGE && self.quiet && !self.is_metered;
        if is_worth_it { self.memoised(id, node, check) } else { check(self, node) }
    }

    /// Where the memo has the results of a check, for the current mode and version.
    fn place_of(&mut self, check: u32) -> usize {
        let (version, quiet) = (self.version, self.quiet);
        for (place, results) in self.memo.iter().enumerate() {
            if results.check == check && results.version == version && results.quiet == quiet {
                return place;
            }
        }
        let verdicts = vec![UNKNOWN; self.nodes.len().div_ceil(4)];
        self.memo.push(Results { check, version, quiet, verdicts, tallies: Vec::new() });
        self.memo.len() - 1
    }
}
