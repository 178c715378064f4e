//! Regions: the named shapes of a drawing.

use kurbo::{Affine, Rect, Vec2};
use rustc_hash::FxHashMap;

use crate::artwork::{NamedShape, Shapes};
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::length::{Length, Size};
use crate::base::{limits, parallel};
use crate::design::board::canvas::grid_offset;
use crate::design::board::faults::board_needs;
use crate::design::board::keys::BoardKeys;
use crate::geometry::plane::{grown, rect_to_rect};
use crate::geometry::polygons::Polygons;
use crate::geometry::spaces::{regions, uncover};
use crate::input::world::World;
use crate::model::cells::{Arrangement, FreeGrid, Ground, search_key};

/// Less than this, in square millimetres, is no area.
const LEAST_AREA: f64 = 1e-4;

pub(crate) fn drawn_regions(
    keys: &BoardKeys,
    world: &dyn World,
    report: &mut Report,
) -> Result<FreeGrid> {
    let Some(path) = &keys.regions_file else {
        return Err(board_needs("a drawing", "regions-file = \"map.svg\""));
    };

    let file_name = world.locate(path).display().to_string();
    let mut found = Vec::new();
    let grid = world
        .read(path, &limits::SVG_BYTES)
        .and_then(|bytes| Shapes::read(&bytes, &file_name))
        .and_then(|shapes| grid_of(&shapes, keys, &mut found));

    report.extend(found.into_iter().map(|note| note.at(&path.place)));
    grid.map_err(|error| error.at(&path.place))
}

fn grid_of(shapes: &Shapes, keys: &BoardKeys, found: &mut Vec<Diagnostic>) -> Result<FreeGrid> {
    found.extend(remarks_on(shapes, keys));

    let ground = ground_for(shapes.size, keys)?;
    let (names, areas) = named_areas(shapes, ground.field, found)?;
    if names.is_empty() {
        return Err(no_regions());
    }
    Ok(FreeGrid::named(
        Arrangement::Regions,
        regions(&areas),
        names,
        ground,
    ))
}

/// The board for a drawing whose page has this size. The page becomes the board's field.
fn ground_for(page: Size, keys: &BoardKeys) -> Result<Ground> {
    let border = keys.border.length();
    let [width, height] =
        [&keys.width, &keys.height].map(|side| side.as_ref().map(|side| side.length()));

    let scales = [(width, page.width), (height, page.height)]
        .into_iter()
        .filter_map(|(given, drawn)| Some((given? - border * 2.0) / drawn));
    let scale = scales.reduce(f64::min).unwrap_or(1.0);
    if scale <= 0.0 {
        let error = Diagnostic::error(Code::NoRoom, "the border leaves no room for the drawing");
        return Err(error.hint("width and height include the border; make them larger"));
    }

    let scaled = Size::new(page.width * scale, page.height * scale);
    let least = scaled.grown(border);
    let size = Size::new(width.unwrap_or(least.width), height.unwrap_or(least.height));
    let shift = match keys.offset {
        Some(_) => Vec2::splat(border.mm()) + grid_offset(keys),
        None => size.rect().center() - scaled.rect().center(),
    };

    Ok(Ground {
        size,
        field: scaled.rect() + shift,
        border,
    })
}

/// What shows of each name's shapes, with the page moved to `field`.
fn named_areas(
    shapes: &Shapes,
    field: Rect,
    found: &mut Vec<Diagnostic>,
) -> Result<(Vec<String>, Vec<Polygons>)> {
    limits::OWN_CELLS.check(shapes.named.len(), "this drawing")?;
    // The corners are counted as drawn, and again once curves have become many.
    let drawn = shapes.named.iter().map(|shape| shape.path.elements().len());
    limits::REGION_CORNERS.check(drawn.sum::<usize>(), "this drawing")?;
    let to_board = rect_to_rect(shapes.size.rect(), field);

    // The shapes of one name that follow each other hide nothing of each other.
    let layers: Vec<&[NamedShape]> = shapes.named.chunk_by(|a, b| a.name == b.name).collect();
    let areas = parallel::map(&layers, |layer| area_of(layer, to_board, field));
    let corners = areas.iter().flat_map(Polygons::rings).map(Vec::len);
    limits::REGION_CORNERS.check(corners.sum::<usize>(), "this drawing")?;

    let mut parts: Vec<(&str, Vec<Polygons>)> = Vec::new();
    let mut positions = FxHashMap::default();
    for (layer, area) in layers.iter().zip(uncover(&areas)) {
        let name = layer[0].name.as_str();
        let position = *positions.entry(search_key(name)).or_insert(parts.len());
        if position == parts.len() {
            parts.push((name, Vec::new()));
        }
        parts[position].1.push(area);
    }

    let (mut names, mut areas) = (Vec::new(), Vec::new());
    for (name, parts) in parts {
        let area = joined(parts);
        if area.area() < LEAST_AREA {
            found.push(not_seen(name));
        } else {
            names.push(name.to_owned());
            areas.push(area);
        }
    }
    Ok((names, areas))
}

fn area_of(shapes: &[NamedShape], to_board: Affine, field: Rect) -> Polygons {
    let filled =
        |shape: &NamedShape| Polygons::of_path(&(to_board * &shape.path)).filled(shape.is_even_odd);
    let area = joined(shapes.iter().map(filled).collect());

    if grown(field, Length::TOLERANCE).contains_rect(area.bounds()) {
        area
    } else {
        area.intersect(&Polygons::from(field))
    }
}

fn joined(mut parts: Vec<Polygons>) -> Polygons {
    if parts.len() == 1 {
        return parts.remove(0);
    }
    parts.iter().collect::<Polygons>().filled(false)
}

/// What an artist may not expect of these `shapes`.
fn remarks_on(shapes: &Shapes, keys: &BoardKeys) -> Vec<Diagnostic> {
    let mut remarks = Vec::new();

    if keys.width.is_none() && keys.height.is_none() {
        let doubt = shapes.size_doubt.clone();
        remarks.extend(doubt.map(|doubt| doubt.without_hints().hint("give the board a width")));
    }

    let unnamed = shapes.named.iter().filter(|shape| shape.has_automatic_name);
    remarks.extend(unnamed.map(|shape| automatic_name(&shape.name)));
    remarks.extend(shapes.unclosed.iter().map(|name| not_closed(name)));
    remarks
}

fn no_regions() -> Diagnostic {
    Diagnostic::error(
        Code::NoCells,
        "this drawing has no closed shape with a name",
    )
    .hint(
        "give each region a label or id; Illustrator needs \"Object IDs: Layer Names\", \
         and Figma \"Include id attribute\"",
    )
}

fn automatic_name(name: &str) -> Diagnostic {
    let message = "some regions have names that the drawing program has made up";
    Diagnostic::advice(Code::MissingName, message)
        .note(format!("one is \"{name}\""))
        .hint("name them in the drawing; hide or delete shapes that are no regions")
}

fn not_closed(name: &str) -> Diagnostic {
    Diagnostic::advice(
        Code::NotPrinted,
        format!("\"{name}\" is not closed, and so is no region"),
    )
    .hint("if it is meant as one, join its ends in the drawing")
}

fn not_seen(name: &str) -> Diagnostic {
    Diagnostic::warning(Code::NotPrinted, "a shape that does not show is no region")
        .note(format!(
            "\"{name}\" is under other shapes, off the page, or has no area"
        ))
        .hint("raise it above the others, move it onto the page, or delete it")
}
