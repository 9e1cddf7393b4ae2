//! Applying the edits that a rewrite records.

use serde_json::json;

use crate::runtime::checker::{Checker, Edit};
use crate::runtime::contract::Entry;
use crate::runtime::edits::redact;
use crate::runtime::limits::Limits;
use crate::runtime::tape::Node;

const LIMITS: Limits =
    Limits { max_bytes: 4096, max_steps: 0, max_memory: u64::MAX, weighed_from: u64::MAX, weight_of: |_| None };

fn rewrite(cx: &mut Checker, root: &Node) -> bool {
    let member = |object: &Node, key: &str| cx.children(object).find(|member| member.key == key).unwrap();
    let (z, list, gone) = (member(root, "z"), member(root, "list"), member(root, "gone"));
    let old = member(z, "old");
    cx.edit(root, Edit::Member(&["z"], Some(json!({ "old": true, "b": null }))));
    cx.edit(old, Edit::Drop);
    cx.edit(z, Edit::Member(&["a"], Some(json!("new"))));
    cx.edit(z, Edit::Member(&["absent"], None));
    cx.edit(root, Edit::Member(&["gone"], None));
    cx.edit(gone, Edit::Member(&["b"], Some(json!("lost"))));
    cx.edit(root, Edit::Member(&["new", "deep"], Some(json!(1))));
    cx.edit(root, Edit::Member(&["never", "there"], None));
    cx.edit(root, Edit::Member(&["list", "key"], Some(json!(1))));
    cx.children(list).take(2).for_each(|item| cx.edit(item, Edit::Drop));
    true
}

#[test]
fn edits_reach_into_earlier_ones() {
    let document = json!({ "z": { "old": 1 }, "list": [1, 2, 3], "gone": { "a": 1 } });
    let edited = redact(&document, &Entry::new(LIMITS, |_, _| true), rewrite).unwrap();
    assert_eq!(edited, json!({ "list": [3], "new": { "deep": 1 }, "z": { "a": "new", "b": null } }));
}
