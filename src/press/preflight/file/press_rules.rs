//! What is wrong for any press.

use super::facts::Facts;
use crate::base::diagnostics::{Code, Diagnostic, Report, listed};
use crate::press::preflight::resolution::low_resolution_severity;

/// Each rule gives its message if the file breaks it.
const RULES: [fn(&Facts) -> Option<Diagnostic>; 4] = [
    fonts_are_embedded,
    images_are_fine_enough,
    boxes_are_nested,
    white_does_not_overprint,
];

pub(super) fn check(facts: &Facts, report: &mut Report) {
    report.extend(RULES.iter().filter_map(|rule| rule(facts)));
}

fn fonts_are_embedded(facts: &Facts) -> Option<Diagnostic> {
    let mut missing = Vec::new();
    for (name, is_embedded) in &facts.fonts {
        if !is_embedded {
            missing.push(name);
        }
    }
    if missing.is_empty() {
        return None;
    }

    let message = format!("not embedded: {}", listed(missing, "and"));
    let hint = "export it with all fonts embedded";
    Some(Diagnostic::error(Code::FontNotEmbedded, message).hint(hint))
}

fn images_are_fine_enough(facts: &Facts) -> Option<Diagnostic> {
    let image = facts.coarsest_image?;
    let severity = low_resolution_severity(image.ppi)?;

    let message = format!(
        "an image on page {} has {:.0} pixels to the inch",
        image.page, image.ppi
    );
    let fault = Diagnostic::error(Code::LowResolution, message);
    Some(fault.with_severity(severity).hint("300 suit print"))
}

fn boxes_are_nested(facts: &Facts) -> Option<Diagnostic> {
    let page = facts.first_page_where(|boxes| !boxes.are_nested())?;

    let message = format!("the boxes of page {page} are not inside each other");
    let hint = "the TrimBox belongs inside the BleedBox, and that inside the MediaBox";
    Some(Diagnostic::error(Code::BadBoxes, message).hint(hint))
}

fn white_does_not_overprint(facts: &Facts) -> Option<Diagnostic> {
    let page = facts.white_overprint?;

    let message = format!("white overprints on page {page}, and would vanish");
    let hint = "turn overprint off for white";
    Some(Diagnostic::error(Code::WhiteOverprint, message).hint(hint))
}
