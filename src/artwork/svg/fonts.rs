//! The layout's fonts, given to usvg for the text in an SVG.

use std::sync::Arc;

use resvg::usvg::fontdb::{Database, FaceInfo, Family, Query, Source, Weight};
use resvg::usvg::{FallbackSelectionFn, FontFamily, FontResolver, FontSelectionFn, Options};

use super::faces::{add_menu_name, family_name, lacking_style};
use super::findings::{Fallback, Findings};
use crate::base::diagnostics::{Code, Diagnostic};
use crate::model::text::{Fonts, missing_character};

/// The name that the bundled font "sans" has in its own files.
pub(super) const SANS_FAMILY: &str = "Noto Sans";
/// The name that the bundled font "serif" has in its own files.
const SERIF_FAMILY: &str = "DejaVu Serif";

/// Words in the names of fonts that have no serifs, in lower case and without spaces.
const SANS_NAMES: &str = "sans gothic grotesk grotesque arial helvetica verdana tahoma calibri \
    aptos segoe trebuchet myriad roboto lato montserrat poppins raleway nunito ubuntu cantarell \
    futura avenir frutiger univers geneva lucidagrande candara corbel impact oswald bebas barlow \
    rubik gotham proxima acumin arimo carlito bahnschrift sfpro system-ui apple-system";

/// The same for fonts that have serifs.
const SERIF_NAMES: &str = "serif times georgia garamond palatino cambria baskerville minion \
    bodoni caslon didot antiqua bookman merriweather playfair slab";

/// Lets usvg set text in `fonts`. What they lack for the file called `name` goes into `findings`.
pub(super) fn provide_fonts<'a>(
    options: &mut Options<'a>,
    fonts: &Fonts,
    name: &'a str,
    findings: &'a Findings,
) {
    let database = options.fontdb_mut();
    for face in fonts.faces() {
        let source = Source::Binary(Arc::new(face.data().clone()));
        for id in database.load_font_source(source) {
            add_menu_name(database, id);
        }
    }
    database.set_sans_serif_family(SANS_FAMILY);
    database.set_serif_family(SERIF_FAMILY);

    options.font_resolver = FontResolver {
        select_font: font_selector(name, findings),
        select_fallback: fallback_selector(name, findings),
    };
}

/// Chooses the font for a text, and notes when it cannot be the text's first choice.
fn font_selector<'a>(name: &'a str, findings: &'a Findings) -> FontSelectionFn<'a> {
    Box::new(move |font, database| {
        let families = font.families();
        if let Some(first_choice) = families.first()
            && available(first_choice, database).is_none()
        {
            findings.note_unknown_font(first_choice.to_string());
        }

        let query = Query {
            families: &[choose_family(families, database)],
            weight: Weight(font.weight()),
            stretch: font.stretch().into(),
            style: font.style().into(),
        };
        let id = database.query(&query)?;

        let face = database.face(id)?;
        if let Some(style) = lacking_style(&query, face, database) {
            findings.add(missing_style(name, face, style));
        }
        Some(id)
    })
}

fn missing_style(name: &str, face: &FaceInfo, style: &str) -> Diagnostic {
    let message = format!(
        "the font \"{}\" has no {style} style for text in {name}, so the nearest one is used",
        family_name(face)
    );
    Diagnostic::warning(Code::MissingFontStyle, message)
        .hint("turn the text into paths, or add that style's file under [fonts] in a layout")
}

/// The first of the `wanted` families that is there by name, or else the bundled one of the same
/// class. A browser too falls back on a serif.
fn choose_family<'a>(wanted: &[FontFamily], database: &'a Database) -> Family<'a> {
    let first_available = wanted.iter().find_map(|family| available(family, database));
    if let Some(named @ Family::Name(_)) = first_available {
        return named;
    }

    wanted.iter().find_map(class_of).unwrap_or(Family::Serif)
}

/// Whether `family` has serifs, if its name tells.
fn class_of(family: &FontFamily) -> Option<Family<'static>> {
    let name = match family {
        FontFamily::Named(name) => name.to_lowercase(),
        FontFamily::Serif => return Some(Family::Serif),
        FontFamily::SansSerif => return Some(Family::SansSerif),
        _ => return None,
    };

    // "Inter" is too short to be looked for within other words.
    let is_inter = name.split([' ', '-']).next() == Some("inter");
    let name = name.replace(' ', "");
    let is_serif = has_any_word(&name, SERIF_NAMES) && !name.contains("sans");

    if is_serif {
        Some(Family::Serif)
    } else if is_inter || has_any_word(&name, SANS_NAMES) {
        Some(Family::SansSerif)
    } else {
        None
    }
}

fn has_any_word(name: &str, words: &str) -> bool {
    words.split(' ').any(|word| name.contains(word))
}

/// Chooses a font for a single character as usvg does. It is an error if there is none.
fn fallback_selector<'a>(name: &'a str, findings: &'a Findings) -> FallbackSelectionFn<'a> {
    let select = FontResolver::default_fallback_selector();

    Box::new(move |character, tried, database| {
        let font = select(character, tried, database).ok_or_else(|| {
            missing_character(&character.to_string()).note(format!("it is in {name}"))
        });
        let font = findings.check(font)?;

        findings.note_fallback(Fallback { character, font });
        Some(font)
    })
}

/// `family` as the database knows it. Capitals make no difference to a name.
fn available<'a>(family: &FontFamily, database: &'a Database) -> Option<Family<'a>> {
    match family {
        FontFamily::Named(wanted) => database
            .faces()
            .flat_map(|face| &face.families)
            .find(|(name, _language)| name.eq_ignore_ascii_case(wanted))
            .map(|(name, _language)| Family::Name(name)),
        FontFamily::Serif => Some(Family::Serif),
        FontFamily::SansSerif => Some(Family::SansSerif),
        _ => None,
    }
}
