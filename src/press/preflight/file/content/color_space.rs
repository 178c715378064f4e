//! Colour spaces, by the names that a report gives them.

use std::collections::BTreeSet;

use lopdf::{Document, Object};

use crate::press::preflight::file::objects::{dictionary, follow, resolved, text};

pub(super) const DEVICE_GRAY: &str = "DeviceGray";
pub(super) const DEVICE_RGB: &str = "DeviceRGB";
pub(super) const DEVICE_CMYK: &str = "DeviceCMYK";

/// How many palettes may be based on one another. In a damaged file they can go in a circle.
const MAX_PALETTE_DEPTH: usize = 4;

/// Whether the colours of the space with this name are four inks.
pub(super) fn is_cmyk(name: &str) -> bool {
    name.ends_with("CMYK")
}

/// The device's colour space in which a colour has this many components.
pub(super) fn device_space(component_count: usize) -> &'static str {
    match component_count {
        ..=2 => DEVICE_GRAY,
        3 => DEVICE_RGB,
        _ => DEVICE_CMYK,
    }
}

/// The name of `space`, which is empty if it cannot be read. A palette is named after the space of
/// its colours. The name of a spot colour is added to `spots`.
pub(super) fn space_name(
    document: &Document,
    space: &Object,
    spots: &mut BTreeSet<String>,
) -> String {
    name_at_depth(document, space, spots, 0)
}

fn name_at_depth(
    document: &Document,
    space: &Object,
    spots: &mut BTreeSet<String>,
    depth: usize,
) -> String {
    let space = resolved(document, space);
    let Some(Object::Array(parts)) = space else {
        return unabbreviated(space.and_then(text).unwrap_or_default());
    };

    let family = parts.first().and_then(text).unwrap_or_default();
    let Some(parameter) = parts.get(1).and_then(|part| resolved(document, part)) else {
        return family;
    };

    match family.as_str() {
        "Indexed" | "I" if depth < MAX_PALETTE_DEPTH => {
            let base = name_at_depth(document, parameter, spots, depth + 1);
            format!("{base} (indexed)")
        }
        "ICCBased" => {
            let channels = profile_channels(document, parameter).unwrap_or_default();
            format!("ICCBased {channels}")
        }
        "Separation" => {
            spots.extend(text(parameter));
            family
        }
        _ => family,
    }
}

/// An inline image may give its colour space by a short name.
fn unabbreviated(name: String) -> String {
    match name.as_str() {
        "G" => DEVICE_GRAY.into(),
        "RGB" => DEVICE_RGB.into(),
        "CMYK" => DEVICE_CMYK.into(),
        _ => name,
    }
}

fn profile_channels(document: &Document, profile: &Object) -> Option<&'static str> {
    let count = follow(document, dictionary(profile)?, &["N"])?;

    match count.as_i64().ok()? {
        ..=2 => Some("grey"),
        3 => Some("RGB"),
        _ => Some("CMYK"),
    }
}
