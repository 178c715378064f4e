//! `--since` against the pixels of each sheet, before and after a seeded random edit.
//!
//! `FUZZ_SEED=7 cargo test --test suite since_pixels` tries other edits.

use std::env;

use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, hayro_syntax};
use image::ImageFormat;
use kurbo::{Point, Rect};
use serde_json::Value;

use crate::dice::Dice;
use crate::fixtures::svg;
use crate::pixels::{halves, picture};
use crate::support::{Desk, list, numbers, string};

/// How many boards each test edits.
const BOARDS: usize = 16;

/// A board of 234 × 188 mm takes 5 × 4 such sheets, whose edges fall between pixels.
const PRINT: &str = "
    [print]
    paper = ['60mm', '60mm']
    margin = '5mm'
    overlap = '4mm'
    marks = 'none'
";
const BOARD_SIZE: &str = "width = '234mm'\nheight = '188mm'";
const PIXELS_PER_POINT: f32 = 2.0 * 25.4 / 72.0;

/// How far a sheet's glue strips and overhang reach beyond its part of the board, in millimetres.
const BEYOND_THE_CUT: f64 = 4.0;

/// A channel that differs by no more than this differs only in how an edge was smoothed.
const SMOOTHING: u8 = 8;

const COLORS: &[&str] = &["'red'", "'navy'", "'#00800080'", "'cmyk(0, 50, 100, 0)'"];

/// The keys of an element or rule, each as `key = value`.
type Keys = Vec<String>;

/// A family of random drawings.
struct Kind {
    /// Gives the same keys every time, with random values. Every point lies in the given zone.
    keys: fn(&mut Dice, Rect) -> Keys,
    /// How far the ink can lie outside the zone, in millimetres.
    reach: f64,
}

/// One board's element, before and after one of its values has changed.
struct Edit {
    before: Keys,
    after: Keys,
    /// A box that holds the ink of both.
    ink: Rect,
}

impl Edit {
    fn random(dice: &mut Dice, kind: &Kind) -> Edit {
        let corner = Point::new(dice.between(-2.0, 136.0), dice.between(-2.0, 90.0));
        let zone = Rect::from_origin_size(corner, (100.0, 100.0));
        let before = (kind.keys)(dice, zone);

        let mut after = before.clone();
        while after == before {
            let index = dice.whole(0, before.len() - 1);
            after[index] = (kind.keys)(dice, zone).swap_remove(index);
        }

        let ink = zone.inflate(kind.reach, kind.reach);
        Edit { before, after, ink }
    }
}

/// Edits many boards, and holds what `--since` prints against what looks different.
fn check_edits(desk: &Desk, kind: Kind, board: fn(&str) -> String) {
    let seed = env::var("FUZZ_SEED").map_or(1, |seed| seed.parse().unwrap());
    let mut dice = Dice(u64::wrapping_mul(seed, 0x9e37_79b9_7f4a_7c15));
    let edits: Vec<Edit> = (0..BOARDS)
        .map(|_| Edit::random(&mut dice, &kind))
        .collect();

    let mut old_layout = PRINT.to_owned();
    let mut new_layout = PRINT.to_owned();
    for (index, edit) in edits.iter().enumerate() {
        old_layout += &format!("[board.{index}]\n{}\n", board(&edit.before.join(", ")));
        new_layout += &format!("[board.{index}]\n{}\n", board(&edit.after.join(", ")));
    }

    desk.write("game.toml", old_layout);
    let printed = desk.json("build game -o old.pdf");
    desk.write("game.toml", new_layout);
    desk.ok("build game -o new.pdf");
    let update = desk.json("build game --since old.pdf -o update.pdf");

    let old_sheets = render(desk.read("old.pdf"));
    let new_sheets = render(desk.read("new.pdf"));
    let mut changed = 0;
    let mut far_away = 0;

    for (index, page) in list(&printed["pages"]).iter().enumerate() {
        let edit = &edits[string(&page["component"]).parse::<usize>().unwrap()];
        let is_reprinted = list(&update["pages"]).contains(page);
        let case = format!(
            "sheet {} with FUZZ_SEED={seed}\nbefore: {}\nafter:  {}",
            page["sheet"],
            edit.before.join(", "),
            edit.after.join(", ")
        );

        if look_different(&old_sheets[index], &new_sheets[index]) {
            assert!(is_reprinted, "a change is missed on {case}");
            changed += 1;
        }
        if !painted_area(page).overlaps(edit.ink) {
            assert!(!is_reprinted, "the edit is far from {case}");
            far_away += 1;
        }
    }

    assert!(changed >= BOARDS / 2, "only {changed} sheets changed");
    assert!(far_away >= BOARDS, "only {far_away} sheets were far away");
}

/// The samples of each page.
fn render(pdf: Vec<u8>) -> Vec<Vec<u8>> {
    let file = hayro_syntax::Pdf::new(pdf).unwrap();
    let cache = RenderCache::new();
    let settings = PixmapSettings {
        x_scale: PIXELS_PER_POINT,
        y_scale: PIXELS_PER_POINT,
        bg_color: WHITE,
    };

    let mut pages = Vec::new();
    for page in file.pages().iter() {
        let pixmap = hayro::render(
            page,
            &cache,
            &Default::default(),
            &Default::default(),
            &settings,
        );
        pages.push(pixmap.data_as_u8_slice().to_vec());
    }
    pages
}

fn look_different(old: &[u8], new: &[u8]) -> bool {
    old != new && old.iter().zip(new).any(|(a, b)| a.abs_diff(*b) > SMOOTHING)
}

fn painted_area(page: &Value) -> Rect {
    let source = numbers(&page["source_mm"]);
    let shown = Rect::from_origin_size((source[0], source[1]), (source[2], source[3]));
    shown.inflate(BEYOND_THE_CUT, BEYOND_THE_CUT)
}

fn plain_board(element: &str) -> String {
    format!("grid = 'none'\n{BOARD_SIZE}\ndraw = [{{ {element} }}]")
}

fn one_of(dice: &mut Dice, key: &str, values: &[&str]) -> String {
    format!("{key} = {}", dice.pick(values))
}

fn length(dice: &mut Dice, key: &str, low: f64, high: f64) -> String {
    format!("{key} = '{:.2}mm'", dice.between(low, high))
}

fn turn(dice: &mut Dice) -> String {
    one_of(dice, "rotate", &["0", "0", "17", "90", "135", "250"])
}

/// A path's kind and points. Each point is an entry of its own, so that an edit moves only one.
fn path(dice: &mut Dice, zone: Rect) -> Keys {
    let mut keys = Vec::new();
    for _ in 0..4 {
        let x = dice.between(zone.x0, zone.x1);
        let y = dice.between(zone.y0, zone.y1);
        keys.push(format!("['{x:.2}mm', '{y:.2}mm']"));
    }

    keys[0].insert_str(0, "kind = 'path', points = [");
    keys[3].push(']');
    keys
}

/// A box that stays in `zone`.
fn placement(dice: &mut Dice, zone: Rect) -> Keys {
    vec![
        length(dice, "x", zone.x0, zone.x0 + 20.0),
        length(dice, "y", zone.y0, zone.y0 + 20.0),
        length(dice, "width", 20.0, 80.0),
        length(dice, "height", 20.0, 80.0),
        turn(dice),
        one_of(dice, "opacity", &["1", "1", "0.5"]),
    ]
}

/// How far a turn can take a corner of a [`placement`] out of its zone: 40 × (√2 − 1) mm.
const TURNED_REACH: f64 = 17.0;

fn wide_stroke(dice: &mut Dice, zone: Rect) -> Keys {
    let mut keys = path(dice, zone);
    keys.extend([
        one_of(dice, "closed", &["true", "false"]),
        one_of(dice, "stroke.color", COLORS),
        length(dice, "stroke.width", 10.0, 20.0),
        one_of(dice, "stroke.cap", &["'butt'", "'round'", "'square'"]),
        one_of(
            dice,
            "stroke.join",
            &["'miter'", "'miter'", "'round'", "'bevel'"],
        ),
    ]);
    keys
}

/// A mitre reaches at most two widths from its corner.
const MITER_REACH: f64 = 40.0;

#[test]
fn open_filled_paths_are_reprinted_where_they_change() {
    fn keys(dice: &mut Dice, zone: Rect) -> Keys {
        let mut keys = path(dice, zone);
        keys.push(one_of(dice, "fill", COLORS));
        keys.push(one_of(dice, "smooth", &["true", "false", "false"]));
        keys
    }

    check_edits(&Desk::new(), Kind { keys, reach: 25.0 }, plain_board);
}

#[test]
fn wide_and_pointed_strokes_are_reprinted_where_they_change() {
    let kind = Kind {
        keys: wide_stroke,
        reach: MITER_REACH,
    };

    check_edits(&Desk::new(), kind, plain_board);
}

#[test]
fn dashes_are_reprinted_where_they_change() {
    fn keys(dice: &mut Dice, zone: Rect) -> Keys {
        let mut keys = wide_stroke(dice, zone);
        let dashes = ["['9mm', '25mm']", "['30mm', '22mm']", "'dotted'"];
        keys.push(one_of(dice, "stroke.dash", &dashes));
        keys.push(one_of(dice, "smooth", &["true", "false", "false"]));
        keys
    }

    let reach = MITER_REACH;
    check_edits(&Desk::new(), Kind { keys, reach }, plain_board);
}

#[test]
fn turned_gradients_are_reprinted_where_they_change() {
    fn keys(dice: &mut Dice, zone: Rect) -> Keys {
        let ramps = [
            "fill.gradient = 'linear', fill.angle = 0",
            "fill.gradient = 'linear', fill.angle = 60",
            "fill.gradient = 'radial'",
            "fill.gradient = 'radial', fill.center = [0.2, 0.7]",
        ];

        let mut keys = placement(dice, zone);
        keys.extend([
            one_of(dice, "kind", &["'rect'", "'ellipse'"]),
            dice.pick(&ramps).to_owned(),
            one_of(dice, "fill.colors", &["['red', 'blue']", "['red', 'none']"]),
            one_of(dice, "fill.stops", &["[0, 1]", "[0.3, 0.6]"]),
        ]);
        keys
    }

    let reach = TURNED_REACH;
    check_edits(&Desk::new(), Kind { keys, reach }, plain_board);
}

fn image(dice: &mut Dice, zone: Rect, files: &[&str]) -> Keys {
    let mut keys = placement(dice, zone);
    keys.extend([
        one_of(dice, "kind = 'image', file", files),
        one_of(dice, "fit", &["'cover'", "'contain'", "'stretch'"]),
        one_of(dice, "radius", &["'1mm'", "'10mm'"]),
    ]);
    keys
}

#[test]
fn cropped_pictures_are_reprinted_where_they_change() {
    fn keys(dice: &mut Dice, zone: Rect) -> Keys {
        image(dice, zone, &["'halves.png'", "'green.png'"])
    }

    let desk = Desk::new();
    desk.write("halves.png", halves(ImageFormat::Png));
    desk.write(
        "green.png",
        picture(ImageFormat::Png, 2, 1, |_, _| [0, 99, 0, 255]),
    );

    let reach = TURNED_REACH;
    check_edits(&desk, Kind { keys, reach }, plain_board);
}

#[test]
fn clipped_and_slanted_svg_art_is_reprinted_where_it_changes() {
    fn keys(dice: &mut Dice, zone: Rect) -> Keys {
        image(dice, zone, &["'0.svg'", "'1.svg'", "'2.svg'", "'3.svg'"])
    }

    // Each clip is left open, so that its longest edge is not written.
    let clips = [
        "d='M0 0H90V90'",
        "d='M0 0V90H90'",
        "d='M0 0H90V90M50 10H80V40' clip-rule='evenodd'",
        "d='M0 0H90V90M50 10H80V40'",
    ];
    let desk = Desk::new();
    for (index, clip) in clips.iter().enumerate() {
        let body = format!(
            "<clipPath id='c'><path {clip}/></clipPath>
             <g clip-path='url(#c)'><rect width='90' height='90' fill='teal'/></g>
             <path d='M10 20L40 35L10 50' transform='skewX(25)' fill='none' stroke='red'
                   stroke-width='12' stroke-linecap='square'/>"
        );
        desk.write(&format!("{index}.svg"), svg(90, 90, &body));
    }

    let reach = TURNED_REACH;
    check_edits(&desk, Kind { keys, reach }, plain_board);
}

#[test]
fn tall_wide_and_overhanging_letters_are_reprinted_where_they_change() {
    fn keys(dice: &mut Dice, zone: Rect) -> Keys {
        // These are accents in a stack, a long bar, letters that lean out of their place, and a
        // sign of nearly two em.
        let texts = [
            "'A\u{302}\u{303}\u{308}\u{301}'",
            "'q\u{323}\u{330}\u{32d}'",
            "'│∫'",
            "'jƒ'",
            "'\u{336}f'",
            "'‱'",
        ];

        vec![
            length(dice, "x", zone.x0 - 5.0, zone.x0 + 5.0),
            length(dice, "y", zone.y0 - 5.0, zone.y0 + 5.0),
            one_of(dice, "kind = 'text', size = '100mm', text", &texts),
            length(
                dice,
                "align = 'center', valign = 'middle', font-size",
                25.0,
                45.0,
            ),
            one_of(dice, "font", &["'sans'", "'serif'"]),
            one_of(dice, "italic", &["true", "false"]),
            one_of(dice, "color", COLORS),
            turn(dice),
        ]
    }

    check_edits(&Desk::new(), Kind { keys, reach: 35.0 }, plain_board);
}

#[test]
fn cells_are_reprinted_where_they_change() {
    /// The cells are 26 mm wide and 23.5 mm high. The lines are see-through, and so always painted
    /// at once: opaque ones may be painted one by one, which smooths their crossings differently.
    fn ruled_board(rule: &str) -> String {
        format!(
            "grid = 'square'\ncell-width = '26mm'\ncell-height = '23.5mm'\ncolumns = 9\nrows = 8\n\
             fill = ['ivory', 'tan']\nstroke = '#000000e0'\ncells = [{{ {rule} }}]"
        )
    }

    fn keys(dice: &mut Dice, zone: Rect) -> Keys {
        let column = (dice.between(zone.x0, zone.x1) / 26.0).clamp(0.0, 8.0) as u8;
        let row = (dice.between(zone.y0, zone.y1) / 23.5).clamp(0.0, 7.0) as u8;

        vec![
            format!("at = '{}{}'", char::from(b'A' + column), row + 1),
            one_of(dice, "fill", COLORS),
            one_of(dice, "stroke.color", COLORS),
            length(dice, "stroke.width", 1.0, 9.0),
            one_of(dice, "text", &["'W'", "'Å'"]),
        ]
    }

    check_edits(&Desk::new(), Kind { keys, reach: 33.0 }, ruled_board);
}
