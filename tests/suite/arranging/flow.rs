//! Where rows and columns put their elements.

use crate::dice::Dice;
use crate::elements::card::{assert_fills, card, filled_boxes};
use crate::fixtures::{DIGIT, EM};
use crate::reader::Page;
use crate::support::{assert_close, assert_near, assert_says};

/// From one line of 10 pt to the next.
const LINE: f64 = 1.2 * EM;

fn block(keys: &str) -> String {
    format!("{{ kind = 'rect', fill = 'red', {keys} }}")
}

fn holder(kind: &str, keys: &str, children: &[String]) -> String {
    format!(
        "{{ kind = '{kind}', {keys}, draw = [{}] }}",
        children.join(", ")
    )
}

fn text(words: &str, keys: &str) -> String {
    format!("{{ kind = 'text', text = \"{words}\", {keys} }}")
}

fn font_size(page: &Page, words: &str) -> f64 {
    page.run(words).matrix.determinant().abs().sqrt()
}

#[test]
fn a_column_stacks_its_children_inside_its_padding() {
    let children = [
        block("height = '10mm'"),
        block("height = '5mm', width = '50%'"),
    ];
    let desk = card(&holder(
        "column",
        "padding = ['5mm', '4mm'], gap = '2mm', align = 'right'",
        &children,
    ));

    assert_fills(&desk, &[[5.0, 4.0, 55.0, 14.0], [30.0, 16.0, 55.0, 21.0]]);
}

#[test]
fn what_is_left_is_shared_by_those_that_grow() {
    let children = [
        block("grow = true"),
        block("width = '8mm'"),
        block("grow = 3"),
    ];
    let desk = card(&holder(
        "row",
        "x = '4mm', y = '5mm', right = '4mm', height = '6mm', gap = '2mm'",
        &children,
    ));

    assert_fills(
        &desk,
        &[
            [4.0, 5.0, 14.0, 11.0],
            [16.0, 5.0, 24.0, 11.0],
            [26.0, 5.0, 56.0, 11.0],
        ],
    );
}

#[test]
fn what_grows_keeps_at_least_its_own_length() {
    let children = [block("grow = true, height = '50mm'"), block("grow = true")];
    let desk = card(&holder("column", "padding = '5mm'", &children));

    assert_fills(&desk, &[[5.0, 5.0, 55.0, 55.0], [5.0, 55.0, 55.0, 75.0]]);
}

#[test]
fn a_picture_that_grows_is_not_crushed() {
    let children = [
        "{ kind = 'image', file = 'a.png', grow = true }".to_owned(),
        block("height = '65mm'"),
    ];

    let answer = card(&holder("column", "padding = '5mm'", &children)).failure_json("build game");

    assert_eq!(answer["errors"][0]["code"], "overflow");
}

#[test]
fn an_element_that_cannot_be_measured_gives_one_error() {
    let child = text(":gone:", "markup = true");

    let errors = card(&holder("column", "padding = '5mm'", &[child])).fails("build game");

    assert_eq!(errors.matches("error: ").count(), 1, "{errors}");
}

#[test]
fn a_row_wraps_and_is_then_as_high_as_its_lines() {
    let pips = [block("size = '15mm', repeat.count = 4")];
    let children = [
        holder("row", "wrap = true, gap = ['2mm', '1mm']", &pips),
        block("height = '1mm'"),
    ];
    let desk = card(&holder("column", "padding = '5mm'", &children));

    assert_fills(
        &desk,
        &[
            [5.0, 5.0, 20.0, 20.0],
            [22.0, 5.0, 37.0, 20.0],
            [39.0, 5.0, 54.0, 20.0],
            [5.0, 21.0, 20.0, 36.0],
            [5.0, 36.0, 55.0, 37.0],
        ],
    );
}

#[test]
fn a_text_takes_the_room_of_its_lines_and_digits() {
    let in_row = [text("123", "bold = false"), block("width = '1mm'")];
    let children = [
        text("1\\n2", "bold = false"),
        holder("row", "gap = 0", &in_row),
    ];
    let desk = card(&holder("column", "padding = '5mm'", &children));

    let left = 5.0 + 3.0 * DIGIT;
    assert_fills(
        &desk,
        &[[left, 5.0 + 2.0 * LINE, left + 1.0, 5.0 + 3.0 * LINE]],
    );
}

#[test]
fn what_is_blank_or_not_shown_takes_no_room_and_no_gap() {
    let children = [
        text(" ", "bold = true"),
        "{ kind = 'image', file = '{= LEFT(1, 0)}', height = '9mm' }".to_owned(),
        block("height = '9mm', when = { 'card.number' = 2 }"),
        block("height = '9mm', repeat.count = 0"),
        holder(
            "row",
            "padding = '3mm', fill = 'blue'",
            &[text("", "bold = true")],
        ),
        block("height = '1mm'"),
    ];
    let desk = card(&holder("column", "padding = '5mm', gap = '3mm'", &children));

    assert_fills(&desk, &[[5.0, 5.0, 55.0, 6.0]]);
}

#[test]
fn a_column_with_only_a_bottom_is_as_high_as_its_text() {
    let keys = "x = '5mm', right = '5mm', bottom = '6mm', padding = '1mm', fill = 'red'";
    let desk = card(&holder(
        "column",
        keys,
        &[text("1\\n2\\n3", "bold = false")],
    ));

    assert_fills(&desk, &[[5.0, 72.0 - 3.0 * LINE, 55.0, 74.0]]);
}

#[test]
fn an_image_keeps_its_proportions_in_a_column() {
    let children = [
        "{ kind = 'image', file = 'a.png' }".to_owned(),
        block("height = '1mm'"),
    ];
    let desk = card(&holder("column", "padding = '5mm'", &children));

    assert_fills(&desk, &[[5.0, 30.0, 55.0, 31.0]]);
}

#[test]
fn texts_shrink_by_one_factor_and_none_below_its_own_least() {
    let children = [
        text("a", "font-size = '20pt', min-font-size = '4pt'"),
        text("b", "font-size = '10pt', min-font-size = '4pt'"),
        text("c", "font-size = '10pt', min-font-size = '9pt'"),
        text("d", "font-size = '10pt'"),
    ];
    // 10 + 5 + 9 + 10 points of letters, with the space between their lines.
    let keys = format!("x = '5mm', y = '5mm', height = '{}mm'", 3.401 * LINE);
    let page = card(&holder("column", &keys, &children)).first_piece("game");

    let sizes = ["a", "b", "c", "d"].map(|words| font_size(&page, words) / EM * 10.0);
    assert_near(&sizes, &[10.0, 5.0, 9.0, 10.0], 0.01);
}

#[test]
fn a_title_of_one_line_shrinks_into_the_room_that_is_left() {
    let title = text(
        "0123456789",
        "grow = true, max-lines = 1, font-size = '20pt', min-font-size = '5pt'",
    );
    let keys = format!(
        "x = '5mm', y = '5mm', height = '20mm', width = '{}mm'",
        10.01 * DIGIT + 8.0
    );
    let page = card(&holder("row", &keys, &[title, block("width = '8mm'")])).first_piece("game");

    assert_close(font_size(&page, "0123456789"), EM, 0.001);
}

#[test]
fn more_lines_than_allowed_are_an_error() {
    let desk = card(&text("a\\nb\\nc", "x = '5mm', y = '5mm', max-lines = 2"));

    assert_says(&desk.fails("build game"), &["3 lines"]);
}

#[test]
fn font_keys_are_handed_down_and_a_texts_own_win() {
    let inner = holder(
        "row",
        "color = 'red'",
        &[text("a", "italic = false"), text("b", "font-size = '10pt'")],
    );
    let page = card(&holder(
        "column",
        "padding = '5mm', font-size = '20pt'",
        &[inner],
    ))
    .first_piece("game");

    assert_near(
        &[font_size(&page, "a"), font_size(&page, "b")],
        &[2.0 * EM, EM],
        0.001,
    );
    assert_eq!(page.run("b").color, [1.0, 0.0, 0.0]);
}

#[test]
fn a_column_that_is_too_full_is_an_error_that_a_draft_marks() {
    let desk = card(&holder(
        "column",
        "padding = '5mm'",
        &[block("height = '40mm', repeat.count = 2")],
    ));

    assert_eq!(
        desk.failure_json("build game")["errors"][0]["code"],
        "overflow"
    );
    assert_eq!(desk.warnings("game --draft")[0], "overflow");
}

#[test]
fn keys_that_a_flow_could_only_ignore_are_refused() {
    let cases = [
        (block("x = '1mm', height = '1mm'"), "position"),
        (block("width = '1mm'"), "height"),
        (
            block("height = '1mm', repeat = { count = 2, dy = '1mm' }"),
            "dy",
        ),
    ];

    for (child, words) in cases {
        let errors = card(&holder("column", "padding = '5mm'", &[child])).fails("build game");

        assert_says(&errors, &[words, "help:"]);
    }
}

#[test]
fn a_list_is_split_at_commas_a_separator_or_into_letters() {
    let cases = [
        ("each = ' a b, ,c '", "1a b|2c"),
        ("each = 'a,b;c', split = ';'", "1a,b|2c"),
        ("each = '12R (W/U)é', split = 'letters'", "112|2R|3W/U|4é"),
        ("each = '{{2}}{{G}}', split = 'letters'", "12|2G"),
        ("each = ['x', 7]", "1x|27"),
    ];

    for (repeat, expected) in cases {
        let item = text(
            "{repeat.number}{repeat.value}",
            &format!("repeat = {{ {repeat} }}"),
        );
        let page = card(&holder("column", "padding = '5mm'", &[item])).first_piece("game");

        assert_eq!(page.text().trim().replace('\n', "|"), expected);
    }
}

#[test]
fn a_condition_on_the_repeat_is_tested_for_each_copy() {
    let keys = "x = '5mm', y = '5mm', size = '4mm', repeat = { count = 4, dx = '10mm' }";
    let desk = card(&block(&format!(
        "{keys}, when = {{ 'repeat.number' = [2, 4] }}"
    )));

    assert_fills(&desk, &[[15.0, 5.0, 19.0, 9.0], [35.0, 5.0, 39.0, 9.0]]);
}

/// Rows and columns inside each other, with small blocks for leaves. It counts those in `leaves`.
fn random_nest(dice: &mut Dice, depth: u32, leaves: &mut usize) -> String {
    if depth == 0 {
        *leaves += 1;
        return block(&format!(
            "width = '{}mm', height = '{}mm'",
            dice.whole(1, 2),
            dice.whole(1, 2)
        ));
    }

    let mut children = Vec::new();
    for _ in 0..dice.whole(1, 2) {
        children.push(random_nest(dice, depth - 1, leaves));
    }
    let keys = format!(
        "gap = '0.{}mm', padding = '0.{}mm', align = '{}', valign = '{}', grow = {}",
        dice.whole(0, 4),
        dice.whole(0, 4),
        dice.pick(&["left", "center", "right"]),
        dice.pick(&["top", "middle", "bottom"]),
        dice.whole(0, 2),
    );
    holder(dice.pick(&["row", "column"]), &keys, &children)
}

#[test]
fn however_they_are_nested_no_child_is_lost_or_lies_on_another() {
    let mut dice = Dice(3);

    for _ in 0..12 {
        let mut leaves = 0;
        let nest = random_nest(&mut dice, 4, &mut leaves);

        let boxes = filled_boxes(&card(&holder("column", "padding = '1mm'", &[nest])));

        assert_eq!(boxes.len(), leaves);
        for (index, one) in boxes.iter().enumerate() {
            assert!(one.x0 > 0.99 && one.x1 < 59.01 && one.y0 > 0.99 && one.y1 < 79.01);
            assert!(
                boxes[..index]
                    .iter()
                    .all(|other| one.intersect(*other).area() < 0.01)
            );
        }
    }
}
