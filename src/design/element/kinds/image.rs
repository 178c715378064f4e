//! A picture from a file, in its box.

use kurbo::{BezPath, Rect, Vec2};

use super::checks::needed;
use super::element_kind::ElementKind;
use crate::artwork::{Artwork, PageBox, PageChoice};
use crate::base::diagnostics::{Code, Diagnostic, Error, Report, Result};
use crate::base::length::{Length, Size};
use crate::design::element::bleed::mirror_outward;
use crate::design::element::child::{Nature, Room};
use crate::design::element::common::CommonKeys;
use crate::design::element::deferred::Deferred;
use crate::design::element::fit::{Fit, Valign, share_before};
use crate::design::element::fragment::Fragment;
use crate::design::element::own_bleed::undeclared_bleed;
use crate::design::element::placement::BoxKeys;
use crate::design::element::rectangle::rounded_outline;
use crate::design::element::stroke::StrokeSetting;
use crate::design::element::target::{DrawTarget, ElementInput};
use crate::geometry::plane::{grown, rect_to_rect};
use crate::input::template::Template;
use crate::input::toml::{
    Blank, Count, FromNode, Located, Node, NonNegative, Notation, Reader, TextUse, keys, schema,
};
use crate::model::frame::{Frame, Group, Item, Stroke};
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

    const NATURE: Nature = Nature::Picture;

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

    fn is_blank(&self, input: &ElementInput, report: &mut Report) -> Result<bool> {
        Ok(self.shown_file(input, report)?.is_none())
    }

    fn measure(
        &self,
        input: &ElementInput,
        room: Room,
        report: &mut Report,
    ) -> Result<Option<Size>> {
        let Some(file) = self.shown_file(input, report)? else {
            return Ok(Some(Size::default()));
        };
        let artwork = input.context.artwork(&file, self.page, report)?;
        Ok(Some(room.in_proportion_to(artwork.size)))
    }

    fn draw(&self, target: &DrawTarget, report: &mut Report) -> Result<Fragment> {
        let context = target.input.context;
        let mut area = target.area()?;
        let Some(file) = self.shown_file(target.input, report)? else {
            return Ok(Fragment::picture(Frame::default(), area));
        };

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
            report.add(note.at(target.input.place()));
        }
        self.draw_artwork(artwork, area)
    }
}

impl ImageElement {
    /// The name of the file for this card or cell, unless blanks leave it without a picture.
    fn shown_file(
        &self,
        input: &ElementInput,
        report: &mut Report,
    ) -> Result<Option<Located<String>>> {
        let file = self.file.fill(&input.scope, TextUse::FileName)?;
        let blanks = self.file.blanks(&input.scope);

        let is_blank = file.trim().is_empty()
            || input
                .context
                .is_left_blank(&file, self.page, blanks, report);
        Ok((!is_blank).then_some(file))
    }

    fn draw_artwork(&self, artwork: Artwork, area: Rect) -> Result<Fragment> {
        let alignment = *self.alignment.get()?;
        let with_own_bleed = grown(area, self.own_bleed.unwrap_or_default());
        let laid = self.fit.lay(artwork.size, with_own_bleed, alignment);
        let picture = artwork.group.then(rect_to_rect(artwork.size.rect(), laid));

        let border = Border {
            shown: laid.intersect(area),
            radius: self.radius,
            stroke: self.stroke.clone(),
        };
        let clipped = picture.clone().clipped(border.outline());
        let fragment = Fragment::picture(border.around(clipped), area);
        if self.radius > Length::ZERO {
            return Ok(fragment);
        }

        Ok(fragment.with_bleed(border.shown, move |extended| {
            border.around(mirror_outward(picture.clone(), laid, extended))
        }))
    }
}

/// The edge of a picture.
struct Border {
    /// The part of the box in which the picture shows.
    shown: Rect,
    radius: Length,
    stroke: Option<Stroke>,
}

impl Border {
    fn outline(&self) -> BezPath {
        rounded_outline(self.shown, self.radius)
    }

    /// The picture, and over it any stroke.
    fn around(&self, picture: Group) -> Frame {
        let Some(stroke) = &self.stroke else {
            return Frame::single(picture);
        };

        let line = Item::stroked(self.outline(), stroke.clone());
        Frame::new(vec![picture.into(), line])
    }
}

fn check_alignment(align: Option<Align>, valign: Option<Valign>) -> Result<Vec2> {
    if align == Some(Align::Justify) {
        let error = Diagnostic::error(Code::MisplacedKey, "only text is justified");
        return Err(error.hint("use left, center or right"));
    }

    let across = share_before(align.unwrap_or(Align::Center));
    let down = valign.unwrap_or(Valign::Middle).share_above();
    Ok(Vec2::new(across, down))
}
