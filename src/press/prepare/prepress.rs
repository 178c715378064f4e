//! The steps from a page's frame to one that a press can print.

use std::sync::Arc;

use kurbo::Rect;

use super::flatten::flatten;
use super::inks::Inks;
use super::overprint::Overprinter;
use super::patch::Patcher;
use super::separation::Separator;
use crate::base::color::Color;
use crate::base::recent::Recent;
use crate::model::fingerprint;
use crate::model::frame::{Conversion, Frame, Item};

/// So many pages are kept for the copies of a card, which follow it closely.
const KEPT_PAGES: usize = 4;

/// What one shop needs done to its pages.
pub(crate) struct Demands {
    /// The colour for large black areas, if the shop names one.
    pub rich_black: Option<Color>,
    /// Whether transparency is replaced by opaque pictures.
    pub flattens: bool,
    /// The resolution of those pictures.
    pub flat_dpi: f64,
    /// Whether text is replaced by the shapes of its letters.
    pub outlines_text: bool,
}

/// Prepares the pages for one shop. What many pages share is prepared once.
pub(crate) struct Prepress {
    separation: Conversion,
    overprinter: Overprinter,
    outlining: Option<Conversion>,
    patcher: Option<Patcher>,
    /// The latest results, by the fingerprint of the frame.
    pages: Recent<u128, Frame>,
}

impl Prepress {
    pub fn new(inks: Inks, demands: Demands) -> Prepress {
        let overprinter = Overprinter::new(inks.limit);
        let separator = Separator {
            inks: Arc::new(inks),
            rich_black: demands.rich_black,
        };

        Prepress {
            separation: Conversion::new(move |leaf, enlargement| {
                Some(separator.separate(leaf, enlargement))
            }),
            overprinter,
            outlining: demands
                .outlines_text
                .then(|| Conversion::new(|leaf, _| outlined(leaf))),
            patcher: demands.flattens.then(|| Patcher::new(demands.flat_dpi)),
            pages: Recent::new(KEPT_PAGES),
        }
    }

    /// `frame` as the press takes it. `area` is the part of it that is printed.
    pub fn prepare(&self, frame: &Frame, area: Rect) -> Frame {
        self.pages.get(fingerprint::of_frame(frame), 1, || {
            let separated = self.separation.frame(frame);
            let mut prepared = self.overprinter.page(&separated, area);

            if let Some(outlining) = &self.outlining {
                prepared = outlining.frame(&prepared);
            }
            match &self.patcher {
                Some(patcher) => flatten(&prepared, area, patcher),
                None => prepared,
            }
        })
    }
}

fn outlined(leaf: &Item) -> Option<Item> {
    let Item::Text(run) = leaf else {
        return None;
    };
    let mut letters = Item::filled(run.outline(), run.color);
    if let Item::Shape(shape) = &mut letters {
        shape.is_lettering = true;
    }
    Some(letters)
}
