//! The steps of checking one file.

use lopdf::{Document, ObjectId};

use super::boxes::PageBoxes;
use super::content::read_pages;
use super::facts::{Facts, Unjudged};
use super::metadata::{claimed_standard, version};
use super::pdfx_rules::{self, Standard};
use super::{press_rules, shop_rules};
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::limits;
use crate::model::asset::{damaged, open_pdf};
use crate::model::settings::{Format, Shop};

/// Gives the facts of the PDF called `name`, and puts what is wrong with it in `report`. Fails only
/// if the file cannot be read at all.
pub(crate) fn check(
    bytes: &[u8],
    name: &str,
    shop: Option<&Shop>,
    report: &mut Report,
) -> Result<Facts> {
    let document = open_pdf(bytes, name)?;
    let mut facts = gather_facts(&document, name)?;

    let claimed = facts.claim.as_deref().and_then(Standard::from_claim);
    if let Some(claim) = &facts.claim
        && claimed.is_none()
    {
        report.add(unchecked_standard(claim));
    }

    if let Some(standard) = standard_to_meet(shop, claimed) {
        let is_demanded = shop.is_some_and(|shop| shop.format != Format::Pdf);
        if is_demanded {
            report.extend(standard.unless_named_in(&facts));
        }
        pdfx_rules::check(&document, &facts, standard, report);
    }
    press_rules::check(&facts, report);
    if let Some(shop) = shop {
        shop_rules::check(&facts, shop, report);
        if shop.format == Format::Pdf
            && facts
                .first_page_where(|boxes| boxes.cut().is_none())
                .is_some()
        {
            facts.unjudged.insert(Unjudged::Bleed);
        }
    }

    Ok(facts)
}

fn gather_facts(document: &Document, name: &str) -> Result<Facts> {
    let mut facts = Facts {
        version: version(document),
        unjudged: [Unjudged::Artwork].into(),
        claim: claimed_standard(document),
        ..Facts::default()
    };

    let pages = page_ids(document, name)?;
    for &page in &pages {
        let Some(boxes) = PageBoxes::read(document, page) else {
            return Err(damaged(name, &"a page has no size"));
        };
        facts.pages.push(boxes);
    }

    read_pages(document, &pages, name, &mut facts)?;

    Ok(facts)
}

fn page_ids(document: &Document, name: &str) -> Result<Vec<ObjectId>> {
    let one_too_many = limits::PAGES.max as usize + 1;
    let pages: Vec<ObjectId> = document.page_iter().take(one_too_many).collect();

    limits::PAGES.check(pages.len(), name)?;
    if pages.is_empty() {
        return Err(damaged(name, &"it has no pages"));
    }
    Ok(pages)
}

/// The standard that the shop asks for. If any PDF will do, it is the one that the file claims.
fn standard_to_meet(shop: Option<&Shop>, claimed: Option<Standard>) -> Option<Standard> {
    match shop.map(|shop| shop.format) {
        Some(Format::PdfX4) => Some(Standard::X4),
        Some(Format::PdfX1a) => Some(Standard::X1a),
        Some(Format::Pdf) | None => claimed,
        Some(Format::Png | Format::TabletopSimulator) => None,
    }
}

fn unchecked_standard(claim: &str) -> Diagnostic {
    let message = format!("the rules of {claim} are not checked");
    Diagnostic::warning(Code::PdfxUnchecked, message).hint("only PDF/X-1a and PDF/X-4 are")
}
