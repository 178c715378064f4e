//! From an element as it is written to its instances on one card or cell.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::child::Child;
use super::context::{DrawContext, Drawable};
use super::continuation::Progress;
use super::holder::PartChoice;
use super::instance::{Copies, Instance};
use super::kinds::CheckedElement;
use super::local_scope::LocalScope;
use super::nesting::Nesting;
use super::target::ElementInput;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::limits;
use crate::input::toml::NodeTemplate;
use crate::model::frame::{ElementOrigin, PartUse};

/// Makes the instances of one element of a list.
pub(super) struct Instantiation<'a, 'b, E> {
    pub element: &'a E,
    pub template: &'a NodeTemplate,
    /// The elements in its own `draw` list.
    pub children: &'a [E],
    pub context: DrawContext<'a>,
    pub nesting: &'b Nesting<'a>,
    pub origin: Arc<ElementOrigin>,
}

/// What sets one instance of an element apart from the others.
pub(super) struct Variant<'a> {
    /// Its position among them.
    pub index: usize,
    pub checked: Arc<CheckedElement>,
    pub scope: LocalScope<'a>,
    pub copies: Copies,
}

impl<'a, E: Drawable> Instantiation<'a, '_, E> {
    /// The instance with all that is inside it, or `None` if earlier cards have shown it all.
    pub fn instance(
        &self,
        variant: Variant<'a>,
        report: &mut Report,
    ) -> Result<Option<Instance<'a>>> {
        let mut input = ElementInput {
            context: self.context,
            scope: variant.scope,
            font_keys: self.nesting.font_keys.clone(),
            children: Vec::new(),
            origin: self.origin.clone(),
            id: self.nesting.parent.of_child(self.element, variant.index),
            passages: RefCell::default(),
        };
        if matches!(input.progress(), Some(Progress::Finished)) {
            return Ok(None);
        }

        // A mistake in the content is reported when the instance is measured or drawn.
        let content = variant.checked.content.get().ok();
        let mut is_spacer = false;
        if let Some(holder) = content.and_then(|content| content.holder()) {
            let mut inner = Nesting {
                scope: input.scope.clone(),
                font_keys: Rc::new(holder.font_keys.over(&input.font_keys)),
                flow: holder.flow,
                parent: input.id,
                depth: self.nesting.depth + 1,
                ..self.nesting.clone()
            };
            limits::NESTING.check(inner.depth, "this")?;

            input.children = match holder.part {
                Some(choice) => self.children_of_part(choice, &mut inner, report)?,
                None => self.instances_of(self.children, &inner, report),
            };
            is_spacer = holder.part.is_none() && self.children.is_empty();
        }

        let instance = Instance::new(variant.checked, self.template, input, variant.copies);
        instance.check_growth()?;
        Ok(Some(if is_spacer {
            instance.into_spacer()
        } else {
            instance
        }))
    }

    fn children_of_part(
        &self,
        choice: &PartChoice,
        inner: &mut Nesting<'a>,
        report: &mut Report,
    ) -> Result<Vec<Box<dyn Child + 'a>>> {
        let part = self.context.parts.find(&choice.name)?;
        let name = choice.name.trim();
        if self.origin.part_uses().any(|outer| outer.name == name) {
            return Err(placed_in_itself(name).at(&choice.name.place));
        }

        inner.part_use = Some(Arc::new(PartUse {
            name: name.to_owned(),
            place: self.origin.place.clone(),
            outer: self.origin.part_use.clone(),
        }));
        let arguments = part.arguments(&choice.with, &inner.scope);
        inner.scope = inner.scope.in_part(arguments?);

        Ok(self.instances_of(part.elements.iter().map(Arc::as_ref), inner, report))
    }

    fn instances_of<D: Drawable + ?Sized + 'a>(
        &self,
        elements: impl IntoIterator<Item = &'a D>,
        inner: &Nesting<'a>,
        report: &mut Report,
    ) -> Vec<Box<dyn Child + 'a>> {
        let mut instances = Vec::new();
        for element in elements {
            if !inner.is_past_limit() {
                instances.extend(element.instances(self.context, inner, report));
            }
        }
        instances
    }
}

fn placed_in_itself(name: &str) -> Diagnostic {
    let message = format!("the part \"{name}\" is placed inside itself");
    Diagnostic::error(Code::PartCycle, message)
        .hint("a part may place other parts, but none of those may lead back to it")
}
