//! A document with edits applied. What they leave alone stays on its tape.

use std::borrow::Cow;

use serde_json::Value;

use super::checker::Edit;
use super::codec::value_of;
use super::error::ContractError;
use super::kept::Kept;
use super::sink::Sink;
use super::tape::{Children, Json, Node, Tape, index_of};
use super::writer::Writer;

pub enum Draft<'a> {
    /// A removed item leaves a gap until the end, so that positions hold.
    Gap,
    /// The index of a node.
    Untouched(usize),
    Whole(Value),
    List(Vec<Draft<'a>>),
    /// In the order of the keys.
    Object(Vec<Member<'a>>),
}

type Member<'a> = (Cow<'a, str>, Draft<'a>);

/// By node: the index of its parent, and its position there.
fn links_of(nodes: &[Node]) -> Vec<(u32, u32)> {
    let mut links = vec![(0, 0); nodes.len()];
    for (parent, node) in nodes.iter().enumerate() {
        for (position, child) in Children::of(nodes, node).enumerate() {
            links[index_of(nodes, child)] = (parent as u32, position as u32);
        }
    }
    links
}

fn find(members: &[Member], key: &str) -> Result<usize, usize> {
    members.binary_search_by(|member| (*member.0).cmp(key))
}

impl<'a> Draft<'a> {
    /// Applies the edits in order.
    pub fn of(nodes: &[Node<'a>], edits: Vec<(usize, Edit)>) -> Self {
        let links = links_of(nodes);
        let mut root = Draft::Untouched(0);
        for (node, edit) in edits {
            let Some(target) = root.at(node, nodes, &links) else { continue };
            match edit {
                Edit::Drop => *target = Draft::Gap,
                Edit::Member(path, value) => target.set(path, value.map_or(Draft::Gap, Draft::Whole), nodes),
                Edit::Copy(path, source) => target.set(path, Draft::Untouched(source), nodes),
                Edit::Round => {}
            }
        }
        root
    }

    /// What now has the path of a node. An earlier edit may have removed or replaced what a later one points into.
    fn at(&mut self, node: usize, nodes: &[Node<'a>], links: &[(u32, u32)]) -> Option<&mut Self> {
        if node == 0 {
            return Some(self);
        }
        let (parent, position) = (links[node].0 as usize, links[node].1 as usize);
        match self.at(parent, nodes, links)?.open(nodes) {
            Draft::Object(members) if nodes[parent].is_object() => {
                find(members, nodes[node].key).ok().map(|at| &mut members[at].1)
            }
            Draft::List(items) if nodes[parent].is_array() => items.get_mut(position),
            _ => None,
        }
    }

    /// Setting a member creates the objects that are absent on the way to it, and removing one doesn't.
    fn set(&mut self, path: &[&'a str], member: Self, nodes: &[Node<'a>]) {
        let [key, rest @ ..] = path else { return *self = member };
        let Draft::Object(members) = self.open(nodes) else { return };
        let is_removal = matches!(member, Draft::Gap);
        let at = match find(members, key) {
            Ok(at) => at,
            Err(_) if is_removal => return,
            Err(at) => {
                // Millions of small objects may each gain a member.
                members.reserve_exact(1);
                members.insert(at, ((*key).into(), Draft::Gap));
                at
            }
        };
        let inner = &mut members[at].1;
        if matches!(inner, Draft::Gap) && !is_removal {
            *inner = Draft::Object(Vec::new());
        }
        inner.set(rest, member, nodes);
    }

    fn open(&mut self, nodes: &[Node<'a>]) -> &mut Self {
        match self {
            Draft::Untouched(list) if nodes[*list].is_array() => {
                let items = Children::of(nodes, &nodes[*list]).map(|item| Draft::Untouched(index_of(nodes, item)));
                *self = Draft::List(items.collect());
            }
            Draft::Untouched(object) if nodes[*object].is_object() => {
                let mut members = Vec::with_capacity(nodes[*object].count() as usize);
                for member in Children::of(nodes, &nodes[*object]).map(|member| index_of(nodes, member)) {
                    members.push((nodes[member].key.into(), Draft::Untouched(member)));
                }
                *self = Draft::object(members);
            }
            Draft::Whole(Value::Array(items)) => *self = Draft::List(items.drain(..).map(Draft::Whole).collect()),
            Draft::Whole(Value::Object(members)) => {
                let members = std::mem::take(members).into_iter();
                *self = Draft::object(members.map(|(key, value)| (key.into(), Draft::Whole(value))).collect());
            }
            _ => {}
        }
        self
    }

    fn object(mut members: Vec<Member<'a>>) -> Self {
        members.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Draft::Object(members)
    }

    /// `None` if it was removed.
    pub fn into_value(self, nodes: &[Node]) -> Option<Value> {
        match self {
            Draft::Gap => None,
            Draft::Untouched(node) => Some(value_of(nodes, &nodes[node])),
            Draft::Whole(value) => Some(value),
            Draft::List(items) => Some(items.into_iter().filter_map(|item| item.into_value(nodes)).collect()),
            Draft::Object(members) => {
                Some(members.into_iter().filter_map(|(key, draft)| Some((key, draft.into_value(nodes)?))).collect())
            }
        }
    }

    /// A tape takes far less memory than a `Value` does. A removed root is `null`.
    pub fn tape<'t>(&'t self, nodes: &[Node<'t>], kept: &'t Kept) -> Result<Tape<'t>, ContractError> {
        let mut out = Writer::empty(kept);
        self.write("", nodes, &mut out);
        if out.tape.nodes.is_empty() {
            out.push("", Json::Null);
        }
        if out.too_deep { Err(ContractError::too_deep()) } else { Ok(out.tape) }
    }

    fn write<'t>(&'t self, key: &'t str, nodes: &[Node<'t>], out: &mut Writer<'t>) {
        match self {
            Draft::Gap => {}
            Draft::Untouched(node) => copy(key, nodes, *node, out),
            Draft::Whole(value) => out.value::<_, ()>(key, value),
            Draft::List(items) => {
                let Some(list) = out.open(key) else { return };
                items.iter().for_each(|item| item.write("", nodes, out));
                out.close_list(list);
            }
            Draft::Object(members) => {
                let Some(object) = out.open(key) else { return };
                members.iter().for_each(|(key, member)| member.write(key, nodes, out));
                out.close_unsorted(object);
            }
        }
    }
}

fn copy<'t>(key: &'t str, nodes: &[Node<'t>], index: usize, out: &mut Writer<'t>) {
    let node = &nodes[index];
    if !node.is_array() && !node.is_object() {
        return out.push(key, node.value);
    }
    let Some(open) = out.open(key) else { return };
    for child in Children::of(nodes, node) {
        let child = index_of(nodes, child);
        copy(nodes[child].key, nodes, child, out);
    }
    if node.is_array() { out.close_list(open) } else { out.close_unsorted(open) }
}
