//! The messages about what is wrong with a piece.

use crate::base::diagnostics::{Code, Diagnostic, Severity};
use crate::base::length::{Length, rounded};
use crate::model::asset::Bitmap;
use crate::model::settings::Shop;

/// Whether two messages tell of the same fault of the same element. Their words may differ, as the
/// text on each card does, but every coarse picture is a fault of its own.
pub(super) fn is_same_fault(first: &Diagnostic, second: &Diagnostic) -> bool {
    first.code() == second.code()
        && first.severity() == second.severity()
        && first.place() == second.place()
        && (first.kind() != Code::LowResolution || first.message() == second.message())
}

pub(super) fn low_resolution(bitmap: &Bitmap, ppi: f64, severity: Severity) -> Diagnostic {
    let name = match &bitmap.source {
        Some(source) => source.name.as_str(),
        None => "a picture",
    };
    let message = format!("{name} has {ppi:.0} pixels to the inch at this size");

    let needed = |pixels: u32| (f64::from(pixels) * Shop::DPI / ppi).round();
    let width = needed(bitmap.width);
    let height = needed(bitmap.height);
    let hint = format!("use a picture of {width} × {height} pixels, or print it smaller");

    Diagnostic::error(Code::LowResolution, message)
        .with_severity(severity)
        .hint(hint)
}

pub(super) fn hairline(width: Length, least_width: Length, is_shrunk: bool) -> Diagnostic {
    let message = format!("a line of {} pt may not print", points(width));
    let warning = Diagnostic::warning(Code::Hairline, message)
        .hint(format!("make it {} pt or wider", points(least_width)));

    if is_shrunk {
        return warning
            .note("it belongs to something that is scaled, such as a placed board or a drawing");
    }
    warning
}

/// `total` and `limit` are in percent.
pub(super) fn too_much_ink(total: f32, limit: f32, shop: &Shop) -> Diagnostic {
    let message = format!(
        "a colour has {total}% ink, and {} takes {limit}%",
        shop.name
    );
    Diagnostic::error(Code::TooMuchInk, message).hint("lower its cyan, magenta and yellow")
}

pub(super) fn text_outside_safe_zone(excerpt: &str, shop: &Shop) -> Diagnostic {
    let message = format!("\"{excerpt}\" lies outside the safe zone");
    Diagnostic::warning(Code::UnsafeText, message).hint(safe_zone_hint(shop))
}

pub(super) fn text_over_cut(excerpt: &str, shop: &Shop) -> Diagnostic {
    let message = format!("\"{excerpt}\" runs over the cut");
    Diagnostic::error(Code::UnsafeText, message).hint(safe_zone_hint(shop))
}

pub(super) fn tiny_text(excerpt: &str, size: Length, least_size: Length) -> Diagnostic {
    let message = format!("\"{excerpt}\" is only {} pt", points(size));
    Diagnostic::warning(Code::TinyText, message)
        .hint(format!("use {} pt or more", points(least_size)))
}

pub(super) fn multi_ink_text(excerpt: &str, size: Length) -> Diagnostic {
    let size = points(size);

    let message = format!("\"{excerpt}\" is {size} pt in white or in several inks, and may blur");
    Diagnostic::warning(Code::MultiInkText, message).hint("make it black or grey, or 8 pt or more")
}

pub(super) fn short_bleed(bleed: Length) -> Diagnostic {
    let message = "this reaches the cut, but not the edge of the bleed";
    Diagnostic::warning(Code::ShortBleed, message).hint(format!(
        "run it {bleed} past the edge, or keep it well inside"
    ))
}

fn safe_zone_hint(shop: &Shop) -> String {
    let margin = shop.safe_margin();
    format!("keep text {margin} inside the edge; --proof draws that line")
}

/// A length in points, as exact as a message gives it.
fn points(length: Length) -> f64 {
    rounded(length.points(), 2)
}
