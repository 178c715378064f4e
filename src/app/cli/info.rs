//! The command `info`, which says what a build would make.

use serde::Serialize;

use super::args::InfoArgs;
use super::counts::{self, CountsJson};
use super::file_lines::outside_lines;
use super::json::{GapJson, SheetsBySeams, SummaryJson};
use super::terminal::{self, Outcome};
use super::text::component_table;
use crate::base::diagnostics::{Place, counted};
use crate::design::layout::{Layout, LoadOptions};
use crate::engine::jobs;
use crate::engine::jobs::info::Info;

pub(super) fn info(args: &InfoArgs) -> Outcome {
    let options = LoadOptions {
        cards: args.pick.cards.clone(),
        ..args.source.options()
    };
    let layout = args.source.origin()?.load(&options)?;
    let columns: Vec<String> = args.by.iter().map(|name| name.trim().to_owned()).collect();
    let counts = if columns.is_empty() {
        Vec::new()
    } else {
        jobs::counts::counts(&layout, &columns)?
    };
    let info = jobs::info::info(&layout)?;
    terminal::diagnostics(info.document.messages().all());

    if args.source.json {
        let counts = counts
            .iter()
            .map(|counts| CountsJson::new(counts, &columns));
        return terminal::json(&InfoJson {
            summary: as_json(&layout, &info),
            counts: counts.collect(),
        });
    }
    let mut paragraphs = vec![as_text(&layout, &info)];
    paragraphs.extend(
        counts
            .iter()
            .map(|counts| counts::as_text(counts, &columns)),
    );
    terminal::say(&paragraphs.join("\n\n"))
}

#[derive(Serialize)]
struct InfoJson<'a> {
    #[serde(flatten)]
    summary: SummaryJson<'a>,
    /// Only an answer to `--by` has this field.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    counts: Vec<CountsJson<'a>>,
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

    let gaps = layout.untranslated();
    if !gaps.is_empty() {
        lines.push("Not yet translated:".to_owned());
        let listed = gaps
            .iter()
            .map(|gap| format!("  {}: {}", place_without_column(&gap.place), gap.name));
        lines.extend(listed.map(|line| line.replace(char::is_control, " ")));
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

    summary.untranslated = Some(layout.untranslated().iter().map(GapJson::new).collect());
    summary
}

fn place_without_column(place: &Place) -> String {
    match (place.file(), place.line()) {
        (Some(file), Some(line)) => format!("{file}:{line}"),
        _ => place.to_string(),
    }
}
