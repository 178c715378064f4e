//! The room that a board is to fit in.

use crate::base::diagnostics::{Code, Diagnostic, Result, listed};
use crate::base::length::{Length, Size};
use crate::design::layout::Layout;
use crate::model::settings::{Product, ProductKind, Shop, find_product, papers};

/// The room that a board is to fit in.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Room<'a> {
    /// At most this many sheets, with the layout's print settings.
    Sheets(usize),
    /// At most this width and height.
    Size(Size),
    /// A size such as `500mmx400mm`, a paper such as `A3`, or a shop's board such as
    /// `game-crafter:quad-fold`.
    Within(&'a str),
}

/// How large a board may be.
#[derive(Clone, Copy)]
pub(super) enum MeasuredRoom {
    /// At most this many sheets, with the layout's print settings.
    Sheets(usize),
    /// A size, just as it is given.
    Size(Size),
    /// A paper, either way round.
    Paper(Size),
    /// A shop's board, either way round. The cells keep `safe_margin` from its edge.
    Product { size: Size, safe_margin: Length },
}

impl MeasuredRoom {
    pub fn new(request: Room, layout: &Layout) -> Result<MeasuredRoom> {
        let text = match request {
            Room::Sheets(count) => return Ok(MeasuredRoom::Sheets(count)),
            Room::Size(size) => return Ok(MeasuredRoom::Size(size)),
            Room::Within(text) => text,
        };

        if let Some(size) = layout.reader.size(text)? {
            return Ok(MeasuredRoom::Size(size));
        }
        if let Some((_, paper)) = papers().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
            return Ok(MeasuredRoom::Paper(paper));
        }
        shop_board(text, &layout.shops())
    }

    /// Whether cells can be fitted on a board whose `width` and `height` fix it at `size`.
    pub fn allows_fixed_size(self, size: Size) -> bool {
        match self {
            // The number of sheets would be the same whatever the cells.
            MeasuredRoom::Sheets(_) => false,
            MeasuredRoom::Size(room) => size.fits(room),
            MeasuredRoom::Paper(paper) => fits_either_way(size, paper),
            // The board's size is replaced by the product's.
            MeasuredRoom::Product { .. } => true,
        }
    }
}

pub(super) fn fits_either_way(size: Size, room: Size) -> bool {
    size.fits(room) || size.fits(room.turned())
}

/// Reads `SHOP:BOARD`. The start of a board's name is enough, if no other starts so,
/// or no other that folds.
fn shop_board(text: &str, shops: &[Shop]) -> Result<MeasuredRoom> {
    let (shop_name, board_name) = text.split_once(':').unwrap_or((text, ""));
    let shop = Shop::find(shops, shop_name).map_err(|error| {
        error.hint("or give a paper, as in --within A3, or a size, as in --within 500mmx500mm")
    })?;

    let boards: Vec<&Product> = shop
        .products
        .iter()
        .filter(|product| product.kind == ProductKind::Board)
        .collect();
    if boards.is_empty() {
        return Err(no_boards(shop_name));
    }

    let mut named = boards.clone();
    named.retain(|board| {
        board
            .name
            .replace(' ', "-")
            .starts_with(&board_name.replace(' ', "-"))
    });
    if named.len() > 1 && !board_name.is_empty() {
        named.retain(|board| board.name.contains("-fold"));
    }
    if let Ok(product) = find_product(text, shops) {
        named = vec![product];
    }

    match named[..] {
        [board] => Ok(MeasuredRoom::Product {
            size: board.size(),
            safe_margin: shop.safe.length(),
        }),
        _ => Err(which_board(shop_name, &boards)),
    }
}

fn no_boards(shop_name: &str) -> Diagnostic {
    let message = format!("we know no board sizes of {shop_name}");
    Diagnostic::error(Code::NotSold, message).hint("give a size, as in 500mmx500mm")
}

fn which_board(shop_name: &str, boards: &[&Product]) -> Diagnostic {
    let choices = boards.iter().map(|board| {
        let short_name = board.name.trim_end_matches(" board").replace(' ', "-");
        format!("{shop_name}:{short_name} ({})", board.size())
    });

    let message = format!("say which of {shop_name}'s boards is meant");
    Diagnostic::error(Code::UnknownName, message).hint(format!("use {}", listed(choices, "or")))
}
