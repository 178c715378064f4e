//! Outlines of the designer's own, and how they are packed.

use std::f64::consts::PI;

use kurbo::{Point, Shape};

use super::plan::{Figure, build, points_inside, view};
use crate::dice::Dice;
use crate::pixels::{BLUE, RED, View};
use crate::reader::dimensions;
use crate::support::{Desk, assert_close, assert_near, assert_says};

const ELL: &str = "shape = { map = 'x./x./xx', side = '20mm' }";

fn tokens(keys: &str) -> Desk {
    let desk = Desk::with(&format!("[tokens.t]\n{keys}"));
    desk.write(
        "key.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="100mm" height="100mm" viewBox="0 0 50 50">
           <g transform="translate(10 5)" fill="red"><rect id="bar" width="20" height="5"/><rect width="5" height="15"/></g></svg>"#,
    );
    desk
}

#[test]
fn each_way_to_give_an_outline_has_the_size_and_area_of_its_formula() {
    let root = 3f64.sqrt();

    for (keys, size, area) in [
        (ELL, [40.0, 60.0], 1600.0),
        (
            "shape = { map = ['x.', 'xx'] }\nsize = '30mm'",
            [30.0, 30.0],
            675.0,
        ),
        (
            "shape = { map = 'xx/x.', grid = 'hex', side = '10mm' }",
            [20.0 * root, 35.0],
            450.0 * root,
        ),
        (
            "shape = { map = 'xxx', grid = 'triangle', side = '10mm' }",
            [20.0, 5.0 * root],
            75.0 * root,
        ),
        (
            "shape = { points = [['5mm', '5mm'], ['35mm', '5mm'], ['5mm', '25mm']] }",
            [30.0, 20.0],
            300.0,
        ),
        (
            "shape = { points = [[0, 0], ['100%', 0], [0, '50%']] }\nsize = '40mm'",
            [40.0, 20.0],
            400.0,
        ),
        (
            "shape = { d = 'M0 0 A10 10 0 0 0 20 0 Z' }",
            [20.0, 10.0],
            50.0 * PI,
        ),
        (
            "shape = { d = 'M0 0 H2 L0 1 Z' }\nsize = '50mm'",
            [50.0, 25.0],
            625.0,
        ),
        ("shape = { file = 'key.svg' }", [40.0, 30.0], 600.0),
        (
            "shape = { file = 'key.svg', id = 'bar' }\nsize = '20mm'",
            [20.0, 5.0],
            100.0,
        ),
    ] {
        let (_, plans) = build(&tokens(keys), "");
        let [cut] = &plans[0].cuts[..] else {
            panic!("{keys} has several cuts");
        };

        assert!(cut.is_closed);
        assert_near(&dimensions(cut.bounds()), &size, 0.01);
        assert_close(cut.area(), area, area * 0.002);
    }
}

#[test]
fn a_gap_inside_a_map_is_a_hole() {
    let (_, plans) = build(
        &tokens("shape = { map = 'xxx/x.x/xxx', side = '10mm' }"),
        "",
    );
    assert_near(
        &plans[0].cuts.iter().map(Figure::area).collect::<Vec<_>>(),
        &[100.0, 900.0],
        0.01,
    );
}

#[test]
fn a_column_of_a_spreadsheet_gives_each_row_its_shape() {
    let desk = tokens("shape = { map = '{cells}', side = '10mm' }\ndata = 'rows.csv'");
    desk.write(
        "rows.csv",
        "name,cells\na,xx\\nx.\nb,\"xxx\r\n.x.\"\nc,xxx/x.x\n",
    );

    let mut areas: Vec<f64> = build(&desk, "").1[0]
        .cuts
        .iter()
        .map(Figure::area)
        .collect();
    areas.sort_by(f64::total_cmp);
    assert_near(&areas, &[300.0, 400.0, 500.0], 0.01);
}

#[test]
fn a_picture_of_the_shapes_file_fills_it_from_either_side() {
    let desk = tokens(
        "shape = { file = 'key.svg' }\nfront = [{ kind = 'image', file = 'key.svg' }]\nback = [{ kind = 'image', file = 'key.svg' }]",
    );
    desk.ok("build game -o a.png --dpi 127");

    View::of_png(&desk.read("a-t-front.png"), 5.0).expect(&[
        (0.5, 0.5, RED),
        (39.5, 9.5, RED),
        (0.5, 29.5, RED),
    ]);
    View::of_png(&desk.read("a-t-back.png"), 5.0).expect(&[
        (0.5, 0.5, RED),
        (39.5, 29.5, RED),
        (0.5, 29.5, [255; 3]),
    ]);
}

#[test]
fn the_back_lies_behind_the_front_in_every_way_of_printing_backs() {
    let desk = tokens(&format!(
        "{ELL}\ncopies = 5\nfront = [{{ kind = 'rect', fill = 'red' }}, {{ kind = 'rect', x = 0, y = 0, size = '20mm', fill = 'blue' }}]\n\
         back = [{{ kind = 'rect', fill = 'red' }}, {{ kind = 'rect', right = 0, y = 0, size = '20mm', fill = 'blue' }}]"
    ));

    for backs in ["long-edge", "short-edge", "separate", "fold"] {
        let (pdf, plans) = build(&desk, &format!("--backs {backs} --orientation portrait"));
        let front = view(&pdf, 0, 3.0);
        let back = view(&pdf, usize::from(backs != "fold"), 3.0);

        for point in plans[0]
            .cuts
            .iter()
            .flat_map(|cut| points_inside(cut, 5.0, 2.0))
        {
            let behind = match backs {
                "short-edge" => Point::new(point.x, 297.0 - point.y),
                _ => Point::new(210.0 - point.x, point.y),
            };
            let color = front.at(point.x, point.y);
            assert!([RED, BLUE].contains(&color));
            assert_eq!(back.at(behind.x, behind.y), color, "{backs} at {point}");
        }
    }
}

#[test]
fn turning_every_other_piece_saves_a_sheet() {
    // With bleed, 16 Ls stand on A4 and 18 lie on it; so do 18 Ts.
    for (map, copies) in [("x./x./xx", 22), ("xxx/.x.", 21)] {
        let desk = tokens(&format!(
            "shape = {{ map = '{map}', side = '20mm' }}\ncopies = {copies}"
        ));
        assert_eq!(desk.json("info game")["sheets"], 1, "{map}");
    }
}

/// A map of cells that hold together, from a walk at random.
fn random_map(dice: &mut Dice) -> String {
    let mut rows = [['.'; 4]; 3];
    let (mut x, mut y) = (1, 1);

    for _ in 0..dice.whole(2, 9) {
        rows[y][x] = 'x';
        match dice.whole(0, 3) {
            0 => x = (x + 1).min(3),
            1 => x = x.saturating_sub(1),
            2 => y = (y + 1).min(2),
            _ => y = y.saturating_sub(1),
        }
    }
    rows.map(String::from_iter).join("/")
}

#[test]
fn all_pieces_are_packed_inside_the_margin_with_their_bleeds_apart() {
    let mut dice = Dice(1818);

    for _ in 0..12 {
        let (bleed, gap) = (dice.pick(&[0.5, 1.5, 3.0]), dice.pick(&[0.0, 5.0]));
        let side = dice.between(8.0, 30.0);
        let counts = [dice.whole(1, 25), dice.whole(1, 25), dice.whole(1, 4)];
        let rows =
            counts.map(|count| format!("{{ map = '{}', count = {count} }}", random_map(&mut dice)));
        let desk = tokens(&format!(
            "shape = {{ map = '{{map}}', side = '{side}mm' }}\nbleed = '{bleed}mm'\ncopies = '{{count}}'\ncards = [{}, {{ map = 'x./xx', count = 1 }}]",
            rows.join(", ")
        ));

        let (pdf, plans) = build(&desk, &format!("--gap {gap}mm"));
        let window = pdf.pages[0].media.inset(-6.0 + 0.01);
        assert_eq!(
            plans.iter().map(|plan| plan.cuts.len()).sum::<usize>(),
            counts.iter().sum::<usize>() + 1
        );

        for plan in &plans {
            for (index, cut) in plan.cuts.iter().enumerate() {
                assert!(window.contains_rect(cut.bounds()));
                for (_, other) in plan
                    .cuts
                    .iter()
                    .enumerate()
                    .filter(|(other, _)| *other != index)
                {
                    let path = other.path();
                    for &corner in &cut.corners {
                        assert!(
                            !path.contains(corner)
                                && other.distance_to(corner) > f64::max(bleed * 2.0, gap) - 0.02
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn bleed_and_the_safe_zone_follow_the_outline_into_a_bay() {
    let desk = tokens(&format!(
        "{ELL}\nfront = [{{ kind = 'rect', fill = 'blue' }}]"
    ));
    View::of_layout(&desk, "game").expect(&[
        (21.0, 20.0, BLUE),
        (22.5, 20.0, [255; 3]),
        (30.0, 39.0, BLUE),
    ]);

    let in_bay = tokens(
        "shape = { map = 'x.x/xxx' }\nfront = [{ kind = 'text', text = 'over the gap between', x = 0, y = '5mm', width = '60mm', height = '8mm', font-size = '14pt' }]",
    );
    assert_eq!(in_bay.warnings("game"), ["unsafe-text"]);
    assert_says(
        &in_bay.fails("build game --for pdfx4"),
        &["runs over the cut"],
    );
}

#[test]
fn each_mistake_in_a_shape_is_named() {
    for (keys, words) in [
        ("shape = { map = 'x./.x' }", "2 parts"),
        ("shape = { map = '../..' }", "no area"),
        ("shape = { map = 'xx/x/xx' }", "where 2 belong"),
        ("shape = { points = [] }", "no area"),
        ("shape = { points = [[0, 0], ['1in', 0]] }", "no area"),
        (
            "shape = { points = [[0, 0], ['50%', 0], [0, '1in']] }",
            "needs a size",
        ),
        ("shape = { d = 'nonsense' }", "path data"),
        ("shape = { d = 'M0 0 H1e30 V1e30 Z' }", "smaller size"),
        ("shape = { file = 'lost.svg' }", "lost.svg"),
        ("shape = { file = 'key.svg', id = 'baz' }", "bar"),
        ("shape = { map = 'x', d = 'M0 0 H1 V1 Z' }", "more than one"),
        ("shape = { side = '1in' }", "needs a map"),
        ("shape = {}", "does not say"),
        (
            "shape = { map = 'x', side = '1in' }\nsize = '1in'",
            "decided by the map",
        ),
        ("shape = { map = 'x' }\nradius = '1mm'", "rounded"),
        (
            "shape = { map = '{m}' }\ncards = [{ name = 'Odd', m = 'x.x' }]",
            "Odd",
        ),
    ] {
        assert_says(&tokens(keys).fails("build game"), &[words, "game.toml:"]);
    }
}

#[test]
fn a_drawing_of_several_shapes_holds_together_at_any_size() {
    let desk = tokens("shape = { file = 'face.svg' }");
    desk.write(
        "face.svg",
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 50"><path d="M25 2 C40 2 48 30 44 48 H6 C2 30 10 2 25 2 Z"/>
           <circle cx="20" cy="15" r="2"/><circle cx="30" cy="15" r="2"/></svg>"#,
    );

    for size in 14..34 {
        assert_eq!(
            build(&desk, &format!("--set tokens.t.size={size}mm")).1[0]
                .cuts
                .len(),
            1
        );
    }
}

#[test]
fn what_has_no_position_keeps_out_of_a_ring() {
    let desk = tokens(
        "shape = { map = 'xxx/x.x/xxx' }\nfront = [{ kind = 'text', text = 'A' }]\nback = [{ kind = 'text', text = 'B' }]",
    );
    assert!(desk.warnings("game").is_empty());
}

#[test]
fn a_picture_of_the_shapes_file_has_a_bleed_of_its_own_colours() {
    let desk = tokens(
        "shape = { file = 'key.svg' }\nfront = [{ kind = 'rect', fill = 'blue' }, { kind = 'image', file = 'key.svg' }]",
    );

    View::of_layout(&desk, "game").expect(&[(-1.0, 15.0, RED), (11.0, 20.0, RED)]);
    assert!(desk.warnings("game --for pdfx4").is_empty());
}
