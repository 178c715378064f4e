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
    /// The bytes of the ICC file.
    pub icc: Cow<'static, [u8]>,
    /// The condition's name in the ICC's registry, or the user's own name for it.
    pub condition: String,
    pub description: String,
}

impl PressProfile {
    /// The condition of a user's profile that is given no name. It is in no registry.
    pub const UNNAMED: &str = "Custom";

    pub fn fogra39() -> PressProfile {
        PressProfile {
            icc: Cow::Borrowed(include_bytes!("icc/fogra39.icc")),
            condition: "FOGRA39".into(),
            description: "Offset printing on coated paper (FOGRA39)".into(),
        }
    }

    pub fn swop() -> PressProfile {
        PressProfile {
            icc: Cow::Borrowed(include_bytes!("icc/swop.icc")),
            condition: "CGATS TR 003".into(),
            description: "SWOP on grade 3 coated paper (CGATS TR 003)".into(),
        }
    }

    /// Takes the user's own profile from the file at `path`, if colours can be converted through it.
    pub fn open(icc: Cow<'static, [u8]>, path: &str, condition: &str) -> Result<PressProfile> {
        let file_name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let profile = PressProfile {
            icc,
            condition: condition.to_owned(),
            description: file_name.to_owned(),
        };

        profile.transform(&ColorProfile::new_srgb(), Layout::Rgb)?;
        Ok(profile)
    }

    pub fn is_version_2(&self) -> bool {
        const MAJOR_VERSION_OFFSET: usize = 8;
        self.icc
            .get(MAJOR_VERSION_OFFSET)
            .is_some_and(|&major| major <= 2)
    }

    /// The conversion from samples in the colours of `source` to this press's inks.
    pub fn transform(
        &self,
        source: &ColorProfile,
        layout: Layout,
    ) -> Result<Arc<Transform8BitExecutor>> {
        let press = ColorProfile::new_from_slice(&self.icc).map_err(|_| self.unusable())?;
        if press.color_space != DataColorSpace::Cmyk
            || press.profile_class != ProfileClass::OutputDevice
        {
            return Err(self.unusable());
        }

        source
            .create_transform_8bit(layout, &press, FOUR_INKS, perceptual())
            .map_err(|_| self.unusable())
    }

    fn unusable(&self) -> Diagnostic {
        let message = format!("{} is not a CMYK printer's ICC profile", self.description);
        Diagnostic::error(Code::BadProfile, message)
            .hint("use \"fogra39\", \"swop\", or the .icc file that your shop gives you")
    }
}

/// moxcms calls any four channels RGBA.
const FOUR_INKS: Layout = Layout::Rgba;

/// moxcms has no black-point compensation, so only the perceptual tables keep the shadows apart.
fn perceptual() -> TransformOptions {
    TransformOptions {
        rendering_intent: RenderingIntent::Perceptual,
        ..TransformOptions::default()
    }
}

/// Turns CMYK samples into the RGB ones that look like them on coated paper.
pub(crate) fn inks_on_screen(inks: &[u8]) -> Vec<u8> {
    static TO_SCREEN: LazyLock<Option<Arc<Transform8BitExecutor>>> = LazyLock::new(press_to_screen);

    // Neither step can fail, as the bundled profile is sound and the two lengths agree.
    let mut rgb = vec![0; inks.len() / 4 * 3];
    if let Some(transform) = TO_SCREEN.as_ref() {
        transform.transform(inks, &mut rgb).ok();
    }
    rgb
}

fn press_to_screen() -> Option<Arc<Transform8BitExecutor>> {
    let press = ColorProfile::new_from_slice(&PressProfile::fogra39().icc).ok()?;
    let screen = ColorProfile::new_srgb();
    press
        .create_transform_8bit(FOUR_INKS, &screen, Layout::Rgb, perceptual())
        .ok()
}
