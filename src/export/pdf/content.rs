//! A frame as a content stream.

use std::collections::BTreeSet;

use kurbo::{Affine, BezPath, PathEl, Point, Vec2};
use lopdf::{Dictionary, Stream};
use printpdf::{
    Codepoint, CurTransMat, DictItem, ExtendedGraphicsState, ExtendedGraphicsStateId, FontId, LineCapStyle,
    LineDashPattern, LineJoinStyle, Op, PdfDocument, PdfFontHandle, Pt, TextItem, TextMatrix,
};

use super::fonts::{self, FontBook};
use super::{deflated, through_printpdf};
use crate::color::{Color, Ink};
use crate::diag::Result;
use crate::frame::{Cap, Frame, Group, Item, Join, Run, Shape, Stroke};
use crate::length::{Length, POINTS_PER_MM, rounded};

/// The resources that a stream names.
#[derive(Default)]
pub(super) struct Uses {
    pub fonts: BTreeSet<usize>,
    pub states: BTreeSet<State>,
}

/// The part of the graphics state that needs a resource.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State {
    /// In 255ths.
    alpha: u8,
}

impl State {
    const PLAIN: State = State { alpha: 255 };

    pub fn name(self) -> String {
        format!("G{}", self.alpha)
    }

    pub fn dictionary(self) -> Dictionary {
        let alpha = f32::from(self.alpha) / 255.0;
        let state =
            ExtendedGraphicsState::default().with_current_fill_alpha(alpha).with_current_stroke_alpha(alpha);
        printpdf::extgstate_to_dict(&state)
    }
}

/// What the stream has set so far, so that nothing is set twice.
#[derive(Clone)]
struct Current {
    state: State,
    fill: Option<Ink>,
    stroke: Option<Stroke>,
    font: Option<(usize, Length)>,
}

pub(super) struct Content<'a> {
    fonts: &'a FontBook,
    ops: Vec<Op>,
    uses: Uses,
    current: Current,
    in_text: bool,
    /// Added to a frame's coordinates. Moves are folded into the points, and cost no operators.
    shift: Vec2,
}

impl Content<'_> {
    /// `height` is where y = 0 of the frame lies above y = 0 of the stream.
    pub fn encode(frame: &Frame, height: Length, fonts: &FontBook) -> Result<(Stream, Uses)> {
        let mut content = Content {
            fonts,
            ops: vec![Op::SetMiterLimit { limit: Pt(Stroke::MITER_LIMIT as f32) }],
            uses: Uses::default(),
            current: Current { state: State::PLAIN, fill: None, stroke: None, font: None },
            in_text: false,
            shift: Vec2::new(0.0, -height.mm()),
        };
        content.frame(frame);
        content.end_text();
        let (written, page) = through_printpdf(PdfDocument::new(""), content.ops)?;
        Ok((deflated(Dictionary::new(), &written.get_page_content(page)), content.uses))
    }

    fn frame(&mut self, frame: &Frame) {
        for item in frame.items() {
            match item {
                Item::Shape(shape) => self.shape(shape),
                Item::Text(run) => self.text(run),
                Item::Group(group) => self.group(group),
            }
        }
    }

    /// In points, with y up.
    fn point(&self, point: Point) -> [f32; 2] {
        let point = point + self.shift;
        [point.x, -point.y].map(|mm| rounded(mm * POINTS_PER_MM, 2) as f32)
    }

    fn raw(&mut self, operator: &str, operands: impl IntoIterator<Item = f32>) {
        self.ops.push(Op::Unknown {
            key: operator.into(),
            value: operands.into_iter().map(DictItem::Real).collect(),
        });
    }

    fn path(&mut self, path: &BezPath) {
        let mut last = Point::ZERO;
        for element in path.iter() {
            match element {
                PathEl::MoveTo(to) => self.raw("m", self.point(to)),
                PathEl::LineTo(to) => self.raw("l", self.point(to)),
                PathEl::QuadTo(pull, to) => {
                    let cubic = kurbo::QuadBez::new(last, pull, to).raise();
                    self.raw("c", [cubic.p1, cubic.p2, to].map(|p| self.point(p)).concat());
                }
                PathEl::CurveTo(a, b, to) => self.raw("c", [a, b, to].map(|p| self.point(p)).concat()),
                PathEl::ClosePath => self.raw("h", []),
            }
            last = element.end_point().unwrap_or(last);
        }
    }

    fn group(&mut self, group: &Group) {
        let outer_shift = self.shift;
        let [a, b, c, d, ..] = group.transform.as_coeffs();
        let is_move = [a, b, c, d] == [1.0, 0.0, 0.0, 1.0];
        let saved = (!is_move || group.clip.is_some()).then(|| {
            self.end_text();
            self.ops.push(Op::SaveGraphicsState);
            self.current.clone()
        });
        if is_move {
            self.shift += group.transform.translation();
        } else {
            self.transform(group.transform);
        }
        if let Some(clip) = &group.clip {
            self.path(clip);
            self.raw("W", []);
            self.raw("n", []);
        }
        self.frame(&group.frame);
        if let Some(saved) = saved {
            self.end_text();
            self.ops.push(Op::RestoreGraphicsState);
            self.current = saved;
        }
        self.shift = outer_shift;
    }

    fn transform(&mut self, transform: Affine) {
        let [a, b, c, d, x, y] = (Affine::translate(self.shift) * transform).as_coeffs();
        let [a, b, c, d] = [a, -b, -c, d].map(|factor| rounded(factor, 9) as f32);
        let [x, y] = [x, -y].map(|mm| rounded(mm * POINTS_PER_MM, 3) as f32);
        self.ops.push(Op::SetTransformationMatrix { matrix: CurTransMat::Raw([a, b, c, d, x, y]) });
        self.shift = Vec2::ZERO;
    }

    fn set_state(&mut self, color: Color) {
        let state = State { alpha: (color.alpha * 255.0).round() as u8 };
        if std::mem::replace(&mut self.current.state, state) != state {
            self.uses.states.insert(state);
            self.ops.push(Op::LoadGraphicsState { gs: ExtendedGraphicsStateId(state.name()) });
        }
    }

    fn set_fill(&mut self, color: Color) {
        self.set_state(color);
        if self.current.fill.replace(color.ink) != Some(color.ink) {
            self.ops.push(Op::SetFillColor { col: device_color(color.ink) });
        }
    }

    fn set_stroke(&mut self, stroke: &Stroke) {
        self.set_state(stroke.color);
        let old = self.current.stroke.replace(stroke.clone());
        let points = |length: Length| rounded(length.points(), 3) as f32;
        if old.as_ref().is_none_or(|old| old.color.ink != stroke.color.ink) {
            self.ops.push(Op::SetOutlineColor { col: device_color(stroke.color.ink) });
        }
        if old.as_ref().is_none_or(|old| old.width != stroke.width) {
            self.ops.push(Op::SetOutlineThickness { pt: Pt(points(stroke.width)) });
        }
        if old.as_ref().is_none_or(|old| old.dash != stroke.dash) {
            let pattern = stroke.dash.iter().map(|&length| points(length)).collect();
            self.ops.push(Op::SetLineDashPattern { dash: LineDashPattern { offset: 0.0, pattern } });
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

    fn shape(&mut self, shape: &Shape) {
        if shape.path.is_empty() {
            return;
        }
        self.end_text();
        if let Some(color) = shape.fill.filter(|color| color.is_visible()) {
            self.set_fill(color);
            self.path(&shape.path);
            self.raw("f", []);
        }
        if let Some(stroke) = &shape.stroke {
            self.set_stroke(stroke);
            self.path(&shape.path);
            self.raw("S", []);
        }
    }

    fn end_text(&mut self) {
        if std::mem::take(&mut self.in_text) {
            self.ops.push(Op::EndTextSection);
        }
    }

    fn text(&mut self, run: &Run) {
        let Some((font, subset)) = self.fonts.get(&run.glyphs.font) else { return };
        self.set_fill(run.color);
        if !std::mem::replace(&mut self.in_text, true) {
            self.ops.push(Op::StartTextSection);
        }
        if self.current.font.replace((font, run.size)) != Some((font, run.size)) {
            self.uses.fonts.insert(font);
            let size = Pt(rounded(run.size.points(), 3) as f32);
            self.ops.push(Op::SetFont { font: PdfFontHandle::External(FontId(fonts::name(font))), size });
        }
        for level in run.glyphs.list.chunk_by(|a, b| a.y == b.y) {
            let [x, y] = self.point(run.at + Vec2::new(level[0].x.into(), level[0].y.into()) * run.size.mm());
            self.ops.push(Op::SetTextMatrix { matrix: TextMatrix::Raw([1.0, 0.0, 0.0, 1.0, x, y]) });
            // In thousandths of an em. Each step makes up for the last one's rounding.
            let mut pen = level[0].x * 1000.0;
            let codes = level.iter().enumerate().map(|(index, glyph)| {
                let (code, advance) = subset.code(glyph.id);
                let back = level.get(index + 1).map_or(0.0, |next| (pen + advance - next.x * 1000.0).round());
                pen += advance - back;
                Codepoint::new(code, back)
            });
            self.ops.push(Op::ShowText { items: vec![TextItem::GlyphIds(codes.collect())] });
        }
    }
}

fn device_color(ink: Ink) -> printpdf::Color {
    let short = |part: f32| rounded(part.into(), 4) as f32;
    match ink {
        // Drivers print a grey with black ink alone.
        Ink::Rgb([r, g, b]) if r == g && g == b => {
            printpdf::Color::Greyscale(printpdf::Greyscale::new(short(r), None))
        }
        Ink::Rgb([r, g, b]) => printpdf::Color::Rgb(printpdf::Rgb::new(short(r), short(g), short(b), None)),
        Ink::Cmyk(parts) => {
            let [c, m, y, k] = parts.map(short);
            printpdf::Color::Cmyk(printpdf::Cmyk::new(c, m, y, k, None))
        }
    }
}
