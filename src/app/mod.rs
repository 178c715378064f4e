//! The command line and the preview in a browser.

mod advice;
pub(crate) mod cli;
mod download;
mod preview;
mod watch;
