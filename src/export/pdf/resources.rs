//! What content streams refer to by name, and the dictionary that explains those names.

use std::collections::{BTreeMap, BTreeSet};

use lopdf::{Dictionary, Object, ObjectId, dictionary};
use printpdf::{ExtendedGraphicsState, OverprintMode, extgstate_to_dict};

use super::values::integers;
use crate::base::color::{Color, byte};

/// The process inks that stand in for the registration colour on a screen.
const ALL_INKS: [i64; 4] = [1, 1, 1, 1];
/// The process inks that stand in for the die line on a screen.
const MAGENTA: [i64; 4] = [0, 1, 0, 0];

/// Something that a stream names. Objects are named by their numbers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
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
    pub fn name(self) -> String {
        match self {
            Resource::Font((number, _)) => format!("F{number}"),
            Resource::XObject((number, _)) => format!("X{number}"),
            Resource::Shading((number, _)) => format!("S{number}"),
            Resource::SoftMask((number, _)) => format!("M{number}"),
            Resource::Compositing(compositing) => compositing.name(),
            Resource::RegistrationColor => "All".into(),
            Resource::DieColor => "Die".into(),
        }
    }

    /// The entry of a resource dictionary that lists it.
    fn category(self) -> &'static str {
        match self {
            Resource::Font(_) => "Font",
            Resource::XObject(_) => "XObject",
            Resource::Shading(_) => "Shading",
            Resource::SoftMask(_) | Resource::Compositing(_) => "ExtGState",
            Resource::RegistrationColor | Resource::DieColor => "ColorSpace",
        }
    }

    /// What its name stands for. `die_line` is the name of the die line's spot colour.
    fn definition(self, die_line: &str) -> Object {
        match self {
            Resource::Font(id)
            | Resource::XObject(id)
            | Resource::Shading(id)
            | Resource::SoftMask(id) => Object::Reference(id),
            Resource::Compositing(compositing) => compositing.graphics_state().into(),
            Resource::RegistrationColor => spot_color("All", ALL_INKS),
            Resource::DieColor => spot_color(die_line, MAGENTA),
        }
    }
}

/// How paint meets what is below it. No operator sets this: it needs a resource.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Compositing {
    /// The opacity, in 255ths.
    alpha: u8,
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

        // printpdf swaps overprint for fill and for stroke, and leaves out what is the default.
        entries.set("OP", self.overprint);
        entries.set("op", self.overprint);
        entries.set("CA", alpha);
        entries.set("ca", alpha);
        entries.set("OPM", 1);
        entries
    }
}

/// The resources of one stream. It lists only what that stream has `used`, so that a page taken
/// out of the file stays small.
pub(super) fn resource_dictionary(used: &BTreeSet<Resource>, die_line: &str) -> Dictionary {
    let mut categories: BTreeMap<&str, Dictionary> = BTreeMap::new();
    for resource in used {
        let category = categories.entry(resource.category()).or_default();
        category.set(resource.name(), resource.definition(die_line));
    }

    let mut resources = Dictionary::new();
    for (category, definitions) in categories {
        resources.set(category, definitions);
    }
    resources
}

/// The colour space of the spot colour `name`, which a screen shows as the CMYK inks `stand_in`.
fn spot_color(name: &str, stand_in: [i64; 4]) -> Object {
    let tint_to_inks = dictionary! {
        "FunctionType" => 2,
        "Domain" => integers(&[0, 1]),
        "C0" => integers(&[0; 4]),
        "C1" => integers(&stand_in),
        "N" => 1,
    };

    Object::Array(vec![
        "Separation".into(),
        name.into(),
        "DeviceCMYK".into(),
        tint_to_inks.into(),
    ])
}
