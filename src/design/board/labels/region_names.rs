//! The names of regions, each where its region is widest.

use kurbo::Vec2;

use super::names::Names;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::length::{Length, Size};
use crate::base::parallel;
use crate::geometry::grid::Address;
use crate::model::frame::{ElementOrigin, Group, SpatialIndex};
use crate::model::text::{Fitted, TextStyle};

/// The size of the letters, as a share of the largest circle in a typical region.
const SHARE_OF_REGION: f64 = 0.15;

/// A name that has no `font-size` shrinks as far as this to fit.
const SMALLEST: Length = Length::from_points(5.0);

/// The width and height that a name may take in the middle of its region, as shares of the circle.
const ROOM_IN_MIDDLE: (f64, f64) = (0.92, 0.42);
/// The same, for a name that leaves the middle to something else.
const ROOM_ASIDE: (f64, f64) = (0.8, 0.26);
/// Such a name keeps this share of a typical circle from the middle.
const FROM_MIDDLE: f64 = 0.16;

/// Draws the name of each of the `shown` regions into `layer`.
pub(super) fn draw_region_names(
    names: Names,
    shown: &[Address],
    layer: &mut SpatialIndex,
    report: &mut Report,
) -> Result<()> {
    let style = names.style(SHARE_OF_REGION, report)?;

    for (&cell, drawn) in shown
        .iter()
        .zip(parallel::map(shown, |&cell| draw_name(names, cell, &style)))
    {
        let (name, fits) = drawn?;
        if !fits {
            report.add(too_wide(&names.cells.label(cell)).at(names.place()));
        }
        layer.push(name);
    }
    Ok(())
}

/// The name, and whether it fits in its region's largest circle.
fn draw_name(names: Names, cell: Address, style: &TextStyle) -> Result<(Group, bool)> {
    let usual_way = if names.rule_of(cell).has_marks() {
        Vec2::new(0.0, -1.0)
    } else {
        Vec2::ZERO
    };
    let way = names.pinned(cell).unwrap_or(usual_way);

    let diameter = names.cells.content_box(cell).shorter_side();
    let (across, down) = if way == Vec2::ZERO {
        ROOM_IN_MIDDLE
    } else {
        ROOM_ASIDE
    };
    let room = Size::new(diameter * across, diameter * down);

    let fonts = names.context.fonts;
    let spans = names.spans(cell);
    let smallest = names.labels.keys.font_keys.size().unwrap_or(SMALLEST);
    let (block, width, fits) = match fonts.shrink_to_fit(&spans, style, smallest, room)? {
        Fitted::Fits(block) => (block, room.width, true),
        Fitted::Overflows(_) => {
            let block = fonts.set(
                &spans,
                &TextStyle {
                    size: smallest,
                    ..style.clone()
                },
                None,
            )?;
            let width = block.size.width;
            (block, width, false)
        }
    };

    let clearance = diameter.min(names.cells.typical_inner_size().height) * FROM_MIDDLE;
    let shift = Vec2::new(
        way.x * (clearance + block.size.width / 2.0).mm(),
        way.y * (clearance + block.size.height / 2.0).mm(),
    );
    let top_left =
        names.cells.center(cell) + shift - Vec2::new(width.mm(), block.size.height.mm()) / 2.0;

    let name = Group {
        origin: Some(ElementOrigin::at(names.place())),
        ..block.frame.group().moved(top_left.to_vec2())
    };
    Ok((name, fits))
}

fn too_wide(name: &str) -> Diagnostic {
    Diagnostic::advice(Code::Overflow, "some names may reach beyond their regions")
        .note(format!("one is \"{name}\""))
        .hint("if that is in the way, hide the name with a rule's label = false, and place a text element")
}
