//! The marks that show what a draft lacks.

use kurbo::Line;

use crate::artwork::Artwork;
use crate::base::color::Color;
use crate::base::length::{Length, Size};
use crate::input::toml::Located;
use crate::model::frame::{Frame, Item, Stroke};
use crate::model::text::{Align, Fonts, Span, TextStyle};

const PLACEHOLDER_SIZE: Size = Size::from_mm(50.0, 50.0);
const PLACEHOLDER_FONT_SIZE: Length = Length::from_points(10.0);

/// The magenta line of all such marks.
pub(super) fn draft_stroke() -> Stroke {
    Stroke::new(Color::from_rgba8([230, 0, 120, 255]), Length::from_mm(0.4))
}

/// A crossed box with the name of a missing file.
pub(super) fn placeholder(file: &Located<String>, fonts: &Fonts) -> Artwork {
    let area = PLACEHOLDER_SIZE.rect();
    let mut items = vec![
        Item::filled(area, Color::gray(0.9)),
        Item::stroked(Line::new((0.0, 0.0), (area.x1, area.y1)), draft_stroke()),
        Item::stroked(Line::new((0.0, area.y1), (area.x1, 0.0)), draft_stroke()),
    ];

    let style = TextStyle {
        align: Align::Center,
        ..TextStyle::new(PLACEHOLDER_FONT_SIZE, Color::BLACK)
    };
    let spans = [Span::plain(file.as_str())];
    if let Ok(name) = fonts.set(&spans, &style, Some(PLACEHOLDER_SIZE.width)) {
        let above_middle = area.y1 * 0.45;
        items.push(name.frame.group().moved((0.0, above_middle)).into());
    }

    Artwork {
        group: Frame::new(items).shared(),
        paper_scale: 1.0,
        size: PLACEHOLDER_SIZE,
        has_size: false,
        size_doubt: None,
        pixels: None,
        warnings: Vec::new(),
        raster_warning: None,
        pages: 1,
        trim_size: None,
        first_use: file.place.clone(),
    }
}
