//! `cards FOLDER`, and the key `files`.

use image::ImageFormat::Png;

use super::{faces, middles};
use crate::fixtures::CARDS;
use crate::pixels::{BLACK, BLUE, LIME, PAPER, RED, View, picture};
use crate::support::{Desk, assert_near, assert_says, component_size, list, texts_of};

fn opaque([red, green, blue]: [u8; 3]) -> [u8; 4] {
    [red, green, blue, 255]
}

fn plain(color: [u8; 3]) -> Vec<u8> {
    picture(Png, 50, 70, |_, _| opaque(color))
}

fn folder(pictures: &[(&str, [u8; 3])]) -> Desk {
    let desk = Desk::new();
    for (name, color) in pictures {
        desk.write(&format!("art/{name}.png"), plain(*color));
    }
    desk
}

#[test]
fn names_give_the_order_the_backs_and_the_copies() {
    let desk = folder(&[
        ("Card 10", RED),
        ("card 2 x2", LIME),
        ("card_10-back", BLUE),
        ("back", BLACK),
    ]);
    desk.write("art/Thumbs.db", "?");
    desk.write("art/._card 2 x2.png", "?");

    assert_eq!(
        middles(&faces(&desk, "art --strict")),
        [LIME, BLACK, LIME, BLACK, RED, BLUE]
    );
    assert_says(
        &desk.ok("cards art"),
        &["Thumbs.db", "2 of card 2", "Wrote art-cards.pdf"],
    );
}

#[test]
fn each_guess_about_names_can_be_overruled() {
    let desk = folder(&[("imp x2", RED), ("strike back", BLUE)]);
    desk.write("other {1}.png", plain(LIME));

    assert_eq!(middles(&faces(&desk, "art")), [RED, BLUE, RED, BLUE]);
    assert_eq!(middles(&faces(&desk, "art --plain-names")), [RED, BLUE]);
    assert_eq!(middles(&faces(&desk, "art --back none")), [RED, RED, BLUE]);
    assert_eq!(
        middles(&faces(&desk, "art --back other~{1}.png --cards 1")),
        [RED, LIME, RED, LIME]
    );
}

#[test]
fn fronts_and_backs_may_have_folders_of_their_own() {
    let desk = folder(&[
        ("Fronts/a", RED),
        ("Fronts/b", LIME),
        ("backs/b", BLUE),
        ("backs/a", BLACK),
    ]);
    assert_eq!(middles(&faces(&desk, "art")), [RED, BLACK, LIME, BLUE]);
}

#[test]
fn our_own_files_for_shops_come_back_as_the_same_deck() {
    let desk = Desk::with(&CARDS.replace("['63mm', '88mm']", "'tarot'"));
    for shop in ["game-crafter", "game-crafter-upload"] {
        desk.ok(&format!("build game --for {shop} -o {shop}"));
        let answer = desk.json(&format!("cards {shop} --strict"));
        assert_near(&component_size(&answer), &[69.85, 120.65], 0.01);
        assert_eq!(
            middles(&faces(&desk, shop)),
            [[255, 255, 240], RED].repeat(3)
        );
    }
}

#[test]
fn proportions_tell_of_bleed_at_any_resolution() {
    // At 80 pixels to the inch, an eighth of an inch is 10.
    let desk = Desk::new();
    let is_card = |x: u32, y: u32| (10..210).contains(&x) && (10..290).contains(&y);
    desk.write(
        "art/a.png",
        picture(Png, 220, 300, |x, y| {
            opaque(if is_card(x, y) { RED } else { BLUE })
        }),
    );

    faces(&desk, "art --strict")[0].expect(&[
        (0.8, 0.8, RED),
        (62.7, 88.1, RED),
        (-1.0, 40.0, BLUE),
        (30.0, 90.0, BLUE),
    ]);
    faces(&desk, "art --own-bleed 0 --size poker")[0].expect(&[(0.8, 40.0, BLUE)]);
}

#[test]
fn see_through_corners_take_the_colour_of_the_edge() {
    let desk = Desk::new();
    let color = |x: u32, y: u32| {
        let (dx, dy) = (
            x.abs_diff(125).saturating_sub(100),
            y.abs_diff(175).saturating_sub(150),
        );
        if dx * dx + dy * dy > 625 {
            [0; 4]
        } else {
            opaque(if x < 125 { RED } else { BLUE })
        }
    };
    desk.write("art/a.png", picture(Png, 250, 350, color));

    faces(&desk, "art")[0].expect(&[
        (0.3, 0.3, RED),
        (-2.0, -2.0, RED),
        (65.0, 90.5, BLUE),
        (-2.0, 89.0, RED),
    ]);
    faces(&desk, "art --keep-corners")[0].expect(&[(0.3, 0.3, PAPER)]);
}

#[test]
fn no_line_shows_where_a_cut_falls_inside_a_pixel() {
    let desk = Desk::new();
    desk.write("art/a.png", picture(Png, 750, 1050, |_, _| opaque(BLUE)));

    desk.ok("cards art --for game-crafter -o shop");
    let made = image::load_from_memory(&desk.read("shop/art-x1.png")).unwrap();
    assert!(made.into_rgb8().pixels().all(|pixel| pixel.0 == BLUE));
}

#[test]
fn cropping_and_a_foreign_format_are_warned_of() {
    let desk = folder(&[("a", RED)]);
    desk.write("art/b.png", picture(Png, 30, 70, |_, _| opaque(RED)));
    desk.write("art/c.webp", "RIFF");
    desk.write("art/a.psd", "8BPS");

    let warnings = &desk.json("cards art")["warnings"];
    assert_eq!(
        texts_of(warnings, "code"),
        ["passed-over", "other-proportions"]
    );
    assert!(!warnings.to_string().contains("a.psd"));
}

#[test]
fn each_size_is_a_deck() {
    let desk = folder(&[("a", RED), ("c", RED)]);
    desk.write("art/b.png", picture(Png, 525, 750, |_, _| opaque(BLUE)));

    let answer = desk.json("cards art --strict");
    let decks = list(&answer["components"]).iter().map(|deck| {
        (
            deck["width_mm"].as_f64().unwrap(),
            deck["pieces"].as_u64().unwrap(),
        )
    });
    assert_eq!(decks.collect::<Vec<_>>(), [(63.5, 2), (44.45, 1)]);
}

#[test]
fn a_pattern_gives_a_row_for_each_file_under_the_elements() {
    let desk = folder(&[("10", BLUE), ("2", RED), ("back", LIME)]);
    desk.write("game.toml", "[deck.d]\nfiles = 'art/*.PNG'\nfront = [{ kind = 'text', text = '{card.number} {stem} {file}' }]");

    let pdf = desk.pdf("game --paper fit");
    for (page, (text, color)) in [
        ("1 2 art/2.png", RED),
        ("2 10 art/10.png", BLUE),
        ("3 back art/back.png", LIME),
    ]
    .into_iter()
    .enumerate()
    {
        pdf.pages[page].find(text);
        View::of_page(&pdf, page, 2.0).expect(&[(30.0, 44.0, color)]);
    }
}

#[test]
fn a_front_that_places_the_file_has_it_only_there() {
    let desk = folder(&[("a", RED)]);
    desk.write("game.toml", "[deck.d]\nfiles = 'art/*.png'\nfront = [{ kind = 'image', file = '{file}', x = '5mm', y = '5mm', size = '20mm' }]");
    View::of_layout(&desk, "game").expect(&[(15.0, 15.0, RED), (40.0, 60.0, PAPER)]);
}

#[test]
fn only_a_picture_that_has_changed_is_printed_again() {
    let desk = folder(&[("a", RED), ("b", BLUE)]);
    desk.write("game.toml", "[deck.d]\nfiles = 'art'");
    desk.ok("build game -o old.pdf");
    desk.write("art/b.png", plain(LIME));

    assert_eq!(
        texts_of(&desk.json("build game --since old.pdf")["discard"], "name"),
        ["b"]
    );
}

#[test]
fn each_mistake_has_a_remedy() {
    let desk = folder(&[("a", RED)]);
    desk.write("empty/notes.txt", "");
    for (line, words) in [
        ("cards ar", "did you mean \"art\""),
        ("cards empty", "no pictures"),
        ("cards art --rows 3", "file of sheets"),
        ("cards art --size pokr", "did you mean \"poker\""),
        ("cards art --back b.png", "no file b.png"),
        ("cards art -o art/a.png", "one of the inputs"),
        ("cards art --root empty", "outside"),
    ] {
        assert_says(&desk.fails(line), &[words]);
    }
}
