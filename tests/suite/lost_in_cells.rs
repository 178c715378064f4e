//! What is said when a path, an element or a text does not show in the cells that it is meant for.

use serde_json::Value;

use crate::fixtures::{board, squares};
use crate::support::{Desk, assert_says, list, texts_of};

/// A board whose map has no cell at B1 or at E1.
fn with_holes(keys: &str) -> Desk {
    board(&format!(
        "grid = 'square'\nside = '10mm'\nmap = \"x.xx.\\nxxxxx\"\nlegend = {{ x = {{}} }}\n{keys}"
    ))
}

/// The notes of a run that has no warning.
fn notes(desk: &Desk) -> Value {
    desk.json("info game --strict")["notes"].take()
}

#[test]
fn a_path_whose_range_ends_in_a_hole_warns() {
    for range in ["C1:E1", "E1:C1"] {
        let desk = with_holes(&format!("paths = [{{ through = '{range}' }}]"));

        assert_eq!(desk.warnings("game"), ["bad-address"]);
        assert_says(
            &desk.fails("info game --strict"),
            &["no cell \"E1\"", "the map has none there", "stops short"],
        );
    }
}

#[test]
fn a_range_may_cross_a_hole_and_a_block_may_have_one_in_its_corner() {
    let desk =
        with_holes("paths = [{ through = 'A1:D1' }]\ncells = [{ at = 'A2:E1', dot = true }]");

    assert!(list(&notes(&desk)).is_empty());
}

#[test]
fn a_path_whose_range_ends_outside_the_shape_gets_a_note() {
    let desk = board(
        "grid = 'hex'\nside = '9mm'\nshape = 'hexagon'\nper-side = 3\npaths = [{ through = 'B1:E1' }]",
    );

    assert_eq!(texts_of(&notes(&desk), "code"), ["bad-address"]);
}

#[test]
fn an_element_whose_range_has_no_cell_warns() {
    let desk = with_holes("draw = [{ kind = 'rect', at = 'E1:E1', fill = 'red' }]");

    assert_eq!(desk.warnings("game"), ["no-match"]);
}

/// A board of 5 × 5 squares with a rule that draws 12 mm to the right of where it applies.
fn drawing_to_the_right(rules: &str, range: &str) -> Desk {
    let element = "{ kind = 'rect', x = '12mm', size = '2mm', fill = 'red' }";
    squares(&format!(
        "{rules} = [{{ at = '{range}', draw = [{element}] }}]"
    ))
}

#[test]
fn an_element_that_a_rule_draws_only_outside_the_board_warns() {
    let desk = drawing_to_the_right("cells", "E1:E2");

    assert_eq!(desk.warnings("game"), ["off-piece"]);
    assert_says(
        &desk.fails("info game --strict"),
        &["in cell \"E1\"", "in cell \"E2\"", &desk.place_of("12mm")],
    );
}

#[test]
fn an_element_that_a_rule_draws_outside_the_board_in_some_places_gets_a_note() {
    for rules in ["cells", "vertices"] {
        let everywhere = drawing_to_the_right(rules, "A1:E5");
        let inside = drawing_to_the_right(rules, "A2:C4");

        assert_eq!(texts_of(&notes(&everywhere), "code"), ["off-piece"]);
        assert!(list(&notes(&inside)).is_empty());
    }
}

#[test]
fn text_that_overflows_names_five_cells_and_counts_the_rest() {
    let text = "text = 'Harbour', font-size = '30pt'";
    let layouts = [
        format!("cells = [{{ at = 'A2:D3', {text} }}]"),
        format!("cells = [{{ at = 'A2:D3', draw = [{{ kind = 'text', {text} }}] }}]"),
        format!("draw = [{{ kind = 'text', at = 'A2:D3', {text} }}]"),
    ];

    for layout in layouts {
        let errors = squares(&layout).fails("info game");

        assert_eq!(errors.matches("in cell").count(), 5, "{errors}");
        assert_says(&errors, &["does not fit", "\"A2\"", "\"A3\"", "and 3 more"]);
    }
}
