//! Figures that are cut or folded along, and not painted.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::input::toml::read_with_serde;

// What is done along a figure. A doc comment here would go into the schema.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum LineType {
    #[default]
    Paint,
    Cut,
    Fold,
}

read_with_serde!(LineType);
