//! The words and the ruler in the margins of a sheet of packed pieces.

use super::sheet::SheetSide;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::geometry::grid::RectSide;
use crate::impose::context::PageContext;
use crate::impose::margins::{Along, Margins, RulerLength, ruler};
use crate::model::settings::Backs;
use crate::model::side::Side;
use crate::model::text::TextBlock;

/// The sides that the ruler may stand on, with the best first.
const RULER_SIDES: &[RectSide] = &[RectSide::Bottom, RectSide::Left, RectSide::Right];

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
            report.add(no_room_for_instructions(page));
        }

        self.place_text(&self.page_name(page), Along::Start, margins)?;

        if page.side == Side::Front
            && self.place_text("Print at 100% (actual size).", Along::End, margins)?
        {
            margins.place(&self.ruler, RULER_SIDES, Along::Start);
        }
        Ok(())
    }

    /// Puts `text` on any side. Returns whether there was room.
    fn place_text(&self, text: &str, along: Along, margins: &mut Margins) -> Result<bool> {
        let caption = self.context.fonts.caption(text)?;
        Ok(margins.place(&caption, &RectSide::ALL, along))
    }

    /// The components on the page, and which sheet it belongs to.
    fn page_name(&self, page: &SheetSide) -> String {
        let components = self.context.printable(&page.sheet.components().join(", "));
        let sheet = format!("sheet {} of {}", page.number, page.count);

        match page.side {
            Side::Front => format!("{components} · {sheet}"),
            Side::Back => format!("{components} · back of {sheet}"),
        }
    }
}

/// What the front of a sheet says about getting its back behind it.
fn instructions_for_back(page: &SheetSide) -> Option<String> {
    if page.side == Side::Back {
        return None;
    }

    let edge = page.flip();
    match page.backs() {
        Backs::LongEdge | Backs::ShortEdge => {
            Some(format!("Print on both sides: flip on the {edge}."))
        }
        Backs::Separate => Some(format!("Feed again for its back: flip on the {edge}.")),
        Backs::Fold => Some("Fold on the dashes, glue, then cut.".to_owned()),
        Backs::None => None,
    }
}

fn no_room_for_instructions(page: &SheetSide) -> Diagnostic {
    let message = "the margin has no room to say which way to flip or fold";
    Diagnostic::warning(Code::SmallMargin, message)
        .at(page.print.margin_place().unwrap_or(page.sheet.place()))
        .hint("use a larger margin")
}
