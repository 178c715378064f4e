//! PNG, JPEG and SVG files as images.

use std::io::Write;

use flate2::write::GzEncoder;
use image::ImageFormat;

use crate::fixtures::{board, drawn, svg};
use crate::pixels::{BLUE, LIME, PAPER, PURPLE, RED, View, halves, picture};
use crate::support::{Desk, assert_says, string};

/// A board of 50 × 50 mm with one image element, which has further `keys`.
fn showing(name: &str, bytes: impl AsRef<[u8]>, keys: &str) -> Desk {
    let desk = drawn(&format!("{{ kind = 'image', file = '{name}', {keys} }}"));
    desk.write(name, bytes);
    desk
}

/// A board that is filled by an SVG file, in which a unit is a millimetre.
fn showing_svg(body: &str) -> Desk {
    showing("a.svg", svg(50, 50, body), "")
}

/// How the board looks with the red and blue halves placed by `keys`.
fn fitted(keys: &str) -> View {
    let desk = showing("a.png", halves(ImageFormat::Png), keys);
    View::of_layout(&desk, "game")
}

#[test]
fn contain_shows_the_whole_image() {
    let view = fitted("fit = 'contain'");

    view.expect(&[(5.0, 5.0, PAPER), (5.0, 25.0, RED), (45.0, 25.0, BLUE)]);
}

#[test]
fn stretch_fills_the_box_with_the_whole_image() {
    let view = fitted("fit = 'stretch'");

    view.expect(&[(5.0, 5.0, RED), (45.0, 45.0, BLUE)]);
}

#[test]
fn align_chooses_the_part_of_an_image_that_covers_the_box() {
    let view = fitted("align = 'left'");

    view.expect(&[(5.0, 5.0, RED), (45.0, 45.0, RED)]);
}

#[test]
fn an_image_with_only_a_width_keeps_its_proportions() {
    let view = fitted("x = '10mm', y = '10mm', width = '20mm'");

    view.expect(&[(28.0, 19.0, BLUE), (28.0, 21.0, PAPER)]);
}

/// Lime hexes, each with an image that is red on the left and clear on the right.
fn hexes_with_images() -> Desk {
    let desk = board(
        "
        grid = 'hex'
        across-flats = '20mm'
        rows = 20
        columns = 20
        fill = 'lime'
        cells = [{ image = 'a.png' }]
        ",
    );
    let half_clear = picture(ImageFormat::Png, 64, 64, |x, _| match x {
        0..32 => [255, 0, 0, 255],
        _ => [255, 0, 0, 0],
    });

    desk.write("a.png", half_clear);
    desk
}

#[test]
fn a_cells_png_keeps_its_alpha_and_is_clipped_to_the_cell() {
    let view = View::of_layout(&hexes_with_images(), "game --set board.b.rows=1");

    view.expect(&[(5.0, 11.0, RED), (15.0, 11.0, LIME), (1.0, 1.0, PAPER)]);
}

#[test]
fn a_png_in_every_cell_is_stored_once() {
    let pdf = hexes_with_images().pdf("game");

    // One image holds the colours and one the mask.
    assert_eq!(pdf.stored_images(), 2);
}

/// The red and blue halves as a JPEG file with an EXIF orientation.
fn oriented_jpeg(orientation: u8) -> Vec<u8> {
    let plain = halves(ImageFormat::Jpeg);
    let (start_marker, rest) = plain.split_at(2);

    // The segment has one big-endian entry, for the tag 0x0112.
    let mut file = start_marker.to_vec();
    file.extend(b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0");
    file.push(orientation);
    file.extend([0; 6]);
    file.extend(rest);
    file
}

#[test]
fn a_jpeg_stands_as_the_camera_meant_with_its_bytes_unchanged() {
    // Each EXIF orientation has the x and y where the stored left half belongs.
    let cases = [
        (1, 5.0, 25.0),
        (2, 45.0, 25.0),
        (3, 45.0, 25.0),
        (4, 5.0, 25.0),
        (5, 25.0, 5.0),
        (6, 25.0, 5.0),
        (7, 25.0, 45.0),
        (8, 25.0, 45.0),
    ];

    for (orientation, x, y) in cases {
        let file = oriented_jpeg(orientation);
        let desk = showing("a.JPG", &file, "fit = 'contain'");

        let view = View::of_layout(&desk, "game");

        view.expect(&[(x, y, RED), (50.0 - x, 50.0 - y, BLUE), (y, x, PAPER)]);
        assert!(desk.read_pdf("out.pdf").holds_bytes(&file));
    }
}

#[test]
fn an_svg_stays_vectors() {
    let desk = showing_svg(
        "
        <linearGradient id='g'>
            <stop stop-color='red'/>
            <stop offset='1' stop-color='blue'/>
        </linearGradient>
        <clipPath id='c'><circle cx='25' cy='10' r='8'/></clipPath>
        <rect width='50' height='20' fill='url(#g)' clip-path='url(#c)'/>
        <g transform='translate(0 30) scale(2 1)'>
            <path d='M0 0H10' stroke='lime' stroke-width='4'/>
        </g>
        <text y='48'>Hi</text>
        ",
    );

    let view = View::of_layout(&desk, "game");

    view.expect(&[(25.0, 10.0, PURPLE), (5.0, 10.0, PAPER), (19.0, 31.5, LIME)]);
    assert_eq!(desk.pdf("game").stored_images(), 0);
    assert!(desk.warnings("game").is_empty());
}

#[test]
fn an_svg_effect_becomes_pixels_in_place_with_a_warning() {
    let desk = showing_svg(
        "
        <filter id='f'><feFlood flood-color='blue'/></filter>
        <mask id='m'><rect width='5' height='50' fill='white'/></mask>
        <g transform='translate(20 20) scale(2)'>
            <rect width='10' height='5' filter='url(#f)'/>
            <rect y='8' width='10' height='5' fill='red' mask='url(#m)'/>
        </g>
        ",
    );

    let view = View::of_layout(&desk, "game");
    let warning = &desk.json("info game")["warnings"][0];

    view.expect(&[(38.0, 28.0, BLUE), (15.0, 25.0, PAPER)]);
    view.expect(&[(25.0, 40.0, RED), (35.0, 40.0, PAPER)]);
    assert_says(string(&warning["message"]), &["filters and masks"]);
}

#[test]
fn what_an_svg_cannot_show_is_refused_by_name() {
    let cases = [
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
    ];

    for (body, words) in cases {
        let desk = showing_svg(body);

        let errors = desk.fails("build game");

        assert_says(&errors, &[words, &desk.place_of("a.svg")]);
    }
}

#[test]
fn a_damaged_image_is_an_error_with_its_place() {
    let png = halves(ImageFormat::Png);
    let jpeg = halves(ImageFormat::Jpeg);
    let cut_png = &png[..png.len() - 40];
    let cut_jpeg = &jpeg[..jpeg.len() - 40];

    for bytes in [cut_png, cut_jpeg, b"<svg", b"GIF89a", b""] {
        let desk = showing("a.png", bytes, "");

        let errors = desk.fails("build game");

        assert_says(&errors, &["a.png", &desk.place_of("a.png")]);
    }
}

#[test]
fn a_missing_image_gets_the_nearest_name_as_a_hint() {
    let desk = showing("a.png", halves(ImageFormat::Png), "");

    let errors = desk.fails("build game --set board.b.draw.1.file=A.PNG2");

    assert_says(&errors, &["did you mean \"a.png\""]);
}

fn gzip(text: &str) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Default::default());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap()
}

#[test]
fn newer_css_colours_are_drawn_even_in_a_packed_svg() {
    let desk = Desk::with(
        "
        [deck.d]
        front = [{ kind = 'image', file = 'a.svgz' }]
        ",
    );
    let reds = [
        "style='fill:red;fill:color(display-p3 0.9175 0.2003 0.1386)'",
        "fill='rgb(255 0 0 / 100%)'",
        "fill='#f00 icc-color(a, 0, 1)'",
    ];

    for paint in reds {
        let square = format!("<rect width='1' height='1' {paint}/>");
        desk.write("a.svgz", gzip(&svg(1, 1, &square)));

        View::of_layout(&desk, "game").expect(&[(30.0, 40.0, RED)]);
    }
}
