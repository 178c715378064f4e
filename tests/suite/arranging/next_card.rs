//! Text that goes on from one card to the next.

use crate::dice::Dice;
use crate::support::{Desk, assert_says, texts_of};

/// The words `w0`, `w1` and so on from `first`, some in bold and some at the start of a line.
fn random_words(dice: &mut Dice, first: usize, count: usize) -> String {
    let mut text = String::new();
    for number in first..first + count {
        let stars = dice.pick(&["", "", "", "**"]);
        let space = dice.pick(&[" ", " ", " ", " ", " ", "\\n", "\\n\\n"]);
        text += &format!("{stars}w{number}{stars}{space}");
    }
    text
}

/// The numbers of the words in `text`.
fn numbers_in(text: &str) -> Vec<usize> {
    let words = text.split('w').skip(1);
    words.map(|word| word.trim().parse().unwrap()).collect()
}

fn deck(front: &str, rules: &str, notes: &str) -> Desk {
    Desk::with(&format!(
        r#"
        [deck.d]
        size = ['40mm', '40mm']
        cards = [{{ name = 'Long', rules = "{rules}", notes = "{notes}" }}]
        front = [{front}]
        "#
    ))
}

const TEXT: &str = "{ kind = 'text', text = '{rules} {notes}', markup = true, min-font-size = '9pt', \
                    x = '4mm', y = '4mm', right = '4mm', bottom = '4mm', overflow = 'next-card' }";

const COLUMN: &str = "{ kind = 'column', padding = '4mm', gap = '1mm', overflow = 'next-card', draw = [
    { kind = 'text', text = '{rules}', markup = true, min-font-size = '8pt' },
    { kind = 'rect', height = '9mm' },
    { kind = 'column', padding = '1mm', draw = [{ kind = 'text', text = '{notes}', markup = true }] },
] }";

#[test]
fn no_word_is_lost_repeated_or_out_of_order() {
    let mut dice = Dice(8);

    for front in [TEXT, COLUMN].repeat(5) {
        let (first, second) = (dice.whole(1, 70), dice.whole(0, 50));
        let rules = random_words(&mut dice, 0, first);
        let notes = random_words(&mut dice, first, second);

        let pdf = deck(front, &rules, &notes).pdf("game --paper fit --marks none --strict");

        let expected: Vec<usize> = (0..first + second).collect();
        assert_eq!(numbers_in(&pdf.page_texts().concat()), expected);
        for page in &pdf.pages {
            let starts = page
                .texts
                .iter()
                .map(|text| text.glyphs[0].start.y - page.trim.y0);
            assert!(starts.into_iter().all(|y| (4.0..36.0).contains(&y)));
        }
    }
}

const NUMBERED: &str = r#"
    [deck.d]
    size = ['40mm', '40mm']
    cards = [{ name = 'Long', rules = "a\nb\nc\nd\ne", n = 2 }, { name = 'Short', rules = 'f', n = 1 }]
    copies = '{n}'
    front = [
        { kind = 'text', text = 'Once', x = '4mm', y = '4mm', when = { 'card.page' = 1 } },
        { kind = 'text', text = '{rules}', x = '4mm', y = '12mm', height = '13mm', overflow = 'next-card' },
    ]
    back = [{ kind = 'text', text = '{name} {card.page}/{card.pages}', x = '4mm', y = '4mm' }]
"#;

#[test]
fn each_further_card_has_its_number_its_back_and_its_copies() {
    let pdf = Desk::with(NUMBERED).pdf("game --paper fit --marks none --strict");

    let pages: Vec<String> = pdf
        .page_texts()
        .iter()
        .map(|text| text.replace('\n', ""))
        .collect();
    let first = ["Onceabc", "Long 1/2"];
    let second = ["de", "Long 2/2"];
    assert_eq!(
        pages,
        [first, first, second, second, ["Oncef", "Short 1/1"]].concat()
    );
    assert_eq!(
        Desk::with(NUMBERED).json("info game")["components"][0]["pieces"],
        5
    );
}

#[test]
fn since_reprints_only_the_card_whose_words_changed() {
    let desk = Desk::with(NUMBERED);
    desk.ok("build game -o old.pdf");
    desk.write("game.toml", NUMBERED.replace("d\\ne", "d\\nE"));

    let answer = desk.json("build game --since old.pdf -o new.pdf");

    assert_eq!(texts_of(&answer["discard"], "name"), ["Long (2)"]);
    assert_eq!(answer["components"][0]["pieces"], 2);
}

#[test]
fn a_box_that_holds_no_line_is_an_error_and_not_endless_cards() {
    let front = "{ kind = 'text', text = '{rules}', x = '4mm', y = '4mm', height = '1mm', overflow = 'next-card' }";

    let answer = deck(front, "a b", "").failure_json("build game");

    assert_eq!(texts_of(&answer["errors"], "code"), ["overflow"]);
}

#[test]
fn a_board_has_no_next_card() {
    let desk = crate::fixtures::drawn("{ kind = 'text', text = 'a', overflow = 'next-card' }");

    assert_says(&desk.fails("build game"), &["no next card"]);
}
