//! SVG and PNG output.

use std::io::Cursor;

use image::ImageFormat;
use resvg::usvg::roxmltree::Document;

use crate::fixtures::squares;
use crate::pixels::{View, halves};
use crate::support::{Desk, assert_says};

/// Checks that the first piece looks the same as SVG and as PNG as it does in the PDF.
#[track_caller]
fn assert_pictures_look_like_the_pdf(desk: &Desk, arguments: &str) {
    let page = View::of_layout(desk, arguments);

    // 127 pixels to the inch are 5 to the millimetre.
    desk.ok(&format!("build {arguments} -o a.svg"));
    desk.ok(&format!("build {arguments} -o b.png --dpi 127"));

    let svg_share = View::of_svg(&desk.read("a.svg"), 5.0).unlike(&page);
    let png_share = View::of_png(&desk.read("b.png"), 5.0).unlike(&page);
    assert!(svg_share < 0.0005, "{svg_share} of the SVG differs");
    assert!(png_share < 0.0005, "{png_share} of the PNG differs");
}

#[test]
fn gradients_images_and_text_look_as_in_the_pdf() {
    let desk = squares(
        "
        stroke = 'none'

        [[board.b.draw]]
        kind = 'rect'
        fill = { gradient = 'radial', colors = ['gold', 'none'] }

        [[board.b.draw]]
        kind = 'image'
        file = 'a.png'
        size = '20mm'
        rotate = 30
        radius = '4mm'
        opacity = 0.7

        [[board.b.draw]]
        kind = 'text'
        text = 'Quartz ♠'
        y = '25mm'
        font-size = '30pt'
        color = 'navy'
        ",
    );
    desk.write("a.png", halves(ImageFormat::Png));

    assert_pictures_look_like_the_pdf(&desk, "game");
}

#[test]
fn coloured_cells_look_as_in_the_pdf() {
    assert_pictures_look_like_the_pdf(&Desk::new(), "four-colors");
}

#[test]
fn a_labelled_map_looks_as_in_the_pdf() {
    assert_pictures_look_like_the_pdf(&Desk::new(), "wargame");
}

#[test]
fn a_track_looks_as_in_the_pdf() {
    assert_pictures_look_like_the_pdf(&Desk::new(), "score-track --only garden");
}

/// A board of hexes with no background, at 96 pixels to the inch.
fn four_colors_png() -> Vec<u8> {
    let desk = Desk::new();
    desk.ok("build four-colors -o a.png --dpi 96");
    desk.read("a.png")
}

#[test]
fn a_png_has_the_rounded_size_and_its_resolution() {
    let decoder = png::Decoder::new(Cursor::new(four_colors_png()));
    let reader = decoder.read_info().unwrap();

    // The file counts pixels to the metre.
    assert_eq!(reader.info().size(), (465, 234));
    assert_eq!(reader.info().pixel_dims.unwrap().xppu, 3780);
}

#[test]
fn a_png_is_clear_where_the_board_has_no_cell() {
    let image = image::load_from_memory(&four_colors_png()).unwrap();
    let pixels = image.into_rgba8();

    assert_eq!(pixels.get_pixel(0, 0)[3], 0);
    assert_eq!(pixels.get_pixel(30, 26)[3], 255);
}

/// Two boards saved as SVG, with names that suit no file and text that XML must escape.
fn awkward_svgs() -> Desk {
    let keys = r#"
        grid = 'square'
        side = '50mm'
        rows = 1
        columns = 1
        draw = [{ kind = 'text', text = '<b>&"' }]
    "#;
    let desk = Desk::with(&format!("[board.'../A <1>']{keys}[board.'a 1']{keys}"));

    desk.ok("build game -o out.svg");
    desk
}

#[test]
fn several_pieces_get_safe_names_that_differ_in_more_than_case() {
    let names = awkward_svgs().names(".");

    assert_eq!(names, ["game.toml", "out-A-1.svg", "out-a-1-2.svg"]);
}

#[test]
fn an_svg_has_its_size_in_millimetres() {
    let svg = awkward_svgs().read_text("out-A-1.svg");

    assert_says(&svg, &["width=\"50mm\""]);
}

#[test]
fn text_in_an_svg_stays_text() {
    let svg = awkward_svgs().read_text("out-A-1.svg");

    let xml = Document::parse(&svg).unwrap();
    let text_nodes = xml.descendants().filter(|node| node.is_text());
    let mut texts: Vec<&str> = text_nodes.filter_map(|node| node.text()).collect();
    texts.retain(|text| !text.trim().is_empty());

    assert_eq!(texts, ["../A <1>", "<b>&\""]);
}
