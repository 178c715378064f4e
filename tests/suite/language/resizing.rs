//! `fit` and `compare` on a layout whose sizes are variables and formulas.

use serde_json::json;

use crate::support::{Desk, assert_says, list, number};

const SIZED_BY_A_VARIABLE: &str = "\
[vars]
base = '1cm' # mine
cell = '{vars.base}'
count = 4

[board.b]
grid = 'square'
side = '{vars.cell}'
rows = '{vars.count}'
columns = '{vars.count}'
border = '{= vars.cell / 2}'

[tokens.t]
size = '{= vars.cell * 0.8}'
";

#[test]
fn fit_changes_the_variable_and_lets_the_rest_follow() {
    let desk = Desk::with(SIZED_BY_A_VARIABLE);

    // Four cells and two half ones of border.
    let answer = desk.json("fit game --within 100mmx200mm --write");

    assert_eq!(answer["values"], json!({ "vars.base": "20mm" }));
    assert_eq!(answer["also_changed"], json!(["t"]));
    assert_eq!(
        desk.read_text("game.toml"),
        SIZED_BY_A_VARIABLE.replace("'1cm'", "'2cm'")
    );
}

#[test]
fn rows_and_columns_that_share_a_variable_stay_equal() {
    let desk = Desk::with(SIZED_BY_A_VARIABLE);

    let answer = desk.json("fit game --within 100mmx200mm --keep-cell-size");

    assert_eq!(answer["values"], json!({ "vars.count": 9 }));
}

#[test]
fn a_key_that_a_formula_ties_to_another_follows_it() {
    let layout =
        SIZED_BY_A_VARIABLE.replace("columns = '{vars.count}'", "columns = '{= vars.count + 2}'");

    let answer = Desk::with(&layout).json("fit game --within 100mmx200mm --keep-cell-size --write");

    assert_eq!([&answer["rows"], &answer["columns"]], [7, 9]);
}

#[test]
fn fit_tells_the_size_but_never_overwrites_a_formula() {
    for (plain, formula) in [
        ("'{vars.cell}'", "'{= vars.cell * 1}'"),
        ("'1cm'", "'{= 5mm * 2}'"),
    ] {
        let layout = SIZED_BY_A_VARIABLE.replace(plain, formula);
        let desk = Desk::with(&layout);

        let answer = desk.json("fit game --within 90mmx200mm");
        let errors = desk.fails("fit game --within 90mmx200mm --write");
        desk.fails("fit game --within 90mmx200mm --write --set board.b.side=5mm");

        assert_eq!(answer["side_mm"], 20.0);
        assert_says(&errors, &["side is worked out by a formula", "game.toml:"]);
        assert_eq!(desk.read_text("game.toml"), layout);
    }
}

#[test]
fn compare_varies_a_variable() {
    let desk = Desk::with(SIZED_BY_A_VARIABLE);

    let answer = desk.json("compare game --vary vars.base=10mm..14mm:2mm");

    let width = |variant: &serde_json::Value| number(&variant["components"][0]["width_mm"]);
    let widths: Vec<f64> = list(&answer).iter().map(width).collect();
    assert_eq!(widths, [50.0, 60.0, 70.0]);
}
