//! Seeded mutations of sound inputs, none of which may panic.
//!
//! `FUZZ_SECONDS=300 cargo test --test suite fuzz` goes on for that long, from the seed
//! `FUZZ_SEED`.

use std::env;
use std::fs::File;
use std::io::{self, Cursor, Write};
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

use lopdf::Object;
use punchboard::{Error, Options};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::dice::Dice;
use crate::fixtures::{CARDS, frozen_files, svg};
use crate::support::{Desk, project, read_text};

/// What a mutation may insert, parted by `|`. The empty words at the start make it a deletion.
const WORDS: &str = "|||7|0|-1|1|99|999999999|0.001|nan|1/0|½|mm|px|%|in|x|,|.|:| |\n|\"|'|{|}|{{|\
                     [|]|[]|{}|=|*|**|\\|\\n|#|é|龍|\u{200b}|\u{fffc}|none|true|A0|ZZZZZZZZ1|(|)|\
                     ;|\t|@|General|/|?|&|<|-|{=|vars.";

/// Replaces up to three short stretches of `text` with some of `WORDS`.
fn mutate(dice: &mut Dice, text: &str) -> String {
    let words: Vec<&str> = WORDS.split('|').collect();
    let mut text = text.to_owned();

    for _ in 0..dice.whole(1, 3) {
        let start = text.floor_char_boundary(dice.whole(0, text.len()));
        let length = dice.pick(&[0, 0, 1, 2, 9]);
        let end = text.ceil_char_boundary((start + length).min(text.len()));
        text.replace_range(start..end, dice.pick(&words));
    }

    text
}

/// Runs `case` with one seed after another: `rounds` times, or for as long as `FUZZ_SECONDS` says.
fn fuzz(rounds: u64, mut case: impl FnMut(&mut Dice)) {
    let first_seed = setting("FUZZ_SEED");
    let deadline = Instant::now() + Duration::from_secs(setting("FUZZ_SECONDS"));

    let mut seed = first_seed;
    while seed < first_seed + rounds || Instant::now() < deadline {
        // The golden ratio spreads neighbouring seeds far apart.
        let mut dice = Dice(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| case(&mut dice)));

        assert!(outcome.is_ok(), "FUZZ_SEED={seed} fails");
        seed += 1;
    }
}

/// The number in an environment variable, or 0 if it is not set.
fn setting(name: &str) -> u64 {
    match env::var(name) {
        Ok(value) => value.parse().unwrap(),
        Err(_) => 0,
    }
}

/// Checks that the layout either builds or gives errors that say what to do about them.
fn try_out(options: &Options, layout: &str) {
    let Err(error) = build(options, layout) else {
        return;
    };

    assert!(error.to_string().contains("error: "), "{error}");
    for problem in error.diagnostics() {
        assert!(problem.hints().next().is_some(), "{error}");
    }
}

fn build(options: &Options, layout: &str) -> Result<(), Error> {
    let document = options.parse(layout)?.build()?;

    // A mutation can ask for thousands of sheets, which would take too long to write.
    if document.sheets() < 9 && document.is_one_pdf() {
        document.pdf()?;
    }
    Ok(())
}

/// The stretches of `text` between its double quotes. Those at odd indices are inside a pair.
fn split_at_quotes(text: &str) -> Vec<String> {
    text.split('"').map(String::from).collect()
}

#[test]
fn layouts_and_the_values_in_them() {
    let boards = read_text(&project("tests/compat/boards.toml"));
    let cards = read_text(&project("tests/compat/cards.toml"));
    let language = read_text(&project("tests/compat/language.toml"));
    let desk = frozen_files();
    let options = Options::new().folder(desk.path("."));

    fuzz(90, |dice| {
        let mut parts = split_at_quotes(dice.pick(&[&boards, &cards, &language]));

        // Most changes go inside one pair of quotes, to get past the TOML parser.
        let mut index = dice.whole(0, parts.len() - 2) / 2 * 2;
        if dice.whole(0, 3) > 0 {
            index += 1;
        }
        parts[index] = mutate(dice, &parts[index]);

        try_out(&options, &parts.join("\""));
    });
}

/// A layout that gives work to each of the small parsers.
const PARSED_LAYOUT: &str = "
    icons.i = 'i.svg'

    [board.b]
    grid = 'hex'
    side = '9mm'
    map-file = 'map.txt'
    cells = [{ at = 'A1', text = 'a' }]

    [deck.d]
    data = 'd.csv'
    front = [{ kind = 'text', markup = true, text = '{t}', x = '{x}', color = '{c}' }]
";

const LENGTHS: &[&str] = &["2 1/2mm", "2,5 cm", "12.5%", "⅛in", "-3pt"];
const COLOURS: &[&str] = &[
    "cmyk(1, 2%, 3, 4)",
    "#12345678",
    "rgb(1, 2, 3)",
    "Dark Sea Green",
];
const ADDRESSES: &[&str] = &["A1:B2", "[[1, 1], 'b 2']", "[2, 2]"];
const TEMPLATES: &[&str] = &["{cell.label}{{", "}}{ cell.row }\\n{cell.terrain}"];
const MARKUP: &[&str] = &["**a** *b* :i: \\*", "***a*** 2 * 3 10:30:00 \\:i:"];
const MAPS: &[&str] = &["ab .\n. ba", "a…\n\n龍é\u{fe0f}.a"];
const TABLES: &[&str] = &[
    "t;x;c\n\"a\"\"\nb\";1mm;#f00\n",
    "sep=\t\nTitle\n t \tX\tc\na\t1mm\tred",
];

/// What each of the small parsers is given to read.
struct Inputs {
    length: String,
    colour: String,
    address: String,
    template: String,
    markup: String,
    map: String,
    /// The deck's table, if it is not to be made of the markup, the length and the colour.
    table: Option<String>,
}

impl Inputs {
    fn sound() -> Inputs {
        Inputs {
            length: LENGTHS[0].into(),
            colour: COLOURS[0].into(),
            address: ADDRESSES[0].into(),
            template: TEMPLATES[0].into(),
            markup: MARKUP[0].into(),
            map: MAPS[0].into(),
            table: None,
        }
    }

    fn csv(&self) -> String {
        if let Some(table) = &self.table {
            return table.clone();
        }

        let cells = [&self.markup, &self.length, &self.colour];
        let quoted = cells.map(|cell| format!("\"{}\"", cell.replace('"', "\"\"")));
        format!("t|x|c\n{}", quoted.join("|"))
    }
}

/// Tries mutations of one parser's `samples`, which `place` puts among otherwise sound inputs.
fn fuzz_parser(samples: &[&str], place: fn(&mut Inputs, String)) {
    let desk = Desk::new();
    desk.write("i.svg", svg(1, 1, ""));

    fuzz(30, |dice| {
        let mut text = dice.pick(samples).to_owned();
        for _ in 0..dice.whole(1, 2) {
            text = mutate(dice, &text);
        }
        let mut inputs = Inputs::sound();
        place(&mut inputs, text);

        desk.write("map.txt", &inputs.map);
        desk.write("d.csv", inputs.csv());
        let options = Options::new()
            .folder(desk.path("."))
            .set("board.b.cells.1.at", &inputs.address)
            .set("board.b.cells.1.text", &inputs.template);

        try_out(&options, PARSED_LAYOUT);
    });
}

#[test]
fn lengths() {
    fuzz_parser(LENGTHS, |inputs, text| inputs.length = text);
}

#[test]
fn colours() {
    fuzz_parser(COLOURS, |inputs, text| inputs.colour = text);
}

#[test]
fn addresses() {
    fuzz_parser(ADDRESSES, |inputs, text| inputs.address = text);
}

#[test]
fn templates() {
    fuzz_parser(TEMPLATES, |inputs, text| inputs.template = text);
}

/// Between them, these use every function and every kind of value.
const FORMULAS: &[&str] = &[
    "{= IF(AND(vars.n > 1, NOT(OR(vars.e, FALSE))), -(2 1/2in + 3px) / 4, 'é''s') & \"}\"}",
    "{= TEXT(ROUND(MOD([vars.n], -3) * SQRT(2), 2), '#,##0.0#') <> LOOKUP(1.5, vars.t, .5)}",
    "{= LEFT(UPPER(REPT('é\\n', 3)), LEN(TRIM(' a '))) & RIGHT(SUBSTITUTE(LOWER('AB'), 'a', ''))}",
    "{= MIN(FLOOR(7mm, 2mm), CEILING(1cm), MAX(0, ABS(-1pt))) * SIN(30) / COS(vars.n) >= 1mm}",
];

#[test]
fn formulas() {
    let layout = "
        scale.dpi = 96
        vars = { n = 7, e = '', t = { '1.5' = 'a', inner = { b = 2 } }, f = '' }
        tokens.t.size = '{vars.f}'
    ";

    fuzz(1500, |dice| {
        let sample = dice.pick(FORMULAS);
        let formula = mutate(dice, sample);
        try_out(&Options::new().set("vars.f", &formula), layout);
    });
}

#[test]
fn markup() {
    fuzz_parser(MARKUP, |inputs, text| inputs.markup = text);
}

#[test]
fn maps() {
    fuzz_parser(MAPS, |inputs, text| inputs.map = text);
}

#[test]
fn tables() {
    fuzz_parser(TABLES, |inputs, text| inputs.table = Some(text));
}

#[test]
fn workbooks() {
    let desk = Desk::new();
    let options = Options::new().folder(desk.path("."));
    let layout = "
        [deck.d]
        data = 'd'
        front = [{ kind = 'text', text = '{value}' }]
    ";

    fuzz(20, |dice| {
        let name = dice.pick(&["cards.xlsx", "cards.ods"]);
        let file = File::open(project("tests/saved").join(name)).unwrap();
        desk.write("d", mutate_workbook(dice, file));

        try_out(&options, layout);
    });
}

/// A copy of a workbook's text files, with changes in those that hold its cells and styles.
fn mutate_workbook(dice: &mut Dice, file: File) -> Vec<u8> {
    let mut workbook = ZipArchive::new(file).unwrap();
    let names: Vec<String> = workbook.file_names().flatten().map(String::from).collect();
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));

    for name in names {
        let Ok(mut text) = io::read_to_string(workbook.by_name(&name).unwrap()) else {
            continue;
        };

        let targets = ["styles.xml", "sheet1.xml", "content.xml"];
        if targets.iter().any(|ending| name.ends_with(ending)) {
            text = mutate_attributes(dice, &text);
        }

        copy.start_file(name, SimpleFileOptions::default()).unwrap();
        copy.write_all(text.as_bytes()).unwrap();
    }

    copy.finish().unwrap().into_inner()
}

/// Changes the values of three attributes and nothing else, so that the XML mostly stays sound.
fn mutate_attributes(dice: &mut Dice, xml: &str) -> String {
    let mut parts = split_at_quotes(xml);

    for _ in 0..3 {
        let index = dice.whole(1, parts.len() / 2) * 2 - 1;
        parts[index] = mutate(dice, &parts[index]).replace('"', "&quot;");
    }

    parts.join("\"")
}

#[test]
fn pdfs_given_to_check() {
    let desk = Desk::with(CARDS);
    let sound = small_plain_pdf(&desk);

    fuzz(20, |dice| {
        // Bytes are replaced in place, so that most of the file's offsets stay true.
        let mut bytes = sound.clone();
        for _ in 0..dice.whole(1, 40) {
            let byte = dice.pick(b"0199- ./[]<>()RkqQ");
            bytes[dice.whole(0, sound.len() - 1)] = byte;
        }
        desk.write("a.pdf", bytes);

        let status = desk.run("check a.pdf --for pdfx4").status;

        assert!(matches!(status.code(), Some(0 | 1)), "{status}");
    });
}

/// A shop's PDF, unpacked and without its long streams, so that changes fall on its structure.
fn small_plain_pdf(desk: &Desk) -> Vec<u8> {
    let mut document = desk.pdf("game --for pdfx4").document;
    document.objects.retain(|_, object| match object {
        Object::Stream(stream) => stream.content.len() <= 2000,
        _ => true,
    });
    document.decompress();

    let mut bytes = Vec::new();
    document.save_to(&mut bytes).unwrap();
    bytes
}
