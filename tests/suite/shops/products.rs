//! The products that shops sell, and sizing a component by one.

use crate::pixels::{BLUE, View};
use crate::support::{
    Desk, assert_near, assert_says, component_size, list, number, numbers, string, texts_of,
};

fn tokens(product: &str) -> Desk {
    Desk::with(&format!(
        "[tokens.t]\nproduct = '{product}'\nfront = [{{ kind = 'rect', fill = 'blue' }}]"
    ))
}

#[test]
fn the_lists_have_what_their_sources_have() {
    let count = |shop: &str| list(&Desk::new().json(&format!("list products {shop}"))).len();

    assert_eq!(count("game-crafter"), 19 + 15 + 11 + 9 + 4 + 25);
    assert_eq!(count("makeplayingcards"), 8);
    assert_eq!(count(""), 83 + 8 + 2 + 1);
}

#[test]
fn every_small_product_is_painted_to_the_edges_of_its_picture() {
    let products = Desk::new().json("list products game-crafter");

    for product in list(&products)
        .iter()
        .filter(|product| number(&product["height_mm"]) < 60.0 && product["kind"] != "board")
    {
        let desk = tokens(&format!("game-crafter:{}", string(&product["name"])));

        desk.ok("build game --for game-crafter --strict -o out");

        let image = View::of_png(&desk.read("out/t-x1.png"), 1.0).image;
        let (width, height) = image.dimensions();
        assert_eq!(
            [width, height].map(f64::from),
            numbers(&product["pixels"])[..],
            "{product}"
        );
        assert_eq!(image[(width / 2, height - 1)].0[..3], BLUE, "{product}");
    }
}

#[test]
fn a_name_may_be_spelt_as_the_shop_does_and_be_turned() {
    for (name, size) in [
        ("TarotDeck", [69.85, 120.65]),
        ("tarot landscape", [120.65, 69.85]),
        ("Small Hex Tile", [50.8, 44.45]),
    ] {
        let answer = tokens(&format!("game-crafter:{name}")).json("info game");

        assert_near(&component_size(&answer), &size, 1e-6);
    }
}

#[test]
fn a_mistake_in_a_product_has_its_place_and_a_remedy() {
    assert_says(
        &tokens("game-crafter:taro").fails("build game"),
        &["game.toml:2", "\"tarot\"", "list products"],
    );
    assert_says(
        &tokens("tarot").fails("build game"),
        &["game-crafter:poker"],
    );
    assert_says(
        &tokens("game-crafter:tarot'\nsize = '9mm").fails("build game"),
        &["game.toml:3", "decided by product"],
    );
}

#[test]
fn a_size_on_the_command_line_takes_the_place_of_a_product() {
    let answer = tokens("game-crafter:tarot").json("info game --set tokens.t.size=9mm");

    assert_eq!(component_size(&answer), [9.0, 9.0]);
}

#[test]
fn the_uploader_gets_names_that_pair_the_sides() {
    let desk = Desk::with(
        "[deck.d]
         cards = [{ name = 'Imp', qty = 1 }, { name = 'Orc', qty = 4 }]
         copies = '{qty}'
         product = 'game-crafter:micro'
         front = [{ kind = 'rect', fill = 'red' }]
         back = [{ kind = 'text', text = '{name}', x = '9mm', y = '9mm' }]",
    );

    desk.ok("build game --for game-crafter-upload -o out");
    let again = desk.json("build game --for game-crafter-upload -o out");

    let names = [
        "d-001-Imp[back].png",
        "d-001-Imp[face].png",
        "d-002-Orc[back].png",
        "d-002-Orc[face,4].png",
    ];
    assert!(
        names
            .iter()
            .all(|name| desk.path("out").join(name).exists())
    );
    assert!(texts_of(&again["kept"], "file").is_empty());
}

#[test]
fn a_product_that_such_pieces_cannot_be_is_refused() {
    for (product, words) in [
        ("game-crafter:bi-fold board", "[board.NAME]"),
        ("game-crafter:triangle tile portrait", "always points up"),
        ("mbprint:poker", "give a size"),
    ] {
        assert_says(
            &tokens(product).fails("build game"),
            &[words, "game.toml:2"],
        );
    }
}
