//! Limits, and what must survive when things go wrong.

mod files;
#[cfg(unix)]
mod full_disk;
mod limits;
