//! Finished pictures, and the cards on someone's sheets.

mod folder;
mod sheets;

use crate::fixtures::frozen_files;
use crate::pixels::View;
use crate::support::Desk;

/// Each face that `cards` makes with these arguments, with its bleed. Backs follow their fronts.
fn faces(desk: &Desk, arguments: &str) -> Vec<View> {
    desk.ok(&format!(
        "cards {arguments} --paper fit --marks none -o out.pdf"
    ));
    let pdf = desk.read_pdf("out.pdf");
    (0..pdf.pages.len())
        .map(|page| View::of_page(&pdf, page, 2.0))
        .collect()
}

fn middles(faces: &[View]) -> Vec<[u8; 3]> {
    faces.iter().map(|face| face.at(30.0, 44.0)).collect()
}

#[test]
fn a_stored_layout_with_every_such_key_builds() {
    let desk = frozen_files();

    assert_eq!(
        desk.json("info finished.toml")["components"][2]["pieces"],
        2
    );
    desk.first_page("finished.toml --only fetched")
        .find("Imp 1.50 small, fire");
}
