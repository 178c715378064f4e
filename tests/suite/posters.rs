//! Boards from existing artwork, and `tile`.

use image::ImageFormat;
use kurbo::Size;
use lopdf::{Document, Object, Stream, dictionary};

use crate::fixtures::board;
use crate::pixels::{BLUE, PAPER, RED, View, halves};
use crate::support::{Desk, assert_near, assert_says, component_size, numbers};

/// Two pages of 20 × 10 in, cropped to their left 10 × 5 in and turned by `rotation` degrees. The
/// first has its top left quarter red, and the second is blue.
fn poster(rotation: i64) -> Document {
    let mut pdf = Document::with_version("1.5");
    let tree_id = pdf.new_object_id();

    let red_quarter = "1 0 0 rg 72 252 360 180 re f 0 g 900 0 99 99 re f";
    let all_blue = "0 0 1 rg 0 0 1440 720 re f";
    let mut pages: Vec<Object> = Vec::new();
    for content in [red_quarter, all_blue] {
        let content_id = pdf.add_object(Stream::new(dictionary! {}, content.into()));
        let page = dictionary! { "Type" => "Page", "Parent" => tree_id, "Contents" => content_id };
        pages.push(pdf.add_object(page).into());
    }

    let tree = dictionary! {
        "Type" => "Pages",
        "Count" => 2,
        "Kids" => pages,
        "Rotate" => rotation,
        "MediaBox" => [0, 0, 1440, 720].map(Object::from).to_vec(),
        "CropBox" => [72, 72, 792, 432].map(Object::from).to_vec(),
    };
    pdf.objects.insert(tree_id, tree.into());

    let catalog_id = pdf.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree_id });
    pdf.trailer.set("Root", catalog_id);
    pdf
}

/// A desk with `pdf` as `a.pdf`.
fn desk_with_pdf(mut pdf: Document) -> Desk {
    let desk = Desk::new();
    pdf.save(desk.path("a.pdf")).unwrap();
    desk
}

#[test]
fn a_pdf_keeps_its_size_crop_and_rotation_and_stays_vectors() {
    let desk = Desk::new();
    let wide = Size::new(254.0, 127.0);
    let tall = Size::new(127.0, 254.0);

    // Each rotation has the x and y of the middle of the red quarter.
    let cases = [
        (0, wide, 63.5, 31.75),
        (90, tall, 95.25, 63.5),
        (180, wide, 190.5, 95.25),
        (270, tall, 31.75, 190.5),
    ];

    for (rotation, Size { width, height }, x, y) in cases {
        // The braces in the name must not be taken for a template.
        poster(rotation).save(desk.path("a {b}.pdf")).unwrap();

        let answer = desk.json("tile a~{b}.pdf");
        desk.ok("tile a~{b}.pdf -o a.svg");

        let pdf = desk.read_pdf("a {b}-tiled.pdf");
        assert_near(&component_size(&answer), &[width, height], 0.001);
        assert_eq!(pdf.stored_images(), 0);

        let spots = [(x, y, RED), (width - x, y, PAPER), (x, height - y, PAPER)];
        View::of_page(&pdf, 0, 1.0).expect(&spots);
        View::of_svg(&desk.read("a.svg"), 1.0).expect(&spots);
    }
}

#[test]
fn a_pdf_with_more_pages_than_the_one_tiled_warns() {
    let answer = desk_with_pdf(poster(270)).json("tile a.pdf");

    assert_eq!(answer["warnings"][0]["code"], "more-pages");
}

#[test]
fn another_page_of_a_pdf_can_be_tiled() {
    let desk = desk_with_pdf(poster(270));

    desk.ok("tile a.pdf --page 2 -o two.pdf");

    View::of_page(&desk.read_pdf("two.pdf"), 0, 1.0).expect(&[(50.0, 50.0, BLUE)]);
}

#[test]
fn a_page_past_the_last_is_refused() {
    let errors = desk_with_pdf(poster(0)).fails("tile a.pdf --page 3");

    assert_says(&errors, &["2 pages"]);
}

#[test]
fn a_damaged_pdf_is_refused() {
    let desk = desk_with_pdf(poster(0));
    desk.write("cut.pdf", &desk.read("a.pdf")[..300]);

    assert_says(&desk.fails("tile cut.pdf"), &["cut.pdf is damaged"]);
}

#[test]
fn an_svg_has_its_own_size() {
    let desk = Desk::new();
    let svg = "
        <svg xmlns='http://www.w3.org/2000/svg' width='50cm' height='10in' viewBox='0 0 5 2.54'>
            <circle r='2'/>
        </svg>
    ";
    desk.write("a.svg", svg.trim());

    let answer = desk.json("tile a.svg");

    assert_near(&component_size(&answer), &[500.0, 254.0], 0.001);
}

/// A desk with `b.png`, which is twice as wide as high and has no resolution.
fn desk_with_bitmap() -> Desk {
    let desk = Desk::new();
    desk.write("b.png", halves(ImageFormat::Png));
    desk
}

#[test]
fn a_bare_bitmap_needs_a_size() {
    assert_says(&desk_with_bitmap().fails("tile b.png"), &["--width"]);
}

#[test]
fn a_bitmap_keeps_its_proportions_and_is_stored_once_for_all_sheets() {
    let desk = desk_with_bitmap();

    let answer = desk.json("tile b.png --width 60cm");

    assert_near(&component_size(&answer), &[600.0, 300.0], 0.001);
    assert_eq!(desk.read_pdf("b-tiled.pdf").stored_images(), 1);
}

#[test]
fn tile_does_not_write_over_its_picture() {
    let errors = desk_with_bitmap().fails("tile b.png --width 60cm -o b.png");

    assert_says(&errors, &["one of the inputs"]);
}

/// A board of a fixed size, with a grid that starts inside it.
fn offset_grid() -> Desk {
    board(
        "
        width = '100mm'
        height = '50mm'
        offset = ['7mm', '3mm']
        grid = 'square'
        side = '10mm'
        rows = 4
        columns = 9
        ",
    )
}

#[test]
fn a_grid_lies_over_artwork_at_its_offset() {
    let desk = offset_grid();

    let info = desk.json("info game");
    let cells = desk.json("cells game");

    assert_eq!(component_size(&info), [100.0, 50.0]);
    assert_eq!(numbers(&cells[0]["center_mm"]), [12.0, 8.0]);
}

#[test]
fn a_grid_that_runs_off_its_board_warns() {
    let warnings = offset_grid().warnings("game --set board.b.rows=5");

    assert_eq!(warnings, ["off-piece"]);
}
