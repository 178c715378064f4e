//! What is wrong for one shop.

use super::facts::{Facts, InkCoverage};
use crate::base::diagnostics::{Code, Diagnostic, Report};
use crate::base::length::{Length, Size};
use crate::model::settings::{Format, PageOrder, ProductKind, Shop};

/// Each rule gives its message if the file breaks it.
const RULES: [fn(&Facts, &Shop) -> Option<Diagnostic>; 7] = [
    ink_is_within_limit,
    colors_are_cmyk,
    transparency_is_flattened,
    text_is_outlined,
    pages_have_bleed,
    pages_come_in_pairs,
    sizes_are_sold,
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
    let page = facts.first_page_where(|boxes| !boxes.have_bleed(bleed))?;

    let message = format!("page {page} does not have {bleed} of bleed round a TrimBox");
    Some(needs_rebuilding(Code::ShortBleed, message, shop))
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

    let unsold = facts
        .pages
        .iter()
        .filter_map(|boxes| boxes.trim)
        .map(Size::from_rect)
        .find(|&size| !is_sold(size, shop) && size.width > Length::ZERO)?;
    Some(shop.not_sold("a page", None, unsold))
}

/// A file does not say what its pages are, so a product of any kind will do.
fn is_sold(size: Size, shop: &Shop) -> bool {
    [ProductKind::Card, ProductKind::Hex, ProductKind::Board]
        .into_iter()
        .any(|kind| shop.matching_product(Some(kind), size).is_some())
}

/// The error for something that a build for `shop` would get right.
fn needs_rebuilding(code: Code, message: String, shop: &Shop) -> Diagnostic {
    let hint = format!("`punchboard build LAYOUT --for {}` does this", shop.name);
    Diagnostic::error(code, message).hint(hint)
}
