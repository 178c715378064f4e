//! Labels in the cells, or along the border.

use std::sync::Arc;

use kurbo::{Point, Rect, Vec2};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::base::diagnostics::Error;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result};
use crate::base::length::Length;
use crate::design::element::{DrawContext, FontKeys};
use crate::geometry::grid::{Address, Grid, RectSide, Tiling};
use crate::input::toml::Notation;
use crate::input::toml::keys;
use crate::input::toml::read_with_serde;
use crate::input::toml::{FromNode, Located, Node, OneOrMany, Reader, normalize, schema};
use crate::model::cells::{Axis, Naming, Part, Preset};
use crate::model::frame::{Glyphs, Item, SpatialIndex, TextRun};
use crate::model::text::TextBlock;

keys! {
    /// What cells are called, and how that is printed.
    #[derive(Clone, Default)]
    #[schemars(rename = "Labels")]
    struct LabelKeys {
        /// A preset, or a pattern with {row} and {column}.
        format: Option<String>,
        /// How the rows are counted.
        #[serde(default)]
        rows: Axis,
        /// How the columns are counted.
        #[serde(default)]
        columns: Axis,
        /// Where in the cell, or "border", or "hidden".
        #[serde(default)]
        position: Position,
        /// For "border", the sides that get labels.
        sides: Option<OneOrMany<RectSide>>,
        #[serde(flatten)]
        pub font_keys: FontKeys,
    }
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum Position {
    #[default]
    Auto,
    Center,
    Top,
    Bottom,
    Left,
    Right,
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
    Border,
    Hidden,
}

read_with_serde!(Position);

#[derive(Clone)]
pub(super) struct Labels(Located<LabelKeys>);

impl FromNode for Labels {
    fn from_node(node: &Node, reader: &Reader) -> Result<Labels, Error> {
        let value = if node.is_table() {
            reader.read(node)?
        } else {
            LabelKeys {
                format: Some(node.text("a preset such as \"A1\", or a table")?.to_owned()),
                ..LabelKeys::default()
            }
        };
        Ok(Labels(Located {
            value,
            place: node.place.clone(),
        }))
    }

    fn notation() -> Notation {
        Notation {
            shorthand: |text| (normalize(text) != "none").then_some("format"),
            ..LabelKeys::notation()
        }
    }
}
schema!(Labels, |generator| { "anyOf": [{ "type": "string", "examples": Preset::NAMES }, generator.subschema_for::<LabelKeys>()] });

impl Labels {
    pub fn naming(&self, grid: &Grid) -> Result<Option<Naming>> {
        let (keys, format) = (&self.0, self.0.format.as_deref().unwrap_or("A1"));
        if keys.sides.is_some() && keys.position == Position::Auto {
            return Err(Diagnostic::error(
                Code::MisplacedKey,
                "\"sides\" is for labels along the border",
            )
            .at(&keys.place)
            .hint("add position = \"border\", or remove sides"));
        }
        if normalize(format) == "none" {
            return Ok(None);
        }
        let naming = Preset::parse(format)
            .and_then(|preset| Naming::new(preset, &keys.rows, &keys.columns, grid));
        naming.map(Some).map_err(|error| error.at(&keys.place))
    }

    /// Labels along the border go into `border`; those in cells are given back, to be drawn page by page.
    pub fn prepare(
        &self,
        naming: &Naming,
        grid: &Grid,
        context: DrawContext,
        border: &mut SpatialIndex,
        report: &mut Report,
    ) -> Result<Option<Stamps>> {
        let keys = &self.0;
        if keys.position == Position::Hidden {
            return Ok(None);
        }
        let lettering = &keys.font_keys;
        let inner = grid.spec().tiling.inscribed(grid.spec().cell);
        let room = inner.width.min(inner.height);
        let usual = match keys.position {
            Position::Border => (room * 0.35)
                .min(grid.spec().border * 0.5)
                .max(Length::from_points(4.0)),
            _ if grid.spec().tiling == Tiling::Triangles => room * 0.2,
            _ => (room * 0.13).max(Length::from_points(5.0).min(room * 0.25)),
        };
        let style = lettering.style(context, usual)?;
        lettering.check(context, &style, &keys.place, report);
        let set = |text: &String| {
            context.fonts.set(
                &[lettering.span(&text.replace(' ', "\u{a0}"))],
                &style,
                None,
            )
        };
        let set_all = |tables: &[Vec<Option<String>>]| -> Result<Vec<Vec<Option<TextBlock>>>> {
            tables
                .iter()
                .map(|names| {
                    names
                        .iter()
                        .map(|name| name.as_ref().map(set).transpose())
                        .collect()
                })
                .collect()
        };
        let piece = |part: &Part| {
            if let Part::Text(text) = part {
                set(text)
            } else {
                Ok(TextBlock::default())
            }
        };
        let stamps = || -> Result<Stamps> {
            Ok(Stamps {
                parts: naming
                    .parts
                    .iter()
                    .map(|part| Ok((part.clone(), piece(part)?)))
                    .collect::<Result<_>>()?,
                rows: set_all(&naming.rows)?,
                columns: set_all(&naming.columns)?,
                position: keys.position,
                height: style.size * style.line_height,
            })
        };
        let stamps = stamps().map_err(|error| error.at(&keys.place))?;
        if keys.position != Position::Border {
            if !stamps.widest().fits(grid.spec().cell.width) {
                report.add(
                    Diagnostic::warning(Code::Overflow, "the labels are wider than their cells")
                        .at(&keys.place)
                        .hint("lower their font-size"),
                );
            }
            return Ok(Some(stamps));
        }
        for &side in keys
            .sides
            .as_ref()
            .map_or(&RectSide::ALL[..], |sides| &sides.0)
        {
            stamps
                .along(side, grid, border)
                .map_err(|error| error.at(&keys.place))?;
        }
        Ok(None)
    }
}

/// Each row's and column's name, shaped once. A label is put together from them.
pub(super) struct Stamps {
    parts: Vec<(Part, TextBlock)>,
    rows: Vec<Vec<Option<TextBlock>>>,
    columns: Vec<Vec<Option<TextBlock>>>,
    position: Position,
    height: Length,
}

impl Stamps {
    fn widest(&self) -> Length {
        let widest = |table: &[Vec<Option<TextBlock>>]| {
            table
                .iter()
                .flatten()
                .flatten()
                .map(|b| b.size.width)
                .fold(Length::ZERO, Length::max)
        };
        let width = |(part, block): &(Part, TextBlock)| match part {
            Part::Row => widest(&self.rows),
            Part::Column => widest(&self.columns),
            Part::Text(_) => block.size.width,
        };
        self.parts
            .iter()
            .map(width)
            .fold(Length::ZERO, |sum, width| sum + width)
    }

    pub fn are_central(&self, grid: &Grid) -> bool {
        self.position == Position::Center
            || self.position == Position::Auto && grid.spec().tiling == Tiling::Triangles
    }

    /// Adds the cell's label, if it shows in `area`.
    pub fn stamp<'a>(&'a self, grid: &Grid, cell: Address, area: Rect, items: &mut Vec<Item>) {
        let blocks = self.parts.iter().map(|(part, block)| match part {
            Part::Row => Naming::pick(&self.rows, grid, cell, cell.row),
            Part::Column => Naming::pick(&self.columns, grid, cell, cell.column),
            Part::Text(_) => Some(block),
        });
        let Some(width) = blocks
            .clone()
            .map(|block| Some(block?.size.width.mm()))
            .sum::<Option<f64>>()
        else {
            return;
        };
        let mut pen = self.corner(grid, cell, Vec2::new(width, self.height.mm()));
        if !Rect::from_origin_size(pen, (width, self.height.mm()))
            .inset(self.height.mm() / 4.0)
            .overlaps(area)
        {
            return;
        }
        let runs = |block: &'a TextBlock| {
            block.frame.items().iter().filter_map(|item| {
                if let Item::Text(run) = item {
                    Some(run)
                } else {
                    None
                }
            })
        };
        let letters = blocks
            .clone()
            .flatten()
            .flat_map(runs)
            .map(|run| run.glyphs.list.len())
            .sum();
        let mut open: Option<(TextRun, Glyphs)> = None;
        let close = |(run, glyphs): (TextRun, Glyphs)| {
            Item::Text(TextRun {
                glyphs: Arc::new(glyphs),
                ..run
            })
        };
        for block in blocks.flatten() {
            for run in runs(block) {
                let at = run.at + pen.to_vec2();
                // One run for the whole label, so that it is found and copied as one word.
                items.extend(
                    open.take_if(|(_, glyphs)| glyphs.font != run.glyphs.font)
                        .map(close),
                );
                let start = || {
                    (
                        TextRun { at, ..run.clone() },
                        Glyphs {
                            font: run.glyphs.font.clone(),
                            list: Vec::with_capacity(letters),
                            width: 0.0,
                        },
                    )
                };
                let (first, glyphs) = open.get_or_insert_with(start);
                let shift = ((at.x - first.at.x) / run.size.mm()) as f32;
                glyphs.list.extend(run.glyphs.list.iter().map(|&glyph| {
                    crate::model::frame::Glyph {
                        x: glyph.x + shift,
                        ..glyph
                    }
                }));
                glyphs.width = shift + run.glyphs.width;
            }
            pen.x += block.size.width.mm();
        }
        items.extend(open.map(close));
    }

    /// The top left of a label of `size`.
    fn corner(&self, grid: &Grid, cell: Address, size: Vec2) -> Point {
        let (plan, inner) = (grid.spec(), grid.inner(cell));
        let (across, down): (f64, f64) = match self.position {
            Position::Auto if plan.tiling == Tiling::Triangles => (0.0, 0.0),
            Position::Auto | Position::Top => (0.0, -1.0),
            Position::Bottom => (0.0, 1.0),
            Position::Left => (-1.0, 0.0),
            Position::Right => (1.0, 0.0),
            Position::TopLeft => (-1.0, -1.0),
            Position::TopRight => (1.0, -1.0),
            Position::BottomLeft => (-1.0, 1.0),
            Position::BottomRight => (1.0, 1.0),
            Position::Center | Position::Border | Position::Hidden => (0.0, 0.0),
        };
        let share = if across * down == 0.0 || plan.fills_box() {
            0.47
        } else {
            0.36
        };
        let slack = (inner.size() * share - size.to_size() / 2.0).max(kurbo::Size::ZERO);
        let mut center = inner.center() + Vec2::new(across * slack.width, down * slack.height);
        if !plan.cuts.is_empty() {
            // In a half cell, the label moves into the half that is there.
            let field = grid
                .field()
                .inflate(-size.x / 2.0 - size.y * 0.2, -size.y * 0.6);
            center = Point::new(
                center.x.max(field.x0).min(field.x1),
                center.y.max(field.y0).min(field.y1),
            );
        }
        center - size / 2.0
    }

    /// Each row's or column's name beside its outermost cell on `side`.
    fn along(&self, side: RectSide, grid: &Grid, border: &mut SpatialIndex) -> Result<()> {
        let (lines, depth) = if side.is_horizontal() {
            (grid.columns(), grid.rows())
        } else {
            (grid.rows(), grid.columns())
        };
        let is_far = matches!(side, RectSide::Bottom | RectSide::Right);
        for line in 1..=lines {
            let steps = (1..=depth).map(|step| if is_far { depth + 1 - step } else { step });
            let mut cells = steps.map(|step| {
                if side.is_horizontal() {
                    Address::new(step, line)
                } else {
                    Address::new(line, step)
                }
            });
            let Some(cell) = cells.find(|&cell| grid.has(cell)) else {
                continue;
            };
            let table = if side.is_horizontal() {
                &self.columns
            } else {
                &self.rows
            };
            let Some(block) = Naming::pick(table, grid, cell, line) else {
                continue;
            };
            let (size, edge) = (
                block.size.rect().size(),
                side.of(grid.bounds(cell).intersect(grid.field()))
                    .midpoint(),
            );
            let needed = if side.is_horizontal() {
                size.height * 0.8
            } else {
                size.width
            };
            let away = (grid.spec().border.mm() / 2.0)
                .min(self.height.mm() * 0.9)
                .max(needed / 2.0);
            let area = Rect::from_center_size(edge + side.outward() * away, size);
            if !grid
                .size()
                .rect()
                .inset(size.height * 0.1 + 1e-6)
                .contains_rect(area)
            {
                return Err(Diagnostic::error(
                    Code::NoRoom,
                    "the border is too narrow for the labels",
                )
                .hint(format!(
                    "give the board a border of {} or more",
                    Length::from_mm((needed + 1.0).ceil())
                )));
            }
            border.push(block.frame.group().moved(area.origin().to_vec2()));
        }
        Ok(())
    }
}
