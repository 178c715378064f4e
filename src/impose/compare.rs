//! Variants of a piece side by side: whole at one scale, and in part at true size.

use kurbo::{BezPath, Point, Rect, Shape};

use super::Imposer;
use super::caption::{self, hairline};
use super::guide::Column;
use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size, rounded};
use crate::geometry::plane::rect_to_rect;
use crate::model::frame::{Frame, Item};
use crate::model::page::Page;
use crate::model::page::PageRole;
use crate::model::piece::Piece;

/// In millimetres: round the page, between pictures, and for the two lines over each.
const MARGIN: f64 = 10.0;
const GAP: f64 = 6.0;
const CAPTION: f64 = 7.0;
const MOST_ON_A_PAGE: usize = 12;

/// A caption, a piece, the part of it to show, and at what scale.
type Exhibit<'a> = (String, &'a Piece, BezPath, f64);

impl Imposer<'_> {
    pub fn comparison(&self, samples: &[(String, Piece)]) -> Result<Vec<Page>> {
        let paper = self.print.true_paper().or_usual();
        let room = Rect {
            y0: MARGIN + 14.0,
            ..paper.rect().inset(-MARGIN)
        };
        let largest = samples.iter().fold(kurbo::Size::ZERO, |most, (_, piece)| {
            most.max(piece.size().rect().size())
        });
        let count = samples.len().min(MOST_ON_A_PAGE);
        let scale_with = |columns: usize| {
            let [across, down] = [
                (room.width(), columns),
                (room.height(), count.div_ceil(columns)),
            ]
            .map(|(all, n)| (all + GAP) / n as f64 - GAP - 0.01);
            (across / largest.width)
                .min((down - CAPTION) / largest.height)
                .min(1.0)
        };
        let scale = (1..=count.min(4)).map(scale_with).fold(1e-6, f64::max);
        let whole = samples.iter().map(|(name, piece)| {
            (
                format!("{name}\n{}", piece.size()),
                piece,
                piece.outline.path(),
                scale,
            )
        });
        let mut pages = self.exhibit(
            &format!("All at 1 : {}", rounded(1.0 / scale, 1)),
            whole.collect(),
            paper,
            room,
            false,
        )?;
        let parts = samples.iter().map(|(name, piece)| {
            let size = piece
                .cells
                .as_ref()
                .map_or(piece.size(), |atlas| atlas.cell_size());
            (format!("{name}\n{size}"), piece, sample(piece, room), 1.0)
        });
        pages.extend(self.exhibit(
            "At true size, when printed at 100%",
            parts.collect(),
            paper,
            room,
            true,
        )?);
        Ok(pages.into_iter().map(|page| self.corrected(page)).collect())
    }

    /// In rows, over as many pages as it takes.
    fn exhibit(
        &self,
        title: &str,
        exhibits: Vec<Exhibit>,
        paper: Size,
        room: Rect,
        has_ruler: bool,
    ) -> Result<Vec<Page>> {
        let mut heading = Column {
            fonts: self.fonts,
            room: paper.rect().inset(-MARGIN),
            items: vec![],
        };
        heading.write(title, Length::from_points(13.0), true)?;
        if has_ruler {
            heading.items.push(
                caption::ruler(self.fonts, 10)?
                    .frame
                    .group()
                    .moved(heading.room.origin().to_vec2())
                    .into(),
            );
        }
        let (mut sheets, mut pen, mut bottom) =
            (vec![heading.items.clone()], room.origin(), room.y0);
        for (text, piece, clip, scale) in exhibits {
            let (part, lines) = (
                clip.bounding_box(),
                text.lines()
                    .map(|line| self.printable(line))
                    .collect::<Vec<_>>(),
            );
            let (size, words) = (part.size() * scale, self.fonts.caption(&lines.join("\n"))?);
            let width = size.width.max(words.size.width.mm());
            if pen.x > room.x0 && pen.x + width > room.x1 {
                pen = Point::new(room.x0, bottom + GAP);
            }
            if pen.y > room.y0 && pen.y + CAPTION + size.height > room.y1 {
                sheets.push(heading.items.clone());
                (pen, bottom) = (room.origin(), room.y0);
            }
            let spot = Rect::from_origin_size((pen.x, pen.y + CAPTION), size);
            let picture = Frame::new(vec![
                piece.front.frame(part).group().clipped(clip.clone()).into(),
                Item::stroked(clip, hairline()),
            ]);
            sheets.last_mut().into_iter().for_each(|items| {
                items.extend([
                    words.frame.group().moved(pen.to_vec2()).into(),
                    picture.group().then(rect_to_rect(part, spot)).into(),
                ])
            });
            (pen.x, bottom) = (pen.x + width + GAP, bottom.max(spot.y1));
        }
        Ok(sheets
            .into_iter()
            .map(Frame::new)
            .map(|frame| {
                Page::new(PageRole::Information, paper, title.into(), move || {
                    frame.clone()
                })
            })
            .collect())
    }
}

/// Up to three cells from the middle of a board, as far as they fit; of anything else, as much as fits.
fn sample(piece: &Piece, room: Rect) -> BezPath {
    let (all, most) = (
        piece.size().rect(),
        kurbo::Size::new(room.width(), room.height() - CAPTION),
    );
    let fits =
        |path: &BezPath| Size::from_rect(path.bounding_box()).fits(Size::from_rect(most.to_rect()));
    let cells = piece.cells.as_ref().and_then(|atlas| {
        let off_center = |cell| atlas.center(cell).distance(all.center());
        let first = atlas
            .iter()
            .min_by(|&a, &b| off_center(a).total_cmp(&off_center(b)))?;
        let cells: Vec<_> = [first]
            .into_iter()
            .chain(atlas.neighbors(first).into_iter().take(2))
            .collect();
        let traced = |count: usize| {
            cells[..count]
                .iter()
                .flat_map(|&cell| atlas.outline(cell))
                .collect::<BezPath>()
        };
        (1..=cells.len()).rev().map(traced).find(fits)
    });
    cells
        .or(Some(piece.outline.path()).filter(fits))
        .unwrap_or_else(|| Rect::from_center_size(all.center(), most.min(all.size())).to_path(1.0))
}
