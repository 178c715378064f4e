//! The command `pull`, which renews data files and says which rows have changed.

use std::time::Duration;

use serde::Serialize;

use super::args::PullArgs;
use super::terminal::{self, Outcome};
use crate::app::download::renew_data;
use crate::design::layout::{Assignment, LoadOptions};
use crate::engine::jobs::pull::PulledTable;

pub(super) fn pull(args: &PullArgs) -> Outcome {
    let options = LoadOptions {
        assignments: args
            .set
            .iter()
            .cloned()
            .map(Assignment::from_set_flag)
            .collect(),
        only: args.only.clone(),
        ..LoadOptions::default()
    };
    let origin = args.root.find_layout(&args.layout)?;
    let pulled = renew_data(&origin, &options, Duration::from_secs(args.timeout))?;

    if args.json {
        terminal::json(&PullJson {
            tables: &pulled.tables,
        })
    } else {
        terminal::say(&pulled.lines().join("\n"))
    }
}

#[derive(Serialize)]
struct PullJson<'a> {
    tables: &'a [PulledTable],
}
