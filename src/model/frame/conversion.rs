//! Changing the leaves of many frames in one way, and those of a shared frame only once.

use super::tree::{Frame, Group, Item};
use crate::base::recent::Recent;

/// About so many items of converted frames are kept for their next use.
const KEPT_ITEMS: usize = 50_000;

/// Gives what a shape, text or picture becomes, or `None` if it stays. The number is the factor by
/// which its area is enlarged where it is placed.
type Change = dyn Fn(&Item, f32) -> Option<Item> + Send + Sync;

/// One way of changing leaves. What is shared before is shared afterwards.
pub(crate) struct Conversion {
    change: Box<Change>,
    /// By a shared frame's address and enlargement: that frame, which keeps the address its own,
    /// and the result.
    results: Recent<(usize, u32), (Frame, Frame)>,
}

impl Conversion {
    pub fn new(change: impl Fn(&Item, f32) -> Option<Item> + Send + Sync + 'static) -> Conversion {
        Conversion {
            change: Box::new(change),
            results: Recent::new(KEPT_ITEMS),
        }
    }

    pub fn frame(&self, frame: &Frame) -> Frame {
        self.enlarged_frame(frame, 1.0)
    }

    /// What a leaf or a group becomes, or `None` if nothing in it changes.
    pub fn item(&self, item: &Item, enlargement: f32) -> Option<Item> {
        match item {
            // A page of another PDF goes into ours as it is.
            Item::Group(group) if group.original.is_some() => None,
            Item::Group(group) => self.group(group, enlargement).map(Item::Group),
            leaf => (self.change)(leaf, enlargement),
        }
    }

    fn enlarged_frame(&self, frame: &Frame, enlargement: f32) -> Frame {
        with_items_changed(frame, |item| self.item(item, enlargement))
    }

    fn group(&self, group: &Group, outer_enlargement: f32) -> Option<Group> {
        let enlargement = outer_enlargement * group.transform.determinant().abs() as f32;
        let original = &group.frame;

        let frame = if group.shared {
            let key = (original.address(), enlargement.to_bits());
            let convert = || (original.clone(), self.enlarged_frame(original, enlargement));
            self.results.get(key, original.items().len() + 1, convert).1
        } else {
            self.enlarged_frame(original, enlargement)
        };

        (frame.address() != original.address()).then(|| Group {
            frame,
            ..group.clone()
        })
    }
}

/// `frame` with each item that `change` replaces. If it replaces none, it is the very same frame.
pub(crate) fn with_items_changed(frame: &Frame, change: impl Fn(&Item) -> Option<Item>) -> Frame {
    let mut changed: Option<Vec<Item>> = None;

    for (index, item) in frame.items().iter().enumerate() {
        if let Some(new) = change(item) {
            changed.get_or_insert_with(|| frame.items().to_vec())[index] = new;
        }
    }
    changed.map_or_else(|| frame.clone(), Frame::new)
}
