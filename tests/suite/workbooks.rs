//! Rows from xlsx and ods files: those in `tests/saved/`, as LibreOffice, openpyxl, XlsxWriter and
//! odfpy saved them, and ones that are put together here from their XML.

use std::fs;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{Desk, assert_says, project};

const ENDINGS: [&str; 2] = ["xlsx", "ods"];

/// A deck that prints `text` for each row of the data `file`. `keys` are further keys of the deck.
fn deck(file: &str, keys: &str, text: &str) -> Desk {
    Desk::with(&format!(
        "[deck.d]\ndata = '{file}'\n{keys}\nfront = [{{ kind = 'text', text = '{text}' }}]"
    ))
}

/// The text of each card, from a build that must give no warning.
fn cards(desk: &Desk) -> Vec<String> {
    let pdf = desk.pdf("game --paper fit --strict");
    pdf.pages.iter().map(|page| page.text()).collect()
}

// Files that other programs have saved.

/// A [`deck`] with its `file` from `tests/saved/`.
fn saved(file: &str, keys: &str, text: &str) -> Desk {
    let desk = deck(file, keys, text);
    desk.write(file, fs::read(project("tests/saved").join(file)).unwrap());
    desk
}

/// `cards.csv` is LibreOffice's export of what it shows.
#[test]
fn cells_print_as_libreoffice_shows_them() {
    let shown = cards(&saved("cards.csv", "", "{name}={value}"));
    assert_eq!(shown.len(), 24);
    assert_eq!(shown[4], "dollars=$1,234.50");

    for file in ["cards.xlsx", "cards.ods"] {
        assert_eq!(cards(&saved(file, "", "{name}={value}")), shown, "{file}");
    }
}

#[test]
fn a_cell_that_shows_an_error_is_refused() {
    for file in ["cards.csv", "cards.xlsx", "cards.ods"] {
        let errors = saved(file, "", "{ratio}").fails("build game");
        assert_says(&errors, &[":4, column \"ratio\"", "shows an error"]);
    }
}

#[test]
fn a_formula_that_was_never_worked_out_is_refused() {
    for ending in ENDINGS {
        let desk = saved(&format!("uncomputed.{ending}"), "", "{v}");
        assert_says(&desk.fails("build game"), &["never worked out"]);
    }
}

#[test]
fn a_cell_merged_downward_gives_its_value_to_each_row() {
    for ending in ENDINGS {
        let desk = saved(&format!("merged.{ending}"), "", "{id} {v}");
        assert_eq!(cards(&desk), ["Imp beast", "Orc beast", "Elf folk"]);
    }
}

#[test]
fn a_heading_merged_across_the_columns_warns() {
    let desk = saved("heading.xlsx", "", "{id} {v}");
    assert_eq!(desk.warnings("game"), ["merged-row"]);
}

#[test]
fn a_filter_sees_the_number_behind_a_text() {
    for ending in ENDINGS {
        let file = format!("prices.{ending}");
        assert_eq!(
            cards(&saved(&file, "filter.v = 9", "{v}")),
            ["9", "$9", "9 gold"]
        );
        assert_eq!(cards(&saved(&file, "filter.v.min = 10", "{v}")), ["1,200"]);
    }
}

#[test]
fn copies_are_counted_by_the_number_behind_a_text() {
    for ending in ENDINGS {
        let info = saved(&format!("prices.{ending}"), "copies = '{v}'", "{v}").json("info game");
        assert_eq!(info["components"][0]["pieces"], 9 + 9 + 9 + 1200);
    }
}

#[test]
fn a_sheet_of_notes_is_passed_over_with_a_warning() {
    let info = saved("notes-first.xlsx", "", "{id} {v}").json("info game");

    assert_eq!(info["components"][0]["pieces"], 3);
    assert_eq!(info["warnings"][0]["code"], "several-sheets");
}

// Files that are put together from their parts.

/// The parts of a workbook, each with its name and its XML.
struct Parts(Vec<(String, String)>);

impl Parts {
    /// An xlsx file with a sheet for each of the `sheets`, which are lists of `<row>` elements. The
    /// sheets are called S0, S1 and so on, and each has the header "Name" in A1.
    fn xlsx(sheets: &[&str]) -> Parts {
        let mut parts = Parts(Vec::new());
        let mut tabs = String::new();
        let mut links = String::new();

        let header = "<row><c t='inlineStr'><is><t>Name</t></is></c></row>";
        for (index, rows) in sheets.iter().enumerate() {
            tabs += &format!("<sheet name='S{index}' r:id='r{index}'/>");
            links += &format!("<Relationship Id='r{index}' Target='sheets/{index}.xml'/>");
            parts = parts.with(
                &format!("xl/sheets/{index}.xml"),
                &format!("<worksheet><sheetData>{header}{rows}</sheetData></worksheet>"),
            );
        }

        let main_link = "<Relationship Type='x/relationships/officeDocument' \
                         Target='xl/workbook.xml'/>";
        parts
            .with(
                "_rels/.rels",
                &format!("<Relationships>{main_link}</Relationships>"),
            )
            .with(
                "xl/_rels/workbook.xml.rels",
                &format!("<Relationships>{links}</Relationships>"),
            )
            .with(
                "xl/workbook.xml",
                &format!("<workbook xmlns:r='r'><sheets>{tabs}</sheets></workbook>"),
            )
    }

    /// An ods file with one sheet, which has the header "Name" and then the `rows`.
    fn ods(rows: &str) -> Parts {
        let content = format!(
            "<o:document-content xmlns:o='o' xmlns:t='t' xmlns:x='x'><t:table t:name='One'>
                <t:table-row><t:table-cell><x:p>Name</x:p></t:table-cell></t:table-row>
                {rows}
            </t:table></o:document-content>"
        );
        Parts(Vec::new()).with("content.xml", &content)
    }

    fn with(mut self, name: &str, xml: &str) -> Parts {
        self.0.push((name.to_owned(), xml.to_owned()));
        self
    }

    /// Replaces `old` in the XML of every part.
    fn replace(mut self, old: &str, new: &str) -> Parts {
        for (_, xml) in &mut self.0 {
            *xml = xml.replace(old, new);
        }
        self
    }

    /// A deck that prints the column "Name" of this workbook.
    fn deck(&self, keys: &str) -> Desk {
        self.deck_printing(keys, "{name}")
    }

    fn deck_printing(&self, keys: &str, text: &str) -> Desk {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, xml) in &self.0 {
            zip.start_file(name.as_str(), SimpleFileOptions::default())
                .unwrap();
            zip.write_all(xml.as_bytes()).unwrap();
        }

        let desk = deck("book", keys, text);
        desk.write("book", zip.finish().unwrap().into_inner());
        desk
    }

    fn cards(&self) -> Vec<String> {
        cards(&self.deck(""))
    }
}

/// Styles 1 to 3 show a percentage, a number with its sign, and a date.
const STYLES: &str = "
    <styleSheet>
        <numFmts>
            <numFmt numFmtId='164' formatCode='+0;-0'/>
            <numFmt numFmtId='165' formatCode='d mmm yyyy'/>
        </numFmts>
        <cellXfs>
            <xf numFmtId='0'/><xf numFmtId='9'/><xf numFmtId='164'/><xf numFmtId='165'/>
        </cellXfs>
    </styleSheet>";

const ONE: &str = "<row><c><v>1</v></c></row>";
const TWO: &str = "<row><c><v>2</v></c></row>";

#[test]
fn an_xlsx_number_is_printed_in_its_format() {
    let rows = "
        <row><c><v>3</v></c></row>
        <row><c><v>0.30000000000000004</v></c></row>
        <row><c s='1'><v>0.25</v></c></row>
        <row><c s='2'><v>7</v></c></row>
        <row><c s='3'><v>46381</v></c></row>";
    let book = Parts::xlsx(&[rows]).with("xl/styles.xml", STYLES);

    assert_eq!(book.cards(), ["3", "0.3", "25%", "+7", "25 Dec 2026"]);
}

#[test]
fn xlsx_dates_may_be_counted_from_1904() {
    let book = Parts::xlsx(&["<row><c s='3'><v>44919</v></c></row>"])
        .with("xl/styles.xml", STYLES)
        .replace("<sheets>", "<workbookPr date1904='1'/><sheets>");

    assert_eq!(book.cards(), ["25 Dec 2026"]);
}

#[test]
fn an_xlsx_cell_may_hold_a_truth_a_date_or_the_text_of_a_formula() {
    let rows = "
        <row><c t='b'><v>1</v></c></row>
        <row><c t='d'><v>2026-12-25</v></c></row>
        <row><c t='str'><f>B1</f><v>a &amp; b</v></c></row>";

    assert_eq!(
        Parts::xlsx(&[rows]).cards(),
        ["TRUE", "2026-12-25", "a & b"]
    );
}

/// The text of a card whose cell refers to a shared string with this `xml` inside it.
fn shared_string(xml: &str) -> String {
    let book = Parts::xlsx(&["<row><c t='s'><v>1</v></c></row>"]).with(
        "xl/sharedStrings.xml",
        &format!("<sst><si/><si>{xml}</si></sst>"),
    );
    book.cards().remove(0)
}

#[test]
fn runs_of_xlsx_text_are_joined_and_keep_spaces_only_if_they_say_so() {
    let runs = "<r><t> Fire </t></r><r><rPr><b/></rPr><t xml:space='preserve'>ball </t></r>
                <r><t>II</t></r>";
    assert_eq!(shared_string(runs), "Fireball II");
}

#[test]
fn the_pronunciation_of_xlsx_text_is_not_printed() {
    assert_eq!(shared_string("<t>Imp</t><rPh><t>inpu</t></rPh>"), "Imp");
}

#[test]
fn escapes_in_xlsx_text_are_resolved_once() {
    let text = "<t>_x00e9_ _x005F_x0041_ _x41_ &#233; <![CDATA[&lt;]]></t>";
    assert_eq!(shared_string(text), "é _x0041_ _x41_ é &lt;");
}

#[test]
fn an_xlsx_row_without_a_number_follows_the_one_before() {
    let rows = "<row r='7'><c r='a7'><v>1</v></c></row><row><c t='e'><v>#N/A</v></c></row>";
    let errors = Parts::xlsx(&[rows]).deck("").fails("build game");

    assert_says(&errors, &["book:8, column \"Name\"", "shows an error"]);
}

#[test]
fn xlsx_elements_may_have_a_prefix() {
    let rows = "<x:row xmlns:x='x' xmlns:r='r'><x:c><x:v>1</x:v></x:c></x:row>";
    assert_eq!(Parts::xlsx(&[rows]).cards(), ["1"]);
}

#[test]
fn an_xlsx_part_is_found_however_its_name_is_spelt() {
    for target in [
        "/xl/sheets/0.xml",
        "Sheets/0.XML",
        "sheets\\0.xml",
        "./sheets/0.xml",
        "../xl/sheets/0.xml",
    ] {
        let book = Parts::xlsx(&[ONE]).replace("sheets/0.xml", target);
        assert_eq!(book.cards(), ["1"], "{target}");
    }
}

#[test]
fn xlsx_strings_and_styles_are_found_by_their_links() {
    let links = "<Relationship Type='x/relationships/sharedStrings' Target='../words.xml'/>
                 <Relationship Type='x/relationships/styles' Target='looks.xml'/>
                 <Relationship Id='r0'";
    let rows = "<row><c t='s'><v>0</v></c></row><row><c s='1'><v>0.25</v></c></row>";

    let book = Parts::xlsx(&[rows])
        .replace("<Relationship Id='r0'", links)
        .with("words.xml", "<sst><si><t>Imp</t></si></sst>")
        .with("xl/looks.xml", STYLES);

    assert_eq!(book.cards(), ["Imp", "25%"]);
}

/// A deck that prints `text` from an xlsx file with these `rows` and `merged` ranges.
fn with_merged_cells(rows: &[&[&str]], merged: &[&str], text: &str) -> Desk {
    let mut sheet = String::from("<worksheet><sheetData>");
    for row in rows {
        sheet += "<row>";
        for value in *row {
            sheet += &format!("<c><v>{value}</v></c>");
        }
        sheet += "</row>";
    }
    sheet += "</sheetData>";

    for range in merged {
        sheet += &format!("<mergeCell ref='{range}'/>");
    }
    sheet += "</worksheet>";

    Parts::xlsx(&[""])
        .replace("sheets/0.xml", "merged.xml")
        .with("xl/merged.xml", &sheet)
        .deck_printing("", text)
}

#[test]
fn a_card_beside_a_header_cell_that_is_merged_downward_is_kept() {
    let rows: [&[&str]; 3] = [&["name", "note"], &["Imp"], &["Orc", "big"]];
    let desk = with_merged_cells(&rows, &["B1:B2"], "{name}:{note}");

    assert_eq!(cards(&desk), ["Imp:", "Orc:big"]);
    assert_eq!(desk.json("info game")["notes"][0]["code"], "merged-row");
}

#[test]
fn an_ods_card_beside_a_header_cell_that_is_merged_downward_is_kept() {
    let rows = "
        <t:table-row><t:table-cell><x:p>Imp</x:p></t:table-cell></t:table-row>
        <t:table-row><t:table-cell><x:p>Orc</x:p></t:table-cell></t:table-row>";
    let book = Parts::ods(rows).replace(
        "<x:p>Name</x:p>",
        "<x:p>Name</x:p></t:table-cell><t:table-cell t:number-rows-spanned='2'><x:p>Note</x:p>",
    );

    assert_eq!(book.cards(), ["Imp", "Orc"]);
}

#[test]
fn the_second_line_of_a_header_is_no_card() {
    let rows: [&[&str]; 3] = [
        &["name", "stats"],
        &["", "hit", "guard"],
        &["Imp", "1", "2"],
    ];
    let merged = ["A1:A2", "B1:C1"];

    assert_eq!(cards(&with_merged_cells(&rows, &merged, "{name}")), ["Imp"]);
    assert_eq!(
        cards(&with_merged_cells(&rows, &merged, "{name} {guard}")),
        ["Imp 2"]
    );
}

#[test]
fn a_unit_in_a_header_of_two_lines_is_no_card() {
    let rows: [&[&str]; 3] = [&["name", "cost"], &["", "in gold"], &["Imp", "3"]];
    let desk = with_merged_cells(&rows, &["A1:A2"], "{name} {cost}");

    assert_eq!(cards(&desk), ["Imp 3"]);
    assert_eq!(desk.json("info game")["notes"][0]["code"], "merged-row");
}

#[test]
fn a_damaged_xlsx_sheet_is_refused() {
    for book in [
        Parts::xlsx(&["<row><c t='s'><v>9</v></c></row>"]),
        Parts::xlsx(&["<row><c t='n'><v>many</v></c></row>"]),
        Parts::xlsx(&["<row><c r='A0'><v>1</v></c></row>"]),
        Parts::xlsx(&[ONE]).replace("</sheetData></worksheet>", ""),
    ] {
        let errors = book.deck("").fails("build game");
        assert_says(&errors, &["not a spreadsheet that can be read"]);
    }
}

#[test]
fn an_xlsx_file_whose_styles_are_emptied_is_refused() {
    let book = Parts::xlsx(&["<row><c s='1'><v>0.25</v></c></row>"]).with("xl/styles.xml", "");
    let errors = book.deck("").fails("build game");

    assert_says(&errors, &["xl/styles.xml is cut short"]);
}

#[test]
fn a_sheet_is_named_in_any_letter_case() {
    assert_eq!(cards(&Parts::xlsx(&[ONE, TWO]).deck("sheet = 's1'")), ["2"]);
}

#[test]
fn two_sheets_that_have_the_columns_warn() {
    let desk = Parts::xlsx(&[ONE, TWO]).deck("");
    assert_says(
        &desk.fails("build game --strict"),
        &["several sheets, and \"S0\" is used"],
    );
}

#[test]
fn a_hidden_sheet_is_passed_over() {
    let book = Parts::xlsx(&[ONE, TWO]).replace("name='S0'", "name='S0' state='hidden'");
    assert_eq!(book.cards(), ["2"]);
}

#[test]
fn a_chart_sheet_is_passed_over() {
    let book = Parts::xlsx(&[ONE, TWO])
        .with("xl/chart.xml", "<chartsheet><drawing/></chartsheet>")
        .replace("sheets/0.xml", "chart.xml");
    assert_eq!(book.cards(), ["2"]);
}

#[test]
fn the_paragraphs_of_an_ods_cell_become_lines() {
    let row = "
        <t:table-row>
            <t:table-cell><x:p>a &amp; <x:span>b</x:span></x:p><x:p>c</x:p></t:table-cell>
        </t:table-row>";
    assert_eq!(Parts::ods(row).cards(), ["a & b\nc"]);
}

#[test]
fn a_carriage_return_before_an_ods_break_adds_no_blank_line() {
    let place_of_b = |paragraphs: &str| {
        let row = format!("<t:table-row><t:table-cell>{paragraphs}</t:table-cell></t:table-row>");
        let page = Parts::ods(&row).deck("").first_page("game --paper fit");
        page.find("b")
    };

    let second_line = place_of_b("<x:p>a</x:p><x:p>b</x:p>");
    assert_eq!(place_of_b("<x:p>a\r</x:p><x:p>b</x:p>"), second_line);
    assert_eq!(place_of_b("<x:p>a\r<x:line-break/>b</x:p>"), second_line);
}

#[test]
fn an_ods_cell_is_printed_as_it_is_shown_and_without_its_comment() {
    let row = "
        <t:table-row><t:table-cell o:value='0.5'>
            <o:annotation><x:p>note</x:p></o:annotation><x:p>50%</x:p>
        </t:table-cell></t:table-row>";
    assert_eq!(Parts::ods(row).cards(), ["50%"]);
}

#[test]
fn ods_rows_and_cells_are_repeated_unless_they_are_blank() {
    let rows = "
        <t:table-row t:number-rows-repeated='2'>
            <t:table-cell><x:p>Imp</x:p></t:table-cell>
            <t:table-cell t:number-columns-repeated='16000'/>
        </t:table-row>
        <t:table-row t:number-rows-repeated='1000000'><t:table-cell/></t:table-row>";
    assert_eq!(Parts::ods(rows).cards(), ["Imp", "Imp"]);
}
