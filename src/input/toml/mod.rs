//! From TOML text to typed values that know where they were written.
//!
//! [`parse`] makes a tree of [`Node`]s. [`Setting`] and [`resolve_extends`] lay other values over
//! that tree. A [`Reader`] then turns parts of it into any type that is [`FromNode`].
//!
//! Nothing here knows a key of the layout format. Each type declares its own keys, with [`keys!`],
//! and whatever else is special about the way that it is written, with a [`Notation`].

mod containers;
mod extends;
mod key_path;
mod layout_value;
mod lengths;
mod merge;
mod node_template;
mod parse;
mod scalars;
mod schema;
mod setting;
mod syntax_errors;
mod variables;

// The code that the macros write names these modules.
pub(crate) mod node;
pub(crate) mod notation;
pub(crate) mod plain;
pub(crate) mod reader;
pub(crate) mod table;

pub(crate) use containers::{Named, NamedValue, OneOrMany, Pair, Unread};
pub(crate) use extends::resolve_extends;
pub(crate) use key_path::{KeyPath, PathStep};
pub(crate) use lengths::{NonNegative, Positive, Signed};
pub(crate) use merge::merge;
pub(crate) use node::{Entry, Node, Value};
pub(crate) use node_template::{NodeTemplate, has_templates};
pub(crate) use notation::{Blank, Notation, are_alternatives};
pub(crate) use parse::parse;
pub(crate) use plain::read_with_serde;
pub(crate) use reader::{FromNode, Reader, two_lengths};
pub(crate) use scalars::Count;
pub(crate) use schema::schema;
pub(crate) use setting::Setting;
pub(crate) use table::{Key, Keys, keys, missing_key};
pub(crate) use variables::read_variables;

// Nearly every type that is read needs these beside the above.
pub(crate) use crate::base::diagnostics::Located;
pub(crate) use crate::input::spelling::normalize;
