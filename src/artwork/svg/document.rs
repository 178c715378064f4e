//! The elements of an SVG with their styles settled, which are written out again for usvg.

use std::collections::HashMap;
use std::rc::Rc;

use resvg::usvg::roxmltree::{self, Node};
use svgtypes::FuncIRI;

use super::cascade::{Attributes, settle};
use super::faults::Fault;
use super::sheet::{Matcher, StyleSheet};
use super::variables::Variables;
use super::xml::{MAX_GROUP_DEPTH, too_many_elements};
use crate::base::diagnostics::Result;
use crate::base::limits;

pub(super) const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";
pub(super) const INKSCAPE_NAMESPACE: &str = "http://www.inkscape.org/namespaces/inkscape";

/// The elements that have no part in the picture once the styles are settled.
const NOT_DRAWN: [&str; 5] = ["style", "script", "metadata", "title", "desc"];

/// The index of the outermost element.
pub(super) const ROOT: usize = 0;

/// The elements of one file. They refer to each other by their indexes.
pub(super) struct Document<'a> {
    pub elements: Vec<Element<'a>>,
    /// Copies of what a `<use>` shows with variables of its own. They have no parent.
    pub copies: Vec<usize>,
    /// Whether what lies beside the page is cut off, as it is unless one object is chosen.
    pub ends_at_page: bool,
    /// The first element that has each id.
    ids: HashMap<String, usize>,
}

pub(super) struct Element<'a> {
    /// The element as the file has it.
    pub source: Node<'a, 'a>,
    tag: &'a str,
    pub parent: Option<usize>,
    pub children: Vec<Child<'a>>,
    pub attributes: Attributes<'a>,
    /// What is left out of its styles.
    pub faults: Vec<Fault>,
    variables: Rc<Variables>,
}

pub(super) enum Child<'a> {
    Element(usize),
    Text(&'a str),
}

impl<'a> Element<'a> {
    pub fn tag(&self) -> &'a str {
        self.tag
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.get(name).map(|value| &**value)
    }

    pub fn set(&mut self, name: &'static str, value: impl ToString) {
        self.attributes.insert(name, value.to_string().into());
    }

    /// Whether the file has it inside `other`. A `<use>` of such an element draws nothing.
    fn is_within(&self, other: &Element<'a>) -> bool {
        self.source.ancestors().any(|node| node == other.source)
    }

    pub fn child_elements(&self) -> impl Iterator<Item = usize> {
        self.children.iter().filter_map(|child| match child {
            Child::Element(index) => Some(*index),
            Child::Text(_) => None,
        })
    }
}

impl<'a> Document<'a> {
    /// Reads the XML of the file called `name`.
    pub fn read(xml: &'a roxmltree::Document<'a>, name: &str) -> Result<Document<'a>> {
        let sheet = StyleSheet::of(xml);
        let mut reader = Reader {
            document: Document {
                elements: Vec::new(),
                copies: Vec::new(),
                ends_at_page: true,
                ids: HashMap::new(),
            },
            matcher: sheet.matcher(),
            name,
        };

        reader.add(xml.root_element(), &Rc::default(), 0)?;
        reader.copy_for_variables()?;

        let mut document = reader.document;
        document.drop_missing_filters();
        Ok(document)
    }

    pub fn with_id(&self, id: &str) -> Option<usize> {
        self.ids.get(id).copied()
    }

    /// Adds an element that the file does not have as the last child of `parent`. Gives its index.
    pub fn add_element(&mut self, tag: &'static str, parent: usize) -> usize {
        let index = self.elements.len();
        self.elements.push(Element {
            source: self.elements[parent].source,
            tag,
            parent: None,
            children: Vec::new(),
            attributes: Attributes::default(),
            faults: Vec::new(),
            variables: Rc::default(),
        });

        self.adopt(parent, index);
        index
    }

    /// Makes `child`, which no other element lists, the last child of `parent`.
    pub fn adopt(&mut self, parent: usize, child: usize) {
        self.elements[child].parent = Some(parent);
        self.elements[parent].children.push(Child::Element(child));
    }

    /// The element that the `href` of `element` leads to.
    pub fn link_target(&self, element: &Element) -> Option<usize> {
        self.with_id(element.get("href")?.trim().strip_prefix('#')?)
    }

    /// A browser draws a shape whose filter is missing, and usvg would not.
    fn drop_missing_filters(&mut self) {
        for element in &mut self.elements {
            if let Some(filter) = element.get("filter")
                && let Ok(FuncIRI(id)) = FuncIRI::from_str(filter)
                && !self.ids.contains_key(id)
            {
                element.attributes.remove("filter");
            }
        }
    }
}

/// A document as it is being read.
struct Reader<'a, 'b> {
    document: Document<'a>,
    matcher: Matcher<'b>,
    name: &'b str,
}

impl<'a> Reader<'a, '_> {
    /// Adds `node` with all that is in it, and gives its index.
    fn add(&mut self, node: Node<'a, 'a>, inherited: &Rc<Variables>, depth: u32) -> Result<usize> {
        let index = self.document.elements.len();
        if depth > MAX_GROUP_DEPTH || index as u64 > limits::SVG_ELEMENTS.max {
            return Err(too_many_elements(self.name));
        }

        let mut settled = settle(node, &self.matcher, inherited);
        if let Some(id) = node.attribute("id") {
            // Of several elements with one id, a browser takes the first, and usvg the last.
            let holder = *self.document.ids.entry(id.to_owned()).or_insert(index);
            if holder != index {
                settled.attributes.remove("id");
            }
        }
        self.document.elements.push(Element {
            source: node,
            tag: node.tag_name().name(),
            parent: None,
            children: Vec::new(),
            attributes: settled.attributes,
            faults: settled.faults,
            variables: settled.variables.clone(),
        });

        let mut children = Vec::new();
        for child in node.children() {
            if child.is_text() {
                children.extend(child.text().map(Child::Text));
            } else if is_part_of_picture(child) {
                let child = self.add(child, &settled.variables, depth + 1)?;
                self.document.elements[child].parent = Some(index);
                children.push(Child::Element(child));
            }
        }

        self.document.elements[index].children = children;
        Ok(index)
    }

    /// What a `<use>` shows inherits the variables of the `<use>`. Where those are others than it
    /// has in its own place, the `<use>` is given a copy.
    fn copy_for_variables(&mut self) -> Result<()> {
        // The copies are added at the end, and are gone through in their turn.
        let mut next = 0;
        while let Some(element) = self.document.elements.get(next) {
            let user = next;
            next += 1;

            if element.tag() == "use"
                && let Some(target) = self.document.link_target(element)
                && let Some(parent) = self.document.elements[target].parent
                && self.document.elements[parent].variables != element.variables
                && !element.is_within(&self.document.elements[target])
            {
                let variables = element.variables.clone();
                let copy = self.add(self.document.elements[target].source, &variables, 0)?;

                let id = format!("copy-for-use-{user}");
                self.document.elements[copy].set("id", &id);
                self.document.elements[user].set("href", format!("#{id}"));
                self.document.ids.insert(id, copy);
                self.document.copies.push(copy);
            }
        }

        Ok(())
    }
}

fn is_part_of_picture(node: Node) -> bool {
    let tag = node.tag_name();

    node.is_element()
        && matches!(tag.namespace(), None | Some(SVG_NAMESPACE))
        && !NOT_DRAWN.contains(&tag.name())
}
