//! `--cards`, alone and with `--since`.

use serde_json::{Value, json};

use crate::support::{Desk, assert_says, texts_of};

const ROWS: &str = "name,qty\nImp,2\nOrc,1\n\"Bob, the Bold\",1\nWild Fire,3\nGhost,0\nElf,1\n";

fn desk() -> Desk {
    let desk = Desk::with(
        "[board.b]\ngrid = 'square'\nside = '10mm'\nrows = 2\ncolumns = 2
         [deck.d]\ndata = 'd.csv'\ncopies = '{qty}'\nfront = [{ kind = 'text', text = '{name} {card.number}/{deck.count}' }]",
    );
    desk.write("d.csv", ROWS);
    desk
}

fn pieces(answer: &Value) -> &Value {
    &answer["components"].as_array().unwrap().last().unwrap()["pieces"]
}

#[test]
fn rows_are_chosen_by_number_and_name_with_their_copies() {
    let desk = desk();
    for (list, count) in [
        ("1", 2),
        ("2-4", 5),
        ("4-", 4),
        ("wild~fire,1,Imp", 5),
        ("Bob,~the~Bold,6", 2),
        ("1 --cards Elf", 3),
    ] {
        let answer = desk.json(&format!("build game --cards {list}"));
        assert_eq!(texts_of(&answer["components"], "name"), ["d"]);
        assert_eq!(pieces(&answer), count, "{list}");
    }
    desk.first_page("game --cards Elf").find("Elf 6/6");
}

#[test]
fn an_entry_without_a_card_is_an_error() {
    let desk = desk();
    assert_says(
        &desk.fails("build game --cards 1,Wildfire"),
        &["did you mean \"Wild Fire\""],
    );
    assert_says(
        &desk.fails("build game --cards 5"),
        &["number 5", "no copies"],
    );
    assert_says(
        &desk.fails("build game --cards 1 --only b"),
        &["there are none"],
    );
}

#[test]
fn the_pdf_of_the_whole_game_stays() {
    let desk = desk();
    desk.ok("build game");
    let whole = desk.read("game.pdf");

    assert_eq!(
        desk.json("build game --cards 1")["files"],
        json!(["game-picked.pdf"])
    );
    assert!(desk.read("game.pdf") == whole);
}

#[test]
fn an_update_of_some_cards_leaves_the_rest_to_the_next() {
    let desk = desk();
    desk.ok("build game -o first.pdf");
    desk.write(
        "d.csv",
        ROWS.replace("Imp,2", "Imp,3").replace("Orc", "Ogre"),
    );

    let some = desk.json("build game --since first.pdf --cards Imp -o second.pdf");
    assert_eq!((pieces(&some), &some["discard"]), (&json!(1), &json!([])));

    let rest = desk.json("build game --since second.pdf -o third.pdf");
    assert_eq!((pieces(&rest), &rest["sheets"]), (&json!(1), &json!(1)));
    assert_eq!(texts_of(&rest["discard"], "name"), ["Orc"]);
}
