//! A scene as a whole: its components and sheets, its controls and its problems.

use serde::Serialize;

use super::palette::{Swatch, color_swatches, swatches_of_board};
use super::problems::Problems;
use super::shapes::{path_data, sides};
use crate::design::board::Board;
use crate::design::component::Component;
use crate::engine::jobs::preview::control::Control;
use crate::engine::jobs::preview::scene::Scene;
use crate::engine::jobs::preview::settings::{print_controls, size_controls, variable_controls};
use crate::engine::jobs::preview::state::name_of;
use crate::engine::summary::{ComponentSummary, pages_of, summarize};
use crate::model::cells::Arrangement;
use crate::model::page::{Page, PageRole, sheets};
use crate::model::settings::Format;

#[derive(Serialize)]
pub(super) struct Overview {
    title: String,
    components: Vec<ComponentView>,
    pages: Vec<PageView>,
    sheets: usize,
    paper: String,
    variables: Vec<Control>,
    print: Vec<Control>,
    shops: Vec<ShopView>,
    colors: Vec<Swatch>,
    problems: Problems,
    /// Whether any data file can be renewed from an address.
    can_pull: bool,
}

#[derive(Serialize)]
struct ComponentView {
    name: String,
    /// Such as "card" or "board".
    noun: &'static str,
    size: [f64; 2],
    size_text: String,
    contents: String,
    sheets: usize,
    piece_count: usize,
    has_backs: bool,
    /// Whether elements can be added to its backs.
    can_have_backs: bool,
    has_elements: bool,
    controls: Vec<Control>,
    board: Option<BoardView>,
}

#[derive(Serialize)]
struct BoardView {
    cell_count: usize,
    has_places: bool,
    can_fit: bool,
    /// The file that its map is in, if it has one.
    map_file: Option<String>,
    /// The other boards that have the same map.
    map_sharers: Vec<String>,
    swatches: Vec<Swatch>,
    seams: Vec<SheetOutline>,
}

/// The part of a board that one sheet shows.
#[derive(Serialize)]
struct SheetOutline {
    name: String,
    outline: String,
    corner: [f64; 2],
}

#[derive(Serialize)]
struct PageView {
    name: String,
    size: [f64; 2],
}

#[derive(Serialize)]
struct ShopView {
    name: String,
    description: String,
}

impl Overview {
    pub fn of(scene: &Scene) -> Overview {
        let layout = &scene.layout;
        let summaries = summarize(layout, &scene.pieces, &scene.pages);
        let components = layout.chosen().zip(&summaries);
        let shops = layout
            .shops()
            .into_iter()
            .filter(|shop| shop.format != Format::TabletopSimulator);

        Overview {
            title: layout.title_text().unwrap_or(&layout.stem).to_owned(),
            components: components
                .map(|(component, summary)| ComponentView::new(component, summary, scene))
                .collect(),
            pages: scene.pages.iter().map(PageView::new).collect(),
            sheets: sheets(&scene.pages),
            paper: layout.print.paper().to_string(),
            variables: variable_controls(layout),
            print: print_controls(layout),
            shops: shops
                .map(|shop| ShopView {
                    name: shop.name,
                    description: shop.description,
                })
                .collect(),
            colors: color_swatches(layout),
            problems: Problems::of(&scene.diagnostics, scene),
            can_pull: layout.has_data_sources(),
        }
    }
}

impl ComponentView {
    fn new(component: &Component, summary: &ComponentSummary, scene: &Scene) -> ComponentView {
        let pieces = scene.pieces_of(summary.name);
        let table = scene.table(summary.name);
        let deck = component.as_deck();

        ComponentView {
            name: summary.name.to_owned(),
            noun: pieces.first().map_or("piece", |piece| piece.kind.noun()),
            size: sides(summary.size),
            size_text: summary.size.to_string(),
            contents: summary.contents.to_string(),
            sheets: summary.sheets,
            piece_count: pieces.len(),
            has_backs: pieces.iter().any(|piece| piece.back.is_some()),
            can_have_backs: deck.is_some_and(|deck| !deck.has_standees()),
            has_elements: deck.is_some(),
            controls: table
                .map(|table| size_controls(table, &scene.layout))
                .unwrap_or_default(),
            board: component
                .as_board()
                .map(|board| BoardView::new(board, scene)),
        }
    }
}

impl BoardView {
    fn new(board: &Board, scene: &Scene) -> BoardView {
        let cells = board.unmerged_cells();
        let map = board.map().map(|map| map.place());
        let others = scene
            .layout
            .components()
            .iter()
            .filter_map(Component::as_board);
        let sharers = others.filter(|other| {
            other.name != board.name && map.is_some() && other.map().map(|map| map.place()) == map
        });

        BoardView {
            cell_count: cells.map_or(0, |cells| cells.address_count()),
            has_places: cells.is_some_and(|cells| cells.arrangement() == Arrangement::Places),
            can_fit: cells.is_some() && !board.sizing().is_fixed(),
            map_file: map.and_then(|place| Some(name_of(place.file()?.as_ref()))),
            map_sharers: sharers.map(|other| other.name.to_string()).collect(),
            swatches: swatches_of_board(board, scene),
            seams: pages_of(&scene.pages, &board.name)
                .filter_map(SheetOutline::of)
                .collect(),
        }
    }
}

impl SheetOutline {
    fn of(page: &Page) -> Option<SheetOutline> {
        let tile = page.front_tile().filter(|tile| tile.copy == 0)?;
        let outline = tile.shows.path();
        let corner = outline.control_box().origin();
        Some(SheetOutline {
            name: tile.name.clone(),
            outline: path_data(&outline),
            corner: [corner.x, corner.y],
        })
    }
}

impl PageView {
    fn new(page: &Page) -> PageView {
        let mut words: Vec<&str> = page.components.iter().map(|name| &**name).collect();
        words.extend(page.tile().map(|tile| tile.name.as_str()));
        if matches!(page.role, PageRole::Guide) {
            words.push("guide");
        }
        if page.is_back() {
            words.push("back");
        }
        words.retain(|word| !word.is_empty());
        PageView {
            name: words.join(", "),
            size: sides(page.size),
        }
    }
}
