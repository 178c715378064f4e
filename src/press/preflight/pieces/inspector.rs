//! The walk through one piece's artwork, which holds each item against the shop's rules.

use kurbo::{Affine, BezPath, Rect, Shape as _};

use super::bleed::elements_short_of_bleed;
use super::faults;
use crate::base::color::{Color, Ink};
use crate::base::diagnostics::Diagnostic;
use crate::base::length::Length;
use crate::geometry::clipping::runs_through;
use crate::model::asset::Bitmap;
use crate::model::frame::{ACCURACY, ElementOrigin, Frame, Group, Item, Paint, Shape, TextRun};
use crate::model::piece::{Face, Piece};
use crate::model::settings::Shop;
use crate::model::side::Side;
use crate::press::preflight::resolution::low_resolution_severity;
use crate::press::prepare::Inks;

/// Below this size, text in white or in several inks blurs when the plates are a hair out of
/// register.
const SMALL_TEXT: Length = Length::from_points(8.0);

/// An ink counts as part of a colour if there is more of it than this share.
const FAINTEST_INK: f32 = 0.05;

/// Text with more than this share of red, green and blue is left out of a darker ground.
const PALE: f32 = 0.85;
/// How many characters of a text a message quotes.
const EXCERPT_LENGTH: usize = 30;

/// What is wrong with the faces of `piece`, with each fault given once.
pub(super) fn find_faults(piece: &Piece, shop: &Shop, inks: Option<&Inks>) -> Vec<Diagnostic> {
    let mut inspector = Inspector {
        shop,
        inks,
        safe_zone: BezPath::new(),
        cut: BezPath::new(),
        faults: vec![],
    };
    let component = ElementOrigin::at(&piece.place);
    let whole_piece = Placement {
        transform: Affine::IDENTITY,
        visible_area: piece.bleed_box(),
        element: &component,
    };

    for Face { art, side } in piece.faces() {
        let outline = piece.outline_of(side);
        let inset = match side {
            Side::Front => Length::ZERO,
            Side::Back => shop.back_inset(piece.kind),
        };
        inspector.safe_zone = piece.inside_cuts(side, shop.safe_margin() + inset);
        inspector.cut = piece.inside_cuts(side, inset - Length::TOLERANCE);

        let frame = art.frame(piece.bleed_box());
        inspector.check_frame(&frame, &whole_piece);

        for element in elements_short_of_bleed(&frame, piece, &outline, &component, shop) {
            let mut fault = faults::short_bleed(piece.bleed);
            if piece.cells.is_some() && element.place == piece.place {
                fault = fault
                    .hint("cells end where they are; give the board a border and a background");
            }
            inspector.add(fault, element);
        }
    }

    inspector.faults
}

/// Where on its piece a frame is drawn, and by what.
struct Placement<'a> {
    /// The transform from the frame's coordinates to the piece's.
    transform: Affine,
    /// The box of the clips around the frame, in the piece's coordinates.
    visible_area: Rect,
    /// Where the innermost element that draws the frame is written.
    element: &'a ElementOrigin,
}

impl Placement<'_> {
    /// The placement of the frame in `group`, which is an item of this frame.
    fn inside<'a>(&'a self, group: &'a Group) -> Placement<'a> {
        let transform = self.transform * group.transform;

        let mut visible_area = self.visible_area;
        if let Some(clip) = &group.clip {
            let clip_box = transform.transform_rect_bbox(clip.path.bounding_box());
            visible_area = visible_area.intersect(clip_box);
        }

        Placement {
            transform,
            visible_area,
            element: group.origin.as_deref().unwrap_or(self.element),
        }
    }

    /// Whether anything in `bounds` may be seen on the piece.
    fn shows(&self, bounds: Rect) -> bool {
        self.transform
            .transform_rect_bbox(bounds)
            .overlaps(self.visible_area)
    }

    /// The factor by which lengths in the frame are enlarged, on average over both axes.
    fn scale(&self) -> f64 {
        self.transform.determinant().abs().sqrt()
    }

    /// Whether all corners of `figure`, which is in the frame, are within `zone` on the piece.
    fn is_within(&self, figure: &impl kurbo::Shape, zone: &BezPath) -> bool {
        let mut corners = figure
            .path_elements(ACCURACY)
            .filter_map(|side| side.end_point());
        corners.all(|corner| zone.contains(self.transform * corner))
    }

    /// Whether the `letters` are within `zone`. Their box alone would miss a bay or a hole.
    fn holds(&self, letters: &BezPath, zone: &BezPath) -> bool {
        self.is_within(&letters.bounding_box(), zone) && self.is_within(letters, zone)
    }
}

/// The rules for one piece, and the faults found so far.
struct Inspector<'a> {
    shop: &'a Shop,
    /// The press's inks, if the shop takes CMYK.
    inks: Option<&'a Inks>,
    /// The part of the piece that is far enough from the edge for text.
    safe_zone: BezPath,
    /// The part of the piece that is left after cutting.
    cut: BezPath,
    faults: Vec<Diagnostic>,
}

impl Inspector<'_> {
    fn check_frame(&mut self, frame: &Frame, placement: &Placement) {
        for (item, bounds) in frame.bounded_items() {
            if !placement.shows(bounds) {
                continue;
            }

            match item {
                Item::Group(group) => self.check_frame(&group.frame, &placement.inside(group)),
                Item::Shape(shape) => self.check_shape(shape, placement),
                Item::Text(run) => self.check_text(run, placement),
                Item::Picture(bitmap) => self.check_resolution(bitmap, placement),
            }
        }
    }

    fn check_shape(&mut self, shape: &Shape, placement: &Placement) {
        match &shape.fill {
            Some(Paint::Solid(color)) => self.check_ink_total(*color, placement),
            Some(Paint::Gradient(gradient)) => {
                for color in gradient.colors() {
                    self.check_ink_total(color, placement);
                }
            }
            None => {}
        }

        if let Some(stroke) = &shape.stroke {
            self.check_ink_total(stroke.color, placement);

            let width = stroke.width * placement.scale();
            let least_width = self.shop.min_line_width();
            if !least_width.fits(width) {
                let is_shrunk = !stroke.width.fits(width);
                self.add(
                    faults::hairline(width, least_width, is_shrunk),
                    placement.element,
                );
            }
        }
    }

    fn check_text(&mut self, run: &TextRun, placement: &Placement) {
        self.check_ink_total(run.color, placement);

        let excerpt: String = run.text().trim().chars().take(EXCERPT_LENGTH).collect();
        if excerpt.is_empty() || !run.has_ink() {
            return;
        }

        self.check_text_position(run, &excerpt, placement);
        self.check_text_size(run, &excerpt, placement);
    }

    fn check_text_position(&mut self, run: &TextRun, excerpt: &str, placement: &Placement) {
        // The run's generous box settles most cases, without a look at the glyphs.
        let on_piece = placement.transform.transform_rect_bbox(run.bounds());
        if placement.is_within(&run.bounds(), &self.safe_zone)
            && !runs_through(&self.safe_zone, on_piece)
        {
            return;
        }

        let letters = run.outline();
        if placement.holds(&letters, &self.safe_zone) {
            return;
        }

        let fault = if placement.holds(&letters, &self.cut) {
            faults::text_outside_safe_zone(excerpt, self.shop)
        } else {
            faults::text_over_cut(excerpt, self.shop)
        };
        self.add(fault, placement.element);
    }

    fn check_text_size(&mut self, run: &TextRun, excerpt: &str, placement: &Placement) {
        let size = run.size * placement.scale();
        let is_reversed = || run.color.rgb().iter().all(|&light| light > PALE);
        let least_size = match self.shop.min_reversed_size {
            Some(least) if is_reversed() => self.shop.min_font_size().max(least.length()),
            _ => self.shop.min_font_size(),
        };

        if !least_size.fits(size) {
            self.add(
                faults::tiny_text(excerpt, size, least_size),
                placement.element,
            );
        } else if !SMALL_TEXT.fits(size) && self.depends_on_register(run.color) {
            self.add(faults::multi_ink_text(excerpt, size), placement.element);
        }
    }

    /// Whether text in `color` is made by several plates: printed by them, or left out of them.
    fn depends_on_register(&self, color: Color) -> bool {
        let Some(inks) = self.inks else {
            return false;
        };
        let Ink::Cmyk(shares) = inks.line_color(color).ink else {
            return false;
        };

        // White is on no plate, and is left out of all those beneath it.
        let plate_count = shares.iter().filter(|&&share| share > FAINTEST_INK).count();
        plate_count != 1
    }

    /// Only a colour that is given as CMYK can have too much ink.
    fn check_ink_total(&mut self, color: Color, placement: &Placement) {
        let (Ink::Cmyk(shares), Some(inks)) = (color.ink, self.inks) else {
            return;
        };

        let total = (shares.iter().sum::<f32>() * 100.0).round();
        if total > inks.limit {
            self.add(
                faults::too_much_ink(total, inks.limit, self.shop),
                placement.element,
            );
        }
    }

    fn check_resolution(&mut self, bitmap: &Bitmap, placement: &Placement) {
        // A picture fills the unit square, whose sides go to (a, b) and (c, d).
        let [a, b, c, d, ..] = placement.transform.as_coeffs();
        let ppi_across = f64::from(bitmap.width) / Length::from_mm(a.hypot(b)).inches();
        let ppi_down = f64::from(bitmap.height) / Length::from_mm(c.hypot(d)).inches();
        let ppi = ppi_across.min(ppi_down);

        if let Some(severity) = low_resolution_severity(ppi) {
            self.add(
                faults::low_resolution(bitmap, ppi, severity),
                placement.element,
            );
        }
    }

    /// Adds a fault of an `element`, unless it is known already.
    fn add(&mut self, fault: Diagnostic, element: &ElementOrigin) {
        let fault = element.blame(fault);

        let is_known = self
            .faults
            .iter()
            .any(|known| faults::is_same_fault(known, &fault));

        if !is_known {
            self.faults.push(fault);
        }
    }
}
