//! Parsing, validating and encoding: the order in which a document is judged.

use std::collections::BTreeMap;

use super::canonical::canonical;
use super::checker::{Check, Checker};
use super::codec::{Codec, value_of};
use super::error::{ContractError, ContractErrorCode};
use super::scan::scan;
use super::tape::{Children, Tape};
use super::writer::Writer;

/// What every type of the contract can do. Only generated types implement it.
pub trait Contract: Codec + Sized {
    #[doc(hidden)]
    const ENTRY: Entry;

    /// Reads JSON text, checks it against the schema, and builds the value.
    fn parse(bytes: &[u8]) -> Result<Self, ContractError> {
        let mut copies = String::new();
        let mut tape = scan(bytes, Self::ENTRY.max_bytes, &mut copies)?;
        build(&mut tape)
    }

    /// Checks a value that was built or changed by hand.
    fn validate(&self) -> Result<(), ContractError> {
        Self::ENTRY.tape_of(self).map(drop)
    }

    /// Checks the value, then writes it as canonical JSON (RFC 8785, with exact 64-bit integers).
    fn encode(&self) -> Result<String, ContractError> {
        Self::ENTRY.encode(self)
    }
}

/// Checks a tape and builds its value.
#[inline]
pub fn build<T: Contract>(tape: &mut Tape) -> Result<T, ContractError> {
    T::ENTRY.round(tape);
    let mut cx = Checker::new(&tape.nodes);
    T::ENTRY.judge(&mut cx)?;
    let value = T::read_tape(&mut cx, tape.root());
    if cx.misfit { Err(ContractError::misfit()) } else { Ok(value) }
}

/// How a whole document is judged as one type.
pub struct Entry {
    pub max_bytes: u64,
    /// Finds the wide integers that stand where the schema has a double.
    pub round: Option<Check>,
    /// Gives the verdict.
    pub accept: Check,
    /// Explain a refusal: the first that finds an issue gives its code. Without any, `accept` explains.
    pub stages: &'static [(ContractErrorCode, Check)],
}

impl Entry {
    pub const fn new(max_bytes: u64, accept: Check) -> Self {
        Self { max_bytes, round: None, accept, stages: &[] }
    }

    #[inline]
    fn round(&self, tape: &mut Tape) {
        if let (true, Some(rewrite)) = (tape.wide, self.round) {
            round(tape, rewrite);
        }
    }

    #[inline]
    fn judge(&self, cx: &mut Checker) -> Result<(), ContractError> {
        if cx.passes(cx.root(), self.accept) { Ok(()) } else { Err(self.explain(cx)) }
    }

    #[cold]
    fn explain(&self, cx: &mut Checker) -> ContractError {
        let plain = [(ContractErrorCode::ValidationError, self.accept)];
        let stages = if self.stages.is_empty() { &plain } else { self.stages };
        stages.iter().find_map(|&(code, check)| cx.stage(code, check).err()).unwrap_or_else(ContractError::misfit)
    }

    /// The tape of a value that was built by hand, if it is valid.
    pub fn tape_of<'a>(&self, value: &'a dyn Codec) -> Result<Tape<'a>, ContractError> {
        let Writer { mut tape, faults, too_deep, .. } = Writer::of(value);
        if too_deep {
            return Err(ContractError::too_deep());
        }
        if faults.is_empty() {
            self.round(&mut tape);
            self.judge(&mut Checker::new(&tape.nodes))?;
            return Ok(tape);
        }
        let code = ContractErrorCode::ValidationError;
        let mut cx = Checker::new(&tape.nodes);
        // This run is for its seals alone.
        let _ = cx.stage(code, self.stages.last().map_or(self.accept, |stage| stage.1));
        for (node, issue) in faults {
            cx.report().record(node, "", issue);
        }
        Err(ContractError { code, issues: cx.report().take() })
    }

    fn encode(&self, value: &dyn Codec) -> Result<String, ContractError> {
        let tape = self.tape_of(value)?;
        let text = canonical(&tape.nodes, tape.root());
        if text.len() as u64 > self.max_bytes { Err(ContractError::too_large()) } else { Ok(text) }
    }
}

#[cold]
fn round(tape: &mut Tape, rewrite: Check) {
    let mut cx = Checker::new(&tape.nodes);
    let _ = cx.stage(ContractErrorCode::ValidationError, rewrite);
    let edits = std::mem::take(&mut cx.edits);
    drop(cx);
    for (node, _) in edits {
        tape.nodes[node] = tape.nodes[node].rounded();
    }
}

/// The members of the top-level object that are strings.
pub fn top_level_strings(bytes: &[u8], max_bytes: u64) -> BTreeMap<String, String> {
    let mut copies = String::new();
    let Ok(tape) = scan(bytes, max_bytes, &mut copies) else { return BTreeMap::new() };
    if !tape.root().is_object() {
        return BTreeMap::new();
    }
    let strings = Children::of(&tape.nodes, tape.root()).filter(|member| member.is_string());
    strings.map(|member| (member.key.to_owned(), member.text().to_owned())).collect()
}

/// The value of JSON text that the generator wrote.
pub fn constant(text: &str) -> serde_json::Value {
    let mut copies = String::new();
    scan(text.as_bytes(), u64::MAX, &mut copies).map(|tape| value_of(&tape.nodes, tape.root())).unwrap_or_default()
}
