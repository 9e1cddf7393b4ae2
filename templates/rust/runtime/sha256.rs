//! The `sha256` function of rules.

use sha2::{Digest, Sha256};

use super::canonical::hexadecimal;
use super::rules::Term;

impl Term<'_> {
    pub fn sha256(self) -> Self {
        let Term::Str(text) = self else { return Term::Error };
        let mut digest = String::with_capacity(64);
        for byte in Sha256::digest(text.as_bytes()) {
            digest.extend(hexadecimal(byte).map(char::from));
        }
        Term::made(digest)
    }
}
