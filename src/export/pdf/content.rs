//! A frame as a content stream.

use std::collections::BTreeSet;

use kurbo::{Affine, BezPath, Point, Vec2};
use lopdf::{Dictionary, Stream};
use printpdf::{
    CurTransMat, DictItem, ExtendedGraphicsStateId, FontId, LineCapStyle, LineDashPattern,
    LineJoinStyle, Op, PdfDocument, PdfFontHandle, Pt, ShadingId,
};

use super::resources::{self, Catalogue, Key, Resource, State};
use super::{deflated, through_printpdf};
use crate::base::color::{Color, Ink, byte};
use crate::base::diagnostics::Result;
use crate::base::length::{Length, POINTS_PER_MM, rounded};
use crate::model::asset::Bitmap;
use crate::model::fingerprint;
use crate::model::frame::{
    Cap, Figure, Frame, Gradient, Group, Item, Join, Paint, Shape, Stroke, TextRun,
};

/// Operators take many times the memory of their text, so a page's are not all held at once.
const MOST_OPERATORS: usize = 2000;

/// What the stream has set so far, so that nothing is set twice.
#[derive(Clone)]
struct Current {
    state: State,
    fill: Option<Ink>,
    stroke: Option<Stroke>,
    font: Option<(Resource, Length)>,
    /// Added to a frame's coordinates. Moves are folded into the points, and cost no operators.
    shift: Vec2,
}

pub(super) struct Content<'a> {
    catalogue: &'a Catalogue,
    ops: Vec<Op>,
    /// What printpdf has made of earlier operators.
    written: Result<Vec<u8>>,
    used: BTreeSet<Resource>,
    current: Current,
    /// Inside a text object: where its current line starts, in hundredths of a point.
    line: Option<[i32; 2]>,
    /// Whether the graphics state is put back right after the item that is being written.
    ends_scope: bool,
}

impl Content<'_> {
    /// The stream and its resources. `height` is how far y = 0 of the frame lies above y = 0 of the stream.
    pub fn encode(
        frame: &Frame,
        height: Length,
        catalogue: &Catalogue,
    ) -> Result<(Stream, Dictionary)> {
        let shift = Vec2::new(0.0, -height.mm());
        let current = Current {
            state: State::PLAIN,
            fill: None,
            stroke: None,
            font: None,
            shift,
        };
        let mut content = Content {
            catalogue,
            ops: Vec::with_capacity(64),
            written: Ok(vec![]),
            used: BTreeSet::new(),
            current,
            line: None,
            ends_scope: false,
        };
        content.frame(frame);
        content.flush();
        Ok((
            deflated(Dictionary::new(), &content.written?),
            resources::dictionary(&content.used, catalogue),
        ))
    }

    fn flush(&mut self) {
        self.end_text();
        let more = through_printpdf(PdfDocument::new(""), std::mem::take(&mut self.ops));
        match (&mut self.written, more) {
            (Ok(bytes), Ok((document, page))) => bytes.extend(document.get_page_content(page)),
            (written, more) => more
                .err()
                .into_iter()
                .for_each(|error| *written = Err(error)),
        }
    }

    fn frame(&mut self, frame: &Frame) {
        // Only the last item is followed by whatever follows the frame.
        let is_last = self.ends_scope;
        for (index, item) in frame.items().iter().enumerate() {
            if self.ops.len() > MOST_OPERATORS {
                self.flush();
            }
            self.ends_scope = is_last && index + 1 == frame.items().len();
            match item {
                Item::Shape(shape) => self.shape(shape),
                Item::Text(run) => self.text(run),
                Item::Picture(bitmap) => self.picture(bitmap),
                Item::Group(group) => self.group(group),
            }
        }
    }

    fn name(&mut self, resource: Resource) -> String {
        self.used.insert(resource);
        resource.name()
    }

    /// Runs `work`, and then puts the graphics state back as it was.
    fn isolated(&mut self, work: impl FnOnce(&mut Self)) {
        self.end_text();
        if std::mem::replace(&mut self.ends_scope, true) {
            return work(self);
        }
        self.ops.push(Op::SaveGraphicsState);
        let saved = self.current.clone();
        work(self);
        self.ends_scope = false;
        self.end_text();
        self.ops.push(Op::RestoreGraphicsState);
        self.current = saved;
    }

    /// In hundredths of a point, with y up.
    fn point(&self, point: Point) -> [i32; 2] {
        let point = point + self.current.shift;
        [point.x, -point.y].map(|mm| (mm * POINTS_PER_MM * 100.0).round().clamp(-1e9, 1e9) as i32)
    }

    fn path(&mut self, path: &BezPath, operator: &str) {
        self.ops.push(Op::Unknown {
            key: super::paths::encode(path, self.current.shift, operator),
            value: vec![],
        });
    }

    fn clip(&mut self, figure: &Figure) {
        self.path(&figure.path, if figure.even_odd { "W* n" } else { "W n" });
    }

    fn group(&mut self, group: &Group) {
        let form = self.catalogue.form(group);
        // Like frames keep their own coordinates, which then repeat and compress well.
        let is_move = !group.shared && group.transform.as_coeffs()[..4] == [1.0, 0.0, 0.0, 1.0];
        if group.frame.items().is_empty()
            || group.clip.as_ref().is_some_and(|clip| clip.path.is_empty())
        {
            return;
        }
        let clip = group
            .clip
            .as_ref()
            .filter(|clip| !group.frame.bounds().is_some_and(|all| clip.surrounds(all)));
        if is_move && clip.is_none() && form.is_none() {
            let outer = self.current.shift;
            self.current.shift += group.transform.translation();
            self.frame(&group.frame);
            self.current.shift = outer;
            return;
        }
        self.isolated(|content| {
            if is_move && form.is_none() {
                content.current.shift += group.transform.translation();
            } else {
                content.transform(group.transform);
            }
            clip.into_iter().for_each(|clip| content.clip(clip));
            match form {
                Some(form) => content.external(form, group.opacity),
                None => content.frame(&group.frame),
            }
        });
    }

    fn transform(&mut self, transform: Affine) {
        let [a, b, c, d, x, y] = (Affine::translate(self.current.shift) * transform).as_coeffs();
        let [a, b, c, d] = [a, -b, -c, d].map(|factor| rounded(factor, 9) as f32);
        let [x, y] = [x, -y].map(|mm| rounded(mm * POINTS_PER_MM, 3) as f32);
        self.ops.push(Op::SetTransformationMatrix {
            matrix: CurTransMat::Raw([a, b, c, d, x, y]),
        });
        self.current.shift = Vec2::ZERO;
    }

    fn external(&mut self, key: Key, alpha: f32) {
        self.set_state(State {
            alpha: byte(alpha),
            ..State::PLAIN
        });
        let name = self.name(Resource::External(self.catalogue.id(key)));
        self.ops.push(Op::Unknown {
            key: "Do".into(),
            value: vec![DictItem::Name(name.into())],
        });
    }

    fn picture(&mut self, bitmap: &Bitmap) {
        self.isolated(|content| {
            // An image is one point wide, and stands on its origin.
            content.transform(Affine::translate((0.0, 1.0)) * Affine::scale(POINTS_PER_MM));
            content.external(Key::Image(bitmap.id()), 1.0);
        });
    }

    fn gradient(&mut self, figure: &Figure, gradient: &Gradient) {
        self.isolated(|content| {
            content.set_state(State::PLAIN);
            content.clip(figure);
            content.transform(gradient.transform);
            let digest = fingerprint::of_gradient(gradient);
            if !gradient.is_opaque() {
                let name = content.name(Resource::Fade(content.catalogue.id(Key::Fade(digest))));
                content.ops.push(Op::LoadGraphicsState {
                    gs: ExtendedGraphicsStateId(name),
                });
            }
            let name = content.name(Resource::Shading(
                content.catalogue.id(Key::Shading(digest)),
            ));
            content.ops.push(Op::PaintShading {
                id: ShadingId(name),
            });
        });
    }

    fn set_state(&mut self, state: State) {
        if std::mem::replace(&mut self.current.state, state) != state {
            let name = self.name(Resource::State(state));
            self.ops.push(Op::LoadGraphicsState {
                gs: ExtendedGraphicsStateId(name),
            });
        }
    }

    fn set_fill(&mut self, color: Color) {
        self.set_state(State::of(color));
        if self.current.fill.replace(color.ink) != Some(color.ink) {
            self.ops.push(Op::SetFillColor {
                col: device_color(color.ink),
            });
        }
    }

    fn set_stroke(&mut self, stroke: &Stroke) {
        self.set_state(State::of(stroke.color));
        let old = self.current.stroke.replace(stroke.clone());
        let points = |length: Length| rounded(length.points(), 3) as f32;
        if old
            .as_ref()
            .is_none_or(|old| old.color.ink != stroke.color.ink)
        {
            match [
                (Ink::Registration, Resource::Registration),
                (Ink::Die, Resource::Die),
            ]
            .into_iter()
            .find(|(ink, _)| *ink == stroke.color.ink)
            {
                Some((_, spot)) => {
                    let id = self.name(spot);
                    self.ops.push(Op::SetColorSpaceStroke { id });
                    self.ops.push(Op::Unknown {
                        key: "SCN".into(),
                        value: vec![DictItem::Int(1)],
                    });
                }
                None => self.ops.push(Op::SetOutlineColor {
                    col: device_color(stroke.color.ink),
                }),
            }
        }
        if old.as_ref().is_none_or(|old| old.width != stroke.width) {
            self.ops.push(Op::SetOutlineThickness {
                pt: Pt(points(stroke.width)),
            });
        }
        if old
            .as_ref()
            .is_none_or(|old| (&old.dash, old.phase) != (&stroke.dash, stroke.phase))
        {
            let pattern = stroke.dash.iter().map(|&length| points(length)).collect();
            self.ops.push(Op::SetLineDashPattern {
                dash: LineDashPattern {
                    offset: points(stroke.phase),
                    pattern,
                },
            });
        }
        if old
            .as_ref()
            .is_none_or(|old| old.miter_limit != stroke.miter_limit)
        {
            self.ops.push(Op::SetMiterLimit {
                limit: Pt(stroke.miter_limit as f32),
            });
        }
        if old.as_ref().is_none_or(|old| old.cap != stroke.cap) {
            let cap = match stroke.cap {
                Cap::Butt => LineCapStyle::Butt,
                Cap::Round => LineCapStyle::Round,
                Cap::Square => LineCapStyle::ProjectingSquare,
            };
            self.ops.push(Op::SetLineCapStyle { cap });
        }
        if old.as_ref().is_none_or(|old| old.join != stroke.join) {
            let join = match stroke.join {
                Join::Miter => LineJoinStyle::Miter,
                Join::Round => LineJoinStyle::Round,
                Join::Bevel => LineJoinStyle::Bevel,
            };
            self.ops.push(Op::SetLineJoinStyle { join });
        }
    }

    fn shape(
        &mut self,
        Shape {
            figure,
            fill,
            stroke,
        }: &Shape,
    ) {
        if figure.path.is_empty() {
            return;
        }
        self.end_text();
        match fill {
            Some(Paint::Solid(color)) => {
                self.set_fill(*color);
                self.path(&figure.path, if figure.even_odd { "f*" } else { "f" });
            }
            Some(Paint::Gradient(gradient)) => {
                self.ends_scope &= stroke.is_none();
                self.gradient(figure, gradient);
            }
            None => {}
        }
        if let Some(stroke) = stroke {
            self.set_stroke(stroke);
            self.path(&figure.path, "S");
        }
    }

    fn end_text(&mut self) {
        if self.line.take().is_some() {
            self.ops.push(Op::EndTextSection);
        }
    }

    fn text(&mut self, run: &TextRun) {
        let Some(subset) = self.catalogue.fonts.get(&run.glyphs.font) else {
            return;
        };
        let font = Resource::Font(subset.id);
        self.set_fill(run.color);
        if self.line.is_none() {
            self.ops.push(Op::StartTextSection);
        }
        if self.current.font.replace((font, run.size)) != Some((font, run.size)) {
            let name = self.name(font);
            let size = Pt(rounded(run.size.points(), 3) as f32);
            self.ops.push(Op::SetFont {
                font: PdfFontHandle::External(FontId(name)),
                size,
            });
        }
        for level in run.glyphs.list.chunk_by(|a, b| a.y == b.y) {
            let to = self
                .point(run.at + Vec2::new(level[0].x.into(), level[0].y.into()) * run.size.mm());
            // Steps from line to line repeat, and so compress better than positions.
            let from = self.line.replace(to).unwrap_or_default();
            let [x, y] = [0, 1].map(|axis| Pt((to[axis] - from[axis]) as f32 / 100.0));
            self.ops.push(Op::SetTextCursor {
                pos: printpdf::Point { x, y },
            });
            // One string from each kern to the next, where printpdf's own operator would make one for each glyph.
            let (mut parts, mut codes) = (Vec::new(), Vec::with_capacity(level.len() * 2));
            // In thousandths of an em. Each step makes up for the last one's rounding.
            let mut pen = level[0].x * 1000.0;
            for (index, glyph) in level.iter().enumerate() {
                let (code, advance) = subset.code(glyph.id);
                let back = level
                    .get(index + 1)
                    .map(|next| (pen + advance - next.x * 1000.0).round());
                let back = back.map(|back| if back.abs() < 2.0 { 0.0 } else { back });
                pen += advance - back.unwrap_or(0.0);
                codes.extend(code.to_be_bytes());
                if back != Some(0.0) {
                    parts.push(DictItem::String {
                        data: std::mem::take(&mut codes),
                        literal: true,
                    });
                    parts.extend(back.map(|back| DictItem::Int(back as i64)));
                }
            }
            self.ops.push(Op::Unknown {
                key: "TJ".into(),
                value: vec![DictItem::Array(parts)],
            });
        }
    }
}

fn device_color(ink: Ink) -> printpdf::Color {
    // Rounded down, so that inks stay within their limit.
    let short = |part: f32| ((f64::from(part) * 1e4 + 0.01).floor() / 1e4) as f32;
    match ink {
        // Drivers print a grey with black ink alone.
        Ink::Rgb([r, g, b]) if r == g && g == b => {
            printpdf::Color::Greyscale(printpdf::Greyscale::new(short(r), None))
        }
        Ink::Rgb([r, g, b]) => {
            printpdf::Color::Rgb(printpdf::Rgb::new(short(r), short(g), short(b), None))
        }
        // Spot colours are for strokes only.
        Ink::Registration | Ink::Die => device_color(Color::BLACK.ink),
        Ink::Cmyk(parts) => {
            let [c, m, y, k] = parts.map(short);
            printpdf::Color::Cmyk(printpdf::Cmyk::new(c, m, y, k, None))
        }
    }
}
