//! Boards from existing artwork, and `tile`.

use lopdf::{Document, Object, Stream, dictionary};

use crate::boards::desk;
use crate::pixels::{BLUE, PAPER, RED, View, halves};
use crate::reader::Pdf;
use crate::support::{Desk, assert_near, assert_says, numbers};

/// Two pages of 20 × 10 in, cropped to their left 10 × 5 in. The first has its top left quarter red, and the
/// second is blue.
fn poster(rotate: i64) -> Document {
    let mut pdf = Document::with_version("1.5");
    let tree = pdf.new_object_id();
    let kids =
        [
            "1 0 0 rg 72 252 360 180 re f 0 g 900 0 99 99 re f",
            "0 0 1 rg 0 0 1440 720 re f",
        ]
        .map(|content| {
            let content = pdf.add_object(Stream::new(dictionary! {}, content.into()));
            Object::from(pdf.add_object(
                dictionary! { "Type" => "Page", "Parent" => tree, "Contents" => content },
            ))
        });
    let corners = |numbers: [i64; 4]| numbers.map(Object::from).to_vec();
    let pages = dictionary! {
        "Type" => "Pages", "Count" => 2, "Kids" => kids.to_vec(), "Rotate" => rotate,
        "MediaBox" => corners([0, 0, 1440, 720]), "CropBox" => corners([72, 72, 792, 432]),
    };
    pdf.objects.insert(tree, pages.into());
    let root = pdf.add_object(dictionary! { "Type" => "Catalog", "Pages" => tree });
    pdf.trailer.set("Root", root);
    pdf
}

fn size(answer: &serde_json::Value) -> Vec<f64> {
    ["width_mm", "height_mm"]
        .map(|side| answer["components"][0][side].as_f64().unwrap())
        .into()
}

#[test]
fn a_pdf_keeps_its_size_crop_and_rotation_and_stays_vectors() {
    let desk = Desk::new();
    for (rotate, (width, height), (x, y)) in [
        (0, (254.0, 127.0), (0.25, 0.25)),
        (90, (127.0, 254.0), (0.75, 0.25)),
        (180, (254.0, 127.0), (0.75, 0.75)),
        (270, (127.0, 254.0), (0.25, 0.75)),
    ] {
        poster(rotate).save(desk.path("a {b}.pdf")).unwrap();
        assert_near(&size(&desk.json("tile a~{b}.pdf")), &[width, height], 0.001);
        let pdf = Pdf::new(desk.read("a {b}-tiled.pdf"));
        assert!(pdf.all("Subtype", "Image").is_empty());
        desk.ok("tile a~{b}.pdf -o a.svg");
        for view in [
            View::of_page(&pdf, 0, 1.0),
            View::of_svg(&desk.read("a.svg"), 1.0),
        ] {
            view.expect(&[
                (x * width, y * height, RED),
                ((1.0 - x) * width, y * height, PAPER),
                (x * width, (1.0 - y) * height, PAPER),
            ]);
        }
    }
    assert_eq!(
        desk.json("tile a~{b}.pdf")["warnings"][0]["code"],
        "more-pages"
    );
    desk.ok("tile a~{b}.pdf --page 2 -o two.pdf");
    View::of_page(&Pdf::new(desk.read("two.pdf")), 0, 1.0).expect(&[(50.0, 50.0, BLUE)]);
}

#[test]
fn an_encrypted_or_damaged_pdf_is_refused() {
    let (desk, mut pdf) = (Desk::new(), poster(0));
    pdf.save(desk.path("a.pdf")).unwrap();
    desk.write("cut.pdf", &desk.read("a.pdf")[..300]);
    assert_says(&desk.fails("tile cut.pdf"), &["cut.pdf is damaged"]);
    assert_says(&desk.fails("tile a.pdf --page 3"), &["2 pages"]);
    pdf.trailer
        .set("ID", vec![Object::string_literal("0123456789abcdef"); 2]);
    let permissions = lopdf::Permissions::default();
    let lock = lopdf::EncryptionVersion::V2 {
        document: &pdf,
        owner_password: "a",
        user_password: "",
        key_length: 128,
        permissions,
    };
    pdf.encrypt(&lock.try_into().unwrap()).unwrap();
    pdf.save(desk.path("a.pdf")).unwrap();
    assert_says(&desk.fails("tile a.pdf"), &["a.pdf is encrypted"]);
}

#[test]
fn an_svg_has_its_own_size_and_a_bare_bitmap_needs_one() {
    let desk = Desk::new();
    desk.write("a.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='50cm' height='10in' viewBox='0 0 5 2.54'><circle r='2'/></svg>");
    assert_near(&size(&desk.json("tile a.svg")), &[500.0, 254.0], 0.001);
    desk.write("b.png", halves(image::ImageFormat::Png));
    assert_says(&desk.fails("tile b.png"), &["--width"]);
    assert_near(
        &size(&desk.json("tile b.png --width 60cm")),
        &[600.0, 300.0],
        0.001,
    );
    assert_eq!(
        Pdf::new(desk.read("b-tiled.pdf"))
            .all("Subtype", "Image")
            .len(),
        1
    );
    assert_says(
        &desk.fails("tile b.png --width 60cm -o b.png"),
        &["one of the inputs"],
    );
}

#[test]
fn a_grid_lies_over_artwork_at_its_offset() {
    let desk = desk(
        "width = '100mm'; height = '50mm'; offset = ['7mm', '3mm']; grid = 'square'; side = '10mm'; rows = 4; columns = 9",
    );
    assert_eq!(
        (
            size(&desk.json("info game")),
            numbers(&desk.json("cells game")[0]["center_mm"])
        ),
        (vec![100.0, 50.0], vec![12.0, 8.0])
    );
    assert_eq!(desk.warnings("game --set board.b.rows=5"), ["off-piece"]);
}
