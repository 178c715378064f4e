//! PNG, JPEG and SVG files as images.

use image::ImageFormat;

use crate::boards::{desk, drawn};
use crate::pixels::{BLUE, LIME, PAPER, RED, View, halves, picture};
use crate::support::{Desk, assert_says};

fn showing(name: &str, bytes: impl AsRef<[u8]>, keys: &str) -> Desk {
    let desk = drawn(&format!("{{ kind = 'image', file = '{name}', {keys} }}"));
    desk.write(name, bytes);
    desk
}

fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 50 50'>{body}</svg>")
}

#[test]
fn each_fit_does_what_it_says() {
    let fitted =
        |keys: &str| View::of_layout(&showing("a.png", halves(ImageFormat::Png), keys), "game");
    fitted("fit = 'contain'").expect(&[(5.0, 5.0, PAPER), (5.0, 25.0, RED), (45.0, 25.0, BLUE)]);
    fitted("fit = 'stretch'").expect(&[(5.0, 5.0, RED), (45.0, 45.0, BLUE)]);
    fitted("align = 'left'").expect(&[(5.0, 5.0, RED), (45.0, 45.0, RED)]);
    fitted("x = '10mm', y = '10mm', width = '20mm'")
        .expect(&[(28.0, 19.0, BLUE), (28.0, 21.0, PAPER)]);
}

#[test]
fn a_png_keeps_its_alpha_is_clipped_to_its_cell_and_is_stored_once() {
    let desk = desk(
        "grid = 'hex'; across-flats = '20mm'; rows = 20; columns = 20; fill = 'lime'; cells = [{ image = 'a.png' }]",
    );
    desk.write(
        "a.png",
        picture(ImageFormat::Png, 64, 64, |x, _| {
            [255, 0, 0, if x < 32 { 255 } else { 0 }]
        }),
    );
    View::of_layout(&desk, "game --set board.b.rows=1").expect(&[
        (5.0, 11.0, RED),
        (15.0, 11.0, LIME),
        (1.0, 1.0, PAPER),
    ]);
    // The colours and the mask.
    assert_eq!(desk.pdf("game").all("Subtype", "Image").len(), 2);
}

#[test]
fn a_jpeg_passes_through_unchanged_and_stands_as_the_camera_meant() {
    let plain = halves(ImageFormat::Jpeg);
    // Where the stored left half belongs, for each EXIF orientation.
    let red = [
        (5.0, 25.0),
        (45.0, 25.0),
        (45.0, 25.0),
        (5.0, 25.0),
        (25.0, 5.0),
        (25.0, 5.0),
        (25.0, 45.0),
        (25.0, 45.0),
    ];
    for (orientation, (x, y)) in (1..).zip(red) {
        let exif = [
            b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0",
            &[orientation][..],
            &[0; 6],
        ]
        .concat();
        let file = [&plain[..2], &exif, &plain[2..]].concat();
        let desk = showing("a.JPG", &file, "fit = 'contain'");
        View::of_layout(&desk, "game").expect(&[
            (x, y, RED),
            (50.0 - x, 50.0 - y, BLUE),
            (y, x, PAPER),
        ]);
        assert!(
            desk.read("out.pdf")
                .windows(file.len())
                .any(|part| part == file)
        );
    }
}

#[test]
fn an_svg_stays_vectors() {
    let body = "<linearGradient id='g'><stop stop-color='red'/><stop offset='1' stop-color='blue'/></linearGradient>\
        <clipPath id='c'><circle cx='25' cy='10' r='8'/></clipPath><rect width='50' height='20' fill='url(#g)' clip-path='url(#c)'/>\
        <g transform='translate(0 30) scale(2 1)'><path d='M0 0H10' stroke='lime' stroke-width='4'/></g><text y='48'>Hi</text>";
    let desk = showing("a.svg", svg(body), "");
    View::of_layout(&desk, "game").expect(&[
        (25.0, 10.0, [128, 0, 128]),
        (5.0, 10.0, PAPER),
        (19.0, 31.5, LIME),
    ]);
    assert!(
        desk.pdf("game").all("Subtype", "Image").is_empty() && desk.warnings("game").is_empty()
    );
}

#[test]
fn an_svg_effect_becomes_pixels_in_place_with_a_warning() {
    let body = "<filter id='f'><feFlood flood-color='blue'/></filter><mask id='m'><rect width='5' height='50' fill='white'/></mask>\
        <g transform='translate(20 20) scale(2)'><rect width='10' height='5' filter='url(#f)'/>\
        <rect y='8' width='10' height='5' fill='red' mask='url(#m)'/></g>";
    let desk = showing("a.svg", svg(body), "");
    View::of_layout(&desk, "game").expect(&[
        (38.0, 28.0, BLUE),
        (15.0, 25.0, PAPER),
        (25.0, 40.0, RED),
        (35.0, 40.0, PAPER),
    ]);
    assert_says(
        desk.json("info game")["warnings"][0]["message"]
            .as_str()
            .unwrap(),
        &["filters and masks"],
    );
}

#[test]
fn what_an_svg_cannot_show_is_refused_by_name() {
    for (body, words) in [
        ("<foreignObject width='9' height='9'/>", "<foreignObject>"),
        (
            "<image href='https://example.invalid/a.png' width='9' height='9'/>",
            "nothing is fetched",
        ),
        (
            "<image href='gone.png' width='9' height='9'/>",
            "there is no file gone.png",
        ),
        ("<use href='other.svg#a'/>", "other.svg#a"),
        ("<text y='9'>龍</text>", "U+9F8D"),
    ] {
        assert_says(
            &showing("a.svg", svg(body), "").fails("build game"),
            &[words, "game.toml:7"],
        );
    }
}

#[test]
fn a_missing_or_damaged_image_is_an_error_with_its_place() {
    let (png, jpeg) = (halves(ImageFormat::Png), halves(ImageFormat::Jpeg));
    for bytes in [
        &png[..png.len() - 40],
        &jpeg[..jpeg.len() - 40],
        b"<svg",
        b"GIF89a",
        b"",
    ] {
        assert_says(
            &showing("a.png", bytes, "").fails("build game"),
            &["a.png", "game.toml:7"],
        );
    }
    let desk = showing("a.png", &png, "");
    assert_says(
        &desk.fails("build game --set board.b.draw.1.file=A.PNG2"),
        &["did you mean \"a.png\""],
    );
}

#[test]
fn newer_css_colours_and_packed_svgs_are_drawn() {
    use std::io::Write;
    for paint in [
        "style='fill:red;fill:color(display-p3 0.9175 0.2003 0.1386)'",
        "fill='rgb(255 0 0 / 100%)'",
        "fill='#f00 icc-color(a, 0, 1)'",
    ] {
        let desk = Desk::with("[deck.d]\nfront = [{ kind = 'image', file = 'a.svgz' }]");
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        write!(packer, "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><rect width='1' height='1' {paint}/></svg>").unwrap();
        desk.write("a.svgz", packer.finish().unwrap());
        View::of_layout(&desk, "game").expect(&[(30.0, 40.0, RED)]);
    }
}
