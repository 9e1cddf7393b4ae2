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
//!
//! A private text can be asked for:
//!
//! ```
//! shop::Email::from("ann@example.com").as_str().to_string();
//! ```
//!
//! but not printed by accident:
//!
//! ```compile_fail
//! shop::Email::from("ann@example.com").to_string();
//! ```

#[warn(clippy::pedantic, clippy::unwrap_used, missing_debug_implementations, missing_docs, rust_2018_idioms)]
pub mod awkward;
pub mod vault;

#[cfg(doctest)]
#[doc = include_str!("../../rust.md")]
struct Manual;
