//! The elements of a `[part.NAME]`, placed as those of a group are.

use super::checks::needed;
use super::element_kind::ElementKind;
use super::group::{draw_group, measure_group};
use crate::base::diagnostics::{Report, Result};
use crate::base::length::Size;
use crate::design::element::child::Room;
use crate::design::element::common::CommonKeys;
use crate::design::element::fragment::Fragment;
use crate::design::element::holder::{Holder, PartChoice};
use crate::design::element::panel::{Panel, PanelKeys};
use crate::design::element::parts::Parameters;
use crate::design::element::placement::BoxKeys;
use crate::design::element::target::{DrawTarget, ElementInput};
use crate::input::toml::{Located, keys};

keys! {
    /// The keys of an element that places a part.
    pub(super) struct PlacedPartKeys {
        #[serde(flatten)]
        common: CommonKeys,
        #[serde(flatten)]
        box_keys: BoxKeys,
        /// The part or board to place.
        name: Option<Located<String>>,
        /// Values for the part's parameters.
        with: Option<Parameters>,
        /// Cuts the elements inside it to its box.
        clip: Option<bool>,
        #[serde(flatten)]
        panel_keys: PanelKeys,
    }
}

/// One use of a part.
pub(crate) struct PartElement {
    choice: PartChoice,
    panel: Panel,
}

impl ElementKind for PartElement {
    type Keys = PlacedPartKeys;

    fn common_keys(keys: &PlacedPartKeys) -> &CommonKeys {
        &keys.common
    }

    fn box_keys(keys: &PlacedPartKeys) -> Option<&BoxKeys> {
        Some(&keys.box_keys)
    }

    fn check(keys: PlacedPartKeys) -> Result<PartElement> {
        let choice = PartChoice {
            name: needed(keys.name, "name")?,
            with: keys.with.unwrap_or_default(),
        };

        let mut panel = keys.panel_keys.check()?;
        panel.is_clipped = keys.clip == Some(true);
        panel.is_shared = true;
        Ok(PartElement { choice, panel })
    }

    fn holder(&self) -> Option<Holder<'_>> {
        Some(Holder {
            font_keys: &self.panel.font_keys,
            flow: None,
            part: Some(&self.choice),
        })
    }

    fn measure(
        &self,
        input: &ElementInput,
        room: Room,
        report: &mut Report,
    ) -> Result<Option<Size>> {
        Ok(measure_group(input, room, report))
    }

    fn draw(&self, target: &DrawTarget, report: &mut Report) -> Result<Fragment> {
        draw_group(&self.panel, target, report)
    }
}
