//! Children that follow on from the top.

use kurbo::Rect;

use super::sharing::{Claim, least_of_picture, share, total};
use super::slot::{Arrangement, Slot, lacks_length, shown};
use crate::base::diagnostics::Report;
use crate::base::length::{Length, Size};
use crate::design::element::child::{Child, Fitting, Nature, Room};
use crate::design::element::fit::{Valign, share_before};
use crate::design::element::nesting::Direction;
use crate::model::text::{Align, SMALLEST_SCALE, largest_scale};

/// The children of a column, measured for one width and one size of text.
pub(crate) struct Column<'a> {
    entries: Vec<Entry<'a>>,
    gap: Length,
    /// What there is inside the padding.
    room: Room,
}

/// One child, with the room that it asks for.
struct Entry<'a> {
    child: &'a dyn Child,
    width: Length,
    /// The width that its content takes, which is less if it is stretched.
    needed_width: Length,
    height: Claim,
    has_own_height: bool,
    /// Whether neither its keys nor its content give it a height.
    lacks_height: bool,
    /// Whether it is to leave what does not fit for the next card.
    is_divided: bool,
}

impl<'a> Column<'a> {
    pub fn measure(
        children: &'a [Box<dyn Child + 'a>],
        gap: Length,
        room: Room,
        report: &mut Report,
    ) -> Column<'a> {
        let mut entries = Vec::with_capacity(children.len());
        for child in shown(children, report) {
            entries.push(Entry::measure(child, room, report));
        }
        Column { entries, gap, room }
    }

    /// The column with its texts as large as its height allows, or else as small as they go.
    pub fn shrink_to_fit(
        children: &'a [Box<dyn Child + 'a>],
        gap: Length,
        room: Room,
        report: &mut Report,
    ) -> Column<'a> {
        let mut at_scale = |scale| Column::measure(children, gap, room.scaled(scale), report);
        let scale = largest_scale(|scale| at_scale(scale).fits());
        at_scale(scale.unwrap_or(SMALLEST_SCALE))
    }

    /// The size that it takes if nothing is in its way.
    pub fn natural_size(&self) -> Size {
        let widths = self.entries.iter().map(|entry| entry.needed_width);
        let heights = self.entries.iter().map(|entry| entry.height.natural);
        Size::new(
            widths.fold(Length::ZERO, Length::max),
            total(heights, self.gap),
        )
    }

    /// The least height in which its first child can begin.
    pub fn least_start(&self, report: &mut Report) -> Option<Length> {
        let first = self.entries.first()?;
        let start = first.least_start(self.room, report);
        Some(start.unwrap_or(first.height.wanted()))
    }

    /// If the column is too full, lets those children give way that go on to the next card.
    pub fn squeeze_continuing(&mut self, report: &mut Report) {
        if self.fits() {
            return;
        }

        for entry in &mut self.entries {
            if entry.child.behavior().continues && !entry.has_own_height {
                entry.height = Claim {
                    least: entry.least_start(self.room, report).unwrap_or_default(),
                    natural: entry.height.wanted(),
                    growth: 0.0,
                };
            }
        }
    }

    /// Keeps as many children as fit, and leaves the others for the next card. The last that is
    /// kept may be divided. Gives whether anything is left.
    pub fn keep_what_fits(&mut self, report: &mut Report) -> bool {
        let mut left = self.room.height.unwrap_or_default();
        let mut kept = 0;

        for entry in &mut self.entries {
            if !entry.height.wanted().fits(left) {
                let start = entry.least_start(self.room, report);
                entry.is_divided = start.is_some_and(|start| start.fits(left));
                if entry.is_divided {
                    entry.height = Claim::rigid(left);
                    kept += 1;
                }
                break;
            }
            left = left - entry.height.wanted() - self.gap;
            kept += 1;
        }

        // What does not fit on an empty card fits on none, so it stays to be reported.
        let postponed = self.entries.split_off(kept.max(1).min(self.entries.len()));
        for entry in &postponed {
            entry.child.postpone();
        }
        for entry in self.entries.iter().filter(|entry| !entry.is_divided) {
            entry.child.finish();
        }
        !postponed.is_empty() || self.entries.iter().any(|entry| entry.is_divided)
    }

    /// Gives each child its box, within `size`. Without `align`, each text starts on its own side.
    pub fn arrange(
        &self,
        size: Size,
        align: Option<Align>,
        valign: Valign,
        report: &mut Report,
    ) -> Arrangement<'a> {
        let claims: Vec<Claim> = self.entries.iter().map(|entry| entry.height).collect();
        let gaps = self.gap * claims.len().saturating_sub(1) as f64;
        let heights = share(&claims, size.height - gaps);

        let mut used = Size::new(Length::ZERO, total(heights.iter().copied(), self.gap));
        let mut top = (size.height - used.height).max(Length::ZERO) * valign.share_above();
        let mut slots = Vec::with_capacity(heights.len());

        for (entry, height) in self.entries.iter().zip(heights) {
            if entry.lacks_height {
                report.add(lacks_length(entry.child, Direction::Down));
                continue;
            }

            let left = (size.width - entry.width).max(Length::ZERO)
                * share_before(align.unwrap_or_default());
            slots.push(Slot {
                child: entry.child,
                area: Rect::from_origin_size(
                    (left.mm(), top.mm()),
                    (entry.width.mm(), height.mm()),
                ),
                fitting: Fitting {
                    align,
                    may_continue: entry.is_divided,
                    ..Fitting::scaled(self.room.text_scale)
                },
            });

            used.width = used.width.max(entry.width);
            top = top + height + self.gap;
        }
        Arrangement { slots, size: used }
    }

    fn fits(&self) -> bool {
        let heights = self.entries.iter().map(|entry| entry.height.wanted());
        let needed = total(heights, self.gap);
        self.room.height.is_none_or(|height| needed.fits(height))
    }
}

impl<'a> Entry<'a> {
    fn measure(child: &'a dyn Child, room: Room, report: &mut Report) -> Entry<'a> {
        let behavior = child.behavior();
        let mut given = child.given_sides(room, report);
        let least = given.height.take_if(|_| behavior.grows());
        let is_stretched = behavior.nature.is_stretched(given.height.is_some());
        let width = given.width.or(room.width.filter(|_| is_stretched));

        let content = child.measure(room.with_sides(width, given.height), report);
        let natural = given.height.or(content.map(Size::height));
        let needed_width = given.width.or(content.map(Size::width)).unwrap_or_default();

        let mut height = Claim::rigid(natural.unwrap_or_default());
        height.growth = behavior.growth;
        if behavior.grows() && behavior.nature == Nature::Picture {
            height.least = least_of_picture(least, room.height);
        }

        Entry {
            child,
            width: width.unwrap_or(needed_width),
            needed_width,
            height: height.at_least(least),
            has_own_height: given.height.is_some(),
            lacks_height: natural.is_none() && !behavior.grows(),
            is_divided: false,
        }
    }

    /// The least height in which the child can begin, if it can be divided.
    fn least_start(&self, room: Room, report: &mut Report) -> Option<Length> {
        if self.has_own_height {
            return None;
        }
        let own_room = room.with_sides(Some(self.width), None);
        self.child.least_start(own_room, report)
    }
}
