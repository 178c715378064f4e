//! The key `product`, which stands for the size and shape of something that a shop sells.

use super::tree::entries_under;
use crate::base::diagnostics::{Code, Diagnostic, Error, Place, Report, Result};
use crate::base::length::{Length, Size};
use crate::input::toml::{Entry, Located, Node, Reader, Value, normalize};
use crate::model::piece::PieceKind;
use crate::model::settings::{Product, ProductKind, Shop, find_product};

/// A component's `table` with the keys that its product stands for, if it names one.
pub(super) fn with_keys_of_product(
    table: &Node,
    kind: PieceKind,
    root: &Node,
    reader: &Reader,
) -> Result<Node, Error> {
    let Some(node) = table.get("product").filter(|_| kind != PieceKind::Box) else {
        return Ok(table.clone());
    };
    let written: Located<String> = reader.read(node)?;
    let place = &written.place;

    // Any mistake in the shops is reported where the print settings are read.
    let shops = Shop::all(entries_under(root, "shop"), reader, &mut Report::default());
    let (name, wants_landscape) = split_orientation(&written);
    let product = find_product(name, &shops).map_err(|error| error.at(place))?;

    let mut size = product.size();
    if wants_landscape.is_some_and(|wanted| wanted != (size.width > size.height)) {
        if product.kind == ProductKind::Triangle {
            return Err(turned_triangle().at(place).into());
        }
        size = size.turned();
    }
    let keys = match kind {
        PieceKind::Board => board_keys(product, size, place).map_err(|error| error.at(place))?,
        _ if product.kind == ProductKind::Board => return Err(is_board(product).at(place).into()),
        _ => deck_keys(product, size, place),
    };

    let mut entries = table.entries().to_vec();
    for (key, node) in keys {
        if let Some(given) = table.entries().iter().find(|given| *given.key == *key) {
            return Err(decided_by_product(given).into());
        }
        entries.push(Entry {
            key: key.into(),
            place: place.clone(),
            node,
        });
    }
    Ok(Node::table(entries, &table.place))
}

/// The name without a last word "landscape" or "portrait", and whether that is the former.
fn split_orientation(text: &str) -> (&str, Option<bool>) {
    let (name, last_word) = text.trim().rsplit_once(' ').unwrap_or_default();
    match normalize(last_word).as_str() {
        "landscape" => (name, Some(true)),
        "portrait" => (name, Some(false)),
        _ => (text, None),
    }
}

fn board_keys(product: &Product, size: Size, place: &Place) -> Result<Vec<(&'static str, Node)>> {
    if !matches!(product.kind, ProductKind::Board | ProductKind::Mat) {
        let message = format!("\"{}\" is not a board or a rectangular mat", product.name);
        return Err(Diagnostic::error(Code::NotSold, message)
            .hint("describe it in a [deck.NAME] or [tokens.NAME]"));
    }
    Ok(vec![
        ("width", length(size.width, place)),
        ("height", length(size.height, place)),
    ])
}

fn deck_keys(product: &Product, size: Size, place: &Place) -> Vec<(&'static str, Node)> {
    let sides = Node {
        value: Value::List(vec![length(size.width, place), length(size.height, place)].into()),
        place: place.clone(),
    };
    let mut keys = vec![("size", sides)];

    if matches!(
        product.kind,
        ProductKind::Hex | ProductKind::Circle | ProductKind::Triangle
    ) {
        keys.push(("shape", text(product.kind.word(), place)));
    }
    if product.kind == ProductKind::Hex {
        let top = if size.width > size.height {
            "flat"
        } else {
            "pointy"
        };
        keys.push(("top", text(top, place)));
    }
    keys
}

fn length(length: Length, place: &Place) -> Node {
    text(&format!("{}mm", length.mm()), place)
}

fn text(text: &str, place: &Place) -> Node {
    Node {
        value: Value::Data(text.into()),
        place: place.clone(),
    }
}

fn turned_triangle() -> Diagnostic {
    Diagnostic::error(
        Code::NotSold,
        "a triangle always points up, and cannot be turned",
    )
    .hint("leave out the last word")
}

fn is_board(product: &Product) -> Diagnostic {
    Diagnostic::error(Code::NotSold, format!("\"{}\" is a board", product.name))
        .hint("describe it in a [board.NAME]")
}

fn decided_by_product(given: &Entry) -> Diagnostic {
    let message = format!("\"{}\" is decided by product", given.key);
    Diagnostic::error(Code::ConflictingKeys, message)
        .at(&given.place)
        .hint("keep one of the two; a last word \"landscape\" or \"portrait\" turns a product")
}
