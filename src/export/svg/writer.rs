//! A frame as SVG elements, with all that repeats defined once.

use std::collections::HashSet;

use kurbo::Affine;
use xxhash_rust::xxh3::xxh3_64;

use super::picture::append_image;
use super::style::{ColorAttributes, Matrix, append_gradient, append_stroke};
use crate::base::diagnostics::Result;
use crate::base::length::{Size, rounded};
use crate::export::markup::{PathData, append, escape_xml, four_decimals};
use crate::model::asset::{Bitmap, Font};
use crate::model::fingerprint;
use crate::model::frame::{Figure, Frame, Gradient, Group, Item, Paint, Shape, TextRun};

/// Glyphs are drawn in hundredths of an em, as some programs draw tiny paths coarsely.
const UNITS_PER_EM: f64 = 100.0;

/// The SVG file that shows `frame` on a page of `size`.
pub(crate) fn write(frame: &Frame, size: Size, title: &str) -> Result<String> {
    let mut writer = Writer::default();
    let mut body = String::new();
    writer.frame(&mut body, frame)?;

    let width = four_decimals(size.width.mm());
    let height = four_decimals(size.height.mm());
    let title = escape_xml(title);
    let definitions = writer.definitions;

    Ok(format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{width}mm\" height=\"{height}mm\" viewBox=\"0 0 {width} {height}\">\n\
         <title>{title}</title>\n\
         <defs>\n{definitions}</defs>\n\
         {body}</svg>\n"
    ))
}

/// Appends elements to a text, and collects the definitions that they refer to.
///
/// The id of a definition follows from its contents, so that equal things share one.
#[derive(Default)]
struct Writer {
    /// The contents of `<defs>`.
    definitions: String,
    defined_ids: HashSet<String>,
}

impl Writer {
    fn frame(&mut self, out: &mut String, frame: &Frame) -> Result<()> {
        for item in frame.items() {
            let draws_nothing = item.bounds().is_none();
            if draws_nothing {
                continue;
            }

            match item {
                Item::Shape(shape) => self.shape(out, shape),
                Item::Text(run) => self.text(out, run),
                Item::Picture(bitmap) => append_use(out, &self.define_picture(bitmap)?),
                Item::Group(group) => self.group(out, group)?,
            }
        }
        Ok(())
    }

    fn group(&mut self, out: &mut String, group: &Group) -> Result<()> {
        let attributes = self.group_attributes(group);
        let needs_element = !attributes.is_empty();
        if needs_element {
            append!(out, "<g{attributes}>\n");
        }

        if group.shared {
            append_use(out, &self.define_frame(&group.frame)?);
        } else {
            self.frame(out, &group.frame)?;
        }

        if needs_element {
            out.push_str("</g>\n");
        }
        Ok(())
    }

    fn group_attributes(&mut self, group: &Group) -> String {
        let mut attributes = String::new();

        if group.transform != Affine::IDENTITY {
            append!(attributes, " transform=\"{}\"", Matrix(group.transform));
        }
        if group.opacity < 1.0 {
            append!(
                attributes,
                " opacity=\"{}\"",
                four_decimals(group.opacity.into())
            );
        }
        if let Some(clip) = &group.clip {
            let id = self.define_clip(clip);
            append!(attributes, " clip-path=\"url(#{id})\"");
        }

        attributes
    }

    fn shape(&mut self, out: &mut String, shape: &Shape) {
        out.push_str("<path");

        match &shape.fill {
            Some(Paint::Solid(color)) => append!(out, "{}", ColorAttributes::fill(*color)),
            Some(Paint::Gradient(gradient)) => {
                let id = self.define_gradient(gradient);
                append!(out, " fill=\"url(#{id})\"");
            }
            None => out.push_str(" fill=\"none\""),
        }
        if shape.figure.even_odd {
            out.push_str(" fill-rule=\"evenodd\"");
        }
        if let Some(stroke) = &shape.stroke {
            append_stroke(out, stroke);
        }

        append!(out, " d=\"{}\"/>\n", PathData(&shape.figure.path));
    }

    fn text(&mut self, out: &mut String, run: &TextRun) {
        let fill = ColorAttributes::fill(run.color);
        let scale = Affine::scale(run.size.mm() / UNITS_PER_EM);
        let transform = Matrix(Affine::translate(run.at.to_vec2()) * scale);
        append!(out, "<g{fill} transform=\"{transform}\">");

        for glyph in &run.glyphs.list {
            if glyph.letters.as_str() == " " {
                continue;
            }
            let id = self.define_glyph(&run.glyphs.font, glyph.id);
            let x = glyph_units(glyph.x);
            let y = glyph_units(glyph.y);
            append!(out, "<use xlink:href=\"#{id}\" x=\"{x}\" y=\"{y}\"/>");
        }

        // The words lie invisibly over the glyphs, so that they can be searched for and copied.
        let words = escape_xml(&run.text());
        let width = glyph_units(run.glyphs.width);
        append!(
            out,
            "<text font-size=\"{UNITS_PER_EM}\" textLength=\"{width}\" fill-opacity=\"0\">\
             {words}</text></g>\n"
        );
    }

    /// Whether `id` is still to be defined. From now on, it counts as defined.
    fn claim(&mut self, id: &str) -> bool {
        self.defined_ids.insert(id.to_owned())
    }

    // Each of these defines a thing unless that has been done, and gives its id.

    fn define_frame(&mut self, frame: &Frame) -> Result<String> {
        let id = format!("f{:x}", fingerprint::of_frame(frame) as u64);

        if self.claim(&id) {
            // The contents are written apart, as they may add definitions of their own.
            let mut contents = String::new();
            self.frame(&mut contents, frame)?;
            append!(self.definitions, "<g id=\"{id}\">\n{contents}</g>\n");
        }
        Ok(id)
    }

    fn define_picture(&mut self, bitmap: &Bitmap) -> Result<String> {
        let id = format!("i{:x}", bitmap.id());

        if self.claim(&id) {
            append_image(&mut self.definitions, bitmap, &id)?;
        }
        Ok(id)
    }

    fn define_gradient(&mut self, gradient: &Gradient) -> String {
        let id = format!("g{:x}", fingerprint::of_gradient(gradient) as u64);

        if self.claim(&id) {
            append_gradient(&mut self.definitions, gradient, &id);
        }
        id
    }

    fn define_clip(&mut self, clip: &Figure) -> String {
        let rule = if clip.even_odd { "evenodd" } else { "nonzero" };
        let data = PathData(&clip.path);
        let path = format!("<path clip-rule=\"{rule}\" d=\"{data}\"/>");
        let id = format!("c{:x}", xxh3_64(path.as_bytes()));

        if self.claim(&id) {
            append!(
                self.definitions,
                "<clipPath id=\"{id}\">{path}</clipPath>\n"
            );
        }
        id
    }

    fn define_glyph(&mut self, font: &Font, glyph_id: u16) -> String {
        let id = format!("t{:x}-{glyph_id}", font.id() as u32);

        if self.claim(&id) {
            let outline = Affine::scale(UNITS_PER_EM) * font.outline(glyph_id);
            let data = PathData(&outline);
            append!(self.definitions, "<path id=\"{id}\" d=\"{data}\"/>\n");
        }
        id
    }
}

fn append_use(out: &mut String, id: &str) {
    append!(out, "<use xlink:href=\"#{id}\"/>\n");
}

fn glyph_units(em: f32) -> f64 {
    rounded(f64::from(em) * UNITS_PER_EM, 2)
}
