//! The command `compare`, which builds a layout with several values side by side.

use serde::Serialize;
use serde_json::{Map, Value};

use super::args::CompareArgs;
use super::file_lines::outside_lines;
use super::json::SummaryJson;
use super::terminal::{self, Outcome};
use super::text::table;
use crate::engine::jobs;
use crate::engine::jobs::compare::{Comparison, Variant, Variations};
use crate::engine::output::files::ignore_progress;
use crate::engine::output::store::store_build;
use crate::engine::save::OutputName;

/// The columns that follow those of the varied keys.
const FIXED_COLUMNS: [&str; 4] = ["component", "cell", "size", "sheets"];

pub(super) fn compare(args: &CompareArgs) -> Outcome {
    let variations = Variations::parse(&args.vary)?;
    let origin = args.source.origin()?;

    let comparison = jobs::compare::compare(&origin, &args.source.options(), variations)?;
    terminal::diagnostics(comparison.messages().all());

    if let Some(path) = &args.output {
        let document = comparison.document(path)?;
        terminal::diagnostics(document.messages().all());

        let files = document.file_set(&OutputName::given(path), &[])?;
        store_build(&comparison.first().layout, files, &ignore_progress)?;
    }

    if args.source.json {
        let variants: Vec<_> = comparison.variants.iter().map(VariantJson::new).collect();
        return terminal::json(&variants);
    }

    let mut lines = vec![sample_table(&comparison)];
    lines.extend(outside_lines(&comparison.first().layout));
    if let Some(path) = &args.output {
        let path = path.display();
        lines.push(format!(
            "Wrote {path}. Print it at 100% to try pieces on the cells."
        ));
    }
    terminal::say(&lines.join("\n"))
}

fn sample_table(comparison: &Comparison) -> String {
    let keys = comparison.first().values.iter().map(|varied| varied.key());
    let header = keys.chain(FIXED_COLUMNS).map(str::to_owned).collect();

    let mut rows = vec![header];
    for sample in comparison.samples() {
        let piece = sample.piece;
        let cell_size = match &piece.cells {
            Some(cells) => cells.cell_size().to_string(),
            None => String::new(),
        };

        let values = sample.values.iter().map(|varied| varied.value.clone());
        let facts = [
            piece.component.to_string(),
            cell_size,
            piece.size().to_string(),
            sample.sheets.to_string(),
        ];
        rows.push(values.chain(facts).collect());
    }

    table(&rows)
}

/// One item of the answer of `compare`.
#[derive(Serialize)]
struct VariantJson<'a> {
    #[serde(flatten)]
    summary: SummaryJson<'a>,
    /// The varied values, by their dotted paths.
    values: Map<String, Value>,
}

impl<'a> VariantJson<'a> {
    fn new(variant: &'a Variant) -> VariantJson<'a> {
        let mut values = Map::new();
        for varied in &variant.values {
            values.insert(varied.path.to_owned(), varied.value.as_str().into());
        }

        VariantJson {
            summary: SummaryJson::of_document(&variant.layout, &variant.document),
            values,
        }
    }
}
