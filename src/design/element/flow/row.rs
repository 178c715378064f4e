//! Children that follow on from the left.

use kurbo::Rect;

use super::sharing::{Claim, ample_room, least_of_picture, share, total};
use super::slot::{Arrangement, Slot, lacks_length, shown};
use crate::base::diagnostics::Report;
use crate::base::length::{Length, Size};
use crate::design::element::child::{Child, Fitting, Nature, Room};
use crate::design::element::fit::{Valign, share_before};
use crate::design::element::nesting::Direction;
use crate::design::element::spacing::Spacing;
use crate::model::text::Align;

/// The children of a row, with their widths shared out.
pub(crate) struct Row<'a> {
    /// There is only one, unless the row wraps.
    lines: Vec<Vec<Entry<'a>>>,
    gap: Spacing,
    /// What there is inside the padding.
    room: Room,
    wraps: bool,
}

/// One child, with the room that it asks for and the width that it gets.
struct Entry<'a> {
    child: &'a dyn Child,
    claim: Claim,
    width: Length,
    /// The sides that its own keys give it.
    given: Room,
    /// Whether neither its keys nor its content give it a width.
    lacks_width: bool,
}

impl<'a> Row<'a> {
    pub fn measure(
        children: &'a [Box<dyn Child + 'a>],
        gap: Spacing,
        wraps: bool,
        room: Room,
        report: &mut Report,
    ) -> Row<'a> {
        // The lines of a row that wraps are each as high as their content.
        let line_height = room.height.filter(|_| !wraps);

        let mut entries = Vec::with_capacity(children.len());
        for child in shown(children, report) {
            entries.push(Entry::measure(child, room, line_height, report));
        }

        let mut lines = match room.width {
            Some(width) if wraps => break_into_lines(entries, width, gap.across),
            _ => vec![entries],
        };
        for line in &mut lines {
            share_width(line, room.width, gap.across);
        }

        Row {
            lines,
            gap,
            room,
            wraps,
        }
    }

    /// The size that its content takes.
    pub fn natural_size(&self, report: &mut Report) -> Size {
        let widths = self.lines.iter().map(|line| self.width_of(line));
        let width = widths.fold(Length::ZERO, Length::max);

        let heights = self.lines.iter().map(|line| natural_height(line, report));
        Size::new(width, total(heights, self.gap.down))
    }

    /// If the row is too full, takes the excess from its texts. Each then reports that it does not
    /// fit, which tells more than that the row does not.
    pub fn squeeze_texts(&mut self) {
        let Some(room) = self.room.width else {
            return;
        };

        for line in &mut self.lines {
            let excess = total(line.iter().map(|entry| entry.width), self.gap.across) - room;
            let texts = line.iter().filter(|entry| entry.is_open_text());
            let text_width = total(texts.map(|entry| entry.width), Length::ZERO);
            if excess.fits(Length::ZERO) || text_width.fits(excess) {
                continue;
            }

            for entry in line.iter_mut().filter(|entry| entry.is_open_text()) {
                entry.width = entry.width * (1.0 - excess / text_width);
            }
        }
    }

    /// Gives each child its box, within `size`.
    pub fn arrange(
        &self,
        size: Size,
        align: Align,
        valign: Valign,
        report: &mut Report,
    ) -> Arrangement<'a> {
        let mut heights = vec![size.height];
        if self.wraps {
            let lines = self.lines.iter();
            heights = lines.map(|line| natural_height(line, report)).collect();
        }

        let all_lines = total(heights.iter().copied(), self.gap.down);
        let mut top = (size.height - all_lines).max(Length::ZERO) * valign.share_above();
        let mut arrangement = Arrangement {
            slots: Vec::new(),
            size: Size::new(Length::ZERO, all_lines),
        };

        for (line, height) in self.lines.iter().zip(heights) {
            let band = Band {
                top,
                size: Size::new(size.width, height),
                align,
                valign,
            };
            self.arrange_line(line, &band, &mut arrangement, report);
            top = top + height + self.gap.down;
        }
        arrangement
    }

    fn arrange_line(
        &self,
        line: &[Entry<'a>],
        band: &Band,
        arrangement: &mut Arrangement<'a>,
        report: &mut Report,
    ) {
        let width = self.width_of(line);
        let spare = (band.size.width - width).max(Length::ZERO);
        let mut left = spare * share_before(band.align);
        let mut gap = self.gap.across;
        if band.align == Align::Justify && line.len() > 1 {
            gap = gap + spare / (line.len() - 1) as f64;
        }

        let used = &mut arrangement.size;
        used.width = used.width.max(width);

        for entry in line {
            if entry.lacks_width {
                report.add(lacks_length(entry.child, Direction::Across));
                continue;
            }

            let height = entry.height_in(band.size.height, report);
            let above = (band.size.height - height).max(Length::ZERO) * band.valign.share_above();
            let corner = (left.mm(), (band.top + above).mm());
            arrangement.slots.push(Slot {
                child: entry.child,
                area: Rect::from_origin_size(corner, (entry.width.mm(), height.mm())),
                fitting: Fitting {
                    valign: Some(band.valign),
                    ..Fitting::scaled(self.room.text_scale)
                },
            });

            used.height = used.height.max(height);
            left = left + entry.width + gap;
        }
    }

    fn width_of(&self, line: &[Entry]) -> Length {
        total(line.iter().map(|entry| entry.width), self.gap.across)
    }
}

/// The room for one line of a row, and how the children lie in it.
struct Band {
    top: Length,
    size: Size,
    align: Align,
    valign: Valign,
}

impl<'a> Entry<'a> {
    fn measure(
        child: &'a dyn Child,
        room: Room,
        line_height: Option<Length>,
        report: &mut Report,
    ) -> Entry<'a> {
        let behavior = child.behavior();
        let mut given = child.given_sides(room, report);
        let least = given.width.take_if(|_| behavior.grows());
        let is_stretched = behavior.nature.is_stretched(given.width.is_some());
        let height = given.height.or(line_height.filter(|_| is_stretched));

        let mut width_within = |width| {
            let content = child.measure(room.with_sides(width, height), report);
            content.map(Size::width)
        };
        let natural = given.width.or_else(|| width_within(None));

        let mut claim = Claim::rigid(natural.unwrap_or_default());
        claim.growth = behavior.growth;
        let is_rigid = matches!(behavior.nature, Nature::Picture | Nature::Board);
        if given.width.is_none() && (behavior.grows() || !is_rigid) {
            let narrowest = width_within(Some(Length::ZERO));
            claim.least = narrowest.unwrap_or(claim.natural).min(claim.natural);
        }
        if behavior.grows() && behavior.nature == Nature::Picture {
            claim.least = least_of_picture(least, room.width);
        }
        let claim = claim.at_least(least);

        Entry {
            child,
            claim,
            width: claim.natural,
            given,
            lacks_width: natural.is_none() && !behavior.grows(),
        }
    }

    /// Whether it is a text that has no width of its own.
    fn is_open_text(&self) -> bool {
        self.child.behavior().nature == Nature::Text && self.given.width.is_none()
    }

    /// The height that it has in a line of `line_height`.
    fn height_in(&self, line_height: Length, report: &mut Report) -> Length {
        let nature = self.child.behavior().nature;
        if self.given.height.is_none() && nature.is_stretched(self.given.width.is_some()) {
            return line_height;
        }
        self.natural_height(report)
    }

    fn natural_height(&self, report: &mut Report) -> Length {
        let room = self.given.with_sides(Some(self.width), None);
        let of_content = || Some(self.child.measure(room, report)?.height);
        self.given.height.or_else(of_content).unwrap_or_default()
    }
}

fn natural_height(line: &[Entry], report: &mut Report) -> Length {
    let heights = line.iter().map(|entry| entry.natural_height(report));
    heights.fold(Length::ZERO, Length::max)
}

/// Starts a new line at each entry that would reach past `width`.
fn break_into_lines(entries: Vec<Entry>, width: Length, gap: Length) -> Vec<Vec<Entry>> {
    let mut lines: Vec<Vec<Entry>> = Vec::new();
    let mut used = Length::ZERO;

    for entry in entries {
        let with_entry = used + gap + entry.claim.natural;
        match lines.last_mut() {
            Some(line) if with_entry.fits(width) => {
                used = with_entry;
                line.push(entry);
            }
            _ => {
                used = entry.claim.natural;
                lines.push(vec![entry]);
            }
        }
    }
    lines
}

/// Without a `width`, the line takes as much as all its entries would like.
fn share_width(line: &mut [Entry], width: Option<Length>, gap: Length) {
    let claims: Vec<Claim> = line.iter().map(|entry| entry.claim).collect();
    let room = match width {
        Some(width) => width - gap * line.len().saturating_sub(1) as f64,
        None => ample_room(&claims),
    };

    for (entry, width) in line.iter_mut().zip(share(&claims, room)) {
        entry.width = width;
    }
}
