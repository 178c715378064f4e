//! The rules of PDF/X-1a and PDF/X-4, as implementations and vendors' manuals describe them.

use lopdf::{Dictionary, Document, Object};
use resvg::usvg::roxmltree;

use super::{Facts, dictionary, follow, text};
use crate::base::diagnostics::{Code, Diagnostic, Report};
use crate::model::asset::unpacked;
use crate::model::settings::Format;

fn info(document: &Document, key: &str) -> Option<String> {
    follow(document, &document.trailer, &["Info", key])
        .and_then(text)
        .filter(|value| !value.is_empty())
}

/// The values of the XMP's properties, by their local names.
fn xmp(document: &Document) -> Vec<(String, String)> {
    let stream = follow(document, &document.trailer, &["Root", "Metadata"])
        .and_then(|object| object.as_stream().ok());
    let packet = stream
        .and_then(|stream| String::from_utf8(unpacked(stream, "").ok()?).ok())
        .unwrap_or_default();
    let Ok(xml) = roxmltree::Document::parse(packet.trim_start_matches('\u{feff}')) else {
        return vec![];
    };
    let mut properties = Vec::new();
    for description in xml
        .descendants()
        .filter(|node| node.tag_name().name() == "Description")
    {
        properties.extend(
            description
                .attributes()
                .map(|attribute| (attribute.name().into(), attribute.value().into())),
        );
        for property in description.children().filter(|node| node.is_element()) {
            let value = property
                .descendants()
                .filter_map(|node| node.text())
                .map(str::trim)
                .find(|text| !text.is_empty());
            properties.push((
                property.tag_name().name().into(),
                value.unwrap_or_default().into(),
            ));
        }
    }
    properties
}

pub(super) fn claim(document: &Document) -> Option<String> {
    let in_xmp = || {
        xmp(document)
            .into_iter()
            .find(|(name, _)| name == "GTS_PDFXVersion")
            .map(|(_, value)| value)
    };
    info(document, "GTS_PDFXConformance")
        .or_else(|| info(document, "GTS_PDFXVersion"))
        .or_else(in_xmp)
}

/// Whether `test` holds for any dictionary in `object`.
fn any_dictionary(object: &Object, test: &impl Fn(&Dictionary) -> bool) -> bool {
    let inside =
        |keys: &Dictionary| test(keys) || keys.iter().any(|(_, value)| any_dictionary(value, test));
    dictionary(object).is_some_and(inside)
        || object
            .as_array()
            .is_ok_and(|items| items.iter().any(|item| any_dictionary(item, test)))
}

pub(super) fn check(document: &Document, facts: &Facts, format: Format, report: &mut Report) {
    let (name, is_x4) = (format.name(), format == Format::PdfX4);
    let mut rule = |code, is_broken: bool, demand: &str| {
        if is_broken {
            report.add(
                Diagnostic::error(code, format!("{name} {demand}"))
                    .hint(format!("export the file again as {name}")),
            );
        }
    };
    let root = |keys: &[&str]| follow(document, &document.trailer, &[&["Root"], keys].concat());
    let anywhere = |test: &dyn Fn(&Dictionary) -> bool| {
        document
            .objects
            .values()
            .any(|object| any_dictionary(object, &test))
    };
    let names = |keys: &Dictionary, key: &str| match follow(document, keys, &[key]) {
        Some(Object::Array(items)) => items.iter().filter_map(text).collect(),
        other => Vec::from_iter(other.and_then(text)),
    };
    let on = |page: Option<usize>| page.map_or(String::new(), |page| format!("; see page {page}"));

    let newest = if is_x4 { "1.6" } else { "1.4" };
    rule(
        Code::PdfxTooNew,
        facts.version.as_str() > newest,
        &format!("is PDF {newest} at most, and this is {}", facts.version),
    );
    rule(
        Code::PdfxClaim,
        facts.claim.as_deref() != Some(name),
        "must be named as the file's PDF/X version",
    );
    for (code, key) in [
        (Code::PdfxTitle, "Title"),
        (Code::PdfxDates, "CreationDate"),
        (Code::PdfxDates, "ModDate"),
    ] {
        rule(
            code,
            info(document, key).is_none(),
            &format!("needs {key} in the document's information"),
        );
    }
    rule(
        Code::PdfxTrapped,
        !matches!(info(document, "Trapped").as_deref(), Some("True" | "False")),
        "needs Trapped to be True or False",
    );
    rule(
        Code::PdfxFileId,
        !document.trailer.has(b"ID"),
        "needs an ID in the trailer",
    );

    let intents = root(&["OutputIntents"])
        .and_then(|all| all.as_array().ok())
        .into_iter()
        .flatten();
    let intents: Vec<&Dictionary> = intents
        .filter_map(|one| dictionary(document.dereference(one).ok()?.1))
        .filter(|one| names(one, "S") == ["GTS_PDFX"])
        .collect();
    let is_sound = |intent: &Dictionary| {
        let profile = follow(document, intent, &["DestOutputProfile"])
            .and_then(|profile| unpacked(profile.as_stream().ok()?, "").ok());
        // PDF/X-1a may name a registered condition in place of a profile.
        let is_press = profile.map_or(!is_x4 && intent.has(b"RegistryName"), |icc| {
            icc.get(12..20) == Some(b"prtrCMYK")
        });
        is_press && !names(intent, "OutputConditionIdentifier").is_empty()
    };
    rule(
        Code::PdfxOutputIntent,
        !matches!(intents[..], [only] if is_sound(only)),
        "needs one output intent, with a condition and a CMYK printer's profile",
    );

    let page = facts.page_where(|boxes| boxes.trim.is_some() == boxes.art.is_some());
    rule(
        Code::PdfxTrimBox,
        page.is_some(),
        &format!("needs a TrimBox and no ArtBox on every page{}", on(page)),
    );
    let page = facts.page_where(|b| {
        b.crop
            .zip(b.bleed.or(b.trim))
            .is_some_and(|(crop, kept)| !crop.inset(0.01).contains_rect(kept))
    });
    rule(
        Code::PdfxCropBox,
        page.is_some(),
        &format!("allows no CropBox that cuts into the bleed{}", on(page)),
    );

    let is_banned = |space: &str| {
        space.starts_with("DeviceRGB")
            || !is_x4
                && ["ICC", "Cal", "Lab"]
                    .iter()
                    .any(|start| space.starts_with(start))
    };
    if let Some((space, &page)) = facts.spaces.iter().find(|(space, _)| is_banned(space)) {
        rule(
            Code::ColorSpace,
            true,
            &format!("does not allow {space}{}", on(Some(page))),
        );
    }
    rule(
        Code::PdfxTransferCurve,
        facts.transfer.is_some(),
        &format!("allows no transfer curves{}", on(facts.transfer)),
    );
    rule(
        Code::PdfxLzw,
        anywhere(&|keys| names(keys, "Filter").contains(&"LZWDecode".into())),
        "allows no LZW compression",
    );
    let acts = |keys: &Dictionary| {
        keys.has(b"AA")
            || keys.has(b"JS")
            || keys.has(b"JavaScript")
            || ["A", "OpenAction"]
                .iter()
                .any(|key| follow(document, keys, &[key, "S"]).is_some())
    };
    rule(
        Code::PdfxActions,
        anywhere(&acts),
        "allows no actions or JavaScript",
    );
    let is_marked = |page| {
        document.get_page_annotations(page).is_ok_and(|all| {
            all.iter().any(|note| {
                !matches!(
                    &names(note, "Subtype").concat()[..],
                    "TrapNet" | "PrinterMark"
                )
            })
        })
    };
    rule(
        Code::PdfxAnnotations,
        document.page_iter().take(facts.pages.len()).any(is_marked),
        "allows no annotations",
    );

    if !is_x4 {
        rule(
            Code::Transparency,
            facts.transparency.is_some(),
            &format!("allows no transparency{}", on(facts.transparency)),
        );
        rule(
            Code::PdfxLayers,
            root(&["OCProperties"]).is_some(),
            "allows no layers",
        );
        let is_packed = document
            .reference_table
            .entries
            .values()
            .any(|entry| matches!(entry, lopdf::xref::XrefEntry::Compressed { .. }));
        return rule(
            Code::PdfxObjectStreams,
            is_packed,
            "allows no object streams",
        );
    }
    let properties = xmp(document);
    let property = |key: &str| {
        properties
            .iter()
            .find(|(name, _)| name == key)
            .map(|(_, value)| value.as_str())
    };
    let needed = "GTS_PDFXVersion title Trapped CreateDate ModifyDate MetadataDate DocumentID InstanceID VersionID RenditionClass";
    let missing = crate::base::diagnostics::listed(
        needed
            .split(' ')
            .filter(|key| property(key).is_none_or(str::is_empty)),
        "and",
    );
    rule(
        Code::PdfxXmp,
        !missing.is_empty(),
        &format!("needs {missing} in its XMP"),
    );
    for (own, other) in [
        ("Title", "title"),
        ("Trapped", "Trapped"),
        ("CreationDate", "CreateDate"),
        ("ModDate", "ModifyDate"),
    ] {
        let plain = |value: &str| {
            if own.ends_with("Date") {
                value
                    .chars()
                    .filter(char::is_ascii_digit)
                    .take(14)
                    .collect()
            } else {
                value.trim().to_owned()
            }
        };
        let differs = info(document, own)
            .zip(property(other))
            .is_some_and(|(a, b)| plain(&a) != plain(b));
        rule(
            Code::PdfxXmpMismatch,
            differs,
            &format!("needs {own} to be the same in the XMP and the document's information"),
        );
    }
}
