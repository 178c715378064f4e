//! One face to a page, as shops take them, and the proof of those pages.

use std::collections::HashSet;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Rect, Vec2};

use super::Imposer;
use super::guide::Column;
use crate::base::color::{Color, Ink};
use crate::base::diagnostics::{Result, counted};
use crate::base::length::{Length, Size, rounded};
use crate::base::limits;
use crate::geometry::grid::RectSide;
use crate::geometry::plane::polyline;
use crate::model::faces::shared_back;
use crate::model::fingerprint;
use crate::model::frame::{Frame, Item, Stroke};
use crate::model::page::Page;
use crate::model::page::PageRole;
use crate::model::piece::{FaceArt, Piece, components};
use crate::model::settings::Shop;
use crate::model::side::Side;

const MARK_LENGTH: Length = Length::from_mm(6.0);
const MARK_WIDTH: Length = Length::from_points(0.25);
/// Round the bleed of a proof, for its caption.
const PROOF_MARGIN: Length = Length::from_mm(9.0);

/// A face with its bleed, and `slug` more on each side. With no `art`, it is blank.
fn bare_page(
    piece: &Piece,
    art: Option<&Arc<dyn FaceArt>>,
    is_back: bool,
    slug: Length,
    over: Vec<Item>,
) -> Result<Page> {
    let (size, offset) = (
        piece.size().grown(piece.bleed + slug),
        Vec2::splat((piece.bleed + slug).mm()),
    );
    limits::check_page(size, &format!("the page of \"{}\"", piece.component))
        .map_err(|error| error.at(&piece.place))?;
    let (art, bled, to_page) = (art.cloned(), piece.bleed_box(), Affine::translate(offset));
    let draw = move || {
        let face = art
            .iter()
            .map(|art| art.frame(bled).shared().clipped(bled).into());
        Frame::single(
            face.chain(over.iter().cloned())
                .collect::<Frame>()
                .group()
                .moved(offset),
        )
    };
    let page = Page::new(
        PageRole::Face {
            bleed: bled + offset,
        },
        size,
        piece.component.clone(),
        draw,
    );
    let (cuts, folds) = (
        to_page * piece.outline.path(),
        to_page * piece.folds.clone(),
    );
    Ok(Page {
        trim: piece.size().rect() + offset,
        side: if is_back { Side::Back } else { Side::Front },
        cuts,
        folds,
        ..page
    })
}

pub(crate) fn face_page(
    piece: &Piece,
    art: Option<&Arc<dyn FaceArt>>,
    is_back: bool,
    has_marks: bool,
) -> Result<Page> {
    if !has_marks {
        return bare_page(piece, art, is_back, Length::ZERO, vec![]);
    }
    let mut marks = BezPath::new();
    for (edge, way) in RectSide::ALL.map(|side| (side.of(piece.size().rect()), side.outward())) {
        let start = way * (piece.bleed + MARK_WIDTH).mm();
        marks.extend(
            [edge.p0, edge.p1].into_iter().flat_map(|end| {
                polyline([end + start, end + start + way * MARK_LENGTH.mm()], false)
            }),
        );
    }
    let registration = Stroke::new(
        Color {
            ink: Ink::Registration,
            ..Color::BLACK
        },
        MARK_WIDTH,
    );
    bare_page(
        piece,
        art,
        is_back,
        MARK_LENGTH + Length::from_mm(1.0),
        vec![Item::stroked(marks, registration)],
    )
}

fn distinct_fronts(pieces: &[Piece]) -> usize {
    if pieces.len() == 1 {
        1
    } else {
        pieces
            .iter()
            .map(|piece| fingerprint::of_frame(&piece.front.frame(piece.bleed_box())))
            .collect::<HashSet<_>>()
            .len()
    }
}

impl Page {
    /// With its cuts, and its folds dashed, in the overprinting spot colour of a die line.
    pub fn with_die_line(self) -> Page {
        let solid = Stroke::new(
            Color {
                ink: Ink::Die,
                alpha: 1.0,
                overprint: true,
            },
            Length::from_points(0.5),
        );
        let dashed = Stroke {
            dash: vec![Length::from_mm(3.0), Length::from_mm(2.0)],
            ..solid.clone()
        };
        let (lines, draw) = (
            [
                Item::stroked(self.cuts.clone(), solid),
                Item::stroked(self.folds.clone(), dashed),
            ],
            self.draw.clone(),
        );
        Page {
            draw: Arc::new(move || {
                [draw().group().into()]
                    .into_iter()
                    .chain(lines.clone())
                    .collect()
            }),
            ..self
        }
    }
}

impl Imposer<'_> {
    /// A summary, and then each distinct face with its bleed, cut and safe lines.
    pub fn proof(&self, pieces: &[Piece], shop: &Shop) -> Result<Vec<Page>> {
        let mut pages = vec![self.summary(pieces, shop)?];
        let line = |rgb: [u8; 3]| {
            Stroke::new(
                Color::from_rgba8([rgb[0], rgb[1], rgb[2], 255]),
                Length::from_mm(0.25),
            )
        };
        for kind in components(pieces) {
            let shared = shared_back(kind).is_some();
            for (index, piece) in kind.iter().enumerate() {
                for (art, is_back) in piece
                    .faces()
                    .filter(|(_, is_back)| !(*is_back && shared && index > 0))
                {
                    let safe = Stroke {
                        dash: vec![Length::from_mm(1.5); 2],
                        ..line([0, 170, 70])
                    };
                    let zones = [
                        (piece.bleed, line([0, 110, 255])),
                        (Length::ZERO, line([235, 0, 0])),
                        (-shop.safe.0, safe),
                    ];
                    let mut over: Vec<Item> = zones
                        .into_iter()
                        .map(|(offset, stroke)| {
                            Item::stroked(piece.outline.offset_path(offset), stroke)
                        })
                        .collect();
                    over.push(Item::stroked(
                        piece.folds.clone(),
                        Stroke {
                            dash: vec![Length::from_mm(4.0); 2],
                            ..line([235, 0, 0])
                        },
                    ));
                    let what = match (&piece.row, is_back) {
                        (_, true) if shared => "back of all".to_owned(),
                        (Some(row), _) => format!(
                            "{} {}, ×{}",
                            row.number,
                            if is_back { "back" } else { "front" },
                            piece.copies
                        ),
                        (None, _) => piece.size().to_string(),
                    };
                    let caption = self
                        .fonts
                        .caption(&format!("{} · {what}", self.printable(&piece.component)))?;
                    over.push(
                        caption
                            .frame
                            .group()
                            .moved((piece.bleed_box().x0 - 4.0, piece.bleed_box().y0 - 5.5))
                            .into(),
                    );
                    pages.push(bare_page(piece, Some(art), is_back, PROOF_MARGIN, over)?);
                }
            }
        }
        Ok(pages)
    }

    /// On one page, in smaller type if the game has many parts.
    fn summary(&self, pieces: &[Piece], shop: &Shop) -> Result<Page> {
        let paper = self.print.paper().or_usual();
        let (room, kinds) = (
            paper.rect().inset(-paper.width.mm() / 12.0),
            components(pieces).count() as f64,
        );
        let unit = (paper.width / 60.0).min(Size::from_rect(room).height / (kinds * 5.5 + 16.0));
        let mut column = Column {
            fonts: self.fonts,
            room,
            items: vec![],
        };
        column.write(
            &self.printable(self.title.unwrap_or("Components")),
            unit * 2.0,
            true,
        )?;
        column.write(
            &format!(
                "Components of one copy of the game, prepared for {}.",
                self.printable(&shop.description)
            ),
            unit,
            false,
        )?;
        for kind in components(pieces) {
            let (first, count) = (&kind[0], kind.iter().map(|piece| piece.copies).sum());
            let inches = |length: Length| rounded(length.inches(), 2);
            let backs = match (&first.back, shared_back(kind)) {
                (None, _) => "printed on one side",
                (_, Some(_)) => "printed on both sides, with one back for all",
                _ => "printed on both sides",
            };
            let folds = if first.folds.is_empty() {
                String::new()
            } else {
                format!(", {}", counted(first.folds.segments().count(), "fold"))
            };
            let size = format!(
                "{} ({} × {} in)",
                first.size(),
                inches(first.size().width),
                inches(first.size().height)
            );
            column.room.y0 += unit.mm() * 0.4;
            column.write(
                &format!(
                    "{}: {}",
                    self.printable(&first.component),
                    counted(count, first.kind.noun())
                ),
                unit * 1.15,
                true,
            )?;
            let fronts = counted(distinct_fronts(kind), "different front");
            column.write(
                &format!(
                    "{size}, {}{folds}, with {} of bleed\n{fronts}, {backs}",
                    first.outline.shape(),
                    first.bleed
                ),
                unit,
                false,
            )?;
        }
        column.room = Rect {
            y0: column.room.y0 + unit.mm(),
            ..column.room
        };
        let key = format!(
            "On the next pages, blue is the edge of the bleed and red the cut. Text belongs inside the green dashes, {} from the cut.",
            shop.safe.0
        );
        column.write(&key, unit, false)?;
        let frame = Frame::new(column.items);
        Ok(Page::new(
            PageRole::Information,
            paper,
            "summary".into(),
            move || frame.clone(),
        ))
    }
}
