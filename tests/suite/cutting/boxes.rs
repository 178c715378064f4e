//! Boxes, folded up from their cutter files.

use kurbo::{Point, Shape, Vec2};
use serde_json::Value;

use super::folding::{Folded, Spot, extent, share_covered};
use super::plan::{Plan, build};
use crate::dice::Dice;
use crate::reader::Page;
use crate::support::{Desk, assert_close, assert_near, assert_says, list, numbers, texts_of};

/// Each face, with the wall that it must be on, and the ways that its text must run and stand.
const FACES: [(&str, (usize, usize), Spot, Spot); 6] = [
    ("FR", (2, 0), [1.0, 0.0, 0.0], [0.0, -1.0, 0.0]),
    ("BA", (2, 1), [-1.0, 0.0, 0.0], [0.0, -1.0, 0.0]),
    ("LE", (0, 0), [0.0, 0.0, -1.0], [0.0, -1.0, 0.0]),
    ("RI", (0, 1), [0.0, 0.0, 1.0], [0.0, -1.0, 0.0]),
    ("TO", (1, 0), [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]),
    ("BO", (1, 1), [1.0, 0.0, 0.0], [0.0, 0.0, -1.0]),
];

fn named_faces(keys: &str) -> Desk {
    let mut layout = format!("[box.b]\n{keys}\n");
    for face in ["front", "back", "left", "right", "top", "bottom"] {
        let text = face[..2].to_uppercase();
        layout += &format!("{face} = [{{ kind = 'text', text = '{text}', font-size = '7pt' }}]\n");
    }
    Desk::with(&layout)
}

fn inside_key([width, height, depth]: [f64; 3]) -> String {
    format!("inside = ['{width}mm', '{height}mm', '{depth}mm']")
}

/// Where a text starts, and the way that it runs on the page.
fn baseline(page: &Page, words: &str) -> (Point, Vec2) {
    let run = page.texts.iter().find(|run| run.text.starts_with(words));
    let glyph = &run.unwrap().glyphs[0];
    (glyph.start, glyph.end - glyph.start)
}

fn start_of(page: &Page, words: &str) -> Point {
    baseline(page, words).0
}

fn assert_fills(spots: &[Spot], inside: [f64; 3]) {
    let [low, high] = extent(spots);
    assert_near(
        &[0, 1, 2].map(|axis| high[axis] - low[axis]),
        &inside,
        0.002,
    );
}

fn assert_upright(folded: &Folded, page: &Page, faces: &[(&str, (usize, usize), Spot, Spot)]) {
    let corners = extent(&folded.spots());

    for (words, (axis, end), along, up) in faces {
        let (start, direction) = baseline(page, words);
        assert_close(
            folded.spot(start).unwrap()[*axis],
            corners[*end][*axis],
            0.002,
        );
        assert_near(&folded.heading(start, direction), along, 0.002);
        assert_near(&folded.heading(start, -direction.turn_90()), up, 0.002);
    }
}

#[test]
fn a_tuck_box_closes_round_its_inside_with_every_face_upright() {
    let mut dice = Dice(18);

    for _ in 0..4 {
        let inside = [
            dice.between(20.0, 45.0),
            dice.between(20.0, 50.0),
            dice.between(6.0, 30.0),
        ]
        .map(f64::round);
        let (pdf, plans) = build(&named_faces(&inside_key(inside)), "--orientation portrait");
        let folded = Folded::new(&plans[0], start_of(&pdf.pages[0], "FR"));
        let spots = folded.spots();

        assert_fills(&spots, inside);
        assert_upright(&folded, &pdf.pages[0], &FACES);
        for (_, (axis, end), ..) in FACES {
            // Even the thumb notch has the tuck flap behind it.
            assert_close(share_covered(&spots, axis, end), 1.0, 1e-9);
        }

        let glue = folded.spot(start_of(&pdf.pages[0], "Glue A")).unwrap();
        assert_close(glue[0], extent(&spots)[0][0], 0.002);
    }
}

#[test]
fn a_lid_goes_over_its_base_and_shows_five_faces() {
    let desk = named_faces(&format!(
        "kind = 'two-piece'\nboard-thickness = '1mm'\n{}",
        inside_key([40.0, 50.0, 15.0])
    ));
    let (pdf, plans) = build(&desk, "");
    let page = &pdf.pages[0];
    let [lid, base] = ["FR", "BA"].map(|words| Folded::new(&plans[0], start_of(page, words)));

    for (tray, inside) in [(&lid, [42.6, 52.6]), (&base, [40.0, 50.0])] {
        let spots = tray.spots();
        let [low, high] = extent(&spots);
        assert_near(&[high[0] - low[0], high[1] - low[1]], &inside, 0.002);
        assert_close(high[2], 15.0, 0.25);

        for (axis, end) in [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0)] {
            assert_close(share_covered(&spots, axis, end), 1.0, 1e-9);
        }
    }
    let on_lid: Vec<_> = FACES.into_iter().filter(|face| face.0 != "BA").collect();
    assert_upright(&lid, page, &on_lid);
}

fn the_box(desk: &Desk, flags: &str) -> Value {
    let answer = desk.json(&format!("info game {flags}"));
    list(&answer["components"])
        .iter()
        .find(|one| one["kind"] == "box")
        .unwrap()
        .clone()
}

#[test]
fn a_box_follows_the_decks_that_it_holds() {
    let desk = Desk::with(
        "[box.b]\nholds = ['a', 'wide']\n[deck.a]\ncount = 10\ncopies = 3\n[deck.wide]\nsize = ['95mm', '50mm']\ncount = 5",
    );
    let inside = |flags| numbers(&the_box(&desk, flags)["inside_mm"]);

    assert_near(&inside(""), &[64.5, 96.0, 35.0 * 0.33 + 1.0], 1e-6);
    assert_near(
        &inside("--only b --set deck.a.count=20"),
        &[64.5, 96.0, 65.0 * 0.33 + 1.0],
        1e-6,
    );
    assert_near(
        &inside("--set box.b.card-thickness=1mm --set box.b.clearance=0"),
        &[63.5, 95.0, 35.0],
        1e-6,
    );
}

#[test]
fn cards_that_a_text_goes_on_to_count_too() {
    let desk = Desk::with(&format!(
        "[deck.a]\nfront = [{{ kind = 'text', text = '{}', overflow = 'next-card' }}]\n[box.b]\nholds = 'a'",
        "word ".repeat(600)
    ));
    let cards = desk.json("info game")["components"][0]["pieces"]
        .as_f64()
        .unwrap();

    assert!(cards > 2.0);
    assert_close(
        numbers(&the_box(&desk, "")["inside_mm"])[2],
        cards * 0.33 + 1.0,
        1e-6,
    );
}

fn total_area(plans: &[Plan]) -> f64 {
    plans
        .iter()
        .flat_map(|plan| &plan.cuts)
        .map(|cut| cut.area())
        .sum()
}

#[test]
fn a_box_that_is_too_large_is_parted_at_a_fold_and_gains_only_a_glue_flap() {
    let desk = named_faces(&inside_key([90.0, 120.0, 50.0]));
    let (_, whole) = build(&desk, "--paper A2");
    let (pdf, parts) = build(&desk, "--orientation portrait");
    let count = |plans: &[Plan]| plans.iter().map(|plan| plan.folds.len()).sum::<usize>();

    assert_eq!((whole.len(), parts.len()), (1, 2));
    assert_eq!(count(&parts), count(&whole));
    // The flap is 12 mm deep, starts 0.5 mm in from each end, and slants by 3 mm.
    assert_close(
        total_area(&parts) - total_area(&whole),
        12.0 * (119.0 + 113.0) / 2.0,
        0.01,
    );
    assert_says(
        &pdf.page_texts().concat(),
        &["Glue B", "flap B behind the front's right edge"],
    );
    assert_eq!(
        texts_of(&desk.json("info game")["notes"], "code"),
        ["split-box"]
    );

    // Folded, the flap lies in the plane that the front has in the whole box.
    let page = pdf
        .pages
        .iter()
        .position(|page| page.text().contains("RI"))
        .unwrap();
    let (start, along) = baseline(&pdf.pages[page], "RI");
    let folded = Folded::new(&parts[page], start);
    let flap = folded.spot(start_of(&pdf.pages[page], "Glue B")).unwrap();
    let to_flap = Point::new(flap[0], flap[1]) - start;
    assert!(flap[2] > 0.0 && (-25.0..-20.0).contains(&to_flap.dot(along.normalize())));
}

#[test]
fn the_sheet_gives_the_steps_in_order_and_off_the_box() {
    let (pdf, plans) = build(&named_faces(&inside_key([64.5, 89.9, 19.0])), "");
    let text = pdf.pages[0].text();
    let positions =
        ["1. Score", "2. Cut", "3. Fold", "4. Glue"].map(|step| text.find(step).unwrap());

    assert!(positions.is_sorted());
    assert!(
        !plans[0].cuts[0]
            .path()
            .contains(start_of(&pdf.pages[0], "1. Score"))
    );
}

#[test]
fn each_mistake_in_a_box_is_named() {
    for (keys, words) in [
        ("", "has no size"),
        ("holds = 'spels'", "spells"),
        (
            "holds = 'spells'\ninside = ['1in', '1in', '1in']",
            "both give the size",
        ),
        ("inside = ['1in', '1in', '0.2mm']", "too small"),
        (
            "inside = ['300mm', '300mm', '1in']",
            "parted only at its folds",
        ),
        ("kind = 'tin'", "two-piece"),
    ] {
        let message = Desk::with(&format!("[deck.spells]\n[box.b]\n{keys}")).fails("build game");
        assert_says(&message, &[words, "game.toml:"]);
    }
}

#[test]
fn a_shop_gets_the_whole_net_or_says_that_it_takes_none() {
    let desk = Desk::with(
        "[deck.a]\ncount = 50\n[box.b]\nholds = 'a'\nbackground = 'tan'\nfront = [{ kind = 'rect', fill = 'red' }]",
    );
    let notes = |shop| {
        texts_of(
            &desk.json(&format!("build game --strict --for {shop}"))["notes"],
            "code",
        )
    };

    assert_eq!(notes("pdfx4"), ["no-die-line"]);
    assert!(notes("longpack").is_empty());
    assert_eq!(notes("game-crafter"), ["not-sold"]);
}

#[test]
fn a_net_holds_together_whatever_its_measures() {
    let mut dice = Dice(180);
    let mut layout = String::new();

    for number in 0..120 {
        let inside = [0; 3].map(|_| 1.0 + dice.between(0.0, 10.0).powi(2));
        let kind = dice.pick(&["tuck", "two-piece"]);
        layout += &format!("[box.b{number}]\nkind = '{kind}'\n{}\n", inside_key(inside));
    }
    assert_eq!(
        list(&Desk::with(&layout).json("info game --marks none")["components"]).len(),
        120
    );
}

#[test]
fn the_sides_can_be_read_like_the_spine_of_a_book() {
    for (way, down) in [("down", 1.0), ("up", -1.0)] {
        let desk = named_faces(&format!(
            "{}\nread-sides = '{way}'",
            inside_key([60.0, 90.0, 20.0])
        ));
        let page = desk.first_page("game --paper fit");
        let across = baseline(&page, "FR").1.normalize();

        for side in ["LE", "RI"] {
            let heading = baseline(&page, side).1.normalize();
            assert_close(across.cross(heading), down, 1e-3);
        }
    }
}

#[test]
fn the_thumb_notch_has_a_size_and_can_be_left_out() {
    let desk = Desk::with(&format!(
        "[box.b]\n{}\nfront = [{{ kind = 'text', text = 'Title', y = '9mm', align = 'center' }}]",
        inside_key([60.0, 90.0, 20.0])
    ));
    assert_eq!(desk.warnings("game"), [""; 0]);

    let errors = desk.fails("build game --strict --set box.b.notch=30mm");
    assert_says(
        &errors,
        &["the thumb notch cuts into this text", "15 mm deep"],
    );
    assert_eq!(
        desk.warnings("game --set box.b.notch=0 --set box.b.front.1.y=2mm"),
        [""; 0]
    );
    assert_says(
        &desk.fails("build game --set box.b.notch=50mm"),
        &["at most 36 mm"],
    );
}
