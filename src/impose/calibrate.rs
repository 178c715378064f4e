//! The sheet that measures a printer.

use kurbo::{BezPath, Point, Vec2};

use super::Imposer;
use super::caption::hairline;
use super::guide::Column;
use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Result};
use crate::base::length::{Length, Size};
use crate::geometry::plane::polyline;
use crate::model::frame::{Frame, Item, Stroke};
use crate::model::page::PageRole;
use crate::model::page::{Duplex, Page};
use crate::model::settings::Paper;
use crate::model::side::Side;
use crate::model::text::{Span, TextStyle};

const TEXT: Length = Length::from_points(9.5);
/// The lines to be measured, in millimetres.
const LINE: f64 = 100.0;
/// How far the grid on the back reaches from its middle, in millimetres.
const REACH: i32 = 8;

const FRONT: &str = "\
at 100% (actual size), on the paper and with the settings that you use for your games.
Measure the two long lines, from the middle of one end mark to the middle of the other. If each is 100 mm, the printer \
is true. If not, give what you measured, first across and then down, in your layout:";
const BACK: &str = "\
Hold the sheet against a light, with this side towards you and this text upright. The cross on the other side shows \
through the grid. Read where its middle lies: the lines are 1 mm apart, right and down count up, and left and up are \
negative. Give the two readings, first across and then down, in your layout:";

impl Imposer<'_> {
    pub fn calibration(&self) -> Result<Vec<Page>> {
        let paper = match self.print.paper() {
            Paper::Sheet(paper) if Size::from_mm(180.0, 250.0).fits(paper) => paper,
            _ => {
                return Err(Diagnostic::error(
                    Code::NoRoom,
                    "the calibration sheet needs paper of 180 × 250 mm or more",
                )
                .hint("use --paper A4 or --paper Letter"));
            }
        };
        let (center, flip) = (paper.rect().center(), Duplex::LongEdge);
        let explained = |title: &str, steps: &str, setting: &str| -> Result<Vec<Item>> {
            let mut column = Column {
                fonts: self.fonts,
                room: paper.rect().inset(-15.0),
                items: vec![],
            };
            column.write(title, TEXT * 1.7, true)?;
            column.write(steps, TEXT, false)?;
            column.write(&format!("[print]\n{setting}"), TEXT, true)?;
            Ok(column.items)
        };
        let label = |text: &str, size: f64, at: Point| -> Result<Item> {
            let block = self.fonts.set(
                &[Span::plain(text)],
                &TextStyle::new(Length::from_points(size), Color::BLACK),
                None,
            )?;
            Ok(block
                .frame
                .group()
                .moved(at - block.size.rect().center())
                .into())
        };
        let steps = format!("Print both pages on one sheet, flipping on the {flip}, {FRONT}");
        let mut front = explained(
            "Calibration: the printer's scale",
            &steps,
            "scale-correction = [\"100mm\", \"99.5mm\"]   # an example",
        )?;
        let mut back = explained(
            "Calibration: the printer's backs",
            BACK,
            "back-offset = [\"1.5mm\", \"-0.5mm\"]   # an example",
        )?;
        let (mut lines, mut cross, mut fine, mut bold) = (
            BezPath::new(),
            BezPath::new(),
            BezPath::new(),
            BezPath::new(),
        );
        for (way, name, away) in [
            (Vec2::new(1.0, 0.0), "across: 100 mm", 70.0),
            (Vec2::new(0.0, 1.0), "down: 100 mm", -65.0),
        ] {
            let side = Vec2::new(way.y, way.x);
            let (middle, reach) = (center + side * away, f64::from(REACH));
            let ends = [middle - way * LINE / 2.0, middle + way * LINE / 2.0];
            lines.extend(polyline(ends, false));
            ends.iter().for_each(|&end| {
                lines.extend(polyline([end - side * 3.0, end + side * 3.0], false))
            });
            front.push(label(
                name,
                9.5,
                middle + Vec2::new(side.x * 14.0, side.y * 5.0),
            )?);
            cross.extend(polyline(
                [center - way * (reach + 7.0), center + way * (reach + 7.0)],
                false,
            ));
            for step in -REACH..=REACH {
                let at = center + way * f64::from(step);
                let length = reach + if step % 2 == 0 { 1.0 } else { 0.0 };
                if step == 0 { &mut bold } else { &mut fine }
                    .extend(polyline([at - side * length, at + side * length], false));
                if step % 2 == 0 {
                    back.push(label(&step.to_string(), 4.5, at - side * (reach + 2.5))?);
                }
            }
        }
        front.extend([
            Item::stroked(lines, hairline()),
            Item::stroked(cross, Stroke::new(Color::BLACK, Length::from_mm(0.4))),
        ]);
        let gray = Stroke {
            color: Color::gray(0.45),
            ..hairline()
        };
        back.extend([Item::stroked(fine, gray), Item::stroked(bold, hairline())]);
        let page = |(items, is_back): (Vec<Item>, bool)| {
            let frame = Frame::new(items);
            Page {
                side: if is_back { Side::Back } else { Side::Front },
                duplex: Some(flip),
                ..Page::new(
                    PageRole::Information,
                    paper,
                    "calibration".into(),
                    move || frame.clone(),
                )
            }
        };
        Ok([(front, false), (back, true)].map(page).into())
    }
}
