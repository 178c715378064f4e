//! The controls for a layout's variables, for its print settings, and for the size of a component.

use std::sync::LazyLock;

use schemars::generate::SchemaSettings;
use serde_json::Value;

use super::control::{Control, Input};
use super::slot::Slot;
use crate::design::board::{Board, Growth};
use crate::design::deck::card_sizes;
use crate::design::layout::{ComponentTable, Layout};
use crate::input::toml::{KeyPath, Keys, Node};
use crate::model::settings::{PrintSettings, papers};

/// Describes each key of `[print]`, and lists the words that it takes.
static PRINT_SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    settings
        .into_generator()
        .into_root_schema_for::<PrintSettings>()
        .to_value()
});

pub(super) fn variable_controls(layout: &Layout) -> Vec<Control> {
    let mut controls = Vec::new();
    if let Some(variables) = layout.root.get("vars") {
        add_variables(
            variables,
            "",
            &KeyPath::of_keys(["vars"]),
            layout,
            &mut controls,
        );
    }
    controls
}

fn add_variables(
    table: &Node,
    prefix: &str,
    path: &KeyPath,
    layout: &Layout,
    controls: &mut Vec<Control>,
) {
    for entry in table.entries() {
        let (name, path) = (format!("{prefix}{}", entry.key), path.key(&entry.key));
        if entry.node.is_table() {
            add_variables(&entry.node, &format!("{name}."), &path, layout, controls);
        } else {
            let slot = Slot::new(path, Some(&entry.node), layout);
            controls.push(Control::new(
                &name,
                Input::suiting(&entry.node, layout),
                slot,
                layout,
            ));
        }
    }
}

pub(super) fn print_controls(layout: &Layout) -> Vec<Control> {
    let keys = PrintSettings::keys().iter();
    keys.map(|key| print_control(&key.name, layout)).collect()
}

fn print_control(key: &str, layout: &Layout) -> Control {
    let schema = &PRINT_SCHEMA["properties"][key];
    let (input, choices) = match key {
        "paper" => (Input::Choice, paper_names()),
        "for" => (
            Input::Choice,
            after("home", layout.shops().into_iter().map(|shop| shop.name)),
        ),
        "stock" => (
            Input::Choice,
            after("none", layout.stocks().into_iter().map(|stock| stock.name)),
        ),
        "margin" | "overlap" | "gap" => (Input::Length, Vec::new()),
        "die-line" => (Input::Name, Vec::new()),
        _ if schema["type"] == "boolean" => (Input::Switch, Vec::new()),
        _ => match words_in(schema) {
            words if words.len() > 1 => (Input::Choice, words),
            _ => (Input::Other, Vec::new()),
        },
    };

    // The preview sets the shop aside, but that is no reason to lock it.
    let root = if key == "for" {
        &layout.written
    } else {
        &layout.root
    };
    let path = KeyPath::of_keys(["print", key]);
    let slot = Slot::new(path.clone(), path.find(root), layout);
    let mut control = Control::new(key, input, slot, layout).with_choices(choices);
    control.help = schema["description"]
        .as_str()
        .unwrap_or_default()
        .to_owned();
    control.usual = match key {
        "paper" => "A4".to_owned(),
        _ => control.choices.first().cloned().unwrap_or_default(),
    };
    control
}

fn paper_names() -> Vec<String> {
    let names = papers().map(|(name, _)| name).chain(["fit"]);
    names.map(str::to_owned).collect()
}

fn after(first: &str, others: impl Iterator<Item = String>) -> Vec<String> {
    [first.to_owned()].into_iter().chain(others).collect()
}

/// The words that a key takes, of which the first is its default.
fn words_in(schema: &Value) -> Vec<String> {
    let words = schema["enum"].as_array().into_iter().flatten();
    words.filter_map(Value::as_str).map(str::to_owned).collect()
}

/// The keys that make the component written as `table` larger or smaller.
pub(super) fn size_controls(table: &ComponentTable, layout: &Layout) -> Vec<Control> {
    let control = |(key, input): (&str, Input)| {
        let slot = Slot::new(table.path.key(key), table.keys.get(key), layout);
        Control::new(key, input, slot, layout)
    };
    if let Some(board) = layout.board(&table.name) {
        return keys_of_board(board, &table.keys)
            .into_iter()
            .map(control)
            .collect();
    }

    let keys = [
        ("size", Input::Length),
        ("clearance", Input::Length),
        ("radius", Input::Length),
        ("bleed", Input::Length),
        ("count", Input::Other),
    ];
    let is_deck = table
        .path
        .section_and_name()
        .is_some_and(|(section, _)| section != "box");
    let given = keys
        .into_iter()
        .filter(|(key, _)| table.keys.get(key).is_some() || (is_deck && *key == "bleed"));
    let with_names = |control: Control| match &*control.key {
        "size" => control.with_choices(card_sizes().map(|(name, _)| name)),
        _ => control,
    };
    given.map(control).map(with_names).collect()
}

fn keys_of_board(board: &Board, written: &Node) -> Vec<(&'static str, Input)> {
    let sizing = board.sizing();
    let mut keys = Vec::new();
    keys.extend(
        sizing
            .size_keys()
            .iter()
            .map(|key| (key.name, Input::Length)),
    );
    keys.extend(
        sizing
            .count_keys()
            .into_iter()
            .map(|key| (key, Input::Other)),
    );
    if matches!(sizing.growth(), Growth::Places | Growth::Line) {
        keys.push(("zoom", Input::Other));
    }

    for key in ["width", "height", "border"] {
        if written.get(key).is_some() && !keys.contains(&(key, Input::Length)) {
            keys.push((key, Input::Length));
        }
    }
    keys
}
