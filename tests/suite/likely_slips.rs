//! Notes on what is printed as it is written, though it may be a slip.

use crate::fixtures::{numbered_cards, squares, svg};
use crate::support::{Desk, assert_says, texts_of};

/// The notes on a deck that prints the column `rules` of `table`, in a text with further `keys`.
fn notes(table: &str, keys: &str) -> Vec<String> {
    let desk = Desk::with(&format!(
        "icons.coin = 'coin.svg'
        deck.d.data = 'cards.csv'
        deck.d.front = [{{ kind = 'text', text = '{{rules}}', x = '5mm', y = '5mm', {keys} }}]"
    ));
    desk.write("cards.csv", table);
    desk.write("coin.svg", svg(9, 9, "<circle r='4'/>"));

    texts_of(&desk.json("info game --strict")["notes"], "message")
}

#[test]
fn a_comma_that_pushes_only_a_blank_past_the_header_is_pointed_out() {
    let notes = notes("name,rules,remark\nA,Draw, then discard,\nB,Pass,", "");

    assert_eq!(notes, ["this row has 4 cells, and the header has 3"]);
}

#[test]
fn a_comma_at_the_end_of_every_row_is_no_slip() {
    assert!(notes("name,rules\nA,Draw,\nB,Pass,", "").is_empty());
}

#[test]
fn a_times_sign_that_markup_takes_is_pointed_out() {
    let with_markup = |rules| notes(&format!("rules\n{rules}"), "markup = true");

    assert_says(&with_markup("Deal X*2 or Y*3")[0], &["is not printed"]);
    assert!(with_markup("Deal X\\*2 or 2*3 *now*").is_empty());
}

#[test]
fn an_icon_in_a_text_without_markup_is_pointed_out() {
    let with_icon = notes("rules\nCost: 2 :coin:", "");

    assert_eq!(with_icon, [":coin: is printed as it is typed"]);
    assert!(notes("rules\ncoin: at 10:30:coin", "").is_empty());
}

#[test]
fn an_update_from_the_pdf_of_another_game_is_pointed_out() {
    let other_game = squares("");
    other_game.ok("build game");
    let desk = numbered_cards(2);
    desk.write("other.pdf", other_game.read("game.pdf"));

    let answer = desk.json("build game --since other.pdf");

    assert_eq!(texts_of(&answer["notes"], "code"), ["not-compared"]);
}
