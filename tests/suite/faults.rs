//! Limits, and what must survive when things go wrong.

use std::process::Stdio;

use crate::pixels::{BLUE, View, halves};
use crate::shops::CARDS;
use crate::support::{Desk, assert_says};

#[test]
fn past_a_limit_the_message_names_it() {
    let board = |keys: &str| {
        format!("[board.b]\ngrid = 'square'\nside = '9mm'\nrows = 2\ncolumns = 2\n{keys}")
    };
    let image = |file: &str| board(&format!("draw = [{{ kind = 'image', file = '{file}' }}]"));
    let desk = Desk::new();
    let mut huge = Vec::new();
    png::Encoder::new(&mut huge, 20_000, 20_000)
        .write_header()
        .unwrap()
        .write_chunk(png::chunk::IDAT, &[0])
        .unwrap();
    desk.write("huge.png", huge);
    desk.write(
        "huge.svg",
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg'>{}</svg>",
            "<g></g>".repeat(200_001)
        ),
    );
    desk.write("wide.csv", format!("{}x\n", "x,".repeat(999)).repeat(5100));
    let copies: String = (0..9)
        .map(|n| {
            format!(
                "<g id='a{}'>{}</g>",
                n + 1,
                format!("<use href='#a{n}'/>").repeat(10)
            )
        })
        .collect();
    desk.write(
        "copies.svg",
        format!("<svg xmlns='http://www.w3.org/2000/svg'><g id='a0'/>{copies}</svg>"),
    );
    for (layout, flags, limit) in [
        ("[deck.d]\ndata = 'wide.csv'".into(), "", "5,000,000 cells"),
        (image("copies.svg"), "", "200,000 elements"),
        (" ".repeat(8_000_001), "", "8,000,000 bytes"),
        (format!("metadata = {}{}", "[".repeat(40), "]".repeat(40)), "", "32 levels"),
        (board(""), "--set board.b.rows=999999999", "4,000,000 cells"),
        (board(""), "--set board.b.side=9000cm", "50,000 pages"),
        (board(""), "--set board.b.side=9000mm --paper fit", "5080 mm"),
        (board(""), "--dpi 90000 -o a.png", "500,000,000 pixels"),
        (
            board("draw = [{ kind = 'rect', repeat = [{ count = 0 }, { count = 99999 }] }]"),
            "",
            "10,000 repeats",
        ),
        (board("cells = [{ text = '{cell.row}' }]"), "--set board.b.rows=125001", "250,000 cells"),
        ((0..4).map(|n| format!("[board.b{n}]\ngrid = 'none'\nwidth = '9mm'\nheight = '9mm'\ndraw = [{{ kind = 'board', name = 'b{}', repeat = {{ count = 99, turn = 1 }} }}]\n", n + 1)).collect::<String>() + &board("").replace("board.b]", "board.b4]"), "", "4,000,000 shapes"),
        (image("huge.png"), "", "100,000,000 pixels"),
        (image("huge.svg"), "", "200,000 elements"),
        ("[deck.d]\ncount = 11\ncopies = 10000".into(), "", "100,000 pieces"),
    ] {
        desk.write("game.toml", layout);
        assert_says(&desk.fails(&format!("build game {flags}")), &["past the limit of", limit]);
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    for line in [
        "cells mapp-s40 --only outer --set board.outer.rows=999",
        "completions bash",
        "schema",
    ] {
        let desk = Desk::new();
        let mut child = desk
            .command(line)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success() && output.stderr.is_empty(),
            "{line}"
        );
    }
}

/// A limit on the size of files stands in for a full disk, and its signal for a kill in the middle of a write.
#[cfg(unix)]
#[test]
fn a_write_that_fails_or_is_killed_leaves_earlier_files_whole() {
    let desk = Desk::with(&format!(
        "{CARDS}\n[board.b]\ngrid = 'hex'\nside = '9mm'\nrows = 9\ncolumns = 9"
    ));
    let outputs = ["game.pdf", "game-panda/b.pdf", "game-panda/d.pdf"];
    ["build game", "build game --for panda"]
        .into_iter()
        .for_each(|line| _ = desk.ok(line));
    let before = outputs.map(|name| desk.read(name));
    for (signal, status) in [("trap '' XFSZ", Some(1)), ("ulimit -c 0", None)] {
        for flags in ["", "--for panda"] {
            let script = format!(
                "{signal}; ulimit -f 8; exec \"$0\" build game --set board.b.rows=8 {flags}"
            );
            let mut shell = std::process::Command::new("sh");
            let output = shell
                .args(["-c", &script, env!("CARGO_BIN_EXE_punchboard")])
                .current_dir(desk.path("."))
                .output()
                .unwrap();
            assert_eq!(output.status.code(), status);
            assert!(outputs.map(|name| desk.read(name)) == before);
        }
    }
    // The next build clears away what the killed ones left.
    ["build game", "build game --for panda"]
        .into_iter()
        .for_each(|line| _ = desk.ok(line));
    assert_eq!(desk.names("."), ["game-panda", "game.pdf", "game.toml"]);
    assert_eq!(
        desk.names("game-panda"),
        [".punchboard-files", "b.pdf", "d.pdf"]
    );
}

#[test]
fn only_spares_the_other_components_files_and_art() {
    let desk = Desk::with(&format!(
        "{CARDS}\n[tokens.t]\nfront = [{{ kind = 'image', file = 'a.png', size = '3mm', x = '5mm', y = '5mm' }}]"
    ));
    desk.write("a.png", halves(image::ImageFormat::Png));
    ["build game --for panda", "build game --for panda --only t"]
        .into_iter()
        .for_each(|line| _ = desk.ok(line));
    assert_eq!(desk.names("game-panda")[1..], ["d.pdf", "t.pdf"]);
    assert_says(
        &desk.fails(
            "build game --only d --set deck.d.cards=[{name='x',n=1}] --set deck.d.back=[] -o a.png",
        ),
        &["one of the inputs"],
    );
}

#[test]
fn a_folder_may_have_any_name_and_a_condition_that_nothing_meets_warns() {
    let desk = Desk::new();
    desk.write("Мои игры/牌 1.toml", "[deck.d]\nsize = '63x88mm'\ndata = 'данные\\é è.csv'\nfront = [{ kind = 'rect', when = { name = 'Roes' } }]");
    desk.write("Мои игры/данные/é è.csv", "name\nRose");
    let answer = desk.json("build Мои~игры/牌~1.toml");
    assert!(
        answer["files"][0] == "牌 1.pdf"
            && answer["components"][0]["width_mm"] == 63.0
            && answer["warnings"][0]["code"] == "no-match"
    );
}

#[test]
fn no_command_writes_a_pdf_over_a_layout() {
    let desk = Desk::with(CARDS);
    for line in [
        "calibrate",
        "build game",
        "compare game --vary print.gap=0,1mm",
        "tile a.png --width 9cm",
    ] {
        desk.write("a.png", halves(image::ImageFormat::Png));
        desk.fails(&format!("{line} -o game.toml"));
    }
    assert_eq!(desk.read("game.toml"), CARDS.as_bytes());
}

#[test]
fn a_shop_gets_no_draft_and_no_piece_of_another_size() {
    let desk = Desk::with("[deck.d]\nfront = [{ kind = 'rect', fill = 'blue' }]");
    let answer = desk.json("build game --for game-crafter --ink low");
    assert_eq!(answer["warnings"][0]["code"], "idle-flag");
    View::of_png(&desk.read(answer["files"][0].as_str().unwrap()), 1.0)
        .expect(&[(400.0, 500.0, BLUE)]);
    let missing =
        "build game --for pdfx4 --draft --set deck.d.front=[{kind='image',file='no.png'}]";
    assert_says(&desk.fails(missing), &["error: there is no file no.png"]);
    desk.ok(&format!("{missing} --proof"));
    for size in ["2.5x3in", "2x3.5in", "2.5x4in"] {
        assert_says(
            &desk.fails(&format!(
                "build game --for game-crafter --set deck.d.size={size}"
            )),
            &["does not sell"],
        );
    }
    let imposed = desk.pdf("game --for longpack --paper A4");
    assert!(imposed.bytes.windows(8).any(|name| name == b"/die-cut"));
}

#[test]
fn a_shared_folder_loses_only_this_layouts_old_files_and_is_told() {
    let desk = Desk::with("[deck.a]");
    desk.write("other.toml", "[deck.b]");
    ["game", "other"]
        .into_iter()
        .for_each(|layout| _ = desk.ok(&format!("build {layout} --for panda -o order")));
    desk.write("game.toml", "[deck.c]");
    assert_says(
        &desk.ok("build game --for panda -o order"),
        &["Removed", "a.pdf"],
    );
    assert_eq!(desk.names("order")[1..], ["b.pdf", "c.pdf"]);
}
