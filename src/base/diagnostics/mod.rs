//! Errors, warnings and notes as data.
//!
//! A [`Diagnostic`] is one problem. A [`Report`] collects those of a run, so that the work can go on
//! to find more, and an [`Error`] carries them all to the caller. A run without errors ends with
//! [`Messages`].

mod code;
mod diagnostic;
mod error;
mod located;
mod messages;
mod place;
mod render;
mod report;
mod suggestion;
mod whereabouts;
mod wording;

pub(crate) use code::Code;
pub(crate) use diagnostic::Result;
pub use diagnostic::{Diagnostic, Severity};
pub use error::Error;
pub(crate) use located::Located;
pub(crate) use messages::Messages;
pub(crate) use place::{Place, Source};
pub(crate) use report::Report;
pub(crate) use suggestion::nearest;
pub(crate) use whereabouts::PieceName;
pub(crate) use wording::{counted, listed};
