//! The commands `build` and `tile`, which make files to print and say what they have written.

use std::borrow::Cow;
use std::mem;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;

use super::args::{BuildArgs, TileArgs};
use super::json::SummaryJson;
use super::terminal::{self, Outcome, with_progress_bar};
use super::text::{component_table, files_in_brief};
use crate::app::watch::wait_for_change;
use crate::base::diagnostics::{counted, listed};
use crate::design::layout::{Layout, LoadOptions};
use crate::engine::document::Document;
use crate::engine::jobs;
use crate::engine::jobs::build::{
    BuildRequest, Built, BuiltDocument, BuiltPictures, Discard, Update, read_fingerprints,
};
use crate::engine::jobs::tile::{TileRequest, poster_layout};
use crate::engine::origin::{Origin, current_folder};
use crate::engine::output::store::{StoredBuild, store, store_build};

pub(super) fn build(args: &BuildArgs) -> Outcome {
    // No output may replace a file that the layout's world has read. The earlier PDF is read
    // through a world of its own, so that the new PDF may take its place.
    let earlier = match &args.since {
        Some(path) => Some(read_fingerprints(&current_folder(), path)?),
        None => None,
    };
    let run = BuildRun {
        request: BuildRequest {
            since: earlier.as_ref(),
            ..args.output.request()
        },
        answers_in_json: args.source.json,
        exits_afterwards: !args.watch,
    };

    let options = args.source.options();
    let mut origin = Origin::find(&args.source.layout)?;
    loop {
        let outcome = origin
            .load(&options)
            .and_then(|layout| run.build_and_store(&layout));
        if !args.watch {
            return outcome;
        }

        if let Err(error) = outcome {
            terminal::diagnostics(error.diagnostics());
        }
        terminal::say("Waiting for changes; Ctrl+C stops.\n")?;
        wait_for_change(&origin.world);
        origin = origin.afresh();
    }
}

pub(super) fn tile(args: &TileArgs) -> Outcome {
    let request = TileRequest {
        file: &args.file,
        width: args.width.as_deref(),
        height: args.height.as_deref(),
        page: args.page,
    };
    let options = LoadOptions {
        print_flags: args.print.given(),
        is_strict: args.strict,
        ..LoadOptions::default()
    };
    let layout = poster_layout(Arc::new(current_folder()), &request, &options)?;

    let run = BuildRun {
        request: args.output.request(),
        answers_in_json: args.json,
        exits_afterwards: true,
    };
    run.build_and_store(&layout)
}

/// What to build, and how to report the result.
struct BuildRun<'a> {
    request: BuildRequest<'a>,
    answers_in_json: bool,
    /// Whether the process ends after one build.
    exits_afterwards: bool,
}

impl BuildRun<'_> {
    /// Builds `layout`, stores the files, and says so.
    fn build_and_store(&self, layout: &Layout) -> Outcome {
        match jobs::build::build(layout, &self.request)? {
            Built::Pictures(pictures) => self.store_pictures(layout, pictures),
            Built::NothingNew(update) => self.report_nothing_new(layout, &update),
            Built::Document(built) => {
                self.store_document(layout, &built)?;

                // The system takes all memory back at exit, which is quicker than freeing a large
                // deck piece by piece.
                if self.exits_afterwards {
                    mem::forget(built);
                }
                Ok(())
            }
        }
    }

    fn store_pictures(&self, layout: &Layout, pictures: BuiltPictures) -> Outcome {
        let BuiltPictures { files, messages } = pictures;
        let written = with_progress_bar(|progress| store(files, progress))?;
        terminal::diagnostics(messages.all());

        if self.answers_in_json {
            let summary = SummaryJson::of_pictures(layout, &messages);
            return terminal::json(&BuildJson::new(summary, None, &written));
        }
        terminal::say(&format!("Wrote {}.", files_in_brief(&written)))
    }

    fn report_nothing_new(&self, layout: &Layout, update: &Update) -> Outcome {
        terminal::diagnostics(update.document.messages().all());

        if self.answers_in_json {
            let summary = SummaryJson::of_document(layout, &update.document);
            return terminal::json(&BuildJson::new(summary, Some(&update.discards), &[]));
        }
        if update.discards.is_empty() {
            return terminal::say("Nothing has changed, so nothing was written.");
        }

        let mut lines = discard_lines(&update.discards);
        lines.push("There is nothing new to print.".to_owned());
        terminal::say(&lines.join("\n"))
    }

    fn store_document(&self, layout: &Layout, built: &BuiltDocument) -> Outcome {
        let files = built.files()?;
        let stored =
            with_progress_bar(|progress| store_build(layout, &built.path, files, progress))?;
        terminal::diagnostics(built.document.messages().all());

        if self.answers_in_json {
            let summary = SummaryJson::of_document(layout, &built.document);
            let discards = built.discards.as_deref();
            return terminal::json(&BuildJson::new(summary, discards, &stored.written));
        }
        terminal::say(&self.document_text(layout, built, &stored))
    }

    /// What the terminal shows after a document has been stored.
    fn document_text(
        &self,
        layout: &Layout,
        built: &BuiltDocument,
        stored: &StoredBuild,
    ) -> String {
        let mut lines = discard_lines(built.discards.as_deref().unwrap_or_default());
        lines.push(component_table(layout, &built.document));

        let written = files_in_brief(&stored.written);
        if self.request.is_proof {
            lines.push(format!("Wrote {written}."));
        } else if let Some(shop) = &layout.shop {
            lines.push(format!("Wrote {written} for {}.", shop.description));
        } else {
            let advice = how_to_print(&built.document);
            lines.push(format!("Wrote {written}: {advice}."));
        }

        if !stored.removed.is_empty() {
            let removed = files_in_brief(&stored.removed);
            lines.push(format!("Removed what is no longer needed: {removed}."));
        }
        if built.takes_whole_games_name && stored.replaced_file {
            let path = built.path.display();
            lines.push(format!(
                "This replaces the earlier {path}; -o keeps the two apart."
            ));
        }

        lines.join("\n")
    }
}

fn how_to_print(document: &Document) -> String {
    let sheets = counted(document.sheets(), "sheet");

    match document.pages().iter().find_map(|page| page.duplex) {
        Some(edge) => format!("{sheets}. Print at 100%, on both sides, flipping on the {edge}"),
        None => format!("{sheets}. Print at 100%"),
    }
}

/// A line for each component of which some printed sheets or pieces are out of date.
fn discard_lines(discards: &[Discard]) -> Vec<String> {
    let mut lines = Vec::new();

    for of_component in discards.chunk_by(|a, b| a.component == b.component) {
        let component = &of_component[0].component;
        let items = listed(of_component.iter().map(discard_text), "and");
        lines.push(format!("Throw away from {component}: {items}."));
    }

    lines
}

fn discard_text(discard: &Discard) -> String {
    if discard.is_sheet() {
        discard.name.clone()
    } else {
        format!("{} × \"{}\"", discard.count, discard.name)
    }
}

/// The answer of `build` and `tile`.
#[derive(Serialize)]
struct BuildJson<'a> {
    #[serde(flatten)]
    summary: SummaryJson<'a>,
    /// What to throw away of the earlier print. Only a build with `--since` has this field.
    #[serde(skip_serializing_if = "Option::is_none")]
    discard: Option<&'a [Discard]>,
    files: Vec<Cow<'a, str>>,
}

impl<'a> BuildJson<'a> {
    fn new(
        summary: SummaryJson<'a>,
        discard: Option<&'a [Discard]>,
        files: &'a [PathBuf],
    ) -> BuildJson<'a> {
        BuildJson {
            summary,
            discard,
            files: files.iter().map(|path| path.to_string_lossy()).collect(),
        }
    }
}
