//! The rules of PDF/X-1a and PDF/X-4, as implementations and vendors' manuals describe them.

use std::ops::Range;

use lopdf::xref::XrefEntry;
use lopdf::{Dictionary, Document, ObjectId};

use super::boxes::{PageBoxes, page_rectangle};
use super::facts::{Facts, PageNumber};
use super::metadata::{Xmp, info};
use super::objects::{any_dictionary, dictionaries, follow, items, texts};
use crate::base::diagnostics::{Code, Diagnostic, Report, listed};
use crate::model::asset::unpacked;
use crate::model::settings::Format;

/// The properties that PDF/X-4 needs in the XMP.
const REQUIRED_XMP: [&str; 10] = [
    "GTS_PDFXVersion",
    "title",
    "Trapped",
    "CreateDate",
    "ModifyDate",
    "MetadataDate",
    "DocumentID",
    "InstanceID",
    "VersionID",
    "RenditionClass",
];

/// Where the header of an ICC profile gives the class of its device, and then its colour space.
const ICC_CLASS_AND_SPACE: Range<usize> = 12..20;
/// What the profile of a CMYK printer has there.
const ICC_CMYK_PRINTER: &[u8] = b"prtrCMYK";

/// How many digits a date has from its year to its seconds.
const DATE_DIGITS: usize = 14;

/// A version of PDF/X whose rules are known.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standard {
    X1a,
    X4,
}

impl Standard {
    /// The standard that a file means by `claim`, whichever year it gives.
    pub fn from_claim(claim: &str) -> Option<Standard> {
        if claim.starts_with("PDF/X-4") {
            Some(Standard::X4)
        } else if claim.starts_with("PDF/X-1a") {
            Some(Standard::X1a)
        } else {
            None
        }
    }

    fn name(self) -> &'static str {
        match self {
            Standard::X1a => Format::PdfX1a.name(),
            Standard::X4 => Format::PdfX4.name(),
        }
    }

    /// The error for a file that does not claim just this version of the standard.
    pub fn unless_named_in(self, facts: &Facts) -> Option<Diagnostic> {
        let is_named = facts.claim.as_deref() == Some(self.name());
        (!is_named)
            .then(|| self.error(Code::PdfxClaim, "must be named as the file's PDF/X version"))
    }

    /// `demand` completes a sentence that starts with the standard's name.
    fn error(self, code: Code, demand: &str) -> Diagnostic {
        let name = self.name();
        Diagnostic::error(code, format!("{name} {demand}"))
            .hint(format!("export the file again as {name}"))
    }

    fn newest_pdf_version(self) -> &'static str {
        match self {
            Standard::X1a => "1.4",
            Standard::X4 => "1.6",
        }
    }

    /// The colour spaces that are not allowed, by the starts of their names.
    fn banned_color_spaces(self) -> &'static [&'static str] {
        match self {
            Standard::X1a => &["DeviceRGB", "ICC", "Cal", "Lab"],
            Standard::X4 => &["DeviceRGB"],
        }
    }
}

/// Reports each rule of `standard` that `document` breaks.
pub(super) fn check(document: &Document, facts: &Facts, standard: Standard, report: &mut Report) {
    let mut checks = Checks {
        document,
        facts,
        standard,
        report,
    };

    checks.version_is_old_enough();
    checks.info_has(Code::PdfxTitle, "Title");
    checks.info_has(Code::PdfxDates, "CreationDate");
    checks.info_has(Code::PdfxDates, "ModDate");
    checks.trapping_is_stated();
    checks.file_has_id();
    checks.has_one_output_intent();

    checks.pages_have_trim_or_art_box();
    checks.crop_boxes_keep_bleed();
    checks.color_spaces_are_allowed();
    checks.no_transfer_curves();
    checks.no_lzw_compression();
    checks.no_actions();
    checks.no_annotations();

    match standard {
        Standard::X1a => {
            checks.no_transparency();
            checks.no_layers();
            checks.no_jpeg_2000();
            checks.no_object_streams();
        }
        Standard::X4 => {
            let xmp = Xmp::read(document);
            checks.xmp_is_complete(&xmp);
            checks.xmp_agrees_with_info("Title", xmp.get("title"), trimmed);
            checks.xmp_agrees_with_info("Trapped", xmp.get("Trapped"), trimmed);
            checks.xmp_agrees_with_info("CreationDate", xmp.get("CreateDate"), date_digits);
            checks.xmp_agrees_with_info("ModDate", xmp.get("ModifyDate"), date_digits);
        }
    }
}

/// One file that is being held against one standard. Each rule is a method.
struct Checks<'a> {
    document: &'a Document,
    facts: &'a Facts,
    standard: Standard,
    report: &'a mut Report,
}

impl Checks<'_> {
    fn version_is_old_enough(&mut self) {
        let version = self.facts.version.as_str();
        let newest = self.standard.newest_pdf_version();

        if version > newest {
            let demand = format!("is PDF {newest} at most, and this is {version}");
            self.fail(Code::PdfxTooNew, &demand);
        }
    }

    fn info_has(&mut self, code: Code, key: &str) {
        if info(self.document, key).is_none() {
            self.fail(code, &format!("needs {key} in the document's information"));
        }
    }

    fn trapping_is_stated(&mut self) {
        let trapped = info(self.document, "Trapped");

        if !matches!(trapped.as_deref(), Some("True" | "False")) {
            self.fail(Code::PdfxTrapped, "needs Trapped to be True or False");
        }
    }

    fn file_has_id(&mut self) {
        if !self.document.trailer.has(b"ID") {
            self.fail(Code::PdfxFileId, "needs an ID in the trailer");
        }
    }

    fn has_one_output_intent(&mut self) {
        let document = self.document;
        let listed_intents = items(document, &document.trailer, &["Root", "OutputIntents"]);
        let intents: Vec<&Dictionary> = dictionaries(document, listed_intents)
            .filter(|intent| texts(document, intent, "S") == ["GTS_PDFX"])
            .collect();

        let is_met = match intents[..] {
            [only] => describes_press(document, only, self.standard),
            _ => false,
        };
        if !is_met {
            let demand = "needs one output intent, with a condition and a CMYK printer's profile";
            self.fail(Code::PdfxOutputIntent, demand);
        }
    }

    fn pages_have_trim_or_art_box(&mut self) {
        let has_both_or_neither = |boxes: &PageBoxes| boxes.trim.is_some() == boxes.art.is_some();

        if let Some(page) = self.facts.first_page_where(has_both_or_neither) {
            let demand = "needs a TrimBox and no ArtBox on every page";
            self.fail_on_page(Code::PdfxTrimBox, demand, page);
        }
    }

    fn crop_boxes_keep_bleed(&mut self) {
        if let Some(page) = self.facts.first_page_where(PageBoxes::crop_cuts_into_bleed) {
            let demand = "allows no CropBox that cuts into the bleed";
            self.fail_on_page(Code::PdfxCropBox, demand, page);
        }
    }

    /// Only the first colour space that is not allowed is reported.
    fn color_spaces_are_allowed(&mut self) {
        let banned = self.standard.banned_color_spaces();

        for (space, &page) in self
            .facts
            .color_spaces
            .iter()
            .chain(&self.facts.stand_in_spaces)
        {
            if banned.iter().any(|start| space.starts_with(start)) {
                self.fail_on_page(Code::ColorSpace, &format!("does not allow {space}"), page);
                return;
            }
        }
    }

    fn no_transfer_curves(&mut self) {
        if let Some(page) = self.facts.transfer_curve {
            self.fail_on_page(Code::PdfxTransferCurve, "allows no transfer curves", page);
        }
    }

    fn no_lzw_compression(&mut self) {
        let document = self.document;

        if any_dictionary(document, |dictionary| has_lzw_filter(document, dictionary)) {
            self.fail(Code::PdfxLzw, "allows no LZW compression");
        }
    }

    fn no_actions(&mut self) {
        let document = self.document;

        if any_dictionary(document, |dictionary| has_action(document, dictionary)) {
            self.fail(Code::PdfxActions, "allows no actions or JavaScript");
        }
    }

    fn no_annotations(&mut self) {
        let document = self.document;
        let mut pages = document.page_iter().zip(&self.facts.pages);

        if pages.any(|(page, boxes)| has_banned_annotation(document, page, boxes)) {
            self.fail(
                Code::PdfxAnnotations,
                "allows no annotations on the printed part of a page",
            );
        }
    }

    fn no_transparency(&mut self) {
        if let Some(page) = self.facts.transparency {
            self.fail_on_page(Code::Transparency, "allows no transparency", page);
        }
    }

    fn no_jpeg_2000(&mut self) {
        if let Some(page) = self.facts.jpeg_2000 {
            self.fail_on_page(Code::PdfxTooNew, "allows no JPEG 2000 images", page);
        }
    }

    fn no_layers(&mut self) {
        let document = self.document;

        if follow(document, &document.trailer, &["Root", "OCProperties"]).is_some() {
            self.fail(Code::PdfxLayers, "allows no layers");
        }
    }

    fn no_object_streams(&mut self) {
        let mut entries = self.document.reference_table.entries.values();

        if entries.any(|entry| matches!(entry, XrefEntry::Compressed { .. })) {
            self.fail(Code::PdfxObjectStreams, "allows no object streams");
        }
    }

    fn xmp_is_complete(&mut self, xmp: &Xmp) {
        let missing: Vec<&str> = REQUIRED_XMP
            .into_iter()
            .filter(|name| xmp.get(name).is_none_or(str::is_empty))
            .collect();

        if !missing.is_empty() {
            let demand = format!("needs {} in its XMP", listed(missing, "and"));
            self.fail(Code::PdfxXmp, &demand);
        }
    }

    /// Compares the value of `key` in the document's information with `xmp_value`, after bringing
    /// both into one form with `normalize`.
    fn xmp_agrees_with_info(
        &mut self,
        key: &str,
        xmp_value: Option<&str>,
        normalize: fn(&str) -> String,
    ) {
        if let Some(info_value) = info(self.document, key)
            && let Some(xmp_value) = xmp_value
            && normalize(&info_value) != normalize(xmp_value)
        {
            let demand =
                format!("needs {key} to be the same in the XMP and the document's information");
            self.fail(Code::PdfxXmpMismatch, &demand);
        }
    }

    fn fail(&mut self, code: Code, demand: &str) {
        self.report.add(self.standard.error(code, demand));
    }

    fn fail_on_page(&mut self, code: Code, demand: &str, page: PageNumber) {
        self.fail(code, &format!("{demand}; see page {page}"));
    }
}

/// Whether an output intent names a printing condition, and has a CMYK printer's profile for it.
fn describes_press(document: &Document, intent: &Dictionary, standard: Standard) -> bool {
    let is_cmyk_press = match output_profile(document, intent) {
        Some(icc) => icc.get(ICC_CLASS_AND_SPACE) == Some(ICC_CMYK_PRINTER),
        // PDF/X-1a may name a registered condition in place of a profile.
        None => standard == Standard::X1a && intent.has(b"RegistryName"),
    };

    is_cmyk_press && !texts(document, intent, "OutputConditionIdentifier").is_empty()
}

fn output_profile(document: &Document, intent: &Dictionary) -> Option<Vec<u8>> {
    let profile = follow(document, intent, &["DestOutputProfile"])?;
    unpacked(profile.as_stream().ok()?, "").ok()
}

fn has_lzw_filter(document: &Document, dictionary: &Dictionary) -> bool {
    let filters = texts(document, dictionary, "Filter");
    filters.iter().any(|filter| filter == "LZWDecode")
}

fn has_action(document: &Document, dictionary: &Dictionary) -> bool {
    // These keys have other uses too. An action is a dictionary that gives its type as S.
    let holds_action = |key| follow(document, dictionary, &[key, "S"]).is_some();

    dictionary.has(b"AA")
        || dictionary.has(b"JS")
        || dictionary.has(b"JavaScript")
        || holds_action("A")
        || holds_action("OpenAction")
}

/// Whether `page` has any annotation other than the two kinds that are meant for a press,
/// and those that are cut away.
fn has_banned_annotation(document: &Document, page: ObjectId, boxes: &PageBoxes) -> bool {
    let annotations = document.get_page_annotations(page).unwrap_or_default();

    annotations.iter().any(|annotation| {
        let subtype = texts(document, annotation, "Subtype").concat();
        let area = follow(document, annotation, &["Rect"])
            .and_then(|area| page_rectangle(document, page, area));
        subtype != "TrapNet"
            && subtype != "PrinterMark"
            && !area.is_some_and(|area| boxes.is_cut_away(area))
    })
}

fn trimmed(text: &str) -> String {
    text.trim().to_owned()
}

/// The digits of a date without its time zone, which PDF and XMP write in the same order.
fn date_digits(date: &str) -> String {
    date.chars()
        .filter(char::is_ascii_digit)
        .take(DATE_DIGITS)
        .collect()
}
