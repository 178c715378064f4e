//! Enlarging, mirroring and tinting an image, and taking one object of an SVG.

use image::ImageFormat;

use super::card::card;
use crate::fixtures::svg;
use crate::pixels::{BLUE, LIME, PAPER, RED, View, picture};
use crate::reader::sides;
use crate::support::{Desk, assert_near, assert_says};

/// An image with these keys in a box of 40 × 20 mm, whose corner is 10 mm in.
fn image(keys: &str) -> Desk {
    card(&format!(
        "{{ kind = 'image', x = '10mm', y = '10mm', width = '40mm', height = '20mm', {keys} }}"
    ))
}

#[test]
fn zoom_and_focus_move_the_picture_but_leave_no_gap() {
    let cases = [
        ("zoom = 2", [-10.0, 0.0, 70.0, 40.0]),
        (
            "zoom = '200%', align = 'left', valign = 'bottom'",
            [10.0, -10.0, 90.0, 30.0],
        ),
        ("zoom = 2, focus = ['30%', '60%']", [6.0, -4.0, 86.0, 36.0]),
        (
            "zoom = 2, focus = ['30%', '60%'], flip = 'horizontal'",
            [-26.0, -4.0, 54.0, 36.0],
        ),
        ("zoom = 2, focus = [0, 1]", [10.0, -10.0, 90.0, 30.0]),
    ];

    for (keys, expected) in cases {
        let page = image(&format!("file = 'a.png', {keys}")).first_piece("game");

        assert_near(&sides(page.on_piece(page.images[0])), &expected, 0.01);
    }
}

#[test]
fn flip_mirrors_the_picture_and_its_bleed() {
    let desk = card("{ kind = 'image', file = 'a.png', fit = 'stretch', flip = true }");

    let view = View::of_layout(&desk, "game");

    view.expect(&[
        (10.0, 40.0, BLUE),
        (-2.0, 40.0, BLUE),
        (50.0, 40.0, RED),
        (62.0, 40.0, RED),
    ]);
}

#[test]
fn the_darkest_tone_takes_the_tint_and_white_stays() {
    let tones = [55, 155, 255];
    let bars = tones.iter().enumerate().map(|(x, tone)| {
        format!("<rect x='{x}' width='1' height='1' fill='rgb({tone},{tone},{tone})'/>")
    });
    let drawing = svg(4, 1, &bars.collect::<String>());
    let bitmap = picture(ImageFormat::Png, 40, 10, |x, _| {
        match tones.get(x as usize / 10) {
            Some(&tone) => [tone, tone, tone, 255],
            None => [0; 4],
        }
    });

    for (name, bytes) in [("t.svg", drawing.into_bytes()), ("t.png", bitmap)] {
        let desk = image(&format!("file = '{name}', fit = 'stretch', color = 'red'"));
        desk.write(name, bytes);

        View::of_layout(&desk, "game").expect(&[
            (15.0, 20.0, RED),
            (25.0, 20.0, [255, 128, 128]),
            (35.0, 20.0, PAPER),
            (45.0, 20.0, PAPER),
        ]);
        desk.ok("build game --for pdfx1a --draft --set deck.d.front.1.width=1mm --set deck.d.front.1.height=0.5mm");
    }
}

#[test]
fn a_white_icon_takes_the_tint_throughout() {
    let desk = image("file = 'w.svg', color = 'blue'");
    desk.write(
        "w.svg",
        svg(2, 1, "<rect width='2' height='1' fill='white'/>"),
    );

    View::of_layout(&desk, "game").expect(&[(30.0, 20.0, BLUE)]);
}

#[test]
fn a_tint_in_inks_reaches_a_shops_file_as_those_inks() {
    let desk = card(
        "{ kind = 'image', file = 'k.png', x = '9mm', y = '9mm', size = '1mm', color = 'cmyk(0, 100, 0, 0)' }",
    );
    desk.write(
        "k.png",
        picture(ImageFormat::Png, 20, 20, |_, _| [0, 0, 0, 255]),
    );

    let samples = desk.pdf("game --for pdfx1a").cmyk_samples();

    assert_eq!(samples[..4], [0, 255, 0, 0]);
}

const SHEET: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'
    xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape'>
  <rect width='100' height='100'/>
  <g id='halves'><rect width='1' height='1' fill='red'/><rect x='1' width='1' height='1' fill='blue'/></g>
  <g style='display:none' transform='translate(500 0) scale(7)'>
    <g id='g12' inkscape:label='Far away'><use href='#halves'/></g>
  </g>
  <clipPath id='c'><rect x='5' y='5' width='2' height='1'/></clipPath>
  <g id='clipped' clip-path='url(#c)'><rect width='6' height='60' fill='red'/><rect x='6' width='60' height='60' fill='blue'/></g>
  <defs><use id='Schl&#195;&#188;ssel' href='#halves'/></defs>
  <symbol id='margin' viewBox='0 0 4 2'><rect width='1' height='2' fill='lime'/></symbol>
  <g id='empty'/>
</svg>";

fn object(id: &str) -> Desk {
    let desk = image(&format!("file = 's.svg', fit = 'contain', id = \"{id}\""));
    desk.write("s.svg", SHEET);
    desk
}

#[test]
fn one_object_fills_the_box_wherever_it_lies_in_its_file() {
    for id in ["halves", "Far away", "g12", "clipped", "Schlüssel"] {
        let view = View::of_layout(&object(id), "game --strict");

        view.expect(&[
            (11.0, 11.0, RED),
            (29.0, 29.0, RED),
            (31.0, 11.0, BLUE),
            (49.0, 29.0, BLUE),
        ]);
    }
}

#[test]
fn a_symbol_keeps_its_own_box_even_in_a_file_of_no_size() {
    let desk = object("margin");
    desk.write(
        "s.svg",
        SHEET.replace(
            "viewBox='0 0 100 100'",
            "width='0' height='0' style='display:none'",
        ),
    );

    View::of_layout(&desk, "game").expect(&[
        (11.0, 11.0, LIME),
        (19.0, 29.0, LIME),
        (21.0, 20.0, PAPER),
    ]);
}

#[test]
fn a_blank_id_shows_nothing() {
    let page = object("{= ''}").first_piece("game");

    assert_eq!(page.fills().count(), 0);
}

#[test]
fn each_mistake_in_these_keys_is_named() {
    assert_says(
        &object("halfes").fails("build game"),
        &["no object", "did you mean \"halves\"?"],
    );
    assert_says(&object("empty").fails("build game"), &["draws nothing"]);

    let cases = [
        ("id = 'a'", "has no objects"),
        ("zoom = 150", "from 0.01 to 100"),
        ("focus = [0, 0], align = 'left'", "keep focus alone"),
        ("flip = 'horizontally'", "did you mean \"horizontal\"?"),
    ];
    for (keys, words) in cases {
        assert_says(
            &image(&format!("file = 'a.png', {keys}")).fails("build game"),
            &[words],
        );
    }
}
