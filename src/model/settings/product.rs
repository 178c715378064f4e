//! The sizes that a shop sells, and which of them a piece is.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, Size};
use crate::input::toml::{Count, Positive, keys, read_with_serde};

/// The resolution of pictures for shops.
pub(super) const DPI: f64 = 300.0;

/// How far a picture may fall short of each edge of its piece: about one pixel.
const PIXEL_ROUNDING: Length = Length::from_mm(0.1);

keys! {
    /// One size that a shop sells.
    #[derive(Clone)]
    pub(crate) struct Product {
        /// What the shop calls it.
        pub name: String,
        /// Its shape, or that it is a board or a mat.
        #[serde(default)]
        pub kind: ProductKind,
        /// As cut.
        size: [Positive; 2],
        /// The whole picture at 300 dpi, with the cut piece in its middle.
        pixels: Option<[Count; 2]>,
    }
}

impl Product {
    /// The size of the product as cut.
    pub fn size(&self) -> Size {
        let [Positive(width), Positive(height)] = self.size;
        Size::new(width, height)
    }

    /// The size of the picture that the shop wants, if it gives that in pixels.
    pub fn picture(&self) -> Option<Size> {
        let [width, height] = self.pixels?;
        Some(Size::new(pixels_to_length(width), pixels_to_length(height)))
    }

    /// Whether a piece of `size` is near enough, either way round.
    pub fn has_size(&self, size: Size) -> bool {
        self.compare(size).difference.fits(self.kind.tolerance())
    }

    /// How far its picture reaches beyond a piece of `size`, if that is its size.
    pub(super) fn picture_margin(&self, size: Size) -> Option<Length> {
        let picture = self.picture().filter(|_| self.has_size(size))?;
        Some((largest_difference(picture, self.size()) + self.compare(size).difference) / 2.0)
    }

    /// The whole picture in pixels, if the shop gives that.
    pub fn pixels(&self) -> Option<[u32; 2]> {
        Some(self.pixels?.map(|Count(count)| count as u32))
    }

    /// Checks that the picture covers the piece.
    pub(super) fn check(&self) -> Result<()> {
        if let Some(picture) = self.picture()
            && !self.size().fits(picture.grown(PIXEL_ROUNDING))
        {
            return Err(too_few_pixels(self));
        }
        Ok(())
    }

    /// Compares the product with a piece of `size`, whichever way round that fits better.
    fn compare(&self, size: Size) -> ProductMatch<'_> {
        let upright = largest_difference(size, self.size());
        let turned = largest_difference(size.turned(), self.size());

        let is_turned = !upright.fits(turned) && self.kind != ProductKind::Triangle;
        ProductMatch {
            product: self,
            is_turned,
            difference: if is_turned { turned } else { upright },
        }
    }
}

// The kinds of piece that shops list sizes for.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum ProductKind {
    #[default]
    Card,
    Hex,
    Circle,
    Triangle,
    Board,
    // A rectangle that a layout may have as a board or as a card.
    Mat,
    // A piece of some other outline, which the shop knows and we do not.
    Shaped,
}

read_with_serde!(ProductKind);

impl ProductKind {
    /// The kind as a layout writes it.
    pub fn word(self) -> &'static str {
        match self {
            ProductKind::Card => "card",
            ProductKind::Hex => "hex",
            ProductKind::Circle => "circle",
            ProductKind::Triangle => "triangle",
            ProductKind::Board => "board",
            ProductKind::Mat => "mat",
            ProductKind::Shaped => "shaped",
        }
    }

    /// Whether a product of this kind can be made of a `piece` of that kind.
    fn takes(self, piece: Option<ProductKind>) -> bool {
        match self {
            ProductKind::Mat => matches!(piece, Some(ProductKind::Card | ProductKind::Board)),
            ProductKind::Shaped => true,
            kind => piece == Some(kind),
        }
    }

    /// By how much a piece's side may differ from that of a product, and still be that product.
    fn tolerance(self) -> Length {
        match self {
            // Shops round the sizes of these, whose sides are never both round numbers.
            ProductKind::Hex | ProductKind::Triangle => Length::from_mm(1.0),
            _ => Length::from_mm(0.25),
        }
    }
}

/// A product, and how a piece matches it.
pub(crate) struct ProductMatch<'a> {
    pub product: &'a Product,
    /// Whether the piece must be given a quarter turn to match.
    pub is_turned: bool,
    /// By how much the piece's width or height is off, whichever is worse.
    difference: Length,
}

/// The one of `products` that a piece of this kind and size is.
pub(super) fn matching(
    products: &[Product],
    kind: Option<ProductKind>,
    size: Size,
) -> Option<ProductMatch<'_>> {
    let fitting = products
        .iter()
        .filter(|product| product.kind.takes(kind) && product.has_size(size));
    best_match(fitting, size)
}

/// The one of `products` to suggest for a piece: the nearest in size of its kind, or else of any.
/// No card stands in for a board.
pub(super) fn nearest(
    products: &[Product],
    kind: Option<ProductKind>,
    size: Size,
) -> Option<&Product> {
    let of_kind = products.iter().filter(|product| Some(product.kind) == kind);
    let others = products.iter().filter(|_| kind != Some(ProductKind::Board));
    let best = best_match(of_kind, size).or_else(|| best_match(others, size))?;
    Some(best.product)
}

fn best_match<'a>(
    products: impl Iterator<Item = &'a Product>,
    size: Size,
) -> Option<ProductMatch<'a>> {
    products
        .map(|product| product.compare(size))
        .min_by(|a, b| a.difference.mm().total_cmp(&b.difference.mm()))
}

/// The difference in width or in height, whichever is greater.
fn largest_difference(a: Size, b: Size) -> Length {
    let across = (a.width - b.width).mm().abs();
    let down = (a.height - b.height).mm().abs();
    Length::from_mm(across.max(down))
}

fn pixels_to_length(Count(pixels): Count) -> Length {
    Length::from_inches(pixels.into()) / DPI
}

fn too_few_pixels(product: &Product) -> Diagnostic {
    let message = format!("\"{}\" has too few pixels for its size", product.name);
    Diagnostic::error(Code::OutOfRange, message)
        .hint("give the whole picture's width and height at 300 dpi, the same way round as size")
}
