//! Past a limit, the message names it.

use crate::fixtures::board;
use crate::support::{Desk, assert_says};

const FOUR_SQUARES: &str = "
    grid = 'square'
    side = '9mm'
    rows = 2
    columns = 2
";

fn four_squares(keys: &str) -> Desk {
    board(&format!("{FOUR_SQUARES}{keys}"))
}

/// A board that shows the file `name`.
fn showing(name: &str, contents: impl AsRef<[u8]>) -> Desk {
    let desk = four_squares(&format!("draw = [{{ kind = 'image', file = '{name}' }}]"));
    desk.write(name, contents);
    desk
}

fn showing_svg(body: &str) -> Desk {
    let svg = format!("<svg xmlns='http://www.w3.org/2000/svg'>{body}</svg>");
    showing("a.svg", svg)
}

#[track_caller]
fn assert_past_limit(desk: &Desk, flags: &str, limit: &str) {
    let errors = desk.fails(&format!("build game {flags}"));
    assert_says(&errors, &["past the limit of", limit]);
}

#[test]
fn the_bytes_of_a_layout_are_limited() {
    let desk = Desk::with(&" ".repeat(8_000_001));

    assert_past_limit(&desk, "", "8,000,000 bytes");
}

#[test]
fn nesting_is_limited() {
    let layout = format!("metadata = {}{}", "[".repeat(40), "]".repeat(40));

    assert_past_limit(&Desk::with(&layout), "", "32 levels");
}

#[test]
fn the_cells_of_a_table_are_limited() {
    let desk = Desk::with(
        "
        [deck.d]
        data = 'wide.csv'
        ",
    );
    let row_of_1000 = "x,".repeat(999) + "x\n";
    desk.write("wide.csv", row_of_1000.repeat(5100));

    assert_past_limit(&desk, "", "5,000,000 cells");
}

#[test]
fn the_cells_of_a_board_are_limited() {
    let desk = four_squares("");

    assert_past_limit(&desk, "--set board.b.rows=999999999", "4,000,000 cells");
}

#[test]
fn cells_with_text_of_their_own_are_limited() {
    let desk = four_squares("cells = [{ text = '{cell.row}' }]");

    assert_past_limit(&desk, "--set board.b.rows=125001", "250,000 cells");
}

#[test]
fn pieces_are_limited() {
    let desk = Desk::with(
        "
        [deck.d]
        count = 11
        copies = 10000
        ",
    );

    assert_past_limit(&desk, "", "100,000 pieces");
}

#[test]
fn pages_are_limited() {
    let desk = four_squares("");

    assert_past_limit(&desk, "--set board.b.side=9000cm", "50,000 pages");
}

#[test]
fn the_size_of_a_page_is_limited() {
    let desk = four_squares("");

    assert_past_limit(&desk, "--set board.b.side=9000mm --paper fit", "5080 mm");
}

#[test]
fn repeats_are_limited_even_beside_a_count_of_none() {
    let desk =
        four_squares("draw = [{ kind = 'rect', repeat = [{ count = 0 }, { count = 99999 }] }]");

    assert_past_limit(&desk, "", "10,000 repeats");
}

#[test]
fn the_shapes_of_boards_within_boards_are_limited() {
    // Each of four boards shows the next 99 times.
    let mut layout = String::new();
    for level in 0..4 {
        let next = level + 1;
        layout += &format!(
            "
            [board.b{level}]
            grid = 'none'
            width = '9mm'
            height = '9mm'
            draw = [{{ kind = 'board', name = 'b{next}', repeat = {{ count = 99, turn = 1 }} }}]
            "
        );
    }
    layout += &format!("[board.b4]{FOUR_SQUARES}");

    assert_past_limit(&Desk::with(&layout), "", "4,000,000 shapes");
}

#[test]
fn the_pixels_of_an_output_are_limited() {
    let desk = four_squares("");

    assert_past_limit(&desk, "--dpi 90000 -o a.png", "500,000,000 pixels");
}

/// A PNG file that claims to be `side` pixels each way, and holds next to no data.
fn hollow_png(side: u32) -> Vec<u8> {
    let mut bytes = Vec::new();

    let encoder = png::Encoder::new(&mut bytes, side, side);
    let mut writer = encoder.write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0]).unwrap();
    drop(writer);

    bytes
}

#[test]
fn the_pixels_of_an_image_are_limited() {
    let desk = showing("huge.png", hollow_png(20_000));

    assert_past_limit(&desk, "", "100,000,000 pixels");
}

#[test]
fn the_elements_of_an_svg_are_limited() {
    let desk = showing_svg(&"<g></g>".repeat(200_001));

    assert_past_limit(&desk, "", "200,000 elements");
}

#[test]
fn copies_in_an_svg_count_as_elements() {
    // Each of nine groups holds ten copies of the one before.
    let mut body = String::from("<g id='a0'/>");
    for level in 1..=9 {
        let copies = format!("<use href='#a{}'/>", level - 1).repeat(10);
        body += &format!("<g id='a{level}'>{copies}</g>");
    }

    assert_past_limit(&showing_svg(&body), "", "200,000 elements");
}
