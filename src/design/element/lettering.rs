//! Text in its box.

use kurbo::{Affine, Point, Rect};
use schemars::JsonSchema;
use serde::Deserialize;

use super::placement::{Coordinate, Extent};
use super::{DEFAULT_FONT_SIZE, DrawContext, Job};
use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result, Severity};
use crate::base::length::{Length, Size, rounded};
use crate::base::limits;
use crate::input::toml::Located;
use crate::input::toml::TextUse;
use crate::input::toml::read_with_serde;
use crate::input::toml::{Positive, keys};
use crate::model::frame::{Frame, Group, Item, TextRun};
use crate::model::text::{Align, Icon, Span, TextBlock, TextStyle, markup};

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Valign {
    Top,
    #[serde(alias = "center")]
    Middle,
    Bottom,
}

read_with_serde!(Valign);

impl Valign {
    /// How much of the spare height goes above.
    pub fn share(self) -> f64 {
        f64::from(self as u8) / 2.0
    }
}

keys! {
    /// The keys that every kind of text has.
    #[derive(Clone, Default)]
    pub(crate) struct FontKeys {
        /// A name from [fonts], or "sans", "serif" or "symbols".
        pub font: Option<Located<String>>,
        /// The size of the letters. By default 10 pt in a text element, and elsewhere as suits the room.
        pub font_size: Option<Positive>,
        /// The text's colour.
        pub color: Option<Color>,
        /// Bold text.
        pub bold: Option<bool>,
        /// Italic text.
        pub italic: Option<bool>,
    }
}

impl FontKeys {
    /// These keys, and those of `under` that are not given here.
    pub fn over(&self, under: &FontKeys) -> FontKeys {
        FontKeys {
            font: self.font.clone().or_else(|| under.font.clone()),
            font_size: self.font_size.or(under.font_size),
            color: self.color.or(under.color),
            bold: self.bold.or(under.bold),
            italic: self.italic.or(under.italic),
        }
    }

    pub fn size(&self) -> Option<Length> {
        self.font_size.map(|size| size.0)
    }

    pub fn style(&self, context: DrawContext, usual_size: Length) -> Result<TextStyle> {
        let family = self
            .font
            .as_ref()
            .map_or(Ok(context.fonts.default), |name| context.fonts.family(name))?;
        Ok(TextStyle {
            family,
            ..TextStyle::new(
                self.size().unwrap_or(usual_size),
                self.color.unwrap_or(Color::BLACK),
            )
        })
    }

    pub fn span(&self, text: &str) -> Span {
        Span {
            bold: self.bold == Some(true),
            italic: self.italic == Some(true),
            ..Span::plain(text)
        }
    }

    /// Warns if the font lacks the style asked for.
    pub fn check(
        &self,
        context: DrawContext,
        style: &TextStyle,
        place: &Place,
        report: &mut Report,
    ) {
        let lack = context.fonts.lacks(
            style.family,
            self.bold == Some(true),
            self.italic == Some(true),
        );
        report.extend(lack.map(|warning| warning.at(place)));
    }

    /// `text` in the middle of `area`. Unless a size is given, it is as large as suits a space `across` wide.
    pub fn centered(
        &self,
        context: DrawContext,
        text: &Located<String>,
        area: Rect,
        across: Length,
        report: &mut Report,
    ) -> Result<Group> {
        let usual = across * 0.36;
        let style = TextStyle {
            align: Align::Center,
            ..self.style(context, usual)?
        };
        self.check(context, &style, &text.place, report);
        let smallest = self.size().unwrap_or(usual.min(Length::from_points(3.0)));
        let fitted = context
            .fonts
            .fit(&[self.span(text)], &style, smallest, Size::from_rect(area))
            .map_err(|e| e.at(&text.place))?;
        match fitted {
            Ok(block) => {
                let group = Group {
                    origin: Some(text.place.clone().into()),
                    ..block.frame.group()
                };
                Ok(group.moved((area.x0, area.center().y - block.size.height.mm() / 2.0)))
            }
            Err(block) => {
                let error = overflow(&format!("\"{}\"", text.value), &block, smallest, area, None)
                    .at(&text.place);
                Ok(context.overflowing(error, &block, area, report)?.group())
            }
        }
    }
}

impl DrawContext<'_> {
    /// Fails with `error`; or, in a draft, warns and gives the text running out of a marked box.
    fn overflowing(
        self,
        error: Diagnostic,
        block: &TextBlock,
        area: Rect,
        report: &mut Report,
    ) -> Result<Frame> {
        if !self.is_draft {
            return Err(error);
        }
        report.add(error.with_severity(Severity::Warning));
        Ok(Frame::new(vec![
            block.frame.group().moved(area.origin().to_vec2()).into(),
            Item::stroked(area, super::draft_stroke()),
        ]))
    }
}

/// `block` is the text at the smallest size allowed.
fn overflow(
    what: &str,
    block: &TextBlock,
    size: Length,
    area: Rect,
    place: Option<&Place>,
) -> Diagnostic {
    let room = Size::from_rect(area);
    let (needs, has, way) = if block.size.height.fits(room.height) {
        (block.size.width, room.width, "wide")
    } else {
        (block.size.height, room.height, "high")
    };
    let (size, needs) = (
        rounded(size.points(), 2),
        Length::from_mm((needs.mm() * 10.0).ceil() / 10.0),
    );
    let error = Diagnostic::error(Code::Overflow, format!("{what} does not fit"));
    match place {
        Some(place) => error
            .note(format!(
                "it needs {needs} at {size} pt, and the box at {place} is {has} {way}"
            ))
            .hint("shorten the text, enlarge the box or lower min-font-size"),
        None => error
            .note(format!(
                "it needs {needs} at {size} pt, and the room for it is {has} {way}"
            ))
            .hint("shorten the text, or lower font-size"),
    }
}

impl Job<'_> {
    /// The first line of text in `frame` that the knife would take some of.
    pub(super) fn cut_line<'f>(&self, frame: &'f Frame, placed: Affine) -> Option<&'f TextRun> {
        let is_kept = |point: Point| self.surface.holds(placed * point);
        frame.items().iter().find_map(|item| match item {
            Item::Group(group) => self.cut_line(&group.frame, placed * group.transform),
            Item::Text(run) => {
                let Rect { x0, y0, x1, y1 } = run.ink();
                let is_whole = [(x0, y0), (x1, y0), (x0, y1), (x1, y1)]
                    .map(Point::from)
                    .into_iter()
                    .all(is_kept)
                    || run
                        .outline()
                        .iter()
                        .filter_map(|step| step.end_point())
                        .all(is_kept);
                (!is_whole).then_some(run)
            }
            _ => None,
        })
    }

    /// `None` for what only looks like an icon, as in 10:30:00.
    fn icon(&self, name: &str, report: &mut Report) -> Result<Option<Icon>> {
        let icons = &self.context.reader.icons;
        match icons.get(name) {
            Some(file) => self.context.artwork(file, 1, report).map(|art| {
                Some(Icon {
                    group: art.group,
                    size: art.size,
                })
            }),
            None if !name.starts_with(char::is_alphabetic) => Ok(None),
            None => Err(Diagnostic::error(
                Code::UnknownName,
                format!("there is no icon \"{name}\""),
            )
            .suggest(name, &icons.keys().collect::<Vec<_>>(), "icons")
            .hint("add it under [icons], or write \\: for a plain colon")),
        }
    }

    pub(super) fn text(&self, report: &mut Report) -> Result<(Frame, Rect)> {
        let (keys, text) = (
            self.keys,
            &self
                .needs(&self.keys.text, "text")?
                .0
                .fill(self.scope, TextUse::Words)?,
        );
        // Which of the start, the middle and the end of its box the text keeps to, unless it says.
        let lean = |near: Option<Coordinate>,
                    far: &Option<Located<Extent>>,
                    length: &Option<Located<Extent>>| {
            // A box without a size runs to the piece's edge, so there it is the text that is placed.
            let is_open = length.is_none() && keys.size.is_none();
            match (near, far) {
                (None, Some(_)) if is_open => 2,
                _ if self.surface.is_cell => 1,
                (None, None) => usize::from(self.surface.centers),
                _ => usize::from(is_open && near.is_some_and(Coordinate::is_center)),
            }
        };
        let (across, down) = (
            lean(keys.x, &keys.right, &keys.width),
            lean(keys.y, &keys.bottom, &keys.height),
        );
        let (area, lettering) = (self.surface.area(keys)?, &self.keys.font_keys);
        limits::TEXT_LENGTH.check(text.len(), "this text")?;
        let mut style = lettering.style(self.context, DEFAULT_FONT_SIZE)?;
        style.align = keys
            .align
            .unwrap_or([Align::Left, Align::Center, Align::Right][across]);
        style.spacing = keys
            .letter_spacing
            .map_or(0.0, |spacing| spacing.0 / style.size);
        if let Some(height) = &keys.line_height {
            if !(0.5..=10.0).contains(&height.value) {
                return Err(Diagnostic::error(
                    Code::OutOfRange,
                    "a line height is from 0.5 to 10 times the font size",
                )
                .at(&height.place)
                .hint("1.2 is usual"));
            }
            style.line_height = height.value;
        }
        let mut spans = vec![lettering.span(text)];
        if keys.markup == Some(true) {
            spans = markup::parse(&spans[0], |name| self.icon(name, report))
                .map_err(|error| error.at(&text.place))?;
        }
        for span in &spans {
            report.extend(
                self.context
                    .fonts
                    .lacks(style.family, span.bold, span.italic)
                    .map(|w| w.at(self.element.place())),
            );
        }
        let smallest = keys
            .min_font_size
            .map_or(style.size, |size| size.0.min(style.size));
        let fitted = self
            .context
            .fonts
            .fit(&spans, &style, smallest, Size::from_rect(area))
            .map_err(|error| error.at(&text.place))?;
        let block = match fitted {
            Ok(block) => block,
            Err(block) => {
                let what = self
                    .scope
                    .subject()
                    .map_or("this text".to_owned(), |subject| {
                        format!("the text of {subject}")
                    });
                let error = overflow(&what, &block, smallest, area, Some(self.element.place()))
                    .at(&text.place);
                let is_mistaken = keys.size.is_some() && keys.font_keys.font_size.is_none();
                let error = if is_mistaken {
                    error.hint("size is the size of the box; that of the letters is font-size")
                } else {
                    error
                };
                return Ok((self.context.overflowing(error, &block, area, report)?, area));
            }
        };
        let above = keys
            .valign
            .unwrap_or([Valign::Top, Valign::Middle, Valign::Bottom][down])
            .share();
        let origin = Point::new(
            area.x0,
            area.y0 + (area.height() - block.size.height.mm()) * above,
        );
        Ok((
            Frame::single(block.frame.group().moved(origin.to_vec2())),
            area,
        ))
    }
}
