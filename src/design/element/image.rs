//! Images in their boxes, and the bleed that they lack.

use kurbo::{Affine, BezPath, Line, Rect, Shape, Vec2};
use schemars::JsonSchema;
use serde::Deserialize;

use super::lettering::Valign;
use super::{DrawContext, Drawn, Job};
use crate::artwork::Artwork;
use crate::base::color::Color;
use crate::base::diagnostics::{Code, Diagnostic, Report, Result, Severity};
use crate::base::length::{Length, Size};
use crate::geometry::grid::RectSide;
use crate::geometry::plane::rect_to_rect;
use crate::input::toml::Located;
use crate::input::toml::TextUse;
use crate::input::toml::read_with_serde;
use crate::model::frame::{ACCURACY, Frame, Group, Item};
use crate::model::text::{Align, Span, TextStyle};

/// How an image meets its mirror image so that no hairline opens between the two; each from its edge inward.
struct Joint {
    mirror: Length,
    /// Where the mirror image ends, under the image.
    tuck: Length,
    /// Where the image ends.
    trim: Length,
}

const FOR_PIXELS: Joint = Joint {
    mirror: Length::from_mm(0.1),
    tuck: Length::from_mm(0.025),
    trim: Length::ZERO,
};
/// Shapes that all end on the edge show through each other in the last row of pixels, so that row goes.
const FOR_VECTORS: Joint = Joint {
    mirror: Length::from_mm(0.2),
    tuck: Length::from_mm(0.18),
    trim: Length::from_mm(0.09),
};

#[derive(Clone, Copy, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Fit {
    #[default]
    Cover,
    Contain,
    Stretch,
}

read_with_serde!(Fit);

impl Fit {
    /// Where a picture of `size` lies for a box. `lean` runs from 0 at the left or top to 1.
    fn lay(self, size: Size, area: Rect, lean: Vec2) -> Rect {
        let (across, down) = (
            area.width() / size.width.mm(),
            area.height() / size.height.mm(),
        );
        let size = match self {
            Fit::Cover => size.rect().size() * across.max(down),
            Fit::Contain => size.rect().size() * across.min(down),
            Fit::Stretch => area.size(),
        };
        let slack = area.size() - size;
        Rect::from_origin_size(
            area.origin() + Vec2::new(slack.width * lean.x, slack.height * lean.y),
            size,
        )
    }
}

impl DrawContext<'_> {
    pub(super) fn artwork(
        self,
        file: &Located<String>,
        page: u32,
        report: &mut Report,
    ) -> Result<Artwork> {
        let artwork = match self
            .images
            .get(file, page, &file.place)
            .map_err(|error| error.at(&file.place))
        {
            Err(error)
                if self.is_draft
                    && matches!(error.kind(), Code::MissingFile | Code::UnreadableFile) =>
            {
                report.add(error.with_severity(Severity::Warning));
                self.placeholder(file)
            }
            other => other?,
        };
        let loss = artwork.loss.iter().filter(|_| !self.embeds_pdf);
        report.extend(
            artwork
                .warnings
                .iter()
                .chain(loss)
                .map(|warning| warning.clone().at(&artwork.first_use)),
        );
        Ok(artwork)
    }

    /// A crossed box with the name of the missing file.
    fn placeholder(self, file: &Located<String>) -> Artwork {
        let size = Size::from_mm(50.0, 50.0);
        let (area, stroke) = (size.rect(), super::draft_stroke());
        let cross = [
            Line::new((0.0, 0.0), (area.x1, area.y1)),
            Line::new((0.0, area.y1), (area.x1, 0.0)),
        ];
        let mut items = vec![Item::filled(area, Color::gray(0.9))];
        items.extend(cross.map(|line| Item::stroked(line, stroke.clone())));
        let style = TextStyle {
            align: Align::Center,
            ..TextStyle::new(super::DEFAULT_FONT_SIZE, Color::BLACK)
        };
        let name = self
            .fonts
            .set(&[Span::plain(file.as_str())], &style, Some(size.width))
            .ok();
        items.extend(name.map(|name| name.frame.group().moved((0.0, area.y1 * 0.45)).into()));
        let group = Frame::new(items).shared();
        Artwork {
            group,
            size,
            has_size: false,
            warnings: vec![],
            loss: None,
            pages: 1,
            first_use: file.place.clone(),
        }
    }

    /// An image fitted to `area` and clipped to `outline`.
    pub fn picture(
        self,
        file: &Located<String>,
        fit: Fit,
        area: Rect,
        outline: BezPath,
        report: &mut Report,
    ) -> Result<Group> {
        let artwork = self.artwork(file, 1, report)?;
        let laid = fit.lay(artwork.size, area, Vec2::new(0.5, 0.5));
        Ok(Group {
            origin: Some(file.place.clone().into()),
            ..artwork
                .group
                .then(rect_to_rect(artwork.size.rect(), laid))
                .clipped(outline)
        })
    }
}

impl Job<'_> {
    pub(super) fn image(&self, report: &mut Report) -> Result<Drawn<'_>> {
        let (keys, file) = (
            self.keys,
            &self
                .needs(&self.keys.file, "file")?
                .0
                .fill(self.scope, TextUse::FileName)?,
        );
        let mut area = self.surface.area(keys)?;
        if file.trim().is_empty() {
            return Ok(Drawn::plain(Frame::default(), area));
        }
        let artwork = self.context.artwork(
            file,
            keys.page.map_or(1, |page| page.0.unsigned_abs()),
            report,
        )?;
        let is_wide = keys.width.is_some() || keys.x.is_some() && keys.right.is_some();
        let is_high = keys.height.is_some() || keys.y.is_some() && keys.bottom.is_some();
        if keys.size.is_none() && is_wide != is_high {
            area = self.surface.proportional(keys, artwork.size);
        }
        let across = match keys.align {
            Some(Align::Left) => 0.0,
            Some(Align::Right) => 1.0,
            Some(Align::Justify) => {
                return Err(
                    Diagnostic::error(Code::MisplacedKey, "only text is justified")
                        .hint("use left, center or right"),
                );
            }
            _ => 0.5,
        };
        let lean = Vec2::new(across, keys.valign.unwrap_or(Valign::Middle).share());
        let own = area.inset(keys.own_bleed.map_or(0.0, |bleed| bleed.0.mm()));
        let laid = keys.fit.unwrap_or_default().lay(artwork.size, own, lean);
        let group = artwork.group.then(rect_to_rect(artwork.size.rect(), laid));
        let (shown, radius) = (
            laid.intersect(area),
            keys.radius.map_or(0.0, |radius| radius.0.mm()),
        );
        let outline = if radius > 0.0 {
            shown.to_rounded_rect(radius).to_path(ACCURACY)
        } else {
            shown.to_path(ACCURACY)
        };
        let stroke = keys
            .stroke
            .as_ref()
            .and_then(|pen| pen.0.clone())
            .map(|stroke| Item::stroked(outline.clone(), stroke));
        let framed = move |image: Group| [image.into()].into_iter().chain(stroke.clone()).collect();
        let plain = Drawn::plain(framed(group.clone().clipped(outline)), area);
        let paint = Box::new(move |wanted| framed(with_bleed(group.clone(), laid, wanted)));
        Ok(Drawn {
            bleeding: (radius == 0.0).then_some((shown, paint)),
            ..plain
        })
    }
}

/// `image`, which lies in `laid`, mirrored outward until it fills `wanted`.
fn with_bleed(mut image: Group, laid: Rect, wanted: Rect) -> Group {
    let is_bitmap = matches!(image.frame.items(), [Item::Picture(_)]);
    let Joint { mirror, tuck, trim } = if is_bitmap { FOR_PIXELS } else { FOR_VECTORS };
    let sides = [
        (laid.x0, wanted.x0, laid.x1, wanted.x1),
        (laid.y0, wanted.y0, laid.y1, wanted.y1),
    ];
    for (is_across, (low, wanted_low, high, wanted_high)) in [true, false].into_iter().zip(sides) {
        let mut items: Vec<Item> = Vec::new();
        let mut kept = wanted.union(laid);
        let [first, last] = if is_across {
            [RectSide::Left, RectSide::Right]
        } else {
            [RectSide::Top, RectSide::Bottom]
        };
        for (side, own, end, inward) in [
            (first, low, wanted_low, 1.0),
            (last, high, wanted_high, -1.0),
        ] {
            if (own - end) * inward < 1e-6 {
                continue;
            }
            *side.coordinate(&mut kept) = own + trim.mm() * inward;
            // Only what lies outside the image is added, so a see-through one is not doubled.
            let [axis, edge] = [mirror, tuck].map(|depth| own + depth.mm() * inward);
            let (mirror, strip) = if is_across {
                (
                    Affine::new([-1.0, 0.0, 0.0, 1.0, 2.0 * axis, 0.0]),
                    Rect {
                        x0: edge,
                        x1: end,
                        ..wanted.union(laid)
                    },
                )
            } else {
                (
                    Affine::new([1.0, 0.0, 0.0, -1.0, 0.0, 2.0 * axis]),
                    Rect {
                        y0: edge,
                        y1: end,
                        ..wanted.union(laid)
                    },
                )
            };
            items.push(image.clone().then(mirror).clipped(strip.abs()).into());
        }
        if !items.is_empty() {
            items.push(
                if is_bitmap {
                    image
                } else {
                    image.clipped(kept)
                }
                .into(),
            );
            image = Frame::new(items).group();
        }
    }
    image.clipped(wanted)
}
