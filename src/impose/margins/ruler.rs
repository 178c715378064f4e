//! The ruler that shows whether a sheet was printed at its true size.

use kurbo::BezPath;

use crate::base::color::Color;
use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size};
use crate::impose::hairline::hairline;
use crate::model::frame::{Frame, Item};
use crate::model::text::{Fonts, Span, TextBlock, TextStyle};

/// The ticks that have a number are the longest. One above the line and one below it make up the
/// ruler's height.
const LONG_TICK: Length = Length::from_mm(2.0);
const MEDIUM_TICK: Length = Length::from_mm(1.1);
const SHORT_TICK: Length = Length::from_mm(0.55);

/// How far below the ruler's top its line runs.
const LINE_DEPTH: Length = LONG_TICK;

const FONT_SIZE: Length = Length::from_points(4.5);
/// The space between a tick and its number.
const NUMBER_GAP: Length = Length::from_mm(0.3);

/// The two rulers that there are.
#[derive(Clone, Copy)]
pub(crate) enum RulerLength {
    /// 10 centimetres and 4 inches.
    Long,
    /// 5 centimetres and 2 inches.
    Short,
}

/// The ticks along one side of the ruler's line.
struct Graduation {
    /// How many numbered ticks follow the one at zero.
    numbers: u32,
    ticks_per_number: u32,
    tick_spacing: Length,
    /// By how much each number is greater than the one before.
    number_step: u32,
    /// The unit, which follows the last number.
    unit: &'static str,
    /// Which way the ticks point: -1 is up and 1 is down.
    direction: f64,
    /// How far below the ruler's top the numbers' boxes start.
    number_depth: Length,
}

impl Graduation {
    fn metric(centimetres: u32) -> Graduation {
        Graduation {
            numbers: centimetres,
            ticks_per_number: 10,
            tick_spacing: Length::from_mm(1.0),
            number_step: 10,
            unit: "mm",
            direction: -1.0,
            number_depth: Length::from_mm(-0.25),
        }
    }

    fn imperial(inches: u32) -> Graduation {
        Graduation {
            numbers: inches,
            ticks_per_number: 8,
            tick_spacing: Length::from_inches(0.125),
            number_step: 1,
            unit: "in",
            direction: 1.0,
            number_depth: Length::from_mm(2.3),
        }
    }

    /// The position of the last tick, where that at zero has position 0.
    fn last_tick(&self) -> u32 {
        self.numbers * self.ticks_per_number
    }

    fn length(&self) -> Length {
        self.tick_spacing * f64::from(self.last_tick())
    }

    fn tick_length(&self, tick: u32) -> Length {
        if tick.is_multiple_of(self.ticks_per_number) {
            LONG_TICK
        } else if tick.is_multiple_of(self.ticks_per_number / 2) {
            MEDIUM_TICK
        } else {
            SHORT_TICK
        }
    }

    /// What is written beside a tick, if it has a number.
    fn label(&self, tick: u32) -> Option<String> {
        if !tick.is_multiple_of(self.ticks_per_number) {
            return None;
        }

        let number = tick / self.ticks_per_number * self.number_step;
        if tick == self.last_tick() {
            Some(format!("{number} {}", self.unit))
        } else {
            Some(number.to_string())
        }
    }
}

/// A line with millimetres marked above it, and eighths of an inch below.
pub(crate) fn ruler(fonts: &Fonts, length: RulerLength) -> Result<TextBlock> {
    let [metric, imperial] = match length {
        RulerLength::Long => [Graduation::metric(10), Graduation::imperial(4)],
        RulerLength::Short => [Graduation::metric(5), Graduation::imperial(2)],
    };
    let style = TextStyle::new(FONT_SIZE, Color::BLACK);
    let line_y = LINE_DEPTH.mm();

    let mut lines = BezPath::new();
    let mut items = Vec::new();
    let mut width = Length::ZERO;
    for graduation in [&metric, &imperial] {
        for tick in 0..=graduation.last_tick() {
            let x = graduation.tick_spacing * f64::from(tick);
            let reach = graduation.tick_length(tick) * graduation.direction;
            lines.move_to((x.mm(), line_y));
            lines.line_to((x.mm(), line_y + reach.mm()));

            if let Some(label) = graduation.label(tick) {
                let number = fonts.set(&[Span::plain(label)], &style, None)?;
                let left = x + NUMBER_GAP;
                let top_left = (left.mm(), graduation.number_depth.mm());
                items.push(number.frame.group().moved(top_left).into());
                width = width.max(left + number.size.width);
            }
        }
    }

    lines.move_to((0.0, line_y));
    lines.line_to((imperial.length().max(metric.length()).mm(), line_y));
    items.push(Item::stroked(lines, hairline()));

    Ok(TextBlock {
        frame: Frame::single(Frame::new(items).shared()),
        size: Size::new(width, LONG_TICK * 2.0),
    })
}
