//! What users have stored still works: the frozen files in `tests/compat/`, and programs that were
//! written against the library's first release.

use serde_json::json;

use crate::fixtures::frozen_files;
use crate::schema::{KeysByTable, Schema};
use crate::support::{assert_near, assert_says, list, number, numbers, texts_of};

/// Checks each component's width, height, and count of cells or pieces.
#[track_caller]
fn assert_components(layout: &str, expected: &[[f64; 3]]) {
    let built = frozen_files().json(&format!("build {layout}"));

    let mut actual = Vec::new();
    for component in list(&built["components"]) {
        let count = component.get("cells").unwrap_or(&component["pieces"]);
        actual.push(number(&component["width_mm"]));
        actual.push(number(&component["height_mm"]));
        actual.push(number(count));
    }

    assert_near(&actual, expected.as_flattened(), 0.001);
    assert_eq!(built["warnings"], json!([]));
}

#[test]
fn boards_keep_their_sizes_and_counts() {
    let sqrt_3 = 3.0_f64.sqrt();

    assert_components(
        "boards",
        &[
            // These cells are 20 × 18 mm, cut through the first and last column's centres.
            [3.0 * 15.0 + 20.0, 3.5 * 18.0 + 20.0, 12.0],
            [53.0, 20.0 + 11.0 * sqrt_3, 2.0],
            [80.0 / sqrt_3, 40.0, 22.0],
            [100.0, 50.0, 5.0],
            [25.0 * sqrt_3, 35.0, 4.0],
            [35.0 * sqrt_3, 35.0, 6.0],
            [300.0, 63.5, 0.0],
        ],
    );
}

#[test]
fn boards_keep_their_labels() {
    let desk = frozen_files();
    let boards = [
        ("hexes", "A02 B03 C02 D03 A04 B05 C04 D05 A06 B07 C06 D07"),
        ("isle", "A1 B2"),
        ("mapped", "x1 y1 z1 x2 y2"),
    ];

    for (board, labels) in boards {
        let cells = desk.json(&format!("cells boards --only {board}"));

        assert_eq!(texts_of(&cells, "label").join(" "), labels);
    }
}

#[test]
fn cards_keep_their_sizes_and_counts() {
    assert_components(
        "cards",
        &[
            [25.4, 25.4, 1.0],
            [44.45, 63.5, 5.0],
            [44.45, 63.5, 4.0],
            [63.5, 88.9, 2.0],
            [25.4 * 2.0 / 3.0_f64.sqrt(), 25.4, 6.0],
            [25.0, 25.0, 4.0],
        ],
    );
}

#[test]
fn variables_and_arrangements_keep_their_sizes_and_text() {
    let height = 40.0 / 3.0_f64.sqrt();
    let expected = [
        [60.0, height, 3.0],
        [18.0, 18.0, 1.0],
        [60.0, 40.0, 2.0],
        [150.0, 100.0, 1.0],
    ];
    assert_components("language", &expected);

    let pdf = frozen_files().pdf("language --only cards --paper fit --marks none");

    let pages: Vec<String> = pdf
        .page_texts()
        .iter()
        .map(|text| text.replace('\n', " "))
        .collect();
    assert_eq!(
        pages,
        ["IMP 3.5 12 R a b one two", "1 of 2", "three four", "2 of 2"]
    );
}

#[test]
fn cards_keep_their_text() {
    let page = frozen_files().first_page("cards --only file");

    assert_says(&page.text().replace('\n', ""), &["2 Imp", "3 Sprite"]);
}

#[test]
fn tracks_places_and_regions_keep_their_cells() {
    let answer = frozen_files().json("build spaces --strict");

    let boards = list(&answer["components"]).iter();
    let cells: Vec<_> = boards.map(|board| board["cells"].clone()).collect();
    assert_eq!(json!(cells), json!([10, 20, 6, 5, 3, 2, 3]));
}

#[test]
fn rich_text_keeps_its_words_and_its_language() {
    let page = frozen_files().first_piece("text --only cards --strict");

    assert_says(
        &page.text().replace('\n', ""),
        &["•Karte", "2", "laut", "Arc"],
    );
}

#[test]
fn products_keep_their_sizes() {
    let answer = frozen_files().json("build products --for corner --strict");

    assert_eq!(answer["components"][0]["width_mm"], 30.0);
    assert_eq!(answer["components"][1]["width_mm"], 203.2);
    assert_eq!(list(&answer["files"]).len(), 2);
}

#[test]
fn a_layouts_own_shop_keeps_its_files() {
    let answer = frozen_files().json("build cards --for mine --only file");

    assert_eq!(list(&answer["files"]).len(), 2);
}

#[test]
fn a_stored_pdf_still_shows_that_nothing_has_changed() {
    let answer = frozen_files().json("build since.toml --since since.pdf -o new.pdf");

    assert_eq!(answer["sheets"], 0);
}

#[test]
fn the_pdfs_of_version_0_2_still_show_that_nothing_has_changed() {
    let desk = frozen_files();
    let names = desk.names(".");
    let layouts = names
        .iter()
        .filter_map(|name| name.strip_suffix("-0.2.pdf"));

    let mut count = 0;
    for layout in layouts {
        let answer = desk.json(&format!(
            "build {layout}.toml --for home --since {layout}-0.2.pdf"
        ));
        assert_eq!(
            (&answer["sheets"], &answer["discard"]),
            (&json!(0), &json!([])),
            "{layout}"
        );
        count += 1;
    }
    assert_eq!(count, 9);
}

#[test]
fn a_stored_pdf_still_tells_its_paper_and_a_zoomed_offset_stays() {
    let desk = frozen_files();

    let answer = desk.json("build zoomed --paper A3 --since zoomed-0.2.pdf -o new.pdf");
    assert_eq!(answer["notes"][0]["code"], "other-paper");

    let west = &desk.json("cells zoomed")[0];
    assert_eq!(west["center_mm"], json!([30.0 * 2.0, (50.0 + 25.0) * 2.0]));
}

#[test]
fn a_stored_pdf_still_shows_which_card_has_changed() {
    let answer = frozen_files()
        .json("build since.toml --since since.pdf -o new.pdf --set deck.d.combine.n=[1,2,4]");

    assert_eq!(answer["sheets"], 1);
    assert_eq!(
        answer["discard"],
        json!([{ "component": "d", "name": "3", "count": 1 }])
    );
}

#[test]
fn shapes_and_boxes_keep_their_sizes() {
    let answer = frozen_files().json("build cutting --strict");
    let components = list(&answer["components"]);
    let size = |index: usize| ["width_mm", "height_mm"].map(|key| number(&components[index][key]));

    assert_near(&size(0), &[35.0, 20.0 * 3f64.sqrt()], 1e-4);
    assert_near(&size(2), &[20.0, 54.0], 1e-4);
    assert_near(&size(3), &[30.0, 40.0], 1e-4);
    assert_near(
        &numbers(&components[5]["inside_mm"]),
        &[65.5, 90.9, 14.0],
        1e-6,
    );
    assert_near(
        &numbers(&components[6]["inside_mm"]),
        &[50.0, 60.0, 15.0],
        1e-6,
    );
}

#[test]
fn routes_and_tickets_keep_their_signs_and_marks() {
    let text = frozen_files().pdf("tickets").page_texts().concat();

    // The map is printed, and is on the ticket too.
    assert_eq!(text.matches('N').count(), 2 * 3);
    assert_eq!(text.matches('X').count(), 2);
    assert_says(&text, &["Along the whole side"]);
}

#[test]
fn the_frozen_layouts_use_every_key() {
    let desk = frozen_files();
    let schema = Schema::load();

    let mut used = KeysByTable::new();
    for name in desk.names(".") {
        if name.ends_with(".toml") {
            let layout = toml::from_slice(&desk.read(&name)).unwrap();
            schema.note_used_keys(&layout, &mut used);
        }
    }

    let mut unused = Vec::new();
    for (table, keys) in schema.accepted_keys() {
        let used_keys = used.remove(&table).unwrap_or_default();
        for key in keys.difference(&used_keys) {
            unused.push(format!("{table}.{key}"));
        }
    }
    assert!(unused.is_empty(), "{unused:?}");
}

/// Between them these tests use each thing that the library exports, with its type written out, as
/// a program written against the first release may.
mod the_library_keeps_its_interface {
    use std::fmt::Debug;

    use punchboard::{
        Board, Cell, Diagnostic, Document, Error, Layout, Length, Options, Pictures, Point,
        Severity, Size,
    };

    use crate::support::{Desk, assert_close};

    /// The rule on the last line, which is the eighth, chooses no cell and so warns.
    const LAYOUT: &str = "title = 'T'

        [board.b]
        grid = 'square'
        side = '1in'
        rows = 1
        columns = 2
        cells = [{ where.row = 9 }]";

    /// This compiles only if the value can be printed and shared between threads.
    fn shareable<T: Send + Sync + Debug>(value: T) -> T {
        value
    }

    fn options(desk: &Desk) -> Options {
        Options::new()
            .set("board.b.rows", "2")
            .only("b")
            .draft(false)
            .strict(false)
            .folder(desk.path("."))
    }

    /// A board of 2 × 2 squares of an inch, with one warning.
    fn layout(desk: &Desk) -> Layout {
        let options: Options = shareable(options(desk).clone());
        shareable(options.parse(LAYOUT).unwrap())
    }

    #[test]
    fn for_lengths() {
        let mm = Length::from_mm;
        let nothing = Length::from_inches(1.0) - Length::from_points(36.0) * 2.0;

        assert_close(Length::ZERO.mm(), 0.0, 1e-9);
        assert!((nothing + -mm(2.0) / 2.0).fits(mm(-1.0)));
        assert_eq!(mm(4.0) / mm(2.0), 2.0);
    }

    #[test]
    fn for_layouts_and_boards() {
        let layout: Layout = layout(&Desk::new());
        let board: Board = shareable(layout.board("b").unwrap());
        let size: Size = board.size();

        assert_eq!(layout.title(), Some("T"));
        assert_eq!(layout.boards().count(), 1);
        assert_eq!(board.name(), "b");
        assert_eq!(board.cells().count(), 4);
        assert_close(size.width().inches(), 2.0, 1e-9);
        assert_close(size.height().points(), 144.0, 1e-9);
    }

    #[test]
    fn for_cells() {
        let layout = layout(&Desk::new());
        let board = layout.board("b").unwrap();

        let point = Point::new(Length::from_mm(30.0), Length::from_mm(9.0));
        let cell: Cell = board.locate(point).unwrap();
        assert_eq!(cell.row(), 1);
        assert_eq!(cell.column(), 2);
        assert_eq!(cell.label(), String::from("B1"));
        assert_eq!(cell.corners().count(), 4);
        assert_eq!(cell.neighbors().count(), 2);

        let center: Point = board.cell(2, 1).unwrap().center();
        assert_close(center.x().inches(), 0.5, 1e-9);
        assert_close(center.y().inches(), 1.5, 1e-9);
    }

    #[test]
    fn for_warnings() {
        let layout = layout(&Desk::new());

        let warning: &Diagnostic = shareable(&layout.warnings()[0]);

        assert_eq!(warning.severity(), Severity::Warning);
        assert_eq!(warning.code(), "no-match");
        assert_eq!(warning.file(), Some("layout.toml"));
        assert_eq!(warning.line(), Some(8));
        assert_eq!(warning.data_column(), None);
        assert!(warning.to_string().contains(warning.message()));
        assert!(warning.notes().count() < warning.hints().count());
    }

    #[test]
    fn for_documents() {
        let desk = Desk::new();

        let document: Document = shareable(layout(&desk).build().unwrap());
        let saved = document.save(desk.path("a.pdf")).unwrap();

        assert_eq!(document.sheets(), 1);
        assert_eq!(document.warnings().len(), 1);
        assert!(document.is_one_pdf());
        assert_eq!(saved, [desk.path("a.pdf")]);
        assert!(document.pdf().unwrap() == desk.read("a.pdf"));
    }

    #[test]
    fn for_pictures() {
        let desk = Desk::new();
        let layout = layout(&desk);

        let svg: Pictures = layout.save_svg(desk.path("a.svg")).unwrap();
        let png: Pictures = layout.save_png(desk.path("a.png"), 9.0).unwrap();

        for saved in [svg, png] {
            assert!(saved.files()[0].is_file());
            assert_eq!(saved.warnings().len(), 1);
        }
    }

    #[track_caller]
    fn assert_fails_with(result: Result<Layout, Error>, code: &str) {
        let error: Error = shareable(result.unwrap_err());
        assert_eq!(error.diagnostics()[0].code(), code);
    }

    #[test]
    fn for_errors() {
        let desk = Desk::new();
        let options = options(&desk);

        assert_fails_with(Layout::load("none.toml"), "missing-file");
        assert_fails_with(options.load("none.toml"), "missing-file");
        assert_fails_with(Layout::built_in("none"), "missing-file");
        assert_fails_with(options.built_in("none"), "missing-file");
        assert_fails_with(Layout::parse(""), "empty-layout");
    }
}
