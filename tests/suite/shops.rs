//! Files for shops, and preflight.

use image::ImageFormat;
use lopdf::Object;

use crate::pixels::{BLUE, RED, View, picture};
use crate::reader::{Pdf, follow, sides};
use crate::support::{Desk, assert_near, assert_says, list};

pub const CARDS: &str = "title = 'A <b> & Ü'\n[deck.d]\nsize = ['63mm', '88mm']\nbleed = '1mm'\ncopies = '{n}'\n\
    cards = [{ name = 'Imp', n = 2 }, { name = 'Orc', n = 1 }]\n\
    front = [{ kind = 'rect', fill = 'ivory' }, { kind = 'text', text = '{name}', x = '9mm', y = '9mm' }]\n\
    back = [{ kind = 'rect', fill = 'red' }, { kind = 'text', text = 'Back', x = '9mm', y = '9mm', color = 'white' }]";

fn card(elements: &str) -> Desk {
    Desk::with(&format!(
        "[deck.d]\ncards = [{{ name = 'Imp' }}]\nfront = [{elements}]"
    ))
}

fn faces(pdf: &Pdf) -> String {
    pdf.pages
        .iter()
        .map(|page| page.text())
        .collect::<Vec<_>>()
        .join(" ")
}

/// The first image's inks in percent, pixel by pixel.
fn image_inks(pdf: &Pdf) -> Vec<Vec<f64>> {
    let images = pdf
        .document
        .objects
        .values()
        .filter_map(|object| object.as_stream().ok());
    let mut images = images.filter(|stream| {
        stream
            .dict
            .get(b"ColorSpace")
            .and_then(Object::as_name)
            .is_ok_and(|name| name == b"DeviceCMYK")
    });
    let samples = images.next().unwrap().decompressed_content().unwrap();
    samples
        .chunks(4)
        .map(|inks| inks.iter().map(|&ink| f64::from(ink) / 2.55).collect())
        .collect()
}

#[test]
fn a_page_has_the_shops_bleed_boxes_marks_and_pure_black() {
    let pdf = Desk::with(CARDS).pdf("game --for pdfx4");
    assert_eq!(faces(&pdf), "Imp Back Imp Back Orc Back");
    for (name, size) in [("TrimBox", [63.0, 88.0]), ("BleedBox", [69.0, 94.0])] {
        let corners = pdf.raw_box(0, name);
        assert_near(
            &[corners[2] - corners[0], corners[3] - corners[1]].map(|points| points * 25.4 / 72.0),
            &size,
            0.001,
        );
    }
    let marks: Vec<_> = pdf.pages[0]
        .strokes(0.25 * 25.4 / 72.0)
        .flat_map(|path| path.segments())
        .collect();
    assert!(
        marks.len() == 8
            && marks
                .iter()
                .all(|(a, b)| (a.distance(*b) - 6.0).abs() < 0.01
                    && !pdf.pages[0].trim.inset(3.0).contains(*a))
    );
    let (black, white) = (&pdf.pages[0].texts[0], &pdf.pages[1].texts[0]);
    assert_eq!(
        (
            &black.color[..],
            black.overprints,
            &white.color[..],
            white.overprints
        ),
        (&[0.0, 0.0, 0.0, 1.0][..], true, &[0.0; 4][..], false)
    );
}

#[test]
fn info_and_xmp_agree_and_dates_come_from_the_environment() {
    let desk = Desk::with(CARDS);
    let pdf = desk.pdf("game --for pdfx4");
    assert_eq!(
        lopdf::decode_text_string(pdf.get(&["Info", "CreationDate"]).unwrap()).unwrap(),
        "D:20231114221320+00'00'"
    );
    let packet = String::from_utf8(
        pdf.get(&["Root", "Metadata"])
            .unwrap()
            .as_stream()
            .unwrap()
            .content
            .clone(),
    )
    .unwrap();
    let xml = resvg::usvg::roxmltree::Document::parse(&packet).unwrap();
    let texts: Vec<&str> = xml.descendants().filter_map(|node| node.text()).collect();
    assert!(
        ["A <b> & Ü", "2023-11-14T22:13:20+00:00", "PDF/X-4"]
            .iter()
            .all(|text| texts.contains(text))
    );
    assert!(pdf.bytes.starts_with(b"%PDF-1.6") && pdf.bytes == desk.pdf("game --for pdfx4").bytes);
    assert!(desk.pdf("game --for pdfx1a").bytes.starts_with(b"%PDF-1.4"));
}

#[test]
fn colours_are_converted_as_little_cms_converts_them() {
    let table = std::fs::read_to_string(crate::support::project("tests/little-cms.txt")).unwrap();
    for (profile, shop) in [("fogra39", "pdfx4"), ("swop", "drivethrucards")] {
        let rows = table.lines().filter_map(|line| line.strip_prefix(profile));
        let rows: Vec<Vec<f64>> = rows
            .map(|row| {
                row.split_whitespace()
                    .map(|number| number.parse().unwrap())
                    .collect()
            })
            .collect();
        let fills: String = rows
            .iter()
            .map(|row| {
                format!(
                    "{{ kind = 'rect', fill = 'rgb({}, {}, {})' }},",
                    row[0], row[1], row[2]
                )
            })
            .collect();
        let desk = card(&format!(
            "{fills} {{ kind = 'image', file = 'a.png', x = '9mm', y = '9mm', width = '0.5mm' }}"
        ));
        desk.write(
            "a.png",
            picture(ImageFormat::Png, rows.len() as u32, 2, |x, _| {
                [0, 1, 2, 3].map(|c| {
                    if c < 3 {
                        rows[x as usize][c] as u8
                    } else {
                        255
                    }
                })
            }),
        );
        let pdf = desk.pdf(&format!("game --for {shop}"));
        let page = pdf.pages.last().unwrap();
        assert!(rows.len() > 9);
        for ((row, path), pixel) in rows.iter().zip(&page.paths).zip(image_inks(&pdf)) {
            assert_near(
                &path.color.iter().map(|ink| ink * 100.0).collect::<Vec<_>>(),
                &row[3..],
                4.0,
            );
            assert_near(&pixel, &row[3..], 4.0);
        }
    }
}

#[test]
fn dark_art_keeps_its_shadows_within_the_limit_and_given_inks_pass_through() {
    let desk = card(
        "{ kind = 'rect', fill = 'black' }, { kind = 'rect', fill = 'cmyk(10, 20, 30, 40)' }, { kind = 'image', file = 'a.png', x = '9mm', y = '9mm', width = '0.4mm' }",
    );
    desk.write(
        "a.png",
        picture(ImageFormat::Png, 5, 2, |x, _| {
            [x as u8 * 8, x as u8 * 8, x as u8 * 8, 255]
        }),
    );
    let pdf = desk.pdf("game --for drivethrucards");
    let ramp = image_inks(&pdf);
    assert!(
        ramp[..5].windows(2).all(|pair| pair[0] != pair[1])
            && ramp.iter().all(|inks| inks.iter().sum::<f64>() <= 240.0),
        "{ramp:?}"
    );
    assert_near(
        &[
            &pdf.pages[1].paths[0].color[..],
            &pdf.pages[1].paths[1].color,
        ]
        .concat(),
        &[0.6, 0.4, 0.4, 1.0, 0.1, 0.2, 0.3, 0.4],
        1e-4,
    );
}

#[test]
fn a_profile_in_an_image_is_respected() {
    // Linear light at 55 of 255 is sRGB's 128.
    let mut linear = moxcms::ColorProfile::new_srgb();
    linear.cicp = None;
    [
        &mut linear.red_trc,
        &mut linear.green_trc,
        &mut linear.blue_trc,
    ]
    .into_iter()
    .for_each(|curve| *curve = Some(moxcms::curve_from_gamma(1.0)));
    let mut info = png::Info::with_size(2, 2);
    (info.color_type, info.icc_profile) =
        (png::ColorType::Rgb, Some(linear.encode().unwrap().into()));
    let mut bytes = Vec::new();
    png::Encoder::with_info(&mut bytes, info)
        .unwrap()
        .write_header()
        .unwrap()
        .write_image_data(&[55; 12])
        .unwrap();
    let desk = card(
        "{ kind = 'rect', fill = 'gray' }, { kind = 'image', file = 'a.png', x = '9mm', y = '9mm', size = '0.1mm' }",
    );
    desk.write("a.png", bytes);
    let pdf = desk.pdf("game --for pdfx4");
    assert_near(
        &image_inks(&pdf)[0],
        &pdf.pages[0].paths[0]
            .color
            .iter()
            .map(|ink| ink * 100.0)
            .collect::<Vec<_>>(),
        3.0,
    );
}

#[test]
fn x1a_flattens_only_under_transparency_and_keeps_the_text_above() {
    let desk = card(
        "{ kind = 'rect', fill = 'cmyk(100, 0, 0, 0)' }, { kind = 'image', file = 'a.png', x = '10mm', y = '10mm', size = '10mm' },
         { kind = 'text', text = 'Above', x = '10mm', y = '12mm' }",
    );
    desk.write(
        "a.png",
        picture(ImageFormat::Png, 120, 120, |x, _| {
            [255, 255, 255, if x < 60 { 128 } else { 0 }]
        }),
    );
    assert_eq!(
        desk.pdf("game --for pdfx4").all("Subtype", "Image").len(),
        2
    );
    let pdf = desk.pdf("game --for pdfx1a");
    let (page, inks) = (&pdf.pages[0], image_inks(&pdf));
    assert_eq!((page.text().as_str(), page.images.len()), ("Above", 1));
    assert_near(
        &sides(page.images[0] - page.trim.origin().to_vec2()),
        &[10.0, 10.0, 20.0, 20.0],
        0.1,
    );
    let width = (inks.len() as f64).sqrt() as usize;
    assert_near(
        &[
            &inks[width * 20 + width / 4][..],
            &inks[width * 20 + width * 3 / 4],
        ]
        .concat(),
        &[50.0, 0.0, 0.0, 0.0, 100.0, 0.0, 0.0, 0.0],
        1.0,
    );
}

#[test]
fn each_preset_orders_and_splits_its_pages_and_passes_its_own_check() {
    let desk = Desk::with(&format!(
        "{CARDS}\n[print]\npaper = 'A3'\nbacks = 'none'\n[board.b]\ngrid = 'none'\nwidth = '200mm'\nheight = '100mm'\npanels = [2, 1]"
    ));
    let built = |shop: &str| -> Vec<(String, Pdf)> {
        let answer = desk.json(&format!("build game --set deck.d.size=poker --for {shop}"));
        let open = |name: &str| (name.replace('\\', "/"), Pdf::new(desk.read(name)));
        list(&answer["files"])
            .iter()
            .map(|file| file.as_str().unwrap())
            .inspect(|name| _ = desk.ok(&format!("check {name} --for {shop}")))
            .map(open)
            .collect()
    };
    let order = |files: &[(String, Pdf)]| {
        files
            .iter()
            .map(|(name, pdf)| format!("{name}: {}", faces(pdf)))
            .collect::<Vec<_>>()
    };
    let cards = built("drivethrucards");
    assert_eq!(
        order(&cards),
        ["game-drivethrucards/d.pdf: Back Imp Back Imp Back Orc"]
    );
    assert_near(
        &cards[0].1.raw_box(0, "MediaBox"),
        &[0.0, 0.0, 2.75 * 72.0, 3.75 * 72.0],
        0.001,
    );
    assert_eq!(
        order(&built("meinspiel"))[..2],
        [
            "game-meinspiel/d-fronts.pdf: Imp Imp Orc",
            "game-meinspiel/d-backs.pdf: Back Back Back"
        ]
    );
    let longpack = built("longpack");
    assert_eq!(order(&longpack)[0], "game-longpack/d.pdf: Imp Imp Orc Back");
    assert_near(
        &sides(longpack[1].1.pages[0].trim),
        &[20.0, 20.0, 220.0, 120.0],
        0.001,
    );
    let board = longpack[1]
        .1
        .document
        .get_dictionary(longpack[1].1.pages[0].id)
        .unwrap();
    assert_eq!(
        follow(
            &longpack[1].1.document,
            board,
            &["Resources", "ColorSpace", "Die"]
        )
        .unwrap()
        .as_array()
        .unwrap()[1]
            .as_name()
            .unwrap(),
        b"die-cut"
    );
    assert_near(&[built("panda")[1].1.pages[0].trim.x0], &[18.0], 0.001);
    assert!(built("mbprint")[0].1.all("Type", "Font").is_empty());
    assert_eq!([built("pdfx4").len(), built("pdfx1a").len()], [1, 1]);
}

#[test]
fn picture_shops_get_exact_pixels_and_plain_names() {
    let desk = Desk::with(CARDS);
    desk.write("out/notes.txt", "mine");
    desk.ok("build game --for game-crafter -o out");
    assert_eq!(
        desk.names("out")[1..],
        [
            "d-001-Imp-x2-front.png",
            "d-002-Orc-x1-front.png",
            "d-back.png",
            "notes.txt"
        ]
    );
    let back = |flags: &str| {
        desk.ok(&format!("build game {flags} -o out"));
        let image = image::load_from_memory(&desk.read("out/d-back.png")).unwrap();
        assert_eq!(
            image.as_rgb8().unwrap().get_pixel(image.width() / 2, 0).0,
            RED
        );
        (image.width(), image.height())
    };
    assert_eq!(
        back("--for game-crafter --set deck.d.size=88mmx63mm"),
        (825, 1125)
    );
    assert_eq!(
        back(
            "--for game-crafter --set deck.d.shape=hex --set deck.d.top=flat --set deck.d.size=3.25in --set deck.d.front=[] --set deck.d.back.2.x=30mm"
        ),
        (1200, 1050)
    );
    assert_eq!(
        back("--for makeplayingcards --set deck.d.size=poker --set deck.d.copies=1"),
        (822, 1122)
    );
    assert_eq!(
        desk.names("out")[1..],
        [
            "d-001-Imp-x1-front.png",
            "d-002-Orc-x1-front.png",
            "d-back.png",
            "notes.txt"
        ]
    );
    assert_says(
        &desk.fails("build game --for makeplayingcards"),
        &["does not sell", "the nearest is poker, 63.5 × 88.9 mm"],
    );
}

#[test]
fn tabletop_simulator_loses_no_card() {
    let desk = Desk::with(
        "[deck.d]\nsize = ['10mm', '14mm']\ncount = 70\nfront = [{ kind = 'rect', fill = 'red' }]\nback = [{ kind = 'rect', fill = 'blue' }]",
    );
    desk.ok("build game --for tabletop-simulator -o my~table");
    let saved: serde_json::Value =
        serde_json::from_slice(&desk.read("my table/game.json")).unwrap();
    let deck = &saved["ObjectStates"][0];
    assert_eq!(
        crate::support::numbers(&deck["DeckIDs"]),
        (100..169).chain([200]).map(f64::from).collect::<Vec<_>>()
    );
    let sheet = &deck["CustomDeck"]["1"];
    assert!(
        sheet["NumWidth"] == 10
            && sheet["NumHeight"] == 7
            && sheet["FaceURL"]
                .as_str()
                .unwrap()
                .ends_with("/my%20table/d-fronts-1.png")
    );
    let view = View::of_png(&desk.read("my table/d-fronts-1.png"), 11.8);
    assert_eq!(view.image.dimensions(), (1180, 1155));
    view.expect(&[(0.1, 0.1, RED), (85.0, 90.0, RED), (95.0, 90.0, BLUE)]);
}

#[test]
fn a_layout_can_extend_a_preset_with_its_own_profile() {
    let desk = Desk::with(&format!(
        "{CARDS}\n[print]\nfor = 'corner'\n[shop.corner]\nextends = 'pdfx1a'\nbleed = '5mm'\ncrop-marks = false\nprofile = 'my.icc'"
    ));
    desk.write(
        "my.icc",
        std::fs::read(crate::support::project("src/base/color/icc/swop.icc")).unwrap(),
    );
    let pdf = desk.pdf("game");
    assert_near(&sides(pdf.pages[0].trim), &[5.0, 5.0, 68.0, 93.0], 0.001);
    let intent = pdf
        .get(&["Root", "OutputIntents"])
        .unwrap()
        .as_array()
        .unwrap()[0]
        .as_dict()
        .unwrap();
    assert!(
        follow(&pdf.document, intent, &["DestOutputProfile"])
            .unwrap()
            .as_stream()
            .unwrap()
            .decompressed_content()
            .unwrap()
            == desk.read("my.icc")
    );
    desk.ok("check out.pdf --for corner --layout game");
    assert_eq!(desk.pdf("game --for home").pages.len(), 2);
    desk.write("my.icc", "nonsense");
    assert_says(
        &desk.fails("build game"),
        &["not a CMYK printer's ICC profile", "game.toml:15"],
    );
}

#[test]
fn preflight_points_at_the_element_and_the_row() {
    let boxed = "x = '9mm', y = '9mm'";
    for (element, code, is_error) in [
        (
            format!("{{ kind = 'image', file = 'a.png', {boxed}, size = '1in' }}"),
            "low-resolution",
            true,
        ),
        (
            format!("{{ kind = 'image', file = 'a.png', {boxed}, size = '0.5in' }}"),
            "low-resolution",
            false,
        ),
        (
            "{ kind = 'text', text = '{name}', x = '1mm', y = '9mm' }".into(),
            "unsafe-text",
            false,
        ),
        (
            "{ kind = 'text', text = '{name}', x = '-1mm', y = '9mm' }".into(),
            "unsafe-text",
            true,
        ),
        (
            "{ kind = 'rect', x = '-1mm', y = '9mm', size = '20mm', fill = 'red' }".into(),
            "short-bleed",
            false,
        ),
        (
            format!(
                "{{ kind = 'ellipse', {boxed}, size = '9mm', stroke = {{ width = '0.1pt' }} }}"
            ),
            "hairline",
            false,
        ),
        (
            format!("{{ kind = 'text', text = 'a', {boxed}, font-size = '4pt' }}"),
            "tiny-text",
            false,
        ),
        (
            format!("{{ kind = 'text', text = 'a', {boxed}, font-size = '7pt', color = 'teal' }}"),
            "multi-ink-text",
            false,
        ),
        (
            "{ kind = 'rect', fill = 'cmyk(90, 90, 90, 90)' }".into(),
            "too-much-ink",
            true,
        ),
    ] {
        let desk = card(&element);
        desk.write(
            "a.png",
            picture(ImageFormat::Png, 100, 100, |_, _| [9, 9, 9, 255]),
        );
        let answer: serde_json::Value =
            serde_json::from_slice(&desk.run("build game --for pdfx4 --json").stdout).unwrap();
        let found = list(&answer[if is_error { "errors" } else { "warnings" }]);
        assert!(
            found.len() == 1 && found[0]["code"] == code && found[0]["line"] == 3,
            "{answer}"
        );
        assert_says(
            found[0]["notes"][0].as_str().unwrap(),
            &["\"Imp\"", "game.toml:2"],
        );
        assert_eq!(desk.path("game.pdf").exists(), !is_error);
        desk.fails("build game --for pdfx4 --strict");
    }
}

#[test]
fn a_proof_sums_up_and_draws_the_three_lines() {
    let pdf = Desk::with(CARDS).pdf("game --proof --for meinspiel");
    assert_eq!(pdf.pages.len(), 4);
    assert_says(
        &pdf.pages[0].text(),
        &[
            "d: 3 cards",
            "63 × 88 mm",
            "2 different fronts",
            "one back for all",
        ],
    );
    let widths: Vec<f64> = pdf.pages[1]
        .strokes(0.25)
        .map(|path| crate::reader::bounds(path.points()).width())
        .collect();
    assert_near(&widths, &[69.0, 63.0, 55.0], 0.01);
}

#[test]
fn cutter_files_match_the_printed_sheets() {
    let desk = crate::cards::base(5, "");
    let pdf = desk.pdf("game --backs fold --cutter svg,dxf");
    let printed: Vec<[f64; 4]> = pdf.pages[0]
        .strokes(0.5)
        .map(|path| sides(crate::reader::bounds(path.points())))
        .collect();
    let tree =
        resvg::usvg::Tree::from_data(&desk.read("out-cut-01-d.svg"), &Default::default()).unwrap();
    let Some(resvg::usvg::Node::Group(cuts)) = tree.node_by_id("cut") else {
        panic!("no cuts")
    };
    let boxes = cuts
        .children()
        .iter()
        .filter_map(|path| path.abs_bounding_box())
        .map(|b| [b.left(), b.top(), b.right(), b.bottom()].map(|px| f64::from(px) * 25.4 / 96.0));
    assert_near(&boxes.collect::<Vec<_>>().concat(), &printed.concat(), 0.01);
    let dxf = String::from_utf8(desk.read("out-cut-01-d.dxf")).unwrap();
    let figures: Vec<&str> = dxf.split("POLYLINE").skip(1).collect();
    assert!(
        dxf.contains("$INSUNITS\n70\n4\n")
            && figures.len() == printed.len() + 1
            && figures[printed.len()].contains("FOLD")
    );
    for (figure, cut) in figures.iter().zip(&printed) {
        let corner = |vertex: &str| {
            let lines: Vec<&str> = vertex.lines().collect();
            kurbo::Point::new(
                lines[4].parse().unwrap(),
                pdf.pages[0].media.y1 - lines[6].parse::<f64>().unwrap(),
            )
        };
        assert!(figure.contains("\n70\n1\n"));
        assert_near(
            &sides(crate::reader::bounds(
                figure.split("VERTEX").skip(1).map(corner),
            )),
            cut,
            0.01,
        );
    }
}
