//! The state that checks share while they run over one tape.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::error::{ContractError, ContractErrorCode};
use super::report::Report;
use super::tape::{Children, Node, index_of};

/// Run quietly, a check gives `false` at its first failure. Run reporting, it records every failure and gives `true`.
pub type Check = fn(&mut Checker, &Node) -> bool;

pub struct Checker<'a> {
    pub nodes: &'a [Node<'a>],
    /// The version that the nearest enclosing document declares.
    pub version: u32,
    /// Grows with every failure while reporting.
    pub failures: usize,
    /// What rewrites have asked for, each with the index of its node.
    pub edits: Vec<(usize, Edit)>,
    /// The context of a transition, and the state that it asks for.
    pub arguments: Option<&'a [Checker<'a>; 2]>,
    /// For rules: by the start of a long list or object, the indexes of its children, in the order of their keys.
    pub lookup: RefCell<BTreeMap<u32, Vec<u32>>>,
    /// A value didn't fit the type that was built from it.
    pub misfit: bool,
    quiet: bool,
    report: Option<Box<Report<'a>>>,
    /// For each node, the number of its latest memo, counting from 1.
    latest_memo: Vec<u32>,
    memos: Vec<Memo>,
}

pub enum Edit {
    /// Removes the node.
    Drop,
    /// Sets a member of the node, or removes it.
    Member(&'static str, Option<serde_json::Value>),
    Round,
}

struct Memo {
    check: u32,
    version: u32,
    quiet: bool,
    valid: bool,
    /// The number of the same node's previous memo.
    previous: u32,
}

impl<'a> Checker<'a> {
    #[inline]
    pub fn new(nodes: &'a [Node<'a>]) -> Self {
        Self {
            nodes,
            version: u32::MAX,
            failures: 0,
            edits: Vec::new(),
            arguments: None,
            lookup: RefCell::default(),
            misfit: false,
            quiet: true,
            report: None,
            latest_memo: Vec::new(),
            memos: Vec::new(),
        }
    }

    #[inline]
    pub fn root(&self) -> &'a Node<'a> {
        &self.nodes[0]
    }

    /// Runs a check on the root, reporting. Any issue makes a failure with this code.
    pub fn stage(&mut self, code: ContractErrorCode, check: Check) -> Result<(), ContractError> {
        let failures = self.failures;
        self.quiet = false;
        check(self, self.root());
        self.quiet = true;
        if self.failures == failures { Ok(()) } else { Err(ContractError { code, issues: self.report().take() }) }
    }

    pub fn report(&mut self) -> &mut Report<'a> {
        self.report.get_or_insert_with(|| Box::new(Report::new(self.nodes)))
    }

    /// Gives `true` if the check should stop.
    #[cold]
    pub fn fail(&mut self, node: &Node, keyword: &'static str, message: &'static str) -> bool {
        self.quiet || self.fail_at(node, "", keyword, message)
    }

    /// Like `fail`, at an escaped JSON Pointer from the node.
    #[cold]
    pub fn fail_at(&mut self, node: &Node, at: &'static str, keyword: &'static str, message: &'static str) -> bool {
        if !self.quiet {
            self.failures += 1;
            let index = index_of(self.nodes, node);
            self.report().record(index, at, (keyword, message));
        }
        self.quiet
    }

    #[inline]
    pub fn seal(&mut self, node: &Node) {
        if !self.quiet {
            let index = index_of(self.nodes, node);
            self.report().seal(index);
        }
    }

    pub fn edit(&mut self, node: &Node, edit: Edit) {
        self.edits.push((index_of(self.nodes, node), edit));
    }

    #[inline]
    pub fn round(&mut self, node: &Node) {
        if node.value.is_wide() {
            self.edit(node, Edit::Round);
        }
    }

    #[inline]
    pub fn passes(&mut self, node: &Node, check: Check) -> bool {
        let quiet = std::mem::replace(&mut self.quiet, true);
        let valid = check(self, node);
        self.quiet = quiet;
        valid
    }

    #[inline]
    pub fn under_version(&mut self, version: u32, node: &Node, check: Check) -> bool {
        let outer = std::mem::replace(&mut self.version, version);
        let result = check(self, node);
        self.version = outer;
        result
    }

    /// Runs the check numbered `id` at most once in each mode for each list or object and version.
    pub fn memoised(&mut self, id: u32, node: &Node, check: Check) -> bool {
        if !node.is_array() && !node.is_object() {
            return check(self, node);
        }
        self.latest_memo.resize(self.nodes.len(), 0);
        let (index, version, quiet) = (index_of(self.nodes, node), self.version, self.quiet);
        let mut number = self.latest_memo[index];
        while let Some(memo) = self.memos.get((number as usize).wrapping_sub(1)) {
            if (memo.check, memo.version, memo.quiet) == (id, version, quiet) {
                self.failures += usize::from(!quiet && !memo.valid);
                return memo.valid || !quiet;
            }
            number = memo.previous;
        }
        let failures = self.failures;
        let result = check(self, node);
        let valid = result && self.failures == failures;
        self.memos.push(Memo { check: id, version, quiet, valid, previous: self.latest_memo[index] });
        self.latest_memo[index] = self.memos.len() as u32;
        result
    }

    #[inline]
    pub fn children(&self, node: &Node) -> Children<'a> {
        Children::of(self.nodes, node)
    }

    #[inline]
    pub fn get(&self, object: &Node, key: &str) -> Option<&'a Node<'a>> {
        self.children(object).find(|member| member.key == key)
    }

    /// Whether from `min` to `max` items pass the check.
    pub fn count_between(&mut self, list: &Node, min: u32, max: u32, check: Check) -> bool {
        let mut count = 0;
        for item in self.children(list) {
            if count > max || (count >= min && max >= list.count()) {
                break;
            }
            count += u32::from(self.passes(item, check));
        }
        (min..=max).contains(&count)
    }
}

#[inline]
pub fn exactly_one(results: &[bool]) -> bool {
    results.iter().filter(|&&result| result).count() == 1
}
