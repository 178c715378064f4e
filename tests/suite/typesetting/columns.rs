//! Which column a fault is blamed on, in a text that is made of several.

use serde_json::Value;

use crate::support::{Desk, assert_says, string};

/// The one error for a card with this `name`, whose rules are longer than that.
fn error_of(text: &str, name: &str) -> Value {
    let desk = Desk::with(&format!(
        "[deck.d]
        data = 'cards.csv'
        front = [{{ kind = 'text', text = '{text}', markup = true }}]"
    ));
    desk.write(
        "cards.csv",
        format!("name,rules\n{name},Draw *two* cards and keep one."),
    );

    desk.failure_json("info game")["errors"][0].take()
}

#[test]
fn a_fault_is_blamed_on_the_column_that_holds_it() {
    for name in ["Imp 龍", "Imp :fire:", "**Imp"] {
        let error = error_of("{name}: {rules}", name);

        assert_eq!(error["data_column"], "name", "{name}");
    }
}

#[test]
fn a_fault_in_the_layouts_own_words_is_blamed_on_the_layout() {
    let error = error_of("{name} 龍 {rules}", "Imp");

    assert_eq!(error["file"], "game.toml");
    assert_eq!(error["line"], 3);
}

#[test]
fn a_control_character_is_to_be_deleted_as_no_font_would_help() {
    let error = error_of("{name}: {rules}", "Imp\u{1b}");

    assert_says(string(&error["hints"][0]), &["delete it"]);
}
