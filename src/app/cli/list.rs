//! `list`.

use serde_json::{Value, json};

use super::args::{List, Listing};
use super::summary::mm;
use super::{Outcome, terminal};
use crate::base::diagnostics::Report;
use crate::base::length::Size;
use crate::design::deck::card_sizes;
use crate::input::built_in::built_in_file;
use crate::input::built_in::built_in_layouts;
use crate::input::toml::Reader;
use crate::model::settings::{Confirmed, Shop, papers};

pub(super) fn list(args: &List) -> Outcome {
    let (rows, values): (Vec<Vec<String>>, Vec<Value>) = match args.what {
        Listing::Layouts => built_in_layouts()
            .map(|name| {
                (
                    vec![name.into(), about(name)],
                    json!({ "name": name, "description": about(name) }),
                )
            })
            .unzip(),
        Listing::Shops => Shop::all(&[], &Reader::default(), &mut Report::default())
            .iter()
            .map(shop)
            .unzip(),
        Listing::Papers => papers().map(sized).unzip(),
        Listing::Sizes => card_sizes().map(sized).unzip(),
    };
    let caveat = if matches!(args.what, Listing::Shops) {
        "\nNo file has been sent to any of these shops. Check a shop's own page before you order."
    } else {
        ""
    };
    if args.json {
        terminal::json(&values)
    } else {
        terminal::say(&(terminal::table(&rows) + caveat))
    }
}

fn shop(shop: &Shop) -> (Vec<String>, Value) {
    let (word, words) = match shop.confirmed {
        Confirmed::Own => ("own", "from its own pages"),
        Confirmed::Quoted => ("quoted", "quoted by others"),
        Confirmed::No => ("no", "no shop's figures"),
    };
    let value = json!({
        "name": shop.name, "description": shop.description, "format": shop.format.word(),
        "bleed_mm": mm(shop.bleed.0), "safe_mm": mm(shop.safe.0), "source": shop.source, "confirmed": word,
    });
    (
        vec![
            shop.name.clone(),
            shop.format.name().into(),
            format!("{words}: {}", shop.source),
        ],
        value,
    )
}

fn sized((name, size): (&str, Size)) -> (Vec<String>, Value) {
    (
        vec![name.into(), size.to_string()],
        json!({ "name": name, "width_mm": mm(size.width), "height_mm": mm(size.height) }),
    )
}

/// Each built-in layout opens with a comment that says what it is.
fn about(name: &str) -> String {
    let text = String::from_utf8_lossy(built_in_file(&format!("{name}.toml")).unwrap_or_default());
    text.lines()
        .next()
        .unwrap_or_default()
        .trim_start_matches(['#', ' '])
        .to_owned()
}
