//! Crop marks, crosses and outlines.

use kurbo::{Rect, Shape};

use crate::fixtures::{CARD_OUTLINE, HAIRLINE, numbered_cards};
use crate::reader::Page;

/// The box of each line that marks a cut.
fn marks(page: &Page) -> Vec<Rect> {
    let lines = page.lines(HAIRLINE);
    lines.iter().map(Shape::bounding_box).collect()
}

#[test]
fn crop_marks_start_outside_the_bleed() {
    let page = numbered_cards(9).first_page("game");

    let clips = page.strokes(CARD_OUTLINE).map(|path| path.clip.unwrap());
    let painted = clips.reduce(|a, b| a.union(b)).unwrap();

    for mark in marks(&page) {
        let ink_on_cards = mark.inset(0.1).intersect(painted.inset(-0.11));
        assert!(ink_on_cards.is_zero_area(), "{mark:?}");
    }
}

#[test]
fn on_letter_the_bleed_gives_way_to_marks_that_keep_off_the_papers_edge() {
    let pdf = numbered_cards(9).pdf("game --paper letter --set deck.d.size=poker");

    let mut upright = marks(&pdf.pages[1]);
    upright.retain(|mark| mark.height() > 1.0);

    // The paper is 279.4 mm high, and a printer cannot reach its outer 4 mm.
    assert_eq!(upright.len(), 8);
    for mark in upright {
        assert!(mark.y0 > 3.99 && mark.y1 < 275.41, "{mark:?}");
    }
}

#[test]
fn crosses_outlast_the_first_cut() {
    let page = numbered_cards(9).first_page("game --marks crosses");

    let mut level = marks(&page);
    level.retain(|mark| mark.height() < 0.01);

    // Once the sheet is cut into upright strips, each still shows both ends of every cut across it.
    for left in [10.5, 73.5, 136.5] {
        let strip = left..left + 63.0;
        for cut in [16.5, 104.5, 192.5, 280.5] {
            let on_cut = level.iter().filter(|mark| (mark.y0 - cut).abs() < 0.01);
            let on_strip = on_cut.filter(|mark| strip.contains(&mark.center().x));
            assert_eq!(on_strip.count(), 2);
        }
    }
}

/// How many lines are as long as a side of a card.
fn outline_count(page: &Page) -> usize {
    let mut marks = marks(page);
    marks.retain(|mark| mark.size().max_side() > 62.0);
    marks.len()
}

#[test]
fn marks_can_go_on_the_backs_alone() {
    let pdf = numbered_cards(9).pdf("game --marks outlines --marks-on backs");

    assert_eq!(outline_count(&pdf.pages[0]), 0);
    assert_eq!(outline_count(&pdf.pages[1]), 24);
}
