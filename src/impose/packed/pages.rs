//! The pages of packed pieces.

use std::ptr;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Line, Rect, Shape};

use super::bleed::{Region, paintable_regions};
use super::block::Block;
use super::captions::SheetCaptions;
use super::marks::{BlockMarks, has_marks_on_pieces};
use super::packing::pack;
use super::piece_marks::{OwnOutline, piece_marks};
use super::placed::Placed;
use super::sheet::{PackedSheet, SheetSide};
use super::stock::fill_stock;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::length::Length;
use crate::geometry::plane::{grown, mirror_left_to_right};
use crate::impose::context::PageContext;
use crate::impose::hairline::dashed_hairline;
use crate::impose::margins::Margins;
use crate::model::frame::{ACCURACY, Frame, Group, Item};
use crate::model::page::{Page, PageRole};
use crate::model::piece::{FaceArt, Piece};
use crate::model::settings::{Marks, PrintSettings, Stock};
use crate::model::side::Side;

/// How far captions keep from the bleed.
const BLEED_CLEARANCE: Length = Length::from_mm(0.5);

const FOLD_DASH: Length = Length::from_mm(3.0);
const FOLD_GAP: Length = Length::from_mm(1.5);

/// The pages of `pieces`, whose components may share sheets. Each back follows its front.
pub(crate) fn pages(
    context: PageContext,
    pieces: &[Piece],
    report: &mut Report,
) -> Result<Vec<Page>> {
    pages_of_sheets(context, &pack(pieces, context.print)?, report)
}

/// The same on pre-cut `stock`, of whose first sheet so many labels have been `used`.
pub(crate) fn pages_on_stock(
    context: PageContext,
    pieces: &[Piece],
    stock: &Stock,
    used: usize,
    report: &mut Report,
) -> Result<Vec<Page>> {
    let sheets = fill_stock(pieces, stock, used, context.print, report)?;
    pages_of_sheets(context, &sheets, report)
}

fn pages_of_sheets(
    context: PageContext,
    sheets: &[PackedSheet],
    report: &mut Report,
) -> Result<Vec<Page>> {
    let print = context.print;
    let captions = SheetCaptions::new(context)?;

    let mut pages = Vec::new();
    for (index, sheet) in sheets.iter().enumerate() {
        for &side in sheet.printed_sides(print) {
            let page = SheetSide {
                print,
                sheet,
                side,
                number: index + 1,
                count: sheets.len(),
            };
            pages.push(lay_out(&page, context, &captions, report)?);
        }
    }
    Ok(pages)
}

/// Lays out one side of a sheet.
fn lay_out(
    page: &SheetSide,
    context: PageContext,
    captions: &SheetCaptions,
    report: &mut Report,
) -> Result<Page> {
    if page.side == Side::Back
        && let Some(warning) = page.turning().turned_offset()
    {
        report.add(warning.at(page.sheet.place()));
    }

    let mut builder = PageBuilder::new(page, context);
    for block in &page.sheet.blocks {
        for &face in page.faces_shown() {
            builder.add_block(block, face, report)?;
        }
    }

    if page.is_folded() {
        builder.add_fold();
    }
    if page.print.marks() != Marks::None && !page.is_fitted() {
        builder.add_captions(captions, report)?;
    }
    Ok(builder.finish())
}

/// One face of a piece, where it lies on a page.
struct PlacedFace {
    art: Arc<dyn FaceArt>,
    /// The part of the art that is asked for, in the piece's coordinates.
    bleed_box: Rect,
    /// The transform from the piece's coordinates to the page's.
    transform: Affine,
    /// What the face may paint. A figure on the sheet is as the page shows it.
    region: Region,
}

impl PlacedFace {
    fn draw(&self) -> Item {
        let face = self.art.frame(self.bleed_box).shared();
        match &self.region {
            Region::OnSheet(clip) => face.then(self.transform).clipped(clip.clone()).into(),
            Region::WholeBleed(clip) => Group {
                clip: Some(clip.clone()),
                ..face
            }
            .then(self.transform)
            .into(),
        }
    }
}

/// Gathers what is on one page, in the page's coordinates.
struct PageBuilder<'a> {
    page: &'a SheetSide<'a>,
    context: PageContext<'a>,
    faces: Vec<PlacedFace>,
    /// The marks and captions, which are drawn over the faces.
    overlay: Vec<Item>,
    /// The boxes of the marks that captions must keep off.
    obstacles: Vec<Rect>,
    inner_cuts: BezPath,
    outlines: BezPath,
    folds: BezPath,
    /// The box of the pieces so far, as cut.
    trim: Option<Rect>,
    /// The box of the pieces so far, with their bleed.
    painted: Option<Rect>,
}

impl<'a> PageBuilder<'a> {
    fn new(page: &'a SheetSide<'a>, context: PageContext<'a>) -> PageBuilder<'a> {
        PageBuilder {
            page,
            context,
            faces: Vec::new(),
            overlay: Vec::new(),
            obstacles: Vec::new(),
            inner_cuts: BezPath::new(),
            outlines: BezPath::new(),
            folds: BezPath::new(),
            trim: None,
            painted: None,
        }
    }

    /// Adds one `face` of every piece in `block`, and the marks to cut them by.
    fn add_block(&mut self, block: &Block, face: Side, report: &mut Report) -> Result<()> {
        let marks = match block {
            Block::Grid(grid) => BlockMarks::new(self.page, grid, face),
            Block::Loose(_) => BlockMarks::none(grown(block.filled_bounds(), block.first().bleed)),
        };
        if marks.is_cramped {
            report.add(no_room_for_marks(block.first(), self.page.print));
        }

        let pieces = block.placed();
        for (placed, region) in pieces
            .iter()
            .zip(paintable_regions(block, face, marks.bleed_box))
        {
            self.add_piece(placed, face, region);
        }

        let view = self.page.view_of(face);
        let drawn_marks = Frame::new(marks.items).group().then(view);
        self.overlay.push(drawn_marks.into());
        for mark in marks.crop_marks {
            self.obstacles.push(view.transform_rect_bbox(mark));
        }

        let trim = view.transform_rect_bbox(block.filled_bounds());
        self.trim = Some(united(self.trim, trim));
        let painted = view.transform_rect_bbox(
            self.page
                .sheet
                .labels
                .map_or(marks.bleed_box, |all| all.union(marks.bleed_box)),
        );
        self.painted = Some(united(self.painted, painted));

        if self.page.print.marks() == Marks::None
            || !has_marks_on_pieces(self.page.print.marks_on, face)
        {
            return Ok(());
        }
        let outline = match block {
            Block::Grid(_) => OwnOutline::Without,
            Block::Loose(_) => OwnOutline::With,
        };
        self.add_piece_marks(&pieces, outline, face, report)
    }

    /// Adds the lines and one `face` of a piece, which may paint this `region`.
    fn add_piece(
        &mut self,
        &Placed {
            piece, to_sheet, ..
        }: &Placed,
        face: Side,
        region: Region,
    ) {
        let view = self.page.view_of(face);
        self.inner_cuts.extend(view * to_sheet * piece.lines.cuts());
        self.outlines.extend(view * to_sheet * piece.outline.path());
        self.folds.extend(view * to_sheet * &piece.lines.folds);

        let Some(art) = piece.art(face) else {
            return;
        };

        // The view from behind mirrors the sheet, so each back is mirrored too, to read right.
        let transform = match face {
            Side::Front => to_sheet,
            Side::Back => view * to_sheet * mirror_left_to_right(piece.size().width),
        };
        self.faces.push(PlacedFace {
            art: art.clone(),
            bleed_box: piece.bleed_box(),
            transform,
            region: match region {
                Region::OnSheet(clip) => Region::OnSheet(view * clip),
                whole_bleed => whole_bleed,
            },
        });
    }

    fn add_piece_marks(
        &mut self,
        pieces: &[Placed],
        outline: OwnOutline,
        face: Side,
        report: &mut Report,
    ) -> Result<()> {
        let view = self.page.view_of(face);

        for copies in pieces.chunk_by(|a, b| ptr::eq(a.piece, b.piece)) {
            let marks = piece_marks(&copies[0], outline, self.context, report)?;
            let Some(bounds) = marks.bounds() else {
                continue;
            };

            for placed in copies {
                let mut group = marks.shared().then(placed.to_sheet);
                match placed.label {
                    Some(label) => group = group.clipped(label.paintable),
                    None => {
                        self.painted = Some(united(
                            self.painted,
                            (view * placed.to_sheet).transform_rect_bbox(bounds),
                        ))
                    }
                }
                self.overlay.push(group.then(view).into());
            }
        }
        Ok(())
    }

    /// Adds the dashed line down the middle of a sheet that is folded.
    fn add_fold(&mut self) {
        let middle = self.page.sheet.paper.rect().center().x;
        let printable = self.page.printable();
        let fold = Line::new((middle, printable.y0), (middle, printable.y1));

        let dashes = dashed_hairline(FOLD_DASH, FOLD_GAP);
        self.overlay.push(Item::stroked(fold, dashes));
        self.obstacles.push(Rect::from_points(fold.p0, fold.p1));
        self.folds.extend(fold.path_elements(ACCURACY));
    }

    /// Adds captions in the room that the pieces and their marks have left.
    fn add_captions(&mut self, captions: &SheetCaptions, report: &mut Report) -> Result<()> {
        let paper = self.page.sheet.paper;
        let painted = self.painted.unwrap_or(paper.rect());
        let mut margins = Margins::new(
            paper,
            grown(painted, BLEED_CLEARANCE),
            self.page.print.registration,
        );
        for &obstacle in &self.obstacles {
            margins.avoid(obstacle);
        }

        captions.place(self.page, &mut margins, report)?;
        self.overlay.extend(margins.into_captions());
        Ok(())
    }

    fn finish(self) -> Page {
        let faces = self.faces;
        let overlay = self.overlay;
        let draw = move || {
            let faces = faces.iter().map(PlacedFace::draw);
            faces.chain(overlay.iter().cloned()).collect::<Frame>()
        };

        let paper = self.page.sheet.paper;
        Page {
            role: PageRole::Pieces,
            side: self.page.side,
            size: paper,
            trim: self.trim.unwrap_or(paper.rect()),
            // A piece that is cut free would slip before its holes were cut.
            cuts: self.inner_cuts.into_iter().chain(self.outlines).collect(),
            folds: self.folds,
            components: self.page.sheet.components(),
            duplex: self.page.turning().duplex(),
            draw: Arc::new(draw),
        }
    }
}

/// The box round `bounds`, if there are any yet, and `more`.
fn united(bounds: Option<Rect>, more: Rect) -> Rect {
    match bounds {
        Some(bounds) => bounds.union(more),
        None => more,
    }
}

fn no_room_for_marks(piece: &Piece, print: &PrintSettings) -> Diagnostic {
    let component = &piece.component;
    let message = format!("the margin has no room for cut marks on \"{component}\"");
    Diagnostic::warning(Code::SmallMargin, message)
        .at(print.margin_place().unwrap_or(&piece.place))
        .hint("use a margin of 6 mm or more, or marks = \"crosses\"")
}
