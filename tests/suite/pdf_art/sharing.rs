//! A deck whose cards are the pages of one PDF.

use serde_json::json;

use super::sample::{file_of, stream};
use crate::support::Desk;

const LAYOUT: &str = "
    [deck.d]
    count = 3
    front = [{ kind = 'image', file = 'a.pdf', page = '{card.number}' }]
";

/// Three pages with one list of resources. Each shows the same picture, and a form of its own in
/// one of `grays`. `padding` objects come first, and change the numbers of the others.
fn pages(grays: [f64; 3], padding: usize) -> Vec<u8> {
    let picture = 3 + padding;
    let [forms, contents, pages] = [1, 4, 7].map(|after| picture + after);
    let listed = |first: usize, key: &str| -> String {
        let entry = |index| {
            format!(
                "{} {} 0 R ",
                key.replace('#', &format!("{index}")),
                first + index
            )
        };
        (0..3).map(entry).collect()
    };

    let mut objects = vec![
        "<< /Type/Catalog /Pages 2 0 R >>".to_owned(),
        format!(
            "<< /Type/Pages /Count 3 /Kids[{}] /MediaBox[0 0 180 252]
            /Resources<< /XObject<< /I {picture} 0 R {} >> >> >>",
            listed(pages, ""),
            listed(forms, "/X#"),
        ),
    ];
    objects.extend(vec!["null".to_owned(); padding]);
    objects.push(stream(
        "/Subtype/Image /Width 2 /Height 1 /BitsPerComponent 8 /ColorSpace/DeviceGray",
        "Az",
    ));

    for gray in grays {
        let square = format!("{gray} g 0 0 90 90 re f");
        objects.push(stream("/Subtype/Form /BBox[0 0 90 90]", &square));
    }
    for index in 0..3 {
        objects.push(stream(
            "",
            &format!("q 180 0 0 252 0 0 cm /I Do Q /X{index} Do"),
        ));
    }
    for content in contents..pages {
        objects.push(format!(
            "<< /Type/Page /Parent 2 0 R /Contents {content} 0 R >>"
        ));
    }
    file_of(&objects)
}

fn deck() -> Desk {
    let desk = Desk::with(LAYOUT);
    desk.write("a.pdf", pages([0.1, 0.2, 0.3], 0));
    desk
}

#[test]
fn a_picture_that_pages_share_is_copied_once() {
    assert_eq!(deck().pdf("game").stored_images(), 1);
}

#[test]
fn only_the_card_of_an_edited_page_is_printed_again() {
    let desk = deck();
    desk.ok("build game -o old.pdf");
    desk.write("a.pdf", pages([0.1, 0.9, 0.3], 2));

    let answer = desk.json("build game --since old.pdf");

    assert_eq!(
        answer["discard"],
        json!([{ "component": "d", "name": "number 2", "count": 1 }])
    );
}
