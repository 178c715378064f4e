//! A PNG, held against the products of a shop that takes pictures.

use super::facts::{Facts, Unjudged};
use crate::base::diagnostics::{Place, Report, Result};
use crate::base::length::{Length, Size};
use crate::input::world::Bytes;
use crate::model::asset::BitmapFile;
use crate::model::settings::Shop;

/// Gives the facts of the PNG called `name`, and puts what is wrong with it in `report`.
pub(crate) fn check_picture(
    bytes: Bytes,
    name: &str,
    shop: &Shop,
    report: &mut Report,
) -> Result<Facts> {
    let bitmap = BitmapFile::open(bytes, name, &Place::Nowhere)?.bitmap;
    let (width, height) = (bitmap.width, bitmap.height);
    bitmap.pixels()?;

    let length = |pixels: u32| Length::from_inches(f64::from(pixels) / Shop::DPI);
    let cut = Size::new(length(width), length(height)).grown(-shop.bleed.length());
    let is_sold = shop.products.iter().any(|product| match product.pixels() {
        Some(pixels) => pixels == [width, height],
        None => product.has_size(cut),
    });

    if !is_sold && !shop.products.is_empty() {
        report.add(shop.not_sold(
            &format!("without its bleed, a picture of {width} × {height} pixels"),
            None,
            cut,
        ));
    }
    Ok(Facts {
        pixels: Some([width, height]),
        unjudged: [Unjudged::Artwork].into(),
        ..Facts::default()
    })
}
