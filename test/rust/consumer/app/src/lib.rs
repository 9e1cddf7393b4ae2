//! An opaque ID passes for itself:
//!
//! ```
//! shop::Order::new(shop::OrderId::from("o1"), shop::State::Open);
//! ```
//!
//! but not for another, nor for a string:
//!
//! ```compile_fail
//! shop::Order::new(shop::CustomerId::from("o1"), shop::State::Open);
//! ```
//!
//! ```compile_fail
//! let text: &str = &shop::OrderId::from("o1");
//! ```

#[warn(clippy::pedantic, clippy::unwrap_used, missing_debug_implementations, missing_docs, rust_2018_idioms)]
pub mod awkward;

#[cfg(doctest)]
#[doc = include_str!("../../rust.md")]
struct Manual;
