//! One fault of a text, on many cards.

use crate::support::{Desk, assert_says};

/// What `build` says of cards with these names, each with a text that has these keys.
fn messages(names: &[&str], keys: &str) -> String {
    let cards: Vec<String> = names
        .iter()
        .map(|name| format!("{{ name = '{name}', sign = '龍' }}"))
        .collect();
    let desk = Desk::with(&format!(
        "[deck.d]
        cards = [{}]
        front = [{{ kind = 'text', y = '5mm', {keys} }}]",
        cards.join(", ")
    ));

    String::from_utf8(desk.run("build game").stderr).unwrap()
}

const OVER_THE_CUT: &str = "text = '{name} attacks', x = '55mm', width = '60mm'";

#[test]
fn text_over_the_cut_is_told_once_with_each_card_and_its_line() {
    let said = messages(&["Elf", "Ent"], OVER_THE_CUT);

    assert_eq!(said.matches("runs over the cut").count(), 1);
    assert_says(&said, &["card \"Elf\"", "line \"Elf attacks\""]);
    assert_says(&said, &["card \"Ent\"", "line \"Ent attacks\""]);
}

#[test]
fn cards_beyond_the_fifth_are_counted() {
    let said = messages(&["A", "B", "C", "D", "E", "F", "G"], OVER_THE_CUT);

    assert_eq!(said.matches("on card").count(), 5);
    assert_says(&said, &["and 2 more"]);
}

#[test]
fn cards_that_are_written_on_one_line_are_each_named() {
    let said = messages(&["Elf", "Ent"], "text = '{sign}'");

    assert_says(&said, &["U+9F8D", "card \"Elf\"", "card \"Ent\""]);
}
