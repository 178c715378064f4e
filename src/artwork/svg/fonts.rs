//! The layout's fonts, given to usvg for the text in an SVG.

use std::sync::Arc;

use resvg::usvg::fontdb::{Database, Source};
use resvg::usvg::{FallbackSelectionFn, FontFamily, FontResolver, FontSelectionFn, Options};

use super::findings::Findings;
use crate::model::text::{Fonts, missing_character};

/// The name that the bundled font "sans" has in its own files.
pub(super) const SANS_FAMILY: &str = "Noto Sans";
/// The name that the bundled font "serif" has in its own files.
const SERIF_FAMILY: &str = "DejaVu Serif";

/// Lets usvg set text in `fonts`. What they lack for the file called `name` goes into `findings`.
pub(super) fn provide_fonts<'a>(
    options: &mut Options<'a>,
    fonts: &Fonts,
    name: &'a str,
    findings: &'a Findings,
) {
    let database = options.fontdb_mut();
    for face in fonts.faces() {
        database.load_font_source(Source::Binary(Arc::new(face.data().clone())));
    }
    database.set_sans_serif_family(SANS_FAMILY);
    database.set_serif_family(SERIF_FAMILY);

    options.font_resolver = FontResolver {
        select_font: font_selector(findings),
        select_fallback: fallback_selector(name, findings),
    };
}

/// Chooses a font as usvg does, and notes when it cannot be the text's first choice.
fn font_selector(findings: &Findings) -> FontSelectionFn<'_> {
    let select = FontResolver::default_font_selector();

    Box::new(move |font, database| {
        if let Some(first_choice) = font.families().first()
            && !is_available(first_choice, database)
        {
            findings.note_unknown_font(first_choice.to_string());
        }
        select(font, database)
    })
}

/// Chooses a font for a single character as usvg does. It is an error if there is none.
fn fallback_selector<'a>(name: &'a str, findings: &'a Findings) -> FallbackSelectionFn<'a> {
    let select = FontResolver::default_fallback_selector();

    Box::new(move |character, tried, database| {
        let font = select(character, tried, database).ok_or_else(|| {
            missing_character(&character.to_string()).note(format!("it is in {name}"))
        });
        findings.check(font)
    })
}

fn is_available(family: &FontFamily, database: &Database) -> bool {
    match family {
        FontFamily::Named(wanted) => database
            .faces()
            .flat_map(|face| &face.families)
            .any(|(name, _language)| name == wanted),
        FontFamily::Serif | FontFamily::SansSerif => true,
        _ => false,
    }
}
