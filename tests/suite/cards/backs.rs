//! Where the back of a card is printed, and which way up.

use kurbo::{Point, Rect, Vec2};

use crate::dice::Dice;
use crate::fixtures::{CARD_OUTLINE, HAIRLINE, numbered_cards};
use crate::reader::{Page, Path, Pdf, sides};
use crate::support::{assert_near, assert_says};

/// The direction in which the text of a face runs when it stands upright.
const UPRIGHT: Vec2 = Vec2::new(1.0, 0.0);
const UPSIDE_DOWN: Vec2 = Vec2::new(-1.0, 0.0);

/// One side of a card, as it lies on a page.
struct Face {
    cut: Rect,
    /// The direction in which its text runs.
    direction: Vec2,
}

impl Face {
    #[track_caller]
    fn labelled(page: &Page, label: &str) -> Face {
        let matrix = page.run(label).matrix;
        let inside_label = matrix * Point::new(0.3, 0.3);
        let baseline = matrix * Point::new(1.0, 0.0) - matrix * Point::ZERO;

        let mut cuts = page.strokes(CARD_OUTLINE).map(Path::bounds);
        Face {
            cut: cuts.find(|cut| cut.contains(inside_label)).unwrap(),
            direction: baseline.normalize().round(),
        }
    }

    /// Where this face's back belongs if the sheet is turned over from left to right. Turning a
    /// card over about its upright axis reverses its own x, and the flip reverses the page's x.
    fn flipped_sideways(&self, paper: Rect) -> Face {
        let Rect { x0, y0, x1, y1 } = self.cut;
        Face {
            cut: Rect::new(paper.x1 - x1, y0, paper.x1 - x0, y1),
            direction: Vec2::new(self.direction.x, -self.direction.y),
        }
    }

    /// The same if the sheet is turned over from top to bottom, which reverses the page's y.
    fn flipped_upwards(&self, paper: Rect) -> Face {
        let Rect { x0, y0, x1, y1 } = self.cut;
        Face {
            cut: Rect::new(x0, paper.y1 - y1, x1, paper.y1 - y0),
            direction: Vec2::new(-self.direction.x, self.direction.y),
        }
    }
}

#[track_caller]
fn assert_face(page: &Page, label: &str, top_left: [f64; 2], direction: Vec2) {
    let face = Face::labelled(page, label);

    assert_near(&[face.cut.x0, face.cut.y0], &top_left, 0.01);
    assert_eq!(face.direction, direction);
}

#[test]
fn backs_land_behind_their_fronts_for_a_flip_on_the_long_edge() {
    let pdf = numbered_cards(10).pdf("game");

    assert_eq!(pdf.pages.len(), 4);
    assert_face(&pdf.pages[0], "F1", [10.5, 16.5], UPRIGHT);
    assert_face(&pdf.pages[1], "B1", [136.5, 16.5], UPRIGHT);
    assert_face(&pdf.pages[2], "F10", [10.5, 16.5], UPRIGHT);
    assert_face(&pdf.pages[3], "B10", [136.5, 16.5], UPRIGHT);
    assert_says(&pdf.pages[0].text(), &["flip on the long edge"]);
}

#[test]
fn backs_stand_on_their_heads_for_a_flip_on_the_short_edge() {
    let pdf = numbered_cards(10).pdf("game --backs short-edge");

    assert_face(&pdf.pages[1], "B1", [10.5, 192.5], UPSIDE_DOWN);
    assert_says(&pdf.pages[0].text(), &["flip on the short edge"]);
    assert_eq!(
        pdf.name(&["Root", "ViewerPreferences", "Duplex"]),
        "DuplexFlipShortEdge"
    );
}

#[test]
fn back_and_front_agree_in_every_combination() {
    let mut dice = Dice(8);

    for _ in 0..40 {
        let count = dice.whole(1, 14);
        let backs = dice.pick(&["long-edge", "short-edge", "fold"]);
        let paper = dice.pick(&["A4", "Letter", "A3"]);
        let orientation = dice.pick(&["auto", "portrait", "landscape"]);
        let gap = dice.pick(&[0, 1, 7]);
        let width = dice.whole(35, 90);
        let height = dice.whole(35, 90);
        let arguments = format!(
            "game --backs {backs} --paper {paper} --orientation {orientation} --gap {gap}mm \
             --set deck.d.size={width}mmx{height}mm"
        );

        let pdf = numbered_cards(count).pdf(&arguments);

        for number in 1..=count {
            assert_back_is_behind_front(&pdf, number, backs, &arguments);
        }
    }
}

fn assert_back_is_behind_front(pdf: &Pdf, number: usize, backs: &str, arguments: &str) {
    let front_label = format!("F{number}");
    let has_front = |page: &Page| page.texts.iter().any(|run| run.text == front_label);
    let front_index = pdf.pages.iter().position(has_front).unwrap();
    let back_index = match backs {
        "fold" => front_index,
        _ => front_index + 1,
    };

    let front = Face::labelled(&pdf.pages[front_index], &front_label);
    let back = Face::labelled(&pdf.pages[back_index], &format!("B{number}"));

    let paper = pdf.pages[front_index].media;
    let is_portrait = paper.width() < paper.height();
    let flips_sideways = match backs {
        "long-edge" => is_portrait,
        "short-edge" => !is_portrait,
        _ => true,
    };
    let expected = if flips_sideways {
        front.flipped_sideways(paper)
    } else {
        front.flipped_upwards(paper)
    };

    assert_near(&sides(back.cut), &sides(expected.cut), 0.01);
    assert_eq!(back.direction, expected.direction, "{arguments}");
}

#[test]
fn back_offset_moves_all_of_the_backs_and_none_of_the_fronts() {
    let desk = numbered_cards(9);

    let plain = desk.pdf("game");
    let moved = desk.pdf("game --back-offset 1.5mm,-0.5mm");

    assert_face(&moved.pages[0], "F1", [10.5, 16.5], UPRIGHT);
    assert_face(&moved.pages[1], "B1", [138.0, 16.0], UPRIGHT);

    let plain_marks = plain.pages[1].lines(HAIRLINE);
    let moved_marks = moved.pages[1].lines(HAIRLINE);
    for (before, after) in plain_marks.iter().zip(moved_marks) {
        let shift = after.p0 - before.p0;
        assert_near(&[shift.x, shift.y], &[1.5, -0.5], 0.01);
    }
}
