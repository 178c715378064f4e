//! Soft hyphens, which show only where a line breaks.
//!
//! parley breaks a line at a soft hyphen, but neither draws a hyphen there nor leaves room for one.

use std::cell::LazyCell;
use std::ops::Range;

use parley::{BreakReason, BreakerState, Cluster, Layout, Line};

use super::family::FontStack;
use super::span::Span;
use crate::model::asset::Font;
use crate::model::frame::{Glyph, Glyphs, Letters};

pub(super) const SOFT_HYPHEN: char = '\u{ad}';

/// A line that is shortened by this many units loses its last letter.
const LEAST_SHORTENING: f32 = 0.01;

/// The hyphen that is drawn if a line breaks at one soft hyphen.
#[derive(Clone)]
pub(super) struct Hyphen {
    /// Where the soft hyphen is in the text, in bytes.
    pub offset: usize,
    /// How much of its line the hyphen takes, in em.
    pub advance: f32,
    /// Its font size, as a multiple of that of the text.
    pub scale: f32,
    font: Font,
    glyph: u16,
}

impl Hyphen {
    /// The hyphen of the first of `faces` that has one. `spacing` is added to its width, in em.
    fn new(offset: usize, faces: &[Font], spacing: f32, scale: f32) -> Option<Hyphen> {
        for font in faces {
            if let Some(glyph) = font.glyph('-')
                && font.has_ink(glyph)
            {
                return Some(Hyphen {
                    offset,
                    advance: font.advances(std::iter::once(glyph))[0] * scale + spacing,
                    scale,
                    font: font.clone(),
                    glyph,
                });
            }
        }
        None
    }

    pub fn glyphs(&self) -> Glyphs {
        let glyph = Glyph {
            id: self.glyph,
            x: 0.0,
            y: 0.0,
            letters: Letters::new("-"),
        };

        Glyphs {
            font: self.font.clone(),
            list: vec![glyph],
            width: self.advance / self.scale,
        }
    }
}

/// The soft hyphens of one text, in order.
#[derive(Clone)]
pub(super) struct Hyphens {
    list: Vec<Hyphen>,
    /// How many of the layout's units make an em.
    units_per_em: f32,
}

/// How one line is to be broken. Its lengths are in the layout's units.
struct LinePlan {
    /// The length at which parley breaks the line in the right place.
    limit: f32,
    /// The length of the line without its hyphen.
    length: f32,
    indent: f32,
    /// The width of the hyphen at its end, which is zero if there is none.
    hyphen_width: f32,
    /// Where the line ends in the text, in bytes.
    end: usize,
    /// Where the next line begins, if there is one.
    next: Option<BreakerState>,
}

impl Hyphens {
    /// Finds the soft hyphens in `spans`. `spacing` is the room added between letters, in em.
    pub fn find(spans: &[Span], stack: FontStack, spacing: f32, units_per_em: f32) -> Hyphens {
        let mut list = Vec::new();
        let mut start = 0;

        for span in spans {
            let faces = LazyCell::new(|| span.faces(stack).faces);
            let scale = span.look().scale.unwrap_or(1.0) as f32;
            for (index, _) in span.text.match_indices(SOFT_HYPHEN) {
                // After a space, or a hyphen that always shows, the line breaks without another.
                if !span.text[..index].ends_with([' ', '-']) {
                    list.extend(Hyphen::new(start + index, &faces, spacing, scale));
                }
            }
            start += span.text.len();
        }

        Hyphens { list, units_per_em }
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// The bytes of those soft hyphens that `layout` has made a part of a ligature.
    pub fn inside_ligatures(&self, layout: &mut Layout<()>) -> Vec<Range<usize>> {
        let mut swallowed = Vec::new();
        if self.is_empty() {
            return swallowed;
        }

        // Clusters are found through their lines.
        layout.break_all_lines(None);
        for hyphen in &self.list {
            if let Some(cluster) = Cluster::from_byte_index(layout, hyphen.offset)
                && cluster.is_ligature_continuation()
            {
                swallowed.push(cluster.text_range());
            }
        }
        swallowed
    }

    /// The hyphen that `line` ends with, if it is broken at one.
    pub fn at_end_of(&self, line: &Line<'_, ()>) -> Option<&Hyphen> {
        if line.break_reason() != BreakReason::Regular {
            return None;
        }

        let offset = line.text_range().end.checked_sub(SOFT_HYPHEN.len_utf8())?;
        let index = self
            .list
            .binary_search_by_key(&offset, |hyphen| hyphen.offset)
            .ok()?;
        Some(&self.list[index])
    }

    /// Breaks `layout` into lines that are, with their hyphens and their indents, no longer than
    /// `measure`. Gives the length of the longest. `indent_at` tells that of a line by its start.
    pub fn break_lines(
        &self,
        layout: &mut Layout<()>,
        measure: f32,
        indent_at: impl Fn(usize) -> f32,
    ) -> f32 {
        let mut plans: Vec<LinePlan> = Vec::new();
        let mut next = Some(layout.break_lines().state().clone());
        while let Some(start) = next {
            let indent = indent_at(plans.last().map_or(0, |plan| plan.end));
            let mut plan = self.plan_line(layout, &start, (measure - indent).max(0.0));
            plan.indent = indent;
            next = plan.next.take();
            plans.push(plan);
        }

        let mut breaker = layout.break_lines();
        breaker.state_mut().set_layout_max_advance(f32::INFINITY);
        for plan in &plans {
            breaker.state_mut().set_line_max_advance(plan.limit);
            breaker.break_next();

            // A line is aligned in the room that its indent and its hyphen leave.
            breaker.set_prior_line_width(measure - plan.indent - plan.hyphen_width);
        }
        breaker.finish();

        let lengths = plans
            .iter()
            .map(|plan| plan.indent + plan.length + plan.hyphen_width);
        lengths.fold(0.0, f32::max)
    }

    /// The longest line from `start` on that fits `measure`, or the shortest if none does.
    fn plan_line(&self, layout: &mut Layout<()>, start: &BreakerState, measure: f32) -> LinePlan {
        let mut plan = self.try_line(layout, start, measure);

        while plan.hyphen_width > 0.0 && plan.length + plan.hyphen_width > measure {
            let shorter = self.try_line(layout, start, plan.length - LEAST_SHORTENING);
            if shorter.end >= plan.end {
                break;
            }
            plan = shorter;
        }

        plan
    }

    /// Breaks a single line from `start` on, at a length of `limit`.
    fn try_line(&self, layout: &mut Layout<()>, start: &BreakerState, limit: f32) -> LinePlan {
        let mut breaker = layout.break_lines();
        breaker.revert_to(start.clone());
        breaker.state_mut().set_layout_max_advance(f32::INFINITY);
        breaker.state_mut().set_line_max_advance(limit);
        breaker.break_next();

        let next = (!breaker.is_done()).then(|| breaker.state().clone());
        breaker.finish();

        let line = layout.get(0);
        let hyphen = line.and_then(|line| self.at_end_of(&line));
        LinePlan {
            limit,
            length: layout.width(),
            indent: 0.0,
            hyphen_width: hyphen.map_or(0.0, |hyphen| hyphen.advance * self.units_per_em),
            end: line.map_or(0, |line| line.text_range().end),
            next,
        }
    }
}
