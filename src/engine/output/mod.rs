//! What jobs make, from pages to named bytes, and the one step that puts it on the disk.

pub(crate) mod cutter;
pub(crate) mod files;
pub(crate) mod printout;
pub(crate) mod store;
