//! `list`: the layouts, shops, papers and card sizes inside the binary.

use crate::base::diagnostics::{Report, Result};
use crate::base::length::Size;
use crate::design::deck;
use crate::input::built_in::{built_in_file, built_in_layouts};
use crate::input::toml::Reader;
use crate::model::settings::{self, Product, Shop};

/// A built-in layout, and what it is.
pub(crate) struct ListedLayout {
    pub name: &'static str,
    pub description: String,
}

/// A paper or a card size.
pub(crate) struct NamedSize {
    pub name: &'static str,
    pub size: Size,
}

pub(crate) fn layouts() -> Vec<ListedLayout> {
    built_in_layouts()
        .map(|name| ListedLayout {
            name,
            description: description(name),
        })
        .collect()
}

/// The shops that every layout can be built for.
pub(crate) fn preset_shops() -> Vec<Shop> {
    Shop::all(&[], &Reader::default(), &mut Report::default())
}

/// A product, and the name of the shop that sells it.
pub(crate) struct ListedProduct {
    pub shop: String,
    pub product: Product,
}

/// The products of the preset called `name`, or else of all presets.
pub(crate) fn products(name: Option<&str>) -> Result<Vec<ListedProduct>> {
    let mut shops = preset_shops();
    match name {
        Some(name) => shops = vec![Shop::find(&shops, name)?.clone()],
        // A preset that only names its files otherwise sells the same.
        None => shops.dedup_by(|later, earlier| later.source == earlier.source),
    }

    let of_shop = |Shop { name, products, .. }: Shop| {
        products.into_iter().map(move |product| ListedProduct {
            shop: name.clone(),
            product,
        })
    };
    Ok(shops.into_iter().flat_map(of_shop).collect())
}

pub(crate) fn built_in_stock() -> Vec<settings::Stock> {
    settings::Stock::all(&[], &Reader::default(), &mut Report::default())
}

pub(crate) fn papers() -> Vec<NamedSize> {
    settings::papers().map(named_size).collect()
}

pub(crate) fn card_sizes() -> Vec<NamedSize> {
    deck::card_sizes().map(named_size).collect()
}

fn named_size((name, size): (&'static str, Size)) -> NamedSize {
    NamedSize { name, size }
}

/// Each built-in layout opens with a comment that says what it is.
fn description(name: &str) -> String {
    let bytes = built_in_file(&format!("{name}.toml")).unwrap_or_default();
    let text = String::from_utf8_lossy(bytes);

    let first_line = text.lines().next().unwrap_or_default();
    first_line.trim_start_matches(['#', ' ']).to_owned()
}
