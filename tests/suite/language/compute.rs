//! Columns that a deck works out from the others.

use crate::support::{Desk, assert_says, texts_of};

const UNITS: &str = "Units of the north
name,attack,defence
Imp,1,2
Ogre,4,3
Wraith,X,1";

/// A deck of `UNITS` with further keys, whose cards show `text`.
fn units(keys: &str, text: &str) -> Desk {
    let desk = Desk::with(&format!(
        "
        [deck.d]
        data = 'units.csv'
        {keys}
        front = [{{ kind = 'text', text = '{text}', x = '5mm', y = '5mm' }}]
        "
    ));
    desk.write("units.csv", UNITS);
    desk
}

fn texts(desk: &Desk) -> Vec<String> {
    let pages = desk.pdf("game --paper fit --marks none").page_texts();
    pages.iter().map(|text| text.trim().to_owned()).collect()
}

#[test]
fn computed_columns_serve_templates_filters_and_copies() {
    let desk = units(
        r#"
        compute = { twice = "{= Total * 2}", total = "{= IF(attack = 'X', 0, attack) + defence}" }
        filter = { total = { min = "{= defence + 1}" } }
        copies = "{= IF(total > 5, 1, 2)}"
        "#,
        "{twice} {card.number}/{deck.count}",
    );

    assert_eq!(texts(&desk), ["6 1/3", "6 1/3", "14 2/3"]);
}

#[test]
fn a_cell_that_cannot_be_worked_out_matters_only_if_it_is_used() {
    let compute = "compute.total = '{= attack + defence}'";
    let filtered = units(&format!("{compute}\nfilter.attack.not = 'X'"), "{total}");

    let errors = units(compute, "{total}").fails("build game");

    assert_eq!(texts(&filtered), ["3", "7"]);
    assert_says(
        &errors,
        &["attack is \"X\"", "card \"Wraith\"", "units.csv:5"],
    );
}

#[test]
fn a_mistake_in_a_filter_names_its_row() {
    let desk = units(
        "compute.total = '{= attack + 1}'\nfilter.total.min = 1",
        "a",
    );

    assert_says(&desk.fails("build game"), &["card \"Wraith\""]);
}

#[test]
fn the_header_is_found_when_only_a_formula_in_a_part_uses_its_columns() {
    let desk = Desk::with(
        "
        vars.bonus = 10
        part.p.draw = [{ kind = 'text', text = '{= defence + vars.bonus}', x = '5mm', y = '5mm' }]

        [deck.d]
        data = 'units.csv'
        front = [{ kind = 'part', name = 'p' }]
        ",
    );
    desk.write("units.csv", format!("Season,One,Draft\n{UNITS}"));

    assert_eq!(texts(&desk), ["12", "13", "11"]);
}

#[test]
fn mistakes_in_compute_are_found_even_if_nothing_uses_it() {
    let cases = [
        ("{ a = '{b}', b = '{= a + 1}' }", "variable-cycle"),
        ("{ Attack = '{= defence}' }", "duplicate-key"),
        ("{ a = '{= atack}' }", "unknown-field"),
        ("{ a = '{card.page}' }", "unknown-field"),
        ("{ a = '=attack+1' }", "bad-formula"),
        ("{ a = '{= 1 +}' }", "bad-formula"),
    ];

    for (compute, code) in cases {
        let answer = units(&format!("compute = {compute}"), "{name}").failure_json("build game");

        assert_eq!(texts_of(&answer["errors"], "code"), [code], "{compute}");
    }
}
