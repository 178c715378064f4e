//! `info --by`.

use serde_json::json;

use crate::support::{Desk, assert_says};

fn desk() -> Desk {
    let desk = Desk::with(
        "[deck.d]\ndata = 'd.csv'\ncopies = '{qty}'\ncompute = { dear = '{= cost > 2}' }\n[tokens.t]\ncount = 3",
    );
    desk.write(
        "d.csv",
        "name,school,cost,qty\nA,Fire,10,1\nB,fire ,2,3\nC,FIRE,2,2\nD,,1,4\nE,air,9,0\n",
    );
    desk
}

#[test]
fn copies_are_counted_by_each_combination_in_order() {
    let group = |school: &str, cost: &str, count: u32| json!({ "values": { "school": school, "cost": cost }, "count": count });
    let expected = json!([{ "component": "d", "by": ["school", "cost"], "total": 10, "groups": [group("fire", "2", 5), group("Fire", "10", 1), group("", "1", 4)] }]);
    assert_eq!(
        desk().json("info game --by school,cost")["counts"],
        expected
    );
}

#[test]
fn the_table_has_a_bar_for_each_count() {
    let said = desk().ok("info game --by school");
    assert_says(
        &said,
        &[
            "d: 10 cards",
            "Fire         6    60%  ██████\n",
            "(blank)      4    40%  ████\n",
        ],
    );
}

#[test]
fn a_computed_column_counts_and_a_misspelt_one_is_an_error() {
    assert_eq!(
        desk().json("info game --by dear")["counts"][0]["groups"][1]["count"],
        1
    );
    assert_says(
        &desk().fails("info game --by shool"),
        &["did you mean \"school\""],
    );
}
