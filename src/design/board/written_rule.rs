//! A cell rule as the layout writes it, where keys such as `fill` may differ from cell to cell.

use rustc_hash::FxHashMap;

use super::cell_rule::CellRule;
use crate::base::diagnostics::{Error, Result};
use crate::design::element::{Parts, styled};
use crate::design::select::CellScope;
use crate::geometry::grid::Address;
use crate::input::template::is_given_by_layout;
use crate::input::toml::{
    Entry, FromNode, Keys, Node, NodeTemplate, Notation, Reader, has_templates, schema,
};
use crate::model::cells::Cells;

/// The keys that choose cells, or that fill in their own templates when they are drawn.
const NEVER_FILLED_IN: [&str; 6] = ["at", "where", "when", "text", "image", "draw"];

/// An item of `cells`, or an entry of the legend.
#[derive(Clone)]
pub(super) struct WrittenRule {
    /// The keys that are read once, with those of its styles.
    pub common: CellRule,
    /// A table of the keys that each cell fills in for itself, if there are any.
    varied: Option<NodeTemplate>,
}

/// What a rule comes to in some of its cells.
pub(super) struct Variant {
    pub rule: CellRule,
    pub cells: Vec<Address>,
}

impl FromNode for WrittenRule {
    fn from_node(node: &Node, reader: &Reader) -> Result<WrittenRule, Error> {
        let node = styled(node, CellRule::notation(), reader)?;
        let varied = node.retaining(|entry| varies(entry, reader));
        if varied.entries().is_empty() {
            return Ok(WrittenRule {
                common: reader.read(&node)?,
                varied: None,
            });
        }

        Ok(WrittenRule {
            common: reader.read(&node.retaining(|entry| !varies(entry, reader)))?,
            varied: Some(NodeTemplate::parse(&varied, CellRule::notation(), reader)),
        })
    }

    fn notation() -> Notation {
        CellRule::notation()
    }
}

schema!(WrittenRule, |generator| { "allOf": [generator.subschema_for::<CellRule>()] });

fn varies(entry: &Entry, reader: &Reader) -> bool {
    let key = &*entry.key;
    if NEVER_FILLED_IN.contains(&key) || CellRule::notation_of(key).is_none() {
        return false;
    }
    if key == "style" {
        return has_templates(&entry.node);
    }

    let template = NodeTemplate::parse(&entry.node, Notation::PLAIN, reader);
    !template.names().into_iter().all(is_given_by_layout)
}

impl WrittenRule {
    pub fn is_varied(&self) -> bool {
        self.varied.is_some()
    }

    /// The names that its templates and its condition use.
    pub fn names(&self, parts: &Parts) -> Vec<String> {
        let rule = &self.common;
        let needs: Vec<_> = rule
            .elements()
            .iter()
            .map(|element| element.needs(parts))
            .collect();

        let mut names: Vec<&str> = needs.iter().flat_map(|needs| needs.free_names()).collect();
        names.extend(
            rule.text
                .iter()
                .chain(&rule.image)
                .flat_map(|template| template.names()),
        );
        names.extend(rule.when.iter().flat_map(|condition| condition.names()));
        names.extend(self.varied.iter().flat_map(NodeTemplate::names));
        names.into_iter().map(String::from).collect()
    }

    /// Those of the `chosen` cells that meet its `when`, sorted by what the rule comes to in them.
    pub fn variants(
        &self,
        mut chosen: Vec<Address>,
        cells: &Cells,
        reader: &Reader,
    ) -> Result<Vec<Variant>, Error> {
        if let Some(condition) = &self.common.when {
            let mut meeting = Vec::new();
            for cell in chosen {
                if condition.holds(&CellScope { cells, cell })? {
                    meeting.push(cell);
                }
            }
            chosen = meeting;
        }

        match &self.varied {
            _ if chosen.is_empty() => Ok(Vec::new()),
            Some(varied) => self.filled_in(varied, chosen, cells, reader),
            None => Ok(vec![Variant {
                rule: self.common.clone(),
                cells: chosen,
            }]),
        }
    }

    fn filled_in(
        &self,
        varied: &NodeTemplate,
        chosen: Vec<Address>,
        cells: &Cells,
        reader: &Reader,
    ) -> Result<Vec<Variant>, Error> {
        let mut variants: Vec<Variant> = Vec::new();
        let mut positions = FxHashMap::default();

        for cell in chosen {
            let filled = varied.fill(&CellScope { cells, cell })?;
            let position = *positions.entry(words_of(&filled)).or_insert(variants.len());

            if position == variants.len() {
                let own: CellRule = reader.read(&styled(&filled, CellRule::notation(), reader)?)?;
                variants.push(Variant {
                    rule: self.common.over(&own),
                    cells: Vec::new(),
                });
            }
            variants[position].cells.push(cell);
        }
        Ok(variants)
    }
}

/// All the keys and values in `node`, by which two fillings of one template are told apart.
fn words_of(node: &Node) -> Vec<String> {
    let mut words: Vec<String> = node.scalar().into_iter().collect();
    words.extend(node.as_list().unwrap_or_default().iter().flat_map(words_of));
    for entry in node.entries() {
        words.push(entry.key.to_string());
        words.extend(words_of(&entry.node));
    }
    words
}
