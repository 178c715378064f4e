//! One object of an SVG as a picture of its own.

use std::str::FromStr;

use kurbo::Rect;
use resvg::usvg::{Group, Node, Tree};
use svgtypes::ViewBox;

use super::document::{Child, Document, Element, ROOT};
use super::geometry::{affine, rect};
use super::lengths::parse_length;
use super::names::{is_as_figma_writes, names};
use super::shown::DEFINITIONS;
use crate::base::diagnostics::{Code, Diagnostic, Result, listed, nearest};

/// A message lists the names in a file only if they are no more than this.
const MOST_LISTED: usize = 20;

/// The side of the page that is given to a file of icons which has none. Any will do.
const STAND_IN_SIDE: u32 = 100;

/// Changes `document`, from the file called `file`, so that it draws only the `object` of that name.
pub(super) fn isolate(document: &mut Document, object: &str, file: &str) -> Result<()> {
    let mut shown = find(document, object).ok_or_else(|| no_such_object(document, object, file))?;

    let is_definition = |index: usize| DEFINITIONS.contains(&document.elements[index].tag());
    if lineage(document, shown).into_iter().any(is_definition) {
        shown = add_use(document, shown);
    }

    for index in lineage(document, shown) {
        reveal(&mut document.elements[index]);
        set_siblings_aside(document, index);
    }

    give_page(&mut document.elements[ROOT]);
    document.ends_at_page = false;
    Ok(())
}

/// The box of all that `tree` draws, which is the isolated `object`. It may lie beside the page.
pub(super) fn box_of(tree: &Tree, object: &str, file: &str) -> Result<Rect> {
    let found = box_of_group(tree.root()).filter(|found| !found.is_zero_area());

    found.ok_or_else(|| {
        let message = format!("\"{object}\" in {file} draws nothing");
        Diagnostic::error(Code::BadImage, message)
            .hint("give the id of a shape, a group, a layer or a symbol")
    })
}

/// An id comes first, then the name that a drawing program shows, and then either in any case.
fn find(document: &Document, object: &str) -> Option<usize> {
    let with_name = |matches: &dyn Fn(&str) -> bool| {
        let mut elements = document.elements.iter();
        elements.position(|element| names(element).any(matches))
    };

    document
        .with_id(object)
        .or_else(|| with_name(&|name| name == object))
        .or_else(|| with_name(&|name| is_as_figma_writes(name, object)))
        .or_else(|| with_name(&|name| name.to_lowercase() == object.to_lowercase()))
}

/// The element at `index`, and all that it is in.
fn lineage(document: &Document, index: usize) -> Vec<usize> {
    std::iter::successors(Some(index), |&inner| document.elements[inner].parent).collect()
}

/// Adds a group that shows a `definition`, and gives its index. A symbol keeps its own box.
fn add_use(document: &mut Document, definition: usize) -> usize {
    let element = &mut document.elements[definition];
    reveal(element);
    if element.get("id").is_none() {
        element.set("id", "the chosen object");
    }
    let link = format!("#{}", element.get("id").unwrap_or_default());
    let view_box = element.get("viewBox").map(ViewBox::from_str);

    let group = document.add_element("g", ROOT);
    let user = document.add_element("use", group);
    document.elements[user].set("href", link);

    if let Some(Ok(view_box)) = view_box {
        let frame = document.add_element("rect", group);
        document.elements[frame].set("fill", "none");
        document.elements[frame].set("stroke", "none");
        for index in [user, frame] {
            document.elements[index].set("width", view_box.w);
            document.elements[index].set("height", view_box.h);
        }
    }
    group
}

/// An object is shown even if it, or its layer, is hidden in the file.
fn reveal(element: &mut Element) {
    element.attributes.remove("display");
    element.attributes.remove("visibility");
}

/// Moves all that stands beside `kept` into a `<defs>`, where it is not drawn but can be linked to.
fn set_siblings_aside(document: &mut Document, kept: usize) {
    let Some(parent) = document.elements[kept].parent else {
        return;
    };

    let children = document.elements[parent].child_elements();
    let siblings: Vec<usize> = children.filter(|&child| child != kept).collect();
    document.elements[parent].children = vec![Child::Element(kept)];

    let definitions = document.add_element("defs", parent);
    for sibling in siblings {
        document.adopt(definitions, sibling);
    }
}

/// A file of icons for a web page may say that it has no size at all, which usvg would refuse.
fn give_page(root: &mut Element) {
    for side in ["width", "height"] {
        let length = root.get(side).and_then(parse_length);
        if length.is_some_and(|length| length.number == 0.0) {
            root.set(side, STAND_IN_SIDE);
        }
    }
}

/// A shape that has no paint counts too, as artists use one to give an icon its margin.
fn box_of_group(group: &Group) -> Option<Rect> {
    let boxes = group.children().iter().filter_map(|node| match node {
        Node::Group(inner) if inner.filters().is_empty() => box_of_group(inner),
        Node::Group(inner) => Some(rect(inner.abs_layer_bounding_box()?.to_rect())),
        _ => node.abs_stroke_bounding_box().map(rect),
    });
    let whole = boxes.reduce(|so_far, next| so_far.union(next))?;

    let Some(clip) = group.clip_path() else {
        return Some(whole);
    };
    let to_page = affine(group.abs_transform()) * affine(clip.transform());
    let kept = to_page.transform_rect_bbox(rect(clip.root().bounding_box()?));
    Some(whole.intersect(kept))
}

fn no_such_object(document: &Document, object: &str, file: &str) -> Diagnostic {
    let inner = document.elements.iter().skip(ROOT + 1);
    let known: Vec<&str> = inner.filter_map(|element| names(element).next()).collect();

    let hint = match nearest(object, known.iter().copied()) {
        Some(similar) => format!("did you mean \"{similar}\"?"),
        None if (1..=MOST_LISTED).contains(&known.len()) => {
            format!("its objects are {}", listed(known, "and"))
        }
        None => "give the object that name in your drawing program".to_owned(),
    };
    let message = format!("{file} has no object \"{object}\"");
    Diagnostic::error(Code::UnknownName, message).hint(hint)
}
