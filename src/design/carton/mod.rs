//! Boxes, which are called cartons here as Rust has a `Box` of its own.
//!
//! Its [`contents`] give a box its size. From that follows a [`net`] for a [`tuck`] box, or two for a
//! [`two_piece`] one. A net that is too large for the paper is [`split`], and each part then gets its
//! [`art`] and becomes a piece.

mod art;
mod contents;
mod keys;
mod net;
mod split;
mod steps;
mod tuck;
mod two_piece;

use std::sync::Arc;

use kurbo::Affine;

pub(crate) use keys::CartonKeys;

use self::art::{CartonPainter, Painted, bare_part};
use self::contents::{CARD_THICKNESS, Stack};
use self::keys::CartonKind;
use self::net::Net;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::design::caption::read_caption;
use crate::design::cut_lines::{DrawnLines, report_text_in_holes};
use crate::design::cutout::Cutout;
use crate::design::deck::Deck;
use crate::design::element::DrawContext;
use crate::design::misplaced::refuse_if_given;
use crate::design::sources::Sources;
use crate::input::toml::Entry;
use crate::model::assembly::{Assembly, HiddenLabel};
use crate::model::frame::Frame;
use crate::model::inner_lines::TICK_REACH;
use crate::model::piece::{Caption, DataRow, Imposition, Piece, PieceKind};
use crate::model::settings::PrintSettings;

const BLEED: Length = Length::from_mm(3.0);

/// Nothing narrower than this can be folded.
const LEAST_INSIDE: Length = Length::from_mm(1.0);

/// In a box that is narrower than this, the flaps are too small for fingers.
const HANDY_INSIDE: Length = Length::from_mm(5.0);

/// A thumb notch is at most this share of the front's shorter side.
const WIDEST_NOTCH: f64 = 0.6;

/// One `[box.NAME]` of a layout.
pub(crate) struct Carton {
    pub name: Arc<str>,
    /// What it holds. There is nothing if its size is given.
    pub stacks: Vec<Stack>,
    keys: CartonKeys,
    caption: Option<Arc<Caption>>,
    /// Where its name is written.
    place: Place,
}

impl Carton {
    /// Reads a `[box.NAME]` table, which may name some of `decks`.
    pub fn read(
        entry: &Entry,
        decks: &[&Deck],
        sources: Sources,
        report: &mut Report,
    ) -> Option<Carton> {
        let keys: CartonKeys = report.check_all(sources.reader.read(&entry.node))?;
        let caption = read_caption(keys.caption.as_ref(), report);
        let caption = report.check(caption).flatten();
        for element in keys.elements() {
            report.check(element.check_in_cell());
        }

        let has_one_size = contents::check_one_size(&keys, &entry.place, report);
        report.check(has_one_size)?;
        let holds = keys.holds.as_ref().map_or(&[][..], |holds| holds);
        let stacks = match contents::stacks(holds, decks, report) {
            // A deck that is at fault has been reported, and is not among those to be found.
            Err(_) if report.has_errors() => return None,
            stacks => report.check(stacks)?,
        };

        let carton = Carton {
            name: entry.key.clone(),
            stacks,
            keys,
            caption,
            place: entry.place.clone(),
        };
        report.check(carton.check_measures())?;
        if carton.inside().iter().any(|&side| !HANDY_INSIDE.fits(side)) {
            report.add(hard_to_fold().at(&carton.place));
        }
        Some(carton)
    }

    fn check_measures(&self) -> Result<()> {
        if let Some(copies) = &self.keys.copies {
            limits::PAGES
                .check(copies.get(), "a page for each copy")
                .map_err(|error| error.at(&copies.place))?;
        }

        let place = self
            .keys
            .inside
            .as_ref()
            .map_or(&self.place, |inside| &inside.place);
        if self.inside().iter().any(|&side| !LEAST_INSIDE.fits(side)) {
            let error = Diagnostic::error(Code::OutOfRange, "this box is too small to be folded");
            return Err(error
                .at(place)
                .hint("give it at least 1 mm inside, each way"));
        }
        self.check_notch()?;
        limits::check_page(self.size(), "the net of this box").map_err(|error| error.at(place))
    }

    fn check_notch(&self) -> Result<()> {
        if self.keys.kind != CartonKind::Tuck {
            return refuse_if_given(&self.keys.notch, "notch", "is for a tuck box");
        }

        let [width, height, _] = self.inside();
        let widest = width.min(height) * WIDEST_NOTCH;
        match &self.keys.notch {
            Some(notch) if !notch.length().fits(widest) => {
                let error =
                    Diagnostic::error(Code::OutOfRange, "this notch is too wide for the box");
                Err(error
                    .at(&notch.place)
                    .hint(format!("make it at most {widest}")))
            }
            _ => Ok(()),
        }
    }

    /// Its width, height and depth inside.
    pub fn inside(&self) -> [Length; 3] {
        contents::inside(&self.keys, &self.stacks)
    }

    /// The size of its largest net, before that is split.
    pub fn size(&self) -> Size {
        Size::from_rect(self.nets()[0].bounds())
    }

    fn nets(&self) -> Vec<Net> {
        let thickness = self
            .keys
            .board_thickness
            .as_ref()
            .map_or(CARD_THICKNESS, |thickness| thickness.length());
        match self.keys.kind {
            CartonKind::Tuck => {
                let notch = self.keys.notch.as_ref().map(|notch| notch.length());
                vec![tuck::tuck_box(self.inside(), thickness, notch)]
            }
            CartonKind::TwoPiece => two_piece::two_piece_box(self.inside(), thickness),
        }
    }

    /// A piece for each net, or for each part of one that is too large for the `sheets` that it is to
    /// be printed on. A `bleed` takes the place of the layout's.
    pub fn pieces(
        &self,
        context: DrawContext,
        bleed: Option<Length>,
        sheets: Option<&PrintSettings>,
        report: &mut Report,
    ) -> Vec<Piece> {
        let painter = CartonPainter {
            keys: &self.keys,
            place: &self.place,
            bleed: bleed
                .or(self.keys.bleed.map(|bleed| bleed.length()))
                .unwrap_or(BLEED),
            context,
        };
        let fits = |size| {
            sheets.is_none_or(|print| print.has_room_for_box(size, painter.bleed.max(TICK_REACH)))
        };

        let mut letters = 'B'..='Z';
        let mut parts = Vec::new();
        let mut paintings = Vec::new();
        for whole in self.nets() {
            let background = painter.background(&whole, report);
            let mut own_parts = split::split(&whole, fits, &mut letters);
            report.extend(self.remark_on_parts(&own_parts, fits));

            number_parts(&mut own_parts);
            paintings.extend(
                own_parts
                    .iter()
                    .map(|part| painter.paint(part, &background, report)),
            );
            parts.extend(own_parts);
        }

        let steps = steps::steps(self.keys.kind, &parts);
        let mut pieces = Vec::new();
        for (part, painted) in parts.iter().zip(paintings) {
            let piece = self.piece(part, painted, &steps, painter.bleed, report);
            pieces.extend(report.check(piece.map_err(|error| error.at(&self.place))));
        }

        for (number, piece) in (1..).zip(&mut pieces) {
            if let Some(row) = &mut piece.row {
                row.number = number;
            }
            if context.warns_of_cut_text {
                report_text_in_holes(piece, report);
            }
        }
        pieces
    }

    fn piece(
        &self,
        net: &Net,
        painted: Painted,
        steps: &[String],
        bleed: Length,
        report: &mut Report,
    ) -> Result<Piece> {
        let Cutout { outline, .. } = Cutout::of_area(&net.area())?;
        let to_piece = Affine::translate(-net.bounds().origin().to_vec2());

        let mut lines = DrawnLines {
            folds: to_piece * net.folds(),
            ..DrawnLines::default()
        };
        lines.add(&painted.lines, to_piece);

        let labels = net.joints().map(|(joint, flap)| HiddenLabel {
            letter: joint.letter,
            behind: joint.behind.clone(),
            area: to_piece.transform_rect_bbox(bare_part(flap).bounds()),
        });
        Ok(Piece {
            component: self.name.clone(),
            place: self.place.clone(),
            caption: self.caption.clone(),
            kind: PieceKind::Box,
            row: Some(DataRow {
                number: 1,
                name: if net.name.is_empty() {
                    "the box".to_owned()
                } else {
                    net.name.clone()
                },
                place: self.place.clone(),
            }),
            imposition: Imposition::Packed,
            lines: lines.on_piece(&outline.area(), &self.place, report),
            outline,
            panels: Default::default(),
            assembly: Some(Arc::new(Assembly {
                later_steps: steps.to_vec(),
                inside: self.inside(),
                labels: labels.collect(),
            })),
            bleed,
            copies: self
                .keys
                .copies
                .as_ref()
                .map_or(1, |copies| copies.get() as usize),
            front: Arc::new(Frame::single(painted.frame.group().then(to_piece))),
            back: None,
            cells: None,
        })
    }

    /// A note if a net has become several `parts`, unless the imposer is going to refuse them.
    fn remark_on_parts(&self, parts: &[Net], fits: impl Fn(Size) -> bool) -> Option<Diagnostic> {
        if parts.len() == 1
            || !parts
                .iter()
                .all(|part| fits(Size::from_rect(part.bounds())))
        {
            return None;
        }

        let subject = match parts[0].name.as_str() {
            "" => format!("\"{}\"", self.name),
            tray => format!("the {tray} of \"{}\"", self.name),
        };
        let message = format!(
            "{subject} is too large for the paper, and is printed as {} parts to glue together",
            parts.len()
        );
        Some(
            Diagnostic::advice(Code::SplitBox, message)
                .at(&self.place)
                .hint("on larger paper it is one piece"),
        )
    }
}

fn hard_to_fold() -> Diagnostic {
    let message = format!(
        "this box is less than {HANDY_INSIDE} across inside, and will be hard to fold and glue"
    );
    Diagnostic::advice(Code::OutOfRange, message)
        .hint("give it a larger clearance, or its size with inside")
}

/// Tells the `parts` of one net apart, if there are several.
fn number_parts(parts: &mut [Net]) {
    if parts.len() > 1 {
        for (number, part) in (1..).zip(parts) {
            part.name = format!("{} part {number}", part.name)
                .trim_start()
                .to_owned();
        }
    }
}
