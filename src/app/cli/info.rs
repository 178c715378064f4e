//! The command `info`, which says what a build would make.

use super::args::LayoutArgs;
use super::file_lines::outside_lines;
use super::json::{SheetsBySeams, SummaryJson};
use super::terminal::{self, Outcome};
use super::text::component_table;
use crate::base::diagnostics::counted;
use crate::design::layout::Layout;
use crate::engine::jobs;
use crate::engine::jobs::info::Info;

pub(super) fn info(args: &LayoutArgs) -> Outcome {
    let layout = args.load()?;
    let info = jobs::info::info(&layout)?;
    terminal::diagnostics(info.document.messages().all());

    if args.json {
        terminal::json(&as_json(&layout, &info))
    } else {
        terminal::say(&as_text(&layout, &info))
    }
}

fn as_text(layout: &Layout, info: &Info) -> String {
    let mut lines = vec![component_table(layout, &info.document)];

    if !info.document.pages().is_empty() {
        let sheets = counted(info.document.sheets(), "sheet");
        lines.push(format!("{sheets} in all."));
    }

    for board in &info.boards {
        let name = &board.name;

        // A board on one sheet has no seams to choose.
        if let (Some(straight @ 2..), Some(cells)) = (board.straight_sheets, board.cell_sheets) {
            lines.push(format!(
                "{name}: {straight} sheets with straight seams, {cells} with seams = \"cells\"."
            ));
        }
        for saving in &board.savings {
            lines.push(format!("{name}: {saving}."));
        }
    }

    lines.extend(outside_lines(layout));
    lines.join("\n")
}

fn as_json<'a>(layout: &'a Layout, info: &'a Info) -> SummaryJson<'a> {
    let mut summary = SummaryJson::of_document(layout, &info.document);

    for component in &mut summary.components {
        let mut boards = info.boards.iter();
        if let Some(board) = boards.find(|board| *board.name == *component.name) {
            component.sheets_by_seams = Some(SheetsBySeams {
                straight: board.straight_sheets,
                cells: board.cell_sheets,
            });
        }
    }

    summary
}
