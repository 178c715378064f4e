//! Numbers that tell whether two drawings look the same.
//!
//! Exporters use them to store a drawing once. Every PDF for home also records those of its sheets
//! and pieces, so that `--since` can print only what has changed.
//!
//! That makes them a stored format. Each version of the numbers has a folder, which never changes
//! its results; `record` is the JSON that holds them and names their version.

mod record;
mod v1;

pub(crate) use record::{CATALOG_KEY, Fingerprints, Record};
pub(crate) use v1::{of_area, of_frame, of_gradient};
