//! Two values are equal when their canonical texts are.

use super::canonical::{canonical, write_value};
use super::checker::Checker;
use super::tape::{Json, Node};

impl Checker<'_> {
    pub fn is_spelt_as(&self, node: &Node, texts: &[&str]) -> bool {
        // Every node takes at least a byte, so a large value is told apart without writing it.
        texts.iter().any(|text| text.len() > node.descendants()) && texts.contains(&&*canonical(self.nodes, node))
    }

    /// Whether no two items of a list are equal.
    pub fn all_distinct(&self, list: &Node) -> bool {
        let mut items = self.children(list);
        if list.count() <= 16 && items.clone().all(|item| item.is_string() || item.is_safe_integer()) {
            while let Some(item) = items.next() {
                let repeats = |later: &Node| match (item.value, later.value) {
                    (Json::Str(a), Json::Str(b)) => a == b,
                    (Json::Int(a), Json::Int(b)) => a == b,
                    _ => false,
                };
                if items.clone().any(repeats) {
                    return false;
                }
            }
            return true;
        }
        // Only items of one size can be equal. Skipping the others keeps nested lists from being written once per level.
        let mut items: Vec<_> = items.collect();
        items.sort_unstable_by_key(|item| item.descendants());
        items
            .chunk_by(|a, b| a.descendants() == b.descendants())
            .all(|alike| alike.len() < 2 || texts_differ(self.nodes, alike))
    }
}

fn texts_differ(nodes: &[Node], values: &[&Node]) -> bool {
    let mut out = Vec::new();
    let mut ranges = Vec::with_capacity(values.len());
    for value in values {
        let start = out.len();
        write_value(nodes, value, &mut out);
        ranges.push(start..out.len());
    }
    let mut texts: Vec<_> = ranges.into_iter().map(|range| &out[range]).collect();
    texts.sort_unstable();
    texts.windows(2).all(|pair| pair[0] != pair[1])
}
