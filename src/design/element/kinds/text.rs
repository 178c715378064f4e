//! Words in their box.

use kurbo::Rect;

use super::checks::needed;
use super::element_kind::ElementKind;
use crate::artwork::PageChoice;
use crate::base::diagnostics::{Code, Diagnostic, Error, Report, Result};
use crate::base::length::{Length, Size};
use crate::base::limits;
use crate::design::element::common::CommonKeys;
use crate::design::element::context::DrawContext;
use crate::design::element::deferred::Deferred;
use crate::design::element::fit::Valign;
use crate::design::element::font_keys::FontKeys;
use crate::design::element::fragment::Fragment;
use crate::design::element::markup_advice::{icon_without_markup, star_like_times_sign};
use crate::design::element::overflow::Overflow;
use crate::design::element::placement::{BoxKeys, Lean};
use crate::design::element::target::DrawTarget;
use crate::input::template::Template;
use crate::input::toml::{
    Blank, FromNode, Located, Node, Notation, Positive, Reader, Signed, TextUse, keys, schema,
};
use crate::model::frame::{Frame, Item};
use crate::model::text::{Align, Fitted, Icon, Span, TextBlock, TextStyle, markup};

const DEFAULT_FONT_SIZE: Length = Length::from_points(10.0);

keys! {
    /// The keys of a text.
    pub(super) struct TextKeys {
        #[serde(flatten)]
        common: CommonKeys,
        #[serde(flatten)]
        box_keys: BoxKeys,
        #[serde(flatten)]
        font_keys: FontKeys,
        /// The words.
        text: Option<Words>,
        /// Turns on **bold**, *italic* and :icon:.
        markup: Option<bool>,
        /// Text that does not fit shrinks as far as this.
        min_font_size: Option<Positive>,
        /// Across the box.
        align: Option<Align>,
        /// Down the box.
        valign: Option<Valign>,
        /// From line to line, as a multiple of the font size.
        line_height: Option<Located<f64>>,
        /// Added between letters.
        letter_spacing: Option<Signed>,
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
            ..Notation::PLAIN
        }
    }
}

schema!(Words, |generator| { "allOf": [generator.subschema_for::<String>()] });

/// Words that are wrapped, aligned and perhaps shrunk to fit a box.
pub(crate) struct TextElement {
    words: Template,
    has_markup: bool,
    font_keys: FontKeys,
    min_font_size: Option<Length>,
    /// Without this, the way that the box is placed decides.
    align: Option<Align>,
    /// Without this, the way that the box is placed decides.
    valign: Option<Valign>,
    line_height: Deferred<Option<f64>>,
    letter_spacing: Length,
}

impl ElementKind for TextElement {
    type Keys = TextKeys;

    fn common_keys(keys: &TextKeys) -> &CommonKeys {
        &keys.common
    }

    fn box_keys(keys: &TextKeys) -> Option<&BoxKeys> {
        Some(&keys.box_keys)
    }

    fn check(keys: TextKeys) -> Result<TextElement> {
        let line_height = keys.line_height.map(check_line_height).transpose();

        Ok(TextElement {
            words: needed(keys.text, "text")?.template,
            has_markup: keys.markup == Some(true),
            font_keys: keys.font_keys,
            min_font_size: keys.min_font_size.map(Positive::length),
            align: keys.align,
            valign: keys.valign,
            line_height: Deferred::new(line_height),
            letter_spacing: keys.letter_spacing.unwrap_or_default().length(),
        })
    }

    fn draw(&self, target: &DrawTarget, report: &mut Report) -> Result<Fragment<'_>> {
        let words = self.words.fill(target.scope, TextUse::Words)?;
        let area = target.placement.text_area(target.surface)?;
        limits::TEXT_LENGTH.check(words.len(), "this text")?;

        let style = self.style(target)?;
        let spans = self
            .spans(&words, target.context, report)
            .map_err(|error| self.at_its_cause(error, &words, &style, target))?;
        warn_of_missing_faces(&spans, &style, target, report);

        let smallest = self.min_font_size.unwrap_or(style.size).min(style.size);
        let fonts = target.context.fonts;
        let fitted = fonts
            .shrink_to_fit(&spans, &style, smallest, Size::from_rect(area))
            .map_err(|error| self.at_its_cause(error, &words, &style, target))?;

        match fitted {
            Fitted::Fits(block) => Ok(place_block(&block, area, self.valign(target))),
            Fitted::Overflows(block) => {
                let overflow = Overflow {
                    block: &block,
                    font_size: smallest,
                    area,
                };
                let error = self.does_not_fit(&overflow, target).at(&words.place);
                let frame = overflow.draw_in_draft(error, target.context, report)?;
                Ok(Fragment::new(frame, area).with_baseline(first_baseline(&block)))
            }
        }
    }
}

impl TextElement {
    fn style(&self, target: &DrawTarget) -> Result<TextStyle> {
        let mut style = self.font_keys.style(target.context, DEFAULT_FONT_SIZE)?;
        style.align = self.align(target);
        style.spacing = self.letter_spacing / style.size;

        if let Some(line_height) = self.line_height.get()? {
            style.line_height = *line_height;
        }
        Ok(style)
    }

    fn align(&self, target: &DrawTarget) -> Align {
        let default = match target.placement.across.text_lean(target.surface) {
            Lean::Start => Align::Left,
            Lean::Middle => Align::Center,
            Lean::End => Align::Right,
        };
        self.align.unwrap_or(default)
    }

    fn valign(&self, target: &DrawTarget) -> Valign {
        let default = match target.placement.down.text_lean(target.surface) {
            Lean::Start => Valign::Top,
            Lean::Middle => Valign::Middle,
            Lean::End => Valign::Bottom,
        };
        self.valign.unwrap_or(default)
    }

    /// The words as stretches of one style each, and icons.
    fn spans(
        &self,
        words: &Located<String>,
        context: DrawContext,
        report: &mut Report,
    ) -> Result<Vec<Span>> {
        let whole = self.font_keys.span(words);
        if !self.has_markup {
            let note = icon_without_markup(words, context.reader);
            report.extend(note.map(|note| note.at(self.words.place())));
            return Ok(vec![whole]);
        }

        report.extend(star_like_times_sign(words).map(|note| note.at(&words.place)));
        markup::parse(&whole, |name| find_icon(name, context, report))
    }

    /// Points `error` at the column, or the layout's own words, that give the same error alone.
    fn at_its_cause(
        &self,
        error: Diagnostic,
        words: &Located<String>,
        style: &TextStyle,
        target: &DrawTarget,
    ) -> Diagnostic {
        for part in self.words.parts(target.scope) {
            let spans = self.spans(&part, target.context, &mut Report::default());
            let block = spans.and_then(|spans| target.context.fonts.set(&spans, style, None));

            if block.is_err_and(|alone| alone.message() == error.message()) {
                return error.at(&part.place);
            }
        }
        error.at(&words.place)
    }

    fn does_not_fit(&self, overflow: &Overflow, target: &DrawTarget) -> Diagnostic {
        let what = match target.scope.subject() {
            Some(subject) => format!("the text of {subject}"),
            None => "this text".to_owned(),
        };
        let error = overflow.element_error(&what, target.place);

        if target.placement.has_size() && self.font_keys.size().is_none() {
            return error.hint("size is the size of the box; that of the letters is font-size");
        }
        error
    }
}

fn check_line_height(multiple: Located<f64>) -> Result<f64> {
    if !(0.5..=10.0).contains(&multiple.value) {
        let message = "a line height is from 0.5 to 10 times the font size";
        return Err(Diagnostic::error(Code::OutOfRange, message)
            .at(&multiple.place)
            .hint("1.2 is usual"));
    }
    Ok(multiple.value)
}

/// The icon that `:name:` stands for. Gives `None` for what only looks like one, as in 10:30:00.
fn find_icon(name: &str, context: DrawContext, report: &mut Report) -> Result<Option<Icon>> {
    let Some(file) = context.reader.icons.get(name) else {
        if name.starts_with(char::is_alphabetic) {
            return Err(unknown_icon(name, context.reader));
        }
        return Ok(None);
    };

    let artwork = context.artwork(file, PageChoice::FIRST, report)?;
    Ok(Some(Icon {
        group: artwork.group,
        size: artwork.size,
    }))
}

/// Warns if the font lacks the bold or italic of any of the spans.
fn warn_of_missing_faces(
    spans: &[Span],
    style: &TextStyle,
    target: &DrawTarget,
    report: &mut Report,
) {
    let fonts = target.context.fonts;
    for span in spans {
        if let Some(warning) = fonts.missing_style_warning(style.family, span.font_style()) {
            report.add(warning.at(target.place));
        }
    }
}

/// Puts a block of text that fits into its box.
fn place_block(block: &TextBlock, area: Rect, valign: Valign) -> Fragment<'static> {
    let above = (area.height() - block.size.height.mm()) * valign.share_above();
    let group = block.frame.group().moved((area.x0, area.y0 + above));

    let baseline = Length::from_mm(above) + first_baseline(block);
    Fragment::new(Frame::single(group), area).with_baseline(baseline)
}

/// How far the baseline of a block's first letters is below its top. A block without any letters
/// stands on its foot, as a picture does.
fn first_baseline(block: &TextBlock) -> Length {
    for item in block.frame.items() {
        if let Item::Text(run) = item {
            return Length::from_mm(run.at.y);
        }
    }
    block.size.height
}

fn unknown_icon(name: &str, reader: &Reader) -> Diagnostic {
    let known: Vec<&String> = reader.icons.keys().collect();
    Diagnostic::error(Code::UnknownName, format!("there is no icon \"{name}\""))
        .suggest(name, &known, "icons")
        .hint("add it under [icons], or write \\: for a plain colon")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::color::Color;
    use crate::model::text::Fonts;

    /// The baseline of `words` in a box 40 mm high, where each line takes 6 mm.
    fn baseline(words: &str, valign: Valign) -> f64 {
        let style = TextStyle::new(Length::from_mm(5.0), Color::BLACK);
        let spans = [Span::plain(words)];
        let block = Fonts::bundled().set(&spans, &style, None).unwrap();

        let fragment = place_block(&block, Rect::new(10.0, 20.0, 60.0, 60.0), valign);
        fragment.baseline.unwrap().mm()
    }

    #[test]
    fn the_baseline_is_that_of_the_first_line() {
        let of_one_line = baseline("One", Valign::Top);

        assert!((3.0..6.0).contains(&of_one_line));
        assert_eq!(baseline("One\nTwo", Valign::Top), of_one_line);
    }

    #[test]
    fn the_baseline_moves_down_the_box_with_the_text() {
        let moved = baseline("One\nTwo", Valign::Bottom) - baseline("One\nTwo", Valign::Top);

        assert!((moved - 28.0).abs() < 1e-9);
    }
}
