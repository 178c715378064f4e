//! Elements that are placed in a box of their own, as they would be on a card.

use super::element_kind::ElementKind;
use crate::base::diagnostics::{Report, Result};
use crate::base::length::Size;
use crate::design::element::child::{Fitting, Room};
use crate::design::element::common::CommonKeys;
use crate::design::element::fragment::Fragment;
use crate::design::element::holder::{DrawList, Holder};
use crate::design::element::panel::{Panel, PanelKeys};
use crate::design::element::placement::BoxKeys;
use crate::design::element::target::{DrawTarget, ElementInput};
use crate::input::toml::keys;

keys! {
    /// The keys of a group.
    pub(super) struct GroupKeys {
        #[serde(flatten)]
        common: CommonKeys,
        #[serde(flatten)]
        box_keys: BoxKeys,
        /// The elements inside it.
        #[serde(rename = "draw")]
        _draw: Option<DrawList>,
        /// Cuts the elements inside it to its box.
        clip: Option<bool>,
        #[serde(flatten)]
        panel_keys: PanelKeys,
    }
}

/// A box that is moved, turned and repeated with all that is in it.
pub(crate) struct GroupElement {
    panel: Panel,
}

impl ElementKind for GroupElement {
    type Keys = GroupKeys;

    fn common_keys(keys: &GroupKeys) -> &CommonKeys {
        &keys.common
    }

    fn box_keys(keys: &GroupKeys) -> Option<&BoxKeys> {
        Some(&keys.box_keys)
    }

    fn check(keys: GroupKeys) -> Result<GroupElement> {
        let mut panel = keys.panel_keys.check()?;
        panel.is_clipped = keys.clip == Some(true);
        Ok(GroupElement { panel })
    }

    fn holder(&self) -> Option<Holder<'_>> {
        Some(Holder {
            font_keys: &self.panel.font_keys,
            flow: None,
            part: None,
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

/// The size that holds all the children, if any of them asks for one.
pub(super) fn measure_group(input: &ElementInput, room: Room, report: &mut Report) -> Option<Size> {
    let mut size = Size::default();
    for child in &input.children {
        let reach = child.reach(room, report);
        size.width = size.width.max(reach.width);
        size.height = size.height.max(reach.height);
    }
    room.if_enough(size)
}

/// Draws the children in the element's box, each where its own keys put it.
pub(super) fn draw_group(
    panel: &Panel,
    target: &DrawTarget,
    report: &mut Report,
) -> Result<Fragment> {
    let area = target.area()?;
    let surface = target.surface.inside_group(area);
    let fitting = Fitting::scaled(target.fitting.text_scale);

    let mut children = Vec::new();
    for child in &target.input.children {
        children.extend(child.draw(&surface, fitting, report));
    }

    let fragment = panel.fragment(area, children, &target.input.origin);
    Ok(fragment.turning_about(surface.rim().middle + area.origin().to_vec2()))
}
