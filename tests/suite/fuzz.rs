//! Seeded mutations of sound inputs, none of which may panic.
//!
//! `FUZZ_SECONDS=300 cargo test --test suite fuzz` goes on for that long, from the seed `FUZZ_SEED`.

use std::io::{Cursor, Write};
use std::time::{Duration, Instant};

use punchboard::Options;

use crate::support::{Desk, Dice, project};

/// Parted by |.
const WORDS: &str = "|||7|0|-1|1|99|999999999|0.001|nan|1/0|½|mm|px|%|in|x|,|.|:| |\n|\"|'|{|}|{{|[|]|[]|{}|=|*|**|\\|\\n|#|é|龍|\
                     \u{200b}|\u{fffc}|none|true|A0|ZZZZZZZZ1|(|)|;|\t|@|General|/|?";

fn mutate(dice: &mut Dice, text: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..dice.whole(1, 3) {
        let start = text.floor_char_boundary(dice.whole(0, text.len()));
        let end = text.ceil_char_boundary((start + dice.pick(&[0, 0, 1, 2, 9])).min(text.len()));
        text.replace_range(start..end, dice.pick(&WORDS.split('|').collect::<Vec<_>>()));
    }
    text
}

fn fuzz(rounds: u64, mut case: impl FnMut(&mut Dice)) {
    let setting = |name: &str| std::env::var(name).map_or(0, |value| value.parse::<u64>().unwrap());
    let (first, end) = (
        setting("FUZZ_SEED"),
        Instant::now() + Duration::from_secs(setting("FUZZ_SECONDS")),
    );
    for seed in (first..).take_while(|seed| *seed < first + rounds || Instant::now() < end) {
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            case(&mut Dice(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15)))
        }));
        assert!(outcome.is_ok(), "FUZZ_SEED={seed} fails");
    }
}

/// An error must say what to do about it.
fn try_out(options: &Options, layout: &str) {
    let built = options.parse(layout).and_then(|layout| layout.build());
    if let Err(error) = built.and_then(|document| {
        if document.sheets() < 9 && document.is_one_pdf() {
            document.pdf()
        } else {
            Ok(vec![])
        }
    }) {
        assert!(
            error
                .diagnostics()
                .iter()
                .all(|problem| problem.hints().next().is_some())
                && error.to_string().contains("error: "),
            "{error}"
        );
    }
}

#[test]
fn layouts_and_the_values_in_them() {
    let layouts = ["boards", "cards"].map(|name| {
        std::fs::read_to_string(project(&format!("tests/compat/{name}.toml"))).unwrap()
    });
    let desk = crate::compat::desk();
    let options = Options::new().folder(desk.path("."));
    fuzz(60, |dice| {
        let layout = &layouts[dice.whole(0, 1)];
        // Most changes go inside one pair of quotes, to get past the TOML parser.
        let mut parts: Vec<String> = layout.split('"').map(String::from).collect();
        let at = (dice.whole(0, parts.len() - 2) / 2 * 2 + usize::from(dice.whole(0, 3) > 0))
            .min(parts.len() - 1);
        parts[at] = mutate(dice, &parts[at]);
        try_out(&options, &parts.join("\""));
    });
}

/// A sound input for each of the small parsers.
const SAMPLES: [&[&str]; 7] = [
    &["2 1/2mm", "2,5 cm", "12.5%", "⅛in", "-3pt"],
    &[
        "cmyk(1, 2%, 3, 4)",
        "#12345678",
        "rgb(1, 2, 3)",
        "Dark Sea Green",
    ],
    &["A1:B2", "[[1, 1], 'b 2']", "[2, 2]"],
    &["{cell.label}{{", "}}{ cell.row }\\n{cell.terrain}"],
    &["**a** *b* :i: \\*", "***a*** 2 * 3 10:30:00 \\:i:"],
    &["ab .\n. ba", "a…\n\n龍é\u{fe0f}.a"],
    &[
        "t;x;c\n\"a\"\"\nb\";1mm;#f00\n",
        "sep=\t\nTitle\n t \tX\tc\na\t1mm\tred",
    ],
];

/// Changes the input of the parser at `position`.
fn fuzz_parser(position: usize) {
    let layout = "icons.i = 'i.svg'\n[board.b]\ngrid = 'hex'\nside = '9mm'\nmap-file = 'map.txt'\ncells = [{ at = 'A1', text = 'a' }]\n\
                  [deck.d]\ndata = 'd.csv'\nfront = [{ kind = 'text', markup = true, text = '{t}', x = '{x}', color = '{c}' }]";
    let desk = Desk::new();
    desk.write(
        "i.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'/>",
    );
    fuzz(30, |dice| {
        let mut texts = SAMPLES.map(|samples| samples[0].to_owned());
        texts[position] = dice.pick(SAMPLES[position]).to_owned();
        (0..dice.whole(1, 2)).for_each(|_| texts[position] = mutate(dice, &texts[position]));
        let [length, color, address, template, markup, map, table] = &texts;
        let row = [markup, length, color]
            .map(|text| format!("\"{}\"", text.replace('"', "\"\"")))
            .join("|");
        desk.write("map.txt", map);
        desk.write(
            "d.csv",
            if position == 6 {
                table.clone()
            } else {
                format!("t|x|c\n{row}")
            },
        );
        let options = Options::new().folder(desk.path("."));
        try_out(
            &options
                .set("board.b.cells.1.at", address)
                .set("board.b.cells.1.text", template),
            layout,
        );
    });
}

macro_rules! parsers {
    ($($name:ident = $position:literal),*) => {$(
        #[test]
        fn $name() {
            fuzz_parser($position);
        }
    )*};
}
parsers!(
    lengths = 0,
    colours = 1,
    addresses = 2,
    templates = 3,
    markup = 4,
    maps = 5,
    tables = 6
);

#[test]
fn workbooks() {
    let desk = Desk::new();
    let layout = "[deck.d]\ndata = 'd'\nfront = [{ kind = 'text', text = '{value}' }]";
    fuzz(20, |dice| {
        let file = std::fs::File::open(
            project("tests/saved").join(dice.pick(&["cards.xlsx", "cards.ods"])),
        )
        .unwrap();
        let (mut book, mut copy) = (
            zip::ZipArchive::new(file).unwrap(),
            zip::ZipWriter::new(Cursor::new(Vec::new())),
        );
        for name in book
            .file_names()
            .flatten()
            .map(String::from)
            .collect::<Vec<_>>()
        {
            let Ok(text) = std::io::read_to_string(book.by_name(&name).unwrap()) else {
                continue;
            };
            // Only attributes change, so that the XML mostly stays sound.
            let mut parts: Vec<String> = text.split('"').map(String::from).collect();
            for _ in 0..usize::from(
                ["styles.xml", "sheet1.xml", "content.xml"]
                    .iter()
                    .any(|end| name.ends_with(end)),
            ) * 3
            {
                let at = dice.whole(1, parts.len() / 2) * 2 - 1;
                parts[at] = mutate(dice, &parts[at]).replace('"', "&quot;");
            }
            copy.start_file(name, zip::write::SimpleFileOptions::default())
                .unwrap();
            copy.write_all(parts.join("\"").as_bytes()).unwrap();
        }
        desk.write("d", copy.finish().unwrap().into_inner());
        try_out(&Options::new().folder(desk.path(".")), layout);
    });
}

#[test]
fn pdfs_given_to_check() {
    let desk = Desk::with(crate::shops::CARDS);
    let mut pdf = desk.pdf("game --for pdfx4").document;
    pdf.objects.retain(|_, object| {
        !object
            .as_stream()
            .is_ok_and(|stream| stream.content.len() > 2000)
    });
    pdf.decompress();
    let mut sound = Vec::new();
    pdf.save_to(&mut sound).unwrap();
    fuzz(20, |dice| {
        // Bytes are replaced in place, so that most of the file's offsets stay true.
        let mut bytes = sound.clone();
        (0..dice.whole(1, 40))
            .for_each(|_| bytes[dice.whole(0, sound.len() - 1)] = dice.pick(b"0199- ./[]<>()RkqQ"));
        desk.write("a.pdf", bytes);
        assert!(matches!(
            desk.run("check a.pdf --for pdfx4").status.code(),
            Some(0 | 1)
        ));
    });
}
