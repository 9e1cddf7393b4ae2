//! Collects the issues at the 100 least paths. Paths are compared on the tape, and spelt out only at the end.

use std::cmp::Ordering;
use std::ops::Range;

use super::canonical::digits_of;
use super::error::{ContractIssue, Issue};
use super::tape::{Children, Node, index_of};

const MAX_ISSUES: usize = 100;

pub struct Report<'a> {
    nodes: &'a [Node<'a>],
    links: Vec<Link>,
    any_sealed: bool,
    /// In the order of their paths.
    kept: Vec<(Place, Vec<Issue>)>,
    /// Nodes whose paths are known to come too late, so that many failures under one long key cost one comparison.
    beyond: Range<usize>,
}

/// How a node hangs in its parent.
#[derive(Clone, Copy, Default)]
struct Link {
    parent: u32,
    position: u32,
    sealed: bool,
}

/// The path of a node, followed by an escaped JSON Pointer.
#[derive(Clone, Copy)]
struct Place {
    node: usize,
    suffix: &'static str,
}

pub enum Step<'a> {
    Key(&'a str),
    Position(usize),
}

impl<'a> Report<'a> {
    pub fn new(nodes: &'a [Node<'a>]) -> Self {
        let mut links = vec![Link::default(); nodes.len()];
        for (parent, node) in nodes.iter().enumerate() {
            for (position, child) in Children::of(nodes, node).enumerate() {
                links[index_of(nodes, child)] =
                    Link { parent: parent as u32, position: position as u32, sealed: false };
            }
        }
        Self { nodes, links, any_sealed: false, kept: Vec::new(), beyond: 0..0 }
    }

    /// From now on, issues below the node are recorded at the node.
    pub fn seal(&mut self, node: usize) {
        self.links[node].sealed = true;
        self.any_sealed = true;
    }

    pub fn record(&mut self, node: usize, suffix: &'static str, issue: Issue) {
        let seals = self.ancestry(node).take_while(|_| self.any_sealed).filter(|&node| self.links[node].sealed);
        let place = seals.last().map_or(Place { node, suffix }, |node| Place { node, suffix: "" });
        if self.beyond.contains(&place.node) {
            return;
        }
        if let Some((Ordering::Less, fork)) = self.kept.get(MAX_ISSUES - 1).map(|last| self.compare(last.0, place)) {
            let span = fork.map(|node| self.nodes[node].span()).unwrap_or_default();
            self.beyond = span.start as usize..span.end as usize;
            return;
        }
        match self.kept.binary_search_by(|(kept, _)| self.compare(*kept, place).0) {
            Ok(index) if self.kept[index].1.contains(&issue) => {}
            Ok(index) => self.kept[index].1.push(issue),
            Err(index) => {
                self.kept.insert(index, (place, vec![issue]));
                self.kept.truncate(MAX_ISSUES);
            }
        }
    }

    /// Hands over the issues recorded so far. Seals stay.
    pub fn take(&mut self) -> Vec<ContractIssue> {
        let mut all = Vec::new();
        self.beyond = 0..0;
        for (place, mut issues) in std::mem::take(&mut self.kept) {
            issues.sort_unstable();
            if let Some(&wrong_type) = issues.iter().find(|(keyword, _)| *keyword == "type") {
                issues = vec![wrong_type];
            }
            for (keyword, message) in issues.into_iter().take(MAX_ISSUES - all.len()) {
                all.push(ContractIssue { path: self.path(0, place), keyword, message: message.to_owned() });
            }
        }
        all
    }

    /// From the root down to the node.
    pub fn steps_to(&self, node: usize) -> Vec<Step<'a>> {
        let mut steps: Vec<_> = self.ancestry(node).filter(|&node| node > 0).map(|node| self.step(node)).collect();
        steps.reverse();
        steps
    }

    fn step(&self, node: usize) -> Step<'a> {
        if self.nodes[self.parent(node)].is_array() {
            Step::Position(self.links[node].position as usize)
        } else {
            Step::Key(self.nodes[node].key)
        }
    }

    fn parent(&self, node: usize) -> usize {
        self.links[node].parent as usize
    }

    /// From the node up to the root.
    fn ancestry(&self, node: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(node), |&node| (node > 0).then(|| self.parent(node)))
    }

    /// By the UTF-8 bytes of their paths. Also gives the ancestor of `b` whose own key or position decided, if any.
    fn compare(&self, a: Place, b: Place) -> (Ordering, Option<usize>) {
        let (mut left, mut right) = (a.node, b.node);
        let (mut left_fork, mut right_fork) = (None, None);
        while left != right {
            // A parent stands before its children, so the later node is never the common ancestor.
            if left > right {
                (left_fork, left) = (Some(left), self.parent(left));
            } else {
                (right_fork, right) = (Some(right), self.parent(right));
            }
        }
        let at_fork = match (left_fork, right_fork) {
            (None, None) => return (a.suffix.cmp(b.suffix), None),
            (Some(x), Some(y)) => self.bytes(x, a, &mut [0; 20]).cmp(self.bytes(y, b, &mut [0; 20])),
            (None, _) if a.suffix.is_empty() => Ordering::Less,
            (_, None) if b.suffix.is_empty() => Ordering::Greater,
            _ => Ordering::Equal,
        };
        if at_fork.is_eq() { (self.path(left, a).cmp(&self.path(left, b)), None) } else { (at_fork, right_fork) }
    }

    /// The bytes that `node` adds to the path of `place`, with the next slash if the path goes on.
    fn bytes<'s>(&'s self, node: usize, place: Place, buffer: &'s mut [u8; 20]) -> impl Iterator<Item = u8> + 's {
        let name = match self.step(node) {
            Step::Key(key) => key.as_bytes(),
            Step::Position(position) => digits_of(position as u64, buffer),
        };
        let escaped = name.iter().flat_map(|byte| match byte {
            b'~' => b"~0",
            b'/' => b"~1",
            _ => std::slice::from_ref(byte),
        });
        escaped.copied().chain((node != place.node || !place.suffix.is_empty()).then_some(b'/'))
    }

    /// The pointer from the node `from` down to `place`.
    fn path(&self, from: usize, place: Place) -> String {
        let mut path = String::new();
        self.write_path(from, place.node, &mut path);
        path + place.suffix
    }

    fn write_path(&self, from: usize, node: usize, path: &mut String) {
        if node == from {
            return;
        }
        self.write_path(from, self.parent(node), path);
        path.push('/');
        match self.step(node) {
            Step::Key(key) if key.contains(['~', '/']) => path.push_str(&key.replace('~', "~0").replace('/', "~1")),
            Step::Key(key) => path.push_str(key),
            Step::Position(position) => {
                path.extend(digits_of(position as u64, &mut [0; 20]).iter().copied().map(char::from))
            }
        }
    }
}
