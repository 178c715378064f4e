//! One element on one card or cell, and the steps of drawing that are the same for every kind.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use kurbo::{Affine, Point};

use super::child::{Behavior, Child, Fitting, Nature, Room};
use super::continuation::{Progress, WhenFull};
use super::fragment::Drawn;
use super::kinds::CheckedElement;
use super::nesting::Direction;
use super::placement::Placement;
use super::repeat::{Repeats, rotation};
use super::surface::Surface;
use super::target::{DrawTarget, ElementInput};
use crate::base::diagnostics::{Code, Diagnostic, Error, Report, Result};
use crate::base::length::{Length, Size};
use crate::input::toml::NodeTemplate;
use crate::model::frame::{ElementOrigin, LineType};

/// Which of an element's copies an instance stands for.
pub(super) enum Copies {
    /// All of them, as they look alike.
    All,
    /// One of several that differ.
    One { repeats: Rc<Repeats>, index: usize },
    /// One that a row or column places.
    Flowing(Direction),
}

/// An element with its data filled in, ready to be measured and drawn.
pub(super) struct Instance<'a> {
    element: Arc<CheckedElement>,
    /// Its keys as they are written.
    template: &'a NodeTemplate,
    input: ElementInput<'a>,
    copies: Copies,
    behavior: Behavior,
    is_blank: OnceCell<bool>,
    /// Whether measuring it has failed. Drawing it in no room would only add a false message.
    is_at_fault: Cell<bool>,
    /// What it has been asked so far. Without this, each level of nesting would double the work.
    measurements: RefCell<Vec<Measurement>>,
}

struct Measurement {
    room: Room,
    size: Option<Size>,
}

impl<'a> Instance<'a> {
    pub fn new(
        element: Arc<CheckedElement>,
        template: &'a NodeTemplate,
        input: ElementInput<'a>,
        copies: Copies,
    ) -> Instance<'a> {
        let content = element.content.get().ok();
        let continues = content.is_some_and(|content| content.when_full() == WhenFull::NextCard);
        let mut children = input.children.iter();

        let behavior = Behavior {
            nature: content.map_or(Nature::Other, |content| content.nature()),
            growth: element
                .common
                .growth
                .as_ref()
                .map_or(0.0, |growth| growth.0),
            continues: continues || children.any(|child| child.behavior().continues),
        };
        Instance {
            element,
            template,
            input,
            copies,
            behavior,
            is_blank: OnceCell::new(),
            is_at_fault: Cell::new(false),
            measurements: RefCell::default(),
        }
    }

    pub fn into_spacer(mut self) -> Instance<'a> {
        self.behavior.nature = Nature::Spacer;
        self
    }

    /// Fails if the element has `grow` where that can do nothing.
    pub fn check_growth(&self) -> Result<()> {
        let Some(growth) = &self.element.common.growth else {
            return Ok(());
        };

        match self.copies {
            Copies::Flowing(_) => Ok(()),
            Copies::All | Copies::One { .. } => Err(grows_outside_flow().at(&growth.place)),
        }
    }

    /// Whether its keys give it a length along its row or column, or outside of those any side.
    fn has_own_length(&self) -> Result<bool> {
        let placement = self.element.placement.get()?;
        Ok(match self.copies {
            Copies::Flowing(Direction::Across) => placement.across.is_sized(),
            Copies::Flowing(Direction::Down) => placement.down.is_sized(),
            Copies::All | Copies::One { .. } => placement.is_sized(),
        })
    }

    fn try_is_blank(&self, report: &mut Report) -> Result<bool> {
        let content = self.element.content.get()?;
        if content.holder().is_none() {
            return content.is_blank(&self.input, report);
        }

        let keeps_its_room = self.behavior.nature == Nature::Spacer
            || self.behavior.grows()
            || self.has_own_length()?;
        Ok(!keeps_its_room && self.input.holds_nothing(report))
    }

    /// Draws the element once, and finds the place of each copy.
    fn try_draw(
        &self,
        surface: &Surface,
        fitting: Fitting,
        report: &mut Report,
    ) -> Result<Drawn, Error> {
        let context = self.input.context;

        // Once the layout is past its limit, no more work is done for it.
        context.count_drawn(0)?;

        // The box and the content can each be at fault, and one run tells of both.
        let (content, placement) = match (self.element.content.get(), self.placement_on(surface)) {
            (Ok(content), Ok(placement)) => (content, placement),
            (Err(mistake), Ok(_)) | (Ok(_), Err(mistake)) => return Err(mistake.into()),
            (Err(in_content), Err(in_box)) => return Err(Error::new(vec![in_box, in_content])),
        };
        let target = DrawTarget {
            input: &self.input,
            surface,
            placement,
            fitting,
        };

        let mut fragment = content.draw(&target, report)?;
        if self.element.common.line_type != LineType::Paint {
            context.has_cuts_or_folds.store(true, Ordering::Relaxed);
            fragment = fragment.into_lines(self.element.common.line_type);
        }
        let drawn = Drawn {
            copies: self.transforms(fragment.pivot, surface)?,
            fragment,
            opacity: self.element.common.opacity,
            is_stamp: self.element.common.is_stamp,
            origin: self.input.origin.clone(),
        };

        // The elements inside it have counted themselves once already.
        let counted = match drawn.fragment.inner {
            Some(_) => drawn.fragment.leaf_count,
            None => 0,
        };
        context.count_drawn(drawn.leaf_count().saturating_sub(counted))?;
        Ok(drawn)
    }

    /// The element's placement, if that makes sense on `surface`.
    fn placement_on(&self, surface: &Surface) -> Result<&Placement> {
        if matches!(self.copies, Copies::Flowing(_)) {
            return Ok(Placement::filling());
        }

        let placement = self.element.placement.get()?;
        placement.check_lengths(surface)?;
        Ok(placement)
    }

    /// The transform of each copy, if the element turns about `pivot`.
    fn transforms(&self, pivot: Point, surface: &Surface) -> Result<Vec<Affine>> {
        let first = rotation(self.element.common.degrees, pivot);

        match &self.copies {
            Copies::Flowing(_) => Ok(vec![first]),
            Copies::One { repeats, index } => Ok(vec![repeats.transform(*index, first, surface)]),
            Copies::All => {
                let repeats = self.element.common.repeats.get()?;
                repeats.check_that_copies_move()?;

                let transform = |index| repeats.transform(index, first, surface);
                Ok((0..repeats.count()).map(transform).collect())
            }
        }
    }

    fn try_reach(&self, room: Room, report: &mut Report) -> Result<Size> {
        let placement = self.element.placement.get()?;
        let own_room = placement.room_in_group(room);

        // A picture with no size of its own fills the group, and so asks for nothing.
        let is_backdrop = self.behavior.nature == Nature::Picture && !placement.is_sized();
        let content = if is_backdrop {
            None
        } else {
            self.measure(own_room, report)
        };
        let size = placement.reach(room, content.unwrap_or_default());

        let span = match &self.copies {
            Copies::One { repeats, .. } => repeats.span(),
            Copies::All | Copies::Flowing(_) => self.element.common.repeats.get()?.span(),
        };
        Ok(Size::from_mm(
            size.width.mm() + span.x,
            size.height.mm() + span.y,
        ))
    }

    /// Runs `work`, and reports all that it finds with the element's place and its parts.
    fn reporting<T, E: Into<Error>>(
        &self,
        report: &mut Report,
        work: impl FnOnce(&mut Report) -> Result<T, E>,
    ) -> Option<T> {
        report_at(&self.input.origin, report, work)
    }
}

impl Child for Instance<'_> {
    fn origin(&self) -> &ElementOrigin {
        &self.input.origin
    }

    fn behavior(&self) -> Behavior {
        self.behavior
    }

    fn is_blank(&self, report: &mut Report) -> bool {
        *self.is_blank.get_or_init(|| {
            let is_blank = self.reporting(report, |report| self.try_is_blank(report));
            is_blank.unwrap_or(true)
        })
    }

    fn given_sides(&self, room: Room, report: &mut Report) -> Room {
        // A percentage in `size` is of the side that the row or column gives all its children.
        let breadth = match self.copies {
            Copies::Flowing(Direction::Across) => room.height,
            _ => room.width,
        };

        let sides = self.reporting(report, |_| {
            let placement = self.element.placement.get()?;
            placement.sides_in_flow(room, breadth)
        });
        sides.unwrap_or(room.with_sides(None, None))
    }

    fn measure(&self, room: Room, report: &mut Report) -> Option<Size> {
        if let Some(known) = self.measurements.borrow().iter().find(|m| m.room == room) {
            return known.size;
        }

        let measured = self.reporting(report, |report| {
            let content = self.element.content.get()?;
            content.measure(&self.input, room, report)
        });

        // An element that is at fault is not asked for its size as well.
        self.is_at_fault
            .set(self.is_at_fault.get() || measured.is_none());
        let size = measured.unwrap_or(Some(Size::default()));
        let measurement = Measurement { room, size };
        self.measurements.borrow_mut().push(measurement);
        size
    }

    fn reach(&self, room: Room, report: &mut Report) -> Size {
        let reach = self.reporting(report, |report| self.try_reach(room, report));
        reach.unwrap_or_default()
    }

    fn least_start(&self, room: Room, report: &mut Report) -> Option<Length> {
        self.reporting(report, |report| {
            let content = self.element.content.get()?;
            content.least_start(&self.input, room, report)
        })?
    }

    fn draw(&self, surface: &Surface, fitting: Fitting, report: &mut Report) -> Option<Drawn> {
        if self.is_at_fault.get() {
            return None;
        }

        self.reporting(report, |report| {
            self.try_draw(surface, fitting, report).or_else(|error| {
                // A mistake in a template comes before any other, even where drawing stopped short
                // of filling in the text or the file.
                self.template.fill(&self.input.scope)?;
                Err(error)
            })
        })
    }

    fn finish(&self) {
        self.input.record(Progress::Finished);
        for child in &self.input.children {
            child.finish();
        }
    }

    fn postpone(&self) {
        let progress = self.input.progress().cloned();
        self.input.record(progress.unwrap_or(Progress::Waiting));
        for child in &self.input.children {
            child.postpone();
        }
    }
}

/// Runs `work` for the element at `origin`. Its failure, and all else that it finds, are reported
/// with the element's place and with the parts that the element is in.
pub(super) fn report_at<T, E: Into<Error>>(
    origin: &ElementOrigin,
    report: &mut Report,
    work: impl FnOnce(&mut Report) -> Result<T, E>,
) -> Option<T> {
    if origin.part_use.is_none() {
        return report.locating(
            |whereabouts| whereabouts.name_element(&origin.place),
            |report| {
                let outcome = work(report).map_err(|error| error.into().at(&origin.place));
                report.check_all(outcome)
            },
        );
    }

    let mut own_report = Report::default();
    let outcome = work(&mut own_report).map_err(Into::into);
    let value = own_report.check_all(outcome);

    for diagnostic in own_report.into_vec() {
        report.add(origin.blame(diagnostic));
    }
    value
}

fn grows_outside_flow() -> Diagnostic {
    let message = "\"grow\" is for the elements of a row or column";
    Diagnostic::error(Code::MisplacedKey, message)
        .hint("remove grow: without a size, a box runs to the far edge")
}
