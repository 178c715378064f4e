//! The arguments of each command. Their doc comments are the text of `--help`.

use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args, ValueEnum, value_parser};

use super::print_flags::PrintFlags;
use crate::app::download::PATIENCE;
use crate::base::diagnostics::Error;
use crate::design::layout::{Assignment, Layout, LoadOptions};
use crate::engine::jobs::build::BuildRequest;
use crate::engine::origin::{Origin, current_folder};
use crate::engine::output::cutter::CutterFormat;
use crate::input::disk::DiskWorld;

#[derive(Args)]
pub(super) struct BuildArgs {
    #[command(flatten)]
    pub output: OutputArgs,
    /// Only the sheets and cards that have changed since this earlier PDF
    #[arg(long, value_name = "OLD.pdf", conflicts_with = "proof")]
    pub since: Option<PathBuf>,
    /// Build again whenever the layout, its data or its art is saved
    #[arg(long, conflicts_with = "json")]
    pub watch: bool,
    #[command(flatten)]
    pub pick: PickArg,
    #[command(flatten)]
    pub source: LayoutArgs,
}

// Which rows to print.
#[derive(Args)]
pub(super) struct PickArg {
    /// Only these rows, by number or name, such as 3-7,Wildfire (repeatable)
    #[arg(long, value_name = "LIST")]
    pub cards: Vec<String>,
}

#[derive(Args)]
pub(super) struct InfoArgs {
    /// Count each deck by these columns, such as school,cost
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    pub by: Vec<String>,
    #[command(flatten)]
    pub pick: PickArg,
    #[command(flatten)]
    pub source: LayoutArgs,
}

#[derive(Args)]
pub(super) struct PullArgs {
    /// A layout file in which a deck has a source
    pub layout: PathBuf,
    /// Only the data of this deck or set of tokens (repeatable)
    #[arg(long, value_name = "NAME")]
    pub only: Vec<String>,
    /// Change a key for this run (repeatable)
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// Give up on an address after this long
    #[arg(long, value_name = "SECONDS", default_value_t = PATIENCE.as_secs(), value_parser = value_parser!(u64).range(1..=3600))]
    pub timeout: u64,
    #[command(flatten)]
    pub root: RootArg,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct PreviewArgs {
    /// The port to listen on [default: any free one]
    #[arg(long, default_value = "0", hide_default_value = true)]
    pub port: u16,
    /// Print the address, and start no browser
    #[arg(long)]
    pub no_open: bool,
    #[command(flatten)]
    pub source: LayoutArgs,
}

#[derive(Args)]
#[command(group(ArgGroup::new("room").required(true)))]
pub(super) struct FitArgs {
    /// On at most this many sheets, with the current print settings
    #[arg(long, value_name = "N", group = "room", value_parser = value_parser!(u32).range(1..))]
    pub sheets: Option<u32>,
    /// Within a size such as 500mmx400mm, a paper such as A3, or a shop's board such as
    /// game-crafter:quad-fold
    #[arg(long, value_name = "WxH", group = "room")]
    pub within: Option<String>,
    /// Find the most rows and columns instead
    #[arg(long)]
    pub keep_cell_size: bool,
    /// Write the result into the layout
    #[arg(long)]
    pub write: bool,
    #[command(flatten)]
    pub source: LayoutArgs,
}

#[derive(Args)]
pub(super) struct CompareArgs {
    /// A key and its values: A,B,C or FROM..TO:STEP (repeatable)
    #[arg(long, value_name = "PATH=VALUES", required = true)]
    pub vary: Vec<String>,
    /// Also write a PDF of them side by side, with some cells at true size
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub source: LayoutArgs,
}

// What to write.
#[derive(Args)]
pub(super) struct OutputArgs {
    /// The PDF, or a shop's folder; .svg or .png gives pictures of the pieces, untiled
    /// [default: named after the input]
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
    pub cutter: Vec<CutterArg>,
}

impl OutputArgs {
    pub fn request(&self) -> BuildRequest<'_> {
        BuildRequest {
            path: self.path.as_deref(),
            dpi: self.dpi,
            is_proof: self.proof,
            cutters: self.cutter.iter().map(CutterArg::format).collect(),
            since: None,
        }
    }
}

/// A value of `--cutter`.
#[derive(Clone, Copy, ValueEnum)]
pub(super) enum CutterArg {
    Svg,
    Dxf,
}

impl CutterArg {
    fn format(&self) -> CutterFormat {
        match self {
            CutterArg::Svg => CutterFormat::Svg,
            CutterArg::Dxf => CutterFormat::Dxf,
        }
    }
}

#[derive(Args)]
pub(super) struct CheckArgs {
    /// Any PDFs, or a shop's folder
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Also hold it against this shop's rules
    #[arg(long = "for", value_name = "SHOP")]
    pub shop: Option<String>,
    /// The layout that defines that shop, if it is your own
    #[arg(long, requires = "shop")]
    pub layout: Option<PathBuf>,
    #[command(flatten)]
    pub root: RootArg,
    /// Fail on warnings too
    #[arg(long)]
    pub strict: bool,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub(super) struct LocateArgs {
    #[command(flatten)]
    pub source: LayoutArgs,
    /// From the board's left edge, such as 70mm
    #[arg(allow_hyphen_values = true)]
    pub x: String,
    /// From the board's top edge
    #[arg(allow_hyphen_values = true)]
    pub y: String,
}

#[derive(Args)]
pub(super) struct TileArgs {
    /// The picture
    pub file: PathBuf,
    /// The finished width [default: the file's own size]
    #[arg(long, value_name = "LENGTH")]
    pub width: Option<String>,
    /// Or the finished height
    #[arg(long, value_name = "LENGTH", conflicts_with = "width")]
    pub height: Option<String>,
    /// The page of a PDF [default: 1]
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    pub page: Option<u32>,
    /// The part of a PDF's page: crop (all that a viewer shows), trim or bleed [default: crop]
    #[arg(long, value_name = "BOX")]
    pub page_box: Option<String>,
    #[command(flatten)]
    pub output: OutputArgs,
    #[command(flatten)]
    pub root: RootArg,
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
pub(super) struct CalibrateArgs {
    /// The paper that you print on
    #[arg(long, default_value = "A4")]
    pub paper: String,
    /// The file to write [default: calibration.pdf]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct ListArgs {
    /// What to list
    #[arg(value_enum, default_value = "layouts", ignore_case = true)]
    pub what: Listing,
    /// For products, only those of this shop
    pub shop: Option<String>,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
}

/// What `list` can list.
#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Listing {
    Layouts,
    Papers,
    Sizes,
    Shops,
    Products,
    #[value(alias = "stocks")]
    Stock,
}

// What every command that reads a layout takes.
#[derive(Args)]
pub(super) struct LayoutArgs {
    /// A layout file, or the name of a built-in layout
    pub layout: PathBuf,
    /// Only this board, deck, set of tokens or box (repeatable)
    #[arg(long, value_name = "NAME")]
    pub only: Vec<String>,
    /// Print the words in this language, from columns such as rules_de
    #[arg(long, value_name = "CODE")]
    pub language: Option<String>,
    /// Warn, and mark the piece, where text does not fit or an image is missing
    #[arg(long)]
    pub draft: bool,
    /// Treat warnings as errors
    #[arg(long)]
    pub strict: bool,
    /// Change a key for this run, such as board.main.rows=12 (repeatable)
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    #[command(flatten)]
    pub root: RootArg,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub print: PrintFlags,
}

impl LayoutArgs {
    pub fn options(&self) -> LoadOptions {
        let assignments = self.set.iter().cloned().map(Assignment::from_set_flag);

        LoadOptions {
            assignments: assignments.collect(),
            print_flags: self.print.given(),
            language: self.language.clone(),
            only: self.only.clone(),
            is_draft: self.draft,
            is_strict: self.strict,
            ..LoadOptions::default()
        }
    }

    pub fn origin(&self) -> Result<Origin, Error> {
        self.root.find_layout(&self.layout)
    }

    pub fn load(&self) -> Result<Layout, Error> {
        self.origin()?.load(&self.options())
    }
}

// Where files may be read from.
#[derive(Args)]
pub(super) struct RootArg {
    /// Refuse to read any file outside this folder
    #[arg(long, value_name = "FOLDER")]
    root: Option<PathBuf>,
}

impl RootArg {
    pub fn find_layout(&self, name: &Path) -> Result<Origin, Error> {
        Ok(Origin::find(name)?.within(self.root.as_deref())?)
    }

    /// The world of a file that the command line names.
    pub fn current_folder(&self) -> Result<DiskWorld, Error> {
        Ok(current_folder().within(self.root.as_deref())?)
    }
}
