//! Redaction, transitions and migration: each runs a rewrite, and applies the edits that it records to a copy.

use std::borrow::Cow;

use serde_json::Value;

use super::canonical::canonical;
use super::checker::{Check, Checker, Edit};
use super::codec::{Codec, value_of};
use super::contract::{Contract, Entry};
use super::error::{ContractError, ContractErrorCode};
use super::report::Step;
use super::scan::scan;
use super::tape::{Children, Node, Tape};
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
        Some((context, entry)) => entry.tape_of(context)?,
        None => tape_of(&())?,
    };
    let to = tape_of(to)?;
    let arguments = [Checker::new(&context.nodes), Checker::new(&to.nodes)];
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
    let tape = tape_of(value)?;
    T::parse(canonical(&tape.nodes, tape.root()).as_bytes())
}

fn edited(cx: &mut Checker, code: ContractErrorCode, rewrite: Check) -> Result<Value, ContractError> {
    cx.stage(code, rewrite)?;
    let nodes = cx.nodes;
    let mut root = Draft::Untouched(&nodes[0]);
    for (node, edit) in std::mem::take(&mut cx.edits) {
        // An earlier edit may have removed or replaced what this one points into.
        let target =
            cx.report().steps_to(node).into_iter().try_fold(&mut root, |draft, step| match (draft.open(nodes), step) {
                (Draft::Object(members), Step::Key(key)) => find(members, key).ok().map(|at| &mut members[at].1),
                (Draft::List(items), Step::Position(position)) => items.get_mut(position),
                _ => None,
            });
        match (target, edit) {
            (Some(target), Edit::Drop) => *target = Draft::Gap,
            (Some(target), Edit::Member(key, value)) => {
                let Draft::Object(members) = target.open(nodes) else { continue };
                let member = value.map_or(Draft::Gap, Draft::Whole);
                match find(members, key) {
                    Ok(at) => members[at].1 = member,
                    Err(at) => members.insert(at, (key.into(), member)),
                }
            }
            _ => {}
        }
    }
    Ok(root.finish(nodes).unwrap_or_default())
}

/// A value under edit. A removed item leaves a gap until the end, so that positions hold.
enum Draft<'a> {
    Gap,
    Untouched(&'a Node<'a>),
    Whole(Value),
    List(Vec<Draft<'a>>),
    /// In the order of the keys.
    Object(Vec<Member<'a>>),
}

type Member<'a> = (Cow<'a, str>, Draft<'a>);

fn find(members: &[Member], key: &str) -> Result<usize, usize> {
    members.binary_search_by(|member| (*member.0).cmp(key))
}

impl<'a> Draft<'a> {
    fn object(members: impl Iterator<Item = Member<'a>>) -> Self {
        let mut members: Vec<_> = members.collect();
        members.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Draft::Object(members)
    }

    fn open(&mut self, nodes: &'a [Node<'a>]) -> &mut Self {
        *self = match std::mem::replace(self, Draft::Gap) {
            Draft::Untouched(node) if node.is_array() => {
                Draft::List(Children::of(nodes, node).map(Draft::Untouched).collect())
            }
            Draft::Untouched(node) if node.is_object() => {
                Draft::object(Children::of(nodes, node).map(|member| (member.key.into(), Draft::Untouched(member))))
            }
            Draft::Whole(Value::Array(items)) => Draft::List(items.into_iter().map(Draft::Whole).collect()),
            Draft::Whole(Value::Object(members)) => {
                Draft::object(members.into_iter().map(|(key, value)| (key.into(), Draft::Whole(value))))
            }
            other => other,
        };
        self
    }

    fn finish(self, nodes: &[Node]) -> Option<Value> {
        match self {
            Draft::Gap => None,
            Draft::Untouched(node) => Some(value_of(nodes, node)),
            Draft::Whole(value) => Some(value),
            Draft::List(items) => Some(items.into_iter().filter_map(|item| item.finish(nodes)).collect()),
            Draft::Object(members) => {
                Some(members.into_iter().filter_map(|(key, draft)| Some((key, draft.finish(nodes)?))).collect())
            }
        }
    }
}
