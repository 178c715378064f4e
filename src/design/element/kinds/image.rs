//! A picture from a file, in its box.

use kurbo::{BezPath, Rect, Shape, Vec2};

use super::checks::needed;
use super::element_kind::ElementKind;
use crate::artwork::{Artwork, PageBox, PageChoice};
use crate::base::diagnostics::{Code, Diagnostic, Error, Report, Result};
use crate::base::length::{Length, Size};
use crate::design::element::bleed::mirror_outward;
use crate::design::element::common::CommonKeys;
use crate::design::element::deferred::Deferred;
use crate::design::element::fit::{Fit, Valign};
use crate::design::element::fragment::Fragment;
use crate::design::element::own_bleed::undeclared_bleed;
use crate::design::element::placement::BoxKeys;
use crate::design::element::stroke::StrokeSetting;
use crate::design::element::target::DrawTarget;
use crate::geometry::plane::{grown, rect_to_rect};
use crate::input::template::Template;
use crate::input::toml::{
    Blank, Count, FromNode, Node, NonNegative, Notation, Reader, TextUse, keys, schema,
};
use crate::model::frame::{ACCURACY, Frame, Group, Item, Stroke};
use crate::model::text::Align;

keys! {
    /// The keys of an image.
    pub(super) struct ImageKeys {
        #[serde(flatten)]
        common: CommonKeys,
        #[serde(flatten)]
        box_keys: BoxKeys,
        /// A PNG, JPEG, SVG or PDF file.
        file: Option<FileName>,
        /// The page of a PDF file, from 1.
        page: Option<Count>,
        /// Which part of a PDF's page is the picture.
        page_box: Option<PageBox>,
        /// How an image meets a box of other proportions.
        fit: Option<Fit>,
        /// Across the box.
        align: Option<Align>,
        /// Down the box.
        valign: Option<Valign>,
        /// How much bleed the file already holds on each side.
        own_bleed: Option<NonNegative>,
        /// Rounds the corners.
        radius: Option<NonNegative>,
        /// The outline.
        stroke: Option<StrokeSetting>,
    }
}

/// The name of a picture. A blank names none, and draws nothing.
struct FileName {
    template: Template,
}

impl FromNode for FileName {
    fn from_node(node: &Node, reader: &Reader) -> Result<FileName, Error> {
        let template = reader.read(node)?;
        Ok(FileName { template })
    }

    fn notation() -> Notation {
        Notation {
            blank: Blank::Kept,
            text_use: TextUse::FileName,
            ..Notation::PLAIN
        }
    }
}

schema!(FileName, |generator| { "allOf": [generator.subschema_for::<String>()] });

/// A picture in its box. With square corners, it runs on into the bleed.
pub(crate) struct ImageElement {
    file: Template,
    page: PageChoice,
    fit: Fit,
    /// Where the picture lies in its box, from 0 at the left or top to 1. A mistake in this does
    /// not count while the file's name is blank.
    alignment: Deferred<Vec2>,
    /// How much bleed the file already holds on each side, if the layout says.
    own_bleed: Option<Length>,
    radius: Length,
    stroke: Option<Stroke>,
}

impl ElementKind for ImageElement {
    type Keys = ImageKeys;

    fn common_keys(keys: &ImageKeys) -> &CommonKeys {
        &keys.common
    }

    fn box_keys(keys: &ImageKeys) -> Option<&BoxKeys> {
        Some(&keys.box_keys)
    }

    fn check(keys: ImageKeys) -> Result<ImageElement> {
        Ok(ImageElement {
            file: needed(keys.file, "file")?.template,
            page: PageChoice {
                number: keys.page.map_or(1, Count::get).unsigned_abs(),
                page_box: keys.page_box.unwrap_or_default(),
            },
            fit: keys.fit.unwrap_or_default(),
            alignment: Deferred::new(check_alignment(keys.align, keys.valign)),
            own_bleed: keys.own_bleed.map(NonNegative::length),
            radius: keys.radius.unwrap_or_default().length(),
            stroke: keys.stroke.and_then(|setting| setting.stroke),
        })
    }

    fn draw(&self, target: &DrawTarget, report: &mut Report) -> Result<Fragment<'_>> {
        let file = self.file.fill(target.scope, TextUse::FileName)?;
        let mut area = target.area()?;

        let context = target.context;
        let blanks = self.file.blanks(target.scope);
        if file.trim().is_empty() || context.is_left_blank(&file, self.page, blanks, report) {
            return Ok(Fragment::picture(Frame::default(), area));
        }

        let artwork = context.artwork(&file, self.page, report)?;
        if target.placement.decides_one_side() {
            area = target
                .placement
                .proportional_area(target.surface, artwork.size);
        }

        if self.own_bleed.is_none()
            && target.surface.is_whole_piece(area)
            && let Some(note) = undeclared_bleed(&file, &artwork, Size::from_rect(area))
        {
            report.add(note.at(target.place));
        }
        self.draw_artwork(artwork, area)
    }
}

impl ImageElement {
    fn draw_artwork(&self, artwork: Artwork, area: Rect) -> Result<Fragment<'_>> {
        let alignment = *self.alignment.get()?;
        let with_own_bleed = grown(area, self.own_bleed.unwrap_or_default());
        let laid = self.fit.lay(artwork.size, with_own_bleed, alignment);
        let picture = artwork.group.then(rect_to_rect(artwork.size.rect(), laid));

        let shown = laid.intersect(area);
        let clipped = picture.clone().clipped(self.outline(shown));
        let fragment = Fragment::picture(self.framed(clipped, shown), area);
        if self.is_rounded() {
            return Ok(fragment);
        }

        Ok(fragment.with_bleed(shown, move |extended| {
            self.framed(mirror_outward(picture.clone(), laid, extended), shown)
        }))
    }

    fn is_rounded(&self) -> bool {
        self.radius > Length::ZERO
    }

    /// The line round the part of the picture that is `shown`.
    fn outline(&self, shown: Rect) -> BezPath {
        if self.is_rounded() {
            shown.to_rounded_rect(self.radius.mm()).to_path(ACCURACY)
        } else {
            shown.to_path(ACCURACY)
        }
    }

    /// The picture, and over it any stroke round the part that is `shown`.
    fn framed(&self, picture: Group, shown: Rect) -> Frame {
        let Some(stroke) = &self.stroke else {
            return Frame::single(picture);
        };

        let border = Item::stroked(self.outline(shown), stroke.clone());
        Frame::new(vec![picture.into(), border])
    }
}

fn check_alignment(align: Option<Align>, valign: Option<Valign>) -> Result<Vec2> {
    let across = match align.unwrap_or(Align::Center) {
        Align::Left => 0.0,
        Align::Center => 0.5,
        Align::Right => 1.0,
        Align::Justify => {
            let error = Diagnostic::error(Code::MisplacedKey, "only text is justified");
            return Err(error.hint("use left, center or right"));
        }
    };

    let down = valign.unwrap_or(Valign::Middle).share_above();
    Ok(Vec2::new(across, down))
}
