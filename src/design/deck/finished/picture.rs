//! Drawing a finished picture, or one card of a sheet, as a whole face with its bleed.

use std::sync::{Arc, OnceLock};

use kurbo::Rect;

use super::trim::Trim;
use crate::artwork::{Artwork, ImageChoice, PageChoice};
use crate::base::diagnostics::{Code, Diagnostic, Located, Place, Report, Result};
use crate::base::length::{Length, Size};
use crate::design::element::{DrawContext, mirror_outward};
use crate::geometry::plane::{grown, rect_to_rect, turned_onto};
use crate::model::asset::with_corners_filled;
use crate::model::frame::{ElementOrigin, Frame, Group, Item};
use crate::model::side::Side;

/// So much of the edge of a card on a sheet is left out. It may hold a line to cut along, or the
/// pixels of a neighbour.
const SLOT_EDGE: Length = Length::from_mm(0.2);

/// The picture on one side of a card.
pub(super) enum FacePicture {
    File(PictureFile),
    Slot(Slot),
}

/// A file that shows one card.
pub(super) struct PictureFile {
    pub file: Located<String>,
    pub own_bleed: Option<Length>,
    keeps_corners: bool,
    /// The picture with its corners filled, if they need to be. Many cards may share a back.
    filled: OnceLock<Option<Frame>>,
}

/// One card on a page.
pub(super) struct Slot {
    pub file: Located<String>,
    pub page: u32,
    /// Where on the page it is, as cut.
    pub area: Rect,
    pub own_bleed: Length,
    pub is_upside_down: bool,
}

/// The face that a picture is to fill.
#[derive(Clone, Copy)]
pub(crate) struct FaceArea {
    pub size: Size,
    pub bleed: Length,
    pub side: Side,
}

impl FacePicture {
    pub fn draw(&self, face: FaceArea, context: DrawContext, report: &mut Report) -> Result<Item> {
        let (group, file) = match self {
            FacePicture::File(picture) => (picture.draw(face, context, report)?, &picture.file),
            FacePicture::Slot(slot) => (slot.draw(face, context, report)?, &slot.file),
        };
        Ok(Item::Group(Group {
            origin: Some(ElementOrigin::at(&file.place)),
            ..Frame::single(group).group()
        }))
    }
}

impl PictureFile {
    pub fn new(
        path: &str,
        place: &Place,
        own_bleed: Option<Length>,
        keeps_corners: bool,
    ) -> PictureFile {
        let file = Located {
            value: path.to_owned(),
            place: place.clone(),
        };
        PictureFile {
            file,
            own_bleed,
            keeps_corners,
            filled: OnceLock::new(),
        }
    }

    /// What takes the place of the frame of its `artwork`, if that has see-through corners to fill.
    pub fn filled(&self, artwork: &Artwork) -> Option<&Frame> {
        let fill = || match artwork.group.frame.items() {
            [Item::Picture(bitmap)] if !self.keeps_corners => Some(Frame::single(Item::Picture(
                Arc::new(with_corners_filled(bitmap)?),
            ))),
            _ => None,
        };
        self.filled.get_or_init(fill).as_ref()
    }

    fn draw(&self, face: FaceArea, context: DrawContext, report: &mut Report) -> Result<Group> {
        let artwork = context.artwork(&self.file, &ImageChoice::WHOLE, report)?;
        let trim = Trim::new(&artwork, face.size, self.own_bleed);
        report.extend(
            self.remarks(&artwork, &trim, face.size)
                .into_iter()
                .map(|remark| remark.at(&self.file.place)),
        );

        let mut group = artwork.group.clone();
        if let Some(filled) = self.filled(&artwork) {
            group.frame = filled.clone();
        }
        let upright = if trim.is_turned {
            face.size.turned()
        } else {
            face.size
        }
        .rect();
        let placed = group.then(rect_to_rect(artwork.size.rect(), trim.laid));
        let with_bleed = mirror_outward(placed, trim.laid, grown(upright, face.bleed));

        // Turned over, a card that lies on its side lies on the other.
        let turns = match (trim.is_turned, face.side) {
            (false, _) => return Ok(with_bleed),
            (true, Side::Front) => 1,
            (true, Side::Back) => 3,
        };
        Ok(with_bleed.then(turned_onto(upright, turns, face.size.rect().center())))
    }

    /// No message names the file, so that a deck of such pictures gets one of each.
    fn remarks(&self, artwork: &Artwork, trim: &Trim, card: Size) -> Vec<Diagnostic> {
        let file = &self.file.value;
        let mut remarks = Vec::new();
        if let Some(cropped) = trim.cropped {
            remarks.push(
                Diagnostic::warning(
                    Code::OtherProportions,
                    format!(
                        "a picture has other proportions than a card of {card}, and is cropped"
                    ),
                )
                .note(format!("{file} loses {cropped} on two sides"))
                .hint("give the size that it was made for, or its own-bleed"),
            );
        }
        if artwork.pages > 1 {
            remarks.push(
                Diagnostic::warning(
                    Code::MorePages,
                    "only the first page of a PDF is taken as a card",
                )
                .note(format!("{file} has {} pages", artwork.pages))
                .hint("for all of them, give that file to `punchboard cards`, or use slice"),
            );
        }
        // `punchboard cards`, whose keys have no place, tells of these among its decisions.
        if self.file.place != Place::Nowhere {
            if self.own_bleed.is_none() && trim.bleed > Length::ZERO {
                remarks.push(
                    Diagnostic::advice(
                        Code::Guessed,
                        format!("a picture is taken to hold {} of bleed", trim.bleed),
                    )
                    .hint("to say how much, write files = { path = \"…\", own-bleed = \"3mm\" }"),
                );
            }
            if trim.is_turned {
                remarks.push(
                    Diagnostic::advice(
                        Code::Guessed,
                        "a picture lies the other way than its card, and is turned",
                    )
                    .hint("if all do, swap the width and height in size"),
                );
            }
        }
        remarks
    }
}

impl Slot {
    fn draw(&self, face: FaceArea, context: DrawContext, report: &mut Report) -> Result<Group> {
        let choice = ImageChoice::page(PageChoice {
            number: self.page,
            ..PageChoice::FIRST
        });
        let mut page = context.artwork(&self.file, &choice, report)?.group;
        if !context.embeds_pdf || page.original.is_none() {
            page = part_within(&page, grown(self.area, self.own_bleed));
        }

        let card = face.size.rect();
        let turn = turned_onto(card, if self.is_upside_down { 2 } else { 0 }, card.center());
        // What lies beyond its own bleed is a neighbour's, so the rest is made of the card itself.
        let laid = grown(card, self.own_bleed - SLOT_EDGE);
        let alone = page
            .then(turn * rect_to_rect(self.area, card))
            .clipped(laid);
        Ok(mirror_outward(alone, laid, grown(card, face.bleed)))
    }
}

/// `group` without the items that lie wholly outside `area`, which would only make files larger.
fn part_within(group: &Group, area: Rect) -> Group {
    let inside = group.transform.inverse().transform_rect_bbox(area);
    let shown = group
        .frame
        .bounded_items()
        .filter(|(_, bounds)| bounds.overlaps(inside));
    let items = shown.map(|(item, bounds)| match item {
        Item::Group(inner) if !inside.contains_rect(bounds) && inner.frame.leaf_count() > 1 => {
            part_within(inner, inside).into()
        }
        _ => item.clone(),
    });
    Group {
        frame: items.collect(),
        original: None,
        frame_v1: None,
        ..group.clone()
    }
}
