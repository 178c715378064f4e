//! Limits, and what must survive when things go wrong.

mod default_names;
mod files;
#[cfg(unix)]
mod full_disk;
mod left_out_art;
mod limits;
mod root;
mod shop_folders;
