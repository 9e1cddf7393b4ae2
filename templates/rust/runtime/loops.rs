//! The operations of rules that visit a whole list or object.

use std::rc::Rc;

use super::checker::Checker;
use super::hashing::{Hasher, Table};
use super::rules::Term;

/// A document's list of up to this many items is searched as it is.
const FEW_ITEMS: u32 = 8;

/// The distinct items of a list, in order.
pub struct Index<'a> {
    items: Vec<Term<'a>>,
    positions: Table,
}

impl<'a> Index<'a> {
    fn of(list: &Term<'a>) -> Option<Self> {
        let (hasher, mut items, mut positions) = (Hasher::get(), Vec::new(), Table::with_room(list.count()?));
        for item in list.items()? {
            if positions.insert(item.hash(hasher), items.len(), &|other| item.same(&items[other], true)) {
                items.push(item);
            }
        }
        Some(Self { items, positions })
    }

    pub fn contains(&self, item: &Term) -> bool {
        self.positions.contains(item.hash(Hasher::get()), &|other| item.same(&self.items[other], true))
    }
}

impl<'a> Term<'a> {
    /// Each turn spends `steps` first.
    pub fn all(self, cx: &Checker, steps: u64, body: impl Fn(Self) -> Self) -> Self {
        self.quantify(false, cx, steps, &body)
    }

    pub fn exists(self, cx: &Checker, steps: u64, body: impl Fn(Self) -> Self) -> Self {
        self.quantify(true, cx, steps, &body)
    }

    fn quantify(self, decisive: bool, cx: &Checker, steps: u64, body: &dyn Fn(Self) -> Self) -> Self {
        let mut result = Term::Bool(!decisive);
        // Where turns are counted, their order must be the same in every language.
        let is_whole = self.turns(steps > 0, &mut |item| {
            if cx.overspends(steps) {
                result = Term::Error;
                return false;
            }
            result = std::mem::replace(&mut result, Term::Error).join(decisive, body(item));
            !matches!(result, Term::Bool(value) if value == decisive)
        });
        if is_whole.is_some() { result } else { Term::Error }
    }

    pub fn transform(self, cx: &Checker, steps: u64, body: impl Fn(Self) -> Self) -> Self {
        self.gather(cx, steps, &|item| Some(body(item)))
    }

    pub fn filter(self, cx: &Checker, steps: u64, body: impl Fn(Self) -> Self) -> Self {
        self.gather(cx, steps, &|item| match body(item.clone()) {
            Term::Bool(is_kept) => is_kept.then_some(item),
            _ => Some(Term::Error),
        })
    }

    /// The list of what the turns give, unless one gives an error.
    fn gather(self, cx: &Checker, steps: u64, turn: &dyn Fn(Self) -> Option<Self>) -> Self {
        let mut results = Vec::new();
        let is_whole = self.turns(true, &mut |item| {
            if cx.overspends(steps) {
                return false;
            }
            results.extend(turn(item));
            !matches!(results.last(), Some(Term::Error))
        });
        if is_whole == Some(true) { Term::List(results.into()) } else { Term::Error }
    }

    /// Hands `turn` each item or key until it gives `false`, and gives whether it never did. `None` for a scalar.
    fn turns(&self, in_order: bool, turn: &mut dyn FnMut(Self) -> bool) -> Option<bool> {
        Some(match self {
            Term::Stored(document, list) if list.is_array() => {
                document.children(list).all(|item| turn(Term::of(document, item)))
            }
            Term::Stored(document, object) if in_order => {
                document.in_key_order(object).iter().all(|&at| turn(Term::text(document.nodes[at as usize].key)))
            }
            Term::Stored(document, object) => document.children(object).all(|member| turn(Term::text(member.key))),
            Term::List(items) => items.iter().all(|item| turn(item.clone())),
            Term::Map(entries) => {
                let mut keys: Vec<_> = entries.iter().map(|entry| entry.0).collect();
                keys.sort_unstable();
                keys.into_iter().all(|key| turn(Term::text(key)))
            }
            _ => return None,
        })
    }

    pub fn min(self) -> Self {
        self.extreme(Term::less)
    }

    pub fn max(self) -> Self {
        self.extreme(|item, best| best.less(item))
    }

    fn extreme(self, beats: fn(Self, Self) -> Self) -> Self {
        let better = |best: Self, item: Self| beats(item.clone(), best.clone()).choose(|| item, || best);
        self.items().and_then(|items| items.reduce(better)).unwrap_or(Term::Error)
    }

    pub fn is_sorted(&self) -> Self {
        let Some((earlier, later)) = self.items().zip(self.items()) else { return Term::Error };
        let mut falls = later.skip(1).zip(earlier).map(|(item, before)| item.less(before));
        falls.find(|fall| !matches!(fall, Term::Bool(false))).map_or(Term::Bool(true), Term::negate)
    }

    pub fn distinct(self) -> Self {
        Index::of(&self).map_or(Term::Error, |index| Term::List(index.items.into()))
    }

    /// Made ready for many uses of `within`. An object indexes itself.
    pub fn indexed(self) -> Self {
        if matches!(self, Term::Stored(_, node) if node.count() <= FEW_ITEMS) {
            return self;
        }
        Index::of(&self).map_or(self, |index| Term::Index(Rc::new(index)))
    }

    fn hash(&self, hasher: Hasher) -> u64 {
        match self {
            Term::Stored(document, node) => document.hash_of(hasher, node),
            Term::List(items) => hasher.list(items.iter().map(|item| item.hash(hasher))),
            Term::Map(entries) => hasher.object(entries.iter().map(|(key, value)| (*key, value.hash(hasher)))),
            Term::Time(instant) => hasher.integer(*instant),
            _ => self.scalar().map_or(0, |node| hasher.scalar(&node)),
        }
    }

    /// Spends a step on each value in it, and one on each four bytes of each string and key.
    pub fn weighed(self, cx: &Checker) -> Self {
        if cx.overspends(0) || cx.overspends(self.weight()) { Term::Error } else { self }
    }

    fn weight(&self) -> u64 {
        let of_text = |text: &str| text.len() as u64 / 4;
        match self {
            Term::Error => 0,
            Term::Str(text) => 1 + of_text(text),
            Term::Stored(document, node) => {
                let inside = document.children(node).0.iter();
                inside.fold(1, |sum, node| sum + 1 + of_text(node.key) + of_text(node.text()))
            }
            _ => self.entries().fold(1, |sum, (key, item)| sum + of_text(key) + item.weight()),
        }
    }
}
