//! The commands `build` and `tile`, which make files to print and say what they have written.

use std::mem;
use std::sync::Arc;

use serde::Serialize;

use super::args::{BuildArgs, TileArgs};
use super::file_lines::{earlier_file_lines, outside_lines};
use super::json::{SummaryJson, path_texts};
use super::terminal::{self, Outcome, with_progress_bar};
use super::text::{component_table, files_in_brief};
use crate::app::advice::discard_lines;
use crate::app::watch::wait_for_change;
use crate::base::diagnostics::counted;
use crate::design::deck::finished::Decision;
use crate::design::layout::{Layout, LoadOptions};
use crate::engine::jobs;
use crate::engine::jobs::build::{
    BuildRequest, Built, BuiltDocument, BuiltPictures, Discard, Update, read_fingerprints,
};
use crate::engine::jobs::tile::{TileRequest, poster_layout};
use crate::engine::output::store::store_build;
use crate::engine::save::Saved;
use crate::press::pictures::Reduced;

pub(super) fn build(args: &BuildArgs) -> Outcome {
    // No output may replace a file that the layout's world has read. The earlier PDF is read
    // through a world of its own, so that the new PDF may take its place.
    let earlier = match &args.since {
        Some(path) => Some(read_fingerprints(
            &args.source.root.current_folder()?,
            path,
        )?),
        None => None,
    };
    let run = BuildRun {
        request: BuildRequest {
            since: earlier.as_ref(),
            ..args.output.request()
        },
        answers_in_json: args.source.json,
        exits_afterwards: !args.watch,
        decisions: &Vec::new,
    };

    let options = LoadOptions {
        cards: args.pick.cards.clone(),
        ..args.source.options()
    };
    let mut origin = args.source.origin()?;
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
        page_box: args.page_box.as_deref(),
    };
    let options = LoadOptions {
        print_flags: args.print.given(),
        is_strict: args.strict,
        ..LoadOptions::default()
    };
    let world = Arc::new(args.root.current_folder()?);
    let layout = poster_layout(world, &request, &options)?;

    let run = BuildRun {
        request: args.output.request(),
        answers_in_json: args.json,
        exits_afterwards: true,
        decisions: &Vec::new,
    };
    run.build_and_store(&layout)
}

/// What to build, and how to report the result.
pub(super) struct BuildRun<'a> {
    pub request: BuildRequest<'a>,
    pub answers_in_json: bool,
    /// Whether the process ends after one build.
    pub exits_afterwards: bool,
    /// Gives what has been guessed in making the layout.
    pub decisions: &'a dyn Fn() -> Vec<Decision>,
}

impl BuildRun<'_> {
    /// Builds `layout`, stores the files, and says so.
    pub fn build_and_store(&self, layout: &Layout) -> Outcome {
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
        let saved = with_progress_bar(|progress| store_build(layout, files, progress))?;
        terminal::diagnostics(messages.all());

        if self.answers_in_json {
            let summary = SummaryJson::of_pictures(layout, &messages);
            return self.answer(BuildJson::new(summary, None, &saved));
        }

        let mut lines = self.decision_lines();
        lines.extend(outside_lines(layout));
        lines.push(format!("Wrote {}.", files_in_brief(&saved.written)));
        lines.extend(earlier_file_lines(&saved));
        terminal::say(&lines.join("\n"))
    }

    fn report_nothing_new(&self, layout: &Layout, update: &Update) -> Outcome {
        terminal::diagnostics(update.document.messages().all());

        if self.answers_in_json {
            let summary = SummaryJson::of_document(layout, &update.document);
            return terminal::json(&BuildJson::new(
                summary,
                Some(&update.discards),
                &Saved::default(),
            ));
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
        let saved = with_progress_bar(|progress| store_build(layout, files, progress))?;
        terminal::diagnostics(built.document.messages().all());

        if self.answers_in_json {
            let summary = SummaryJson::of_document(layout, &built.document);
            let discards = built.discards.as_deref();
            return self.answer(BuildJson::new(summary, discards, &saved));
        }
        terminal::say(&self.document_text(layout, built, &saved))
    }

    fn answer(&self, json: BuildJson) -> Outcome {
        terminal::json(&BuildJson {
            decisions: (self.decisions)(),
            ..json
        })
    }

    /// A line for each guess, with the flags that overrule it.
    fn decision_lines(&self) -> Vec<String> {
        let line = |Decision { text, flags }| {
            if flags.is_empty() {
                text
            } else {
                format!("{text} [{}]", flags.join(", "))
            }
        };
        let lines = (self.decisions)().into_iter().map(line);
        lines
            .map(|line| line.replace(char::is_control, " "))
            .collect()
    }

    /// What the terminal shows after a document has been stored.
    fn document_text(&self, layout: &Layout, built: &BuiltDocument, saved: &Saved) -> String {
        let mut lines = discard_lines(built.discards.as_deref().unwrap_or_default());
        lines.extend(self.decision_lines());
        lines.push(component_table(layout, &built.document));
        lines.extend(built.document.reduced_pictures().map(reduction_line));
        lines.extend(outside_lines(layout));

        let written = files_in_brief(&saved.written);
        if self.request.is_proof {
            lines.push(format!("Wrote {written}."));
        } else if let Some(shop) = &layout.shop {
            lines.push(format!("Wrote {written} for {}.", shop.description));
        } else {
            let advice = built.document.how_to_print();
            lines.push(format!("Wrote {written}: {advice}."));
        }

        lines.extend(earlier_file_lines(saved));
        lines.join("\n")
    }
}

fn reduction_line(Reduced { count, dpi, .. }: Reduced) -> String {
    let pictures = counted(count, "picture");
    format!("Reduced {pictures} to {dpi} pixels to the inch; image-dpi changes that.")
}

/// The answer of `build`, `tile` and `cards`.
#[derive(Serialize)]
struct BuildJson<'a> {
    #[serde(flatten)]
    summary: SummaryJson<'a>,
    /// What to throw away of the earlier print. Only a build with `--since` has this field.
    #[serde(skip_serializing_if = "Option::is_none")]
    discard: Option<Vec<DiscardJson<'a>>>,
    files: Vec<String>,
    kept: Vec<KeptJson>,
    removed: Vec<String>,
    left_over: Vec<String>,
    /// Only `cards` has this field.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    decisions: Vec<Decision>,
}

/// A sheet or piece that is out of date.
#[derive(Serialize)]
struct DiscardJson<'a> {
    component: &'a str,
    name: &'a str,
    count: usize,
}

impl DiscardJson<'_> {
    fn new(discard: &Discard) -> DiscardJson<'_> {
        DiscardJson {
            component: discard.component(),
            name: discard.name(),
            count: discard.count(),
        }
    }
}

/// A file that had the name of an output.
#[derive(Serialize)]
struct KeptJson {
    file: String,
    kept_as: String,
}

impl<'a> BuildJson<'a> {
    fn new(
        summary: SummaryJson<'a>,
        discard: Option<&'a [Discard]>,
        saved: &Saved,
    ) -> BuildJson<'a> {
        let kept = saved.kept.iter().map(|kept| KeptJson {
            file: kept.earlier_path.display().to_string(),
            kept_as: kept.path.display().to_string(),
        });

        BuildJson {
            summary,
            discard: discard.map(|all| all.iter().map(DiscardJson::new).collect()),
            files: path_texts(&saved.written),
            kept: kept.collect(),
            removed: path_texts(&saved.removed),
            left_over: path_texts(&saved.left_over),
            decisions: Vec::new(),
        }
    }
}
