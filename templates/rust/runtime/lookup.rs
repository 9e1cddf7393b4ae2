//! Finds members and items for rules, which may ask for many of them in one long list or object.

use super::checker::Checker;
use super::tape::{Node, index_of};

/// Past this many children, a list or object is indexed the first time that a rule looks into it.
const FEW_CHILDREN: u32 = 32;

/// A checker, without the lifetime of its tape.
pub trait Document {
    fn nodes(&self) -> &[Node<'_>];
    fn member(&self, object: &Node, key: &str) -> Option<&Node<'_>>;
    fn item(&self, list: &Node, position: usize) -> Option<&Node<'_>>;
}

impl Document for Checker<'_> {
    fn nodes(&self) -> &[Node<'_>] {
        self.nodes
    }

    fn member(&self, object: &Node, key: &str) -> Option<&Node<'_>> {
        if object.count() <= FEW_CHILDREN {
            return self.get(object, key);
        }
        self.look_up(object, |children| children.binary_search_by_key(&key, |&i| self.nodes[i as usize].key).ok())
    }

    fn item(&self, list: &Node, position: usize) -> Option<&Node<'_>> {
        if list.count() <= FEW_CHILDREN {
            self.children(list).nth(position)
        } else {
            self.look_up(list, |_| Some(position))
        }
    }
}

impl<'a> Checker<'a> {
    fn look_up(&self, parent: &Node, find: impl FnOnce(&[u32]) -> Option<usize>) -> Option<&'a Node<'a>> {
        let mut lookup = self.lookup.borrow_mut();
        let children = lookup.entry(parent.span().start).or_insert_with(|| {
            let mut children: Vec<_> = self.children(parent).map(|child| index_of(self.nodes, child) as u32).collect();
            children.sort_by_key(|&child| self.nodes[child as usize].key);
            children
        });
        self.nodes.get(*children.get(find(children)?)? as usize)
    }
}
