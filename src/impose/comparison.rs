//! Variants of a piece side by side: whole at one scale, and then in part at true size.

use std::mem;

use kurbo::{BezPath, Point, Rect, Shape};

use super::column::Column;
use super::context::PageContext;
use super::hairline::hairline;
use super::margins::{RulerLength, ruler};
use super::scale_correction::with_scale_correction;
use crate::base::diagnostics::{Report, Result};
use crate::base::length::{Length, Size, rounded};
use crate::geometry::plane::{rect_to_rect, shrunk};
use crate::model::cells::Cells;
use crate::model::frame::{ACCURACY, Frame, Item};
use crate::model::page::Page;
use crate::model::piece::Piece;
use crate::model::side::Side;

const MARGIN: Length = Length::from_mm(10.0);
const TITLE_FONT_SIZE: Length = Length::from_points(13.0);
/// The room at the top of each page, for its title and a ruler.
const HEADING_HEIGHT: Length = Length::from_mm(14.0);
/// The room for the two lines over each picture.
const CAPTION_HEIGHT: Length = Length::from_mm(7.0);
/// The space between pictures.
const GAP: Length = Length::from_mm(6.0);

/// Whole pieces are made no smaller than it takes to get so many on a page.
const MAX_PER_PAGE: usize = 12;
const MAX_COLUMNS: usize = 4;

/// The scale stays above zero even on paper that has no room.
const LEAST_SCALE: f64 = 1e-6;
/// Each picture gives up this much, so that rounding does not push the last one into the next row.
const SLACK: Length = Length::from_mm(0.01);

/// One variant of a piece, and the name that tells it from the others.
pub(crate) struct NamedPiece {
    pub name: String,
    pub piece: Piece,
}

/// A picture of one variant, under a caption.
struct Illustration<'a> {
    caption: String,
    piece: &'a Piece,
    /// The outline of the part of the piece that is shown.
    shown: BezPath,
    scale: f64,
}

/// The pages that compare `variants`.
pub(super) fn pages(
    context: PageContext,
    variants: &[NamedPiece],
    report: &mut Report,
) -> Result<Vec<Page>> {
    let paper = context.print.true_paper().or_a4();
    let variants: Vec<NamedPiece> = variants
        .iter()
        .map(|variant| with_printable_name(context, variant, report))
        .collect();

    let mut pages = overview(context, &variants, paper)?;
    pages.extend(at_true_size(context, &variants, paper)?);

    let corrected = pages
        .into_iter()
        .map(|page| with_scale_correction(page, context.print));
    Ok(corrected.collect())
}

/// `variant` with an ellipsis for each word of its name that no font has. The other words still
/// tell it from the rest.
fn with_printable_name(
    context: PageContext,
    variant: &NamedPiece,
    report: &mut Report,
) -> NamedPiece {
    let mut words = Vec::new();
    for word in variant.name.split_whitespace() {
        let printable = context.printable(word, "word", Some(&variant.piece.place), report);
        words.push(printable.unwrap_or_else(|| "…".to_owned()));
    }

    NamedPiece {
        name: words.join(" "),
        piece: variant.piece.clone(),
    }
}

/// The pages that show every variant whole, and all at the same scale.
fn overview(context: PageContext, variants: &[NamedPiece], paper: Size) -> Result<Vec<Page>> {
    let scale = common_scale(variants, picture_area(paper));
    let title = format!("All at 1 : {}", rounded(1.0 / scale, 1));
    let heading = title_column(context, &title, paper)?.into_items();

    let mut rows = PictureRows::new(context, paper, heading);
    for NamedPiece { name, piece } in variants {
        rows.add(Illustration {
            caption: format!("{name}\n{}", piece.size()),
            piece,
            shown: piece.silhouette(Side::Front),
            scale,
        })?;
    }
    Ok(rows.into_pages(&title))
}

/// The pages that show a sample of every variant, to put playing pieces on.
fn at_true_size(context: PageContext, variants: &[NamedPiece], paper: Size) -> Result<Vec<Page>> {
    let title = "At true size, when printed at 100%";
    let column = title_column(context, title, paper)?;
    let below_title = column.free().origin().to_vec2();

    let ruler = ruler(context.fonts, RulerLength::Long)?;
    let mut heading = column.into_items();
    heading.push(ruler.frame.group().moved(below_title).into());

    let mut rows = PictureRows::new(context, paper, heading);
    for NamedPiece { name, piece } in variants {
        let size = match &piece.cells {
            Some(cells) => cells.cell_size(),
            None => piece.size(),
        };
        rows.add(Illustration {
            caption: format!("{name}\n{size}"),
            piece,
            shown: sample(piece, picture_area(paper)),
            scale: 1.0,
        })?;
    }
    Ok(rows.into_pages(title))
}

/// A column at the top of the page, with `title` written in it.
fn title_column<'a>(context: PageContext<'a>, title: &str, paper: Size) -> Result<Column<'a>> {
    let mut column = Column::new(context.fonts, shrunk(paper.rect(), MARGIN));
    column.write_bold(title, TITLE_FONT_SIZE)?;
    Ok(column)
}

/// The part of a page below its heading.
fn picture_area(paper: Size) -> Rect {
    Rect {
        y0: (MARGIN + HEADING_HEIGHT).mm(),
        ..shrunk(paper.rect(), MARGIN)
    }
}

/// The greatest scale, up to true size, at which a page's worth of `variants` fits in `area`.
fn common_scale(variants: &[NamedPiece], area: Rect) -> f64 {
    let largest = variants
        .iter()
        .map(|variant| variant.piece.size().rect().size())
        .fold(kurbo::Size::ZERO, kurbo::Size::max);
    let count = variants.len().min(MAX_PER_PAGE);

    let mut best = LEAST_SCALE;
    for columns in 1..=count.min(MAX_COLUMNS) {
        let width = equal_share(area.width(), columns);
        let height = equal_share(area.height(), count.div_ceil(columns)) - CAPTION_HEIGHT.mm();
        let scale = (width / largest.width).min(height / largest.height);
        best = best.max(scale.min(1.0));
    }
    best
}

/// How much of `extent` each of `count` pictures gets, with gaps between them.
fn equal_share(extent: f64, count: usize) -> f64 {
    (extent + GAP.mm()) / count as f64 - GAP.mm() - SLACK.mm()
}

/// The outline of what is shown of `piece` at true size in `area`: a few cells of a board, or else
/// as much of the piece as fits.
fn sample(piece: &Piece, area: Rect) -> BezPath {
    let room = Size::from_mm(area.width(), area.height() - CAPTION_HEIGHT.mm());
    let bounds = piece.size().rect();

    if let Some(cells) = &piece.cells
        && let Some(outlines) = cells_near(bounds.center(), cells, room)
    {
        return outlines;
    }

    let whole = piece.silhouette(Side::Front);
    if fits(&whole, room) {
        return whole;
    }

    let size = room.rect().size().min(bounds.size());
    Rect::from_center_size(bounds.center(), size).to_path(ACCURACY)
}

/// The outlines of the cell nearest to `point` and of up to two neighbours, as many as fit `room`.
fn cells_near(point: Point, cells: &Cells, room: Size) -> Option<BezPath> {
    let distance = |cell| cells.center(cell).distance(point);
    let nearest = cells
        .iter()
        .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?;

    let mut chosen = vec![nearest];
    chosen.extend(cells.neighbors(nearest).into_iter().take(2));

    while !chosen.is_empty() {
        let outlines = chosen.iter().flat_map(|&cell| cells.outline(cell));
        let outlines: BezPath = outlines.collect();
        if fits(&outlines, room) {
            return Some(outlines);
        }
        chosen.pop();
    }
    None
}

fn fits(path: &BezPath, room: Size) -> bool {
    Size::from_rect(path.bounding_box()).fits(room)
}

/// Illustrations that run in rows, over as many pages as they take.
struct PictureRows<'a> {
    context: PageContext<'a>,
    paper: Size,
    /// What every page starts with.
    heading: Vec<Item>,
    full_pages: Vec<Vec<Item>>,
    current_page: Vec<Item>,
    /// Where the next caption goes, if its picture fits there.
    next: Point,
    /// The lowest edge of any picture on the current page.
    bottom: f64,
}

impl<'a> PictureRows<'a> {
    fn new(context: PageContext<'a>, paper: Size, heading: Vec<Item>) -> PictureRows<'a> {
        let area = picture_area(paper);
        PictureRows {
            context,
            paper,
            full_pages: Vec::new(),
            current_page: heading.clone(),
            heading,
            next: area.origin(),
            bottom: area.y0,
        }
    }

    fn add(&mut self, illustration: Illustration) -> Result<()> {
        let caption = self.context.fonts.caption(&illustration.caption)?;

        let shown = illustration.shown;
        let source = shown.bounding_box();
        let size = source.size() * illustration.scale;
        let width = size.width.max(caption.size.width.mm());
        self.make_room(width, size.height);

        let art = illustration.piece.front.frame(source);
        let picture = Frame::new(vec![
            art.group().clipped(shown.clone()).into(),
            Item::stroked(shown, hairline()),
        ]);
        let top_left = (self.next.x, self.next.y + CAPTION_HEIGHT.mm());
        let target = Rect::from_origin_size(top_left, size);
        self.current_page.extend([
            caption.frame.group().moved(self.next.to_vec2()).into(),
            picture.group().then(rect_to_rect(source, target)).into(),
        ]);

        self.next.x = self.next.x + width + GAP.mm();
        self.bottom = self.bottom.max(target.y1);
        Ok(())
    }

    /// Starts a new row or a new page if a picture of this size needs it. The first picture of a
    /// row or a page stays there, even if it is too large.
    fn make_room(&mut self, width: f64, height: f64) {
        let area = picture_area(self.paper);

        let is_first_in_row = self.next.x <= area.x0;
        if !is_first_in_row && self.next.x + width > area.x1 {
            self.next = Point::new(area.x0, self.bottom + GAP.mm());
        }

        let is_in_first_row = self.next.y <= area.y0;
        let bottom = self.next.y + CAPTION_HEIGHT.mm() + height;
        if !is_in_first_row && bottom > area.y1 {
            let full_page = mem::replace(&mut self.current_page, self.heading.clone());
            self.full_pages.push(full_page);
            self.next = area.origin();
            self.bottom = area.y0;
        }
    }

    fn into_pages(mut self, name: &str) -> Vec<Page> {
        self.full_pages.push(self.current_page);
        self.full_pages
            .into_iter()
            .map(|items| Page::information(self.paper, name, items))
            .collect()
    }
}
