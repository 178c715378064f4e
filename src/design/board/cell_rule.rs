//! A rule for cells: an item of `cells`, or an entry of the legend.

use super::dot::Dot;
use super::facing::Facing;
use super::label_position::{OwnPosition, Position};
use crate::base::color::Color;
use crate::design::element::{Element, Fit, FontKeys, Parts, StrokeSetting};
use crate::design::select::{Addresses, Condition, Where};
use crate::input::template::Template;
use crate::input::toml::{Keys, Located, Notation, OneOrMany, keys};

keys! {
    /// Chooses cells and changes how they look. An entry of a legend takes the same keys, less at and where.
    #[derive(Clone, Default)]
    pub(super) struct CellRule {
        /// Cells by label, range or [row, column].
        pub at: Option<Located<Addresses>>,
        /// Cells by what they are.
        #[serde(rename = "where")]
        pub conditions: Option<Located<Where>>,
        /// Cells by their data.
        pub when: Option<Condition>,
        /// The names of [style.NAME] tables to take keys from.
        // `WrittenRule` applies the styles. This field only makes the key known.
        #[serde(rename = "style")]
        _style: Option<OneOrMany<String>>,
        /// Takes the cell off the board.
        pub remove: Option<bool>,
        /// The cell's colour.
        pub fill: Option<Color>,
        /// The cell's edges.
        pub stroke: Option<StrokeSetting>,
        /// Whether the cell shows its label, or where.
        pub label: Option<OwnPosition>,
        /// Turns the contents, so that their foot points out of the board or into it.
        pub facing: Option<Facing>,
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
    /// This rule's keys, and those of `under` that it does not give. The result chooses no cells.
    pub fn over(&self, under: &CellRule) -> CellRule {
        CellRule {
            at: None,
            conditions: None,
            when: None,
            _style: None,
            remove: self.remove.or(under.remove),
            fill: self.fill.or(under.fill),
            stroke: self.stroke.as_ref().or(under.stroke.as_ref()).cloned(),
            label: self.label.or(under.label),
            facing: self.facing.or(under.facing),
            dot: self.dot.as_ref().or(under.dot.as_ref()).cloned(),
            image: self.image.as_ref().or(under.image.as_ref()).cloned(),
            fit: self.fit.or(under.fit),
            text: self.text.as_ref().or(under.text.as_ref()).cloned(),
            font_keys: self.font_keys.over(&under.font_keys),
            draw: self.draw.as_ref().or(under.draw.as_ref()).cloned(),
        }
    }

    pub fn shows_label(&self) -> bool {
        self.label_position() != Position::Hidden
    }

    /// Where the rule puts the cell's label. "auto" leaves that to the board.
    pub fn label_position(&self) -> Position {
        self.label
            .map_or(Position::Auto, |OwnPosition(position)| position)
    }

    pub fn elements(&self) -> &[Element] {
        self.draw.as_deref().unwrap_or_default()
    }

    pub fn has_contents(&self) -> bool {
        self.image.is_some() || self.has_marks()
    }

    /// Whether it draws anything that would lie on a name in the middle of the cell.
    pub fn has_marks(&self) -> bool {
        self.text.is_some() || self.dot.is_some() || self.draw.is_some()
    }

    /// Whether the rule's contents are the same in every cell.
    pub fn is_fixed(&self, parts: &Parts) -> bool {
        self.text.as_ref().is_none_or(Template::is_fixed)
            && self.image.as_ref().is_none_or(Template::is_fixed)
            && self
                .elements()
                .iter()
                .all(|element| element.needs(parts).is_fixed())
    }
}

/// The notation of `key` in a cell rule, for a style that such a rule may take it from.
pub(crate) fn cell_rule_notation(key: &str) -> Option<Notation> {
    CellRule::notation_of(key)
}
