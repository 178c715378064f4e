//! What is said when a part of a layout does not show: a space, a repeat, an image or a cell.

use crate::fixtures::{board, drawn, squares, svg};
use crate::support::{Desk, assert_says, list, texts_of};

/// The codes of the notes on a layout that passes `--strict`.
#[track_caller]
fn strict_notes(desk: &Desk) -> Vec<String> {
    texts_of(&desk.json("info game --strict")["notes"], "code")
}

/// A board of 50 × 50 mm with a track that has these keys.
fn track(keys: &str) -> Desk {
    drawn(&format!("{{ kind = 'track', {keys} }}"))
}

#[test]
fn a_track_that_runs_off_its_board_says_how_many_spaces_are_lost() {
    let desk = track("from = ['5mm', '25mm'], to = ['75mm', '25mm'], count = 8");

    assert_eq!(desk.warnings("game"), ["off-piece"]);
    assert_says(&desk.fails("info game --strict"), &["3 of its 8 spaces"]);
}

#[test]
fn a_track_is_checked_where_it_lies_after_turning() {
    let diagonal = "from = ['4mm', '4mm'], to = ['46mm', '46mm'], count = 12";

    assert!(track(diagonal).warnings("game").is_empty());
    let turned = track(&format!("{diagonal}, rotate = 45"));
    assert_eq!(turned.warnings("game"), ["off-piece"]);
}

#[test]
fn a_track_that_is_outside_altogether_warns_once() {
    let desk = track("from = ['5mm', '90mm'], to = ['45mm', '90mm'], count = 5");
    assert_eq!(desk.warnings("game"), ["off-piece"]);
}

#[test]
fn a_track_round_the_box_of_a_round_card_loses_its_corners() {
    let desk = Desk::with(
        "[deck.d]
        size = '80mm'
        shape = 'circle'
        front = [{ kind = 'track', count = 20 }]",
    );

    assert_eq!(desk.warnings("game"), ["off-piece"]);
    assert!(desk.warnings("game --set deck.d.shape=rounded").is_empty());
}

#[test]
fn spaces_that_are_larger_than_their_steps_warn() {
    let line = "from = ['9mm', '25mm'], to = ['41mm', '25mm'], count = 5";

    let touching = track(&format!("{line}, space-size = '8mm'"));
    let piled = track(&format!("{line}, space-size = '12mm'"));

    assert!(touching.warnings("game").is_empty());
    assert_eq!(piled.warnings("game"), ["crowded-track"]);
}

#[test]
fn a_track_that_turns_back_on_itself_warns() {
    let desk = track("points = [['9mm', '25mm'], ['41mm', '25mm'], ['17mm', '26mm']], count = 8");
    assert_eq!(desk.warnings("game"), ["crowded-track"]);
}

#[test]
fn a_repeat_that_leaves_the_board_gets_a_note() {
    for place in ["x = '0mm'", "at = 'A1'"] {
        let repeated = |count: u32| {
            let repeat = format!("repeat = {{ count = {count}, dx = '10mm' }}");
            drawn(&format!(
                "{{ kind = 'rect', {place}, size = '5mm', {repeat} }}"
            ))
        };

        assert!(strict_notes(&repeated(5)).is_empty());
        assert_eq!(strict_notes(&repeated(7)), ["off-piece"]);
    }
}

#[test]
fn a_pattern_that_covers_a_round_token_gets_a_note() {
    let desk = Desk::with(
        "[tokens.t]
        size = '30mm'
        shape = 'circle'

        [[tokens.t.front]]
        kind = 'rect'
        x = '0mm'
        y = '0mm'
        size = '2mm'
        repeat = [{ count = 8, dx = '4mm' }, { count = 8, dy = '4mm' }]",
    );

    assert_eq!(strict_notes(&desk), ["off-piece"]);
}

#[test]
fn an_element_in_the_corner_that_a_round_token_lacks_warns() {
    let token = |side: &str| {
        Desk::with(&format!(
            "[tokens.t]
            size = '40mm'
            shape = 'circle'
            front = [{{ kind = 'rect', x = '0mm', y = '0mm', size = '{side}', fill = 'red' }}]"
        ))
    };

    // The circle passes 20 × (1 − 1 / √2) = 5.86 mm from the top and from the left.
    assert_eq!(token("5mm").warnings("game"), ["off-piece"]);
    assert!(token("7mm").warnings("game").is_empty());
}

#[test]
fn a_height_in_percent_is_checked_against_the_height() {
    let strip = |width: &str, height: &str| {
        board(&format!(
            "grid = 'none'
            width = '{width}'
            height = '{height}'
            draw = [{{ kind = 'rect', height = '0.001%' }}]"
        ))
    };

    // The rectangle is 0.02 mm high on the one, and on the other below the least length, 0.001 mm.
    strip("20mm", "2000mm").ok("info game");
    assert_says(&strip("2000mm", "20mm").fails("info game"), &["0.001%"]);
}

/// Two cards, of which the second has no icon. The image has the further `keys`.
fn icons(file: &str, keys: &str) -> Desk {
    let desk = Desk::with(&format!(
        "[deck.d]
        cards = [{{ side = '9mm', icon = 'red' }}, {{ side = '9mm', icon = '' }}]
        front = [{{ kind = 'image', file = '{file}', {keys} }}]"
    ));
    desk.write("icon-red.svg", square("red"));
    desk.write("9mm-red.svg", square("red"));
    desk
}

fn square(color: &str) -> String {
    svg(
        9,
        9,
        &format!("<rect width='9' height='9' fill='{color}'/>"),
    )
}

/// Whether the second card has anything painted on it.
fn second_card_has_an_image(desk: &Desk) -> bool {
    let pdf = desk.pdf("game --paper fit --marks none --strict");
    assert!(pdf.pages[0].fills().count() > 0);
    pdf.pages[1].fills().count() > 0
}

#[test]
fn a_blank_in_a_file_name_shows_no_image() {
    for keys in ["", "size = '{side}'"] {
        let desk = icons("icon-{icon}.svg", keys);

        assert!(!second_card_has_an_image(&desk));
        assert!(list(&desk.json("info game")["notes"]).is_empty());
    }
}

#[test]
fn a_file_with_the_blank_in_its_name_is_used() {
    let desk = icons("icon-{icon}.svg", "");
    desk.write("icon-.svg", square("blue"));

    assert!(second_card_has_an_image(&desk));
}

#[test]
fn a_name_that_is_only_partly_blank_gets_a_note() {
    let info = icons("{side}-{icon}.svg", "").json("info game --strict");
    assert_says(&texts_of(&info["notes"], "message")[0], &["9mm-.svg"]);
}

#[test]
fn a_missing_file_without_a_blank_is_an_error() {
    let errors = icons("sign-{icon}.svg", "").fails("build game");
    assert_says(&errors, &["sign-red.svg"]);
}

#[test]
fn an_address_at_a_dot_of_the_map_says_so() {
    for keys in [
        "paths = [{ through = ['A1', 'B1', 'C1'] }]",
        "cells = [{ at = [1, 2], fill = 'red' }]",
        "edges = [{ between = [['A1', 'B1']], stroke = 'red' }]",
        "draw = [{ kind = 'rect', at = 'B1' }]",
    ] {
        let desk = board(&format!(
            "grid = 'square'\nside = '10mm'\nmap = '''\na.a\naaa'''\nlegend.a.fill = 'tan'\n{keys}"
        ));
        assert_says(&desk.fails("info game"), &["the map has none there"]);
    }
}

#[test]
fn an_address_of_a_removed_cell_says_so() {
    let desk = squares(
        "cells = [{ at = 'B1', remove = true }]
        paths = [{ through = ['A1', 'B1'] }]",
    );
    assert_says(&desk.fails("info game"), &["remove = true"]);
}

/// A deck that prints the column "name" of a file.
fn deck_from(file: &str, contents: &str) -> Desk {
    let desk = Desk::with(&format!(
        "deck.d = {{ data = '{file}', front = [{{ kind = 'text', text = '{{name}}' }}] }}"
    ));
    desk.write(file, contents);
    desk
}

#[test]
fn yaml_and_broken_json_are_named_when_given_as_data() {
    for (file, contents, format) in [
        ("a.json", "[{name: 'Imp'},]", "not valid JSON"),
        ("a.txt", "- name: Imp\n- name: Orc", "YAML"),
        ("a.yml", "# Cards\nImp:\n  cost: 1, or 2", "YAML"),
    ] {
        let errors = deck_from(file, contents).fails("build game");
        assert_says(&errors, &[&format!("{file} is {format}")]);
    }
}

#[test]
fn a_file_that_reads_as_csv_is_csv_whatever_it_is_called() {
    for (file, contents) in [
        ("a.json", "[draft]\nname,cost\nImp,1"),
        ("a.yaml", "Cards:\nname,cost\nImp,1"),
    ] {
        let page = deck_from(file, contents).first_piece("game --strict");
        assert_eq!(page.text(), "Imp");
    }
}

#[test]
fn a_row_of_units_below_the_header_gets_a_note() {
    let notes = |first_row: &str| {
        let desk = deck_from("a.csv", &format!("name,cost\n{first_row}\nImp,1\nOrc,2"));
        texts_of(&desk.json("info game")["notes"], "code")
    };

    assert_eq!(notes(",gold"), ["units-row"]);
    assert!(notes("Wild,X").is_empty());
    assert!(notes(",3").is_empty());
}
