//! The command `cards`, which lays out finished pictures and says what it has guessed.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::args::{OutputArgs, PickArg, RootArg};
use super::build::BuildRun;
use super::print_flags::PrintFlags;
use super::terminal::Outcome;
use crate::design::layout::LoadOptions;
use crate::engine::jobs::cards::{CardsRequest, cards_layout};

#[derive(Args)]
pub(super) struct CardsArgs {
    /// A folder with a picture of each card, or a PDF of sheets
    #[arg(value_name = "FOLDER|FILE")]
    input: PathBuf,
    /// A name such as poker, or a size such as 63mmx88mm [default: guessed]
    #[arg(long)]
    size: Option<String>,
    /// The back of each card that has none of its own, or none
    #[arg(long, value_name = "FILE")]
    back: Option<String>,
    /// How much bleed the pictures hold on each side [default: guessed]
    #[arg(long, value_name = "LENGTH")]
    own_bleed: Option<String>,
    /// How much bleed to print at home, where --gap leaves room [default: 3mm]
    #[arg(long, value_name = "LENGTH")]
    bleed: Option<String>,
    #[command(flatten)]
    pick: PickArg,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    root: RootArg,
    /// Treat warnings as errors
    #[arg(long)]
    strict: bool,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,

    /// Make one card of each picture, and read no backs or counts from names
    #[arg(long, help_heading = FOLDER)]
    plain_names: bool,
    /// Leave see-through rounded corners as they are
    #[arg(long, help_heading = FOLDER)]
    keep_corners: bool,

    /// How many cards a page has from top to bottom
    #[arg(long, value_name = "N", help_heading = SHEETS)]
    rows: Option<String>,
    /// How many cards a page has from left to right
    #[arg(long, value_name = "N", help_heading = SHEETS)]
    columns: Option<String>,
    /// The pages with cards or their backs, such as 2,4-8
    #[arg(long, value_name = "LIST", help_heading = SHEETS)]
    pages: Option<String>,
    /// From a page's left and top edges to its first card, such as 9.75mm,15mm
    #[arg(long, value_name = "LEFT,TOP", help_heading = SHEETS)]
    offset: Option<String>,
    /// Between the cards on those pages; across and down as 3mmx0
    #[arg(long, value_name = "LENGTH", help_heading = SHEETS)]
    source_gap: Option<String>,
    /// Which pages hold backs: long-edge or short-edge for every second, separate, last or none
    #[arg(long, value_name = "WAY", help_heading = SHEETS)]
    source_backs: Option<String>,
    /// The offset on the pages of backs
    #[arg(long, value_name = "LEFT,TOP", help_heading = SHEETS)]
    offset_of_backs: Option<String>,
    /// Make a card of each empty slot too
    #[arg(long, help_heading = SHEETS)]
    keep_empty: bool,

    #[command(flatten)]
    print: PrintFlags,
}

const FOLDER: &str = "From a folder";
const SHEETS: &str = "From a PDF (guessed unless given)";

impl CardsArgs {
    fn request(&self) -> CardsRequest<'_> {
        let switch = |is_on: bool| is_on.then(|| "true".to_owned());
        let flags = [
            ("size", self.size.clone()),
            ("back", self.back.clone()),
            ("own-bleed", self.own_bleed.clone()),
            ("bleed", self.bleed.clone()),
            ("plain-names", switch(self.plain_names)),
            ("keep-corners", switch(self.keep_corners)),
            ("rows", self.rows.clone()),
            ("columns", self.columns.clone()),
            ("pages", self.pages.clone()),
            ("offset", self.offset.clone()),
            ("source-gap", self.source_gap.clone()),
            ("source-backs", self.source_backs.clone()),
            ("offset-of-backs", self.offset_of_backs.clone()),
            ("keep-empty", switch(self.keep_empty)),
        ];
        let given = flags
            .into_iter()
            .filter_map(|(name, value)| Some((name, value?)));
        CardsRequest {
            path: &self.input,
            flags: given.collect(),
        }
    }
}

pub(super) fn cards(args: &CardsArgs) -> Outcome {
    let options = LoadOptions {
        print_flags: args.print.given(),
        cards: args.pick.cards.clone(),
        is_strict: args.strict,
        ..LoadOptions::default()
    };
    let made = cards_layout(
        Arc::new(args.root.current_folder()?),
        &args.request(),
        &options,
    )?;
    let run = BuildRun {
        request: args.output.request(),
        answers_in_json: args.json,
        exits_afterwards: true,
        decisions: &|| made.decisions(),
    };
    run.build_and_store(&made.layout)
}
