//! Remembers the results of recursive checks that several branches reach, which would otherwise take exponential time.

use super::checker::{Check, Checker};
use super::tape::{Json, Node, index_of};

const STEPS_TO_REMEMBER: u64 = 10;

/// The nodes inside a value that takes far longer to check than to remember.
const LARGE: usize = 64;

/// Few contracts remember more checks than this.
const USUAL_CHECKS: usize = 24;

/// The nodes whose verdicts a word holds, at two bits each.
const PER_WORD: usize = 32;

const UNKNOWN: u64 = 0;
const VALID: u64 = 1;
const INVALID: u64 = 2;

/// The results of one check, in one mode and under one version.
pub struct Results {
    check: u32,
    version: u32,
    pub quiet: bool,
    /// The verdicts of the first nodes, which spares a small document any allocation.
    first: u64,
    more: Option<Box<More>>,
}

struct More {
    verdicts: Vec<u64>,
    /// By node. Empty until the check adds to the tally, as few do.
    tallies: Vec<u32>,
}

impl Results {
    #[inline(always)]
    fn word(&mut self, index: usize, nodes: usize) -> &mut u64 {
        if index < PER_WORD { &mut self.first } else { &mut self.more(nodes).verdicts[index / PER_WORD] }
    }

    fn more(&mut self, nodes: usize) -> &mut More {
        self.more
            .get_or_insert_with(|| Box::new(More { verdicts: vec![0; nodes.div_ceil(PER_WORD)], tallies: Vec::new() }))
    }
}

impl Checker<'_> {
    /// Runs the check numbered `id` at most once in each mode for each list or object and version.
    #[inline]
    pub fn memoised(&mut self, id: u32, node: &Node, check: Check) -> bool {
        if matches!(node.value, Json::List(_) | Json::Object(_)) {
            self.once(id, node, check)
        } else {
            check(self, node)
        }
    }

    fn once(&mut self, id: u32, node: &Node, check: Check) -> bool {
        let (place, index, nodes) = (self.place_of(id), index_of(self.nodes, node), self.nodes.len());
        let shift = index % PER_WORD * 2;
        let results = &mut self.memo[place];
        let verdict = (*results.word(index, nodes) >> shift) & 3;
        if verdict != UNKNOWN {
            match &results.more {
                Some(more) if !more.tallies.is_empty() => self.tally += more.tallies[index],
                _ => {}
            }
            self.failures += (!self.quiet && verdict == INVALID) as usize;
            return verdict == VALID || !self.quiet;
        }
        if self.is_metered && self.overspends(STEPS_TO_REMEMBER) {
            return false;
        }

        let (failures, tally) = (self.failures, self.tally);
        let result = check(self, node);
        let results = &mut self.memo[place];
        if self.tally != tally {
            let tallies = &mut results.more(nodes).tallies;
            if tallies.is_empty() {
                *tallies = vec![0; nodes];
            }
            tallies[index] = self.tally - tally;
        }
        *results.word(index, nodes) |= if result && self.failures == failures { VALID } else { INVALID } << shift;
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
        // Without optimisation, an iterator would take longer than many a check does.
        let (mut rest, mut place) = (self.memo.as_slice(), 0);
        while let [results, later @ ..] = rest {
            if results.check == check && results.version == version && results.quiet == quiet {
                return place;
            }
            (rest, place) = (later, place + 1);
        }
        if self.memo.is_empty() {
            self.memo.reserve(USUAL_CHECKS);
        }
        self.memo.push(Results { check, version, quiet, first: UNKNOWN, more: None });
        place
    }
}
