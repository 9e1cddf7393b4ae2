//! Redaction, transitions and migration: each runs a rewrite, and applies the edits that it records to a draft.

use std::cell::OnceCell;

use serde_json::Value;

use super::canonical::canonical;
use super::checker::{Check, Checker};
use super::contract::{Contract, Entry};
use super::draft::Draft;
use super::error::{ContractError, ContractErrorCode};
use super::kept::Kept;
use super::scan::scan;
use super::tape::Tape;
use super::writer::{Writable, Writer};

pub fn redact(value: &dyn Writable, entry: &Entry, rewrite: Check) -> Result<Value, ContractError> {
    let kept = Kept::default();
    let tape = entry.tape_of(value, &kept)?;
    let mut cx = Checker::new(&tape.nodes);
    cx.stage(ContractErrorCode::ValidationError, rewrite)?;
    Ok(Draft::of(&tape.nodes, cx.edits).into_value(&tape.nodes).unwrap_or_default())
}

pub fn transition<T: Contract>(
    value: &T,
    to: &dyn Writable,
    context: Option<(&dyn Writable, &Entry)>,
    refuse: Check,
    effects: Check,
) -> Result<T, ContractError> {
    let [for_value, for_context, for_state, for_result]: [Kept; 4] = Default::default();
    let value = T::ENTRY.tape_of(value, &for_value)?;
    let context = match context {
        Some((context, entry)) => entry.tape_of(context, &for_context)?,
        None => Writer::of(&(), &for_context).tape,
    };
    let to = Writer::of(to, &for_state).tape;
    let arguments = [Checker::new(&context.nodes), Checker::new(&to.nodes)];
    let mut cx = Checker::new(&value.nodes);
    cx.arguments = Some(&arguments);
    for check in [refuse, effects] {
        cx.metered(&T::ENTRY.limits, |cx| cx.stage(ContractErrorCode::TransitionRefused, check))?;
    }
    let draft = Draft::of(&value.nodes, cx.edits);
    let result = draft.tape(&value.nodes, &for_result)?;
    parse_tape(result)
}

pub fn migrate<T: Contract>(
    bytes: &[u8],
    gates: &[(ContractErrorCode, Check)],
    rewrites: &[Check],
) -> Result<T, ContractError> {
    let (mut copies, kept) = (String::new(), Kept::default());
    // Each tape borrows the strings that earlier rewrites have set.
    let drafts: Vec<_> = rewrites.iter().map(|_| OnceCell::new()).collect();
    let mut tape = scan(bytes, T::ENTRY.limits.max_bytes, &mut copies)?;
    gates.iter().try_for_each(|&(code, check)| Checker::new(&tape.nodes).stage(code, check))?;
    for (&rewrite, draft) in rewrites.iter().zip(&drafts) {
        let mut cx = Checker::new(&tape.nodes);
        cx.metered(&T::ENTRY.limits, |cx| cx.stage(ContractErrorCode::ValidationError, rewrite))?;
        let edits = std::mem::take(&mut cx.edits);
        drop(cx);
        if !edits.is_empty() {
            tape = draft.get_or_init(|| Draft::of(&tape.nodes, edits)).tape(&tape.nodes, &kept)?;
        }
    }
    parse_tape(tape)
}

/// As if it had been sent, so that every limit applies.
fn parse_tape<T: Contract>(tape: Tape) -> Result<T, ContractError> {
    let text = canonical(&tape.nodes, tape.root());
    drop(tape);
    T::parse(text.as_bytes())
}
