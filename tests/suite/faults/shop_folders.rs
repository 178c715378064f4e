//! A shop's folder holds the files of one order, whatever was built there before or meanwhile.

use std::process::Stdio;

use crate::support::{Desk, assert_says};

/// The name of one deck starts with that of the other.
const DECK_AND_EXTRAS: &str = "
    [deck.spells]
    size = 'mini'

    [deck.spells-extra]
    size = 'mini'
    cards = [{ name = 'Fog' }, { name = 'Ice' }, { name = 'Sun' }]
";

const BUILD_PICTURES: &str = "build game --for game-crafter -o order";

fn drop_a_card_and_build_the_extras(desk: &Desk) {
    desk.write(
        "game.toml",
        DECK_AND_EXTRAS.replace("{ name = 'Ice' },", ""),
    );
    desk.ok(&format!("{BUILD_PICTURES} --only spells-extra"));
}

const WITHOUT_THAT_CARD: [&str; 4] = [
    ".punchboard-files",
    "spells-extra-001-Fog-x1.png",
    "spells-extra-002-Sun-x1.png",
    "spells-x1.png",
];

#[test]
fn only_clears_away_the_old_files_of_a_deck_named_like_another() {
    let desk = Desk::with(DECK_AND_EXTRAS);
    desk.ok(BUILD_PICTURES);

    drop_a_card_and_build_the_extras(&desk);

    assert_eq!(desk.names("order"), WITHOUT_THAT_CARD);
}

#[test]
fn only_does_so_in_a_folder_of_the_first_version_too() {
    let desk = Desk::with(DECK_AND_EXTRAS);
    desk.ok(BUILD_PICTURES);
    let names = desk.names("order");
    let lines: Vec<String> = names[1..]
        .iter()
        .map(|name| format!("{name}\tgame\n"))
        .collect();
    desk.write("order/.punchboard-files", lines.concat());

    drop_a_card_and_build_the_extras(&desk);

    assert_eq!(desk.names("order"), WITHOUT_THAT_CARD);
}

#[test]
fn only_spares_the_cutter_files_of_the_other_components() {
    let desk = Desk::with("[deck.a]\n[deck.b]");
    desk.ok("build game --for panda --cutter svg -o order");
    let before = desk.names("order");

    desk.ok("build game --for panda --cutter svg -o order --only a");

    assert_eq!(desk.names("order"), before);
}

#[test]
fn only_refuses_to_take_the_name_of_another_components_file() {
    let desk = Desk::with("[deck.'a b']\n[deck.a-b]\nsize = 'mini'");
    desk.ok("build game --for panda -o order");
    let before = desk.read("order/a-b.pdf");

    let errors = desk.fails("build game --for panda -o order --only a-b");

    assert_says(&errors, &["the file of \"a b\""]);
    assert!(desk.read("order/a-b.pdf") == before);
}

#[test]
fn a_users_own_file_in_the_way_is_kept() {
    let desk = Desk::with("[deck.rules]");
    desk.write("order/rules.pdf", "the rule book");

    let summary = desk.ok("build game --for panda -o order");

    assert_says(&summary, &["kept as", "rules.old.pdf"]);
    assert_eq!(desk.read_text("order/rules.old.pdf"), "the rule book");
}

#[test]
fn another_layouts_file_in_the_way_is_kept() {
    let desk = Desk::with("[deck.cards]");
    desk.write("other.toml", "[deck.cards]\nsize = 'mini'");
    desk.ok("build other --for panda -o order");
    let others = desk.read("order/cards.pdf");

    desk.ok("build game --for panda -o order");

    assert!(desk.read("order/cards.old.pdf") == others);
}

#[test]
fn builds_at_the_same_time_leave_the_files_of_one() {
    let desk = Desk::with("[deck.d]\nsize = 'mini'");
    let start = |copies: usize| {
        let mut command = desk.command(&format!("{BUILD_PICTURES} --set deck.d.copies={copies}"));
        command.stdout(Stdio::null()).spawn().unwrap()
    };

    for _ in 0..4 {
        for mut build in [1, 2, 3, 4].map(start) {
            assert!(build.wait().unwrap().success());
        }

        // Each build gives its one picture another name. The other file is the list.
        let names = desk.names("order");
        assert_eq!(names.len(), 2, "{names:?}");
    }
}
