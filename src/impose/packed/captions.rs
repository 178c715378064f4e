//! The words and the ruler in the margins of a sheet of packed pieces.

use super::block::Block;
use super::diagram::{DIAGRAM_HEIGHTS, diagram};
use super::sheet::SheetSide;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result, listed};
use crate::base::length::Length;
use crate::geometry::grid::RectSide;
use crate::impose::context::PageContext;
use crate::impose::margins::{Along, ComponentCaption, Margins, RulerLength, ruler};
use crate::model::piece::Piece;
use crate::model::side::Side;
use crate::model::text::TextBlock;

/// The sides that the ruler and the steps may stand on, with the best first.
const RULER_SIDES: &[RectSide] = &[
    RectSide::Bottom,
    RectSide::Left,
    RectSide::Right,
    RectSide::Top,
];

/// The steps for a box take this share of the width, and stay clear of marks in the corners.
const STEPS_SHARE: f64 = 0.75;

/// The captions of a run of sheets, which all share one ruler.
pub(super) struct SheetCaptions<'a> {
    context: PageContext<'a>,
    ruler: TextBlock,
}

impl<'a> SheetCaptions<'a> {
    pub fn new(context: PageContext<'a>) -> Result<SheetCaptions<'a>> {
        let ruler = ruler(context.fonts, RulerLength::Short)?;
        Ok(SheetCaptions { context, ruler })
    }

    /// Puts the captions of `page` in its `margins`, the most important first. Only the first is
    /// worth a warning if there is no room for it.
    pub fn place(
        &self,
        page: &SheetSide,
        margins: &mut Margins,
        report: &mut Report,
    ) -> Result<()> {
        if let Some(instructions) = instructions_for_back(page)
            && !self.place_text(&instructions, Along::Middle, margins)?
        {
            report.add(no_room_for_instructions(&instructions, page));
        }

        if let Some(assembly) = &page.sheet.blocks[0].first().assembly {
            let width = Length::from_mm(page.printable().width()) * STEPS_SHARE;
            let steps = self
                .context
                .fonts
                .wrapped_caption(&assembly.steps(page.print.draws_cut_marks()), width)?;
            if !margins.place(&steps, RULER_SIDES, Along::Middle) {
                report.add(no_room_for(&["the steps of assembly"], page));
            }
        }

        let mut missing = Vec::new();
        if !self.place_text(&self.page_name(page, report), Along::Start, margins)? {
            missing.push("the sheet's name");
        }

        if page.side == Side::Front {
            if !self.place_text("Print at 100% (actual size).", Along::End, margins)? {
                missing.push("\"Print at 100%\"");
            }
            if !margins.place(&self.ruler, RULER_SIDES, Along::Start) {
                missing.push("the ruler");
            }
            self.place_component_captions(page, margins, report)?;
        }

        if page.sheet.blocks[0].first().assembly.is_some() {
            // The steps do without it on a sheet that is full.
            let pieces = page.sheet.blocks[0].placed();
            let mut diagrams = DIAGRAM_HEIGHTS
                .into_iter()
                .map(|height| diagram(&pieces, height));
            _ = diagrams.any(|diagram| {
                margins.place(&diagram, &[RectSide::Bottom, RectSide::Top], Along::End)
            });
        }

        if !missing.is_empty() {
            report.add(no_room_for(&missing, page));
        }
        Ok(())
    }

    /// Places the caption of each component on the page. One that not all of them have follows the
    /// names of those that do.
    fn place_component_captions(
        &self,
        page: &SheetSide,
        margins: &mut Margins,
        report: &mut Report,
    ) -> Result<()> {
        let pieces: Vec<&Piece> = page.sheet.blocks.iter().map(Block::first).collect();

        for owners in pieces.chunk_by(|a, b| caption_of(a) == caption_of(b)) {
            let Some(mut text) = self.context.printable_caption(owners[0], report) else {
                continue;
            };
            if owners.len() < pieces.len() {
                text = format!("{}: {text}", self.names(owners.iter().copied(), report));
            }

            if !ComponentCaption::new(self.context.fonts, &text)?.place(margins) {
                report.add(ComponentCaption::no_room(owners[0]));
            }
        }
        Ok(())
    }

    /// Puts `text` on any side. Returns whether there was room.
    fn place_text(&self, text: &str, along: Along, margins: &mut Margins) -> Result<bool> {
        let caption = self.context.fonts.caption(text)?;
        Ok(margins.place(&caption, &RectSide::ALL, along))
    }

    /// The components on the page, and which sheet it belongs to.
    fn page_name(&self, page: &SheetSide, report: &mut Report) -> String {
        let components = self.names(page.sheet.blocks.iter().map(Block::first), report);
        let components = components + &box_parts(page);
        let sheet = format!("sheet {} of {}", page.number, page.count);

        match page.side {
            Side::Front => format!("{components} · {sheet}"),
            Side::Back => format!("{components} · back of {sheet}"),
        }
    }

    /// The names of the components that `pieces` belong to.
    fn names<'p>(&self, pieces: impl Iterator<Item = &'p Piece>, report: &mut Report) -> String {
        let names = pieces.map(|piece| self.context.printable_name(piece, report));
        names.collect::<Vec<_>>().join(", ")
    }
}

/// Which parts of a box are on the page.
fn box_parts(page: &SheetSide) -> String {
    let block = &page.sheet.blocks[0];
    if block.first().assembly.is_none() {
        return String::new();
    }

    let placed = block.placed();
    let mut names: Vec<&str> = placed
        .iter()
        .filter_map(|placed| Some(placed.piece.row.as_ref()?.name.as_str()))
        .collect();
    names.dedup();
    format!(": {}", names.join(", "))
}

fn caption_of(piece: &Piece) -> Option<&str> {
    Some(&piece.caption.as_ref()?.text)
}

/// What the front of a sheet says about getting its back behind it.
fn instructions_for_back(page: &SheetSide) -> Option<String> {
    if page.side == Side::Back {
        return None;
    }

    page.turning().instruction()
}

fn no_room_for_instructions(instructions: &str, page: &SheetSide) -> Diagnostic {
    let component = &page.sheet.blocks[0].first().component;
    let margin = page.print.card_margin();

    let message =
        format!("the margin has no room to say which way to flip or fold \"{component}\"");
    Diagnostic::warning(Code::SmallMargin, message)
        .at(page.print.margin_place().unwrap_or(page.sheet.place()))
        .note(format!("it would say: {instructions}"))
        .hint(format!("use a larger margin than {margin}"))
}

/// The pieces are right without the `missing` captions, so this is only a note.
fn no_room_for(missing: &[&str], page: &SheetSide) -> Diagnostic {
    let captions = listed(missing.iter().copied(), "and");
    let component = &page.sheet.blocks[0].first().component;

    let message = format!("a margin has no room for {captions} on \"{component}\"");
    Diagnostic::advice(Code::SmallMargin, message)
        .at(page.print.margin_place().unwrap_or(page.sheet.place()))
        .hint("use a larger margin, which may take more sheets")
}
