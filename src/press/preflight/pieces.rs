//! What would print badly on a press, traced back to the layout and the data.

use kurbo::{Affine, BezPath, ParamCurve, Point, Rect, Shape as _};

use super::resolution_verdict;
use crate::base::color::{Color, Ink};
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Severity};
use crate::base::length::{Length, rounded};
use crate::base::parallel;
use crate::model::frame::{Frame, Item, Paint, Shape, TextRun};
use crate::model::piece::Piece;
use crate::model::settings::Shop;
use crate::press::prepare::Inks;

/// Below this, text in white or in several inks blurs when the plates are a hair out of register.
const SMALL_TEXT: Length = Length::from_points(8.0);
/// Rows named in one message.
const MOST_ROWS: usize = 5;

/// `inks` is for shops that take CMYK.
pub(crate) fn inspect(pieces: &[Piece], shop: &Shop, inks: Option<&Inks>, report: &mut Report) {
    let look = |piece: &Piece| {
        let (safe, cut) = (
            piece.outline.offset_path(-shop.safe.0),
            piece.outline.offset_path(Length::TOLERANCE),
        );
        let mut inspector = Inspector {
            piece,
            shop,
            inks,
            safe,
            cut,
            found: vec![],
        };
        for (art, _) in piece.faces() {
            let frame = art.frame(piece.bleed_box());
            inspector.frame(&frame, Affine::IDENTITY, piece.bleed_box(), &piece.place);
            inspector.bleed(&frame);
        }
        inspector.found
    };
    // One message for each fault of each element, however many cards have it.
    let mut faults: Vec<(Diagnostic, Vec<&Piece>)> = Vec::new();
    for (piece, found) in pieces.iter().zip(parallel::map(pieces, look)) {
        for fault in found {
            match faults.iter_mut().find(|(known, _)| is_alike(known, &fault)) {
                Some((_, pieces)) => pieces.push(piece),
                None => faults.push((fault, vec![piece])),
            }
        }
    }
    for (mut fault, pieces) in faults {
        let rows: Vec<_> = pieces
            .iter()
            .filter_map(|piece| piece.row.as_ref())
            .collect();
        for row in rows.iter().take(MOST_ROWS) {
            fault = fault.note(format!(
                "on number {}, \"{}\", from {}",
                row.number, row.name, row.place
            ));
        }
        report.add(if rows.len() > MOST_ROWS {
            fault.note(format!("and on {} more", rows.len() - MOST_ROWS))
        } else {
            fault
        });
    }
}

fn is_alike(a: &Diagnostic, b: &Diagnostic) -> bool {
    (a.code(), a.severity(), a.place()) == (b.code(), b.severity(), b.place())
        && (a.kind() != Code::LowResolution || a.message() == b.message())
}

struct Inspector<'a> {
    piece: &'a Piece,
    shop: &'a Shop,
    inks: Option<&'a Inks>,
    safe: BezPath,
    cut: BezPath,
    found: Vec<Diagnostic>,
}

impl Inspector<'_> {
    fn add(&mut self, fault: Diagnostic, place: &Place) {
        let fault = fault.at(place);
        if !self.found.iter().any(|known| is_alike(known, &fault)) {
            self.found.push(fault);
        }
    }

    /// `window` is the box of the clips so far, and `place` the innermost element.
    fn frame(&mut self, frame: &Frame, transform: Affine, window: Rect, place: &Place) {
        let scale = transform.determinant().abs().sqrt();
        for item in frame.items().iter().filter(|item| {
            item.bounds()
                .is_some_and(|b| transform.transform_rect_bbox(b).overlaps(window))
        }) {
            match item {
                Item::Group(group) => {
                    let inner = transform * group.transform;
                    let window = group.clip.as_ref().map_or(window, |clip| {
                        window.intersect(inner.transform_rect_bbox(clip.path.bounding_box()))
                    });
                    self.frame(
                        &group.frame,
                        inner,
                        window,
                        group.origin.as_deref().unwrap_or(place),
                    );
                }
                Item::Shape(shape) => self.shape(shape, scale, place),
                Item::Text(run) => self.text(run, transform, scale, place),
                Item::Picture(bitmap) => {
                    let [a, b, c, d, ..] = transform.as_coeffs();
                    let inches = |mm: f64| Length::from_mm(mm).inches();
                    let ppi = (f64::from(bitmap.width) / inches(a.hypot(b)))
                        .min(f64::from(bitmap.height) / inches(c.hypot(d)));
                    let Some(severity) = resolution_verdict(ppi) else {
                        continue;
                    };
                    let name = bitmap.source.as_ref().map_or("a picture", |(name, _)| name);
                    let [width, height] = [bitmap.width, bitmap.height]
                        .map(|pixels| (f64::from(pixels) * Shop::DPI / ppi).ceil());
                    let fault = Diagnostic::error(
                        Code::LowResolution,
                        format!("{name} has {ppi:.0} pixels to the inch at this size"),
                    );
                    self.add(
                        fault.with_severity(severity).hint(format!(
                            "use a picture of {width} × {height} pixels, or print it smaller"
                        )),
                        place,
                    );
                }
            }
        }
    }

    fn shape(&mut self, shape: &Shape, scale: f64, place: &Place) {
        match &shape.fill {
            Some(Paint::Solid(color)) => self.ink(*color, place),
            Some(Paint::Gradient(gradient)) => gradient
                .stops
                .iter()
                .for_each(|(_, color)| self.ink(*color, place)),
            None => {}
        }
        let Some(stroke) = &shape.stroke else { return };
        self.ink(stroke.color, place);
        let (width, least) = (stroke.width * scale, self.shop.min_line_width());
        if !least.fits(width) {
            let fault = Diagnostic::warning(
                Code::Hairline,
                format!("a line of {} pt may not print", rounded(width.points(), 2)),
            );
            self.add(
                fault.hint(format!(
                    "make it {} pt or wider",
                    rounded(least.points(), 2)
                )),
                place,
            );
        }
    }

    fn ink(&mut self, color: Color, place: &Place) {
        let (Ink::Cmyk(inks), Some(press)) = (color.ink, self.inks) else {
            return;
        };
        let total = (inks.iter().sum::<f32>() * 100.0).round();
        if total > press.limit {
            let fault = Diagnostic::error(
                Code::TooMuchInk,
                format!(
                    "a colour has {total}% ink, and {} takes {}%",
                    self.shop.name, press.limit
                ),
            );
            self.add(fault.hint("lower its cyan, magenta and yellow"), place);
        }
    }

    fn text(&mut self, run: &TextRun, transform: Affine, scale: f64, place: &Place) {
        self.ink(run.color, place);
        let (size, words) = (
            run.size * scale,
            run.text().trim().chars().take(30).collect::<String>(),
        );
        let points = |size: Length| rounded(size.points(), 2);
        let is_within = |zone: &BezPath, area: Rect| {
            area.to_path(1.0)
                .iter()
                .filter_map(|e| e.end_point())
                .all(|p| zone.contains(transform * p))
        };
        if words.is_empty() {
            return;
        }
        if !is_within(&self.safe, run.bounds())
            && !is_within(&self.safe, run.outline().bounding_box())
        {
            let (severity, fault) = match is_within(&self.cut, run.outline().bounding_box()) {
                true => (Severity::Warning, "lies outside the safe zone"),
                false => (Severity::Error, "runs over the cut"),
            };
            let hint = format!(
                "keep text {} inside the edge; --proof draws that line",
                self.shop.safe.0
            );
            self.add(
                Diagnostic::error(Code::UnsafeText, format!("\"{words}\" {fault}"))
                    .with_severity(severity)
                    .hint(hint),
                place,
            );
        }
        let plates = |inks: &Inks| match inks.line(run.color).ink {
            Ink::Cmyk(inks) => inks.iter().filter(|&&ink| ink > 0.05).count(),
            _ => 1,
        };
        if !self.shop.min_font_size().fits(size) {
            let fault = Diagnostic::warning(
                Code::TinyText,
                format!("\"{words}\" is only {} pt", points(size)),
            );
            self.add(
                fault.hint(format!(
                    "use {} pt or more",
                    points(self.shop.min_font_size())
                )),
                place,
            );
        } else if !SMALL_TEXT.fits(size) && self.inks.is_some_and(|inks| plates(inks) != 1) {
            let fault = Diagnostic::warning(
                Code::MultiInkText,
                format!(
                    "\"{words}\" is {} pt in white or in several inks, and may blur",
                    points(size)
                ),
            );
            self.add(fault.hint("make it black or grey, or 8 pt or more"), place);
        }
    }

    /// Finds colour that reaches the cut and stops there, by looking just inside the cut and just inside the bleed.
    fn bleed(&mut self, frame: &Frame) {
        let (piece, margin) = (self.piece, Length::from_mm(0.3));
        if piece.bleed.fits(margin * 2.0) {
            return;
        }
        let [inner, outer] = [
            -margin,
            piece.bleed.min(
                self.shop
                    .bleed_for(piece.kind == crate::model::piece::PieceKind::Board),
            ) - margin,
        ]
        .map(|offset| piece.outline.offset_path(offset));
        for (inside, outside) in inner.segments().zip(outer.segments()) {
            let across = outside.eval(0.5) - inside.eval(0.5);
            for share in (0..24).map(|step| (f64::from(step) + 0.5) / 24.0) {
                let beyond = if matches!(inside, kurbo::PathSeg::Line(_)) {
                    inside.eval(share) + across
                } else {
                    outside.eval(share)
                };
                let [near, far] =
                    [inside.eval(share), beyond].map(|point| painter(frame, point, &piece.place));
                if let Some(place) = near.filter(|&near| far != Some(near)) {
                    let fault = Diagnostic::warning(
                        Code::ShortBleed,
                        "this reaches the cut, but not the edge of the bleed",
                    );
                    self.add(
                        fault.hint(format!(
                            "run it {} past the edge, or keep it well inside",
                            piece.bleed
                        )),
                        place,
                    );
                }
            }
        }
    }
}

/// The place of the topmost element that fills `point` with anything but white.
fn painter<'a>(frame: &'a Frame, point: Point, place: &'a Place) -> Option<&'a Place> {
    frame
        .items()
        .iter()
        .rev()
        .filter(|item| item.bounds().is_some_and(|bounds| bounds.contains(point)))
        .find_map(|item| match item {
            Item::Shape(Shape {
                fill: Some(Paint::Solid(color)),
                ..
            }) if color.ink == Color::WHITE.ink => None,
            Item::Shape(shape) => {
                (shape.fill.is_some() && shape.figure.path.contains(point)).then_some(place)
            }
            Item::Picture(_) => Some(place),
            Item::Text(_) => None,
            Item::Group(group) => {
                let point = group.transform.inverse() * point;
                let is_shown = group
                    .clip
                    .as_ref()
                    .is_none_or(|clip| clip.path.contains(point));
                painter(
                    &group.frame,
                    point,
                    group.origin.as_deref().unwrap_or(place),
                )
                .filter(|_| is_shown)
            }
        })
}
