//! Finds members and items for checks that may ask for many of them in one long list or object.

use std::cell::RefMut;
use std::rc::Rc;

use super::checker::{Checker, Indexes};
use super::tape::{Node, index_of};

/// Past this many children, a list or object is indexed the first time that a check looks into it.
const FEW_CHILDREN: u32 = 32;

impl<'a> Checker<'a> {
    pub fn member(&self, object: &Node, key: &str) -> Option<&'a Node<'a>> {
        if object.count() <= FEW_CHILDREN {
            return self.get(object, key);
        }
        let members = self.in_key_order(object);
        let found = members.binary_search_by_key(&key, |&member| self.nodes[member as usize].key).ok()?;
        Some(&self.nodes[members[found] as usize])
    }

    pub fn item(&self, list: &Node, position: usize) -> Option<&'a Node<'a>> {
        if list.count() <= FEW_CHILDREN {
            return self.children(list).nth(position);
        }
        self.in_key_order(list).get(position).map(|&item| &self.nodes[item as usize])
    }

    /// The indexes of the children: by the code points of their keys, which leaves a list as it is.
    pub fn in_key_order(&self, parent: &Node) -> Rc<[u32]> {
        let sorted = || {
            let mut children: Vec<_> = self.children(parent).map(|child| index_of(self.nodes, child) as u32).collect();
            if parent.is_object() {
                children.sort_unstable_by_key(|&child| self.nodes[child as usize].key);
            }
            Rc::from(children)
        };
        if parent.count() <= FEW_CHILDREN {
            return sorted();
        }
        self.indexes().children.borrow_mut().entry(parent.span().start).or_insert_with(sorted).clone()
    }

    /// By node, the hash of a list or object, or zero until it is known.
    pub fn hashes(&self) -> RefMut<'_, Vec<u64>> {
        let mut hashes = self.indexes().hashes.borrow_mut();
        if hashes.is_empty() {
            *hashes = vec![0; self.nodes.len()];
        }
        hashes
    }

    fn indexes(&self) -> &Indexes {
        self.indexes.get_or_init(Box::default)
    }
}
