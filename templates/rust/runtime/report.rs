//! Collects the issues at the 100 least paths. A failure only marks its node, so millions of them cost little however
//! deep they lie. Paths are put in order at the end, from the root down.

use std::borrow::Cow;

use super::error::{ContractIssue, Issue};
use super::tape::{Children, Node, index_of};

const MAX_ISSUES: usize = 100;
/// Each path repeats the keys above it, so one long key would otherwise fill gigabytes.
const MAX_PATH_BYTES: usize = 1 << 20;
/// A first run that finds more than this stops logging them.
const MAX_LOGGED: usize = 1000;

/// The marks of a node: it has an issue at its own path; at a pointer from it; at or from a node inside it.
const OWN: u8 = 1;
const POINTED: u8 = 2;
const INSIDE: u8 = 4;

pub struct Report<'a> {
    nodes: &'a [Node<'a>],
    marks: Vec<u8>,
    /// By node, one more than the index of the outermost sealed node around it. Empty until one is sealed.
    sealed_by: Vec<u32>,
    /// Each issue with its node, and an escaped JSON Pointer from there. In order, without repeats.
    log: Vec<(usize, &'static str, Issue)>,
    logging: Logging,
}

enum Logging {
    Everything,
    Overflowed,
    /// By node, whether it may have one of the least paths.
    Only(Vec<bool>),
}

/// The paths that have their next part in common.
struct Branch<'a> {
    /// With its slash, if they go on.
    part: Cow<'a, str>,
    /// A pointer may lead where there is none.
    node: Option<usize>,
    pending: Vec<Pending>,
}

/// An issue, and what is left of its pointer.
type Pending = (&'static str, Issue);

impl<'a> Report<'a> {
    pub fn new(nodes: &'a [Node<'a>]) -> Self {
        let marks = vec![0; nodes.len()];
        Self { nodes, marks, sealed_by: Vec::new(), log: Vec::new(), logging: Logging::Everything }
    }

    /// From now on, issues below the node are recorded at the node.
    pub fn seal(&mut self, node: usize) {
        if self.sealed_by.is_empty() {
            self.sealed_by = vec![0; self.nodes.len()];
        }
        if self.sealed_by[node] == 0 {
            self.sealed_by[node..=node + self.nodes[node].descendants()].fill(node as u32 + 1);
        }
    }

    #[inline(always)]
    fn is_sealed(&self, node: usize) -> bool {
        !self.sealed_by.is_empty() && self.sealed_by[node] != 0
    }

    pub fn record(&mut self, node: usize, at: &'static str, issue: Issue) {
        let (node, at) = if self.is_sealed(node) { (self.sealed_by[node] as usize - 1, "") } else { (node, at) };
        if self.mark(node, if at.is_empty() { OWN } else { POINTED }) {
            if let Err(place) = self.log.binary_search(&(node, at, issue)) {
                self.log.insert(place, (node, at, issue));
            }
            if self.log.len() > MAX_LOGGED && matches!(self.logging, Logging::Everything) {
                self.logging = Logging::Overflowed;
            }
        }
    }

    /// Records the issue at each of the pointers, which are in order, that leads to no member. At least one does not.
    pub fn record_absent(&mut self, object: usize, pointers: &[&'static str], issue: Issue) {
        if pointers.len() == 1 || self.is_sealed(object) {
            return self.record(object, pointers[0], issue);
        }
        if !self.mark(object, POINTED) {
            return;
        }
        let mut present = vec![false; pointers.len()];
        for member in Children::of(self.nodes, &self.nodes[object]) {
            let key = escaped(member.key);
            if let Ok(position) = pointers.binary_search_by(|pointer| pointer[1..].cmp(&key)) {
                present[position] = true;
            }
        }
        for (pointer, _) in pointers.iter().zip(present).filter(|(_, present)| !present).take(MAX_ISSUES) {
            self.record(object, pointer, issue);
        }
    }

    /// Gives whether the node's issues are logged.
    #[inline(always)]
    fn mark(&mut self, node: usize, mark: u8) -> bool {
        if matches!(&self.logging, Logging::Only(wanted) if !wanted[node]) {
            return false;
        }
        self.marks[node] |= mark;
        !matches!(self.logging, Logging::Overflowed)
    }

    /// Forgets the issues so far, and keeps the seals.
    pub fn forget_issues(&mut self) {
        self.marks.fill(0);
        self.log.clear();
        if matches!(self.logging, Logging::Overflowed) {
            self.logging = Logging::Everything;
        }
    }

    /// If the log has overflowed, starts afresh for a second run that logs only what may be listed, and gives `true`.
    pub fn narrow(&mut self) -> bool {
        if !matches!(self.logging, Logging::Overflowed) {
            return false;
        }
        self.mark_holders();
        let mut wanted = vec![false; self.nodes.len()];
        wanted[0] = true;
        self.want_inside(0, &mut wanted, &mut 0);
        *self = Self { logging: Logging::Only(wanted), ..Self::new(self.nodes) };
        true
    }

    /// Wants nodes in the order of their paths, until they are sure to have 100 paths between them.
    fn want_inside(&self, parent: usize, wanted: &mut [bool], paths: &mut usize) {
        for Branch { part, node, .. } in self.least_branches(parent) {
            let Some(node) = node.filter(|_| *paths < MAX_ISSUES) else { return };
            wanted[node] = true;
            if part.ends_with('/') && self.marks[node] & INSIDE != 0 {
                self.want_inside(node, wanted, paths);
            } else {
                *paths += 1;
            }
        }
    }

    fn mark_holders(&mut self) {
        let (mut index, mut next_marked) = (self.nodes.len(), usize::MAX);
        let marks = &mut self.marks[..];
        while index > 0 {
            index -= 1;
            let holds_marked = next_marked <= index + self.nodes[index].descendants();
            if marks[index] != 0 {
                next_marked = index;
            }
            if holds_marked {
                marks[index] |= INSIDE;
            }
        }
    }

    /// The first 100 ways from a node to issues inside it, in order.
    fn least_branches(&self, parent: usize) -> Vec<Branch<'a>> {
        let parent = &self.nodes[parent];
        let mut branches = Vec::new();
        let mut add = |part, node| branches.push(Branch { part, node: Some(node), pending: Vec::new() });
        // Positions with as many digits are in order already, so only the first of each length can be among the least.
        let mut by_length = [0; 10];
        for (position, child) in Children::of(self.nodes, parent).enumerate() {
            let node = index_of(self.nodes, child);
            let marks = self.marks[node];
            if marks == 0 {
                continue;
            }
            let name = if parent.is_array() {
                let alike = &mut by_length[(position as u32 | 1).ilog10() as usize];
                *alike += 1;
                if *alike > MAX_ISSUES {
                    continue;
                }
                Cow::Owned(position.to_string())
            } else {
                escaped(child.key)
            };
            if marks & (POINTED | INSIDE) != 0 {
                add(Cow::Owned([&name, "/"].concat()), node);
            }
            if marks & OWN != 0 {
                add(name, node);
            }
        }
        if branches.len() > MAX_ISSUES {
            branches.select_nth_unstable_by(MAX_ISSUES, |a, b| a.part.cmp(&b.part));
            branches.truncate(MAX_ISSUES);
        }
        branches.sort_unstable_by(|a, b| a.part.cmp(&b.part));
        branches
    }

    pub fn issues(mut self) -> Vec<ContractIssue> {
        self.mark_holders();
        let mut listed = Vec::new();
        self.list_at(Some(0), Vec::new(), "", &mut listed);
        self.list_below(Some(0), Vec::new(), &mut (String::with_capacity(64) + "/"), &mut listed);
        listed
    }

    fn logged(&self, node: Option<usize>) -> impl Iterator<Item = Pending> + '_ {
        let first = self.log.partition_point(|entry| Some(entry.0) < node);
        self.log[first..].iter().take_while(move |entry| Some(entry.0) == node).map(|&(_, at, issue)| (at, issue))
    }

    /// Lists the issues of one path.
    fn list_at(&self, node: Option<usize>, mut issues: Vec<Pending>, path: &str, listed: &mut Vec<ContractIssue>) {
        issues.extend(self.logged(node).filter(|(at, _)| at.is_empty()));
        issues.sort_unstable();
        issues.dedup();
        if let Some(&wrong_type) = issues.iter().find(|(_, (keyword, _))| *keyword == "type") {
            issues = vec![wrong_type];
        }
        for (_, (keyword, message)) in issues {
            if is_full(listed) {
                return;
            }
            listed.push(ContractIssue { path: path.to_owned(), keyword, message: message.to_owned() });
        }
    }

    /// Lists the issues of the paths that start with `path`, which ends in a slash.
    fn list_below(
        &self,
        node: Option<usize>,
        pending: Vec<Pending>,
        path: &mut String,
        listed: &mut Vec<ContractIssue>,
    ) {
        let mut branches = node.map(|node| self.least_branches(node)).unwrap_or_default();
        let own = self.logged(node).filter_map(|(at, issue)| Some((at.strip_prefix('/')?, issue)));
        for (at, issue) in own.chain(pending) {
            let (part, rest) = at.split_at(at.find('/').map_or(at.len(), |slash| slash + 1));
            let pending = (rest, issue);
            match branches.binary_search_by(|branch| (*branch.part).cmp(part)) {
                Ok(place) => branches[place].pending.push(pending),
                Err(place) => branches.insert(place, Branch { part: part.into(), node: None, pending: vec![pending] }),
            }
        }
        for Branch { part, node, pending } in branches {
            if is_full(listed) {
                return;
            }
            path.push_str(&part);
            if part.ends_with('/') {
                self.list_below(node, pending, path, listed);
            } else {
                self.list_at(node, pending, path, listed);
            }
            path.truncate(path.len() - part.len());
        }
    }
}

fn is_full(listed: &[ContractIssue]) -> bool {
    listed.len() == MAX_ISSUES || listed.iter().map(|issue| issue.path.len()).sum::<usize>() > MAX_PATH_BYTES
}

/// A key as a JSON Pointer spells it.
pub fn escaped(key: &str) -> Cow<'_, str> {
    if key.as_bytes().contains(&b'~') || key.as_bytes().contains(&b'/') {
        Cow::Owned(key.replace('~', "~0").replace('/', "~1"))
    } else {
        Cow::Borrowed(key)
    }
}
