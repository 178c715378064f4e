//! Pictures that are cropped and reduced, and artwork that is shared or flattened.

use image::ImageFormat;

use super::card::card;
use crate::dice::Dice;
use crate::fixtures::svg;
use crate::pixels::{BLUE, RED, View, picture};
use crate::reader::Pdf;
use crate::support::{Desk, assert_close, assert_says, texts_of};

/// A picture of 600 × 400 pixels: red on the left, blue on the right, and clear in its lowest quarter.
fn flag(format: ImageFormat) -> Vec<u8> {
    picture(format, 600, 400, |x, y| match (x < 300, y < 300) {
        (_, false) => [0, 255, 0, 0],
        (true, _) => [255, 0, 0, 255],
        (false, _) => [0, 0, 255, 255],
    })
}

fn card_with_flag(keys: &str, format: ImageFormat) -> Desk {
    let desk = card(&format!(
        "{{ kind = 'image', file = 'flag', x = '10mm', y = '10mm', {keys} }}"
    ));
    desk.write("flag", flag(format));
    desk
}

/// The width and height of the first image.
fn pixels(pdf: &Pdf) -> [i64; 2] {
    let image = pdf.all("Subtype", "Image")[0];
    [&b"Width"[..], b"Height"].map(|key| image.get(key).unwrap().as_i64().unwrap())
}

#[test]
fn a_picture_is_reduced_as_its_resolution_and_the_flag_say() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        for (width, flags, expected) in [
            ("1in", "--for pdfx4", [300, 200]),
            ("0.3in", "--for pdfx4", [90, 60]),
            ("1.5in", "--for pdfx4", [600, 400]),
            ("1.5in", "--for pdfx4 --image-dpi 300", [450, 300]),
            ("1in", "--for pdfx4 --image-dpi keep", [600, 400]),
            ("1in", "", [600, 400]),
            ("1in", "--image-dpi 150", [150, 100]),
        ] {
            let desk = card_with_flag(&format!("width = '{width}'"), format);

            assert_eq!(
                pixels(&desk.pdf(&format!("game {flags}"))),
                expected,
                "{width} {flags}"
            );
        }
    }
}

#[test]
fn the_summary_tells_of_a_reduction() {
    let desk = card_with_flag("width = '1in'", ImageFormat::Png);

    assert_says(
        &desk.ok("build game --for pdfx4"),
        &["Reduced 1 picture to 300", "image-dpi"],
    );
    assert_eq!(
        desk.json("build game --for pdfx4")["reduced_images"]["count"],
        1
    );
}

#[test]
fn a_cropped_picture_shows_the_same() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        let desk = card_with_flag(
            "size = '10mm', fit = 'cover', zoom = 2, focus = ['45%', '55%'], rotate = 30",
            format,
        );

        let smaller = desk.pdf("game --image-dpi 300");
        let [width, height] = pixels(&smaller);
        let unlike =
            View::of_page(&smaller, 0, 8.0).unlike(&View::of_page(&desk.pdf("game"), 0, 8.0));

        assert!((118..140).contains(&width) && (118..140).contains(&height));
        assert_close(unlike, 0.0, 0.0001);
    }
}

#[test]
fn hidden_colors_do_not_tint_a_reduced_picture() {
    let desk = card_with_flag("width = '0.7in'", ImageFormat::Png);

    let pdf = desk.pdf("game --image-dpi 100");
    let view = View::of_page(&pdf, 0, 8.0);

    assert!(
        view.image
            .pixels()
            .all(|pixel| pixel[1] <= pixel[0].max(pixel[2]).saturating_add(2))
    );
}

#[test]
fn a_reduction_at_home_reprints_nothing() {
    let desk = card_with_flag("width = '1in'", ImageFormat::Jpeg);
    desk.ok("build game -o old.pdf");

    assert_says(
        &desk.ok("build game --image-dpi 150 --since old.pdf"),
        &["Nothing has changed"],
    );
}

#[test]
fn a_resolution_must_be_sensible() {
    assert_says(
        &card("").fails("build game --image-dpi 3"),
        &["from 30 to 2400", "keep"],
    );
}

#[test]
fn large_files_are_read_when_needed_and_get_a_note() {
    let desk = Desk::with(
        "[deck.d]\ncount = 3\nfront = [{ kind = 'image', file = '{card.number}.jpg', x = '5mm', y = '5mm', width = '1in' }]",
    );
    for number in 1..=3 {
        // What follows the end of a JPEG is not read.
        desk.write(
            &format!("{number}.jpg"),
            [flag(ImageFormat::Jpeg), vec![number; 9_000_000]].concat(),
        );
    }

    assert_eq!(
        texts_of(&desk.json("info game")["notes"], "code"),
        ["large-pictures"]
    );
    assert!(texts_of(&desk.json("info game --image-dpi keep")["notes"], "code").is_empty());

    let last = View::of_page(
        &desk.pdf("game --paper fit --margin 0 --marks none --image-dpi 300"),
        2,
        4.0,
    );
    assert!(last.could_be(8.0, 8.0, RED) && last.could_be(28.0, 8.0, BLUE));
}

/// An SVG of so many triangles, of which those with an odd number have this `opacity`.
fn triangles(count: usize, opacity: f64) -> String {
    let mut dice = Dice(7);
    let triangle = |number: usize| {
        let (x, y, color) = (
            dice.whole(0, 200),
            dice.whole(0, 300),
            dice.whole(0, 0xff_ffff),
        );
        let opacity = if number % 2 == 1 { opacity } else { 1.0 };
        format!("<path d='M{x} {y}h50l-20 50z' fill='#{color:06x}' fill-opacity='{opacity}'/>")
    };
    svg(250, 350, &(0..count).map(triangle).collect::<String>())
}

#[test]
fn artwork_that_all_cards_share_is_stored_once() {
    let size = |count: usize| {
        let desk = Desk::with(&format!(
            "[deck.d]\ncount = {count}
             front = [{{ kind = 'image', file = 'a.svg' }}, {{ kind = 'text', text = '{{card.number}}', x = '9mm', y = '9mm' }}]"
        ));
        desk.write("a.svg", triangles(1000, 1.0));
        desk.pdf("game --for pdfx4").bytes.len()
    };

    assert!(size(6) < size(1) + 5 * 2000);
}

#[test]
fn many_see_through_shapes_share_one_patch_and_text_stays_text() {
    let desk = card(
        "{ kind = 'image', file = 'a.svg', x = '9mm', y = '9mm', width = '20mm' },
         { kind = 'text', text = 'Sharp', x = '12mm', y = '20mm' },
         { kind = 'ellipse', x = '12mm', y = '30mm', size = '4mm', fill = '#ff000080' }",
    );
    desk.write("a.svg", triangles(600, 0.5));

    let pdf = desk.pdf("game --for pdfx1a");

    assert_eq!(pdf.stored_images(), 1);
    assert_eq!(pdf.pages[0].text(), "Sharp");
    desk.write("flat.pdf", &pdf.bytes);
    desk.ok("check flat.pdf --for pdfx1a");
}

#[test]
fn a_see_through_picture_meets_its_bleed_with_no_line() {
    for size in ["poker", "euro-poker", "bridge", "tarot"] {
        let desk = Desk::with(&format!(
            "[shop.own]\nformat = 'png'\nbleed = '0.125in'\nsafe = '3mm'\n[deck.a]\nsize = '{size}'\n\
             front = [{{ kind = 'rect', fill = 'black' }}, {{ kind = 'image', file = 'veil.png', fit = 'stretch' }}]"
        ));
        desk.write(
            "veil.png",
            picture(ImageFormat::Png, 750, 1200, |_, _| [255, 255, 255, 128]),
        );
        desk.ok("build game --for own");

        let name = desk
            .names("game-own")
            .into_iter()
            .find(|name| name.ends_with(".png"))
            .unwrap();
        let face = image::load_from_memory(&desk.read(&format!("game-own/{name}")))
            .unwrap()
            .to_luma8();
        let (width, height) = face.dimensions();
        for (x, y, pixel) in face.enumerate_pixels() {
            let is_inside = (2..width - 2).contains(&x) && (2..height - 2).contains(&y);
            assert!(
                !is_inside || pixel[0].abs_diff(128) <= 2,
                "{size}: {x}, {y} is {pixel:?}"
            );
        }
    }
}

#[test]
fn preflight_knows_what_image_dpi_leaves() {
    let desk = card_with_flag("width = '1in'", ImageFormat::Jpeg);

    assert_says(
        &desk.fails("build game --for pdfx4 --image-dpi 100"),
        &["100 pixels to the inch"],
    );
    assert_eq!(
        desk.warnings("game --for pdfx4 --image-dpi 200"),
        ["low-resolution"]
    );
}

#[test]
fn each_file_holds_a_picture_only_as_fine_as_its_own_pieces_need() {
    let deck = |name: &str, width: &str| {
        format!(
            "[deck.{name}]\nfront = [{{ kind = 'image', file = 'flag', x = '5mm', y = '5mm', width = '{width}' }}]\n"
        )
    };
    let desk = Desk::with(&(deck("large", "2in") + &deck("small", "0.5in")));
    desk.write("flag", flag(ImageFormat::Jpeg));
    desk.ok("build game --for panda");

    assert_eq!(pixels(&desk.read_pdf("game-panda/large.pdf")), [600, 400]);
    assert_eq!(pixels(&desk.read_pdf("game-panda/small.pdf")), [150, 100]);
}
