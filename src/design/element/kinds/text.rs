//! Words in their box.

use std::cell::RefMut;

use kurbo::Rect;

use super::checks::needed;
use super::element_kind::ElementKind;
use crate::base::diagnostics::{Diagnostic, Error, Report, Result};
use crate::base::length::{Length, Size};
use crate::design::element::arc_text::draw_on_arc;
use crate::design::element::child::{Nature, Room};
use crate::design::element::common::CommonKeys;
use crate::design::element::continuation::{Progress, WhenFull};
use crate::design::element::effects::EffectKeys;
use crate::design::element::fit::Valign;
use crate::design::element::fragment::Fragment;
use crate::design::element::lettering::{Lettering, LetteringKeys, shape};
use crate::design::element::overflow::Overflow;
use crate::design::element::placement::BoxKeys;
use crate::design::element::target::{DrawTarget, ElementInput};
use crate::design::element::text_box::{first_baseline, place_block};
use crate::input::template::{Template, TextUse};
use crate::input::toml::{Blank, Count, FromNode, Located, Node, Notation, Reader, keys, schema};
use crate::model::text::{Align, ArcEdge, Fitter, Passage, TextRoom};

keys! {
    /// The keys of a text.
    pub(super) struct TextKeys {
        #[serde(flatten)]
        common: CommonKeys,
        #[serde(flatten)]
        box_keys: BoxKeys,
        /// The words.
        text: Option<Words>,
        #[serde(flatten)]
        lettering_keys: LetteringKeys,
        #[serde(flatten)]
        effect_keys: EffectKeys,
        /// Bends one line along this edge of the box's ellipse.
        arc: Option<ArcEdge>,
        /// Across the box.
        align: Option<Align>,
        /// Down the box.
        valign: Option<Valign>,
        /// The most lines that the text may take.
        max_lines: Option<Count>,
        /// "next-card" carries what does not fit to further cards.
        overflow: Option<WhenFull>,
    }
}

/// The words of a text. A blank is a text with nothing in it.
struct Words {
    template: Template,
}

impl FromNode for Words {
    fn from_node(node: &Node, reader: &Reader) -> Result<Words, Error> {
        let template = reader.read(node)?;
        Ok(Words { template })
    }

    fn notation() -> Notation {
        Notation {
            blank: Blank::Kept,
            text_use: TextUse::Words,
            ..Notation::VERBATIM
        }
    }
}

schema!(Words, |generator| { "allOf": [generator.subschema_for::<String>()] });

/// Words that are wrapped, aligned and perhaps shrunk to fit a box.
pub(crate) struct TextElement {
    words: Template,
    lettering: Lettering,
    arc: Option<ArcEdge>,
    /// Without this, the way that the box is placed decides.
    align: Option<Align>,
    /// Without this, the way that the box is placed decides.
    valign: Option<Valign>,
    max_lines: Option<usize>,
    when_full: WhenFull,
}

impl ElementKind for TextElement {
    type Keys = TextKeys;

    const NATURE: Nature = Nature::Text;

    fn common_keys(keys: &TextKeys) -> &CommonKeys {
        &keys.common
    }

    fn box_keys(keys: &TextKeys) -> Option<&BoxKeys> {
        Some(&keys.box_keys)
    }

    fn check(keys: TextKeys) -> Result<TextElement> {
        Ok(TextElement {
            words: needed(keys.text, "text")?.template,
            lettering: keys.lettering_keys.check(keys.effect_keys),
            arc: keys.arc,
            align: keys.align,
            valign: keys.valign,
            max_lines: keys.max_lines.map(|count| count.get() as usize),
            when_full: keys.overflow.unwrap_or_default(),
        })
    }

    fn when_full(&self) -> WhenFull {
        self.when_full
    }

    fn is_blank(&self, input: &ElementInput, _: &mut Report) -> Result<bool> {
        let words = self.words.fill(&input.scope, TextUse::Words)?;
        Ok(words.trim().is_empty())
    }

    fn measure(
        &self,
        input: &ElementInput,
        room: Room,
        report: &mut Report,
    ) -> Result<Option<Size>> {
        if self.arc.is_some() {
            return Ok(None);
        }

        let mut passage = self.passage(input, report)?;
        let fitter = self.fitter(&passage, input, room);
        let font_size = passage.fitting_size(&fitter).unwrap_or(fitter.smallest);

        // Too narrow a box would wrap a text that may have only one line, and hide what it needs.
        let is_one_line = self.max_lines == Some(1) && self.when_full == WhenFull::Error;
        let mut size = passage.measure(font_size, room.width.filter(|_| !is_one_line));
        if let Some(max_lines) = self.max_lines {
            let highest = passage.height_of(max_lines, font_size);
            size.height = size.height.min(highest);
        }
        Ok(Some(size))
    }

    fn least_start(
        &self,
        input: &ElementInput,
        room: Room,
        report: &mut Report,
    ) -> Result<Option<Length>> {
        let passage = self.passage(input, report)?;
        let fitter = self.fitter(&passage, input, room);
        Ok(Some(passage.line_pitch(fitter.smallest)))
    }

    fn draw(&self, target: &DrawTarget, report: &mut Report) -> Result<Fragment> {
        let input = target.input;
        let mut passage = self.passage(input, report)?;
        if let Some(edge) = self.arc {
            let fitter = self.fitter(
                &passage,
                input,
                Room::exactly(Size::default(), target.fitting.text_scale),
            );
            let bent = draw_on_arc(&mut passage, edge, &fitter, target, report);
            return bent.map_err(|error| self.at_its_cause(error, input));
        }

        let area = target.placement.text_area(target.surface)?;
        let align = target.align_from(passage.start(), self.align);
        passage.align(align);

        let may_continue = target.may_continue(self.when_full)?;
        if may_continue {
            input.record(Progress::Finished);
        }

        let room = Room::exactly(Size::from_rect(area), target.fitting.text_scale);
        let fitter = self.fitter(&passage, input, room);
        let width = Length::from_mm(area.width());
        let at_cause = |error| self.at_its_cause(error, input);

        let block = if let Some(font_size) = passage.fitting_size(&fitter) {
            passage.place(font_size, width).map_err(at_cause)?
        } else if may_continue && let Some(count) = passage.fitting_lines(&fitter) {
            let division = passage.divide(count, fitter.smallest, width);
            let division = division.map_err(at_cause)?;
            input.record(Progress::WordsLeft(division.rest));
            division.first_lines
        } else {
            return self.draw_overflowing(&mut passage, area, target, report);
        };
        Ok(place_block(&block, area, target.valign(self.valign)))
    }
}

impl TextElement {
    /// The text, or what the cards before this one have left of it.
    fn passage<'a>(
        &self,
        input: &'a ElementInput,
        report: &mut Report,
    ) -> Result<RefMut<'a, Located<Passage>>> {
        let passages = input.passages(|| {
            let words = self.words.fill(&input.scope, TextUse::Words)?;
            let font_keys = self.lettering.font_keys(input);
            let style = self.lettering.style(&font_keys, input.context)?;

            let spans = match input.progress() {
                Some(Progress::WordsLeft(rest)) => rest.clone(),
                _ => self
                    .lettering
                    .spans(
                        &words,
                        self.words.place(),
                        &font_keys,
                        input.context,
                        report,
                    )
                    .map_err(|error| self.at_its_cause(error, input))?,
            };
            Ok(vec![Located {
                value: shape(spans, style, input, report),
                place: words.place,
            }])
        })?;
        Ok(RefMut::map(passages, |passages| &mut passages[0]))
    }

    /// A text is shrunk all the way before it is divided, and the rest of it stays as small.
    fn fitter(&self, passage: &Passage, input: &ElementInput, room: Room) -> Fitter {
        let smallest = self.lettering.smallest(passage.full_size());
        let largest = match input.progress() {
            Some(Progress::WordsLeft(_)) => smallest,
            _ => self.lettering.shrunk(passage.full_size(), room.text_scale),
        };

        Fitter {
            largest,
            smallest,
            room: TextRoom {
                width: room.width,
                height: room.height,
                max_lines: self.max_lines,
            },
        }
    }

    /// Points `error` at the column, or the layout's own words, that give the same error alone.
    fn at_its_cause(&self, error: Diagnostic, input: &ElementInput) -> Diagnostic {
        let font_keys = self.lettering.font_keys(input);
        let context = input.context;
        let set_alone = |part: &Located<String>| {
            let style = self.lettering.style(&font_keys, context)?;
            let ignored = &mut Report::default();
            let spans = self
                .lettering
                .spans(part, &part.place, &font_keys, context, ignored)?;
            context.fonts.set(&spans, &style, None)
        };

        for part in self.words.parts(&input.scope) {
            if set_alone(&part).is_err_and(|alone| alone.message() == error.message()) {
                return error.at(&part.place);
            }
        }
        match self.words.fill(&input.scope, TextUse::Words) {
            Ok(words) => error.at(&words.place),
            Err(_) => error,
        }
    }

    /// Fails, but in a draft gives the text running out of a marked box.
    fn draw_overflowing(
        &self,
        passage: &mut Located<Passage>,
        area: Rect,
        target: &DrawTarget,
        report: &mut Report,
    ) -> Result<Fragment> {
        let input = target.input;
        let font_size = self.lettering.smallest(passage.full_size());
        let width = Length::from_mm(area.width());
        let block = passage.place(font_size, width);
        let block = block.map_err(|error| self.at_its_cause(error, input))?;

        let overflow = Overflow {
            block: &block,
            font_size,
            area,
        };
        let line_count = passage.line_count(font_size, Some(width));
        let mut error = match self.max_lines {
            Some(max_lines) if line_count > max_lines => {
                overflow.lines_error(&input.called("text"), line_count, max_lines)
            }
            _ => overflow.element_error(&input.called("text"), input.place()),
        };
        if target.placement.has_size() && self.lettering.font_keys(input).size().is_none() {
            error = error.hint("size is the size of the box; that of the letters is font-size");
        }

        let frame = overflow.draw_in_draft(error.at(&passage.place), input.context, report)?;
        Ok(Fragment::new(frame, area).with_baseline(first_baseline(&block)))
    }
}
