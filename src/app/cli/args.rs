//! The commands and their flags.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::engine::document::Cutter;
use crate::engine::layout::Options;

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

#[derive(Subcommand)]
pub(super) enum Command {
    /// Write a layout as a PDF, or as SVG or PNG pictures
    #[command(after_help = "\
Examples:
  punchboard build game.toml
  punchboard build game.toml --paper A3 --only main -o main.pdf
  punchboard build game.toml --for drivethrucards
  punchboard build mapp-s40 --set board.outer.side=35px")]
    Build(Build),
    /// Show a layout in the browser, and follow it as you save
    #[command(after_help = "Example:\n  punchboard preview game.toml")]
    Preview(Preview),
    /// Copy a starter layout, with its data and art, into this folder
    #[command(after_help = "Examples:\n  punchboard init\n  punchboard init wargame")]
    Init {
        /// A name from `punchboard list`
        #[arg(default_value = "lighthouse")]
        template: String,
    },
    /// Find the largest cells that fit some sheets or a size
    #[command(
        after_help = "Examples:\n  punchboard fit mapp-s40 --only outer --sheets 4\n  punchboard fit game.toml --within 500mmx500mm --write"
    )]
    Fit(Fit),
    /// Compare sizes and sheet counts for several values
    #[command(
        after_help = "Example:\n  punchboard compare mapp-s40 --vary board.outer.side=30px,34px..40px:2px -o sizes.pdf"
    )]
    Compare(Compare),
    /// Show sizes and sheet counts, and write nothing
    #[command(after_help = "Example:\n  punchboard info mapp-s40 --paper letter")]
    Info(Query),
    /// List every cell of a board, as CSV
    #[command(after_help = "Example:\n  punchboard cells mapp-s40 --only outer")]
    Cells(Query),
    /// Name the cell under a point
    #[command(after_help = "Example:\n  punchboard locate mapp-s40 --only outer 70mm 40mm")]
    Locate(Locate),
    /// Check any PDF before it goes to a press
    #[command(after_help = "Example:\n  punchboard check cards.pdf --for drivethrucards")]
    Check(Check),
    /// Tile a PDF, SVG, PNG or JPEG over home paper, with no layout file
    #[command(
        after_help = "Examples:\n  punchboard tile map.pdf\n  punchboard tile map.jpg --width 84cm --paper letter --guide"
    )]
    Tile(Tile),
    /// Write a sheet that measures your printer's scale and how its backs line up
    #[command(after_help = "Example:\n  punchboard calibrate --paper letter")]
    Calibrate(Calibrate),
    /// List the built-in layouts, papers, card sizes or shops
    #[command(after_help = "Example:\n  punchboard list papers")]
    List(List),
    /// Print the JSON Schema of layout files, for completion in editors
    #[command(after_help = "Example:\n  punchboard schema > punchboard.schema.json")]
    Schema,
    /// Print a script that completes commands in your shell
    #[command(
        after_help = "Example:\n  punchboard completions fish > ~/.config/fish/completions/punchboard.fish"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(super) struct Build {
    #[command(flatten)]
    pub output: Output,
    /// Only the sheets and cards that have changed since this earlier PDF
    #[arg(long, value_name = "OLD.pdf", conflicts_with = "proof")]
    pub since: Option<PathBuf>,
    /// Build again whenever the layout, its data or its art is saved
    #[arg(long, conflicts_with = "json")]
    pub watch: bool,
    #[command(flatten)]
    pub query: Query,
}

#[derive(Args)]
pub(super) struct Preview {
    /// The port to listen on [default: any free one]
    #[arg(long, default_value = "0", hide_default_value = true)]
    pub port: u16,
    /// Print the address, and start no browser
    #[arg(long)]
    pub no_open: bool,
    #[command(flatten)]
    pub query: Query,
}

#[derive(Args)]
#[command(group(clap::ArgGroup::new("room").required(true)))]
pub(super) struct Fit {
    /// On at most this many sheets, with the current print settings
    #[arg(long, value_name = "N", group = "room", value_parser = clap::value_parser!(u32).range(1..))]
    pub sheets: Option<u32>,
    /// Within a size such as 500mmx400mm, a paper such as A3, or a shop's board such as game-crafter:quad-fold
    #[arg(long, value_name = "WxH", group = "room")]
    pub within: Option<String>,
    /// Find the most rows and columns instead
    #[arg(long)]
    pub keep_cell_size: bool,
    /// Write the result into the layout
    #[arg(long)]
    pub write: bool,
    #[command(flatten)]
    pub query: Query,
}

#[derive(Args)]
pub(super) struct Compare {
    /// A key and its values: A,B,C or FROM..TO:STEP (repeatable)
    #[arg(long, value_name = "PATH=VALUES", required = true)]
    pub vary: Vec<String>,
    /// Also write a PDF of them side by side, with some cells at true size
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub query: Query,
}

/// What to write.
#[derive(Args)]
pub(super) struct Output {
    /// The PDF, or a shop's folder; .svg or .png gives pictures of the pieces, untiled [default: named after the input]
    #[arg(short = 'o', long = "output", value_name = "OUT")]
    pub path: Option<PathBuf>,
    /// The resolution of PNG pictures [default: 300]
    #[arg(long)]
    pub dpi: Option<f64>,
    /// Write a proof instead: a summary, and each face with its bleed, cut and safe lines
    #[arg(long)]
    pub proof: bool,
    /// Also write each sheet's cut and fold lines for a cutting machine (repeatable)
    #[arg(
        long,
        value_enum,
        value_name = "FORMAT",
        value_delimiter = ',',
        ignore_case = true
    )]
    pub cutter: Vec<Cutter>,
}

#[derive(Args)]
pub(super) struct Check {
    /// Any PDF
    pub file: PathBuf,
    /// Also hold it against this shop's rules
    #[arg(long = "for", value_name = "SHOP")]
    pub shop: Option<String>,
    /// The layout that defines that shop, if it is your own
    #[arg(long, requires = "shop")]
    pub layout: Option<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct Locate {
    #[command(flatten)]
    pub query: Query,
    /// From the board's left edge, such as 70mm
    #[arg(allow_hyphen_values = true)]
    pub x: String,
    /// From the board's top edge
    #[arg(allow_hyphen_values = true)]
    pub y: String,
}

#[derive(Args)]
pub(super) struct Tile {
    /// The picture
    pub file: PathBuf,
    /// The finished width [default: the file's own size]
    #[arg(long, value_name = "LENGTH")]
    pub width: Option<String>,
    /// Or the finished height
    #[arg(long, value_name = "LENGTH", conflicts_with = "width")]
    pub height: Option<String>,
    /// The page of a PDF [default: 1]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    pub page: Option<u32>,
    #[command(flatten)]
    pub output: Output,
    /// Treat warnings as errors
    #[arg(long)]
    pub strict: bool,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub print: PrintFlags,
}

#[derive(Args)]
pub(super) struct Calibrate {
    /// The paper that you print on
    #[arg(long, default_value = "A4")]
    pub paper: String,
    /// The file to write
    #[arg(short, long, value_name = "OUT", default_value = "calibration.pdf")]
    pub output: PathBuf,
}

#[derive(Args)]
pub(super) struct List {
    /// What to list
    #[arg(value_enum, default_value = "layouts", ignore_case = true)]
    pub what: Listing,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Listing {
    Layouts,
    Papers,
    Sizes,
    Shops,
}

/// What every command that reads a layout takes.
#[derive(Args)]
pub(super) struct Query {
    /// A layout file, or the name of a built-in layout
    pub layout: PathBuf,
    /// Only this board, deck or set of tokens (repeatable)
    #[arg(long, value_name = "NAME")]
    pub only: Vec<String>,
    /// Warn, and mark the piece, where text does not fit or an image is missing
    #[arg(long)]
    pub draft: bool,
    /// Treat warnings as errors
    #[arg(long)]
    pub strict: bool,
    /// Change a key for this run, such as board.main.rows=12 (repeatable)
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub print: PrintFlags,
}

impl Query {
    pub fn options(&self) -> Options {
        let mut options = Options::new().draft(self.draft).strict(self.strict);
        (options.settings, options.only, options.flags) = (
            self.set
                .iter()
                .map(|setting| ("--set", setting.clone()))
                .collect(),
            self.only.clone(),
            self.print.given(),
        );
        options
    }
}

/// Flags that stand for keys of `[print]`. Their values are read just as the keys' are.
macro_rules! print_flags {
    ($($(#[$about:meta])* $field:ident = $name:literal $value:literal,)*) => {
        #[derive(Args)]
        #[command(next_help_heading = "Printing")]
        pub(super) struct PrintFlags {
            $($(#[$about])* #[arg(long = $name, value_name = $value, overrides_with = stringify!($field))]
            $field: Option<String>,)*
        }

        impl PrintFlags {
            pub fn given(&self) -> Vec<(String, String)> {
                let all = [$(($name, &self.$field)),*];
                all.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value.clone()?))).collect()
            }
        }
    };
}

print_flags! {
    /// Write the files that this shop asks for (see `punchboard list shops`), or home
    shop = "for" "SHOP",
    /// A4, Letter or another name, a size such as 330mmx483mm, or fit [default: A4]
    paper = "paper" "PAPER",
    /// auto, portrait, landscape or mixed [default: auto]
    orientation = "orientation" "WAY",
    /// From the paper's edge to the outermost cut [default: auto]
    #[arg(allow_hyphen_values = true)]
    margin = "margin" "LENGTH",
    /// The glue strip on a tiled board [default: 10mm]
    #[arg(allow_hyphen_values = true)]
    overlap = "overlap" "LENGTH",
    /// straight, or cells to cut along the cells' edges [default: straight]
    seams = "seams" "WAY",
    /// Add an assembly page before each tiled board
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    guide = "guide" "BOOL",
    /// full, or low for a pale draft [default: full]
    ink = "ink" "AMOUNT",
    /// What the calibration sheet's lines measured, such as 100mm,99.5mm
    scale_correction = "scale-correction" "ACROSS,DOWN",
    /// crop, crosses, outlines or none [default: crop]
    marks = "marks" "STYLE",
    /// Draw the cuts in a spot colour of this name, such as CutContour
    die_line = "die-line" "NAME",
    /// auto, fronts, backs or both [default: auto]
    marks_on = "marks-on" "SIDES",
    /// Between cards or tokens [default: 0]
    #[arg(allow_hyphen_values = true)]
    gap = "gap" "LENGTH",
    /// long-edge, short-edge, fold, separate or none [default: long-edge]
    backs = "backs" "WAY",
    /// Move the backs, as read from the calibration sheet, such as 1.5mm,-0.5mm
    #[arg(allow_hyphen_values = true)]
    back_offset = "back-offset" "RIGHT,DOWN",
}
