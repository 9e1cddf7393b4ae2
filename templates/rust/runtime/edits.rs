//! Redaction, transitions and migration: each runs a rewrite, and applies the edits that it records to a copy.

use std::collections::BTreeMap;

use serde_json::Value;

use super::canonical::canonical;
use super::checker::{Check, Checker, Edit};
use super::codec::{Codec, value_of};
use super::contract::{Contract, Entry};
use super::error::{ContractError, ContractErrorCode};
use super::report::Step;
use super::scan::scan;
use super::tape::{Node, Tape};
use super::writer::Writer;

pub fn redact(value: &dyn Codec, entry: &Entry, rewrite: Check) -> Result<Value, ContractError> {
    let tape = entry.tape_of(value)?;
    edited(&mut Checker::new(&tape.nodes), ContractErrorCode::ValidationError, rewrite)
}

pub fn transition<T: Contract>(
    value: &T,
    to: &dyn Codec,
    context: Option<(&dyn Codec, &Entry)>,
    refuse: Check,
    effects: Check,
) -> Result<T, ContractError> {
    let value = T::ENTRY.tape_of(value)?;
    let context = match context {
        Some((context, entry)) => entry.tape_of(context)?.nodes,
        None => vec![Node::NULL],
    };
    let to = tape_of(to)?;
    let arguments = [Checker::new(&context), Checker::new(&to.nodes)];
    let mut cx = Checker::new(&value.nodes);
    cx.arguments = Some(&arguments);
    cx.stage(ContractErrorCode::TransitionRefused, refuse)?;
    parse_value(&edited(&mut cx, ContractErrorCode::TransitionRefused, effects)?)
}

pub fn migrate<T: Contract>(
    bytes: &[u8],
    gates: &[(ContractErrorCode, Check)],
    rewrites: &[Check],
) -> Result<T, ContractError> {
    let mut copies = String::new();
    let tape = scan(bytes, T::ENTRY.max_bytes, &mut copies)?;
    let mut cx = Checker::new(&tape.nodes);
    gates.iter().try_for_each(|&(code, check)| cx.stage(code, check))?;
    let Some((&first, later)) = rewrites.split_first() else { return parse_value(&value_of(cx.nodes, cx.root())) };
    let mut value = edited(&mut cx, ContractErrorCode::ValidationError, first)?;
    for &rewrite in later {
        let next = edited(&mut Checker::new(&tape_of(&value)?.nodes), ContractErrorCode::ValidationError, rewrite)?;
        value = next;
    }
    parse_value(&value)
}

fn tape_of(value: &dyn Codec) -> Result<Tape<'_>, ContractError> {
    let Writer { tape, too_deep, .. } = Writer::of(value);
    if too_deep { Err(ContractError::too_deep()) } else { Ok(tape) }
}

fn parse_value<T: Contract>(value: &Value) -> Result<T, ContractError> {
    let Tape { nodes, .. } = tape_of(value)?;
    T::parse(canonical(&nodes, &nodes[0]).as_bytes())
}

fn edited(cx: &mut Checker, code: ContractErrorCode, rewrite: Check) -> Result<Value, ContractError> {
    cx.stage(code, rewrite)?;
    let mut root = Draft::Whole(value_of(cx.nodes, cx.root()));
    for (node, edit) in std::mem::take(&mut cx.edits) {
        // An earlier edit may have removed or replaced what this one points into.
        let target =
            cx.report().steps_to(node).into_iter().try_fold(&mut root, |draft, step| match (draft.open(), step) {
                (Draft::Object(members), Step::Key(key)) => members.get_mut(key),
                (Draft::List(items), Step::Position(position)) => items.get_mut(position),
                _ => None,
            });
        match (target.map(Draft::open), edit) {
            (Some(target), Edit::Drop) => *target = Draft::Gap,
            (Some(Draft::Object(members)), Edit::Member(key, value)) => {
                members.insert(key.to_owned(), value.map_or(Draft::Gap, Draft::Whole));
            }
            _ => {}
        }
    }
    Ok(root.finish().unwrap_or_default())
}

/// A value under edit. A removed item leaves a gap until the end, so that positions hold.
enum Draft {
    Gap,
    Whole(Value),
    List(Vec<Draft>),
    Object(BTreeMap<String, Draft>),
}

impl Draft {
    fn open(&mut self) -> &mut Self {
        *self = match std::mem::replace(self, Draft::Gap) {
            Draft::Whole(Value::Array(items)) => Draft::List(items.into_iter().map(Draft::Whole).collect()),
            Draft::Whole(Value::Object(members)) => {
                Draft::Object(members.into_iter().map(|(key, value)| (key, Draft::Whole(value))).collect())
            }
            other => other,
        };
        self
    }

    fn finish(self) -> Option<Value> {
        match self {
            Draft::Gap => None,
            Draft::Whole(value) => Some(value),
            Draft::List(items) => Some(items.into_iter().filter_map(Draft::finish).collect()),
            Draft::Object(members) => {
                Some(members.into_iter().filter_map(|(key, draft)| Some((key, draft.finish()?))).collect())
            }
        }
    }
}
