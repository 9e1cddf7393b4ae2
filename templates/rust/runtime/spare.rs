//! Keeps the memory of one tape for the thread's next one.

use std::cell::Cell;

use super::tape::Node;

/// A larger tape is freed, so a thread holds on to at most 160 kB.
const MAX_NODES: usize = 4096;

thread_local! {
    static SPARE: Cell<Vec<Node<'static>>> = const { Cell::new(Vec::new()) };
}

/// An empty list with room for `capacity` nodes.
#[inline]
pub fn take<'a>(capacity: usize) -> Vec<Node<'a>> {
    let spare = SPARE.try_with(Cell::take).unwrap_or_default();
    if spare.capacity() >= capacity { spare } else { Vec::with_capacity(capacity) }
}

#[inline]
pub fn give_back(mut nodes: Vec<Node>) {
    if nodes.capacity() <= MAX_NODES {
        nodes.clear();
        // Collecting keeps the allocation, and ends the borrow of the text.
        let _ = SPARE.try_with(|spare| spare.set(nodes.into_iter().map(|_| Node::NULL).collect()));
    }
}
