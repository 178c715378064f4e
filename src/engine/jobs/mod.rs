//! Each job of the program as a function.
//!
//! A job reads only through a [`World`](crate::input::world::World), and gives typed results and
//! named bytes. It prints nothing and writes nothing.

pub(crate) mod build;
pub(crate) mod calibrate;
pub(crate) mod cards;
pub(crate) mod cells;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod counts;
pub(crate) mod edit;
pub(crate) mod fit;
pub(crate) mod info;
pub(crate) mod init;
pub(crate) mod list;
mod made_tree;
pub(crate) mod preview;
pub(crate) mod pull;
pub(crate) mod schema;
pub(crate) mod tile;
