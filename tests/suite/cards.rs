//! Cards and tokens on their sheets.

use image::ImageFormat;
use kurbo::{Point, Rect};

use crate::pixels::{BLUE, PAPER, RED, View, picture};
use crate::reader::{Page, bounds, sides};
use crate::support::{Desk, Dice, assert_near, assert_says};
use crate::tiling::HAIRLINE;

/// Each face has a 0.5 mm outline on its cut, and its side and number at its top left.
pub fn base(count: usize, keys: &str) -> Desk {
    let face = |side| {
        format!(
            "[{{ kind = 'rect', fill = 'red' }}, {{ kind = 'rect', stroke = {{ width = '0.5mm' }} }}, {{ kind = 'text', text = '{side}{{card.number}}' }}]"
        )
    };
    Desk::with(&format!(
        "[deck.d]\nsize = ['63mm', '88mm']\ncount = {count}\nfront = {}\nback = {}\n{keys}",
        face('F'),
        face('B')
    ))
}

/// The cut of the face labelled `label`, and the way that its text runs.
fn face(page: &Page, label: &str) -> (Rect, [f64; 2]) {
    let text = page.texts.iter().find(|text| text.text == label).unwrap();
    let mut cuts = page.strokes(0.5).map(|path| bounds(path.points()));
    let way = (text.matrix * Point::new(1.0, 0.0) - text.matrix * Point::ZERO).normalize();
    (
        cuts.find(|cut| cut.contains(text.matrix * Point::new(0.3, 0.3)))
            .unwrap(),
        [way.x.round(), way.y.round()],
    )
}

#[track_caller]
fn assert_face(page: &Page, label: &str, corner: [f64; 2], way: [f64; 2]) {
    let (cut, own) = face(page, label);
    assert_near(
        &[cut.x0, cut.y0, own[0], own[1]],
        &[corner, way].concat(),
        0.01,
    );
}

fn marks(page: &Page) -> Vec<Rect> {
    page.strokes(HAIRLINE)
        .flat_map(|path| path.segments())
        .map(|(a, b)| Rect::from_points(a, b))
        .collect()
}

#[test]
fn backs_land_behind_their_fronts() {
    let (long, short) = (
        base(10, "").pdf("game"),
        base(10, "").pdf("game --backs short-edge"),
    );
    assert_eq!(long.pages.len(), 4);
    assert_face(&long.pages[0], "F1", [10.5, 16.5], [1.0, 0.0]);
    assert_face(&long.pages[1], "B1", [136.5, 16.5], [1.0, 0.0]);
    assert_face(&short.pages[1], "B1", [10.5, 192.5], [-1.0, 0.0]);
    assert_face(&long.pages[2], "F10", [10.5, 16.5], [1.0, 0.0]);
    assert_face(&long.pages[3], "B10", [136.5, 16.5], [1.0, 0.0]);
    assert_says(
        &(long.pages[0].text() + &short.pages[0].text()),
        &["flip on the long edge", "flip on the short edge"],
    );
    assert_eq!(
        short
            .get(&["Root", "ViewerPreferences", "Duplex"])
            .unwrap()
            .as_name()
            .unwrap(),
        b"DuplexFlipShortEdge"
    );
}

#[test]
fn back_and_front_agree_in_every_combination() {
    let mut dice = Dice(8);
    for _ in 0..40 {
        let (count, backs) = (
            dice.whole(1, 14),
            dice.pick(&["long-edge", "short-edge", "fold"]),
        );
        let flags = format!(
            "game --backs {backs} --paper {} --orientation {} --gap {}mm --set deck.d.size={}mmx{}mm",
            dice.pick(&["A4", "Letter", "A3"]),
            dice.pick(&["auto", "portrait", "landscape"]),
            dice.pick(&[0, 1, 7]),
            dice.whole(35, 90),
            dice.whole(35, 90),
        );
        let pdf = base(count, "").pdf(&flags);
        for number in 1..=count {
            let at = pdf
                .pages
                .iter()
                .position(|page| {
                    page.texts
                        .iter()
                        .any(|text| text.text == format!("F{number}"))
                })
                .unwrap();
            let (media, (front, way)) = (
                pdf.pages[at].media,
                face(&pdf.pages[at], &format!("F{number}")),
            );
            let (back, back_way) = face(
                &pdf.pages[at + usize::from(backs != "fold")],
                &format!("B{number}"),
            );
            // Turning a card over about its upright axis reverses its own x, and the flip reverses the page's x or y.
            let (expected, expected_way) =
                if backs == "fold" || (backs == "long-edge") == (media.width() < media.height()) {
                    (
                        [media.x1 - front.x1, front.y0, media.x1 - front.x0, front.y1],
                        [way[0], -way[1]],
                    )
                } else {
                    (
                        [front.x0, media.y1 - front.y1, front.x1, media.y1 - front.y0],
                        [-way[0], way[1]],
                    )
                };
            assert_near(&sides(back), &expected, 0.01);
            assert_eq!(back_way, expected_way, "{flags}");
        }
    }
}

#[test]
fn back_offset_moves_all_of_the_backs_and_none_of_the_fronts() {
    let (plain, moved) = (
        base(9, "").pdf("game"),
        base(9, "").pdf("game --back-offset 1.5mm,-0.5mm"),
    );
    assert_face(&moved.pages[0], "F1", [10.5, 16.5], [1.0, 0.0]);
    assert_face(&moved.pages[1], "B1", [138.0, 16.0], [1.0, 0.0]);
    for (before, after) in marks(&plain.pages[1]).iter().zip(marks(&moved.pages[1])) {
        assert_near(
            &[after.x0 - before.x0, after.y0 - before.y0],
            &[1.5, -0.5],
            0.01,
        );
    }
}

#[test]
fn there_is_no_blank_last_page_and_nine_poker_cards_fit_a4_and_letter() {
    for (count, pages) in [(9, 1), (18, 2), (19, 3)] {
        assert_eq!(base(count, "").pdf("game --backs none").pages.len(), pages);
    }
    for paper in ["A4", "Letter"] {
        let info = base(9, "").json(&format!(
            "info game --set deck.d.size=poker --paper {paper}"
        ));
        assert_eq!(
            (
                &info["sheets"],
                &info["warnings"],
                &info["components"][0]["pieces"]
            ),
            (&1.into(), &serde_json::json!([]), &9.into())
        );
    }
}

#[test]
fn butted_cards_bleed_only_round_the_block_and_marks_start_outside_it() {
    let pdf = base(9, "").pdf("game");
    let clips: Vec<Rect> = pdf.pages[0]
        .strokes(0.5)
        .map(|path| path.clip.unwrap())
        .collect();
    let painted = clips.iter().fold(clips[0], |all, clip| all.union(*clip));
    assert_near(
        &[
            painted.width(),
            painted.height(),
            clips.iter().map(Rect::area).sum::<f64>() / 195.0,
        ],
        &[195.0, 270.0, 270.0],
        0.02,
    );
    assert!(marks(&pdf.pages[0]).iter().all(|mark| {
        mark.inset(0.1)
            .intersect(painted.inset(-0.11))
            .is_zero_area()
    }));
    let spaced = base(2, "").pdf("game --gap 8mm");
    let shown = spaced.pages[0]
        .paths
        .iter()
        .filter(|path| path.width.is_none())
        .map(|path| {
            let own = bounds(path.points());
            own.intersect(path.clip.unwrap_or(own)).width()
        });
    assert_near(&shown.collect::<Vec<_>>(), &[69.0; 2], 0.01);
    // On Letter the bleed gives way to the marks, which keep off the paper's edge.
    let letter = base(9, "").pdf("game --paper letter --set deck.d.size=poker");
    let upright: Vec<Rect> = marks(&letter.pages[1])
        .into_iter()
        .filter(|mark| mark.height() > 1.0)
        .collect();
    assert!(
        upright.len() == 8
            && upright
                .iter()
                .all(|mark| mark.y0 > 3.99 && mark.y1 < 275.41)
    );
}

#[test]
fn crosses_outlast_the_first_cut_and_marks_go_where_they_are_asked() {
    let pdf = base(9, "").pdf("game --marks crosses");
    for strip in [10.5, 73.5, 136.5] {
        for cut in [16.5, 104.5, 192.5, 280.5] {
            let on_strip = |mark: &&Rect| {
                (mark.y0 - cut).abs() < 0.01
                    && mark.height() < 0.01
                    && (strip..strip + 63.0).contains(&mark.center().x)
            };
            assert_eq!(marks(&pdf.pages[0]).iter().filter(on_strip).count(), 2);
        }
    }
    let backs_only = base(9, "").pdf("game --marks outlines --marks-on backs");
    let long = |page: usize| {
        marks(&backs_only.pages[page])
            .iter()
            .filter(|mark| mark.size().max_side() > 62.0)
            .count()
    };
    assert_eq!((long(0), long(1)), (0, 24));
}

#[test]
fn hex_tiles_nest_with_each_cut_drawn_once_and_bleeds_that_meet_in_the_middle() {
    let desk = Desk::with(
        "[tokens.t]\nshape = 'hex'\nsize = '40mm'\nbleed = '2mm'\ncopies = '{n}'\ncards = [{ c = 'red', n = 1 }, { c = 'blue', n = 11 }]\nfront = [{ kind = 'rect', fill = '{c}' }]",
    );
    let edges: Vec<Rect> = marks(&desk.pdf("game --marks outlines").pages[0])
        .into_iter()
        .filter(|m| (m.size().to_vec2().hypot() - 23.094).abs() < 0.01)
        .collect();
    // Three rows of four share 9 edges within rows and 14 between them.
    assert_eq!(edges.len(), 12 * 6 - 23);
    let view = View::of_page(&desk.pdf("game --gap 2mm --marks none"), 0, 8.0);
    view.expect(&[
        (40.7, 23.0, RED),
        (41.3, 23.0, BLUE),
        (-1.7, 23.0, RED),
        (-2.3, 23.0, PAPER),
    ]);
    View::of_page(&desk.pdf("game --marks none"), 0, 8.0).expect(&[
        (39.7, 12.5, RED),
        (40.3, 12.5, BLUE),
        (39.5, 10.5, RED),
        (40.5, 10.5, BLUE),
    ]);
    // 198 mm holds 8 triangles of 40 mm side in a row, and 285 mm holds 8 rows.
    assert_eq!(
        desk.json("info game --set tokens.t.shape=triangle --set tokens.t.copies=32 --orientation portrait")
            ["sheets"],
        1
    );
}

#[test]
fn a_tile_follows_its_boards_cell() {
    let width = |flags: &str| {
        Desk::new().json(&format!("info island-tiles {flags}"))["components"][0]["width_mm"]
            .as_f64()
            .unwrap()
    };
    assert_near(
        &[width(""), width("--set board.frame.across-flats=50mm")],
        &[63.0, 49.0],
        1e-6,
    );
}

#[test]
fn single_sided_sheets_get_blank_backs_and_tokens_share_a_sheet() {
    let others = "[board.b]\ngrid = 'square'\nside = '100mm'\nrows = 2\ncolumns = 3\n[tokens.x]\ncount = 5\n[tokens.y]\nshape = 'circle'\ncount = 5";
    let desk = base(1, others);
    let order = |flags: &str| -> String {
        let info = desk.json(&format!("info game {flags}"));
        crate::support::list(&info["pages"])
            .iter()
            .map(|p| {
                format!(
                    "{}{} ",
                    p["component"].as_str().unwrap(),
                    &p["side"].as_str().unwrap()[..1]
                )
            })
            .collect()
    };
    assert_eq!(order(""), "df db bf bb bf bb xf xb ");
    assert_eq!(order("--backs separate"), "df bf bf xf db ");
    assert_eq!(order("--backs fold"), "df bf bf xf ");
    assert!(desk.pdf("game").pages[3].paths.is_empty());
    assert_eq!(desk.json("info game")["sheets"], 4);
}

#[test]
fn fitted_paper_and_pictures_give_one_for_each_face() {
    let desk = base(2, "");
    let pdf = desk.pdf("game --paper fit");
    assert_eq!(pdf.pages.len(), 4);
    assert_near(
        &[pdf.pages[1].trim.width(), pdf.pages[1].trim.height()],
        &[63.0, 88.0],
        0.001,
    );
    desk.write("out/keep", "");
    desk.ok("build game -o out/a.png --dpi 20");
    assert_eq!(
        desk.names("out"),
        [
            "a-d-001-back.png",
            "a-d-001-front.png",
            "a-d-002-back.png",
            "a-d-002-front.png",
            "keep"
        ]
    );
}

#[test]
fn generated_bleed_leaves_the_trimmed_picture_as_it_is() {
    let color = |x: i32, y: i32| {
        [
            (x / 3).clamp(0, 255) as u8,
            (y / 5).clamp(0, 255) as u8,
            if (x / 75 + y / 75) % 2 == 0 { 255 } else { 0 },
            255,
        ]
    };
    let desk = Desk::with("[deck.d]\nfront = [{ kind = 'image', file = 'plain.png' }]");
    desk.write(
        "plain.png",
        picture(ImageFormat::Png, 300, 420, |x, y| {
            color(x as i32 * 5 / 2, y as i32 * 5 / 2)
        }),
    );
    desk.write(
        "bled.png",
        picture(ImageFormat::Png, 330, 450, |x, y| {
            color((x as i32 - 15) * 5 / 2, (y as i32 - 15) * 5 / 2)
        }),
    );
    let made = View::of_layout(&desk, "game");
    let own = View::of_layout(
        &desk,
        "game --set deck.d.front.1.file=bled.png --set deck.d.front.1.own-bleed=1/8in",
    );
    for (x, y) in
        (0..63).flat_map(|x| (0..88).map(move |y| (f64::from(x) + 0.3, f64::from(y) + 0.3)))
    {
        assert!(own.could_be(x, y, made.at(x, y)), "{x} {y}");
    }
    made.expect(&[
        (-2.5, 30.0, made.at(2.5, 30.0)),
        (66.0, 91.4, made.at(61.0, 86.4)),
        (-3.5, 30.0, PAPER),
    ]);
    assert_eq!(desk.pdf("game").all("Subtype", "Image").len(), 1);
}

#[test]
fn each_face_and_image_is_stored_once() {
    let desk = Desk::with(
        "[deck.d]\ncombine = { a = [1, 2, 3] }\ncopies = 40\nfront = [{ kind = 'image', file = 'a.jpg' }, { kind = 'text', text = '{a}' }]\nback = [{ kind = 'rect', fill = 'red' }]",
    );
    desk.write("a.jpg", crate::pixels::halves(ImageFormat::Jpeg));
    let pdf = desk.pdf("game --marks none");
    assert_eq!(
        (
            pdf.all("Subtype", "Form").len(),
            pdf.all("Subtype", "Image").len()
        ),
        (4, 1)
    );
}
