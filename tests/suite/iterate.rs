//! `fit`, `compare`, `--since`, `--watch` and `init`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::boards::desk;
use crate::pixels::picture;
use crate::support::{Desk, assert_near, assert_says, list};

const SQUARES: &str =
    "# Keep me\n[board.b]\nGrid = 'square'\nSIDE   = '10mm' # and me\nrows = 10\ncolumns = 10\n";

#[test]
fn fit_finds_the_largest_cells() {
    let desk = Desk::with(SQUARES);
    let side = |arguments: &str| {
        desk.json(&format!("fit {arguments}"))["side_mm"]
            .as_f64()
            .unwrap()
    };
    // Two sheets side by side hold 2 × 190 − 10 mm.
    assert_near(
        &[
            side("game --sheets 1"),
            side("game --sheets 4"),
            side("game --within 20inx333mm"),
        ],
        &[19.0, 37.0, 33.3],
        1e-9,
    );
    // 5.5 cells of an even width fit 400 mm up to 72 px, which a side below 72.5 / √3 rounds to.
    assert_near(
        &[side("mapp-s40 --only outer --within 400mmx1000mm")],
        &[41.8],
        1e-9,
    );
    let board = &desk.json("fit game --within game-crafter:quad-fold")["components"][0];
    assert_eq!(
        (&board["width_mm"], &board["cell_mm"][0]),
        (&json!(457.2), &json!(45.0))
    );
    let most = desk.json("fit game --within 125mmx76mm --keep-cell-size");
    assert_eq!((&most["rows"], &most["columns"]), (&json!(7), &json!(12)));
    assert_eq!(
        desk.json("fit game --sheets 1 --keep-cell-size")["components"][0]["cells"],
        19 * 27
    );
}

#[test]
fn fit_writes_only_the_value() {
    let saved = format!("\u{feff}{}", SQUARES.replace('\n', "\r\n"));
    let desk = Desk::with(&saved);
    desk.ok("fit game --sheets 4 --write");
    assert_eq!(
        String::from_utf8(desk.read("game.toml")).unwrap(),
        saved.replace("'10mm'", "\"37mm\"")
    );
    assert_says(
        &desk.fails("fit chess --sheets 1 --write"),
        &["punchboard init chess"],
    );
}

#[test]
fn compare_tries_every_combination_and_prints_cells_at_true_size() {
    let desk = Desk::with(SQUARES);
    let all = desk.json(
        "compare game --vary board.b.side=19mm,20mm..30mm:10mm --vary print.paper=A4,A3 -o out.pdf",
    );
    assert_eq!(
        list(&all)
            .iter()
            .map(|one| one["sheets"].as_u64().unwrap())
            .collect::<Vec<_>>(),
        [1, 1, 2, 1, 4, 2]
    );
    let pdf = crate::reader::Pdf::new(desk.read("out.pdf"));
    let outlines = |page: usize| -> Vec<f64> {
        let figures = pdf.pages[page]
            .paths
            .iter()
            .filter(|path| path.width.is_some_and(|width| width < 0.11))
            .map(|path| &path.figures[0]);
        figures
            .filter(|figure| figure.len() == 5)
            .map(|figure| figure[0].distance(figure[1]))
            .collect()
    };
    assert_near(&outlines(1), &[19.0, 19.0, 20.0, 20.0, 30.0, 30.0], 0.01);
    assert_near(&[outlines(0)[4] / outlines(0)[0]], &[30.0 / 19.0], 0.001);
    assert_says(
        &desk.ok("compare mapp-s40 --vary board.outer.side=34px,35px"),
        &["60 × 68 mm", "62 × 70 mm"],
    );
}

#[test]
fn since_reprints_just_the_sheets_that_changed() {
    let desk = desk(
        "grid = 'hex'; across-flats = '20mm'; rows = 28; columns = 25; labels = '0101'; fill = 'ivory'",
    );
    desk.ok("build game -o old.pdf");
    assert_says(
        &desk.ok("build game --since old.pdf"),
        &["Nothing has changed"],
    );
    assert!(!desk.path("game.pdf").exists());
    let changed = |cell: &str, old: &str| -> Vec<String> {
        let answer = desk.json(&format!(
            "build game --since {old} --set board.b.cells=[{{at='{cell}',fill='red',stroke='blue'}}]"
        ));
        list(&answer["pages"])
            .iter()
            .map(|page| page["sheet"].as_str().unwrap().to_owned())
            .collect()
    };
    // The first seam is at 166.7 mm, and its glue strip reaches 176.7 mm.
    assert_eq!(changed("0901", "old.pdf"), ["A1", "B1"]);
    assert_eq!(changed("1001", "old.pdf"), ["B1"]);
    assert_says(
        &crate::reader::Pdf::new(desk.read("game.pdf")).pages[0].text(),
        &["sheet B1 · 2 of 6"],
    );
    assert!(changed("1001", "game.pdf").is_empty());
}

#[test]
fn since_follows_cards_by_their_look() {
    let desk = Desk::with(
        "[deck.d]\ndata = 'd.csv'\ncopies = '{n}'\nback = [{ kind = 'text', text = 'b{name}' }]\n\
         front = [{ kind = 'image', file = '{art}.png' }, { kind = 'text', text = '{name}' }]",
    );
    let art = |name: &str, red: u8| {
        desk.write(
            name,
            picture(image::ImageFormat::Png, 2, 2, |_, _| [red, 0, 0, 255]),
        )
    };
    ["x.png", "y.png"]
        .into_iter()
        .zip([1, 2])
        .for_each(|(name, red)| art(name, red));
    desk.write("d.csv", "name,art,n\nImp,x,2\nOrc,y,1\nElf,x,3");
    desk.ok("build game");
    desk.write("d.csv", "name,art,n\nElf,x,3\nOrc,y,1\nImp,x,2");
    assert_says(
        &desk.ok("build game --since game.pdf"),
        &["Nothing has changed"],
    );
    desk.write("d.csv", "name,art,n\nElf,x,1\nOrc,y,1\nImp,x,3");
    art("y.png", 9);
    assert_says(
        &desk.ok("build game --since game.pdf --marks none"),
        &["Throw away from d: 1 × \"Orc\" and 2 × \"Elf\"."],
    );
    let pdf = crate::reader::Pdf::new(desk.read("game.pdf"));
    assert_eq!(
        pdf.pages.iter().map(|page| page.text()).collect::<Vec<_>>(),
        ["Orc\nImp", "bOrc\nbImp"]
    );
    desk.ok("build game --backs none");
    assert_eq!(
        desk.json("build game --since game.pdf")["discard"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
    desk.ok("calibrate");
    assert_says(
        &desk.fails("build game --since calibration.pdf"),
        &["no fingerprints"],
    );
}

#[test]
fn watch_rebuilds_when_a_file_is_saved_by_renaming() {
    let desk = Desk::with(SQUARES);
    let mut child = desk
        .command("build game --watch")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let first = lines.find(|line| line.starts_with("Wrote"));
    desk.write("new", SQUARES.replace("10mm", "30.0mm"));
    std::fs::rename(desk.path("new"), desk.path("game.toml")).unwrap();
    let second = lines.find(|line| line.starts_with("Wrote"));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_says(
        &(first.unwrap() + &second.unwrap()),
        &["1 sheet", "4 sheets"],
    );
}

#[test]
fn init_writes_a_starter_with_its_files_and_overwrites_nothing() {
    let desk = Desk::new();
    desk.ok("init");
    desk.ok("init island");
    assert_eq!(
        desk.names("."),
        ["art", "island.toml", "lighthouse.csv", "lighthouse.toml"]
    );
    assert!(desk.pdf("lighthouse.toml").bytes == Desk::new().pdf("lighthouse").bytes);
    desk.write("spells.csv", "mine");
    assert_says(&desk.fails("init spells"), &["would overwrite spells.csv"]);
    assert!(desk.read("spells.csv") == b"mine" && !desk.path("spells.toml").exists());
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_says(
            &desk.ok(&format!("completions {shell}")),
            &["calibrate", "seams"],
        );
    }
}

#[test]
fn since_sees_dashes_that_shift_and_curves_and_fills_that_turn() {
    let board = |element: &str| {
        format!(
            "[board.b]\ngrid = 'none'\nwidth = '500mm'\nheight = '100mm'\ndraw = [{{ {element} }}]"
        )
    };
    let dashed = |points: &str| {
        board(&format!(
            "kind = 'path', stroke.dash = 'dashed', points = [{points}]"
        ))
    };
    let curve = |data: &str| board(&format!("kind = 'path', d = 'M0 0C{data} 100 20'"));
    let svg = |rule: &str| {
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 50 10'><path fill-rule='{rule}' d='M0 0H50V10H0ZM1 1H49V9H1Z'/></svg>"
        )
    };
    for (before, after) in [
        (
            dashed("[0, 0], ['9mm', '9mm'], ['100%', '9mm']"),
            dashed("[0, '3mm'], ['9mm', '9mm'], ['100%', '9mm']"),
        ),
        (
            dashed("[0, '9mm'], ['100%', '9mm']"),
            dashed("['100%', '9mm'], [0, '9mm']"),
        ),
        (curve("30 20 70 0"), curve("70 0 30 20")),
        (
            board("kind = 'image', file = 'nonzero.svg'"),
            board("kind = 'image', file = 'evenodd.svg'"),
        ),
    ] {
        let desk = Desk::with(&before);
        ["nonzero", "evenodd"]
            .into_iter()
            .for_each(|rule| desk.write(&format!("{rule}.svg"), svg(rule)));
        desk.ok("build game -o old.pdf");
        desk.write("game.toml", &after);
        // Two sheets, and so the guide too.
        assert_eq!(
            desk.json("build game --since old.pdf --guide")["sheets"],
            3,
            "{after}"
        );
    }
}

#[test]
fn since_tells_like_named_cards_apart_and_minds_the_back_offset() {
    let desk = Desk::with(
        "[deck.d]\ncards = [{ name = 'Imp', n = 1 }, { name = 'Imp', n = 2 }]\nfront = [{ kind = 'text', text = '{n}' }]\nback = [{ kind = 'rect' }]",
    );
    desk.ok("build game");
    let discards = |flags: &str| {
        desk.json(&format!("build game --since game.pdf -o new.pdf {flags}"))["discard"].clone()
    };
    assert_eq!(
        discards("--set deck.d.cards.2.n=3")[0]["name"],
        "Imp, number 2"
    );
    assert_eq!(discards("--back-offset 1mm,0").as_array().unwrap().len(), 2);
    assert_says(
        &desk.ok("build game --since game.pdf --back-offset 1mm,0"),
        &["replaces the earlier game.pdf"],
    );
}

#[test]
fn fit_turns_paper_and_does_not_pass_a_board_whose_size_is_fixed() {
    let desk = Desk::with("[board.b]\ngrid = 'square'\nside = '9mm'\nrows = 1\ncolumns = 10");
    assert_eq!(
        desk.json("fit game --within A3")["values"],
        serde_json::json!({ "board.b.side": "42mm" })
    );
    let fixed = "fit game --within A3 --set board.b.width=50cm --set board.b.height=9cm";
    assert_says(&desk.fails(fixed), &["fix it at 500 × 90 mm"]);
    assert_says(
        &desk.fails("compare game --vary paper=A4,A3"),
        &["--vary paper=A4", "under [print]"],
    );
}

#[test]
fn fit_writes_nothing_that_would_cut_cells_or_break_the_layout() {
    let board = "[board.b]\ngrid = 'square'\nside = '30mm'\nrows = 4\ncolumns = 4\n";
    let fixed = Desk::with(&format!("{board}width = '130mm'\nheight = '130mm'"));
    assert_eq!(fixed.json("fit game --within A3")["side_mm"], 32.5);
    let layout =
        format!("{board}[tokens.t]\ncell-of = 'b'\nfront = [{{ kind = 'text', text = 'Forest' }}]");
    let desk = Desk::with(&layout);
    assert_says(
        &desk.fails("fit game --only b --within 30x30mm --write"),
        &["does not fit", "left as it was"],
    );
    assert_eq!(desk.read("game.toml"), layout.as_bytes());
    let heir = Desk::with(&format!(
        "{board}[board.c]\nextends = 'b'\ncells = [{{ at = 'D4', fill = 'red' }}]"
    ));
    assert_eq!(
        heir.json("fit game --only b --within 30x30cm --keep-cell-size")["rows"],
        10
    );
    let noted = Desk::with(&board.replace(
        "'square'\nside = '30mm'",
        "'hex'\n# above\nside = '30mm' # beside",
    ));
    noted.ok("fit game --sheets 1 --write --set board.b.across-flats=9mm");
    assert_says(
        &String::from_utf8(noted.read("game.toml")).unwrap(),
        &["# above\nacross-flats", "# beside"],
    );
}
