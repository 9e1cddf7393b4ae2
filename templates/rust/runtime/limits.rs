//! The counted limits of a message, which give the same verdict in every language.

use super::checker::{Check, Checker};
use super::error::ContractError;
use super::tape::Node;

/// What a contract allows one message.
#[derive(Clone, Copy)]
pub struct Limits {
    pub max_bytes: u64,
    pub max_steps: i64,
    pub max_memory: u64,
    /// No shorter text can pass `max_memory`.
    pub weighed_from: u64,
}

impl Limits {
    /// The length of the text may be unknown, but `weighed_from` allows for a value in every two bytes.
    #[inline]
    pub fn may_be_heavy(&self, nodes: &[Node]) -> bool {
        2 * nodes.len() as u64 >= self.weighed_from
    }
}

/// The steps of a run that has no limit.
pub const UNLIMITED: i64 = i64::MAX;

/// What the language that needs most holds for each value, and for each object besides.
const VALUE_BYTES: u64 = 90;
const OBJECT_BYTES: u64 = 640;

impl Checker<'_> {
    /// Spends steps, and gives whether the run has overspent. From then on its answers mean nothing, and all that is
    /// costly ends at once.
    #[inline(always)]
    pub fn overspends(&self, steps: u64) -> bool {
        let left = self.steps_left.get() - steps as i64;
        self.steps_left.set(left);
        left < 0
    }

    /// Does work that has `max_steps` to spend. What it costs must not depend on what earlier runs remember.
    pub fn metered<T>(
        &mut self,
        limits: &Limits,
        work: impl FnOnce(&mut Self) -> Result<T, ContractError>,
    ) -> Result<T, ContractError> {
        self.memo.clear();
        self.steps_left.set(limits.max_steps);
        self.is_metered = true;
        let result = work(self);
        self.is_metered = false;
        self.memo.clear();
        if self.steps_left.replace(UNLIMITED) < 0 { Err(ContractError::too_costly()) } else { result }
    }

    /// Refuses a valid value that would take too much memory. `room` tallies what large types take.
    #[inline]
    pub fn weigh(&mut self, limits: &Limits, room: Option<Check>) -> Result<(), ContractError> {
        let is_light = !limits.may_be_heavy(self.nodes) || self.weight(room) <= limits.max_memory;
        if is_light { Ok(()) } else { Err(ContractError::too_heavy()) }
    }

    #[cold]
    fn weight(&mut self, room: Option<Check>) -> u64 {
        self.tally = 0;
        for node in self.nodes {
            self.tally += if node.is_object() { VALUE_BYTES + OBJECT_BYTES } else { VALUE_BYTES };
        }
        if let Some(room) = room {
            self.passes(self.root(), room);
        }
        self.tally
    }
}
