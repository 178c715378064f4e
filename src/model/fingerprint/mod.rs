//! Numbers that tell whether two drawings look the same.
//!
//! Every PDF for home records those of its sheets and pieces, so that `--since` can print only what
//! has changed. That makes them a stored format. Each version of the numbers has a folder, which
//! never changes its results. Version 2 is written, and version 1 is compared with older PDFs.
//!
//! Exporters store a drawing once by version 1's number for a whole frame, which covers every item
//! and group just as it is.

mod record;
mod stored;
mod v1;
mod v1_gaps;
mod v2;

pub(crate) use record::{Fingerprint, Record, RecordKind, Version};
pub(crate) use stored::{CATALOG_KEY, Fingerprints};
pub(crate) use v1::{of_frame, of_gradient};
pub(crate) use v1_gaps::has_ink_that_v1_misses;
pub(crate) use v2::{of_area, of_two_sides};
