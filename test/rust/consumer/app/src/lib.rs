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

pub mod awkward;
