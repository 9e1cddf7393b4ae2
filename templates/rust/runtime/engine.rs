//! The patterns that need backtracking, whose time is not linear in the text.

use std::sync::OnceLock;

pub struct Engine {
    source: &'static str,
    compiled: OnceLock<Option<regress::Regex>>,
}

impl Engine {
    pub const fn new(source: &'static str) -> Self {
        Self { source, compiled: OnceLock::new() }
    }

    pub fn matches(&self, text: &str) -> bool {
        let compiled = self.compiled.get_or_init(|| regress::Regex::with_flags(self.source, "u").ok());
        compiled.as_ref().is_some_and(|regex| regex.find(text).is_some())
    }
}
