//! Rows from CSV files and from the layout, and the text that they put on cards.

use crate::pixels::halves;
use crate::support::{Desk, assert_near, assert_says};

/// A deck that prints the column `name`, as many times as `qty` says.
const NAMES: &str = "
    [deck.d]
    data = 'd.csv'
    copies = '{qty}'
    front = [{ kind = 'text', text = '{name}' }]";

/// The text of each card, with its lines joined by slashes.
fn cards(desk: &Desk, flags: &str) -> Vec<String> {
    let pdf = desk.pdf(&format!("game --paper fit {flags}"));
    pdf.pages
        .iter()
        .map(|page| page.text().replace('\n', "/"))
        .collect()
}

fn with_csv(layout: &str, bytes: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::with(layout);
    desk.write("d.csv", bytes);
    desk
}

#[track_caller]
fn assert_refused(csv: &str, words: &[&str]) {
    assert_says(&with_csv(NAMES, csv).fails("build game"), words);
}

// The forms in which a table is saved.

/// A table with an accent, a quoted cell, escapes, a blank count and a count of 0.
const TABLE: &str = "name,qty\nÉpée,2\n\"a, b\nc\",\nd\\ne\\\\n,1\nGone,0\n";

#[track_caller]
fn assert_reads_like_the_table(saved: impl AsRef<[u8]>) {
    let desk = with_csv(NAMES, saved);
    assert_eq!(cards(&desk, ""), ["Épée", "Épée", "a, b/c", "d/e\\n"]);
}

#[test]
fn a_table_may_have_any_line_ends() {
    for line_end in ["\n", "\r\n", "\r"] {
        assert_reads_like_the_table(TABLE.replace('\n', line_end));
    }
}

#[test]
fn a_table_may_be_in_utf_8_utf_16_or_windows_1252() {
    let marked = format!("\u{feff}{TABLE}");
    let utf_16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows_1252: Vec<u8> = TABLE.chars().map(|letter| letter as u8).collect();

    assert_reads_like_the_table(marked);
    assert_reads_like_the_table(utf_16);
    assert_reads_like_the_table(windows_1252);
}

#[test]
fn a_table_in_another_scripts_code_page_warns() {
    let russian = b"name,qty\n\xc4\xf0\xe0\xea\xee\xed,1";
    assert_eq!(with_csv(NAMES, russian).warnings("game"), ["encoding"]);
}

#[test]
fn a_table_in_another_latin_code_page_gets_a_note() {
    let turkish = b"name,qty\nK\xfdl\xfd\xe7,1";
    let info = with_csv(NAMES, turkish).json("info game");
    assert_eq!(info["notes"][0]["code"], "encoding");
}

#[test]
fn a_table_may_be_separated_by_tabs() {
    assert_reads_like_the_table("name\tqty\nÉpée\t2\n\"a, b\nc\"\t\nd\\ne\\\\n\t1\nGone\t0\n");
}

#[test]
fn a_first_line_may_state_the_separator() {
    assert_reads_like_the_table("sep=|\nqty|name\n2|Épée\n| \"a, b\nc\"\n1|d\\ne\\\\n");
}

#[test]
fn a_markdown_fence_round_a_table_is_skipped() {
    assert_reads_like_the_table(format!("```csv\n{TABLE}```\n"));
}

#[test]
fn the_header_is_found_in_an_untidy_export_with_a_title() {
    assert_reads_like_the_table(
        "My cards, v2;;\n;;\n Name ;QTY;\nÉpée;2,0;\n\n;;\n\"a, b\nc\";;\nd\\ne\\\\n;1;\nGone;0",
    );
}

#[test]
fn quotes_between_tabs_may_be_text() {
    let desk = with_csv(NAMES, "name\tqty\n\"Run!\" he said\t1");
    assert_eq!(cards(&desk, ""), ["\"Run!\" he said"]);
}

#[test]
fn a_file_is_found_however_its_accents_are_composed() {
    let desk = Desk::with(&NAMES.replace("d.csv", "caf\u{e9}/\u{e9}.csv"));
    desk.write("cafe\u{301}/e\u{301}.csv", "name,qty\nElf,1");
    assert_eq!(cards(&desk, ""), ["Elf"]);
}

// Tables that are refused, and rows that warn.

#[test]
fn a_row_longer_than_the_header_is_refused() {
    assert_refused(
        "name,qty\n\nElf,2\nImp, the small,1",
        &["d.csv:4", "3 cells", "needs quotes"],
    );
}

#[test]
fn line_numbers_count_a_fence_and_a_stated_separator() {
    assert_refused(
        "\n```\nsep=;\nname;qty\nElf;2;3\n```",
        &["d.csv:5", "3 cells"],
    );
}

#[test]
fn a_stray_quote_is_refused() {
    assert_refused(
        "name,qty\nElf,2\n\"Imp,1\nOrc,1",
        &["d.csv:3", "never closed"],
    );
    assert_refused("name,qty\n\"Big\" axe,1", &["d.csv:2", "goes on after"]);
}

#[test]
fn quotes_between_tabs_are_not_text_once_a_quoted_cell_spans_lines() {
    assert_refused("name\tqty\n\"a\nb\"\t1\n\"Grr\" he said\t1", &["d.csv:4"]);
}

#[test]
fn every_bad_count_of_copies_is_refused_at_its_row() {
    assert_refused(
        "name,qty\n\"a\nb\",1\n\nImp,1.5\nOrc,-1\nElf,10001\nEnt,\"1,000\"",
        &["d.csv:5, column \"qty\"", "d.csv:6", "d.csv:7", "d.csv:8"],
    );
}

#[test]
fn a_missing_column_is_refused_with_a_list_of_the_others() {
    assert_refused(
        "title,qty\nElf,1",
        &["no column \"name\"", "{title}, {qty}", "game.toml:5"],
    );
}

#[test]
fn two_columns_of_one_name_are_refused() {
    assert_refused("name,Name,qty\na,b,1", &["two columns"]);
}

#[test]
fn xml_is_not_taken_for_a_table() {
    assert_refused("<?xml version='1.0'?>\n<a/>", &["XML or a web page"]);
}

#[test]
fn a_row_of_totals_warns() {
    let desk = with_csv(NAMES, "name,qty\nElf,2\nTotal,2");
    assert_eq!(desk.warnings("game"), ["total-row"]);
}

#[test]
fn rows_that_are_blank_in_the_used_columns_warn_once() {
    let desk = with_csv(NAMES, "name,qty,note\nElf,2,\n,,later\n,,too");
    assert_eq!(desk.warnings("game"), ["blank-row"]);
}

// Rows that are written in the layout, and conditions.

const COMBINED: &str = "
    [deck.d]
    combine = { suit = [{ sign = 'x' }, { sign = 'y' }], rank = [1, 2] }
    front = [{ kind = 'text', text = '{card.number}{suit.sign}{rank}' }]";

#[test]
fn lists_are_combined_with_the_last_changing_fastest() {
    assert_eq!(
        cards(&Desk::with(COMBINED), ""),
        ["1x1", "2x2", "3y1", "4y2"]
    );
}

#[test]
fn a_card_keeps_its_number_when_rows_are_filtered_and_copied() {
    let desk = Desk::with(&format!("{COMBINED}\nfilter.rank.min = 2\ncopies = 2"));
    assert_eq!(cards(&desk, ""), ["2x2", "2x2", "4y2", "4y2"]);
}

#[test]
fn a_combined_column_keeps_the_spelling_of_its_key() {
    let layout = "
        [deck.d]
        combine.s = [{ My_colour = 'x' }]
        front = [{ kind = 'text', text = '{s.My_colour}' }]";
    assert_eq!(cards(&Desk::with(layout), ""), ["x"]);
}

#[test]
fn data_is_never_read_as_a_template_or_as_markup() {
    let layout = "
        [deck.d]
        cards = [{ a = '{b}', b = 'Yes' }, { a = '**x**' }]
        front = [{ kind = 'text', text = '{a}' }]";
    assert_eq!(cards(&Desk::with(layout), ""), ["{b}", "**x**"]);
}

#[test]
fn yes_is_true_and_a_column_that_is_left_out_is_false() {
    let layout = "
        [deck.d]
        cards = [{ a = 'Imp', b = 'Yes' }, { a = 'Orc' }]
        front = [
            { kind = 'text', text = '{a}' },
            { kind = 'text', text = '!', when = { b = true } },
        ]";
    assert_eq!(cards(&Desk::with(layout), ""), ["Imp/!", "Orc"]);
}

/// A deck of values that look more or less like numbers, with a `condition` on them.
fn values_filtered_by(condition: &str) -> Desk {
    let layout = "
        [deck.d]
        cards = [{ v = '1/1' }, { v = '2/2' }, { v = 1.50 }, { v = 'X' }]
        front = [{ kind = 'text', text = '{v}' }]";
    Desk::with(&format!("{layout}\nfilter.v = {condition}"))
}

#[test]
fn conditions_take_only_plain_numbers_for_numbers() {
    assert_eq!(cards(&values_filtered_by("'2/2'"), ""), ["2/2"]);
    assert_eq!(cards(&values_filtered_by("{ min = 1.2 }"), ""), ["1.50"]);
}

#[test]
fn a_condition_refuses_a_number_that_can_be_read_in_two_ways() {
    let errors = values_filtered_by("{ min = 3 }").fails("build game --set deck.d.cards.4.v=1,200");
    assert_says(&errors, &["cannot tell what number"]);
}

/// A deck that prints `name` by way of a style, and leaves out beasts and what is cheap.
const FILTERED: &str = "
    style.s.text = '{name}'
    [deck.d]
    data = 'd.csv'
    filter = { type = { not = 'beast' }, cost.min = 3 }
    front = [{ kind = 'text', style = 's' }]";

#[test]
fn an_unclear_number_counts_only_where_it_decides() {
    let desk = with_csv(FILTERED, "name,type,cost\nBolt,,3\nOrc,beast,1d6");
    assert_eq!(cards(&desk, "--strict"), ["Bolt"]);
}

#[test]
fn a_row_is_not_blank_if_a_style_prints_one_of_its_columns() {
    let layout = FILTERED.replace("cost.min = 3", "cost = ''");
    let desk = with_csv(&layout, "name,type,cost\nImp,,");
    assert_eq!(cards(&desk, "--strict"), ["Imp"]);
}

// Text and pictures that come from a table.

/// A box that may shrink its text, and three cards of which the first and last have six lines.
fn long_rules() -> Desk {
    let layout = "
        [deck.d]
        data = 'd.csv'
        front = [{ kind = 'text', text = '{rules}', height = '54pt', min-font-size = '6pt' }]";
    let six_lines = "1\\n2\\n3\\n4\\n5\\n6";
    with_csv(
        layout,
        format!("name,rules\nDrake,{six_lines}\nImp,short\nOrc,{six_lines}"),
    )
}

/// The flag that keeps the text of [`long_rules`] from shrinking far enough.
const TOO_LARGE: &str = "--set deck.d.front.1.min-font-size=8pt";

#[test]
fn text_shrinks_to_the_height_of_its_box() {
    let pdf = long_rules().pdf("game --paper fit");

    let sizes_in_points: Vec<f64> = pdf
        .pages
        .iter()
        .map(|page| page.texts[0].matrix.as_coeffs()[0] * 72.0 / 25.4)
        .collect();
    assert_near(&sizes_in_points, &[7.5, 10.0, 7.5], 0.001);
}

#[test]
fn one_run_lists_every_card_that_overflows() {
    assert_says(
        &long_rules().fails(&format!("build game {TOO_LARGE}")),
        &[
            "card \"Drake\" does not fit",
            "d.csv:2, column \"rules\"",
            "d.csv:4",
            "20.4 mm at 8 pt",
            "game.toml:4",
        ],
    );
}

#[test]
fn a_draft_only_warns_of_text_that_overflows() {
    let warnings = long_rules().warnings(&format!("game {TOO_LARGE} --draft"));
    assert_eq!(warnings, ["overflow", "overflow"]);
}

fn missing_art() -> Desk {
    let layout = "
        [deck.d]
        data = 'd.csv'
        front = [{ kind = 'image', file = 'art/{art}' }]";
    with_csv(layout, "name,art\nImp,imp.png")
}

#[test]
fn missing_art_is_refused_at_its_cell() {
    assert_says(
        &missing_art().fails("build game"),
        &["imp.png", "d.csv:2, column \"art\""],
    );
}

#[test]
fn a_draft_shows_a_placeholder_for_missing_art() {
    assert_says(&cards(&missing_art(), "--draft")[0], &["art/imp.png"]);
}

/// A deck with the icon `:coin:`. Each of the `rows` gives a text with markup, and its alignment.
fn with_markup(rows: &str) -> Desk {
    let layout = "
        icons.coin = 'a.png'
        [deck.d]
        data = 'd.csv'
        front = [{ kind = 'text', text = '{t}', markup = true, align = '{a}' }]";
    let desk = with_csv(layout, format!("t,a\n{rows}"));
    desk.write("a.png", halves(image::ImageFormat::Png));
    desk
}

#[test]
fn icons_stand_on_the_baseline() {
    let desk = with_markup("Pay :coin:,left\n:coin:,left\n:coin:,center\nPay :coin:,right");
    let pages = desk.pdf("game --paper fit").pages;

    let baseline = pages[0].find("Pay").y + pages[0].trim.y0;
    let icon_bottoms: Vec<f64> = pages.iter().map(|page| page.images[0].y1).collect();
    assert_near(&icon_bottoms, &[baseline; 4], 0.01);
}

#[test]
fn an_icon_is_aligned_like_text() {
    let pdf = with_markup(":coin:,center").pdf("game --paper fit");
    let page = &pdf.pages[0];

    assert_near(&[page.images[0].center().x], &[page.trim.center().x], 0.01);
}

#[test]
fn markup_gives_bold_and_italic_and_leaves_other_stars_and_colons() {
    let pdf = with_markup("**b** *i* 2 * 3 \\* 10:30:00,left").pdf("game --paper fit");

    assert_eq!(
        pdf.pages[0].text().replace('\n', ""),
        "b i 2 * 3 * 10:30:00"
    );
    assert_eq!(pdf.all("Type", "FontDescriptor").len(), 3);
}

#[test]
fn bad_markup_is_refused_at_its_cell() {
    assert_says(
        &with_markup(":cion:,left\n**b,left").fails("build game"),
        &[
            "did you mean \"coin\"",
            "d.csv:3, column \"t\"",
            "not closed",
        ],
    );
}
