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
//! Positions are measured from the top left corner of a piece as cut, with y pointing down. Rows and
//! columns count from 1.

mod artwork;
mod asset;
mod board;
mod cli;
mod color;
mod component;
mod data;
mod diag;
mod document;
mod element;
mod export;
mod files;
mod frame;
mod grid;
mod impose;
mod layout;
mod length;
mod limits;
mod page;
mod parallel;
mod piece;
mod plane;
mod polygons;
mod preflight;
mod prepress;
mod preview;
mod profile;
mod raster;
mod read;
mod select;
mod template;
mod text;

pub use board::{Board, Cell, Point};
#[doc(hidden)]
pub use cli::run_command_line;
pub use diag::{Diagnostic, Error, Severity};
pub use document::Document;
pub use layout::{Layout, Options, Pictures};
pub use length::{Length, Size};
