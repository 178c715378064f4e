//! What the fonts in usvg's database are called, and which styles they can give.

use resvg::usvg::fontdb::{Database, FaceInfo, ID, Language, Query, Style, Weight};
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider, Tag};

const WEIGHT_AXIS: Tag = Tag::new(b"wght");
const ITALIC_AXIS: Tag = Tag::new(b"ital");
const SLANT_AXIS: Tag = Tag::new(b"slnt");
const SMALL_CAPITALS: Tag = Tag::new(b"smcp");

pub(super) fn family_name(face: &FaceInfo) -> &str {
    match face.families.first() {
        Some((name, _language)) => name,
        None => &face.post_script_name,
    }
}

/// Lets a face also answer to the name that menus show for it, such as "DejaVu Sans Condensed". The
/// database knows only that of the whole family.
pub(super) fn add_menu_name(database: &mut Database, id: ID) {
    let menu_name = database.with_face_data(id, |data, index| {
        let font = FontRef::from_index(data, index).ok()?;
        let names = font.localized_strings(StringId::FAMILY_NAME);
        Some(names.english_or_first()?.to_string())
    });

    if let Some(name) = menu_name.flatten()
        && let Some(face) = database.face(id)
        && family_name(face) != name
    {
        let mut face = face.clone();
        face.families.push((name, Language::English_UnitedStates));
        database.remove_face(id);
        database.push_face_info(face);
    }
}

/// The style that `query` asks for, if `face` cannot give it. A browser would slant or thicken the
/// letters itself, but usvg only sets the axes of a variable font.
pub(super) fn lacking_style(
    query: &Query,
    face: &FaceInfo,
    database: &Database,
) -> Option<&'static str> {
    let is_bold = query.weight >= Weight::SEMIBOLD;
    let is_italic = query.style != Style::Normal;
    let slope_axis = match query.style {
        Style::Oblique => SLANT_AXIS,
        Style::Normal | Style::Italic => ITALIC_AXIS,
    };

    let lacks_bold =
        is_bold && face.weight < Weight::SEMIBOLD && !has_axis(database, face.id, WEIGHT_AXIS);
    let lacks_italic =
        is_italic && face.style == Style::Normal && !has_axis(database, face.id, slope_axis);
    if !lacks_bold && !lacks_italic {
        return None;
    }

    Some(match (is_bold, is_italic) {
        (true, true) => "bold-italic",
        (true, false) => "bold",
        (false, _) => "italic",
    })
}

pub(super) fn has_small_capitals(database: &Database, id: ID) -> bool {
    font_passes(database, id, |font| {
        let Ok(features) = font.gsub().and_then(|table| table.feature_list()) else {
            return false;
        };

        let mut records = features.feature_records().iter();
        records.any(|record| record.feature_tag() == SMALL_CAPITALS)
    })
}

fn has_axis(database: &Database, id: ID, axis: Tag) -> bool {
    font_passes(database, id, |font| font.axes().get_by_tag(axis).is_some())
}

fn font_passes(database: &Database, id: ID, test: impl Fn(&FontRef) -> bool) -> bool {
    let answer = database.with_face_data(id, |data, index| {
        FontRef::from_index(data, index).is_ok_and(|font| test(&font))
    });
    answer == Some(true)
}
