//! What typing into a control writes, and where.

use serde_json::{Value, json};

use super::server::{BOARD, Server, front, reshape, set};
use crate::support::{assert_says, list, string, texts_of};

fn set_in(owner: Value, key: &str, value: &str) -> Value {
    json!({ "do": "set", "owner": owner, "key": key, "value": value })
}

fn set_in_element(id: &str, key: &str, value: &str) -> Value {
    set_in(
        json!({ "of": "element", "face": front(), "id": id }),
        key,
        value,
    )
}

#[test]
fn a_size_goes_into_its_variable_and_never_over_a_formula() {
    let with_variable = |side| format!("vars.s = '2in'\n{}", BOARD.replace("20mm", side));
    let server = Server::of(&with_variable("{vars.s}"));
    server.edit(set("side", "1.5"));
    assert_eq!(
        server.save(),
        with_variable("{vars.s}").replace("2in", "1.5in")
    );

    let state = server.write("game.toml", with_variable("{= vars.s / 2}"));
    let control = &state["scene"]["components"][0]["controls"][0];
    assert_eq!(control["is_locked"], true);
    assert_says(string(&control["source"]), &["formula"]);
    for answer in [None, Some("here")] {
        assert_says(
            &server.try_edit(&set("side", "1"), answer).unwrap_err(),
            &["never overwritten"],
        );
    }
}

#[test]
fn every_print_setting_has_a_control_and_each_choice_can_be_made() {
    let server = Server::of(BOARD);
    let controls = server.state()["scene"]["print"].clone();
    let schema = server.desk.ok("schema");
    let schema: Value = serde_json::from_str(&schema).unwrap();
    let keys: Vec<&String> = schema["definitions"]["Print"]["properties"]
        .as_object()
        .unwrap()
        .keys()
        .collect();
    assert_eq!(texts_of(&controls, "key").iter().collect::<Vec<_>>(), keys);

    let choices = list(&controls)
        .iter()
        .filter(|control| control["input"] == "choice");
    assert_eq!(choices.clone().count(), 11);
    for control in choices {
        let (key, last) = (
            string(&control["key"]),
            list(&control["choices"]).last().unwrap(),
        );
        server.edit(set_in(json!({ "of": "print" }), key, string(last)));
        assert_says(&server.save(), &[&format!("\n{key} = {last}\n")]);
        server.edit(set_in(json!({ "of": "print" }), key, ""));
    }
}

#[test]
fn a_new_key_is_written_as_its_neighbours_are() {
    for (before, after) in [
        (
            "print.paper = 'A3'\n",
            "print.paper = 'A3'\nprint.margin = \"5mm\"\n",
        ),
        (
            "print = { paper = 'A3' }\n",
            "print = { paper = 'A3', margin = \"5mm\" }\n",
        ),
        (
            "[Print]\n  paper = 'A3' # big\n\n",
            "[Print]\n  paper = 'A3' # big\n  margin = \"5mm\"\n\n",
        ),
        (
            "[print]\nMargin = '1cm' # wide\n",
            "[print]\nMargin = '5mm' # wide\n",
        ),
    ] {
        let server = Server::of(&format!("{before}{BOARD}"));
        server.edit(set_in(json!({ "of": "print" }), "margin", "5mm"));
        assert_eq!(server.save(), format!("{after}{BOARD}"));
    }
}

#[test]
fn a_variable_keeps_its_kind() {
    let variables = |values: [&str; 4]| {
        let [number, word, switch, color] = values;
        format!("[vars]\nn = {number}\nword = {word}\non = {switch}\nsuit.red = {color}\n{BOARD}")
    };
    let server = Server::of(&variables(["1", "'one'", "false", "'red'"]));
    for (key, value) in [
        ("n", "2.5"),
        ("word", "12"),
        ("on", "true"),
        ("suit.red", "#102030"),
    ] {
        server.edit(set_in(json!({ "of": "variables" }), key, value));
    }
    assert_eq!(
        server.save(),
        variables(["2.5", "'12'", "true", "'#102030'"])
    );
}

const SOURCES: &str = "\
vars.pad = '4mm'
style.low = { y = '60mm', stroke = { width = '1mm', color = 'red' } }
part.pip = { with = { ink = 'red' }, draw = [{ kind = 'rect', size = '5mm', fill = '{with.ink}' }] }

[deck.d]
cards = [{ left = '9mm', look = 'low' }]
front = [
  { kind = 'rect', x = '{vars.pad}', y = '{vars.pad}', size = '9mm' },
  { kind = 'rect', x = '{left}', y = '{= vars.pad * 5}', size = '9mm' },
  { kind = 'rect', size = '9mm', style = 'low' },
  { kind = 'rect', size = '9mm', style = '{look}' },
  { kind = 'part', name = 'pip', x = '30mm', size = '9mm' },
]
";

#[test]
fn a_value_from_elsewhere_is_replaced_only_as_the_user_answers() {
    let first = "x = '{vars.pad}', y = '{vars.pad}'";
    for (edit, source, answer, old, new) in [
        (
            reshape("deck.d.front.1", [1.0, 0.0, 1.0, 0.0]),
            "variable",
            "shared",
            "'4mm'",
            "'5mm'",
        ),
        (
            reshape("deck.d.front.1", [1.0, 2.0, 1.0, 2.0]),
            "variable",
            "here",
            first,
            "x = '5mm', y = '6mm'",
        ),
        (
            reshape("deck.d.front.2", [1.0, 0.0, 1.0, 0.0]),
            "column",
            "here",
            "'{left}'",
            "'10mm'",
        ),
        (
            reshape("deck.d.front.3", [0.0, 1.0, 0.0, 1.0]),
            "style",
            "shared",
            "60mm",
            "61mm",
        ),
        (
            reshape("deck.d.front.3", [0.0, 1.0, 0.0, 1.0]),
            "style",
            "here",
            "style = 'low'",
            "style = 'low', y = \"61mm\"",
        ),
        (
            reshape("deck.d.front.4", [0.0, 1.0, 0.0, 1.0]),
            "data chooses",
            "here",
            "'{look}'",
            "'{look}', y = \"61mm\"",
        ),
        (
            set_in_element("deck.d.front.3", "stroke", "navy"),
            "style",
            "here",
            "style = 'low'",
            "style = 'low', stroke = { color = \"navy\" }",
        ),
        (
            set_in_element("deck.d.front.5 > part.pip.draw.1", "fill", "navy"),
            "parameter",
            "here",
            "{with.ink}",
            "navy",
        ),
    ] {
        let server = Server::of(SOURCES);
        assert_says(
            &server.try_edit(&edit, None).unwrap_err(),
            &["question", source, answer],
        );
        server.try_edit(&edit, Some(answer)).unwrap();
        assert_eq!(server.save(), SOURCES.replace(old, new));
    }
}

#[test]
fn neither_a_formula_nor_one_variable_for_two_keys_is_dragged() {
    let server = Server::of(SOURCES);
    let over_formula = server.try_edit(
        &reshape("deck.d.front.2", [0.0, 1.0, 0.0, 1.0]),
        Some("here"),
    );
    let two_values = server.try_edit(
        &reshape("deck.d.front.1", [1.0, 2.0, 1.0, 2.0]),
        Some("shared"),
    );

    assert_says(&over_formula.unwrap_err(), &["formula", "game.toml:9"]);
    assert!(!two_values.unwrap_err().contains("shared"));
    assert_says(
        string(&server.elements()[5]["sharing"]),
        &["the part \"pip\""],
    );
}
