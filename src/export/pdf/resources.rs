//! What content streams refer to by name, and the dictionary that explains those names.

use std::collections::{BTreeMap, BTreeSet};

use lopdf::{Dictionary, Object, ObjectId, dictionary};
use printpdf::{ExtendedGraphicsState, OverprintMode, extgstate_to_dict};

use super::values::{INTERPOLATING_FUNCTION, LINEAR_EXPONENT, integers};
use crate::base::color::{Color, byte};

/// The cyan, magenta, yellow and black that stand in for the registration colour on a screen.
const ALL_INKS: [i64; 4] = [1, 1, 1, 1];
/// The inks that stand in for the die line on a screen.
const MAGENTA: [i64; 4] = [0, 1, 0, 0];

const NO_INK: [i64; 4] = [0, 0, 0, 0];

/// PDF reserves this name for the spot colour that prints on every plate.
const REGISTRATION_SPOT_NAME: &str = "All";

/// In this overprint mode, an ink that a colour has none of stays as it is underneath.
const KEEP_UNDERLYING_INKS: i64 = 1;

/// Something that a content stream uses, and can refer to only by a name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Resource {
    Font(ObjectId),
    /// A form or an image.
    XObject(ObjectId),
    Shading(ObjectId),
    /// A graphics state that masks by the opacity of a gradient.
    SoftMask(ObjectId),
    Compositing(Compositing),
    /// The colour space of crop marks, which print on every plate.
    RegistrationColor,
    /// The colour space of the die line.
    DieColor,
}

impl Resource {
    /// What a stream calls this resource. An object of the file is called after its number.
    pub fn name(self) -> String {
        match self {
            Resource::Font((number, _generation)) => format!("F{number}"),
            Resource::XObject((number, _generation)) => format!("X{number}"),
            Resource::Shading((number, _generation)) => format!("S{number}"),
            Resource::SoftMask((number, _generation)) => format!("M{number}"),
            Resource::Compositing(compositing) => compositing.name(),
            Resource::RegistrationColor => "All".into(),
            Resource::DieColor => "Die".into(),
        }
    }

    /// The key under which a resource dictionary lists resources of this kind.
    fn category(self) -> &'static str {
        match self {
            Resource::Font(_) => "Font",
            Resource::XObject(_) => "XObject",
            Resource::Shading(_) => "Shading",
            Resource::SoftMask(_) | Resource::Compositing(_) => "ExtGState",
            Resource::RegistrationColor | Resource::DieColor => "ColorSpace",
        }
    }

    /// What the name of this resource stands for.
    fn definition(self, die_line_name: &str) -> Object {
        match self {
            Resource::Font(id)
            | Resource::XObject(id)
            | Resource::Shading(id)
            | Resource::SoftMask(id) => Object::Reference(id),
            Resource::Compositing(compositing) => compositing.graphics_state().into(),
            Resource::RegistrationColor => spot_color(REGISTRATION_SPOT_NAME, ALL_INKS),
            Resource::DieColor => spot_color(die_line_name, MAGENTA),
        }
    }
}

/// How paint combines with what is below it. PDF has no operator for this, so a stream sets it by
/// naming a graphics state among its resources.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Compositing {
    /// The opacity, from 0 for invisible to 255 for opaque.
    alpha: u8,
    /// Whether the inks below are printed too, rather than left out.
    overprint: bool,
}

impl Compositing {
    /// Paint that hides all below it, as at the start of a page.
    pub const OPAQUE: Compositing = Compositing {
        alpha: u8::MAX,
        overprint: false,
    };

    pub fn of(color: Color) -> Compositing {
        Compositing {
            alpha: byte(color.alpha),
            overprint: color.overprint,
        }
    }

    pub fn with_opacity(opacity: f32) -> Compositing {
        Compositing {
            alpha: byte(opacity),
            overprint: false,
        }
    }

    fn name(self) -> String {
        let suffix = if self.overprint { "o" } else { "" };
        format!("G{}{suffix}", self.alpha)
    }

    fn graphics_state(self) -> Dictionary {
        let alpha = f32::from(self.alpha) / 255.0;
        let state = ExtendedGraphicsState::default()
            .with_current_fill_alpha(alpha)
            .with_current_stroke_alpha(alpha)
            .with_overprint_mode(OverprintMode::KeepUnderlying);
        let mut entries = extgstate_to_dict(&state);

        // These are set by hand, as printpdf swaps the two overprints and leaves out any default.
        // OP is overprint and CA is opacity. Capitals are for strokes, and small letters for fills.
        entries.set("OP", self.overprint);
        entries.set("op", self.overprint);
        entries.set("CA", alpha);
        entries.set("ca", alpha);
        entries.set("OPM", KEEP_UNDERLYING_INKS);
        entries
    }
}

/// The resource dictionary of one stream. It lists only what that stream has `used`, so that a page
/// taken out of the file stays small. `die_line_name` is the name of the die line's spot colour.
pub(super) fn resource_dictionary(used: &BTreeSet<Resource>, die_line_name: &str) -> Dictionary {
    let mut categories: BTreeMap<&str, Dictionary> = BTreeMap::new();
    for resource in used {
        let category = categories.entry(resource.category()).or_default();
        category.set(resource.name(), resource.definition(die_line_name));
    }

    let mut resources = Dictionary::new();
    for (category, definitions) in categories {
        resources.set(category, definitions);
    }
    resources
}

/// The colour space of the spot colour `name`, which a screen shows as the CMYK inks `stand_in`.
fn spot_color(name: &str, stand_in: [i64; 4]) -> Object {
    // A tint from 0 to 1 is shown as a blend from no ink to the whole stand-in.
    let tint_to_inks = dictionary! {
        "FunctionType" => INTERPOLATING_FUNCTION,
        "Domain" => integers(&[0, 1]),
        "C0" => integers(&NO_INK),
        "C1" => integers(&stand_in),
        "N" => LINEAR_EXPONENT,
    };

    Object::Array(vec![
        "Separation".into(),
        name.into(),
        "DeviceCMYK".into(),
        tint_to_inks.into(),
    ])
}
