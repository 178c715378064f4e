//! `init`, which copies a built-in layout to start from.

use crate::support::{Desk, assert_says};

#[test]
fn init_writes_a_starter_with_its_files() {
    let desk = Desk::new();

    desk.ok("init");
    desk.ok("init island");

    assert_eq!(
        desk.names("."),
        ["art", "island.toml", "lighthouse.csv", "lighthouse.toml"]
    );
}

#[test]
fn a_starter_builds_as_its_built_in_layout_does() {
    let desk = Desk::new();

    desk.ok("init");

    assert!(desk.pdf("lighthouse.toml").bytes == Desk::new().pdf("lighthouse").bytes);
}

#[test]
fn init_writes_nothing_if_it_would_overwrite_a_file() {
    let desk = Desk::new();
    desk.write("spells.csv", "mine");

    let errors = desk.fails("init spells");

    assert_says(&errors, &["would overwrite spells.csv"]);
    assert_eq!(desk.read_text("spells.csv"), "mine");
    assert!(!desk.path("spells.toml").exists());
}
