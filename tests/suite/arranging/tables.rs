//! Tables: their rules, their cells and their data.

use crate::elements::card::card;
use crate::fixtures::{DIGIT, EM};
use crate::support::{Desk, assert_close, assert_near, assert_says};

const RULE: f64 = 0.4;

/// A table that is 50 mm wide, from 5 mm in.
fn table(keys: &str) -> Desk {
    card(&format!(
        "{{ kind = 'table', x = '5mm', y = '5mm', right = '5mm', stroke.width = '{RULE}mm', {keys} }}"
    ))
}

/// Where the upright rules stand, and where the level ones lie.
fn rules(desk: &Desk) -> [Vec<f64>; 2] {
    let page = desk.first_piece("game");
    let (mut across, mut down) = (Vec::new(), Vec::new());

    for line in page.lines(RULE) {
        let start = line.p0 - page.trim.origin();
        if (line.p0.x - line.p1.x).abs() < 0.001 {
            across.push(start.x);
        } else {
            down.push(start.y);
        }
    }

    [across, down].map(|mut positions| {
        positions.sort_by(f64::total_cmp);
        positions
    })
}

#[test]
fn columns_without_a_width_share_the_rest_and_blank_rows_follow() {
    let desk = table(
        "rows = [['a', 'b', 'c', 'd']], widths = ['10mm', '40%'], row-height = '7mm', blank-rows = 2",
    );

    let [across, down] = rules(&desk);

    assert_near(&across, &[5.0, 15.0, 35.0, 45.0, 55.0], 0.01);
    assert_near(&down, &[5.0, 12.0, 19.0, 26.0], 0.01);
}

#[test]
fn a_row_is_as_high_as_its_highest_cell() {
    let desk = table("rows = [['1111 2222 3333', 'a'], ['b']], widths = ['12mm'], padding = '1mm'");

    let [_, down] = rules(&desk);

    let line = 1.2 * EM;
    assert_near(&down, &[5.0, 7.0 + 3.0 * line, 9.0 + 4.0 * line], 0.01);
}

#[test]
fn a_table_with_a_height_stretches_its_rows() {
    let [_, down] = rules(&table("blank-rows = 3, height = '30mm'"));

    assert_near(&down, &[5.0, 15.0, 25.0, 35.0], 0.01);
}

#[test]
fn each_column_has_its_alignment() {
    let page = table("rows = [[1, 22], [3, '{= 400 + 44}']], align = ['left', 'right']")
        .first_piece("game");

    assert_close(page.find("1").x, 6.0, 0.01);
    assert_close(page.find("22").x, 54.0 - 2.0 * DIGIT, 0.01);
    assert_close(page.find("444").x, 54.0 - 3.0 * DIGIT, 0.01);
}

#[test]
fn a_data_file_is_printed_as_it_is_and_never_as_a_template() {
    let desk = table("data = 'list.csv', markup = true");
    desk.write(
        "list.csv",
        "\u{feff}Goal;Points\r\n**Road**;{card.number}\r\n",
    );

    let text = desk.first_piece("game").text();

    assert_eq!(
        text.split_whitespace().collect::<Vec<_>>(),
        ["Goal", "Points", "Road", "{card.number}"]
    );
}

#[test]
fn a_word_that_is_too_wide_for_its_cell_points_at_its_line_of_the_file() {
    let desk = table("data = 'list.csv', widths = ['9mm']");
    desk.write("list.csv", "a,b\nc,d\nUnbreakable,e\n");

    assert_says(&desk.fails("build game"), &["list.csv:3"]);
}

#[test]
fn a_table_that_does_not_fit_is_an_error() {
    for keys in [
        "blank-rows = 9, row-height = '10mm'",
        "rows = [['a', 'b']], widths = ['40mm', '40mm']",
    ] {
        assert_eq!(
            table(keys).failure_json("build game")["errors"][0]["code"],
            "overflow"
        );
    }
}
