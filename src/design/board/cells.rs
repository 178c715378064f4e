//! Building a board's cells: their geometry first, then their labels, data, links and rules.

use std::sync::Arc;

use super::appearance::Appearances;
use super::form::Form;
use super::keys::BoardKeys;
use super::links::Link;
use super::map::read_map;
use super::rules::apply_rules;
use super::source::{MappedSource, SourceBuilder};
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::base::length::{Length, Size};
use crate::design::select::{CellScope, TextMap};
use crate::design::sources::Sources;
use crate::geometry::plane::grown;
use crate::input::table::Table;
use crate::input::template::is_given_by_layout;
use crate::input::toml::Entry;
use crate::model::cells::{CellSource, Cells, Numbering};

/// A board's cells, and what its rules have made of each. Cheap to clone.
#[derive(Clone)]
pub(super) struct RuledCells {
    pub cells: Arc<Cells>,
    pub appearances: Arc<Appearances>,
    pub links: Arc<[Link]>,
    pub map: Option<Arc<TextMap>>,
    /// The cells of the map, if they have been merged into regions.
    pub unmerged: Option<Arc<Cells>>,
}

impl RuledCells {
    /// The cells of the board that is written as `entry` and has these `keys`. Gives `None` after it
    /// has reported an error.
    pub fn read(
        keys: &BoardKeys,
        entry: &Entry,
        sources: Sources,
        report: &mut Report,
    ) -> Option<RuledCells> {
        let place = &entry.place;
        let form = checked_form(keys, entry, report)?;

        let map = read_map(keys, sources.world, report);
        let map = report.check(map)?;
        let data = load_data(keys, form, sources, report);
        let data = report.check(data)?;

        let builder = SourceBuilder {
            keys,
            form,
            map: map.as_ref(),
            data: data.as_ref(),
            sources,
            place,
        };
        let MappedSource {
            source,
            terrain,
            unmerged,
        } = builder.build(report)?;

        let mut cells = Cells::new(source, terrain, numbering(keys));
        if let Some(labels) = &keys.labels {
            cells.set_naming(report.check(labels.naming(&cells))?);
        }
        if let Some(table) = data {
            let data = keys.data_keys.assign(table, &cells, sources.reader, report);
            cells.set_data(report.check_all(data)?);
        }

        let links = keys.link_keys.read(&cells, keys.zoom(), sources, report);
        for link in &links {
            cells.link(link.ends);
        }
        let appearances = apply_rules(keys, &mut cells, map.as_ref(), sources.reader, report);
        report.extend(links.iter().filter_map(|link| link.lost_end(&cells)));

        if cells.count() == 0 {
            report.add(no_cells_left(place));
        }
        if !is_within_board(cells.source()) {
            report.add(runs_over_edge(cells.source(), place));
        }

        Some(RuledCells {
            cells: Arc::new(cells),
            appearances: Arc::new(appearances),
            links: links.into(),
            map: map.map(Arc::new),
            unmerged: unmerged.map(Arc::new),
        })
    }
}

/// The form of the grid, if all the board's keys suit it.
fn checked_form(keys: &BoardKeys, entry: &Entry, report: &mut Report) -> Option<Form> {
    let form = report.check(Form::of(keys).map_err(|error| error.at(&entry.place)))?;

    let errors = form.stray_keys(keys, &entry.node);
    let is_sound = errors.is_empty();
    report.extend(errors);
    is_sound.then_some(form)
}

fn load_data(
    keys: &BoardKeys,
    form: Form,
    sources: Sources,
    report: &mut Report,
) -> Result<Option<Table>> {
    let needed: &[&str] = if form == Form::Places && keys.places.is_none() {
        &[keys.data_keys.name_column(), "x", "y"]
    } else {
        &[]
    };

    let legend = keys.legend().iter().map(|entry| &entry.value);
    let rules = legend.chain(keys.cells.iter().map(|rule| &rule.value));
    let mut wanted: Vec<String> = rules.flat_map(|rule| rule.names(sources.parts)).collect();
    for element in keys.draw.iter().filter(|element| element.at.is_some()) {
        wanted.extend(element.needs(sources.parts).free_names().map(String::from));
    }
    wanted.retain(|name| !CellScope::needs_no_column(name) && !is_given_by_layout(name));

    keys.data_keys.load(needed, wanted, sources.world, report)
}

fn numbering(keys: &BoardKeys) -> Numbering {
    let usual = Numbering::starting_at(keys.start.as_deref().copied().unwrap_or(1));
    match &keys.labels {
        Some(labels) => labels.numbering(usual),
        None => usual,
    }
}

fn is_within_board(source: &dyn CellSource) -> bool {
    let board = grown(source.board_size().rect(), Length::TOLERANCE);
    board.contains_rect(source.field())
}

fn no_cells_left(place: &Place) -> Diagnostic {
    Diagnostic::error(Code::NoCells, "this board has no cells left")
        .at(place)
        .hint("remove fewer cells")
}

fn runs_over_edge(source: &dyn CellSource, place: &Place) -> Diagnostic {
    let grid_size = Size::from_rect(source.field());
    let board_size = source.board_size();

    let message = "the grid runs over the board's edge, and is cut off there";
    Diagnostic::warning(Code::OffPiece, message)
        .at(place)
        .note(format!(
            "the grid is {grid_size}, and the board {board_size}"
        ))
        .hint(match source.lattice() {
            Some(_) => "use fewer cells, another offset, or half-cells to cut it on purpose",
            None => "use fewer or smaller cells, another offset, or a larger board",
        })
}
