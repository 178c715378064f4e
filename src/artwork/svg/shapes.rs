//! The closed shapes of an SVG, by their names, for the regions of a board or the outline of a piece.

use std::collections::{HashMap, HashSet};

use kurbo::{Affine, BezPath, PathEl, Shape};
use resvg::usvg::{self, FillRule, Group, Node, Options};

use super::document::{Document, Element, INKSCAPE_NAMESPACE, ROOT};
use super::geometry::{affine, bez_path};
use super::lengths::PIXELS_PER_INCH;
use super::load::unzipped;
use super::measure::place_origins;
use super::names::{is_automatic, shown_name};
use super::size::StatedSize;
use super::write::{Purpose, measuring_id, write};
use super::xml::{MAX_GROUP_DEPTH, parse_xml, resolve};
use crate::base::diagnostics::{Diagnostic, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::input::encoding::decode_text;

/// The elements that can be a region, or a part of one.
const FIGURES: [&str; 7] = [
    "path", "rect", "circle", "ellipse", "polygon", "polyline", "use",
];

/// A line counts as closed if its ends are no further apart than this share of its size.
const LARGEST_OPENING: f64 = 0.01;

/// All that a board takes from a drawing.
pub(crate) struct Shapes {
    /// The size of the page on paper.
    pub size: Size,
    /// What to say if that size is a guess.
    pub size_doubt: Option<Diagnostic>,
    /// From the bottom of the drawing up. Several may have one name.
    pub named: Vec<NamedShape>,
    /// The names that the artist gave to filled lines that are not closed.
    pub unclosed: Vec<String>,
}

/// One closed shape.
pub(crate) struct NamedShape {
    pub name: String,
    /// Whether the drawing program has made the name up.
    pub has_automatic_name: bool,
    /// In millimetres from the page's corner.
    pub path: BezPath,
    pub is_even_odd: bool,
}

/// A path that usvg has found, and the index of the element that draws it.
type Drawn<'a> = (usize, &'a usvg::Path);

impl Shapes {
    /// Reads the SVG file called `name`. A shape that has no name is left out.
    pub fn read(bytes: &[u8], name: &str) -> Result<Shapes> {
        let mut shapes = Shapes::read_all(bytes, name)?;
        shapes.named.retain(|shape| !shape.name.is_empty());
        shapes.unclosed.retain(|name| !name.is_empty());
        Ok(shapes)
    }

    /// Like [`read`](Self::read), with an empty name for a shape that has none.
    pub fn read_all(bytes: &[u8], name: &str) -> Result<Shapes> {
        let bytes = unzipped(bytes, name)?;
        limits::SVG_BYTES.check(bytes.len(), name)?;
        let text = decode_text(&bytes, name)?.text;
        let xml = parse_xml(&text, name)?;
        let mut document = Document::read(&xml, name)?;

        let options = Options {
            max_depth: MAX_GROUP_DEPTH,
            ..Options::default()
        };
        let stated_size = StatedSize::settle(&mut document.elements[ROOT]);
        document.elements.iter_mut().for_each(strip_ornaments);
        place_origins(&mut document, &options, name)?;
        let tree = resolve(&write(&document, Purpose::Measuring), &options, name)?;

        let unit = Length::from_inches(stated_size.scale(&tree) / PIXELS_PER_INCH).mm();
        let page = stated_size.page(&tree) * unit;
        let mut shapes = Shapes {
            size: Size::from_mm(page.width, page.height),
            size_doubt: stated_size.note(name),
            named: Vec::new(),
            unclosed: Vec::new(),
        };

        let figures = figures_in(tree.root(), &document);
        let owners = Owners::new(&document, &figures);
        for (element, path) in figures {
            shapes.add(
                owners.name_for(element).unwrap_or_default(),
                path,
                Affine::scale(unit),
            );
        }
        Ok(shapes)
    }

    fn add(&mut self, name: String, drawn: &usvg::Path, to_mm: Affine) {
        let whole = to_mm * affine(drawn.abs_transform()) * bez_path(drawn);
        let closed = whole.subpaths().filter(|part| is_closed(part));
        let path: BezPath = closed.flatten().copied().collect();

        if !path.is_empty() {
            // With no fill to tell by, a ring inside another is a hole.
            let rule = drawn.fill().map_or(FillRule::EvenOdd, usvg::Fill::rule);
            self.named.push(NamedShape {
                has_automatic_name: is_automatic(&name),
                name,
                path,
                is_even_odd: rule == FillRule::EvenOdd,
            });
        } else if drawn.fill().is_some() && whole.segments().count() > 2 && !is_automatic(&name) {
            self.unclosed.push(name);
        }
    }
}

/// Arrowheads would count as shapes, and a second coat of paint as a second shape.
fn strip_ornaments(element: &mut Element) {
    for name in ["marker-start", "marker-mid", "marker-end", "paint-order"] {
        element.attributes.remove(name);
    }
}

fn is_closed(part: &[PathEl]) -> bool {
    let end_of = |element: Option<&PathEl>| element.and_then(PathEl::end_point);
    match (end_of(part.first()), end_of(part.last())) {
        (Some(start), Some(end)) => {
            start.distance(end) <= part.bounding_box().size().max_side() * LARGEST_OPENING
        }
        _ => true,
    }
}

fn figures_in<'a>(root: &'a Group, document: &Document) -> Vec<Drawn<'a>> {
    let elements = document.elements.iter().enumerate();
    let by_id = elements
        .map(|(index, element)| (measuring_id(element, index).into_owned(), index))
        .collect();

    let mut found = Vec::new();
    add_paths(root, ROOT, &by_id, &mut found);

    // Figma draws a stroke inside a shape as a further shape, which has a mask and no name.
    found.retain(|&(index, _)| {
        let element = &document.elements[index];
        let is_stroke = element.get("mask").is_some() && shown_name(element).is_none();
        FIGURES.contains(&element.tag()) && !is_stroke
    });
    found
}

/// What a `<use>` shows has no ids, and so counts as drawn by the element `around` it.
fn add_paths<'a>(
    group: &'a Group,
    around: usize,
    by_id: &HashMap<String, usize>,
    found: &mut Vec<Drawn<'a>>,
) {
    for node in group.children() {
        let element = by_id.get(node.id()).copied().unwrap_or(around);
        match node {
            Node::Group(inner) => add_paths(inner, element, by_id, found),
            Node::Path(path) => found.push((element, path)),
            Node::Image(_) | Node::Text(_) => {}
        }
    }
}

/// Tells which name each figure goes by: its own, or that of a group whose islands it is one of.
struct Owners<'a> {
    document: &'a Document<'a>,
    /// The groups that hold regions, and so are none themselves.
    containers: HashSet<usize>,
}

impl<'a> Owners<'a> {
    fn new(document: &'a Document<'a>, figures: &[Drawn]) -> Owners<'a> {
        let mut owners = Owners {
            document,
            containers: HashSet::from([ROOT]),
        };

        for &(figure, _) in figures {
            if let Some(named) = owners.lineage(figure).find(|&one| owners.is_named(one)) {
                let around: Vec<usize> = owners.lineage(named).skip(1).collect();
                owners.containers.extend(around);
            }
        }

        // One group round everything is the map, and not its only region.
        let all: HashSet<usize> = figures.iter().map(|&(one, _)| owners.owner(one)).collect();
        if all.len() == 1
            && figures
                .iter()
                .any(|&(one, _)| owners.own_name(one).is_some())
        {
            owners.containers.extend(all);
        }
        owners
    }

    fn name_for(&self, figure: usize) -> Option<String> {
        self.own_name(self.owner(figure))
    }

    fn owner(&self, figure: usize) -> usize {
        let named = self.lineage(figure).find(|&one| self.is_named(one));
        named
            .filter(|one| !self.containers.contains(one))
            .unwrap_or(figure)
    }

    fn own_name(&self, index: usize) -> Option<String> {
        shown_name(&self.document.elements[index])
    }

    /// Whether the artist has named the element. Inkscape's layers all have names, and do not count.
    fn is_named(&self, index: usize) -> bool {
        let source = self.document.elements[index].source;
        let is_layer = source.attribute((INKSCAPE_NAMESPACE, "groupmode")) == Some("layer");
        !is_layer
            && self
                .own_name(index)
                .is_some_and(|name| !is_automatic(&name))
    }

    /// The element at `index`, and all that it is in.
    fn lineage(&self, index: usize) -> impl Iterator<Item = usize> + use<'a> {
        let elements = &self.document.elements;
        std::iter::successors(Some(index), move |&inner| elements[inner].parent)
    }
}
