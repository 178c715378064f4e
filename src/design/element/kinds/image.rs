//! A picture from a file, in its box.

use kurbo::{BezPath, Rect};

use super::checks::needed;
use super::element_kind::ElementKind;
use crate::artwork::{Artwork, ImageChoice, PageBox, PageChoice};
use crate::base::color::Color;
use crate::base::diagnostics::{Error, Report, Result};
use crate::base::length::{Length, Size};
use crate::design::element::bleed::mirror_outward;
use crate::design::element::child::{Nature, Room};
use crate::design::element::common::CommonKeys;
use crate::design::element::deferred::Deferred;
use crate::design::element::fragment::Fragment;
use crate::design::element::framing::{Framing, FramingKeys};
use crate::design::element::own_bleed::undeclared_bleed;
use crate::design::element::placement::BoxKeys;
use crate::design::element::rectangle::rounded_outline;
use crate::design::element::stroke::StrokeSetting;
use crate::design::element::target::{DrawTarget, ElementInput};
use crate::geometry::plane::grown;
use crate::input::template::{Template, TextUse};
use crate::input::toml::{
    Blank, Count, FromNode, Located, Node, NonNegative, Notation, Reader, keys, schema,
};
use crate::model::frame::{Frame, Group, Item, Stroke};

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
        /// One object of an SVG file, by its id or its name in the drawing program.
        id: Option<ObjectName>,
        #[serde(flatten)]
        framing_keys: FramingKeys,
        /// The colour of text, or the one to tint an image in.
        color: Option<Color>,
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
            ..Notation::VERBATIM
        }
    }
}

schema!(FileName, |generator| { "allOf": [generator.subschema_for::<String>()] });

/// The name of an object in an SVG. A blank names none, and draws nothing.
struct ObjectName(String);

impl FromNode for ObjectName {
    fn from_node(node: &Node, reader: &Reader) -> Result<ObjectName, Error> {
        let name: String = reader.read(node)?;
        Ok(ObjectName(name.trim().to_owned()))
    }

    fn notation() -> Notation {
        Notation {
            blank: Blank::Kept,
            ..Notation::VERBATIM
        }
    }
}

schema!(ObjectName, |generator| { "allOf": [generator.subschema_for::<String>()] });

/// A picture in its box. With square corners, it runs on into the bleed.
pub(crate) struct ImageElement {
    file: Template,
    choice: ImageChoice,
    /// A mistake in this does not count while the file's name is blank.
    framing: Deferred<Framing>,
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
        let page = PageChoice {
            number: keys.page.map_or(1, Count::get).unsigned_abs(),
            page_box: keys.page_box.unwrap_or_default(),
        };

        Ok(ImageElement {
            file: needed(keys.file, "file")?.template,
            choice: ImageChoice {
                page,
                object: keys.id.map(|name| name.0),
                tint: keys.color.filter(|color| color.is_visible()),
            },
            framing: Deferred::new(keys.framing_keys.check()),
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
        let artwork = input.context.artwork(&file, &self.choice, report)?;
        Ok(Some(room.in_proportion_to(artwork.size)))
    }

    fn draw(&self, target: &DrawTarget, report: &mut Report) -> Result<Fragment> {
        let context = target.input.context;
        let mut area = target.area()?;
        let Some(file) = self.shown_file(target.input, report)? else {
            return Ok(Fragment::picture(Frame::default(), area));
        };

        let artwork = context.artwork(&file, &self.choice, report)?;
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
            || self.choice.object.as_deref() == Some("")
            || input
                .context
                .is_left_blank(&file, &self.choice, blanks, report);
        Ok((!is_blank).then_some(file))
    }

    fn draw_artwork(&self, artwork: Artwork, area: Rect) -> Result<Fragment> {
        let framing = self.framing.get()?;
        let with_own_bleed = grown(area, self.own_bleed.unwrap_or_default());
        let laid = framing.lay(artwork.size, with_own_bleed);
        let picture = artwork.group.then(framing.transform(artwork.size, laid));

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
