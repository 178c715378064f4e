//! SVG, sized in millimetres.
//!
//! Letters are outlines, so that no font is needed. The words lie over them unseen, to be found and copied.

use std::collections::HashSet;
use std::fmt::Write;

use base64::Engine;
use image::ImageEncoder;
use kurbo::{Affine, BezPath, PathEl};

use crate::base::color::Color;
use crate::base::diagnostics::Result;
use crate::base::length::{Length, Size, rounded};
use crate::model::asset::{Bitmap, Channels, Encoding, damaged};
use crate::model::fingerprint;
use crate::model::frame::{Frame, Gradient, Group, Item, Paint, Ramp, Shape, TextRun};

pub(crate) fn write(frame: &Frame, size: Size, title: &str) -> Result<String> {
    let mut writer = Writer::default();
    let body = writer.frame(frame)?;
    let (width, height) = (number(size.width.mm()), number(size.height.mm()));
    Ok(format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{width}mm\" height=\"{height}mm\" viewBox=\"0 0 {width} {height}\">\n\
         <title>{}</title>\n<defs>\n{}</defs>\n{body}</svg>\n",
        escape(title),
        writer.definitions,
    ))
}

/// `text` as the contents of an XML element or attribute.
pub(crate) fn escape(text: &str) -> String {
    let is_allowed = |c: &char| !matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
    let text: String = text.chars().filter(is_allowed).collect();
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

fn number(value: f64) -> f64 {
    rounded(value, 4)
}

pub(crate) fn path_data(path: &BezPath) -> String {
    let mut data = String::new();
    for element in path.iter() {
        let (letter, points) = match element {
            PathEl::MoveTo(p) => ('M', &[p][..]),
            PathEl::LineTo(p) => ('L', &[p][..]),
            PathEl::QuadTo(a, p) => ('Q', &[a, p][..]),
            PathEl::CurveTo(a, b, p) => ('C', &[a, b, p][..]),
            PathEl::ClosePath => ('Z', &[][..]),
        };
        data.push(letter);
        points
            .iter()
            .for_each(|p| _ = write!(data, "{} {} ", number(p.x), number(p.y)));
        data.truncate(data.trim_end().len());
    }
    data
}

fn matrix(transform: Affine) -> String {
    let [a, b, c, d, e, f] = transform.as_coeffs().map(|factor| rounded(factor, 7));
    format!("matrix({a} {b} {c} {d} {e} {f})")
}

fn colored(attribute: &str, opacity: &str, color: Color) -> String {
    let [r, g, b, _] = color.rgba8();
    let faint = if color.alpha < 1.0 {
        format!(" {opacity}=\"{}\"", number(color.alpha.into()))
    } else {
        String::new()
    };
    format!(" {attribute}=\"#{r:02x}{g:02x}{b:02x}\"{faint}")
}

#[derive(Default)]
struct Writer {
    definitions: String,
    defined: HashSet<String>,
}

impl Writer {
    /// Defines `id` unless that has been done, and gives it back.
    fn define(
        &mut self,
        id: String,
        element: impl FnOnce(&mut Writer, &str) -> Result<String>,
    ) -> Result<String> {
        if self.defined.insert(id.clone()) {
            let element = element(self, &id)?;
            self.definitions += &element;
        }
        Ok(id)
    }

    fn frame(&mut self, frame: &Frame) -> Result<String> {
        let item = |item: &Item| match item {
            Item::Shape(shape) => self.shape(shape),
            Item::Text(run) => self.text(run),
            Item::Picture(bitmap) => {
                let id = self.define(format!("i{:x}", bitmap.id()), |_, id| picture(bitmap, id))?;
                Ok(format!("<use xlink:href=\"#{id}\"/>\n"))
            }
            Item::Group(group) => self.group(group),
        };
        frame
            .items()
            .iter()
            .filter(|item| item.bounds().is_some())
            .map(item)
            .collect()
    }

    fn group(&mut self, group: &Group) -> Result<String> {
        let mut attributes = String::new();
        if group.transform != Affine::IDENTITY {
            attributes += &format!(" transform=\"{}\"", matrix(group.transform));
        }
        if group.opacity < 1.0 {
            attributes += &format!(" opacity=\"{}\"", number(group.opacity.into()));
        }
        if let Some(clip) = &group.clip {
            let rule = if clip.even_odd { "evenodd" } else { "nonzero" };
            let path = format!(
                "<path clip-rule=\"{rule}\" d=\"{}\"/>",
                path_data(&clip.path)
            );
            let id = format!("c{:x}", xxhash_rust::xxh3::xxh3_64(path.as_bytes()));
            let id = self.define(id, |_, id| {
                Ok(format!("<clipPath id=\"{id}\">{path}</clipPath>\n"))
            })?;
            attributes += &format!(" clip-path=\"url(#{id})\"");
        }
        let contents = if group.shared {
            let element = |writer: &mut Writer, id: &str| {
                Ok(format!(
                    "<g id=\"{id}\">\n{}</g>\n",
                    writer.frame(&group.frame)?
                ))
            };
            format!(
                "<use xlink:href=\"#{}\"/>\n",
                self.define(
                    format!("f{:x}", fingerprint::of_frame(&group.frame) as u64),
                    element
                )?
            )
        } else {
            self.frame(&group.frame)?
        };
        Ok(if attributes.is_empty() {
            contents
        } else {
            format!("<g{attributes}>\n{contents}</g>\n")
        })
    }

    fn shape(&mut self, shape: &Shape) -> Result<String> {
        let mut attributes = match &shape.fill {
            None => " fill=\"none\"".to_owned(),
            Some(Paint::Solid(color)) => colored("fill", "fill-opacity", *color),
            Some(Paint::Gradient(ramp)) => {
                let id = self.define(
                    format!("g{:x}", fingerprint::of_gradient(ramp) as u64),
                    |_, id| Ok(gradient(ramp, id)),
                )?;
                format!(" fill=\"url(#{id})\"")
            }
        };
        if shape.figure.even_odd {
            attributes += " fill-rule=\"evenodd\"";
        }
        if let Some(stroke) = &shape.stroke {
            let mm = |length: &Length| number(length.mm()).to_string();
            attributes += &colored("stroke", "stroke-opacity", stroke.color);
            attributes += &format!(
                " stroke-width=\"{}\" stroke-linecap=\"{}\" stroke-linejoin=\"{}\" stroke-miterlimit=\"{}\"",
                mm(&stroke.width),
                ["butt", "round", "square"][stroke.cap as usize],
                ["miter", "round", "bevel"][stroke.join as usize],
                number(stroke.miter_limit),
            );
            if !stroke.dash.is_empty() {
                let dashes = stroke.dash.iter().map(mm).collect::<Vec<_>>().join(" ");
                attributes += &format!(
                    " stroke-dasharray=\"{dashes}\" stroke-dashoffset=\"{}\"",
                    mm(&stroke.phase)
                );
            }
        }
        Ok(format!(
            "<path{attributes} d=\"{}\"/>\n",
            path_data(&shape.figure.path)
        ))
    }

    fn text(&mut self, run: &TextRun) -> Result<String> {
        // Outlines are in hundredths of an em, as some programs draw tiny paths coarsely.
        const EM: f64 = 100.0;
        let transform = Affine::translate(run.at.to_vec2()) * Affine::scale(run.size.mm() / EM);
        let mut element = format!(
            "<g{} transform=\"{}\">",
            colored("fill", "fill-opacity", run.color),
            matrix(transform)
        );
        let font = &run.glyphs.font;
        for glyph in run
            .glyphs
            .list
            .iter()
            .filter(|glyph| glyph.letters.as_str() != " ")
        {
            let outline = |_: &mut Writer, id: &str| {
                Ok(format!(
                    "<path id=\"{id}\" d=\"{}\"/>\n",
                    path_data(&(Affine::scale(EM) * font.outline(glyph.id)))
                ))
            };
            let id = self.define(format!("t{:x}-{}", font.id() as u32, glyph.id), outline)?;
            let [x, y] = [glyph.x, glyph.y].map(|em| rounded(f64::from(em) * EM, 2));
            element += &format!("<use xlink:href=\"#{id}\" x=\"{x}\" y=\"{y}\"/>");
        }
        let (words, width) = (
            escape(&run.text()),
            rounded(f64::from(run.glyphs.width) * EM, 2),
        );
        Ok(element
            + &format!(
                "<text font-size=\"{EM}\" textLength=\"{width}\" fill-opacity=\"0\">{words}</text></g>\n"
            ))
    }
}

fn gradient(gradient: &Gradient, id: &str) -> String {
    let (tag, geometry) = match gradient.ramp {
        Ramp::Linear { from, to } => (
            "linearGradient",
            vec![("x1", from.x), ("y1", from.y), ("x2", to.x), ("y2", to.y)],
        ),
        Ramp::Radial {
            focus,
            center,
            radius,
        } => (
            "radialGradient",
            vec![
                ("fx", focus.x),
                ("fy", focus.y),
                ("cx", center.x),
                ("cy", center.y),
                ("r", radius),
            ],
        ),
    };
    let geometry: String = geometry
        .iter()
        .map(|(name, value)| format!(" {name}=\"{}\"", rounded(*value, 7)))
        .collect();
    let stop = |(offset, color): &(f32, Color)| {
        format!(
            "<stop offset=\"{offset}\"{}/>",
            colored("stop-color", "stop-opacity", *color)
        )
    };
    let (stops, transform): (String, _) = (
        gradient.stops.iter().map(stop).collect(),
        matrix(gradient.transform),
    );
    format!(
        "<{tag} id=\"{id}\" gradientUnits=\"userSpaceOnUse\" gradientTransform=\"{transform}\"{geometry}>{stops}</{tag}>\n"
    )
}

fn picture(bitmap: &Bitmap, id: &str) -> Result<String> {
    // Viewers disagree on whether to apply an EXIF orientation, so only files without one pass through.
    let is_plain = |bytes: &[u8]| {
        ["Exif\0", "eXIf"]
            .iter()
            .all(|tag| memchr::memmem::find(bytes, tag.as_bytes()).is_none())
    };
    let pixels = bitmap.srgb()?;
    let mut encoded = Vec::new();
    let (kind, bytes) = match &bitmap.encoding {
        Encoding::Png(bytes) if is_plain(bytes) => ("png", &bytes[..]),
        Encoding::Jpeg { bytes, .. } if is_plain(bytes) && bitmap.channels != Channels::Cmyk => {
            ("jpeg", &bytes[..])
        }
        _ => {
            let encoder = image::codecs::png::PngEncoder::new(&mut encoded);
            let written = encoder.write_image(
                &pixels,
                bitmap.width,
                bitmap.height,
                image::ExtendedColorType::Rgba8,
            );
            written.map_err(|error| damaged("an image", &error))?;
            ("png", &encoded[..])
        }
    };
    let data = base64::engine::general_purpose::STANDARD.encode(bytes);
    Ok(format!(
        "<image id=\"{id}\" width=\"1\" height=\"1\" preserveAspectRatio=\"none\" xlink:href=\"data:image/{kind};base64,{data}\"/>\n"
    ))
}
