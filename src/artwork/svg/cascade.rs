//! Settling an element's attributes, rules and `style` into one plain value for each property.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;

use resvg::usvg::roxmltree::{NS_XML_URI, Node};
use svgtypes::FontShorthand;

use super::css::{self, Declaration};
use super::faults::Fault;
use super::properties::{Property, Reading, Syntax};
use super::sheet::{Matcher, Rule};
use super::transforms::{is_only_for_attribute, is_only_for_style, lacks_units};
use super::variables::Variables;

const XLINK_NAMESPACE: &str = "http://www.w3.org/1999/xlink";

/// The elements whose place and size are properties. For others they are attributes alone.
const SIZED_BY_CSS: [&str; 6] = ["rect", "circle", "ellipse", "image", "svg", "foreignObject"];

/// The properties that mean nothing as attributes.
const CSS_ONLY: [&str; 6] = [
    "mix-blend-mode",
    "isolation",
    "font-kerning",
    "text-transform",
    "text-shadow",
    "white-space",
];

/// The units by which the outermost element follows a browser's window.
const WINDOW_UNITS: [&str; 5] = ["%", "vw", "vh", "vmin", "vmax"];

/// The properties that each add a step before `transform`, in their order.
const TRANSFORM_STEPS: [&str; 3] = ["translate", "rotate", "scale"];

/// An element's attributes by name, with its styles among them.
pub(super) type Attributes<'a> = BTreeMap<&'a str, Cow<'a, str>>;

/// What is known of an element once its styles are settled.
pub(super) struct Settled<'a> {
    pub attributes: Attributes<'a>,
    pub faults: Vec<Fault>,
    /// The variables that its children inherit.
    pub variables: Rc<Variables>,
}

pub(super) fn settle<'a>(
    node: Node<'a, 'a>,
    matcher: &Matcher,
    inherited: &Rc<Variables>,
) -> Settled<'a> {
    let mut cascade = Cascade {
        node,
        attributes: Attributes::new(),
        faults: BTreeMap::new(),
    };

    let rules = matcher.rules_for(node);
    let declarations = declarations_in_order(node, &rules);
    let variables = match inherited.with(&declarations) {
        Some(changed) => Rc::new(changed),
        None => inherited.clone(),
    };

    cascade.read_attributes(&variables);
    for declaration in &declarations {
        cascade.declare(&declaration.name, &declaration.value, &variables);
    }
    cascade.join_transform_steps();
    cascade.keep_spaces();

    let mut faults: Vec<Fault> = cascade.faults.into_values().collect();
    faults.extend(rules.into_iter().filter_map(rule_fault));
    Settled {
        attributes: cascade.attributes,
        faults,
        variables,
    }
}

/// The declarations of `rules` and of the `style` attribute, from the weakest to the strongest.
fn declarations_in_order(node: Node, rules: &[&Rule]) -> Vec<Declaration> {
    let mut declarations = Vec::new();
    for rule in rules.iter().filter(|rule| rule.doubt.is_none()) {
        declarations.extend_from_slice(&rule.declarations);
    }
    if let Some(style) = node.attribute("style") {
        declarations.extend(css::declarations(&css::without_comments(style)));
    }

    declarations.sort_by_key(|declaration| declaration.is_important);
    declarations
}

/// The fault of a rule that is not applied, if it has to do with how things look.
fn rule_fault(rule: &Rule) -> Option<Fault> {
    let doubt = rule.doubt.as_ref()?;

    let mut names = rule.declarations.iter().map(|each| each.name.as_str());
    let matters = names.any(|name| {
        css::is_variable(name)
            || matches!(name, "font" | "marker")
            || Property::named(name).is_some()
    });
    matters.then(|| Fault::Rule(doubt.clone()))
}

/// The values of one element so far. Each declaration overrides those before it.
struct Cascade<'a> {
    node: Node<'a, 'a>,
    attributes: Attributes<'a>,
    /// The fault of each property whose strongest declaration is left out.
    faults: BTreeMap<&'static str, Fault>,
}

impl Cascade<'_> {
    fn read_attributes(&mut self, variables: &Variables) {
        for attribute in self.node.attributes() {
            let value = attribute.value();

            match (attribute.namespace(), attribute.name()) {
                (Some(XLINK_NAMESPACE), "href") => {
                    self.attributes.entry("href").or_insert(value.into());
                }
                (Some(NS_XML_URI), "space") => {
                    self.attributes.insert("xml:space", value.into());
                }
                // Browsers take no notice of requiredFeatures.
                (Some(_), _) | (None, "style" | "class" | "requiredFeatures") => {}
                (None, name) if CSS_ONLY.contains(&name) => {}
                (None, "transform") if is_only_for_style(value) => {
                    let fault = Fault::TransformSyntax(format!("transform={}", value.trim()));
                    self.faults.insert("transform", fault);
                }
                (None, name) => match self.property(name) {
                    Some(property) if is_written_alike(property) => {
                        self.set(property, value.trim(), variables);
                    }
                    _ => {
                        self.attributes.insert(name, value.into());
                    }
                },
            }
        }
    }

    /// The property called `name`, if it applies to this element.
    fn property(&self, name: &str) -> Option<&'static Property> {
        let property = Property::named(name)?;
        let tag = self.node.tag_name().name();

        let applies = match property.syntax {
            Syntax::Geometry => SIZED_BY_CSS.contains(&tag),
            Syntax::PathData => tag == "path",
            _ if name == "background-color" => self.node.parent_element().is_none(),
            _ if name == "color-interpolation" => tag.ends_with("Gradient") || tag == "mask",
            _ => true,
        };
        applies.then_some(property)
    }

    fn declare(&mut self, name: &str, value: &str, variables: &Variables) {
        let name = match name {
            "font" => return self.declare_font(value, variables),
            "marker" => {
                for name in ["marker-start", "marker-mid", "marker-end"] {
                    self.declare(name, value, variables);
                }
                return;
            }
            "background" => "background-color",
            "animation-name" => "animation",
            "text-decoration-line" => "text-decoration",
            "font-variant-caps" => "font-variant",
            other => other,
        };

        match self.property(name) {
            // As an attribute, `rotate` turns each letter of a text.
            Some(property) if name == "rotate" && self.node.has_attribute(name) => {
                self.leave_out(property, value);
            }
            Some(property) if is_written_as_attribute(property, value, variables) => {
                let fault = Fault::TransformSyntax(format!("{name}: {value}"));
                self.faults.insert(property.name, fault);
            }
            Some(property) => self.set(property, value, variables),
            None => {}
        }
    }

    fn declare_font(&mut self, value: &str, variables: &Variables) {
        let value = variables.fill_in(value).unwrap_or_default();
        let Ok(font) = FontShorthand::from_str(&value) else {
            return;
        };

        let parts = [
            ("font-style", font.font_style),
            ("font-variant", font.font_variant),
            ("font-weight", font.font_weight),
            ("font-stretch", font.font_stretch),
            ("font-kerning", None),
            ("font-size", Some(font.font_size)),
            ("font-family", Some(font.font_family)),
        ];
        for (name, part) in parts {
            self.declare(name, part.unwrap_or("initial").trim(), variables);
        }
    }

    fn set(&mut self, property: &'static Property, written: &str, variables: &Variables) {
        let name = property.name;

        let reading = match variables.fill_in(written) {
            Some(value) => property.read(value.trim()),
            None if name.starts_with("font") => Reading::Unset,
            None => {
                let fault = Fault::UnsetVariable(written.to_owned());
                self.faults.insert(name, fault);
                return;
            }
        };

        match reading {
            Reading::Value(value) => {
                self.attributes.insert(name, value.into());
                self.faults.remove(name);
            }
            Reading::Unset => {
                self.attributes.remove(name);
                self.faults.remove(name);
            }
            Reading::Meaningless => {}
            // Like a percentage, a share of a browser's window says nothing of the size on paper.
            Reading::Unreadable if self.is_share_of_window(property, written) => {}
            Reading::Unreadable => self.leave_out(property, written),
        }
    }

    fn is_share_of_window(&self, property: &Property, value: &str) -> bool {
        let is_root = self.node.parent_element().is_none();
        let has_window_unit = WINDOW_UNITS.iter().any(|unit| value.contains(unit));
        is_root && property.syntax == Syntax::Geometry && has_window_unit
    }

    fn leave_out(&mut self, property: &'static Property, value: &str) {
        let declaration = format!("{}: {value}", property.name);

        let fault = match property.syntax {
            Syntax::Paint | Syntax::Color => Fault::Color(declaration),
            _ if property.is_for_text() => Fault::TextDeclaration(declaration),
            _ => Fault::Declaration(declaration),
        };
        self.faults.insert(property.name, fault);
    }

    /// Moves the properties `translate`, `rotate` and `scale` into `transform`.
    fn join_transform_steps(&mut self) {
        let mut steps = Vec::new();
        for name in TRANSFORM_STEPS {
            // An attribute of the same name holds bare numbers, and stays.
            let value = self.attributes.get(name);
            if value.is_some_and(|value| value.starts_with(name)) {
                steps.extend(self.attributes.remove(name));
            }
        }

        if !steps.is_empty() {
            steps.extend(self.attributes.remove("transform"));
            self.attributes.insert("transform", steps.join(" ").into());
        }
    }

    /// usvg knows `xml:space`, but not the property that has taken its place.
    fn keep_spaces(&mut self) {
        let white_space = self.attributes.remove("white-space");

        if let Some("pre" | "pre-wrap" | "break-spaces") = white_space.as_deref() {
            self.attributes.insert("xml:space", "preserve".into());
        }
    }
}

/// Whether an attribute with the name of `property` takes the same values.
fn is_written_alike(property: &Property) -> bool {
    !matches!(property.syntax, Syntax::PathData | Syntax::TransformStep)
}

/// Whether a style's `value` is in a form that only an attribute may have.
fn is_written_as_attribute(property: &Property, value: &str, variables: &Variables) -> bool {
    let filled_in = || variables.fill_in(value).unwrap_or_default();

    match property.syntax {
        Syntax::Transform => is_only_for_attribute(&filled_in()),
        Syntax::TransformStep | Syntax::Origin => {
            lacks_units(property.name, &css::words(&filled_in()))
        }
        _ => false,
    }
}
