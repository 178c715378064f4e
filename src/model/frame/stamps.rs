//! Stamps: what is printed, but does not count when two prints are compared.

use super::tree::{Frame, Group, Item};

/// `frame` as it would be had its stamps never been drawn.
pub(crate) fn without_stamps(frame: &Frame) -> Frame {
    if !frame.has_stamps() {
        return frame.clone();
    }
    frame.items().iter().filter_map(unstamped).collect()
}

/// Gives `None` for a stamp, and for a group that holds nothing else.
fn unstamped(item: &Item) -> Option<Item> {
    match item {
        Item::Group(group) if group.is_stamp => None,
        Item::Group(group) if group.frame.has_stamps() => {
            let frame = without_stamps(&group.frame);
            let has_items = !frame.items().is_empty();
            has_items.then(|| {
                Item::Group(Group {
                    frame,
                    ..group.clone()
                })
            })
        }
        _ => Some(item.clone()),
    }
}
