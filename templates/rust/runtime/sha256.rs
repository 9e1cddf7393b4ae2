//! The `sha256` function of rules.

use sha2::{Digest, Sha256};

use super::canonical::hexadecimal;
use super::rules::Term;

impl Term<'_> {
    pub fn sha256(self) -> Self {
        if let Term::Str(text) = self { Term::made(sha256(&text)) } else { Term::Error }
    }
}

/// The lower-case hexadecimal SHA-256 of a text's UTF-8, as `sha256` gives it in a rule.
pub fn sha256(text: &str) -> String {
    Sha256::digest(text.as_bytes()).into_iter().flat_map(hexadecimal).map(char::from).collect()
}
