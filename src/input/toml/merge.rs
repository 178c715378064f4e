//! One table laid over another, as `--set`, `extends` and `style` do.

use super::node::{Entry, Node, Value};
use super::notation::Notation;

/// `over` on top of `base`: two tables merge key by key, and any other value replaces.
pub(crate) fn merge(base: &Node, over: &Node, notation: Notation) -> Node {
    if !base.is_table() || !over.is_table() {
        return over.clone();
    }

    let mut entries = base.entries().to_vec();
    for new in over.entries() {
        drop_replaced(&mut entries, &new.key, notation);
    }

    for new in over.entries() {
        let Some(old) = entries.iter_mut().find(|old| old.key == new.key) else {
            entries.push(new.clone());
            continue;
        };

        let inner = (notation.under)(&new.key);
        old.node = merge(&written_in_full(&old.node, inner), &new.node, inner);
        if !old.node.is_table() {
            old.place = new.place.clone();
        }
    }

    Node::table(entries, &base.place)
}

/// Removes the entries that say in another way what the key `new` says.
pub(super) fn drop_replaced(entries: &mut Vec<Entry>, new: &str, notation: Notation) {
    entries.retain(|old| !(notation.replaces)(new, &old.key));
}

/// The table that `node` is short for, or else the node itself.
pub(super) fn written_in_full(node: &Node, notation: Notation) -> Node {
    if let Value::Text(text) = &node.value
        && let Some(key) = (notation.shorthand)(text)
    {
        let entry = Entry {
            key: key.into(),
            place: node.place.clone(),
            node: node.clone(),
        };
        return Node::table(vec![entry], &node.place);
    }
    node.clone()
}
