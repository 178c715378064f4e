//! Game boards, cards and tokens from a TOML file to a PDF that prints at exactly the right size.
//!
//! Read a [`Layout`], ask its [`Board`]s about their cells, and [build](Layout::build) it into a
//! [`Document`]:
//!
//! ```
//! use punchboard::Layout;
//!
//! let layout = Layout::parse(
//!     r#"
//!     [board.chess]
//!     grid = "square"
//!     side = "45mm"
//!     rows = 8
//!     columns = 8
//!     fill = ["wheat", "sienna"]
//!     "#,
//! )?;
//! assert_eq!(layout.board("chess").unwrap().size().width().mm(), 360.0);
//!
//! let document = layout.build()?;
//! assert_eq!(document.sheets(), 4);
//! assert!(document.pdf()?.starts_with(b"%PDF"));
//! # Ok::<(), punchboard::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Change values, or give files in the place of the disk | [`Options`] |
//! | Get a PDF, a shop's files or cutter files | [`Document`] |
//! | Count the cards and sheets of each component | [`Document::components`] |
//! | Get pictures of the pieces | [`Layout::svg_files`], [`Layout::png_files`] |
//! | Find the largest cells that fit | [`Layout::fit`] |
//! | Print only what has changed | [`Layout::build_since`] |
//! | Check a PDF for a press | [`check`] |
//! | Walk from cell to cell | [`Cell::neighbors`] |
//!
//! Positions are measured from the top left corner of a piece as cut, with y pointing down. Rows
//! and columns count from 1.
//!
//! A [`Diagnostic`] is worded as on the command line, so a hint may name a flag. [`Options`] has a
//! method for each that changes a layout.
//!
//! The default feature `cli` builds the `punchboard` command. The library does not need it.

// Some jobs, such as `compare` and the preview, serve only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod app;
mod artwork;
mod base;
mod design;
mod engine;
mod export;
mod geometry;
mod impose;
mod input;
mod model;
mod press;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use app::cli::run_command_line;
pub use base::diagnostics::{Diagnostic, Error, Severity};
pub use base::length::{Length, Size};
pub use engine::board::{Board, Cell, Point};
pub use engine::component::Component;
pub use engine::document::Document;
pub use engine::fit::Fit;
pub use engine::jobs::build::{Discard, Update};
pub use engine::jobs::check::{Verdict, check};
pub use engine::jobs::fit::Room;
pub use engine::layout::{Layout, Options};
pub use engine::output::cutter::CutterFormat;
pub use engine::output::files::FileInMemory;
pub use engine::pictures::{Pictures, PicturesInMemory};
pub use engine::summary::ComponentKind;
