//! Builds large recursive types on a small stack.
//!
//! A value lies on the stack while its parts are built, and 127 large ones don't fit there. So once the stack has grown,
//! the boxes, lists and maps of a bulky value are built before it, from the innermost outwards, and set aside until it
//! asks for them. The functions that go inwards for that hold no value.

use std::any::Any;
use std::collections::BTreeMap;

use super::checker::Checker;
use super::codec::Codec;
use super::tape::{Node, index_of};

/// The bytes of stack that bulky values may take before their parts are built ahead.
const STACK_ALLOWANCE: usize = 128 << 10;

pub struct Aside {
    /// Where the stack stood at the first bulky value.
    stack_start: usize,
    /// By the index of their node.
    parts: BTreeMap<usize, Box<dyn Any>>,
}

fn stack_position() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)) as usize
}

impl Checker<'_> {
    /// A box, list or map that was built ahead, or is now. `None` if it can be built in the usual way.
    pub fn built_ahead<T: Codec<Via>, Via>(&mut self, node: &Node) -> Option<T> {
        if node.count() == 0 {
            return None;
        }
        let index = index_of(self.nodes, node);
        let aside = self.aside();
        if !aside.parts.contains_key(&index) {
            if aside.stack_start.abs_diff(stack_position()) < STACK_ALLOWANCE {
                return None;
            }
            T::read_ahead(self, node);
        }
        self.aside().parts.remove(&index)?.downcast().ok().map(|part| *part)
    }

    /// `build` runs only for a node that has something inside it. Any other takes little stack.
    pub fn set_aside<T: 'static>(&mut self, node: &Node, build: fn(&mut Checker, &Node) -> T) {
        if node.count() > 0 {
            let (index, part) = (index_of(self.nodes, node), Box::new(build(self, node)));
            self.aside().parts.insert(index, part);
        }
    }

    fn aside(&mut self) -> &mut Aside {
        self.aside.get_or_insert_with(|| Box::new(Aside { stack_start: stack_position(), parts: BTreeMap::new() }))
    }
}

/// Does something that holds a large value, in a frame of its own.
#[inline(never)]
pub fn apart<R>(work: impl FnOnce() -> R) -> R {
    work()
}
