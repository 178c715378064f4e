//! Cell rules, and the look that they leave each cell with.

use std::collections::BTreeMap;

use kurbo::{BezPath, Circle, Point, Rect, Shape};
use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::Deserialize;

use super::keys::{BoardKeys, Styled};
use crate::color::Color;
use crate::diag::{Diagnostic, Place, Report, Result};
use crate::element::{Element, Extent, Fit, Lettering, Pen, Studio, Surface};
use crate::frame::{Frame, Item, Scatter};
use crate::grid::{Address, Grid, Side};
use crate::length::Length;
use crate::limits;
use crate::read::{At, Context, FromNode, Node, OneOrMany, Positive, Value, from_node};
use crate::select::{Addresses, Atlas, TextMap, Where};
use crate::template::{self, Role};

/// Chooses cells and changes how they look. An entry of a legend takes the same keys, less at and where.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(super) struct CellRule {
    /// Cells by label, range or [row, column].
    at: Option<At<Addresses>>,
    /// Cells by what they are.
    #[serde(rename = "where")]
    conditions: Option<At<Where>>,
    /// The names of [style.NAME] tables to take keys from.
    #[serde(rename = "style")]
    _style: Option<OneOrMany<String>>,
    /// Takes the cell off the board.
    remove: Option<bool>,
    /// The cell's colour.
    pub fill: Option<Color>,
    /// The cell's edges.
    pub stroke: Option<Pen>,
    /// Whether the cell shows its label.
    pub label: Option<bool>,
    /// A dot in the middle: true, a diameter, or a table.
    dot: Option<Dot>,
    /// An image, clipped to the cell.
    image: Option<At<String>>,
    /// How the image meets the cell's box.
    fit: Option<Fit>,
    /// Words in the middle.
    text: Option<At<String>>,
    /// The text's font.
    font: Option<At<String>>,
    /// By default, as large as suits the cell.
    font_size: Option<Positive>,
    /// The text's colour.
    color: Option<Color>,
    /// Bold text.
    bold: Option<bool>,
    /// Italic text.
    italic: Option<bool>,
    /// Elements, placed in the cell.
    draw: Option<Vec<Element>>,
}

impl CellRule {
    /// This rule's keys, and those of `under` that it does not give.
    fn over(&self, under: &CellRule) -> CellRule {
        macro_rules! either {
            ($($key:ident)*) => { CellRule { $($key: self.$key.clone().or_else(|| under.$key.clone()),)* ..CellRule::default() } };
        }
        either!(remove fill stroke label dot image fit text font font_size color bold italic draw)
    }
}

/// A round mark.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[schemars(rename = "Dot")]
pub(super) struct DotKeys {
    /// Its diameter; a percentage is of the largest circle in a cell.
    size: Option<Extent>,
    /// Black by default.
    fill: Option<Color>,
    /// None by default.
    stroke: Option<Pen>,
}

#[derive(Clone)]
pub(super) struct Dot(pub Option<DotKeys>);

impl FromNode for Dot {
    fn from_node(node: &Node, context: &Context) -> Result<Dot> {
        let dot = Dot(match node.value {
            Value::Bool(is_shown) => is_shown.then(DotKeys::default),
            Value::Table(_) => Some(context.decode(node)?),
            _ => Some(DotKeys { size: Some(context.decode(node)?), ..DotKeys::default() }),
        });
        if let Some(size) = dot.0.as_ref().and_then(|keys| keys.size) {
            Positive::new(Length::from_mm(size.of(100.0)))?;
        }
        Ok(dot)
    }
}
from_node!(Dot, |g| { "anyOf": [{ "type": ["boolean", "string"] }, g.subschema_for::<DotKeys>()] });

impl Dot {
    /// At the origin.
    pub fn item(&self, surface: &Surface) -> Option<Item> {
        let keys = self.0.as_ref()?;
        let diameter = keys.size.unwrap_or(Extent::Share(0.12)).of(surface.area.size().min_side());
        let mut path = Circle::new(Point::ZERO, diameter / 2.0).to_path(crate::frame::ACCURACY);
        path.close_path();
        Some(Item::shape(
            path,
            Some(keys.fill.unwrap_or(Color::BLACK).into()),
            keys.stroke.clone().and_then(|pen| pen.0),
        ))
    }
}

#[derive(Clone, Default)]
pub(super) struct Look {
    pub rule: CellRule,
    /// The position of the rule that gave the stroke, from 1. A shared edge takes the later one's.
    pub stroke_rank: usize,
}

/// Cells that the same rules apply to share one look.
pub(super) struct Looks {
    pub all: Vec<Look>,
    /// By [`Grid::index`].
    of_cell: Vec<u32>,
}

pub(super) fn matches_nothing(what: &str, place: &Place) -> Diagnostic {
    Diagnostic::warning("no-match", format!("this rule matches no {what}"))
        .at(place)
        .hint("check its conditions, or remove it")
}

impl Looks {
    /// Applies the legend and then the rules, and takes the cells that they remove off the board.
    pub fn new(keys: &BoardKeys, atlas: &mut Atlas, map: Option<&TextMap>, report: &mut Report) -> Looks {
        let grid = &atlas.grid;
        let mut looks =
            Looks { all: vec![Look::default()], of_cell: vec![0; (grid.rows() * grid.columns()) as usize] };
        let mut by_terrain: BTreeMap<char, Vec<Address>> = BTreeMap::new();
        for (cell, terrain) in grid.cells().filter_map(|cell| Some((cell, atlas.terrain_of(cell)?))) {
            by_terrain.entry(terrain).or_default().push(cell);
        }
        let legend = keys.legend.as_ref().map_or(&[][..], |legend| &legend.0);
        for (rank, (name, Styled(rule))) in (1..).zip(legend) {
            match report
                .check(legend_character(name, rule, map.is_some()))
                .map(|character| by_terrain.remove(&character))
            {
                Some(Some(cells)) => looks.apply(rule, rank, &cells, grid),
                Some(None) => report.add(matches_nothing("character of the map", &name.place)),
                None => {}
            }
        }
        for (character, cells) in by_terrain.iter().filter(|_| !legend.is_empty()) {
            let conditions = keys.cells.iter().filter_map(|rule| rule.0.conditions.as_ref());
            if let Some(map) =
                map.filter(|_| !conditions.into_iter().any(|conditions| conditions.mentions(*character)))
            {
                report.add(
                    Diagnostic::warning(
                        "no-legend",
                        format!("the map's \"{character}\" is not in the legend"),
                    )
                    .at(map.place_of(cells[0]))
                    .hint(format!("add \"{character}\" = {{}} to the legend for a plain cell")),
                );
            }
        }
        for (rank, rule) in (legend.len() + 1..).zip(&keys.cells) {
            match report.check(atlas.select(rule.0.at.as_deref(), rule.0.conditions.as_deref())) {
                Some(cells) if cells.is_empty() => report.add(matches_nothing("cell", &rule.place)),
                Some(cells) => looks.apply(&rule.0, rank, &cells, grid),
                None => {}
            }
            if report
                .check(
                    limits::LOOKS.check(looks.all.len(), "this board").map_err(|error| error.at(&rule.place)),
                )
                .is_none()
            {
                return looks;
            }
        }
        looks.doubt_colors(keys, report);
        let removed: Vec<Address> =
            grid.cells().filter(|&cell| looks.of(grid, cell).rule.remove == Some(true)).collect();
        atlas.remove(&removed);
        looks
    }

    fn apply(&mut self, rule: &CellRule, rank: usize, cells: &[Address], grid: &Grid) {
        let mut changed: FxHashMap<u32, u32> = FxHashMap::default();
        for index in cells.iter().filter_map(|&cell| grid.index(cell)) {
            let old = self.of_cell[index];
            self.of_cell[index] = *changed.entry(old).or_insert_with(|| {
                let under = &self.all[old as usize];
                let stroke_rank = if rule.stroke.is_some() { rank } else { under.stroke_rank };
                self.all.push(Look { rule: rule.over(&under.rule), stroke_rank });
                self.all.len() as u32 - 1
            });
        }
    }

    /// `color` is easily taken for the cell's own.
    fn doubt_colors(&self, keys: &BoardKeys, report: &mut Report) {
        let legend =
            keys.legend.iter().flat_map(|legend| &legend.0).map(|(name, rule)| (&name.place, &rule.0));
        let with_text: FxHashSet<[u32; 6]> = self
            .all
            .iter()
            .filter_map(|look| look.rule.text.as_ref().and(look.rule.color))
            .map(Color::bits)
            .collect();
        for (place, rule) in legend.chain(keys.cells.iter().map(|rule| (&rule.place, &rule.value.0))) {
            if rule.text.is_none() && rule.color.is_some_and(|color| !with_text.contains(&color.bits())) {
                report.add(
                    Diagnostic::warning("no-match", "color is for text, and these cells have none")
                        .at(place)
                        .hint("a cell's own colour is fill"),
                );
            }
        }
    }

    pub fn number(&self, grid: &Grid, cell: Address) -> usize {
        grid.index(cell).map_or(0, |index| self.of_cell[index] as usize)
    }

    pub fn of(&self, grid: &Grid, cell: Address) -> &Look {
        &self.all[self.number(grid, cell)]
    }

    /// The cells' images, and then their dots, text and elements.
    pub fn contents(
        &self,
        atlas: &Atlas,
        place: &Place,
        studio: Studio,
        report: &mut Report,
    ) -> [Scatter; 2] {
        let (grid, mut layers) = (&atlas.grid, [Scatter::default(), Scatter::default()]);
        // Triangles that point up and down need images of their own.
        let mut drawn: FxHashMap<(usize, bool), [Frame; 2]> = FxHashMap::default();
        let is_fixed: Vec<bool> = self.all.iter().map(|look| look.rule.is_fixed()).collect();
        let different = grid.cells().filter(|&cell| !is_fixed[self.number(grid, cell)]).count();
        if report
            .check(limits::LOOKS.check(different, "this board").map_err(|error| error.at(place)))
            .is_none()
        {
            return layers;
        }
        for cell in grid.cells() {
            let (rule, is_fixed) = (&self.of(grid, cell).rule, is_fixed[self.number(grid, cell)]);
            if rule.image.is_none() && rule.text.is_none() && rule.dot.is_none() && rule.draw.is_none() {
                continue;
            }
            let frames = if is_fixed {
                let key = (self.number(grid, cell), grid.has_level(cell, Side::Bottom));
                drawn.entry(key).or_insert_with(|| rule.frames(atlas, cell, studio, report)).clone()
            } else {
                rule.frames(atlas, cell, studio, report)
            };
            for (layer, frame) in layers.iter_mut().zip(frames) {
                layer.push(
                    if is_fixed { frame.shared() } else { frame.group() }.moved(grid.center(cell).to_vec2()),
                );
            }
        }
        layers
    }
}

fn legend_character(name: &At<String>, rule: &CellRule, has_map: bool) -> Result<char> {
    let refuse =
        |message: &str, place, hint: &str| Err(Diagnostic::error("bad-legend", message).at(place).hint(hint));
    if let Some(place) =
        rule.at.as_ref().map(|at| &at.place).or(rule.conditions.as_ref().map(|keys| &keys.place))
    {
        return refuse(
            "in a legend, the character chooses the cells",
            place,
            "use [[board.NAME.cells]] for at and where",
        );
    }
    match name.chars().filter(|c| !matches!(c, '\u{fe00}'..='\u{fe0f}')).collect::<Vec<_>>()[..] {
        _ if !has_map => refuse("a legend needs a map", &name.place, "add map or map-file"),
        ['.'] => {
            refuse("a . in a map is no cell", &name.place, "use another character for this kind of cell")
        }
        [character] => Ok(character),
        _ => refuse(
            "each key of a legend is one character of the map",
            &name.place,
            "put a sign in quotes, as in \"~\" = { … }",
        ),
    }
}

/// A cell as elements see it.
pub(super) fn surface(grid: &Grid) -> Surface {
    Surface::cell(grid.plan().tiling.inscribed(grid.plan().cell))
}

/// Fails for keys that place an element on the board as a whole.
pub(crate) fn check_in_cell(element: &Element) -> Result<()> {
    super::geometry::refuse(&element.at, "at", "is for the board's own draw list")?;
    super::geometry::refuse(&element.layer, "layer", "is for the board's own draw list")
}

impl CellRule {
    /// Whether its contents are the same in every cell.
    fn is_fixed(&self) -> bool {
        [&self.text, &self.image].into_iter().flatten().all(|text| !text.contains('{'))
            && self.draw.iter().flatten().all(Element::is_fixed)
    }

    /// Its image and its other contents, with the cell's centre at the origin.
    fn frames(&self, atlas: &Atlas, cell: Address, studio: Studio, report: &mut Report) -> [Frame; 2] {
        let (grid, scope, surface) = (&atlas.grid, atlas.scope(cell), surface(&atlas.grid));
        let filled = |key: &Option<At<String>>, role, report: &mut Report| {
            let key = key.as_ref()?;
            let field =
                report.check(template::fill(key, &scope, role).map_err(|error| error.at(&key.place)))?;
            (!field.text.trim().is_empty()).then(|| At { value: field.text, place: key.place.clone() })
        };
        let image = filled(&self.image, Role::File, report).and_then(|file| {
            let mut outline = BezPath::new();
            grid.trace(cell, &mut outline);
            outline.apply_affine(kurbo::Affine::translate(-grid.center(cell).to_vec2()));
            let fit = self.fit.unwrap_or_default();
            // What is to be seen whole goes in the square inside the cell's circle.
            let whole = Rect::from_center_size(
                Point::ZERO,
                surface.area.size()
                    * if grid.plan().tiling == crate::grid::Tiling::Squares && !grid.plan().round {
                        1.0
                    } else {
                        0.72
                    },
            );
            let area = if fit == Fit::Contain { whole } else { outline.bounding_box() };
            let picture = studio.picture(&file, fit, area, outline, report);
            report.check(picture)
        });
        let mut items: Vec<Item> = self.dot.iter().filter_map(|dot| dot.item(&surface)).collect();
        let elements = self.draw.as_deref().unwrap_or_default();
        elements.iter().for_each(|element| _ = report.check(check_in_cell(element)));
        items.extend(studio.draw_all(elements, &surface, &scope, report).items().iter().cloned());
        if let Some(text) = filled(&self.text, Role::Other, report) {
            let size = self.font_size.map(|size| size.0);
            let lettering = Lettering {
                font: self.font.clone(),
                size,
                color: self.color,
                bold: self.bold,
                italic: self.italic,
            };
            let area = if size.is_some() { surface.area } else { surface.area.scale_from_origin(0.9) };
            let text = lettering.centered(studio, &text, area, report);
            items.extend(report.check(text).map(Item::from));
        }
        [image.into_iter().map(Item::from).collect(), Frame::new(items)]
    }
}
