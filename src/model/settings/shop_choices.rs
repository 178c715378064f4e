//! The words that a shop's keys choose between.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::diagnostics::{Error, Severity};
use crate::input::toml::{FromNode, Node, Reader, normalize, read_with_serde, schema};

// Where a shop's figures were read.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Confirmed {
    // They are from the shop's own pages.
    Own,
    // They are from a third party that quotes the shop.
    Quoted,
    #[default]
    No,
}

// The kind of file that a shop takes.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Format {
    #[serde(rename = "pdfx4")]
    PdfX4,
    #[serde(rename = "pdfx1a")]
    PdfX1a,
    // A PDF in CMYK that claims no standard.
    Pdf,
    // A picture for each face.
    Png,
    // Pictures of many faces side by side.
    TabletopSimulator,
}

impl Format {
    pub fn is_pdf(self) -> bool {
        matches!(self, Format::PdfX4 | Format::PdfX1a | Format::Pdf)
    }

    /// The format as a layout writes it.
    pub fn word(self) -> &'static str {
        match self {
            Format::PdfX4 => "pdfx4",
            Format::PdfX1a => "pdfx1a",
            Format::Pdf => "pdf",
            Format::Png => "png",
            Format::TabletopSimulator => "tabletop-simulator",
        }
    }

    /// The format as messages name it.
    pub fn name(self) -> &'static str {
        match self {
            Format::PdfX4 => "PDF/X-4",
            Format::PdfX1a => "PDF/X-1a:2003",
            Format::Pdf => "PDF",
            Format::Png => "PNG",
            Format::TabletopSimulator => "PNG sheets",
        }
    }
}

// The order of fronts and backs in a shop's PDF.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "Order")]
pub(crate) enum PageOrder {
    // Each front is followed by its back.
    #[default]
    FrontBack,
    // Each back is followed by its front.
    BackFront,
    // The fronts go in one file, and the backs in another.
    Separate,
    // All the fronts come first, and then once the back that they share.
    SharedBackLast,
}

// Whether a shop takes one PDF for the game, or one for each component or each size.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "Split")]
pub(crate) enum FileSplit {
    #[default]
    One,
    Component,
    Format,
}

// A kind of component that a shop makes, by the name of its table in a layout.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "Make")]
pub(crate) enum ComponentKind {
    Board,
    Deck,
    Tokens,
    Box,
}

// How a shop's pictures are named.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PictureNames {
    // As in spells-003-Imp-x2-front.png.
    #[default]
    Plain,
    // As in spells-003-Imp[face,2].png, by which The Game Crafter's uploader pairs the sides.
    Upload,
}

// Something that a shop wants no file to have.
#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Forbidden {
    CropMarks,
    DieLine,
}

impl Forbidden {
    pub fn name(self) -> &'static str {
        match self {
            Forbidden::CropMarks => "crop marks",
            Forbidden::DieLine => "die line",
        }
    }
}

read_with_serde!(
    Confirmed,
    Format,
    PageOrder,
    FileSplit,
    ComponentKind,
    PictureNames,
    Forbidden
);

/// What a size gets that is not among a shop's products.
#[derive(Clone, Copy)]
pub(crate) struct OtherSizes(pub Severity);

impl FromNode for OtherSizes {
    fn from_node(node: &Node, _: &Reader) -> Result<OtherSizes, Error> {
        match node.scalar().as_deref().map(normalize).as_deref() {
            Some("false") => Ok(OtherSizes(Severity::Error)),
            Some("true") => Ok(OtherSizes(Severity::Warning)),
            Some("note") => Ok(OtherSizes(Severity::Note)),
            _ => Err(node.mismatch("true, false or \"note\"").into()),
        }
    }
}

schema!(OtherSizes, |_| { "anyOf": [{ "type": "boolean" }, { "const": "note" }] });
