//! The sheet that measures a printer.
//!
//! Its front has two lines to measure, for the printer's scale, and a cross in the middle. Its back
//! has a grid in the middle. Held to a light, the cross shows on the grid how far backs are off.

use kurbo::{BezPath, Point, Vec2};

use super::column::Column;
use super::context::PageContext;
use super::hairline::hairline;
use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, Size};
use crate::geometry::plane::shrunk;
use crate::model::frame::{Item, Stroke};
use crate::model::page::{Duplex, Page};
use crate::model::settings::Paper;
use crate::model::side::Side;
use crate::model::text::{Fonts, Span, TextStyle};

const SMALLEST_PAPER: Size = Size::from_mm(180.0, 250.0);
const MARGIN: Length = Length::from_mm(15.0);
const FONT_SIZE: Length = Length::from_points(9.5);

/// The length of the lines that are to be measured.
const LINE_LENGTH: Length = Length::from_mm(100.0);
/// How far the mark at each end of such a line reaches to either side.
const END_MARK_REACH: Length = Length::from_mm(3.0);

/// How many lines the grid has on each side of its middle. They are 1 mm apart.
const GRID_LINES: i32 = 8;
const GRID_REACH: Length = Length::from_mm(GRID_LINES as f64);
const GRID_FONT_SIZE: Length = Length::from_points(4.5);
/// The shade of the grid's lines, other than the two through its middle.
const GRID_GRAY: f32 = 0.45;

/// The cross reaches well past the grid, and is bold enough to show through the paper.
const CROSS_REACH: Length = Length::from_mm(GRID_REACH.mm() + 7.0);
const CROSS_WIDTH: Length = Length::from_mm(0.4);

/// The words at the top of one side.
struct Instructions {
    title: &'static str,
    steps: &'static str,
    /// The line of `[print]` that takes the readings.
    setting: &'static str,
}

const FRONT: Instructions = Instructions {
    title: "Calibration: the printer's scale",
    steps: "Print both pages on one sheet, flipping on the long edge, at 100% (actual size), on \
            the paper and with the settings that you use for your games.\n\
            Measure the two long lines, from the middle of one end mark to the middle of the \
            other. If each is 100 mm, the printer is true. If not, give what you measured, first \
            across and then down, in your layout:",
    setting: "scale-correction = [\"100mm\", \"99.5mm\"]   # an example",
};

const BACK: Instructions = Instructions {
    title: "Calibration: the printer's backs",
    steps: "Hold the sheet against a light, with this side towards you and this text upright. \
            The cross on the other side shows through the grid. Read where its middle lies: the \
            lines are 1 mm apart, right and down count up, and left and up are negative. Give \
            the two readings, first across and then down, in your layout:",
    setting: "back-offset = [\"1.5mm\", \"-0.5mm\"]   # an example",
};

/// One of the two directions that the printer is measured in.
struct Axis {
    /// A step of 1 mm along the axis.
    along: Vec2,
    /// A step of 1 mm along the other axis.
    aside: Vec2,
    /// How far aside from the middle of the page the line to be measured lies.
    line_offset: Length,
    label: &'static str,
    /// From the middle of that line to the middle of its label.
    label_offset: Vec2,
}

const AXES: [Axis; 2] = [
    Axis {
        along: Vec2::new(1.0, 0.0),
        aside: Vec2::new(0.0, 1.0),
        line_offset: Length::from_mm(70.0),
        label: "across: 100 mm",
        label_offset: Vec2::new(0.0, 5.0),
    },
    Axis {
        along: Vec2::new(0.0, 1.0),
        aside: Vec2::new(1.0, 0.0),
        line_offset: Length::from_mm(-65.0),
        label: "down: 100 mm",
        label_offset: Vec2::new(14.0, 0.0),
    },
];

/// The front and the back of the sheet.
pub(super) fn pages(context: PageContext) -> Result<Vec<Page>> {
    let paper = match context.print.paper() {
        Paper::Sheet(paper) if SMALLEST_PAPER.fits(paper) => paper,
        _ => return Err(paper_too_small()),
    };
    let fonts = context.fonts;
    let center = paper.rect().center();

    let mut front = write_instructions(fonts, paper, &FRONT)?;
    front.extend(lines_to_measure(fonts, center)?);
    front.push(cross(center));

    let mut back = write_instructions(fonts, paper, &BACK)?;
    back.extend(grid(fonts, center)?);

    Ok(vec![
        page(paper, Side::Front, front),
        page(paper, Side::Back, back),
    ])
}

fn page(paper: Size, side: Side, items: Vec<Item>) -> Page {
    Page {
        side,
        duplex: Some(Duplex::LongEdge),
        ..Page::information(paper, "calibration", items)
    }
}

fn write_instructions(
    fonts: &Fonts,
    paper: Size,
    instructions: &Instructions,
) -> Result<Vec<Item>> {
    let mut column = Column::new(fonts, shrunk(paper.rect(), MARGIN));
    column.write_bold(instructions.title, FONT_SIZE * 1.7)?;
    column.write(instructions.steps, FONT_SIZE)?;
    column.write_bold(&format!("[print]\n{}", instructions.setting), FONT_SIZE)?;
    Ok(column.into_items())
}

/// A labelled line along each axis, with a mark across each of its ends.
fn lines_to_measure(fonts: &Fonts, center: Point) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    let mut lines = BezPath::new();

    for axis in &AXES {
        let middle = center + axis.aside * axis.line_offset.mm();
        let half = axis.along * LINE_LENGTH.mm() / 2.0;
        add_line(&mut lines, middle, half);
        for end in [middle - half, middle + half] {
            add_line(&mut lines, end, axis.aside * END_MARK_REACH.mm());
        }

        let label_center = middle + axis.label_offset;
        items.push(label(fonts, axis.label, FONT_SIZE, label_center)?);
    }

    items.push(Item::stroked(lines, hairline()));
    Ok(items)
}

fn cross(center: Point) -> Item {
    let mut path = BezPath::new();
    for axis in &AXES {
        add_line(&mut path, center, axis.along * CROSS_REACH.mm());
    }
    Item::stroked(path, Stroke::new(Color::BLACK, CROSS_WIDTH))
}

/// Grey lines a millimetre apart, and black ones through the middle. Every second line is longer,
/// and has its number.
fn grid(fonts: &Fonts, center: Point) -> Result<Vec<Item>> {
    let mut items = Vec::new();
    let mut gray_lines = BezPath::new();
    let mut black_lines = BezPath::new();

    for axis in &AXES {
        for number in -GRID_LINES..=GRID_LINES {
            let middle = center + axis.along * f64::from(number);

            let mut reach = GRID_REACH.mm();
            if number % 2 == 0 {
                reach += 1.0;
                let label_center = middle - axis.aside * (reach + 1.5);
                let text = number.to_string();
                items.push(label(fonts, &text, GRID_FONT_SIZE, label_center)?);
            }

            if number == 0 {
                add_line(&mut black_lines, middle, axis.aside * reach);
            } else {
                add_line(&mut gray_lines, middle, axis.aside * reach);
            }
        }
    }

    let gray = Stroke {
        color: Color::gray(GRID_GRAY),
        ..hairline()
    };
    items.push(Item::stroked(gray_lines, gray));
    items.push(Item::stroked(black_lines, hairline()));
    Ok(items)
}

/// Adds a line that has this `middle`, and goes as far as `reach` both ways.
fn add_line(path: &mut BezPath, middle: Point, reach: Vec2) {
    path.move_to(middle - reach);
    path.line_to(middle + reach);
}

fn label(fonts: &Fonts, text: &str, font_size: Length, center: Point) -> Result<Item> {
    let style = TextStyle::new(font_size, Color::BLACK);
    let block = fonts.set(&[Span::plain(text)], &style, None)?;

    let offset = center - block.size.rect().center();
    Ok(block.frame.group().moved(offset).into())
}

fn paper_too_small() -> Diagnostic {
    let message = format!("the calibration sheet needs paper of {SMALLEST_PAPER} or more");
    Diagnostic::error(Code::NoRoom, message).hint("use --paper A4 or --paper Letter")
}
