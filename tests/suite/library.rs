//! The library does what the command line does.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use punchboard::{
    ComponentKind, CutterFormat, FileInMemory, Layout, Length, Options, Point, Room, Size, check,
};

use crate::reader::Pdf;
use crate::support::{Desk, assert_says, list, number, project, texts_of};

const GAME: &str = "
[board.map]
grid = 'square'
side = '30mm'
rows = 10
columns = 10

[deck.cards]
size = 'mini'
data = 'data/cards.csv'
front = [{ kind = 'text', text = '{name}', x = 'center', y = 'center' }]
";
const CARDS: &str = "name,name_de\nFrost,Reif\nBlaze,Glut\n";

fn desk() -> Desk {
    let desk = Desk::with(GAME);
    desk.write("data/cards.csv", CARDS);
    desk
}

fn options() -> Options {
    Options::new().files([("game.toml", GAME), ("data/cards.csv", CARDS)])
}

fn game(options: Options) -> Layout {
    options.load("game.toml").unwrap()
}

/// Checks that `files` are those that the command line writes with these `arguments`.
#[track_caller]
fn assert_as_built(files: &[FileInMemory], arguments: &str) {
    let desk = desk();
    let answer = desk.json(&format!("build game {arguments}"));

    assert_eq!(files.len(), list(&answer["files"]).len());
    for file in files {
        let name = file.path().to_str().unwrap();
        assert!(file.bytes() == desk.read(name), "{name} differs");
    }
}

#[test]
fn every_output_is_the_same_in_memory() {
    let layout = game(options());
    let document = layout.build().unwrap();
    let mut home = document.files("out.pdf").unwrap();
    assert_as_built(&home, "-o out.pdf");

    home.extend(document.cutter_files("out.pdf", CutterFormat::Svg).unwrap());
    assert_as_built(&home, "-o out.pdf --cutter svg");

    let proof = layout.build_proof().unwrap().files("out.pdf").unwrap();
    assert_as_built(&proof, "-o out.pdf --proof");
    assert_as_built(layout.svg_files("out.svg").unwrap().files(), "-o out.svg");
    assert_as_built(
        &layout.png_files("out.png", 20.0).unwrap().into_files(),
        "-o out.png --dpi 20",
    );

    let for_shop = game(options().only("cards").set("print.for", "game-crafter"));
    let folder = for_shop.build().unwrap().files("out").unwrap();
    assert_as_built(&folder, "-o out --only cards --for game-crafter");
}

#[test]
fn a_language_and_some_cards_can_be_chosen() {
    let layout = game(options().only("cards").language("de").cards("2"));
    let text = Pdf::new(layout.build().unwrap().pdf().unwrap())
        .page_texts()
        .concat();

    assert!(text.contains("Glut") && !text.contains("Reif"), "{text}");
}

#[test]
fn with_given_files_the_disk_is_not_read() {
    let on_disk = project("layouts/spells.csv");
    let layout = format!("[deck.d]\ndata = '{}'", on_disk.display());
    assert!(Layout::parse(&layout).is_ok());

    let error = options().parse(&layout).unwrap_err();
    assert_says(&error.to_string(), &["among the files that are given"]);
    assert!(options().load(project("layouts/chess.toml")).is_err());
}

#[test]
fn given_files_are_found_however_their_paths_are_written() {
    let files = BTreeMap::from([("./data\\e\u{301}.csv", CARDS)]);
    let options = Options::new().files(files);

    for path in ["data/é.csv", "./art/../data/é.csv", "data\\é.csv"] {
        assert!(
            options.parse(&format!("[deck.d]\ndata = '{path}'")).is_ok(),
            "{path}"
        );
    }
}

#[test]
fn a_given_folder_can_be_listed() {
    let picture = "<svg xmlns='http://www.w3.org/2000/svg' width='63.5mm' height='88.9mm'/>";
    let names = [
        "art/imp.svg",
        "art/elf x3.svg",
        "art/old/orc.svg",
        "orc.svg",
    ];
    let options = Options::new().files(names.map(|name| (name, picture)));

    let layout = options
        .parse("[deck.d]\nsize = 'poker'\nfiles = 'art'")
        .unwrap();
    assert_eq!(layout.svg_files("d.svg").unwrap().files().len(), 2);
    assert!(
        options
            .parse("[deck.d]\nsize = 'poker'\nfiles = 'none'")
            .is_err()
    );
}

#[test]
fn a_fit_gives_values_that_can_be_set() {
    let layout = options().parse(GAME).unwrap();

    let fit = layout.fit("map", Room::Within("200mmx250mm")).unwrap();
    assert_eq!(Vec::from_iter(fit.values()), [("board.map.side", "20mm")]);
    assert_eq!(fit.board().size().width().mm(), 200.0);

    let most = layout
        .fit_most_cells("map", Room::Within("200mmx250mm"))
        .unwrap();
    let with_values = most
        .values()
        .fold(options(), |options, (path, value)| options.set(path, value));
    assert_eq!(
        game(with_values).board("map").unwrap().cells().count(),
        6 * 8
    );

    assert_eq!(
        layout
            .fit("map", Room::Sheets(1))
            .unwrap()
            .document()
            .sheets(),
        1
    );
    assert!(layout.fit("map", Room::Sheets(0)).is_err());
    assert!(layout.fit("cards", Room::Sheets(1)).is_err());
}

#[test]
fn an_update_holds_what_has_changed_and_starts_the_next() {
    let printed = game(options()).build().unwrap().pdf().unwrap();
    let changed = game(options().files([("data/cards.csv", CARDS.replace("Blaze", "Spark"))]));

    let update = changed.build_since(&printed).unwrap();
    let discards = update.discards().iter();
    let discards = discards.map(|discard| (discard.component(), discard.name(), discard.count()));
    assert_eq!(Vec::from_iter(discards), [("cards", "Blaze", 1)]);

    let pdf = update.document().unwrap().pdf().unwrap();
    assert!(changed.build_since(&pdf).unwrap().document().is_none());
    assert!(changed.build_since(b"not a PDF").is_err());

    let text = Pdf::new(pdf).page_texts().concat();
    assert!(text.contains("Spark") && !text.contains("Frost"), "{text}");
}

#[test]
fn a_check_finds_what_the_command_finds() {
    let for_shop = game(options().set("print.for", "pdfx4"));
    let good = for_shop.build().unwrap().pdf().unwrap();
    assert!(for_shop.check(&good).unwrap().is_passed());

    let desk = desk();
    desk.ok("build game");
    let verdict = check(&desk.read("game.pdf"), Some("pdfx4")).unwrap();
    let answer = desk.failure_json("check game.pdf --for pdfx4");

    assert!(!verdict.is_passed());
    for code in texts_of(&answer["errors"], "code") {
        assert!(
            verdict
                .diagnostics()
                .iter()
                .any(|found| found.code() == code),
            "{code}"
        );
    }
    assert!(check(&good, Some("nobody")).is_err());
}

#[test]
fn a_root_among_given_files_hides_the_others() {
    let files = |layout: &str| {
        let layout = GAME.replace("data/cards.csv", layout);
        Options::new()
            .files([("mine/cards.csv", CARDS), ("theirs/cards.csv", CARDS)])
            .files([("mine/game.toml", layout)])
    };

    let load = |options: Options| options.load("mine/game.toml");
    assert!(load(files("cards.csv").root("mine")).is_ok());
    assert!(load(files("../theirs/cards.csv")).is_ok());

    let refusal = load(files("../theirs/cards.csv").root("mine")).unwrap_err();
    assert_eq!(refusal.diagnostics()[0].code(), "missing-file");
}

#[test]
fn a_document_tells_what_the_command_tells() {
    let document = game(options()).build().unwrap();
    let answer = desk().json("info game");

    let kinds: Vec<_> = document
        .components()
        .map(|component| component.kind())
        .collect();
    assert_eq!(kinds, [ComponentKind::Board, ComponentKind::Deck]);
    for (component, told) in document.components().zip(list(&answer["components"])) {
        assert_eq!(component.name(), told["name"]);
        assert_eq!(component.sheets(), told["sheets"]);
        assert_eq!(
            component.pieces().map(|count| count as u64),
            told["pieces"].as_u64()
        );
        assert!((component.size().width().mm() - number(&told["width_mm"])).abs() < 1e-6);
    }
    assert_says(&desk().ok("build game"), &[&document.how_to_print()]);
}

#[test]
fn a_board_is_fitted_to_a_size_whatever_cards_are_chosen() {
    let room = Size::new(Length::from_mm(200.0), Length::from_mm(250.0));

    let fit = game(options().cards("Frost"))
        .fit("map", Room::Size(room))
        .unwrap();

    assert_eq!(Vec::from_iter(fit.values()), [("board.map.side", "20mm")]);
    assert_eq!(fit.into_document().components().count(), 1);
}

#[test]
fn cells_are_found_by_name_and_kept_in_sets() {
    let layout = Layout::built_in("ferry-lines").unwrap();
    let board = layout.boards().next().unwrap();

    assert_eq!(board.find("dunlin quay").unwrap().label(), "Dunlin Quay");
    assert_eq!(board.find("Atlantis"), None);

    let twice = || board.cells().chain(board.cells());
    assert_eq!(
        HashSet::<_>::from_iter(twice()).len(),
        board.cells().count()
    );
    assert!(BTreeSet::from_iter(twice()).into_iter().eq(board.cells()));
}

#[test]
fn a_point_that_is_nowhere_lies_in_no_cell() {
    for name in [
        "ferry-lines",
        "rondel",
        "snail-race",
        "six-crowns",
        "mapp-s40",
    ] {
        let layout = Layout::built_in(name).unwrap();
        let board = layout.boards().next().unwrap();

        for mm in [f64::NAN, f64::INFINITY, f64::MAX, -1e300] {
            let point = Point::new(Length::from_mm(mm), Length::from_mm(mm));
            assert_eq!(board.locate(point), None, "{name} at {mm}");
        }
    }
}

#[test]
fn a_saved_object_in_memory_has_the_full_path_of_its_folder() {
    let for_table = game(options().set("print.for", "tabletop-simulator"));
    let files = for_table.build().unwrap().files("table").unwrap();
    let saved_object = String::from_utf8_lossy(files.last().unwrap().bytes());
    let folder = std::env::current_dir().unwrap().join("table");
    assert_says(&saved_object, &[&format!("file://{}/", folder.display())]);
}

#[test]
fn a_cutter_is_never_sent_to_where_it_stands() {
    let layout = Layout::parse("[tokens.coins]\nshape = 'circle'\nsize = '20mm'\ncount = 80");
    let files = layout
        .unwrap()
        .build()
        .unwrap()
        .cutter_files("game", CutterFormat::Dxf)
        .unwrap();

    let text = String::from_utf8_lossy(files[0].bytes());
    let vertices: Vec<&str> = text.split("0\nVERTEX\n").collect();
    assert!(vertices.len() > 80 * 20);
    assert!(vertices.windows(2).all(|pair| pair[0] != pair[1]));
}
