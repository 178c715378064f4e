//! Letters and pictures that have their places, and painting them with their effects.

use std::ops::Range;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Rect, Shape};

use super::look::Look;
use crate::base::color::Color;
use crate::base::length::Length;
use crate::model::asset::Font;
use crate::model::frame::{ACCURACY, Frame, Glyph, Glyphs, Group, Item, Letters, TextRun};

/// The blank that is one em wide.
const EM_SPACE: char = '\u{2003}';

/// One thing on a baseline.
pub(super) struct Mark {
    pub form: Form,
    /// Where it starts and ends along its line.
    pub reach: Range<f64>,
    pub look: Option<Arc<Look>>,
    /// What then moves it onto a curve.
    pub turn: Option<Affine>,
}

pub(super) enum Form {
    Letters(TextRun),
    /// A picture, and blank text by which it can be found and copied.
    Picture(Group, Option<TextRun>),
}

impl Mark {
    pub fn letters(run: TextRun, look: Option<Arc<Look>>) -> Mark {
        Mark {
            reach: run.at.x..run.at.x + run.size.mm() * f64::from(run.glyphs.width),
            form: Form::Letters(run),
            look,
            turn: None,
        }
    }

    fn turned(&self, item: impl Into<Item>) -> Item {
        match self.turn {
            Some(turn) => Frame::single(item).group().then(turn).into(),
            None => item.into(),
        }
    }
}

/// The `range` of the glyphs of `run`, as a run of its own.
pub(super) fn part_of(run: &TextRun, range: Range<usize>) -> TextRun {
    let Glyphs { font, list, width } = &*run.glyphs;
    let start = if range.start == 0 {
        0.0
    } else {
        list[range.start].x
    };
    let end = list.get(range.end).map_or(*width, |next| next.x);

    let moved = list[range].iter().map(|&glyph| Glyph {
        x: glyph.x - start,
        ..glyph
    });
    let glyphs = Glyphs {
        font: font.clone(),
        list: moved.collect(),
        width: end - start,
    };
    TextRun {
        glyphs: Arc::new(glyphs),
        at: run.at + (f64::from(start) * run.size.mm(), 0.0),
        ..*run
    }
}

/// Text in the blank of `font` that prints nothing, fills `width` from `at` on, and is copied as
/// `letters`.
pub(super) fn blank_text(letters: &str, at: Point, width: Length, font: &Font) -> Option<TextRun> {
    let id = font
        .glyph(EM_SPACE)
        .filter(|_| width > Length::ZERO && !letters.is_empty())?;

    let mut list = Vec::new();
    let mut rest = letters;
    while !rest.is_empty() {
        let (first, later) = rest.split_at(Letters::fitting_length(rest));
        list.push(Glyph {
            id,
            x: list.len() as f32,
            y: 0.0,
            letters: Letters::new(first),
        });
        rest = later;
    }

    let count = list.len();
    let glyphs = Glyphs {
        font: font.clone(),
        list,
        width: count as f32,
    };
    Some(TextRun {
        glyphs: Arc::new(glyphs),
        at,
        size: width / count as f64,
        color: Color::BLACK,
    })
}

/// Paints all shadows, then all outlines, and then the letters, so that none covers a letter.
pub(super) fn paint(marks: Vec<Mark>) -> Frame {
    let mut shadows = Vec::new();
    let mut outlines = Vec::new();
    let mut items = Vec::with_capacity(marks.len());

    for mark in &marks {
        match &mark.form {
            Form::Picture(group, text) => {
                items.push(mark.turned(group.clone()));
                items.extend(text.clone().map(|text| mark.turned(Item::Text(text))));
            }
            Form::Letters(run) => {
                if let Some(look) = &mark.look {
                    add_effects(mark, run, look, &mut shadows, &mut outlines);
                }
                if run.color.is_visible() {
                    items.push(mark.turned(Item::Text(run.clone())));
                    items.extend(
                        underline(mark, run).map(|line| mark.turned(Item::filled(line, run.color))),
                    );
                }
            }
        }
    }

    items.splice(..0, shadows.into_iter().chain(outlines));
    Frame::new(items)
}

fn add_effects(
    mark: &Mark,
    run: &TextRun,
    look: &Look,
    shadows: &mut Vec<Item>,
    outlines: &mut Vec<Item>,
) {
    if look.outline.is_none() && look.shadow.is_none() {
        return;
    }

    let turn = mark.turn.unwrap_or_default();
    let line = underline(mark, run).map(|line| line.to_path(ACCURACY));
    for figure in [run.outline()].into_iter().chain(line) {
        let figure: BezPath = turn * figure;

        if let Some(shadow) = look.shadow {
            let stroke = look
                .outline
                .as_ref()
                .map(|stroke| stroke.with_color(shadow.color));
            let moved = Affine::translate(shadow.offset) * &figure;
            shadows.push(Item::shape(moved, Some(shadow.color.into()), stroke));
        }
        if let Some(stroke) = &look.outline {
            outlines.push(Item::stroked(figure, stroke.clone()));
        }
    }
}

fn underline(mark: &Mark, run: &TextRun) -> Option<Rect> {
    if !mark.look.as_ref()?.is_underlined || mark.reach.is_empty() {
        return None;
    }

    let (below, thickness) = run.glyphs.font.underline();
    let top = run.at.y + below * run.size.mm();
    Some(Rect::new(
        mark.reach.start,
        top,
        mark.reach.end,
        top + thickness * run.size.mm(),
    ))
}
