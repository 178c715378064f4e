//! The styles, fonts and sizes of SVG files. `.ci/svg` holds many more styles against a browser.

use crate::fixtures::{drawn, svg};
use crate::pixels::{BLUE, PAPER, RED, View};
use crate::support::{Desk, assert_near, assert_says, component_size, list, string, texts_of};

/// A board of 50 × 50 mm that is filled by an SVG file, in which a unit is a millimetre.
fn showing(body: &str) -> Desk {
    let desk = drawn("{ kind = 'image', file = 'a.svg' }");
    desk.write("a.svg", svg(50, 50, body));
    desk
}

/// Each of `bodies` draws red in the middle and leaves the corners blank, with no warning.
#[track_caller]
fn assert_red_in_the_middle(bodies: &[&str]) {
    for body in bodies {
        let view = View::of_layout(&showing(body), "game --strict");

        let colors = [view.at(25.0, 25.0), view.at(5.0, 5.0), view.at(45.0, 45.0)];
        assert_eq!(colors, [RED, PAPER, PAPER], "{body}");
    }
}

fn disc(attributes: &str) -> String {
    format!("<circle cx='25' cy='25' r='10' {attributes}/>")
}

#[test]
fn paint_is_read_in_all_its_forms() {
    assert_red_in_the_middle(&[
        &disc("color='red' fill='currentcolor'"),
        &disc("style='fill: #f00 device-cmyk(0, 1, 1, 0)'"),
        &disc("style='fill: light-dark(rgb(255, 0, 0), rgb(0, 0, 9))'"),
        &disc("fill='var(--paint, #f00)'"),
        &disc("fill='rgba(255, 0, 0, 100%)'"),
        &disc("fill='url(#none) rgb(255 0 0)'"),
    ]);
}

#[test]
fn styles_override_each_other_as_in_css() {
    let styled = |css: &str| format!("<style>{css}</style>{}", disc("class='a' fill='blue'"));

    assert_red_in_the_middle(&[
        &styled(":root { --b: var(--c); --c: red } .a { fill: var(--b) }"),
        &styled("circle { fill: lime !important } .a { fill: red !important }"),
        &styled(".a { --unused: calc((1 + 2) * 3); FILL: red }"),
        &styled("@media print { .a { fill: red } } @media screen { .a { fill: lime } }"),
    ]);
}

#[test]
fn styles_place_and_size_a_shape() {
    assert_red_in_the_middle(&[
        "<circle style='cx: 25px; cy: 25px; r: 9px; fill: red'/>",
        "<path style='d: path(\"M20 20h10v10H20z\"); fill: red'/>",
        "<circle cx='5' cy='5' r='4' fill='red' style='transform: translate(20px, 20px)'/>",
        "<rect x='24' y='24' width='2' height='2' fill='red'
            style='transform: scale(9); transform-origin: center; transform-box: fill-box'/>",
    ]);
}

#[test]
fn each_use_hands_down_its_own_variables() {
    let desk = showing(
        "
        <symbol id='a'><rect width='20' height='20' fill='var(--paint)'/></symbol>
        <use href='#a' style='--paint: red'/>
        <use href='#a' x='30' style='--paint: blue'/>
        ",
    );

    View::of_layout(&desk, "game").expect(&[(10.0, 10.0, RED), (40.0, 10.0, BLUE)]);
}

#[test]
fn paint_that_cannot_be_read_is_named_with_its_line() {
    let desk = showing(&format!("\n\n{}", disc("fill='blood-orange'")));

    let errors = desk.fails("build game --strict");

    assert_says(&errors, &["fill: blood-orange", "a.svg:3"]);
}

#[test]
fn a_variable_with_no_value_is_refused() {
    let desk = showing(&disc(
        "style='--a: var(--b); --b: var(--a); fill: var(--a)'",
    ));

    assert_says(&desk.fails("build game"), &["var(--a)"]);
}

#[test]
fn a_missing_font_gives_way_to_the_bundled_one_of_its_class() {
    let view_in = |family: &str| {
        let text = format!("<text y='30' font-size='20' font-family='{family}'>Quay</text>");
        View::of_layout(&showing(&text), "game").image
    };
    let sans = view_in("sans-serif");
    let serif = view_in("serif");

    assert!(sans != serif);
    for family in [
        "Arial",
        "MyriadPro-Regular",
        "Inter",
        "PT Sans",
        "Odd, sans-serif",
    ] {
        assert!(view_in(family) == sans, "{family}");
    }
    for family in ["Times New Roman", "Roboto Slab", "Odd"] {
        assert!(view_in(family) == serif, "{family}");
    }
}

#[test]
fn a_dot_with_square_caps_is_a_square() {
    assert_red_in_the_middle(&[
        "<path d='M25 25z' stroke='red' stroke-width='9' stroke-linecap='square'/>",
    ]);
}

/// Things that each get an error or a warning where they show.
const TROUBLES: [&str; 8] = [
    "<flowRoot><flowRegion><rect width='9' height='9'/></flowRegion><flowPara>A</flowPara></flowRoot>",
    "<foreignObject width='9' height='9'/>",
    "<image href='gone.png' width='9' height='9'/>",
    "<text y='20' font-family='Odd'>A</text>",
    "<text y='20'>龍</text>",
    "<rect width='9' height='9' fill='blood-orange'/>",
    "<path d='M0 0L9 9' stroke='red' vector-effect='non-scaling-stroke'/>",
    "<rect width='9' height='9' style='filter: blur(1px)'/>",
];

#[test]
fn what_cannot_be_drawn_fails_a_strict_build_even_through_a_link() {
    for trouble in TROUBLES {
        let desk = showing(&format!(
            "<defs><g id='a'>{trouble}</g></defs><use href='#a'/>"
        ));

        assert_says(&desk.fails("info game --strict"), &["a.svg"]);
    }
}

#[test]
fn nothing_is_said_of_what_does_not_show() {
    let troubles = TROUBLES.concat();
    let hidden = [
        format!("<g style='display:none'>{troubles}</g>"),
        format!("<style>.a {{ display: none }}</style><g class='a'>{troubles}</g>"),
        format!("<g visibility='hidden'>{troubles}</g>"),
        format!("<g opacity='0'>{}</g>", TROUBLES[..7].concat()),
        format!("<defs>{troubles}<meshgradient id='a'/></defs>"),
        format!("<g transform='translate(200 0)'>{troubles}</g>"),
    ];

    for body in hidden {
        assert_eq!(showing(&body).warnings("game"), [""; 0], "{body}");
    }
}

#[test]
fn a_style_that_a_browser_would_not_show_passes_a_strict_build() {
    let beside_disc = |rest: &str| format!("{rest}{}", disc("fill='red'"));
    let sheet = |css: &str| beside_disc(&format!("<style>{css}</style>"));
    let text = |style: &str| beside_disc(&format!("<text x='20' y='12' style='{style}'>a</text>"));

    assert_red_in_the_middle(&[
        &sheet(".legend > circle:last-child, .legend :not(text), :host { fill: blue }"),
        &sheet("@media (prefers-reduced-motion: reduce) { * { animation: none } }"),
        &sheet("@media (forced-colors: active) { circle { fill: blue } }"),
        &text("font-feature-settings: \"kern\" 1, \"liga\"; text-orientation: auto"),
        &disc("fill='red' transform='translate(NaN, undefined)'"),
    ]);
}

#[test]
fn a_style_that_may_show_in_a_browser_warns() {
    let in_legend =
        |css: &str| format!("<style>{css}</style><g class='legend'><g/>{}</g>", disc(""));

    for body in [
        in_legend(".legend > circle:last-child { fill: blue }"),
        in_legend(".legend g ~ circle { fill: blue }"),
        "<text y='20' style='font-feature-settings: \"kern\", \"liga\" 0'>fi</text>".to_owned(),
    ] {
        assert_eq!(showing(&body).warnings("game"), ["svg-feature"], "{body}");
    }
}

#[test]
fn a_use_of_its_own_group_does_not_refuse_the_file() {
    let red = disc("fill='red'");

    assert_red_in_the_middle(&[&format!(
        "<g id='a' style='--b: 1'>{red}<use href='#a'/></g>"
    )]);
}

#[test]
fn a_damaged_image_is_refused_only_where_it_shows() {
    let with_image = |width: u32| {
        let desk = showing(&format!("<image href='b.png' width='{width}' height='9'/>"));
        desk.write("b.png", b"\x89PNG\r\n\x1a\n");
        desk
    };

    assert_says(
        &with_image(9).fails("info game"),
        &["an image inside a.svg is damaged"],
    );
    with_image(0).ok("info game --strict");
}

/// Each covers the half of the board above its rising diagonal in red.
const HUGE_SHAPES: [&str; 3] = [
    "<path d='M-1e9 1e9L-1e9 -1e9L1e9 -1e9' transform='translate(25 25)' fill='red'/>",
    "<path d='M50 0L0 50C-1e18 0 0 -1e18 50 0' fill='red'/>",
    "<clipPath id='c'><path d='M50 0L0 50L-1e12 -1e12z'/></clipPath>
    <circle r='1e16' fill='red' clip-path='url(#c)'/>",
];

#[test]
fn a_shape_that_reaches_far_beyond_the_page_is_painted_where_it_shows() {
    for shape in HUGE_SHAPES {
        let desk = showing(shape);

        desk.ok("build game --dpi 127 -o out.png");

        let view = View::of_png(&desk.read("out.png"), 5.0);
        view.expect(&[(3.0, 3.0, RED), (24.0, 24.0, RED), (26.0, 26.0, PAPER)]);
    }
}

#[test]
fn a_shape_that_reaches_far_beyond_the_page_has_a_draft() {
    for shape in HUGE_SHAPES {
        assert_says(&showing(shape).ok("build game --ink low"), &["game.pdf"]);
    }
}

#[test]
fn every_bad_image_in_an_svg_is_named() {
    let desk = showing(
        "
        <image href='first.png' width='9' height='9'/>
        <image href='second.png' width='9' height='9'/>
        ",
    );

    assert_says(&desk.fails("build game"), &["first.png", "second.png"]);
}

const ILLUSTRATOR: &str = "<!-- Generator: Adobe Illustrator 28.1.0, SVG Export Plug-In -->";

/// A desk with `a.svg`, whose root has `attributes` and whose drawing reaches to 192 × 96 units.
fn poster(prolog: &str, attributes: &str) -> Desk {
    let desk = Desk::new();
    let file = format!(
        "{prolog}<svg xmlns='http://www.w3.org/2000/svg' {attributes}
            xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape'>
            <rect width='192' height='96' fill='red'/>
        </svg>"
    );

    desk.write("a.svg", file);
    desk
}

#[track_caller]
fn assert_inches(desk: &Desk, width: f64, height: f64) {
    let size = component_size(&desk.json("tile a.svg --strict"));
    assert_near(&size, &[width * 25.4, height * 25.4], 0.001);
}

#[test]
fn a_size_is_read_however_it_is_written() {
    let four_by_two_inches = [
        "width='101.6mm' height='5.08cm'",
        "width='288pt' height='12pc'",
        "width='384px' height='192'",
        "width='406.4Q' height=' 2IN '",
        "width='24em' height='12rem' viewBox='0 0 2 1'",
        "width='4in' viewBox='0 0 2 1'",
        "height='2in' viewBox='0 0 2 1'",
        "width='4in' height='100%' viewBox='0 0 2 1'",
        "width='auto' height='2in' viewBox='0 0 2 1'",
        "style='width: 4in; height: 2in'",
        "style='width: 4in; height: 2in' width='9' height='9' viewBox='0 0 2 1'",
        "style='width: 100%; height: 100%' width='4in' height='2in'",
    ];

    for attributes in four_by_two_inches {
        let desk = poster("", attributes);

        assert_inches(&desk, 4.0, 2.0);
        assert!(list(&desk.json("tile a.svg")["notes"]).is_empty());
    }
}

#[test]
fn with_no_view_box_a_missing_side_ends_with_the_drawing() {
    assert_inches(&poster("", "width='4in'"), 4.0, 1.0);
    assert_inches(&poster("", "height='3in'"), 2.0, 3.0);
}

#[test]
fn illustrators_pixel_is_a_point() {
    for attributes in [
        "viewBox='0 0 288 144'",
        "width='288px' height='144px' viewBox='0 0 288 144'",
        "width='4in' height='2in' viewBox='0 0 288 144'",
    ] {
        assert_inches(&poster(ILLUSTRATOR, attributes), 4.0, 2.0);
    }
}

#[test]
fn inkscape_had_ninety_pixels_to_the_inch_before_0_92() {
    let old = "width='360' height='180' inkscape:version='0.48.4 r9939'";
    let new = "width='384' height='192' inkscape:version='0.92.1'";

    assert_inches(&poster("", old), 4.0, 2.0);
    assert_inches(&poster(ILLUSTRATOR, new), 4.0, 2.0);
}

#[test]
fn an_old_inkscape_drawing_reaches_the_edges_of_its_page() {
    let desk = drawn("{ kind = 'image', file = 'a.svg' }");
    let old = poster("", "width='1in' height='1in' inkscape:version='0.91'").read_text("a.svg");
    desk.write(
        "a.svg",
        old.replace("'192'", "'90'").replace("'96'", "'90'"),
    );

    View::of_layout(&desk, "game").expect(&[(49.0, 49.0, RED)]);
}

#[test]
fn a_view_box_alone_has_96_units_to_the_inch_and_a_note() {
    for sides in [
        "",
        "width='100%' height='100%'",
        "style='width: 100vw; height: 100vh'",
    ] {
        let desk = poster("", &format!("{sides} viewBox='0 0 384 192'"));

        let notes = &desk.json("tile a.svg")["notes"];

        assert_inches(&desk, 4.0, 2.0);
        assert_eq!(texts_of(notes, "code"), ["no-size"]);
        assert_says(string(&notes[0]["message"]), &["96"]);
        assert_says(&notes.to_string(), &["--width"]);
    }
}

#[test]
fn a_size_that_is_not_used_gets_no_note() {
    let tiled = poster("", "viewBox='0 0 384 192'").json("tile a.svg --width 9cm");
    let placed = showing(&disc("")).json("info game");

    assert!(list(&tiled["notes"]).is_empty());
    assert!(list(&placed["notes"]).is_empty());
}

#[test]
fn a_transform_that_a_browser_passes_over_is_left_out_with_a_note() {
    let transforms = [
        "style='transform: rotate(45)'",
        "style='rotate: 45'",
        "style='transform: translate(20, 20)'",
        "style='transform: translate(20px 20px)'",
        "transform='rotate(45deg)'",
    ];

    for transform in transforms {
        let body = disc(&format!("fill='red' {transform}"));
        let answer = showing(&body).json("info game");

        assert_red_in_the_middle(&[&body]);
        assert_eq!(texts_of(&answer["notes"], "code"), ["svg-feature"]);
    }
}

#[test]
fn spaced_text_gets_a_note_unless_it_is_anchored_at_its_start() {
    for (anchor, count) in [("start", 0), ("middle", 1), ("end", 1)] {
        let text = format!("<text x='25' y='25' text-anchor='{anchor}'>Go</text>");
        let desk = showing(&format!("<g letter-spacing='2'>{text}</g>"));

        let answer = desk.json("info game --strict");

        assert_eq!(list(&answer["notes"]).len(), count, "{anchor}");
    }
}
