//! The text of a PDF's page in a draft.

use super::sample::Sample;
use crate::pixels::View;

/// The darkest red level along a row of the draft, between two positions in millimetres.
fn darkest(view: &View, y: f64, from: u32, to: u32) -> u8 {
    let levels = (from * 5..to * 5).map(|step| view.at(f64::from(step) / 5.0, y)[0]);
    levels.min().unwrap()
}

#[test]
fn narrow_and_wide_letters_are_equally_dark_even_if_they_were_white() {
    for colors in ["1 g 0 0 100 100 re f 0 g", "0 g 0 0 100 100 re f 1 g"] {
        let content = format!("{colors} BT /F 18 Tf 10 50 Td (l) Tj /F 40 Tf 40 0 Td (M) Tj ET");
        let sample = Sample {
            content: &content,
            resources: "/Font << /F << /Type/Font /Subtype/Type1 /BaseFont/Helvetica >> >>",
            ..Sample::default()
        };
        let desk = sample.desk();

        desk.ok("tile a.pdf --ink low --paper fit --marks none -o out.pdf");

        let draft = View::of_page(&desk.read_pdf("out.pdf"), 0, 5.0);
        let narrow = darkest(&draft, 45.0, 5, 30);
        let wide = darkest(&draft, 45.0, 45, 95);
        assert!(narrow < 160, "{colors}: {narrow}");
        assert_eq!(narrow, wide, "{colors}");
    }
}
