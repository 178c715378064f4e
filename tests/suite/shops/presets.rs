//! How each shop that takes PDFs has its pages ordered and split, and shops of a layout's own.

use std::fs;

use crate::fixtures::CARDS;
use crate::reader::{Pdf, follow, sides};
use crate::support::{Desk, assert_close, assert_near, assert_says, list, project, string};

/// Settings for the home printer, which a shop must ignore, and a board that folds.
const BESIDE_THE_CARDS: &str = "
    [print]
    paper = 'A3'
    backs = 'none'

    [board.b]
    grid = 'none'
    width = '200mm'
    height = '100mm'
    panels = [2, 1]
";

/// One of the files that a shop is sent.
struct ShopFile {
    name: String,
    pdf: Pdf,
}

impl ShopFile {
    /// The name, and then the text of each page.
    fn contents(&self) -> String {
        format!("{}: {}", self.name, self.pdf.page_texts().join(" "))
    }
}

/// The files of three poker cards and a board for a shop. Each must pass that shop's own check.
#[track_caller]
fn checked_files(shop: &str) -> Vec<ShopFile> {
    let desk = Desk::with(&[CARDS, BESIDE_THE_CARDS].concat());
    let answer = desk.json(&format!("build game --set deck.d.size=poker --for {shop}"));

    let mut files = Vec::new();
    for name in list(&answer["files"]).iter().map(string) {
        desk.ok(&format!("check {name} --for {shop}"));
        files.push(ShopFile {
            name: name.replace('\\', "/"),
            pdf: desk.read_pdf(name),
        });
    }
    files
}

#[test]
fn drivethrucards_gets_each_back_before_its_front_on_a_page_of_its_size() {
    let files = checked_files("drivethrucards");

    assert_eq!(files.len(), 1);
    assert_eq!(
        files[0].contents(),
        "game-drivethrucards/d.pdf: Back Imp Back Imp Back Orc"
    );

    let media = files[0].pdf.raw_box(0, "MediaBox");
    assert_near(&media, &[0.0, 0.0, 2.75 * 72.0, 3.75 * 72.0], 0.001);
}

#[test]
fn meinspiel_gets_fronts_and_backs_in_files_of_their_own() {
    let files = checked_files("meinspiel");

    assert_eq!(
        files[0].contents(),
        "game-meinspiel/d-fronts.pdf: Imp Imp Orc"
    );
    assert_eq!(
        files[1].contents(),
        "game-meinspiel/d-backs.pdf: Back Back Back"
    );
}

#[test]
fn longpack_gets_a_shared_back_once_and_a_board_with_its_wrap_and_die_line() {
    let files = checked_files("longpack");

    assert_eq!(files[0].contents(), "game-longpack/d.pdf: Imp Imp Orc Back");

    let board = &files[1].pdf;
    let trim = sides(board.pages[0].trim);
    assert_near(&trim, &[20.0, 20.0, 220.0, 120.0], 0.001);

    let keys = ["Resources", "ColorSpace", "Die"];
    let separation = follow(&board.document, board.page_dictionary(0), &keys).unwrap();
    let spot_colour = separation.as_array().unwrap()[1].as_name().unwrap();
    assert_eq!(spot_colour, b"die-cut");
}

#[test]
fn a_shops_die_line_stays_on_imposed_sheets() {
    let desk = Desk::with(
        "
        [deck.d]
        front = [{ kind = 'rect', fill = 'blue' }]
        ",
    );

    let pdf = desk.pdf("game --for longpack --paper A4");

    assert!(pdf.holds_bytes(b"/die-cut"));
}

#[test]
fn panda_gets_a_board_with_18_mm_to_wrap() {
    let files = checked_files("panda");

    assert_close(files[1].pdf.pages[0].trim.x0, 18.0, 0.001);
}

#[test]
fn mbprint_gets_text_as_outlines() {
    let files = checked_files("mbprint");

    assert!(files[0].pdf.all("Type", "Font").is_empty());
}

#[test]
fn plain_pdfx_is_one_file() {
    assert_eq!(checked_files("pdfx4").len(), 1);
    assert_eq!(checked_files("pdfx1a").len(), 1);
}

/// Cards for a shop that the layout describes, with a profile of its own.
fn corner_shop() -> Desk {
    let shop = "
        [print]
        for = 'corner'

        [shop.corner]
        extends = 'pdfx1a'
        bleed = '5mm'
        crop-marks = false
        profile = 'my.icc'
    ";
    let profile = fs::read(project("src/base/color/icc/swop.icc")).unwrap();

    let desk = Desk::with(&[CARDS, shop].concat());
    desk.write("my.icc", profile);
    desk
}

/// The ICC profile in the file's first output intent.
fn output_profile(pdf: &Pdf) -> Vec<u8> {
    let intents = pdf.get(&["Root", "OutputIntents"]).unwrap();
    let intent = intents.as_array().unwrap()[0].as_dict().unwrap();
    let profile = follow(&pdf.document, intent, &["DestOutputProfile"]).unwrap();
    profile.as_stream().unwrap().decompressed_content().unwrap()
}

#[test]
fn a_layout_can_extend_a_preset_with_its_own_bleed_and_profile() {
    let desk = corner_shop();

    let pdf = desk.pdf("game");

    assert_near(&sides(pdf.pages[0].trim), &[5.0, 5.0, 68.0, 93.0], 0.001);
    assert!(output_profile(&pdf) == desk.read("my.icc"));
    desk.ok("check out.pdf --for corner --layout game");
}

#[test]
fn for_home_wins_over_the_layouts_shop() {
    assert_eq!(corner_shop().pdf("game --for home").pages.len(), 2);
}

#[test]
fn a_file_that_is_no_profile_is_an_error_with_its_place() {
    let desk = corner_shop();
    desk.write("my.icc", "nonsense");

    let errors = desk.fails("build game");

    let place = desk.place_of("my.icc");
    assert_says(&errors, &["not a CMYK printer's ICC profile", &place]);
}
