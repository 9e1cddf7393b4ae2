//! The counted limits of a message, which give the same verdict in every language.

use super::checker::Checker;
use super::error::ContractError;
use super::tape::{Children, Node};

/// What a contract allows one message.
#[derive(Clone, Copy)]
pub struct Limits {
    pub max_bytes: u64,
    pub max_steps: i64,
    pub max_memory: u64,
    /// No shorter text can pass `max_memory`.
    pub weighed_from: u64,
    /// Of the member under a key, in any object.
    pub weight_of: fn(&str) -> Option<Weight>,
}

/// What a large type adds to each value, or only to each object, from some place down to so many levels below it.
#[derive(Clone, Copy)]
pub struct Weight {
    bytes: u64,
    levels: u32,
    objects_only: bool,
    /// Added once, if the value at the place itself is an object with members.
    table: u64,
}

impl Weight {
    pub const NONE: Self = Self::new(0, 0, true, 0);

    pub const fn new(bytes: u64, levels: u32, objects_only: bool, table: u64) -> Self {
        Self { bytes, levels, objects_only, table }
    }
}

impl Limits {
    /// Refuses a value that would take too much memory.
    #[inline]
    pub fn weigh(&self, nodes: &[Node], root: Weight) -> Result<(), ContractError> {
        if nodes.len() < self.light_values() || self.weight(nodes, &nodes[0], root) <= self.max_memory {
            Ok(())
        } else {
            Err(ContractError::too_heavy())
        }
    }

    /// Fewer values than this need no weighing. None weighs more than four bytes of the heaviest text do.
    #[inline]
    pub fn light_values(&self) -> usize {
        self.weighed_from.div_ceil(4) as usize
    }

    fn weight(&self, nodes: &[Node], node: &Node, weight: Weight) -> u64 {
        let Weight { bytes, levels, objects_only, table } = weight;
        let (is_object, is_empty) = (node.is_object(), node.count() == 0);
        let mut total = VALUE_BYTES + if is_object || !objects_only { bytes } else { 0 };
        if is_object {
            total += OBJECT_BYTES + if is_empty { 0 } else { table };
        }
        if is_empty {
            return total;
        }
        let inherited = if levels == 0 { Weight::NONE } else { Weight::new(bytes, levels - 1, objects_only, 0) };
        for child in Children::of(nodes, node) {
            let mut weight = inherited;
            if let Some(own) = if is_object { (self.weight_of)(child.key) } else { None } {
                let (bytes, levels) = (own.bytes.max(weight.bytes), own.levels.max(weight.levels));
                weight = Weight::new(bytes, levels, own.objects_only && weight.objects_only, own.table);
            }
            total += self.weight(nodes, child, weight);
        }
        total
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
}
