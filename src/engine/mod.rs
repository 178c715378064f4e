//! The library's public types, and each job as a function.
//!
//! An [`Origin`](origin::Origin) says where a layout comes from, and loads it. A function in
//! [`jobs`] turns it into typed results and named bytes, and [`output::store`] puts those on the
//! disk. The public [`Layout`](layout::Layout) and the command line are both thin callers of these.

pub(crate) mod board;
pub(crate) mod component;
pub(crate) mod document;
pub(crate) mod fit;
pub(crate) mod imposer;
pub(crate) mod jobs;
pub(crate) mod layout;
pub(crate) mod origin;
pub(crate) mod output;
pub(crate) mod pictures;
pub(crate) mod save;
pub(crate) mod summary;
