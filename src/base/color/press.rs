//! ICC profiles of presses, and conversion through them by moxcms.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use moxcms::{
    ColorProfile, DataColorSpace, Layout, ProfileClass, RenderingIntent, Transform8BitExecutor,
    TransformOptions,
};

use crate::base::diagnostics::{Code, Diagnostic, Result};

/// A CMYK printing condition.
#[derive(Clone)]
pub(crate) struct PressProfile {
    pub icc: Cow<'static, [u8]>,
    /// Its name in the ICC's registry, or the user's own.
    pub condition: String,
    pub description: String,
}

/// moxcms has no black-point compensation, so only the perceptual tables keep the shadows apart.
fn perceptual() -> TransformOptions {
    TransformOptions {
        rendering_intent: RenderingIntent::Perceptual,
        ..TransformOptions::default()
    }
}

impl PressProfile {
    pub fn fogra39() -> PressProfile {
        let icc = Cow::Borrowed(&include_bytes!("icc/fogra39.icc")[..]);
        PressProfile {
            icc,
            condition: "FOGRA39".into(),
            description: "Offset printing on coated paper (FOGRA39)".into(),
        }
    }

    pub fn swop() -> PressProfile {
        let icc = Cow::Borrowed(&include_bytes!("icc/swop.icc")[..]);
        PressProfile {
            icc,
            condition: "CGATS TR 003".into(),
            description: "SWOP on grade 3 coated paper (CGATS TR 003)".into(),
        }
    }

    pub fn open(icc: Cow<'static, [u8]>, name: &str, condition: &str) -> Result<PressProfile> {
        let description = name.rsplit(['/', '\\']).next().unwrap_or(name).to_owned();
        let profile = PressProfile {
            icc,
            condition: condition.to_owned(),
            description,
        };
        profile
            .transform(&ColorProfile::new_srgb(), Layout::Rgb)
            .map(|_| profile)
    }

    /// From samples in the colours of `source` to this press's inks.
    pub fn transform(
        &self,
        source: &ColorProfile,
        layout: Layout,
    ) -> Result<Arc<Transform8BitExecutor>> {
        let press = ColorProfile::new_from_slice(&self.icc).ok();
        let press = press.filter(|press| {
            press.color_space == DataColorSpace::Cmyk
                && press.profile_class == ProfileClass::OutputDevice
        });
        press
            .and_then(|press| {
                source
                    .create_transform_8bit(layout, &press, Layout::Rgba, perceptual())
                    .ok()
            })
            .ok_or_else(|| {
                Diagnostic::error(
                    Code::BadProfile,
                    format!("{} is not a CMYK printer's ICC profile", self.description),
                )
                .hint("use \"fogra39\", \"swop\", or the .icc file that your shop gives you")
            })
    }
}

/// CMYK samples as the RGB ones that look like them on coated paper.
pub(crate) fn inks_on_screen(inks: &[u8]) -> Vec<u8> {
    static TRANSFORM: LazyLock<Option<Arc<Transform8BitExecutor>>> = LazyLock::new(|| {
        let press = ColorProfile::new_from_slice(&PressProfile::fogra39().icc).ok()?;
        press
            .create_transform_8bit(
                Layout::Rgba,
                &ColorProfile::new_srgb(),
                Layout::Rgb,
                perceptual(),
            )
            .ok()
    });
    let mut rgb = vec![0; inks.len() / 4 * 3];
    // The bundled profile is sound, and the two lengths agree.
    TRANSFORM
        .iter()
        .for_each(|transform| _ = transform.transform(inks, &mut rgb));
    rgb
}
