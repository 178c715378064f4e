//! `check`, with a file that breaks each rule.

use lopdf::{Dictionary, Document, Object, Stream, dictionary};

use crate::shops::CARDS;
use crate::support::{Desk, assert_says, list};

fn part<'a>(pdf: &'a mut Document, name: &str) -> &'a mut Dictionary {
    let id = if name == "Page" {
        pdf.page_iter().next().unwrap()
    } else {
        pdf.trailer
            .get(name.as_bytes())
            .unwrap()
            .as_reference()
            .unwrap()
    };
    pdf.get_dictionary_mut(id).unwrap()
}

/// Replaces what the first page draws. `/A` names `resource`, which is of `kind`.
fn draw(pdf: &mut Document, content: &str, kind: &str, resource: impl Into<Object>) {
    let (content, resource) = (
        pdf.add_object(Stream::new(dictionary! {}, content.into())),
        pdf.add_object(resource),
    );
    part(pdf, "Page").set("Contents", content);
    part(pdf, "Page").set(
        "Resources",
        dictionary! { kind => dictionary! { "A" => resource } },
    );
}

fn image(ink: u8) -> Stream {
    Stream::new(
        dictionary! { "Subtype" => "Image", "Width" => 2, "Height" => 2, "BitsPerComponent" => 8, "ColorSpace" => "DeviceCMYK" },
        vec![ink; 16],
    )
}

fn corners(numbers: [i64; 4]) -> Vec<Object> {
    numbers.map(Object::from).into()
}

type Damage = fn(&mut Document);

#[test]
fn each_rule_catches_a_file_that_breaks_it() {
    let cases: &[(&str, &str, Damage)] = &[
        ("pdfx1a", "pdfx-too-new", |pdf| pdf.version = "1.6".into()),
        ("pdfx1a", "pdfx-claim", |pdf| {
            part(pdf, "Info").set(
                "GTS_PDFXConformance",
                Object::string_literal("PDF/X-1a:2001"),
            )
        }),
        ("pdfx1a", "pdfx-title", |pdf| {
            _ = part(pdf, "Info").remove(b"Title")
        }),
        ("pdfx1a", "pdfx-dates", |pdf| {
            _ = part(pdf, "Info").remove(b"ModDate")
        }),
        ("pdfx1a", "pdfx-trapped", |pdf| {
            part(pdf, "Info").set("Trapped", "Unknown")
        }),
        ("pdfx1a", "pdfx-file-id", |pdf| {
            _ = pdf.trailer.remove(b"ID")
        }),
        ("pdfx1a", "pdfx-output-intent", |pdf| {
            _ = part(pdf, "Root").remove(b"OutputIntents")
        }),
        ("pdfx1a", "pdfx-trim-box", |pdf| {
            part(pdf, "Page").set("ArtBox", corners([30, 30, 90, 90]))
        }),
        ("pdfx1a", "pdfx-crop-box", |pdf| {
            part(pdf, "Page").set("CropBox", corners([30, 30, 90, 90]))
        }),
        ("pdfx1a", "bad-boxes", |pdf| {
            part(pdf, "Page").set("MediaBox", corners([0, 0, 90, 90]))
        }),
        ("pdfx1a", "short-bleed", |pdf| {
            part(pdf, "Page").set("BleedBox", corners([27, 27, 208, 279]))
        }),
        ("pdfx4", "color-space", |pdf| {
            draw(pdf, "1 0 0 rg 0 0 9 9 re f", "Font", dictionary! {})
        }),
        ("pdfx1a", "color-space", |pdf| {
            draw(
                pdf,
                "/A cs 50 0 0 sc 0 0 9 9 re f",
                "ColorSpace",
                vec!["Lab".into(), dictionary! {}.into()],
            )
        }),
        ("pdfx1a", "transparency", |pdf| {
            draw(pdf, "/A gs", "ExtGState", dictionary! { "ca" => 0.5 })
        }),
        ("mbprint", "transparency", |pdf| {
            draw(
                pdf,
                "/A gs",
                "ExtGState",
                dictionary! { "BM" => "Multiply" },
            )
        }),
        ("pdfx4", "pdfx-transfer-curve", |pdf| {
            draw(
                pdf,
                "/A gs",
                "ExtGState",
                dictionary! { "TR" => "Identity" },
            )
        }),
        ("pdfx4", "white-overprint", |pdf| {
            draw(
                pdf,
                "/A gs 0 0 0 0 k 0 0 9 9 re f",
                "ExtGState",
                dictionary! { "OP" => true },
            )
        }),
        ("pdfx4", "font-not-embedded", |pdf| {
            draw(
                pdf,
                "BT /A 9 Tf (a) Tj ET",
                "Font",
                dictionary! { "BaseFont" => "Helvetica" },
            )
        }),
        ("mbprint", "live-text", |pdf| {
            draw(
                pdf,
                "BT /A 9 Tf ET",
                "Font",
                dictionary! { "CharProcs" => dictionary! {} },
            )
        }),
        ("pdfx4", "low-resolution", |pdf| {
            draw(pdf, "2 0 0 2 0 0 cm /A Do", "XObject", image(9))
        }),
        ("pdfx4", "too-much-ink", |pdf| {
            draw(pdf, "0.4 0 0 0.4 0 0 cm /A Do", "XObject", image(200))
        }),
        ("panda", "too-much-ink", |pdf| {
            draw(pdf, "1 1 1 0.1 K 0 0 9 9 re S", "Font", dictionary! {})
        }),
        ("panda", "color-space", |pdf| {
            draw(pdf, "1 0 0 RG 0 0 9 9 re S", "Font", dictionary! {})
        }),
        ("pdfx4", "pdfx-lzw", |pdf| {
            _ = pdf.add_object(Stream::new(dictionary! { "Filter" => "LZWDecode" }, vec![]))
        }),
        ("pdfx4", "pdfx-actions", |pdf| {
            part(pdf, "Root").set("OpenAction", dictionary! { "S" => "Named", "N" => "Print" })
        }),
        ("pdfx4", "pdfx-annotations", |pdf| {
            let note = pdf.add_object(dictionary! { "Subtype" => "Text" });
            part(pdf, "Page").set("Annots", vec![note.into()]);
        }),
        ("pdfx1a", "pdfx-layers", |pdf| {
            part(pdf, "Root").set("OCProperties", dictionary! {})
        }),
        ("pdfx4", "pdfx-xmp", |pdf| {
            _ = part(pdf, "Root").remove(b"Metadata")
        }),
        ("pdfx4", "pdfx-xmp-mismatch", |pdf| {
            part(pdf, "Info").set("Title", Object::string_literal("Other"))
        }),
        ("drivethrucards", "page-count", |pdf| pdf.delete_pages(&[1])),
    ];
    let desk = Desk::with(CARDS);
    let codes = |arguments: &str| -> Vec<String> {
        let output = desk.run(&format!("check {arguments} --json"));
        let answer: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        list(&answer["errors"])
            .iter()
            .map(|error| error["code"].as_str().unwrap().to_owned())
            .collect()
    };
    let mut sound = std::collections::HashMap::new();
    for (shop, code, damage) in cases {
        let mut pdf = sound
            .entry(shop)
            .or_insert_with(|| desk.pdf(&format!("game --for {shop}")).document)
            .clone();
        damage(&mut pdf);
        pdf.save(desk.path("bad.pdf")).unwrap();
        assert_eq!(codes(&format!("bad.pdf --for {shop}")), [*code]);
    }
    sound[&"pdfx1a"]
        .clone()
        .save_modern(&mut std::fs::File::create(desk.path("packed.pdf")).unwrap())
        .unwrap();
    assert!(codes("packed.pdf").contains(&"pdfx-object-streams".into()));
    assert_eq!(codes("out.pdf --for game-crafter"), ["wrong-format"]);
}

#[test]
fn a_home_pdf_is_described_and_passes_only_without_a_shop() {
    let desk = Desk::with(CARDS);
    desk.ok("build game");
    assert_says(
        &desk.ok("check game.pdf"),
        &["2 pages", "210 × 297 mm", "NotoSans", "DeviceRGB", "passes"],
    );
    assert_says(
        &desk.fails("check game.pdf --for pdfx4"),
        &["does not allow DeviceRGB", "output intent"],
    );
    assert_says(&desk.fails("check game.toml"), &["is not a PDF"]);
}
