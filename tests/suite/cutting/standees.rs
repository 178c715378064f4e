//! Standees.

use kurbo::{Point, Shape};

use super::plan::{Figure, build};
use crate::reader::dimensions;
use crate::support::{Desk, assert_close, assert_near, assert_says};

fn standee(keys: &str) -> Desk {
    Desk::with(&format!("[tokens.t]\nstand = true\n{keys}"))
}

#[test]
fn both_faces_stand_upright_once_it_is_folded_at_the_top() {
    let desk = standee(
        "size = ['20mm', '32mm']\nfront = [{ kind = 'text', text = 'Fore' }]\nback = [{ kind = 'text', text = 'Aft' }]",
    );
    let (pdf, plans) = build(&desk, "");
    let area = plans[0].cuts[0].bounds();

    assert_eq!(pdf.pages.len(), 1);
    assert_near(&dimensions(area), &[20.0, 80.0], 0.001);
    let levels: Vec<f64> = plans[0]
        .folds
        .iter()
        .map(|fold| fold.corners[0].y - area.y0)
        .collect();
    assert_near(&levels, &[8.0, 40.0, 72.0], 0.001);

    // The heads of the letters point to the middle fold, which is the top.
    for words in ["Fore", "Aft"] {
        let glyph = &pdf.pages[0].run(words).glyphs[0];
        let up = -(glyph.end - glyph.start).turn_90().normalize();
        assert_close(up.y, (area.center().y - glyph.start.y).signum(), 1e-6);
    }
}

#[test]
fn the_halves_of_any_shape_cover_each_other_and_have_hinges_to_fold_at() {
    for shape in [
        "'circle'",
        "'triangle'",
        "'hex'",
        "{ map = 'x./xx/x.' }",
        "{ map = 'xxx/x.x' }",
    ] {
        let (_, plans) = build(
            &standee(&format!("shape = {shape}\nsize = '30mm'\nfoot = '9mm'")),
            "",
        );
        let outline = plans[0].cuts.last().unwrap();
        let middle = outline.bounds().center().y;

        for corner in &outline.corners {
            assert!(
                outline.distance_to(Point::new(corner.x, 2.0 * middle - corner.y)) < 0.001,
                "{shape}"
            );
        }
        let top: f64 = plans[0]
            .folds
            .iter()
            .filter(|fold| (fold.corners[0].y - middle).abs() < 0.001)
            .map(Figure::length)
            .sum();
        assert!(top >= 6.6, "{shape}");
        assert!(
            plans[0]
                .folds
                .iter()
                .all(|fold| outline.path().contains(fold.bounds().center()))
        );
    }
}

#[test]
fn without_a_back_it_has_its_front_twice_and_each_hole_in_both_halves() {
    let desk = standee(
        "size = '30mm'\nfront = [{ kind = 'text', text = 'Hi' }, { kind = 'ellipse', x = '2mm', y = '2mm', size = '4mm', line-type = 'cut' }]",
    );
    let (pdf, plans) = build(&desk, "--backs none");

    assert_eq!(pdf.pages[0].text().matches("Hi").count(), 2);
    let [lower, upper, _] = &plans[0].cuts[..] else {
        panic!("there are not two holes");
    };
    assert_close(lower.bounds().x0, upper.bounds().x0, 0.001);
}

#[test]
fn a_foot_needs_a_standee() {
    assert_says(
        &Desk::with("[tokens.t]\nfoot = '5mm'").fails("build game"),
        &["needs stand", "game.toml:2"],
    );
}

#[test]
fn it_is_never_on_a_sheet_that_is_folded_double() {
    let desk = standee("[tokens.two]\nback = [{ kind = 'rect', fill = 'red' }]");
    let (_, plans) = build(&desk, "--backs fold");

    assert_eq!(
        plans.iter().map(|plan| plan.cuts.len()).collect::<Vec<_>>(),
        [1, 2]
    );
}

#[test]
fn a_draft_draws_no_line_where_faces_meet_or_bleed_ends() {
    for layout in [
        "[box.b]\ninside = ['40mm', '50mm', '20mm']\nbackground = 'navy'\nfront = [{ kind = 'rect', fill = 'red' }]",
        "[tokens.t]\nstand = true\nshape = 'circle'\nfront = [{ kind = 'rect', fill = 'navy' }, { kind = 'text', text = 'A' }]",
    ] {
        let page = Desk::with(layout).first_page("game --ink low --marks none");
        assert!(
            page.paths.iter().all(|path| path.width.is_none()),
            "{layout}"
        );
    }
}
