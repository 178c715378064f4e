//! The card sizes that a picture or a sheet is compared with.

use crate::base::diagnostics::Report;
use crate::base::length::{Length, Size};
use crate::design::deck::card_sizes;
use crate::design::deck::finished::lying_like;
use crate::input::toml::Reader;
use crate::model::settings::Shop;

/// The sizes that shops sell.
pub(super) fn sold_sizes() -> Vec<Size> {
    let shops = Shop::all(&[], &Reader::default(), &mut Report::default());
    shops
        .iter()
        .flat_map(|shop| shop.products.iter().map(|product| product.size()))
        .collect()
}

/// Such as "poker, 63.5 × 88.9 mm".
pub(super) fn described(size: Size) -> String {
    let is_same = |named: Size| size.is_near(named, Length::from_mm(0.05));
    match card_sizes().find(|&(_, named)| is_same(lying_like(named, size))) {
        Some((name, _)) => format!("{name}, {size}"),
        None => size.to_string(),
    }
}
