//! Making up the bleed that an image lacks, by mirroring it at its edges.

use kurbo::{Affine, Rect};

use crate::base::length::Length;
use crate::geometry::grid::RectSide;
use crate::model::frame::{Frame, Group, Item};

/// How an image meets its mirror image so that no hairline opens between the two. Each distance is
/// from the image's edge inward.
struct Joint {
    /// Where the mirror stands.
    mirror: Length,
    /// Where the mirror image ends, under the image.
    tuck: Length,
    /// Where the image ends, if it is cut short.
    trim: Option<Length>,
}

const BITMAP_JOINT: Joint = Joint {
    mirror: Length::from_mm(0.1),
    tuck: Length::from_mm(0.025),
    trim: None,
};

/// Shapes that all end on the edge show through each other in the last row of pixels, so that row
/// goes.
const VECTOR_JOINT: Joint = Joint {
    mirror: Length::from_mm(0.2),
    tuck: Length::from_mm(0.18),
    trim: Some(Length::from_mm(0.09)),
};

/// Mirrors `image`, which lies in `laid`, outward until it fills `wanted`.
pub(crate) fn mirror_outward(image: Group, laid: Rect, wanted: Rect) -> Group {
    let joint = match image.frame.items() {
        [Item::Picture(_)] => BITMAP_JOINT,
        _ => VECTOR_JOINT,
    };
    let mirroring = Mirroring {
        laid,
        wanted,
        joint,
    };

    // The second step mirrors the strips of the first too, which fills the corners.
    let wider = mirroring.extend(image, &[RectSide::Left, RectSide::Right]);
    let higher = mirroring.extend(wider, &[RectSide::Top, RectSide::Bottom]);
    higher.clipped(wanted)
}

/// The measures for extending one image.
struct Mirroring {
    /// Where the image lies.
    laid: Rect,
    /// The box that it is to fill.
    wanted: Rect,
    joint: Joint,
}

impl Mirroring {
    /// Adds a mirrored strip on each of `sides` where the image falls short.
    fn extend(&self, image: Group, sides: &[RectSide]) -> Group {
        let mut items: Vec<Item> = Vec::new();
        let mut kept = self.wanted.union(self.laid);

        for &side in sides {
            if !self.falls_short(side) {
                continue;
            }
            items.push(self.strip(&image, side).into());
            if let Some(trim) = self.joint.trim {
                *side.coordinate(&mut kept) = self.inside(side, trim);
            }
        }
        if items.is_empty() {
            return image;
        }

        let on_top = match self.joint.trim {
            Some(_) => image.clipped(kept),
            None => image,
        };
        items.push(on_top.into());
        Group {
            is_mirrored_bleed: self.joint.trim.is_none(),
            ..Frame::new(items).group()
        }
    }

    fn falls_short(&self, side: RectSide) -> bool {
        const NOISE: f64 = 1e-6;

        let shortfall = (edge(self.laid, side) - edge(self.wanted, side)) * inward(side);
        shortfall >= NOISE
    }

    /// The mirror image beyond `side`. Only what lies outside the image is added, so that a
    /// see-through one is not doubled.
    fn strip(&self, image: &Group, side: RectSide) -> Group {
        let axis = self.inside(side, self.joint.mirror);
        let inner_end = self.inside(side, self.joint.tuck);
        let outer_end = edge(self.wanted, side);

        let mut strip = self.wanted.union(self.laid);
        let reflection = match side {
            RectSide::Left | RectSide::Right => {
                strip.x0 = inner_end;
                strip.x1 = outer_end;
                Affine::new([-1.0, 0.0, 0.0, 1.0, 2.0 * axis, 0.0])
            }
            RectSide::Top | RectSide::Bottom => {
                strip.y0 = inner_end;
                strip.y1 = outer_end;
                Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, 2.0 * axis])
            }
        };
        image.clone().then(reflection).clipped(strip.abs())
    }

    /// The coordinate that lies `depth` inside one side of the image.
    fn inside(&self, side: RectSide, depth: Length) -> f64 {
        edge(self.laid, side) + depth.mm() * inward(side)
    }
}

fn edge(mut rect: Rect, side: RectSide) -> f64 {
    *side.coordinate(&mut rect)
}

/// The sign of a step from `side` into its box.
fn inward(side: RectSide) -> f64 {
    match side {
        RectSide::Left | RectSide::Top => 1.0,
        RectSide::Right | RectSide::Bottom => -1.0,
    }
}
