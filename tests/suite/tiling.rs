//! Boards on sheets, read back from the PDF.

use kurbo::{Point, Rect};
use punchboard::Layout;

use crate::reader::{Pdf, follow, sides};
use crate::support::{Desk, Dice, assert_near, assert_says, list, numbers};

/// The width of cut lines and marks.
pub const HAIRLINE: f64 = 0.3 * 25.4 / 72.0;

struct Mapp {
    arguments: &'static str,
    cell: (f64, f64),
    rows: u32,
    columns: u32,
    shifted_parity: u32,
    /// On A4, Letter and A3.
    sheets: [usize; 3],
}

const MAPP: [Mapp; 4] = [
    Mapp {
        arguments: "mapp-s40 --only outer",
        cell: (70.0, 80.0),
        rows: 10,
        columns: 5,
        shifted_parity: 1,
        sheets: [8, 8, 3],
    },
    Mapp {
        arguments: "mapp-s40 --only inner",
        cell: (70.0, 80.0),
        rows: 8,
        columns: 5,
        shifted_parity: 0,
        sheets: [6, 6, 2],
    },
    Mapp {
        arguments: "mapp-s34 --only outer",
        cell: (60.0, 68.0),
        rows: 10,
        columns: 8,
        shifted_parity: 1,
        sheets: [6, 9, 4],
    },
    Mapp {
        arguments: "mapp-s34 --only inner",
        cell: (60.0, 68.0),
        rows: 8,
        columns: 8,
        shifted_parity: 0,
        sheets: [6, 6, 4],
    },
];

impl Mapp {
    fn size(&self) -> [f64; 2] {
        [
            self.cell.0 * (f64::from(self.columns) + 0.5),
            self.cell.1 * f64::from(3 * self.rows + 1) / 4.0,
        ]
    }

    fn corners(&self) -> Vec<Point> {
        let (w, h) = self.cell;
        let cells =
            (1..=self.rows).flat_map(|row| (1..=self.columns).map(move |column| (row, column)));
        let corners = cells.flat_map(|(row, column)| {
            let x = f64::from(column - 1) * w
                + if row % 2 == self.shifted_parity {
                    w / 2.0
                } else {
                    0.0
                };
            let y = f64::from(row - 1) * 0.75 * h;
            [
                (0.5, 0.0),
                (1.0, 0.25),
                (1.0, 0.75),
                (0.5, 1.0),
                (0.0, 0.75),
                (0.0, 0.25),
            ]
            .map(|(across, down)| Point::new(x + across * w, y + down * h))
        });
        corners.collect()
    }
}

/// The start and size of each sheet's share along one axis, with the default margin and overlap.
fn shares(length: f64, paper: f64) -> Vec<(f64, f64)> {
    let count = if length <= paper - 20.0 {
        1.0
    } else {
        ((length - 10.0) / (paper - 30.0)).ceil()
    };
    let own = (length - 10.0) / count;
    (0..count as u32)
        .map(f64::from)
        .map(|n| (n * own, if n + 1.0 == count { own + 10.0 } else { own }))
        .collect()
}

#[test]
fn mapp_boards_have_the_right_pages_boxes_and_corners() {
    let desk = Desk::new();
    for mapp in &MAPP {
        let papers = [
            ("A4", [210.0, 297.0]),
            ("Letter", [215.9, 279.4]),
            ("A3", [297.0, 420.0]),
        ];
        for ((paper, [short, long]), sheets) in papers.into_iter().zip(mapp.sheets) {
            let pdf = desk.pdf(&format!("{} --paper {paper}", mapp.arguments));
            assert_eq!(pdf.pages.len(), sheets, "{} on {paper}", mapp.arguments);
            let [width, height] = mapp.size();
            let is_upright = shares(width, short).len() * shares(height, long).len() == sheets;
            let media = if is_upright {
                [short, long]
            } else {
                [long, short]
            };
            let (across, corners) = (shares(width, media[0]), mapp.corners());
            let parts = shares(height, media[1])
                .into_iter()
                .flat_map(|down| across.iter().map(move |&a| (a, down)));
            for (page, ((x, w), (y, h))) in pdf.pages.iter().zip(parts) {
                assert_near(&sides(page.media), &[0.0, 0.0, media[0], media[1]], 0.001);
                assert_near(&[page.trim.width(), page.trim.height()], &[w, h], 0.001);
                let to_board = Point::new(x, y) - page.trim.origin();
                let drawn: Vec<Point> = page
                    .strokes(0.3)
                    .flat_map(|p| p.points())
                    .map(|p| p + to_board)
                    .collect();
                let is_among = |all: &[Point], point: &Point| {
                    all.iter().any(|other| other.distance(*point) < 0.01)
                };
                assert!(drawn.iter().all(|point| is_among(&corners, point)));
                let owned = Rect::new(x, y, x + w, y + h);
                assert!(
                    corners
                        .iter()
                        .filter(|&&corner| owned.contains(corner))
                        .all(|c| is_among(&drawn, c))
                );
            }
        }
    }
}

#[test]
fn each_edge_is_stroked_once() {
    let desk = Desk::with("[board.b]\ngrid = 'hex'\nside = '9mm'\nshape = 'hexagon'\nper-side = 3");
    assert_eq!(
        desk.pdf("game").pages[0]
            .strokes(0.3)
            .flat_map(|path| path.segments())
            .count(),
        72
    );
}

#[test]
fn fill_lists_follow_their_formulas() {
    let fills = |keys: &str| {
        let desk = Desk::with(&format!(
            "[board.b]\nside = '9mm'\nrows = 3\ncolumns = 4\n{keys}"
        ));
        let (pdf, cells) = (desk.pdf("game"), desk.json("cells game"));
        let page = &pdf.pages[0];
        let fill = |cell: &serde_json::Value| {
            let center = numbers(&cell["center_mm"]);
            let center = page.trim.origin() + kurbo::Vec2::new(center[0], center[1]);
            let holds = |figure: &Vec<Point>| {
                crate::reader::bounds(figure.clone())
                    .center()
                    .distance(center)
                    < 2.0
            };
            let path = page
                .paths
                .iter()
                .find(|path| path.width.is_none() && path.figures.iter().any(holds));
            (path.unwrap().color[0] * 255.0).round().to_string()
        };
        list(&cells).iter().map(fill).collect::<String>()
    };
    let greys = |count: usize| {
        format!(
            "fill = {:?}",
            &["#000000", "#010101", "#020202", "#030303"][..count]
        )
    };
    assert_eq!(
        fills(&format!("grid = 'hex'\ntop = 'flat'\n{}", greys(4))),
        "010123230101"
    );
    // q + 2r, where q steps back by one every second row.
    assert_eq!(
        fills(&format!("grid = 'hex'\n{}", greys(3))),
        "012020120120"
    );
    assert_eq!(
        fills(&format!("grid = 'square'\n{}", greys(3))),
        "012012012012"
    );
    assert_eq!(
        fills(&format!("grid = 'triangle'\n{}", greys(2))),
        "010110100101"
    );
}

#[test]
fn an_exact_fit_costs_no_extra_sheet() {
    let desk = Desk::with(
        "[board.b]\ngrid = 'square'\ncell-width = '38mm'\ncell-height = '55.4mm'\nrows = 10\ncolumns = 10",
    );
    assert_eq!(desk.pdf("game --overlap 0").pages.len(), 4);
}

#[test]
fn the_trim_boxes_cover_the_board_once() {
    let mut dice = Dice(2);
    for _ in 0..25 {
        let desk = Desk::with(&format!("{}background = 'ivory'", dice.board(20.0, 70.0)));
        let (margin, overlap) = (dice.whole(0, 25) as f64, dice.whole(0, 30));
        let flags = format!(
            "game --margin {margin}mm --overlap {overlap}mm --paper {}",
            dice.pick(&["A4", "A5", "Legal"])
        );
        let (info, pdf) = (desk.json(&format!("info {flags}")), desk.pdf(&flags));
        let board = &info["components"][0];
        let board = Rect::new(
            0.0,
            0.0,
            board["width_mm"].as_f64().unwrap(),
            board["height_mm"].as_f64().unwrap(),
        );
        let parts: Vec<Rect> = list(&info["pages"])
            .iter()
            .map(|page| numbers(&page["source_mm"]))
            .map(|n| Rect::from_origin_size((n[0], n[1]), (n[2], n[3])))
            .collect();
        assert_near(&[parts.iter().map(Rect::area).sum()], &[board.area()], 0.1);
        for (index, (part, page)) in parts.iter().zip(&pdf.pages).enumerate() {
            assert!(board.inset(0.001).contains_rect(*part));
            assert!(
                parts[..index]
                    .iter()
                    .all(|other| other.intersect(*part).area() < 0.01)
            );
            assert_near(
                &[page.trim.width(), page.trim.height()],
                &[part.width(), part.height()],
                0.001,
            );
            assert!(page.media.inset(0.001 - margin).contains_rect(page.trim));
        }
    }
}

#[test]
fn marks_stay_off_the_board_and_off_the_papers_edge() {
    // The second board fills the window, which leaves the least room.
    let full = "[board.b]\ngrid = 'square'\ncell-width = '55mm'\ncell-height = '81.1mm'\nrows = 10\ncolumns = 10";
    let desk = Desk::with(full);
    for arguments in ["mapp-s40", "game"] {
        assert!(desk.warnings(arguments).is_empty());
        for page in desk.pdf(arguments).pages {
            let printable = page.media.inset(-3.99);
            let mut in_line = [0; 4];
            for (a, b) in page.strokes(HAIRLINE).flat_map(|path| path.segments()) {
                let line = Rect::from_points(a, b);
                assert!(printable.contains_rect(line));
                assert!(
                    line.inset(HAIRLINE / 2.0)
                        .intersect(page.trim)
                        .is_zero_area()
                );
                let along = [[a.x, b.x], [a.y, b.y], [a.x, b.x], [a.y, b.y]];
                for (side, edge) in sides(page.trim).into_iter().enumerate() {
                    in_line[side] +=
                        usize::from(along[side].iter().all(|end| (end - edge).abs() < 0.01));
                }
            }
            assert!(in_line.iter().all(|&marks| marks >= 2), "{in_line:?}");
            for corner in page
                .texts
                .iter()
                .flat_map(|text| [0.0, 0.7].map(|up| text.matrix * Point::new(0.0, up)))
            {
                assert!(printable.contains(corner) && !page.trim.contains(corner));
            }
        }
    }
}

#[test]
fn a_sheet_says_how_it_joins_its_neighbours() {
    let pdf = Desk::new().pdf("mapp-s40");
    let page = &pdf.pages[2];
    assert_says(
        &page.text(),
        &[
            "outer · sheet A2 · 3 of 8",
            "lay on A1",
            "glue B2",
            "glue A3",
            "100%",
            "100 mm",
            "4 in",
        ],
    );
    let dashes: Vec<_> = page
        .strokes(HAIRLINE)
        .filter(|path| path.is_dashed)
        .flat_map(|p| p.segments())
        .collect();
    assert_near(
        &[dashes[0].0.x, dashes[1].0.y],
        &[page.trim.x1, page.trim.y1],
        HAIRLINE,
    );
    let lengths = || {
        page.strokes(HAIRLINE)
            .flat_map(|path| path.segments())
            .map(|(a, b)| a.distance(b))
    };
    assert!(
        lengths().any(|length| (length - 101.6).abs() < 0.01),
        "the ruler is 4 in long"
    );
    assert!(
        lengths().any(|length| (length - 162.5).abs() < 0.2),
        "a hairline runs the whole left edge"
    );
}

#[test]
fn a_small_margin_warns_unless_marks_are_off() {
    let desk = Desk::with("[board.b]\ngrid = 'square'\nside = '20mm'\nrows = 14\ncolumns = 10");
    assert_eq!(desk.warnings("game --margin 5mm"), ["small-margin"]);
    assert!(desk.warnings("game --margin 5mm --marks none").is_empty());
}

#[test]
fn a_blank_sheet_is_left_out() {
    let desk = Desk::with(
        "[board.b]\ngrid = 'triangle'\nshape = 'triangle'\nper-side = 10\nside = '70mm'",
    );
    // 4 × 3 sheets; the top row reaches down 199 mm, where the triangle spans 235 to 465 mm.
    let info = desk.json("info game --orientation portrait");
    let names: Vec<&str> = list(&info["pages"])
        .iter()
        .map(|page| page["sheet"].as_str().unwrap())
        .collect();
    assert_eq!(names.join(" "), "B1 C1 A2 B2 C2 D2 A3 B3 C3 D3");
}

#[test]
fn fitted_paper_has_the_board_as_its_trim_box() {
    let desk = Desk::new();
    let pdf = desk.pdf("mapp-s40 --paper fit");
    assert_eq!(pdf.pages.len(), 2);
    assert_near(
        &sides(pdf.pages[0].trim),
        &[10.0, 10.0, 395.0, 630.0],
        0.001,
    );
    assert_says(
        &desk.fails("build mapp-s40 --paper fit --set scale.mm-per-px=10"),
        &["5080 mm"],
    );
}

#[test]
fn a_page_holds_only_the_cells_that_touch_it() {
    let desk = Desk::with("[board.b]\ngrid = 'hex'\nside = '11mm'\nrows = 40\ncolumns = 60");
    for page in desk.pdf("game").pages {
        let near = page.trim.inset(10.0 + 24.0);
        assert!(
            page.strokes(0.3)
                .flat_map(|path| path.points())
                .all(|point| near.contains(point))
        );
    }
}

#[test]
fn the_pdf_has_a_title_bookmarks_subset_fonts_and_no_date_or_scaling() {
    let pdf = Desk::new().pdf("mapp-s40");
    let text = |keys: &[&str]| lopdf::decode_text_string(pdf.get(keys).unwrap()).unwrap();
    assert_eq!(text(&["Info", "Title"]), "MAPP, s = 40");
    assert_eq!(text(&["Root", "Outlines", "First", "Title"]), "outer");
    assert_eq!(
        text(&["Root", "Outlines", "First", "Next", "Title"]),
        "inner"
    );
    let target = &pdf
        .get(&["Root", "Outlines", "Last", "Dest"])
        .unwrap()
        .as_array()
        .unwrap()[0];
    assert_eq!(target.as_reference().unwrap(), pdf.pages[8].id);
    assert_eq!(
        pdf.get(&["Root", "ViewerPreferences", "PrintScaling"])
            .unwrap()
            .as_name()
            .unwrap(),
        b"None"
    );
    assert_near(
        &pdf.raw_box(8, "MediaBox"),
        &[0.0, 0.0, 595.276, 841.890],
        0.0005,
    );
    assert!(!String::from_utf8_lossy(&pdf.bytes).contains("Date"));
    let fonts = pdf.all("Type", "FontDescriptor");
    assert_eq!(fonts.len(), 1);
    assert_eq!(
        fonts[0].get(b"FontName").unwrap().as_name().unwrap()[6],
        b'+'
    );
    let file = follow(&pdf.document, fonts[0], &["FontFile2"]).unwrap();
    assert!(file.as_stream().unwrap().content.len() < 20_000);
}

#[test]
fn the_same_input_gives_the_same_bytes_in_any_process_and_on_any_number_of_threads() {
    let bytes = || {
        Layout::built_in("mapp-s34")
            .unwrap()
            .build()
            .unwrap()
            .pdf()
            .unwrap()
    };
    let first = Pdf::new(bytes());
    assert!(first.bytes == bytes());
    let desk = Desk::new();
    for threads in ["1", "5"] {
        assert!(
            desk.command("build mapp-s34")
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap()
                .status
                .success()
        );
        assert!(first.bytes == desk.read("mapp-s34.pdf"));
    }
}
