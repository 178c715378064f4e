//! `--since`: printing only what has changed since an earlier PDF.
//!
//! The fingerprints in that PDF say what is in stock. Each sheet and piece of the layout is taken
//! from stock if it can be, and printed if not. What is left in stock is out of date.

mod hidden;
mod sheets;
mod stock;
mod update;

pub use stock::Discard;
pub use update::Update;
pub(crate) use update::{build_update, read_fingerprints};
