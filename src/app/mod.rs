//! The command line and the preview in a browser.

pub(crate) mod cli;
mod download;
mod preview;
mod watch;
