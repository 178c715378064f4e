//! The ways in which a PNG or JPEG states its size, and the bleed that its size tells of.

use image::ImageFormat;

use crate::pixels::{halves, picture};
use crate::support::{Desk, assert_near, assert_says, component_size, list, texts_of};

/// The pixels of `halves`.
const WIDTH: f64 = 128.0;
const HEIGHT: f64 = 64.0;

const JFIF_NO_UNIT: u8 = 0;
const JFIF_INCH: u8 = 1;
const JFIF_CENTIMETRE: u8 = 2;
const TIFF_INCH: u16 = 2;
const TIFF_CENTIMETRE: u16 = 3;
const UPRIGHT: u16 = 1;
const QUARTER_TURN: u16 = 6;

/// A picture file to which statements are added.
struct File(Vec<u8>);

impl File {
    /// Its JFIF header says no more than that the pixels are square.
    fn jpeg() -> File {
        File(halves(ImageFormat::Jpeg))
    }

    fn png() -> File {
        File(halves(ImageFormat::Png))
    }

    fn with_jfif(mut self, unit: u8, across: u16, down: u16) -> File {
        assert_eq!(&self.0[6..11], b"JFIF\0");
        self.0[13] = unit;
        self.0[14..16].copy_from_slice(&across.to_be_bytes());
        self.0[16..18].copy_from_slice(&down.to_be_bytes());
        self
    }

    fn with_segment(mut self, marker: u8, name: &str, data: &[u8]) -> File {
        const END_OF_JFIF: usize = 20;

        let length = (2 + name.len() + data.len()) as u16;
        let segment = [
            &[0xff, marker],
            &length.to_be_bytes(),
            name.as_bytes(),
            data,
        ]
        .concat();
        self.0.splice(END_OF_JFIF..END_OF_JFIF, segment);
        self
    }

    fn with_exif(self, exif: &[u8]) -> File {
        self.with_segment(0xe1, "Exif\0\0", exif)
    }

    fn with_xmp(self, descriptions: &str) -> File {
        let name = "http://ns.adobe.com/xap/1.0/\0";
        self.with_segment(0xe1, name, xmp(descriptions).as_bytes())
    }

    /// Adds a chunk to a PNG, before its pixels.
    fn with_chunk(mut self, kind: &str, data: &[u8]) -> File {
        const END_OF_HEADER: usize = 33;

        self.0
            .splice(END_OF_HEADER..END_OF_HEADER, chunk(kind, data));
        self
    }

    /// Adds a chunk to a PNG, after its pixels.
    fn with_late_chunk(mut self, kind: &str, data: &[u8]) -> File {
        let last_chunk = self.0.len() - chunk("IEND", &[]).len();
        self.0.splice(last_chunk..last_chunk, chunk(kind, data));
        self
    }

    /// A desk on which the file is called `a`, and fills a card.
    fn desk(&self) -> Desk {
        let desk = Desk::with("deck.d.front = [{ kind = 'image', file = 'a' }]");
        desk.write("a", &self.0);
        desk
    }

    /// Checks that `tile` gives it the size of so many pixels to the inch, with no warning.
    #[track_caller]
    fn assert_dpi(&self, across: f64, down: f64) {
        let answer = self.desk().json("tile a --strict");
        let expected = [WIDTH / across * 25.4, HEIGHT / down * 25.4];
        assert_near(&component_size(&answer), &expected, 0.001);
    }
}

fn chunk(kind: &str, data: &[u8]) -> Vec<u8> {
    let body = [kind.as_bytes(), data].concat();
    let mut checksum = flate2::Crc::new();
    checksum.update(&body);

    let length = (data.len() as u32).to_be_bytes();
    [&length[..], &body, &checksum.sum().to_be_bytes()].concat()
}

fn phys(across: u32, down: u32, unit: u8) -> Vec<u8> {
    [&across.to_be_bytes()[..], &down.to_be_bytes(), &[unit]].concat()
}

/// Exif data of four entries, with the two fractions after them.
fn exif(across: u32, down: u32, unit: u16, orientation: u16) -> Vec<u8> {
    const SHORT: u16 = 3;
    const RATIONAL: u16 = 5;
    const FIRST_FRACTION: u32 = 62;

    let mut data = b"II*\0\x08\0\0\0\x04\0".to_vec();
    for (tag, kind, value) in [
        (0x112_u16, SHORT, u32::from(orientation)),
        (0x11a, RATIONAL, FIRST_FRACTION),
        (0x11b, RATIONAL, FIRST_FRACTION + 8),
        (0x128, SHORT, u32::from(unit)),
    ] {
        data.extend(tag.to_le_bytes());
        data.extend(kind.to_le_bytes());
        data.extend(1_u32.to_le_bytes());
        data.extend(value.to_le_bytes());
    }

    let no_thumbnail = 0;
    for number in [no_thumbnail, across, 1, down, 1] {
        data.extend(number.to_le_bytes());
    }
    data
}

fn xmp(descriptions: &str) -> String {
    format!("<x:xmpmeta><rdf:RDF>{descriptions}</rdf:RDF></x:xmpmeta>")
}

#[test]
fn jfif_gives_each_axis_in_inches_or_centimetres() {
    let in_inches = File::jpeg().with_jfif(JFIF_INCH, 50, 20);
    let in_centimetres = File::jpeg().with_jfif(JFIF_CENTIMETRE, 10, 20);

    in_inches.assert_dpi(50.0, 20.0);
    in_centimetres.assert_dpi(25.4, 50.8);
}

#[test]
fn phys_gives_each_axis() {
    let file = File::png().with_chunk("pHYs", &phys(1000, 2000, 1));
    file.assert_dpi(25.4, 50.8);
}

#[test]
fn exif_gives_each_axis_in_inches_or_centimetres() {
    let in_inches = File::jpeg().with_exif(&exif(50, 20, TIFF_INCH, UPRIGHT));
    let in_centimetres = File::jpeg().with_exif(&exif(10, 20, TIFF_CENTIMETRE, UPRIGHT));

    in_inches.assert_dpi(50.0, 20.0);
    in_centimetres.assert_dpi(25.4, 50.8);
}

#[test]
fn exif_may_stand_before_or_after_the_pixels_of_a_png() {
    let data = exif(50, 20, TIFF_INCH, UPRIGHT);

    File::png().with_chunk("eXIf", &data).assert_dpi(50.0, 20.0);
    File::png()
        .with_late_chunk("eXIf", &data)
        .assert_dpi(50.0, 20.0);
}

#[test]
fn photoshop_gives_inches_whichever_unit_it_shows() {
    let odd_resource = b"8BIM\x04\x04\x02ab\0\0\0\0\x01x\0";
    let resolution = b"8BIM\x03\xed\0\0\0\0\0\x10\0\x32\x80\0\0\x02\0\x02\0\x14\0\0\0\x02\0\x02";
    let resources = [&odd_resource[..], resolution].concat();

    let file = File::jpeg().with_segment(0xed, "Photoshop 3.0\0", &resources);
    file.assert_dpi(50.5, 20.0);
}

#[test]
fn xmp_gives_each_axis_in_attributes_or_elements() {
    let attributes = "<rdf:Description tiff:XResolution='500/10' tiff:YResolution='20/1'/>";
    let elements = "<rdf:Description>
        <tiff:XResolution>10</tiff:XResolution>
        <tiff:YResolution>20/1</tiff:YResolution>
        <tiff:ResolutionUnit>3</tiff:ResolutionUnit>
    </rdf:Description>";
    let text = format!("XML:com.adobe.xmp\0\0\0\0\0{}", xmp(elements));

    File::jpeg().with_xmp(attributes).assert_dpi(50.0, 20.0);
    File::png()
        .with_chunk("iTXt", text.as_bytes())
        .assert_dpi(25.4, 50.8);
}

#[test]
fn xmp_about_a_picture_that_went_into_this_one_does_not_count() {
    let file = File::jpeg().with_xmp(
        "<rdf:Description tiff:XResolution='50'>
            <xmpMM:Pantry><rdf:Description tiff:XResolution='20'/></xmpMM:Pantry>
        </rdf:Description>",
    );
    file.assert_dpi(50.0, 50.0);
}

#[test]
fn the_axes_turn_with_the_picture() {
    let file = File::jpeg().with_exif(&exif(50, 20, TIFF_INCH, QUARTER_TURN));

    let expected = [HEIGHT / 20.0 * 25.4, WIDTH / 50.0 * 25.4];
    assert_near(
        &component_size(&file.desk().json("tile a")),
        &expected,
        0.001,
    );
}

#[test]
fn figures_without_a_unit_give_proportions_but_no_size() {
    for file in [
        File::jpeg().with_jfif(JFIF_NO_UNIT, 2, 1),
        File::png().with_chunk("pHYs", &phys(2, 1, 0)),
    ] {
        let desk = file.desk();
        assert_says(&desk.fails("tile a"), &["does not say how large"]);

        let answer = desk.json("tile a --width 100mm");
        assert_near(&component_size(&answer), &[100.0, 100.0], 0.001);
        assert_eq!(texts_of(&answer["notes"], "code"), ["oblong-pixels"]);
    }
}

#[test]
fn a_figure_of_zero_says_nothing() {
    let file = File::jpeg().with_exif(&exif(0, 0, TIFF_INCH, UPRIGHT));

    assert_says(&file.desk().fails("tile a"), &["does not say how large"]);
    file.with_jfif(JFIF_INCH, 50, 0).assert_dpi(50.0, 50.0);
}

#[test]
fn the_72_of_a_camera_is_no_size() {
    let file = File::jpeg().with_exif(&exif(72, 72, TIFF_INCH, UPRIGHT));

    assert_says(&file.desk().fails("tile a"), &["says 72", "--width"]);
    file.with_jfif(JFIF_INCH, 50, 50).assert_dpi(50.0, 50.0);
}

#[test]
fn a_rounded_figure_gives_way_to_the_exact_one() {
    let file = File::jpeg()
        .with_jfif(JFIF_CENTIMETRE, 20, 20)
        .with_exif(&exif(50, 50, TIFF_INCH, UPRIGHT));

    file.assert_dpi(50.0, 50.0);
}

fn desk_with_two_sizes() -> Desk {
    File::jpeg()
        .with_jfif(JFIF_INCH, 32, 32)
        .with_exif(&exif(64, 64, TIFF_INCH, UPRIGHT))
        .desk()
}

#[test]
fn two_sizes_that_disagree_are_both_named() {
    let desk = desk_with_two_sizes();

    assert_eq!(component_size(&desk.json("tile a")), [101.6, 50.8]);
    assert_says(
        &desk.fails("tile a --strict"),
        &["two sizes", "101.6 × 50.8 mm", "50.8 × 25.4 mm"],
    );
}

#[test]
fn two_sizes_do_not_matter_where_neither_is_used() {
    let desk = desk_with_two_sizes();

    assert!(list(&desk.json("tile a --width 9cm")["warnings"]).is_empty());
    assert!(desk.warnings("game").is_empty());
}

/// The notes on a deck of this `size`, whose image has so many pixels and the further `keys`.
fn bleed_notes(size: &str, [width, height]: [u32; 2], keys: &str) -> Vec<String> {
    let desk = Desk::with(&format!(
        "[deck.d]
        size = {size}
        front = [{{ kind = 'image', file = 'a.png', {keys} }}]"
    ));
    let plain = picture(ImageFormat::Png, width, height, |_, _| [9, 9, 9, 255]);
    desk.write("a.png", plain);

    texts_of(&desk.json("info game --strict")["notes"], "message")
}

#[test]
fn an_image_of_a_piece_with_a_usual_bleed_gets_a_note() {
    for (size, pixels, bleed) in [
        ("'poker'", [825, 1125], "0.125in"),
        ("'poker'", [822, 1122], "0.12in"),
        ("['63mm', '88mm']", [825, 1125], "0.125in"),
        ("['44mm', '68mm']", [591, 874], "3mm"),
        ("'1in'", [375, 375], "0.125in"),
    ] {
        let notes = bleed_notes(size, pixels, "");
        assert_says(
            &notes.concat(),
            &[&format!("seems to hold {bleed} of bleed")],
        );
    }
}

#[test]
fn other_images_get_no_note_on_bleed() {
    for (size, pixels, keys) in [
        ("'poker'", [750, 1050], ""),
        ("'poker'", [600, 800], ""),
        ("'20mm'", [300, 300], ""),
        ("'poker'", [825, 1125], "own-bleed = '0.125in'"),
        ("'poker'", [825, 1125], "own-bleed = '0mm'"),
        ("'poker'", [825, 1125], "width = '30mm'"),
    ] {
        let notes = bleed_notes(size, pixels, keys);
        assert!(notes.is_empty(), "{pixels:?} {keys}: {notes:?}");
    }
}
