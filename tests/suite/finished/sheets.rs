//! `cards FILE.pdf`, and the key `slice`, on PDFs that are written here operator by operator.

use lopdf::{Document, Object, Stream, dictionary};

use super::{faces, middles};
use crate::dice::Dice;
use crate::fixtures::numbered_cards;
use crate::pixels::{BLACK, PAPER, View};
use crate::support::{Desk, assert_near, assert_says, component_size};

const A4: [f64; 2] = [210.0, 297.0];

/// A colour of its own for each number.
fn color(number: usize) -> [u8; 3] {
    [number % 4, number / 4 % 4, number / 16].map(|step| step as u8 * 60 + 15)
}

/// Cards of 63 × 88 mm in rows of three, each with a black spot near its top left corner.
fn page(numbers: &[usize], [left, top]: [f64; 2], gap: f64) -> String {
    let mut content = String::new();
    for (slot, &number) in numbers
        .iter()
        .enumerate()
        .filter(|(_, number)| **number > 0)
    {
        let (x, y) = (
            left + (slot % 3) as f64 * (63.0 + gap),
            top + (slot / 3) as f64 * (88.0 + gap),
        );
        let [red, green, blue] = color(number).map(|level| f64::from(level) / 255.0);
        content += &format!(
            "{red} {green} {blue} rg {x} {y} 63 88 re f 0 g {} {} 6 6 re f\n",
            x + 7.0,
            y + 7.0
        );
    }
    content
}

fn centered(numbers: &[usize]) -> String {
    page(numbers, [10.5, 16.5], 0.0)
}

/// A desk with `s.pdf`, whose pages are drawn in millimetres from the top left.
fn desk_with(pages: &[String]) -> Desk {
    let scale = 72.0 / 25.4;
    let mut pdf = Document::with_version("1.4");
    let tree = pdf.new_object_id();
    let mut kids: Vec<Object> = Vec::new();
    for content in pages {
        let content = format!("{scale} 0 0 -{scale} 0 {} cm {content}", A4[1] * scale);
        let content = pdf.add_object(Stream::new(dictionary! {}, content.into_bytes()));
        let media: Vec<Object> = [0.0, 0.0, A4[0] * scale, A4[1] * scale]
            .map(Object::from)
            .into();
        kids.push(pdf.add_object(dictionary! { "Type" => "Page", "Parent" => tree, "MediaBox" => media, "Contents" => content }).into());
    }
    pdf.set_object(
        tree,
        dictionary! { "Type" => "Pages", "Count" => kids.len() as i64, "Kids" => kids },
    );
    let catalog = pdf.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
    pdf.trailer.set("Root", catalog);
    let desk = Desk::new();
    pdf.save(desk.path("s.pdf")).unwrap();
    desk
}

#[test]
fn no_neighbour_shows_in_a_bleed_and_all_stays_vectors() {
    let desk = desk_with(&[centered(&[1, 2, 3, 4, 5, 6, 7, 8, 9])]);

    let middle = &faces(&desk, "s.pdf --cards 5")[0];
    for x in [-2.5, -0.3, 30.0, 63.3, 65.5] {
        middle.expect(&[-2.5, -0.3, 44.0, 88.3, 90.5].map(|y| (x, y, color(5))));
    }
    middle.expect(&[(10.0, 10.0, BLACK), (6.0, 10.0, color(5))]);
    desk.ok("cards s.pdf --gap 6mm");
    assert_eq!(desk.json("check s-cards.pdf")["images"], 0);
}

#[test]
fn mirrored_backs_are_matched_and_empty_slots_skipped() {
    let desk = desk_with(&[centered(&[1, 2, 3, 4]), centered(&[13, 12, 11, 0, 0, 14])]);

    assert_eq!(
        middles(&faces(&desk, "s.pdf --rows 3 --size euro-poker")),
        [1, 11, 2, 12, 3, 13, 4, 14].map(color)
    );
    assert_eq!(
        middles(&faces(&desk, "s.pdf")),
        [1, 11, 2, 12, 3, 13, 4, 14].map(color)
    );
    assert_eq!(faces(&desk, "s.pdf --source-backs none").len(), 8);
    assert_eq!(
        faces(&desk, "s.pdf --rows 3 --size euro-poker --keep-empty").len(),
        18
    );
}

#[test]
fn backs_that_are_all_alike_are_found_wherever_they_are() {
    let (first, second, backs) = (
        centered(&[1, 2, 3, 4, 5, 6, 7, 8, 9]),
        centered(&[10, 11, 12, 13, 14, 15, 16, 17, 18]),
        centered(&[30; 9]),
    );
    for (pages, words, count) in [
        (
            vec![&first, &backs, &second, &backs],
            "every second page",
            18,
        ),
        (vec![&first, &second, &backs, &backs], "second half", 18),
        (vec![&first, &second, &backs], "the last page", 18),
        (vec![&first, &second], "no page seems", 18),
    ] {
        let answer = desk_with(&pages.into_iter().cloned().collect::<Vec<_>>()).json("cards s.pdf");
        assert_says(&answer["decisions"].to_string(), &[words]);
        assert_eq!(answer["components"][0]["pieces"], count);
    }
}

#[test]
fn a_flip_on_the_short_edge_has_the_backs_upside_down() {
    let desk = desk_with(&[centered(&[1]), centered(&[0, 0, 0, 0, 0, 0, 11])]);

    let faces = faces(&desk, "s.pdf --size euro-poker --rows 3 --columns 3");
    faces[1].expect(&[(53.0, 78.0, BLACK), (10.0, 10.0, color(11))]);
}

#[test]
fn a_block_off_centre_with_gaps_is_found_and_rules_are_passed_over() {
    let text: String = (0..40)
        .map(|line| {
            format!(
                "20 {} m 190 {0} l 191 {0}.5 l 20 {0}.5 l 19 {0}.2 l f\n",
                20 + line * 6
            )
        })
        .collect();
    let desk = desk_with(&[text, page(&[1, 2, 3, 4, 5, 6], [5.0, 8.0], 2.0)]);

    let faces = faces(&desk, "s.pdf");
    assert_eq!(middles(&faces), [1, 2, 3, 4, 5, 6].map(color));
    faces[5].expect(&[
        (10.0, 10.0, BLACK),
        (6.0, 6.0, color(6)),
        (64.0, 89.0, color(6)),
    ]);
}

#[test]
fn our_own_sheets_and_pages_for_a_shop_can_be_laid_out_again() {
    let desk = numbered_cards(11);
    desk.ok("build game -o home.pdf");
    desk.ok("build game --for pdfx4 -o press.pdf");

    for file in ["home.pdf", "press.pdf --source-backs long-edge"] {
        let answer = desk.json(&format!("cards {file} --backs fold"));
        assert_near(&component_size(&answer), &[63.0, 88.0], 0.01);
        assert_eq!(answer["components"][0]["pieces"], 11, "{file}");
    }
}

#[test]
fn crop_marks_tell_an_unnamed_size_from_its_bleed() {
    let mut content = page(&[1, 2, 3, 4, 5, 6], [10.5, 16.5], 0.0) + "0.1 w ";
    for step in 0..3 {
        for x in [13.5, 70.5].map(|x| x + 63.0 * f64::from(step)) {
            content += &format!("{x} 10 m {x} 15 l S ");
        }
    }
    for y in [19.5, 101.5, 107.5, 189.5] {
        content += &format!("4 {y} m 9 {y} l S ");
    }
    assert_near(
        &component_size(&desk_with(&[content]).json("cards s.pdf")),
        &[57.0, 82.0],
        0.01,
    );
}

#[test]
fn a_cover_is_passed_over_and_a_page_off_the_grid_is_warned_of() {
    let cover = "0.5 g 0 0 210 297 re f".to_owned();
    let desk = desk_with(&[
        cover,
        centered(&[1, 2, 3, 4, 5, 6, 7, 8, 9]),
        page(&[1, 2, 3], [10.5, 60.0], 0.0),
    ]);

    let answer = desk.json("cards s.pdf");
    assert_says(&answer["decisions"].to_string(), &["passed over: 1."]);
    assert_says(&answer["warnings"].to_string(), &["on page 3"]);
}

#[test]
fn the_result_is_about_as_large_as_its_source() {
    let mut dice = Dice(7);
    let pixels: String = (0..200 * 280 * 3)
        .map(|_| format!("{:02x}", dice.whole(0, 255)))
        .collect();
    let desk = desk_with(&[format!(
        "189 0 0 264 10.5 16.5 cm BI /W 200 /H 280 /CS /RGB /BPC 8 /F /AHx ID {pixels}> EI"
    )]);

    desk.ok("cards s.pdf --size euro-poker --gap 6mm");
    assert!(desk.read("s-cards.pdf").len() < desk.read("s.pdf").len());
}

#[test]
fn a_slice_lies_under_the_elements_in_every_output() {
    let desk = desk_with(&[centered(&[1, 2])]);
    desk.write("game.toml", "[deck.d]\nsize = 'euro-poker'\nslice = { file = 's.pdf', rows = 3, columns = 3 }
         front = [{ kind = 'rect', fill = 'white', x = '40mm', y = '40mm', size = '9mm', when = { column = 2 } }]");
    let spots = [
        (10.0, 10.0, BLACK),
        (44.0, 44.0, PAPER),
        (1.0, 80.0, color(2)),
    ];

    View::of_layout(&desk, "game --cards 2").expect(&spots);
    desk.ok("build game --cards 2 -o a.svg");
    View::of_svg(&desk.read("a.svg"), 2.0).expect(&spots);
    desk.ok("build game --cards 2 -o a.png --dpi 50.8");
    View::of_png(&desk.read("a.png"), 2.0).expect(&spots);
    desk.ok("build game --for pdfx4 --strict -o press.pdf");
    desk.ok("check press.pdf");
    desk.ok("build game --ink low");
}

#[test]
fn each_mistake_in_a_slice_has_its_line_and_a_remedy() {
    let desk = desk_with(&[centered(&[1])]);
    for (keys, words) in [
        ("rows = 4", "do not lie within page 1"),
        ("pages = '1-3'", "no page 3"),
        ("pages = 'all'", "no page or range"),
        ("backs = 'long-edge'", "pair fronts and backs"),
        ("rows = 3, own-bleed = '1mm'", "half the gap"),
        ("rows = 1", "every slot"),
    ] {
        desk.write(
            "game.toml",
            format!("[deck.d]\nslice = {{ file = 's.pdf', {keys} }}"),
        );
        assert_says(&desk.fails("build game"), &["game.toml:2", words]);
    }
}
