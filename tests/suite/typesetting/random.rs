//! Random texts in random fonts and boxes, read back from their PDF.

use super::lines::{ICON, TextLine, desk_with_gem, lines_on};
use crate::dice::Dice;
use crate::fixtures::EM;
use crate::support::Desk;

const CARDS: usize = 150;

/// Where each text's box starts, in millimetres from the left of its card.
const LEFT: f64 = 5.0;

/// Kerning may pull a glyph this far into the width of the one before, in millimetres.
const MOST_KERNING: f64 = 0.3 * EM;

/// The PDF rounds positions and widths by less than this, in millimetres.
const ROUNDING: f64 = 0.03;

/// Three bundled fonts, and three of the layout's. "symbols" and each of the latter lack a style.
const FONTS: [&str; 6] = ["sans", "serif", "symbols", "plain", "no-italic", "no-bold"];

/// Words with ligatures, accents, other scripts, symbols from other fonts, soft hyphens and icons.
const WORDS: [&str; 22] = [
    "a",
    "Draw",
    "two",
    "office",
    "flight",
    "AVATAR",
    "Épée",
    "Жук",
    "Ωμέγα",
    "12,5",
    "(3)",
    "♠",
    "⚄⚅",
    "2♥.",
    "→",
    "Ver\u{ad}tei\u{ad}di\u{ad}gung",
    "Auf\u{ad}lage",
    "♞\u{ad}move",
    "1\u{a0}VP",
    ":gem:",
    ":gem::gem:.",
    "(+2:gem:)",
];

/// One card's text, and how it is set.
#[derive(Debug)]
struct Case {
    markup: String,
    font: &'static str,
    align: &'static str,
    width: f64,
    letter_spacing: f64,
}

impl Case {
    fn random(dice: &mut Dice) -> Case {
        let mut words = Vec::new();
        for _ in 0..dice.whole(1, 14) {
            words.push(random_word(dice));
        }

        Case {
            markup: words.join(" "),
            font: dice.pick(&FONTS),
            align: dice.pick(&["left", "center", "right", "justify"]),
            width: dice.whole(22, 55) as f64,
            letter_spacing: dice.pick(&[0.0, 0.0, 0.3]),
        }
    }

    fn row(&self) -> String {
        format!(
            "{},{},{}mm,{}mm,\"{}\"\n",
            self.font, self.align, self.width, self.letter_spacing, self.markup
        )
    }

    /// What the card should read, without any hyphens.
    fn expected(&self) -> String {
        self.markup
            .replace(":gem:", ICON)
            .replace(['*', '\u{ad}'], "")
            .replace('\u{a0}', " ")
    }
}

/// A word that may be emphasised, and may have a plain ending.
fn random_word(dice: &mut Dice) -> String {
    let word = dice.pick(&WORDS);
    let stars = dice.pick(&["", "", "*", "**", "***"]);
    let ending = dice.pick(&["", "", "", "s", ","]);
    format!("{stars}{word}{stars}{ending}")
}

fn desk_with_cases(cases: &[Case], fallback: &str) -> Desk {
    let desk = desk_with_gem(&format!(
        "fallback-fonts = [{fallback}]

        [fonts]
        plain = 'mono.ttf'
        no-italic = {{ regular = 'mono.ttf', bold = 'mono-bold.ttf' }}
        no-bold = {{ regular = 'serif.ttf', italic = 'serif-italic.ttf' }}

        [deck.d]
        data = 'cards.csv'

        [[deck.d.front]]
        kind = 'text'
        markup = true
        text = '{{text}}'
        font = '{{font}}'
        align = '{{align}}'
        letter-spacing = '{{spacing}}'
        x = '{LEFT}mm'
        y = '5mm'
        width = '{{width}}'"
    ));

    desk.write("mono.ttf", dejavu::sans_mono::regular());
    desk.write("mono-bold.ttf", dejavu::sans_mono::bold());
    desk.write("serif.ttf", dejavu::serif::regular());
    desk.write("serif-italic.ttf", dejavu::serif::italic());

    let rows: String = cases.iter().map(Case::row).collect();
    desk.write(
        "cards.csv",
        format!("font,align,width,spacing,text\n{rows}"),
    );
    desk
}

/// Checks that `lines` read as the text does, and break only after a space or with a hyphen.
fn check_wording(lines: &[TextLine], case: &Case) {
    let mut read = String::new();
    for (index, line) in lines.iter().enumerate() {
        let text = line.text();
        let is_last = index + 1 == lines.len();
        assert!(is_last || text.ends_with([' ', '-']), "{text}: {case:?}");

        read += text.strip_suffix('-').unwrap_or(&text);
    }

    assert_eq!(read, case.expected(), "{case:?}");
}

/// Checks that `line` keeps to its box, and that no two of its glyphs overlap.
fn check_positions(line: &TextLine, case: &Case) {
    assert!(line.left() > LEFT - ROUNDING, "{case:?}");
    assert!(line.right() < LEFT + case.width + ROUNDING, "{case:?}");

    for pair in line.glyphs.windows(2) {
        let overlap = pair[0].end.x - pair[1].start.x;
        assert!(overlap < MOST_KERNING, "{pair:?}: {case:?}");
    }
}

#[test]
fn every_character_is_printed_once_in_order_and_clear_of_the_others() {
    let mut dice = Dice(7);

    for fallback in ["", "'plain'", "'no-bold', 'no-italic'"] {
        let cases: Vec<Case> = (0..CARDS).map(|_| Case::random(&mut dice)).collect();
        let pdf = desk_with_cases(&cases, fallback).pdf("game --paper fit --marks none");
        assert_eq!(pdf.pages.len(), CARDS);

        for (page, case) in pdf.pages.iter().zip(&cases) {
            let lines = lines_on(page);
            check_wording(&lines, case);
            for line in &lines {
                check_positions(line, case);
            }
        }
    }
}
