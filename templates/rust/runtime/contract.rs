//! Parsing, validating and encoding: the order in which a document is judged.

use std::collections::BTreeMap;

use super::canonical::canonical;
use super::checker::{Check, Checker};
use super::codec::{Codec, value_of};
use super::error::{ContractError, ContractErrorCode, Issue};
use super::form::Form;
use super::kept::Kept;
use super::limits::{Limits, Weight};
use super::scan::{scan, scan_spelling};
use super::tape::{Children, Json, Node, Tape, is_among};
use super::text::text_of;
use super::writer::{Writable, Writer};

/// What every type of the contract can do. Only generated types implement it.
pub trait Contract: Codec {
    #[doc(hidden)]
    const ENTRY: Entry;

    /// Reads JSON text, checks it against the schema, and builds the value.
    fn parse(bytes: &[u8]) -> Result<Self, ContractError> {
        let mut copies = String::new();
        let mut tape = scan(bytes, Self::ENTRY.limits.max_bytes, &mut copies)?;
        build(&mut tape, Some(bytes))
    }

    /// Checks a value that was built or changed by hand.
    fn validate(&self) -> Result<(), ContractError> {
        Self::ENTRY.tape_of(self, &Kept::default()).map(drop)
    }

    /// Checks the value, then writes it as canonical JSON (RFC 8785, with exact 64-bit integers).
    fn encode(&self) -> Result<String, ContractError> {
        let entry = &Self::ENTRY;
        // Steps are counted over a whole tape.
        let text = if entry.meter.is_none() { text_of(self, entry) } else { None };
        text.map_or_else(|| entry.encode(self), Ok)
    }
}

/// Checks a tape and builds its value. `text` is what it was read from.
#[inline]
pub fn build<T: Contract>(tape: &mut Tape, text: Option<&[u8]>) -> Result<T, ContractError> {
    T::ENTRY.weigh(tape)?;
    T::ENTRY.prepare(tape)?;
    // What the checks remember serves the choice of variants too.
    let mut cx = Checker::new(&tape.nodes);
    T::ENTRY.judge(&mut cx)?;
    if let (Some(digits), Some(text)) = (T::ENTRY.digits, text) {
        check_digits(tape, text, digits)?;
    }
    if let Err((node, (keyword, message))) = T::convert(&mut cx, tape.root()) {
        cx.reporting(ContractErrorCode::ValidationError, &|cx| cx.fail(&tape.nodes[node], keyword, message))?;
    }
    let value = T::read_tape(&mut cx, tape.root());
    if cx.misfit { Err(ContractError::misfit()) } else { Ok(value) }
}

/// Checks one scalar as a whole document, and builds its value.
pub fn from_scalar<T: Contract>(value: Json) -> Result<T, ContractError> {
    build(&mut Tape { nodes: vec![Node { key: "", value }], wide: value.is_wide(), long_numbers: false }, None)
}

/// The integer that a text spells. Any other text stays one, for the checks to refuse.
pub fn integer_or_text(text: &str) -> Json<'_> {
    text.parse().map_or(Json::Str(text), Json::Int)
}

/// How a whole document is judged as one type.
pub struct Entry {
    pub limits: Limits,
    /// Spends the steps that the other checks could take.
    pub meter: Option<Check>,
    /// Finds the wide integers that stand where the schema has a double.
    pub round: Option<Check>,
    /// Gives the verdict.
    pub accept: Check,
    /// Explain a refusal: the first that finds an issue gives its code. Without any, `accept` explains.
    pub stages: &'static [(ContractErrorCode, Check)],
    /// Finds the decimal numbers that were rounded when they were read.
    pub digits: Option<Check>,
    pub weight: Weight,
    /// The keys that it declares, in canonical order.
    pub keys: &'static [&'static str],
    pub form: Form,
}

impl Entry {
    pub const fn new(limits: Limits, accept: Check) -> Self {
        Self {
            limits,
            meter: None,
            round: None,
            accept,
            stages: &[],
            digits: None,
            weight: Weight::NONE,
            keys: &[],
            form: Form::Any,
        }
    }

    pub fn declares(&self, key: &str) -> bool {
        is_among(self.keys, key)
    }

    #[inline]
    fn prepare(&self, tape: &mut Tape) -> Result<(), ContractError> {
        if let Some(meter) = self.meter {
            self.afford(tape, meter)?;
        }
        if let (true, Some(rewrite)) = (tape.wide, self.round) {
            round(tape, rewrite);
        }
        Ok(())
    }

    fn afford(&self, tape: &Tape, meter: Check) -> Result<(), ContractError> {
        Checker::new(&tape.nodes).metered(&self.limits, |cx| Ok(meter(cx, tape.root()))).map(drop)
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
    pub fn tape_of<'a>(&self, value: &'a dyn Writable, kept: &'a Kept) -> Result<Tape<'a>, ContractError> {
        let mut written = Writer::of(value, kept);
        self.check(&mut written).map(|()| written.tape)
    }

    #[inline]
    pub fn check(&self, Writer { tape, faults, too_deep, .. }: &mut Writer) -> Result<(), ContractError> {
        if *too_deep {
            return Err(ContractError::too_deep());
        }
        self.prepare(tape)?;
        if !faults.is_empty() {
            self.place_faults(tape, faults)?;
        }
        self.judge(&mut Checker::new(&tape.nodes))
    }

    /// Only the checks know which parts are sensitive, so they run first, in full, for their seals.
    #[cold]
    fn place_faults(&self, tape: &Tape, faults: &[(usize, Issue)]) -> Result<(), ContractError> {
        let sealing = self.stages.last().map_or(self.accept, |stage| stage.1);
        Checker::new(&tape.nodes).reporting(ContractErrorCode::ValidationError, &|cx| {
            sealing(cx, cx.root());
            cx.report().forget_issues();
            faults.iter().all(|&(node, (keyword, message))| !cx.fail(&tape.nodes[node], keyword, message))
        })
    }

    #[inline]
    pub fn weigh(&self, tape: &Tape) -> Result<(), ContractError> {
        self.limits.weigh(&tape.nodes, self.weight)
    }

    pub fn encode(&self, value: &dyn Writable) -> Result<String, ContractError> {
        let kept = Kept::default();
        let mut written = Writer::empty(&kept);
        value.put(&mut written);
        self.check(&mut written)?;
        let tape = &written.tape;
        let text = canonical(&tape.nodes, tape.root());
        if text.len() as u64 > self.limits.max_bytes {
            return Err(ContractError::too_large());
        }
        self.weigh(tape).map(|()| text)
    }
}

fn check_digits(tape: &Tape, text: &[u8], digits: Check) -> Result<(), ContractError> {
    if !tape.long_numbers {
        return Ok(());
    }
    let mut copies = String::new();
    let spelling = scan_spelling(text, &mut copies)?;
    let mut cx = Checker::new(&tape.nodes);
    cx.spelling = &spelling.nodes;
    cx.stage(ContractErrorCode::ValidationError, digits)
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

/// The members of the top-level object that are strings; with `only`, those that have one of these keys.
pub fn top_level_strings(bytes: &[u8], max_bytes: u64, only: Option<&[&str]>) -> BTreeMap<String, String> {
    let mut copies = String::new();
    let Ok(tape) = scan(bytes, max_bytes, &mut copies) else { return BTreeMap::new() };
    if !tape.root().is_object() {
        return BTreeMap::new();
    }
    let is_shown = |key: &str| only.is_none_or(|keys| keys.contains(&key));
    let strings = Children::of(&tape.nodes, tape.root()).filter(|member| member.is_string() && is_shown(member.key));
    strings.map(|member| (member.key.to_owned(), member.text().to_owned())).collect()
}

/// The value of JSON text that the generator wrote.
pub fn constant(text: &str) -> serde_json::Value {
    let mut copies = String::new();
    scan(text.as_bytes(), u64::MAX, &mut copies).map(|tape| value_of(&tape.nodes, tape.root())).unwrap_or_default()
}
