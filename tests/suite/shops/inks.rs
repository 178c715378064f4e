//! Colours and images turned into the four inks.

use image::ImageFormat;
use moxcms::{ColorProfile, curve_from_gamma};

use super::card::card;
use crate::pixels::picture;
use crate::reader::{Path, Pdf, sides};
use crate::support::{Desk, assert_near, project, read_text};

/// The first image's inks in percent, pixel by pixel.
fn image_inks(pdf: &Pdf) -> Vec<Vec<f64>> {
    let mut pixels = Vec::new();
    for levels in pdf.cmyk_samples().chunks(4) {
        pixels.push(levels.iter().map(|&ink| f64::from(ink) / 2.55).collect());
    }
    pixels
}

/// A path's inks in percent.
fn path_inks(path: &Path) -> Vec<f64> {
    path.color.iter().map(|ink| ink * 100.0).collect()
}

/// A colour, and the inks in percent that Little CMS gives for it.
struct Swatch {
    rgb: [u8; 3],
    inks: Vec<f64>,
}

fn little_cms_swatches(profile: &str) -> Vec<Swatch> {
    let table = read_text(&project("tests/little-cms.txt"));

    let mut swatches = Vec::new();
    for row in table.lines().filter_map(|line| line.strip_prefix(profile)) {
        let words = row.split_whitespace();
        let numbers: Vec<f64> = words.map(|word| word.parse().unwrap()).collect();
        swatches.push(Swatch {
            rgb: [numbers[0] as u8, numbers[1] as u8, numbers[2] as u8],
            inks: numbers[3..].to_vec(),
        });
    }
    swatches
}

/// A card with a fill for each swatch, and an image with a column for each.
fn swatch_card(swatches: &[Swatch]) -> Desk {
    let mut elements = String::new();
    for swatch in swatches {
        let [red, green, blue] = swatch.rgb;
        elements += &format!("{{ kind = 'rect', fill = 'rgb({red}, {green}, {blue})' }},");
    }
    elements += "{ kind = 'image', file = 'a.png', x = '9mm', y = '9mm', width = '0.5mm' }";

    let image = picture(ImageFormat::Png, swatches.len() as u32, 2, |x, _| {
        let [red, green, blue] = swatches[x as usize].rgb;
        [red, green, blue, 255]
    });

    let desk = card(&elements);
    desk.write("a.png", image);
    desk
}

#[test]
fn colours_are_converted_as_little_cms_converts_them() {
    for (profile, shop) in [("fogra39", "pdfx4"), ("swop", "drivethrucards")] {
        let swatches = little_cms_swatches(profile);
        assert!(swatches.len() > 9);

        let pdf = swatch_card(&swatches).pdf(&format!("game --for {shop}"));

        let fills = &pdf.pages.last().unwrap().paths;
        let pixels = image_inks(&pdf);
        for (index, swatch) in swatches.iter().enumerate() {
            assert_near(&path_inks(&fills[index]), &swatch.inks, 4.0);
            assert_near(&pixels[index], &swatch.inks, 4.0);
        }
    }
}

#[test]
fn dark_art_keeps_its_shadows_within_the_ink_limit() {
    let desk = card("{ kind = 'image', file = 'a.png', x = '9mm', y = '9mm', width = '0.4mm' }");
    let five_dark_greys = picture(ImageFormat::Png, 5, 2, |x, _| {
        let level = x as u8 * 8;
        [level, level, level, 255]
    });
    desk.write("a.png", five_dark_greys);

    let pixels = image_inks(&desk.pdf("game --for drivethrucards"));

    for pair in pixels[..5].windows(2) {
        assert_ne!(pair[0], pair[1]);
    }
    for inks in &pixels {
        assert!(inks.iter().sum::<f64>() <= 240.0, "{inks:?}");
    }
}

/// The inks, from 0 to 1, of a card that is filled with `color` for DriveThruCards.
fn inks_of_fill(color: &str) -> Vec<f64> {
    let desk = card(&format!("{{ kind = 'rect', fill = '{color}' }}"));
    let pdf = desk.pdf("game --for drivethrucards");

    // This shop wants the back first.
    pdf.pages[1].paths[0].color.clone()
}

#[test]
fn a_black_area_is_the_shops_rich_black() {
    assert_near(&inks_of_fill("black"), &[0.6, 0.4, 0.4, 1.0], 1e-4);
}

#[test]
fn given_inks_pass_through() {
    let inks = inks_of_fill("cmyk(10, 20, 30, 40)");

    assert_near(&inks, &[0.1, 0.2, 0.3, 0.4], 1e-4);
}

/// A grey PNG file of 2 × 2 pixels, whose profile says that `level` is linear light.
fn linear_grey_png(level: u8) -> Vec<u8> {
    let mut profile = ColorProfile::new_srgb();
    profile.cicp = None;
    profile.red_trc = Some(curve_from_gamma(1.0));
    profile.green_trc = Some(curve_from_gamma(1.0));
    profile.blue_trc = Some(curve_from_gamma(1.0));

    let mut info = png::Info::with_size(2, 2);
    info.color_type = png::ColorType::Rgb;
    info.icc_profile = Some(profile.encode().unwrap().into());

    let mut bytes = Vec::new();
    let encoder = png::Encoder::with_info(&mut bytes, info).unwrap();
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(&[level; 12]).unwrap();
    writer.finish().unwrap();
    bytes
}

#[test]
fn a_profile_in_an_image_is_respected() {
    let desk = card(
        "
        { kind = 'rect', fill = 'gray' },
        { kind = 'image', file = 'a.png', x = '9mm', y = '9mm', size = '0.1mm' },
        ",
    );
    // Linear light at 55 of 255 is sRGB's 128, which is the colour "gray".
    desk.write("a.png", linear_grey_png(55));

    let pdf = desk.pdf("game --for pdfx4");

    let gray = path_inks(&pdf.pages[0].paths[0]);
    assert_near(&image_inks(&pdf)[0], &gray, 3.0);
}

/// A cyan card with text over a white image. The image is half clear on the left, and wholly clear
/// on the right.
fn veiled_card() -> Desk {
    let desk = card(
        "
        { kind = 'rect', fill = 'cmyk(100, 0, 0, 0)' },
        { kind = 'image', file = 'a.png', x = '10mm', y = '10mm', size = '10mm' },
        { kind = 'text', text = 'Above', x = '10mm', y = '12mm' },
        ",
    );
    let veil = picture(ImageFormat::Png, 120, 120, |x, _| match x {
        0..60 => [255, 255, 255, 128],
        _ => [255, 255, 255, 0],
    });

    desk.write("a.png", veil);
    desk
}

#[test]
fn pdfx4_keeps_the_mask_of_an_image() {
    assert_eq!(veiled_card().pdf("game --for pdfx4").stored_images(), 2);
}

#[test]
fn pdfx1a_flattens_only_under_transparency_and_keeps_the_text_above() {
    let pdf = veiled_card().pdf("game --for pdfx1a");

    let page = &pdf.pages[0];
    assert_eq!(page.text(), "Above");
    assert_eq!(page.images.len(), 1);

    let flattened = page.on_piece(page.images[0]);
    assert_near(&sides(flattened), &[10.0, 10.0, 20.0, 20.0], 0.1);

    let pixels = image_inks(&pdf);
    let width = pixels.len().isqrt();
    let row = &pixels[width * 20..];
    assert_near(&row[width / 4], &[50.0, 0.0, 0.0, 0.0], 1.0);
    assert_near(&row[width * 3 / 4], &[100.0, 0.0, 0.0, 0.0], 1.0);
}
