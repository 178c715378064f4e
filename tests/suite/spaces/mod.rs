//! Boards that are no lattice, and boards with backs, copies and outlines.

mod backs;
mod data;
mod fitting;
mod links;
mod outlines;
mod properties;
mod regions;
mod routes;
mod tracks;

use serde_json::Value;

use crate::support::{Desk, list, string};

/// What `cells --json` says of the cell with this `label`.
#[track_caller]
fn cell(desk: &Desk, label: &str) -> Value {
    let cells = desk.json("cells game");
    let found = list(&cells).iter().find(|cell| cell["label"] == label);
    found.expect("no cell has this label").clone()
}

/// The labels of its neighbours, sorted and parted by commas.
#[track_caller]
fn neighbors(desk: &Desk, label: &str) -> String {
    let cell = cell(desk, label);
    let mut labels: Vec<&str> = list(&cell["neighbors"]).iter().map(string).collect();
    labels.sort_unstable();
    labels.join(",")
}
