//! The state that checks share while they run over one tape.

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::ahead::Aside;
use super::error::{ContractError, ContractErrorCode, DIGITS, MISSING};
use super::limits::UNLIMITED;
use super::memo::Results;
use super::report::Report;
use super::tape::{Children, Json, Node, index_of, is_same_key};

/// Run quietly, a check gives `false` at its first failure. Run reporting, it records every failure and gives `true`.
pub type Check = fn(&mut Checker, &Node) -> bool;

pub struct Checker<'a> {
    pub nodes: &'a [Node<'a>],
    pub quiet: bool,
    /// The version that the nearest enclosing document declares.
    pub version: u32,
    /// Grows with every failure while reporting.
    pub failures: usize,
    /// A count that is read before and after a check that never fails.
    pub tally: u32,
    pub steps_left: Cell<i64>,
    pub is_metered: bool,
    pub memo: Vec<Results>,
    /// What rewrites have asked for, each with the index of its node.
    pub edits: Vec<(usize, Edit)>,
    /// The context of a transition, and the state that it asks for.
    pub arguments: Option<&'a [Checker<'a>; 2]>,
    pub indexes: OnceCell<Box<Indexes>>,
    pub aside: Option<Box<Aside>>,
    /// By node, what it has been converted to. Empty until one is.
    pub decoded: Vec<Option<Box<dyn Any>>>,
    /// A value didn't fit the type that was built from it.
    pub misfit: bool,
    /// The index of the member that a union has added to the record that is being built.
    pub mark: usize,
    /// A second tape of the same text, which has `false` for each number that its double doesn't spell.
    pub spelling: &'a [Node<'a>],
    report: Option<Box<Report<'a>>>,
}

/// What a checker has worked out about its tape.
#[derive(Default)]
pub struct Indexes {
    /// By the start of a long list or object, the indexes of its children, in the order of their keys.
    pub children: RefCell<BTreeMap<u32, Rc<[u32]>>>,
    pub hashes: RefCell<Vec<u64>>,
}

/// The keys that lead from a node to a member.
pub type Path = &'static [&'static str];

pub enum Edit {
    /// Removes the node.
    Drop,
    /// Sets a member of the node, or removes it.
    Member(Path, Option<serde_json::Value>),
    /// Sets a member of the node to the value of the node with this index.
    Copy(Path, usize),
    Round,
}

impl<'a> Checker<'a> {
    #[inline]
    pub fn new(nodes: &'a [Node<'a>]) -> Self {
        Self {
            nodes,
            quiet: true,
            version: u32::MAX,
            failures: 0,
            tally: 0,
            steps_left: Cell::new(UNLIMITED),
            is_metered: false,
            memo: Vec::new(),
            edits: Vec::new(),
            arguments: None,
            indexes: OnceCell::new(),
            aside: None,
            decoded: Vec::new(),
            misfit: false,
            mark: 0,
            spelling: &[],
            report: None,
        }
    }

    #[inline]
    pub fn root(&self) -> &'a Node<'a> {
        &self.nodes[0]
    }

    /// Runs a check on the root, reporting. Any issue makes a failure with this code.
    pub fn stage(&mut self, code: ContractErrorCode, check: Check) -> Result<(), ContractError> {
        self.reporting(code, &|cx| check(cx, cx.root()))
    }

    /// Does a reporting run. One that finds very many issues is done again, for those that will be listed.
    pub fn reporting(&mut self, code: ContractErrorCode, run: &dyn Fn(&mut Self) -> bool) -> Result<(), ContractError> {
        let (failures, steps) = (self.failures, self.steps_left.get());
        self.report_once(run);
        if self.failures == failures {
            self.report = None;
            return Ok(());
        }
        if !self.overspends(0) && self.report().narrow() {
            self.steps_left.set(steps);
            self.report_once(run);
        }
        Err(ContractError { code, issues: self.report.take().map(|report| report.issues()).unwrap_or_default() })
    }

    fn report_once(&mut self, run: &dyn Fn(&mut Self) -> bool) {
        self.memo.retain(|results| results.quiet);
        self.edits.clear();
        self.quiet = false;
        run(self);
        self.quiet = true;
    }

    #[inline]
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

    /// Fails at each of the members that the object doesn't have. It lacks at least one, and their pointers are
    /// in order.
    #[cold]
    pub fn lacks(&mut self, object: &Node, at: &[&'static str]) -> bool {
        if !self.quiet {
            self.failures += 1;
            let index = index_of(self.nodes, object);
            self.report().record_absent(index, at, MISSING);
        }
        self.quiet
    }

    /// Fails, with the issues of a check that is known to find some.
    #[inline]
    pub fn explain(&mut self, node: &Node, check: Check) -> bool {
        !self.quiet && check(self, node)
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

    /// Fails if the node is a number whose text had more digits than its double holds.
    pub fn digits(&mut self, node: &Node) {
        if node.is_number() && matches!(self.spelling[index_of(self.nodes, node)].value, Json::Bool(false)) {
            self.fail(node, DIGITS.0, DIGITS.1);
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

    #[inline]
    pub fn children(&self, node: &Node) -> Children<'a> {
        Children::of(self.nodes, node)
    }

    #[inline]
    #[allow(clippy::manual_find, reason = "`find` is far slower without optimisation")]
    pub fn get(&self, object: &Node, key: &str) -> Option<&'a Node<'a>> {
        for member in self.children(object) {
            if is_same_key(member.key, key) {
                return Some(member);
            }
        }
        None
    }

    /// Runs a check on each item or member.
    #[inline(always)]
    pub fn each(&mut self, parent: &Node, check: Check) -> bool {
        for child in self.children(parent) {
            if !check(self, child) {
                return false;
            }
        }
        true
    }

    /// Whether from `min` to `max` items pass the check.
    pub fn count_between(&mut self, list: &Node, min: u32, max: u32, check: Check) -> bool {
        let (mut count, may_exceed) = (0, list.count() > max);
        for item in self.children(list) {
            if count > max || (count >= min && !may_exceed) {
                break;
            }
            count += self.passes(item, check) as u32;
        }
        min <= count && count <= max
    }
}

/// Unoptimised, each `+=` would take stack of its own, and a check may have thousands.
#[inline]
pub fn count(found: &mut usize) {
    *found += 1;
}

#[inline]
pub fn exactly_one(results: &[bool]) -> bool {
    results.iter().filter(|&&result| result).count() == 1
}
