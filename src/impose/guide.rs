//! The page that shows how a board's sheets go together.

use kurbo::{Affine, BezPath, Rect};

use super::Imposer;
use super::tile::Tile;
use crate::base::color::Color;
use crate::base::diagnostics::{Result, counted};
use crate::base::length::{Length, Size};
use crate::geometry::plane::rect_to_rect;
use crate::model::frame::{Frame, Group, Item, Stroke};
use crate::model::page::Page;
use crate::model::page::PageRole;
use crate::model::piece::Piece;
use crate::model::text::{Align, Fonts, Span, TextStyle};

/// A miniature of more cells than this would be a grey blur.
const MOST_CELLS: usize = 30_000;

/// Paragraphs down a page.
pub(super) struct Column<'a> {
    pub fonts: &'a Fonts,
    /// What is still free.
    pub room: Rect,
    pub items: Vec<Item>,
}

impl Column<'_> {
    pub fn write(&mut self, text: &str, size: Length, bold: bool) -> Result<()> {
        let span = Span {
            bold,
            ..Span::plain(text)
        };
        let block = self.fonts.set(
            &[span],
            &TextStyle::new(size, Color::BLACK),
            Some(Size::from_rect(self.room).width),
        )?;
        self.items.push(
            block
                .frame
                .group()
                .moved(self.room.origin().to_vec2())
                .into(),
        );
        self.room.y0 += (block.size.height + size * 0.5).mm();
        Ok(())
    }
}

pub(super) fn page(imposer: &Imposer, piece: &Piece, tiles: &[Tile], paper: Size) -> Result<Page> {
    let unit = (paper.width / 60.0).min(Length::from_points(10.0));
    let mut column = Column {
        fonts: imposer.fonts,
        room: paper.rect().inset(-unit.mm() * 4.0),
        items: vec![],
    };
    column.write(
        &format!("Assembling {}", imposer.printable(&piece.component)),
        unit * 1.8,
        true,
    )?;
    let inches = |length: Length| crate::base::length::rounded(length.inches(), 2);
    let (size, sheets) = (piece.size(), counted(tiles.len(), "sheet"));
    column.write(
        &format!(
            "Finished size: {size} ({} × {} in), from {sheets}.",
            inches(size.width),
            inches(size.height)
        ),
        unit,
        false,
    )?;
    let cut = if tiles[0].seam.is_some() {
        "all round, along the solid line"
    } else {
        "along the edges marked \"cut here\""
    };
    let join = match imposer.print.overlap() > Length::ZERO {
        true => {
            "Glue each on the strips of the sheets before it, so that it just hides their dashed lines."
        }
        false => "Tape each to the sheets before it, edge to edge, from behind.",
    };
    let steps = format!(
        "1. Check the ruler on one sheet.\n2. Cut each sheet {cut}.\n3. Take the sheets in the order of the numbers below. {join}\n4. Trim the board's outer edge."
    );
    column.write(&steps, unit, false)?;

    let (Column { room, items, .. }, board) = (column, size.rect());
    let scale = (room.width() / board.width())
        .min((room.height() - unit.mm()) / board.height())
        .max(1e-6);
    let spot = Rect::from_origin_size(
        (
            room.center().x - board.width() * scale / 2.0,
            room.y0 + unit.mm(),
        ),
        board.size() * scale,
    );
    let to_page = rect_to_rect(board, spot);
    let outlines: BezPath = tiles
        .iter()
        .flat_map(|tile| to_page * tile.shown().path())
        .collect();
    let accent = Color::from_rgba8([190, 30, 45, 255]);
    let mut over = vec![Item::stroked(
        outlines,
        Stroke::new(accent, Length::from_mm(0.4)),
    )];
    let smallest = tiles
        .iter()
        .map(|tile| tile.trim.size().max_side())
        .fold(f64::MAX, f64::min)
        * scale;
    let style = TextStyle {
        align: Align::Center,
        ..TextStyle::new(Length::from_mm(smallest / 5.0).min(unit * 1.5), accent)
    };
    for (number, tile) in (1..).zip(tiles) {
        let spans = [
            Span {
                bold: true,
                ..Span::plain(tile.name())
            },
            Span::plain(format!("\n{number}")),
        ];
        let block = imposer.fonts.set(&spans, &style, None)?;
        let label = Rect::from_center_size(to_page * tile.trim.center(), block.size.rect().size());
        over.push(Item::filled(
            label
                .inflate(style.size.mm() * 0.3, 0.0)
                .to_rounded_rect(style.size.mm() * 0.3),
            Color::WHITE,
        ));
        over.push(
            block
                .frame
                .group()
                .then(Affine::translate(label.origin().to_vec2()))
                .into(),
        );
    }
    let art = Some(piece.front.clone()).filter(|_| {
        piece
            .cells
            .as_ref()
            .is_none_or(|atlas| atlas.count() <= MOST_CELLS)
    });
    let draw = move || {
        let miniature = art.iter().map(|art| {
            Group {
                opacity: 0.55,
                ..art.frame(board).group().clipped(board).then(to_page)
            }
            .into()
        });
        items
            .iter()
            .cloned()
            .chain(miniature)
            .chain(over.iter().cloned())
            .collect::<Frame>()
    };
    Ok(Page::new(
        PageRole::Guide,
        paper,
        piece.component.clone(),
        draw,
    ))
}
