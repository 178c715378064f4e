//! `check`, with a file that breaks each rule.

use std::collections::BTreeMap;
use std::fs::File;
use std::sync::Mutex;

use lopdf::{Dictionary, Document, Object, Stream, dictionary};
use serde_json::Value;

use crate::fixtures::CARDS;
use crate::support::{Desk, assert_says, list, texts_of};

/// A PDF that was built for a shop and passes its check, until a test damages it.
struct ShopFile {
    shop: &'static str,
    document: Document,
}

impl ShopFile {
    fn built_for(shop: &'static str) -> ShopFile {
        // Each shop's file is built once, for all the tests that start from it.
        static BUILT: Mutex<BTreeMap<&str, Document>> = Mutex::new(BTreeMap::new());

        let mut built = BUILT.lock().unwrap();
        let document = built.entry(shop).or_insert_with(|| {
            let desk = Desk::with(CARDS);
            desk.pdf(&format!("game --for {shop}")).document
        });

        ShopFile {
            shop,
            document: document.clone(),
        }
    }

    fn info(&mut self) -> &mut Dictionary {
        self.dictionary_in_trailer(b"Info")
    }

    fn catalog(&mut self) -> &mut Dictionary {
        self.dictionary_in_trailer(b"Root")
    }

    fn dictionary_in_trailer(&mut self, key: &[u8]) -> &mut Dictionary {
        let entry = self.document.trailer.get(key).unwrap();
        let id = entry.as_reference().unwrap();
        self.document.get_dictionary_mut(id).unwrap()
    }

    fn first_page(&mut self) -> &mut Dictionary {
        let id = self.document.page_iter().next().unwrap();
        self.document.get_dictionary_mut(id).unwrap()
    }

    /// Sets a box of the first page, in points.
    fn set_box(&mut self, name: &str, corners: [i64; 4]) {
        let corners = corners.map(Object::from).to_vec();
        self.first_page().set(name, corners);
    }

    /// Replaces what the first page draws.
    fn draw(&mut self, content: &str) {
        let stream = Stream::new(dictionary! {}, content.into());
        let id = self.document.add_object(stream);

        self.first_page().set("Contents", id);
        self.first_page().set("Resources", dictionary! {});
    }

    /// Gives the first page one resource of a `category`, which its content calls `/A`.
    fn provide(&mut self, category: &str, resource: impl Into<Object>) {
        let id = self.document.add_object(resource);
        let resources = dictionary! { category => dictionary! { "A" => id } };
        self.first_page().set("Resources", resources);
    }

    /// What `check` answers with these `flags`, which must be that the file passes.
    #[track_caller]
    fn passes(mut self, flags: &str) -> Value {
        let desk = Desk::new();
        self.document.save(desk.path("good.pdf")).unwrap();
        desk.json(&format!("check good.pdf --strict {flags}"))
    }

    /// Checks that `check` finds the error with this `code`, and no other.
    #[track_caller]
    fn assert_fails_with(mut self, code: &str) {
        let desk = Desk::new();
        self.document.save(desk.path("bad.pdf")).unwrap();

        let codes = error_codes(&desk, &format!("bad.pdf --for {}", self.shop));

        assert_eq!(codes, [code]);
    }
}

#[track_caller]
fn error_codes(desk: &Desk, arguments: &str) -> Vec<String> {
    let answer = desk.failure_json(&format!("check {arguments}"));
    texts_of(&answer["errors"], "code")
}

/// An image of 2 × 2 pixels with each of the four inks at `level` of 255.
fn cmyk_image(level: u8) -> Stream {
    let keys = dictionary! {
        "Subtype" => "Image",
        "Width" => 2,
        "Height" => 2,
        "BitsPerComponent" => 8,
        "ColorSpace" => "DeviceCMYK",
    };
    Stream::new(keys, vec![level; 16])
}

#[test]
fn pdfx1a_allows_no_newer_version() {
    let mut file = ShopFile::built_for("pdfx1a");
    file.document.version = "1.6".into();

    file.assert_fails_with("pdfx-too-new");
}

#[test]
fn the_claim_must_be_of_the_right_standard() {
    let mut file = ShopFile::built_for("pdfx1a");
    let claim = Object::string_literal("PDF/X-1a:2001");
    file.info().set("GTS_PDFXConformance", claim);

    file.assert_fails_with("pdfx-claim");
}

#[test]
fn pdfx_needs_a_title() {
    let mut file = ShopFile::built_for("pdfx1a");
    file.info().remove(b"Title");

    file.assert_fails_with("pdfx-title");
}

#[test]
fn pdfx_needs_its_dates() {
    let mut file = ShopFile::built_for("pdfx1a");
    file.info().remove(b"ModDate");

    file.assert_fails_with("pdfx-dates");
}

#[test]
fn pdfx_must_say_whether_it_is_trapped() {
    let mut file = ShopFile::built_for("pdfx1a");
    file.info().set("Trapped", "Unknown");

    file.assert_fails_with("pdfx-trapped");
}

#[test]
fn pdfx_needs_a_file_id() {
    let mut file = ShopFile::built_for("pdfx1a");
    file.document.trailer.remove(b"ID");

    file.assert_fails_with("pdfx-file-id");
}

#[test]
fn pdfx_needs_an_output_intent() {
    let mut file = ShopFile::built_for("pdfx1a");
    file.catalog().remove(b"OutputIntents");

    file.assert_fails_with("pdfx-output-intent");
}

#[test]
fn pdfx_allows_no_art_box_beside_the_trim_box() {
    let mut file = ShopFile::built_for("pdfx1a");
    file.set_box("ArtBox", [30, 30, 90, 90]);

    file.assert_fails_with("pdfx-trim-box");
}

#[test]
fn a_crop_box_must_not_cut_into_the_page() {
    let mut file = ShopFile::built_for("pdfx1a");
    file.set_box("CropBox", [30, 30, 90, 90]);

    file.assert_fails_with("pdfx-crop-box");
}

#[test]
fn the_media_box_must_hold_the_other_boxes() {
    let mut file = ShopFile::built_for("pdfx1a");
    file.set_box("MediaBox", [0, 0, 90, 90]);

    file.assert_fails_with("bad-boxes");
}

#[test]
fn the_bleed_must_be_as_wide_as_the_shop_asks() {
    let mut file = ShopFile::built_for("pdfx1a");
    file.set_box("BleedBox", [27, 27, 208, 279]);

    file.assert_fails_with("short-bleed");
}

#[test]
fn pdfx4_allows_no_device_rgb() {
    let mut file = ShopFile::built_for("pdfx4");
    file.draw("1 0 0 rg 0 0 9 9 re f");

    file.assert_fails_with("color-space");
}

#[test]
fn pdfx1a_allows_no_lab_colour() {
    let mut file = ShopFile::built_for("pdfx1a");
    file.draw("/A cs 50 0 0 sc 0 0 9 9 re f");
    file.provide("ColorSpace", vec!["Lab".into(), dictionary! {}.into()]);

    file.assert_fails_with("color-space");
}

#[test]
fn a_shop_that_wants_cmyk_allows_no_rgb_stroke() {
    let mut file = ShopFile::built_for("panda");
    file.draw("1 0 0 RG 0 0 9 9 re S");

    file.assert_fails_with("color-space");
}

#[test]
fn opacity_counts_as_transparency() {
    let mut file = ShopFile::built_for("pdfx1a");
    file.draw("/A gs");
    file.provide("ExtGState", dictionary! { "ca" => 0.5 });

    file.assert_fails_with("transparency");
}

#[test]
fn a_blend_mode_counts_as_transparency() {
    let mut file = ShopFile::built_for("mbprint");
    file.draw("/A gs");
    file.provide("ExtGState", dictionary! { "BM" => "Multiply" });

    file.assert_fails_with("transparency");
}

#[test]
fn pdfx_allows_no_transfer_curve() {
    let mut file = ShopFile::built_for("pdfx4");
    file.draw("/A gs");
    file.provide("ExtGState", dictionary! { "TR" => "Identity" });

    file.assert_fails_with("pdfx-transfer-curve");
}

#[test]
fn white_must_not_overprint() {
    let mut file = ShopFile::built_for("pdfx4");
    file.draw("/A gs 0 0 0 0 k 0 0 9 9 re f");
    file.provide("ExtGState", dictionary! { "OP" => true, "OPM" => 1 });

    file.assert_fails_with("white-overprint");
}

#[test]
fn a_font_must_be_embedded() {
    let mut file = ShopFile::built_for("pdfx4");
    file.draw("BT /A 9 Tf (a) Tj ET");
    file.provide("Font", dictionary! { "BaseFont" => "Helvetica" });

    file.assert_fails_with("font-not-embedded");
}

#[test]
fn a_shop_that_wants_outlines_allows_no_font() {
    let mut file = ShopFile::built_for("mbprint");
    file.draw("BT /A 9 Tf (a) Tj ET");
    file.provide("Font", dictionary! { "CharProcs" => dictionary! {} });

    file.assert_fails_with("live-text");
}

#[test]
fn an_image_needs_enough_pixels() {
    let mut file = ShopFile::built_for("pdfx4");
    file.draw("2 0 0 2 0 0 cm /A Do");
    file.provide("XObject", cmyk_image(9));

    file.assert_fails_with("low-resolution");
}

#[test]
fn an_image_must_keep_to_the_ink_limit() {
    let mut file = ShopFile::built_for("pdfx4");
    file.draw("0.4 0 0 0.4 0 0 cm /A Do");
    file.provide("XObject", cmyk_image(200));

    file.assert_fails_with("too-much-ink");
}

#[test]
fn a_stroke_must_keep_to_the_ink_limit() {
    let mut file = ShopFile::built_for("panda");
    file.draw("1 1 1 0.1 K 0 0 9 9 re S");

    file.assert_fails_with("too-much-ink");
}

#[test]
fn pdfx_allows_no_lzw() {
    let mut file = ShopFile::built_for("pdfx4");
    let packed = Stream::new(dictionary! { "Filter" => "LZWDecode" }, vec![]);
    file.document.add_object(packed);

    file.assert_fails_with("pdfx-lzw");
}

#[test]
fn pdfx_allows_no_actions() {
    let mut file = ShopFile::built_for("pdfx4");
    let print = dictionary! { "S" => "Named", "N" => "Print" };
    file.catalog().set("OpenAction", print);

    file.assert_fails_with("pdfx-actions");
}

#[test]
fn pdfx_allows_no_annotations() {
    let mut file = ShopFile::built_for("pdfx4");
    let note = dictionary! { "Subtype" => "Text" };
    let id = file.document.add_object(note);
    file.first_page().set("Annots", vec![id.into()]);

    file.assert_fails_with("pdfx-annotations");
}

#[test]
fn pdfx1a_allows_no_layers() {
    let mut file = ShopFile::built_for("pdfx1a");
    file.catalog().set("OCProperties", dictionary! {});

    file.assert_fails_with("pdfx-layers");
}

#[test]
fn pdfx4_needs_xmp() {
    let mut file = ShopFile::built_for("pdfx4");
    file.catalog().remove(b"Metadata");

    file.assert_fails_with("pdfx-xmp");
}

#[test]
fn the_xmp_must_agree_with_the_info() {
    let mut file = ShopFile::built_for("pdfx4");
    file.info().set("Title", Object::string_literal("Other"));

    file.assert_fails_with("pdfx-xmp-mismatch");
}

#[test]
fn every_front_needs_its_back() {
    let mut file = ShopFile::built_for("drivethrucards");
    file.document.delete_pages(&[1]);

    file.assert_fails_with("page-count");
}

#[test]
fn pdfx1a_allows_no_object_streams() {
    let desk = Desk::new();
    let mut packed = File::create(desk.path("packed.pdf")).unwrap();
    let mut file = ShopFile::built_for("pdfx1a");
    file.document.save_modern(&mut packed).unwrap();

    let codes = error_codes(&desk, "packed.pdf");

    assert!(codes.contains(&"pdfx-object-streams".into()), "{codes:?}");
}

#[test]
fn a_shop_that_takes_pictures_takes_no_pdf() {
    let desk = Desk::new();
    let mut file = ShopFile::built_for("drivethrucards");
    file.document.save(desk.path("a.pdf")).unwrap();

    let codes = error_codes(&desk, "a.pdf --for game-crafter");

    assert_eq!(codes, ["wrong-format"]);
}

#[test]
fn a_home_pdf_is_described_and_passes_only_without_a_shop() {
    let desk = Desk::with(CARDS);
    desk.ok("build game");

    let description = desk.ok("check game.pdf");
    let errors = desk.fails("check game.pdf --for pdfx4");

    assert_says(
        &description,
        &["2 pages", "210 × 297 mm", "NotoSans", "DeviceRGB", "passes"],
    );
    assert_says(&errors, &["does not allow DeviceRGB", "output intent"]);
}

#[test]
fn a_file_that_is_no_pdf_is_refused() {
    let errors = Desk::with(CARDS).fails("check game.toml");

    assert_says(&errors, &["is not a PDF"]);
}

fn array<const N: usize>(items: [Object; N]) -> Object {
    items.to_vec().into()
}

fn integers(numbers: &[i64]) -> Object {
    Object::Array(numbers.iter().map(|&number| number.into()).collect())
}

#[test]
fn a_compressed_inline_image_is_read() {
    let inline = |data: &str| {
        let mut file = ShopFile::built_for("pdfx4");
        file.draw(&format!(
            "q BI /W 1 /H 1 /BPC 8 /CS /CMYK /F /AHx ID {data}> EI Q"
        ));
        file
    };

    assert_eq!(
        inline("ff0000ff").passes("--for pdfx4")["peak_ink_percent"],
        200.0
    );
    inline("ffffffff").assert_fails_with("too-much-ink");
}

#[test]
fn an_older_claim_passes_if_no_shop_asks_for_ours() {
    let mut file = ShopFile::built_for("pdfx1a");
    file.info().set(
        "GTS_PDFXConformance",
        Object::string_literal("PDF/X-1a:2001"),
    );

    assert_eq!(file.passes("")["standard"], "PDF/X-1a:2001");
}

#[test]
fn a_font_that_shows_nothing_does_not_count() {
    let mut file = ShopFile::built_for("mbprint");
    file.draw("BT /A 9 Tf () Tj ET");
    file.provide("Font", dictionary! { "BaseFont" => "Helvetica" });

    assert!(list(&file.passes("--for mbprint")["fonts"]).is_empty());
}

#[test]
fn white_that_overprints_all_plates_is_seen() {
    let mut file = ShopFile::built_for("pdfx4");
    file.draw("/A gs 0 0 0 0 k 0 0 9 9 re f");
    file.provide("ExtGState", dictionary! { "OP" => true, "OPM" => 0 });

    assert_says(
        &file.passes("--for pdfx4")["not_checked"].to_string(),
        &["overprint"],
    );
}

#[test]
fn an_annotation_may_lie_outside_the_bleed() {
    let annotated = |corners: [i64; 4]| {
        let mut file = ShopFile::built_for("pdfx4");
        let note = file
            .document
            .add_object(dictionary! { "Subtype" => "Text", "Rect" => integers(&corners) });
        file.first_page().set("Annots", array([note.into()]));
        file
    };

    annotated([0, 0, 10, 10]).passes("--for pdfx4");
    annotated([0, 0, 60, 60]).assert_fails_with("pdfx-annotations");
}

#[test]
fn pdfx4_allows_rgb_that_has_a_default_profile() {
    let mut file = ShopFile::built_for("pdfx4");
    file.draw("1 0 0 rg 0 0 9 9 re f");
    let profile = file
        .document
        .add_object(Stream::new(dictionary! { "N" => 3 }, vec![]));
    let spaces = dictionary! { "DefaultRGB" => array(["ICCBased".into(), profile.into()]) };
    file.first_page()
        .set("Resources", dictionary! { "ColorSpace" => spaces });

    assert_says(
        &file.passes("--for pdfx4")["not_checked"].to_string(),
        &["RGB"],
    );
}

#[test]
fn a_plain_pdf_needs_no_trim_box_but_room_for_its_bleed() {
    let without_boxes = || {
        let mut file = ShopFile::built_for("panda");
        file.first_page().remove(b"TrimBox");
        file.first_page().remove(b"BleedBox");
        file
    };
    let mut poker = without_boxes();
    poker.set_box("MediaBox", [0, 0, 180, 252]);

    assert_says(
        &without_boxes().passes("--for panda")["not_checked"].to_string(),
        &["TrimBox"],
    );
    poker.assert_fails_with("short-bleed");
}

#[test]
fn the_detail_of_an_image_may_be_in_its_mask() {
    let mut file = ShopFile::built_for("pdfx4");
    let size = dictionary! { "Width" => 300, "Height" => 300 };
    let mut image = cmyk_image(20);
    image.dict.set(
        "SMask",
        file.document.add_object(Stream::new(size, vec![0; 90_000])),
    );
    file.draw("72 0 0 72 0 0 cm /A Do");
    file.provide("XObject", image);

    assert_eq!(file.passes("--for pdfx4")["lowest_ppi"], 300.0);
}

#[test]
fn ink_is_found_in_the_middle_of_a_sampled_gradient() {
    let mut file = ShopFile::built_for("pdfx4");
    let keys = dictionary! {
        "FunctionType" => 0,
        "Size" => integers(&[3]),
        "BitsPerSample" => 4,
        "Range" => integers(&[0, 1, 0, 1, 0, 1, 0, 1]),
    };
    let function = file
        .document
        .add_object(Stream::new(keys, vec![0, 0, 0xff, 0xff, 0, 0]));
    file.draw("/A sh");
    file.provide(
        "Shading",
        dictionary! { "ColorSpace" => "DeviceCMYK", "Function" => function },
    );

    file.assert_fails_with("too-much-ink");
}

#[test]
fn ink_is_found_in_device_n() {
    let mut file = ShopFile::built_for("pdfx4");
    let inks = array(["Cyan", "Magenta", "Yellow", "Black"].map(Object::from));
    file.draw("/A cs 1 1 1 1 scn 0 0 9 9 re f");
    file.provide(
        "ColorSpace",
        array(["DeviceN".into(), inks, "DeviceCMYK".into()]),
    );

    file.assert_fails_with("too-much-ink");
}

#[test]
fn only_the_colors_of_a_palette_that_are_used_count() {
    let mut file = ShopFile::built_for("pdfx4");
    let colors = Object::string_literal([[0; 4], [153; 4], [255; 4]].concat());
    let mut image = cmyk_image(0);
    image.dict.set(
        "ColorSpace",
        array(["Indexed".into(), "DeviceCMYK".into(), 2.into(), colors]),
    );
    image.dict.set("BitsPerComponent", 2);
    image.set_content(vec![0b0001_1010, 0b0100_1010]);
    file.draw("0.1 0 0 0.1 0 0 cm /A Do");
    file.provide("XObject", image);

    assert_eq!(file.passes("--for pdfx4")["peak_ink_percent"], 240.0);
}

#[test]
fn pdfx1a_allows_no_rgb_in_a_glyph() {
    let mut file = ShopFile::built_for("pdfx1a");
    let glyph = file.document.add_object(Stream::new(
        dictionary! {},
        "9 0 d0 1 0 0 rg 0 0 9 9 re f".into(),
    ));
    file.draw("BT /A 9 Tf (a) Tj ET");
    file.provide(
        "Font",
        dictionary! { "CharProcs" => dictionary! { "a" => glyph } },
    );

    file.assert_fails_with("color-space");
}

#[test]
fn pdfx1a_allows_no_rgb_to_stand_in_for_a_spot_color() {
    let mut file = ShopFile::built_for("pdfx1a");
    file.draw("/A cs 1 scn 0 0 9 9 re f");
    file.provide(
        "ColorSpace",
        array(["Separation", "Gold", "DeviceRGB"].map(Object::from)),
    );

    file.assert_fails_with("color-space");
}

#[test]
fn a_jpeg_2000_image_tells_its_own_colors() {
    let mut file = ShopFile::built_for("pdfx4");
    let keys = dictionary! { "Subtype" => "Image", "Filter" => "JPXDecode" };
    file.draw("/A Do");
    file.provide(
        "XObject",
        Stream::new(keys, b"ihdr\0\0\0\x01\0\0\0\x01\0\x03".to_vec()),
    );

    file.assert_fails_with("color-space");
}

#[test]
fn the_catalog_can_raise_the_version() {
    let mut file = ShopFile::built_for("pdfx1a");
    file.catalog().set("Version", "1.7");

    file.assert_fails_with("pdfx-too-new");
}

#[test]
fn a_shop_may_forbid_crop_marks() {
    let mut file = ShopFile::built_for("pdfx4");
    file.shop = "meinspiel";

    file.assert_fails_with("forbidden-marks");
}

#[test]
fn a_shops_whole_folder_is_checked() {
    let desk = Desk::with(CARDS);

    for shop in ["meinspiel", "game-crafter"] {
        let built = desk.json(&format!("build game --for {shop} -o {shop}"));
        let checked = desk.json(&format!("check {shop} --for {shop} --strict"));

        assert_eq!(list(&checked["files"]).len(), list(&built["files"]).len());
    }
    desk.fails("check game-crafter --for makeplayingcards --strict");
}

#[test]
fn one_bad_file_among_several_fails_them_and_hides_none() {
    let desk = Desk::with(CARDS);
    desk.ok("build game --for pdfx4 -o good.pdf");

    let answer = desk.failure_json("check game.toml good.pdf");

    assert_eq!(answer["files"][0]["passed"], false);
    assert_eq!(answer["files"][1]["passed"], true);
}
