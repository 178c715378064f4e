//! SVG and PNG output.

use crate::boards::drawn;
use crate::pixels::{View, halves};
use crate::support::{Desk, assert_says};

#[test]
fn svg_and_png_look_like_the_pdf() {
    let desk = drawn(
        "{ kind = 'rect', fill = { gradient = 'radial', colors = ['gold', 'none'] } },
         { kind = 'image', file = 'a.png', size = '20mm', rotate = 30, radius = '4mm', opacity = 0.7 },
         { kind = 'text', text = 'Quartz ♠', y = '25mm', font-size = '30pt', color = 'navy' }",
    );
    desk.write("a.png", halves(image::ImageFormat::Png));
    for layout in [
        "game",
        "four-colors",
        "wargame",
        "score-track --only garden",
    ] {
        let page = View::of_layout(&desk, layout);
        desk.ok(&format!("build {layout} -o a.svg"));
        desk.ok(&format!("build {layout} -o b.png --dpi 127"));
        for picture in [
            View::of_svg(&desk.read("a.svg"), 5.0),
            View::of_png(&desk.read("b.png"), 5.0),
        ] {
            assert!(
                picture.unlike(&page) < 0.0005,
                "{layout}: {}",
                picture.unlike(&page)
            );
        }
    }
}

#[test]
fn a_png_has_the_rounded_size_its_resolution_and_clear_corners() {
    let desk = Desk::new();
    desk.ok("build four-colors -o a.png --dpi 96");
    let reader = png::Decoder::new(std::io::Cursor::new(desk.read("a.png")))
        .read_info()
        .unwrap();
    assert_eq!(
        (reader.info().size(), reader.info().pixel_dims.unwrap().xppu),
        ((465, 234), 3780)
    );
    let image = image::load_from_memory(&desk.read("a.png"))
        .unwrap()
        .into_rgba8();
    assert_eq!(
        (image.get_pixel(0, 0)[3], image.get_pixel(30, 26)[3]),
        (0, 255)
    );
}

#[test]
fn several_pieces_get_safe_names_and_text_stays_text() {
    let board = "grid = 'square'\nside = '50mm'\nrows = 1\ncolumns = 1\ndraw = [{ kind = 'text', text = '<b>&\"' }]";
    let desk = Desk::with(&format!(
        "[board.'../A <1>']\n{board}\n[board.'a 1']\n{board}"
    ));
    desk.ok("build game -o out.svg");
    assert_eq!(
        desk.names("."),
        ["game.toml", "out-A-1.svg", "out-a-1-2.svg"]
    );
    let text = String::from_utf8(desk.read("out-A-1.svg")).unwrap();
    assert_says(&text, &["width=\"50mm\""]);
    let xml = resvg::usvg::roxmltree::Document::parse(&text).unwrap();
    let words: Vec<&str> = xml
        .descendants()
        .filter(|n| n.is_text())
        .filter_map(|n| n.text())
        .filter(|t| !t.trim().is_empty())
        .collect();
    assert_eq!(words, ["../A <1>", "<b>&\""]);
}
