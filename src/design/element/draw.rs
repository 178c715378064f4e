//! The steps of drawing that are the same for every kind of element.

use std::sync::Arc;

use kurbo::{Affine, Point, Rect};

use super::context::DrawContext;
use super::fragment::Fragment;
use super::kinds::CheckedElement;
use super::placement::Placement;
use super::surface::Surface;
use super::target::DrawTarget;
use super::track_checks::spaces_off_piece;
use crate::base::diagnostics::{Code, Diagnostic, Error, Report, Result};
use crate::input::template::Scope;
use crate::model::frame::{Frame, Group, Item, TextRun};

/// With more copies than this, exporters store the drawing once and refer to it.
const MOST_UNSHARED_COPIES: usize = 4;

/// Draws an element once, and gives an item for each repeat of it.
pub(super) fn draw_copies(
    element: &CheckedElement,
    context: DrawContext,
    surface: &Surface,
    scope: &dyn Scope,
    report: &mut Report,
) -> Result<Vec<Item>, Error> {
    // Once the layout is past its limit, no more work is done for it.
    context.count_drawn(0)?;

    // The box and the content can each be at fault, and one run tells of both.
    let (content, placement) = match (element.content.get(), placement_on(surface, element)) {
        (Ok(content), Ok(placement)) => (content, placement),
        (Err(mistake), Ok(_)) | (Ok(_), Err(mistake)) => return Err(mistake.into()),
        (Err(in_content), Err(in_box)) => return Err(Error::new(vec![in_box, in_content])),
    };
    let target = DrawTarget {
        context,
        surface,
        placement,
        scope,
        place: &element.place,
    };

    let fragment = content.draw(&target, report)?;
    let copies = element.common.copies(fragment.area, surface)?;
    context.count_drawn(copies.len() as u64 * fragment.leaf_count)?;
    warn_of_cut_text(&fragment, &copies, &target, report);
    if let Some(warning) = spaces_off_piece(&fragment, &copies, surface) {
        report.add(warning.at(target.place));
    }

    let origin = Arc::new(element.place.clone());
    let groups = copies.iter().map(|&copy| Group {
        opacity: element.common.opacity,
        shared: copies.len() > MOST_UNSHARED_COPIES,
        origin: Some(origin.clone()),
        ..fragment.place(copy, surface)
    });
    Ok(groups.map(Item::from).collect())
}

/// The element's placement, if that makes sense on `surface`.
fn placement_on<'a>(surface: &Surface, element: &'a CheckedElement) -> Result<&'a Placement> {
    let placement = element.placement.get()?;
    placement.check_lengths(surface)?;
    Ok(placement)
}

/// Warns of the first line of a text that the knife would take some of.
fn warn_of_cut_text(
    fragment: &Fragment,
    copies: &[Affine],
    target: &DrawTarget,
    report: &mut Report,
) {
    let is_text = fragment.baseline.is_some();
    if !is_text || !target.context.warns_of_cut_text || target.surface.is_cell() {
        return;
    }

    for &copy in copies {
        if let Some(line) = first_cut_line(&fragment.frame, copy, target.surface) {
            report.add(runs_over_cut(line).at(target.place));
            return;
        }
    }
}

/// `transform` leads from the frame's coordinates to those of the surface.
fn first_cut_line<'a>(
    frame: &'a Frame,
    transform: Affine,
    surface: &Surface,
) -> Option<&'a TextRun> {
    frame.items().iter().find_map(|item| match item {
        Item::Group(group) => first_cut_line(&group.frame, transform * group.transform, surface),
        Item::Text(line) if is_cut(line, transform, surface) => Some(line),
        _ => None,
    })
}

fn is_cut(line: &TextRun, transform: Affine, surface: &Surface) -> bool {
    let is_on_piece = |point: Point| surface.contains(transform * point);

    // The line's box is quick to test. Only if that is in doubt are the letters' outlines needed.
    let Rect { x0, y0, x1, y1 } = line.ink();
    let corners = [(x0, y0), (x1, y0), (x0, y1), (x1, y1)];
    if corners.into_iter().map(Point::from).all(is_on_piece) {
        return false;
    }

    let outline = line.outline();
    let mut points = outline.iter().filter_map(|step| step.end_point());
    !points.all(is_on_piece)
}

fn runs_over_cut(line: &TextRun) -> Diagnostic {
    Diagnostic::warning(Code::UnsafeText, "this text runs over the cut")
        .note(format!("it is the line \"{}\"", line.text().trim()))
        .hint(
            "make its box smaller, or place it with right and bottom so that it follows the \
             piece's size",
        )
}
