//! Small PDFs, written out as text.

use crate::pixels::View;
use crate::support::{Desk, texts_of};

/// A PDF whose first page is 100 mm square, and draws in millimetres from its bottom left.
#[derive(Default)]
pub struct Sample<'a> {
    pub content: &'a str,
    pub resources: &'a str,
    /// Further entries of the page.
    pub page: &'a str,
    /// Further entries of the list of pages, which the page inherits.
    pub tree: &'a str,
    /// Further entries of the catalog.
    pub catalog: &'a str,
    /// Further objects, numbered from 5.
    pub objects: &'a [&'a str],
}

impl Sample<'_> {
    pub fn bytes(&self) -> Vec<u8> {
        let Sample {
            page,
            tree,
            catalog,
            resources,
            ..
        } = self;
        let unit = 72.0 / 25.4;

        let mut objects = vec![
            format!("<< /Type/Catalog /Pages 2 0 R {catalog} >>"),
            format!("<< /Type/Pages /Count 1 /Kids[3 0 R] /MediaBox[0 0 100 100] {tree} >>"),
            format!(
                "<< /Type/Page /Parent 2 0 R /Contents 4 0 R /UserUnit {unit:.7}
                /Resources << {resources} >> {page} >>"
            ),
            stream("", self.content),
        ];
        objects.extend(self.objects.iter().map(|&object| object.to_owned()));
        file_of(&objects)
    }

    /// A desk with the file as `a.pdf`.
    pub fn desk(&self) -> Desk {
        let desk = Desk::new();
        desk.write("a.pdf", self.bytes());
        desk
    }
}

pub fn stream(entries: &str, content: &str) -> String {
    let length = content.len();
    format!("<< {entries} /Length {length} >>\nstream\n{content}\nendstream")
}

/// A PDF of `objects`, numbered from 1. The first is the catalog.
pub fn file_of(objects: &[String]) -> Vec<u8> {
    let size = objects.len() + 1;
    let mut file = String::from("%PDF-1.7\n");
    let mut table = format!("xref\n0 {size}\n0000000000 65535 f \n");

    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }

    let start = file.len();
    let trailer = format!("trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n");
    [file, table, trailer].concat().into_bytes()
}

/// Tiles `a.pdf` with further `flags` as PDF and as SVG, and checks the colour at each x and y
/// from the top left in both.
#[track_caller]
pub fn expect_everywhere(desk: &Desk, flags: &str, spots: &[(f64, f64, [u8; 3])]) {
    desk.ok(&format!(
        "tile a.pdf {flags} --paper fit --marks none -o out.pdf"
    ));
    desk.ok(&format!("tile a.pdf {flags} -o out.svg"));

    View::of_page(&desk.read_pdf("out.pdf"), 0, 2.0).expect(spots);
    View::of_svg(&desk.read("out.svg"), 2.0).expect(spots);
}

/// The messages that tiling `a.pdf` with further `flags` lists under `heading`.
#[track_caller]
pub fn messages(desk: &Desk, flags: &str, heading: &str) -> String {
    let answer = desk.json(&format!("tile a.pdf {flags}"));
    texts_of(&answer[heading], "message").join("\n")
}
