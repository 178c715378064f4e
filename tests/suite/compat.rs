//! The frozen files in `tests/compat/` still mean what they meant.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Desk, assert_near, assert_says, list, project};

pub fn desk() -> Desk {
    let desk = Desk::new();
    for entry in project("tests/compat")
        .read_dir()
        .unwrap()
        .map(Result::unwrap)
    {
        desk.write(
            entry.file_name().to_str().unwrap(),
            std::fs::read(entry.path()).unwrap(),
        );
    }
    desk.write("own.ttf", dejavu::sans_mono::regular());
    desk
}

/// Each component's width, height, and cells or pieces.
#[track_caller]
fn assert_components(layout: &str, expected: &[[f64; 3]]) {
    let built = desk().json(&format!("build {layout}"));
    let facts = |one: &Value| {
        [
            &one["width_mm"],
            &one["height_mm"],
            one.get("cells").unwrap_or(&one["pieces"]),
        ]
        .map(|n| n.as_f64().unwrap())
    };
    assert_near(
        &list(&built["components"])
            .iter()
            .flat_map(facts)
            .collect::<Vec<_>>(),
        &expected.concat(),
        0.001,
    );
    assert_eq!(built["warnings"], json!([]));
}

#[test]
fn boards_keep_their_sizes_counts_and_labels() {
    let root = 3.0_f64.sqrt();
    assert_components(
        "boards",
        &[
            // Cells of 20 × 18 mm, cut through the first and last column's centres.
            [3.0 * 15.0 + 20.0, 3.5 * 18.0 + 20.0, 12.0],
            [53.0, 20.0 + 11.0 * root, 2.0],
            [80.0 / root, 40.0, 22.0],
            [100.0, 50.0, 5.0],
            [25.0 * root, 35.0, 4.0],
            [35.0 * root, 35.0, 6.0],
            [300.0, 63.5, 0.0],
        ],
    );
    let desk = desk();
    let labels = |board: &str| {
        list(&desk.json(&format!("cells boards --only {board}")))
            .iter()
            .map(|cell| cell["label"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(
        labels("hexes"),
        "A02 B03 C02 D03 A04 B05 C04 D05 A06 B07 C06 D07"
    );
    assert_eq!(
        (labels("isle"), labels("mapped")),
        ("A1 B2".into(), "x1 y1 z1 x2 y2".into())
    );
}

#[test]
fn cards_keep_their_sizes_counts_and_text() {
    let hex = [25.4 * 2.0 / 3.0_f64.sqrt(), 25.4, 6.0];
    assert_components(
        "cards",
        &[
            [25.4, 25.4, 1.0],
            [44.45, 63.5, 5.0],
            [44.45, 63.5, 4.0],
            [63.5, 88.9, 2.0],
            hex,
            [25.0, 25.0, 4.0],
        ],
    );
    assert_says(
        &desk().pdf("cards --only file").pages[0]
            .text()
            .replace('\n', ""),
        &["2 Imp", "3 Sprite"],
    );
    assert_eq!(
        desk().json("build cards --for mine --only file")["files"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
}

#[test]
fn a_stored_pdf_still_serves_since() {
    let desk = desk();
    assert_eq!(
        desk.json("build since.toml --since since.pdf -o new.pdf")["sheets"],
        0
    );
    let more =
        desk.json("build since.toml --since since.pdf -o new.pdf --set deck.d.combine.n=[1,2,4]");
    assert_eq!(
        (&more["sheets"], &more["discard"]),
        (
            &json!(1),
            &json!([{ "component": "d", "name": "3", "count": 1 }])
        )
    );
}

/// Notes each key of `value` with the name of the schema's table that it belongs to.
fn note_keys(
    value: &Value,
    schema: &Value,
    table: &str,
    root: &Value,
    seen: &mut BTreeSet<String>,
) {
    if let Some(name) = schema["$ref"]
        .as_str()
        .and_then(|link| link.rsplit('/').next())
    {
        note_keys(value, &root["definitions"][name], name, root, seen);
    }
    for choice in ["allOf", "anyOf", "oneOf"]
        .iter()
        .filter_map(|key| schema[key].as_array())
        .flatten()
    {
        note_keys(value, choice, table, root, seen);
    }
    for item in value.as_array().into_iter().flatten() {
        note_keys(item, &schema["items"], table, root, seen);
    }
    for (key, inner) in value.as_object().into_iter().flatten() {
        let own = schema["properties"].get(key);
        seen.extend(own.map(|_| format!("{table}.{key}")));
        note_keys(
            inner,
            own.unwrap_or(&schema["additionalProperties"]),
            table,
            root,
            seen,
        );
    }
}

#[test]
fn the_frozen_layouts_use_every_key() {
    let (desk, mut seen) = (desk(), BTreeSet::new());
    let schema: Value = serde_json::from_str(&desk.ok("schema")).unwrap();
    for name in desk
        .names(".")
        .iter()
        .filter(|name| name.ends_with(".toml"))
    {
        note_keys(
            &toml::from_slice(&desk.read(name)).unwrap(),
            &schema,
            "Layout",
            &schema,
            &mut seen,
        );
    }
    let tables = schema["definitions"]
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, table)| (name.as_str(), table));
    let keys = tables
        .chain([("Layout", &schema)])
        .flat_map(|(name, table)| {
            table["properties"]
                .as_object()
                .into_iter()
                .flatten()
                .map(move |(key, _)| format!("{name}.{key}"))
        });
    assert_eq!(
        keys.filter(|key| !seen.contains(key)).collect::<Vec<_>>(),
        [""; 0]
    );
}

/// Uses each thing that the library exports, as a program written against the first release may.
#[test]
fn the_library_keeps_its_interface() {
    use punchboard::{
        Board, Cell, Diagnostic, Document, Error, Layout, Length, Options, Pictures, Point,
        Severity, Size,
    };
    fn shareable<T: Send + Sync + std::fmt::Debug>(value: T) -> T {
        value
    }
    let (desk, mm) = (desk(), Length::from_mm);
    let text = "title = 'T'\n[board.b]\ngrid = 'square'\nside = '1in'\nrows = 1\ncolumns = 2\ncells = [{ where.row = 9 }]";
    let options = Options::new()
        .set("board.b.rows", "2")
        .only("b")
        .draft(false)
        .strict(false)
        .folder(desk.path("."));
    let layout: Layout = shareable(shareable(options.clone()).parse(text).unwrap());
    let board: Board = shareable(layout.board("b").unwrap());
    let size: Size = board.size();
    assert_eq!(
        (
            layout.title(),
            layout.boards().count(),
            board.name(),
            board.cells().count()
        ),
        (Some("T"), 1, "b", 4)
    );
    assert_near(
        &[
            size.width().inches(),
            size.height().points(),
            Length::ZERO.mm(),
        ],
        &[2.0, 144.0, 0.0],
        1e-9,
    );
    assert!(
        (Length::from_inches(1.0) - Length::from_points(36.0) * 2.0 + -mm(2.0) / 2.0)
            .fits(mm(-1.0))
            && mm(4.0) / mm(2.0) == 2.0
    );
    let cell: Cell = board.locate(Point::new(mm(30.0), mm(9.0))).unwrap();
    assert_eq!(
        (
            cell.row(),
            cell.column(),
            cell.label(),
            cell.corners().count(),
            cell.neighbors().count()
        ),
        (1, 2, "B1".into(), 4, 2)
    );
    let center = board.cell(2, 1).unwrap().center();
    assert_near(
        &[center.x().inches(), center.y().inches()],
        &[0.5, 1.5],
        1e-9,
    );

    let warning: &Diagnostic = shareable(&layout.warnings()[0]);
    assert_eq!(
        (
            warning.severity(),
            warning.code(),
            warning.file(),
            warning.line(),
            warning.data_column()
        ),
        (
            Severity::Warning,
            "no-match",
            Some("layout.toml"),
            Some(7),
            None
        )
    );
    assert!(
        warning.to_string().contains(warning.message())
            && warning.notes().count() < warning.hints().count()
    );
    let document: Document = shareable(layout.build().unwrap());
    assert_eq!(
        (
            document.sheets(),
            document.warnings().len(),
            document.is_one_pdf()
        ),
        (1, 1, true)
    );
    assert_eq!(
        document.save(desk.path("a.pdf")).unwrap(),
        [desk.path("a.pdf")]
    );
    assert!(document.pdf().unwrap() == desk.read("a.pdf"));
    let pictures: [Pictures; 2] = [
        layout.save_svg(desk.path("a.svg")).unwrap(),
        layout.save_png(desk.path("a.png"), 9.0).unwrap(),
    ];
    assert!(
        pictures
            .iter()
            .all(|saved| saved.files()[0].is_file() && saved.warnings().len() == 1)
    );

    let failures: [Result<Layout, Error>; 5] = [
        Layout::load("none.toml"),
        options.load("none.toml"),
        Layout::built_in("none"),
        options.built_in("none"),
        Layout::parse(""),
    ];
    let codes = failures.map(|failure| {
        shareable(failure.unwrap_err()).diagnostics()[0]
            .code()
            .to_owned()
    });
    assert_eq!(
        codes,
        [
            "missing-file",
            "missing-file",
            "missing-file",
            "missing-file",
            "empty-layout"
        ]
    );
}
