//! How far cards are painted beyond their cuts, and with what.

use image::ImageFormat;
use kurbo::Rect;

use crate::fixtures::{CARD_OUTLINE, numbered_cards, svg};
use crate::pixels::{PAPER, View, picture};
use crate::reader::dimensions;
use crate::support::{Desk, assert_close, assert_near};

#[test]
fn butted_cards_bleed_only_round_the_block() {
    let page = numbered_cards(9).first_page("game");

    let outlines = page.strokes(CARD_OUTLINE);
    let clips: Vec<Rect> = outlines.map(|path| path.clip.unwrap()).collect();
    let block = clips.iter().copied().reduce(|a, b| a.union(b)).unwrap();
    let painted_area: f64 = clips.iter().map(Rect::area).sum();

    // The block is three cards of 63 × 88 mm each way with 3 mm all round, and none is overpainted.
    assert_near(&dimensions(block), &[195.0, 270.0], 0.02);
    assert_close(painted_area / 195.0, 270.0, 0.02);
}

#[test]
fn cards_with_a_wide_gap_each_get_their_whole_bleed() {
    let page = numbered_cards(2).first_page("game --gap 8mm");

    let mut widths = Vec::new();
    for fill in page.fills() {
        let clip = fill.clip.unwrap_or(fill.bounds());
        widths.push(fill.bounds().intersect(clip).width());
    }

    assert_near(&widths, &[69.0, 69.0], 0.01);
}

/// A picture of a poker card at 120 pixels to the inch, which goes on for `bleed` pixels all round.
/// Its red grows to the right, its green grows downwards, and its blue is chequered.
fn pattern(bleed: u32) -> Vec<u8> {
    let width = 300 + 2 * bleed;
    let height = 420 + 2 * bleed;

    picture(ImageFormat::Png, width, height, |column, row| {
        let x = (column as i32 - bleed as i32) * 5 / 2;
        let y = (row as i32 - bleed as i32) * 5 / 2;

        let red = (x / 3).clamp(0, 255) as u8;
        let green = (y / 5).clamp(0, 255) as u8;
        let blue = if (x / 75 + y / 75) % 2 == 0 { 255 } else { 0 };
        [red, green, blue, 255]
    })
}

/// A poker card whose front is the file `name`.
fn picture_card(name: &str, contents: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::with(&format!(
        "
        [deck.d]
        front = [{{ kind = 'image', file = '{name}' }}]
        "
    ));
    desk.write(name, contents);
    desk
}

#[test]
fn generated_bleed_leaves_the_trimmed_picture_as_it_is() {
    let plain = picture_card("plain.png", pattern(0));
    let bled = picture_card("bled.png", pattern(15));

    let generated = View::of_layout(&plain, "game");
    let supplied = View::of_layout(&bled, "game --set deck.d.front.1.own-bleed=1/8in");

    for column in 0..63 {
        for row in 0..88 {
            let x = f64::from(column) + 0.3;
            let y = f64::from(row) + 0.3;
            assert!(supplied.could_be(x, y, generated.at(x, y)), "{x} {y}");
        }
    }
}

#[test]
fn generated_bleed_mirrors_the_picture_without_storing_it_again() {
    let desk = picture_card("plain.png", pattern(0));

    let view = View::of_layout(&desk, "game");

    view.expect(&[
        (-2.5, 30.0, view.at(2.5, 30.0)),
        (66.0, 91.4, view.at(61.0, 86.4)),
        (-3.5, 30.0, PAPER),
    ]);
    assert_eq!(desk.pdf("game").stored_images(), 1);
}

#[test]
fn layered_vector_art_shows_no_line_where_it_is_mirrored() {
    let blue_over_red = "
        <path fill='red' d='M0 0H5V7H0Z'/>
        <path fill='blue' d='M0 0H5V7H0Z'/>
    ";
    let desk = picture_card("a.svg", svg(5, 7, blue_over_red));

    desk.ok("build game --for game-crafter");

    let view = View::of_png(&desk.read("game-game-crafter/d-x1.png"), 1.0);
    for pixel in view.image.pixels() {
        let [red, _, blue, _] = pixel.0;
        assert!(red < 12 && blue > 243, "{pixel:?}");
    }
}
