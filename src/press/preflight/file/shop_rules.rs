//! What is wrong for one shop.

use super::boxes::PageBoxes;
use super::facts::{Facts, InkCoverage};
use crate::base::diagnostics::{Code, Diagnostic, Report};
use crate::base::length::{Length, Size};
use crate::design::deck::card_sizes;
use crate::geometry::plane::shrunk;
use crate::model::settings::{Forbidden, Format, PageOrder, Shop, papers};

/// Each rule gives its message if the file breaks it.
const RULES: [fn(&Facts, &Shop) -> Option<Diagnostic>; 9] = [
    ink_is_within_limit,
    colors_are_cmyk,
    transparency_is_flattened,
    text_is_outlined,
    pages_have_bleed,
    pages_come_in_pairs,
    sizes_are_sold,
    has_no_forbidden_marks,
    has_no_forbidden_die_line,
];

pub(super) fn check(facts: &Facts, shop: &Shop, report: &mut Report) {
    if !shop.format.is_pdf() {
        let message = format!("{} takes {} files, not PDF", shop.name, shop.format.name());
        report.add(needs_rebuilding(Code::WrongFormat, message, shop));
        return;
    }

    report.extend(RULES.iter().filter_map(|rule| rule(facts, shop)));
}

fn ink_is_within_limit(facts: &Facts, shop: &Shop) -> Option<Diagnostic> {
    let limit = shop.ink_limit();
    let InkCoverage { percent, page } = facts
        .heaviest_ink
        .filter(|ink| ink.percent.round() > limit)?;

    let message = format!(
        "page {page} has {percent:.0}% ink, and {} takes {limit}%",
        shop.name
    );
    Some(needs_rebuilding(Code::TooMuchInk, message, shop))
}

/// For a shop that takes PDF/X, the standard's own rules say which colour spaces are allowed.
fn colors_are_cmyk(facts: &Facts, shop: &Shop) -> Option<Diagnostic> {
    if shop.format != Format::Pdf {
        return None;
    }
    let (space, page) = facts
        .color_spaces
        .iter()
        .find(|(space, _)| space.contains("RGB"))?;

    let message = format!("page {page} uses {space}, and {} takes CMYK", shop.name);
    Some(needs_rebuilding(Code::ColorSpace, message, shop))
}

/// For a shop that takes PDF/X-1a, the standard's own rules forbid transparency.
fn transparency_is_flattened(facts: &Facts, shop: &Shop) -> Option<Diagnostic> {
    if !shop.flattens() || shop.format == Format::PdfX1a {
        return None;
    }
    let page = facts.transparency?;

    let message = format!(
        "page {page} has transparency, and {} takes flattened files",
        shop.name
    );
    Some(needs_rebuilding(Code::Transparency, message, shop))
}

fn text_is_outlined(facts: &Facts, shop: &Shop) -> Option<Diagnostic> {
    if !shop.outline_text || facts.fonts.is_empty() {
        return None;
    }

    let message = format!(
        "the file has fonts, and {} takes text as outlines",
        shop.name
    );
    Some(needs_rebuilding(Code::LiveText, message, shop))
}

fn pages_have_bleed(facts: &Facts, shop: &Shop) -> Option<Diagnostic> {
    let bleed = shop.bleed.0;
    let page = facts.first_page_where(|boxes| match boxes.cut() {
        None if shop.format == Format::Pdf => is_finished_size(Size::from_rect(boxes.media), shop),
        _ => !boxes.have_bleed(bleed),
    })?;

    let message = format!("page {page} does not have {bleed} of bleed round a TrimBox");
    Some(needs_rebuilding(Code::ShortBleed, message, shop))
}

/// Only PDF/X must have a TrimBox. A page without one is taken to hold its bleed, unless it has just
/// the size of a sheet or a card.
fn is_finished_size(page: Size, shop: &Shop) -> bool {
    const TOLERANCE: Length = Length::from_mm(0.2);
    let is_near = |size: Size| page.fits(size.grown(TOLERANCE)) && size.fits(page.grown(TOLERANCE));

    let mut known = papers().chain(card_sizes()).map(|(_, size)| size);
    !is_sold(page.grown(-shop.bleed.length()), shop)
        && (is_sold(page, shop) || known.any(|size| is_near(size) || is_near(size.turned())))
}

fn has_no_forbidden_marks(facts: &Facts, shop: &Shop) -> Option<Diagnostic> {
    let page = facts
        .crop_marks
        .filter(|_| shop.forbids.contains(&Forbidden::CropMarks))?;
    let message = format!("page {page} has crop marks, and {} takes none", shop.name);
    Some(needs_rebuilding(Code::ForbiddenMarks, message, shop))
}

fn has_no_forbidden_die_line(facts: &Facts, shop: &Shop) -> Option<Diagnostic> {
    let is_die_line = |name: &&String| {
        ["cut", "die"]
            .iter()
            .any(|word| name.to_lowercase().contains(word))
    };
    let name = facts
        .spot_colors
        .iter()
        .find(is_die_line)
        .filter(|_| shop.forbids.contains(&Forbidden::DieLine))?;

    let message = format!(
        "the spot colour {name} is a die line, and {} takes none",
        shop.name
    );
    Some(needs_rebuilding(Code::ForbiddenMarks, message, shop))
}

fn pages_come_in_pairs(facts: &Facts, shop: &Shop) -> Option<Diagnostic> {
    if shop.order != PageOrder::BackFront || facts.pages.len().is_multiple_of(2) {
        return None;
    }

    let name = &shop.name;
    let message =
        format!("{name} takes a back and a front for each card, and there is an odd page");
    Some(needs_rebuilding(Code::PageCount, message, shop))
}

/// A shop that lists no products makes any size.
fn sizes_are_sold(facts: &Facts, shop: &Shop) -> Option<Diagnostic> {
    if shop.products.is_empty() {
        return None;
    }

    let cut_of = |boxes: &PageBoxes| {
        let is_all_bleed = shop.format == Format::Pdf;
        boxes
            .cut()
            .or(is_all_bleed.then(|| shrunk(boxes.media, shop.bleed.length())))
    };
    let unsold = facts
        .pages
        .iter()
        .filter_map(cut_of)
        .map(Size::from_rect)
        .find(|&size| !is_sold(size, shop) && size.width > Length::ZERO)?;
    Some(shop.not_sold("a page", None, unsold))
}

/// A file does not say what its pages are, so a product of any kind will do.
fn is_sold(size: Size, shop: &Shop) -> bool {
    shop.products.iter().any(|product| product.has_size(size))
}

/// The error for something that a build for `shop` would get right.
fn needs_rebuilding(code: Code, message: String, shop: &Shop) -> Diagnostic {
    let hint = format!("`punchboard build LAYOUT --for {}` does this", shop.name);
    Diagnostic::error(code, message).hint(hint)
}
