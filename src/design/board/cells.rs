//! Cell rules, and the look that they leave each cell with.

use std::collections::BTreeMap;

use kurbo::{Circle, Point, Shape};
use rustc_hash::{FxHashMap, FxHashSet};

use super::keys::{BoardKeys, Styled};
use crate::base::color::Color;
use crate::base::diagnostics::Error;
use crate::base::diagnostics::{Code, Diagnostic, Place, Report, Result};
use crate::base::length::Length;
use crate::base::limits;
use crate::design::element::FontKeys;
use crate::design::element::{Element, Extent, Fit, StrokeSetting, Surface};
use crate::design::select::{Addresses, TextMap, Where};
use crate::geometry::grid::{Address, Grid};
use crate::input::template::Template;
use crate::input::toml::Notation;
use crate::input::toml::keys;
use crate::input::toml::{FromNode, Located, Node, OneOrMany, Positive, Reader, Value, schema};
use crate::model::cells::Cells;
use crate::model::frame::Item;

keys! {
    /// Chooses cells and changes how they look. An entry of a legend takes the same keys, less at and where.
    #[derive(Clone, Default)]
    pub(super) struct CellRule {
        /// Cells by label, range or [row, column].
        at: Option<Located<Addresses>>,
        /// Cells by what they are.
        #[serde(rename = "where")]
        conditions: Option<Located<Where>>,
        /// The names of [style.NAME] tables to take keys from.
        #[serde(rename = "style")]
        _style: Option<OneOrMany<String>>,
        /// Takes the cell off the board.
        remove: Option<bool>,
        /// The cell's colour.
        pub fill: Option<Color>,
        /// The cell's edges.
        pub stroke: Option<StrokeSetting>,
        /// Whether the cell shows its label.
        pub label: Option<bool>,
        /// A dot in the middle: true, a diameter, or a table.
        pub dot: Option<Dot>,
        /// An image, clipped to the cell.
        pub image: Option<Template>,
        /// How the image meets the cell's box.
        pub fit: Option<Fit>,
        /// Words in the middle.
        pub text: Option<Template>,
        #[serde(flatten)]
        pub font_keys: FontKeys,
        /// Elements, placed in the cell.
        pub draw: Option<Vec<Element>>,
    }
}

impl CellRule {
    /// This rule's keys, and those of `under` that it does not give.
    fn over(&self, under: &CellRule) -> CellRule {
        macro_rules! either {
            ($($key:ident)*) => { CellRule { $($key: self.$key.clone().or_else(|| under.$key.clone()),)* font_keys: self.font_keys.over(&under.font_keys), ..CellRule::default() } };
        }
        either!(remove fill stroke label dot image fit text draw)
    }
}

keys! {
    /// A round mark.
    #[derive(Clone, Default)]
    #[schemars(rename = "Dot")]
    pub(super) struct DotKeys {
        /// Its diameter; a percentage is of the largest circle in a cell.
        size: Option<Extent>,
        /// Black by default.
        fill: Option<Color>,
        /// None by default.
        stroke: Option<StrokeSetting>,
    }
}

#[derive(Clone)]
pub(super) struct Dot(pub Option<DotKeys>);

impl FromNode for Dot {
    fn from_node(node: &Node, reader: &Reader) -> Result<Dot, Error> {
        let dot = Dot(match node.value {
            Value::Bool(is_shown) => is_shown.then(DotKeys::default),
            Value::Table(_) => Some(reader.read(node)?),
            _ => Some(DotKeys {
                size: Some(reader.read(node)?),
                ..DotKeys::default()
            }),
        });
        if let Some(size) = dot.0.as_ref().and_then(|keys| keys.size) {
            Positive::new(Length::from_mm(size.of(100.0)))?;
        }
        Ok(dot)
    }

    fn notation() -> Notation {
        Notation {
            shorthand: |_| Some("size"),
            ..DotKeys::notation()
        }
    }
}
schema!(Dot, |generator| { "anyOf": [{ "type": ["boolean", "string"] }, generator.subschema_for::<DotKeys>()] });

impl Dot {
    /// At the origin.
    pub fn item(&self, surface: &Surface) -> Option<Item> {
        let keys = self.0.as_ref()?;
        let diameter = keys
            .size
            .unwrap_or(Extent::Share(0.12))
            .of(surface.area.size().min_side());
        let mut path =
            Circle::new(Point::ZERO, diameter / 2.0).to_path(crate::model::frame::ACCURACY);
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
    pub of_cell: Vec<u32>,
}

pub(super) fn matches_nothing(what: &str, place: &Place) -> Diagnostic {
    Diagnostic::warning(Code::NoMatch, format!("this rule matches no {what}"))
        .at(place)
        .hint("check its conditions, or remove it")
}

impl Looks {
    /// Applies the legend and then the rules, and takes the cells that they remove off the board.
    pub fn new(
        keys: &BoardKeys,
        atlas: &mut Cells,
        map: Option<&TextMap>,
        report: &mut Report,
    ) -> Looks {
        let grid = &atlas.grid;
        let mut looks = Looks {
            all: vec![Look::default()],
            of_cell: vec![0; (grid.rows() * grid.columns()) as usize],
        };
        let mut by_terrain: BTreeMap<char, Vec<Address>> = BTreeMap::new();
        for (cell, terrain) in grid
            .cells()
            .filter_map(|cell| Some((cell, atlas.terrain_of(cell)?)))
        {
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
            let conditions = keys
                .cells
                .iter()
                .filter_map(|rule| rule.0.conditions.as_ref());
            if let Some(map) = map.filter(|_| {
                !conditions
                    .into_iter()
                    .any(|conditions| conditions.mentions(*character))
            }) {
                report.add(
                    Diagnostic::warning(
                        Code::NoLegend,
                        format!("the map's \"{character}\" is not in the legend"),
                    )
                    .at(map.place_of(cells[0]))
                    .hint(format!(
                        "add \"{character}\" = {{}} to the legend for a plain cell"
                    )),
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
                    limits::LOOKS
                        .check(looks.all.len(), "this board")
                        .map_err(|error| error.at(&rule.place)),
                )
                .is_none()
            {
                return looks;
            }
        }
        looks.doubt_colors(keys, report);
        let removed: Vec<Address> = grid
            .cells()
            .filter(|&cell| looks.of(grid, cell).rule.remove == Some(true))
            .collect();
        atlas.remove(&removed);
        looks
    }

    fn apply(&mut self, rule: &CellRule, rank: usize, cells: &[Address], grid: &Grid) {
        let mut changed: FxHashMap<u32, u32> = FxHashMap::default();
        for index in cells.iter().filter_map(|&cell| grid.index(cell)) {
            let old = self.of_cell[index];
            self.of_cell[index] = *changed.entry(old).or_insert_with(|| {
                let under = &self.all[old as usize];
                let stroke_rank = if rule.stroke.is_some() {
                    rank
                } else {
                    under.stroke_rank
                };
                self.all.push(Look {
                    rule: rule.over(&under.rule),
                    stroke_rank,
                });
                self.all.len() as u32 - 1
            });
        }
    }

    /// `color` is easily taken for the cell's own.
    fn doubt_colors(&self, keys: &BoardKeys, report: &mut Report) {
        let legend = keys
            .legend
            .iter()
            .flat_map(|legend| &legend.0)
            .map(|(name, rule)| (&name.place, &rule.0));
        let with_text: FxHashSet<[u32; 6]> = self
            .all
            .iter()
            .filter_map(|look| look.rule.text.as_ref().and(look.rule.font_keys.color))
            .map(Color::bits)
            .collect();
        for (place, rule) in
            legend.chain(keys.cells.iter().map(|rule| (&rule.place, &rule.value.0)))
        {
            if rule.text.is_none()
                && rule.fill.is_none()
                && rule
                    .font_keys
                    .color
                    .is_some_and(|color| !with_text.contains(&color.bits()))
            {
                report.add(
                    Diagnostic::warning(
                        Code::NoMatch,
                        "color is for text, and these cells have none",
                    )
                    .at(place)
                    .hint("a cell's own colour is fill"),
                );
            }
        }
    }

    pub fn number(&self, grid: &Grid, cell: Address) -> usize {
        grid.index(cell)
            .map_or(0, |index| self.of_cell[index] as usize)
    }

    pub fn of(&self, grid: &Grid, cell: Address) -> &Look {
        &self.all[self.number(grid, cell)]
    }
}

fn legend_character(name: &Located<String>, rule: &CellRule, has_map: bool) -> Result<char> {
    let refuse = |message: &str, place, hint: &str| {
        Err(Diagnostic::error(Code::BadLegend, message)
            .at(place)
            .hint(hint))
    };
    if let Some(place) = rule
        .at
        .as_ref()
        .map(|at| &at.place)
        .or(rule.conditions.as_ref().map(|keys| &keys.place))
    {
        return refuse(
            "in a legend, the character chooses the cells",
            place,
            "use [[board.NAME.cells]] for at and where",
        );
    }
    match name
        .chars()
        .filter(|c| !matches!(c, '\u{fe00}'..='\u{fe0f}'))
        .collect::<Vec<_>>()[..]
    {
        _ if !has_map => refuse("a legend needs a map", &name.place, "add map or map-file"),
        ['.'] => refuse(
            "a . in a map is no cell",
            &name.place,
            "use another character for this kind of cell",
        ),
        [character] => Ok(character),
        _ => refuse(
            "each key of a legend is one character of the map",
            &name.place,
            "put a sign in quotes, as in \"~\" = { … }",
        ),
    }
}
