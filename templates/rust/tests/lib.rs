//! Tests of the runtime alone. Those of generated code are in `test/rust`.

#[allow(unused_imports, unused_macros)]
#[path = "../runtime/mod.rs"]
pub mod runtime;

#[cfg(test)]
mod checking;
#[cfg(test)]
mod editing;
#[cfg(test)]
mod text;

/// A small seeded generator (SplitMix64).
pub struct Random(pub u64);

impl Random {
    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.bits() % limit as u64) as usize
    }
}
