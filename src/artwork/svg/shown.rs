//! Which elements of an SVG have a part in the picture. Nothing is said about the others.

use std::collections::HashSet;

use svgtypes::FuncIRI;

use super::css;
use super::document::{Child, Document, Element, ROOT};
use super::lengths::parse_length;
use super::measure::Measurements;

/// The elements that show only where something links to them.
pub(super) const DEFINITIONS: [&str; 13] = [
    "defs",
    "symbol",
    "clipPath",
    "mask",
    "marker",
    "pattern",
    "filter",
    "linearGradient",
    "radialGradient",
    "meshgradient",
    "meshGradient",
    "hatch",
    "solidcolor",
];

/// The elements that show nothing but what is in them.
const CONTAINERS: [&str; 5] = ["svg", "g", "a", "switch", "symbol"];

/// The elements whose own text is drawn.
pub(super) const TEXT_ELEMENTS: [&str; 3] = ["text", "tspan", "textPath"];

/// The properties that apply a definition to the element itself.
const EFFECTS: [&str; 3] = ["clip-path", "mask", "filter"];

/// The properties that hand a definition down to the shapes within the element.
const PAINTS: [&str; 5] = ["fill", "stroke", "marker-start", "marker-mid", "marker-end"];

/// The indexes of the elements that show.
#[derive(Default)]
pub(super) struct Shown {
    pub elements: HashSet<usize>,
    /// Those that have words in them which show.
    pub with_text: HashSet<usize>,
    /// Those whose own words are spaced out, and anchored at their middle or end.
    pub spaced_and_anchored: HashSet<usize>,
    pub stroked: HashSet<usize>,
    pub dashed: HashSet<usize>,
}

/// An element, with what it has inherited on one of the ways that lead to it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Visit {
    index: usize,
    is_visible: bool,
    has_stroke: bool,
    has_dashes: bool,
    has_letter_spacing: bool,
    is_anchored_at_start: bool,
    /// Whether its measured box tells where it shows. A link or a filter may move it.
    is_in_place: bool,
}

impl Visit {
    /// The visit to a definition, which inherits nothing from the element that links to it.
    fn linked(index: usize) -> Visit {
        Visit {
            index,
            is_visible: true,
            has_stroke: false,
            has_dashes: false,
            has_letter_spacing: false,
            is_anchored_at_start: true,
            is_in_place: false,
        }
    }

    fn with_own_values(mut self, element: &Element) -> Visit {
        if let Some(visibility) = element.get("visibility") {
            self.is_visible = visibility == "visible";
        }
        if let Some(stroke) = element.get("stroke") {
            self.has_stroke = stroke != "none";
        }
        if let Some(dashes) = element.get("stroke-dasharray") {
            self.has_dashes = dashes != "none";
        }
        if element.get("letter-spacing").is_some() {
            self.has_letter_spacing = spaces_letters(element);
        }
        if let Some(anchor) = element.get("text-anchor") {
            self.is_anchored_at_start = anchor == "start";
        }

        let has_filter = element.get("filter").is_some_and(|filter| filter != "none");
        if has_filter || (element.tag() == "svg" && self.index != ROOT) {
            self.is_in_place = false;
        }
        self
    }
}

impl Shown {
    pub fn of(document: &Document, measurements: &Measurements) -> Shown {
        let mut shown = Shown::default();
        let mut seen = HashSet::new();
        let mut pending = vec![Visit {
            is_in_place: true,
            ..Visit::linked(ROOT)
        }];

        while let Some(visit) = pending.pop() {
            let element = &document.elements[visit.index];
            let visit = visit.with_own_values(element);

            let is_off_page = document.ends_at_page
                && visit.is_in_place
                && measurements.is_off_page(element, visit.index);
            if !is_off_page && !is_switched_off(element) && seen.insert(visit) {
                shown.add(document, visit);
                pending.extend(next_visits(document, visit));
            }
        }

        shown
    }

    fn add(&mut self, document: &Document, visit: Visit) {
        let element = &document.elements[visit.index];
        if !visit.is_visible || CONTAINERS.contains(&element.tag()) {
            return;
        }

        add_with_ancestors(&mut self.elements, document, visit.index);
        if TEXT_ELEMENTS.contains(&element.tag()) && has_own_words(element) {
            add_with_ancestors(&mut self.with_text, document, visit.index);
            if visit.has_letter_spacing && !visit.is_anchored_at_start {
                self.spaced_and_anchored.insert(visit.index);
            }
        }
        if visit.has_stroke {
            self.stroked.insert(visit.index);
        }
        if visit.has_stroke && visit.has_dashes {
            self.dashed.insert(visit.index);
        }
    }
}

/// Whether `element` itself sets a `letter-spacing` other than 0.
pub(super) fn spaces_letters(element: &Element) -> bool {
    let spacing = element.get("letter-spacing").and_then(parse_length);
    spacing.is_some_and(|spacing| spacing.number != 0.0)
}

fn add_with_ancestors(set: &mut HashSet<usize>, document: &Document, index: usize) {
    let mut next = Some(index);
    while let Some(index) = next
        && set.insert(index)
    {
        next = document.elements[index].parent;
    }
}

/// The visits to the children of an element, and to what it links to.
fn next_visits(document: &Document, visit: Visit) -> Vec<Visit> {
    let element = &document.elements[visit.index];
    let mut visits = Vec::new();

    for index in drawn_children(document, element) {
        visits.push(Visit { index, ..visit });
    }

    if element.tag() != "a"
        && let Some(index) = document.link_target(element)
    {
        visits.push(Visit {
            index,
            is_in_place: false,
            ..visit
        });
    }

    if visit.is_visible || CONTAINERS.contains(&element.tag()) {
        let names = EFFECTS.iter().chain(&PAINTS);
        let values = names.filter_map(|name| element.get(name));
        for word in values.flat_map(css::words) {
            if let Ok(FuncIRI(id)) = FuncIRI::from_str(word) {
                visits.extend(document.with_id(id).map(Visit::linked));
            }
        }
    }

    visits
}

/// The children that are drawn where they stand.
fn drawn_children(document: &Document, element: &Element) -> Vec<usize> {
    let mut children = Vec::new();

    for index in element.child_elements() {
        let child = &document.elements[index];
        if DEFINITIONS.contains(&child.tag()) || !meets_conditions(child) {
            continue;
        }

        children.push(index);

        // A switch shows one child. Where a browser's choice is HTML, ours is the next.
        if element.tag() == "switch" && child.tag() != "foreignObject" {
            break;
        }
    }

    children
}

/// Whether neither the element nor anything in it can show.
fn is_switched_off(element: &Element) -> bool {
    // A definition is used whatever these properties say.
    if DEFINITIONS.contains(&element.tag()) {
        return false;
    }

    let is_zero = |name| {
        let length = element.get(name).and_then(parse_length);
        length.is_some_and(|length| length.number == 0.0)
    };
    let is_empty_image = element.tag() == "image" && (is_zero("width") || is_zero("height"));

    element.get("display") == Some("none") || is_zero("opacity") || is_empty_image
}

/// Whether the element asks for no extension, and for no language but English, as usvg has it.
fn meets_conditions(element: &Element) -> bool {
    let languages = element.get("systemLanguage").unwrap_or("en");
    let mut languages = languages.split(',').map(str::trim);
    let is_english = languages.any(|language| language.split('-').next() == Some("en"));

    let extension = element.get("requiredExtensions");
    is_english
        && extension.is_none_or(|name| element.tag() == "foreignObject" && name.ends_with("xhtml"))
}

fn has_own_words(element: &Element) -> bool {
    let mut children = element.children.iter();
    children.any(|child| matches!(child, Child::Text(text) if !text.trim().is_empty()))
}
