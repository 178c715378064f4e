//! Where elements land, and keys that could only be ignored.

use crate::pixels::{BLUE, PAPER, RED, View, halves};
use crate::reader::{bounds, sides};
use crate::support::{Desk, assert_near, assert_says};

fn card(front: &str) -> Desk {
    let desk = Desk::with(&format!(
        "[deck.d]\nsize = ['60mm', '80mm']\nfront = [{front}]"
    ));
    desk.write("a.png", halves(image::ImageFormat::Png));
    desk
}

/// The box of each filled figure on the first piece.
fn fills(desk: &Desk) -> Vec<f64> {
    let page = &desk.pdf("game --paper fit --marks none").pages[0];
    let filled = page.paths.iter().filter(|path| path.width.is_none());
    filled
        .flat_map(|path| sides(bounds(path.points()) - page.trim.origin().to_vec2()))
        .collect()
}

#[test]
fn a_box_can_be_measured_from_the_far_edges() {
    let rect = |keys: &str| fills(&card(&format!("{{ kind = 'rect', fill = 'red', {keys} }}")));
    assert_near(
        &rect("right = '5mm', bottom = '10%', size = '10mm'"),
        &[45.0, 62.0, 55.0, 72.0],
        0.01,
    );
    assert_near(
        &rect("x = '5mm', y = '6mm', right = '7mm', bottom = '8mm'"),
        &[5.0, 6.0, 53.0, 72.0],
        0.01,
    );
    // 40 mm wide, and so 20 high.
    let image =
        card("{ kind = 'image', file = 'a.png', x = '10mm', right = '10mm', bottom = '10mm' }");
    View::of_layout(&image, "game").expect(&[
        (11.0, 51.0, RED),
        (49.0, 69.0, BLUE),
        (11.0, 49.0, PAPER),
    ]);
}

#[test]
fn each_copy_bleeds_just_where_it_lies_on_the_edge() {
    let stripes = "{ kind = 'rect', fill = 'red', y = '10mm', size = '10mm', repeat = { count = 3, dx = '25mm' } }";
    let expected = [
        [-3.0, 10.0, 10.0, 20.0],
        [25.0, 10.0, 35.0, 20.0],
        [50.0, 10.0, 63.0, 20.0],
    ];
    assert_near(&fills(&card(stripes)), expected.as_flattened(), 0.01);
    for keys in ["rotate = 180", "stroke = 'black'"] {
        assert_near(
            &fills(&card(&format!("{{ kind = 'rect', fill = 'red', {keys} }}"))),
            &[-3.0, -3.0, 63.0, 83.0],
            0.01,
        );
    }
    let turned = card("{ kind = 'image', file = 'a.png', y = '50mm', rotate = 180 }");
    View::of_layout(&turned, "game").expect(&[
        (10.0, 48.5, PAPER),
        (10.0, 81.5, BLUE),
        (61.5, 60.0, RED),
    ]);
}

#[test]
fn a_regular_polygon_is_regular_in_any_box() {
    let height = 60.0 * 2.0 / 3.0_f64.sqrt();
    let hexagon = fills(&card("{ kind = 'polygon', sides = 6, fill = 'red' }"));
    assert_near(
        &hexagon,
        &[0.0, 40.0 - height / 2.0, 60.0, 40.0 + height / 2.0],
        0.01,
    );
}

#[test]
fn text_is_centred_on_request_and_on_tokens_and_warns_at_the_cut() {
    let spot = |desk: &Desk| {
        let page = &desk.pdf("game --paper fit --marks none --strict").pages[0];
        let at = page.find("5") - page.trim.size().to_vec2() / 2.0;
        [at.x, at.y]
    };
    // A digit of Noto Sans is 0.572 em wide, and capitals are 0.714 em high.
    let centred = [-0.572, 0.714].map(|em| em / 2.0 * 10.0 * 25.4 / 72.0);
    assert_near(
        &spot(&card(
            "{ kind = 'text', text = '5', x = 'center', y = 'center' }",
        )),
        &centred,
        0.02,
    );
    let token = Desk::with("[tokens.t]\nshape = 'circle'\nfront = [{ kind = 'text', text = '5' }]");
    assert_near(&spot(&token), &centred, 0.02);
    assert_eq!(
        token.warnings("game --set tokens.t.front.1.x=1mm --set tokens.t.front.1.y=0"),
        ["unsafe-text"]
    );
    let long = card(
        "{ kind = 'text', text = 'This line is cut off by the knife', x = '4mm', width = '55mm' }",
    );
    assert_eq!(
        (
            long.warnings("game").len(),
            long.warnings("game --set deck.d.size=mini")
        ),
        (0, vec!["unsafe-text".into()])
    );
}

#[test]
fn a_blank_cell_paints_no_stroke_and_names_no_file() {
    let desk = card(
        "{ kind = 'rect', stroke = { color = '{c}', width = '1mm' } }, { kind = 'image', file = 'art/{c}.png' }",
    );
    let page = &desk
        .pdf("game --paper fit --marks none --set deck.d.cards=[{c=''}]")
        .pages[0];
    assert!(page.paths.is_empty() && page.images.is_empty());
}

#[test]
fn a_range_in_a_path_keeps_its_direction_and_its_stroke_its_ends() {
    let board =
        "[board.b]\ngrid = 'square'\nside = '20mm'\nrows = 1\ncolumns = 4\nstroke = 'none'\n";
    let arrow = fills(&Desk::with(&format!(
        "{board}paths = [{{ through = 'D1:A1', arrow = 'end' }}]"
    )));
    assert_near(&arrow[..1], &[10.0], 0.01);
    let road = Desk::with(&format!(
        "{board}paths = [{{ through = 'A1:D1', stroke = {{ color = 'red', width = '8mm' }} }}]"
    ));
    View::of_layout(&road, "game").expect(&[(8.0, 10.0, RED)]);
    View::of_layout(&road, "game --set board.b.paths.1.stroke.cap=butt")
        .expect(&[(8.0, 10.0, PAPER)]);
}

#[test]
fn a_key_that_could_have_no_effect_is_refused() {
    const POINTS: &str = "points = [[0, 0], ['9mm', 0], [0, '9mm']]";
    let draw = |keys: &str| format!("draw = [{{ {keys} }}]");
    for (keys, words) in [
        (draw(&format!("kind = 'polygon', sides = 5, {POINTS}")), "points and sides"),
        (draw("kind = 'path', d = 'M0 0L5 5', arrow = 'end'"), "d and arrow"),
        (draw(&format!("kind = 'path', fill = 'red', arrow = 'end', {POINTS}")), "needs a stroke"),
        (draw("kind = 'track', count = 8, smooth = true"), "needs points"),
        (draw("kind = 'rect', x = '1mm', right = '1mm', width = '5mm'"), "placed in two ways"),
        (draw("kind = 'rect', repeat.count = 3"), "on top of each other"),
        (draw("kind = 'rect', fill = { gradient = 'radial', colors = ['red', 'blue'], angle = 0 }"), "for a linear"),
        (draw("kind = 'rect', style = 'a'") + "\n[style.a]\nstyle = 'a'", "cannot take keys"),
        ("edges = [{ between = [['A1', 'B1']], sides = 'n', stroke = 'red' }]".into(), "do not apply"),
        ("gap = '1mm'\nedges = [{ at = 'A1', stroke = 'none' }]".into(), "stand apart"),
        ("paths = [{ through = 'A1:B2' }]".into(), "block of cells"),
        ("cells = [{ dot = '-3mm' }]".into(), "more than zero"),
        ("cells = [{ at = 'A1', color = 'red' }]".into(), "own colour is fill"),
        ("labels = { sides = 'top' }".into(), "along the border"),
        ("labels = '{row}-{column'".into(), "do not pair up"),
        ("labels.rows = { names = ['a', 'b'], start = 2 }".into(), "place of counting"),
        ("labels.columns.skip = 'AB'".into(), "never counted"),
        ("width = '400mm'\nheight = '400mm'\noffset = ['500mm', 0]".into(), "nothing on \"b\""),
        ("[print]\ndie-line = 'Cyan'".into(), "spot colour"),
        ("[print]\nback-offset = '0,5mm'".into(), "give each its unit"),
        ("[shop.s]\nformat = 'png'\nink-limit = 300".into(), "take a PDF"),
        ("[shop.s]\nformat = 'png'\nproducts = [{ name = 'a', size = ['1in', '1in'], pixels = [99, 300] }]".into(), "too few pixels"),
        ("walls = []".into(), "did you mean \"edges\""),
        ("size = '9mm'".into(), "across-flats"),
    ] {
        let desk = Desk::with(&format!("[board.b]\ngrid = 'square'\nside = '20mm'\nrows = 2\ncolumns = 2\n{keys}"));
        assert_says(&desk.fails("build game --strict"), &[words, "game.toml:"]);
    }
}

#[test]
fn a_child_that_widens_a_stroke_keeps_its_colour() {
    let desk = Desk::with(
        "[board.a]\ngrid = 'square'\nside = '20mm'\nrows = 1\ncolumns = 2\nstroke = 'red'\n[board.b]\nextends = 'a'\nstroke.width = '4mm'",
    );
    View::of_layout(&desk, "game --only b").expect(&[(21.5, 10.0, RED)]);
}

#[test]
fn a_triangles_middle_is_that_of_its_circle() {
    let desk = Desk::with(
        "[tokens.t]\nshape = 'triangle'\nsize = '60mm'\nfront = [{ kind = 'rect', size = '10mm', fill = 'red' }]",
    );
    let down = 60.0 / 3.0_f64.sqrt();
    assert_near(&fills(&desk), &[25.0, down - 5.0, 35.0, down + 5.0], 0.01);
}

#[test]
fn a_cells_text_keeps_off_its_label() {
    let desk = Desk::with(
        "[board.b]\ngrid = 'square'\nside = '25mm'\nrows = 1\ncolumns = 1\nlabels = 'A1'\ncells = [{ text = 'Old Long Road' }]",
    );
    let page = &desk.pdf("game --paper fit --marks none").pages[0];
    let size = page
        .texts
        .iter()
        .find(|text| text.text.contains("Old"))
        .unwrap()
        .matrix
        .as_coeffs()[0];
    assert!(page.find("Old Long").y - 0.76 * size > page.find("A1").y);
    assert_eq!(
        desk.warnings("game --set board.b.grid=triangle"),
        ["overflow"]
    );
}

#[test]
fn a_ring_of_spaces_a_product_and_a_blank_count_are_what_they_seem() {
    let ring = card(
        "{ kind = 'track', count = 4, space-size = '8mm', fill = 'red', points = [['9mm', '9mm'], ['29mm', '9mm'], ['29mm', '29mm'], ['9mm', '29mm'], ['9mm', '9mm']] }",
    );
    let centres: Vec<f64> = fills(&ring)
        .chunks(4)
        .flat_map(|one| [(one[0] + one[2]) / 2.0, (one[1] + one[3]) / 2.0])
        .collect();
    assert_near(
        &centres,
        &[9.0, 9.0, 29.0, 9.0, 29.0, 29.0, 9.0, 29.0],
        0.01,
    );
    let text = card(
        "{ kind = 'text', text = '2*3 or 4*5', markup = true }, { kind = 'text', text = '!', repeat = [{ count = '{n}', dx = '1mm' }] }",
    );
    assert_eq!(
        text.pdf("game --paper fit --set deck.d.cards=[{n=''}]")
            .pages[0]
            .text(),
        "2*3 or 4*5"
    );
}

#[test]
fn layered_vector_art_shows_no_line_where_it_is_mirrored() {
    let desk = Desk::with("[deck.d]\nfront = [{ kind = 'image', file = 'a.svg' }]");
    desk.write("a.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 5 7'><path fill='red' d='M0 0H5V7H0Z'/><path fill='blue' d='M0 0H5V7H0Z'/></svg>");
    desk.ok("build game --for game-crafter");
    let view = View::of_png(&desk.read("game-game-crafter/d-x1.png"), 1.0);
    assert!(
        view.image
            .pixels()
            .all(|pixel| pixel[0] < 12 && pixel[2] > 243)
    );
}

#[test]
fn stretched_triangles_bleed_all_round() {
    let desk = Desk::with(
        "[tokens.t]\nshape = 'triangle'\nsize = ['50mm', '20mm']\ncount = 3\nfront = [{ kind = 'rect', fill = 'red' }]",
    );
    // A trapezium 100 mm wide, whose long side is a row of two bases.
    let view = View::of_page(&desk.pdf("game --marks none"), 0, 5.0);
    view.expect(
        &(1..100)
            .map(|x| (f64::from(x) + 0.5, 20.7, RED))
            .collect::<Vec<_>>(),
    );
}

#[test]
fn text_keeps_to_the_far_edges_that_place_it_and_a_blank_suffix_keeps_its_image() {
    let desk = card(
        "{ kind = 'image', file = 'a{v}.png', x = '5mm', y = '5mm', size = '9mm' }, { kind = 'text', text = '5', right = '8mm', bottom = '30mm' }",
    );
    let page = &desk
        .pdf("game --paper fit --marks none --set deck.d.cards=[{v=''}]")
        .pages[0];
    // A digit is 0.572 em wide, and its baseline 0.243 em above the foot of its line.
    let (at, em) = (page.find("5"), 10.0 * 25.4 / 72.0);
    assert_near(
        &[at.x, at.y, page.images.len() as f64],
        &[52.0 - 0.572 * em, 50.0 - 0.243 * em, 1.0],
        0.02,
    );
}
