//! Translations, hyphenation and the direction of writing.

use serde_json::json;

use crate::fixtures::lettered;
use crate::support::{Desk, assert_close, assert_says, texts_of};

/// Two cards with these `elements`. The second lacks its German rules.
fn deck(elements: &str) -> Desk {
    let desk = Desk::with(&format!(
        "[vars]
         game = 'Caves'
         game_de = 'Höhlen'
         line = 'In {{vars.game}}'
         kinds = {{ Imp = 'small', Orc = 'large' }}
         kinds_de = {{ Imp = 'klein', Orc = 'groß' }}
         [part.label]
         with = {{ words = '' }}
         draw = [{{ kind = 'text', text = '{{with.words}}' }}]
         [deck.d]
         data = 'cards.csv'
         compute = {{ loud = '{{= UPPER(name)}}!' }}
         front = [{elements}]"
    ));
    desk.write(
        "cards.csv",
        "name,name_de,rules,Rules_DE\nImp,Wicht,Run,Lauf\nOrc,Ork,Hit,\n",
    );
    desk
}

fn in_german(elements: &str) -> Vec<String> {
    deck(elements)
        .pdf("game --language de --paper fit --marks none")
        .page_texts()
}

#[test]
fn a_translation_stands_in_wherever_words_are_printed() {
    for (text, expected) in [
        ("{name}", "Wicht"),
        ("{vars.line}", "In Höhlen"),
        ("{loud}", "WICHT!"),
        ("{= name & \": \" & rules}", "Wicht: Lauf"),
        ("{= IF(name = \"Imp\", rules, \"no\")}", "Lauf"),
        ("{= LOOKUP(name, vars.kinds)}", "klein"),
    ] {
        assert_eq!(
            in_german(&format!("{{ kind = 'text', text = '{text}' }}"))[0],
            expected
        );
    }
    assert_eq!(
        in_german("{ kind = 'part', name = 'label', with = { words = '{name}' } }")[0],
        "Wicht"
    );
    assert_eq!(
        in_german("{ kind = 'table', rows = [['{name}']] }")[0],
        "Wicht"
    );
}

#[test]
fn conditions_and_file_names_read_the_original() {
    assert_eq!(
        in_german("{ kind = 'text', text = '{name}', when = { name = 'Orc' } }"),
        ["", "Ork"]
    );

    let message = deck("{ kind = 'image', file = '{name}.png' }").fails("build game --language de");
    assert_says(&message, &["Imp.png"]);
}

#[test]
fn a_blank_falls_back_with_a_warning_and_info_lists_it() {
    let elements = "{ kind = 'text', text = '{rules}' }";
    let answer = deck(elements).json("info game --language de");

    assert_eq!(in_german(elements), ["Lauf", "Hit"]);
    assert_eq!(texts_of(&answer["warnings"], "code"), ["untranslated"]);
    assert_eq!(
        answer["untranslated"],
        json!([{ "file": "cards.csv", "line": 3, "column": "rules_de" }])
    );
    assert_says(
        &deck(elements).ok("info game --language de"),
        &["cards.csv:3: rules_de"],
    );
}

#[test]
fn a_blank_that_is_never_printed_does_not_warn() {
    let desk = deck("{ kind = 'text', text = '{name}', when = { rules = 'Hit' } }");

    assert!(desk.warnings("game --language de").is_empty());
}

#[test]
fn only_the_flag_changes_the_name_of_the_output() {
    let desk = deck("{ kind = 'text', text = '{name}' }");

    assert_eq!(
        desk.json("build game --language de-AT")["files"],
        json!(["game-de-AT.pdf"])
    );
    assert_eq!(
        desk.json("build game --set language=de")["files"],
        json!(["game.pdf"])
    );
    assert_says(&desk.read_pdf("game-de-AT.pdf").page_texts()[0], &["Wicht"]);
}

#[test]
fn a_language_is_given_by_its_code() {
    for language in ["German", "../x"] {
        assert_says(
            &deck("").fails(&format!("build game --language {language}")),
            &["\"de\" for German"],
        );
    }
}

#[test]
fn words_are_divided_by_the_rules_of_their_language() {
    let lines = |language: &str| {
        let keys = format!(
            "text = 'Verhinderung'\nwidth = '16mm'\nhyphenate = true\nlanguage = '{language}'"
        );
        lettered("", &keys)
            .first_piece("game")
            .text()
            .replace('\n', "")
    };

    assert_eq!(lines("de"), "Verhin-derung");
}

#[test]
fn a_language_without_rules_gets_a_note() {
    let answer = lettered("language = 'sw'", "text = 'Karibu'\nhyphenate = true")
        .json("build game --strict");

    assert_eq!(texts_of(&answer["notes"], "code"), ["no-hyphenation"]);
}

#[test]
fn text_starts_on_the_right_if_its_language_or_direction_says_so() {
    for (definitions, keys, is_right) in [
        ("", "", false),
        ("language = 'he'", "", true),
        ("", "direction = 'rtl'", true),
        ("language = 'he'", "direction = 'ltr'", false),
        ("language = 'he'", "align = 'left'", false),
    ] {
        let page = lettered(definitions, &format!("text = 'שלום'\n{keys}")).first_piece("game");

        let glyphs = &page.texts[0].glyphs;
        let gap = if is_right {
            page.trim.x1 - glyphs[3].end.x
        } else {
            glyphs[0].start.x - page.trim.x0
        };
        assert_close(gap, 0.0, 0.02);
    }
}

#[test]
fn it_does_so_in_a_column_too() {
    let desk =
        deck("{ kind = 'column', draw = [{ kind = 'text', text = 'שלום', language = 'he' }] }");

    let page = desk.first_piece("game");

    assert_close(page.texts[0].glyphs[3].end.x, page.trim.x1, 0.02);
}

#[test]
fn serbian_italics_have_their_own_letters() {
    let end = |language: &str| {
        let keys = format!("text = 'г'\nfont = 'serif'\nitalic = true\nlanguage = '{language}'");
        lettered("", &keys).first_piece("game").texts[0].glyphs[0]
            .end
            .x
    };

    assert!(end("sr") < end("ru") - 0.3);
}

#[test]
fn notation_keeps_its_order_in_a_language_from_right_to_left() {
    let page = lettered("language = 'ar'", "text = '+1/-2'").first_piece("game");

    assert_eq!(page.text(), "+1/-2");
    assert_close(page.texts[0].glyphs[4].end.x, page.trim.x1, 0.02);
}

#[test]
fn joined_letters_are_not_spaced_apart() {
    let width = |spacing: &str| {
        let keys = format!("text = 'مرحبا'\nletter-spacing = '{spacing}'");
        let page = lettered("", &keys).first_piece("game");
        let glyphs = &page.texts[0].glyphs;
        glyphs[4].start.x - glyphs[0].start.x
    };

    assert_close(width("2mm"), width("0mm"), 0.02);
}

#[test]
fn a_twin_may_be_joined_by_a_hyphen_or_a_space() {
    for twin in ["name-de", "name de"] {
        let desk = deck("{ kind = 'text', text = '{name}' }");
        desk.write("cards.csv", format!("name,{twin}\nImp,Wicht\n"));

        assert_eq!(desk.first_piece("game --language de").text(), "Wicht");
    }
}

#[test]
fn an_entry_that_a_translated_table_lacks_warns() {
    let desk = lettered(
        "language = 'de'\nvars.kinds = { imp = 'small', orc = 'large' }\nvars.kinds_de = { imp = 'klein' }",
        "text = '{vars.kinds.imp} {vars.kinds.orc}'",
    );

    let answer = desk.json("info game");

    assert_eq!(texts_of(&answer["warnings"], "code"), ["untranslated"]);
    assert_says(&answer.to_string(), &["vars.kinds_de.orc"]);
}
