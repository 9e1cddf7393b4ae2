#[path = "../runtime/mod.rs"]
pub mod runtime;
