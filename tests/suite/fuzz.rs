//! Seeded mutations of sound inputs, none of which may panic.
//!
//! `FUZZ_SECONDS=300 cargo test --test suite fuzz` goes on for that long, from the seed `FUZZ_SEED`.

use std::time::{Duration, Instant};

use punchboard::Options;

use crate::support::{Desk, Dice, project};

const WORDS: &[&str] = &[
    "0",
    "-1",
    "1",
    "99",
    "999999999",
    "0.001",
    "nan",
    "1/0",
    "½",
    "mm",
    "px",
    "%",
    "in",
    "x",
    ",",
    ".",
    ":",
    " ",
    "\n",
    "\"",
    "'",
    "{",
    "}",
    "{{",
    "[",
    "]",
    "[]",
    "{}",
    "=",
    "*",
    "**",
    "\\",
    "\\n",
    "#",
    "é",
    "龍",
    "\u{200b}",
    "\u{fffc}",
    "none",
    "true",
    "A0",
    "ZZZZZZZZ1",
    "(",
    ")",
    ";",
    "\t",
];

fn mutate(dice: &mut Dice, text: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..dice.whole(1, 3) {
        let start = text.floor_char_boundary(dice.whole(0, text.len()));
        let end = text.ceil_char_boundary((start + dice.pick(&[0, 0, 1, 2, 9])).min(text.len()));
        text.replace_range(start..end, dice.pick(&[&["", "", "7"], WORDS].concat()));
    }
    text
}

fn fuzz(rounds: u64, mut case: impl FnMut(&mut Dice)) {
    let setting = |name: &str| std::env::var(name).map_or(0, |value| value.parse::<u64>().unwrap());
    let (first, end) = (setting("FUZZ_SEED"), Instant::now() + Duration::from_secs(setting("FUZZ_SECONDS")));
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
        if document.sheets() < 9 && document.is_one_pdf() { document.pdf() } else { Ok(vec![]) }
    }) {
        assert!(
            error.diagnostics().iter().all(|problem| problem.hints().next().is_some())
                && error.to_string().contains("error: "),
            "{error}"
        );
    }
}

#[test]
fn layouts_and_the_values_in_them() {
    let layouts = ["boards", "cards"]
        .map(|name| std::fs::read_to_string(project(&format!("tests/compat/{name}.toml"))).unwrap());
    let desk = crate::compat::desk();
    let options = Options::new().folder(desk.path("."));
    fuzz(60, |dice| {
        let layout = &layouts[dice.whole(0, 1)];
        // Most changes go inside one pair of quotes, to get past the TOML parser.
        let mut parts: Vec<String> = layout.split('"').map(String::from).collect();
        let at =
            (dice.whole(0, parts.len() - 2) / 2 * 2 + usize::from(dice.whole(0, 3) > 0)).min(parts.len() - 1);
        parts[at] = mutate(dice, &parts[at]);
        try_out(&options, &parts.join("\""));
    });
}

#[test]
fn lengths_colours_addresses_templates_markup_maps_and_tables() {
    let layout = "icons.i = 'i.svg'\n[board.b]\ngrid = 'hex'\nside = '9mm'\nmap-file = 'map.txt'\ncells = [{ at = 'A1', text = 'a' }]\n\
                  [deck.d]\ndata = 'd.csv'\nfront = [{ kind = 'text', markup = true, text = '{t}', x = '{x}', color = '{c}' }]";
    let desk = Desk::new();
    desk.write("i.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'/>");
    fuzz(200, |dice| {
        let mut texts = [
            "2 1/2mm",
            "cmyk(1, 2%, 3, 4)",
            "A1:B2",
            "{cell.label}{{",
            "**a** *b* :i: \\*",
            "ab .\n. ba",
            "t;x;c\n\"a\"\"\nb\";1mm;#f00\n",
        ]
        .map(String::from);
        let at = dice.whole(0, texts.len() - 1);
        texts[at] = mutate(dice, &texts[at]);
        let [length, color, address, template, markup, map, table] = &texts;
        desk.write("map.txt", map);
        desk.write(
            "d.csv",
            if at == 6 { table.clone() } else { format!("t|x|c\n{markup}|{length}|{color}") },
        );
        try_out(
            &Options::new()
                .folder(desk.path("."))
                .set("board.b.cells.1.at", address)
                .set("board.b.cells.1.text", template),
            layout,
        );
    });
}

#[test]
fn pdfs_given_to_check() {
    let desk = Desk::with(crate::shops::CARDS);
    let mut pdf = desk.pdf("game --for pdfx4").document;
    pdf.objects.retain(|_, object| !object.as_stream().is_ok_and(|stream| stream.content.len() > 2000));
    pdf.decompress();
    let mut sound = Vec::new();
    pdf.save_to(&mut sound).unwrap();
    fuzz(20, |dice| {
        // Bytes are replaced in place, so that most of the file's offsets stay true.
        let mut bytes = sound.clone();
        (0..dice.whole(1, 40))
            .for_each(|_| bytes[dice.whole(0, sound.len() - 1)] = dice.pick(b"0199- ./[]<>()RkqQ"));
        desk.write("a.pdf", bytes);
        assert!(matches!(desk.run("check a.pdf --for pdfx4").status.code(), Some(0 | 1)));
    });
}
