//! How a sheet is turned over between its front and its back.

use kurbo::{Affine, Vec2};

use crate::base::diagnostics::{Code, Diagnostic};
use crate::base::length::Size;
use crate::geometry::plane::{mirror_left_to_right, mirror_top_to_bottom};
use crate::model::page::Duplex;
use crate::model::settings::{Backs, Paper, PrintSettings};

/// One sheet, and the way that it gets its back.
#[derive(Clone, Copy)]
pub(super) struct Turning<'a> {
    pub print: &'a PrintSettings,
    /// The paper as it lies: a landscape sheet is wider than high.
    pub paper: Size,
    pub backs: Backs,
}

impl Turning<'_> {
    /// The edge that the printer flips the sheet on, if it is to print both sides in one go.
    pub fn duplex(self) -> Option<Duplex> {
        match self.backs {
            Backs::LongEdge | Backs::ShortEdge if !self.is_fitted() => Some(self.flip()),
            _ => None,
        }
    }

    /// The transform from a spot on the front of the sheet to where its back has that spot.
    pub fn view_from_behind(self) -> Affine {
        if self.backs == Backs::Fold {
            return mirror_left_to_right(self.paper.width);
        }

        let upright_edge = if self.is_landscape() {
            Duplex::ShortEdge
        } else {
            Duplex::LongEdge
        };
        let mirror = if self.is_fitted() || self.flip() == upright_edge {
            mirror_left_to_right(self.paper.width)
        } else {
            mirror_top_to_bottom(self.paper.height)
        };
        Affine::translate(self.print.back_offset()) * mirror
    }

    /// What to do with the sheet, in words for its margin.
    pub fn instruction(self) -> Option<String> {
        let edge = self.flip();
        match self.backs {
            Backs::LongEdge | Backs::ShortEdge => {
                Some(format!("Print on both sides: flip on the {edge}."))
            }
            Backs::Separate => Some(format!("Feed again for its back: flip on the {edge}.")),
            Backs::Fold => Some("Fold on the dashes, glue, then cut.".to_owned()),
            Backs::None => None,
        }
    }

    /// A warning if the back is moved by an offset that was measured with the paper the other way
    /// round.
    pub fn turned_offset(self) -> Option<Diagnostic> {
        if !self.is_landscape() || self.is_fitted() || self.print.back_offset() == Vec2::ZERO {
            return None;
        }

        let message =
            "back-offset is measured on upright paper, and these sheets lie on their side";
        let hint =
            "use orientation = \"portrait\", as printers differ in which way they turn a page";
        Some(Diagnostic::warning(Code::TurnedOffset, message).hint(hint))
    }

    /// The edge that the sheet is flipped on, whether by the printer or by hand.
    fn flip(self) -> Duplex {
        match self.backs {
            Backs::ShortEdge => Duplex::ShortEdge,
            _ => Duplex::LongEdge,
        }
    }

    fn is_landscape(self) -> bool {
        self.paper.width > self.paper.height
    }

    /// Whether the page is made to fit one piece, and so stands for no real paper.
    fn is_fitted(self) -> bool {
        self.print.paper() == Paper::Fit && self.print.stock.is_none()
    }
}
