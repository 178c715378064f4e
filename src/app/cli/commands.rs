//! The commands. Their doc comments are the text of `--help`.

use clap::{Parser, Subcommand};

use super::args::{
    BuildArgs, CalibrateArgs, CheckArgs, CompareArgs, FitArgs, InfoArgs, LayoutArgs, ListArgs,
    LocateArgs, PreviewArgs, PullArgs, TileArgs,
};
use super::cards::CardsArgs;

/// Game boards, cards and tokens from a TOML file to a PDF that prints at exactly the right size
#[derive(Parser)]
#[command(
    name = "punchboard",
    version,
    arg_required_else_help = true,
    after_help = "\
Examples:
  punchboard init                               start from a small game
  punchboard build mapp-s40                     print a built-in layout
  punchboard build game.toml --paper letter     print your own
  punchboard info game.toml                     see sizes and sheet counts first"
)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

// A command's flags are only set up once it has been chosen. A doc comment on a struct of flags would
// then replace the command's own, so those structs have plain comments.
#[derive(Subcommand)]
#[command(defer = true)]
pub(super) enum Command {
    /// Write a layout as a PDF, or as SVG or PNG pictures
    #[command(after_help = "\
Examples:
  punchboard build game.toml
  punchboard build game.toml --paper A3 --only main -o main.pdf
  punchboard build game.toml --for drivethrucards
  punchboard build mapp-s40 --set board.outer.side=35px")]
    Build(BuildArgs),
    /// Show a layout in the browser, and follow it as you save
    #[command(after_help = "Example:\n  punchboard preview game.toml")]
    Preview(PreviewArgs),
    /// Copy a starter layout, with its data and art, into this folder
    #[command(after_help = "Examples:\n  punchboard init\n  punchboard init wargame")]
    Init {
        /// A name from `punchboard list`
        #[arg(default_value = "lighthouse")]
        template: String,
    },
    /// Find the largest cells that fit some sheets or a size
    #[command(after_help = "\
Examples:
  punchboard fit mapp-s40 --only outer --sheets 4
  punchboard fit game.toml --within 500mmx500mm --write")]
    Fit(FitArgs),
    /// Compare sizes and sheet counts for several values
    #[command(after_help = "\
Example:
  punchboard compare mapp-s40 --vary board.outer.side=30px,34px..40px:2px -o sizes.pdf")]
    Compare(CompareArgs),
    /// Show sizes and sheet counts, and write nothing
    #[command(
        after_help = "Examples:\n  punchboard info mapp-s40 --paper letter\n  punchboard info game.toml --by school,cost"
    )]
    Info(InfoArgs),
    /// List every cell of a board, as CSV
    #[command(after_help = "Example:\n  punchboard cells mapp-s40 --only outer")]
    Cells(LayoutArgs),
    /// Name the cell under a point
    #[command(after_help = "Example:\n  punchboard locate mapp-s40 --only outer 70mm 40mm")]
    Locate(LocateArgs),
    /// Check any PDF before it goes to a press
    #[command(after_help = "Example:\n  punchboard check cards.pdf --for drivethrucards")]
    Check(CheckArgs),
    /// Tile a PDF, SVG, PNG or JPEG over home paper, with no layout file
    #[command(after_help = "\
Examples:
  punchboard tile map.pdf
  punchboard tile map.jpg --width 84cm --paper letter --guide")]
    Tile(TileArgs),
    /// Lay out a folder of card pictures, or the cards in a PDF, with no layout file
    #[command(after_help = "\
Examples:
  punchboard cards art
  punchboard cards art --size tarot --back back.png --backs fold
  punchboard cards sheets.pdf --rows 3 --columns 3 --paper letter")]
    Cards(Box<CardsArgs>),
    /// Renew a layout's data files from their sources, such as a Google Sheet
    #[command(after_help = "Example:\n  punchboard pull game.toml")]
    Pull(PullArgs),
    /// Write a sheet that measures your printer's scale and how its backs line up
    #[command(after_help = "Example:\n  punchboard calibrate --paper letter")]
    Calibrate(CalibrateArgs),
    /// List the built-in layouts, papers, card sizes or shops
    #[command(after_help = "Example:\n  punchboard list papers")]
    List(ListArgs),
    /// Print the JSON Schema of layout files, for completion in editors
    #[command(after_help = "Example:\n  punchboard schema > punchboard.schema.json")]
    Schema,
    /// Print a script that completes commands in your shell
    #[command(after_help = "\
Example:
  punchboard completions fish > ~/.config/fish/completions/punchboard.fish")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    /// Whether the command is to answer in JSON, even if it fails.
    pub fn answers_in_json(&self) -> bool {
        match self {
            Command::Build(args) => args.source.json,
            Command::Fit(args) => args.source.json,
            Command::Compare(args) => args.source.json,
            Command::Locate(args) => args.source.json,
            Command::Info(args) => args.source.json,
            Command::Cells(args) => args.json,
            Command::Cards(args) => args.json,
            Command::Pull(args) => args.json,
            Command::Check(args) => args.json,
            Command::Tile(args) => args.json,
            Command::List(args) => args.json,
            Command::Preview(_)
            | Command::Init { .. }
            | Command::Calibrate(_)
            | Command::Schema
            | Command::Completions { .. } => false,
        }
    }
}
