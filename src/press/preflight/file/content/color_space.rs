//! Colour spaces: the names that a report gives them, and how much ink their colours take.

use lopdf::{Document, Object};

use crate::model::asset::unpacked;
use crate::press::preflight::file::objects::{dictionary, follow, resolved, text};

pub(super) const DEVICE_GRAY: &str = "DeviceGray";
pub(super) const DEVICE_RGB: &str = "DeviceRGB";
pub(super) const DEVICE_CMYK: &str = "DeviceCMYK";

/// The names of inks that are no spot colours.
const PROCESS_INKS: [&str; 5] = ["Cyan", "Magenta", "Yellow", "Black", "None"];

/// How many spaces may be based on one another. In a damaged file they can go in a circle.
const MAX_DEPTH: usize = 4;

/// A colour space, as far as a press cares.
#[derive(Clone)]
pub(super) struct ColorSpace {
    pub name: String,
    pub inking: Inking,
    pub spot_colors: Vec<String>,
    /// The name of the space that stands in for its spot colours where a press lacks them.
    pub stand_in: Option<String>,
}

/// What the components of a colour say about its ink.
#[derive(Clone)]
pub(super) enum Inking {
    /// It is one ink at most, and so is within any limit.
    Single,
    /// Each component is the amount of an ink if it is `true` here, and otherwise prints nothing.
    Plates(Vec<bool>),
    /// The one component is an index into these totals, in percent.
    Palette(Vec<f32>),
    /// The colour is light, and its inks depend on how the shop converts it.
    Light,
}

impl Inking {
    /// The ink of a colour in percent, if it may be more than one ink and is known.
    pub fn total(&self, components: &[f64]) -> Option<f32> {
        match self {
            Inking::Plates(prints) => {
                let amounts = components.iter().zip(prints).filter(|(_, prints)| **prints);
                let sum: f64 = amounts.map(|(amount, _)| amount.clamp(0.0, 1.0)).sum();
                Some(sum as f32 * 100.0)
            }
            Inking::Palette(totals) => totals.get(*components.first()? as usize).copied(),
            Inking::Single | Inking::Light => None,
        }
    }
}

impl Default for ColorSpace {
    fn default() -> ColorSpace {
        ColorSpace::named(DEVICE_GRAY)
    }
}

impl ColorSpace {
    /// The space with this `name`, which has no spot colours. An inline image may shorten it.
    pub fn named(name: &str) -> ColorSpace {
        let name = match name {
            "" | "G" => DEVICE_GRAY,
            "RGB" => DEVICE_RGB,
            "CMYK" => DEVICE_CMYK,
            _ => name,
        };
        let inking = if name.ends_with("CMYK") {
            Inking::Plates(vec![true; 4])
        } else if name.ends_with("RGB") || name == "Lab" {
            Inking::Light
        } else {
            Inking::Single
        };

        ColorSpace {
            name: name.to_owned(),
            inking,
            spot_colors: Vec::new(),
            stand_in: None,
        }
    }

    /// The device's colour space in which a colour has this many components.
    pub fn of_device(component_count: usize) -> ColorSpace {
        ColorSpace::named(match component_count {
            ..=2 => DEVICE_GRAY,
            3 => DEVICE_RGB,
            _ => DEVICE_CMYK,
        })
    }

    /// Reads a name or an array. What cannot be read counts as grey.
    pub fn read(document: &Document, space: &Object) -> ColorSpace {
        read_at_depth(document, space, 0).unwrap_or_default()
    }

    /// The same space where a page has `default` stand in for DeviceRGB.
    pub fn with_default_rgb(mut self, default: &ColorSpace) -> ColorSpace {
        self.name = self.name.replace(DEVICE_RGB, &default.name);
        self.stand_in = self
            .stand_in
            .map(|name| name.replace(DEVICE_RGB, &default.name));
        self
    }
}

fn read_at_depth(document: &Document, space: &Object, depth: usize) -> Option<ColorSpace> {
    let space = resolved(document, space).filter(|_| depth < MAX_DEPTH)?;
    let Object::Array(parts) = space else {
        return Some(ColorSpace::named(&text(space)?));
    };

    let family = text(parts.first()?)?;
    let part = |index: usize| resolved(document, parts.get(index)?);
    let inner = |index: usize| read_at_depth(document, parts.get(index)?, depth + 1);

    match family.as_str() {
        "Indexed" | "I" => Some(palette(inner(1)?, part(3))),
        "ICCBased" => {
            let channels = part(1).and_then(|profile| profile_channels(document, profile));
            Some(ColorSpace::named(&format!(
                "ICCBased {}",
                channels.unwrap_or_default()
            )))
        }
        "Separation" => Some(ColorSpace {
            spot_colors: part(1).and_then(text).into_iter().collect(),
            stand_in: inner(2).map(|space| space.name),
            ..ColorSpace::named(&family)
        }),
        "DeviceN" => {
            let mut inks: Vec<String> = part(1)?.as_array().ok()?.iter().filter_map(text).collect();
            let inking = Inking::Plates(inks.iter().map(|ink| ink != "None").collect());
            inks.retain(|ink| !PROCESS_INKS.contains(&ink.as_str()));

            Some(ColorSpace {
                name: family,
                inking,
                spot_colors: inks,
                stand_in: inner(2).map(|space| space.name),
            })
        }
        _ => Some(ColorSpace::named(&family)),
    }
}

/// A palette is named after `base`, the space of the colours in its `table`.
fn palette(mut base: ColorSpace, table: Option<&Object>) -> ColorSpace {
    let bytes = match table {
        Some(Object::String(bytes, _)) => bytes.clone(),
        Some(Object::Stream(stream)) => unpacked(stream, "").unwrap_or_default(),
        _ => Vec::new(),
    };

    if let Inking::Plates(prints) = &base.inking {
        let amounts: Vec<f64> = bytes
            .iter()
            .map(|&level| f64::from(level) / 255.0)
            .collect();
        let colors = amounts.chunks(prints.len().max(1));
        base.inking = Inking::Palette(
            colors
                .filter_map(|color| base.inking.total(color))
                .collect(),
        );
    }
    base.name += " (indexed)";
    base
}

fn profile_channels(document: &Document, profile: &Object) -> Option<&'static str> {
    let count = follow(document, dictionary(profile)?, &["N"])?;
    match count.as_i64().ok()? {
        ..=2 => Some("grey"),
        3 => Some("RGB"),
        _ => Some("CMYK"),
    }
}
