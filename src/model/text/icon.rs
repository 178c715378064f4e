//! Pictures in a line of text: icons, emoji, and the markers of lists.

use std::sync::Arc;

use kurbo::Rect;

use crate::base::length::Size;
use crate::model::frame::Group;

/// A picture that takes its place in a line as a letter does.
#[derive(Clone)]
pub(crate) struct Icon {
    pub(super) group: Group,
    /// The part of the group that is fitted into `area`.
    pub(super) source: Rect,
    /// Where that is drawn, in em from the point of the baseline at which the icon begins.
    pub(super) area: Rect,
    /// How much of its line it takes, in em.
    pub(super) advance: f64,
    /// The least height of a line that holds it, in em.
    pub(super) line_height: f64,
    /// What a reader gets by copying it.
    pub(super) letters: Option<Arc<str>>,
}

impl Icon {
    /// Unicode's object replacement character, which holds an icon's place in the text.
    pub(super) const PLACEHOLDER: &str = "\u{fffc}";

    /// An icon of this height in em stands on the baseline, and reaches a little above the capitals.
    pub const USUAL_HEIGHT: f64 = 0.85;
    /// The room on each side of an icon, in em.
    const BEARING: f64 = 0.04;

    /// The icon that shows the part `source` of `group`, and is so many em high. Icons of every height
    /// have their middles level.
    pub fn new(group: Group, source: Rect, height: f64) -> Icon {
        let size = Size::from_rect(source);
        let width = height * (size.width / size.height);
        let below = (height - Icon::USUAL_HEIGHT) / 2.0;

        Icon {
            group,
            source,
            area: Rect::new(Icon::BEARING, below - height, Icon::BEARING + width, below),
            advance: width + 2.0 * Icon::BEARING,
            line_height: if height > Icon::USUAL_HEIGHT {
                height
            } else {
                0.0
            },
            letters: None,
        }
    }
}
