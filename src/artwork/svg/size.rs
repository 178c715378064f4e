//! How large an SVG says that it is.
//!
//! `width` and `height` are attributes or styles. A side that is missing or a percentage follows
//! from the other by the `viewBox`. Failing that it is the viewBox's own, and with no viewBox it
//! reaches as far as the drawing does. The size of a pixel depends on the program that wrote it.

use std::str::FromStr;

use kurbo::Size;
use resvg::usvg::Tree;
use resvg::usvg::roxmltree::Node;
use svgtypes::{Length, LengthUnit, ViewBox};

use super::document::{Element, INKSCAPE_NAMESPACE};
use super::lengths::{DEFAULT_FONT_SIZE, PIXELS_PER_INCH, parse_length, pixels};
use crate::base::diagnostics::{Code, Diagnostic};

const ILLUSTRATOR_NAMESPACE: &str = "http://ns.adobe.com/AdobeIllustrator/";

/// The first version of Inkscape with 96 pixels to the inch.
const INKSCAPE_WITH_CSS_PIXELS: f64 = 0.92;

/// How many units an `em` has in the frame of an icon that is sized in them. Fingerprints follow
/// from frames, so this must stay as it is.
const FRAME_UNITS_PER_EM: f64 = 12.0;

/// Proportions that differ by less than this share are the same.
const PROPORTION_TOLERANCE: f64 = 1e-4;

/// What a file says of its size.
pub(super) struct StatedSize {
    /// The width on paper in CSS pixels, unless the drawing's reach decides it.
    width: Option<f64>,
    height: Option<f64>,
    view_box: Option<Size>,
    /// Whether `width` or `height` is written as a length.
    has_side: bool,
    program: Program,
}

/// The program that wrote a file, as far as it matters to the size of a pixel.
#[derive(Clone, Copy, PartialEq)]
enum Program {
    Illustrator,
    OldInkscape,
    Other,
}

impl StatedSize {
    /// Reads the size of `root`, and leaves it attributes from which usvg gets the same shape.
    pub fn settle(root: &mut Element) -> StatedSize {
        let program = Program::of(root.source);
        let width = side(root, "width", program);
        let height = side(root, "height", program);

        let mut size = StatedSize {
            width,
            height,
            view_box: view_box(root),
            has_side: width.is_some() || height.is_some(),
            program,
        };
        size.complete_from_view_box();
        size.write_to(root);
        size
    }

    /// The size of the page in the units of `tree`.
    pub fn page(&self, tree: &Tree) -> Size {
        let mut page = Size::new(tree.size().width().into(), tree.size().height().into());

        // With no viewBox and only one side, usvg takes both sides from the drawing's reach.
        match (self.width, self.height) {
            (Some(width), None) => page.width = width / self.program.pixel(),
            (None, Some(height)) => page.height = height / self.program.pixel(),
            _ => {}
        }
        page
    }

    /// How many CSS pixels on paper each unit of `tree` is.
    pub fn scale(&self, tree: &Tree) -> f64 {
        match self.width {
            Some(width) => width / self.page(tree).width,
            None => self.program.pixel(),
        }
    }

    /// The note for the file called `name`, if its size on paper is a guess.
    pub fn note(&self, name: &str) -> Option<Diagnostic> {
        let message = if self.width.is_none() || self.height.is_none() {
            format!("{name} does not say where its page ends, so it ends where the drawing does")
        } else if !self.has_side && self.program == Program::Other {
            format!("{name} does not say how large it is, so 96 of its units are taken as an inch")
        } else {
            return None;
        };

        let hint = "for another size, add --width, as in --width 60cm";
        Some(Diagnostic::advice(Code::NoSize, message).hint(hint))
    }

    fn complete_from_view_box(&mut self) {
        let Some(view_box) = self.view_box else {
            return;
        };

        let scale = match (self.width, self.height) {
            (Some(width), _) => width / view_box.width,
            (None, Some(height)) => height / view_box.height,
            (None, None) => self.program.pixel(),
        };
        self.width.get_or_insert(view_box.width * scale);
        self.height.get_or_insert(view_box.height * scale);
    }

    fn write_to(&self, root: &mut Element) {
        // A viewBox is fitted to any size, so the attributes stay if their proportions are right.
        let keeps_attributes = match (self.view_box, self.width, self.height) {
            (Some(view_box), Some(width), Some(height)) => {
                let ratio = written_proportions(root.source, view_box) / (width / height);
                (ratio - 1.0).abs() < PROPORTION_TOLERANCE
            }
            _ => false,
        };

        for (name, side) in [("width", self.width), ("height", self.height)] {
            let written = written_side(root.source, name);
            let units = side.map(|side| side / self.program.pixel());
            let stays = keeps_attributes || written.and_then(pixels) == units;

            root.attributes.remove(name);
            if keeps_attributes && let Some(em) = written.filter(|side| side.unit == LengthUnit::Em)
            {
                root.set(name, em.number * FRAME_UNITS_PER_EM);
            } else if stays && let Some(text) = root.source.attribute(name) {
                root.set(name, text);
            } else if !stays && let Some(units) = units {
                root.set(name, units);
            }
        }
    }
}

impl Program {
    fn of(root: Node) -> Program {
        // Inkscape keeps the marks of the program that made a file, so its own come first.
        if let Some(version) = root.attribute((INKSCAPE_NAMESPACE, "version")) {
            let numbers: Vec<&str> = version
                .split(|c: char| !c.is_ascii_digit())
                .take(2)
                .collect();
            return match numbers.join(".").parse::<f64>() {
                Ok(version) if version < INKSCAPE_WITH_CSS_PIXELS => Program::OldInkscape,
                _ => Program::Other,
            };
        }

        let nodes = root.document().root().children().chain(root.children());
        let mut comments = nodes
            .filter(Node::is_comment)
            .filter_map(|node| node.text());
        let mut namespaces = root.namespaces();
        if comments.any(|comment| comment.contains("Generator: Adobe Illustrator"))
            || namespaces.any(|namespace| namespace.uri().starts_with(ILLUSTRATOR_NAMESPACE))
        {
            return Program::Illustrator;
        }

        Program::Other
    }

    /// How many CSS pixels one of the program's pixels is.
    fn pixel(self) -> f64 {
        match self {
            Program::Illustrator => PIXELS_PER_INCH / 72.0,
            Program::OldInkscape => PIXELS_PER_INCH / 90.0,
            Program::Other => 1.0,
        }
    }
}

fn view_box(root: &Element) -> Option<Size> {
    let view_box = ViewBox::from_str(root.get("viewBox")?).ok()?;
    Some(Size::new(view_box.w, view_box.h))
}

/// The `width` or `height` on paper, in CSS pixels. A style comes first, unless it is a percentage.
fn side(root: &Element, name: &str, program: Program) -> Option<f64> {
    let font_size = root.get("font-size").and_then(parse_length);
    let font_size = font_size.and_then(pixels).unwrap_or(DEFAULT_FONT_SIZE);

    let values = [root.get(name), root.source.attribute(name)];
    let mut lengths = values.into_iter().flatten().filter_map(parse_length);
    lengths.find_map(|length| match length.unit {
        LengthUnit::None | LengthUnit::Px => Some(length.number * program.pixel()),
        LengthUnit::Em => Some(length.number * font_size),
        LengthUnit::Ex => Some(length.number * font_size / 2.0),
        _ => pixels(length),
    })
}

/// The attribute `width` or `height`, if usvg can read it.
fn written_side(root: Node, name: &str) -> Option<Length> {
    Length::from_str(root.attribute(name)?).ok()
}

/// The width for each unit of height that usvg gets from the attributes.
fn written_proportions(root: Node, view_box: Size) -> f64 {
    match (written_side(root, "width"), written_side(root, "height")) {
        (Some(width), Some(height)) => {
            frame_units(width, view_box.width) / frame_units(height, view_box.height)
        }
        _ => view_box.width / view_box.height,
    }
}

fn frame_units(side: Length, view_box_side: f64) -> f64 {
    match side.unit {
        LengthUnit::Percent => view_box_side * side.number / 100.0,
        LengthUnit::Em => side.number * FRAME_UNITS_PER_EM,
        LengthUnit::Ex => side.number * DEFAULT_FONT_SIZE / 2.0,
        _ => pixels(side).unwrap_or_default(),
    }
}
