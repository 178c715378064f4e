//! Rich markup, keywords and icons.

use crate::fixtures::{EM, lettered};
use crate::reader::{Page, dimensions};
use crate::support::{assert_close, assert_near, assert_says};

const STYLES: &str = "
    [style.loud]
    color = 'red'
    fill = 'blue'
    [style.large]
    font-size = '20pt'
";

fn rich(definitions: &str, text: &str, keys: &str) -> Page {
    let keys = format!("markup = 'rich'\ntext = '''{text}'''\n{keys}");
    lettered(&format!("{STYLES}\n{definitions}"), &keys).first_piece("game --strict")
}

/// The runs of text, parted by bars.
fn runs(text: &str) -> String {
    rich("", text, "").text().replace('\n', "|")
}

fn red_words(page: &Page) -> Vec<&str> {
    let red = page.texts.iter().filter(|run| run.color == [1.0, 0.0, 0.0]);
    red.map(|run| run.text.as_str()).collect()
}

#[test]
fn game_notation_stays_as_it_is_typed() {
    for text in [
        "*/*",
        "+1/+1",
        "[2]",
        "1+*/1+*",
        "*/4 and 2/*",
        "2*3*4",
        "a * b",
        "*open",
        "[T](once a turn)",
        "[2](3)",
        "-1 Strength",
        "_a_ # <b> &amp; `c`",
    ] {
        assert_eq!(runs(text), text);
    }
}

#[test]
fn stars_pair_as_in_commonmark() {
    for (text, expected) in [
        ("a *b* c", "a |b| c"),
        ("**+1/+1** and */*", "+1/+1| and */*"),
        ("*a **b** c*", "a |b| c"),
        ("*a**b*", "a**b"),
        ("**a*", "*|a"),
        ("a*\"b\"*", "a*\"b\"*"),
        ("\\*a\\*", "*a*"),
    ] {
        assert_eq!(runs(text), expected, "{text}");
    }
}

#[test]
fn words_take_a_style_or_a_colour_and_keep_their_places() {
    let plain = rich("", "one two three four", "");
    let styled = rich("", "one [two](loud) three [four](#f00)", "");

    assert_eq!(red_words(&styled), ["two", "four"]);
    assert_close(
        styled.run("four").glyphs[0].start.x,
        plain.texts[0].glyphs[14].start.x,
        0.01,
    );
}

#[test]
fn an_unknown_style_is_an_error_with_the_nearest() {
    let desk = lettered(STYLES, "markup = 'rich'\ntext = '[a](lowd)'");

    assert_says(
        &desk.fails("build game"),
        &["\"loud\"", &desk.place_of("lowd")],
    );
}

#[test]
fn a_larger_word_makes_its_line_higher() {
    let page = rich("", "one\n[two](large)\nthree", "");

    assert_close(
        page.find("three").y - page.find("one").y,
        (1.2 + 2.4) * EM,
        0.01,
    );
}

#[test]
fn keywords_match_whole_words_and_the_longest_wins() {
    let keywords = "[keywords]\nstrike = 'loud'\n'first strike' = 'loud'\nFly = 'red'";

    let page = rich(
        keywords,
        "First strike, strikes, fly, Fly and [strike](blue)",
        "",
    );

    assert_eq!(red_words(&page), ["First strike", "Fly"]);
}

#[test]
fn keywords_work_with_simple_markup_but_not_without_any() {
    let page = |keys| lettered("[keywords]\nFly = 'red'", keys).first_piece("game");

    assert_eq!(red_words(&page("text = 'to Fly'\nmarkup = true")), ["Fly"]);
    assert!(red_words(&page("text = 'to Fly'")).is_empty());
}

#[test]
fn a_list_hangs_and_its_numbers_share_an_indent() {
    let page = rich("", "9. aaaaaa bbbbbb\n10. cccccc\nplain", "width = '24mm'");
    let left = |word: &str| {
        let run = page.texts.iter().find(|run| run.text.starts_with(word));
        run.unwrap().glyphs[0].start.x - page.trim.x0
    };

    assert!(left("aaa") > EM);
    assert_near(
        &[left("bbb"), left("ccc"), left("plain")],
        &[left("aaa"), left("aaa"), 0.0],
        0.01,
    );
}

#[test]
fn paragraph_spacing_follows_typed_line_endings_only() {
    let page = rich(
        "",
        "aaaaaa bbbbbb\ncccccc",
        "width = '20mm'\nparagraph-spacing = '3mm'",
    );
    let baselines: Vec<f64> = page.texts.iter().map(|run| run.glyphs[0].start.y).collect();

    assert_near(
        &[baselines[1] - baselines[0], baselines[2] - baselines[1]],
        &[1.2 * EM, 1.2 * EM + 3.0],
        0.01,
    );
}

const DISC: &str = "
    [part.disc]
    with = { n = 1 }
    draw = [{ kind = 'ellipse', fill = 'red' }, { kind = 'text', text = '{with.n}', markup = true }]
    [icons]
    cost = { part = 'disc', size = '6mm' }
";

#[test]
fn a_part_is_an_icon_of_its_size_with_its_value() {
    let page = rich(DISC, "Pay :cost(7): or :cost:", "");

    assert_near(
        &dimensions(page.fills().next().unwrap().bounds()),
        &[6.0, 6.0],
        0.01,
    );
    assert_eq!(page.text().replace('\n', ""), "Pay 7 or 1");
}

#[test]
fn an_icon_cannot_hold_itself() {
    let desk = lettered(DISC, "markup = true\ntext = ':cost(:cost:):'");

    assert_eq!(
        desk.failure_json("build game")["errors"][0]["code"],
        "part-cycle"
    );
}
