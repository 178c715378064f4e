//! JSON and JSON Lines as data.

use crate::support::{Desk, assert_says};

fn desk_with(data: &str, keys: &str) -> Desk {
    let desk = Desk::with(&format!(
        "[deck.d]\ndata = 'd.json'\nfront = [{{ kind = 'text', text = '{{name}}|{{stats.power}}|{{tags}}' }}]\n{keys}"
    ));
    desk.write("d.json", data);
    desk
}

const IMP: &str = r#"{"name": "Imp \u00e9", "stats": {"power": 1.50}, "tags": ["a", true, 3]}"#;
const ORC: &str = r#"{"Name": "Orc", "stats": {"power": null}, "tags": []}"#;

#[test]
fn every_usual_form_gives_the_cards_that_a_csv_does() {
    let expected = desk_with(
        "name,stats.power,tags\nImp é,1.50,\"a, true, 3\"\nOrc,,\n",
        "",
    )
    .pdf("game")
    .bytes;
    for (data, keys) in [
        (format!("[{IMP},{ORC}]"), ""),
        (format!("\u{feff}[\r\n  {IMP},\r\n  {ORC}\r\n]\r\n"), ""),
        (format!("{IMP}\n\n{ORC}\n"), ""),
        (format!("```json\n[{IMP},\n{ORC}]\n```\n"), ""),
        (
            format!("{{\"name\": \"My game\", \"cards\": [{IMP},\n{ORC}]}}"),
            "",
        ),
        (
            format!("{{\"other\": [{ORC}], \"cards\": [{IMP},{ORC}]}}"),
            "sheet = 'cards'",
        ),
    ] {
        assert!(
            desk_with(&data, keys).pdf("game").bytes == expected,
            "{data}"
        );
    }
}

#[test]
fn a_message_names_the_line_of_the_value() {
    let desk = desk_with(
        &format!("[{IMP},\n{{\n\"name\": \"Orc\",\n\"n\": \"many\"\n}}]"),
        "copies = '{n}'",
    );
    assert_says(
        &desk.fails("build game"),
        &["d.json:4", "column \"n\"", "many"],
    );
}

#[test]
fn each_mistake_has_its_place_and_a_remedy() {
    let deep = format!("[{{\"name\":\n{}1{}}}]", "[".repeat(50), "]".repeat(50));
    for (data, words) in [
        (format!("[\n{IMP},\n]"), ["d.json:3", "comma"]),
        (format!("[\n{IMP}"), ["d.json:2", "ends too soon"]),
        (
            format!("{IMP}\n{{'name': 1}}"),
            ["d.json:2", "double quotes"],
        ),
        (format!("[{IMP},\n7]"), ["d.json:2", "not an object"]),
        (
            "[{\"name\": 1,\n\"name\": 2}]".to_owned(),
            ["d.json:2", "twice"],
        ),
        (
            format!("{{\"a\": [{IMP}], \"b\": [{ORC}]}}"),
            ["game.toml:2", "sheet = \"a\""],
        ),
        (
            format!("{{\"imp\": {IMP}, \"orc\": {ORC}}}"),
            ["d.json:1", "not a list"],
        ),
        ("[]".to_owned(), ["game.toml:2", "no rows"]),
        (deep, ["d.json:2", "levels"]),
    ] {
        assert_says(&desk_with(&data, "").fails("build game"), &words);
    }
}

#[test]
fn a_deck_that_uses_no_column_has_a_card_for_each_object() {
    let desk = Desk::with("[deck.d]\ndata = 'd.json'");
    desk.write("d.json", "[\n{\n\"a\": 1\n},\n{\n\"a\": 2\n}\n]");
    assert_eq!(desk.json("info game")["components"][0]["pieces"], 2);
}
