//! Rows from files, and the text that they put on cards.

use std::io::Write;

use crate::pixels::halves;
use crate::support::{Desk, assert_near, assert_says};

const NAMES: &str =
    "[deck.d]\ndata = 'd.csv'\ncopies = '{qty}'\nfront = [{ kind = 'text', text = '{name}' }]";

/// The text of each card, with its lines joined by slashes.
fn cards(desk: &Desk, flags: &str) -> Vec<String> {
    desk.pdf(&format!("game --paper fit {flags}"))
        .pages
        .iter()
        .map(|page| page.text().replace('\n', "/"))
        .collect()
}

fn with_csv(layout: &str, bytes: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::with(layout);
    desk.write("d.csv", bytes);
    desk
}

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let clean = "name,qty\nÉpée,2\n\"a, b\nc\",\nd\\ne\\\\n,1\nGone,0\n";
    let utf16: Vec<u8> = format!("\u{feff}{clean}")
        .replace(",q", "\tq")
        .replace("e,2", "e\t2")
        .replace("\",", "\"\t")
        .replace("n,1", "n\t1")
        .replace("e,0", "e\t0")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for saved in [
        clean.into(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace('\n', "\r").into(),
        clean.chars().map(|c| c as u8).collect(),
        utf16,
        format!("```csv\n{clean}```\n").into(),
        "My cards, v2;;\n;;\n Name ;QTY;\nÉpée;2,0;\n\n;;\n\"a, b\nc\";;\nd\\ne\\\\n;1;\nGone;0"
            .into(),
        "sep=|\nqty|name\n2|Épée\n| \"a, b\nc\"\n1|d\\ne\\\\n".into(),
    ] {
        assert_eq!(
            cards(&with_csv(NAMES, &saved), ""),
            ["Épée", "Épée", "a, b/c", "d/e\\n"],
            "{}",
            String::from_utf8_lossy(&saved)
        );
    }
}

#[test]
fn a_doubtful_table_is_refused_at_its_row() {
    for (text, words) in [
        (
            "name,qty\n\nElf,2\nImp, the small,1",
            &["d.csv:4", "3 cells", "needs quotes"][..],
        ),
        (
            "\n```\nsep=;\nname;qty\nElf;2;3\n```",
            &["d.csv:5", "3 cells"],
        ),
        (
            "name,qty\nElf,2\n\"Imp,1\nOrc,1",
            &["d.csv:3", "never closed"],
        ),
        ("name,qty\n\"Big\" axe,1", &["d.csv:2", "goes on after"]),
        (
            "name,qty\n\"a\nb\",1\n\nImp,1.5\nOrc,-1\nElf,10001\nEnt,\"1,000\"",
            &["d.csv:5, column \"qty\"", "d.csv:6", "d.csv:7", "d.csv:8"],
        ),
        (
            "title,qty\nElf,1",
            &["no column \"name\"", "{title}, {qty}", "game.toml:4"],
        ),
        ("name,Name,qty\na,b,1", &["two columns"]),
    ] {
        assert_says(&with_csv(NAMES, text).fails("build game"), words);
    }
}

#[test]
fn a_row_of_totals_warns() {
    assert_eq!(
        with_csv(NAMES, "name,qty\nElf,2\nTotal,2").warnings("game"),
        ["total-row"]
    );
}

#[test]
fn an_xlsx_cell_is_printed_as_it_is_shown() {
    let main = "xmlns='http://schemas.openxmlformats.org/spreadsheetml/2006/main'";
    let relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let text =
        |at: &str, text: &str| format!("<c r='{at}' t='inlineStr'><is><t>{text}</t></is></c>");
    let numbers = [
        (0, "3"),
        (0, "0.30000000000000004"),
        (1, "0.25"),
        (2, "7"),
        (3, "46381"),
    ];
    let rows: String = (3..)
        .zip(numbers)
        .map(|(row, (style, value))| {
            format!("<row r='{row}'><c r='B{row}' s='{style}'><v>{value}</v></c></row>")
        })
        .collect();
    let sheet = |rows: &str| {
        format!(
            "<worksheet {main}><sheetData><row r='2'>{}{}</row>{rows}</sheetData></worksheet>",
            text("B2", "Name"),
            text("C2", "qty")
        )
    };
    let links = |targets: &[(&str, &str)]| {
        let all: String = (1..)
            .zip(targets)
            .map(|(n, (kind, target))| {
                format!("<Relationship Id='r{n}' Type='{relations}/{kind}' Target='{target}'/>")
            })
            .collect();
        format!(
            "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'>{all}</Relationships>"
        )
    };
    let desk = with_csv(
        NAMES,
        zipped(&[
            (
                "_rels/.rels",
                &links(&[("officeDocument", "xl/workbook.xml")]),
            ),
            (
                "xl/workbook.xml",
                &format!(
                    "<workbook {main} xmlns:r='{relations}'><sheets><sheet name='Bad' sheetId='1' r:id='r1'/><sheet name='Cards' sheetId='2' r:id='r2'/></sheets></workbook>"
                ),
            ),
            (
                "xl/_rels/workbook.xml.rels",
                &links(&[
                    ("worksheet", "worksheets/a.xml"),
                    ("worksheet", "worksheets/b.xml"),
                ]),
            ),
            (
                "xl/styles.xml",
                &format!(
                    "<styleSheet {main}><numFmts><numFmt numFmtId='164' formatCode='+0;-0'/><numFmt numFmtId='165' formatCode='d mmm yyyy'/></numFmts><cellXfs><xf numFmtId='0'/><xf numFmtId='9'/><xf numFmtId='164'/><xf numFmtId='165'/></cellXfs></styleSheet>"
                ),
            ),
            (
                "xl/worksheets/a.xml",
                &sheet("<row r='5'><c r='B5' t='e'><v>#DIV/0!</v></c></row>"),
            ),
            ("xl/worksheets/b.xml", &sheet(&rows)),
        ]),
    );
    assert_eq!(
        cards(&desk, "--set deck.d.sheet=cards"),
        ["3", "0.3", "25%", "+7", "25 Dec 2026"]
    );
    assert_says(
        &desk.fails("build game"),
        &[
            "several sheets",
            "d.csv:5, column \"Name\"",
            "shows an error",
        ],
    );
}

#[test]
fn an_ods_cell_is_printed_as_it_is_shown() {
    let cell = |inside: &str| format!("<t:table-cell>{inside}</t:table-cell>");
    let rows = format!(
        "<t:table-row>{}{}<t:table-cell t:number-columns-repeated='16000'/></t:table-row><t:table-row t:number-rows-repeated='2'>{}</t:table-row>\
         <t:table-row><t:table-cell o:value='0.5'><o:annotation><x:p>note</x:p></o:annotation><x:p>50%</x:p></t:table-cell></t:table-row>\
         <t:table-row t:number-rows-repeated='1000000'><t:table-cell/></t:table-row>",
        cell("<x:p>name</x:p>"),
        cell("<x:p>qty</x:p>"),
        cell("<x:p>a &amp; <x:span>b</x:span></x:p><x:p>c</x:p>"),
    );
    let content = format!(
        "<o:document-content xmlns:o='o' xmlns:t='t' xmlns:x='x'><t:table t:name='One'>{rows}</t:table></o:document-content>"
    );
    assert_eq!(
        cards(&with_csv(NAMES, zipped(&[("content.xml", &content)])), ""),
        ["a & b/c", "a & b/c", "50%"]
    );
}

#[test]
fn rows_can_be_combined_filtered_and_tested_and_data_is_never_expanded() {
    let deck = |keys: &str| cards(&Desk::with(&format!("[deck.d]\n{keys}")), "");
    let combined = "combine = { suit = [{ sign = 'x' }, { sign = 'y' }], rank = [1, 2] }\nfront = [{ kind = 'text', text = '{card.number}{suit.sign}{rank}' }]";
    assert_eq!(deck(combined), ["1x1", "2x2", "3y1", "4y2"]);
    assert_eq!(
        deck(&format!(
            "{combined}\nfilter = {{ rank = {{ min = 2 }} }}\ncopies = 2"
        )),
        ["2x2", "2x2", "4y2", "4y2"]
    );
    let tested = "cards = [{ a = '{b}', b = 'Yes' }, { a = '**x**' }]\nfront = [{ kind = 'text', text = '{a}' }, { kind = 'text', text = '!', when = { b = true } }]";
    assert_eq!(deck(tested), ["{b}/!", "**x**"]);
}

#[test]
fn text_shrinks_by_height_and_one_run_lists_every_card_that_overflows() {
    let layout = "[deck.d]\ndata = 'd.csv'\nfront = [{ kind = 'text', text = '{rules}', height = '54pt', min-font-size = '6pt' }]";
    let desk = with_csv(
        layout,
        "name,rules\nDrake,1\\n2\\n3\\n4\\n5\\n6\nImp,short\nOrc,1\\n2\\n3\\n4\\n5\\n6",
    );
    let sizes: Vec<f64> = desk
        .pdf("game --paper fit")
        .pages
        .iter()
        .map(|page| page.texts[0].matrix.as_coeffs()[0] * 72.0 / 25.4)
        .collect();
    assert_near(&sizes, &[7.5, 10.0, 7.5], 0.001);
    let tight = "game --set deck.d.front.1.min-font-size=8pt";
    let words = [
        "card \"Drake\" does not fit",
        "d.csv:2, column \"rules\"",
        "d.csv:4",
        "20.4 mm at 8 pt",
        "game.toml:3",
    ];
    assert_says(&desk.fails(&format!("build {tight}")), &words);
    assert_eq!(
        desk.warnings(&format!("{tight} --draft")),
        ["overflow", "overflow"]
    );
}

#[test]
fn a_draft_shows_a_placeholder_for_missing_art() {
    let desk = with_csv(
        "[deck.d]\ndata = 'd.csv'\nfront = [{ kind = 'image', file = 'art/{art}' }]",
        "name,art\nImp,imp.png",
    );
    assert_says(
        &desk.fails("build game"),
        &["imp.png", "d.csv:2, column \"art\""],
    );
    assert_says(&cards(&desk, "--draft")[0], &["art/imp.png"]);
}

#[test]
fn markup_gives_styles_and_icons_that_stand_on_the_baseline() {
    let layout = "icons.coin = 'a.png'\n[deck.d]\ndata = 'd.csv'\nfront = [{ kind = 'text', text = '{t}', markup = true, align = '{a}' }]";
    let desk = with_csv(
        layout,
        "t,a\nPay :coin:,left\n:coin:,left\n:coin:,center\nPay :coin:,right\n**b** *i* 2 * 3 \\* 10:30:00,left",
    );
    desk.write("a.png", halves(image::ImageFormat::Png));
    let pdf = desk.pdf("game --paper fit");
    let baseline = pdf.pages[0].find("Pay").y + pdf.pages[0].trim.y0;
    assert_near(
        &pdf.pages[..4]
            .iter()
            .map(|page| page.images[0].y1)
            .collect::<Vec<_>>(),
        &[baseline; 4],
        0.01,
    );
    assert_near(
        &[pdf.pages[2].images[0].center().x],
        &[pdf.pages[2].trim.center().x],
        0.01,
    );
    assert_eq!(
        (
            pdf.pages[4].text().replace('\n', ""),
            pdf.all("Type", "FontDescriptor").len()
        ),
        ("b i 2 * 3 * 10:30:00".into(), 3)
    );
    desk.write("d.csv", "t,a\n:cion:,left\n**b,left");
    assert_says(
        &desk.fails("build game"),
        &[
            "did you mean \"coin\"",
            "d.csv:3, column \"t\"",
            "not closed",
        ],
    );
}

#[test]
fn conditions_take_only_plain_numbers_for_numbers() {
    let desk = |filter: &str| {
        let rows = "[{ v = '1/1' }, { v = '2/2' }, { v = 1.50 }, { v = 'X' }]";
        Desk::with(&format!(
            "[deck.d]\ncards = {rows}\nfilter.v = {filter}\nfront = [{{ kind = 'text', text = '{{v}}' }}]"
        ))
    };
    assert_eq!(cards(&desk("'2/2'"), ""), ["2/2"]);
    assert_eq!(cards(&desk("{ min = 1.2 }"), ""), ["1.50"]);
    assert_says(
        &desk("{ min = 3 }").fails("build game --set deck.d.cards.4.v=1,200"),
        &["cannot tell what number"],
    );
}

#[test]
fn odd_but_ordinary_files_are_read_or_named() {
    assert_eq!(
        cards(&with_csv(NAMES, "name\tqty\n\"Run!\" he said\t1"), ""),
        ["\"Run!\" he said"]
    );
    assert_eq!(
        with_csv(NAMES, "name,qty,note\nElf,2,\n,,later\n,,too").warnings("game"),
        ["blank-row"]
    );
    assert_eq!(
        with_csv(NAMES, b"name,qty\nK\xfdl\xfd\xe7,1").warnings("game"),
        ["encoding"]
    );
    assert_says(
        &with_csv(NAMES, "<?xml version='1.0'?>\n<a/>").fails("build game"),
        &["XML or a web page"],
    );
    let desk = Desk::with(&NAMES.replace("d.csv", "caf\u{e9}/\u{e9}.csv"));
    desk.write("cafe\u{301}/e\u{301}.csv", "name,qty\nElf,1");
    assert_eq!(cards(&desk, ""), ["Elf"]);
    let own = "[deck.d]\ncombine.s = [{ My_colour = 'x' }]\nfront = [{ kind = 'text', text = '{s.My_colour}' }]";
    assert_eq!(cards(&Desk::with(own), ""), ["x"]);
}

#[test]
fn a_doubt_counts_only_where_it_decides() {
    let layout = "style.s.text = '{name}'\n[deck.d]\ndata = 'd.csv'\nfilter = { type = { not = 'beast' }, cost.min = 3 }\nfront = [{ kind = 'text', style = 's' }]";
    assert_eq!(
        cards(
            &with_csv(layout, "name,type,cost\nBolt,,3\nOrc,beast,1d6"),
            "--strict"
        ),
        ["Bolt"]
    );
    assert_eq!(
        cards(
            &with_csv(
                &layout.replace("cost.min = 3", "cost = ''"),
                "name,type,cost\nImp,,"
            ),
            "--strict"
        ),
        ["Imp"]
    );
    assert_says(
        &with_csv(NAMES, "name\tqty\n\"a\nb\"\t1\n\"Grr\" he said\t1").fails("build game"),
        &["d.csv:4"],
    );
}
