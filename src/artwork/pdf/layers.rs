//! Which layers of a PDF print. PDF calls a layer an optional content group, and a rule over
//! several of them a membership.

use std::collections::BTreeSet;

use lopdf::{Dictionary, Document, Object, ObjectId, dictionary};

use super::objects::{self, as_dictionary, list, name, text};
use crate::base::diagnostics::{Code, Diagnostic, listed};

/// How many terms of one visibility expression are read. A damaged one can go in a circle.
const MAX_EXPRESSION_TERMS: usize = 256;

/// The layers of a file, as they are when it prints.
#[derive(Default)]
pub(super) struct Layers {
    /// The layers that the file's settings turn off, which is all that hayro heeds.
    turned_off: BTreeSet<ObjectId>,
    /// The layers that do not print.
    hidden: BTreeSet<ObjectId>,
    /// The layers that say that they do not print, though the file's settings never ask them.
    /// Some viewers print these.
    disputed: BTreeSet<ObjectId>,
    /// Whether the settings may turn a layer off.
    has_switches: bool,
}

impl Layers {
    pub fn read(document: &Document) -> Layers {
        let Some(properties) = properties(document) else {
            return Layers::default();
        };
        let Some(settings) = objects::dictionary(document, properties, "D") else {
            return Layers::default();
        };
        let all = references(list(document, properties, "OCGs"));
        let listed_as_off = references(list(document, settings, "OFF"));
        let has_switches = settings.has(b"BaseState") || !listed_as_off.is_empty();

        let mut turned_off = BTreeSet::new();
        if name(document, settings, "BaseState") == Some(b"OFF") {
            turned_off = &all - &references(list(document, settings, "ON"));
        }
        turned_off.extend(listed_as_off);

        let mut layers = Layers {
            hidden: turned_off.clone(),
            turned_off,
            disputed: BTreeSet::new(),
            has_switches,
        };
        layers.apply_usage(document, settings, "View");
        layers.apply_usage(document, settings, "Print");

        for layer in all {
            let declines_to_print = usage_state(document, layer, "Print") == Some(b"OFF");
            if declines_to_print && layers.hidden.insert(layer) {
                layers.disputed.insert(layer);
            }
        }
        layers
    }

    /// Sets the layers that `settings` ask at `event` to the state that they give for it.
    fn apply_usage(&mut self, document: &Document, settings: &Dictionary, event: &str) {
        for rule in list(document, settings, "AS") {
            let Some(rule) = as_dictionary(document, rule) else {
                continue;
            };
            if name(document, rule, "Event") != Some(event.as_bytes()) {
                continue;
            }

            for layer in references(list(document, rule, "OCGs")) {
                match usage_state(document, layer, event) {
                    Some(b"ON") => self.hidden.remove(&layer),
                    Some(b"OFF") => self.hidden.insert(layer),
                    _ => continue,
                };
            }
        }
    }

    pub fn has_switches(&self) -> bool {
        self.has_switches
    }

    /// Whether content prints that belongs to `owner`, which is a layer or a membership.
    pub fn prints(&self, document: &Document, owner: &Object) -> bool {
        match as_dictionary(document, owner) {
            Some(membership) if membership.has_type(b"OCMD") => {
                self.membership_prints(document, membership)
            }
            _ => self.is_on(owner),
        }
    }

    fn is_on(&self, layer: &Object) -> bool {
        !matches!(layer, Object::Reference(id) if self.hidden.contains(id))
    }

    fn membership_prints(&self, document: &Document, membership: &Dictionary) -> bool {
        if let Ok(expression) = membership.get(b"VE") {
            let mut terms_left = MAX_EXPRESSION_TERMS;
            return self.evaluate(document, expression, &mut terms_left);
        }

        let members = references(list(document, membership, "OCGs"));
        let off_count = members.intersection(&self.hidden).count();
        match name(document, membership, "P") {
            _ if members.is_empty() => true,
            Some(b"AllOn") => off_count == 0,
            Some(b"AnyOff") => off_count > 0,
            Some(b"AllOff") => off_count == members.len(),
            _ => off_count < members.len(),
        }
    }

    /// The value of a visibility expression: a layer, or an operator followed by expressions.
    fn evaluate(&self, document: &Document, expression: &Object, terms_left: &mut usize) -> bool {
        let Ok((_, Object::Array(items))) = document.dereference(expression) else {
            return self.is_on(expression);
        };
        let [Object::Name(operator), operands @ ..] = &items[..] else {
            return true;
        };
        if *terms_left == 0 {
            return true;
        }
        *terms_left -= 1;

        let mut values = operands
            .iter()
            .map(|operand| self.evaluate(document, operand, terms_left));
        match &operator[..] {
            b"And" => values.all(|is_on| is_on),
            b"Or" => values.any(|is_on| is_on),
            b"Not" => values.all(|is_on| !is_on),
            _ => true,
        }
    }

    /// Rewrites `document` so that its list of layers that are off alone says what prints. Tells
    /// whether anything had to change.
    pub fn settle(&self, document: &mut Document) -> bool {
        let memberships = self.memberships_to_settle(document);
        if memberships.is_empty() && self.hidden == self.turned_off {
            return false;
        }

        let always_off = document.add_object(dictionary! { "Type" => "OCG" });
        for Membership { id, prints } in memberships {
            let mut settled = dictionary! { "Type" => "OCMD" };
            if !prints {
                settled.set("OCGs", vec![Object::Reference(always_off)]);
            }
            document.objects.insert(id, settled.into());
        }

        let off = self.hidden.iter().chain([&always_off]);
        let off: Vec<Object> = off.map(|&id| id.into()).collect();
        if let Ok(catalog) = document.catalog_mut() {
            let settings = dictionary! { "OFF" => off };
            catalog.set("OCProperties", dictionary! { "D" => settings });
        }
        true
    }

    /// The memberships that hayro cannot work out, and those that hide their content, which a copy
    /// of the page would show.
    fn memberships_to_settle(&self, document: &Document) -> Vec<Membership> {
        let mut found = Vec::new();

        for (&id, object) in &document.objects {
            if let Object::Dictionary(entries) = object
                && entries.has_type(b"OCMD")
            {
                let prints = self.membership_prints(document, entries);
                if !prints || entries.has(b"VE") {
                    found.push(Membership { id, prints });
                }
            }
        }

        found
    }

    /// What there is to say of layers that show on a screen and are left out.
    pub fn messages(&self, document: &Document, file: &str) -> Vec<Diagnostic> {
        let mut messages = Vec::new();

        let for_screen = &(&self.hidden - &self.turned_off) - &self.disputed;
        if !for_screen.is_empty() {
            let message = left_out(document, &for_screen, file);
            messages.push(Diagnostic::advice(Code::NotPrinted, message));
        }

        if !self.disputed.is_empty() {
            let message = left_out(document, &self.disputed, file);
            messages.push(
                Diagnostic::warning(Code::NotPrinted, message)
                    .note("the file says so only in part, and some viewers would print it")
                    .hint(
                        "delete or hide the layer, or set it to print, and export the file again",
                    ),
            );
        }
        messages
    }
}

struct Membership {
    id: ObjectId,
    prints: bool,
}

fn properties(document: &Document) -> Option<&Dictionary> {
    objects::dictionary(document, document.catalog().ok()?, "OCProperties")
}

fn references(items: &[Object]) -> BTreeSet<ObjectId> {
    let ids = items.iter().filter_map(|item| item.as_reference().ok());
    ids.collect()
}

/// The state that `layer` asks for at `event`, which is "View" or "Print".
fn usage_state<'a>(document: &'a Document, layer: ObjectId, event: &str) -> Option<&'a [u8]> {
    let usage = objects::dictionary(document, document.get_dictionary(layer).ok()?, "Usage")?;
    let at_event = objects::dictionary(document, usage, event)?;
    name(document, at_event, &format!("{event}State"))
}

fn left_out(document: &Document, layers: &BTreeSet<ObjectId>, file: &str) -> String {
    let mut names = Vec::new();
    for &id in layers {
        let layer = document.get_dictionary(id).ok();
        let name = layer.and_then(|layer| text(document, layer, "Name"));
        names.push(format!("\"{}\"", name.unwrap_or_default()));
    }

    let names = listed(names, "and");
    if layers.len() == 1 {
        format!("the layer {names} of {file} is set not to print, and is left out")
    } else {
        format!("the layers {names} of {file} are set not to print, and are left out")
    }
}
