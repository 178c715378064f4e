//! How an image lies in its box: fitted, enlarged, moved and mirrored.

use std::ops::RangeInclusive;

use kurbo::{Affine, Rect, Vec2};

use super::extent::{Share, number_or_percentage};
use super::fit::{Fit, Valign, share_before};
use crate::base::diagnostics::{Code, Diagnostic, Error, Result};
use crate::base::length::Size;
use crate::geometry::plane::rect_to_rect;
use crate::input::toml::{FromNode, Located, Node, Reader, keys, normalize, schema};
use crate::model::text::Align;

const USEFUL_ZOOM: RangeInclusive<f64> = 0.01..=100.0;

keys! {
    /// The keys that lay an image in its box.
    pub(super) struct FramingKeys {
        /// How an image meets a box of other proportions.
        fit: Option<Fit>,
        /// Across the box.
        align: Option<Align>,
        /// Down the box.
        valign: Option<Valign>,
        /// Enlarges the image in its box: 1.5, or "150%".
        zoom: Option<Zoom>,
        /// The point of the image to bring to the middle of the box, as ["30%", "60%"].
        focus: Option<Located<Focus>>,
        /// Mirrors the image: "horizontal", "vertical" or "both".
        flip: Option<Flip>,
    }
}

impl FramingKeys {
    pub fn check(self) -> Result<Framing> {
        let is_aligned = self.align.is_some() || self.valign.is_some();
        let anchor = match self.focus {
            Some(focus) if is_aligned => return Err(focus_with_align().at(&focus.place)),
            Some(focus) => Anchor::Focus(focus.0),
            None => Anchor::Aligned(check_alignment(self.align, self.valign)?),
        };

        Ok(Framing {
            fit: self.fit.unwrap_or_default(),
            zoom: self.zoom.map_or(1.0, |zoom| zoom.0),
            anchor,
            flip: self.flip.unwrap_or_default(),
        })
    }
}

/// The way that an image lies in any box.
pub(super) struct Framing {
    fit: Fit,
    zoom: f64,
    anchor: Anchor,
    flip: Flip,
}

/// What decides where an image lies in a box of another size. Shares run from the left or top.
enum Anchor {
    /// These shares of the spare room lie before it.
    Aligned(Vec2),
    /// This point of the file comes as near the middle as it can without a gap at an edge.
    Focus(Vec2),
}

impl Framing {
    /// Where all of a picture of `size` lies for the box `area`.
    pub fn lay(&self, size: Size, area: Rect) -> Rect {
        let scaled = self.fit.scaled(size, area) * self.zoom;
        let spare = area.size() - scaled;

        let offset = match self.anchor {
            Anchor::Aligned(share) => Vec2::new(spare.width * share.x, spare.height * share.y),
            Anchor::Focus(point) => {
                let point = self.flip.mirrored(point);
                let across = area.width() / 2.0 - scaled.width * point.x;
                let down = area.height() / 2.0 - scaled.height * point.y;
                Vec2::new(within(across, spare.width), within(down, spare.height))
            }
        };
        Rect::from_origin_size(area.origin() + offset, scaled)
    }

    /// The transform that takes a picture of `size` to where it is `laid`.
    pub fn transform(&self, size: Size, laid: Rect) -> Affine {
        let mut target = laid;
        if self.flip.is_horizontal {
            (target.x0, target.x1) = (laid.x1, laid.x0);
        }
        if self.flip.is_vertical {
            (target.y0, target.y1) = (laid.y1, laid.y0);
        }
        rect_to_rect(size.rect(), target)
    }
}

/// `offset`, kept between 0 and a `limit` of either sign.
fn within(offset: f64, limit: f64) -> f64 {
    offset.max(limit.min(0.0)).min(limit.max(0.0))
}

/// The key `zoom`: how many times as large as `fit` would make it.
struct Zoom(f64);

impl FromNode for Zoom {
    fn from_node(node: &Node, reader: &Reader) -> Result<Zoom, Error> {
        let factor = number_or_percentage(node, reader)?;
        if !USEFUL_ZOOM.contains(&factor) {
            let error = Diagnostic::error(Code::OutOfRange, "zoom must be from 0.01 to 100");
            return Err(error
                .hint("write 1.5 or \"150%\" for half as large again")
                .into());
        }
        Ok(Zoom(factor))
    }
}

schema!(Zoom, |_| { "type": ["number", "string"] });

/// The key `focus`: shares of the picture's width and height.
struct Focus(Vec2);

impl FromNode for Focus {
    fn from_node(node: &Node, reader: &Reader) -> Result<Focus, Error> {
        if node.as_list().is_none() {
            return Err(node.mismatch("a point such as [\"30%\", \"60%\"]").into());
        }

        let [FocusShare(across), FocusShare(down)] = reader.read(node)?;
        Ok(Focus(Vec2::new(across, down)))
    }
}

schema!(Focus, |generator| { "allOf": [generator.subschema_for::<[Share; 2]>()] });

/// One of the two values of `focus`. A blank cell is the middle.
struct FocusShare(f64);

impl FromNode for FocusShare {
    fn from_node(node: &Node, reader: &Reader) -> Result<FocusShare, Error> {
        if node.as_text().is_some_and(|text| text.trim().is_empty()) {
            return Ok(FocusShare(0.5));
        }
        reader.read(node).map(|Share(share)| FocusShare(share))
    }
}

/// The key `flip`. True, as a tick in a spreadsheet gives it, swaps left and right.
#[derive(Clone, Copy, Default)]
struct Flip {
    is_horizontal: bool,
    is_vertical: bool,
}

impl Flip {
    const WORDS: [&str; 4] = ["horizontal", "vertical", "both", "none"];

    /// Where a point of the file, in shares of its size, comes to lie.
    fn mirrored(self, point: Vec2) -> Vec2 {
        let mirror = |share: f64, is_flipped| if is_flipped { 1.0 - share } else { share };
        Vec2::new(
            mirror(point.x, self.is_horizontal),
            mirror(point.y, self.is_vertical),
        )
    }
}

impl FromNode for Flip {
    fn from_node(node: &Node, reader: &Reader) -> Result<Flip, Error> {
        // A y in a cell could be a yes or an axis.
        let word = normalize(node.as_text().unwrap_or_default());
        if word != "y"
            && let Ok(is_horizontal) = reader.read(node)
        {
            return Ok(Flip {
                is_horizontal,
                is_vertical: false,
            });
        }

        let given = node.text("\"horizontal\", \"vertical\" or \"both\"")?;
        if !Flip::WORDS.contains(&word.as_str()) {
            let message = format!("\"{given}\" is not one of the choices here");
            let error = Diagnostic::error(Code::UnknownWord, message);
            return Err(error.suggest(given, &Flip::WORDS, "choices").into());
        }

        Ok(Flip {
            is_horizontal: word == "horizontal" || word == "both",
            is_vertical: word == "vertical" || word == "both",
        })
    }
}

schema!(Flip, |_| { "anyOf": [{ "type": "boolean" }, { "enum": Flip::WORDS }] });

fn check_alignment(align: Option<Align>, valign: Option<Valign>) -> Result<Vec2> {
    if align == Some(Align::Justify) {
        let error = Diagnostic::error(Code::MisplacedKey, "only text is justified");
        return Err(error.hint("use left, center or right"));
    }

    let across = share_before(align.unwrap_or(Align::Center));
    let down = valign.unwrap_or(Valign::Middle).share_above();
    Ok(Vec2::new(across, down))
}

fn focus_with_align() -> Diagnostic {
    let message = "focus and align or valign both say where the image lies in its box";
    Diagnostic::error(Code::ConflictingKeys, message)
        .hint("keep focus alone; [\"0%\", \"0%\"] is the top left corner")
}
