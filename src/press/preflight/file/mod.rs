//! Any PDF, read with lopdf and held against PDF/X and a shop's rules.

mod content;
mod standard;

use std::collections::{BTreeMap, BTreeSet};

use kurbo::Rect;
use lopdf::{Dictionary, Document, Object, ObjectId};

use super::resolution_verdict;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result, listed};
use crate::base::length::{Length, POINTS_PER_MM, Size};
use crate::base::limits;
use crate::model::asset::{damaged, inherited, open_pdf};
use crate::model::settings::{Format, Order, ProductKind, Shop};

/// In millimetres, with y up.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Boxes {
    pub media: Rect,
    pub crop: Option<Rect>,
    pub bleed: Option<Rect>,
    pub trim: Option<Rect>,
    pub art: Option<Rect>,
}

/// What a file holds. Each page number is the first on which the thing occurs.
#[derive(Default)]
pub(crate) struct Facts {
    pub version: String,
    /// The PDF/X version that it claims.
    pub claim: Option<String>,
    pub pages: Vec<Boxes>,
    /// Each font, and whether it is embedded.
    pub fonts: BTreeMap<String, bool>,
    pub spaces: BTreeMap<String, usize>,
    pub spots: BTreeSet<String>,
    pub images: usize,
    pub lowest_ppi: Option<(f64, usize)>,
    /// In percent.
    pub peak_ink: Option<(f32, usize)>,
    transparency: Option<usize>,
    transfer: Option<usize>,
    white_overprint: Option<usize>,
}

/// The object reached from `from` through `keys`.
fn follow<'a>(document: &'a Document, from: &'a Dictionary, keys: &[&str]) -> Option<&'a Object> {
    let (first, rest) = keys.split_first()?;
    let object = from.get_deref(first.as_bytes(), document).ok()?;
    if rest.is_empty() {
        Some(object)
    } else {
        follow(document, dictionary(object)?, rest)
    }
}

fn dictionary(object: &Object) -> Option<&Dictionary> {
    object
        .as_dict()
        .ok()
        .or(object.as_stream().ok().map(|stream| &stream.dict))
}

/// A name's or a string's text.
fn text(object: &Object) -> Option<String> {
    object
        .as_name()
        .map(|name| String::from_utf8_lossy(name).into())
        .or_else(|_| lopdf::decode_text_string(object))
        .ok()
}

fn numbers(document: &Document, objects: &[Object]) -> Vec<f64> {
    objects
        .iter()
        .filter_map(|object| document.dereference(object).ok()?.1.as_float().ok())
        .map(f64::from)
        .collect()
}

fn boxes(document: &Document, page: ObjectId) -> Option<Boxes> {
    let unit = inherited(document, page, b"UserUnit")
        .and_then(|unit| unit.as_float().ok())
        .map_or(1.0, f64::from);
    let read = |key: &[u8]| match numbers(
        document,
        inherited(document, page, key)?.as_array().ok()?,
    )[..]
    {
        [x0, y0, x1, y1] => Some(
            Rect::new(x0, y0, x1, y1)
                .abs()
                .scale_from_origin(unit / POINTS_PER_MM),
        ),
        _ => None,
    };
    Some(Boxes {
        media: read(b"MediaBox")?,
        crop: read(b"CropBox"),
        bleed: read(b"BleedBox"),
        trim: read(b"TrimBox"),
        art: read(b"ArtBox"),
    })
}

/// The facts, with what is wrong in `report`. Fails only if the file cannot be read at all.
pub(crate) fn check(
    bytes: &[u8],
    name: &str,
    shop: Option<&Shop>,
    report: &mut Report,
) -> Result<Facts> {
    let document = open_pdf(bytes, name)?;
    let mut facts = Facts {
        version: document.version.clone(),
        claim: standard::claim(&document),
        ..Facts::default()
    };
    let pages: Vec<ObjectId> = document
        .page_iter()
        .take(limits::PAGES.max as usize + 1)
        .collect();
    limits::PAGES.check(pages.len(), name)?;
    for &page in &pages {
        facts
            .pages
            .push(boxes(&document, page).ok_or_else(|| damaged(name, &"a page has no size"))?);
    }
    if pages.is_empty() {
        return Err(damaged(name, &"it has no pages"));
    }
    content::read(&document, &pages, name, &mut facts)?;

    let claimed = facts.claim.as_deref().and_then(|claim| {
        [("PDF/X-4", Format::PdfX4), ("PDF/X-1a", Format::PdfX1a)]
            .into_iter()
            .find(|(start, _)| claim.starts_with(start))
            .map(|pair| pair.1)
    });
    if let (Some(claim), None) = (&facts.claim, claimed) {
        report.add(
            Diagnostic::warning(
                Code::PdfxUnchecked,
                format!("the rules of {claim} are not checked"),
            )
            .hint("only PDF/X-1a and PDF/X-4 are"),
        );
    }
    if let Some(format) = shop
        .map(|shop| shop.format)
        .filter(|format| *format != Format::Pdf)
        .or(claimed)
        .filter(|f| f.is_pdf())
    {
        standard::check(&document, &facts, format, report);
    }
    facts.judge(report);
    shop.into_iter()
        .for_each(|shop| facts.judge_for(shop, report));
    Ok(facts)
}

impl Facts {
    /// The first page of which `is_faulty` holds.
    fn page_where(&self, is_faulty: impl Fn(&Boxes) -> bool) -> Option<usize> {
        self.pages.iter().position(is_faulty).map(|index| index + 1)
    }

    /// What is wrong for any press.
    fn judge(&self, report: &mut Report) {
        let loose: Vec<&String> = self
            .fonts
            .iter()
            .filter(|(_, is_embedded)| !**is_embedded)
            .map(|(name, _)| name)
            .collect();
        if !loose.is_empty() {
            report.add(
                Diagnostic::error(
                    Code::FontNotEmbedded,
                    format!("not embedded: {}", listed(loose, "and")),
                )
                .hint("export it with all fonts embedded"),
            );
        }
        if let Some((ppi, page, severity)) = self
            .lowest_ppi
            .and_then(|(ppi, page)| Some((ppi, page, resolution_verdict(ppi)?)))
        {
            let fault = Diagnostic::error(
                Code::LowResolution,
                format!("an image on page {page} has {ppi:.0} pixels to the inch"),
            );
            report.add(fault.with_severity(severity).hint("300 suit print"));
        }
        let is_outside = |inner: Option<Rect>, outer: Rect| {
            inner.is_some_and(|inner| !outer.inset(0.01).contains_rect(inner))
        };
        if let Some(page) = self.page_where(|b| {
            is_outside(b.trim, b.bleed.unwrap_or(b.media)) || is_outside(b.bleed, b.media)
        }) {
            let fault = Diagnostic::error(
                Code::BadBoxes,
                format!("the boxes of page {page} are not inside each other"),
            );
            report.add(
                fault.hint("the TrimBox belongs inside the BleedBox, and that inside the MediaBox"),
            );
        }
        if let Some(page) = self.white_overprint {
            report.add(
                Diagnostic::error(
                    Code::WhiteOverprint,
                    format!("white overprints on page {page}, and would vanish"),
                )
                .hint("turn overprint off for white"),
            );
        }
    }

    fn judge_for(&self, shop: &Shop, report: &mut Report) {
        let mut fail = |code, message: String, hint: &str| {
            report.add(Diagnostic::error(code, message).hint(hint))
        };
        let (name, rebuild) = (
            &shop.name,
            format!("`punchboard build LAYOUT --for {}` does this", shop.name),
        );
        if !shop.format.is_pdf() {
            return fail(
                Code::WrongFormat,
                format!("{name} takes {} files, not PDF", shop.format.name()),
                &rebuild,
            );
        }
        if let Some((ink, page)) = self
            .peak_ink
            .filter(|(ink, _)| ink.round() > shop.ink_limit())
        {
            fail(
                Code::TooMuchInk,
                format!(
                    "page {page} has {ink:.0}% ink, and {name} takes {}%",
                    shop.ink_limit()
                ),
                &rebuild,
            );
        }
        if let Some((space, page)) = self
            .spaces
            .iter()
            .find(|(space, _)| space.contains("RGB") && shop.format == Format::Pdf)
        {
            fail(
                Code::ColorSpace,
                format!("page {page} uses {space}, and {name} takes CMYK"),
                &rebuild,
            );
        }
        if let Some(page) = self
            .transparency
            .filter(|_| shop.flattens() && shop.format != Format::PdfX1a)
        {
            fail(
                Code::Transparency,
                format!("page {page} has transparency, and {name} takes flattened files"),
                &rebuild,
            );
        }
        if shop.outline_text && !self.fonts.is_empty() {
            fail(
                Code::LiveText,
                format!("the file has fonts, and {name} takes text as outlines"),
                &rebuild,
            );
        }
        let lacks_bleed = |b: &Boxes| {
            b.trim.is_none_or(|trim| {
                !b.bleed
                    .unwrap_or(b.media)
                    .contains_rect(trim.inset(shop.bleed.0.mm() - 0.02))
            })
        };
        if let Some(page) = self.page_where(lacks_bleed) {
            fail(
                Code::ShortBleed,
                format!(
                    "page {page} does not have {} of bleed round a TrimBox",
                    shop.bleed.0
                ),
                &rebuild,
            );
        }
        if shop.order == Order::BackFront && self.pages.len() % 2 == 1 {
            fail(
                Code::PageCount,
                format!("{name} takes a back and a front for each card, and there is an odd page"),
                &rebuild,
            );
        }
        let is_sold = |size| {
            [ProductKind::Card, ProductKind::Hex, ProductKind::Board]
                .iter()
                .any(|&kind| shop.product(Some(kind), size).is_ok())
        };
        let mut sizes = self
            .pages
            .iter()
            .filter_map(|boxes| boxes.trim)
            .map(Size::from_rect);
        if let Some(size) = sizes
            .find(|&size| !shop.products.is_empty() && !is_sold(size) && size.width > Length::ZERO)
        {
            report.add(shop.not_sold("a page", None, size));
        }
    }
}
